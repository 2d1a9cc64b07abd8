"""How fast the odds are with every cache cold. Run as `python -m tests.benchmarks.odds`."""

import sys
from itertools import product
from pathlib import Path
from random import Random
from time import process_time

if not __package__:  # run as a script
    sys.path[0] = str(Path(__file__).parents[2])

from hqwidgets.odds import coin_odds, d20_odds, forecast
from hqwidgets.rules.kinds.known import KINDS
from tests.odds import models
from tests.rules.table import FOES, HEROES, Table, sheet

RATINGS = list(product(range(1, 61), repeat=2))


def forget():
    """Empty every cache of the odds and the rules."""
    for name, module in list(sys.modules.items()):
        for value in (
            vars(module).values() if name.startswith(("hqwidgets.odds.", "hqwidgets.rules.")) else ()
        ):
            if hasattr(value, "cache_clear") and value.__name__ != "house_contest":
                value.cache_clear()


def cold(work, repeats=3):
    """The least processor time that some work takes, in seconds, starting each time with nothing cached."""
    times = []
    for _ in range(repeats):
        forget()
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def slowest_forecast(kind, ratings, helpers=0, **changes):
    """The slowest moment of a seeded contest, under HeroQuest's dice and under QuestWorlds'."""
    times = []
    for rules in ("lite", "questworlds"):
        first, second = (
            [sheet(name, rating) for name in names[: 1 + helpers]]
            for names, rating in zip((HEROES, FOES), ratings, strict=True)
        )
        table = Table(kind, first, second, rules, **changes)
        for contest, _ in zip(table.at_random(Random(1)), range(12), strict=False):
            times.append(cold(lambda contest=contest, sheets=table.sheets: forecast(contest, sheets)))
    return max(times)


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    baseline = cold(lambda: [models.simple(*cell) for cell in RATINGS], repeats=1)
    table = cold(lambda: [d20_odds(*cell) for cell in RATINGS])
    hundred_cells = baseline * 100 / len(RATINGS)
    forecasts = {f"{kind}, 17 against 14": slowest_forecast(kind, (17, 14)) for kind in KINDS} | {
        "coins, allies on both sides": slowest_forecast("coins", (17, 14), 1),
        "coins, allies and extra tosses": slowest_forecast("coins", (17, 14), 1, ability_gives="toss"),
        "group, three a side": slowest_forecast("group", (17, 14), 2),
        "wagered, 10W against 7W": slowest_forecast("wagered", (30, 27)),
    }
    return [
        ("60 × 60 table of ratings, in icepool", ms(baseline), "the baseline"),
        ("60 × 60 table of ratings", f"{ms(table)}, {baseline / table:.0f} times faster", "20 times faster"),
        (
            "Best play, 30 uses a side",
            ms(cold(lambda: coin_odds(uses=(30, 30)))),
            f"{ms(hundred_cells)}, icepool's time for 100 cells",
        ),
        ("A curve of 60 ratings", ms(cold(lambda: [d20_odds(each, 14) for each in range(1, 61)])), "50 ms"),
        *((f"Slowest forecast: {name}", ms(seconds), "30 ms") for name, seconds in forecasts.items()),
        ("Giving up on exact odds: wagered, 900 each", ms(slowest_forecast("wagered", (900, 900))), "100 ms"),
    ]


if __name__ == "__main__":
    for measure, result, target in run():
        print(f"{measure:50}{result:32}{target}")
