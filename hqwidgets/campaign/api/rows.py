"""The campaign as plain rows, for pandas, polars or csv. Like views, they hold only what the seat may see."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...rules.errors import Refused
from ...rules.sheet.character import Ability, Character, Key
from ..adventures.contents import title_of
from ..model.records import Bout, Scene
from ..model.state import State
from ..play.bouts import with_new_names
from ..play.rolls import rolls_of

Row = dict[str, str | int | bool | None]


def _bouts(state: State) -> Iterator[tuple[int, Bout]]:
    """Each bout, with the new names that the seat may know."""
    narrator = state.seat.is_narrator
    sheets = {key: state.sheet(key) for key, each in state.cast.items() if narrator or each.sheet_is_public}
    for key in state.keys(Bout):
        bout = state.get(Bout, key)
        yield key, with_new_names(bout, {who: sheets[who] for who in bout.everyone if who in sheets})


def roll_rows(state: State) -> Iterator[Row]:
    narrator = state.seat.is_narrator
    for key, bout in _bouts(state):
        if not (contest := bout.contest):
            continue
        names: dict[Key, str] = {who: sheet.name for who, sheet in state.heroes.items()}
        names |= {each.key: each.name for each in contest.everyone}
        rolls = rolls_of(state, key, bout)
        places: dict[str, int] = {}
        veiled = {each.place for each in rolls if not (narrator or bout.revealed or each.hero)}
        for each in rolls:
            # A coin's points are its side's, and what the opposition pays is told only to the Narrator.
            paid_openly = contest.rated or all(x.hero for x in contest.lineup.side(each.side))
            sheet = (
                state.sheet(each.who)
                if each.who in state.heroes or (narrator and state.has(each.who))
                else None
            )
            hint = each.place in veiled and each.decided_by in ("mastery", "condition")
            yield {
                "contest": key,
                "session": bout.session,
                "kind": contest.kind,
                "roll": places.setdefault(each.place, len(places) + 1),
                "name": names.get(each.who, each.name),
                "side": each.side,
                "hero": each.hero,
                "ability": (
                    sheet[each.ability_key].label if sheet and each.ability_key in sheet else each.ability
                )
                or None,
                "face": each.face,
                "rating": each.rating if narrator or bout.revealed or each.hero else None,
                "result": each.result or None,
                "instigator": each.instigator,
                "points_spent": each.points_spent if narrator or paid_openly else None,
                "won": None if each.lead is None else each.lead > 0,
                "decided_by": "narrator" if bout.declared else "dice" if hint else each.decided_by or None,
            }


def result_rows(state: State) -> Iterator[Row]:
    narrator = state.seat.is_narrator
    for key, bout in _bouts(state):
        if not (bout.contest and bout.outcome) or bout.in_play:
            continue
        contest, scene = bout.contest, state.latest(Scene, bout.scene) if narrator and bout.scene else None
        for each in contest.lineup.contestants:
            outcome = bout.outcome.for_side(each.side)
            known = contest.rated and (narrator or each.hero or bout.revealed)
            yield {
                "contest": key,
                "session": bout.session,
                "scene": title_of(scene) if scene else None,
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


def _cell(row: Mapping[str, Any], column: str) -> Any:
    """pandas has NaN or NA for an empty cell, and makes floats of the whole numbers around one."""
    value = row.get(column)
    if not isinstance(value, str) and str(value) in ("None", "nan", "<NA>"):
        return None
    return int(value) if isinstance(value, float) and value.is_integer() else value


def characters_in(table: Any) -> Iterator[tuple[Character, bool]]:
    """Each character in a list, or in rows shaped as `ability_rows` are, and whether they are a hero."""
    if hasattr(table, "columns"):
        table = table.to_dicts() if hasattr(table, "to_dicts") else table.to_dict("records")
    abilities: dict[str, list[Ability]] = {}
    heroes: dict[str, bool] = {}
    for number, row in enumerate(table, 1):
        if isinstance(row, Character):
            yield row, True
            continue
        if not (isinstance(row, Mapping) and _cell(row, "name") and _cell(row, "ability")):
            raise Refused(f"Row {number} needs a name and an ability, as those of abilities() have.")
        name = str(row["name"])
        words: dict[str, Any] = {x: _cell(row, x) or None for x in ("category", "keyword", "follower")}
        ticks = {x: _cell(row, x) for x in ("hero", "flaw", "checked")}
        try:
            if any(each not in (None, True, False) for each in ticks.values()):
                raise Refused("Its hero, flaw and checked are each True or False.")
            ability = Ability(
                str(row["ability"]),
                _cell(row, "rating"),
                flaw=bool(ticks["flaw"]),
                checked=bool(ticks["checked"]),
                **words,
            )
        except Refused as refusal:
            raise Refused(f"Row {number}: {refusal}") from None
        abilities.setdefault(name, []).append(ability)
        heroes[name] = heroes.get(name, True) and bool(ticks["hero"] if "hero" in row else True)
    yield from ((Character(name, tuple(each)), heroes[name]) for name, each in abilities.items())
