"""An endless quiz. Each question is a screen from data/quiz.toml, with its `$numbers` drawn at random."""

import json
import random
from collections.abc import Collection, Sequence
from string import Template

from ..campaign.story.rulebook import is_played
from ..rules.editions.settings import Settings
from .prose import data
from .screens import ScreenView, screen_of
from .script import Script

RETURNS_AFTER = 3  # questions, before a missed topic comes round again


def path_for(settings: Settings) -> list[str]:
    """The lessons that teach what a table plays. The quiz asks of nothing else."""
    paths = data("words")["paths"]
    kind = "successes" if settings.features.successes and settings.board == "d20" else settings.board
    return [each.format(ties=paths["ties"][settings.ties]) for each in paths[kind]]


def topic_of(seed: int, number: int, missed: Collection[int], settings: Settings) -> str:
    """A question's topic: that of one missed a little earlier, or else the next of a shuffled round."""
    while number - RETURNS_AFTER in missed:
        number -= RETURNS_AFTER
    path = path_for(settings)
    topics = [
        name for name, each in data("quiz").items() if each["lesson"] in path and is_played(each, settings)
    ]
    lap, place = divmod(number, len(topics))
    return random.Random(f"{seed} lap {lap}").sample(topics, len(topics))[place]


def question_of(
    seed: int, number: int, missed: Collection[int], made: Sequence[str], settings: Settings
) -> ScreenView:
    topic = data("quiz")[topic_of(seed, number, missed, settings)]
    draw = random.Random(f"{seed} question {number}").choice
    drawn: dict[str, object] = {}
    for name, choices in topic["draw"].items():
        # A table draws several words that belong together; a number n draws from 1 to n.
        value = draw(range(1, choices + 1) if isinstance(choices, int) else choices)
        drawn |= value if isinstance(value, dict) else {name: value}
    screen = json.loads(Template(json.dumps(topic["screen"])).substitute(drawn))
    for field in ("before", "moves"):  # a drawn word may stand for several moves, or for none
        screen[field] = [line.strip() for line in screen.get(field, "").split(";") if line.strip()]
    shown = screen_of(Script.model_validate({"title": "Quiz", "screens": [screen]}), 0, made)
    return {**shown, "number": number, "again": number - RETURNS_AFTER in missed}
