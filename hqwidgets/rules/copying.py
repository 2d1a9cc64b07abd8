"""Quick changed copies of the rules' dataclasses, since a rehearsal makes a million of them."""

from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["copy_with"]

T = TypeVar("T")

if TYPE_CHECKING:  # so that the type checker checks the fields, as it does for the standard function
    from dataclasses import replace as copy_with
else:

    def copy_with(value: T, /, **changes: Any) -> T:
        """As `dataclasses.replace` in a fifth of the time, since it skips `__init__`.

        Do not use it for a change that `__post_init__` must see, or that a cached property depends on.
        """
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
