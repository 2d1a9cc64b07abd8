"""The campaign as plain rows, for pandas, polars or csv. Like views, they hold only what the seat may see."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.records import Bout, Scene
from ..model.state import State
from ..play.bouts import with_new_names

Row = dict[str, str | int | bool | None]


def result_rows(state: State) -> Iterator[Row]:
    narrator = state.seat.is_narrator
    sheets = {key: state.sheet(key) for key, each in state.cast.items() if narrator or each.sheet_is_public}
    for key in state.keys(Bout):
        bout = state.get(Bout, key)
        bout = with_new_names(bout, {who: sheets[who] for who in bout.everyone if who in sheets})
        if not (bout.contest and bout.outcome) or bout.in_play:
            continue
        contest, scene = bout.contest, state.latest(Scene, bout.scene) if narrator and bout.scene else None
        for each in contest.lineup.contestants:
            outcome = bout.outcome.for_side(each.side)
            known = contest.rated and (narrator or each.hero or bout.revealed)
            yield {
                "contest": key,
                "session": bout.session,
                "scene": scene.title if scene else None,
                "goal": contest.lineup.goal,
                "kind": contest.kind,
                "name": each.name,
                "side": each.side,
                "hero": each.hero,
                "ability": (each.ability or None) if narrator or each.key in contest.engaged else None,
                "rating": each.rating if known else None,
                "outcome": str(outcome),
                "rank": outcome.rank,
            }


def ability_rows(state: State) -> Iterator[Row]:
    for key, sheet in state.visible_sheets().items():
        for each in sheet.abilities:
            yield {
                "name": sheet.name,
                "hero": key in state.heroes,
                "ability": each.name,
                "rating": each.rating,
                "category": each.category,
                "keyword": each.keyword,
                "follower": each.follower,
                "flaw": each.flaw,
                "checked": each.checked,
            }
