"""Search and the chronicle, in a campaign of three years' weekly play."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from tests.benchmarks.campaigns import character
from tests.benchmarks.engine import milliseconds
from tests.serving import Server, Socket

SESSIONS = 150


def years_of_play(path, sessions=SESSIONS):
    random = Random(1)
    vocabulary = ["".join(random.choices("aeioubdfglmnrst", k=random.randint(2, 9))) for _ in range(5_000)]

    def words(count):
        return " ".join(random.choices(vocabulary, k=count))

    with hq.Campaign.open(path, seed=1) as game:
        keeper_of(game).store._db.execute("PRAGMA synchronous = OFF")  # only while the history is being made
        game.add(*(character(f"Hero {n}", 60, random) for n in range(6)))
        for session in range(sessions):
            game.add(*(character(f"Opponent {session} {n}", 12, random) for n in range(2)), hidden=True)
            for scene in range(4):
                game.add_scene(title := f"Scene {session} {scene}", text=words(60), notes=words(60))
                game.start_scene(title)
                game.start_contest("Hero 0", 14, kind="d20").declare("marginal_victory")
                for note in range(5):
                    game.note(words(30), secret=not note)
                if scene % 2:
                    game.show(words(150))
            game.end_session()
    return vocabulary[0]


def run():
    with tempfile.TemporaryDirectory() as folder:
        word = years_of_play(path := Path(folder, "long.hq"))
        with Server("serve", path) as server:
            for seat, label in (("the Narrator", "Narrator"), ("a player", "Hero 1")):
                page = Socket(server.links[label])

                def search(text, page=page):
                    assert "result" in page.call({"ask": "search", "args": {"text": text}})

                first, times = milliseconds(lambda: search("xyz")), []
                for text in ("xyz", word, "ability 7", "opponent 149") * 5:
                    page.do("note", text=text[:2])  # so that nothing worked out for the last search is left
                    times.append(milliseconds(lambda text=text: search(text)))
                result = (
                    f"median {median(times):.0f} ms, slowest {max(times):.0f} ms; the first {first:.0f} ms"
                )
                yield f"A search by {seat}, after {SESSIONS} sessions", result, "50 ms"
