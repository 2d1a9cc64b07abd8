"""The coach: a sentence of the rulebook and one about the table, the first time that a rule comes up.

What has come up is read from the seat's own view, so the coach hints at nothing that the seat is not shown.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import singledispatch
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from ...markdown import html
from ...rules.contest.frame import SIDES, Sheets
from ...rules.contest.state import ContestState, Move, Offer
from ...rules.editions.in_force import Hook, RuleTrouble, in_force
from ...rules.errors import Refused
from ...rules.kinds.coins import FACES, CoinContest
from ...rules.kinds.known import saved_kind
from ...rules.text import listed, plural
from ..model.state import State
from ..play.bouts import bout_at, bout_sheets
from ..play.moves import seats_moves
from ..story.learners import learner_at
from ..story.rulebook import saying
from .boards import throws_on
from .bout import BoutView, ContestView
from .frame import FramingView

_OWN_CHOICES = ("offer", "spend", "coup")  # at which the player whose turn it is sees what each would do
#: What a house rule may have made untrue.
_RULED: dict[Hook, tuple[str, ...]] = {"outcome": ("steps", "degree", "level"), "exchange": ("compare",)}
_KINDS = {"group": "together", "scored": "scoring", "wagered": "wagering"}  # the saying that explains each
_ROLL_CUES = {"group": "together"}


class CoachView(TypedDict):
    heard: list[str]  # what the page reports once it has been read
    topic: str  # for "Why?"
    rule: str  # in HTML
    here: str
    choices: list[str]
    cue: str
    more: bool  # whether this moment has another rule to teach


class _Point(NamedTuple):
    saying: str
    topic: str
    here: str = ""


def _is_rated(shown: FramingView) -> bool:
    return saved_kind(shown["kind"]).rated


def _in_coins(contest: ContestView, board: Any, *, narrator: bool) -> Iterator[_Point]:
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
        allies = [x["name"] for x in contest["contestants"] if x["side"] == board["turn"]][1:]
        whose = f"the turn of {turn}’s side" if allies else f"{turn}’s turn"
        use = _Point("use", "coins", f"{active} started it and so is Active, and it is {whose}.")
        if allies:
            yield _Point("allies", "coins", f"{turn} has the help of {listed(allies)}.")
        yield from (tossed, use)
    if "join" in verbs and not narrator:
        yield _Point("allies", "coins", f"You can step in beside {names[0]}.")


def _in_throw(throw: Any, counted: bool) -> Iterator[_Point]:
    known = [(name, each) for name, each in zip(throw["names"], throw["ratings"], strict=True) if each]
    if "results" not in throw:
        for name, rating in known[:1]:
            here = f"{name}’s total is {rating['written']}."
            yield _Point("successes_scored" if counted else "results", "d20", here)
        for name, rating in (each for each in known if each[1]["total"] > 20):
            yield _Point(
                "wrapping", "masteries", f"{name}’s {rating['written']} is {rating['total']} in all."
            )
        return
    sides = zip(throw["names"], throw["faces"], throw["ratings"], throw["results"], strict=True)
    for name, face, rating, stages in sides:
        if rating:
            here = f"{name} rolled {face} on {rating['written']}, which by itself is: {stages[0]['result']}."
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


def _come_up(bout: BoutView | None, own: str | None, *, narrator: bool) -> Iterator[_Point]:
    """All that this moment could teach, the most pressing first."""
    if not bout or bout["abandoned"]:
        yield _Point("contest", "heroes", "The Learn tab teaches the rest in about ten minutes.")
        return
    if not (contest := bout.get("contest")):
        yield _Point("framing" if _is_rated(bout["frame"]) else "framing_coins", "heroes")
        return
    board: Any = contest["board"]
    if not _is_rated(contest):
        yield from _in_coins(contest, board, narrator=narrator)
        return
    throws = throws_on(board)
    counted, why = contest["features"]["successes"], contest["why"]
    for throw in (each for each in throws if own in each["names"] and "results" in each):
        yield from _in_throw(throw, counted)
    for offer in (each for each in contest["offers"] if each["verb"] == "spend"):
        yield _Point("spending", "masteries", f"{offer['by']} can spend one now.")
    if contest["kind"] in _KINDS:
        yield _Point(_KINDS[contest["kind"]], contest["kind"], why)
    for throw in sorted(throws, key=lambda each: own not in each["names"]):
        yield from _in_throw(throw, counted)
    if contest.get("consequences"):
        yield _Point("lasting", "d20")


@singledispatch
def _would(contest: ContestState, offer: Offer, sheets: Sheets) -> str:
    """What is sure to follow from a move."""
    after = contest.play(offer.move, sheets).state
    spenders = (after.now(x.move.by).name for x in after.offers(sheets) if x.move.verb == "spend")
    answer = next((f"{name} can then spend a point." for name in spenders), "")
    if offer.note:
        return f"{offer.label}: {offer.note}. {answer}".strip()
    return f"{offer.label}. {answer or _result(after)}"


@_would.register
def _with_coins(contest: CoinContest, offer: Offer, sheets: Sheets) -> str:
    """An ability is taken to be ruled relevant."""
    after, choice = contest.play(offer.move, sheets).state, offer.label
    if after.offered:
        after, choice = after.play(Move("rule", choice="relevant"), sheets).state, "Use a relevant ability"
    elif offer.note:
        return f"{choice}: {offer.note}."
    if after.toss_due:
        return f"{choice}. You toss again."
    if after.phase == "use":
        one, two = after.exchange.points
        return f"{choice}. That leaves it {one} : {two}, and {after.lead.name}’s side has yet to choose."
    return f"{choice}. {_result(after)}"


def _result(contest: ContestState) -> str:
    return f"{contest.headline}." if contest.outcome else contest.why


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
    if not learner.coached or not (bout or role != "screen"):
        return None
    points = [
        x for x in _come_up(bout, state.own_name, narrator=role == "narrator") if x.saying not in untrue
    ]
    fresh = [x for x in points if x.saying not in learner.told and saying(x.saying, settings)[0]]
    point = fresh[0] if fresh else None
    choice = _choice_due(bout) if role == "player" else ""
    choices = _choices(state, bout["key"]) if bout and choice and f"own {choice}" not in learner.told else []
    cue = _cue_due(bout, points) if role == "narrator" else ""
    cue = "" if f"cue {cue}" in learner.told else cue
    if not (point or choices or cue):
        return None
    return {
        "heard": [
            *(x.saying for x in fresh[:1]),
            *[f"own {choice}"] * bool(choices),
            *[f"cue {cue}"] * bool(cue),
        ],
        "topic": (point or points[0]).topic,
        "rule": html(saying(point.saying, settings)[0]) if point else "",
        "here": point.here if point else "",
        "choices": choices,
        "cue": saying(cue, settings)[1],
        "more": len({each.saying for each in fresh}) > 1,
    }


def _choice_due(bout: BoutView | None) -> str:
    """The kind of choice that this seat has to make, if any."""
    offers = bout["contest"]["offers"] if bout and "contest" in bout else []
    return next((x["verb"] for x in offers if x["verb"] in _OWN_CHOICES and not x.get("optional")), "")


def _cue_due(bout: BoutView | None, points: list[_Point]) -> str:
    """The Narrator's cue for the step that play has reached, whichever rule is being explained."""
    contest = bout.get("contest") if bout else None
    if not (contest and _is_rated(contest)):
        return next((each.saying for each in points if each.saying != "allies"), "")
    verbs = {each["verb"] for each in contest["offers"]}
    if "roll" in verbs:
        return _ROLL_CUES.get(contest["kind"], "roll")
    return "spending" if "spend" in verbs else "lasting" if contest.get("consequences") else "results"
