"""A handout's section, to and from the words that players are given."""

from __future__ import annotations

from .editing import with_picture, with_prose
from .phrases import as_line
from .sections import Piece, Section, prose
from .words import passage, web_link


def _pieces(found: Section) -> list[Piece]:
    """Callouts are the Narrator's here too."""
    blocks = (each for each in found.body if each.kind != "callout")
    read = (
        (x, passage("\n".join(found.source.lines[x.start : x.end]), web_link, guarded=True)) for x in blocks
    )
    return [Piece(block.start, block.end, each.words) for block, each in read if each.words]


def handout_words(found: Section) -> str:
    return prose(_pieces(found))


def picture_of(found: Section) -> str:
    """The path of a handout's picture, or of a character's portrait."""
    return next((path for each in found.body if each.kind != "callout" for path in each.pictures), "")


def with_handout_words(text: str, words: str) -> str:
    return with_prose(text, _pieces, words)


def written_handout(title: str, words: str, picture: str) -> str:
    return with_picture(with_handout_words(f"## Handout: {as_line(title)}\n\n", words), picture)
