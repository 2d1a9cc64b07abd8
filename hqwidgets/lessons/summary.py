"""The rules on two printed pages."""

from __future__ import annotations

from string import Template

from ..campaign.story.rulebook import rules, worded
from ..rules.editions.settings import Settings
from .prose import read

#: For a table with coins and for one without: each page's title, and the topic that opens the second.
_PAGES = ("Heroes and coins", "The d20", "d20"), ("Heroes and contests", "The longer story", "recovery")


def summary_page(settings: Settings) -> str:
    """A whole HTML document that needs no other file."""
    sections = {
        each["topic"]: f"<section><h2>{each['title']}</h2>{each['html']}</section>"
        for each in rules(settings)
    }
    credits, (first, second, fold) = sections.pop("credits"), _PAGES["coins" not in sections]
    bodies, place = list(sections.values()), list(sections).index(fold)
    return Template(read("data/summary.html")).substitute(
        preset=worded("$based_on__", settings),
        first=first,
        second=second,
        front="".join(bodies[:place]),
        back="".join(bodies[place:]),
        credits=credits,
    )
