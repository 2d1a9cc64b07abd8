"""`Campaign`'s methods for contests and scenes."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import Any

from ..odds import Odds
from ..rules.character import Category, Character
from ..rules.errors import Refused, suggestion
from ..rules.frame import Frame, reckon
from ..rules.kinds import saved_kind
from ..rules.simple import Instigator
from .bouts import unfinished
from .commands import cast, framing, play, scenes
from .commands.framing import Who
from .contest import Contest, Framing
from .forecasts import SceneOdds, best_entry
from .handle import Handle
from .keeper import dice_from
from .records import UNNAMED, Bout, Scene
from .registry import ONLY_THE_NARRATOR
from .rows import Row, result_rows
from .state import State, Step

Contestants = Character | Who | list[Character | Who]


class PlayMethods(Handle):
    def start_contest(
        self,
        first: Contestants | None = None,
        second: Contestants | None = None,
        *,
        kind: str | None = None,
        goal: str = "",
        category: Category | None = None,
        instigator: Instigator | None = None,
        ability: str | None = None,
        seed: int | None = None,
    ) -> Contest:
        """Put a new contest on the table, setting aside any that is unfinished.

        A side is a `Character`, a name in the cast, a resistance, a (name, resistance) pair, or a list of
        those. A new `Character` joins the campaign: as a hero on the first side, and hidden on the second.
        """
        with self._step(play.new_contest) as step:
            key = open_contest(
                step, first, second, ability, kind=kind, goal=goal, category=category, instigator=instigator
            )
        return Contest._of(self, key, dice=None if seed is None else dice_from(seed))

    @property
    def contest(self) -> Contest | None:
        """The contest on the table."""
        return Contest._of(self, key) if (key := self._state().table.bout) else None

    @property
    def set_aside(self) -> list[Contest]:
        """The contests that wait to be taken up again, or to have their consequences settled."""
        state = self._state()
        return [
            Contest._of(self, key)
            for key in unfinished(state)
            if key != state.table.bout and state.seat.is_narrator
        ]

    def results(self) -> list[Row]:
        """A row for each contestant in each decided contest, ready for a pandas or Polars `DataFrame`.

        `outcome` is their side's, and `rank` is above 0 for a victory. What this seat may not see is None.
        """
        return list(result_rows(self._state()))

    @property
    def scenes(self) -> list[str]:
        """The titles of the prepared scenes, in order. Other seats than the Narrator's have none."""
        state = self._state()
        return [state.get(Scene, key).title for key in state.table.scenes if state.seat.is_narrator]

    def add_scene(
        self,
        title: str,
        opposition: Who | list[Who] | None = None,
        *,
        kind: str | None = None,
        goal: str = "",
        category: Category = "physical",
        instigator: Instigator = "first",
        notes: str = "",
    ) -> None:
        """Prepare a contest, in place of any scene with this title. Its notes stay unless others are given.

        The opposition is a name in the cast, a resistance, a (name, resistance) pair, or a list of those.
        """
        everyone = opposition if isinstance(opposition, list | None) else [opposition]
        self._do(scenes.add_scene, title, everyone, kind, goal, category, instigator, notes, overwrite=True)

    def edit_scene(self, scene: str, *, title: str | None = None, notes: str | None = None) -> None:
        """Give a scene a new title, or new notes."""
        with self._step(scenes.edit_scene) as step:
            scenes.edit_scene(step, _scene_key(step, scene), title, notes)

    def frame_scene(self, title: str) -> Framing:
        """A scene's contest, to set up as one at the table is: `enter`, `leave`, `choose` and so on."""
        return Framing._of(self, scene=_scene_key(self._state(), title))

    def move_scene(self, title: str, place: int) -> None:
        """Move a scene to a place in the order, counting from 0."""
        with self._step(scenes.move_scene) as step:
            scenes.move_scene(step, _scene_key(step, title), place)

    def remove_scene(self, title: str) -> None:
        """Take a scene off the list."""
        with self._step(scenes.remove_scene) as step:
            scenes.remove_scene(step, _scene_key(step, title))

    def start_scene(self, title: str, hero: str | list[str] | None = None) -> Contest:
        """Put a scene's contest on the table, with each `hero` on their best ability in its category.

        By default a group or scored contest takes every hero in play, and any other the one best at it.
        """
        with self._step(scenes.start_scene) as step:
            key = _scene_key(step, title)
            heroes = [hero] if isinstance(hero, str) else hero or _suited(step, step.get(Scene, key).frame)
            bout = scenes.start_scene(step, key, list(heroes))
        return Contest._of(self, bout)

    def scene_odds(self, title: str) -> dict[str, Odds]:
        """Each hero's odds alone against a scene's lead, on their best ability in its category."""
        state = self._state()
        if odds := SceneOdds(state, state.get(Scene, _scene_key(state, title)).frame):
            return odds
        raise Refused(f"“{title}” has no odds yet: it needs a hero, and opposition that can be played.")


def _scene_key(state: State, title: str) -> int:
    if not state.seat.is_narrator:
        raise Refused(ONLY_THE_NARRATOR)
    keys = {scene.title: key for key, scene in reversed(state.all(Scene).items())}
    if title not in keys:
        raise Refused(f"There is no scene called “{title}”.{suggestion(title, keys)}")
    return keys[title]


def _suited(state: State, frame: Frame) -> list[str]:
    if any(not entry.side for entry in frame.entries):
        return []
    opposing = {entry.who for entry in frame.entries}
    heroes = {key: x for key, x in state.heroes.items() if not x.out_of_play and key not in opposing}
    ratings = {
        x.name: reckon(best_entry(state, key, frame), {key: x}, state.settings, hero=True).rating
        for key, x in heroes.items()
    }
    kind = saved_kind(frame.kind)
    return list(ratings) if kind.many and kind.rated else sorted(ratings, key=lambda name: -ratings[name])[:1]


def warn_of_namesakes(state: State, sheets: Iterable[Character], stacklevel: int) -> None:
    """Say so when a sheet is given, and the campaign's different one of that name will be used."""

    def rated(sheet: Character) -> set[tuple[str, int | None]]:
        return {(each.label, each.rating) for each in sheet.abilities}

    for sheet in sheets:
        if state.has(sheet.name) and rated(sheet) - rated(state.sheet(sheet.name)):
            warnings.warn(
                f"The campaign has another sheet for {sheet.name}, and that one is used. To change it, use "
                'add(..., if_present="replace").',
                stacklevel=stacklevel + 1,
            )


def open_contest(
    step: Step,
    first: Contestants | None,
    second: Contestants | None,
    ability: str | None,
    *,
    rivals: bool = False,
    **frame: Any,
) -> int:
    """Add any new characters, and frame a contest. With `rivals`, an opponent who brings points is a hero."""

    def entered(given: Contestants | None, side: int) -> list[Who] | None:
        if given is None:
            return None
        everyone = given if isinstance(given, list) else [given]
        sheets = [each for each in everyone if isinstance(each, Character)]
        warn_of_namesakes(step, sheets, stacklevel=4)
        cast.add(step, [cast.Arrival(x, side == 1 and not (rivals and x.points)) for x in sheets], "skip")
        return [each.name or UNNAMED if isinstance(each, Character) else each for each in everyone]

    key = play.new_contest(step, first=entered(first, 0), second=entered(second, 1), **frame)
    bout = step.get(Bout, key)
    if ability and not bout.contest:
        framing.choose_ability(
            step, next((x.who for x in bout.frame.entries if not x.side), "Nobody"), ability, key
        )
    return key
