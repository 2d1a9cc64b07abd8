"""Who is in the campaign."""

from __future__ import annotations

import base64
from dataclasses import replace
from typing import Literal

from ...rules.character import MAX_HERO_POINTS, Character, numbered, tidy_name
from ...rules.errors import Refused
from ..bouts import is_unfinished
from ..records import DETAILS, UNNAMED, Bout, Member, Portrait, Request
from ..registry import Name, command
from ..state import Step
from .framing import rename_in_frames

IfPresent = Literal["refuse", "replace", "keep_both", "skip"]

MAX_CAST = 1_000
MAX_PORTRAIT = 200_000
_PICTURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}


def _check_free(step: Step, name: str) -> None:
    for key in (step.table.bout, *step.table.waiting):
        bout = step.find(Bout, key)
        if bout and bout.contest and is_unfinished(step, bout):
            names = [each.name.casefold() for each in bout.contest.lineup.contestants]
            if name.casefold() in names:
                raise Refused(
                    f"{name} is in a contest. Finish it, with its consequences, or abandon it first."
                )


def _join(step: Step, member: Member, if_present: IfPresent) -> None:
    sheet = replace(member.character, name=member.character.name or UNNAMED)
    if step.has(sheet.name) and if_present == "replace":
        return _replace(step, sheet, hidden=member.hidden)
    if sheet.hero_points is None:
        sheet = replace(sheet, hero_points=0 if member.hidden else step.settings.starting_points)
    if step.has(sheet.name):
        if if_present == "keep_both":
            sheet = replace(sheet, name=numbered(sheet.name, step.has))
        elif if_present == "skip" or step.cast[step.key_of(sheet.name)] == Member(sheet, member.hidden):
            return None
        else:
            raise Refused(f"{sheet.name} is already in this campaign. Replace them, or keep both.")
    if len(step.cast) >= MAX_CAST:
        raise Refused(f"A campaign holds {MAX_CAST:,} characters at most.")
    if step.settings.shared_pool and not member.hidden:
        step.change_table(pool=min(MAX_HERO_POINTS, step.table.pool + sheet.points))
        sheet = replace(sheet, hero_points=0)
    step.put(step.new_key(Member), Member(sheet, member.hidden))
    return step.tell_of(sheet.name, f"{sheet.name} joins the story.")


def _replace(step: Step, sheet: Character, *, hidden: bool) -> None:
    """A new sheet keeps whatever it is silent on, and never brings a hidden character into view."""
    key = step.key_of(sheet.name)
    old = step.cast[key]
    if hidden and not old.hidden:
        _check_free(step, sheet.name)
    sheet = replace(
        sheet,
        name=old.character.name,
        hero_points=old.character.hero_points if sheet.hero_points is None else sheet.hero_points,
        **{field: getattr(sheet, field) or getattr(old.character, field) for field in DETAILS},
    )
    if (new := Member(sheet, hidden or old.hidden)) != old:
        step.put(key, new)
        step.tell_of(sheet.name, f"{sheet.name} has a new sheet.")


@command()
def add(step: Step, members: list[Member], if_present: IfPresent | list[IfPresent] = "refuse") -> None:
    choices = if_present if isinstance(if_present, list) else [if_present] * len(members)
    if len(choices) != len(members):
        raise Refused("Give one choice for each character.")
    for member, choice in zip(members, choices, strict=True):
        _join(step, member, choice)


@command()
def remove(step: Step, who: Name) -> None:
    key = step.key_of(who)
    _check_free(step, who)
    step.tell_of(who, f"{who} leaves the story.")
    step.drop(Member, key)
    if step.find(Portrait, key):
        step.drop(Portrait, key)
    for number, request in step.all(Request).items():
        if request.member == key:
            step.drop(Request, number)


@command()
def rename(step: Step, who: Name, name: Name) -> None:
    key, name = step.key_of(who), tidy_name(name, "a character")
    sheet = step.sheet(key)
    if name == sheet.name:
        return
    if not name:
        raise Refused("A character needs a name.")
    if step.has(name) and step.key_of(name) != key:
        raise Refused(f"{name} is already in this campaign.")
    _check_free(step, who)
    step.put_sheet(replace(sheet, name=name), key)
    rename_in_frames(step, sheet.name, name=name)
    step.tell_of(name, f"{sheet.name} is now called {name}.")


@command()
def hide(step: Step, who: Name, hidden: bool) -> None:
    key = step.key_of(who)
    _check_free(step, who)
    step.put(key, replace(step.cast[key], hidden=hidden))
    step.tell(aside=f"{who} is now {'hidden from the players' if hidden else 'a hero'}.")


@command("player")
def set_portrait(step: Step, who: Name, picture: str) -> None:
    """`picture` is in base64, or empty for none."""
    step.check_acts_for(who)
    step.kept = not step.seat.is_narrator
    if not picture:
        return step.drop(Portrait, step.key_of(who))
    try:
        data = base64.b64decode(picture, validate=True)
    except ValueError:
        data = b""
    kind = next((kind for start, kind in _PICTURES.items() if data.startswith(start)), None)
    if kind is None:
        raise Refused("A portrait must be a PNG, JPEG, GIF or WebP picture.")
    if len(data) > MAX_PORTRAIT:
        raise Refused(f"A portrait can be {MAX_PORTRAIT // 1000} KB at most.")
    return step.put(step.key_of(who), Portrait(f"data:image/{kind};base64,{picture}"))
