"""Experience points, milestones and advances."""

from dataclasses import replace

from ...rules.aftermath.consequence import earning
from ...rules.contest.frame import rating_on
from ...rules.errors import Refused
from ...rules.growth.advances import Advance, advanced
from ...rules.sheet.character import XP_A_SESSION, Character, ability_key
from ..model.registry import Named, Number
from ..model.state import State
from ..model.step import Step, command
from ..play.bouts import bout_at


def _hero(state: State, who: Named) -> int:
    if (key := state.key_of(who)) not in state.heroes:
        raise Refused(f"Only heroes advance, and {state.name(key)} is not one.")
    return key


@command(repeats=True)
def award_xp(step: Step, who: Named, points: Number = 1, ability: Named | None = None) -> None:
    """Award `points` XP, or take some back. With `ability`, award 1 XP within the session's limits."""
    old = step.sheet(key := _hero(step, who))
    if step.settings.improvement != "experience":
        raise Refused("These rules keep no XP.")
    if ability is None:
        new, reason = replace(old, xp=old.xp + points), ""
    elif (new := earning(old, ability_key(old[ability]))) is old:
        limits = f"Each ability earns XP once a session, and a hero {XP_A_SESSION} in all"
        raise Refused(f"{limits}, so {old[ability].label} earns none now.")
    else:
        reason = f" from {old[ability].label}"
    if change := new.xp - old.xp:
        step.put_sheet(key, new)
        step.tell(f"{old.name} {'gains' if change > 0 else 'loses'} {abs(change)} XP{reason}.", mark="story")


@command()
def give_advance(step: Step, who: Named | None = None) -> None:
    """Mark a milestone, for one hero or for all."""
    if step.settings.improvement == "points":
        raise Refused(f"Under these rules heroes improve with {step.settings.point_name}s, not advances.")
    for key in list(step.heroes) if who is None else [_hero(step, who)]:
        career = (sheet := step.sheet(key)).career
        step.put_sheet(key, replace(sheet, career=replace(career, milestones=career.milestones + 1)))
    step.tell(
        f"A milestone: {'each hero' if who is None else step.name(who)} earns an advance.", mark="story"
    )


@command()
def advance(step: Step, who: Named, advance: Advance) -> None:
    old = step.sheet(key := _hero(step, who))
    new, gains = advanced(old, advance, step.settings, step.table.session)
    used = step.cast[key].keys_used
    step.put_sheet(key, new)
    member = step.cast[key]
    step.put(key, replace(member, earned=(*member.earned, *range(used + 1, member.keys_used + 1))))
    step.tell(f"{old.name} {'advances' if advance.picks else 'spends banked points'}: {gains}.", mark="story")
    if not advance.picks:
        _better_the_roll(step, key, old)


def _better_the_roll(step: Step, hero: int, old: Character) -> None:
    """Use a just-raised rating in the simple contest on the table, unless it is rolled and no better."""
    if not (key := step.table.bout):
        return
    bout, new = bout_at(step, key), step.sheet(hero)
    contest = bout.live
    if not contest or bout.settled or hero not in contest.engaged:
        return
    used = contest.lineup[hero].ability_key
    if used not in old:
        return
    before, now = (rating_on(sheet, sheet[used], step.settings) for sheet in (old, new))
    if after := contest.bettered(hero, now - before):
        step.put(key, replace(bout, contest=after))
        step.tell(f"{after.headline}. {after.why}" if after.outcome else "", mark="result")
