"""The kinds of contest."""
