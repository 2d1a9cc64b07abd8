"""Practice on the d20: a scored contest against a rival who keeps a normal stance."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from ..markdown import html
from ..odds.distribution import percent
from ..rules.contest.frame import SIDES, best_of, rating_of
from ..rules.editions.settings import Settings
from ..rules.errors import Refused
from ..rules.kinds.melee import TRACK, Score
from ..rules.kinds.pairing import Pairing
from ..rules.kinds.scored import ScoredContest
from ..rules.outcome import Outcome
from ..rules.registering import remembered
from ..rules.roll.simple import D20, Instigator, Pair, SimpleContest
from ..rules.sheet.character import Character
from .practice import HERO_POINTS, MATTERS, Level, PracticeView, ReviewView, rival_for
from .prose import data
from .script import Setup
from .table import LessonTable

STANCES = ("normal", "risky", "defensive")
EASIER_BY = 4
_TURNS: tuple[Instigator, Instigator] = ("first", "second")
_SETTLED = 1e-6


def stances_under(settings: Settings) -> list[str]:
    """Defence is left out where it spares more than it costs, since it could then hardly lose."""
    costs, spares = settings.features.defence
    return [each for each in STANCES if each != "defensive" or costs > spares]


class BestPlay:
    """The learner's chance to win from each score, whoever acts, with and without a point in hand."""

    def __init__(self, ratings: Pair, settings: Settings) -> None:
        self._settings = settings
        self._rolls = [self._outcomes(ratings, turn) for turn in _TURNS]
        self._chances: dict[tuple[Pair, int, bool], float] = {}
        scores = [(one, two) for one in range(TRACK) for two in range(TRACK)][::-1]
        for score, point in product(scores, (False, True)):
            # An exchange may score nothing and come back here, so go round until the chance settles.
            gain = 1.0
            while gain > _SETTLED:
                before = self._chances.get((score, 0, point), 0)
                for acting in (1, 0):
                    self._chances[score, acting, point] = max(self.by_stance(score, acting, point).values())
                gain = self._chances[score, 0, point] - before

    def _outcomes(self, ratings: Pair, turn: Instigator) -> Counter[tuple[SimpleContest, SimpleContest]]:
        """One roll for each pair of outcomes, as it stands and with a point spent, and how often it comes."""
        rolls = (SimpleContest(ratings, dice, self._settings, turn) for dice in product(D20, D20))
        alike: dict[tuple[Outcome, Outcome], tuple[SimpleContest, SimpleContest]] = {}
        pairs = ((each, replace(each, hero_points=(1, 0))) for each in rolls)
        return Counter(alike.setdefault((pair[0].outcome, pair[1].outcome), pair) for pair in pairs)

    def after(self, score: Pair, acting: int, point: bool, stance: str, roll: SimpleContest) -> float:
        reached = Score(score, SIDES[acting]).next(roll, (stance, "normal"))
        return (
            float(reached.loser)
            if reached.is_over
            else self._chances.get((reached.points, reached.acting, point), 0)
        )

    def by_stance(self, score: Pair, acting: int, point: bool) -> dict[str, float]:
        def chance(stance: str, plain: SimpleContest, bumped: SimpleContest) -> float:
            kept = self.after(score, acting, point, stance, plain)
            return max(kept, self.after(score, acting, False, stance, bumped)) if point else kept

        rolls = self._rolls[acting]
        return {
            stance: sum(count * chance(stance, *pair) for pair, count in rolls.items()) / rolls.total()
            for stance in stances_under(self._settings)
        }


best_play = remembered(8)(BestPlay)


def _table(hero: Character, level: Level, seed: int, settings: Settings) -> LessonTable:
    sheet = Character(hero.name, tuple(replace(each, checked=False, note="") for each in hero.abilities))
    best = best_of(sheet.abilities, settings)
    rating = rating_of(best, settings) if best else settings.no_ability
    category = (best and best.category) or "physical"
    name, scene = rival_for(hero, category)
    setup = Setup(
        kind="scored",
        first=(hero.name,),
        second=(f"{name}: {max(1, rating - EASIER_BY * (level == 'easy'))}",),
        goal=scene["goal"],
        instigator=random.Random(seed).choice(_TURNS),
        hero_points=HERO_POINTS,
    )
    return LessonTable(setup, cast=(sheet,), settings=replace(settings, real_dice=False), seed=seed)


def _pairing(table: LessonTable) -> Pairing:
    contest = table.contest
    assert isinstance(contest, ScoredContest)
    return contest.pairings[0]


def _choices(table: LessonTable) -> dict[str, float]:
    """The chance to win after each choice that is open: the stances, or else "spend" and "pass"."""
    pairing = _pairing(table)
    throw, score = pairing.throw, pairing.points
    play = best_play((throw.pair[0].rating, throw.pair[1].rating), throw.settings)
    if not (roll := throw.result):
        return play.by_stance(
            score, throw.acting, bool(table.sheet.points and throw.settings.hero_point_limit)
        )
    bumped = replace(roll, hero_points=(1, 0))
    return {
        "pass": play.after(score, throw.acting, True, pairing.stances[0], roll),
        "spend": play.after(score, throw.acting, False, pairing.stances[0], bumped),
    }


def _in_words(choice: str, chances: dict[str, float], settings: Settings) -> str:
    deed = data("words")["duel"][choice].format(point=settings.point_name)
    return f"{deed}, {percent(Fraction(chances[choice]))} to win"


def _judged(table: LessonTable, choice: str) -> ReviewView | None:
    """A choice set against the best of the others, if much hung on it."""
    chances, pairing = _choices(table), _pairing(table)
    other = max(chances.keys() - {choice}, key=lambda each: (chances[each], each))
    if abs(swing := chances[choice] - chances[other]) < MATTERS:
        return None
    chosen, rest = (_in_words(each, chances, table.settings) for each in (choice, other))
    score = " : ".join(map(str, pairing.points))
    return {"best": swing > 0, "text": html(data("words")["duel"]["judged"].format(score, chosen, rest))}


def _hint(table: LessonTable) -> str:
    chances = _choices(table)
    best, *others = (
        _in_words(x, chances, table.settings) for x in sorted(chances, key=lambda x: -chances[x])
    )
    return str(data("words")["duel"]["hint"].format(best, "; ".join(others)))


def duel_of(
    hero: Character, level: Level, seed: int, made: Sequence[str], settings: Settings
) -> PracticeView:
    """As `practice_of`."""
    with _table(hero, level, seed, settings) as table:
        review, choices = [], ["roll", "spend", "pass", *(f"stance {x}" for x in stances_under(settings))]
        for tap in made:
            table.mark()
            verb = tap.partition(" ")[0]
            line = tap if verb == "stance" else verb  # so that no page can call its own dice
            is_due = (verb in ("spend", "pass")) == bool(_pairing(table).throw.result)
            if line not in choices or not is_due or table.move(line)[0].by != table.hero:
                raise Refused("That move is not yours to make.")
            if verb != "stance":
                review.append(_judged(table, _pairing(table).stances[0] if verb == "roll" else verb))
            table.play(line)
        view = table.view(playable=True)
        if view["bout"]:
            offers = view["bout"]["contest"]["offers"]
            offers[:] = [each for each in offers if f"{each['verb']} {each['choice']}".strip() in choices]
        over, words = table.contest.over, data("words")["duel"]
        return {
            "made": list(made),
            "views": [view],
            "news": table.news,
            "done": over,
            "say": html(words["say"].format(track=TRACK, point=settings.point_name, rival=words[level])),
            "objection": "",
            "hint": "" if over else _hint(table),
            "review": [each for each in review if each and over],
        }
