"""Bringing a contest to the table, and playing it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from ...rules.contest.frame import SIDES, Contestant, Frame
from ...rules.contest.pool import pooled
from ...rules.contest.state import ContestState, Move, Offer
from ...rules.editions.settings import notated
from ...rules.errors import Refused
from ...rules.roll.simple import Instigator
from ...rules.sheet.character import Category, Key
from ..model.records import Bout
from ..model.registry import ONLY_THE_NARRATOR, Count, Id, Name, Named, Number, Saying
from ..model.state import Stale
from ..model.step import Step, command
from ..play.bouts import (
    LATEST_RESULTS,
    begun,
    bout_at,
    bout_sheets,
    check_rules,
    followed_sheets,
    is_unfinished,
    title_of,
    with_new_names,
    without_departed,
)
from ..play.moves import LegalMove, fitting_move, offers_in, seats_moves, seats_tactics, standing_in
from ..play.resistances import with_numbers_fixed
from ..play.rolls import played_on
from ..play.rounds import as_it_stands, closing_in, next_round
from ..story.notices import forget, notify
from .framing import ByKey, Who, choose_ability, new_frame

Faces = dict[Name, int] | list[int | None]


def open_bout(step: Step, frame: Frame, scene: int | None = None, *, replay: bool = False) -> int:
    key = step.new_key(Bout)
    step.put(key, Bout(with_numbers_fixed(frame), scene=scene, replay=replay))
    step.label = step.label or "A new contest is set up."
    step.change_table(aloud=())  # the contest takes their place on the screen
    put_on_table(step, key)
    return key


@command(pieces=["board"], opens_contest=True)
def new_contest(
    step: Step,
    kind: Name | None = None,
    first: list[Who | ByKey] | None = None,
    second: list[Who | ByKey] | None = None,
    goal: Saying = "",
    category: Category | None = None,
    instigator: Instigator | None = None,
    resume: bool = False,
    leading: tuple[Named, Named] | None = None,
) -> int:
    """Start framing a contest, perhaps with one contestant `leading` with an ability.

    With `resume`, an unfinished one that fits all that is given is taken up.
    """
    if first is None:
        first = [hero.name for hero in step.heroes.values()] if len(step.heroes) == 1 else []
    given: dict[str, Any] = {"goal": goal, "category": category, "instigator": instigator}
    given = {field: value for field, value in given.items() if value}
    frame = new_frame(step, kind, first, second or [], **given)

    def gist(frame: Frame) -> object:
        sides = {(entry.name or entry.who, entry.side, entry.resistance) for entry in frame.entries}
        return frame.kind, sides, [getattr(frame, field) for field in given]

    for key in (step.table.bout, *step.table.waiting) if resume else ():
        bout = step.find(Bout, key)
        if key and bout and bout.in_play and gist(without_departed(step, bout.frame)) == gist(frame):
            put_on_table(step, key)
            return key
    key = open_bout(step, frame)
    if leading:
        choose_ability(step, *leading, key)
    return key


@command()
def put_on_table(step: Step, bout: Id | None) -> None:
    """Bring a contest to the table, or clear it. An unfinished one is set aside, never lost."""
    title = "" if bout is None else title_of(step, bout_at(step, bout))
    waiting = [key for key in (*step.table.waiting, step.table.bout) if key and key != bout]
    # Only the last few are looked at again, so that a long list costs nothing here.
    lately = {key: bout_at(step, key) for key in waiting[-LATEST_RESULTS:]}
    waiting = [key for key in waiting if key not in lately or is_unfinished(step, lately[key])]
    leaving = lately.get(step.table.bout or 0)
    if leaving and leaving.contest and leaving.in_play:
        step.tell(f"Set aside for now: {title_of(step, leaving).rstrip('.')}.", mark="notice")
    step.change_table(bout=bout, waiting=tuple(waiting))
    step.label = step.label or (f"“{title}” is taken up." if title else "The table is cleared.")


def hidden_numbers(step: Step, contest: ContestState) -> str:
    hidden = [contest.now(each.key) for each in contest.lineup.contestants if contest.rated and not each.hero]
    return " ".join(f"{x.name} stands at {notated(x.rating, step.settings)}." for x in hidden)


def under_way(step: Step, key: int, *, playable: bool = True) -> tuple[Bout, ContestState]:
    """A bout and its contest, begun if it was still being framed. The chronicle gets its heading."""
    bout = bout_at(step, key)
    if bout.abandoned:
        raise Refused("That contest was abandoned.")
    if bout.contest:
        if key != (step.table.bout if step.table.heading is None else step.table.heading):
            step.tell(f"Back to: {title_of(step, bout)}", mark="contest", about=key)
            step.change_table(heading=key)
        return bout, bout.contest
    step.put(key, bout := begun(step, bout, playable=playable))
    contest = bout.contest
    assert contest
    for who, sheet in contest.used_up(bout_sheets(step, bout)).items():
        step.put_sheet(int(who), replace(sheet, name=step.name(who)))

    def named(each: Contestant) -> str:
        return f"{each.name} ({each.ability})" if each.ability and each.key in contest.engaged else each.name

    one, two = (", ".join(map(named, contest.lineup.side(side))) for side in SIDES)
    heading = (
        f"{bout.frame.goal.rstrip('.')}: {one} against {two}." if bout.frame.goal else f"{one} against {two}."
    )
    step.label = f"The contest begins. {heading}"
    put_on_table(step, key)
    step.tell(heading, hidden_numbers(step, contest), "contest", key)
    step.change_table(heading=key, coins_played=step.table.coins_played or not contest.rated)
    return bout, contest


@command()
def begin(step: Step, bout: Id) -> None:
    if not step.get(Bout, bout).contest:
        under_way(step, bout)


@command("player")
def move(
    step: Step,
    bout: Id,
    verb: Name = "",
    by: Name | None = None,
    choice: Name = "",
    pairing: Count | None = None,
    id: Name = "",
    faces: Faces | None = None,
    amount: Number | None = None,
    text: Saying = "",
    revision: Id | None = None,
    ability: Named = "",
    ruling: Name = "",
) -> None:
    """Make the move with this `id`, or the first that fits the words. Dice not in `faces` are rolled.

    The Narrator can give the `ruling` on an ability as they offer it.
    """
    if not step.seat.is_narrator:
        if ruling:
            raise Refused(ONLY_THE_NARRATOR)
        if not id:
            step.acting_for(by or "")
        if bout != step.table.bout or not step.get(Bout, bout).contest:
            raise Stale
    record, contest = under_way(step, bout)
    if not record.live:
        raise Refused("The Narrator has already settled that contest.")
    if not record.over:
        check_rules(step, record)
    moves = seats_moves(step, bout) | seats_tactics(step, bout)
    legal = (
        next((each for each in moves if each.id == id), None)
        if id
        else fitting_move(moves, verb, choice, by, pairing)
    )
    if legal is None:
        raise Stale
    offer = moves[legal]
    if revision is not None and revision != step.revision(Bout, bout):
        seen = step.read(Bout, bout, revision)
        then = with_new_names(seen, followed_sheets(step, bout)).contest if seen else None
        if not then or _basis(step, record, then, offer.move) != _basis(step, record, contest, offer.move):
            raise Stale
    if offer.blocked:
        raise Refused(offer.blocked)
    thrown = _faces(step, contest, legal, offer, faces or [])
    if legal.verb not in ("spend", "pass"):
        joining = closing_in(standing_in(step, bout), bout_sheets(step, record), offer.move)
        let_stand(step, bout, offer)
        for each in joining:
            _make(step, bout, each)
    made = replace(offer.move, faces=thrown, amount=amount, text=text.strip(), ability=ability)
    step.label = _label(legal, _make(step, bout, made))
    if ruling:
        move(step, bout, "rule", choice=ruling)


def _basis(step: Step, bout: Bout, contest: ContestState, made: Move) -> object:
    """What a move builds on. A roll that has since been let stand changes nothing for the next."""
    is_point = made.verb in ("spend", "pass")
    return (contest if is_point else as_it_stands(contest, bout_sheets(step, bout)).contest).depends_on(made)


def let_stand(step: Step, bout: int, before: Offer | None = None) -> None:
    """Let go the points on offer: all of them, or only those in the way of one move."""
    record, standing = bout_at(step, bout), standing_in(step, bout)
    assert record.contest
    for passing in standing.in_the_way(record.contest, bout_sheets(step, record), before):
        _make(step, bout, passing)


def _make(step: Step, bout: int, made: Move) -> str:
    """Save a move with all that it changes. Gives the first thing that it tells."""
    record = bout_at(step, bout)
    contest, sheets = record.contest, bout_sheets(step, record)
    assert contest
    played = contest.play(made, sheets)
    extras = dict(record.extras)
    changed = pooled(sheets, played.sheets, step.heroes, step.settings)
    for who in played.sheets:
        if who in extras:
            extras[int(who)] = changed[who]
        else:
            step.put_sheet(int(who), replace(changed[who], name=step.name(who)))
    uses = record.uses
    if uses:  # the Narrator's estimate runs down as the leads pay for abilities
        one, two = (lead.key in played.sheets for lead in contest.lineup.leads)
        uses = max(0, uses[0] - one), max(0, uses[1] - two)
    step.put(bout, replace(played_on(step, bout, record, played.state), extras=extras, uses=uses))
    check_rules(step, step.get(Bout, bout))
    forget(step, made.by, lambda each: each.passing)
    for line in played.lines:
        step.tell(line.text, line.aside, line.mark)
        if line.to:
            notify(step, int(line.to), line.text, passing=True)
    return next((line.text or line.aside for line in played.lines), "")


@command()
def move_all(
    step: Step,
    bout: Id,
    verb: Literal["roll", "pass"],
    revision: Id | None = None,
    faces: list[int | None] | None = None,
) -> None:
    """Play a round, with any real `faces` in the order of its dice, or else let every roll stand."""
    step.get(Bout, bout, revision)
    record, _ = under_way(step, bout)
    if verb == "pass":
        if not any(each.verb == verb for each in seats_moves(step, bout)):
            raise Refused("No roll is waiting for a choice.")
        for pairing in dict.fromkeys(each.pairing for each in seats_moves(step, bout) if each.verb == verb):
            _if_still_on(step, bout, verb, pairing)
    else:
        engagements, rolls = next_round(standing_in(step, bout), bout_sheets(step, record))
        if record.over or not rolls:
            raise Refused("No dice are due.")
        if faces and len(faces) != sum(len(each.dice) for each in rolls):
            raise Stale
        let_stand(step, bout)
        for each in engagements:
            _make(step, bout, each)
        given, rolled = iter(faces or ()), set[Key]()
        for roll in rolls:
            own = [next(given, None) for _ in roll.dice]
            # Someone who has already rolled in this round may be about to fall, and then waits to roll again.
            # Real dice have been thrown already, so those count.
            is_due = rolled.isdisjoint(roll.dice) or any(own)
            if is_due or any(x.move == roll.move for x in offers_in(step, bout)):
                _if_still_on(step, bout, verb, roll.move.pairing, own)
            rolled.update(roll.dice)
    step.label = "Everyone rolls." if verb == "roll" else "Every roll stands."


def _if_still_on(step: Step, bout: int, verb: str, pairing: int, faces: Sequence[int | None] = ()) -> None:
    """The Narrator's move for one pairing, unless an earlier one has just put one of its two out."""
    record = bout_at(step, bout)
    offers = record.live.offers(bout_sheets(step, record)) if record.live and not record.over else ()
    if offer := next((x for x in offers if (x.move.verb, x.move.pairing) == (verb, pairing)), None):
        assert record.live
        check_rules(step, record)
        thrown = tuple(step.dice(record.live.faces) if face is None else face for face in faces)
        _make(step, bout, replace(offer.move, faces=thrown))


def _label(move: LegalMove, told: str) -> str:
    if move.verb == "offer":
        return f"{move.by} offers {move.choice}."
    # These tell only of what follows from them, if they tell anything.
    if not told or move.verb in ("pass", "hold", "spare", "end"):
        return f"{move.by or 'The Narrator'} chooses “{move.label}”."
    return told


def _faces(
    step: Step,
    contest: ContestState,
    move: LegalMove,
    offer: Offer,
    given: Mapping[str, int] | Sequence[int | None],
) -> tuple[int, ...]:
    if isinstance(given, Mapping):
        for name in given.keys() - set(move.dice):
            raise Refused(f"No die of {name}’s is due.")
        given = [given.get(name) for name in move.dice]
    if given and len(given) != len(move.dice):
        raise Refused(f"Give one face each for: {', '.join(move.dice) or 'nobody'}.")
    real = {who: face for who, face in zip(offer.dice, given, strict=False) if face is not None}
    if real and not step.seat.is_narrator:
        if not step.settings.real_dice:
            raise Refused("The Narrator has not allowed players to enter real dice.")
        if real.keys() != {step.own_hero}:
            raise Refused("You can act only for your own hero.")
    return tuple(real[who] if who in real else step.dice(contest.faces) for who in offer.dice)
