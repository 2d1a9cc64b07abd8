"""The rules on two printed pages: heroes and coins on the first, the d20 on the second."""

from __future__ import annotations

from string import Template

from ..rules.settings import Settings
from .prose import read
from .rulebook import rules, worded

_FIRST_PAGE = ("heroes", "coins", "endings", "coup")


def summary_page(settings: Settings) -> str:
    """A whole HTML document that needs no other file."""
    sections = {
        each["topic"]: f"<section><h2>{each['title']}</h2>{each['html']}</section>"
        for each in rules(settings)
    }
    credits, front = sections.pop("credits"), [sections.pop(topic) for topic in _FIRST_PAGE]
    return Template(read("data/summary.html")).substitute(
        preset=worded("$based_on__", settings),
        front="".join(front),
        back="".join(sections.values()),
        credits=credits,
    )
