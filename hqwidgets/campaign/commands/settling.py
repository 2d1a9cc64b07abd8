"""The Narrator's last word on a contest: its outcome, its consequences, and what the players are shown."""

from dataclasses import replace

from ...adventure.sections import section
from ...rules.aftermath.consequence import Consequence, as_it_fell, earning, taken_back
from ...rules.errors import Refused
from ...rules.outcome import Outcome
from ...rules.sheet.character import ability_key
from ..model.records import Applied, Bout, Scene
from ..model.registry import Count, Id, Name
from ..model.state import Stale
from ..model.step import Step, command
from ..play.bouts import check_rules, proposals, proposals_by_verdict, trouble_with
from .play import hidden_numbers, put_on_table, under_way


@command()
def declare(step: Step, bout: Id, outcome: Name) -> None:
    """Override the outcome, or give one to a contest that is not rolled."""
    before = step.get(Bout, bout)
    if before.over and outcome == before.outcome:
        return
    record, contest = under_way(step, bout, playable=False)
    if outcome not in contest.outcomes:
        raise Refused(f"“{outcome}” is not an outcome here: choose {', '.join(contest.outcomes)}.")
    firm = len(contest.firm_verdicts)
    standing = tuple(each for each in record.applied if each.verdict < firm)
    settled, lapsed = min(record.settled, firm), min(record.lapsed, firm)
    step.put(bout, replace(record, declared=outcome, settled=settled, lapsed=lapsed, applied=standing))
    step.label = f"The Narrator rules it: {contest.headline_of(Outcome(outcome))}."
    step.tell(step.label, mark="result")
    for each in reversed(record.applied):
        if each.verdict >= firm and step.has(each.consequence.key):
            _take_back(step, each)


def _take_back(step: Step, applied: Applied) -> None:
    consequence = applied.consequence
    if applied.session != step.table.session:  # its boxes have cleared since, and any now checked are new
        consequence = replace(consequence, check=None, downgrade=False)
    sheet = step.sheet(consequence.key)
    if (after := taken_back(consequence, sheet, applied.mended)) != sheet:
        step.put_sheet(consequence.key, after)
        step.tell_of(consequence.key, f"Taken back: {consequence.sentence}")


def _is_bare(scene: Scene) -> bool:
    return not section(scene.text).opening_words


@command()
def abandon(step: Step, bout: Id) -> None:
    record = step.get(Bout, bout)
    if record.abandoned:
        raise Stale
    step.label = "The contest is abandoned."
    if record.contest:
        under_way(step, bout)
        step.tell("The Narrator abandons the contest.")
    elif record.scene and not record.replay and (scene := step.find(Scene, record.scene)) and _is_bare(scene):
        step.put(record.scene, replace(scene, played=False))  # its contest was all there was to play
        step.change_table(scene=None if step.table.scene == record.scene else step.table.scene)
    record = replace(record, abandoned=True, declared=None)
    step.put(bout, replace(record, settled=len(record.verdicts)))
    put_on_table(step, None if bout == step.table.bout else step.table.bout)


@command()
def settle(
    step: Step, bout: Id, consequences: list[Consequence] | None = None, revision: Id | None = None
) -> None:
    """Apply the consequences given, or else those proposed. An empty list waives them."""
    saved = step.get(Bout, bout, revision)
    if consequences == [] and saved.over and trouble_with(step, saved):  # waiving needs no rule
        step.put(bout, replace(saved, settled=len(saved.verdicts)))
        step.label = "The consequences are waived."
        return
    check_rules(step, saved)
    if not proposals(step, saved):
        early = saved.outcome and not saved.over
        raise Refused(
            f"No consequences are waiting.{' First make the last choice, or pass.' if early else ''}"
        )
    record, _ = under_way(step, bout)
    by_verdict, kept = proposals_by_verdict(step, record), list(record.applied)
    proposed = [each for _, each in by_verdict]
    applied = proposed if consequences is None else [_named(step, each) for each in consequences]
    for each in applied:
        kept.append(_apply(step, each, by_verdict))
        chosen = (
            ""
            if each in proposed or each in map(Consequence._only_xp, proposed)
            else " The Narrator chose this."
        )
        step.tell_of(each.key, each.sentence + chosen, "story", bout)
    step.put(bout, replace(record, settled=len(record.verdicts), applied=tuple(kept)))
    for key in dict.fromkeys(each.key for each in proposed):
        if all(each.key != key for each in applied):
            step.tell_of(key, f"The Narrator waives the consequences for {step.name(key)}.")
    step.label = f"The consequences are {'applied' if applied else 'waived'}."


def _apply(step: Step, consequence: Consequence, proposed: list[tuple[int, Consequence]]) -> Applied:
    before = step.sheet(key := consequence.key)
    step.put_sheet(key, after := consequence.applied(before))
    # An edited consequence belongs to the verdict of the proposal that it is most like.
    verdict, _ = max(proposed, key=lambda x: (x[1].key == key, x[1].reason == consequence.reason, x[0]))
    mended = next((each for each in before.conditions if each.name == consequence.mend), None)
    public = step.cast[key].sheet_is_public
    return Applied(as_it_fell(consequence, before, after), verdict, step.table.session, public, mended)


def _named(step: Step, consequence: Consequence) -> Consequence:
    sheet = step.sheet(key := step.key_of(consequence.key or consequence.who))
    check = consequence.check and tuple(sheet[each].label for each in consequence.check)
    named = (ability_key(sheet[each]) if each and isinstance(each, str) else each for each in consequence.xp)
    xp = tuple(each for each in dict.fromkeys(named) if earning(sheet, each) is not sheet)
    return replace(consequence, who=sheet.name, key=key, check=check, xp=xp)


@command()
def include_opposition(step: Step, bout: Id) -> None:
    """Have a contest propose consequences for the opposition's sheets too."""
    record, contest = under_way(step, bout)
    if record.settled:
        raise Refused(
            "Its consequences have been dealt with. Undo that first, or add a condition on their sheet."
        )
    lineup = replace(contest.lineup, settings=replace(contest.lineup.settings, consequences_for="everyone"))
    step.put(bout, replace(record, contest=replace(contest, lineup=lineup)))
    step.label = "The opposition takes consequences too."


@command()
def reveal(step: Step, bout: Id) -> None:
    """Show the players the opposition's totals."""
    if not step.get(Bout, bout).revealed:
        record, contest = under_way(step, bout)
        step.put(bout, replace(record, revealed=True))
        step.tell(hidden_numbers(step, contest))
        step.label = "The resistance is revealed."


@command()
def show_odds(step: Step, bout: Id, shown: bool = True) -> None:
    if shown:
        reveal(step, bout)  # odds give a hidden number away
    step.put(bout, replace(step.get(Bout, bout), odds_shown=shown))
    step.label = f"The odds are {'shown to' if shown else 'hidden from'} the players."


@command()
def estimate_uses(step: Step, bout: Id, uses: tuple[Count, Count] | None) -> None:
    step.put(bout, replace(step.get(Bout, bout), uses=uses))
    step.label = "The estimate of the uses left is changed."
