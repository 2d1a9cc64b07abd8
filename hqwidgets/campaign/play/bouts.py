"""Where a contest meets the cast: the sheets that it plays with, and the consequences that it proposes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...rules.aftermath.consequence import Consequence
from ...rules.contest.frame import OBSTACLE, Augment, Contestant, Entry, Frame
from ...rules.contest.state import ContestState, Lineup, Verdict
from ...rules.editions.features import for_outcome
from ...rules.editions.in_force import RuleTrouble, in_force, missing_rules
from ...rules.errors import Refused
from ...rules.kinds.known import saved_kind
from ...rules.lineup import contestants, decided, line_up
from ...rules.sheet.character import Character, Key
from ...rules.text import numbered
from ..model.records import Bout
from ..model.state import State, derived
from .resistances import worked_out

LATEST_RESULTS = 8


def blank_frame(state: State, kind: str) -> Frame:
    """What a new contest starts from: a lone hero, against the usual resistance."""
    heroes = [Entry(key, 0) for key in state.heroes] if len(state.heroes) == 1 else []
    name = numbered(OBSTACLE, state.has, "{} {}")
    obstacle = Entry(-1, 1, name=name, resistance=state.settings.resistance, stopgap=True)
    return Frame(kind, category=None, entries=(*heroes, obstacle))


def can_augment(state: State, entry: Entry, augment: Augment) -> bool:
    """A hero's sums are shown to the table, so only abilities from public sheets can be among them."""
    if not state.has(augment.owner):
        return False
    if entry.who in state.heroes and not state.cast[state.key_of(augment.owner)].sheet_is_public:
        return False
    owner = state.sheet(augment.owner)
    return augment.ability in owner and not owner.out_of_play


def _as_rolled(state: State, augment: Augment) -> Augment:
    """With what its own contest gives it, so that it follows an override or an Undo of that."""
    bout = state.find(Bout, augment.rolled_in)
    scale = bout.contest.lineup.settings.features.rolled_augments if bout and bout.contest else ()
    return replace(
        augment, amount=for_outcome(scale, bout.outcome) if scale and bout and bout.outcome else None
    )


def without_departed(state: State, frame: Frame) -> Frame:
    """A frame without the characters, abilities and help that have been lost since it was made.

    Its named resistances are as they stand now.
    """

    def kept(entry: Entry) -> Entry:
        augments = tuple(
            _as_rolled(state, each) for each in entry.augments if can_augment(state, entry, each)
        )
        known = entry.bare or not entry.ability or entry.ability in state.sheet(entry.who)
        return worked_out(
            state.settings, replace(entry, augments=augments, ability=entry.ability if known else "")
        )

    present = (entry for entry in frame.entries if entry.bare or state.has(entry.who))
    return replace(frame, entries=tuple(map(kept, present)))


def entry_name(state: State, entry: Entry) -> str:
    return entry.name if entry.bare else state.name(entry.who)


def frame_sheets(state: State, frame: Frame) -> dict[Key, Character]:
    keys = {who for entry in frame.entries for who in (entry.who, *(each.owner for each in entry.augments))}
    bare = {entry.who: entry.bare_sheet() for entry in frame.entries if entry.bare}
    return {who: state.sheet(who) for who in keys - bare.keys()} | bare


def decided_frame(state: State, frame: Frame) -> Frame:
    """A frame as it would be played now, with the abilities and second coins that were left open."""
    frame = without_departed(state, frame)
    return decided(frame, frame_sheets(state, frame), state.settings, state.heroes)


def contestants_of(state: State, frame: Frame) -> tuple[Contestant, ...]:
    frame = without_departed(state, frame)
    return contestants(frame, frame_sheets(state, frame), state.settings, state.heroes)


def lineup_of(state: State, frame: Frame) -> Lineup:
    frame = without_departed(state, frame)
    sheets = frame_sheets(state, frame)
    communities = [
        key for key in sheets if key in state.cast and state.cast[int(key)].standing == "community"
    ]
    return line_up(frame, sheets, state.settings, state.heroes, communities)


def begun(state: State, bout: Bout, *, playable: bool = True) -> Bout:
    """A bout that is still being framed, as it would begin now."""
    kind, frame = saved_kind(bout.frame.kind), decided_frame(state, bout.frame)
    lineup = lineup_of(state, frame)
    if playable and (missing := missing_rules(state.settings)):
        raise Refused(missing)
    if playable:
        kind.check(lineup)
    extras = {int(entry.who): entry.bare_sheet() for entry in frame.entries if entry.bare}
    contest, session = kind.begin(lineup), state.table.session
    return replace(bout, frame=frame, contest=contest, extras=extras, session=session, rolls=())


def followed_sheets(state: State, key: int) -> dict[Key, Character]:
    """The sheets whose new names show in a contest.

    A hidden character keeps the names that the contest has for them and their abilities, for every seat, so
    that nothing told of it gives a new one away.
    """
    bout = state.get(Bout, key)

    def followed(each: Contestant) -> Character:
        member = state.cast[int(each.key)]
        if member.sheet_is_public:
            return state.sheet(each.key)
        return Character(member.character.name if member.name_is_public else each.name)

    return {
        x.key: followed(x) for x in (bout.contest.everyone if bout.contest else ()) if x.key in state.cast
    }


@derived
def bout_at(state: State, key: int) -> Bout:
    """A bout, with the names that its contestants and their abilities have now."""
    return with_new_names(state.get(Bout, key), followed_sheets(state, key))


def with_new_names(bout: Bout, sheets: Mapping[Key, Character]) -> Bout:
    if not bout.contest:
        return bout
    taken = {sheet.name.casefold() for sheet in sheets.values()}

    def names(each: Contestant) -> tuple[str, str]:
        if not (sheet := sheets.get(each.key)):  # an obstacle gives way to a character who takes its name
            return numbered(each.name, lambda name: name.casefold() in taken), each.ability
        return sheet.name, sheet[each.ability_key].label if each.ability_key in sheet else each.ability

    present = (*bout.contest.everyone, *(bout.contest.now(x.key) for x in bout.contest.lineup.contestants))
    if all(names(each) == (each.name, each.ability) for each in present):
        return bout
    renamed = bout.contest.with_contestants(lambda x: replace(x, name=names(x)[0], ability=names(x)[1]))
    return replace(bout, contest=renamed)


def bout_sheets(state: State, bout: Bout) -> dict[Key, Character]:
    """The heroes' sheets and the contestants'. One who has left the campaign gets a blank sheet."""
    sheets: dict[Key, Character] = {**state.heroes}  # type: ignore[dict-item]
    for each in bout.contest.everyone if bout.contest else ():
        if each.key not in sheets:
            cast = state.sheet(each.key) if state.has(each.key) else None
            if cast and cast.name != each.name:  # which may be a secret
                cast = replace(cast, name=each.name)
            sheets[each.key] = cast or bout.extras.get(int(each.key)) or Character(each.name)
    return sheets


def _consequences(
    state: State, contest: ContestState, verdicts: Sequence[Verdict], settled: int = 0, *, over: bool = True
) -> Iterator[tuple[int, Consequence]]:
    sheets = {who: state.sheet(who) for who, _ in verdicts if state.has(who)}
    for place, each in contest.consequences(verdicts, sheets, settled, over=over):
        if not each.resource or (state.has(each.key) and each.resource[0] in state.sheet(each.key)):
            yield place, each


def proposals(state: State, bout: Bout) -> list[Consequence]:
    """The consequences that the Narrator has yet to apply or waive."""
    return [each for _, each in proposals_by_verdict(state, bout)]


def proposals_by_verdict(state: State, bout: Bout) -> list[tuple[int, Consequence]]:
    try:
        return _proposed(state, bout)
    except RuleTrouble:  # they wait until it is mended
        return []


def check_rules(state: State, bout: Bout) -> None:
    """Refuse a bout whose house rules are missing, or fail on what is to come next."""
    if bout.contest and (settings := bout.contest.lineup.settings).house_rules:
        if bout.live and not bout.over:
            in_force(settings, "outcome")
            list(bout.live.offers(bout_sheets(state, bout)))
        _proposed(state, bout)


def trouble_with(state: State, bout: Bout) -> str:
    """Why a bout cannot be played or settled here, in words for this seat."""
    try:
        check_rules(state, bout)
    except RuleTrouble as trouble:
        return str(trouble) if state.seat.is_narrator else trouble.openly
    return "" if bout.over else saved_kind(bout.frame.kind).missing()


def _proposed(state: State, bout: Bout) -> list[tuple[int, Consequence]]:
    if not bout.contest or bout.settled >= len(verdicts := bout.verdicts):
        return []
    found = _consequences(state, bout.contest, verdicts, bout.settled, over=bout.over)
    return [(place, each) for place, each in found if place >= bout.lapsed or not ends_with_session(each)]


def ends_with_session(consequence: Consequence) -> bool:
    return consequence.downgrade or consequence.check is not None


def is_unfinished(state: State, bout: Bout) -> bool:
    """Whether moving on would lose something: a set-up, play to come, or consequences not yet dealt with."""
    if not bout.contest:
        return not bout.abandoned and bout.frame != blank_frame(state, bout.frame.kind)
    live = bout.live
    if live and not (live.over or live.can_be_left):
        return True
    try:
        earned = live.verdicts_of(live.outcome) if live and live.outcome and not live.over else ()
        return bool((live and earned and any(_consequences(state, live, earned))) or _proposed(state, bout))
    except RuleTrouble:
        return True


def unfinished(state: State, *, latest: bool = False) -> dict[int, Bout]:
    """Those set aside, and then the one on the table.

    Consequences wait for ever, so there may be hundreds. `latest` leaves out all but the last few of those.
    """
    found, results = {}, 0
    for key in filter(None, (state.table.bout, *reversed(state.table.waiting))):
        in_play = state.get(Bout, key).in_play
        has_room = in_play or not latest or results < LATEST_RESULTS
        if has_room and is_unfinished(state, bout := bout_at(state, key)):
            found[key], results = bout, results + (not in_play)
    return dict(reversed(found.items()))


def title_of(state: State, bout: Bout) -> str:
    if bout.frame.goal:
        return bout.frame.goal
    if bout.contest:
        return " against ".join(lead.name for lead in bout.contest.lineup.leads)
    leads = {
        entry.side: entry_name(state, entry)
        for entry in reversed(without_departed(state, bout.frame).entries)
    }
    return f"{leads.get(0, 'Nobody yet')} against {leads.get(1, 'nobody yet')}"


def plays_coins(state: State) -> bool:
    """Whether this table has a use for boxes and categories."""
    bout = state.find(Bout, state.table.bout)
    return (
        state.settings.board == "coins"
        or state.table.coins_played
        or bool(bout and not saved_kind(bout.frame.kind).rated)
        or any(hero.downgraded or any(each.checked for each in hero) for hero in state.heroes.values())
    )
