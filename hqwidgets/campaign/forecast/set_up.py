"""A prepared scene, ready to begin with whatever state the earlier ones have left the sheets in."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from ...odds.live import exact_odds
from ...odds.playout import play_out
from ...rules.contest.frame import Entry, Frame, Sheets
from ...rules.contest.state import ContestState
from ...rules.editions.settings import Settings
from ...rules.errors import Refused
from ...rules.kinds.coins import CoinContest
from ...rules.kinds.group import GroupContest
from ...rules.kinds.known import saved_kind
from ...rules.lineup import line_up
from ...rules.sheet.character import Character, Key
from ..adventures.contests import contest_title, planned
from ..model.state import State
from ..play.bouts import frame_sheets, lineup_of
from ..play.scenes import best_first, scene_frame
from ..play.uses import readied
from .reinforcing import reinforced

_LINEUPS_KEPT = 2_000


class Opening(NamedTuple):
    contest: ContestState
    sheets: Sheets


@dataclass(frozen=True)
class SetUp:
    """`harder` adds to the opposition's ratings, or in a coin contest to its uses."""

    key: int
    title: str
    frame: Frame
    settings: Settings
    heroes: tuple[int, ...]
    understudies: tuple[Entry, ...]  # the heroes who could step in, the best first
    foes: tuple[tuple[Key, Character], ...]  # as the evening starts, which is what `harder` adds uses to
    harder: int = 0

    @classmethod
    def of(cls, state: State, key: int) -> SetUp:
        """For a prepared contest, by its id. Refuses one that could not be started now."""
        if not (contest := planned(state, key)) or contest.hindrance:
            raise Refused(contest.hindrance if contest else "It has no contest.")
        frame = scene_frame(state, contest.frame)
        kind = saved_kind(frame.kind)
        if missing := kind.missing():
            raise Refused(missing)
        kind.check(lineup_of(state, frame))

        understudies = tuple(best_first(state, frame))
        return cls(
            key,
            contest_title(state, key),
            frame,
            state.settings,
            tuple(state.heroes),
            understudies,
            tuple((x.who, state.sheet(x.who)) for x in frame.entries if x.side and not x.bare),
        )

    def sheets_in(self, state: State) -> dict[Key, Character]:
        """The sheets that outlast the scene."""
        return {who: x for who, x in frame_sheets(state, self.frame).items() if who not in self._obstacles}

    @cached_property
    def kind(self) -> type[ContestState]:
        return saved_kind(self.frame.kind)

    @cached_property
    def _obstacles(self) -> dict[Key, Character]:
        return {entry.who: entry.bare_sheet() for entry in self.frame.entries if entry.bare}

    @cached_property
    def _begun(self) -> dict[object, ContestState]:
        """Most evenings arrive with one of a few line-ups, whose sums need doing only once."""
        return {}

    @cached_property
    def _exact(self) -> dict[int, tuple[ContestState, float | None]]:
        return {}

    def dice_alone(self, opening: Opening, dice: str) -> float:
        """The chance of victory with no point spent: exact where that is quick, and otherwise one play's."""
        contest = opening.contest
        if not (known := self._exact.get(id(contest))):
            odds = exact_odds(contest)
            known = contest, float(odds.victory) if odds else None  # holding the contest keeps its id its own
            if len(self._exact) < _LINEUPS_KEPT:
                self._exact[id(contest)] = known
        if known[1] is not None:
            return known[1]
        return float(play_out(*opening, Random(dice), "never").outcome.is_victory)

    def opening(self, arriving: Sheets) -> Opening | None:
        """The contest as it begins, unless every hero is out of play."""
        sheets = {**arriving, **self._obstacles}
        if not (entries := self._entries(sheets)):
            return None
        contest = self._begun_by(entries, sheets)
        if not isinstance(contest, CoinContest):
            return Opening(contest, sheets)
        sheets |= {who: x for who, x in self.foes if self.harder and who == contest.lineup.leads[1].key}
        sheets |= readied(self.frame, contest, sheets)
        return Opening(*reinforced(contest, sheets, self.harder)) if self.harder else Opening(contest, sheets)

    def _begun_by(self, entries: list[Entry], sheets: Sheets) -> ContestState:
        conditions = tuple([sheets[each.who].conditions for each in entries])
        absent = tuple([who for who, sheet in sheets.items() if sheet.out_of_play])
        key = absent, conditions, tuple([sheets[each.who].downgraded for each in entries])
        if not (contest := self._begun.get(key)):
            contest = self._begin(entries, sheets)
            if len(self._begun) < _LINEUPS_KEPT:
                self._begun[key] = contest
        return contest

    def _entries(self, sheets: Sheets) -> list[Entry]:
        """Those still in play. If that leaves the party empty, the best hero left steps in."""
        first = [x for x in self.frame.entries if not x.side and not sheets[x.who].out_of_play]
        second = [x for x in self.frame.entries if x.side and not sheets[x.who].out_of_play]
        if not first:
            opposing = {x.who for x in second}
            first = [x for x in self.understudies if not (sheets[x.who].out_of_play or x.who in opposing)][:1]
        if self.kind is GroupContest:  # where each hero rolls once
            second = second[: len(first)]
        return [*first, *second] if first and second else []

    def _begin(self, entries: list[Entry], sheets: Sheets) -> ContestState:
        framed = tuple(
            replace(
                entry,
                modifier=entry.modifier + self.harder * entry.side,
                augments=tuple(each for each in entry.augments if not sheets[each.owner].out_of_play),
            )
            for entry in entries
        )
        lineup = line_up(replace(self.frame, entries=framed), sheets, self.settings, self.heroes)
        try:
            self.kind.check(lineup)
        except Refused:  # a total of 0 or less, for which the table would find some other ability
            raised = tuple(replace(each, rating=max(1, each.rating)) for each in lineup.contestants)
            lineup = replace(lineup, contestants=raised)
        return self.kind.begin(lineup)
