"""Editions as data: the settings, the presets beside this file, and a table's own file of rules."""
