"""The `hqwidgets` command. Heavy imports wait inside each subcommand, so that --help is quick."""

from __future__ import annotations

import io
import json
import sys
import threading
import warnings
import webbrowser
from contextlib import chdir, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from . import __version__
from .rules.editions.settings import PRESETS
from .rules.errors import Refused
from .rules.sheet.character import Standing
from .saving import write_keeping_a_copy, write_whole

if TYPE_CHECKING:
    from collections.abc import Callable

    from .campaign import Campaign
    from .campaign.transfer.exports import Format
    from .server.door import Door
    from .server.launcher import Addition
    from .server.venue import Venue
    from .sheets import Reading

FILE = click.Path(path_type=Path)
EXISTING = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8866, show_default=True, help="Port."
)
lan_option = click.option("--lan", is_flag=True, help="Let phones and screens on this network join.")
url_option = click.option(
    "--url", help="The address for players' links and QR codes, behind a tunnel or a proxy."
)
lessons_option = click.option(
    "--lessons", type=EXISTING, multiple=True, help="A lesson of your own, in TOML, to add to the course."
)
kinds_option = click.option(
    "--kinds",
    type=EXISTING,
    multiple=True,
    help="A Python file that registers house rules or kinds of contest.",
)
rules_option = click.option(
    "--rules", help=f"The rules to play: {', '.join(PRESETS)}, or a .toml file of your own."
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open a browser.")


def _rules(given: str | None) -> str:
    from .adventure.rules import rules_source

    return rules_source(given or "lite")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'}: {error.strerror}.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hqwidgets")
def main() -> None:
    """Character sheets, contests and odds for HeroQuest, the narrative role-playing game."""
    for stream in (sys.stdout, sys.stderr):
        # Redirected on Windows, it has a code page that lacks most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _note(text: str) -> None:
    click.echo(text, err=True)


@main.command()
@click.argument("campaign", type=FILE, required=False)
@port_option
@lan_option
@url_option
@browser_option
@click.option(
    "--notebook", type=EXISTING, help="Give each seat this notebook through Voila, instead of the dashboard."
)
@kinds_option
@lessons_option
@rules_option
def serve(
    campaign: Path | None,
    port: int,
    lan: bool,
    url: str | None,
    no_browser: bool,
    notebook: Path | None,
    kinds: tuple[Path, ...],
    lessons: tuple[Path, ...],
    rules: str | None,
) -> None:
    """Open a campaign's dashboard, and print a link for each seat.

    CAMPAIGN is made if it is missing. Without one, you get a sample, from whose page you can start or
    reopen your own.
    """
    from .campaign import Campaign
    from .campaign.sample import open_sample
    from .campaign.storage.backups import backups_of, check
    from .server.door import Door
    from .server.network import public_url
    from .table_files import take_in

    url, addition = public_url(url) if url else "", None
    take_in(kinds, lessons)
    _rules(rules)
    if notebook:
        # Voila's imports would spend half of the start-up on this optional URI parser, which is never used.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        from .server.notebooks import check_notebook, serving

        check_notebook(notebook)
        addition = partial(serving, notebook=notebook, own=(kinds, lessons))
    door = Door(port, lan=lan)  # all this first, so that a refusal leaves the file alone
    new = campaign is not None and not campaign.exists()
    with Campaign.open(campaign) if campaign else open_sample() as game:
        assert game.path
        check(game.path)
        game.set_rules(rules)
        _note(f"{'The new' if new else 'The' if campaign else 'The sample'} campaign is saved in {game.path}")
        if new and backups_of(game.path):
            _note("An earlier campaign of that name left backups: “hqwidgets restore” lists them.")
        _serve(game, door, addition, url=url, browser=not no_browser)


@main.command()
@port_option
@lan_option
@url_option
@browser_option
@lessons_option
@rules_option
def learn(
    port: int, lan: bool, url: str | None, no_browser: bool, lessons: tuple[Path, ...], rules: str | None
) -> None:
    """Learn the rules by playing them, with no campaign. The organiser's link shows how it goes."""
    from .server.door import Door
    from .server.network import public_url
    from .server.shelf import open_club
    from .table_files import take_in

    take_in((), lessons)
    url, door = public_url(url) if url else "", Door(port, lan=lan)
    with open_club(_rules(rules)) as club:
        _serve(club, door, url=url, browser=not no_browser)


@main.command()
@click.argument("folder", type=FILE)
@lessons_option
@kinds_option
@rules_option
def publish(folder: Path, lessons: tuple[Path, ...], kinds: tuple[Path, ...], rules: str | None) -> None:
    """Write a site that teaches the rules and runs a table, with nothing to install.

    Any file host can serve FOLDER. Building it needs Node.js, and the first time the network.
    """
    from .site import build

    build.publish(folder, kinds, lessons, _rules(rules), _note)
    _note(f"The site is in {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


def _serve(
    game: Campaign,
    door: Door,
    addition: Callable[[Venue], Addition] | None = None,
    *,
    url: str,
    browser: bool,
) -> None:
    from .server.launcher import launch
    from .server.venue import Venue

    if door.lan and not (door.addresses or url):
        _note("This machine is on no network, so the links work only here.")
    venue = Venue(game, door, url=url, say=click.echo, warn=_note)

    def ready() -> None:
        links = venue.announce()
        _note("Press Ctrl-C to stop.")
        if browser:
            threading.Thread(target=webbrowser.open, args=(links[0],), daemon=True).start()

    launch(venue, ready, addition(venue) if addition else None)


@main.command()
@click.argument("campaign", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("backup", required=False)
def restore(campaign: Path, backup: str | None) -> None:
    """List a campaign's backups, or put one back.

    BACKUP is a name or a number from the list, or a path. The file that it replaces joins the backups.
    """
    from .campaign.storage import backups

    campaign = campaign.resolve()
    if backup is None:
        for number, copy in backups.listed(campaign).items():
            click.echo(f"{number:>3}  {copy.name}  {_summary_of(copy)}")
        _note(f"To put one back: hqwidgets restore {campaign.name} NUMBER")
        return
    chosen = backups.named(campaign, backup)
    replaced = backups.restore(campaign, chosen)
    _note(f"{campaign.name} is now as it was in {chosen.name}.")
    if replaced:
        _note(f"The file that was there is kept as {replaced}")


def _summary_of(copy: Path) -> str:
    from .campaign import Campaign
    from .campaign.storage.backups import is_sound
    from .rules.text import plural

    with suppress(Refused):
        if is_sound(copy):
            with Campaign.open(copy) as game:
                cast, latest = plural(len(game.characters), "character"), "".join(game.chronicle()[-1:])
                return f"Session {game.session}, {cast}. {latest[:80]}".strip()
    return "Damaged."


@main.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--into", type=FILE, metavar="CAMPAIGN", help="Add the characters to this campaign.")
@click.option("--hidden", is_flag=True, help="Hide them from the players.")
@click.option(
    "--standing",
    type=click.Choice(["hero", "known", "hidden", "community", "retired"]),
    help="What they are in the cast. By default, heroes unless the file says otherwise.",
)
@click.option("--pages", metavar="2-4,9", help="Read only these pages of a PDF.")
@click.option(
    "--encoding", metavar="NAME", help="Read text files as this, such as cp1250, and not as detected."
)
@click.option("--json", "as_json", is_flag=True, help="Print what was read as JSON.")
@click.option(
    "--if-present",
    type=click.Choice(["refuse", "update", "replace", "keep-both", "skip"]),
    default="refuse",
    help="What to do with a name that is already in the campaign.",
)
@click.option("--adventure", is_flag=True, help="Prepare it as an adventure, whatever it looks like.")
@click.option("--take-text", is_flag=True, help="Settle all of an adventure's conflicts as its text says.")
@click.option(
    "--updates", metavar="TITLE", help="The adventure that this one updates, if not that of its title."
)
def import_(
    files: tuple[Path, ...],
    into: Path | None,
    hidden: bool,
    standing: Standing | None,
    pages: str | None,
    encoding: str | None,
    as_json: bool,
    if_present: str,
    adventure: bool,
    take_text: bool,
    updates: str | None,
) -> None:
    """Read characters from text, CSV, xlsx, Word, PDF, RTF, web pages or Foundry VTT exports.

    Without --into it only shows what it read. A campaign's own JSON export, imported into a new one,
    restores the whole campaign. An adventure is prepared: a folder, a zip, a notebook, or any text that
    has scenes or is mostly prose.
    """
    from .adventure.files import is_adventure
    from .campaign import Campaign
    from .sheets import Reading, load_characters

    of_sheets = hidden or standing or pages or as_json
    if adventure or updates or any(is_adventure(each, unless_sheets=not of_sheets) for each in files):
        if len(files) > 1 or of_sheets:
            raise Refused("Import an adventure by itself, with none of the options for sheets.")
        return _prepare(files[0], into, encoding, updates, take=take_text)
    if into and len(files) == 1 and not (hidden or standing) and _restored(files[0], into):
        if as_json:
            with Campaign.open(into) as game:
                _report(files, [Reading(list(game.characters.values()))], as_json=True)
        return _note(f"Restored the whole campaign into {into}.")
    readings = [load_characters(path, pages=pages, encoding=encoding) for path in files]
    names = [each.name for reading in readings for each in reading.characters]
    _report(files, readings, as_json=as_json)
    if into:
        with Campaign.open(into) as game:
            cast = game.characters
            taken = [name for name in names if name in cast]
            if taken and if_present == "refuse":
                raise Refused(
                    f"{into.name} already has {', '.join(taken)}. Use --if-present update or keep-both."
                )
            choice: Any = if_present.replace("-", "_")
            game.add(*readings, hidden=hidden, if_present=choice, standing=standing)
        count = len(names) - (len(taken) if if_present == "skip" else 0)
        _note(f"Imported {count} character{'s' * (count != 1)} into {into}.")
    return None


def _prepare(file: Path, into: Path | None, encoding: str | None, updates: str | None, *, take: bool) -> None:
    from .adventure import Adventure
    from .campaign import Campaign

    with warnings.catch_warnings(action="ignore"):  # its doubts are among the changes
        adventure = Adventure.load(file, encoding=encoding)
    if not (into and into.exists()):  # a trial, so that a refusal leaves no empty file behind
        changes = Campaign().prepare(adventure, updates)
    if into:
        with Campaign.open(into) as game:
            changes = game.prepare(adventure, updates, take=take)
    click.echo(repr(changes))
    if changes.conflicts:
        _note("To take the text’s side, add --take-text, or choose for each on the Scenes tab.")
    if not into:
        _note("That is what it would do to a new campaign. To prepare one, add --into CAMPAIGN.")


def _restored(file: Path, into: Path) -> bool:
    """Restore a whole campaign, if that is what the file holds and nothing is saved in `into` yet."""
    from .campaign import Campaign, keeper_of
    from .campaign.transfer.archive import archive_in, is_blank, without_pictures

    if not file.is_file() or not (archive := archive_in(file)):
        return False
    if into.exists():
        with Campaign.open(into) as game:
            if not is_blank(keeper_of(game).state()):
                return False
    Campaign().restore(without_pictures(archive)[0])  # a trial, so that a bad export leaves no empty file
    with Campaign.open(into) as game:
        game.restore(archive)
    return True


def _report(files: tuple[Path, ...], readings: list[Reading], *, as_json: bool) -> None:
    from .sheets.plain import to_text

    if as_json:
        summaries = [reading.summary() for reading in readings]
        merged = {part: [each for summary in summaries for each in summary[part]] for part in summaries[0]}
        return click.echo(json.dumps(merged, indent=1))
    for path, reading in zip(files, readings, strict=True):
        doubts = [f"Guessed, {path.name} {each}" for each in reading.guesses]
        doubts += [f"Not read, {path.name} {each}" for each in reading.unread]
        text = "\n".join(
            [to_text(reading.characters, hidden=reading.hidden, standings=reading.standings), *doubts]
        )
        click.echo("".join(each if each.isprintable() or each in "\n\t" else " " for each in text))
    return None


@main.command()
@click.argument("campaign", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--format",
    type=click.Choice(["json", "text", "csv", "xlsx", "html", "chronicle", "recap", "adventure", "booklet"]),
    help="By default it follows the ending of --output, and is json without one.",
)
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here, not to the terminal.")
@click.option(
    "--secrets/--no-secrets",
    default=None,
    help="Include hidden characters and the Narrator's notes. By default html and chronicle do not.",
)
@click.option("--adventure", metavar="TITLE", help="Limit the booklet or the text to one adventure.")
def export(
    campaign: Path, format: Format | None, output: Path | None, secrets: bool | None, adventure: str | None
) -> None:
    """Write out the whole campaign, its sheets, its chronicle, its adventure or a booklet to print."""
    from .campaign import Campaign
    from .campaign.storage.database import is_database
    from .campaign.transfer.exports import SUFFIXES

    if output and (output.suffix == ".hq" or is_database(output)):
        raise Refused(f"{output} would be taken for a campaign, or overwrite one. Choose another name.")
    by_ending = {ending: name for name, ending in reversed(SUFFIXES.items())}  # the first format with each
    format = format or by_ending.get(output.suffix.lower() if output else ".json")
    if not format:  # guessing could put the Narrator's secrets in a handout
        raise Refused(f"Give --format, or end the file's name in one of {', '.join(by_ending)}.")
    if not output and format == "xlsx" and sys.stdout.isatty():
        raise Refused("A spreadsheet needs a file: add -o sheets.xlsx.")
    with Campaign.open(campaign) as game:
        text = game.adventure(adventure) if format == "adventure" and secrets is not False else None
        data = text.text.encode() if text else game.export(format, secrets=secrets, adventure=adventure)
    if not output:
        click.echo(data, nl=False)
    elif copy := text.save(output) if text else write_keeping_a_copy(output, data):
        _note(f"What {output.name} held before is kept as {copy}")


@main.command()
@click.argument("folder", type=FILE, default="hqwidgets-notebooks", metavar="[DIR]")
@click.option("--copy-only", is_flag=True, help="Do not start JupyterLab.")
@browser_option
def notebooks(folder: Path, copy_only: bool, no_browser: bool) -> None:
    """Copy the example notebooks to DIR, and open them in JupyterLab if it is installed."""
    package = Path(__file__).parent
    examples = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    folder.mkdir(parents=True, exist_ok=True)
    for example in sorted([*examples.glob("*.ipynb"), *examples.glob("*.md"), examples / "voila.json"]):
        if (folder / example.name).exists():
            click.echo(f"Kept your {folder / example.name}")
        else:
            write_whole(folder / example.name, example.read_bytes())
            click.echo(f"Copied {folder / example.name}")
    if not find_spec("jupyterlab"):
        _note(f"To open them, install JupyterLab: {sys.executable} -m pip install jupyterlab")
    elif not copy_only:
        from jupyterlab.labapp import LabApp

        with chdir(folder):  # in this process, so that stopping it stops JupyterLab
            LabApp.launch_instance(["--no-browser"] if no_browser else [])  # type: ignore[no-untyped-call]
