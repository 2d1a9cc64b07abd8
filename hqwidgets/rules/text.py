"""People's words, sanitised once, where they enter the game."""

import re
from collections.abc import Callable
from itertools import count
from unicodedata import bidirectional

from .errors import Refused

MAX_NAME = 200

# Control characters, non-characters, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ufdd0-\ufdef\ufffe\uffff]"
)
_ODD_SPACE = re.compile("[\x0b\x0c\x1c-\x1f\x85]")


def sanitised(text: str) -> str:
    r"""Text that any page, file or terminal can carry. Half an emoji becomes the replacement character.

    >>> sanitised("Maren\ud83d \x1b[1m\u202e")
    'Maren� [1m'
    """
    if text.isprintable():
        return text
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _UNPRINTABLE.sub("", _ODD_SPACE.sub(lambda found: "\n" if found[0] in "\x0b\x0c" else " ", whole))


def tidy_name(name: str, what: str) -> str:
    """A name on one line, within the limit."""
    if len(name) > MAX_NAME:
        raise Refused(f"The name of {what} can have {MAX_NAME} characters at most: “{name[:40]}…”.")
    return " ".join(sanitised(name).split())


def numbered(name: str, is_taken: Callable[[str], bool], form: str = "{} ({})") -> str:
    """The name, or else the first of "Name (2)", "Name (3)" and so on that is free."""
    names = (form.format(name[: MAX_NAME - 7], number) if number > 1 else name for number in count(1))
    return next(each for each in names if not is_taken(each))


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or f'{noun}s'}"


def listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def before_a_number(words: str) -> str:
    """The words, with a left-to-right mark after Hebrew or Arabic so that a following "3W2" stays whole."""
    return words + "\u200e" * any(bidirectional(each) in ("R", "AL") for each in words)


def as_toml(text: str) -> str:
    """Pasted text made fit for TOML: plain line endings, and no no-break spaces round an equals sign."""
    return re.sub(r"(?m)^(\w+)[ \xa0]*=[ \xa0]*", r"\1 = ", re.sub(r"\r\n?", "\n", text))
