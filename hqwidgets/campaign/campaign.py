"""The campaign as programs see it."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Never, Self

from ..rules.errors import Refused
from ..rules.settings import Settings
from . import archive, exports, observing
from .campaign_cast import CastMethods
from .campaign_play import PlayMethods
from .commands import table
from .keeper import Keeper, dice_from

StrPath = str | os.PathLike[str]


class Campaign(CastMethods, PlayMethods):
    """Characters, contests, scenes and a chronicle, saved at every step. `Campaign()` lives in memory.

    Whatever cannot be done raises `Refused` and changes nothing.

    >>> from hqwidgets import Character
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

    def copy(self, *, seed: int | None = None) -> Self:
        """A copy in memory to try things on, Undo and all. Nothing done to it reaches this campaign."""
        trial, title = type(self)(seed=seed), self.title
        trial._keeper.store.copy_of(self._keeper.store)
        trial._keeper.store.untitled = title
        return trial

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
        return self._keeper.state().title

    @title.setter
    def title(self, title: str) -> None:
        self._do(table.set_title, title)

    @property
    def session(self) -> int:
        """The number of the game session under way."""
        return self._keeper.state().table.session

    @property
    def settings(self) -> Settings:
        """The rules in force. Change them with `set_rules`."""
        return self._keeper.state().settings

    def set_rules(self, preset: str | Settings | None = None, **changes: object) -> None:
        """Take up a preset or `Settings`, and make any changes: `set_rules("hq2", ties="instigator")`."""
        if isinstance(preset, Settings):
            preset, changes = None, vars(preset) | changes
        self._do(table.set_rules, preset, changes)

    def end_session(self, points: int | None = None) -> None:
        """Clear every box and downgrade, and award each hero `points`, or the usual number."""
        self._do(table.end_session, points)

    def chronicle(self, *, secrets: bool = False) -> list[str]:
        """What the players were told, a line at a time. With `secrets` it has the Narrator's asides too."""
        lines = self._keeper.state().store.lines(secrets=secrets)
        return [f"{line.text} {line.aside}".strip() for line in lines]

    def undo(self) -> None:
        """Take back the last step, whoever made it."""
        self._do(table.undo)

    def redo(self) -> None:
        """Make the step last undone again."""
        self._do(table.redo)

    def observe(self, callback: Callable[..., object]) -> Callable[[], None]:
        """Call a function after each step, from any process, until the function that this returns is called.

        If it takes an argument, that is a `SavedStep`. It hears of another process's steps on a thread of the
        campaign's own. If it fails, that is logged, and the step and later calls are unharmed.

        >>> game = Campaign()
        >>> stop = game.observe(lambda step: print(step.command, step.label))
        >>> game.end_session()
        end_session Session 1 ends.
        >>> stop()
        """
        return observing.observe(self._keeper, callback)

    def export(self, format: exports.Format = "json", *, secrets: bool | None = None) -> bytes:
        """The campaign as "json", its sheets as "text", "csv", "xlsx" or "html", or its "chronicle".

        Unless `secrets` says otherwise, the two meant for players, "html" and "chronicle", leave them out.
        """
        secrets = format not in ("html", "chronicle") if secrets is None else secrets
        return exports.export(self._keeper.state(), format, secrets=secrets)

    def restore(self, exported: bytes | str) -> None:
        """Fill a new campaign from what `export("json")` gave."""
        self._do(
            archive.restore,
            exported.encode(errors="surrogatepass") if isinstance(exported, str) else exported,
        )


def keeper_of(campaign: Campaign) -> Keeper:
    """What connections and the server go through. It is not public: its shapes may change."""
    if not isinstance(campaign, Campaign):
        raise TypeError(f"A Campaign is needed, not {type(campaign).__name__}: use Campaign.open(path).")
    return campaign._keeper
