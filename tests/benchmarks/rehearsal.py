"""How fast an evening is rehearsed, beside the same evening played through `Contest`."""

from statistics import median
from time import process_time

from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.rehearsal import questions
from hqwidgets.campaign.sample import sample
from tests.benchmarks.odds import cold, forget, ms
from tests.odds.evenings import long_evening, played_through_contest, short_evening


def slices(game):
    """The processor time of each of a page's questions, and whether its answer had an estimate."""
    forget()
    questions._run_of.cache_clear()
    answer, keeper = {"more": True}, keeper_of(game.copy())
    while answer["more"]:
        start = process_time()
        answer = keeper.ask("rehearse", {"plans": [{}]})
        yield process_time() - start, bool(answer["reports"])


def rows_for(name, game):
    game.rehearse(1, progress=False)  # loads its modules
    by_contest = cold(lambda: [played_through_contest(game, seed) for seed in range(10)], 1) / 10
    thousand = cold(lambda: game.rehearse(1000, progress=False), 1)
    exchanges = sum(row["exchanges"] for row in game.rehearse(100, progress=False).rows()) / 100
    faster = f"{ms(by_contest)}, {by_contest / thousand * 1000:.0f} times a rehearsed one"
    times, estimates = zip(*slices(game), strict=True)
    first = sum(times[: estimates.index(True) + 1])
    return thousand, [
        (f"1,000 {name} evenings, of {exchanges:.0f} exchanges each", f"{thousand:.1f} s", "5 s"),
        ("One such evening through `Contest`, in memory", faster, "10 times"),
        ("The work before a page’s first estimate of it", ms(first), "500 ms"),
        ("A page’s slices of it: the median, and the longest", f"{ms(median(times))}, {ms(max(times))}", ""),
    ]


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    short = short_evening()
    thousand, rows = rows_for("short", short)
    more = cold(lambda: short.rehearse(4000, progress=False), 1)
    return [
        *rows,
        ("4,000 short evenings", f"{more:.1f} s, {more / thousand:.1f} times as long as 1,000", "4 times"),
        *rows_for("long", long_evening())[1],
        *rows_for("sample", sample())[1],
    ]
