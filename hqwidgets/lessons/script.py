"""A lesson as it is written: TOML, with its prose in Markdown. docs/teaching.md describes each field."""

import re
import tomllib
from functools import cache
from typing import Annotated, Literal
from zlib import crc32

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from ..campaign.model.records import Learnt
from ..rules.editions.settings import Ties
from ..rules.errors import Refused, suggestion
from ..rules.roll.simple import Instigator
from ..rules.sheet.character import Category
from ..rules.text import as_toml, listed
from . import LESSONS
from .prose import read

_ONE_OR_MORE = BeforeValidator(lambda each: each if isinstance(each, list | tuple) else [each])
Several = Annotated[tuple[str, ...], _ONE_OR_MORE]
MOST_SCREENS = 99
_WANTED = {
    "string": "words in quotation marks",
    "int": "a whole number",
    "bool": "true or false",
    "dict": 'pairs in braces, such as { "Minor Victory" = "Look again." }',
    "model": 'a contest in braces, such as { first = "Pip: Leap 17", second = "The gap: 14" }, '
    "or the name of one",
}
Exhibit = Literal["board", "reveal", "chart", "sheet", "rolls", "odds"]


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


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
    show: Annotated[tuple[Exhibit, ...], _ONE_OR_MORE] = ("board",)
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

    @property
    def question(self) -> int:
        """What an answer is recorded against, wherever the screen is moved to."""
        asked = self.ask, self.task, self.answer, self.before, self.moves
        return MOST_SCREENS + crc32(repr(asked).encode())


class Script(_Written):
    title: str
    blurb: str = ""
    part: str = ""
    contests: dict[str, Setup] = {}
    screens: Annotated[tuple[Screen, ...], Field(min_length=1, max_length=MOST_SCREENS)]

    def answers_in(self, learnt: Learnt) -> dict[int, bool]:
        """By screen. Format 3 recorded them against screens' numbers, which no `question` is as low as."""
        given = (
            (at, learnt.answers.get(each.question, learnt.answers.get(at)))
            for at, each in enumerate(self.screens)
        )
        return {at: is_right for at, is_right in given if is_right is not None}

    def setup(self, screen: Screen) -> Setup | None:
        if isinstance(screen.contest, str) and screen.contest not in self.contests:
            raise Refused(f"There is no contest called “{screen.contest}” in this lesson.")
        return self.contests[screen.contest] if isinstance(screen.contest, str) else screen.contest


def parse(text: str) -> Script:
    """Read a script, or say where it is wrong.

    >>> parse('title = "Leap"\\n[[screens]]\\nsya = "Jump!"')
    Traceback (most recent call last):
    hqwidgets.rules.errors.Refused: Screen 1: `sya` is not one of its fields. Try say.
    """
    try:
        return Script.model_validate(tomllib.loads(text := as_toml(text)))
    except tomllib.TOMLDecodeError as error:
        raise Refused(_slip_in(text, str(error))) from None
    except RecursionError:
        raise Refused("The lesson’s brackets are nested too deeply to read.") from None
    except ValidationError as error:
        raise Refused(_mistake(error.errors()[0])) from None


def _slip_in(text: str, said: str) -> str:
    lines = text.rstrip().split("\n")
    number = min(len(lines), int(found[1]) if (found := re.search(r"line (\d+)", said)) else len(lines))
    screens = sum(line.strip().startswith("[[screens]]") for line in lines[:number])
    advice = (
        "It sets something that is set already."
        if re.search("twice|overwrite|redefine", said)
        else 'Write a field as name = "words", with straight quotation marks, '
        "and with three of them for several lines."
    )
    where = f"Screen {screens}, line" if screens else "Line"
    return f"{where} {number}, “{lines[number - 1].strip()[:60]}”: {advice}"


def _mistake(error: ErrorDetails) -> str:
    path = [each for each in error["loc"] if each != "Setup"]
    on_screen = path[0] == "screens" and len(path) > 1
    in_a_contest = "Setup" in error["loc"] or (path[0] == "contests" and len(path) > 2)
    where = f"Screen {int(path[1]) + 1}" if on_screen else "The lesson"
    if in_a_contest:
        where += ", in its contest" if on_screen else f", in the contest {path[1]}"
    field = next(each for each in reversed(path) if isinstance(each, str))
    if error["type"] == "extra_forbidden":
        known = (Setup if in_a_contest else Screen if on_screen else Script).model_fields
        advice = suggestion(field, known) or f" Use {listed(list(known))}."
        return f"{where}: `{field}` is not one of its fields.{advice}"
    if field == "screens":
        return f"A lesson needs from 1 to {MOST_SCREENS} screens, each under a line that says [[screens]]."
    if error["type"] in ("missing", "too_short"):
        example = "Pip: Leap 17" if field == "first" else "The leap"
        return f'{where} needs `{field}`, as in {field} = "{example}".'
    usual = _WANTED.get(error["type"].partition("_")[0], _WANTED["string"])
    wanted = error.get("ctx", {}).get("expected") or usual
    return f"{where}: `{field}` takes {wanted}."


@cache
def script_of(name: str) -> Script:
    if name not in LESSONS:
        raise Refused(f"“{name[:40]}” is not a lesson: choose {', '.join(LESSONS)}.")
    return parse(read(f"course/{name}.toml"))
