"""Whatever a sheet marks as the Narrator's is secret, rated or not, and an edit does not undo a mark."""

import pytest

from hqwidgets.sheets import read_file, read_text
from hqwidgets.sheets.load import read_corrected
from hqwidgets.sheets.text.marking import Marked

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
    mark = Marked("secret", "He is the hier.", "Orm\nHe drinks. ")
    [orm] = read_corrected(f"Orm\nHe drinks. {edited}\nAxe 17", [mark]).characters
    assert (orm.description, orm.secrets, len(orm.abilities)) == ("He drinks.", edited, 1)
