"""A prepared scene, ready to begin with whatever state the earlier ones have left the sheets in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...odds.live import exact_odds
from ...odds.playout import Playout, playout_of
from ...rules.aftermath.consequence import Consequence
from ...rules.contest.frame import Entry, Frame, Sheets
from ...rules.contest.state import ContestState, Lineup
from ...rules.editions.settings import Settings
from ...rules.errors import Refused
from ...rules.kinds.known import saved_kind
from ...rules.lineup import contestants, line_up
from ...rules.sheet.character import Character, Key
from ..adventures.contests import contest_title, planned
from ..model.state import State
from ..play.bouts import frame_sheets, lineup_of
from ..play.scenes import best_first, is_fit_for, scene_frame
from ..play.uses import readied
from .reinforcing import reinforced

_LINEUPS_KEPT = 5_000
#: How many line-ups of a long contest get exact odds on the dice alone. For any more, one play stands in.
_WORKED_OUT_EXACTLY = 3


@dataclass
class Opening:
    """A contest as it begins. `own` holds the sheets that last only as long as it does."""

    playout: Playout[Any]
    own: Sheets
    dice_alone: float | None  # the exact chance of victory with no point spent, where that is known
    #: The consequences for a contestant, by their key, their sheet's id and their part in an ending.
    befalls: dict[Hashable, list[Consequence]]

    @property
    def contest(self) -> ContestState:
        contest: ContestState = self.playout.contest
        return contest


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
    communities: tuple[int, ...]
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
            tuple(key for key, each in state.cast.items() if each.standing == "community"),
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
    def _openings(self) -> dict[Hashable, Opening | None]:
        """Most evenings arrive with one of a few line-ups, whose sums need doing only once."""
        return {}

    @cached_property
    def _befalls(self) -> defaultdict[Hashable, dict[Hashable, list[Consequence]]]:
        return defaultdict(dict)

    @cached_property
    def _gists(self) -> dict[tuple[Key, int], tuple[Character, int]]:
        return {}

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {}

    def _gist(self, who: Key, sheet: Character) -> int:
        """A number that two sheets share if they bring the same to the line-up."""
        if not (found := self._gists.get((who, id(sheet)))):
            entry = next((x for x in (*self.frame.entries, *self.understudies) if x.who == who), None)
            alone = replace(self.frame, entries=(replace(entry, augments=()),) if entry else ())
            own = contestants(alone, {who: sheet}, self.settings, self.heroes)
            gist = (own, sheet.out_of_play, sheet if who in self._tuned else None)
            # Holding the sheet keeps its id from going to another.
            found = self._gists[who, id(sheet)] = sheet, self._numbers.setdefault(gist, len(self._numbers))
        return found[1]

    @cached_property
    def _tuned(self) -> list[Key]:
        """The foes whose uses in a coin contest are set here, and so depend on their whole sheets."""
        foes = (x for x in self.frame.entries if x.side and not (x.bare or self.kind.rated))
        return [each.who for each in foes if self.harder or each.uses is not None]

    @cached_property
    def _cast(self) -> list[Key]:
        named = (who for x in self.frame.entries for who in (x.who, *(each.owner for each in x.augments)))
        return [who for who in dict.fromkeys(named) if who not in self._obstacles]

    def opening(self, sheets: Sheets, points: Mapping[Key, int]) -> Opening | None:
        """The contest as it begins, unless every hero is out of play."""
        is_short = any(sheets[who].out_of_play for who in self._cast) or self.kind.takes_resolve
        cast = (*self._cast, *self.heroes) if is_short else self._cast
        key = *[self._gist(who, sheets[who]) for who in cast], *[points[who] for who in self._tuned]
        if key in self._openings:
            return self._openings[key]
        found = self._open(
            {who: replace(x, hero_points=points[who]) for who, x in sheets.items()} | self._obstacles
        )
        if len(self._openings) < _LINEUPS_KEPT:
            self._openings[key] = found
        return found

    def _open(self, sheets: dict[Key, Character]) -> Opening | None:
        if not (entries := self._entries(sheets)):
            return None
        lineup, own = self._line_up(entries, sheets), dict(self._obstacles)
        adds_uses = self.harder and not self.kind.rated
        own |= {who: sheet for who, sheet in self.foes if adds_uses and who == lineup.leads[1].key}
        own |= readied(self.frame, lineup, sheets | own)
        if adds_uses:
            lineup, stand_ins = reinforced(lineup, sheets | own, self.harder)
            own |= stand_ins
        contest = self.kind.begin(lineup)
        is_quick = contest.is_simple or len(self._openings) < _WORKED_OUT_EXACTLY
        odds = exact_odds(contest) if is_quick else None
        befalls = self._befalls[tuple(each.who for each in entries)]
        return Opening(playout_of(contest), own, float(odds.victory) if odds else None, befalls)

    def _entries(self, sheets: Sheets) -> list[Entry]:
        """Those still in play. If that leaves the party empty, the best hero left steps in."""

        def can_play(entry: Entry) -> bool:
            return is_fit_for(self.frame, sheets[entry.who], hero=not entry.side)

        first, second = ([x for x in self.frame.entries if x.side == side and can_play(x)] for side in (0, 1))
        if not first:
            opposing = {x.who for x in second}
            first = [x for x in self.understudies if can_play(x) and x.who not in opposing][:1]
        if self.kind.rolls_once:
            second = second[: len(first)]
        return [*first, *second] if first and second else []

    def _line_up(self, entries: list[Entry], sheets: Sheets) -> Lineup:
        framed = tuple(
            replace(
                entry,
                modifier=entry.modifier + self.harder * entry.side,
                augments=tuple(each for each in entry.augments if not sheets[each.owner].out_of_play),
            )
            for entry in entries
        )
        lineup = line_up(
            replace(self.frame, entries=framed), sheets, self.settings, self.heroes, self.communities
        )
        try:
            self.kind.check(lineup)
        except Refused:  # a total of 0 or less, for which the table would find some other ability
            raised = tuple(replace(each, rating=max(1, each.rating)) for each in lineup.contestants)
            lineup = replace(lineup, contestants=raised)
        return lineup
