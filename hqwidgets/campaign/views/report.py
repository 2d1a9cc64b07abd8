"""What a rehearsal found, in figures and in sentences. The page and the notebook both draw this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from math import hypot
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from ...odds.distribution import range_of
from ...odds.sampling import plain_play, spending_in_words
from ...rules.editions.in_force import rules_in_words
from ...rules.editions.settings import TIE_RULES
from ...rules.kinds.coins import CoinContest
from ...rules.sheet.rating import Rating, signed
from ...rules.text import listed, plural
from ..forecast.evening import Evening
from ..forecast.reinforcing import uses_with
from ..forecast.run import Run, Search
from ..forecast.set_up import Opening, SetUp
from .odds import OddsView, odds_view
from .words import evenings, whole_percent

T = TypeVar("T")
Row = TypeVar("Row", "SceneReport", "HeroReport")
OFTEN = 0.15  # of the evenings: anything rarer is left to the figures
RARELY = 0.05  # less than this rounds to none in tenths


class Cell(TypedDict):
    text: str
    note: NotRequired[str]
    share: NotRequired[float]  # of the most that it could be, for a gauge


class SceneReport(TypedDict):
    """`points` and `boxes` are the party's means on reaching it. The last three are shares of evenings."""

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
    unplayed: float
    dice_alone: float | None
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
    scene_columns: list[str]  # the headings of each scene's cells, after its chance of being won
    hero_columns: list[str]


def report(run: Run) -> Report:
    evening = run.evening
    scenes = [_scene(run, place) for place in range(len(evening.set_ups))]
    heroes = [_hero(run, place) for place in range(len(evening.heroes))]
    start = evening.reserves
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
        ("On the dice alone", any(x["rated"] for x in scenes), lambda x: chance(x["dice_alone"])),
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
        "findings": [*_of_the_scenes(run, scenes), *_of_the_heroes(run, heroes)],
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
        row["cells"] = [cell(row) for _, wanted, cell in columns if wanted]
    return [heading for heading, wanted, _ in columns if wanted]


def _mean(counts: Counter[T], measure: Callable[[T], float]) -> float:
    return sum(measure(each) * count for each, count in counts.items()) / counts.total()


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
        "unplayed": 1 - played / len(run.results),
        "dice_alone": tally.dice_alone / played if played and set_up.kind.rated else None,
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
    clear, endings = run.evening.reserves[place].boxes, run.endings[place]
    return {
        "name": sheet.name,
        "scenes": sum(each.acted[place] for each in run.tallies) / times,
        "spent": sum(each.spent[place] for each in run.tallies) / times,
        "checked": _mean(endings, lambda each: clear - each.boxes),
        "hurt": _mean(endings, lambda each: each.hurt and not each.out_of_play),
        "out": _mean(endings, lambda each: each.out_of_play),
        "cells": [],
    }


def _of_the_scenes(run: Run, scenes: list[SceneReport]) -> Iterator[str]:
    evening, climax = run.evening, scenes[-1]
    point, others = evening.settings.point_name, len(scenes) > 1
    if odds := climax["odds"]:
        name = f"the climax, “{climax['title']}”," if others else f"“{climax['title']}”"
        reached = " that it gets there" if climax["unplayed"] >= RARELY else ""
        yield f"The party wins {name} on {evenings(odds['victory'])}{reached}."
    if climax["unplayed"] >= RARELY:
        yield f"On {evenings(climax['unplayed'])}, no hero is left in play for the climax."
    if not others:
        return
    start = evening.reserves
    if points := evening.points(start):
        left = (
            f"It starts with {plural(points, point)}, and gets there with {climax['points']:.1f} on average"
        )
        yield (
            f"{left}, and with none on {evenings(climax['no_points'])}."
            if climax["no_points"]
            else f"{left}."
        )
    lead = evening.set_ups[-1].frame.entries[0].who
    if lead in evening.heroes and start[place := evening.heroes.index(int(lead))].points:
        dry = run.tallies[-1].without_points[place] / len(run.results)
        if dry >= climax["no_points"] + OFTEN:
            yield f"{evening.start.sheets[lead].name}, who leads it, has no {point} left on {evenings(dry)}."
    for scene, tally in zip(scenes, run.tallies, strict=True):
        if (lifted := tally.lifted / len(run.results)) >= OFTEN:
            yield f"A benefit from an earlier scene lifts “{scene['title']}” on {evenings(lifted)}."
    chances = {each["title"]: each["odds"]["victory"] for each in scenes if each["odds"]}
    hardest = min(chances, key=chances.__getitem__)
    if odds and chances[hardest] < odds["victory"] - odds["margin"] * 2:
        yield f"“{hardest}” is harder than the climax: it is won on {evenings(chances[hardest])}."


def _of_the_heroes(run: Run, heroes: list[HeroReport]) -> Iterator[str]:
    start = run.evening.reserves
    present = [hero for hero, held in zip(heroes, start, strict=True) if not held.out_of_play]
    most = max(present, key=lambda hero: hero["scenes"], default=None)
    fewest = min(present, key=lambda hero: hero["scenes"], default=None)
    if absent := [hero["name"] for hero in present if hero["scenes"] < RARELY]:
        part = "next to no part" if any(0 < x["scenes"] < RARELY for x in present) else "no part in any scene"
        yield f"{listed(absent)} {'take' if len(absent) > 1 else 'takes'} {part}."
    elif most and fewest and fewest["scenes"] <= most["scenes"] / 2:
        scenes = f"{fewest['scenes']:.1f} scenes an evening, to {most['name']}’s {most['scenes']:.1f}"
        yield f"{fewest['name']} is left out most, taking part in {scenes}."
    fresh = [hero for hero, x in zip(heroes, start, strict=True) if not (x.hurt or x.out_of_play)]
    worn = max(fresh, key=lambda hero: hero["hurt"] + hero["out"], default=None)
    if worn and worn["hurt"] + worn["out"] >= OFTEN:
        fate = "hurt or out of play" if worn["out"] else "hurt"
        most_worn = " is worn down most, and" if len(heroes) > 1 else ""
        yield f"{worn['name']}{most_worn} ends {fate} on {evenings(worn['hurt'] + worn['out'])}."
    elif len(present) > 1 and (tired := max(present, key=lambda hero: hero["checked"]))["checked"] >= 1:
        yield f"{tired['name']} is worn down most, and checks {tired['checked']:.1f} boxes an evening."


def assumption(evening: Evening) -> str:
    settings, set_ups = evening.settings, evening.set_ups
    saved = f"Heroes keep every {settings.point_name} for the last scene."
    said = [saved if evening.spend == "climax" else spending_in_words(evening.spend, settings)]
    said += [f"“{each.title}” is played {harder_in_words(each)}." for each in set_ups if each.harder]
    if any(each.kind.rated for each in set_ups):
        said.append(
            f"On the d20, the {TIE_RULES[settings.ties]}, and a total below 1 that could not be rolled is 1."
        )
    said += filter(None, [rules_in_words(settings).strip()])
    said += dict.fromkeys(filter(None, (plain_play(each.kind) for each in set_ups)))
    said.append(
        "Only those in a scene take part, on the ability that it names or else their best. If they are all "
        "out of play, the best hero left steps in. Every consequence is applied when its scene ends, and "
        "nothing is mended, but the opposition stays in play. A condition already on a sheet counts where "
        "it is ticked; a "
        "new penalty counts in scenes of the same category, and a new benefit on the same ability."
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
    for old, new in shared[-1:]:
        if abs(new["points"] - old["points"]) >= 0.2:
            points = f"{new['points']:.1f} {one['point_name']}s, in place of {old['points']:.1f}"
            said.append(f"The party reaches “{old['title']}” with {points}.")
    return [f"From “{names[0]}” to “{names[1]}”:", *said]


def advice(search: Search) -> str:
    """The opposition that a search has found, in a sentence."""
    title, harder = search.set_up.title, search.found
    if harder is None:
        return f"No hero is left in play for “{title}”."
    odds, (change, now) = search.tried[harder], _opposition_in_words(search.opening, harder)
    chance = whole_percent(float(odds.victory)) + range_of(odds.victory, odds.samples)
    instead = f"in place of {now}" if harder else "as now"
    found = f"{change}, {instead}, gives the party {chance} in “{title}”."
    if abs(odds.victory - search.wanted) <= 2 * odds.error:
        return found
    contest = search.opening.contest
    one_coin = isinstance(contest, CoinContest) and contest.stakes.coins[1] == 1
    hint = " Try a second coin for the opposition." if one_coin and odds.victory > search.wanted else ""
    return f"{found} Nothing tried comes nearer to {search.wanted:.0%}.{hint}"


def _opposition_in_words(opening: Opening, harder: int) -> tuple[str, str]:
    """The opposition once it is made harder, and in short as it is now."""
    contest, sheets = opening
    opposition, notation = contest.lineup.side(1), contest.lineup.settings.notation
    if isinstance(contest, CoinContest):
        (own, ally), (now, _) = uses_with(contest, sheets, harder), uses_with(contest, sheets, 0)
        helped = f" and a new ally with {ally}" if ally else ""
        change = f"{opposition[0].name} with {plural(own, 'use')} (abilities and points){helped}"
        return change, f"{now} and no new ally" if ally else f"{now}"
    changes = [f"{x.name} at {Rating(x.rating + harder).written(notation)}" for x in opposition]
    return listed(changes), listed([Rating(x.rating).written(notation) for x in opposition])
