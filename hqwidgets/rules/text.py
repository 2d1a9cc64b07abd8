"""People's words, sanitised once, where they enter the game."""

import re
from unicodedata import bidirectional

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


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or f'{noun}s'}"


def listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def before_a_number(words: str) -> str:
    """Hebrew or Arabic words with a mark after them, so that "3W2" does not lose its 3 to their direction."""
    return words + "\u200e" * any(bidirectional(each) in ("R", "AL") for each in words)
