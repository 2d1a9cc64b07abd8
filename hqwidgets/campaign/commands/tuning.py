"""Making a scene as much harder, or easier, as a rehearsal has tried it."""

from dataclasses import replace
from typing import Any

from ...rules.contest.frame import Entry, Frame
from ...rules.contest.state import Lineup
from ...rules.editions.settings import Settings
from ...rules.errors import Refused
from ...rules.kinds.uses import uses_left
from ...rules.sheet.rating import Rating
from ...rules.text import numbered
from ..adventures.contents import scene_titles
from ..adventures.contests import planned
from ..forecast.reinforcing import NEW_ALLY, uses_with
from ..model.records import Bout
from ..model.registry import Id, Number
from ..model.step import Step, command
from ..play.bouts import begun, frame_sheets
from ..play.scenes import scene_frame
from ..play.uses import readied
from .framing import checked, save_planned


def _raised(entry: Entry, harder: int, settings: Settings) -> Entry:
    """A named resistance goes on following the base."""
    if (resistance := entry.resistance if entry.bare else entry.total) is None:
        return replace(entry, modifier=entry.modifier + harder)
    total = int(Rating.parse(resistance + harder))
    named = (name for name, each in settings.resistances.items() if each == total)
    difficulty = entry.difficulty and next(named, f"base{total - settings.resistance:+}")
    entry = replace(entry, resistance=total) if entry.bare else replace(entry, total=total)
    return replace(entry, difficulty=difficulty)


def _reinforced(step: Step, frame: Frame, lineup: Lineup, more: int) -> Frame:
    sheets, lead = frame_sheets(step, scene_frame(step, frame)), lineup.leads[1]
    own, to_ally = uses_with(lineup, sheets | readied(frame, lineup, sheets), more)
    change: dict[str, Any] = (
        {"abilities": own, "hero_points": 0, "uses": None} if lead.bare else {"uses": own}
    )
    entries = [replace(x, **change) if x.who == lead.key else x for x in frame.entries]
    for sheet in readied(replace(frame, entries=tuple(entries)), lineup, sheets).values():
        if uses_left(lineup, lead, sheet) != own:
            raise Refused(f"{sheet.name} needs a {lineup.category} ability to have any uses here.")
    if to_ally:
        names, keys = {x.name for x in frame.entries}, [int(x.who) for x in (*frame.entries, *frame.benched)]
        name = numbered(NEW_ALLY.name, lambda each: each in names or step.has(each), "{} {}")
        entries.append(
            Entry(min(0, *keys) - 1, 1, name=name, resistance=step.settings.resistance, abilities=to_ally)
        )
    return replace(frame, entries=tuple(entries))


@command(pieces=["scenes"])
def make_harder(step: Step, scene: Id, harder: Number) -> None:
    """Add to the opposition's ratings, or in a coin contest to its uses."""
    if not (record := planned(step, scene)):
        raise Refused("That scene has no contest.")
    frame = record.frame
    contest = begun(step, Bout(scene_frame(step, frame))).contest
    if contest and not contest.rated:
        frame = _reinforced(step, frame, contest.lineup, harder)
    else:
        entries = (_raised(x, harder, step.settings) if x.side else x for x in frame.entries)
        frame = replace(frame, entries=tuple(entries))
    save_planned(step, scene, checked(step, frame))
    step.label = f"“{scene_titles(step)[record.scene]}” is made {'harder' if harder > 0 else 'easier'}."
