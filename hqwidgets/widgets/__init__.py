"""Thin anywidget classes. Views go down in a trait, commands come up as messages."""
