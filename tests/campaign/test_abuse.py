"""Files under abuse. No good backup is lost, and no acknowledged step vanishes without a message."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.storage.backups import back_up, backups_of, check, folder_of
from hqwidgets.cli import main
from tests.campaign.play import view

PAGE = 4096
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.hq"


def backed_up(game):
    return back_up(keeper_of(game).store)


def points_in(path):
    with hq.Campaign.open(path) as game:
        return game.characters["Maren"].hero_points


def cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_whichever_page_is_damaged_it_is_told_and_no_backup_is_lost(game):
    game.describe("Maren", notes="A long story. " * 900)
    game.start_contest("Maren", 14).toss()
    exported, good = game.export(), backed_up(game)
    game.award("Maren")
    game.undo()
    game.close()
    whole = game.path.read_bytes()
    spoilt = [whole[:at] + bytes(PAGE) + whole[at + PAGE :] for at in range(0, len(whole), PAGE)]
    for content in [*spoilt, whole[:-100], whole[:-PAGE], whole[:PAGE], b""]:
        game.path.write_bytes(content)
        with suppress(hq.Refused), hq.Campaign.open(game.path) as again:
            assert again.export() == exported  # what reads at all reads whole
        with (
            pytest.raises(hq.Refused, match=r"damaged|not an hqwidgets|is empty"),
            hq.Campaign.open(game.path) as again,
        ):
            backed_up(again)
        assert backups_of(game.path) == [good]


def test_serving_a_damaged_or_emptied_campaign_is_refused_with_the_way_back(game):
    backed_up(game)
    game.close()
    whole = game.path.read_bytes()
    for content in (b"", whole[: 3 * PAGE] + bytes(PAGE) + whole[4 * PAGE :]):
        game.path.write_bytes(content)
        served = cli("serve", game.path, "--port", 0, "--no-browser")
        assert served.exit_code == 1 and "hqwidgets restore" in served.output
        assert game.path.read_bytes() == content
    assert cli("restore", game.path, 1).exit_code == 0
    assert points_in(game.path) == 3


def test_only_a_changed_campaign_is_backed_up_again(game):
    first = backed_up(game)
    assert backed_up(game) is None
    keeper_of(game).invitations()
    second = backed_up(game)
    game.award("Maren")
    assert [backed_up(game), second, first] == backups_of(game.path)
    assert list(map(points_in, backups_of(game.path))) == [4, 3, 3]


def test_the_latest_backups_are_kept_with_some_for_each_day_and_month(game):
    folder, months = folder_of(game.path), [f"2001-{month:02}-15_120000" for month in range(1, 13)]
    days, hours = (
        [f"2002-01-{day:02}_120000" for day in range(1, 10)],
        [f"2002-01-10_0{n}0000" for n in range(6)],
    )
    folder.mkdir()
    for name in (*months, *days, *hours, "2000-01-01_120000-format-1", "mine"):
        shutil.copy(game.path, folder / f"{name}.hq")
    game.award("Maren")
    today = backed_up(game).stem
    kept = ["2000-01-01_120000-format-1", *months[2:], *days[4:], *hours[2:], today, "mine"]
    assert sorted(each.stem for each in folder.iterdir()) == kept


def test_a_new_campaign_under_an_old_name_thins_out_none_of_the_old_backups(game):
    backed_up(game)
    game.close()
    game.path.unlink()
    with hq.Campaign.open(game.path) as new:
        for number in range(7):
            new.title = f"Try {number}"
            backed_up(new)
    assert points_in(backups_of(game.path)[-1]) == 3


def swap(path, other):
    shutil.copy(other, path.with_name("incoming")).replace(path)


@pytest.mark.parametrize("abuse", ["deleted", "moved", "swapped"])
def test_a_file_that_leaves_its_place_refuses_the_next_step_and_is_rescued(game, abuse):
    older = backed_up(game)
    game.award("Maren", 2)
    if abuse == "swapped":
        swap(game.path, older)
    else:
        game.path.rename(game.path.with_name("elsewhere.hq")) if abuse == "moved" else game.path.unlink()
    for _ in range(2):
        with pytest.raises(hq.Refused, match=r"moved, deleted or replaced.*saved as .*rescued"):
            game.award("Maren")
    assert "Nothing more can be saved" in view(game)["trouble"]
    assert game.characters["Maren"].hero_points == 5 and b"Maren" in game.export()
    assert list(map(points_in, backups_of(game.path))) == [5, 3]
    assert points_in(game.path) == 3 if abuse == "swapped" else not game.path.exists()


def test_play_goes_on_in_a_file_that_is_put_back_or_rewritten_whole(game):
    elsewhere = game.path.rename(game.path.with_name("elsewhere.hq"))
    with pytest.raises(hq.Refused):
        game.award("Maren")
    elsewhere.rename(game.path)
    game.award("Maren")
    swap(game.path, game.path)  # as a sync folder does
    game.award("Maren")
    game.close()
    assert points_in(game.path) == 5


@pytest.mark.parametrize("length", [0, 3 * PAGE, -100, None])
def test_a_file_cut_or_overwritten_while_open_refuses_the_next_step(game, length):
    older = backed_up(game)
    game.award("Maren", 2)
    content = older.read_bytes() if length is None else game.path.read_bytes()[:length]
    game.path.write_bytes(content)
    with pytest.raises(hq.Refused, match=r"overwritten or damaged.*hqwidgets restore"):
        game.award("Maren")
    assert backed_up_or_refused(game) is None and game.path.read_bytes() == content


def backed_up_or_refused(game):
    with suppress(hq.Refused):
        return backed_up(game)


KILLED_IN_A_STEP = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("UPDATE versions SET body = replace(body, 'Maren', hex(zeroblob(40000)))")
if sys.argv[2] == "commit":
    db.execute("COMMIT")
os._exit(9)
"""


@pytest.mark.parametrize("side_file", ["-journal", "-wal"])
def test_a_restore_after_a_kill_is_not_mixed_with_what_the_kill_left(game, side_file):
    backup = backed_up(game)
    game.award("Maren", 2)
    game.close()
    if side_file == "-wal":
        shutil.copy(FORMAT_1, game.path)
    subprocess.run(
        [sys.executable, "-c", KILLED_IN_A_STEP, game.path, "commit" if side_file == "-wal" else ""]
    )
    assert Path(f"{game.path}{side_file}").stat().st_size
    assert backup.name in cli("restore", game.path).output
    assert cli("restore", game.path, backup.name).exit_code == 0
    check(game.path)
    assert points_in(game.path) == 3
    [replaced] = folder_of(game.path).glob("*-replaced.hq")
    assert Path(f"{replaced}{side_file}").exists()


def test_a_damaged_backup_is_listed_as_such_and_never_put_back(game):
    backup = backed_up(game)
    backup.write_bytes(backup.read_bytes()[:-PAGE])
    before = game.path.read_bytes()
    assert "Damaged" in cli("restore", game.path).output
    assert cli("restore", game.path, 1).exit_code == cli("restore", game.path, "none.hq").exit_code == 1
    assert game.path.read_bytes() == before


def test_reading_the_open_file_as_a_sheet_loses_no_step(game):
    with pytest.raises(hq.Refused, match="database"):
        hq.load_characters(game.path)
    elsewhere = f"import hqwidgets as hq; hq.Campaign.open({str(game.path)!r}).award('Maren')"
    for _ in range(2):
        subprocess.run([sys.executable, "-c", elsewhere], check=True)
        game.award("Maren")
    with closing(sqlite3.connect(game.path)) as db:
        assert db.execute("SELECT count(*) FROM steps WHERE name = 'award'").fetchone() == (4,)


READ_ONLY = """
import os, sys, hqwidgets as hq
with hq.Campaign.open(sys.argv[2]) as warm:  # so that all is imported while it can still be read
    warm.export(), warm.adventure().scenes
if os.geteuid() == 0:
    os.setuid(65534)
game = hq.Campaign.open(sys.argv[1])
print(len(game.export()))
game.award("Maren")
"""


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
@pytest.mark.parametrize("format", [1, 2])
def test_a_campaign_on_a_read_only_disk_exports_and_refuses_steps(game, format):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(FORMAT_1 if format == 1 else game.path, folder))
        path.chmod(0o444)
        path.parent.chmod(0o555)
        ran = subprocess.run(
            [sys.executable, "-c", READ_ONLY, path, game.path], capture_output=True, text=True
        )
    assert int(ran.stdout) > 5_000 and "read-only" in ran.stderr.splitlines()[-1]


def test_running_a_cell_again_and_again_holds_one_file_and_one_thread(game):
    def held():
        files = [each for each in psutil.Process().open_files() if each.path == str(game.path)]
        return len(files), sum(each.name == "hqwidgets" for each in threading.enumerate())

    first = hq.Dashboard(hq.Campaign.open(game.path)), held()
    for _ in range(15):
        hq.Dashboard(hq.Campaign.open(game.path))
    assert held()[0] == 1 and held()[1] <= first[1][1]


@pytest.mark.parametrize("poison", ["\ud83d", "\ufffe", "\x1b[2J", "\u202e", "\x00"])
def test_text_is_made_sound_where_it_enters(game, poison):
    words = f"Wren{poison}"
    game.add(hq.Character(words, (hq.Ability(words, note=words),), description=words))
    name = list(game.heroes)[-1]
    game.describe(name, notes=words, secrets=words)
    game.add_scene(words, (words + "’s foe", 14), goal=words, notes=words)
    game.start_scene(game.scenes[-1], name).play("say", by=name, text=words)
    for format in ("json", "text", "csv", "html", "chronicle"):
        assert poison not in game.export(format).decode()
    path = game.path.with_name("sheets.xlsx")
    path.write_bytes(game.export("xlsx"))
    assert hq.load_characters(path).characters[-1].name == name


def test_a_second_rescue_holds_what_was_done_since_the_first(game):
    elsewhere = game.path.rename(game.path.with_name("elsewhere.hq"))
    with pytest.raises(hq.Refused):
        game.award("Maren")
    elsewhere.rename(game.path)
    game.award("Maren", 30)
    game.path.unlink()
    with pytest.raises(hq.Refused) as refusal:
        game.award("Maren")
    [named] = [each for each in backups_of(game.path) if each.name in str(refusal.value)]
    assert points_in(named) == 33


def test_a_replaced_link_stays_useless_after_a_restore(game):
    old = game.links()
    backup = backed_up(game)
    game.replace_link("Maren")
    new = game.links()
    game.close()
    assert CliRunner().invoke(main, ["restore", str(game.path), backup.name]).exit_code == 0
    with hq.Campaign.open(game.path) as restored:
        assert restored.links() == new != old


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_worker_opens_the_file_for_itself(game):
    if not (child := os.fork()):
        os._exit(keeper_of(hq.Campaign.open(game.path)).store is keeper_of(game).store)
    assert os.waitpid(child, 0)[1] == 0
