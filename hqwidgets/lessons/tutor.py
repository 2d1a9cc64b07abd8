"""What the Learn page may ask. Each answer depends only on the question, so a reload loses nothing."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal
from zlib import crc32

from pydantic import Field
from typing_extensions import TypedDict

from ..campaign import Keeper, Seat
from ..campaign.model.records import Learner, Learnt
from ..campaign.model.registry import Count, Id, Name, Prose, Registry, Saying
from ..campaign.model.state import State
from ..campaign.story import rulebook
from ..campaign.story.learners import learner_at
from ..campaign.views.advance import PlanView
from ..campaign.views.rules import fields_of
from ..markdown import html
from ..rules.editions.settings import TIE_RULES, Settings, Ties
from ..rules.errors import Refused
from ..rules.growth.advances import Advance
from ..rules.sheet.character import Character
from . import LESSONS
from .club import ClubView, club_view
from .codes import code_of, learners_in
from .duel import duel_of
from .own import OWN
from .practice import Level, PracticeView, practice_of
from .prose import data
from .quiz import path_for, question_of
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
    on_path: bool
    edition: str  # changes with its words, so that a device forgets its place in an earlier draft
    reached: int
    finished: bool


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
    sharing: Literal["", "table", "club"]  # who else sees this learner's progress
    name: str  # the one that they have given a club


class SummaryView(TypedDict):
    rules: list[rulebook.RuleView]
    page: str


class Tutor:
    """Teaches one seat the whole course, or `only` some lessons. It reads the campaign and never writes."""

    def __init__(
        self,
        keeper: Keeper,
        seat: Seat,
        seed: int | None,
        only: dict[str, Script] | None = None,
        notebook: Keeper | None = None,
    ) -> None:
        """A `notebook` is where the learner's progress is kept, if not in the campaign."""
        self._keeper, self.seat, self.seed, self.only, self._notebook = keeper, seat, seed, only, notebook

    @property
    def table(self) -> State:
        return self._keeper.state(self.seat)

    @property
    def progress(self) -> State:
        return self._notebook.state() if self._notebook else self.table

    def answer(self, name: str, arguments: Mapping[str, Any]) -> Any:
        return question[name](self, **arguments)

    @property
    def scripts(self) -> dict[str, Script]:
        return self.only or {name: script_of(name) for name in LESSONS} | OWN

    @property
    def path(self) -> list[str]:
        """The lessons that this table's learners need, which take about ten minutes, and then its own."""
        return list(self.only or [*path_for(self.settings), *OWN])

    def script(self, name: str, screen: int) -> Script:
        script = self.scripts.get(name)
        if script is None or screen >= len(script.screens):
            raise Refused("That lesson has changed since you were last here.")
        return script

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def heroes(self) -> dict[str, Character]:
        """The campaign's heroes that this seat may practise with, and no hidden character."""
        state = self.table
        mine = (
            sheet for key, sheet in state.heroes.items() if self.seat.is_narrator or key == state.own_hero
        )
        return {sheet.name: sheet for sheet in mine if sheet.abilities}


question = Registry[Tutor]()


@question("player", "screen")
def course(tutor: Tutor, device: Name = "") -> CourseView:
    state, scripts, path = tutor.progress, tutor.scripts, tutor.path
    learner = learner_at(state, device)[1]

    def listing(name: str) -> LessonListing:
        script, learnt = scripts[name], learner.lessons.get(name, Learnt())
        return {
            "name": name,
            "title": script.title,
            "blurb": script.blurb,
            "part": script.part,
            "screens": len(script.screens),
            "on_path": name in path,
            "edition": "" if name in LESSONS else f"{crc32(script.model_dump_json().encode()):x}",
            "reached": min(learnt.reached, len(script.screens) - 1),
            "finished": learnt.finished,
        }

    return {
        "board": tutor.settings.board,
        "lessons": [listing(name) for name in dict.fromkeys((*path, *scripts))],
        "alone": len(scripts) == 1,
        "sharing": "" if state.seat.is_narrator else "club" if state.table.club else "table",
        "name": learner.name,
        "welcome": html(data("words")["welcome"][tutor.settings.board]),
        "heroes": list(tutor.heroes) or [_STAND_IN],
        "ties": {"rules": list(TIE_RULES.items()), "usual": tutor.settings.ties},
        "seed": secrets.randbelow(2**32) if tutor.seed is None else tutor.seed % 2**32,
    }


@question("screen")
def code(tutor: Tutor, device: Name = "") -> str:
    return code_of(learner_at(tutor.progress, device)[1], tutor.scripts)


@question()
def read_codes(tutor: Tutor, codes: Prose) -> list[Annotated[dict[str, Any], fields_of(Learner)]]:
    return [asdict(each) for each in learners_in(codes, tutor.scripts)]


@question()
def club(tutor: Tutor) -> ClubView:
    return club_view(tutor.table, tutor.scripts, tutor.path)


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
