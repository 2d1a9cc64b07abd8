"""Sheets that arrive with some of their page, post or message around them."""

import pytest

from hqwidgets.sheets import read_file, read_text
from hqwidgets.sheets.load import read_corrected
from hqwidgets.sheets.text.marking import Marked
from tests.sheets.readings import cast

SHEET = "Warrior 5W\nSwim 13"
PASTES = {
    "wiki": f"""Hrolf\nFrom Exiles Wiki\nJump to navigation Jump to search\n\nContents [hide]\n1 Abilities
1.1 Flaws\n\nAbilities[edit]\n{SHEET}\n\nCategories: Heroes | Exiles\nRandom page""",
    "campaign site": f"Dust Road\nHome  Wiki  Log In\nMaps\nHrolf\n{SHEET}\n\nLast updated 9 years ago",
    "forum": f"""Grimbeard\nSenior Member\nMessages 2,318\n\nHrolf\n{SHEET}\n
Edited April 3, 2021 by Grimbeard\ntypo\nLike 2""",
    "sidebar": f"### Recent changes\n- Session 12\n- Session 11\n\n# Hrolf\n{SHEET}\n\nPage 1 of 2",
    "digest": f"Message: 4\n\nHrolf\n{SHEET}\n\nSent from my phone",
    "signature": f"Hrolf\n{SHEET}\n-- \nSteve Miller\nLeeds Wargamers, Room 12",
    "footnote": f"Hrolf\n{SHEET}*\n* Raised from 12 in Dark Season",
    "handout": f"Hrolf\n{SHEET}\nPage 7 of 12",
}


@pytest.mark.parametrize("kind", PASTES)
def test_what_surrounds_a_sheet_is_listed_as_unread(kind):
    reading = read_text(PASTES[kind])
    assert cast(reading) == {"Hrolf": {"Warrior": 25, "Swim": 13}}
    assert reading.unread[-1].text.endswith(PASTES[kind].splitlines()[-1].lstrip("* "))


def test_abilities_that_sound_like_a_page_stay():
    abilities = {"Home": 15, "Maps": None, "Joined the Legion": 17, "Posted at the Gate": 13, "Wealth": 5}
    text = "Hrolf\nHome 15\nMaps\nJoined the Legion 17\n--\nPosted at the Gate 13\nWealth 5\nRun 5W\n\n© 2004"
    assert cast(read_text(text)) == {"Hrolf": abilities | {"Run": 25}}


def test_a_name_among_menus_is_a_guess():
    reading = read_text(f"Dust Road\nHome  Wiki  Log In\n\n{SHEET}")
    assert [each.text for each in reading.guesses] == ["Dust Road"]


@pytest.mark.parametrize(
    "text",
    [
        "NPCs for Saturday\n\nOrm: Axe 12W, Bully 17\nHag: Drown 5W2, Large 19",
        "NPCs for Thursday\n====\n\nOrm\nAxe 12W, Bully 17\n\nHag\nDrown 5W2, Large 19",
        "The Ford Gang\n\nOrm\nAxe 12W, Bully 17\n\nHag\nDrown 5W2, Large 19",
        "1. Orm\n- Axe 12W\n- Bully 17\n\n2. Hag\n- Drown 5W2\n- Large 19",
        "+ Orm\n++ Skills\nAxe 12W, Bully 17\n+ Hag\n++ Skills\nDrown 5W2, Large 19",
    ],
)
def test_a_page_of_characters(text):
    assert cast(read_text(text)) == {"Orm": {"Axe": 32, "Bully": 17}, "Hag": {"Drown": 45, "Large": 19}}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Crow Ford\n\nOrm: Axe 12W, Bully 17\nHag: Drown 5W2, Large 19", 3),
        ("Hrolf\nAbilities\nSwim 13\nLucky Old\nBoots 15", 4),
        ("Hrolf\nStack 40 Squatters (13)", 2),
    ],
)
def test_what_may_be_split_or_joined_wrongly_is_a_guess(text, line):
    assert line in [each.line for each in read_text(text).guesses]


def test_rune_letters_details_and_a_follower_of_one_ability():
    text = "Hrolf\nPlayed by Sue, 24\ng Air 17\nA Man of Honour 13\nFollower: Big Anders (Bodyguard 19)"
    assert cast(read_text(text)) == {"Hrolf": {"Air": 17, "A Man of Honour": 13, "Big Anders: Bodyguard": 19}}


def test_a_plain_table_says_what_is_a_flaw_in_its_own_ways():
    rows = "Scout,1M,\n- Climb,+5,\nShy (flaw),13,\nVain,14,flaw\nAge,31,\nFlaws,,\nGreedy,15,"
    [hero] = read_text(f"Ability,Rating,Notes\n{rows}").characters
    assert [(each.name, each.rating, each.flaw) for each in hero.abilities] == [
        ("Scout", 21, False),
        ("Climb", 26, False),
        ("Shy", 13, True),
        ("Vain", 14, True),
        ("Greedy", 15, True),
    ]


BANDS = "Hoplites\nSpear 17\nShield 15\n\n{}\nJavelin 18\nShield 12"


@pytest.mark.parametrize("title", ["Peltasts (12)", "# Peltasts"])
def test_a_name_that_was_passed_over_is_a_guess_whose_advice_works(title):
    assert "put “Name:” before it" in read_text(BANDS.format(title)).guesses[0].message
    advised = BANDS.format(title.replace("Peltasts", "Name: Peltasts"))
    for reading in (read_text(advised), read_corrected(BANDS.format(title), [Marked("character", title)])):
        assert cast(reading) == {
            "Hoplites": {"Spear": 17, "Shield": 15},
            title.lstrip("# "): {"Javelin": 18, "Shield": 12},
        }
        assert (reading.starts, reading.guesses) == ((1, 5), [])


def test_a_mark_joins_what_was_taken_for_two():
    text = "Orm\nAxe 17, Bully 13\n\nAt Sea\nRow 15, Swim 14"
    assert read_text(text).starts == (1, 4)
    [orm] = read_corrected(text, [Marked("same", "At Sea")]).characters
    assert [orm[name].rating for name in ("Axe", "Row")] == [17, 15] and "At Sea" in orm


@pytest.mark.parametrize(
    "text",
    [
        "Character,Ability,Rating\nOrm,Axe,17\nHag,Drown,15",
        "Foes\n\n| Character | Ability | Rating |\n| Orm | Axe | 17 |\n| Hag | Drown | 15 |",
        "Foes\n\n| Orm | Hag |\n| Axe 17 | Drown 15 |",
        "Orm: Axe 17, Row 13<br>Hag: Drown 15, Large 19",
    ],
)
def test_characters_without_lines_of_their_own_have_no_starts(text):
    reading = read_text(text)
    assert (len(reading.characters), reading.starts) == (2, ())


def test_what_is_marked_secret_is_kept_from_the_player():
    text = "Edda\nSpear 17, Sing 15\nSecret: she is the Khan's spy.\nGM only: dies in act 3.\nSecret: Fly 18"
    [edda] = read_text(text).characters
    assert (edda.description, edda.secrets) == ("", "Secret: she is the Khan's spy.\ndies in act 3.")
    assert [each.rating for each in edda] == [17, 15, 18]


def test_a_table_with_a_column_each_has_groups_details_and_notes():
    rows = "Player,Sue,Raj\nPHYSICAL,,\nClimb,14,3W\nSOCIAL,,\nLie,,19\n,,\nLucky,13,\nNotes,Hates boats,"
    sue, raj = read_file("party.csv", f",Ysolde,Anselm\n{rows}".encode()).characters
    assert [(x.name, x.category) for x in (*sue, *raj)] == [
        ("Climb", "physical"),
        ("Lucky", None),
        ("Climb", "physical"),
        ("Lie", "social"),
    ]
    assert (sue.description, sue.notes, raj.description) == ("Player: Sue", "Hates boats", "Player: Raj")


def test_a_follower_with_one_rating_is_marked_as_one():
    assert read_text("Hrolf\nRun 13\nFollowers\nSnorri 15").characters[0]["Snorri"].note == "A follower"


def test_merged_cells_over_a_header_are_no_character():
    reading = read_file("party.csv", b"Who,,Values\nCharacter,Ability,Rating\nOrm,Axe,17")
    assert (cast(reading), [each.line for each in reading.unread]) == ({"Orm": {"Axe": 17}}, [1])


@pytest.mark.parametrize(
    "sent",
    ["[19:03] Eli: ", "[19:03] <Eli> ", "[02/01/2027, 19:03:11] Eli B: ", "1/2/27, 7:03\u202fPM - Eli: "],
)
def test_a_chat_s_times_and_senders_are_no_part_of_a_sheet(sent):
    lines = ["Mags", "Detective 15, Pistol 13", "flaw: Insomniac 15"]
    assert (
        read_text("\n".join(sent + each for each in lines)).characters
        == read_text("\n".join(lines)).characters
    )
