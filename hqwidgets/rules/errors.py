"""The one error that users are meant to read."""


class Refused(ValueError):
    """Something was not done and nothing changed. The message says why, in words fit for the table."""
