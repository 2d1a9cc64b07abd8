"""An assist, a parting shot or a try at getting away, on either long contest's board."""

from typing_extensions import TypedDict

from ....rules.editions.settings import label_of
from ....rules.kinds.long import LongContest
from .onlooker import Onlooker
from .throw import ThrowView, throw_view


class AttemptView(TypedDict):
    words: str
    throw: ThrowView
    rolling: bool


def attempt_view(contest: LongContest, onlooker: Onlooker) -> AttemptView | None:
    """The one being made, or else one just made."""
    throw = contest.attempt or (contest.attempts[-1] if contest.just_attempted else None)
    if throw is None:
        return None
    shown = throw_view(throw, onlooker)
    if result := throw.result:
        outcome = result.outcome.for_side(throw.acting)
        shown["outcome"] = {"label": label_of(outcome, throw.settings), "rank": result.outcome.rank}
    return {"words": contest.words_for(throw), "throw": shown, "rolling": throw is contest.attempt}
