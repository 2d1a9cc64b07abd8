"""How fast an evening is rehearsed, beside the same evening played through `Contest`."""

from time import perf_counter, process_time

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from tests.benchmarks.odds import forget, ms
from tests.odds.evenings import long_evening, played_through_contest


def timed(work):
    """The processor time and the time by the clock, in seconds, with no odds cached."""
    forget()
    starts = process_time(), perf_counter()
    work()
    return process_time() - starts[0], perf_counter() - starts[1]


def both(times):
    return f"{times[0]:.2f} s of processor time, {times[1]:.2f} s by the clock"


def slices(game):
    """How long each of a page's questions takes, until the rehearsal is done."""
    forget()
    more, keeper = True, keeper_of(game)
    while more:
        start = process_time()
        more = keeper.ask("rehearse", {"plans": [{}]})["more"]
        yield process_time() - start


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    game, rows = long_evening(), []
    game.rehearse(1, progress=False)  # loads its modules
    thousand, more = (
        timed(lambda times=times: game.rehearse(times, progress=False)) for times in (1000, 4000)
    )
    by_contest = timed(lambda: [played_through_contest(game, seed) for seed in range(10)])[0] / 10
    first, *later = slices(game)
    later.sort()
    for preset in ("hq2", "questworlds"):
        other = long_evening(hq.Settings.of(preset))
        rows.append(
            (f"The same under {preset}", both(timed(lambda x=other: x.rehearse(progress=False))), "5 s")
        )
    return [
        ("1,000 evenings of six scenes with five heroes", both(thousand), "5 s"),
        *rows,
        ("4,000 evenings", f"{both(more)}: {more[0] / thousand[0]:.1f} times as long", "4 times"),
        ("One such evening through `Contest`, in memory", ms(by_contest), "the baseline"),
        (
            "One rehearsed",
            f"{ms(thousand[0] / 1000)}, {by_contest / thousand[0] * 1000:.0f} times faster",
            "10 times",
        ),
        ("A page's first estimate", ms(first), "500 ms"),
        ("Each later slice: median, and longest", f"{ms(later[len(later) // 2])}, {ms(later[-1])}", ""),
    ]
