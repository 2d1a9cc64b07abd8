"""What a rating, a tie rule or a coin is worth."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, cast

import traitlets

from ..campaign import Campaign, Look
from ..campaign.model.state import State
from ..campaign.views.page import cast_revision
from ..campaign.views.sheet import rating_view
from ..connection import Connection
from ..explorer.coins import CoinSide, coin_page, match_odds
from ..explorer.compare import coin_comparison, d20_comparison, name_of, others_beside
from ..explorer.d20 import Match, d20_page
from ..explorer.pages import Controls, ExplorerView
from ..explorer.party import party_page
from ..odds import Odds, Play
from ..odds.arguments import INSTIGATORS, counts
from ..odds.coins import MAX_COINS, ways_to_play
from ..odds.distribution import percent
from ..odds.solver import Stalemate
from ..rules.editions.in_force import RULES
from ..rules.editions.settings import TIE_RULES, Settings, Ties, notated
from ..rules.errors import Refused
from ..rules.roll.simple import Instigator, Pair
from ..rules.sheet.character import CATEGORIES, Category, Character, ability_key
from ..stills import card
from .base import Widget
from .traits import Read, Unfit, chance, labels, names, one_of, preset, total

_MOST_USES = 99


class _Exploring(Connection):
    """Its view is the explorer's, and its one command sets the explorer's traits."""

    explorer: OddsExplorer

    def view(self) -> ExplorerView:
        return self.explorer._explored(self.keeper.state(self.seat))

    def do(self, name: str, arguments: dict[str, Any], id: str | None = None) -> None:
        if name != "explore" or not arguments.keys() <= set(_SETTABLE):
            raise Refused("The explorer changes nothing but its own controls.")
        if isinstance(beside := arguments.get("beside"), str):
            arguments = arguments | {"beside": self.explorer._others().get(beside, beside)}
        with self.explorer.hold_trait_notifications():
            for trait, value in arguments.items():
                setattr(self.explorer, trait, value)


class OddsExplorer(Widget):
    """Exact odds to play with: the d20, coins, and the party against the opposition.

    Every trait but `odds` can be set, linked or given as a keyword. Pairs hold the first side, then the
    second. A `campaign` lends its rules and its sheets, and is followed but never changed.

    >>> explorer = OddsExplorer(14, 14)
    >>> float(explorer.odds.victory)
    0.7425
    >>> explorer.ties, explorer.rating = "lowest", "5W"
    >>> explorer.rating
    25
    """

    _piece = "explorer"
    _keeps_taps = False
    _connection: _Exploring
    _cast: Mapping[int, Character] = {}  # as it was at the last step
    kind = Read("d20", one_of("d20", "coins"), "The kind of contest.")
    party = Read(False, one_of(False, True), "Whether the party is shown against the opposition.")
    rules = Read[str | Settings | None](None, preset, "A preset or Settings. None follows the campaign.")
    beside = Read[str | Settings | None](None, preset, "A second preset or Settings, to set beside `rules`.")
    instigator = Read[Instigator]("first", one_of(*INSTIGATORS), "Who starts it, and so is Active.")

    rating = Read(17, total, "The first side’s rating. It takes 25 or '5W', and gives the total.")
    resistance = Read(14, total, "The second side’s rating, likewise.")
    ties = Read[Ties | None](None, one_of(None, *TIE_RULES), "The tie rule. None follows the rules.")
    wanted = Read(0.6, chance, "The chance of victory for which a resistance is suggested.")

    coins = Read[Pair]((2, 2), lambda name, each: counts(name, each, 1, MAX_COINS), "Each side’s coins.")
    uses = Read[Pair](
        (2, 2), lambda name, each: counts(name, each, 0, _MOST_USES), "The uses of each side with no sheet."
    )
    play = Read[tuple[Play, Play]](("best", "best"), lambda _, each: ways_to_play(each), "Each way to play.")
    stalemate = Read[Stalemate]("continue", one_of("continue", "end"), "What follows a stalemate.")
    sheets = Read[tuple[str | None, str | None]]((None, None), names, "Each side’s name in the campaign.")
    category = Read[Category]("physical", one_of(*CATEGORIES), "The category of a coin contest.")
    relevant = Read[dict[str, tuple[str, ...]]](
        {}, labels, "Relevant abilities by their owner’s name. Anyone left out has those in the category."
    )

    odds = traitlets.Instance(
        Odds, allow_none=True, read_only=True, help="The first side’s odds, or None if nothing is rolled."
    )

    def __init__(
        self,
        rating: int | str = 17,
        resistance: int | str = 14,
        *,
        campaign: Campaign | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        self._connect(campaign, seed, Look("explorer"), _Exploring)
        self._connection.explorer = self
        traits |= {"rating": rating, "resistance": resistance}
        for name in [each for each in traits if each in _SETTABLE]:  # before the first view is drawn
            setattr(self, name, traits.pop(name))
        super().__init__(**traits)
        self.observe(lambda _: self._connection.refresh(), _SETTABLE)

    def resistance_for(self, victory: float) -> int:
        """The resistance that gives `rating` the chance of victory nearest to this one.

        >>> OddsExplorer(14, ties="lowest").resistance_for(0.475)
        14
        """
        return self._match(self.campaign.settings).resistance_for(chance("victory", victory))

    @traitlets.validate("sheets", "relevant")
    def _check_in_campaign(self, proposal: traitlets.Bunch) -> object:
        given = proposal.value
        try:
            for name in filter(None, given):
                sheet = (state := self.campaign._state()).sheet(state.visible_key(name))
                for label in given[name] if isinstance(given, dict) else ():
                    sheet[label]
        except Refused as refusal:
            raise Unfit(str(refusal)) from None
        return given

    def _follow(self) -> None:
        """Give `sheets` and `relevant` any new names, of characters and of their abilities."""
        with suppress(Refused):
            before, self._cast = self._cast, self.campaign._state().visible_sheets()
            pairs = {
                old.name.casefold(): (old, self._cast[key])
                for key, old in before.items()
                if key in self._cast
            }

            def renamed(name: str, labels: Iterable[str] = ()) -> tuple[str, tuple[str, ...]]:
                old, new = pairs[name.casefold()]
                keys = (ability_key(old[each]) for each in labels if each in old)
                return new.name, tuple(new[each].label for each in keys if each in new)

            sheets = tuple(renamed(x)[0] if x and x.casefold() in pairs else None for x in self.sheets)
            relevant = dict(renamed(*each) for each in self.relevant.items() if each[0].casefold() in pairs)
            if before and (sheets, relevant) != (self.sheets, self.relevant):
                with self.hold_trait_notifications():
                    self.sheets, self.relevant = sheets, relevant

    def _match(self, tables_own: Settings) -> Match:
        settings = Settings.of(self.rules or tables_own)
        return Match(
            self.rating, self.resistance, replace(settings, ties=self.ties or settings.ties), self.instigator
        )

    def _others(self) -> dict[str, Settings]:
        given = {name_of(beside := Settings.of(self.beside)): beside} if self.beside else {}
        return others_beside(self._match(self.campaign.settings).settings) | given if RULES or given else {}

    def _coin_side(self, state: State, side: int) -> CoinSide:
        name = self.sheets[side]
        if (
            name and state.has(name) and state.key_of(name) in state.visible_sheets()
        ):  # they may have left since they were picked
            ticked = {who.casefold(): each for who, each in self.relevant.items()}.get(name.casefold())
            found = CoinSide.of(state.sheet(name), self.category, ticked)
        else:
            found = CoinSide.bare(self.uses[side], self.category)
        return replace(found, coins=self.coins[side], play=self.play[side])

    def _explored(self, state: State) -> ExplorerView:
        """The page that is open. The odds are set once it has been shown."""
        match = self._match(state.settings)
        settings, instigator, odds = match.settings, self.instigator, None
        controls = {name: getattr(self, name) for name in _SETTABLE}
        rules = "given" if isinstance(self.rules, Settings) else self.rules
        beside = Settings.of(self.beside) if self.beside else None
        named = {"rules": rules, "ties": settings.ties, "beside": beside and name_of(beside)}
        shown = ExplorerView(
            controls=cast(Controls, controls | named),
            others=list(self._others()),
            ratings=(rating_view(self.rating, settings), rating_view(self.resistance, settings)),
            own_preset=state.settings.based_on,
            point_name=settings.point_name,
            cast_revision=cast_revision(state),
        )
        sides = self._coin_side(state, 0), self._coin_side(state, 1)
        try:
            with suppress(Refused) if self.party else nullcontext():  # whose own ratings are not these
                coins = self.kind == "coins"
                odds = match_odds(sides, settings, instigator, self.stalemate) if coins else match.odds()
            if self.party:
                shown["party"] = party_page(state, settings, self.kind, instigator)
            elif coins:
                shown["coins"] = coin_page(sides, settings, instigator, self.stalemate)
                if beside:
                    shown["comparison"] = coin_comparison(
                        sides, [settings, beside], instigator, self.stalemate
                    )
            elif beside:
                shown["comparison"] = d20_comparison(match, beside)
            else:
                shown["d20"] = d20_page(match, self.wanted)
        except Refused as refusal:
            shown["problem"] = str(refusal)
        self._odds = odds
        return shown

    def _show(self, view: str) -> None:
        super()._show(view)
        self.set_trait("odds", self._odds)

    def _picture(self) -> str:
        settings = self._match(self.campaign.settings).settings
        one, two = (notated(each, settings) for each in (self.rating, self.resistance))
        title = f"{one} against {two}"
        if self.kind == "coins":
            title = f"Coins, {self.coins[0]} against {self.coins[1]}"
        if not (odds := self.odds):
            return card(title, ["It is not rolled."])
        return card(
            title, [*(f"{odds.label(x)}: {percent(share)}" for x, share in odds.items()), odds.assumption]
        )


_SETTABLE = [name for name, trait in vars(OddsExplorer).items() if isinstance(trait, Read)]
