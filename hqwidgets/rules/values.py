"""A fast `replace` for the rules' dataclasses, since a rehearsal makes a million changed copies."""

from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["replace"]

T = TypeVar("T")

if TYPE_CHECKING:  # the type checker can check the fields given to the standard one
    from dataclasses import replace
else:

    def replace(value: T, /, **changes: Any) -> T:
        """As `dataclasses.replace` in a fifth of the time, since it skips `__init__`.

        Do not use it for a change that `__post_init__` must see, or that a cached property depends on.
        """
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
