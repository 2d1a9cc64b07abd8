"""However a campaign is let go, steps that are in no file are saved first, and the Narrator is told where."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.storage import backups
from hqwidgets.campaign.transfer import archive
from tests.campaign.play import play_a_step, seat_of
from tests.serving import ForkedServer, Socket, until

NOTES = [f"Note {number}" for number in range(5)]
LOSSES = {
    "deleted": lambda path, old: path.unlink(),
    "swapped": lambda path, old: old.replace(path),
    "copied over": lambda path, old: shutil.copyfile(old, path),
    "emptied": lambda path, old: path.write_bytes(b""),
}


@pytest.fixture
def files(game, tmp_path):
    """A campaign that nobody has open, and an older copy of it."""
    game.links()
    game.close()
    return game.path, shutil.copy(game.path, tmp_path / "old.hq")


def rescued(path):
    [copy] = backups.folder_of(path).glob("*-rescued.hq")
    return copy


def notes_in(path):
    with hq.Campaign.open(path) as game:
        return sorted(each["text"] for each in game.notes())


@pytest.mark.parametrize("loss", LOSSES)
def test_closing_saves_what_is_in_no_file(files, loss, caplog):
    with hq.Campaign.open(files[0]) as game:
        for note in NOTES:
            game.note(note)
        LOSSES[loss](*files)
    assert notes_in(rescued(files[0])) == NOTES
    assert str(rescued(files[0])) in caplog.text


@pytest.mark.parametrize("loss", LOSSES)
def test_so_does_stopping_the_server(files, loss):
    with ForkedServer("serve", files[0]) as server:
        page = Socket(server.links["Narrator"])
        for note in NOTES:
            assert "error" not in page.do("note", text=note)
        LOSSES[loss](*files)
    assert notes_in(rescued(files[0])) == NOTES
    assert str(rescued(files[0])) in server.output and "Traceback" not in server.output


def test_so_does_the_end_of_a_program(files):
    program = (
        "import hqwidgets as hq, sys; g = hq.Campaign.open(sys.argv[1]); g.note('Last'); g.path.unlink()"
    )
    ended = subprocess.run(
        [sys.executable, "-c", program, files[0]], capture_output=True, text=True, check=True
    )
    assert notes_in(rescued(files[0])) == ["Last"] and str(rescued(files[0])) in ended.stderr


def test_a_campaign_whose_file_is_in_place_leaves_no_rescue(files, caplog):
    with hq.Campaign.open(files[0]) as game:
        game.note("Safe")
    assert not backups.folder_of(files[0]).exists() and not caplog.text


def test_where_no_copy_can_go_beside_the_file_it_goes_to_the_data_folder(files, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (folder := tmp_path / "stick").mkdir()
    with hq.Campaign.open(shutil.copy(files[0], folder)) as game:
        game.note("Last")
        shutil.rmtree(folder)
    [copy] = (tmp_path / "data").rglob("*.hq")
    assert notes_in(copy) == ["Last"]


def rows_in(path):
    with closing(sqlite3.connect(path)) as db:
        tables = ("steps", "versions", "things", "lines", "keys")
        return [sorted(db.execute(f"SELECT * FROM {table}"), key=repr) for table in tables]


@pytest.mark.parametrize("seed", range(3))
def test_a_rescue_from_being_copied_over_is_row_for_row_what_the_file_held(files, seed):
    random = Random(seed)
    with hq.Campaign.open(files[0], seed=seed) as game:
        for _ in range(30):
            play_a_step(game, random)
            game.note(f"{random.random()}")
            if random.random() < 0.3:
                game.undo()
                if random.random() < 0.5:
                    game.redo()
        held = rows_in(files[0])
        LOSSES["copied over"](*files)
    assert rows_in(rescued(files[0])) == held


def test_the_newest_backup_is_kept_after_the_clock_goes_back(game):
    (folder := backups.folder_of(game.path)).mkdir()
    for minutes in range(50, 56):
        shutil.copy(game.path, folder / f"{datetime.now() + timedelta(minutes=minutes):%Y-%m-%d_%H%M%S}.hq")
    game.note("Newest")
    backups.back_up(keeper_of(game).store)
    assert notes_in(backups.named(game.path, "1")) == ["Newest"]


def test_half_a_backup_left_by_a_kill_is_cleared_by_the_next(game):
    (left := backups.folder_of(game.path) / "partial-abc").mkdir(parents=True)
    (left / "copy").write_bytes(b"half")
    backups.back_up(keeper_of(game).store)
    assert not left.exists()


def test_a_replaced_link_stays_dead_in_an_older_backup(game):
    old = game.links()["Maren"].partition("=")[2]
    backup = backups.back_up(keeper_of(game).store)
    keeper_of(game).replace_key(seat_of(game, "Maren"))
    game.close()
    game.path.write_bytes(b"")
    backups.restore(game.path, backup)
    with hq.Campaign.open(game.path) as again:
        assert keeper_of(again).seat_of(old) is None
        assert keeper_of(again).seat_of(again.links()["Maren"].partition("=")[2]).member


def test_an_export_is_written_only_if_it_can_be_restored(game, monkeypatch):
    monkeypatch.setattr(archive, "MAX_ARCHIVE", len(game.export()))
    hq.Campaign().restore(game.export())
    game.note("One more")
    with pytest.raises(hq.Refused, match="too large for an export"):
        game.export()


def test_a_tap_waits_for_another_programs_write_while_the_server_goes_on_answering(server, game):
    page, other = Socket(server.links["Maren"]), Socket(server.links["Screen"])
    with closing(sqlite3.connect(game.path, isolation_level=None)) as program:
        program.execute("BEGIN IMMEDIATE")
        page.socket.send('{"id": "held", "do": "note", "args": {"text": "Waited"}}')
        assert "error" not in other.call({"ask": "search", "args": {"text": "Maren"}})
        assert not game.notes()
    assert until(game.notes)[0]["text"] == "Waited"
