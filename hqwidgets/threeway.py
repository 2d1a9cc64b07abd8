"""Joining two edits of one thing. Undo, preparing again and bringing words back all stand on this."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Label = Callable[[Any], Hashable]  # what an item is known by while its content changes
_ABSENT: Any = object()
_PHRASE = re.compile(r"\s+|[,;:()]|[+−-]?\d\w*|[^\s,;:()]+(?: (?![+−×-]?\d|×)[^\s,;:()]+)*")
_LISTS = "against party present handouts abilities physical mental social keywords flaws".split()  # noqa: SIM905


class _Edit(NamedTuple):
    """A run of the base, and the run of an edited copy that replaces it."""

    start: int
    end: int
    new_start: int
    new_end: int


def _differences(one: Sequence[Hashable], two: Sequence[Hashable]) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, one, two).get_opcodes())


def _edits(base: Sequence[T], edited: Sequence[T], label: Label) -> Iterator[_Edit]:
    """Each is as small as it can be, so that edits to neighbouring items never clash."""
    for tag, start, end, new_start, new_end in _differences([*map(repr, base)], [*map(repr, edited)]):
        if tag == "equal":
            continue
        labels = [*map(label, base[start:end])], [*map(label, edited[new_start:new_end])]
        for _, a, b, c, d in _differences(*labels):
            pairs = ((a + n, a + n + 1, c + n, c + n + 1) for n in range(b - a))
            for run in pairs if b - a == d - c else [(a, b, c, d)]:
                edit = _Edit(start + run[0], start + run[1], new_start + run[2], new_start + run[3])
                if base[edit.start : edit.end] != edited[edit.new_start : edit.new_end]:
                    yield edit


def hunks(
    base: Sequence[T], ours: Sequence[T], theirs: Sequence[T], *, label: Label = repr
) -> Iterator[tuple[Sequence[T], Sequence[T], Sequence[T]]]:
    """Cut three versions into matching runs: those that nobody changed, that one did, and that both did.

    >>> list(hunks("abc", "Abc", "abd"))
    [('a', 'A', 'a'), ('b', 'b', 'b'), ('c', 'c', 'd')]
    """
    edits = sorted((edit, side) for side, x in enumerate((ours, theirs)) for edit in _edits(base, x, label))
    groups: list[tuple[int, int, list[int]]] = []  # a run of the base, and how much longer each side makes it
    for edit, side in edits:
        if not (groups and (edit.start < groups[-1][1] or edit[:2] == groups[-1][:2])):
            groups.append((edit.start, edit.end, [0, 0]))
        start, end, growth = groups[-1]
        growth[side] += (edit.new_end - edit.new_start) - (edit.end - edit.start)
        groups[-1] = start, max(end, edit.end), growth
    at, one, two = 0, 0, 0
    for start, end, growth in (*groups, (len(base), len(base), [0, 0])):
        for length, more_ours, more_theirs in ((start - at, 0, 0), (end - start, *growth)):
            ends = at + length, one + length + more_ours, two + length + more_theirs
            if ends != (at, one, two):
                yield base[at : ends[0]], ours[one : ends[1]], theirs[two : ends[2]]
            at, one, two = ends


def label_of_line(line: str) -> str:
    """A field is known by its label, a row by its first cell, a quotation as one, and the rest as prose."""
    if line.startswith("|"):
        return f"row “{line.split('|')[1].strip()[:40]}”"
    label, colon, _ = line.partition(":")
    is_field = colon and label.lstrip().startswith(("- ", "* ", "+ "))
    return label.strip(" -*+_").casefold() if is_field else line[:1] if line[:1] in ">#\r\n" else "prose"


def phrases(line: str) -> list[str]:
    """The names, numbers and marks in a field that is a list. Any other text changes only as a whole.

    >>> phrases("- Against: Cold Mud (very high)")
    ['- Against', ':', ' ', 'Cold Mud', ' ', '(', 'very high', ')']
    """
    return _PHRASE.findall(line) if label_of_line(line) in _LISTS and "\n" not in line.strip() else [line]


def _joined_lines(base: str, ours: str, theirs: str) -> str:
    if base in (ours, theirs):
        return theirs if ours == base else ours
    return "".join(
        "".join(two if one == was else one) for was, one, two in hunks(*map(phrases, (base, ours, theirs)))
    )


def _label_of_item(item: object) -> Hashable:
    return item["key"] if isinstance(item, dict) and "key" in item else repr(item)


def joined(base: Any, ours: Any, theirs: Any) -> Any:
    r"""JSON with both sides' changes. Where both changed one value or one line of text, ours stays.

    >>> joined({"n": 1, "text": "a\nb\n"}, {"n": 1, "text": "A\nb\n"}, {"n": 2, "text": "a\nB\n"})
    {'n': 2, 'text': 'A\nB\n'}
    """
    if ours == base:
        return theirs
    versions = base, ours, theirs
    if theirs in (base, ours):
        return ours
    if all(isinstance(each, dict) for each in versions):
        fields = {x: joined(*(each.get(x, _ABSENT) for each in versions)) for x in ours | theirs}
        return {field: value for field, value in fields.items() if value is not _ABSENT}
    if all(isinstance(each, str) for each in versions):
        lines = hunks(*(each.splitlines(keepends=True) for each in versions), label=label_of_line)
        return "".join(_joined_lines(*map("".join, run)) for run in lines)
    if all(isinstance(each, list) for each in versions):
        return [item for run in hunks(*versions, label=_label_of_item) for item in _joined_run(*run)]
    return ours


def _joined_run(base: Sequence[Any], ours: Sequence[Any], theirs: Sequence[Any]) -> Sequence[Any]:
    if len(base) == len(ours) == len(theirs):
        return [joined(*each) for each in zip(base, ours, theirs, strict=True)]
    if not base:
        return [*ours, *(each for each in theirs if each not in ours)]
    return theirs if ours == base else ours
