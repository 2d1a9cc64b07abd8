"""The rules, taught by playing them. Prose lives in data files; every answer and figure comes from the rules.

>>> LESSONS[:3]
('hero', 'coins', 'abilities')
"""

__all__ = ["LESSONS"]

LESSONS = (
    "hero",
    "coins",
    "abilities",
    "endings",
    "allies",
    "d20",
    "ties",
    "lower",
    "higher",
    "masteries",
    "augments",
    "group",
    "scored",
    "wagered",
    "questworlds",
    "modifiers",
    "fortunes",
    "advancement",
    "sequences",
    "healing",
    "climax",
    "chained",
)
"""The names of the lessons, in the course's order."""
