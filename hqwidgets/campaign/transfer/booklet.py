"""The evening on paper: its text with odds and stat blocks, the rules that it needs, and its handouts."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from ...adventure.characters import described
from ...adventure.outline import Outline
from ...adventure.sections import section
from ...adventure.words import passage, plain
from ...adventure.written import is_marked
from ...markdown import escaped, typed_html
from ...odds import Odds
from ...odds.distribution import wins
from ...rules.contest.frame import Contestant, figure_on
from ...rules.contest.state import ContestState
from ...rules.editions.settings import notated
from ...rules.kinds.known import saved_kind, title_under
from ...rules.text import before_a_number, listed, plural
from ...stills import facts
from ..adventures.contents import OWN, adventure_titles
from ..adventures.contests import Planned, planned_in
from ..forecast.forecasts import caveats, lone_forecasts, scene_forecast
from ..model.records import Handout, Portrait, Scene
from ..model.state import State
from ..play.bouts import entry_name, plays_coins, without_departed
from ..play.scenes import scene_frame, who_is_there
from ..preparing.whole import picture_file, whole_sections
from ..story.handouts import stored_picture
from ..story.pictures import data_url, shown_url
from ..story.rulebook import rule, rules

_ON_THE_D20 = ("d20", "ties", "masteries", "conditions")
#: The rules to print for each kind of contest. Any other kind brings the simple contest's, and its own.
_TOPICS = {"coins": ("coins", "endings"), "scored": (*_ON_THE_D20, "scored", "tolls")}
_DESCRIBED = ("character", "handout")
_BOX = '<span class="box">{}</span>'


def _prose(kind: str, markdown: str) -> str:
    return f'<div class="{kind}" dir="auto">{typed_html(markdown)}</div>' if markdown.strip() else ""


def _image(url: str | None) -> str:
    return f'<img src="{escape(url)}" alt="">' if url else ""


def _stat_block(state: State, key: int, text: str, *, boxes: bool) -> str:
    sheet, settings, standing = state.sheet(key), state.settings, state.cast[key].standing
    groups: dict[str, list[str]] = {}
    remarks = described(section(text)).remarks if text else {}
    for each in sheet:
        figure = figure_on(sheet, each, settings, community=standing == "community")
        words = f"{escape(before_a_number(each.label))} <b>{figure.written if figure else ''}</b>"
        note = "".join(f" <i>{escape(x)}</i>" for x in (each.note, remarks.get(each.label.casefold())) if x)
        heading = "Flaws" if each.flaw else escape(each.section) or (each.category or "abilities").title()
        groups.setdefault(heading, []).append(
            f"<span>{_BOX.format('✕' * each.checked) * boxes}{words}{note}</span>"
        )
    if sheet.points:
        groups[f"{settings.point_name}s"] = [
            _BOX.format("") * sheet.points if sheet.points <= 12 else f"{sheet.points}"
        ]
    states = [each._in_words for each in sheet.conditions] + ["Out of play"] * sheet.out_of_play
    lines = "".join(
        f'<p class="stats"><b>{heading}</b> {" ".join(each)}</p>' for heading, each in groups.items()
    )
    return (
        f'<section class="character">{_image(shown_url(state, state.find(Portrait, key)))}'
        f"<h3>{escape(sheet.name)} <small>{standing}</small></h3>{_prose('seen', sheet.description)}"
        f"{_prose('notes', sheet.secrets)}{lines}{facts(('Conditions', listed(states)))}</section>"
    )


def _opponent(contest: ContestState, each: Contestant, uses: int | None) -> str:
    if not contest.rated:
        leads = each == contest.lineup.leads[1]
        said = [each.ability, plural(each.coins, "coin")] if leads else ["an ally"]
        said.append(plural(uses, "use") if uses is not None else "")
        return f"{each.name} ({', '.join(filter(None, said))})"
    rating = notated(each.rating, contest.lineup.settings)
    return f"{each.name} ({f'{before_a_number(each.ability)} {rating}'.strip()})"


def _chances(odds: Odds, *, helped: bool) -> str:
    figures = [odds, odds.with_points or odds] if helped else [odds]
    return "".join(f"<td>{wins(each)}</td>" for each in figures)


def _contest(state: State, found: Planned) -> str:
    frame, kind = without_departed(state, found.frame), saved_kind(found.frame.kind)
    marks = [each.lower() for each in ("Optional", "Climax") if is_marked(found.block, each)]
    category = frame.category if kind.rated else scene_frame(state, frame).coin_category
    heading = " · ".join(
        filter(None, (title_under(kind, state.settings), category, "assured" * frame.assured, *marks))
    )
    against, table = [entry_name(state, each) for each in frame.entries if each.side], ""
    if party := not found.hindrance and scene_forecast(state, found.frame):
        uses = {
            each.who: each.abilities + each.hero_points if each.bare else each.uses
            for each in scene_frame(state, found.frame).entries
        }
        against = [
            _opponent(party.contest, each, uses.get(each.key)) for each in party.contest.lineup.side(1)
        ]
        # Sampling each hero alone in a long contest would take long, for a contest that nobody will play so.
        alone = () if kind.many and kind.rated else lone_forecasts(state, found.frame).values()
        rows = {each.who: each.forecast.odds for each in (party, *alone)}
        helped = any(each.with_points for each in rows.values())
        body = "".join(
            f"<tr><th>{escape(who)}</th>{_chances(x, helped=helped)}</tr>" for who, x in rows.items()
        )
        ways = ["Dice alone" if kind.rated else "Best play", *[f"With {state.settings.point_name}s"] * helped]
        head = "<th>The chance to win</th>" + "".join(f"<td>{each}</td>" for each in ways)
        table = f"<table><thead><tr>{head}</tr></thead>{body}</table>"
    starts = {"first": "The heroes", "second": "The opposition", "both": "Both sides"}[frame.instigator]
    stakes = facts(
        ("Goal", frame.goal),
        ("Against", listed(against)),
        ("Started by", starts),
        ("In doubt", found.hindrance),
    )
    endings = facts(*((x, plain(found.block.value(x))) for x in ("Suitable", "Victory", "Defeat", "Next")))
    remarks = _prose("notes", passage(found.block.remarks).words)
    return f'<section class="contest"><h3>{escape(heading)}</h3>{stakes}{table}{endings}{remarks}</section>'


def _blocks(state: State, key: int, record: Scene) -> Iterator[str]:
    text, contests = section(record.text), planned_in(state, key) if key > 0 else []
    for block in text.body:
        if found := next((each for each in contests if each.block is block), None):
            yield _contest(state, found)
        elif block.kind in ("box", "callout"):
            title = f"**{escaped(block.title)}**\n\n" * bool(block.title)
            yield _prose("aloud" if block.kind == "box" else "callout", title + block.passage.words)
            yield _prose("callout", block.passage.aside)
        else:
            yield _prose("notes", text.words_of(block))
        files = (picture_file(state, key, record, name) for name in block.pictures)
        yield from (_image(data_url(each.data)) for each in files if each)


def _section(state: State, key: int, record: Scene, stat_blocks: str) -> str:
    heading, body = section(record.text).heading, "".join(_blocks(state, key, record))
    title = f"<h2>{escape(heading.words)}</h2>" if heading.level else ""
    if heading.kind == "part" and not stat_blocks:
        return f'<article class="part level-{heading.level}">{title}{body}</article>' if title or body else ""
    return f'<article class="scene">{title}<div>{body}</div><aside>{stat_blocks}</aside></article>'


def _asides(record: Scene) -> str:
    """The Narrator's part of a handout or of a character's description, which neither prints."""
    text = section(record.text)
    said = [text.opening.passage.aside] if text.opening else []
    if text.heading.kind == "handout":
        given = {block.start: read.aside for block, read in text.given}
        said = [given[x.start] if x.start in given else text.words_of(x) for x in text.body]
    words = "\n\n".join(filter(None, said))
    return words and f"<h3>{escape(text.heading.words)}</h3>{_prose('callout', words)}"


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


def booklet(state: State, adventure: int | None) -> str:
    """With None, of every adventure."""
    titles = adventure_titles(state)
    title = escape(state.title if adventure is None else titles.get(adventure, state.title))
    whole = [
        each
        for key in dict.fromkeys([adventure] if adventure is not None else [*titles, OWN])
        for each in whole_sections(state, key, as_played=True).items()
    ]
    kinds = [(key, record, section(record.text).heading) for key, record in whole]
    read = [(key, record) for key, record, heading in kinds if heading.kind in ("scene", "part")]
    frames = [each.frame for key, _ in read if key > 0 for each in planned_in(state, key)]
    boxes = plays_coins(state) or any(not saved_kind(each.kind).rated for each in frames)
    cast = {key: record for key, record, heading in kinds if heading.kind == "character"}
    texts = {record.describes: record.text for record in cast.values()}
    there = {key: who_is_there(state, key) if key > 0 else [] for key, _ in read}
    for key, scene in Outline({key: record.text for key, record in whole}).under_scenes.items():
        there[scene] += [cast[key].describes] if key in cast else []
    seen = {who for each in there.values() for who in each}

    def stat_blocks(keys: Iterable[int]) -> str:
        others = (key for key in dict.fromkeys(keys) if key in state.cast and key not in state.heroes)
        return "".join(_stat_block(state, key, texts.get(key, ""), boxes=boxes) for key in others)

    handouts = (state.find(Handout, record.describes) for _, record, x in kinds if x.kind == "handout")
    party = [each.name for each in state.heroes.values() if not each.out_of_play]
    odds = f"The odds are for {listed(party)}, coming to each scene as their sheets now stand."
    parts = {
        "header": f"<h1>{title}</h1>"
        + facts(
            (
                "For the Narrator.",
                " ".join(["Read the boxes aloud.", odds * bool(party), *caveats(state, *frames)]),
            )
        ),
        "main": "".join(_section(state, key, x, stat_blocks(there[key])) for key, x in read).replace(
            f"<h2>{title}</h2>", "", 1
        ),
        'div class="asides"': "".join(_asides(x) for _, x, heading in kinds if heading.kind in _DESCRIBED),
        'div class="others"': stat_blocks(key for key in texts if key not in seen),
        'div class="rules"': "".join(_rules(state, {each.kind for each in frames})),
        'div class="handouts"': "".join(_handout(state, each) for each in handouts if each),
    }
    body = "\n".join(f"<{tag}>{html}</{tag.split()[0]}>" for tag, html in parts.items() if html)
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )
