"""The Narrator's marks on a source."""

from hqwidgets.sheets.load import read_corrected
from hqwidgets.sheets.text.marking import Marked
from tests.sheets.readings import cast

TEXT = """Orm
He drinks too much. He is the Baron's son.
Axe 17, Row 13, Room 12b

At the ford they meet Old Wen, who has Poling at 19 and owes money to everyone.

Hag
Drown 19, Row 13"""
ORM, HAG = {"Axe": 17, "Row": 13}, {"Drown": 19, "Row": 13}


def test_a_character_and_abilities_are_picked_out_of_a_sentence():
    marks = [Marked("character", "Old Wen"), Marked("abilities", "Poling at 19", owner="Old Wen")]
    assert cast(read_corrected(TEXT, marks)) == {"Orm": ORM, "Old Wen": {"Poling": 19}, "Hag": HAG}


def test_abilities_move_from_the_place_that_was_marked():
    moved = Marked("abilities", "Drown 19", owner="Orm")
    assert cast(read_corrected(TEXT, [moved])) == {"Orm": ORM | {"Drown": 19}, "Hag": {"Row": 13}}
    second = Marked("out", "Row 13", before="Drown 19, ")
    assert cast(read_corrected(TEXT, [second])) == {"Orm": ORM, "Hag": {"Drown": 19}}


def test_a_secret_leaves_the_description_and_outlives_an_edit():
    for text in (TEXT, f"Ann\nRun 13\n\n{TEXT}"):
        orm = read_corrected(text, [Marked("secret", "He is the Baron's son.")]).characters[-2]
        assert (orm.description, orm.secrets) == ("He drinks too much.", "He is the Baron's son.")


def test_whole_lines_are_one_character_or_are_left_out():
    assert cast(read_corrected(TEXT, [Marked("out", "Hag\nDrown 19, Row 13")])) == {"Orm": ORM}
    reading = read_corrected(
        "Orm\nAxe 17\nhag\nDrown 19\n\nAt Sea\nSwim 15, Dive 13",
        [Marked("character", "hag\nDrown 19\n\nAt Sea\nSwim 15")],
    )
    assert [(x.name, x.abilities[-1].name) for x in reading.characters] == [("Orm", "Axe"), ("hag", "Dive")]


def test_a_mark_whose_words_are_gone_is_idle():
    assert cast(read_corrected(TEXT, [Marked("secret", "A dragon")])) == {"Orm": ORM, "Hag": HAG}
