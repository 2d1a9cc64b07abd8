"""The three-way merge: what a text says now, what it said when it was last prepared, and the table."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from html import escape
from typing import Any, Literal, TypeVar

from ...adventure.phrases import folded
from ...rules.text import plural
from ..model.records import Prepared
from ..model.step import Step

T = TypeVar("T")
_SHORT = 24  # what a field said is kept as it is up to this length, and otherwise as a digest


@dataclass(frozen=True)
class Conflict:
    """A field that was changed both in the text and at the table. The table's stays."""

    what: str
    """Which field of what, in words."""
    table: str
    """What the table has."""
    text: str
    """What the text says."""

    def __str__(self) -> str:
        return f"{self.what}: the table has “{self.table}”, and the text says “{self.text}”"


@dataclass(repr=False)
class Changes:
    """What `Campaign.prepare` did. It prints as sentences, and draws in a notebook."""

    added: list[str] = field(default_factory=list)
    """What is new, in words."""
    changed: list[str] = field(default_factory=list)
    """What now follows the text."""
    conflicts: list[Conflict] = field(default_factory=list)
    """What was changed on both sides."""
    left: list[str] = field(default_factory=list)
    """What is no longer in the text, and stays in the campaign."""

    def _listed(self) -> dict[str, list[str]]:
        lists = {
            "Added": self.added,
            "Changed": self.changed,
            "Changed on both sides, so the table’s stays": list(map(str, self.conflicts)),
            "No longer in the text, but left in the campaign": self.left,
        }
        return {f"{words}:": each for words, each in lists.items() if each} or {
            "Nothing needed changing.": []
        }

    def __repr__(self) -> str:
        return "\n".join("\n- ".join([words, *each]) for words, each in self._listed().items())

    def _repr_html_(self) -> str:
        lists = (
            f"<b>{words}</b><ul>{''.join(f'<li>{escape(x)}</li>' for x in each)}</ul>"
            for words, each in self._listed().items()
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(lists)}</div>'

    def _in_short(self) -> str:
        return (
            f"{len(self.added)} added, {len(self.changed)} changed, {plural(len(self.conflicts), 'conflict')}"
        )


def digest(value: object) -> str:
    said = (
        value
        if isinstance(value, bytes)
        else repr(value.strip() if isinstance(value, str) else value).encode()
    )
    short = len(said) <= _SHORT and not isinstance(value, bytes)
    return said.decode() if short else blake2b(said, digest_size=8).hexdigest()


class Merge:
    """One source of preparation. `take` names conflicts to settle for the text, and `keep` for the table."""

    def __init__(
        self,
        step: Step,
        source: str,
        *,
        key: int | None = None,
        take: Collection[str] | Literal[True] = (),
        keep: Collection[str] = (),
    ) -> None:
        self.step, self.changes, self._take, self._keep = step, Changes(), take, keep
        self._key = key or next((k for k, x in step.all(Prepared).items() if x.source == source), None)
        self._before, self._source = step.find(Prepared, self._key), source
        self.keys = dict(self._before.keys) if self._before else {}
        self.said = dict(self._before.said) if self._before else {}

    def find(self, kind: str, name: str, there: Container[int], by_name: int | None) -> int | None:
        """What a name in the text stands for, through a rename or a removal too."""
        place = f"{kind} {folded(name)}"
        if self.keys.get(place) not in there and by_name:
            self.keys[place] = by_name
        return self.keys.get(place)

    def link(self, kind: str, name: str, key: int) -> int:
        self.keys[f"{kind} {folded(name)}"] = key
        return key

    def described(
        self,
        kind: str,
        name: str,
        whole: object,
        there: Container[int],
        by_name: int | None,
        add: Callable[[], int],
    ) -> int | None:
        """The key of what a section describes, which is added if need be. None if it was removed."""
        key = self.find(kind, name, there, by_name)
        if not key or key not in there:
            what = f"the {kind} {name if kind == 'character' else f'“{name}”'}"
            if key and not self.comes_back(f"{kind} {key}", whole, what):
                return None
            key = self.link(kind, name, add())
            self.changes.added.append(what)
        self.said[f"{kind} {key}"] = digest(whole)
        return key

    def prefers_text(self, what: str, table: str, text: str) -> bool | None:
        """How the Narrator has settled a conflict, or None once it has been reported."""
        if self._take is True or what in self._take:
            return True
        if what in self._keep:
            return False
        self.changes.conflicts.append(Conflict(what, table or "nothing", text or "nothing"))
        return None

    def comes_back(self, place: str, whole: object, what: str) -> bool:
        """For something that the table lacks. If it was removed there, it stays away unless asked for."""
        was, now = self.said.get(place), digest(whole)
        wanted = was is None or (
            was != now and self.prefers_text(what, "removed or renamed it", "changed it")
        )
        if wanted is not None:
            self.said[place] = now
        return bool(wanted)

    def picture(
        self,
        place: str,
        what: str,
        file: bytes | str,
        kept: Callable[[], T],
        table: T,
        *,
        played: bool = False,
    ) -> T:
        """As `field`, but a file is only `kept`, which is slow, when it has changed."""
        blank = type(table)()
        if self.said.get(f"{place} file", digest(file[:0])) == digest(file):
            return table
        text = kept()
        stands = self.field(
            f"{place} picture",
            what,
            text,
            table,
            blank=blank,
            words=lambda x: "a picture" * bool(x),
            played=played,
        )
        if self.said.get(f"{place} picture", digest(blank)) == digest(text):
            self.said[f"{place} file"] = digest(file)
        return stands

    def field(
        self,
        place: str,
        what: str,
        text: T,
        table: T,
        *,
        blank: object = "",
        words: Callable[[Any], str] = lambda value: "" if value is None else str(value),
        played: bool = False,
    ) -> T:
        """The value that stands. One that has been `played` is never changed unasked."""
        was, said, now = self.said.get(place, digest(blank)), digest(text), digest(table)
        if said == was:
            return table
        wanted: bool | None = said != now
        owner = place.rpartition("\t" if "\t" in place else " ")[0]
        if (
            not wanted and self._before and owner in self._before.said
        ):  # the text has caught up with the table
            self.said[f"{place}\tearlier"] = was  # so that an older file is never taken for a newer wish
        if wanted and (played or now != was or said == self.said.get(f"{place}\tearlier")):
            wanted = self.prefers_text(what, words(table), words(text))
        if wanted is not None:
            self.said[place] = said
        if wanted:
            self.said.pop(f"{place}\tearlier", None)
        self.changes.changed += [what] if wanted else []
        return text if wanted else table

    def save(self, notes: str = "") -> None:
        record = replace(
            self._before or Prepared(""), source=self._source, notes=notes, keys=self.keys, said=self.said
        )
        if record != self._before:
            self.step.write(self._key or self.step.new_key(Prepared), record)
