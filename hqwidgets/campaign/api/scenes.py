"""`Campaign`'s methods for scenes."""

from collections.abc import Iterable, Mapping
from typing import cast

from ...adventure.outline import distinct
from ...adventure.words import plain
from ...rules.contest.frame import Frame
from ...rules.errors import Refused, suggestion
from ...rules.roll.simple import Instigator
from ...rules.sheet.character import Category, Character
from ...rules.text import plural
from ..adventures.contents import scene_titles, sections, text_of, title_of
from ..adventures.contests import contest_title, numbered_contest, planned_in, to_play
from ..commands import scenes, texts
from ..commands.framing import Who, new_scene_frame
from ..forecast.forecasts import SceneOdds
from ..model.records import Scene
from ..model.registry import ONLY_THE_NARRATOR, Name, Prose, Registered, Saying
from ..model.state import State
from ..model.step import Step
from ..play.scenes import told_of
from ..preparing.calls import SceneCall
from ..story.handouts import by_title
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
        return list(scene_titles(self._state()).values()) if self._seat.is_narrator else []

    @property
    def scenes_to_play(self) -> list[str]:
        """Those of `scenes` that are not marked as played, nor on a branch that was not taken."""
        state = self._state()
        return [scene_titles(state)[key] for key in to_play(state)] if state.seat.is_narrator else []

    @property
    def scene(self) -> str | None:
        """The title of the scene being played."""
        state = self._state()
        if not ((key := state.table.scene) and (found := state.find(Scene, key))):
            return None
        return (
            scene_titles(state).get(key, title_of(found))
            if state.seat.is_narrator
            else told_of(state, key)[0]
        )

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
            has_contest = everyone or kind or goal or abilities or not (told or call.lacks_a_contest)
            given = None if category is _USUAL else category
            frame, notes, words = _drafted(
                step, bool(has_contest), everyone, kind, goal, given, instigator, notes, abilities, text or ""
            )
            conflicts = call.merge(
                frame=frame,
                notes=notes or None,
                text=None if text is None else words,
                present=None if there is None else list(dict.fromkeys(map(step.key_of, there))),
                handouts=_handouts(step, attached),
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

    def rewrite_scene(self, title: str, markdown: str) -> None:
        """Replace the whole text of a scene, or of any other section, from its heading on."""
        with self._step(texts.write_in) as step:
            if not str(markdown).strip():
                raise Refused("A section needs its heading. To take it out, use remove_scene.")
            key = scene_key(step, title)
            texts.write_in(step, key, 0, markdown, text_of(step, key).text)

    def frame_scene(self, title: str, contest: int = 1) -> Framing:
        """One of a scene's contests, to set up as at the table: `enter`, `leave`, `choose` and so on."""
        key = scene_key(state := self._state(), title)
        # Until a scene has a contest, the first that it is given will have the scene's own key.
        is_ahead = contest == 1 and not planned_in(state, key)
        return Framing._of(self, scene=key if is_ahead else numbered_contest(state, key, contest).id)

    def move_scene(self, title: str, place: int) -> None:
        """Move a scene to a place in the order, counting from 0."""
        with self._step(scenes.move_scene) as step:
            scenes.move_scene(step, scene_key(step, title), place)

    def remove_scene(self, title: str) -> None:
        """Take a scene off the list."""
        with self._step(scenes.remove_scene) as step:
            scenes.remove_scene(step, scene_key(step, title))

    def start_scene(
        self, title: str, hero: str | list[str] | None = None, *, contest: int | None = 1
    ) -> Contest | None:
        """Bring a scene, or any other heading, to the table, and give its contest if it has one.

        `contest` chooses one by number, and with None the scene starts without any. A contest is for each
        `hero`, or else the scene's party. With neither, a group or scored contest takes every hero in play,
        and any other the one best at it.
        """
        with self._step(scenes.start_scene) as step:
            key, line = _heading(step, title)
            bout = scenes.start_scene(step, key, _listed(hero), None if line else contest, heading=line)
        return Contest._of(self, bout) if bout else None

    def read_aloud(self, words: int | str, *, to: str | None = None) -> None:
        """Show a box of the present scene by its number, or any Markdown: to everyone, or `to` one player."""
        with self._step(texts.read_aloud) as step:
            if isinstance(words, str):
                return texts.read_aloud(step, text=words, to=to)
            if not ((key := step.table.scene) and step.find(Scene, key)):
                raise Refused("No scene is being played. Start one, or give the words themselves.")
            boxes = text_of(step, key).boxes
            if not (isinstance(words, int) and 1 <= words <= len(boxes)):
                raise Refused(f"This scene has no box {words}: it has {plural(len(boxes), 'box', 'boxes')}.")
            return texts.read_aloud(step, key, boxes[words - 1].passage.id, to=to)

    def end_scene(self) -> None:
        """Take the scene and whatever is being shown off the screen, and clear the table."""
        self._do(scenes.end_scene)

    def scene_odds(self, title: str, contest: int = 1) -> SceneOdds:
        """A `dict` of the odds that each hero would have if a scene's contest were started with them alone.

        Its `party` is the `odds` of the contest that `start_scene` would give.
        """
        key = scene_key(state := self._state(), title)
        found = numbered_contest(state, key, contest) if planned_in(state, key) else None
        if found and found.hindrance:
            raise Refused(f"“{title}” has no odds until a doubt is settled. {found.hindrance}")
        if found and (odds := SceneOdds(state, found.frame)):
            return odds
        raise Refused(f"“{title}” has no odds yet: it needs a hero, and opposition that can be played.")


def _draft(
    step: Step,
    has_contest: bool,
    opposition: list[Who],
    kind: Name | None,
    goal: Saying,
    category: Category | None,
    instigator: Instigator,
    notes: Prose,
    party: dict[Name, Name],
    text: Prose,
) -> tuple[Frame | None, str, str]:
    fields = {"goal": goal, "category": category, "instigator": instigator}
    return new_scene_frame(step, party, opposition, kind, **fields) if has_contest else None, notes, text


_drafted = Registered(_draft, ("narrator",), {})  # with its arguments checked as a command's are


def scene_key(state: State, title: str) -> int:
    """A scene's, or failing that any other section's."""
    if not state.seat.is_narrator:
        raise Refused(ONLY_THE_NARRATOR)
    keys = {each: key for key, each in scene_titles(state).items()}
    if (title := str(title)) not in keys:
        others = {
            key: title_of(each) for key, each in sections(state).items() if key not in scene_titles(state)
        }
        keys = {each: key for key, each in distinct(others).items()} | keys
    if title not in keys:
        raise Refused(f"There is no scene called “{title}”.{suggestion(title, keys)}")
    return keys[title]


def _heading(state: State, title: str) -> tuple[int, int]:
    """A section's key, and the line of the heading if that is a smaller one within it."""
    try:
        return scene_key(state, title), 0
    except Refused:
        for key in scene_titles(state) if state.seat.is_narrator else ():
            for block in text_of(state, key).body:
                if block.kind == "heading" and plain(block.source) == title:
                    return key, block.start
        raise


def contest_id(state: State, title: str) -> int:
    """A contest's, by what a rehearsal calls it."""
    later = (each for key in scene_titles(state) for each in planned_in(state, key) if each.place)
    if found := next((each for each in later if contest_title(state, each.id) == title), None):
        return found.id
    key = scene_key(state, title)
    return next((each.id for each in planned_in(state, key)), key)


def _listed(names: Names | None) -> list[int | str] | None:
    return None if names is None else [names] if isinstance(names, str) else list(names)


def _opening(step: Step, title: str | None) -> int | None:
    return None if title is None else handout_key(step, title) if title else 0


def _handouts(step: Step, titles: Names | None) -> list[int] | None:
    listed = _listed(titles)
    return None if listed is None else [handout_key(step, str(title)) for title in listed]
