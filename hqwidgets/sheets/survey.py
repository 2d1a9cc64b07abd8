"""The stat blocks of a long PDF, for the Narrator to choose among."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ..rules.text import sanitised
from .load import printed_in, read_printed
from .party import Party
from .pdf import pdf_pages, rated_pages, runs_of
from .text.build import read_lines
from .text.lines import clean_lines


class Found(NamedTuple):
    name: str
    abilities: int
    pages: range


def survey(name: str, data: bytes) -> tuple[int, list[Found]]:
    """How many pages a PDF has, and its blocks."""
    count, rated = rated_pages(name, data)
    if printed := [(page, each) for page, links in printed_in(name, data, None).items() for each in links]:
        sheets = ((page, x) for page, link in printed for x in read_printed([link]).characters)
        return count, [Found(x.name, len(x.abilities), range(page, page + 1)) for page, x in sheets]
    pages = {each for page in rated for each in (page - 1, page) if each}  # a name may be a page before
    written = {at: lines for run in runs_of(pages) for at, lines in pdf_pages(name, data, run).items()}
    return count, list(_blocks(written))


def _blocks(written: dict[int, list[str]]) -> Iterator[Found]:
    numbers, ends = list(written), list(accumulate(map(len, written.values())))
    text = "\n".join(line for lines in written.values() for line in lines)
    read_lines(clean_lines(sanitised(text)), party := Party())
    for sheet in (each for each in party.drafts if each.entries):
        first, last = (numbers[bisect_right(ends, x - 1)] for x in (sheet.line, max(sheet.last, sheet.line)))
        yield Found(sheet.name, len(sheet.entries), range(first, last + 1))
