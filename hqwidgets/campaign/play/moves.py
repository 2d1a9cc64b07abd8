"""A contest's moves in the table's words, and finding the one that is meant."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ...rules.contest.state import NARRATORS, ContestState, Offer
from ...rules.editions.in_force import RuleTrouble
from ...rules.errors import Refused
from ...rules.kinds.long import RESISTANCE
from ...rules.sheet.character import Key
from ..model.records import Bout
from ..model.seats import Seat
from ..model.state import State, derived
from .bouts import begun, bout_at, bout_sheets
from .rounds import AsItStands, as_it_stands


@dataclass(frozen=True)
class LegalMove:
    """One of `Contest.moves`."""

    verb: str
    """What `Contest.play` calls it, such as "roll" or "stance"."""
    by: str
    """The contestant who makes it, or "" if it is the Narrator's own."""
    choice: str
    """The ability, contestant or word that it picks."""
    label: str
    """The words on its button."""
    note: str = ""
    """What it costs or does."""
    dice: tuple[str, ...] = ()
    """Those whose dice or coins it takes, in order."""
    optional: bool = False
    """Whether the contest can go on without waiting for it."""
    pairing: int = field(default=0, repr=False)
    """Which pairing it is in, where there are several."""
    id: str = field(default="", repr=False)
    """What tells it from the other moves on offer."""


@derived
def standing_in(state: State, key: int) -> AsItStands:
    """A contest as the table sees it. One that is still being framed is given as it would begin now."""
    bout = bout_at(state, key) if state.get(Bout, key).contest else begun(state, state.get(Bout, key))
    assert bout.contest
    with suppress(RuleTrouble):  # which the board tells of
        return as_it_stands(bout.live, bout_sheets(state, bout)) if bout.live else AsItStands(bout.contest)
    return AsItStands(bout.contest)


@derived
def offers_in(state: State, key: int) -> list[Offer]:
    """Pairings that have not just rolled come first, so that taking the first roll goes round them all."""
    bout, standing = state.get(Bout, key), standing_in(state, key)
    contest, lapses, _, falling = standing
    try:
        offers = [] if bout.over else standing.offers(bout_sheets(state, replace(bout, contest=contest)))
    except RuleTrouble:
        return []
    offers = [
        replace(x, note="out of the contest") if x.move.verb == "pass" and x.move.by in falling else x
        for x in offers
    ]
    rolled = {each.passing.move.pairing for each in lapses}
    offers.sort(key=lambda each: each.move.pairing in rolled)
    return offers + [replace(x, optional=True) for each in lapses for x in (each.spending, each.passing)]


def seats_tactics(state: State, key: int) -> dict[LegalMove, Offer]:
    """As `seats_moves`, for those that change a long contest's terms."""
    bout = bout_at(state, key)
    if not bout.live:
        return {}
    contest = standing_in(state, key).contest
    # A verdict cannot be reopened once its consequences have been dealt with.
    late = bout.settled >= len(contest.verdicts)
    offers = (x for x in contest.tactics(bout_sheets(state, bout)) if not (late and x.reopens))
    return _in_words(state, contest, offers)


def seats_moves(state: State, key: int) -> dict[LegalMove, Offer]:
    """The offers that this seat may take up, blocked ones too.

    A move's `id` outlasts any change of name. It gives contestants by their places, since keys are secret.
    """
    return {} if state.get(Bout, key).over else _moves(state, key, state.seat)


@derived
def _moves(state: State, key: int, _seat: Seat) -> dict[LegalMove, Offer]:
    return _in_words(state, standing_in(state, key).contest, offers_in(state, key))


def _in_words(state: State, contest: ContestState, offers: Iterable[Offer]) -> dict[LegalMove, Offer]:
    contestants, narrator, own = contest.everyone, state.seat.is_narrator, state.own_hero
    names: dict[Key, str] = {key: sheet.name for key, sheet in state.heroes.items()}
    names[RESISTANCE] = RESISTANCE
    names |= {each.key: each.name for each in contestants}
    places: dict[Key, str] = {key: f"hero{state.shown_key(key)}" for key in state.heroes}
    places |= {each.key: f"place{place}" for place, each in enumerate(contestants)}
    moves = {}
    for offer in offers:
        move = offer.move
        if not narrator and move.by != own:
            continue
        if move.verb == "offer":
            choice, chosen = offer.label, str(move.choice)
        else:
            choice = names.get(move.choice, str(move.choice))
            chosen = places.get(move.choice, str(move.choice))
        id = f"{move.verb} {move.pairing} {places.get(move.by, '')} {chosen}"
        dice, by = tuple(names[who] for who in offer.dice), names.get(move.by, NARRATORS)
        moves[
            LegalMove(move.verb, by, choice, offer.label, offer.note, dice, offer.optional, move.pairing, id)
        ] = offer
    return moves


def fitting_move(
    moves: Collection[LegalMove],
    verb: str,
    choice: str = "",
    by: str | None = None,
    pairing: int | None = None,
) -> LegalMove:
    """The first move that fits. The Narrator's own comes first, since theirs throws every die that is due."""
    fitting = (
        each
        for each in moves
        if (each.verb, each.choice.casefold()) == (verb, choice.casefold())
        and (by is None or by.casefold() == each.by.casefold())
        and pairing in (None, each.pairing)
    )
    if found := min(fitting, key=lambda each: bool(each.by), default=None):
        return found
    verbs = ", ".join(dict.fromkeys(each.verb for each in moves)) or "none"
    raise Refused(
        f"“{f'{verb} {choice}'.strip()}” is not a move that is on offer. The moves now are: {verbs}."
    )
