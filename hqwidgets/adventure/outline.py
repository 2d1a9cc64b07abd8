"""An adventure's sections together: its title, its scenes, and what its links lead to."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from ..rules.text import numbered
from .editing import spliced
from .phrases import folded, items, unquoted
from .sections import GO_TO, Section, heading_of, section
from .words import plain, targets

Way = Literal["Victory", "Defeat", "Next"]
MENTION = re.compile(r"(?i)\b(scene|handout) (\d{1,3}(?:\.\d{1,3})*[a-z]?)\b")
#: Headings too common to serve as an adventure's title.
_COMMON = ("background", "contents", "introduction", "notes", "overview", "recap", "summary", "synopsis")
_INNER_HEADING = re.compile(r"(?m)^#{1,6} +(.{1,300})$")


class Exit(NamedTuple):
    way: Way
    contest: int | None  # the index of the contest whose bullets hold the exit
    to: int


def _slug(words: str) -> str:
    """A heading's letters and digits, which are all that different editors' anchors have in common."""
    return re.sub(r"[\W_]+", "", words.casefold())


def distinct(names: Mapping[int, str]) -> dict[int, str]:
    """The names with any repeats numbered, as in "The ford (2)"."""
    given, taken, times = dict[int, str](), set[str](), Counter[str]()
    for key, name in names.items():
        times[folded(name)] += 1
        free = f"{name} ({times[folded(name)]})" if times[folded(name)] > 1 else name
        given[key] = numbered(free, lambda each: folded(each) in taken)
        taken.add(folded(given[key]))
    return given


class Outline:
    def __init__(self, texts: Mapping[int, str]) -> None:
        self.sections: dict[int, Section] = {key: section(text) for key, text in texts.items()}

    @cached_property
    def title(self) -> str:
        """The stated title, or else the first heading if that heads the whole text, or else ""."""
        found = list(self.sections.values())
        if found and not found[0].heading.level and found[0].stated_title:
            return found[0].stated_title
        first, *rest = [each for each in found if each.heading.level] or [section("")]
        level, kind, name = first.heading.level, first.heading.kind, first.heading.name
        peers = [x for x in rest if x.heading.level <= level and (level > 1 or x.heading.kind == "part")]
        is_title_page = level == 1 and not first.body and peers[:1] == rest[:1]
        return name if kind == "part" and folded(name) not in _COMMON and (not peers or is_title_page) else ""

    @cached_property
    def scenes(self) -> list[int]:
        """The keys of the sections headed as scenes, and of any other but a handout that has a contest."""
        kinds = ((key, each, each.heading.kind) for key, each in self.sections.items())
        return [key for key, each, kind in kinds if kind == "scene" or (kind != "handout" and each.contests)]

    @cached_property
    def under_scenes(self) -> dict[int, int]:
        """The scene above each smaller heading that is a section by itself, as a character's always is."""
        found, scene, level = dict[int, int](), 0, 0
        for key, each in self.sections.items():
            if each.heading.kind == "scene" or each.heading.level <= level:
                scene, level = key, each.heading.level * (each.heading.kind == "scene")
            elif level:
                found[key] = scene
        return found

    def of_kind(self, kind: str) -> dict[int, Section]:
        return {key: each for key, each in self.sections.items() if each.heading.kind == kind}

    @cached_property
    def _addresses(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for key, each in self.sections.items():
            heading = each.heading
            by_number = heading.number and heading.kind + heading.number
            for words in {heading.words, heading.name, heading.in_full, heading.id, by_number}:
                found.setdefault(_slug(words), []).append(key)
        for key, each in self.sections.items():
            for inner in _INNER_HEADING.findall(each.text)[1:] if each.heading.kind != "part" else ():
                found.setdefault(_slug(heading_of(inner, 1).words), [key])
        return found | {"": []}

    @cached_property
    def _places(self) -> dict[int, int]:
        return {key: place for place, key in enumerate(self.sections)}

    def linked(self, target: str, origin: int) -> int | None:
        """The section that a link leads to. Of several with one heading, it is the next after the link."""
        if re.match(r"\w+:[/\w]", target):
            return None
        file, _, heading = target.removeprefix("[[").rpartition("#")
        name = re.sub(r"(?i)^.*/|\.(md|markdown)$", "", file or heading)
        for words in (heading, re.sub(r"-\d+$", "", heading), name):
            if keys := self._addresses.get(_slug(words)):
                return next((each for each in keys if self._places[each] > self._places[origin]), keys[0])
        return None

    def leads_to(self, value: str, origin: int) -> list[int]:
        """The scenes that a field names, by a link, by a number, or by their titles alone."""
        named = [*targets(value), *("".join(each) for each in MENTION.findall(plain(value)))]
        bare = re.sub(rf"(?i)^.*\b(?:{GO_TO}|see) ", "", plain(value))
        for candidates in (named, [unquoted(value)], [bare], list(map(unquoted, items(value)))):
            keys = (
                self.linked(f"#{each}" if candidates is not named else each, origin) for each in candidates
            )
            found = [x for x in keys if x is not None and self.sections[x].heading.kind in ("scene", "part")]
            if found:
                return list(dict.fromkeys(found))
        return []

    @cached_property
    def exits(self) -> dict[int, list[Exit]]:
        """The exits of each scene that has any."""
        written = {key: found for key in self.scenes if (found := list(self._exits(key)))}
        return dict(self._detours(written)) | written

    def _detours(self, exits: Mapping[int, list[Exit]]) -> Iterator[tuple[int, list[Exit]]]:
        """A defeat's scene that a victory merely skips leads on to the next, unless numbered like 2a."""
        following = dict(pairwise(self.scenes))
        for own in exits.values():
            for way, contest, to in own:
                is_skipped = way == "Defeat" and Exit("Victory", contest, following.get(to, -1)) in own
                if is_skipped and not re.search(r"\d[a-z]", self.sections[to].heading.number):
                    yield to, [Exit("Next", None, following[to])]

    def _exits(self, key: int) -> Iterator[Exit]:
        found = self.sections[key]
        for field in found.fields("Victory", "Defeat", "Next"):
            contest = next((n for n, each in enumerate(found.contests) if field in each.fields), None)
            if contest is not None or field.label == "Next":
                for to in self.leads_to(field.value, key):
                    yield Exit(field.label, contest, to)  # type: ignore[arg-type]


def named_in(found: Section, label: str, known: Mapping[str, object]) -> list[tuple[int, str]]:
    """Each name in a scene's field, as written, with its line. A known name may hold an unquoted comma."""
    values = [(each.start, each.value) for each in found.fields(label)]
    return [(n, x) for n, value in values for x in ([value] if bare_name(value) in known else items(value))]


def bare_name(source: str) -> str:
    return folded(unquoted(re.sub(r"(?i)\s*\(hero\)$", "", source)))


def relinked(text: str, before: Outline, after: Outline, origin: int, renamed: int) -> str:
    """A scene's text, with its exits rewritten so that they still lead to a renamed section."""
    old, new = (each.sections[renamed].heading for each in (before, after))
    address = re.sub(r"[^\w-]", "", new.words.casefold().replace(" ", "-"))
    for field in reversed(section(text).fields("Victory", "Defeat", "Next")):
        led_there = renamed in before.leads_to(field.value, origin)
        if led_there and renamed not in after.leads_to(field.value, origin):
            anchored = re.sub(
                r"\((#[^()]*)\)",
                lambda found: f"(#{address})" if before.linked(found[1], origin) == renamed else found[0],
                field.value,
            )
            value = (
                re.sub(re.escape(old.name), lambda _: new.name, anchored, flags=re.I)
                if anchored == field.value
                else anchored
            )
            value = value if renamed in after.leads_to(value, origin) else f"{field.value} [[{new.name}]]"
            text = spliced(text, field.start, field.end, field.lead + value)
    return text
