"""A contest, as a seat sees it."""

from __future__ import annotations

from dataclasses import asdict

from ...rules.consequence import Consequence
from ...rules.contest import Contest, Json, Offer
from ...rules.errors import Refused
from ...rules.frame import Contestant, Entry, Frame, Sheets, reckon
from ...rules.kinds import kind_of
from ...rules.outcome import Outcome
from ...rules.settings import TIE_RULES, Settings
from ...rules.stakes import is_downgraded
from ..bouts import bout_sheets, current, frame_sheets, is_hero, lineup_of, proposals
from ..records import Bout
from ..state import State
from .sheet import rating_view

LAST_RESULTS = 4


def bout_view(state: State, key: int, bout: Bout) -> Json:
    narrator, contest = state.seat.is_narrator, bout.contest
    shown: Json = {"key": key, "abandoned": bout.abandoned} | ({"notes": bout.notes} if narrator else {})
    if not contest:
        return shown | {"frame": frame_view(state, bout.frame)}
    lineup = contest.lineup
    offers = list(bout.live.offers(bout_sheets(state, bout))) if bout.live else []
    heroes = {each.name for each in lineup.contestants if each.hero}
    due = list(dict.fromkeys(offer.move.by for offer in offers if not offer.optional))
    mine = offers if narrator else [offer for offer in offers if offer.move.by == state.own_name]
    shown["contest"] = {
        "revision": state.revision(Bout, key),
        "kind": contest.kind,
        "title": contest.title,
        "goal": lineup.goal,
        "category": lineup.category,
        "instigator": lineup.instigator,
        "ties": TIE_RULES[lineup.settings.ties],
        "counted": lineup.settings.counted,
        "contestants": [
            _contestant_view(each, lineup.settings, narrator=narrator, revealed=bout.revealed)
            | ({} if narrator or each.name in contest.engaged else {"ability": ""})
            for each in lineup.contestants
        ],
        "board": contest.shown(narrator or bout.revealed),
        "offers": [_offer_view(offer) for offer in mine],
        "waiting_for": [name for name in due if name in heroes] or ["the Narrator"] * bool(due),
        "outcome": _outcome_view(contest, bout.outcome) if bout.outcome else None,
        "why": "The Narrator ruled it so." if bout.declared else contest.why,
        "over": not bout.live or contest.over,
        "secret": contest.rated and len(heroes) < len(lineup.contestants) and not bout.revealed,
        "odds_shown": bout.odds_shown,
    }
    if narrator:
        shown["contest"]["consequences"] = [_consequence_view(each) for each in proposals(state, bout)]
        shown["outcomes"] = [_outcome_view(contest, each) for each in contest.outcomes]
    return shown


def _outcome_view(contest: Contest, outcome: Outcome) -> Json:
    return {"name": outcome, "rank": outcome.rank, "headline": contest.headline_of(outcome)}


def _contestant_view(each: Contestant, settings: Settings, *, narrator: bool, revealed: bool = False) -> Json:
    shown: Json = {"name": each.name, "side": each.side, "hero": each.hero, "ability": each.ability}
    if narrator or each.hero or revealed:
        shown["rating"] = rating_view(each.rating, settings)
    if narrator or each.hero:
        shown |= {"parts": each.parts, "bumps_down": each.bumps_down}
    return shown


def _offer_view(offer: Offer) -> Json:
    extras = {"note": offer.note, "blocked": offer.blocked, "dice": offer.dice}
    shown = offer.move.named | {"label": offer.label}
    return shown | {field: value for field, value in extras.items() if value}


def _consequence_view(consequence: Consequence) -> Json:
    return {"proposal": asdict(consequence), "sentence": consequence.sentence}


def frame_view(state: State, frame: Frame) -> Json:
    """A contest being set up. Until it begins, players see only the heroes in it."""
    frame, kind = current(state, frame), kind_of(frame.kind)
    sheets = frame_sheets(state, frame)
    entries = [entry for entry in frame.entries if state.seat.is_narrator or is_hero(state, entry)]
    shown: Json = {
        "kind": frame.kind,
        "title": kind.title,
        "goal": frame.goal,
        "category": frame.category,
        "instigator": frame.instigator,
        "entries": [_entry_view(state, frame, entry, sheets) for entry in entries],
    }
    if state.seat.is_narrator:
        try:
            lineup = lineup_of(state, frame)
            contest = kind.begin(lineup)
            shown["outcomes"] = [_outcome_view(contest, each) for each in contest.outcomes]
            kind.check(lineup)
        except Refused as problem:
            shown["problem"] = str(problem)
    return shown


def _entry_view(state: State, frame: Frame, entry: Entry, sheets: Sheets) -> Json:
    hero = is_hero(state, entry)
    shown: Json = {"name": entry.name, "side": entry.side, "ability": entry.ability, "hero": hero}
    if not state.seat.is_narrator:
        return shown
    shown |= asdict(entry) | {"downgraded": is_downgraded(sheets[entry.name], entry.ability, frame.category)}
    if entry.resistance is not None:
        shown["resistance"] = rating_view(entry.resistance, state.settings)
    try:
        return shown | _contestant_view(
            reckon(entry, sheets, state.settings, hero=hero), state.settings, narrator=True
        )
    except Refused:  # the frame's own problem says why
        return shown


def results_view(state: State) -> list[Json]:
    """The last few results before the contest on the table, newest first."""
    bouts = [bout for key, bout in state.all(Bout, 3 * LAST_RESULTS).items() if key != state.table.bout]
    results = [(bout.frame.goal, bout.contest, bout.outcome) for bout in reversed(bouts)]
    return [
        _outcome_view(contest, outcome) | {"goal": goal}
        for goal, contest, outcome in results
        if contest and outcome
    ][:LAST_RESULTS]
