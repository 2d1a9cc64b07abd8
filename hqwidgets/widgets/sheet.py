"""One character's sheet."""

from __future__ import annotations

import base64
from typing import Any

import traitlets

from ..campaign import NARRATOR, Campaign, Look
from ..campaign.records import UNNAMED
from ..odds.arguments import count
from ..rules.character import MAX_HERO_POINTS, Category, Character
from ..rules.contest import Json
from ..rules.errors import Refused
from ..rules.rating import Rating
from .pictures import card
from .seated import Seated, warn_of_namesakes


class CharacterSheet(Seated):
    """A sheet to read and edit in place. Observe `character` to hear of every change.

    Give it a `Character`, or the name of one in `campaign`.

    >>> sheet = CharacterSheet(Character("Maren"))
    >>> sheet.buy("Haggle", category="social")
    >>> sheet.character["Haggle"].rating, sheet.character.hero_points
    (13, 2)
    """

    _bundle = "sheet"
    character = traitlets.Instance(Character, read_only=True, help="The sheet as it is now.")

    def __init__(
        self,
        character: Character | str,
        *,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        if campaign is None and isinstance(character, str):
            raise Refused(f"Say which campaign {character} is in, with campaign=, or give a Character.")
        super().__init__(campaign, seed, **traits)
        if isinstance(character, Character):
            with self._keeper.reading() as state:
                warn_of_namesakes(state, [character])
            self.campaign.add(character, if_present="skip")
            character = character.name or UNNAMED
        with self._keeper.reading() as state:
            self._key = state.key_of(character)
        self._sit(NARRATOR, Look(sheets=(self._key,), board=False, whole=False))

    def _follow(self, view: Json) -> None:
        with self._keeper.reading() as state:
            sheet = state.sheet(self._key) if self._key in state.cast else self.character
        self.set_trait("character", sheet)

    def _change(self, command: str, **arguments: object) -> None:
        self._refresh()  # the name may have just changed in another kernel
        self._do(command, {"who": self.character.name} | arguments)

    def add_ability(
        self, name: str, rating: int | str | None = None, category: Category | None = None
    ) -> None:
        """Add an ability at no cost."""
        self._change(
            "add_ability", name=name, rating="" if rating is None else str(rating), category=category
        )

    def edit_ability(
        self,
        ability: str,
        *,
        name: str | None = None,
        rating: int | str | None = None,
        category: Category | None = None,
    ) -> None:
        """Rename, rate or categorise an ability. Under a keyword, a rating such as "+2" is a breakout."""
        written = None if rating is None else str(rating)
        self._change("edit_ability", ability=ability, name=name, rating=written, category=category)

    def remove_ability(self, ability: str) -> None:
        """Remove an ability."""
        self._change("remove_ability", ability=ability)

    def check(self, ability: str, checked: bool = True) -> None:
        """Check an ability's box, or clear it."""
        self._change("check", ability=ability, checked=checked)

    def clear_boxes(self) -> None:
        """Clear every box."""
        self._change("clear_boxes")

    def award(self, points: int = 1) -> None:
        """Award Hero Points."""
        self._change("award", points=count("points", points, 1, MAX_HERO_POINTS))

    def spend(self, points: int = 1) -> None:
        """Spend Hero Points."""
        self._change("award", points=-count("points", points, 1, MAX_HERO_POINTS))

    def buy(self, name: str, category: Category | None = None) -> None:
        """Buy a new ability for a Hero Point."""
        self._change("buy", name=name, category=category)

    def raise_ability(self, ability: str, by: int = 1) -> None:
        """Spend Hero Points to raise an ability, where the rules allow it."""
        self._change("raise_ability", ability=ability, by=by)

    def mend(self, what: str) -> None:
        """Mend a downgraded category, a condition by its name, or "out of play"."""
        self._change("mend", what=what)

    def set_portrait(self, picture: bytes) -> None:
        """Keep a PNG, JPEG, GIF or WebP picture with the sheet. Empty bytes remove it."""
        self._change("set_portrait", picture=base64.b64encode(picture).decode())

    def _picture(self) -> str:
        settings = self.campaign.settings
        abilities = (
            f"{'☑' if each.checked else '☐'} {each.label} "
            + ("" if each.rating is None else Rating(each.rating).written(settings.notation))
            for each in self.character.abilities
        )
        return card(self.character.name, [f"{settings.point_name}s: {self.character.points}", *abilities])
