import json
import socket
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

import hqwidgets as hq
from hqwidgets.cli import main
from tests.sheets.readings import SCENARIO


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    return line


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


def test_version():
    assert run("--version").stdout == f"hqwidgets, version {hq.__version__}\n"


def test_a_busy_port_is_one_line_and_makes_no_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is in use" in refusal("serve", tmp_path / "new.hq", "--port", busy.getsockname()[1])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("Dear diary"), "not an hqwidgets campaign"),
        (lambda path: path.write_text("x"), "not an hqwidgets campaign"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "not an hqwidgets campaign"),
        (
            lambda path: (hq.Campaign.open(path).close(), sql(path, "PRAGMA user_version = 5")),
            "newer version",
        ),
    ],
)
def test_a_strange_file_is_one_line_and_left_untouched(tmp_path, make, cause):
    path = tmp_path / "other.hq"
    make(path)
    before = path.read_bytes()
    assert cause in refusal("export", path)
    assert cause in refusal("serve", path, "--port", 0, "--no-browser")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_import_shows_what_it_read(tmp_path):
    (sheet := tmp_path / "wren.txt").write_text("Wren\nSing 5W\nSwim 7Q\n")
    read = json.loads(run("import", sheet, "--json").stdout)
    assert read["characters"][0]["abilities"][0] == {
        "name": "Sing",
        "rating": 25,
        "flaw": False,
        "category": None,
    }
    assert [each["line"] for each in read["guesses"] + read["unread"]] == [3]
    assert "line 3" in run("import", sheet).stdout


def test_import_takes_pages_an_encoding_and_a_standing(game, tmp_path):
    (book := tmp_path / "ford.pdf").write_bytes(SCENARIO)
    run("import", book, "--pages", "2", "--into", game.path, "--standing", "known")
    assert (game.standing("Orm"), len(game.characters)) == ("known", 7)
    (sheet := tmp_path / "jiri.txt").write_bytes("Jiří Dvořák\nPřežití v divočině 17".encode("cp1250"))
    assert "is read as Windows-1250" in run("import", sheet).stdout
    assert "# Jiøí" in run("import", sheet, "--encoding", "cp1252").stdout
    assert "only from a PDF" in refusal("import", sheet, "--pages", "2")


def test_an_import_is_one_step_and_asks_about_a_taken_name(game, tmp_path):
    (sheet := tmp_path / "two.txt").write_text("Wren: Sing 5W, Hum 13\n\nMaren: Juggle 17, Mime 13\n")
    assert "--if-present" in refusal("import", sheet, "--into", game.path)
    run("import", sheet, "--into", game.path, "--hidden", "--if-present", "keep-both")
    assert game.characters.keys() - game.heroes.keys() >= {"Wren", "Maren (2)"}
    game.undo()
    assert len(game.characters) == 6


@pytest.mark.parametrize("made", [False, True])
def test_the_json_export_restores_into_a_new_campaign(game, tmp_path, made):
    run("export", game.path, "-o", tmp_path / "all.json")
    if made:
        hq.Campaign.open(tmp_path / "copy.hq").close()
    read = json.loads(run("import", tmp_path / "all.json", "--into", tmp_path / "copy.hq", "--json").stdout)
    assert [each["name"] for each in read["characters"]] == list(game.characters)
    with hq.Campaign.open(tmp_path / "copy.hq") as copy:
        assert copy.export() == game.export()


def test_a_restore_that_the_sheet_reader_would_refuse_is_still_reported(tmp_path):
    (tmp_path / "all.json").write_bytes(hq.Campaign().export())
    result = run("import", tmp_path / "all.json", "--into", tmp_path / "copy.hq", "--json")
    assert (result.exit_code, json.loads(result.stdout)["characters"]) == (0, [])


@pytest.mark.parametrize("ending", [".txt", ".csv", ".xlsx"])
def test_exported_sheets_read_back(game, tmp_path, ending):
    run("export", game.path, "-o", tmp_path / f"cast{ending}")
    copy = hq.Campaign()
    copy.add(hq.load_characters(tmp_path / f"cast{ending}"))
    assert (copy.characters, copy.heroes) == (game.characters, game.heroes)


def test_printed_sheets_leave_out_hidden_characters(game):
    assert "Marsh Hag" not in run("export", game.path, "--format", "html").stdout
    assert "Marsh Hag" in run("export", game.path, "--format", "html", "--secrets").stdout


def test_an_export_never_overwrites_a_campaign(game, tmp_path):
    hq.Campaign.open(other := tmp_path / "other.json").close()
    for path in (game.path, other):
        assert "Choose another name" in refusal("export", game.path, "-o", path)


def test_an_unknown_ending_is_never_given_the_secrets(game, tmp_path):
    assert "Give --format" in refusal("export", game.path, "-o", tmp_path / "handout.pdf")
    assert not (tmp_path / "handout.pdf").exists()


def test_notebooks_are_copied_but_never_over_the_users_own(tmp_path):
    (tmp_path / "prep.ipynb").write_text("mine")
    run("notebooks", tmp_path, "--copy-only")
    assert sorted(each.stem for each in tmp_path.iterdir()) == [
        "ferry",
        "house-rules",
        "own-dashboard",
        "prep",
        "quick-start",
        "table",
        "teaching",
        "voila",
    ]
    assert (tmp_path / "prep.ipynb").read_text() == "mine"


def test_a_markdown_file_gets_the_whole_chronicle_unless_the_recap_is_asked_for(game, tmp_path):
    game.note("First.")
    game.end_session()
    game.note("Second.")
    for flags, told in (((), True), (("--format", "recap"), False)):
        CliRunner().invoke(main, ["export", str(game.path), "-o", str(file := tmp_path / "story.md"), *flags])
        assert ("First." in file.read_text(), "Second." in file.read_text()) == (told, True)
