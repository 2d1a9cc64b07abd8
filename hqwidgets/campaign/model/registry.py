"""Functions that a page may call by name, each open to certain seats and with its arguments checked."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, Protocol, TypedDict, TypeVar, Unpack

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, validate_call

from ...rules.contest.frame import MAX_SAYING
from ...rules.errors import Refused
from ...rules.sheet.character import MAX_PROSE
from ...rules.text import MAX_NAME, sanitised
from .seats import Role, Seat

ONLY_THE_NARRATOR = "Only the Narrator can do that."


_SANITISED = BeforeValidator(lambda text: sanitised(text) if isinstance(text, str) else text)
#: It has room for a follower's name and an ability's.
Name = Annotated[str, Field(max_length=2 * MAX_NAME + 2), _SANITISED]
Saying = Annotated[str, Field(max_length=MAX_SAYING), _SANITISED]
Prose = Annotated[str, Field(max_length=MAX_PROSE), _SANITISED]
Text = Annotated[str, Field(max_length=5_000_000), _SANITISED]  # as much of an adventure as there can be
Number = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=99)]
Id = Annotated[int, Field(ge=0, lt=2**53)]
#: A character or an ability. Pages give its key, which outlasts a rename; programs may give its name.
Named = Annotated[int, Field(gt=-(2**53), lt=2**53, strict=True)] | Name

_PLAIN_WORDS = {
    "int_parsing": "It should be a whole number",
    "int_type": "It should be a whole number",
    "int_from_float": "It should be a whole number",
    "greater_than_equal": "It can be {ge} at least",
    "less_than_equal": "It can be {le} at most",
    "string_too_long": "It can have {max_length} characters at most",
    "too_long": "It can have {max_length} at most",
    "string_type": "It should be text",
}


def explain(error: ValidationError, parameters: tuple[str, ...] = ()) -> Refused:
    """What is wrong, in plain words. `parameters` name the arguments that were given by position."""
    errors = error.errors(include_input=False)
    # A value that fits neither half of a union has an error for each, and the half of its own type says most.
    first = next((each for each in errors if not each["type"].endswith("_type")), errors[0])
    context, (argument, *within) = first.get("ctx", {}), first["loc"] or ("value",)
    if isinstance(context.get("error"), Refused):
        return Refused(context["error"])
    named = parameters[argument] if isinstance(argument, int) and argument < len(parameters) else argument
    fields = [part for part in within if isinstance(part, str) and part.isidentifier() and part.islower()]
    where = " ".join([str(named), *(each for each in fields if each not in ("int", "str"))]).replace("_", " ")
    message = _PLAIN_WORDS.get(first["type"], "").format(**context) or first["msg"].replace("Input", "It")
    return Refused(f"Check the {where[:80]}. {message}.")


class Seated(Protocol):
    @property
    def seat(self) -> Seat: ...


S = TypeVar("S", bound=Seated)
P = ParamSpec("P")
T = TypeVar("T")


class Traits(TypedDict, total=False):
    """What the pages and their connections need to know of a command or a question."""

    repeats: bool  # sending it twice does it twice, so a second tap is never taken for a slip
    pieces: Collection[str]  # the lone widgets whose Undo takes it back
    opens_contest: bool  # it gives the key of a new bout, which a lone board then follows
    of_pages: bool  # it takes what only a page has, such as an upload, so no program's method makes it
    in_text: bool  # a tap's way to an edit that a program makes by giving the scene's whole text
    lasts: bool  # a question that changes what its page is sent, and so is asked again on reconnecting


class Registered(Generic[S, P, T]):
    """A function that checks the seat and its arguments, whether a page or Python calls it."""

    def __init__(
        self, function: Callable[Concatenate[S, P], T], roles: tuple[Role, ...], traits: Traits
    ) -> None:
        self.function, self.name, self.roles, self.traits = function, function.__name__, roles, traits

    @cached_property
    def _checked(self) -> Callable[Concatenate[S, P], T]:
        return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(self.function)

    def __call__(self, subject: S, /, *arguments: P.args, **named: P.kwargs) -> T:
        if subject.seat.role not in self.roles:
            raise Refused(ONLY_THE_NARRATOR)
        try:
            return self._checked(subject, *arguments, **named)
        except ValidationError as error:
            raise explain(error, self.function.__code__.co_varnames) from None


class Registry(dict[str, Registered[S, ..., Any]]):
    def __call__(
        self, *roles: Role, **traits: Unpack[Traits]
    ) -> Callable[[Callable[Concatenate[S, P], T]], Registered[S, P, T]]:
        """Register a function for the Narrator, and for these other roles."""

        def register(function: Callable[Concatenate[S, P], T]) -> Registered[S, P, T]:
            self[function.__name__] = registered = Registered(function, ("narrator", *roles), traits)
            return registered

        return register

    def traits_of(self, name: object) -> Traits:
        return self[name].traits if isinstance(name, str) and name in self else {}

    def __missing__(self, name: str) -> Registered[S, ..., Any]:
        raise Refused(f"“{sanitised(name[:40])}” is not something that can be done here.")
