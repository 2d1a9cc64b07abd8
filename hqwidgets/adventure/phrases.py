"""The grammar within a field: items between commas, each with details in brackets.

Words in straight double quotes are a JSON string, so a name can hold anything.
"""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TypeVar

from ..rules.errors import Refused, suggestion
from ..rules.text import sanitised
from .words import passage, plain

T = TypeVar("T", bound=str)
QUOTED = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*+"')
_LINKS = re.compile(r"\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]\([^()]*+\)")
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
#: A name that has one of these words is quoted, since the grammar gives them a meaning.
_RESERVED = re.compile(
    r"^(x|hero|nobody|base|benched|keyword|flaw|physical|mental|social|no ability|(fully|not) appropriate)$"
    r"|^(under|note|follower|counting)\b|\b(helped|hindered) by\b",
    re.IGNORECASE,
)


def masked(text: str) -> str:
    """The text with quotations and links blanked out to the same length, so they are not read as grammar."""
    unquoted = QUOTED.sub(lambda found: f'"{"_" * (len(found[0]) - 2)}"', text)
    return _LINKS.sub(lambda found: "_" * len(found[0]), unquoted)


def match(pattern: str, text: str) -> list[str] | None:
    """A pattern's groups if it matches the whole text, ignoring case and what quotations and links hold."""
    found = re.fullmatch(pattern, masked(text), re.IGNORECASE)
    return [text[slice(*found.span(n + 1))].strip() for n in range(found.re.groups)] if found else None


def spans(text: str) -> list[tuple[int, int]]:
    """Where each item starts and ends."""
    depth, cuts = 0, [-1]
    for mark in re.finditer("[(),;]", masked(text)):
        depth = max(0, depth + {"(": 1, ")": -1}.get(mark[0], 0))
        if mark[0] in ",;" and not depth:
            cuts.append(mark.start())
    found = ((start + 1, text[start + 1 : end]) for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return [(at + len(x) - len(x.lstrip()), at + len(x.rstrip())) for at, x in found if x.strip()]


def items(text: str) -> list[str]:
    """
    >>> items('Mud (high, 3 abilities); "Salt, and more",')
    ['Mud (high, 3 abilities)', '"Salt, and more"']
    """
    return [text[start:end] for start, end in spans(text)]


def with_items(text: str, changes: dict[int, str]) -> str:
    """A list with some of its items replaced, by their places. An empty one goes, with its comma.

    >>> with_items("Sabre 7W; Command 2W; Sneer 17", {0: "", 2: "Sneer 19"})
    'Command 2W; Sneer 19'
    """
    said, at = "", 0
    for place, (start, end) in enumerate(spans(text)):
        if item := changes.get(place, text[start:end]):
            said += (text[at:start] if said else "") + item
        at = end
    return said


def unquoted(text: str) -> str:
    """A name or a line as it is meant: what its quotation marks hold, or else its visible words."""
    if QUOTED.fullmatch(text):
        with suppress(ValueError):
            return sanitised(json.loads(text))
    return plain(text)


def told(text: str) -> str:
    """As `unquoted`, for a line that players read. What is marked as the Narrator's is left out."""
    may_hide = not QUOTED.fullmatch(text) and (read := passage(text, guarded=True)).aside
    return unquoted(read.words if may_hide else text)


def quoted(text: str) -> str:
    said = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[\u2028\u2029%<`]|(?<=!)\[", lambda found: f"\\u{ord(found[0]):04x}", said)


def as_name(name: str) -> str:
    """A name as it is written in an item, quoted unless it is plain words."""
    return name if _PLAIN.fullmatch(name) and not _RESERVED.search(name) else quoted(name)


def as_line(text: str) -> str:
    """Words as they are written to end a line, quoted unless they would read back unchanged."""
    is_plain = text == told(text).strip("#") and text.isprintable() and not re.search('^"|%%|<!|`', text)
    return text if is_plain else quoted(text)


def detailed(head: str, details: Iterable[object]) -> str:
    said = ", ".join(str(each) for each in details if each)
    return f"{head} ({said})" if said else head


def folded(name: str) -> str:
    """A name for comparing: no case, single spaces, and straight apostrophes, as editors curl only some."""
    return " ".join(name.casefold().replace("’", "'").split())


def one_of(given: str, names: Collection[T], what: str) -> T:
    """The name that is meant, whatever its case."""
    if given in names:
        return given  # type: ignore[return-value]
    by_fold = {folded(each): each for each in names}
    if (found := by_fold.get(folded(given))) is not None:
        return found
    near = suggestion(given[:200], names) or suggestion(given[:200].capitalize(), names)
    choose = f" Choose {', '.join(names)}." if 0 < len(names) <= 8 else ""
    raise Refused(f"“{given[:80]}” is not {what}.{near or choose}")
