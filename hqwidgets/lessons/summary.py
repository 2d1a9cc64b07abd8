"""The rules on two printed pages."""

from bisect import bisect
from itertools import accumulate
from string import Template

from ..campaign.story.rulebook import rules, worded
from ..rules.editions.settings import Settings
from .prose import read


def summary_page(settings: Settings) -> str:
    """A whole HTML document that needs no other file."""
    sections = {
        each["topic"]: f"<section><h2>{each['title']}</h2>{each['html']}</section>"
        for each in rules(settings)
    }
    credits, bodies = sections.pop("credits"), list(sections.values())
    if "coins" in sections:
        first, second, place = "Heroes and coins", "The d20", list(sections).index("d20")
    else:
        ends = list(accumulate(map(len, bodies)))
        first, second, place = "Heroes and contests", "The longer story", bisect(ends, ends[-1] / 2) + 1
    return Template(read("data/summary.html")).substitute(
        preset=worded("$based_on__", settings),
        first=first,
        second=second,
        front="".join(bodies[:place]),
        back="".join(bodies[place:]),
        credits=credits,
    )
