"""A full table, and a campaign ten times the usual size."""

import io
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from PIL import Image
from playwright.sync_api import sync_playwright

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.model.seats import Seat
from tests.benchmarks.campaigns import character
from tests.benchmarks.engine import milliseconds
from tests.benchmarks.odds import cold, ms
from tests.benchmarks.story import years_of_play
from tests.chromium import LAPTOP, launch
from tests.serving import Server

#: Runs a command of the shell, and prints its peak memory in MB.
PEAK = """
import re, sys
from hqwidgets.cli import main
try:
    main(sys.argv[1:])
finally:
    print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024)
"""


FIGURE = """let board;
new MutationObserver(() => {
    if (document.querySelector(".bout")) board ??= performance.now();
    if (/\\d%/.test(document.querySelector(".odds .eyebrow")?.textContent))
        window.firstFigure ??= performance.now() - board;
}).observe(document, { childList: true, subtree: true, characterData: true });"""


def contest_of(kind, size, abilities=12, game=None):
    game, random = game or hq.Campaign(seed=1), Random(size)
    heroes, foes = (
        [character(f"{name} {n}", abilities, random) for n in range(size)] for name in ("Hero", "Foe")
    )
    game.add(*heroes)
    game.add(*foes, hidden=True)
    chosen = {"category": "physical"} if kind == "coins" else {}
    return game.start_contest([x.name for x in heroes], [x.name for x in foes], kind=kind, **chosen)


def played_through_contest(seed):
    contest = contest_of("scored", 6, game=hq.Campaign(seed=seed))
    start = process_time()
    while not contest.over:
        contest.play(contest.moves[0])
    return process_time() - start


def odds():
    scored, allies, large = contest_of("scored", 6), contest_of("coins", 3), contest_of("coins", 1, 2_000)
    took, played = cold(lambda: scored.odds), median(map(played_through_contest, range(7)))
    result = f"{ms(took)}, as long as {took / played:.1f} such contests through `Contest`"
    yield "Odds of a scored contest, six a side", result, "5"
    yield "Odds of a coin contest, three a side", ms(cold(lambda: allies.odds)), "100 ms"
    yield (
        "Odds of a coin contest between sheets of 2,000 abilities",
        ms(cold(lambda: large.odds, 1)),
        "500 ms",
    )


def taps():
    """The Narrator's, for four heroes at 17 who spend no points: each round, and each roll let stand."""

    def fight(seed, against):
        game = hq.Campaign(seed=seed)
        game.set_rules("hq2")
        game.add(*(hq.Character(name, (hq.Ability("Sword", 17),)) for name in "ABCD"))
        contest = game.start_contest(list("ABCD"), [(f"Foe {x}", against) for x in "ABCD"], kind="scored")
        made = 0
        while not contest.over:
            held = [each for each in contest.moves if each.verb == "pass" and not each.optional]
            contest.play(held[0]) if held else contest.roll_all()
            made += 1
        return made

    for against in (14, 17):
        made = [fight(seed, against) for seed in range(60)]
        result = f"median {median(made):.0f}, and {sum(x <= 12 for x in made) / 60:.0%} within 12"
        yield f"Taps for four against four, 17 against {against}", result, "12"


def first_figure(folder):
    with hq.Campaign.open(path := folder / "scored.hq") as game:
        contest_of("scored", 6, game=game)
    with Server("serve", path) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=LAPTOP)
        page.add_init_script(FIGURE)
        page.goto(server.links["Narrator"])
        took = page.wait_for_function("() => window.firstFigure").json_value()
    yield "From that contest's board to a first figure on the page", f"{took:.0f} ms", "100 ms"


def notes(folder):
    times = []
    with hq.Campaign.open(folder / "notes.hq") as game:
        for _ in range(4):
            start = process_time()
            for number in range(5_000):
                game.note(f"Note {number}")
            times.append(process_time() - start)
    result = f"{times[-1]:.1f} s, {times[-1] / times[0]:.1f} × the first 5,000's {times[0]:.1f} s"
    yield "The last 5,000 of 20,000 notes", result, "1.5 ×"


def views(folder):
    times = []
    for sessions in (15, 150):
        years_of_play(path := folder / f"{sessions}.hq", sessions)
        with hq.Campaign.open(path) as game:
            after_notes = []
            for _ in range(30):
                game.note("So that nothing is left from the last view.")
                after_notes.append(milliseconds(lambda: keeper_of(game).view(Seat("narrator"))))
            times.append(median(after_notes))
    result = f"{times[1]:.1f} ms, {times[1] / times[0]:.1f} × 15 sessions' {times[0]:.1f} ms"
    yield "The Narrator's view after 150 sessions", result, "1.5 ×"


def pictures(folder):
    path, export, random = folder / "pictures.hq", folder / "pictures.json", Random(1)
    with hq.Campaign.open(path) as game, suppress(hq.Refused):  # at the limit of 100 MB
        for number in count():
            noise = Image.frombytes("RGB", (1500, 1500), random.randbytes(3 * 1500**2))
            noise.save(file := io.BytesIO(), "JPEG", quality=90)
            game.add_handout(f"Map {number}", image=file.getvalue())
    peaks = [
        subprocess.check_output([sys.executable, "-c", PEAK, *command], text=True).split()[-1]
        for command in (("export", path, "-o", export), ("import", export, "--into", folder / "restored.hq"))
    ]
    size = f"an export of {export.stat().st_size / 1e6:.0f} MB"
    yield f"Peak memory to write and to restore {size}", f"{peaks[0]} MB, {peaks[1]} MB", "250 MB"


def run():
    yield from odds()
    yield from taps()
    with tempfile.TemporaryDirectory() as name:
        for rows in (first_figure, notes, views, pictures):
            yield from rows(Path(name))
