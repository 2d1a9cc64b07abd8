"""Parts of the dashboard, to lay out as you please."""

from contextlib import suppress
from typing import Any

import traitlets

from ..adventure.outline import distinct
from ..campaign import Campaign, Look
from ..campaign.adventures.contents import scene_titles, sections, title_of
from ..campaign.model.state import State
from ..campaign.story.handouts import by_title
from ..rules.errors import Refused
from ..rules.text import plural
from ..stills import card
from .base import Widget
from .choosing import Choosing, chosen_name
from .traits import Unfit

_LATEST_LINES = 10
TABS = {
    "narrator": ("Table", "Cast", "Scenes", "Handouts", "Chronicle", "Learn", "Settings"),
    "player": ("Table", "Sheet", "Cast", "Handouts", "Chronicle", "Learn"),
    "screen": (),
}


class _Piece(Widget):
    def __init__(self, campaign: Campaign | None = None, *, seed: int | None = None, **traits: Any) -> None:
        self._connect(campaign, seed, Look(self._piece))
        super().__init__(**traits)


class Dashboard(_Piece):
    """The whole page of a campaign's seat: the Narrator's, a player's or the shared screen's.

    With a `tab`, such as "Settings", it shows only that.

    >>> Dashboard(Campaign().as_screen()).campaign.seat
    'screen'
    """

    _piece = "dashboard"
    _tab = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def __init__(
        self,
        campaign: Campaign | None = None,
        *,
        seed: int | None = None,
        tab: str | None = None,
        **traits: Any,
    ) -> None:
        if tab not in (None, *(tabs := TABS[campaign.seat if campaign else "narrator"])):
            raise Refused(f"This seat’s tabs are {', '.join(tabs) or 'none'}, and not “{tab}”.")
        super().__init__(campaign, seed=seed, _tab=tab, **traits)

    def _picture(self) -> str:
        game = self.campaign
        return card(game.title, [f"Session {game.session}", ", ".join(game.heroes)])


class Party(_Piece, Choosing):
    """The heroes at a glance: their points, their fresh abilities, and what ails them."""

    _piece, _what = "party", "hero"
    selected = chosen_name("The name of the hero who has been tapped, or None.")

    def _choices(self, state: State) -> dict[str, int]:
        return {sheet.name: key for key, sheet in state.heroes.items()}

    def _picture(self) -> str:
        point, heroes = self.campaign.settings.point_name, self.campaign.heroes.values()
        return card("The party", (f"{each.name}: {plural(each.points, point)}" for each in heroes))


class Chronicle(_Piece):
    """The story so far, newest first. Only the Narrator's has the asides."""

    _piece = "chronicle"
    session = traitlets.Int(
        None, allow_none=True, help="The session that is open in full, or None for the latest lines."
    ).tag(sync=True, chosen=True)

    @traitlets.validate("session")
    def _check_session(self, proposal: traitlets.Bunch) -> object:
        if proposal.value is not None and not 1 <= proposal.value <= (now := self.campaign.session):
            raise Unfit(f"There is no session {proposal.value}: this campaign is at session {now}.")
        return proposal.value

    def _follow(self) -> None:
        with suppress(Refused):
            if self.session and self.session > self.campaign.session:  # its start has been undone
                self.session = None

    def _picture(self) -> str:
        return card("Chronicle", reversed(self.campaign.chronicle()[-_LATEST_LINES:]))


class Handouts(_Piece, Choosing):
    """The Narrator's handouts, to prepare and show. Another seat has those that it has been shown."""

    _piece, _what = "handouts", "handout"
    selected = chosen_name("The title of the handout that is chosen. With None, the newest is open.")

    def _choices(self, state: State) -> dict[str, int]:
        return by_title(state)

    def _picture(self) -> str:
        shown = self.campaign.as_screen() if self.campaign.seat == "narrator" else self.campaign
        return card("Handouts", shown.handouts)


class Scene(_Piece):
    """The page to run the present scene from. Other seats get what they have been shown."""

    _piece = "scene"

    def _picture(self) -> str:
        game = self.campaign.as_screen() if self.campaign.seat == "narrator" else self.campaign
        shown = game._keeper.view(game._seat, Look("scene"))
        if not (stage := shown["stage"]):
            return card("No scene is being played")
        held_up = "".join(each["html"] for each in (*shown["aloud"], *shown["showing"]))
        return card(
            stage["title"], [", ".join(each["name"] for each in stage["present"])], stage["html"] + held_up
        )


class SceneList(_Piece, Choosing):
    """The prepared scenes, to edit, weigh up and start. It shows nothing to any seat but the Narrator's."""

    _piece, _what = "scenes", "scene"
    selected = chosen_name("The title of the scene that is chosen. With None, the next to play is open.")

    def _choices(self, state: State) -> dict[str, int]:
        if not state.seat.is_narrator:
            return {}
        others = {key: title_of(x) for key, x in sections(state).items() if key not in scene_titles(state)}
        titles = scene_titles(state) | others
        return {title: key for key, title in distinct(titles).items()}

    def _picture(self) -> str:
        return card("Scenes", self.campaign.scenes) if self.campaign.seat == "narrator" else ""
