"""Who can be helped with an augment now, and by what."""

from dataclasses import replace

from ...rules.contest.frame import Entry, augment_of
from ...rules.errors import Refused
from ...rules.kinds.known import saved_kind
from ...rules.kinds.long import LongContest
from ...rules.lineup import check_augments
from ..model.records import Bout, Help
from ..model.state import State
from .bouts import can_augment, decided_frame, frame_sheets
from .moves import standing_in


def open_to_help(state: State, key: int) -> dict[int, Entry]:
    """The heroes in a contest on the d20 that is being framed, or is between two exchanges."""
    bout = state.find(Bout, key)
    if not bout or bout.over or bout.frame.aim or not saved_kind(bout.frame.kind).rated:
        return {}
    heroes = {int(x.who): x for x in decided_frame(state, bout.frame).entries if x.who in state.heroes}
    if not bout.contest:
        return heroes
    contest = standing_in(state, key).contest
    if not isinstance(contest, LongContest) or contest.attempt:
        return {}
    ready = (contest.now(who) for who in contest._ready if who in heroes)
    return {int(x.key): replace(heroes[int(x.key)], ability=x.ability_key or None) for x in ready}


def worth_of(state: State, help: Help) -> int:
    """What it would add, or a refusal that says why it cannot."""
    entry, augment = open_to_help(state, help.bout).get(help.to), help.augment
    if not entry:
        raise Refused("An augment is for a hero on the d20, before the dice or between two exchanges.")
    if not can_augment(state, entry, augment) or (sheet := state.sheet(augment.owner))[augment.ability].flaw:
        raise Refused("That ability cannot help.")
    if any((each.owner, each.ability) == (augment.owner, augment.ability) for each in entry.augments):
        raise Refused(f"{sheet[augment.ability].label} is helping already.")
    helped = replace(entry, augments=(*entry.augments, augment))
    frame = replace(state.get(Bout, help.bout).frame, entries=(helped,))
    check_augments(helped, frame_sheets(state, frame), state.settings)
    return augment_of(sheet, augment, state.settings)


def help_in_words(state: State, help: Help) -> str:
    sheet, said = state.sheet(help.augment.owner), help.augment.said
    deed = "draws on" if help.augment.owner == help.to else f"helps {state.name(help.to)} with"
    return f"{sheet.name} {deed} {sheet[help.augment.ability].label}{f': “{said}”' if said else '.'}"
