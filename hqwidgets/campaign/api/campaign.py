"""The campaign as programs see it."""

import os
from collections.abc import Callable, Iterable
from copy import copy
from pathlib import Path
from typing import Never, Self

from ...adventure.rules import rules_source
from ...rules.editions.settings import Settings, values_of
from ...rules.errors import Refused
from ..commands import conditions, learning, table, undoing
from ..keeper import NO_SEAT, Keeper, dice_from
from ..model.seats import NARRATOR, SCREEN, Role, Seat
from ..story.chronicle import whole_chronicle
from ..story.learners import progress_rows, pupils
from ..transfer import archive, exports
from . import observing, plain_voila
from .cast import CastMethods
from .growth import GrowthMethods
from .play import PlayMethods
from .preparing import AdventureMethods
from .rehearsing import RehearsalMethods
from .rows import Row
from .scenes import SceneMethods
from .story import StoryMethods
from .values import ValueMethods
from .visiting import Visit, visit

StrPath = str | os.PathLike[str]


class Campaign(
    AdventureMethods,
    CastMethods,
    GrowthMethods,
    PlayMethods,
    RehearsalMethods,
    SceneMethods,
    StoryMethods,
    ValueMethods,
):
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
        self._keeper, self._borrowed = Keeper(_path, dice_from(seed)), False

    @classmethod
    def open(cls, path: StrPath, *, seed: int | None = None) -> Self:
        """Open a campaign file from the Narrator's seat. It is made if it is missing.

        Under Voila it opens only from the seat of the visitor's key, as with `join`.
        """
        file, visitor = Path(path).expanduser().resolve(), visit()
        if visitor and not visitor.is_narrator:
            return cls._for_visitor(file, visitor, seed)
        return cls(seed=seed, _path=file)

    @classmethod
    def _for_visitor(cls, file: Path, visitor: Visit, seed: int | None) -> Self:
        game = cls(seed=seed, _path=file) if visitor.plain or file.is_file() else cls()
        keeper = game._keeper
        if visitor.plain:
            plain_voila.announce(keeper)
        if not (seat := keeper.admit(visitor.key)):
            game.close()
            if visitor.plain:
                plain_voila.turn_away(visitor.key)
            raise Refused(NO_SEAT)
        if visitor.plain and seat.is_narrator:  # for the heroes who join later
            keeper.listen(lambda: plain_voila.announce(keeper))
        game._seat = seat
        return game

    @classmethod
    def join(cls, path: StrPath, *, seed: int | None = None) -> Self:
        """Open a campaign from the seat of whoever is visiting this notebook.

        Under Voila that is the seat of the `key` in their link, and the links are printed in its terminal.
        Under `hqwidgets serve --notebook` the campaign is the one being served. Elsewhere this is `open`.
        """
        if not (visitor := visit()):
            return cls.open(path, seed=seed)
        return cls._for_visitor(Path(visitor.campaign or path).expanduser().resolve(), visitor, seed)

    @property
    def seat(self) -> Role:
        """Whose seat it is seen from: "narrator", "player" or "screen"."""
        return self._seat.role

    @property
    def hero(self) -> str | None:
        """The name of the hero whose player's seat this is."""
        return self._state().own_name

    def as_player(self, name: str) -> Self:
        """The same campaign from a hero's seat. It shows and does only what their player may."""
        state = self._state()
        key = state.acting_for(name)
        if key not in state.heroes:
            raise Refused(f"{state.name(key)} is not a hero, so has no seat.")
        return self._from(Seat("player", key))

    def as_screen(self) -> Self:
        """The same campaign from the shared screen's seat. It shows nothing secret, and changes nothing."""
        return self._from(SCREEN)

    def _from(self, seat: Seat) -> Self:
        seated = copy(self)
        seated._seat, seated._borrowed = seat, True
        return seated

    def links(self, address: str = "http://127.0.0.1:8866") -> dict[str, str]:
        """Each seat's link, for a notebook that plain Voila serves at this address."""
        self._check_narrator()
        return {label: f"{address.rstrip('/')}/?key={key}" for _, label, key in self._keeper.invitations()}

    def replace_link(self, seat: str) -> None:
        """Make a seat's link useless, and give it a new one. `seat` is as `links` names it."""
        self._check_narrator()
        seats = {label: each for each, label, _ in reversed(self._keeper.invitations())}
        if seat not in seats:
            raise Refused(f"There is no seat called {seat}: choose {', '.join(seats)}.")
        self._keeper.replace_key(seats[seat])

    def copy(self, *, seed: int | None = None) -> Self:
        """A copy in memory to try things on, Undo and all. Nothing done to it reaches this campaign.

        Another seat's copy holds only the heroes, the rules and the public chronicle.
        """
        trial, state = type(self)(seed=seed), self._state()
        trial._keeper.is_copy = True
        if self._seat == NARRATOR:
            trial._keeper.store.copy_of(self._keeper.store)
            trial._keeper.store.untitled = state.title
        else:
            trial.restore(archive.public_archive(state))
            trial._seat = (trial.as_player(name) if (name := self.hero) else trial.as_screen())._seat
        return trial

    def close(self) -> None:
        """Let go of the file, first saving a copy if that has been deleted or overwritten.

        One from `as_player` or `as_screen` leaves that to its original.
        """
        if not self._borrowed:
            self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        seat = "" if self._seat.is_narrator else f", from the {self.seat}’s seat"
        return f"<Campaign {self.path or 'in memory'}{seat}>"

    @property
    def path(self) -> Path | None:
        """The campaign's file, if it has one."""
        return self._keeper.store.path

    @property
    def title(self) -> str:
        """The title, which can be set."""
        return self._state().title

    @title.setter
    def title(self, title: str) -> None:
        self._do(table.set_title, title)

    @property
    def session(self) -> int:
        """The number of the game session under way."""
        return self._state().table.session

    @property
    def settings(self) -> Settings:
        """The rules in force. Change them with `set_rules`."""
        return self._state().settings

    def set_rules(self, preset: str | os.PathLike[str] | Settings | None = None, **changes: object) -> None:
        """Take up a preset, a file or `Settings`, with any changes: `set_rules("hq2", ties="highest")`."""
        if isinstance(preset, Settings):
            changes, preset = values_of(preset) | changes, None
        self._do(table.set_rules, rules_source(preset) if preset else None, changes)

    @property
    def coaching(self) -> bool:
        """Whether each seat has a rule explained the first time that it comes up. It can be set."""
        return self._state().table.coaching

    @coaching.setter
    def coaching(self, on: bool) -> None:
        self._do(learning.set_coaching, on)

    def progress(self) -> list[Row]:
        """A row for each learner and each lesson that they have begun. A player gets only their own.

        It has whether they have `finished`, how many questions they `answered`, and how many were `right` at
        the first try.
        """
        return [row for each in pupils(self._state()).items() for row in progress_rows(*each)]

    def end_session(self, points: int | None = None, *, keep: Iterable[tuple[str, str]] = ()) -> None:
        """Clear every box and downgrade, and award each hero `points`, or the usual number.

        Under QuestWorlds the pool is set to that many a hero, since nothing carries over. Conditions
        lapse or wane as the rules have it, but for each (character, condition) that you `keep`.
        """
        self._do(table.end_session, points, keep=tuple(keep) if isinstance(keep, Iterable) else keep)

    def rest(self) -> None:
        """Clear every penalty that goes with rest."""
        self._do(conditions.rest)

    def end_story(self) -> None:
        """Expire every benefit that would last until a defeat, and restore the communities' resources."""
        self._do(conditions.end_story)

    def chronicle(self, *, secrets: bool = False) -> list[str]:
        """What the players were told, a line at a time. With `secrets` it has the Narrator's asides too."""
        if secrets:
            self._check_narrator()
        return [each.words for each in whole_chronicle(self._state(), secrets=secrets)]

    def undo(self) -> None:
        """Take back the last step, whoever made it."""
        self._do(undoing.undo)

    def redo(self) -> None:
        """Make the step last undone again."""
        self._do(undoing.redo)

    def observe(self, callback: Callable[..., object]) -> Callable[[], None]:
        """Call a function after each step, from any process, until the function that this returns is called.

        If it takes an argument, that is a `SavedStep`. It hears of another process's steps on a thread of the
        campaign's own. If it fails, that is logged, and the step and later calls are unharmed. Other seats
        than the Narrator's hear only of what they can see.

        >>> game = Campaign()
        >>> stop = game.observe(lambda step: print(step.command, step.label))
        >>> game.end_session()
        end_session Session 1 ends.
        >>> stop()
        """
        return observing.observe(self._keeper, self._seat, callback)

    def export(
        self, format: exports.Format = "json", *, secrets: bool | None = None, adventure: str | None = None
    ) -> bytes:
        """The campaign as "json", its sheets as "text", "csv", "xlsx" or "html", or its story.

        The story is Markdown: the whole "chronicle", or the latest "recap". Those two and "html" are meant
        for players, so they leave the secrets out unless `secrets` says otherwise.

        The Narrator's prep is a "booklet" to print, or an "adventure": Markdown, or a zip if it has pictures.
        Either is of every adventure, unless one is named.
        """
        if secrets or format in exports.WHOLE:
            self._check_narrator()
        if secrets is None:
            secrets = self._seat.is_narrator and format not in ("html", "chronicle", "recap")
        return exports.export(self._state(), format, secrets=secrets, adventure=adventure)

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
