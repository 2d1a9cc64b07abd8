"""One evening: the scenes in order, each begun with what the last has left."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from ...odds.playout import Playout, Spending, play_out
from ...rules.contest.frame import Sheets
from ...rules.contest.pool import party_points, pooled
from ...rules.editions.in_force import missing_rules
from ...rules.editions.settings import Settings, Ties
from ...rules.errors import Refused
from ...rules.outcome import Outcome
from ...rules.sheet.character import Character, Key
from ...rules.text import numbered
from ..adventures.contents import scene_titles
from ..adventures.contests import contest_title, planned_in, to_play
from ..model.state import State
from .forecasts import caveats as caveats_of
from .set_up import Opening, SetUp

Spend = Literal["never", "needed", "climax", "freely"]
MOST_SCENES = 30


def _is_lifted(opening: Opening, start: Sheets) -> bool:
    heroes = (each for each in opening.contest.lineup.contestants if each.hero and opening.contest.rated)
    return any(
        part.source == "condition"
        and part.amount > 0
        and all(x.name != part.label for x in start[hero.key].conditions)
        for hero in heroes
        for part in hero.parts
    )


class Reserves(NamedTuple):
    """What a hero has left."""

    points: int
    boxes: int  # clear ones
    hurt: bool  # by a penalty or a downgrade
    out_of_play: bool

    @classmethod
    def of(cls, sheet: Character) -> Reserves:
        penalised = any(each._is_penalty for each in sheet.conditions)
        boxes = len([each for each in sheet.abilities if not (each.checked or each.flaw)])
        return cls(sheet.points, boxes, penalised or bool(sheet.downgraded), sheet.out_of_play)


class Carried(NamedTuple):
    """The sheets between two scenes."""

    sheets: Sheets


class SceneResult(NamedTuple):
    """One scene of one evening. It has no `outcome` if no hero was left to play it. Tuples are by hero."""

    before: tuple[Reserves, ...]
    after: tuple[Reserves, ...]
    acted: tuple[bool, ...]
    spent: tuple[int, ...]
    outcome: Outcome | None = None
    exchanges: int = 0
    stalemate: bool = False
    dice_alone: float = 0  # on the d20, the chance that the party had of winning it with no point spent
    lifted: bool = False  # whether a benefit from an earlier scene counted for a hero


@dataclass(frozen=True)
class Evening:
    """All that a rehearsal depends on. It is a value, so nothing done with it can reach the campaign."""

    set_ups: tuple[SetUp, ...]
    sheets: tuple[tuple[Key, Character], ...]
    heroes: tuple[int, ...]
    settings: Settings
    spend: Spend
    seed: int
    caveats: tuple[str, ...]

    @classmethod
    def of(
        cls,
        state: State,
        scenes: Sequence[int] | None,
        spend: Spend,
        ties: Ties | None,
        harder: Mapping[int, int],
        seed: int,
    ) -> Evening:
        """Without `scenes` it has those still to play, or all of them once all are played."""
        if scenes is None:
            contests = [key for key in scene_titles(state) if planned_in(state, key)]
            scenes = sorted({*contests} & {*to_play(state)}, key=contests.index) or contests
        scenes = [id for key in scenes for id in [each.id for each in planned_in(state, key)] or [key]]
        if missing := missing_rules(state.settings):
            raise Refused(missing)
        # Experience changes nothing within an evening, so none is worked out.
        settings = Settings.of(state.settings, ties=ties or state.settings.ties, improvement="points")
        set_ups: list[SetUp] = []
        caveats = []
        if len(scenes) > MOST_SCENES:
            caveats.append(f"Only the first {MOST_SCENES} scenes are rehearsed.")
        for key in scenes[:MOST_SCENES]:
            try:
                set_up = SetUp.of(state, key)
            except Refused as refusal:
                caveats.append(f"“{contest_title(state, key)}” is left out. {refusal}")
                continue
            title = numbered(set_up.title, lambda name: any(each.title == name for each in set_ups))
            set_ups.append(replace(set_up, title=title, settings=settings, harder=harder.get(key, 0)))
        if not (set_ups and state.heroes):
            raise Refused(" ".join(["A rehearsal needs a hero, and a scene with a contest.", *caveats]))
        sheets: dict[Key, Character] = {key: state.sheet(key) for key in state.heroes}
        for set_up in set_ups:
            sheets |= set_up.sheets_in(state)
        caveats += caveats_of(state, *(each.frame for each in set_ups))
        return cls(
            tuple(set_ups), tuple(sheets.items()), tuple(state.heroes), settings, spend, seed, tuple(caveats)
        )

    @cached_property
    def start(self) -> Carried:
        return Carried(dict(self.sheets))

    @cached_property
    def reserves(self) -> tuple[Reserves, ...]:
        """What each hero has as the evening starts."""
        return tuple(Reserves.of(self.start.sheets[hero]) for hero in self.heroes)

    def points(self, reserves: Sequence[Reserves]) -> int:
        return party_points([each.points for each in reserves if not each.out_of_play], self.settings)

    def play(self, number: int) -> Iterator[tuple[Carried, SceneResult]]:
        """Each scene of the evening with this number, and the sheets as it found them."""
        arrival, before, nobody = self.start, self.reserves, (False,) * len(self.heroes)
        for set_up in self.set_ups:
            if not (opening := set_up.opening(*arrival)):
                yield arrival, SceneResult(before, before, nobody, (0,) * len(self.heroes))
                continue
            played = self.play_scene(set_up, opening, number)
            left = self._after(set_up, arrival, played)
            alone = set_up.dice_alone(opening, self._dice(set_up, number)) if set_up.kind.rated else 0
            after = tuple(
                was if left.sheets[hero] is arrival.sheets[hero] else Reserves.of(left.sheets[hero])
                for hero, was in zip(self.heroes, before, strict=True)
            )
            acted = tuple([hero in played.acted for hero in self.heroes])
            spent = tuple([played.spent.get(hero, 0) for hero in self.heroes])
            yield (
                arrival,
                SceneResult(
                    before,
                    after,
                    acted,
                    spent,
                    played.outcome,
                    played.exchanges,
                    played.stalemate,
                    alone,
                    _is_lifted(opening, self.start.sheets),
                ),
            )
            arrival, before = left, after

    def _dice(self, set_up: SetUp, number: int) -> str:
        """A seed for each play, so that two rehearsals differ by what was changed, and little by luck."""
        return f"{self.seed} {number} {set_up.key}"

    def play_scene(self, set_up: SetUp, opening: Opening, number: int) -> Playout:
        is_climax = set_up.key == self.set_ups[-1].key
        spend: Spending = self.spend if self.spend != "climax" else "needed" if is_climax else "never"
        return play_out(*opening, Random(self._dice(set_up, number)), spend, self.heroes)

    def _after(self, set_up: SetUp, arrival: Carried, played: Playout) -> Carried:
        """The sheets once every consequence that the rules propose is applied."""
        contest = played.contest
        sheets = {who: played.sheets[who] for who in arrival.sheets}
        if set_up.harder and not contest.rated and (lead := contest.lineup.leads[1].key) in sheets:
            sheets[lead] = arrival.sheets[lead]  # a stand-in played for them
        sheets.update(contest.used_up(sheets))
        for _, each in list(contest.consequences(contest.verdicts, sheets)):
            if not each.out_of_play or each.key in self.heroes:  # or a later scene could lose its opposition
                sheets |= pooled(
                    sheets, {each.key: each.applied(sheets[each.key])}, self.heroes, self.settings
                )
        return Carried(sheets)
