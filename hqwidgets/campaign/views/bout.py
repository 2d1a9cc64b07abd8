"""A contest, as a seat sees it."""

from dataclasses import asdict
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from ...adventure.words import passage
from ...markdown import paragraphs
from ...rules.aftermath.aims import Deed
from ...rules.aftermath.consequence import Consequence
from ...rules.contest.frame import Side
from ...rules.contest.state import Amount, ContestState, Lineup, Offer
from ...rules.editions.features import Features
from ...rules.editions.in_force import title_of
from ...rules.editions.settings import Ties
from ...rules.kinds.known import title_under
from ...rules.outcome import Outcome
from ...rules.sheet.character import Key
from ..adventures.contests import planned_in
from ..model.records import Bout, Help, Scene
from ..model.state import State
from ..play.bouts import bout_at, bout_sheets, followed_sheets, proposals, trouble_with, without_departed
from ..play.helping import help_in_words, open_to_help
from ..play.moves import LegalMove, offers_in, seats_moves, seats_tactics, standing_in
from ..play.rounds import next_round
from .boards import BoardView, Onlooker, board_view
from .frame import (
    THE_NARRATOR,
    ContestantView,
    FrameView,
    FramingView,
    OutcomeView,
    contestant_view,
    frame_view,
    is_awaited,
    outcome_view,
)
from .rules import fields_of

LAST_RESULTS = 4


class OfferView(TypedDict):
    id: str
    verb: str
    by: str
    choice: str
    pairing: int
    label: str
    note: NotRequired[str]
    blocked: NotRequired[str]
    dice: NotRequired[tuple[str, ...]]
    optional: NotRequired[bool]
    amount: NotRequired[Annotated[dict[str, Any], fields_of(Amount)]]
    ability: NotRequired[Literal["any", "another"]]
    reopens: NotRequired[bool]


class ProposalView(TypedDict):
    proposal: Annotated[dict[str, Any], fields_of(Consequence)]
    sentence: str


class RoundView(TypedDict):
    dice: list[str]  # whose they are, in order
    takes_on: dict[str, str]  # for each who is free, unless they choose otherwise


class ContestView(FramingView):
    revision: int
    ties: Ties
    house_rules: list[str]
    round: NotRequired[RoundView]
    features: Annotated[dict[str, Any], fields_of(Features)]  # of the rules that it began with
    contestants: list[ContestantView]
    board: BoardView
    offers: list[OfferView]
    tactics: NotRequired[list[OfferView]]
    assured: NotRequired[bool]
    deed: NotRequired[Deed]
    climax: NotRequired[bool]
    leads_to: NotRequired[int]  # the contest that a rolled augment is for
    drawn: NotRequired[tuple[Key, Key, Key]]  # a hero, and the community and resource that they may now use
    spares_foes: NotRequired[bool]  # whether the Narrator can still ask for the opposition's consequences
    outcome: OutcomeView | None
    why: str
    over: bool
    secret: bool
    odds_shown: bool
    missing: str  # why it cannot be played here
    consequences: NotRequired[list[ProposalView]]


class BoutView(TypedDict):
    key: int
    abandoned: bool
    notes: NotRequired[str]
    scene: NotRequired[int]  # the section that it is from
    prepared: NotRequired[bool]  # whether its frame came from a scene
    frame: NotRequired[FrameView]
    contest: NotRequired[ContestView]
    outcomes: NotRequired[list[OutcomeView]]
    said: NotRequired[list[str]]  # how each augment helps, in its player's words
    open_to_help: NotRequired[list[str]]  # for a player


class ResultView(OutcomeView):
    goal: str


def bout_view(state: State, key: int, bout: Bout, *, notes: bool) -> BoutView:
    shown = BoutView(key=key, abandoned=bout.abandoned)
    if notes and state.seat.is_narrator:
        shown["notes"] = state.leftover(Bout, key) or ""
        if (scene := bout.scene) and (record := state.find(Scene, scene)):
            own = (x.block for x in planned_in(state, scene) if record.bouts.get(x.serial) == key)
            remarks = (words for block in own for words in paragraphs(passage(block.remarks).words))
            shown["notes"], shown["scene"] = "\n".join(remarks), scene
    if said := _said(state, bout):
        shown["said"] = said
    if state.own_hero and state.settings.augment_limit != 0 and not state.sheet(state.own_hero).out_of_play:
        shown["open_to_help"] = [state.name(each) for each in open_to_help(state, key)]
    if not bout.contest:
        shown["frame"] = frame_view(state, bout.frame)
        if bout.scene and state.seat.is_narrator and not bout.frame.aim:
            shown["prepared"] = True
        return shown
    shown["contest"] = _contest_view(state, key, bout, bout.contest)
    if state.seat.is_narrator:
        shown["outcomes"] = [outcome_view(bout.contest, each) for each in bout.contest.outcomes]
        shown["contest"]["consequences"] = [
            {"proposal": asdict(each), "sentence": each.sentence} for each in proposals(state, bout)
        ]
    return shown


def _said(state: State, bout: Bout) -> list[str]:
    if not any(each.said for entry in bout.frame.entries for each in entry.augments):
        return []
    heroes = (entry for entry in without_departed(state, bout.frame).entries if entry.who in state.heroes)
    return [
        help_in_words(state, Help(0, int(x.who), each)) for x in heroes for each in x.augments if each.said
    ]


def _contest_view(state: State, key: int, bout: Bout, contest: ContestState) -> ContestView:
    narrator, lineup = state.seat.is_narrator, contest.lineup
    offers, standing = offers_in(state, key), standing_in(state, key)
    contest = standing.contest
    heroes = {each.key: each.name for each in contest.everyone if each.hero}
    due = dict.fromkeys(offer.move.by for offer in offers if not (offer.optional or offer.blocked))
    contestants = [
        contestant_view(state, contest.now(x.key), revealed=bout.revealed) for x in lineup.contestants
    ]
    for each, contestant in zip(lineup.contestants, contestants, strict=True):
        if not narrator and each.key not in contest.engaged:
            contestant["ability"] = ""
    shown: ContestView = {
        "revision": state.revision(Bout, key),
        "kind": contest.kind,
        "title": title_under(type(contest), lineup.settings),
        "goal": lineup.goal,
        "category": lineup.category,
        "instigator": lineup.instigator,
        "ties": lineup.settings.ties,
        "house_rules": list(map(title_of, lineup.settings.house_rules)),
        "features": vars(lineup.settings.features),
        "contestants": contestants,
        "board": board_view(contest, Onlooker(narrator, bout.revealed, followed_sheets(state, key))),
        "offers": [_offer_view(*each) for each in seats_moves(state, key).items()],
        "waiting_for": [heroes[who] for who in due if who in heroes] or ([THE_NARRATOR] if offers else []),
        "awaited": bool(offers) and is_awaited(state, [who for who in due if who in heroes]),
        "outcome": _seats_outcome(state, contest, bout.outcome) if bout.outcome else None,
        "why": why_of(bout),
        "over": bout.over,
        "secret": contest.rated and not all(each.hero for each in lineup.contestants) and not bout.revealed,
        "odds_shown": bout.odds_shown,
        "missing": trouble_with(state, bout),
    }
    if tactics := seats_tactics(state, key):
        shown["tactics"] = [_offer_view(*each) for each in tactics.items()]
    if lineup.assured and (narrator or bout.outcome):  # the players need not know beforehand
        shown["assured"] = True
    if lineup.aim:
        shown["deed"] = lineup.aim.deed
    if narrator:
        _add_what_may_follow(shown, bout, lineup)
    if offers and contest.plays_in_rounds and (narrator or contest.evenest_engagement):
        engagements, rolls = next_round(standing, bout_sheets(state, bout))
        shown["round"] = {
            "dice": [lineup[who].name for each in rolls for who in each.dice],
            "takes_on": {lineup[each.by].name: lineup[each.choice].name for each in engagements},
        }
    return shown


def _add_what_may_follow(shown: ContestView, bout: Bout, lineup: Lineup) -> None:
    aim, settings = lineup.aim, lineup.settings
    if lineup.climax:
        shown["climax"] = True
    if aim and aim.contest:
        shown["leads_to"] = aim.contest
    is_won = bout.outcome and bout.outcome.is_victory
    if aim and aim.deed == "draw" and settings.features.depletion and is_won:
        shown["drawn"] = lineup.leads[0].key, aim.at, aim.what
    has_foes = any(not (each.hero or each.bare) for each in lineup.contestants)
    if settings.consequences_for == "heroes" and has_foes and bout.outcome and not bout.settled:
        shown["spares_foes"] = bool(bout.contest and bout.contest.rated)


def why_of(bout: Bout) -> str:
    if bout.declared:
        return "The Narrator ruled it so."
    return bout.contest.why if bout.contest else ""


def _seats_outcome(state: State, contest: ContestState, outcome: Outcome) -> OutcomeView:
    """A player gets their own side's. The table gets the heroes', and between heroes the winner's."""
    sides = {each.key: each.side for each in contest.lineup.contestants if each.hero}
    winner: Side = 1 if outcome.is_defeat else 0
    tables: Side = winner if winner in sides.values() else 1 if 1 in sides.values() else 0
    return outcome_view(contest, outcome, sides.get(state.seat.member, tables))


def _offer_view(move: LegalMove, offer: Offer) -> OfferView:
    shown = OfferView(
        id=move.id, verb=move.verb, by=move.by, choice=move.choice, pairing=move.pairing, label=move.label
    )
    for field in ("note", "dice", "optional"):
        if value := getattr(move, field):
            shown[field] = value
    if offer.amount:
        shown["amount"] = vars(offer.amount)
    if offer.ability:
        shown["ability"] = offer.ability
    if offer.reopens:
        shown["reopens"] = True
    if offer.blocked:
        shown["blocked"] = offer.blocked
    return shown


def results_view(state: State) -> list[ResultView]:
    """The last few results before the contest on the table, newest first."""
    keys = [key for key in state.keys(Bout)[-3 * LAST_RESULTS :] if key != state.table.bout]
    results: list[ResultView] = [
        {**_seats_outcome(state, bout.contest, bout.outcome), "goal": bout.frame.goal}
        for bout in (bout_at(state, key) for key in reversed(keys) if state.get(Bout, key).outcome)
        if bout.contest and bout.outcome
    ]
    return results[:LAST_RESULTS]
