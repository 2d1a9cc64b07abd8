"""The coach: a sentence of the rulebook and one about the table, the first time that a rule comes up.

What has come up is read from the seat's own view, so the coach hints at nothing that the seat is not shown.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from ...rules.coins import FACES, CoinContest
from ...rules.contest import ContestState, Move, Offer
from ...rules.errors import Refused
from ...rules.frame import SIDES, Sheets
from ...rules.rule import Hook, RuleTrouble, in_force
from ...rules.text import plural
from ..model.state import State
from ..play.bouts import bout_at, bout_sheets
from ..play.moves import seats_moves
from ..story.learners import learner_at
from ..story.markdown import html
from ..story.rulebook import saying
from .bout import BoutView, ContestView

_OWN_CHOICES = ("use", "spending", "coup")  # at which the player whose turn it is sees what each would do
#: What a house rule may have made untrue.
_RULED: dict[Hook, tuple[str, ...]] = {"outcome": ("steps", "degree", "level"), "exchange": ("compare",)}
_KINDS = {"group": "together", "scored": "scoring", "wagered": "wagering"}


class CoachView(TypedDict):
    heard: list[str]  # what the page reports once it has been read
    topic: str  # for "Why?"
    rule: str  # in HTML
    here: str
    choices: list[str]
    cue: str


class _Point(NamedTuple):
    saying: str
    topic: str
    here: str = ""


def _in_coins(contest: ContestView, board: Any) -> Iterator[_Point]:
    names = [next(x["name"] for x in contest["contestants"] if x["side"] == side) for side in SIDES]
    phase, why, verbs = board["phase"], contest["why"], {each["verb"] for each in contest["offers"]}
    if phase in ("stalemate", "coup") or board["attacker"] is not None:
        yield _Point("stalemate", "endings") if phase == "stalemate" else _Point("coup", "coup", why)
    if phase in ("over", "coup"):
        yield _Point("ending", "endings", why)
    if board["attacker"] is not None:
        return
    if phase == "toss" and board["exchange"] > 1:
        yield _Point("compare", "coins", why)
    elif phase == "toss":
        one, two = board["coins"]
        yield _Point(
            "stakes", "coins", f"{names[0]} has {plural(one, 'coin')} to lose, and {names[1]} {two}."
        )
    if offered := board["offered"]:
        yield _Point("ruling", "coins", f"{offered['by']} offers {offered['ability']}.")
    elif phase == "use":
        one, two = (FACES[each] for each in board["tosses"])
        tossed = _Point("toss", "coins", f"{names[0]} tossed {one}, and {names[1]} {two}.")
        active, turn = names[board["active"]], names[board["turn"]]
        use = _Point("use", "coins", f"{active} started it and so is Active, and it is {turn}’s turn.")
        yield from (use, tossed) if contest["awaited"] and "rule" not in verbs else (tossed, use)
    if "join" in verbs:
        yield _Point("allies", "coins", f"A hero who is not in it can step in beside {names[0]}.")


def _in_throw(throw: Any, counted: bool) -> Iterator[_Point]:
    known = [(name, each) for name, each in zip(throw["names"], throw["ratings"], strict=True) if each]
    if "results" not in throw:
        if known:
            yield _Point("roll", "d20", f"{known[0][0]}’s total is {known[0][1]['written']}.")
        for name, rating in (each for each in known if each[1]["total"] > 20):
            yield _Point(
                "wrapping", "masteries", f"{name}’s {rating['written']} is {rating['total']} in all."
            )
        return
    for name, face, rating, stages in zip(
        *(throw[x] for x in ("names", "faces", "ratings", "results")), strict=True
    ):
        if rating:
            here = f"{name} rolled {face} on {rating['written']}, and so has: {stages[0]['result']}."
            yield _Point("successes_scored" if counted else "results", "d20", here)
        for stage in (each for each in stages if each["cause"] == "mastery"):
            yield _Point(
                "bump", "masteries", f"That takes {name} from {stages[0]['result']} to {stage['result']}."
            )
    yield (
        _Point("level", "ties", throw["why"])
        if throw["tied"]
        else _Point("degree" if counted else "steps", "d20", throw["why"])
    )


def _come_up(bout: BoutView | None) -> Iterator[_Point]:
    """All that this moment could teach, the most pressing first."""
    if not bout or bout["abandoned"]:
        yield _Point("contest", "heroes", "The Learn tab teaches the rest in about ten minutes.")
        return
    if not (contest := bout.get("contest")):
        yield _Point("framing", "heroes")
        return
    board: Any = contest["board"]
    if contest["kind"] == "coins":
        yield from _in_coins(contest, board)
        return
    for offer in (each for each in contest["offers"] if each["verb"] == "spend"):
        yield _Point("spending", "masteries", f"{offer['by']} can spend one now.")
    if contest["kind"] in _KINDS:
        yield _Point(_KINDS[contest["kind"]], contest["kind"], contest["why"])
    for part in board.get("pairings", [board]):
        for throw in filter(None, (*part.get("throws", ()), part.get("throw"), part.get("last"))):
            yield from _in_throw(throw, contest["features"]["successes"])
    if contest.get("consequences"):
        yield _Point("lasting", "d20")


def _would(contest: ContestState, offer: Offer, sheets: Sheets) -> str:
    """What the board would say after a move. An ability is taken to be ruled relevant."""
    if offer.note and offer.move.verb != "offer":
        return f"{offer.label}: {offer.note}."
    after = contest.play(offer.move, sheets).state
    if isinstance(after, CoinContest) and after.offered:
        after = after.play(Move("rule", choice="relevant"), sheets).state
        told = "You toss again." if after.toss_due else _told(after)
        return f"Use a relevant ability. {told}"
    return f"{offer.label}. {_told(after)}"


def _told(contest: ContestState) -> str:
    return (
        f"{contest.headline}." if contest.outcome else contest.why.replace("As it stands:", "That leaves it")
    )


def _choices(state: State, key: int) -> list[str]:
    bout, told = bout_at(state, key), {}
    for offer in seats_moves(state, key).values():
        if bout.live and not (offer.optional or offer.blocked or offer.dice or offer.move.verb in told):
            with suppress(Refused):
                told[offer.move.verb] = _would(bout.live, offer, bout_sheets(state, bout))
    return list(told.values())


def coach_view(state: State, bout: BoutView | None) -> CoachView | None:
    """The first thing that this moment can teach and this seat has not been told."""
    learner, role = learner_at(state)[1], state.seat.role
    contest = bout_at(state, bout["key"]).contest if bout else None
    settings = contest.lineup.settings if contest else state.settings
    try:
        untrue = [name for hook, names in _RULED.items() if in_force(settings, hook) for name in names]
    except RuleTrouble:
        return None
    awaited = role == "player" and bool(bout and "contest" in bout and bout["contest"]["awaited"])
    for name, topic, here in _come_up(bout) if learner.coached else ():
        (rule, cue), choosing = saying(name, settings), awaited and name in _OWN_CHOICES
        rule, cue = (
            "" if name in learner.told else rule,
            cue if role == "narrator" and name not in learner.told else "",
        )
        choices = (
            _choices(state, bout["key"]) if bout and choosing and f"own {name}" not in learner.told else []
        )
        if name not in untrue and (rule or cue or choices) and (bout or role != "screen"):
            return {
                "heard": [name, *[f"own {name}"] * bool(choices)],
                "topic": topic,
                "rule": html(rule),
                "here": here if rule else "",
                "choices": choices,
                "cue": cue,
            }
    return None
