"""Playing a contest, and the Narrator's last word on it."""

from __future__ import annotations

from dataclasses import replace

from ...rules.character import Category
from ...rules.consequence import Consequence
from ...rules.contest import Contest, Move
from ...rules.errors import Refused
from ...rules.frame import SIDES, Contestant, Frame
from ...rules.kinds import kind_of
from ...rules.outcome import Outcome
from ...rules.rating import Rating
from ...rules.simple import Instigator
from ..bouts import bout_sheets, current, is_unfinished, lineup_of, proposals
from ..records import Bout, Scene
from ..registry import Count, Key, Name, Number, Saying, command
from ..state import Stale, Step
from .framing import Who, new_frame

PROPOSALS_KEPT = 5


def open_bout(step: Step, frame: Frame, notes: str = "", scene: int | None = None) -> int:
    key = step.new_key(Bout)
    step.put(key, Bout(frame, notes=notes, scene=scene))
    put_on_table(step, key)
    return key


@command()
def new_contest(
    step: Step,
    kind: Name | None = None,
    first: list[Who] | None = None,
    second: list[Who] | None = None,
    goal: Saying = "",
    category: Category | None = None,
    instigator: Instigator | None = None,
    resume: bool = False,
) -> int:
    """Start framing a contest. With `resume`, an unfinished one that fits all that is given is taken up."""
    if first is None:
        first = list(step.heroes) if len(step.heroes) == 1 else []
    given = {"goal": goal, "category": category, "instigator": instigator}
    given = {field: value for field, value in given.items() if value}
    frame = new_frame(step, kind, first, second or [], **given)

    def gist(frame: Frame) -> object:
        sides = {(entry.name, entry.side, entry.resistance) for entry in frame.entries}
        return frame.kind, sides, [getattr(frame, field) for field in given]

    for key in (step.table.bout, *step.table.waiting) if resume else ():
        bout = step.find(Bout, key)
        if key and bout and bout.in_play and gist(bout.frame) == gist(frame):
            put_on_table(step, key)
            return key
    return open_bout(step, frame)


@command()
def put_on_table(step: Step, bout: Key | None) -> None:
    """Bring a contest to the table, or clear it. An unfinished one is set aside, never lost."""
    if bout is not None:
        step.get(Bout, bout)
    others = {
        key: step.get(Bout, key) for key in (*step.table.waiting, step.table.bout) if key and key != bout
    }
    waiting = [key for key, each in others.items() if is_unfinished(step, each)]
    # Consequences are only proposals, so those ignored for long enough lapse. A contest in play never does.
    lapsed = [key for key in waiting if not others[key].in_play][:-PROPOSALS_KEPT]
    step.change_table(bout=bout, waiting=tuple(key for key in waiting if key not in lapsed))


def _numbers(step: Step, contest: Contest) -> str:
    hidden = [each for each in contest.lineup.contestants if contest.rated and not each.hero]
    return " ".join(f"{x.name} stands at {Rating(x.rating).written(step.settings.notation)}." for x in hidden)


def _begun(step: Step, key: int, *, playable: bool = True) -> tuple[Bout, Contest]:
    """A bout and its contest, begun now if it was still being framed."""
    bout = step.get(Bout, key)
    if bout.abandoned:
        raise Refused("That contest was abandoned.")
    if bout.contest:
        return bout, bout.contest
    kind, frame = kind_of(bout.frame.kind), current(step, bout.frame)
    lineup = lineup_of(step, frame)
    if playable:
        kind.check(lineup)
    contest = kind.begin(lineup)
    extras = tuple(entry.bare_sheet() for entry in frame.entries if entry.resistance is not None)
    bout = replace(bout, frame=frame, contest=contest, extras=extras)
    step.put(key, bout)
    if key != step.table.bout:
        put_on_table(step, key)

    def named(each: Contestant) -> str:
        return f"{each.name} ({each.ability})" if each.ability and each.name in contest.engaged else each.name

    one, two = (", ".join(map(named, lineup.side(side))) for side in SIDES)
    goal = f"{frame.goal.rstrip('.')}: " if frame.goal else ""
    step.tell(f"{goal}{one} against {two}.", _numbers(step, contest), "contest")
    return bout, contest


@command()
def begin(step: Step, bout: Key) -> None:
    _begun(step, bout)


@command("player")
def move(
    step: Step,
    bout: Key,
    verb: Name,
    by: Name = "",
    choice: Name = "",
    pairing: Count = 0,
    faces: dict[Name, int] | list[int] | None = None,
    amount: Number = 0,
    text: Saying = "",
    revision: Key | None = None,
) -> None:
    """Make a move. `faces` are real dice, by name or in order; any others that are due are rolled here."""
    step.check_acts_for(by)
    if not step.seat.is_narrator and (bout != step.table.bout or not step.get(Bout, bout).contest):
        raise Stale
    record, contest = _begun(step, bout)
    if not record.live:
        raise Refused("The Narrator has already settled that contest.")
    made = Move(verb, by, choice, pairing, amount=amount, text=text.strip())
    if revision is not None:
        seen = step.at(Bout, bout, revision)
        if not (seen and seen.contest and seen.contest.part(made) == contest.part(made)):
            raise Stale
    sheets = bout_sheets(step, record)
    due = contest.offer_of(made, sheets).dice
    played = contest.play(replace(made, faces=_faces(step, contest, due, faces or {})), sheets)
    extras = {extra.name: extra for extra in record.extras}
    for sheet in played.sheets:
        if sheet.name in extras:
            extras[sheet.name] = sheet
        elif sheet.points == sheets[sheet.name].points:  # a shared pool may have moved since it was read
            step.put_sheet(replace(sheet, hero_points=step.sheet(sheet.name).points))
        else:
            step.put_sheet(sheet)
    uses = record.uses
    if uses:  # the Narrator's estimate runs down as the leads pay for abilities
        paid = [any(sheet.name == lead.name for sheet in played.sheets) for lead in contest.lineup.leads]
        uses = max(0, uses[0] - paid[0]), max(0, uses[1] - paid[1])
    step.put(bout, replace(record, contest=played.state, extras=tuple(extras.values()), uses=uses))
    decided = played.state.outcome not in (None, contest.outcome)
    for line in played.lines:
        step.tell(line.text, line.aside, "result" if decided and line is played.lines[-1] else "")


def _faces(
    step: Step, contest: Contest, due: tuple[str, ...], real: dict[str, int] | list[int]
) -> tuple[int, ...]:
    if isinstance(real, list):
        if len(real) != len(due):
            raise Refused(f"Give one face each for: {', '.join(due) or 'nobody'}.")
        real = dict(zip(due, real, strict=True))
    if real and not step.seat.is_narrator and not step.settings.real_dice:
        raise Refused("The Narrator has not allowed players to enter real dice.")
    for name in real:
        step.check_acts_for(name)
        if name not in due:
            raise Refused(f"No die of {name}’s is due.")
    return tuple(real[name] if name in real else step.dice(contest.faces) for name in due)


@command()
def declare(step: Step, bout: Key, outcome: Name) -> None:
    """Override the outcome, or give one to a contest that is not rolled."""
    record, contest = _begun(step, bout, playable=False)
    if outcome not in contest.outcomes:
        raise Refused(f"“{outcome}” is not an outcome here: choose {', '.join(contest.outcomes)}.")
    if outcome == record.outcome and (record.declared or contest.over):
        return
    step.put(bout, replace(record, declared=outcome, settled=0))
    step.tell(f"The Narrator rules it: {contest.headline_of(Outcome(outcome))}.", mark="result")
    if record.settled:
        step.tell(aside="Any consequences applied before this stay on the sheets until they are mended.")


@command()
def abandon(step: Step, bout: Key) -> None:
    record = step.get(Bout, bout)
    if record.abandoned:
        raise Stale
    step.put(bout, replace(record, abandoned=True, declared=None, settled=len(record.verdicts)))
    put_on_table(step, None if bout == step.table.bout else step.table.bout)
    if record.contest:
        step.tell("The Narrator abandons the contest.")
    elif record.scene and (scene := step.find(Scene, record.scene)):
        step.put(record.scene, replace(scene, played=False))


@command()
def settle(
    step: Step, bout: Key, consequences: list[Consequence] | None = None, revision: Key | None = None
) -> None:
    """Apply the consequences given, or else those proposed. An empty list waives them."""
    record = step.get(Bout, bout, revision)
    proposed = proposals(step, record)
    if not proposed:
        early = bool(record.outcome and record.live and not record.live.over)
        raise Refused("No consequences are waiting." + " First make the last choice, or pass." * early)
    step.put(bout, replace(record, settled=len(record.verdicts)))
    applied = proposed if consequences is None else consequences
    for each in applied:
        step.put_sheet(each.applied(step.sheet(each.who)))
        step.tell_of(
            each.who, each.sentence if each in proposed else f"{each.sentence} The Narrator chose this."
        )
    for who in dict.fromkeys(each.who for each in proposed):
        if all(each.who != who for each in applied):
            step.tell_of(who, f"The Narrator waives the consequences for {who}.")


@command()
def reveal(step: Step, bout: Key) -> None:
    """Show the players the opposition's totals."""
    record, contest = _begun(step, bout)
    if not record.revealed:
        step.put(bout, replace(record, revealed=True))
        step.tell(_numbers(step, contest))


@command()
def show_odds(step: Step, bout: Key, shown: bool = True) -> None:
    if shown:
        reveal(step, bout)  # odds give a hidden number away
    step.put(bout, replace(step.get(Bout, bout), odds_shown=shown))


@command()
def estimate_uses(step: Step, bout: Key, uses: tuple[Count, Count] | None) -> None:
    step.put(bout, replace(step.get(Bout, bout), uses=uses))
