"""A sheet's own headings are kept as sections."""

from dataclasses import replace

import pytest

import hqwidgets as hq
from hqwidgets.sheets import read_file
from tests.campaign.play import seat_of, view

EXPECTED = {"Spear": "", "Storm": "Runes", "Motion": "Runes", "Hates the Duke": "Relationships", "Rash": ""}


@pytest.mark.parametrize(
    "text",
    [
        "# Ann\n- Spear 17\n## Runes\n- Storm 1W\n- Motion 17\n"
        "## Relationships\n- Hates the Duke 15\n## Flaws\n- Rash 13",
        "Ann\nAbilities: Spear 17\nRunes: Storm 1W, Motion 17\n"
        "Relationships: Hates the Duke 15\nFlaws: Rash 13",
        "Ann\nSpear 17\n\nRunes:\nStorm 1W\nMotion 17\n\nRelationships\nHates the Duke 15\n\nFlaws: Rash 13",
    ],
)
def test_sections_are_read(text):
    assert {each.name: each.section for each in hq.read_character(text)} == EXPECTED


def test_a_word_that_the_reader_does_not_know_is_a_section_too():
    [ann] = hq.read_text("# Ann\n## Abilities\n- Spear 17\n## Oaths\n- Guard the Ford 15").characters
    assert (ann["Guard the Ford"].section, ann.description) == ("Oaths", "")


@pytest.fixture
def game():
    sections = ["Runes", "Runes", "", "Oaths & <b>Bonds", "Skills", "Flaws", "=Magic"]
    names = ["Storm", "Motion", "Spear", "Hates the Duke", "Loves Bors", "Odd", "Spark"]
    abilities = [hq.Ability(name, 15, section=each) for name, each in zip(names, sections, strict=True)]
    abilities += [hq.Ability("Gust", keyword="Storm", bonus=2, section="Runes")]
    hurt = hq.Condition("Hurt", -3, bears_on=("Storm", "Oaths, old"), lapses="session")
    (game := hq.Campaign()).add(
        hq.Character("Ann", abilities, 3, conditions=(hurt,)), hq.Character("Bors Reed")
    )
    return game


@pytest.mark.parametrize("format", ["text", "csv", "xlsx", "html", "json"])
def test_sections_and_a_conditions_terms_survive_each_export(game, format):
    reading = read_file(f"a.{format.replace('text', 'txt')}", game.export(format))
    assert reading.characters[0] == game.characters["Ann"] and not reading.unread


def test_sections_survive_an_adventure_and_are_what_a_scene_finds_suitable(game):
    game.set_standing("Ann", "known")
    (other := hq.Campaign()).prepare(game.adventure())
    assert other.characters["Ann"].abilities == game.characters["Ann"].abilities
    other.prepare(hq.Adventure("# B\n## Character: Cy\n- Standing: hero\n- Abilities: Run 19\n"
        "- Runes: Air 13\n## Scene: X\n- Contest: d20\n- Suitable: Runes"))  # fmt: skip
    other.edit_ability("Ann", "Spear", section="Arms")
    assert "section Arms" in other.adventure().text
    other.start_scene("X")
    assert view(other)["bout"]["frame"]["entries"][0]["ability"] == "Air"


def test_a_new_sheet_that_is_silent_on_sections_keeps_them(game):
    game.add(hq.read_character("Ann: Storm 17"), if_present="update")
    assert game.characters["Ann"]["Storm"] == replace(
        hq.Ability("Storm", 17, section="Runes"), is_keyword=True
    )


def test_an_ability_links_to_whoever_it_names_if_the_seat_may_see_them(game):
    def links():
        [sheet] = view(game, seat_of(game, "Ann"))["sheets"]
        return {x["name"]: [y["name"] for y in x["about"]] for x in sheet["abilities"] if "about" in x}

    game.add(hq.Character("The Duke"), hidden=True)
    assert links() == {"Loves Bors": ["Bors Reed"]}
    game.set_standing("The Duke", "known")
    assert links()["Hates the Duke"] == ["The Duke"]
