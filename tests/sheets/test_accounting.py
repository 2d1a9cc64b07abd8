"""No reading is silently wrong: all that the source holds is in the result, or in a doubt."""

import base64
import io
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import openpyxl
import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.sheets.load import read_corrected, read_file
from hqwidgets.sheets.text.marking import Marked
from tests.benchmarks.sheets import WORDS
from tests.pictures import noise

MISREAD = Path(__file__).with_name("samples") / "misread"
ROSTER = (MISREAD / "roster-headed-name.csv").read_text()
HEADS = (
    "Character",
    "Name",
    "Ability",
    "Skill",
    "Flaw",
    "Keyword",
    "Notes",
    "Rating",
    "Score",
    "Base",
    "Misc",
    "",
)


def ratings(name):
    return {
        x.name: {each.label: each.rating for each in x} for x in hq.load_characters(MISREAD / name).characters
    }


def told(reading):
    doubts = (x for doubt in (*reading.guesses, *reading.unread) for x in doubt.parts or [doubt])
    return " ".join(f"{each.text} {each.message}" for each in doubts)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("age-as-ability.txt", {"Bram Holt": {"Drover": 17}}),
        ("other-games-stats.txt", {"Bram Holt": {"Drover": 17}}),
        ("sex-and-age.txt", {"Bram Holt": {"Patient": None, "Calms cattle": None}}),
        ("leading-point.txt", {"Dust Runner": {"Fast": 24, ".45 pistol": 19}}),
        ("abbreviation-stop.txt", {"Bram Holt": {"Drover": 17, "Whistle": 22, "rel. Widow Crake": 15}}),
        ("two-lists-side-by-side.csv", {"Tam Reed": {"Pole": 25, "Swim": 17, "Drunk": 15, "Owes Money": 13}}),
    ],
)
def test_these_are_read_rightly(name, right):
    assert ratings(name) == right


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("byline-as-name.txt", "Bram Holt"),
        ("named-in-prose.txt", "Wick Tanner"),
        ("numbered-list.txt", "Mira"),
        ("section-heading-as-name.md", "Lamplighter"),
    ],
)
def test_these_have_a_doubt_at_the_words(name, words):
    assert words in told(hq.read_text((MISREAD / name).read_text()))


def test_a_rating_before_its_name_is_at_least_pointed_out():
    assert "4W in Brawling" in told(
        hq.read_text("• Gull Marrow, who has a rating of 4W in Brawling. No hero points.")
    )


def test_lists_under_keywords_flaws_beside_abilities_and_one_sheet_of_many_headings():
    (ansa,) = ratings("keyword-list.txt").values()
    assert (len(ansa), ansa["Spot a Forgery"], ansa["Cut Reeds"]) == (16, 25, 17)
    (tam,) = hq.load_characters(MISREAD / "two-lists-side-by-side.csv").characters
    assert [each.name for each in tam if each.flaw] == ["Drunk", "Owes Money"]
    assert list(ratings("one-sheet-split.md")) == ["Ilsa Thorne"]


def test_a_grid_says_which_way_it_was_read_and_can_be_turned():
    assert ratings("roster-headed-name.csv")["Una"] == {"Fight": 13, "Talk": 19, "Sneak": 22}
    upload = {"name": "a.csv", "data": base64.b64encode(ROSTER.encode()).decode()}
    shown = keeper_of(hq.Campaign()).ask("read_upload", upload)
    assert "a row for each character" in shown["doubts"][0]["message"]
    assert [each["name"] for each in shown["turned"]["drafts"]] == ["Fight", "Talk", "Sneak"]
    assert not hq.read_text(ROSTER.replace("Name", "Character")).guesses


@pytest.mark.parametrize(
    ("head", "cell"),
    [
        ("Notes", "tall"),
        ("Secret", "a spy"),
        ("GM notes", "a spy"),
        ("HP", "3"),
        ("Player", "Jo"),
        ("Age", "31"),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_roster_with_one_more_column_anywhere_is_still_a_roster(head, cell, place):
    rows = [["Name", "Sail", "Axe"], ["Asa", "17", "2W"], ["Brand", "5W", "13"]]
    text = "\n".join(",".join([*x[:place], cell if at else head, *x[place:]]) for at, x in enumerate(rows))
    reading = read_file("a.csv", text.encode())
    found = {each.name: {x.name: x.rating for x in each} for each in reading.characters}
    assert found == {"Asa": {"Sail": 17, "Axe": 22}, "Brand": {"Sail": 25, "Axe": 13}}
    assert all("spy" not in each.description + each.notes for each in reading.characters)


@pytest.mark.parametrize("head", ["Total", "Level", "Type", "Category", "Keyword", "Flaw", "Section"])
def test_whatever_else_a_table_headed_name_has_it_is_a_doubt_and_can_be_turned(head):
    text = f"Name,Sail,Axe,{head}\nAsa,17,19,36\nBrand,15,13,28"
    shown = keeper_of(hq.Campaign()).ask(
        "read_upload", {"name": "a.csv", "data": base64.b64encode(text.encode()).decode()}
    )
    assert "a row for each ability" in shown["doubts"][0]["message"]
    assert [each["name"] for each in shown["turned"]["drafts"]] == ["Asa", "Brand"]


def test_a_row_of_the_narrators_notes_is_hidden_when_its_table_is_read_sideways():
    assert read_file("a.csv", b"Name,Asa,Brand\nSail,17,13\nGM notes,a spy,a thief").hidden == {"GM notes"}


@pytest.mark.parametrize("seed", range(300))
def test_each_cell_of_any_table_is_accounted_for_and_no_rating_is_used_twice(seed):
    random = Random(seed)
    heads = random.sample(HEADS, random.randint(2, 5)) + ["Rating"] * random.randint(0, 1)
    words, totals = random.sample(WORDS, 40), random.sample(range(21, 61), 40)

    def cell(head):
        is_a_number = (head in ("Rating", "Score", "Base")) != (random.random() < 0.1)
        return "" if random.random() < 0.1 else str(hq.Rating(totals.pop())) if is_a_number else words.pop()

    rows = [[cell(head) for head in heads] for _ in range(3)]
    text = "\n".join(map(",".join, [heads, *rows]))
    try:
        reading = read_file("a.csv", text.encode())
    except hq.Refused:
        return
    found = [
        each.rating for sheet in reading.characters for each in sheet if each.rating and each.bonus is None
    ]
    assert len(found) == len(set(found)), text
    doubted, kept = told(reading), repr([vars(each) for each in reading.characters])
    for number, row in enumerate(rows, 2):
        is_in_doubt = any(
            x.line == number for y in (*reading.guesses, *reading.unread) for x in y.parts or [y]
        )
        for each in filter(None, row):
            if each[0].isdigit():
                is_kept = re.search(rf"\b{each}\b", kept)
                assert hq.Rating.parse(each) in found or each in doubted or (is_kept and is_in_doubt), (
                    each,
                    text,
                )
            else:
                assert each in kept + doubted, (each, text)


def test_a_sentence_marked_as_abilities_is_no_longer_unread():
    line = "Somebody once said that the miller was rated at Wrestle 5W when he was young."
    text = f"Ann\nSpear 17\n\n{line}"
    assert hq.read_text(text).unread and not read_corrected(text, [Marked("abilities", line)]).unread


@pytest.mark.parametrize("format", ["csv", "xlsx", "text"])
def test_an_export_keeps_a_note_that_looks_secret_and_names_the_tables_points(format):
    game = hq.Campaign()
    game.set_rules("questworlds")
    game.add(hq.Character("Ann", (hq.Ability("Dagger", 15, note="Hidden: in her boot"),)))
    reading = read_file(f"a.{format}", game.export(format))
    assert (reading.characters[0]["Dagger"].note, reading.characters[0].secrets) == (
        "Hidden: in her boot",
        "",
    )
    assert "Story Points" in reading.source and "Hero Points" not in reading.source


@pytest.mark.parametrize("format", ["json", "html"])
def test_a_portrait_comes_back_with_its_sheet_and_one_undo_takes_both(format):
    game, other = hq.Campaign(), hq.Campaign()
    game.add(*(hq.read_character(f"{name}: Swim 17") for name in ("Ann", "Bo", "Cy")))
    game.set_portrait("Bo", noise(1))
    other.add(hq.read_text(game.export(format).decode()))
    assert [other.portrait(name) or None for name in ("Ann", "Bo", "Cy")] == [None, noise(1), None]
    other.undo()
    assert not other.characters


def test_a_players_name_is_no_part_of_their_heros():
    assert hq.read_text("Pip (played by Jo)\nThrow Knives 15").characters[0].name == "Pip"


def test_one_line_of_too_many_abilities_is_refused():
    with pytest.raises(hq.Refused, match="limit of 2,000 abilities"):
        hq.read_text("Swim 13, " * 500_000)


def sheets_of(text, name="a.csv"):
    reading = read_file(name, text.encode())
    return reading, {each.name: {x.name: x.rating for x in each} for each in reading.characters}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Best\nUgo,Wrestler 5W\nVi,Witch 17",
        "Hero,Runes,GM notes\nUgo,Wrestler 5W,a spy\nVi,Witch 17,",
        "GM notes,Runes,Hero\na spy,Wrestler 5W,Ugo\n,Witch 17,Vi",
        "Hero,Ability 1,Rating 1,Ability 2,Rating 2\nUgo,,,Wrestler,5W\nVi,Witch,17,,",
        "Name,Wrestler,Witch,Sessions attended\nUgo,5W,,9\nVi,,17,11",
    ],
)
def test_rosters_whose_cells_name_their_abilities(text):
    assert sheets_of(text)[1] == {"Ugo": {"Wrestler": 25}, "Vi": {"Witch": 17}}


@pytest.mark.parametrize("cell", ["GM only: a spy", "Dour. GM only: a spy", "Dour (secret: a spy)"])
@pytest.mark.parametrize("head", ["Notes", "Description", "Player", "Mood"])
def test_a_secret_in_any_cell_of_a_roster_is_a_secret(head, cell):
    hal, _ = sheets_of(f"Name,Axe,Sail,{head}\nHal,17,13,{cell}\nIna,15,19,")[0].characters
    assert "a spy" in hal.secrets and "spy" not in repr(replace(hal, secrets=""))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,Visible to players,Axe,Sail\nVal,PC,yes,17,13\nOss,NPC,no,15,19",
        "## Val\nAxe 17, Sail 13\n\n## Secret villain: Oss\nAxe 15, Sail 19",
    ],
)
def test_other_ways_to_say_that_a_character_is_hidden(text):
    assert sheets_of(text, "a.txt" if "#" in text else "a.csv")[0].hidden == {"Oss"}


def test_a_worksheet_named_for_the_narrator_adds_nothing_to_a_heros_open_sheet():
    book = openpyxl.Workbook()
    for sheet, ability in ((book.active, "Axe"), (book.create_sheet("GM ONLY"), "Poisoner")):
        sheet.append(["Character", "Ability", "Rating"])
        sheet.append(["Ira", ability, 17])
    book.save(file := io.BytesIO())
    (ira,) = read_file("a.xlsx", file.getvalue()).characters
    assert [each.name for each in ira] == ["Axe"] and "Poisoner" in ira.secrets


def test_a_first_line_with_an_unlikely_rating_may_be_the_name():
    assert hq.read_text("Agent 47\nAssassin 5M2\nDrive 17").guesses[0].names == ("Agent 47",)


def test_a_heading_over_ratings_that_are_only_told_in_prose_is_a_doubtful_name():
    reading = hq.read_text("## The Crypt\nInside waits the wight. It has Chill Touch 15W and Undying 3W2.")
    assert "The Crypt" in [each.text for each in reading.guesses]
