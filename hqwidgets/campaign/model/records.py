"""The things that a campaign saves. Their fields and defaults, down into the rules, are the file format.

Records refer to characters and abilities by key. A bare obstacle's key is below 0, and good for one contest.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from ...rules.aftermath.consequence import Consequence
from ...rules.contest.frame import Augment, Frame
from ...rules.contest.state import ContestState, Verdict
from ...rules.editions.settings import Settings
from ...rules.growth.advances import Advance
from ...rules.kinds.known import saved_kind
from ...rules.outcome import Outcome
from ...rules.rolls import Roll
from ...rules.sheet.character import Ability, Character, Key
from ...rules.sheet.character import Standing as Standing
from ...rules.sheet.condition import Condition

T = TypeVar("T")
_adapter: Any = cache(TypeAdapter)


UNNAMED = "Unnamed"  # what a character without a name joins the cast as


def dump(value: object) -> dict[str, Any]:
    plain: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    return plain


def load(kind: type[T], plain: object) -> T:
    """An unknown field is an error, since saving the record again would lose it."""
    value: T = _adapter(kind).validate_python(plain, extra="forbid")
    return value


AnyContest = Annotated[
    ContestState,
    PlainValidator(
        lambda plain: load(saved_kind(plain["kind"]), {k: plain[k] for k in plain.keys() - {"kind"}})
    ),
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
    heading: int | None = None  # the bout of the chronicle's latest heading; 0 for a scene or a session
    scene: int | None = None  # the one being played
    showing: tuple[int, ...] = ()  # the handouts being held up, the latest last
    aloud: tuple[int, ...] = ()  # the words being held up, the latest last
    coins_played: bool = False  # until then, a table that plays the d20 is shown no boxes
    coaching: bool = False
    club: bool = False  # whether it holds only learners, who all come by the screen's link


@dataclass(frozen=True)
class Member:
    """A character in the cast. Their `standing` says what the players see, and only heroes have seats."""

    character: Character
    hidden: bool = False
    keys_used: int = 0  # for abilities, so that a new one never gets a removed one's
    earned: tuple[int, ...] = ()  # the abilities gained in play, which outlast a new sheet
    role: Literal["known", "community", "retired"] | None = None  # of one who is neither hidden nor a hero
    unnamed: bool = False  # whether the name only holds a seat, until its player makes their hero
    began: tuple[Standing, int] | None = None  # a foe's standing and points before any play
    raised: tuple[int, ...] = ()  # the abilities raised this session, where each can be only once

    @property
    def standing(self) -> Standing:
        return "hidden" if self.hidden else self.role or "hero"

    def with_standing(self, standing: Standing) -> Member:
        role = None if standing == "hero" or standing == "hidden" else standing
        return replace(self, hidden=standing == "hidden", role=role)

    @property
    def is_hero(self) -> bool:
        return self.standing == "hero"

    @property
    def sheet_is_public(self) -> bool:
        return self.standing in ("hero", "community")

    @property
    def name_is_public(self) -> bool:
        """Their portrait and description are as public as their name."""
        return self.standing != "hidden"


@dataclass(frozen=True)
class Portrait:
    """Kept under its member's key but apart, so that checking a box does not save the picture again."""

    url: str
    clean: bool = False  # of all but its pixels. Formats 1 and 2 kept a file as it was given


@dataclass(frozen=True)
class Writing:
    """Someone's words, kept under their owner's key but apart, so that undoing play never touches them.

    Without one, the text in the owner's record stands, which is where earlier formats and exports have it.
    """

    text: str


class Description(Writing): ...


class Notes(Writing): ...


class Secrets(Writing): ...


class TypedGoal(Writing):
    """A bout's. Undo takes its goal back with its play, and this is what it can be brought back from."""


class HandoutTitle(Writing): ...


class HandoutText(Writing): ...


@dataclass(frozen=True)
class Applied:
    """A consequence that is on a sheet, cut down to what it changed, so that an override can take it back."""

    consequence: Consequence
    verdict: int  # the place of the one that earned it
    session: int
    public: bool  # whether the table was told
    mended: Condition | None = None


@dataclass(frozen=True)
class Bout:
    """A contest at the table, from its framing to its consequences."""

    frame: Frame
    contest: AnyContest | None = None
    extras: dict[int, Character] = field(default_factory=dict)  # the sheets of bare obstacles
    settled: int = 0  # how many verdicts the Narrator has dealt with
    lapsed: int = 0  # how many were earned in a session that has ended
    declared: str | None = None
    abandoned: bool = False
    revealed: bool = False
    odds_shown: bool = False
    uses: tuple[int, int] | None = None
    scene: int | None = None  # the scene that this contest was started from
    replay: bool = False  # whether that scene had been played before
    session: int | None = None  # in which it began. Format 1 did not say
    applied: tuple[Applied, ...] = ()
    rolls: tuple[Roll, ...] | None = None  # all so far. Formats 1 and 2 did not keep them

    @property
    def live(self) -> ContestState | None:
        """The contest, while the rules are still in charge of it."""
        return None if self.declared or self.abandoned else self.contest

    @cached_property  # every view asks it of each contest that waits
    def over(self) -> bool:
        return bool(self.declared or self.abandoned or (self.contest and self.contest.over))

    @property
    def in_play(self) -> bool:
        """Whether it is being framed, or has play to come that the table cannot just leave."""
        return not (self.over or (self.contest and self.contest.can_be_left))

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.declared) if self.declared else self.live.outcome if self.live else None

    @property
    def verdicts(self) -> list[Verdict]:
        if self.contest and self.declared:
            return [*self.contest.firm_verdicts, *self.contest.verdicts_of(Outcome(self.declared))]
        return list(self.contest.verdicts) if self.contest else []

    @property
    def everyone(self) -> list[Key]:
        if self.contest:
            return [each.key for each in self.contest.everyone]
        return [entry.who for entry in self.frame.entries]


@dataclass(frozen=True)
class Scene:
    """A section of an adventure's text, as it is written. Any of them can be started as a scene."""

    text: str
    place: Fraction  # among all the campaign's sections, so that moving one changes no other
    adventure: int = 0  # or 0 for the campaign's own
    describes: int = 0  # the member or the handout, if it is a character's or a handout's
    serials: tuple[int, ...] = ()  # lasting numbers for its contests, if they are not 0, 1, 2 and so on
    played: bool = False
    bouts: dict[int, int] = field(default_factory=dict)  # the latest of each contest, by its serial


@dataclass(frozen=True)
class Telling:
    """A scene as the table was told it, once. A line of the chronicle marks its place."""

    scene: int
    title: str
    text: str = ""


@dataclass(frozen=True)
class Aloud:
    """Words as they were shown, once. A line of the chronicle marks their place."""

    text: str
    scene: int = 0  # the section that they are from
    to: int = 0  # one hero's player, or 0 for everyone


@dataclass(frozen=True)
class Note:
    """An entry in the journal. A line of the chronicle marks its place. A removed one has no text."""

    text: str
    secret: bool = False  # from all but the Narrator and its author
    author: int = 0  # a hero, or 0 for the Narrator
    number: int = 0  # counts one player's notes. Players get this, since gaps in keys would reveal secrets
    by: str = ""  # its author's name when it was written, for once they are hidden or gone
    to: int = 0  # the hero whose player may also read a secret one of the Narrator's
    bout: int = 0  # the contest that it tells the story of
    at: str = ""  # when it was written, in ISO form. Formats 1 to 3 did not say


@dataclass(frozen=True)
class Handout:
    """Markdown and a picture, secret until it has an audience."""

    title: str
    text: str = ""
    picture: int = 0


@dataclass(frozen=True)
class Audience:
    """Who has a handout. Kept under its key but apart, so that undoing a showing never touches its words."""

    everyone: bool = False
    given: tuple[int, ...] = ()  # the heroes whose players were shown it alone
    order: int = 0  # 1 for the first handout shown, 2 for the next, and 0 while it is secret
    showings: tuple[int, ...] = ()  # to whom it has been held up, each time: a hero, or 0 for everyone


@dataclass(frozen=True)
class Picture:
    """A handout's, or an adventure's. Its key is a digest of it, so that a page need ask for it only once."""

    url: str
    clean: bool = False  # of all but its pixels. One that is written into a text is kept as it was given


@dataclass(frozen=True)
class Notice:
    """What one player must hear. It is there until they have seen it."""

    member: int
    text: str
    passing: bool = False  # it is about their turn, so their next move shows that they have heard


@dataclass(frozen=True)
class Help:
    """An augment that a player offers `to` a hero in a bout."""

    bout: int
    to: int
    augment: Augment


@dataclass(frozen=True)
class Request:
    """What a player asks of the Narrator: one of the things below."""

    member: int
    frame: Frame | None = None
    ability: Ability | None = None
    raise_by: int = 0
    character: Character | None = None
    advance: Advance | None = None
    plot_edit: tuple[str, int] | None = None  # the fact, and its cost
    help: Help | None = None


Players = Literal["see", "set"] | None  # what they may do with a value. With None it is secret


@dataclass(frozen=True)
class Value:
    """Something of the table's own, such as a clock. It is kept as JSON text, so that Undo takes it whole."""

    name: str
    text: str
    players: Players = None

    def __post_init__(self) -> None:
        json.loads(self.text)


@dataclass(frozen=True)
class Prepared:
    """An adventure, or a program's call of `add_scene` or `add_handout`, as it was last prepared."""

    source: Literal["adventure", "scene", "handout"]
    title: str
    texts: dict[int, str] = field(default_factory=dict)  # of its sections, to merge against
    rules: str = "lite"  # the preset that it named, or the text of its file of rules
    #: By what the text calls each: its key, the digest of its file, and that file's path.
    pictures: dict[str, tuple[int, int, str]] = field(default_factory=dict)
    call: str = ""  # a digest of the call's arguments
    keys: dict[str, int] = field(default_factory=dict)  # of the things that a call named


@dataclass(frozen=True)
class Learnt:
    """One person's way through one lesson, with their first answer to each question by its id."""

    reached: int = 0
    finished: bool = False
    answers: dict[int, bool] = field(default_factory=dict)

    def merged(self, other: Learnt) -> Learnt:
        """The same in either order. Where two differ on one question, the miss stands."""
        both = sorted({*self.answers, *other.answers})
        answers = {each: self.answers.get(each, True) and other.answers.get(each, True) for each in both}
        return Learnt(max(self.reached, other.reached), self.finished or other.finished, answers)


@dataclass(frozen=True)
class Learner:
    """A hero's player, or else a `guest`: the Narrator, the shared screen, or a club's device by its id."""

    member: int = 0
    guest: str = ""
    name: str = ""
    lessons: dict[str, Learnt] = field(default_factory=dict)
    told: tuple[str, ...] = ()  # by the coach
    coached: bool = True


Record = (
    Table
    | Member
    | Portrait
    | Writing
    | Bout
    | Scene
    | Request
    | Note
    | Handout
    | Audience
    | Picture
    | Telling
    | Aloud
    | Notice
    | Prepared
    | Learner
    | Value
)
WRITINGS: dict[str, type[Writing]] = {"description": Description, "notes": Notes, "secrets": Secrets}
#: The fields of a handout that are saved as writings. A state puts them together again.
WORDS: dict[str, type[Writing]] = {"title": HandoutTitle, "text": HandoutText}
OF_A_HANDOUT: tuple[type, ...] = (Handout, *WORDS.values())
RECORDS: dict[type[Any], str] = {
    Table: "table",
    Member: "cast",
    Portrait: "portraits",
    Description: "descriptions",
    Notes: "notes",
    Secrets: "secrets",
    Bout: "bouts",
    Scene: "scenes",
    Request: "requests",
    Note: "journal",
    Handout: "handouts",
    Audience: "audiences",
    Picture: "pictures",
    Telling: "tellings",
    Aloud: "read_aloud",
    Notice: "notices",
    Prepared: "prepared",
    Learner: "learners",
    TypedGoal: "typed_goals",
    HandoutTitle: "handout_titles",
    HandoutText: "handout_texts",
    Value: "values",
}
#: Undo leaves the whole of one of these alone if any of it has been rewritten since.
OWN_WORDS: tuple[type[Record], ...] = (Portrait, *WRITINGS.values(), Note, Handout, Audience)


def members_in(key: int, record: Record) -> list[int]:
    """The characters whom a record concerns."""
    if isinstance(record, Member | Portrait | Description | Notes | Secrets):
        return [key]
    named: list[Key] = []
    match record:
        case Request(member=who, help=Help(to=friend)) | Note(author=who, to=friend):
            named += who, friend
        case Request(member=who) | Aloud(to=who) | Learner(member=who):
            named.append(who)
        case Audience(given=several):
            named += several
        case Bout():
            named += record.everyone
    if isinstance(record, Bout | Request) and record.frame:
        named += [record.frame.aim.at] if record.frame.aim else []
        for entry in (*record.frame.entries, *record.frame.benched):
            named += [entry.who, *(each.owner for each in entry.augments)]
    return [who for who in dict.fromkeys(named) if isinstance(who, int) and who > 0]
