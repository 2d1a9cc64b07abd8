"""A handout's section, to and from the words that players are given."""

from .editing import PRIVATE_FROM_HERE, as_callout, picture_mark, spliced, with_picture, with_prose
from .sections import Piece, Section, as_heading, prose, section


def _pieces(found: Section) -> list[Piece]:
    return [Piece(block.start, block.end, each.words) for block, each in found.given if each.words]


def handout_words(found: Section) -> str:
    return prose(_pieces(found))


def picture_of(found: Section) -> str:
    """The path of a handout's picture, or of a character's portrait."""
    return next((path for _, each in (found.given if found.pictures else ()) for path in each.pictures), "")


def with_handout_words(text: str, words: str) -> str:
    for block, each in reversed(section(text).given):
        if each.words and each.aside and each.words not in words:  # keep the block's private part
            aside = f"{PRIVATE_FROM_HERE}\n\n{each.aside}" if each.turns_private else as_callout(each.aside)
            pictures = map(picture_mark, each.pictures)
            text = spliced(text, block.start, block.end, "\n\n".join([each.words, *pictures, aside]))
    return with_prose(text, _pieces, words)


def written_handout(title: str, words: str, picture: str) -> str:
    return with_picture(with_handout_words(f"## Handout: {as_heading(title)}\n\n", words), picture)
