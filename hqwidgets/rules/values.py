"""Changed copies of the rules' values, of which a rehearsal makes a million."""

from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["replace"]

T = TypeVar("T")

if TYPE_CHECKING:  # which knows each class's fields
    from dataclasses import replace
else:

    def replace(value: T, /, **changes: Any) -> T:
        """As `dataclasses.replace` in a fifth of the time, since it neither checks nor works anything out.

        So it is not for a change that `__post_init__` must see, or that a cached property rests on.
        """
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
