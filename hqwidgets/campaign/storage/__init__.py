"""The campaign's file: the only SQL, the format and its upgrades, backups, and hearing of changes."""
