"""What a rehearsal found, in figures and in sentences. The page and the notebook both draw this."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import hypot
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from ...odds.distribution import range_of
from ...odds.sampling import spending_in_words
from ...rules.editions.in_force import rules_in_words
from ...rules.editions.settings import TIE_RULES, notated
from ...rules.sheet.rating import signed
from ...rules.text import listed, plural
from ..forecast.evening import Evening
from ..forecast.reinforcing import uses_with
from ..forecast.route import stranded
from ..forecast.run import Run, Search
from ..forecast.set_up import SetUp
from .map import map_of
from .odds import OddsView, odds_view
from .words import evenings, whole_percent

T = TypeVar("T")
Row = TypeVar("Row", "SceneReport", "HeroReport")
OFTEN = 0.15  # of the evenings: anything rarer is left to the figures
MOST_FINDINGS = 5
RARELY = 0.05  # less than this rounds to none in tenths


class Cell(TypedDict):
    text: str
    note: NotRequired[str]
    share: NotRequired[float]  # of the most that it could be, for a gauge


class SceneReport(TypedDict):
    """`points` and `boxes` are the party's means on reaching it. Shares are of evenings."""

    key: int
    title: str
    cast: str
    rated: bool
    odds: OddsView | None
    exchanges: float
    points: float
    boxes: float
    no_points: float
    hurt: float
    reached: float
    unplayed: float  # of those that reach it
    dice_alone: float | None
    spent: float  # the heroes' points, each time that it is played
    cells: list[Cell]


class HeroReport(TypedDict):
    """Means for an evening, and the shares of evenings that end with the hero `hurt` or `out` of play."""

    name: str
    scenes: float
    spent: float
    checked: float
    hurt: float
    out: float
    cells: list[Cell]


class Report(TypedDict):
    """`points` and `boxes` are what the party starts with. Boxes are None where no scene is of coins."""

    times: int
    findings: list[str]
    scenes: list[SceneReport]
    heroes: list[HeroReport]
    points: int
    boxes: int | None
    point_name: str
    assumption: str
    caveats: tuple[str, ...]
    climax: int  # the key of that scene
    has_optional: bool  # contests, whether or not they were played
    map: str  # as SVG, or nothing where every evening goes straight through
    scene_columns: list[str]  # the headings of each scene's cells, after its chances of being won
    hero_columns: list[str]


def report(run: Run) -> Report:
    evening = run.evening
    scenes = [_scene(run, place) for place in range(len(evening.set_ups))]
    heroes = [_hero(run, place) for place in range(len(evening.heroes))]
    start = evening.reserves(evening.start)
    boxes = None if all(x["rated"] for x in scenes) else sum(x.boxes for x in start if not x.out_of_play)
    points, point = evening.points(start), evening.settings.point_name

    def gauge(amount: float, most: int, note: str = "") -> Cell:
        return {"text": f"{amount:.1f}", "share": amount / most if most else 0, "note": note}

    def chance(share: float | None) -> Cell:
        return {"text": "–" if share is None else whole_percent(share)}

    def none_in(scene: SceneReport) -> str:
        return f"none in {whole_percent(scene['no_points'])}" if points and scene["no_points"] else ""

    scene_columns = _fill(
        scenes,
        (f"{point}s spent", bool(points), lambda x: {"text": f"{x['spent']:.1f}"}),
        ("Reached", any(x["reached"] < 1 for x in scenes), lambda x: chance(x["reached"])),
        ("Exchanges", True, lambda x: {"text": f"{x['exchanges']:.1f}"}),
        (f"{point}s on arrival", True, lambda x: gauge(x["points"], points, none_in(x))),
        ("Clear boxes on arrival", boxes is not None, lambda x: gauge(x["boxes"], boxes or 0)),
        ("Someone arrives hurt", True, lambda x: chance(x["hurt"])),
    )
    hero_columns = _fill(
        heroes,
        ("Takes part in", True, lambda x: gauge(x["scenes"], len(scenes), f"of {len(scenes)}")),
        (f"{point}s spent", True, lambda x: {"text": f"{x['spent']:.1f}"}),
        ("Boxes checked", boxes is not None, lambda x: {"text": f"{x['checked']:.1f}"}),
        ("Ends hurt", True, lambda x: chance(x["hurt"])),
        ("Ends out of play", True, lambda x: chance(x["out"])),
    )
    return {
        "scene_columns": scene_columns,
        "hero_columns": hero_columns,
        "times": len(run.results),
        "findings": [*_of_the_scenes(run, scenes), *_of_the_heroes(run, heroes)][:MOST_FINDINGS],
        "climax": scenes[evening.climax]["key"],
        "has_optional": evening.has_optional,
        "map": map_of(run),
        "scenes": scenes,
        "heroes": heroes,
        "points": points,
        "boxes": boxes,
        "point_name": point,
        "assumption": assumption(evening),
        "caveats": evening.caveats,
    }


def _fill(rows: list[Row], *columns: tuple[str, bool, Callable[[Row], Cell]]) -> list[str]:
    """Give each row its cell in each column that is wanted. Gives those columns' headings."""
    for row in rows:
        is_blank = row.get("reached") == 0
        row["cells"] = [{"text": "–"} if is_blank else cell(row) for _, wanted, cell in columns if wanted]
    return [heading for heading, wanted, _ in columns if wanted]


def _mean(counts: Counter[T], measure: Callable[[T], float]) -> float:
    return sum(measure(each) * count for each, count in counts.items()) / max(1, counts.total())


def _scene(run: Run, place: int) -> SceneReport:
    set_up, tally, odds = run.evening.set_ups[place], run.tallies[place], run.odds(place)
    played = tally.outcomes.total()
    return {
        "key": set_up.key,
        "title": set_up.title,
        "cast": _cast(run.evening, set_up),
        "rated": set_up.kind.rated,
        "odds": odds_view(odds) if odds else None,
        "exchanges": tally.exchanges / max(1, played),
        "points": _mean(tally.supplies, lambda each: each.points),
        "boxes": _mean(tally.supplies, lambda each: each.boxes),
        "no_points": _mean(tally.supplies, lambda each: not each.points),
        "hurt": _mean(tally.supplies, lambda each: each.anyone_hurt),
        "reached": tally.supplies.total() / len(run.results),
        "unplayed": (tally.supplies.total() - played) / max(1, tally.supplies.total()),
        "dice_alone": tally.dice_alone / played if played else None,
        "spent": _mean(tally.parts, lambda each: sum(each[1])),
        "cells": [],
    }


def _cast(evening: Evening, set_up: SetUp) -> str:
    sheets, entries = evening.start.sheets, set_up.frame.entries
    one, two = (
        [x.name if x.bare else sheets[x.who].name for x in entries if x.side == side] for side in (0, 1)
    )
    everyone = len(one) > 2 and {x.who for x in entries if not x.side} == set(evening.heroes)
    return f"{'Everyone' if everyone else listed(one)} against {listed(two)}"


def _hero(run: Run, place: int) -> HeroReport:
    sheet, times = run.evening.start.sheets[run.evening.heroes[place]], len(run.results)
    clear = run.evening.reserves(run.evening.start)[place].boxes
    parts = [x.parts.items() for x in run.tallies]
    return {
        "name": sheet.name,
        "scenes": sum(acted[place] * count for each in parts for (acted, _), count in each) / times,
        "spent": sum(spent[place] * count for each in parts for (_, spent), count in each) / times,
        "checked": _mean(run.endings, lambda each: clear - each[place].boxes),
        "hurt": _mean(run.endings, lambda each: each[place].hurt and not each[place].out_of_play),
        "out": _mean(run.endings, lambda each: each[place].out_of_play),
        "cells": [],
    }


def _of_the_scenes(run: Run, scenes: list[SceneReport]) -> Iterator[str]:
    evening, climax = run.evening, scenes[run.evening.climax]
    point, odds, alone = evening.settings.point_name, climax["odds"], climax["dice_alone"] or 0
    name = f"the climax, “{climax['title']}”," if len(scenes) > 1 else f"“{climax['title']}”"
    if not odds:
        never = "No hero is ever left in play for" if climax["reached"] else "No evening comes to"
        yield f"{never} {name.rstrip(',')}."
    elif not climax["spent"]:
        yield f"The party wins {name} on {evenings(odds['victory'])}."
    else:
        yield f"On the dice alone, the party wins {name} on {evenings(alone)}."
        cost = f"{climax['spent']:.1f} of the {climax['points']:.1f} that it gets there with"
        gain = evenings(odds["victory"])
        yield f"{point}s {'add little' if gain == evenings(alone) else f'make that {gain}'}, and cost {cost}."
    if lost := stranded(evening.stops):
        yield f"Nothing leads to {listed([f'“{each.title}”' for each in lost[:3]])}."
    if odds and climax["reached"] <= 1 - OFTEN:
        yield f"It comes to the climax on only {evenings(climax['reached'])}."
    if odds and climax["unplayed"] >= RARELY:
        yield f"On {evenings(climax['unplayed'])}, no hero is left in play for the climax."
    chances = {each["title"]: each["dice_alone"] for each in scenes if each["dice_alone"] is not None}
    hardest = min(chances, key=chances.__getitem__, default="")
    if odds and chances[hardest] < alone - odds["margin"] * 2:
        yield f"“{hardest}” is harder than the climax: the dice alone win it on {evenings(chances[hardest])}."


def _of_the_heroes(run: Run, heroes: list[HeroReport]) -> Iterator[str]:
    start = run.evening.reserves(run.evening.start)
    present = [hero for hero, held in zip(heroes, start, strict=True) if not held.out_of_play]
    if absent := [hero["name"] for hero in present if hero["scenes"] < RARELY]:
        part = "next to no part" if any(0 < x["scenes"] < RARELY for x in present) else "no part in any scene"
        yield f"{listed(absent)} {'take' if len(absent) > 1 else 'takes'} {part}."
    worn = max(present, key=lambda hero: hero["out"], default=None)
    if worn and worn["out"] >= OFTEN:
        yield f"{worn['name']} ends out of play on {evenings(worn['out'])}."


def assumption(evening: Evening) -> str:
    settings, set_ups = evening.settings, evening.set_ups
    saved = f"Heroes keep every {settings.point_name} for the climax."
    said = [saved if evening.spend == "climax" else spending_in_words(evening.spend, settings)]
    said += [f"“{each.title}” is played {harder_in_words(each)}." for each in set_ups if each.harder]
    if any(each.kind.rated for each in set_ups):
        said.append(
            f"On the d20, the {TIE_RULES[settings.ties]}, and a total below 1 that could not be rolled is 1."
        )
    said += filter(None, [rules_in_words(settings).strip()])
    openings = filter(None, (each.opening(*evening.start) for each in set_ups))
    said += dict.fromkeys(filter(None, (each.playout.assumption for each in openings)))
    if any(each.turns for each in evening.stops):
        said.append("Each outcome takes its exit, but never back to a scene that the evening has had.")
    said.append(
        "Only those in a scene take part, on the ability that it names or else their best. If they are all "
        "out of play, the best hero left steps in. Every consequence is applied when its scene ends, and "
        "nothing is mended, but the opposition stays in play. Conditions count as they do at the table."
    )
    return " ".join(said)


def harder_in_words(set_up: SetUp) -> str:
    if set_up.kind.rated:
        return f"with its opposition at {signed(set_up.harder)}"
    more = f"{abs(set_up.harder)} {'more' if set_up.harder > 0 else 'fewer'}"
    return f"with {more} use{'s' if abs(set_up.harder) > 1 else ''} for its opposition"


def differences(one: Report, two: Report, names: tuple[str, str]) -> list[str]:
    """What moves by more than luck would explain, from one rehearsal to another."""
    said, others = [], {each["title"]: each for each in two["scenes"]}
    shared = [(each, others[each["title"]]) for each in one["scenes"] if each["title"] in others]
    for old, new in shared:
        was, now = old["odds"], new["odds"]
        if was and now and abs(now["victory"] - was["victory"]) > hypot(was["margin"], now["margin"]):
            way = "rises" if now["victory"] > was["victory"] else "falls"
            moved = f"from {whole_percent(was['victory'])} to {whole_percent(now['victory'])}"
            said.append(f"“{old['title']}” {way} {moved}.")
    if not said:
        said.append(
            "No scene’s chance moves by more than luck would explain." if shared else "No scene is in both."
        )
    for old, new in (each for each in shared if each[0]["key"] == one["climax"]):
        if abs(new["points"] - old["points"]) >= 0.2:
            points = f"{new['points']:.1f} {one['point_name']}s, in place of {old['points']:.1f}"
            said.append(f"The party reaches “{old['title']}” with {points}.")
    return [f"From “{names[0]}” to “{names[1]}”:", *said]


def advice(search: Search) -> str:
    """The opposition that a search has found, in a sentence."""
    title, harder = search.set_up.title, search.found
    if harder is None:
        return f"No hero is left in play for “{title}”."
    odds, (change, now) = search.tried[harder], _opposition_in_words(search, harder)
    chance = whole_percent(float(odds.victory)) + range_of(odds.victory, odds.samples)
    instead = f"in place of {now}" if harder else "as now"
    found = f"{change}, {instead}, gives the party {chance} in “{title}”."
    if abs(odds.victory - search.wanted) <= 2 * odds.error:
        return found
    one_coin = not search.set_up.kind.rated and search.lineup.leads[1].coins == 1
    hint = " Try a second coin for the opposition." if one_coin and odds.victory > search.wanted else ""
    return f"{found} Nothing tried comes nearer to {search.wanted:.0%}.{hint}"


def _opposition_in_words(search: Search, harder: int) -> tuple[str, str]:
    """The opposition once it is made harder, and in short as it is now."""
    lineup, sheets = search.lineup, search.sheets
    opposition, settings = lineup.side(1), lineup.settings
    if not search.set_up.kind.rated:
        (own, ally), (now, _) = uses_with(lineup, sheets, harder), uses_with(lineup, sheets, 0)
        helped = f" and a new ally with {ally}" if ally else ""
        change = f"{opposition[0].name} with {plural(own, 'use')} (abilities and points){helped}"
        return change, f"{now} and no new ally" if ally else f"{now}"
    changes = [f"{x.name} at {notated(x.rating + harder, settings)}" for x in opposition]
    return listed(changes), listed([notated(x.rating, settings) for x in opposition])
