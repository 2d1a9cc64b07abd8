"""The things that a campaign saves. Their fields and defaults, down into the rules, are the file format."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from ..rules.character import Ability, Character
from ..rules.contest import Contest, Json
from ..rules.frame import Frame
from ..rules.kinds import kind_of
from ..rules.outcome import Outcome
from ..rules.settings import Settings

T = TypeVar("T")
_adapter: Any = cache(TypeAdapter)

UNNAMED = "Unnamed"  # what a character without a name joins the cast as
#: What a sheet holds besides its name, abilities and points.
DETAILS = tuple(each.name for each in fields(Character) if each.kw_only)


def dump(value: object) -> Json:
    plain: Json = _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    return plain


def load(kind: type[T], plain: object) -> T:
    value: T = _adapter(kind).validate_python(plain)
    return value


AnyContest = Annotated[
    Contest,
    PlainValidator(lambda plain: load(kind_of(plain["kind"]), plain)),
    PlainSerializer(lambda contest: {"kind": contest.kind} | dump(contest)),
]


@dataclass(frozen=True)
class Table:
    """The one record of the campaign as a whole. `bout` is on the table; `waiting` ones were set aside."""

    title: str = ""
    session: int = 1
    settings: Settings = field(default_factory=Settings)
    pool: int = 0
    bout: int | None = None
    waiting: tuple[int, ...] = ()
    scenes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Member:
    """A character in the cast: a hero, or hidden from the players."""

    character: Character
    hidden: bool = False


@dataclass(frozen=True)
class Portrait:
    """Kept under its member's key but apart, so that checking a box does not save the picture again."""

    url: str


@dataclass(frozen=True)
class Bout:
    """A contest at the table, from its framing to its consequences."""

    frame: Frame
    contest: AnyContest | None = None
    extras: tuple[Character, ...] = ()  # the sheets of bare obstacles
    notes: str = ""
    settled: int = 0  # how many verdicts the Narrator has dealt with
    declared: str | None = None
    abandoned: bool = False
    revealed: bool = False
    odds_shown: bool = False
    uses: tuple[int, int] | None = None
    scene: int | None = None  # the one that counts as played because of it

    @property
    def live(self) -> Contest | None:
        """The contest, while the rules are still in charge of it."""
        return None if self.declared or self.abandoned else self.contest

    @property
    def in_play(self) -> bool:
        """Whether it is being framed, or has play to come that the table cannot just leave."""
        return not (self.declared or self.abandoned or (self.contest and self.contest.can_be_left))

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.declared) if self.declared else self.live.outcome if self.live else None

    @property
    def verdicts(self) -> list[tuple[str, str]]:
        if not self.contest:
            return []
        return list(
            self.contest.verdicts_of(Outcome(self.declared)) if self.declared else self.contest.verdicts
        )


@dataclass(frozen=True)
class Scene:
    """A contest prepared ahead, secret until it is started."""

    frame: Frame
    title: str
    notes: str = ""
    played: bool = False


@dataclass(frozen=True)
class Request:
    """What a player asks of the Narrator: a contest, an ability to buy or raise, or a whole new sheet."""

    member: int
    frame: Frame | None = None
    ability: Ability | None = None
    raise_by: int = 0
    character: Character | None = None


Record = Table | Member | Portrait | Bout | Scene | Request
RECORDS: dict[type, str] = {
    Table: "table",
    Member: "cast",
    Portrait: "portraits",
    Bout: "bouts",
    Scene: "scenes",
    Request: "requests",
}
