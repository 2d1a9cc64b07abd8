"""A lesson's table: a campaign in memory, laid for one screen and played by lines such as "roll 8 4"."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, Self

from typing_extensions import TypedDict

from ..campaign import NARRATOR, Campaign, Contest, LegalMove, Seat, keeper_of
from ..campaign.commands.framing import Who
from ..campaign.model.records import Bout
from ..campaign.play.bouts import bout_sheets, proposals
from ..campaign.play.moves import fitting_move, seats_moves, seats_tactics
from ..campaign.play.pool import is_story_pool
from ..campaign.views import View
from ..campaign.views.advance import PlanView, plan_view
from ..rules.aftermath.consequence import Consequence
from ..rules.contest.frame import Sheets, best_of
from ..rules.contest.state import ContestState, Offer
from ..rules.editions.settings import Settings
from ..rules.errors import Refused
from ..rules.growth.advances import Advance
from ..rules.kinds.known import kind_of
from ..rules.sheet.character import Category, Character
from ..rules.sheet.condition import Condition
from ..sheets import read_text
from .prose import read
from .script import Setup

_BOUT = 1  # a lesson's table holds one contest and has one player, so both have the first key
_PLAYER = Seat("player", 1)
#: With whether each is the learner's move.
_OFF_THE_BOARD = {"buy": True, "raise": True, "advance": True, "edit": True, "ties": True, "settle": False}
_ASIDES = ("say", "join", "withdraw", "hold")  # moves that would only distract a learner
Sides = tuple[list[Character | Who], list[Character | Who]]
_NO_CONTEST = "This needs a contest with a `second` side."


class PlayedView(TypedDict):
    """A table after the learner's moves: `views` are the moments since their last, in order."""

    made: list[str]
    views: list[View]
    news: list[str]
    done: bool


@cache
def stock() -> dict[str, Character]:
    """The invented characters that any lesson can call on by name."""
    return {each.name: each for each in read_text(read("data/cast.txt")).characters}


def _contestant(
    line: str, category: Category, cast: Mapping[str, Character]
) -> tuple[Character | tuple[str, str], str]:
    """Who "Maren: Haggle", "Pip: Duck 13" or "The gap: 14" is, and the ability that they lead with."""
    name, _, rest = (part.strip() for part in line.partition(":"))
    name, rest = (line, "") if line in cast else (name, rest)
    if name in cast and (not rest or rest in cast[name]):
        return cast[name], rest
    if line.strip()[:1].isdigit() and not rest:  # a bare resistance
        return ("Obstacle", line.strip()), ""
    if rest[:1].isdigit():
        return (name, rest), ""
    found = read_text(line).characters
    if len(found) != 1 or not found[0].name:
        raise Refused(
            f"In its `contest`, write “{line[:60]}” with a colon after the name, "
            "as in “Pip: Leap 17” or “The gap: 14”."
        )
    (sheet,) = found
    abilities = tuple(replace(each, category=each.category or category) for each in sheet.abilities)
    return replace(sheet, abilities=abilities), abilities[0].label if abilities else ""


class LessonTable:
    """Dice that a line does not give are drawn from `seed`, so the same lines always give the same table."""

    def __init__(
        self, setup: Setup, *, cast: Iterable[Character] = (), settings: Settings | None = None, seed: int = 0
    ) -> None:
        self._game = Campaign(seed=seed)
        self._keeper, self.seat = keeper_of(self._game), _PLAYER
        try:
            self._lay(
                setup, stock() | {each.name: each for each in cast}, settings or Settings.of(setup.rules)
            )
        except Refused:
            self._game.close()
            raise
        self.mark()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._game.close()

    def _lay(self, setup: Setup, cast: Mapping[str, Character], settings: Settings) -> None:
        game = self._game
        game.set_rules(settings, ties=setup.ties or settings.ties)
        sides: Sides = ([], [])
        opening = {}
        for side, lines in enumerate((setup.first, setup.second)):
            for who, ability in (_contestant(line, setup.category, cast) for line in lines):
                if isinstance(who, Character):
                    game.add(who if side else replace(who, hero_points=setup.hero_points), hidden=bool(side))
                    opening[who.name] = ability
                elif not side:
                    raise Refused(
                        f"The first side is heroes. Give {who[0]} an ability, as in “Leap {who[1]}”."
                    )
                sides[side].append(who.name if isinstance(who, Character) else who)
        self.hero = next(iter(opening))
        self._furnish(setup, cast)
        if contest := self._frame(setup, sides, opening):
            contest.reveal()

    def _furnish(self, setup: Setup, cast: Mapping[str, Character]) -> None:
        """All that stands around the contest."""
        game = self._game
        for line in (*setup.others, *filter(None, [setup.community])):
            if not isinstance(sheet := _contestant(line, setup.category, cast)[0], Character):
                raise Refused(f"Give {sheet[0]} an ability, as in “Leap {sheet[1]}”.")
            game.add(
                replace(sheet, hero_points=0), standing="community" if line == setup.community else "hero"
            )
        if is_story_pool(game.settings):
            self._keeper.do(
                "award", {"who": self.hero, "points": setup.hero_points - self.sheet.points}, NARRATOR
            )
        if setup.xp:
            game.award_xp(self.hero, setup.xp)
        for name, modifier in setup.conditions.items():
            game.add_condition(self.hero, Condition(name, modifier))
        for ability in setup.checked:
            game.check(self.hero, ability)

    def _frame(self, setup: Setup, sides: Sides, opening: Mapping[str, str]) -> Contest | None:
        game = self._game
        if setup.attempt:
            deed: Any
            deed, _, what = setup.attempt.partition(" ")
            of = self.community.name if setup.community else None
            return game.start_attempt(self.hero, deed, what, of=of, ability=opening[self.hero])
        if not setup.second:
            return None
        contest = game.start_contest(
            *sides, **setup.model_dump(include={"kind", "goal", "category", "instigator"})
        )
        for name, ability in opening.items():
            contest.choose(ability, by=name)
        if (
            kind_of(setup.kind).rated
            and not opening[self.hero]
            and (best := best_of(self.sheet, self.settings))
        ):
            contest.choose(best.label)
        for name in setup.appropriate:
            contest.choose(by=name, appropriate=True)
        helping = (line.rpartition(": ") for line in setup.augments)
        augments = [(owner or self.hero, ability) for owner, _, ability in helping]
        contest.choose(augments=augments, stretch=setup.stretch, situation=setup.situation)
        contest.reframe(assured=setup.assured, climax=setup.climax)
        return contest

    def mark(self, seat: str = "player") -> None:
        """Begin a screen: seat the learner, and remember the sheet and the chronicle as they stand."""
        self.seat = NARRATOR if seat == "narrator" else _PLAYER
        self.sheet_before, self._told = self.sheet, len(self._chronicle())

    def _chronicle(self) -> list[str]:
        return [x.text for _, x in self._keeper.store.lines() if x.text and x.mark != "result"][::-1]

    @property
    def news(self) -> list[str]:
        """What has happened on this screen. The board itself tells the result."""
        return self._chronicle()[self._told :]

    @property
    def settings(self) -> Settings:
        return self._game.settings

    @property
    def sheet(self) -> Character:
        return self._keeper.state().sheet(self.hero)

    @property
    def community(self) -> Character:
        for member in self._keeper.state().cast.values():
            if member.standing == "community":
                return member.character
        raise Refused("This needs a `community`.")

    @property
    def proposed(self) -> list[Consequence]:
        return proposals(self._keeper.state(), self._bout)

    def plan(self, advance: Advance) -> PlanView:
        return plan_view(self._keeper.state(), _PLAYER.member, advance)

    @property
    def _bout(self) -> Bout:
        if not (bout := self._keeper.state().find(Bout, _BOUT)):
            raise Refused(_NO_CONTEST)
        return bout

    @property
    def sheets(self) -> Sheets:
        return bout_sheets(self._keeper.state(), self._bout)

    @property
    def contest(self) -> ContestState:
        contest = self._bout.contest
        assert contest  # it is begun as the table is laid
        return contest

    @property
    def _learner(self) -> str:
        return "" if self.seat.is_narrator else self.hero

    def move(self, line: str) -> tuple[LegalMove, Offer]:
        """The move that a line makes: the learner's own if there is a choice, or else the Narrator's."""
        verb, _, rest = line.partition(" ")
        state = self._keeper.state()
        moves = ({} if self._bout.over else seats_moves(state, _BOUT)) | seats_tactics(state, _BOUT)
        # If it is no choice, the rest is dice or a bid.
        for by, choice in product((self._learner, None), (rest, "")):
            with suppress(Refused):
                return (move := fitting_move(moves, verb, choice, by)), moves[move]
        raise Refused(f"“{line[:60]}” is not a move that can be made now.")

    def is_learners(self, line: str) -> bool:
        verb = line.partition(" ")[0]
        return _OFF_THE_BOARD[verb] if verb in _OFF_THE_BOARD else self.move(line)[0].by == self._learner

    def play(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        if verb == "buy":
            return self._game.buy(self.hero, rest)
        if verb in ("raise", "edit"):
            number: Any
            number, _, what = rest.partition(" ")
            return (self._game.raise_ability if verb == "raise" else self._game.edit_plot)(
                self.hero, what, number
            )
        if verb == "advance":
            return self._advance(rest)
        if line == "end session":
            return self._game.end_session()
        if verb == "ties":
            return self._game.set_rules(ties=rest)
        if not (contest := self._game.contest):
            raise Refused(_NO_CONTEST)
        if verb == "settle":
            return contest.apply_consequences()
        move = self.move(line)[0]
        words: list[Any] = [] if move.choice else rest.split()  # which the command checks
        return (
            contest.play(move, dice=words)
            if move.dice
            else contest.play(move, amount=words[0] if words else 0)
        )

    def _advance(self, chosen: str) -> None:
        """The learner's picks, in JSON. A script gives none, and banks points."""
        try:
            advance = json.loads(chosen or '{"picks": [{"kind": "abilities"}, {"kind": "abilities"}]}')
        except (ValueError, RecursionError):
            raise Refused("That is not an advance.") from None
        self._keeper.do("advance", {"who": self.hero, "advance": advance}, NARRATOR)

    def view(self, *, playable: bool = False, spoilers: bool = False) -> View:
        """What the real sheet and boards draw. Only with `spoilers` does it say how an exchange would end."""
        view = self._keeper.view(self.seat)
        view["sheets"], view["chronicle"] = view["sheets"][:1], []
        if view["bout"]:
            shown = view["bout"]["contest"]
            mine = (each for each in shown["offers"] if each["by"] == self._learner)
            shown["offers"] = [each for each in mine if playable and each["verb"] not in _ASIDES]
            if any(each["verb"] == "spend" for each in shown["offers"]):
                # A lesson waits for this choice, where a table would play on.
                asked = (each for each in shown["offers"] if each["verb"] in ("spend", "pass"))
                shown["offers"] = [{**each, "optional": False} for each in asked]
            shown["consequences"] = []
            shown.pop("tactics", None)
            if shown["board"].get("phase") == "use" and not spoilers:
                shown["why"] = ""
        return view
