"""How much is read at once. The limits on one character are in the rules."""

from ..rules.errors import Refused

MAX_FILE = 5 * 1024 * 1024
MAX_PDF = 100 * 1024 * 1024  # most of a book is pictures, which are never opened
MAX_PAGES = 100
MAX_TAGS = 200_000
MAX_LINES = 50_000
MAX_COLUMNS = 1_000
MAX_CHARACTERS = 1_000


def check_size(size: int, what: str, limit: int = MAX_FILE) -> None:
    if size > limit:
        raise Refused(f"{what} is past the limit of {limit // 1024**2} MB.")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refused(f"This is past the limit of {limit:,} {what}.")
