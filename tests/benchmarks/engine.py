"""The engine and the server, with no browser: whole contests, crowds of seats, and taps beside slow work."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import hqwidgets as hq
from tests.benchmarks.campaigns import build
from tests.campaign.salt_road import salt_road
from tests.serving import Server, Socket


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def coin_contests():
    game, times, moves = salt_road(), [], []

    def play():
        contest, count = trial.start_contest("Maren", "Toll Captain", kind="coins"), 0
        while not contest.over:
            contest.play(contest.moves[0])
            count += 1
        moves.append(count)

    for seed in range(200):
        trial = game.copy(seed=seed)
        times.append(milliseconds(play))
    result = f"{median(times):.1f} ms for {median(moves):.0f} moves"
    yield "A seeded coin contest played through `Contest`, in memory", result, "10 ms"


def join_and_tap(link, tap):
    page = Socket(link)
    assert "error" not in page.call(tap)
    return page


def twelve_seats(path):
    with hq.Campaign.open(path) as game:
        game.add(*(hq.Character(f"Guest {n}", game.heroes["Hero 0"].abilities) for n in range(6)))
        heroes = list(game.heroes)
    with Server("serve", path) as server, ThreadPoolExecutor(12) as pool:
        links, tap = (
            [server.links[each] for each in heroes],
            {"do": "award", "args": {"who": 0, "points": -1}},
        )
        took = milliseconds(lambda: list(pool.map(join_and_tap, links, [tap] * 12)))
    yield "Twelve seats join a new server at once, and each has a tap saved", f"{took:.0f} ms", "1,000 ms"


def learners(folder):
    lesson = {"ask": "learn.lesson", "args": {"name": "coins", "screen": 1, "made": ["toss"]}}
    with Server("learn", env={"XDG_DATA_HOME": str(folder)}) as server, ThreadPoolExecutor(100) as pool:
        pages = []
        took = milliseconds(
            lambda: pages.extend(pool.map(join_and_tap, [server.links["Learn"]] * 100, [lesson] * 100))
        )
        seated = sum("result" in each.call(lesson) for each in pages)
        memory = server.processes()[0].memory_full_info().pss / 1e6
    yield "Learners on one link", f"{seated}, all on a lesson within {took:.0f} ms, in {memory:.0f} MB", "100"


def taps_beside_slow_work(path):
    write_up = "\n\n".join(
        f"Name: Extra{n}x\n" + "\n".join(f"Knack{k}x 17" for k in range(20)) for n in range(400)
    )
    slow = {
        "nothing": None,
        "an import of 400 characters": {"ask": "read_pasted", "args": {"text": write_up}},
        "an export of the whole campaign": {"ask": "export", "args": {"format": "json", "secrets": True}},
        "a forecast": {"ask": "scene_odds", "args": {"scene": 1}},
        "a rehearsal": {"ask": "rehearse", "args": {"plans": [{}]}},
    }
    with hq.Campaign.open(path) as game:
        game.add_scene("Slow", 55, kind="wagered")
    with Server("serve", path) as server, ThreadPoolExecutor(1) as pool:
        narrator, player = Socket(server.links["Narrator"]), Socket(server.links["Hero 1"])
        for name, question in slow.items():
            times = []
            while len(times) < 60:
                work = pool.submit(narrator.call, question) if question else pool.submit(time.sleep, 0.5)
                while not work.done():
                    time.sleep(0.02)
                    times.append(milliseconds(lambda: player.do("describe", who=0, notes=f"{time.time()}")))
                assert "error" not in (work.result() or {})
            result = f"{median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms"
            yield f"A player's tap, while the Narrator waits for {name}", result, "50 ms"


def run():
    yield from coin_contests()
    with tempfile.TemporaryDirectory() as name:
        path = build(Path(name, "real.hq"))
        yield from taps_beside_slow_work(path)
        yield from twelve_seats(path)
        yield from learners(Path(name))
