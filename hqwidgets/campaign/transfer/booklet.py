"""The evening on paper: each scene with its odds and its cast, the rules that it needs, and the handouts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from ...odds import Odds
from ...odds.distribution import wins
from ...rules.coins import CoinContest
from ...rules.contest import ContestState
from ...rules.frame import Contestant, figure_on
from ...rules.kinds import saved_kind, title_under
from ...rules.rating import Rating
from ...rules.text import before_a_number, listed, plural
from ..forecast.forecasts import caveats, lone_forecasts, scene_forecast
from ..model.records import Handout, Portrait, Scene
from ..model.state import State
from ..play.bouts import entry_name, plays_coins, without_departed
from ..play.scenes import scene_frame, who_is_there
from ..story.handouts import stored_picture
from ..story.markdown import typed_html
from ..story.pictures import shown_url
from ..story.rulebook import rule, rules
from .preparing import adventures_in, title_of

#: The rules to print for each kind of contest. Any other kind brings the simple contest's, and its own.
_TOPICS = {"coins": ("coins", "endings")}
_ON_THE_D20 = ("d20", "ties", "masteries")
_BOX = '<span class="box">{}</span>'


def _prose(kind: str, markdown: str) -> str:
    return f'<div class="{kind}" dir="auto">{typed_html(markdown)}</div>' if markdown.strip() else ""


def _image(url: str | None) -> str:
    return f'<img src="{escape(url)}" alt="">' if url else ""


def _facts(*facts: tuple[str, str]) -> str:
    return "".join(f"<p><b>{label}</b> {escape(words)}</p>" for label, words in facts if words)


def _stat_block(state: State, key: int, *, boxes: bool) -> str:
    sheet, settings, standing = state.sheet(key), state.settings, state.cast[key].standing
    groups: dict[str, list[str]] = {}
    for each in sheet:
        figure = figure_on(sheet, each, settings, community=standing == "community")
        words = f"{escape(before_a_number(each.label))} <b>{figure.written if figure else ''}</b>"
        note = f" <i>{escape(each.note)}</i>" if each.note else ""
        heading = "Flaws" if each.flaw else (each.category or "abilities").title()
        groups.setdefault(heading, []).append(
            f"<span>{_BOX.format('✕' * each.checked) * boxes}{words}{note}</span>"
        )
    if sheet.points:
        groups[f"{settings.point_name}s"] = [
            _BOX.format("") * sheet.points if sheet.points <= 12 else f"{sheet.points}"
        ]
    states = [f"{each.name} ({each.effect})" for each in sheet.conditions] + [
        "Out of play"
    ] * sheet.out_of_play
    lines = "".join(
        f'<p class="stats"><b>{heading}</b> {" ".join(each)}</p>' for heading, each in groups.items()
    )
    return (
        f'<section class="character">{_image(shown_url(state, state.find(Portrait, key)))}'
        f"<h3>{escape(sheet.name)} <small>{standing}</small></h3>{_prose('seen', sheet.description)}"
        f"{_prose('notes', sheet.secrets)}{lines}{_facts(('Conditions', listed(states)))}</section>"
    )


def _opponent(contest: ContestState, each: Contestant, uses: int | None) -> str:
    if isinstance(contest, CoinContest):
        leads = each == contest.lineup.leads[1]
        said = [each.ability, plural(contest.stakes.coins[1], "coin")] if leads else ["an ally"]
        said.append(plural(uses, "use") if uses is not None else "")
        return f"{each.name} ({', '.join(filter(None, said))})"
    rating = Rating(each.rating).written(contest.lineup.settings.notation)
    return f"{each.name} ({f'{before_a_number(each.ability)} {rating}'.strip()})"


def _chances(odds: Odds, *, helped: bool) -> str:
    figures = [odds, odds.with_points or odds] if helped else [odds]
    return "".join(f"<td>{wins(each)}</td>" for each in figures)


def _contest(state: State, scene: Scene) -> str:
    if not scene.frame:
        return ""
    frame, kind = without_departed(state, scene.frame), saved_kind(scene.frame.kind)
    category = frame.category if kind.rated else frame.coin_category
    heading = " · ".join(
        filter(None, (title_under(kind, state.settings), category, "assured" * frame.assured))
    )
    against, table = [entry_name(state, each) for each in frame.entries if each.side], ""
    if party := scene_forecast(state, scene):
        uses = {
            each.who: each.abilities + each.hero_points if each.bare else each.uses
            for each in (scene_frame(state, scene) or frame).entries
        }
        against = [
            _opponent(party.contest, each, uses.get(each.key)) for each in party.contest.lineup.side(1)
        ]
        # Sampling each hero alone in a long contest would take long, for a contest that nobody will play so.
        alone = () if kind.many and kind.rated else lone_forecasts(state, scene).values()
        rows = {each.who: each.forecast.odds for each in (party, *alone)}
        helped = any(each.with_points for each in rows.values())
        body = "".join(
            f"<tr><th>{escape(who)}</th>{_chances(x, helped=helped)}</tr>" for who, x in rows.items()
        )
        ways = ["Dice alone" if kind.rated else "Best play", *[f"With {state.settings.point_name}s"] * helped]
        head = "<th>The chance to win</th>" + "".join(f"<td>{each}</td>" for each in ways)
        table = f"<table><thead><tr>{head}</tr></thead>{body}</table>"
    starts = {"first": "The heroes", "second": "The opposition", "both": "Both sides"}[frame.instigator]
    facts = _facts(("Goal", frame.goal), ("Against", listed(against)), ("Started by", starts))
    return f'<section class="contest"><h3>{escape(heading)}</h3>{facts}{table}</section>'


def _scene(state: State, number: int, scene: Scene, *, boxes: bool) -> str:
    titles = {key: found.title for key in scene.handouts if (found := state.find(Handout, key))}
    handouts = [
        title + " (show it at the start)" * (key == scene.opens_with) for key, title in titles.items()
    ]
    cast = "".join(
        _stat_block(state, x, boxes=boxes) for x in who_is_there(state, scene) if x not in state.heroes
    )
    return (
        f'<article class="scene"><h2><span>{number}</span> {escape(scene.title)}</h2><div>'
        f"{_prose('aloud', scene.text)}{_prose('notes', scene.notes)}{_facts(('Handouts', listed(handouts)))}"
        f"{_contest(state, scene)}</div><aside>{cast}</aside></article>"
    )


def _rules(state: State, kinds: Iterable[str]) -> Iterator[str]:
    played = {each["topic"]: each for each in rules(state.settings)}
    for topic in dict.fromkeys(x for kind in sorted(kinds) for x in _TOPICS.get(kind, (*_ON_THE_D20, kind))):
        if each := played.get(topic) or (topic in _TOPICS["coins"] and rule(topic, state.settings)):
            yield f"<section><h3>{escape(each['title'])}</h3>{each['html']}</section>"


def _handout(state: State, handout: Handout) -> str:
    """Its title is outside the line to cut along, since it may be for the Narrator alone."""
    picture = _image(shown_url(state, stored_picture(state, handout.picture)))
    return (
        f'<section class="handout"><h3>✂ {escape(handout.title)}</h3>'
        f"<div>{picture}{_prose('words', handout.text)}</div></section>"
    )


def booklet(state: State) -> str:
    sources, scenes = list(adventures_in(state).values()), list(state.scenes.values())
    title = escape(title_of(state))
    frames = [each.frame for each in scenes if each.frame]
    boxes = plays_coins(state) or any(each.kind == CoinContest.kind for each in frames)
    seen = {key for each in scenes for key in who_is_there(state, each)}
    others = [
        key for key, x in state.cast.items() if key not in seen and x.standing not in ("hero", "retired")
    ]
    party = [each.name for each in state.heroes.values()]
    odds = f"The odds are for {listed(party)}, coming to each scene as their sheets now stand."
    parts = {
        "header": f"<h1>{title}</h1>{''.join(_prose('notes', each.notes) for each in sources)}"
        + _facts(
            (
                "For the Narrator.",
                " ".join(["Read the boxes aloud.", odds * bool(party), *caveats(state, *frames)]),
            )
        ),
        "main": "".join(_scene(state, number, each, boxes=boxes) for number, each in enumerate(scenes, 1)),
        'div class="others"': "".join(_stat_block(state, key, boxes=boxes) for key in others),
        'div class="rules"': "".join(_rules(state, {each.kind for each in frames})),
        'div class="handouts"': "".join(_handout(state, each) for each in state.all(Handout).values()),
    }
    body = "\n".join(f"<{tag}>{html}</{tag.split()[0]}>" for tag, html in parts.items() if html)
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )
