"""One evening: the scenes in order, each begun with what the last has left."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from ...odds.playout import Playout, Spending, play_out
from ...rules.character import Character, Condition, Key, numbered
from ...rules.errors import Refused
from ...rules.frame import Sheets
from ...rules.outcome import Outcome
from ...rules.settings import Settings, Ties
from ..model.records import Scene
from ..model.state import State
from .forecasts import unsorted_caveat
from .set_up import Earned, Stage

Spend = Literal["never", "needed", "climax", "freely"]
MOST_SCENES = 30


def is_penalty(condition: Condition) -> bool:
    return condition.modifier < 0 or condition.percent < 0 or condition.bump_down


class Reserves(NamedTuple):
    """What a hero has left."""

    points: int
    boxes: int  # clear ones
    hurt: bool  # by a penalty or a downgrade
    out_of_play: bool

    @classmethod
    def of(cls, sheet: Character) -> Reserves:
        penalised = any(map(is_penalty, sheet.conditions))
        boxes = len([each for each in sheet.abilities if not (each.checked or each.flaw)])
        return cls(sheet.points, boxes, penalised or bool(sheet.downgraded), sheet.out_of_play)


class Carried(NamedTuple):
    """The sheets between two scenes."""

    sheets: Sheets
    earned: Earned


class SceneResult(NamedTuple):
    """One scene of one evening. It has no `outcome` if no hero was left to play it. Tuples are by hero."""

    before: tuple[Reserves, ...]
    after: tuple[Reserves, ...]
    acted: tuple[bool, ...]
    spent: tuple[int, ...]
    outcome: Outcome | None = None
    exchanges: int = 0
    stalemate: bool = False


@dataclass(frozen=True)
class Evening:
    """All that a rehearsal depends on. It is a value, so nothing done with it can reach the campaign."""

    stages: tuple[Stage, ...]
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
            contests = {key: x for key in state.table.scenes if (x := state.get(Scene, key)).frame}
            scenes = [key for key, each in contests.items() if not each.played] or list(contests)
        # Experience changes nothing within an evening, so none is worked out.
        settings = Settings.of(state.settings, ties=ties or state.settings.ties, improvement="points")
        stages: list[Stage] = []
        caveats = []
        if len(scenes) > MOST_SCENES:
            caveats.append(f"Only the first {MOST_SCENES} scenes are rehearsed.")
        for key in scenes[:MOST_SCENES]:
            scene = state.get(Scene, key)
            try:
                stage = Stage.of(state, scene, key)
            except Refused as refusal:
                caveats.append(f"“{scene.title}” is left out. {refusal}")
                continue
            title = numbered(scene.title, lambda name: any(each.title == name for each in stages))
            stages.append(replace(stage, title=title, settings=settings, harder=harder.get(key, 0)))
        if not (stages and state.heroes):
            raise Refused(" ".join(["A rehearsal needs a hero, and a scene with a contest.", *caveats]))
        sheets: dict[Key, Character] = {key: state.sheet(key) for key in state.heroes}
        for stage in stages:
            sheets |= stage.sheets_in(state)
        if coins := [stage.frame for stage in stages if not stage.kind.rated]:
            caveats += filter(None, [unsorted_caveat(state, *coins)])
        return cls(
            tuple(stages), tuple(sheets.items()), tuple(state.heroes), settings, spend, seed, tuple(caveats)
        )

    @cached_property
    def start(self) -> Carried:
        return Carried(dict(self.sheets), {})

    @cached_property
    def reserves(self) -> tuple[Reserves, ...]:
        """What each hero has as the evening starts."""
        return tuple(Reserves.of(self.start.sheets[hero]) for hero in self.heroes)

    def points(self, reserves: Sequence[Reserves]) -> int:
        """The party's points. Each sheet shows the whole of a shared pool."""
        held = [each.points for each in reserves if not each.out_of_play]
        return max(held, default=0) if self.settings.shared_pool else sum(held)

    def play(self, number: int) -> Iterator[tuple[Carried, SceneResult]]:
        """Each scene of the evening with this number, and the sheets as it found them."""
        arrival, before, nobody = self.start, self.reserves, (False,) * len(self.heroes)
        for stage in self.stages:
            if not (played := self.play_scene(stage, arrival, number)):
                yield arrival, SceneResult(before, before, nobody, (0,) * len(self.heroes))
                continue
            left = self._after(stage, arrival, played)
            after = tuple(
                was if left.sheets[hero] is arrival.sheets[hero] else Reserves.of(left.sheets[hero])
                for hero, was in zip(self.heroes, before, strict=True)
            )
            acted = tuple([hero in played.acted for hero in self.heroes])
            spent = tuple([played.spent.get(hero, 0) for hero in self.heroes])
            yield (
                arrival,
                SceneResult(before, after, acted, spent, played.outcome, played.exchanges, played.stalemate),
            )
            arrival, before = left, after

    def play_scene(self, stage: Stage, arrival: Carried, number: int) -> Playout | None:
        if not (opening := stage.opening(*arrival)):
            return None
        is_climax = stage.key == self.stages[-1].key
        spend: Spending = self.spend if self.spend != "climax" else "needed" if is_climax else "never"
        # Dice of its own, so that two rehearsals differ by what was changed, and as little as can be by luck.
        return play_out(*opening, Random(f"{self.seed} {number} {stage.key}"), spend)

    def _after(self, stage: Stage, arrival: Carried, played: Playout) -> Carried:
        """The sheets once every consequence that the rules propose is applied."""
        contest, earned = played.contest, dict(arrival.earned)
        sheets = {who: played.sheets[who] for who in arrival.sheets}
        if stage.harder and not contest.rated and (lead := contest.lineup.leads[1].key) in sheets:
            sheets[lead] = arrival.sheets[lead]  # a stand-in played for them
        sheets.update(contest.used_up(sheets))
        verdicts = contest.verdicts
        for place, each in list(contest.consequences(verdicts, sheets)):
            who = verdicts[place][0]
            if each.out_of_play and who not in self.heroes:  # or a later scene could lose its opposition
                continue
            sheets[who] = each.applied(sheets[who])
            if each.condition:
                bears_on = (
                    stage.frame.category if is_penalty(each.condition) else contest.now(who).ability_key
                )
                earned[who, sheets[who].conditions[-1].name] = bears_on
        if self.settings.shared_pool:
            pool = min(sheets[hero].points for hero in self.heroes)
            sheets |= {
                x: sheets[x].spending(sheets[x].points - pool) for x in self.heroes if sheets[x].points > pool
            }
        return Carried(sheets, earned)
