"""The Salt Road: a short invented adventure that shows what a campaign can hold."""

from pathlib import Path

from ...adventure import Adventure
from ..api.campaign import Campaign, keeper_of


def sample() -> Campaign:
    """A new copy of the sample campaign, in memory, with its first scene on the table."""
    game = Campaign()
    game.prepare(Adventure.load(Path(__file__).with_name("salt-road.md")))
    game.coaching = True
    game.start_scene("Leaving Whitepans", contest=None)
    game.note("The Hag lets the Captain live because he sends her travellers.", secret=True)
    return game


def sample_path() -> Path:
    import platformdirs  # here, so that a learner on the site does not fetch it

    return (platformdirs.user_data_path("hqwidgets", appauthor=False) / "salt-road.hq").resolve()


def open_sample() -> Campaign:
    """The user's own copy of the sample, as they left it."""
    sample_path().parent.mkdir(parents=True, exist_ok=True)
    game = Campaign.open(sample_path())
    if not keeper_of(game).store.last_id():
        game.restore(sample().export())  # as one step that Undo cannot take back
    return game
