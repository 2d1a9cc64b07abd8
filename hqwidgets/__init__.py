"""Jupyter widgets and a table dashboard for HeroQuest, the narrative role-playing game.

The names here are the whole public surface. Each loads on first use, so that the rules and the odds cost
nothing of the widget stack.

>>> import hqwidgets as hq
>>> hq.simple_contest("5W", 14, rolls=(3, 16)).outcome
'major_victory'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .campaign import Campaign, Contest, Improvement, LegalMove, SavedStep
    from .campaign.api.rehearsal import Rehearsal
    from .lessons import LESSONS
    from .odds import Odds, coin_odds, coup_odds, d20_odds, group_odds, scored_odds, wagered_odds
    from .rules.character import Ability, Character, Condition
    from .rules.errors import Refused
    from .rules.house import Choice, Kind
    from .rules.kinds import register_kind
    from .rules.outcome import Outcome
    from .rules.rating import Rating
    from .rules.settings import Settings
    from .rules.simple import SimpleContest, simple_contest
    from .sheets import Doubt, Reading, load_characters, read_character, read_text
    from .widgets.board import ContestBoard
    from .widgets.explorer import OddsExplorer
    from .widgets.importer import CharacterImporter
    from .widgets.lesson import Lesson
    from .widgets.pieces import Chronicle, Dashboard, Handouts, Party, SceneList
    from .widgets.sheet import CharacterSheet

__version__ = "1.0.0"
__all__ = [
    "LESSONS",
    "Ability",
    "Campaign",
    "Character",
    "CharacterImporter",
    "CharacterSheet",
    "Choice",
    "Chronicle",
    "Condition",
    "Contest",
    "ContestBoard",
    "Dashboard",
    "Doubt",
    "Handouts",
    "Improvement",
    "Kind",
    "LegalMove",
    "Lesson",
    "Odds",
    "OddsExplorer",
    "Outcome",
    "Party",
    "Rating",
    "Reading",
    "Refused",
    "Rehearsal",
    "SavedStep",
    "SceneList",
    "Settings",
    "SimpleContest",
    "coin_odds",
    "coup_odds",
    "d20_odds",
    "group_odds",
    "load_characters",
    "read_character",
    "read_text",
    "register_kind",
    "scored_odds",
    "simple_contest",
    "wagered_odds",
]
_HOMES = {
    "campaign": "Campaign Contest Improvement LegalMove SavedStep",
    "campaign.api.rehearsal": "Rehearsal",
    "lessons": "LESSONS",
    "odds": "Odds coin_odds coup_odds d20_odds group_odds scored_odds wagered_odds",
    "rules.character": "Ability Character Condition",
    "rules.errors": "Refused",
    "rules.house": "Choice Kind",
    "rules.kinds": "register_kind",
    "rules.outcome": "Outcome",
    "rules.rating": "Rating",
    "rules.settings": "Settings",
    "rules.simple": "SimpleContest simple_contest",
    "sheets": "Doubt Reading load_characters read_character read_text",
    "widgets.board": "ContestBoard",
    "widgets.pieces": "Chronicle Dashboard Handouts Party SceneList",
    "widgets.explorer": "OddsExplorer",
    "widgets.importer": "CharacterImporter",
    "widgets.lesson": "Lesson",
    "widgets.sheet": "CharacterSheet",
}

if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f".{home}", __name__), name)
        raise AttributeError(f"hqwidgets has no {name!r}")


def __dir__() -> list[str]:
    return __all__
