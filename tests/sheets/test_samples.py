import json
from pathlib import Path

import pytest

from hqwidgets.sheets import load_characters, read_file, read_text
from hqwidgets.sheets.plain import to_text

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_yields_what_is_expected(name):
    reading, expected = load_characters(SAMPLES / name), EXPECTED[name]
    assert [each.name or None for each in reading.characters] == [c["name"] for c in expected["characters"]]
    for character, sheet in zip(reading.characters, expected["characters"], strict=True):
        assert {label: character[label].rating for label in sheet["abilities"]} == sheet["abilities"]
        assert character.hero_points == sheet.get("hero_points")
        assert [each.name for each in character.abilities if each.flaw] == sheet.get("flaws", [])
        for label, category in sheet.get("categories", {}).items():
            assert character[label].category == category
        assert not [label for label in expected.get("not_abilities", []) if label in character]
    for text in expected.get("flagged", []):
        assert any(text in doubt.text for doubt in reading.guesses + reading.unread)


@pytest.mark.parametrize("name", EXPECTED)
def test_pasting_a_sample_is_the_same_as_loading_it(name):
    pasted = read_text((SAMPLES / name).read_text(encoding="utf-8"))
    assert pasted.characters == load_characters(SAMPLES / name).characters
    assert read_text(to_text(pasted.characters)).characters == pasted.characters


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    text = (SAMPLES / "accents.txt").read_text(encoding="utf-8").replace("\n", ending)
    (character,) = read_file("sheet.txt", text.encode(encoding)).characters
    assert (character.name, character["Œil perçant"].rating) == ("Éloïse du Gué", 54)


MISREAD = json.loads((SAMPLES / "misread" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", MISREAD)
def test_a_sheet_that_is_easily_misread(name):
    [character], expected = load_characters(SAMPLES / "misread" / name).characters, MISREAD[name]
    assert character.name == expected["name"]
    assert [
        [each.name, each.rating] for each in character if each.name in dict(expected["abilities"])
    ] == expected["abilities"]
    assert not [each.name for each in character if each.name in expected["not_abilities"] and each.rating]


BLOCKS = json.loads((SAMPLES / "blocks" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", BLOCKS)
def test_a_sheet_among_other_matter(name):
    file, expected = SAMPLES / "blocks" / name, BLOCKS[name]
    reading = load_characters(file) if file.suffix != ".txt" else read_text(file.read_text(encoding="utf-8"))
    ratings = {x.name: x.rating for character in reading.characters for x in character}
    assert len(reading.characters) == expected.get("characters", int(bool(expected["abilities"])))
    assert not expected["name"] or any(x.name.startswith(expected["name"]) for x in reading.characters)
    assert [[label, ratings.get(label, "missing")] for label, _ in expected["abilities"]] == expected[
        "abilities"
    ]
    assert not [label for label in expected["not_abilities"] if ratings.get(label)]
