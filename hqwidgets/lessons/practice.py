"""A whole coin contest against the computer, replayed from a seed and the learner's moves."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from typing_extensions import TypedDict

from ..campaign.views import View
from ..markdown import html
from ..odds import Hint, Play, forecast
from ..odds.distribution import percent
from ..odds.position import in_words
from ..rules.editions.settings import Settings
from ..rules.errors import Refused
from ..rules.kinds.coins import CoinContest
from ..rules.sheet.character import CATEGORIES, Ability, Category, Character
from .prose import data
from .script import Setup
from .table import LessonTable, PlayedView

Level = Literal["easy", "best"]

# With more to spend than a contest lasts, no choice would matter.
CLEAR_BOXES, HERO_POINTS = 2, 1
MATTERS = 0.02  # the least swing, in the chance of victory less that of defeat, that the review mentions


class ReviewView(TypedDict):
    best: bool
    text: str


class PracticeView(PlayedView):
    say: str
    objection: str
    hint: str
    review: list[ReviewView]


def _worn(hero: Character, category: Category) -> Character:
    """A bare copy of a hero late in a session, with few clear boxes left in the contest's category."""
    usable = [each for each in hero.abilities if not each.flaw]
    fitting = [each for each in usable if each.category == category]
    fitting += [each for each in usable if not each.category][: max(0, CLEAR_BOXES - len(fitting))]
    sheet = Character(hero.name, tuple(replace(each, checked=False, note="") for each in hero.abilities))
    for place, each in enumerate(fitting):
        sheet = sheet.with_changed(each.label, category=category, checked=place >= CLEAR_BOXES)
    return sheet


def rival_for(hero: Character, category: Category) -> tuple[str, dict[str, Any]]:
    """A name that is not the hero's, and the scene that goes with it."""
    scene = data("words")["practice"]["scenes"][category]
    return scene["rival"] + " II" * (scene["rival"].casefold() == hero.name.casefold()), scene


def _table(hero: Character, level: Level, seed: int, settings: Settings) -> LessonTable:
    draw = random.Random(seed).choice
    counts = {c: sum(x.category in (c, None) and not x.flaw for x in hero.abilities) for c in CATEGORIES}
    category = draw([each for each in CATEGORIES if counts[each] >= min(CLEAR_BOXES, max(counts.values()))])
    name, scene = rival_for(hero, category)
    abilities = tuple(Ability(each, category=category) for each in scene["abilities"])
    rival = Character(name, abilities[:1]) if level == "easy" else Character(name, abilities, HERO_POINTS)
    sheet = _worn(hero, category)
    opening = next((f": {x.label}" for x in sheet.abilities if x.category == category and not x.flaw), "")
    setup = Setup(
        kind="coins",
        first=(hero.name + opening * (":" not in hero.name),),
        second=(f"{name}: {abilities[0].name}",),
        goal=scene["goal"],
        category=category,
        instigator=draw(("first", "second")),
        appropriate=(hero.name, name),
        hero_points=HERO_POINTS,
    )
    return LessonTable(
        setup,
        cast=(sheet, rival),
        settings=Settings(ability_gives=settings.ability_gives, house_rules=settings.house_rules),
        seed=seed,
    )


class _Practice:
    def __init__(self, table: LessonTable, level: Level) -> None:
        self.table = table
        self.play: tuple[Play, Play] = ("best", "always" if level == "easy" else "best")
        self.views: list[View] = []
        self.review: list[ReviewView] = []
        self.objection = ""

    @property
    def contest(self) -> CoinContest:
        contest = self.table.contest
        assert isinstance(contest, CoinContest)
        return contest

    def hint(self) -> Hint | None:
        found = forecast(self.contest, self.table.sheets, play=self.play)
        return found.hint if found else None

    def learner_moves(self, line: str, *, watched: bool) -> None:
        """Make the learner's move, and the computer's after it. Only `watched` ones are kept to show."""
        if self.table.move(line)[0].by != self.table.hero:
            raise Refused("That move is not yours to make.")
        before, hint, verb = self.contest, self.hint(), line.partition(" ")[0]
        self.table.play(line if verb == "offer" else verb)  # so that no page can call its own toss
        self.objection = self._objection()
        if self.objection:
            self.table.play("withdraw")
        elif hint:
            self._judge(before, hint, used=verb == "offer")
        while reply := self._reply():
            if watched:
                self.views.append(self.table.view(spoilers=True))
            self.table.play(reply)

    def _objection(self) -> str:
        """Why the learner cannot use the ability on offer. As Narrator, the computer goes by category."""
        offered, category = self.contest.offered, self.contest.lineup.category
        if not offered:
            return ""
        ability = self.table.sheet[offered.ability]
        if ability.category == category and not ability.flaw:
            return self.table.move("rule relevant")[1].blocked
        return str(data("words")["practice"]["irrelevant"]).format(ability=ability.name)

    def _reply(self) -> str | None:
        """The computer's next move, as the rival or the Narrator, or None when it is the learner's turn."""
        contest = self.contest
        if contest.offered:
            return "rule relevant"
        if contest.phase == "stalemate":
            return "continue"  # as the hints assume
        if contest.phase in ("toss", "over") or not contest.turn:
            return None
        if contest.phase == "coup":
            return "spare"
        if contest.toss_due:
            return "toss"
        hint = self.hint()
        if hint and (hint.use or self.play[1] == "always"):
            cheapest = min(self.table.sheets[contest.lead.key].abilities, key=lambda each: each.checked)
            return f"offer {cheapest.label}"
        return "pass"

    def _judge(self, contest: CoinContest, hint: Hint, *, used: bool) -> None:
        chosen, other = (hint.if_used, hint.if_held) if used else (hint.if_held, hint.if_used)
        swing = (chosen.victory - chosen.defeat) - (other.victory - other.defeat)
        if abs(swing) < MATTERS:
            return
        words = data("words")["practice"]
        text = words["used" if used else "held"].format(
            moment=f"Exchange {contest.exchange.number}" if contest.attacker is None else "Coup de grâce",
            score=" : ".join(map(str, contest.exchange.points)),
            chosen=in_words(chosen),
            other=in_words(other),
        )
        self.review.append({"best": swing > 0, "text": html(text)})

    def advice(self) -> str:
        """A hint for the learner's turn."""
        contest, words = self.contest, data("words")["practice"]
        if hint := self.hint():
            return hint.sentence
        found = forecast(contest, self.table.sheets, play=self.play)
        if not found:
            return ""
        key = "toss" if contest.toss_due else contest.phase
        return str(words[key]).format(win=percent(found.odds.victory), lose=percent(found.odds.defeat))


def practice_of(
    hero: Character, level: Level, seed: int, made: Sequence[str], settings: Settings
) -> PracticeView:
    """The contest after the moves that the learner has `made`, with a hint or, at the end, a review."""
    with _table(hero, level, seed, settings) as table:
        practice = _Practice(table, level)
        for count, line in enumerate(made, 1):
            table.mark()
            practice.learner_moves(line, watched=count == len(made))
        over, words = practice.contest.over, data("words")["practice"]
        category = practice.contest.lineup.category.title()
        return {
            "made": list(made),
            "views": [*practice.views, table.view(playable=True, spoilers=True)],
            "news": table.news,
            "done": over,
            "say": html(words["say"].format(category=category, boxes=CLEAR_BOXES, rival=words[level])),
            "objection": practice.objection,
            "hint": practice.advice(),
            "review": practice.review if over else [],
        }
