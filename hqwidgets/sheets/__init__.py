"""Characters in and out: text, tables, documents, Foundry VTT and print."""

from .load import load_characters, read_character, read_file, read_text
from .reading import Doubt, Reading

__all__ = ["Doubt", "Reading", "load_characters", "read_character", "read_file", "read_text"]
