"""Characters in and out: text, tables, documents, Foundry VTT and print."""

from ..rules.growth.creation import Budget, budget
from .limits import MAX_FILE
from .load import load_characters, read_character, read_file, read_text
from .plain import to_text
from .printing import to_html
from .reading import Doubt, Reading
from .spreadsheets import to_csv, to_xlsx

__all__ = [
    "MAX_FILE",
    "Budget",
    "Doubt",
    "Reading",
    "budget",
    "load_characters",
    "read_character",
    "read_file",
    "read_text",
    "to_csv",
    "to_html",
    "to_text",
    "to_xlsx",
]
