"""What the Learn page may ask. Each answer depends only on the question, so a reload loses nothing."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, Any

from pydantic import Field

from ..campaign import Keeper, Seat
from ..campaign.registry import Count, Key, Name, Registry, Saying
from ..rules.character import Character
from ..rules.contest import Json
from ..rules.errors import Refused
from ..rules.settings import TIE_RULES, Settings, Ties
from . import LESSONS, rulebook
from .practice import Level, practice_of
from .prose import data, html
from .quiz import question_of
from .sandbox import coin_trials, d20_trials
from .scratch import stock
from .screens import screen_of
from .script import Script, script_of
from .summary import summary_page

Made = Annotated[tuple[Saying, ...], Field(max_length=300)]
_STAND_IN = "Maren"
_question = Registry()
_anyone = _question("player", "screen")


class Tutor:
    """Teaches one seat the whole course, or `only` one lesson. It reads the campaign and never writes."""

    def __init__(
        self, keeper: Keeper, seat: Seat, seed: int | None, only: str | Script | None = None
    ) -> None:
        self._keeper, self._seat, self.seed = keeper, seat, seed
        self.alone = only is not None
        self._names = [only] if isinstance(only, str) else LESSONS
        self._own = only if isinstance(only, Script) else None

    def answer(self, name: str, arguments: Mapping[str, Any]) -> Any:
        return _question.call(name, self._seat, self, arguments)

    @property
    def scripts(self) -> dict[str, Script]:
        if self._own:  # named by its content, so that a device's place in an earlier draft is forgotten
            return {sha256(self._own.model_dump_json().encode()).hexdigest()[:12]: self._own}
        return {name: script_of(name) for name in self._names}

    @property
    def settings(self) -> Settings:
        with self._keeper.reading(self._seat) as state:
            return state.settings

    @property
    def heroes(self) -> dict[str, Character]:
        """The campaign's heroes that this seat may practise with, and no hidden character."""
        with self._keeper.reading(self._seat) as state:
            mine = state.heroes if self._seat.is_narrator else [state.own_name] if state.own_name else []
            return {name: state.sheet(name) for name in mine if state.sheet(name).abilities}


@_anyone
def course(tutor: Tutor) -> Json:
    lessons = [
        {
            "name": name,
            "title": each.title,
            "blurb": each.blurb,
            "part": each.part,
            "screens": len(each.screens),
        }
        for name, each in tutor.scripts.items()
    ]
    return {
        "lessons": lessons,
        "alone": tutor.alone,
        "welcome": html(data("words")["welcome"]),
        "heroes": list(tutor.heroes) or [_STAND_IN],
        "ties": {"rules": list(TIE_RULES.items()), "usual": tutor.settings.ties},
        "seed": secrets.randbelow(2**32) if tutor.seed is None else tutor.seed % 2**32,
    }


@_anyone
def lesson(tutor: Tutor, name: Name, screen: Key, made: Made = ()) -> Json:
    script = tutor.scripts.get(name)
    if script is None or screen >= len(script.screens):
        raise Refused("That lesson has changed since you were last here.")
    return screen_of(script, screen, made)


@_anyone
def practice(tutor: Tutor, hero: Name, level: Level, seed: Key, made: Made = ()) -> Json:
    return practice_of(tutor.heroes.get(hero, stock()[_STAND_IN]), level, seed, made, tutor.settings)


@_anyone
def quiz(tutor: Tutor, seed: Key, number: Key, missed: frozenset[Key] = frozenset(), made: Made = ()) -> Json:
    return question_of(seed, number, missed, made, tutor.settings)


@_anyone
def roll_d20s(tutor: Tutor, ratings: tuple[Name, Name], ties: Ties, seed: Key) -> Json:
    return d20_trials(*ratings, Settings.of(tutor.settings, ties=ties), seed)


@_anyone
def toss_coins(tutor: Tutor, uses: tuple[Count, Count], seed: Key) -> Json:
    return coin_trials(uses, tutor.settings, seed)


@_anyone
def rule(tutor: Tutor, topic: Name, settings: Settings | None = None) -> Json:
    """A rule, under the campaign's settings or those of a lesson's own table."""
    return rulebook.rule(topic, settings or tutor.settings)


@_anyone
def summary(tutor: Tutor) -> Json:
    return {"rules": rulebook.rules(tutor.settings), "page": summary_page(tutor.settings)}
