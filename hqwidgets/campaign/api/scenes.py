"""`Campaign`'s methods for scenes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import cast

from ...rules.character import Category, Character
from ...rules.errors import Refused, suggestion
from ...rules.simple import Instigator
from ..commands import scenes
from ..commands.framing import Who
from ..commands.scenes import drafted
from ..forecast.forecasts import SceneOdds
from ..model.records import Scene
from ..model.registry import ONLY_THE_NARRATOR
from ..model.state import State
from ..model.step import Step
from ..play.scenes import telling_on_stage
from ..story.handouts import by_title
from ..transfer.calls import SceneCall
from .contest import Contest, Framing
from .handle import Handle
from .preparing import warn_of
from .story import handout_key

Names = str | Iterable[str]


class _Unsaid(str):
    """A default that can be told from the same word given on purpose."""


_USUAL = cast(Category, _Unsaid("physical"))


class SceneMethods(Handle):
    @property
    def scenes(self) -> list[str]:
        """The titles of the prepared scenes, in order. Other seats than the Narrator's have none."""
        state = self._state()
        return [each.title for each in state.scenes.values() if state.seat.is_narrator]

    @property
    def scenes_to_play(self) -> list[str]:
        """Those of `scenes` that are not marked as played."""
        state = self._state()
        return [each.title for each in state.scenes.values() if state.seat.is_narrator and not each.played]

    @property
    def scene(self) -> str | None:
        """The title of the scene being played."""
        state = self._state()
        found, told = state.find(Scene, state.table.scene), telling_on_stage(state)
        return (told[1] if told and not state.seat.is_narrator else found).title if found else None

    def add_scene(
        self,
        title: str,
        opposition: Who | list[Who] | None = None,
        *,
        kind: str | None = None,
        goal: str = "",
        category: Category = _USUAL,
        instigator: Instigator = "first",
        notes: str = "",
        party: Mapping[str, str | None] | Names | None = None,
        text: str | None = None,
        present: Names | None = None,
        handouts: Names | None = None,
        opens_with: str | None = None,
    ) -> None:
        """Prepare a scene. A second call for one title is merged as `prepare` is, and undoes nobody's work.

        The opposition is a name in the cast, a resistance, a (name, resistance) pair, or a list of those. A
        resistance may be named, as "high" or "base+6". The `party` is heroes, or their abilities by hero.
        Those `present` are who is there. The handout that it `opens_with` is shown as it starts.
        Given those or `text` to read aloud, and no opposition, kind, goal or party, a new scene has no
        contest and an old one keeps what it had. At a table that plays no coins, a scene has a `category`
        only if one is given.
        """
        everyone = opposition if isinstance(opposition, list | None) else [opposition]
        heroes = party if isinstance(party, Mapping) else dict.fromkeys(_listed(party) or ())
        abilities = {str(name): "" if isinstance(x, Character | None) else x for name, x in heroes.items()}
        everyone = everyone and [each.name if isinstance(each, Character) else each for each in everyone]
        told = any(each is not None for each in (text, present, handouts, opens_with))
        shown = None if opens_with is None else str(opens_with)
        there, attached = (x if x is None else list(map(str, x)) for x in map(_listed, (present, handouts)))
        said = everyone, kind, goal, category, instigator, notes, abilities, text, there, attached, shown
        with self._step(scenes.add_scene) as step:
            call, titles = SceneCall(step, title), by_title(step)
            everyone = [call.character(x) if isinstance(x, str) else x for x in everyone or ()]
            abilities = {call.character(name): ability for name, ability in abilities.items()}
            there = there and [call.character(each) for each in there]
            attached = attached and [call.handout(each, titles) for each in attached]
            shown = shown and call.handout(shown, titles)
            if call.repeats(said, category is _USUAL):
                return
            contest = not told and (not call.scene or call.scene.frame is not None)
            given = None if category is _USUAL else category
            draft = drafted(
                step, title, everyone, kind, goal, given, instigator, notes, abilities, contest, text or ""
            )
            conflicts = call.merge(
                draft.frame,
                notes=draft.notes or None,
                text=None if text is None else draft.text,
                present=None if there is None else tuple(dict.fromkeys(map(step.key_of, there))),
                handouts=None if attached is None else tuple(_handouts(step, attached) or ()),
                opens_with=_opening(step, shown),
            )
        warn_of(conflicts, "To change it, use edit_scene or frame_scene.")

    def edit_scene(
        self,
        scene: str,
        *,
        title: str | None = None,
        notes: str | None = None,
        text: str | None = None,
        present: Names | None = None,
        handouts: Names | None = None,
        opens_with: str | None = None,
        played: bool | None = None,
        contest: bool | None = None,
    ) -> None:
        """Change any of these. `contest` gives a scene one to set up with `frame_scene`, or takes it away."""
        with self._step(scenes.edit_scene) as step:
            key, attached = scene_key(step, scene), _handouts(step, handouts)
            scenes.edit_scene(
                step,
                key,
                title,
                notes,
                text,
                _listed(present),
                attached,
                played,
                contest,
                _opening(step, opens_with),
            )

    def frame_scene(self, title: str) -> Framing:
        """A scene's contest, to set up as one at the table is: `enter`, `leave`, `choose` and so on."""
        return Framing._of(self, scene=scene_key(self._state(), title))

    def move_scene(self, title: str, place: int) -> None:
        """Move a scene to a place in the order, counting from 0."""
        with self._step(scenes.move_scene) as step:
            scenes.move_scene(step, scene_key(step, title), place)

    def remove_scene(self, title: str) -> None:
        """Take a scene off the list."""
        with self._step(scenes.remove_scene) as step:
            scenes.remove_scene(step, scene_key(step, title))

    def start_scene(self, title: str, hero: str | list[str] | None = None) -> Contest | None:
        """Bring a scene to the table, and give its contest if it has one.

        That is for each `hero`, or else the scene's party. With neither, a group or scored contest takes
        every hero in play, and any other the one best at it.
        """
        with self._step(scenes.start_scene) as step:
            bout = scenes.start_scene(step, scene_key(step, title), _listed(hero))
        return Contest._of(self, bout) if bout else None

    def end_scene(self) -> None:
        """Take the scene and its handouts off the screen, and clear the table."""
        self._do(scenes.end_scene)

    def scene_odds(self, title: str) -> SceneOdds:
        """A `dict` of the odds that each hero would have if the scene were started with them alone.

        Its `party` is the `odds` of the contest that `start_scene` would give.
        """
        state = self._state()
        if (scene := state.get(Scene, scene_key(state, title))).frame and (odds := SceneOdds(state, scene)):
            return odds
        raise Refused(f"“{title}” has no odds yet: it needs a hero, and opposition that can be played.")


def scene_key(state: State, title: str) -> int:
    if not state.seat.is_narrator:
        raise Refused(ONLY_THE_NARRATOR)
    keys = {scene.title: key for key, scene in reversed(state.all(Scene).items())}
    if (title := str(title)) not in keys:
        raise Refused(f"There is no scene called “{title}”.{suggestion(title, keys)}")
    return keys[title]


def _listed(names: Names | None) -> list[int | str] | None:
    return None if names is None else [names] if isinstance(names, str) else list(names)


def _opening(step: Step, title: str | None) -> int | None:
    return None if title is None else handout_key(step, title) if title else 0


def _handouts(step: Step, titles: Names | None) -> list[int] | None:
    listed = _listed(titles)
    return None if listed is None else [handout_key(step, str(title)) for title in listed]
