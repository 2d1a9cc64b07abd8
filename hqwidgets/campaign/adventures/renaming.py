"""A section that names people and handouts as they were at one moment, made to name them as at another."""

from collections.abc import Callable, Mapping
from typing import Any

from ...adventure.contestants import Cast
from ...adventure.contests import restated
from ...adventure.editing import with_field
from ...adventure.outline import bare_name, named_in
from ...adventure.phrases import as_name
from ...adventure.sections import section

Handouts = tuple[Mapping[str, int], Mapping[int, str]]  # keys by folded title, and titles by key


def _relisted(
    text: str,
    label: str,
    keys: Mapping[str, Any],
    names: tuple[Mapping[Any, str], ...],
    write: Callable[[Any], str],
) -> str:
    def now(source: str) -> str:
        key, (before, after) = keys.get(bare_name(source)), names
        return source if key is None or before[key] == after.get(key) else write(key) if key in after else ""

    sources = [source for _, source in named_in(section(text), label, keys)]
    new = list(map(now, sources))
    return text if new == sources else with_field(text, label, ", ".join(filter(None, new)))


def renamed(text: str, casts: tuple[Cast, Cast], handouts: tuple[Handouts, Handouts]) -> str:
    """Anyone or anything that is gone by the second moment is taken out."""
    (before, after), ((keys, old_titles), (_, titles)) = casts, handouts
    text = _relisted(
        restated(text, before, after), "Present", before.keys, (before.names, after.names), after.listed
    )
    for label in ("Handouts", "Opens with"):
        text = _relisted(text, label, keys, (old_titles, titles), lambda key: as_name(titles[key]))
    return text
