"""A scratch table: a campaign in memory, laid for one screen and played by lines such as "roll 8 4"."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Self

from ..campaign import NARRATOR, Keeper, Seat
from ..campaign.bouts import bout_sheets
from ..campaign.keeper import dice_from
from ..campaign.records import Bout, Member
from ..rules.character import Category, Character
from ..rules.coins import FACES
from ..rules.contest import Contest, Json, Offer
from ..rules.errors import Refused
from ..rules.frame import Sheets
from ..rules.settings import Settings
from ..sheets import read_text
from .prose import read
from .script import Setup

_BOUT = 1  # a scratch table holds one contest and has one player, so both have the first key
_PLAYER = Seat("player", 1)
_OFF_THE_BOARD = {"buy": True, "ties": True, "settle": False}  # whether each is the learner's move
_ASIDES = ("say", "join", "withdraw")  # moves that would only distract a learner


@cache
def stock() -> dict[str, Character]:
    """The invented characters that any lesson can call on by name."""
    return {each.name: each for each in read_text(read("data/cast.txt")).characters}


def _contestant(line: str, category: Category, cast: Sheets) -> tuple[Character | tuple[str, str], str]:
    """Who "Maren: Haggle", "Pip: Duck 13" or "The gap: 14" is, and the ability that they lead with."""
    name, _, rest = (part.strip() for part in line.partition(":"))
    name, rest = (line, "") if line in cast else (name, rest)
    if name in cast and (not rest or rest in cast[name]):
        return cast[name], rest
    if rest[:1].isdigit():
        return (name, rest), ""
    found = read_text(line).characters
    if len(found) != 1:
        raise Refused(f"Write “{line[:60]}” as one character, such as “Pip: Leap 17”.")
    (sheet,) = found
    abilities = tuple(replace(each, category=each.category or category) for each in sheet.abilities)
    return replace(sheet, abilities=abilities), abilities[0].label if abilities else ""


class Scratch:
    """Dice that a line does not give are drawn from `seed`, so the same lines always give the same table."""

    def __init__(
        self, setup: Setup, *, cast: Iterable[Character] = (), settings: Settings | None = None, seed: int = 0
    ) -> None:
        self._keeper = Keeper(None, dice_from(seed))
        self.seat = _PLAYER
        try:
            self._lay(
                setup, stock() | {each.name: each for each in cast}, settings or Settings.of(setup.rules)
            )
        except Refused:
            self._keeper.close()
            raise
        self.mark()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._keeper.close()

    def _do(self, command: str, /, **arguments: object) -> None:
        self._keeper.do(command, arguments)

    def _lay(self, setup: Setup, cast: Sheets, settings: Settings) -> None:
        self._do("set_rules", changes=vars(settings) | {"ties": setup.ties or settings.ties})
        sides: tuple[list[object], list[object]] = ([], [])
        opening = {}
        for side, lines in enumerate((setup.first, setup.second)):
            for who, ability in (_contestant(line, setup.category, cast) for line in lines):
                if isinstance(who, Character):
                    who = who if side else replace(who, hero_points=setup.hero_points)
                    self._do("add", members=[Member(who, hidden=bool(side))])
                    opening[who.name] = ability
                elif not side:
                    raise Refused(
                        f"The first side is heroes. Give {who[0]} an ability, as in “Leap {who[1]}”."
                    )
                sides[side].append(who.name if isinstance(who, Character) else who)
        self.hero = next(iter(opening))
        for ability in setup.checked:
            self._do("check", who=self.hero, ability=ability)
        if not setup.second:
            return
        framing = setup.model_dump(include={"kind", "goal", "category", "instigator"})
        self._do("new_contest", first=sides[0], second=sides[1], **framing)
        at_table = partial(self._do, bout=_BOUT)
        for name, ability in opening.items():
            at_table("choose_ability", who=name, ability=ability)
        for name in setup.appropriate:
            at_table("adjust", who=name, appropriate=True)
        at_table("reveal")

    def mark(self, seat: str = "player") -> None:
        """Begin a screen: seat the learner, and remember the sheet and the chronicle as they stand."""
        self.seat = NARRATOR if seat == "narrator" else _PLAYER
        self.sheet_before, self._told = self.sheet, len(self._chronicle())

    def _chronicle(self) -> list[str]:
        with self._keeper.reading() as state:
            return [line.text for line in state.store.lines(secrets=False) if line.mark != "result"]

    @property
    def news(self) -> list[str]:
        """What has happened on this screen. The board itself tells the result."""
        return self._chronicle()[self._told :]

    @property
    def settings(self) -> Settings:
        with self._keeper.reading() as state:
            return state.settings

    @property
    def sheet(self) -> Character:
        with self._keeper.reading() as state:
            return state.sheet(self.hero)

    @property
    def sheets(self) -> Sheets:
        with self._keeper.reading() as state:
            return bout_sheets(state, state.get(Bout, _BOUT))

    @property
    def contest(self) -> Contest:
        with self._keeper.reading() as state:
            bout = state.find(Bout, _BOUT)
        if not (bout and bout.contest):
            raise Refused("This needs a contest with a `second` side.")
        return bout.contest

    @property
    def _learner(self) -> str:
        return "" if self.seat.is_narrator else self.hero

    def offer(self, line: str) -> Offer:
        """The offer that a line takes up: the learner's own if there is a choice, or else the Narrator's."""
        verb, _, rest = line.partition(" ")
        offers = [each for each in self.contest.offers(self.sheets) if each.move.verb == verb]
        offers = [each for each in offers if each.move.choice in ("", rest) or not rest]
        if not offers:
            raise Refused(f"“{line[:60]}” is not a move that can be made now.")
        return min(offers, key=lambda each: (each.move.by != self._learner, each.move.by != ""))

    def is_learners(self, line: str) -> bool:
        verb = line.partition(" ")[0]
        return _OFF_THE_BOARD[verb] if verb in _OFF_THE_BOARD else self.offer(line).move.by == self._learner

    def play(self, line: str) -> None:
        match line.partition(" "):
            case "buy", _, name:
                self._do("buy", who=self.hero, name=name)
            case "ties", _, rule:
                self._do("set_rules", changes={"ties": rule})
            case "settle", _, _:
                self._do("settle", bout=_BOUT)
            case _, _, rest:
                offer = self.offer(line)
                move, filled = offer.move, dict[str, object]()
                if offer.dice and rest:
                    filled["faces"] = [FACES.index(word) if word in FACES else word for word in rest.split()]
                elif rest and not move.choice:
                    filled["amount"] = rest
                self._do("move", bout=_BOUT, **move.named, **filled)

    def view(self, *, playable: bool = False, spoilers: bool = False) -> Json:
        """What the real sheet and boards draw. Only with `spoilers` does it say how an exchange would end."""
        view = self._keeper.view(self.seat)
        view["sheets"], view["chronicle"] = view["sheets"][:1], []
        if view["bout"]:
            contest = view["bout"]["contest"]
            mine = (each for each in contest["offers"] if each["by"] == self._learner)
            contest["offers"] = [each for each in mine if playable and each["verb"] not in _ASIDES]
            contest["consequences"] = []
            if contest["board"].get("phase") == "use" and not spoilers:
                contest["why"] = ""
        return view
