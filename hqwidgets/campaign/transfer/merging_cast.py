"""An adventure's characters, merged into the cast. Boxes, conditions and spent points are play, and stay."""

from __future__ import annotations

import base64
from dataclasses import replace
from typing import Any

from ...adventure.phrases import folded
from ...adventure.values import WrittenCharacter
from ...rules.character import Ability, Character
from ...rules.rating import Rating
from ..commands import cast
from ..model.records import Bout, Portrait, Scene
from ..model.state import State
from ..story.pictures import picture_url
from .merge import Merge, digest

_PROSE = {"description": "description", "secrets": "Narrator’s notes", "notes": "notes"}
_OF_AN_ABILITY = {"category": None, "is_keyword": False, "flaw": False, "note": ""}


def has_been_met(state: State, key: int) -> bool:
    in_scenes = (each.present for each in state.all(Scene).values() if each.played)
    return any(key in x for x in in_scenes) or any(
        key in x.everyone for x in state.all(Bout).values() if x.contest
    )


def ability_of(merge: Merge, who: int, label: str) -> int | None:
    """The key of the ability that the text calls this, even if it has been renamed or removed."""
    sheet = merge.step.sheet(who) if who in merge.step.cast else Character("")
    by_label = (
        sheet[label].key
        if label in sheet
        else next((x.key for x in sheet if folded(x.label) == folded(label)), None)
    )
    return merge.find(f"ability {who}", label, {each.key for each in sheet}, by_label)


def _worth(ability: Ability) -> tuple[int | None, int | None, str | None]:
    return None if ability.bonus is not None else ability.rating, ability.bonus, ability.keyword


def _in_words(worth: tuple[int | None, int | None, str | None]) -> str:
    rating, bonus, keyword = worth
    number = f"{bonus:+}" if bonus is not None else "unrated" if rating is None else str(Rating(rating))
    return f"{number} under {keyword}" if keyword else number


def _whole(ability: Ability) -> object:
    return folded(ability.label), _worth(ability), [getattr(ability, each) for each in _OF_AN_ABILITY]


def _abilities(merge: Merge, who: int, text: Character, table: Character) -> tuple[Ability, ...]:
    keys = {each.label: ability_of(merge, who, each.label) for each in text}
    merged: dict[int | str, Ability] = {each.key: each for each in table}
    for each in text:
        key, what = keys[each.label], f"{table.name}’s {each.label}"
        place, whole = f"ability {who} {folded(each.label)}", _whole(each)
        if each.keyword and (keyword := keys[each.keyword]) and keyword in table:
            each = replace(each, keyword=table[keyword].label)
        if not key or key not in table:
            if not merge.comes_back(place, whole, what):
                continue
            merge.changes.changed.append(f"{what}, which is new")
            merged[key := each.label] = each  # type: ignore[assignment]
        assert key
        old, merge.said[place] = merged[key], digest(whole)
        rating, bonus, under = merge.field(
            f"{place}\trating", what, _worth(each), _worth(old), blank=(None, None, None), words=_in_words
        )
        details: dict[str, Any] = {
            name: merge.field(
                f"{place}\t{name}",
                f"{what} ({name.removeprefix('is_')})",
                getattr(each, name),
                getattr(old, name),
                blank=blank,
            )
            for name, blank in _OF_AN_ABILITY.items()
        }
        merged[key] = replace(old, rating=rating, bonus=bonus, keyword=under, **details)
    for place, key in list(merge.keys.items()):
        if (
            place.startswith(f"ability {who} ")
            and place in merge.said
            and key in table
            and key not in keys.values()
        ):
            what, untouched = (
                f"{table.name}’s {table[key].label}",
                merge.said[place] == digest(_whole(table[key])),
            )
            if (goes := untouched or merge.prefers_text(what, _in_words(_worth(table[key])), "")) is not None:
                merge.said = {x: said for x, said in merge.said.items() if x.partition("\t")[0] != place}
            if goes:
                del merged[key]
                merge.changes.changed.append(f"{what}, which is removed")
    heads = {each.label for each in merged.values() if not each.keyword}
    return tuple(
        x if x.keyword in {None, *heads} else replace(x, keyword=None, bonus=None) for x in merged.values()
    )


def merge_character(merge: Merge, written: WrittenCharacter, by_name: int | None) -> None:
    step, text = merge.step, written.sheet
    if by_name in step.heroes and written.standing != "hero":
        by_name = None  # a foe never takes over a hero who has the same name
    there, listed = set(step.cast), len(merge.changes.changed)

    def add() -> int:
        return cast.add(step, [cast.Arrival(text, standing=written.standing)], "keep_both")[0]

    whole = text, written.standing, digest(written.picture)
    if not (key := merge.described("character", text.name, whole, there, by_name, add)):
        return
    place, table = f"character {key}", step.sheet(key)
    fields: dict[str, Any] = {
        name: merge.field(
            f"{place} {name}", f"the {words} of {table.name}", getattr(text, name), getattr(table, name)
        )
        for name, words in _PROSE.items()
    }
    if key not in there:  # anyone else may have spent some, so their points are never taken for unchanged
        merge.said[f"{place} points"] = digest(table.points)
    if text.hero_points is not None and key not in step.heroes:
        what = f"{table.name}’s {step.settings.point_name}s"
        fields["hero_points"] = merge.field(f"{place} points", what, text.points, table.points, blank=None)
    if (new := replace(table, abilities=_abilities(merge, key, text, table), **fields)) != table:
        step.put_sheet(key, new)
        for each in text:  # new ones have keys by now
            ability_of(merge, key, each.label)
    now = step.cast[key].standing
    standing = merge.field(
        f"{place} standing",
        f"the standing of {table.name}",
        written.standing,
        now,
        blank="hidden",
        played=now != written.standing
        and (now == "hero" or (written.standing == "hidden" and has_been_met(step, key))),
    )
    cast.set_standing(step, key, standing)

    def kept() -> str:
        return picture_url(base64.b64encode(written.picture).decode(), "portrait") if written.picture else ""

    old = (step.find(Portrait, key) or Portrait("")).url
    if (url := merge.picture(place, f"the portrait of {table.name}", written.picture, kept, old)) != old:
        step.put(key, Portrait(url, clean=True)) if url else step.drop(Portrait, key)
    if key not in there:  # all of a newcomer is new
        del merge.changes.changed[listed:]
