import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from hqwidgets.rules.errors import Refused
from hqwidgets.rules.sheet.character import Ability, Character
from hqwidgets.rules.sheet.condition import Condition
from hqwidgets.sheets import load_characters, read_file, read_text
from hqwidgets.sheets.limits import MAX_FILE

SAMPLES = Path(__file__).with_name("samples")
PARTY = {"Maren": {"Haggle": 25, "Swim": 13}, "Tobin": {"Swim": 17}}


def totals(reading):
    return {each.name: {one.label: one.rating for one in each.abilities} for each in reading.characters}


def zipped(**parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Character,Ability,Rating\nMaren,Haggle,5W\nMaren,Swim,13\nTobin,Swim,17",
        "Our party;;\n\nWert;Fähigkeit;Held\n5W;Haggle;Maren\n;;\n13,0;Swim;\n17;Swim;Tobin",
        "sep=;\nNAME; Skill; Score; Masteries\nMaren; Haggle; 5; 1\nMaren; Swim; 13; 0\nTobin; Swim; 17;",
        "Hero\tAbility\tRating\nMaren\tHaggle\t25\nTobin\tSwim\t17\nmaren\tSwim\t13",
        "Ability,Maren,Tobin\nHaggle,5W,\nSwim,13,17",
        ",Maren,Tobin\nHaggle,5W,-\nSwim,13,17",
        "Character,Haggle,Swim\nMaren,5W,13\nTobin,,17",
        "Maren,Tobin\nHaggle 5W,Swim 17\nSwim 13,",
        "Maren,,Tobin,\nHaggle,5W,Swim,17\nSwim,13,,",
        "```csv\nCharacter,Ability,Rating\nMaren,Haggle,5W\nMaren,Swim,13\nTobin,Swim,17\n```",
    ],
)
def test_tables_in_every_shape(text):
    assert totals(read_file("party.csv", text.encode("cp1252"))) == PARTY


def test_a_cell_that_is_no_rating_is_flagged_at_its_row():
    reading = read_text("Ability,Rating\n\nSwim,good\n,17")
    assert totals(reading) == {"": {"Swim": None}}
    assert ([each.line for each in reading.guesses], [each.line for each in reading.unread]) == ([3], [4])


def test_a_workbook_may_give_each_character_a_sheet():
    data = workbook(Maren=[["Ability", "Rating"], ["Haggle", "5W"], ["Swim", 13.0]], Tobin=[["Swim", 17]])
    assert totals(read_file("party.xlsx", data)) == PARTY


def test_a_word_document():
    def paragraph(text, properties=""):
        runs = "".join(f"<w:r><w:t>{run}</w:t></w:r>" for run in text.split("/"))
        return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"

    body = (
        paragraph("Maren", '<w:pStyle w:val="Heading1"/>')
        + paragraph("Tra/der 5/W")
        + paragraph("Haggle +2", '<w:numPr><w:ilvl w:val="0"/></w:numPr>')
        + f"<w:tbl><w:tr><w:tc>{paragraph('Swim')}</w:tc><w:tc>{paragraph('13')}</w:tc></w:tr></w:tbl>"
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    data = zipped(
        **{"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'}
    )
    assert totals(read_file("maren.docx", data)) == {"Maren": {"Trader": 25, "Haggle": 27, "Swim": 13}}


def test_a_saved_web_page():
    page = """<!DOCTYPE html><title>Wiki 17</title><script>let x = "Fly 19";</script><nav>Page 12</nav>
    <h1>&Eacute;lo</h1><!-- Old 13 --><p>Skills: <b>Haggle</b>&nbsp;5<img src="mastery.gif">2,
    Swim 13<br>Run 14</p><ul><li>Smith 17<ul><li>Shoe +2</ul></ul>
    <table><tr><th>Ability<th>Rating<tr><td><p>Ride</p><td>15</table>"""
    expected = {"Élo": {"Haggle": 45, "Swim": 13, "Run": 14, "Smith": 17, "Shoe": 19, "Ride": 15}}
    assert totals(read_file("elo.html", page.encode())) == expected


@pytest.mark.parametrize("file", ["foundry-flat.json", "foundry-nested.json"])
def test_a_foundry_consequence_is_a_condition(file):
    assert load_characters(SAMPLES / file).characters[0].conditions == (Condition("Limping", -5),)


def test_a_foundry_npc_is_hidden_and_its_notes_are_secret():
    actor = {
        "name": "Hag",
        "type": "npc",
        "data": {"description": "<p>Old.</p>", "notes": "<p>Fears salt</p>"},
    }
    reading = read_text(json.dumps(actor))
    assert reading.characters == [Character("Hag", description="Old.", secrets="Fears salt")]
    assert reading.hidden == {"Hag"}


def test_foundry_containers_lend_no_rating():
    def item(name, variant, embeds):
        return {
            "name": name,
            "type": "ability",
            "system": {"variant": variant, "rating": 9, "masteries": 0, "embeds": embeds},
        }

    storm = {
        "type": "keyword",
        "name": "[[air]] Storm",
        "rating": 3,
        "masteries": 1,
        "embeds": [{"name": "Gust", "rating": 2}],
    }
    items = [
        item("Dog", "sidekick", [{"type": "ability", "name": "Bite", "rating": 15}]),
        item("Runes", "magicgroup", [storm, {"type": "info", "name": "Learnt young"}]),
        {"name": "Rash", "type": "flaw", "system": {"rating": 0, "masteries": 0}},
    ]
    reading = read_text(json.dumps({"name": "Derra", "items": items}))
    assert totals(reading) == {
        "Derra": {"Dog: Bite": 15, "Runes": None, "Storm": 23, "Gust": 25, "Rash": None}
    }
    assert reading.characters[0]["Runes"].note == "Learnt young"


def campaign(version=1, **character):
    cast = [{"key": 1, "character": {"name": "Maren"}}, {"key": 2, "character": character, "hidden": True}]
    return json.dumps({"format": "hqwidgets-campaign", "version": version, "cast": cast}).encode()


def test_a_campaign_export():
    reading = read_file("game.json", campaign(name="Hag", abilities=[{"name": "Lure", "rating": 45}]))
    assert reading.characters == [Character("Maren"), Character("Hag", (Ability("Lure", 45),))]
    assert reading.hidden == {"Hag"}


def test_a_summary_reads_back():
    reading = read_text("Hero Points: 2\nSocial: Haggle 5W\nFlaws: Vain\nSwim 7Q")
    abilities = [
        {"name": "Haggle", "rating": 25, "flaw": False, "category": "social"},
        {"name": "Vain", "rating": None, "flaw": True, "category": None},
    ]
    assert reading.summary() == {
        "characters": [{"name": None, "hero_points": 2, "abilities": abilities}],
        "guesses": [],
        "unread": [{"line": 4, "text": "Swim 7Q", "message": "No rating could be read from this."}],
    }
    assert read_text(json.dumps(reading.summary())).characters == reading.characters


REFUSALS = {
    "is empty": b" \n",
    "a PDF": b"%PDF-1.7",
    "old Word or Excel": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not text": bytes(range(256)),
    "damaged zip": workbook(Sheet=[["Swim", 17]])[:300],
    "not .docx or .xlsx": zipped(readme="Swim 17"),
    "limit of 5 MB": b"a" * (MAX_FILE + 1),
    "Once unpacked": zipped(**{"word/document.xml": " " * (MAX_FILE + 1)}),
    "2,000 abilities": b"Swim 17\n" * 2001,
    "50,000 lines": b"a" + b"\n" * 50_000,
    "broken at line 2": b'{"name":\n}',
    "nested too deeply": b'{"name":' * 100_000,
    "neither a Foundry": b'{"colour": "red"}',
    "version 5": campaign(version=5),
    "damaged at character 2": campaign(name="Hag", hero_points=-1),
    "No character": b"It was a dark night and she was alone.",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Refused, match=cause):
        read_file("sheet", REFUSALS[cause])


def test_a_bad_path_is_refused(tmp_path):
    with pytest.raises(Refused, match="is a folder"):
        load_characters(tmp_path)
    with pytest.raises(Refused, match="There is no file"):
        load_characters(tmp_path / "nobody.txt")


def test_importing_the_package_loads_no_heavy_library():
    heavy = {
        "openpyxl",
        "chardet",
        "pydantic",
        "bs4",
        "markdownify",
        "lxml",
        "mammoth",
        "pypdfium2",
        "striprtf",
    }
    code = f"import sys, hqwidgets.sheets; print({heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
