"""A lesson as it is written: TOML, with its prose in Markdown. docs/teaching.md describes each field."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..rules.editions.settings import Ties
from ..rules.errors import Refused
from ..rules.roll.simple import Instigator
from ..rules.sheet.character import Category
from . import LESSONS
from .prose import read

Several = Annotated[tuple[str, ...], BeforeValidator(lambda each: [each] if isinstance(each, str) else each)]
Exhibit = Literal["board", "reveal", "chart", "sheet", "rolls", "odds"]


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Setup(_Written):
    """A table laid for a lesson. The learner's hero heads `first`, and with no `second` is alone."""

    first: Annotated[Several, Field(min_length=1)]
    second: Several = ()
    kind: str = "d20"
    goal: str = ""
    category: Category = "physical"
    instigator: Instigator = "first"
    appropriate: Several = ()
    rules: str = "lite"
    ties: Ties | None = None
    hero_points: int = 0
    checked: Several = ()
    others: Several = ()  # heroes who stand by
    community: str = ""
    xp: int = 0
    conditions: dict[str, int] = {}
    augments: Several = ()
    stretch: int = 0
    situation: int = 0
    assured: bool = False
    climax: bool = False
    attempt: str = ""  # such as "recovery Sprain", in place of a `second` side


class Screen(_Written):
    """One idea: a question to `ask` before the `moves` are played, or a `task` of playing them."""

    title: str = ""
    contest: Setup | str | None = None  # with none, the last screen's carries on, if there is one
    seat: Literal["player", "narrator"] = "player"
    show: tuple[Exhibit, ...] = ("board",)
    before: Several = ()
    say: str = ""
    ask: str = ""
    task: str = ""
    moves: Several = ()
    answer: str = ""
    mistakes: dict[str, str] = {}
    why: str = ""
    picture: str = ""  # a file beside the lesson's, until it is read
    caption: str = ""
    missed: str = ""  # what those who get it wrong have done, as in "4 of 6 …"


class Script(_Written):
    title: str
    blurb: str = ""
    part: str = ""
    contests: dict[str, Setup] = {}
    screens: Annotated[tuple[Screen, ...], Field(min_length=1, max_length=99)]

    def setup(self, screen: Screen) -> Setup | None:
        if isinstance(screen.contest, str) and screen.contest not in self.contests:
            raise Refused(f"There is no contest called “{screen.contest}” in this lesson.")
        return self.contests[screen.contest] if isinstance(screen.contest, str) else screen.contest


def parse(text: str) -> Script:
    """Read a script, or say where it is wrong.

    >>> parse('title = "Leap"\\n[[screens]]\\nsya = "Jump!"')
    Traceback (most recent call last):
    hqwidgets.rules.errors.Refused: Check the lesson at screens 1 sya. Extra inputs are not permitted.
    """
    try:
        return Script.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"The lesson is not TOML. {error}.") from None
    except RecursionError:
        raise Refused("The lesson’s brackets are nested too deeply to read.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        raise Refused(f"Check the lesson at {where.replace(' Setup', '')}. {first['msg']}.") from None


@cache
def script_of(name: str) -> Script:
    if name not in LESSONS:
        raise Refused(f"“{name[:40]}” is not a lesson: choose {', '.join(LESSONS)}.")
    return parse(read(f"course/{name}.toml"))
