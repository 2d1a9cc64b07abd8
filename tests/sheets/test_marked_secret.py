"""Whatever a sheet marks as the Narrator's is secret, rated or not, and an edit does not undo a mark."""

import pytest

from hqwidgets.sheets import read_file, read_text
from hqwidgets.sheets.load import read_corrected
from hqwidgets.sheets.text.marking import Marked, after_edit

TAM = "[b]Tam Reed[/b]\nFarmer 17, Wrestle 3W"


def check(reading, names, *secrets):
    [tam] = reading.characters
    assert [each.name for each in tam] == names
    public = repr((tam.abilities, tam.description, tam.notes))
    assert all(each in tam.secrets and each not in public for each in secrets)
    assert not reading.hidden


@pytest.mark.parametrize(
    "rest",
    [
        "\n[spoiler=GM only]\nTam is a changeling.\nSteal Faces 10W\n[/spoiler]",
        "\n[spoiler]Steal Faces 10W[/spoiler]",
        "\n||Steal Faces 10W||",
        "\n||Tam is a changeling.\nSteal Faces 10W||",
        ", ||Steal Faces 10W||",
        ", [spoiler]Steal Faces 10W[/spoiler]",
        "\nSecret abilities: Steal Faces 10W",
    ],
)
def test_a_rated_line_in_a_spoiler(rest):
    check(read_text(TAM + rest), ["Farmer", "Wrestle"], "Steal Faces")


@pytest.mark.parametrize(
    "text", [f"[spoiler]\n{TAM}\nSwim 13\n[/spoiler]", f"{TAM}\n[spoiler=Abilities]\nSwim 13\n[/spoiler]"]
)
def test_a_spoiler_that_only_saves_room(text):
    check(read_text(text), ["Farmer", "Wrestle", "Swim"])


@pytest.mark.parametrize(
    ("rows", "secret"),
    [
        ("Name,Tam Reed,\n,,\nAbility,Rating,Notes\nPole,5W,\n,,\nGM notes,,He sank the ferry", "He sank"),
        ("Character,Ability,Rating,Secret?\nTam,Pole,5W,no\nTam,Smuggler,17,yes", "Smuggler"),
    ],
)
def test_a_row_of_a_spreadsheet(rows, secret):
    check(read_file("a.csv", rows.encode()), ["Pole"], secret)


@pytest.mark.parametrize(
    "edited",
    [
        "He is the heir.",
        "She is the hier.",
        "He is truly the hier to Xanadu.",
        "Xanadu will be his.",
        "He is\nthe hier.",
    ],
)
def test_words_that_are_edited_after_they_were_marked(edited):
    orm = edit(f"Orm\nHe drinks. {edited}\nAxe 17")
    assert (orm.description, orm.secrets, len(orm.abilities)) == ("He drinks.", edited, 1)


def edit(text):
    marks = after_edit([Marked("secret", "He is the hier.")], "Orm\nHe drinks. He is the hier.\nAxe 17", text)
    return read_corrected(text, marks).characters[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Orm\nA sot, whom Xanadu awaits.\nAxe 17",
        "Orm\nXanadu awaits him. He drinks.\nAxe 17",
        "Orm\nHe drinks.\nAxe 17\nNotes: Xanadu awaits him.",
        "Orm\nHe drinks. He is the hier. Xanadu awaits him.\nAxe 17",
    ],
)
def test_a_secret_that_is_wholly_rewritten_moved_or_added_to(text):
    orm = edit(text)
    assert "Xanadu" in orm.secrets and "Xanadu" not in orm.description + orm.notes and orm["Axe"].rating == 17


def test_other_edits_are_not_made_secret():
    orm = edit("Orm\nHe often drinks. He is the heir.\nAxe 17, Row 13")
    assert (orm.description, orm.secrets, len(orm.abilities)) == ("He often drinks.", "He is the heir.", 2)
    assert edit("Ann\nShe sings all day.\nRun 13").description == "She sings all day."


def test_a_secret_is_taken_out_of_words_that_were_kept_as_the_description():
    told = "He drinks. He is the heir."
    marks = [Marked("secret", "He is the heir."), Marked("description", told)]
    for each in (marks, marks[::-1]):
        [orm] = read_corrected(f"Orm\nAxe 17\n\n{told}", each).characters
        assert (orm.description, orm.secrets) == ("He drinks.", "He is the heir.")
