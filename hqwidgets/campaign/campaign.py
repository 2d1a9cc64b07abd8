"""The campaign as programs see it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Never, Self

from ..odds import Odds
from ..rules.character import Category, Character
from ..rules.errors import Refused, suggestion
from ..rules.settings import Settings
from ..rules.simple import Instigator
from ..sheets import Reading
from . import exports
from .commands.cast import IfPresent
from .commands.framing import Who
from .keeper import Keeper, dice_from
from .prospects import SceneOdds
from .records import Member, Scene
from .state import State

StrPath = str | os.PathLike[str]


class Campaign:
    """Characters, contests, scenes and a chronicle, saved at every step. `Campaign()` lives in memory.

    Whatever cannot be done raises `Refused` and changes nothing.

    >>> game = Campaign()
    >>> game.add(Character("Maren"))
    >>> game.end_session()
    >>> game.characters["Maren"].hero_points
    6
    >>> game.undo()
    >>> game.chronicle()
    ['Maren joins the story.']
    """

    def __init__(self, *_file: Never, seed: int | None = None, _path: Path | None = None) -> None:
        if _file:
            raise Refused("Campaign() lives in memory. For a file, use Campaign.open(path).")
        self._keeper = Keeper(_path, dice_from(seed))

    @classmethod
    def open(cls, path: StrPath, *, seed: int | None = None) -> Self:
        """Open a campaign file, which is made if it is missing."""
        return cls(seed=seed, _path=Path(path).expanduser().resolve())

    def close(self) -> None:
        """Let go of the file."""
        self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Campaign {self.path or 'in memory'}>"

    @property
    def path(self) -> Path | None:
        """The campaign's file, if it has one."""
        return self._keeper.store.path

    @property
    def title(self) -> str:
        """The title, which can be set."""
        with self._keeper.reading() as state:
            return state.title

    @title.setter
    def title(self, title: str) -> None:
        self._keeper.do("set_title", {"title": title})

    @property
    def session(self) -> int:
        """The number of the game session under way."""
        with self._keeper.reading() as state:
            return state.table.session

    @property
    def settings(self) -> Settings:
        """The rules in force. Change them with `set_rules`."""
        with self._keeper.reading() as state:
            return state.settings

    @property
    def characters(self) -> Mapping[str, Character]:
        """Everyone by name, hidden or not, as they are at this moment."""
        with self._keeper.reading() as state:
            return MappingProxyType({sheet.name: sheet for sheet in map(state.sheet, state.cast)})

    @property
    def heroes(self) -> Mapping[str, Character]:
        """The characters who are not hidden."""
        with self._keeper.reading() as state:
            return MappingProxyType(state.heroes)

    @property
    def scenes(self) -> list[str]:
        """The titles of the prepared scenes, in order."""
        with self._keeper.reading() as state:
            return [state.get(Scene, key).title for key in state.table.scenes]

    def chronicle(self, *, secrets: bool = False) -> list[str]:
        """What the players were told, a line at a time. With `secrets` it has the Narrator's asides too."""
        with self._keeper.reading() as state:
            return [f"{line.text} {line.aside}".strip() for line in state.store.lines(secrets=secrets)]

    def add(
        self, *characters: Character | Reading, hidden: bool = False, if_present: IfPresent = "refuse"
    ) -> None:
        """Add heroes, or `hidden` characters, as one step. Of a `Reading`, those it marks hidden stay so.

        For a name that is taken, `if_present` is "refuse", "replace", "keep_both" or "skip". A replaced
        character stays hidden if they were, and keeps the points, notes and conditions that the new sheet
        does not give.
        """
        members = []
        for given in characters:
            if isinstance(given, Reading):
                members += [Member(each, hidden or each.name in given.hidden) for each in given.characters]
            elif isinstance(given, Character):
                members.append(Member(given, hidden))
            else:
                raise Refused("Give characters or a reading, as in add(maren) or add(read_text(text)).")
        self._keeper.do("add", {"members": members, "if_present": if_present})

    def remove(self, name: str) -> None:
        """Take a character out of the campaign."""
        self._keeper.do("remove", {"who": name})

    def hide(self, name: str, hidden: bool = True) -> None:
        """Hide a character from the players, or make a hidden one a hero."""
        self._keeper.do("hide", {"who": name, "hidden": hidden})

    def set_rules(self, preset: str | Settings | None = None, **changes: object) -> None:
        """Take up a preset or `Settings`, and make any changes: `set_rules("hq2", ties="instigator")`."""
        if isinstance(preset, Settings):
            preset, changes = None, vars(preset) | changes
        self._keeper.do("set_rules", {"preset": preset, "changes": changes})

    def end_session(self, points: int | None = None) -> None:
        """Clear every box and downgrade, and award each hero `points`, or the usual number."""
        self._keeper.do("end_session", {"points": points})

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
        framing = {"kind": kind, "goal": goal, "category": category, "instigator": instigator}
        self._keeper.do(
            "add_scene", {"title": title, "opposition": everyone, "notes": notes, "overwrite": True} | framing
        )

    def remove_scene(self, title: str) -> None:
        """Take a scene off the list."""
        with self._keeper.step(f"Remove scene: {title}") as step:
            step.run("remove_scene", {"scene": _scene_key(step, title)})

    def scene_odds(self, title: str) -> dict[str, Odds]:
        """Each hero's odds alone against a scene's lead, on their best ability in its category."""
        with self._keeper.reading() as state:
            odds = SceneOdds(state, state.get(Scene, _scene_key(state, title)).frame)
        if not odds:
            raise Refused(f"“{title}” has no odds yet: it needs a hero, and opposition that can be played.")
        return odds

    def undo(self) -> None:
        """Take back the last step, whoever made it."""
        self._keeper.do("undo", {})

    def redo(self) -> None:
        """Make the step last undone again."""
        self._keeper.do("redo", {})

    def export(self, format: exports.Format = "json", *, secrets: bool | None = None) -> bytes:
        """The campaign as "json", its sheets as "text", "csv", "xlsx" or "html", or its "chronicle".

        Unless `secrets` says otherwise, the two meant for players, "html" and "chronicle", leave them out.
        """
        with self._keeper.reading() as state:
            secrets = format not in ("html", "chronicle") if secrets is None else secrets
            return exports.export(state, format, secrets=secrets)

    def restore(self, exported: bytes | str) -> None:
        """Fill a new campaign from what `export("json")` gave."""
        self._keeper.restore(exported.encode() if isinstance(exported, str) else exported)


def _scene_key(state: State, title: str) -> int:
    keys = {scene.title: key for key, scene in reversed(state.all(Scene).items())}
    if title not in keys:
        raise Refused(f"There is no scene called “{title}”.{suggestion(title, keys)}")
    return keys[title]


def keeper_of(campaign: Campaign) -> Keeper:
    """The channel that widgets and the server use. It is not public: its shapes may change."""
    if not isinstance(campaign, Campaign):
        raise TypeError(f"A Campaign is needed, not {type(campaign).__name__}: use Campaign.open(path).")
    return campaign._keeper
