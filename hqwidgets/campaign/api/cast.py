"""`Campaign`'s methods for characters, their sheets, and what their players ask for."""

import base64
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal, get_args

from ...odds.arguments import count
from ...rules.errors import Refused
from ...rules.sheet.character import MAX_HERO_POINTS, Category, Character, Standing
from ...rules.sheet.condition import Condition
from ...sheets import Reading
from ...sheets.reading import DocumentReading
from ..commands import cast, conditions, requests, sheet
from ..commands.requests import Granting
from ..model.records import Portrait
from ..questions.readings import marked_standing
from ..story.notices import notices_for
from ..story.pictures import picture_bytes, shown_url
from ..views.requests import requests_view
from .handle import Handle
from .rows import Row, ability_rows, characters_in


class CastMethods(Handle):
    @property
    def characters(self) -> Mapping[str, Character]:
        """Everyone whom this seat may see, by name, as they are at this moment."""
        return MappingProxyType({each.name: each for each in self._state().visible_sheets().values()})

    @property
    def heroes(self) -> Mapping[str, Character]:
        """The characters whom the players play."""
        sheets = (state := self._state()).visible_sheets()
        return MappingProxyType({sheets[key].name: sheets[key] for key in state.heroes})

    def abilities(self) -> list[Row]:
        """A row for each ability of each of `characters`, ready for a pandas or Polars `DataFrame`."""
        return list(ability_rows(self._state()))

    def add(
        self,
        *characters: Character | Reading | Iterable[Any],
        hidden: bool = False,
        if_present: cast.IfPresent = "refuse",
        standing: Standing | None = None,
    ) -> None:
        """Add heroes, `hidden` characters or those of another `standing`, as one step.

        Of a `Reading`, each has the standing that it marks them with, unless one is given. Rows or a
        `DataFrame` in the shape of `abilities()` do too, and a newcomer who is no `hero` there is hidden.

        For a name that is taken, `if_present` is "refuse", "update", "replace", "keep_both" or "skip".
        Updating keeps all that the new sheet is silent on. So does replacing, but it drops abilities that are
        left out, unless they are a follower's or were gained in play. An edited copy of one of `characters`
        replaces it whole. They keep their standing, unless one is given.
        """
        if hidden and standing not in (None, "hidden"):
            raise Refused(f"Nobody can be both hidden and {standing}: give only the standing.")
        if standing not in (None, *get_args(Standing)):
            raise Refused(f"“{standing}” is not a standing: choose {', '.join(get_args(Standing))}.")
        arrivals = []
        for given in characters:
            if isinstance(given, Reading):
                # A hero's new sheet, brought as a document, must not hide them.
                renews = isinstance(given, DocumentReading) and if_present in ("update", "replace")
                seen = set[str]()
                for each in given.characters:
                    keeps = renews and self._state().has(each.name) and each.name.casefold() not in seen
                    seen.add(each.name.casefold())
                    marked = standing or (None if keeps else marked_standing(given, each.name))
                    arrivals.append(
                        cast.Arrival(each, hidden, marked, portrait=given._portraits.get(each.name, ""))
                    )
            elif isinstance(given, Character):
                arrivals.append(cast.Arrival(given, hidden, standing))
            elif (isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)) or hasattr(
                given, "columns"
            ):
                for each, hero in characters_in(given):
                    new = not hero and not self._state().has(each.name)
                    arrivals.append(cast.Arrival(each, hidden, standing or ("hidden" if new else None)))
            else:
                raise Refused("Give characters or a reading, as in add(maren) or add(read_text(text)).")
        self._do(cast.add, arrivals, if_present)

    def remove(self, name: str) -> None:
        """Take a character out of the campaign."""
        self._do(cast.remove, name)

    def rename(self, name: str, new_name: str) -> None:
        """Rename a character, at any moment. Contests, scenes and their player's link follow them."""
        self._do(cast.rename, name, new_name)

    def hide(self, name: str, hidden: bool = True) -> None:
        """Hide a character from the players, or make a hidden one a hero."""
        with self._step(cast.set_standing) as step:
            if step.cast[step.key_of(name)].hidden != hidden:
                cast.set_standing(step, name, "hidden" if hidden else "hero")

    def standing(self, name: str) -> Standing:
        """Whether a character is a "hero", "known", "hidden", a "community" or "retired"."""
        state = self._state()
        return state.cast[state.visible_key(name)].standing

    def set_standing(self, name: str, standing: Standing) -> None:
        """Players see a hero's or a community's sheet; of the known and the retired, no numbers."""
        self._do(cast.set_standing, name, standing)

    def describe(
        self,
        name: str,
        description: str | None = None,
        *,
        notes: str | None = None,
        secrets: str | None = None,
    ) -> None:
        """Rewrite any of a character's description, their notes, and the Narrator's secrets about them."""
        with self._step(sheet.keep_secrets if description is notes is None else sheet.describe) as step:
            sheet.describe(step, name, description, notes)
            if secrets is not None:
                sheet.keep_secrets(step, name, secrets)

    def portrait(self, name: str) -> bytes:
        """A character's picture as WebP, or empty bytes."""
        state = self._state()
        found = state.find(Portrait, state.visible_key(name))
        return picture_bytes(shown_url(state, found))

    def set_portrait(self, name: str, picture: bytes) -> None:
        """Keep a PNG, JPEG, GIF or WebP picture with a sheet. Empty bytes remove it."""
        self._do(cast.set_portrait, name, base64.b64encode(picture).decode())

    def award(self, name: str, points: int = 1) -> None:
        """Award Hero Points."""
        self._do(sheet.award, name, count("points", points, 1, MAX_HERO_POINTS))

    def spend(self, name: str, points: int = 1) -> None:
        """Spend a character's Hero Points."""
        self._do(sheet.award, name, -count("points", points, 1, MAX_HERO_POINTS))

    def add_ability(
        self,
        name: str,
        ability: str,
        rating: int | str | None = None,
        category: Category | None = None,
        *,
        follower: str = "",
        keyword: str = "",
        section: str = "",
    ) -> None:
        """Add an ability at no cost."""
        self._do(
            sheet.add_ability,
            name,
            ability,
            "" if rating is None else str(rating),
            category,
            follower,
            keyword,
            section,
        )

    def add_follower(self, name: str, follower: str, abilities: Mapping[str, int | str | None]) -> None:
        """Give a character a follower, as in `add_follower("Maren", "Bran", {"Spear": 15})`."""
        if not isinstance(abilities, Mapping):
            raise TypeError('A follower’s abilities are a dict of ratings, as in {"Spear": 15}.')
        rated = [(each, "" if rating is None else str(rating)) for each, rating in abilities.items()]
        self._do(sheet.add_follower, name, follower, rated)

    def rename_follower(self, name: str, follower: str, new_name: str) -> None:
        """Rename a follower, on all of their abilities."""
        self._do(sheet.rename_follower, name, follower, new_name)

    def edit_ability(
        self,
        character: str,
        ability: str,
        *,
        name: str | None = None,
        rating: int | str | None = None,
        category: Category | Literal[""] | None = None,
        keyword: str | None = None,
        follower: str | None = None,
        flaw: bool | None = None,
        note: str | None = None,
        section: str | None = None,
    ) -> None:
        """Change the fields given; "" clears one. Under a keyword, a rating such as "+2" is a breakout."""
        written = None if rating is None else str(rating)
        self._do(
            sheet.edit_ability,
            character,
            ability,
            name,
            written,
            category,
            keyword,
            follower,
            flaw,
            note,
            section,
        )

    def remove_ability(self, name: str, ability: str) -> None:
        """Remove an ability."""
        self._do(sheet.remove_ability, name, ability)

    def buy(self, name: str, ability: str, category: Category | None = None) -> None:
        """Buy a new ability for a Hero Point."""
        self._do(sheet.buy, name, ability, category)

    def raise_ability(self, name: str, ability: str, by: int = 1) -> None:
        """Spend Hero Points to raise an ability, where the rules allow it."""
        self._do(sheet.raise_ability, name, ability, by)

    def check(self, name: str, ability: str, checked: bool = True) -> None:
        """Check an ability's box, or clear it."""
        self._do(sheet.check, name, ability, checked)

    def clear_boxes(self, name: str) -> None:
        """Clear every box on a sheet."""
        self._do(sheet.clear_boxes, name)

    def add_condition(self, name: str, condition: Condition) -> None:
        """Give a character a lasting hurt or benefit."""
        self._do(conditions.add_condition, name, condition)

    def mend(self, name: str, what: str) -> None:
        """Mend a downgraded category, a condition by its name, or "out of play"."""
        self._do(conditions.mend, name, what)

    def reduce_condition(self, name: str | None, condition: str) -> None:
        """Make a condition a step smaller, for one character, or with no `name` for every hero who has it."""
        self._do(conditions.ease, condition, name)

    def expire_condition(self, condition: str) -> None:
        """Clear a condition from every hero who has it."""
        self._do(conditions.ease, condition, clear=True)

    @property
    def requests(self) -> dict[int, str]:
        """What players have asked for, by a number to answer it with."""
        return {each["key"]: each["text"] for each in requests_view(self._state())}

    def propose_contest(
        self, name: str, *, kind: str | None = None, goal: str = "", ability: str = "", against: str = ""
    ) -> int:
        """Ask for a contest on a hero's behalf, `against` another hero or the Narrator's choice."""
        return self._do(requests.propose_contest, name, kind, goal, ability, against)

    def ask_to_buy(self, name: str, ability: str, category: Category | None = None) -> int:
        """Ask to buy an ability, on a hero's behalf."""
        return self._do(requests.ask_to_buy, name, ability, category)

    def ask_to_raise(self, name: str, ability: str, by: int = 1) -> int:
        """Ask to raise an ability, on a hero's behalf."""
        return self._do(requests.ask_to_raise, name, ability, by)

    def submit_character(self, name: str, character: Character) -> int:
        """Ask for a new sheet, on a hero's behalf."""
        return self._do(requests.submit_character, name, character)

    def grant_request(self, request: int, augment: Granting = "plain") -> None:
        """Do what one of `requests` asks. An `augment` can be "doubled", or "rolled" for."""
        self._do(requests.grant_request, request, augment)

    def withdraw_request(self, request: int, reason: str = "") -> None:
        """Turn one of `requests` down. Its player is told, with any `reason`."""
        self._do(requests.withdraw_request, request, reason)

    def notices(self) -> list[str]:
        """What this seat's player has been told and has not yet seen. Reading it marks it as seen."""
        told = notices_for(self._state())
        for text in told:
            self._do(requests.dismiss, text)
        return told
