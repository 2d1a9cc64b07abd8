"""What the records mean at the table: contests, their moves, scenes and the shared pool."""
