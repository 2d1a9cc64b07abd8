"""Who is in the campaign."""

from dataclasses import dataclass, replace
from typing import Literal

from ...rules.errors import Refused
from ...rules.growth.replacing import is_edited_copy
from ...rules.sheet.character import Character, Standing
from ...rules.text import numbered, tidy_name
from ..model.records import UNNAMED, WRITINGS, Bout, Member, Portrait, Request
from ..model.registry import Name, Named
from ..model.step import Step, command
from ..play.bouts import title_of, unfinished, with_new_names
from ..play.cast import replacement
from ..play.pool import pay_in, take_share
from ..story.pictures import decoded, picture_url

IfPresent = Literal["refuse", "replace", "update", "keep_both", "skip"]

MAX_CAST = 1_000

_NOW = {
    "hero": "is now a hero",
    "known": "is now known to the heroes",
    "hidden": "is now hidden from the players",
    "community": "is now the heroes’ community",
    "retired": "retires from the story",
}


@dataclass(frozen=True)
class Arrival:
    """Unless `hidden` or with a `standing`, a newcomer is a hero and anyone replaced keeps theirs."""

    character: Character
    hidden: bool = False
    standing: Standing | None = None
    unnamed: bool = False  # whether the name only holds a seat, until its player makes their hero
    portrait: str = ""  # in base64


def _check_free(step: Step, key: int) -> None:
    for bout in unfinished(step, latest=True).values():
        if bout.contest and key in bout.everyone:
            raise Refused(
                f"{step.name(key)} is in a contest: “{title_of(step, bout)}”. "
                "Finish it, with its consequences, or abandon it first."
            )


def _join(step: Step, arrival: Arrival, if_present: IfPresent) -> int | None:
    sheet = replace(arrival.character, name=arrival.character.name or UNNAMED)
    given: Standing | None = "hidden" if arrival.hidden else arrival.standing
    standing = given or "hero"
    if step.has(sheet.name) and if_present in ("replace", "update"):
        return _replace(step, sheet, given, keep_all=if_present == "update")
    if sheet.hero_points is None:
        sheet = replace(sheet, hero_points=step.settings.starting_points if standing == "hero" else 0)
    if step.has(sheet.name):
        key = step.key_of(sheet.name)
        there = replace(step.sheet(key), hero_points=step.cast[key].character.hero_points)
        if if_present == "keep_both":
            sheet = replace(sheet, name=numbered(sheet.name, step.has))
        elif if_present == "skip" or (there, step.cast[key].standing) == (sheet, standing):
            return None
        else:
            raise Refused(f"{sheet.name} is already in this campaign. Replace them, or keep both.")
    if len(step.cast) >= MAX_CAST:
        raise Refused(f"A campaign holds {MAX_CAST:,} characters at most.")
    if any(each.key for each in sheet):  # from another campaign
        sheet = replace(sheet, abilities=tuple(replace(each, key=0) for each in sheet))
    member = Member(
        sheet, unnamed=arrival.unnamed, began=None if standing == "hero" else (standing, sheet.points)
    )
    step.put_member(key := step.new_key(Member), member.with_standing(standing))
    if standing == "hero":
        pay_in(step, sheet.points)
        step.tell_of(key, f"{sheet.name} joins the story.")
    else:  # nobody has met them yet
        step.label = step.label or f"{sheet.name} is added to the cast."
    return key


def _replace(step: Step, sheet: Character, standing: Standing | None, *, keep_all: bool) -> int | None:
    key = step.key_of(sheet.name)
    moved = standing and standing != step.cast[key].standing
    if standing and moved:
        _set_standing(step, key, standing)
    old, new = step.sheet(key), replacement(step, key, sheet, keep_all=keep_all)
    if not keep_all and is_edited_copy(old, sheet):
        abilities = tuple(replace(each, key=new[each.label].key) for each in sheet)
        new = replace(sheet, name=old.name, abilities=abilities, hero_points=new.hero_points)
    if new == old and not moved:
        return None
    step.put_sheet(key, new)
    step.tell_of(key, f"{new.name} has a new sheet.")
    return key


@command(pieces=["importer"])
def add(step: Step, members: list[Arrival], if_present: IfPresent | list[IfPresent] = "refuse") -> list[int]:
    """Gives the keys of those who were added or changed."""
    choices = if_present if isinstance(if_present, list) else [if_present] * len(members)
    if len(choices) != len(members):
        raise Refused("Give one choice for each character.")
    keys, arrived = list[int](), set[str]()
    for each, choice in zip(members, choices, strict=True):
        name = each.character.name.casefold()
        twin = name in arrived and choice in ("replace", "update")  # neither is the other's older sheet
        if key := _join(step, each, "keep_both" if twin else choice):
            keys.append(key)
            if each.portrait:
                step.put(key, Portrait(picture_url(decoded(each.portrait), "portrait"), clean=True))
        arrived.add(name)
    if len(keys) > 1:
        step.label = f"{len(keys)} characters join the story, or have new sheets."
    return keys


@command()
def remove(step: Step, who: Named) -> None:
    _check_free(step, key := step.key_of(who))
    step.tell_of(key, f"{step.name(key)} leaves the story.")
    if key in step.heroes:
        take_share(step, key)
    for kind in (Member, Portrait, *WRITINGS.values()):
        if step.find(kind, key):
            step.drop(kind, key)
    for number, request in step.all(Request).items():
        if request.member == key:
            step.drop(Request, number)


@command()
def rename(step: Step, who: Named, name: Name) -> None:
    key, name = step.key_of(who), tidy_name(name, "a character")
    sheet = step.sheet(key)
    if name == sheet.name:
        return
    if not name:
        raise Refused("A character needs a name.")
    if step.has(name) and step.key_of(name) != key:
        raise Refused(f"{name} is already in this campaign.")
    step.put_sheet(key, replace(sheet, name=name))
    step.put(key, replace(step.cast[key], unnamed=False))
    news, bout = f"{sheet.name} is now called {name}.", step.find(Bout, step.table.bout)
    if bout and bout.contest and bout.in_play and key in bout.everyone:
        # The sheet warns of this, so it is the one deliberate way to give a hidden contestant a new name.
        step.put(step.table.bout or 0, with_new_names(bout, {key: Character(name)}))
        known_as = next(each.name for each in bout.contest.everyone if each.key == key)
        step.tell(news if step.cast[key].name_is_public else f"{known_as} is now called {name}.")
    else:
        step.tell_of(key, news)


def _set_standing(step: Step, key: int, standing: Standing) -> None:
    member = step.cast[key]
    if (member.standing, standing) == ("hidden", "retired"):
        raise Refused(
            f"The players can see who has retired, and {step.name(key)} is hidden. "
            "Make them known first, or remove them."
        )
    sheet = replace(step.sheet(key), hero_points=member.character.hero_points)
    if member.is_hero or standing == "hero":
        _check_free(step, key)
    if standing == "hero":
        pay_in(step, sheet.points, returning=True)
    elif member.is_hero and step.settings.shared_pool:
        sheet = replace(sheet, hero_points=take_share(step, key))
    step.put_member(key, replace(member, character=sheet).with_standing(standing))


@command()
def set_standing(step: Step, who: Named, standing: Standing) -> None:
    if step.cast[key := step.key_of(who)].standing != standing:
        _set_standing(step, key, standing)
        news = f"{step.name(key)} {_NOW[standing]}."
        if standing in ("hero", "hidden"):
            step.tell(aside=news)
        else:
            step.tell(news, mark="story")


@command("player")
def set_portrait(step: Step, who: Named, picture: str) -> None:
    """`picture` is in base64, or empty for none."""
    key = step.acting_for(who)
    step.label = f"{step.name(key)}’s portrait is changed."
    portrait = Portrait(picture_url(decoded(picture), "portrait") if picture else "", clean=True)
    if step.seat.is_narrator:
        return step.put(key, portrait) if picture else step.drop(Portrait, key)
    return step.write(key, portrait) if picture else step.drop(Portrait, key, written=True)
