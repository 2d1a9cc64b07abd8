"""What may not have been read as its author meant. A doubt's line counts from 0 within its section."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..rules.editions.settings import PRESETS
from ..rules.errors import Refused, suggestion
from ..sheets.reading import Doubt
from .abilities import is_a_list
from .blocks import MAKES_A_CONTEST, OF_A_SET_UP
from .characters import described
from .contestants import Cast
from .contests import near_miss, read_contest
from .outline import Outline, bare_name, named_in
from .phrases import one_of, unquoted
from .rules import is_a_file
from .sections import Section, section

_UNHEADED = re.compile(r"(?im)^[*_]*scene \d+[a-z]?[*_]* ?[-–—:.] [^.!?\n]{1,80}$")
_RATINGS = re.compile(r" \d\d?(?:[WM]\d?)?, [A-Z]")
_KINDS = ("scene", "character", "handout")
_UNBULLETED = re.compile(r"(?im)^[*_]*(contest|against|next(?=\W+scene \d))[*_ ]*:.*")


def _of_the_markup(found: Section) -> Iterator[Doubt]:
    if re.search("%%|<!--|```|~~~|<style", found.text):
        for line in found.source.unclosed:
            yield Doubt(line, found.lines[line], "This comment or fenced block is never closed.")
    word, colon, _ = found.heading.words.casefold().partition(":")
    if colon and word not in _KINDS and (meant := [x for x in _KINDS if sorted(x) == sorted(word)]):
        yield Doubt(0, found.heading.words, f"This is read as an ordinary heading. Try {meant[0].title()}.")
    for block in found.blocks if _UNBULLETED.search(found.text) else ():
        if block.kind == "note" and "```" not in block.source and (stray := _UNBULLETED.search(block.source)):
            line = block.start + block.source.count("\n", 0, stray.start())
            yield Doubt(line, stray[0], "This is read as a note. To make it count, put “- ” before it.")
    if found.heading.kind == "part" and (_UNHEADED.search(found.text) or _RATINGS.search(found.text)):
        yield from _of_a_part(found)


def _of_a_part(found: Section) -> Iterator[Doubt]:
    """Notes that look like a scene's heading, or like a character's abilities."""
    for line in (n for x in found.body if x.kind == "note" for n in range(x.start, x.end)):
        if _UNHEADED.match(words := found.source.lines[line]):
            yield Doubt(line, words, "This is read as a note. To start a scene here, put “## ” before it.")
        elif _RATINGS.search(words) and is_a_list(words.rpartition(". ")[2]):
            why = "This is read as a note. To make a sheet of it, start its heading with “Character: ”."
            yield Doubt(line, words[:200], why)


def _of_the_fields(outline: Outline, key: int) -> Iterator[Doubt]:
    found = outline.sections[key]
    for block in found.body if found.heading.kind == "scene" else ():
        for field in block.fields if block.kind == "note" else ():
            said = f"{field.label}: {field.value}"
            if field.label in OF_A_SET_UP:
                yield Doubt(
                    field.start, said, "This is read as a note. A contest needs “Contest:” or “Against:”."
                )
            elif (meant := near_miss(field)) in MAKES_A_CONTEST:
                yield Doubt(field.start, said, f"“{field.label}” is read as a note. Try {meant}.")
    for field in found.fields("Next") if found.heading.kind == "scene" else ():
        if not outline.leads_to(field.value, key):
            near = suggestion(
                unquoted(field.value)[:200], [outline.sections[x].heading.name for x in outline.scenes]
            )
            yield Doubt(field.start, f"Next: {field.value}", f"This leads to no scene.{near}")
    for field in found.fields("Rules") if found.heading.kind == "part" else ():
        name = unquoted(field.value)
        if " " not in field.value and not (name.casefold() in PRESETS or is_a_file(name)):
            yield Doubt(
                field.start,
                f"Rules: {field.value}",
                f"This is not a preset. Choose {', '.join(PRESETS)}, or a .toml file.",
            )


def _of_a_scene_cut_short(outline: Outline, key: int) -> Iterator[Doubt]:
    """A scene's contests and fields that come after a character or a handout, which ends the scene."""
    if (scene := outline.under_scenes.get(key)) is None:
        return
    found, title = outline.sections[key], outline.sections[scene].heading.name
    why = f"This is not part of “{title}”, which ends at a character or a handout. Move this above that."
    contests = [each.fields[0] for each in found.contests]
    own = found.fields("Next", "Present", "Handouts", "Opens with")
    for field in contests or own:
        yield Doubt(field.start, f"{field.label}: {field.value}", why)


def _of_the_names(found: Section, cast: Cast, handouts: Mapping[str, str]) -> Iterator[Doubt]:
    people = {folded: cast.names[key] for folded, key in cast.keys.items()} if found.fields("Present") else {}
    for label, known in (("Present", people), ("Handouts", handouts), ("Opens with", handouts)):
        for line, source in named_in(found, label, known):
            if bare_name(source) not in known and not source.lower().endswith("(hero)"):
                try:
                    one_of(
                        unquoted(source),
                        list(known.values()),
                        f"a {'character' if known is people else 'handout'} here",
                    )
                except Refused as refusal:
                    yield Doubt(line, f"{label}: {source}", str(refusal))


def doubts_in(
    outline: Outline, key: int, cast: Cast, handouts: Mapping[str, str], missing: Mapping[str, str]
) -> list[Doubt]:
    """One section's doubts. `handouts` has titles by folded title, and `missing` a reason by picture."""
    found = outline.sections[key]
    doubts = [*_of_the_markup(found), *_of_the_fields(outline, key), *_of_a_scene_cut_short(outline, key)]
    doubts += [Doubt(line, path[:200], missing[path]) for line, path in found.pictures if path in missing]
    if found.heading.kind == "character":
        doubts += described(found).doubts
    if found.heading.kind == "scene":
        doubts += _of_the_names(found, cast, handouts)
    if found.heading.kind != "handout":
        doubts += [doubt for block in found.contests for doubt in read_contest(block, cast).doubts]
    return sorted(doubts, key=lambda each: each.line)


def all_doubts(
    texts: Mapping[int, str],
    outline: Outline,
    cast: Cast,
    handouts: Mapping[str, str],
    missing: Mapping[str, str],
) -> list[Doubt]:
    """The doubts in all of a file's sections, with line numbers in the whole file, counting from 1.

    A section whose text differs in `outline` is skipped, since its lines are not the file's.
    """
    doubts, line = list[Doubt](), 1
    for key, text in texts.items():
        if key in outline.sections and outline.sections[key].text == text:
            doubts += [
                replace(x, line=x.line + line) for x in doubts_in(outline, key, cast, handouts, missing)
            ]
        line += len(section(text).lines)
    return doubts
