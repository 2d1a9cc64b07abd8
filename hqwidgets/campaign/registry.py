"""Named functions that a page may call, each open to certain seats and with its arguments checked."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, ValidationError, validate_call

from ..rules.character import MAX_NAME, MAX_PROSE
from ..rules.errors import Refused
from .seats import Seat

F = TypeVar("F", bound=Callable[..., Any])

MAX_SAYING = 500
Name = Annotated[str, Field(max_length=2 * MAX_NAME + 2)]  # room for a follower's name and their ability's
Saying = Annotated[str, Field(max_length=MAX_SAYING)]
Prose = Annotated[str, Field(max_length=MAX_PROSE)]
Number = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=99)]
Key = Annotated[int, Field(ge=0, lt=2**53)]


def explain(error: ValidationError) -> Refused:
    """The first thing wrong, in plain words."""
    first = error.errors(include_input=False)[0]
    cause = first.get("ctx", {}).get("error")
    where = " ".join(str(part).replace("_", " ") for part in first["loc"] if isinstance(part, str))
    message = first["msg"].replace("String should", "It should").replace("Input should", "It should")
    return cause if isinstance(cause, Refused) else Refused(f"Check the {where[:80] or 'value'}. {message}.")


@cache
def _checked(function: Callable[..., Any]) -> Callable[..., Any]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)


class Registry:
    def __init__(self) -> None:
        self._entries: dict[str, tuple[Callable[..., Any], tuple[str, ...]]] = {}

    def __call__(self, *roles: str) -> Callable[[F], F]:
        """Register a function for the Narrator, and for these other roles."""

        def register(function: F) -> F:
            self._entries[function.__name__] = function, ("narrator", *roles)
            return function

        return register

    def call(self, name: str, seat: Seat, subject: object, arguments: Mapping[str, Any]) -> Any:
        if name not in self._entries:
            raise Refused(f"“{name[:40]}” is not something that can be done here.")
        function, roles = self._entries[name]
        if seat.role not in roles:
            raise Refused("Only the Narrator can do that.")
        try:
            return _checked(function)(subject, **arguments)
        except ValidationError as error:
            raise explain(error) from None


command = Registry()
query = Registry()
