"""How a sheet is made and how it changes: creation, advances, and a new sheet in place of the old."""
