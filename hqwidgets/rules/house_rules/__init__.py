"""House rules that a table writes in Python."""
