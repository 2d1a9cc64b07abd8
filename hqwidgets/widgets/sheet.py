"""One character's sheet."""

from contextlib import suppress
from typing import Any

import traitlets

from ..campaign import Campaign, Look
from ..campaign.api.play import warn_of_namesakes
from ..campaign.model.records import UNNAMED
from ..campaign.model.state import State
from ..campaign.play.bouts import plays_coins
from ..rules.errors import Refused
from ..rules.sheet.character import Category, Character
from ..stills import card, sheet
from .choosing import Choosing, chosen_name


class CharacterSheet(Choosing):
    """A sheet to read and edit in place. Observe `character` to hear of every change.

    Give it a `Character`, the name of one in `campaign`, or None.
    Another player's hero can only be read. A
    `Character` who is new to `campaign` joins it hidden, so looking at a sheet never publishes it.

    >>> sheet = CharacterSheet(Character("Maren"))
    >>> sheet.buy("Haggle", category="social")
    >>> sheet.character["Haggle"].rating, sheet.character.hero_points
    (13, 2)
    """

    _piece, _trait, _what = "sheet", "name", "character"
    name = chosen_name("Whose sheet it is. Set it to show another, or to None to show nobody.")
    character = traitlets.Instance(Character, allow_none=True, read_only=True, help="The sheet as it is now.")

    def __init__(
        self,
        character: Character | str | None,
        *,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        if campaign is None and isinstance(character, str):
            raise Refused(f"Say which campaign {character} is in, with campaign=, or give a Character.")
        self._check_keywords(traits)
        game = Campaign() if campaign is None else campaign
        if isinstance(character, Character):
            if game.seat == "narrator":
                warn_of_namesakes(game._state(), [character], stacklevel=2)
                game.add(character, hidden=campaign is not None, if_present="skip")
            character = character.name or UNNAMED
        self._connect(game, seed, Look("sheet"))
        if character is not None:
            game._state().visible_key(character)  # refuses in the words of the campaign's own methods
        super().__init__(**{"name": character} | traits)

    def _choices(self, state: State) -> dict[str, int]:
        return {each.character.name: key for key, each in state.cast.items() if state.sees(key)}

    def _show_choice(self) -> None:
        key = self._key
        self._connection.look = Look("sheet", (key,) if key else ())
        self._connection.refresh()
        self.set_trait("character", self.campaign._state().visible_sheet(key) if key else None)

    def _follow(self) -> None:
        with suppress(Refused):  # one who has left, or been hidden, stays as they were last seen
            if self._key and (state := self.campaign._state()).sees(self._key):
                super()._follow()
                self.set_trait("character", state.visible_sheet(self._key))

    @property
    def _name(self) -> str:
        """As it is this moment, since it may have just changed in another kernel."""
        self._follow()
        if not self._key:
            raise Refused("This sheet shows nobody. Set its name first.")
        return self.campaign._state().name(self._key) if self.campaign.seat == "narrator" else str(self.name)

    def add_ability(
        self, name: str, rating: int | str | None = None, category: Category | None = None
    ) -> None:
        """Add an ability at no cost."""
        self.campaign.add_ability(self._name, name, rating, category)

    def edit_ability(
        self,
        ability: str,
        *,
        name: str | None = None,
        rating: int | str | None = None,
        category: Category | None = None,
    ) -> None:
        """Rename, rate or categorise an ability. Under a keyword, a rating such as "+2" is a breakout."""
        self.campaign.edit_ability(self._name, ability, name=name, rating=rating, category=category)

    def remove_ability(self, ability: str) -> None:
        """Remove an ability."""
        self.campaign.remove_ability(self._name, ability)

    def check(self, ability: str, checked: bool = True) -> None:
        """Check an ability's box, or clear it."""
        self.campaign.check(self._name, ability, checked)

    def clear_boxes(self) -> None:
        """Clear every box."""
        self.campaign.clear_boxes(self._name)

    def award(self, points: int = 1) -> None:
        """Award Hero Points."""
        self.campaign.award(self._name, points)

    def spend(self, points: int = 1) -> None:
        """Spend Hero Points."""
        self.campaign.spend(self._name, points)

    def buy(self, name: str, category: Category | None = None) -> None:
        """Buy a new ability for a Hero Point."""
        self.campaign.buy(self._name, name, category)

    def raise_ability(self, ability: str, by: int = 1) -> None:
        """Spend Hero Points to raise an ability, where the rules allow it."""
        self.campaign.raise_ability(self._name, ability, by)

    def mend(self, what: str) -> None:
        """Mend a downgraded category, a condition by its name, or "out of play"."""
        self.campaign.mend(self._name, what)

    def set_portrait(self, picture: bytes) -> None:
        """Keep a PNG, JPEG, GIF or WebP picture with the sheet. Empty bytes remove it."""
        self.campaign.set_portrait(self._name, picture)

    def _picture(self) -> str:
        if not self.character:
            return card("Nobody is chosen", [])
        state = self.campaign._state()
        is_community = self._key in state.cast and state.cast[self._key].standing == "community"
        return sheet(self.character, state.settings, boxes=plays_coins(state), community=is_community)
