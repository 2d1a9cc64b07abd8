"""The rules in words, as a table's settings have them. The words are in rulebook.toml."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from string import Template
from typing import Any

from typing_extensions import TypedDict

from ...markdown import html
from ...rules.aftermath.conditions import DAZED, HURT
from ...rules.aftermath.consequence import d20_consequence
from ...rules.editions.features import Features
from ...rules.editions.in_force import title_of, words_of
from ...rules.editions.settings import Settings, notated, outcome_of, values_of
from ...rules.errors import Refused
from ...rules.kinds.melee import TRACK
from ...rules.kinds.scored import assist_resistance
from ...rules.kinds.wagered import DEFAULT_BID
from ...rules.outcome import LEVELS, Outcome
from ...rules.roll.simple import RESULTS
from ...rules.sheet.character import XP_A_SESSION, Character
from ...rules.sheet.rating import signed
from ...rules.text import listed


class RuleView(TypedDict):
    topic: str
    title: str
    html: str


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def rule(topic: str, settings: Settings) -> RuleView:
    """One rule's `title` and `html`.

    >>> "the <strong>lower die</strong>" in rule("ties", Settings.of("hq2"))["html"]
    True
    """
    book = _book()
    # A contest keeps the rules that it began with, so its "Why?" may ask for dice that the table has left.
    if topic in ("d20", "questworlds"):
        topic, settings = "d20", replace(settings, dice="results" if topic == "d20" else "successes")
    if topic not in book["topics"]:
        raise Refused("There is no rule of that name.")
    found = _rule(topic, settings)
    return {**found, "html": found["html"] + _house_rules(settings, "House rule: ")}


def rules(settings: Settings) -> list[RuleView]:
    """Every rule that this table plays, and then the credits."""
    topics = _book()["topics"]
    *played, credits = (_rule(topic, settings) for topic, each in topics.items() if is_played(each, settings))
    own = RuleView(topic="house", title="House rules", html=_house_rules(settings))
    return [*played, *[own] * bool(own["html"]), credits]


def _house_rules(settings: Settings, label: str = "") -> str:
    return "".join(html(f"**{label}{title_of(x)}.** {words_of(x)}") for x in settings.house_rules)


def is_played(topic: dict[str, Any], settings: Settings) -> bool:
    """A topic counts only `when` some settings hold, or `unless` they all do."""

    given = values_of(settings)

    def holds(values: dict[str, object]) -> bool:
        return all(
            (bool(given[x]) if isinstance(value, bool) else given[x]) == value for x, value in values.items()
        )

    return holds(topic.get("when", {})) and not ("unless" in topic and holds(topic["unless"]))


def _rule(topic: str, settings: Settings) -> RuleView:
    written = _book()["topics"][topic]
    return {
        "topic": topic,
        "title": worded(written["title"], settings),
        "html": html(worded(written["text"], settings)),
    }


@lru_cache(maxsize=256)
def saying(name: str, settings: Settings) -> tuple[str, str]:
    """One sentence of the rules, and what the Narrator might then say and ask. Either may be empty."""
    rule, cue = (worded(_book()[part].get(name, ""), settings) for part in ("sayings", "cues"))
    return rule, cue


def worded(text: str, settings: Settings) -> str:
    """Fill in each `$setting` with the phrase for its value, and each `$figure` from the rules."""
    terms = vars(settings.features) | vars(settings) | _figures(settings) | _book()["sayings"]
    for name, phrases in _book()["phrases"].items():
        phrase = phrases.get(str(terms[name.partition("__")[0]]).lower(), phrases.get("other"))
        terms[name if "__" in name else f"{name}__"] = phrase
    while (filled := Template(text).substitute(terms)) != text:  # a phrase may hold others
        text = filled
    return text


def _figures(settings: Settings) -> dict[str, object]:
    written = partial(notated, settings=settings)
    return {
        "point": settings.point_name,
        "r21": written(21),
        "r45": written(45),
        "ladder": ", ".join(f"{name} {written(each)}" for name, each in settings.resistances.items()),
        "chart": _chart(),
        "aftermath": _aftermath(settings),
        "track": TRACK,
        "crowded": bool(settings.features.crowding),
        "defensive": "scores {} fewer and concedes {} fewer".format(*settings.features.defence),
        "bid": DEFAULT_BID,
        "most_xp": XP_A_SESSION,
        "assists": ", ".join(written(assist_resistance(earlier, settings)) for earlier in range(3)),
    } | _campaign_figures(settings.features, written)


def _campaign_figures(features: Features, written: Callable[[int], str]) -> dict[str, object]:
    def either(numbers: Iterable[object]) -> str:
        *first, last = dict.fromkeys(map(str, numbers)) or [""]
        return f"{', '.join(first)} or {last}" if first else last

    def each(numbers: Iterable[int]) -> str:
        return listed([signed(x) if x else "0" for x in numbers])

    def steps(least: Iterable[int], first: int) -> str:
        return ", ".join(f"{name} from {x}" for x, name in zip(least, features.states[first:], strict=False))

    rolled = features.rolled_augments
    depletion = features.depletion
    lowest, lift = features.catch_up or (0, 0)
    healing = zip(features.healing, features.states[HURT:], strict=False)
    worst = f", or {signed(rolled[0])} for the worst defeat" if rolled and rolled[0] != rolled[4] else ""
    return {
        "least_state": features.states[HURT],
        "stretch": signed(features.usual_stretch),
        "situation": either(x for x in features.situations if x > 0),
        "augments_won": each(rolled[5:]),
        "augments_lost": (each(rolled[4:5]) if any(rolled[4:5]) else "nothing") + worst,
        "healed": bool(features.healing),
        "healing_resistances": either(f"{written(x)} ({name})" for x, name in healing),
        "depleted": bool(depletion),
        "depleted_won": each(depletion[5:]),
        "depleted_lost": each(depletion[3::-1]),
        "by_the_gap": steps(features.rising_action, HURT),
        "has_climax": bool(features.climax),
        "by_the_points": steps(features.climax, DAZED),
        "rises": either(range(1, len(features.raise_costs) + 1)),
        "costs": either(features.raise_costs),
        "catches_up": bool(lowest),
        "lowest": lowest,
        "lift": lift,
    }


def _aftermath(settings: Settings) -> str:
    """A Markdown table of what each size of defeat and victory proposes for the sheet."""

    def effect(outcome: Outcome) -> str:
        found = d20_consequence(Character("Anyone"), outcome, settings)
        if not (found and (left := found.condition)):
            return "out of play" if found else "nothing"
        return (
            f"{left.name}: {left.effect}" if settings.features.healing and outcome.is_defeat else left.effect
        )

    defeats = [outcome_of(-1, degree, settings) for degree in range(4)]
    sizes = (f"Degree {x.degree}" if settings.features.degrees else LEVELS[x.degree].title() for x in defeats)
    rows = [["Defeat", *map(effect, defeats)]]
    if settings.bonuses != "none":
        rows.append(["Victory", *(effect(each.reverse) for each in defeats)])
    return _table(["Size", *sizes], rows)


def _chart() -> str:
    """A Markdown table of the outcome for each pair of results."""

    def cell(mine: int, theirs: int) -> str:
        return Outcome.of(mine - theirs, abs(mine - theirs)).label if mine != theirs else "*level*"

    best_first = range(len(RESULTS))[::-1]
    rows = [[f"**{RESULTS[mine]}**", *(cell(mine, theirs) for theirs in best_first)] for mine in best_first]
    return _table(["You ↓", *(RESULTS[each] for each in best_first)], rows)


def _table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (heading, ["---"] * len(heading), *rows))
