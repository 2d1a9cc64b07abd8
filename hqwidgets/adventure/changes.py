"""What preparing an adventure did, as it is reported."""

from dataclasses import dataclass, field
from html import escape

from ..rules.text import plural
from ..sheets.reading import Doubt


@dataclass(frozen=True)
class Conflict:
    """Something that was changed both in the text and at the table. The table's version stays."""

    what: str
    """What was changed, in words, such as "the notes of the scene “The ford”"."""
    table: str
    """What the table has."""
    text: str
    """What the text says."""
    _id: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return f"{self.what}: the table has “{self.table}”, and the text says “{self.text}”"


@dataclass(repr=False)
class Changes:
    """What `Campaign.prepare` did. It prints as sentences, and draws in a notebook."""

    added: list[str] = field(default_factory=list)
    """What is new, in words."""
    changed: list[str] = field(default_factory=list)
    """What was changed to match the text."""
    conflicts: list[Conflict] = field(default_factory=list)
    """What was changed on both sides."""
    left: list[str] = field(default_factory=list)
    """What is no longer in the text, and stays in the campaign."""
    doubts: list[Doubt] = field(default_factory=list)
    """What may not have been read as it was meant, for this campaign's cast and rules."""

    def _listed(self) -> dict[str, list[str]]:
        lists = {
            "Added": self.added,
            "Changed": self.changed,
            "Changed on both sides, so the table’s stays": list(map(str, self.conflicts)),
            "No longer in the text, but left in the campaign": self.left,
        }
        said = {f"{words}:": each for words, each in lists.items() if each}
        doubts = {"In doubt:": list(map(str, self.doubts))} if self.doubts else {}
        return (said or {"Nothing needed changing.": []}) | doubts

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
