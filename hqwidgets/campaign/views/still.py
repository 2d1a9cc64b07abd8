"""A contest where no kernel runs. It is drawn from the seat's own view, so it can hold no more than that."""

from collections.abc import Iterator
from typing import Any

from ...rules.contest.frame import SIDES
from ...rules.kinds.coins import FACES
from ...stills import card, table
from .boards import score_on, throws_on
from .bout import BoutView


def _dice(board: Any) -> Iterator[list[object]]:
    for throw in (each for each in throws_on(board) if "results" in each):
        sides = (
            f"{throw['names'][x]}: {throw['faces'][x]}, {throw['results'][x][-1]['result']}" for x in SIDES
        )
        yield [*sides, throw["outcome"]["label"]]


def _coins(board: Any) -> Iterator[list[object]]:
    if any(each is not None for each in board.get("tosses", ())):
        used = ([use["ability"] for use in board["uses"] if use["side"] == side] for side in SIDES)
        tossed = ("" if each is None else FACES[each] for each in board["tosses"])
        sides = (", ".join([face, *abilities]) for face, abilities in zip(tossed, used, strict=True))
        yield [*sides, "{} : {}".format(*board["points"])]


def still_of(bout: BoutView) -> str:
    shown: Any = bout.get("contest") or bout["frame"]
    everyone, board = shown.get("contestants") or shown["entries"], shown.get("board", {})

    def named(each: Any) -> str:
        means = " ".join(filter(None, (each["ability"], each.get("rating", {}).get("written"))))
        return f"{each['name']} ({means})" if means else str(each["name"])

    sides = (", ".join(named(each) for each in everyone if each["side"] == side) for side in SIDES)
    score = " : ".join("?" if each is None else f"{each}" for each in score_on(board) or ())
    lines = [
        shown["title"] if shown["goal"] else "",
        " against ".join(filter(None, sides)),
        *bout.get("said", ()),
        score and f"{'Coins' if 'coins' in board else 'Score'} {score}",
        "It was abandoned." if bout["abandoned"] else (shown.get("outcome") or {}).get("headline", ""),
        shown.get("why", ""),
    ]
    rolled = table(["First side", "Second side", "Result"], [*_dice(board), *_coins(board)])
    return card(shown["goal"] or shown["title"], lines, rolled)
