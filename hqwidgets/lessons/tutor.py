"""What the Learn page may ask. Each answer depends only on the question, so a reload loses nothing."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ..campaign import Keeper, Seat
from ..campaign.model.registry import Count, Id, Name, Registry, Saying
from ..campaign.story import rulebook
from ..campaign.views.advance import PlanView
from ..rules.character import Character
from ..rules.errors import Refused
from ..rules.growth.advances import Advance
from ..rules.settings import TIE_RULES, Settings, Ties
from . import LESSONS
from .duel import duel_of
from .practice import Level, PracticeView, practice_of
from .prose import data, html
from .quiz import question_of
from .sandbox import TrialsView, coin_trials, d20_trials
from .screens import ScreenView, screen_of, table_for
from .script import Script, script_of
from .summary import summary_page
from .table import stock

Made = Annotated[tuple[Saying, ...], Field(max_length=300)]
Board = Literal["coins", "d20"]
_STAND_IN = "Maren"


class LessonListing(TypedDict):
    name: str
    title: str
    blurb: str
    part: str
    screens: int


class TieRules(TypedDict):
    rules: list[tuple[Ties, str]]
    usual: Ties


class CourseView(TypedDict):
    lessons: list[LessonListing]
    alone: bool  # whether this is one lesson by itself, with no course around it
    welcome: str
    heroes: list[str]
    ties: TieRules
    board: Board
    seed: int


class SummaryView(TypedDict):
    rules: list[rulebook.RuleView]
    page: str


class Tutor:
    """Teaches one seat the whole course, or `only` one lesson. It reads the campaign and never writes."""

    def __init__(
        self, keeper: Keeper, seat: Seat, seed: int | None, only: str | Script | None = None
    ) -> None:
        self._keeper, self.seat, self.seed = keeper, seat, seed
        self.alone = only is not None
        self._names = [only] if isinstance(only, str) else LESSONS
        self._own = only if isinstance(only, Script) else None

    def answer(self, name: str, arguments: Mapping[str, Any]) -> Any:
        return question[name](self, **arguments)

    @property
    def scripts(self) -> dict[str, Script]:
        if self._own:  # named by its content, so that a device's place in an earlier draft is forgotten
            return {sha256(self._own.model_dump_json().encode()).hexdigest()[:12]: self._own}
        return {name: script_of(name) for name in self._names}

    def script(self, name: str, screen: int) -> Script:
        script = self.scripts.get(name)
        if script is None or screen >= len(script.screens):
            raise Refused("That lesson has changed since you were last here.")
        return script

    @property
    def settings(self) -> Settings:
        return self._keeper.state(self.seat).settings

    @property
    def heroes(self) -> dict[str, Character]:
        """The campaign's heroes that this seat may practise with, and no hidden character."""
        state = self._keeper.state(self.seat)
        mine = (
            sheet for key, sheet in state.heroes.items() if self.seat.is_narrator or key == state.own_hero
        )
        return {sheet.name: sheet for sheet in mine if sheet.abilities}


question = Registry[Tutor]()


@question("player", "screen")
def course(tutor: Tutor) -> CourseView:
    lessons: list[LessonListing] = [
        {
            "name": name,
            "title": each.title,
            "blurb": each.blurb,
            "part": each.part,
            "screens": len(each.screens),
        }
        for name, each in tutor.scripts.items()
    ]
    questworlds = tutor.settings.based_on == "questworlds"
    if questworlds:  # a table's own edition comes first
        lessons.sort(key=lambda each: each["part"] != "QuestWorlds")
    return {
        "board": tutor.settings.board,
        "lessons": lessons,
        "alone": tutor.alone,
        "welcome": html(data("words")["welcome_questworlds" if questworlds else "welcome"]),
        "heroes": list(tutor.heroes) or [_STAND_IN],
        "ties": {"rules": list(TIE_RULES.items()), "usual": tutor.settings.ties},
        "seed": secrets.randbelow(2**32) if tutor.seed is None else tutor.seed % 2**32,
    }


@question("player", "screen")
def lesson(tutor: Tutor, name: Name, screen: Id, made: Made = ()) -> ScreenView:
    return screen_of(tutor.script(name, screen), screen, made)


@question("player", "screen")
def plan(tutor: Tutor, name: Name, screen: Id, advance: Advance) -> PlanView:
    """An advance that the learner is choosing."""
    with table_for(tutor.script(name, screen), screen) as table:
        return table.plan(advance)


@question("player", "screen")
def practice(
    tutor: Tutor, hero: Name, level: Level, seed: Id, made: Made = (), kind: Board = "coins"
) -> PracticeView:
    play = practice_of if kind == "coins" else duel_of
    return play(tutor.heroes.get(hero, stock()[_STAND_IN]), level, seed, made, tutor.settings)


@question("player", "screen")
def quiz(
    tutor: Tutor, seed: Id, number: Id, missed: frozenset[Id] = frozenset(), made: Made = ()
) -> ScreenView:
    return question_of(seed, number, missed, made, tutor.settings)


@question("player", "screen")
def roll_d20s(tutor: Tutor, ratings: tuple[Name, Name], ties: Ties, seed: Id) -> TrialsView:
    return d20_trials(*ratings, Settings.of(tutor.settings, ties=ties), seed)


@question("player", "screen")
def toss_coins(tutor: Tutor, uses: tuple[Count, Count], seed: Id) -> TrialsView:
    return coin_trials(uses, tutor.settings, seed)


@question("player", "screen")
def rule(tutor: Tutor, topic: Name, settings: Settings | None = None) -> rulebook.RuleView:
    """A rule, under the campaign's settings or those of a lesson's own table."""
    return rulebook.rule(topic, settings or tutor.settings)


@question("player", "screen")
def summary(tutor: Tutor) -> SummaryView:
    return {"rules": rulebook.rules(tutor.settings), "page": summary_page(tutor.settings)}
