"""The campaign as a whole: its title, its rules and its game sessions."""

from dataclasses import replace
from typing import Any

from ...adventure.rules import rules_text
from ...rules.editions.settings import Settings, rules_in
from ...rules.errors import Refused
from ...rules.sheet.character import MAX_HERO_POINTS
from ...rules.text import tidy_name
from ..model.records import Bout
from ..model.registry import Count, Id, Name, Named, Text
from ..model.state import Stale
from ..model.step import Step, command
from ..play.bouts import ends_with_session, plays_coins, proposals, title_of, unfinished
from ..play.cast import points_text
from ..play.pool import change_rules, refresh
from ..story.pictures import decoded
from .conditions import lapse_with_session
from .play import put_on_table


@command()
def set_title(step: Step, title: Name) -> None:
    if not (title := tidy_name(title, "a campaign")):
        raise Refused("A campaign needs a title.")
    if title != step.table.title:
        step.write(1, replace(step.table, title=title))
    step.label = f"The campaign is titled “{title}”."


@command()
def set_rules(step: Step, preset: Text | None = None, changes: dict[Name, Any] | None = None) -> None:
    """Take up a preset or a file's text, then change any settings. A contest under way keeps its rules."""
    old = step.settings
    base = rules_in(preset, real_dice=old.real_dice) if preset else old
    typed = {
        name: int(x) if isinstance(x, str) and x.isdecimal() and len(x) < 9 else x
        for name, x in (changes or {}).items()
    }
    new = Settings.of(base, **typed)
    if new == old:
        return
    only_base = new == replace(old, resistance=new.resistance)
    step.tell(f"The Narrator sets the {'base resistance' if only_base else 'rules'}.")
    change_rules(step, new)


@command(of_pages=True)
def take_up_rules(step: Step, name: Name, data: str) -> None:
    """From a file that a page sends, in base64."""
    set_rules(step, rules_text(name, decoded(data)))


@command()
def refresh_points(step: Step) -> None:
    if step.settings.carry_over:
        raise Refused(f"Under these rules {step.settings.point_name}s add up, so award them instead.")
    step.tell(f"The heroes catch their breath, and {refresh(step, step.settings.session_points)}.")


@command()
def end_session(
    step: Step,
    points: Count | None = None,
    session: Id | None = None,
    keep: tuple[tuple[Named, Name], ...] = (),
) -> None:
    """Clear the table, every box and every downgrade, and award or refresh each hero's points.

    Conditions lapse or wane as the rules have it, but for those to `keep`.
    """
    if session not in (None, step.table.session):
        raise Stale
    points = step.settings.session_points if points is None else points
    step.label = f"Session {step.table.session} ends."
    put_on_table(step, None)
    for key, bout in unfinished(step).items():
        if any(map(ends_with_session, proposals(step, bout))):
            step.put(key, replace(step.get(Bout, key), lapsed=len(bout.verdicts)))
            step.tell(aside=f"The boxes and downgrades proposed for “{title_of(step, bout)}” lapse.")
    lapse_with_session(step, keep)
    adds = step.settings.carry_over
    for key, member in list(step.cast.items()):
        old = step.sheet(key)
        total = min(MAX_HERO_POINTS, old.points + (points if adds and member.is_hero else 0))
        career = replace(old.career, taught_by=())
        if (new := replace(old.rested(), downgraded=(), hero_points=total, career=career)) != old:
            step.put_sheet(key, new)
        if member.raised:
            step.put(key, replace(step.cast[key], raised=()))
    if adds:
        each = "Boxes clear, and each" if plays_coins(step) else "Each"
        news = f"{each} hero gains {points_text(step, points)}"
    else:
        news = f"For the next, {refresh(step, points)}"
    step.tell(f"Session {step.table.session} ends. {news}.")
    step.change_table(session=step.table.session + 1, heading=0, scene=None, showing=(), aloud=())
    step.tell(f"Session {step.table.session}", mark="session")
