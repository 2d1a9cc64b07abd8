"""The one error that users are meant to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from traceback import extract_tb
from typing import Literal

_PACKAGE = str(Path(__file__).parents[1])


class Refused(ValueError):
    """Something was not done and nothing changed. The message says why, in words fit for the table."""

    def _render_traceback_(self) -> list[str]:
        """A notebook's traceback: the user's line and the message, without this package's calls."""
        theirs = list(
            takewhile(lambda at: not at.filename.startswith(_PACKAGE), extract_tb(self.__traceback__))
        )
        return [*(f"Line {at.lineno}: {at.line}" for at in theirs[-1:]), f"Refused: {self}"]


def suggestion(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the name nearest to a misspelt one, or nothing."""
    return "".join(f" Try {near}." for near in get_close_matches(name, list(names), n=1))


@contextmanager
def using_file(path: object, how: Literal["read", "written"]) -> Iterator[None]:
    """Refuse, with the system's own reason, if the file cannot be used."""
    try:
        yield
    except OSError as error:
        raise Refused(f"{path} cannot be {how}: {error.strerror}.") from error
