"""Reading and preparing an adventure, beside the same scenes added by a call each."""

from time import process_time

import hqwidgets as hq
from hqwidgets.campaign.sample import sample
from tests.benchmarks.odds import ms

SCENE = """## Scene: Scene {0}
> {1}

{1}

- Contest: d20
- Against: Foe {0} (Bite)

## Character: Foe {0}
- Physical: Bite 17, Claw 15, Run 13, Hide 3W
"""
PROSE = "The road runs on through the reeds. " * 20


def timed(work, *arguments):
    start = process_time()
    return work(*arguments), process_time() - start


def by_calls(count):
    game = hq.Campaign()
    for number in range(count):
        game.add(hq.Character(f"Foe {number}", (hq.Ability("Bite", 17),)), hidden=True)
        game.add_scene(f"Scene {number}", f"Foe {number}", kind="d20", text=PROSE, notes=PROSE)


def run():
    evening = sample()  # which loads the modules too
    for count in (10, 300):
        text, game = "# Long\n" + "".join(SCENE.format(n, PROSE) for n in range(count)), hq.Campaign()
        adventure, reading = timed(hq.Adventure, text)
        first, again = (timed(game.prepare, adventure)[1] for _ in range(2))
        times = ", ".join(map(ms, (reading, first, again, timed(game.adventure)[1])))
        yield f"{count} scenes and foes: read, prepared, prepared again, and written", times, ""
        yield "The same by `add` and `add_scene`", ms(timed(by_calls, count)[1]), ""
    yield "The sample’s booklet", ms(timed(evening.export, "booklet")[1]), ""
