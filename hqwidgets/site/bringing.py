"""A Narrator's own file, brought to the site: a campaign, its JSON export, or an adventure."""

from pathlib import Path

from ..adventure import Adventure
from ..adventure.files import MARKDOWN, from_path
from ..campaign import NARRATOR, Campaign, keeper_of
from ..campaign.storage.backups import check
from ..campaign.storage.database import is_database
from ..campaign.transfer.archive import archive_in
from ..rules.errors import Refused

_JOURNAL_MODE = slice(18, 20)  # of SQLite's header. Format 1 used WAL, which a browser has no means for


def bring(given: Path, file: Path, rules: str) -> None:
    """The site's `rules` are for an adventure that names none."""
    if is_database(given):
        data = bytearray(given.read_bytes())
        data[_JOURNAL_MODE] = b"\1\1"
        file.write_bytes(data)
        check(file, given.name)
        return
    if not ((archive := archive_in(given)) or given.suffix.lower() in (*MARKDOWN, ".docx", ".ipynb", ".zip")):
        raise Refused(f"{given.name} is no campaign or adventure. Import sheets from within a campaign.")
    with Campaign.open(file) as game:
        if archive:
            game.restore(archive)
        else:
            adventure = Adventure._of(from_path(given))
            keeper_of(game).do("set_rules", {"preset": adventure._rules.source or rules}, NARRATOR)
            game.prepare(adventure)
