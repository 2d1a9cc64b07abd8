"""Layouts in which a name, a heading or a column is easily taken for something else."""

import pytest

from hqwidgets.sheets import read_file, read_text
from tests.sheets.readings import cast

SHEET = "Keywords: Warrior 5W\nAbilities: Swim 13"


@pytest.mark.parametrize(
    "text",
    [
        f"Hrolf - as of Sea Season 1619\n\n{SHEET}",
        f"Hrolf -- updated 22/10/05\n{SHEET}",
        f"Hero's Name: Hrolf\n{SHEET}",
        f"ok here's mine for friday\n**Hrolf**\n{SHEET}",
        f"Here's the thane I mentioned:\n\nHrolf\n{SHEET}",
        f"Hrolf\nChieftain of the Red Vale\n{SHEET}",
        f"Hrolf\nMale, 34. Sage of the Vale.\n{SHEET}",
        f"Hrolf\n{SHEET}\nInnate Magic: None.\nStarting AP: 31",
        f"Hrolf\n{SHEET}\nby lunarluv » Tue Jan 15, 2008 9:31 am\nTop",
        f"Hrolf\n{SHEET}\n\nHP log\nSession 4: 3 HP, Archery +1",
        f"Hrolf\n{SHEET}\n\n* 12 Jan 2010: 3 HP, raised Spy\n\n12 points spent, 0 left",
        "Hrolf\nEquipment: leather armour and shield +2, spear +3, a spare cloak\nWarrior 5W\nSwim 13",
        "Hrolf\n^ Ability ^ Rating ^ Notes ^\n| Warrior | 5W | keyword |\n| Swim | 13 | |",
        "Hrolf\n| Warrior | 5W | keyword |\n| Swim | 13 | flaw |",
        f"=====\nHERO WARS CHARACTER RECORD\n=====\nName: Hrolf\n-- MAGIC -----\n{SHEET}",
        "# Dice and Tea\n## Hrolf\n### Abilities\nWarrior 5W\nSwim 13\n### Archives\n- Reviews (14)",
    ],
)
def test_a_sheet_is_only_its_name_and_abilities(text):
    assert cast(read_text(text)) == {"Hrolf": {"Warrior": 25, "Swim": 13}}


@pytest.mark.parametrize(
    "text",
    [
        "Orm\nHomo ferox\nAges: All\nSkills: Axe 12W, Bully 17\n\nHag\nSaga palustris\nAges: All\n"
        "Skills: Drown 19",
        "1. Orm - Axe 12W, Bully 17\n\n2. Hag - Drown 19, Large 14",
        'Name,Role,Abilities\nOrm,Bandit,"Axe 12W, Bully 17"\nHag,Witch,"Drown 19, Large 14"',
    ],
)
def test_several_are_kept_apart(text):
    found = cast(read_text(text))
    assert (list(found), found["Orm"], found["Hag"]["Drown"]) == (
        ["Orm", "Hag"],
        {"Axe": 32, "Bully": 17},
        19,
    )


@pytest.mark.parametrize(
    ("lines", "abilities"),
    [
        ("Skills: Shield Fight-\ning 15W, Hates In-\nLaws 13", {"Shield Fighting": 35, "Hates In-Laws": 13}),
        ("Missing 2 Fingers\t13", {"Missing 2 Fingers": 13}),
        ("Belter 15\n↳ Float +5", {"Belter": 15, "Float": 20}),
        ("Reckless +1 (under Air)\n\nAir 7W", {"Reckless": 28, "Air": 27}),
        ("Follower: Mog, a cat (Bite 17, Sneak 13)", {"Mog, a cat: Bite": 17, "Mog, a cat: Sneak": 13}),
        ("She is _Supple as a Reed_ (5W) and knows it well.", {"Supple as a Reed": 25}),
    ],
)
def test_names_come_whole(lines, abilities):
    assert cast(read_text(f"Hrolf\n{lines}")) == {"Hrolf": abilities}


def test_a_lost_mastery_rune_and_an_age_are_guesses():
    reading = read_text("Hrolf\nOld sailor, 41\nSkills: Feuds 10 , Orate 19, Spear 15 2, Wind 12 .")
    assert cast(reading)["Hrolf"] == {"Old sailor": 41, "Feuds": 10, "Orate": 19, "Spear": 55, "Wind": 12}
    assert [each.ability for each in reading.guesses] == ["Old sailor", "Feuds", "Spear", "Wind"]


@pytest.mark.parametrize(
    "rows",
    [
        "Ability,Rating,Mastery,,Ability,Rating,Mastery\nFisher,17,,,Air,8,1\nCast Net,19,,,,,",
        "Keyword,Breakout,Bonus,Total\nFisher,,,17\n,Cast Net,2,19\nAir,,,8W",
        "Category,Ability,Rating\n,Fisher,17\n,Cast Net,19\n,Air,8W\nHero Points,5,",
    ],
)
def test_a_spreadsheet_laid_out_as_a_form(rows):
    reading = read_file("ketil.csv", f"Name,Ketil,,,Player,Tom\n\n{rows}".encode())
    assert cast(reading) == {"Ketil": {"Fisher": 17, "Cast Net": 19, "Air": 28}}


@pytest.mark.parametrize(
    "rows",
    [
        "Character,Ability 1,Rating 1,Ability 2,Rating 2\nAnn,Track,17,Bow,1W\nBob,Law,5W,Stick,13",
        "Player,Character,Ability 1,Rating 1,Ability 2,Rating 2\n"
        "Sam,Ann,Track,17,Bow,1W\nJo,Bob,Law,5W,Stick,13",
        "Name,Skill,Rating,Skill,Rating,Skill,Rating\nAnn,Track,17,Bow,1W,,\nBob,Law,5W,,,Stick,13",
        "Ability,Rating,Ability,Rating,Character\nTrack,17,Bow,1W,Ann\nLaw,5W,Stick,13,Bob",
        "Character,Ability,Rating,Character,Ability,Rating\nAnn,Track,17,Bob,Law,5W\nAnn,Bow,1W,Bob,Stick,13",
        "Player,Character,Ability,Rating,Category,Ability,Rating,Category\n"
        "Sam,Ann,Track,17,mental,Bow,1W,physical\nJo,Bob,Law,5W,social,Stick,13,physical",
    ],
)
def test_lists_side_by_side_stay_with_their_owners(rows):
    reading = read_file("party.csv", rows.encode())
    assert cast(reading) == {"Ann": {"Track": 17, "Bow": 21}, "Bob": {"Law": 25, "Stick": 13}}
    assert not reading.unread


def test_the_rest_of_a_row_of_pairs_is_its_character_s():
    rows = (
        "Player,Character,Occupation,Occupation rating,Ability 1,Rating 1,Flaw,Hero Points,Notes\n"
        'Sam,Ann,Hunter,3W,"Bow, long",1W,Owes Money 13,3,in love with Bob\n'
        "Jo,Bob,Lawspeaker,19,Stick,13,Bad knees 17,1,"
    )
    reading = read_file("party.csv", rows.encode())
    ann, bob = reading.characters
    assert cast(reading) == {
        "Ann": {"Hunter": 23, "Bow, long": 21, "Owes Money": 13},
        "Bob": {"Lawspeaker": 19, "Stick": 13, "Bad knees": 17},
    }
    assert [each.name for sheet in (ann, bob) for each in sheet if each.flaw] == ["Owes Money", "Bad knees"]
    assert (ann.hero_points, ann.notes, bob.hero_points, bob.notes) == (3, "in love with Bob", 1, "")
    assert not any(each.note for sheet in (ann, bob) for each in sheet)


def test_a_plain_number_among_equipment_is_a_doubt_and_money_is_no_ability():
    reading = read_text("Ann\nSpear 17, Ride 5W\nGear: Arrows 20, Singing Sword 3W")
    assert cast(reading)["Ann"]["Singing Sword"] == 23
    assert [each.ability for each in reading.guesses] == ["Arrows"]
    roster = read_file("party.csv", b"Name,Axe,Swim,Silver\nAnn,17,13,40\nBo,5W,12,15")
    assert cast(roster) == {"Ann": {"Axe": 17, "Swim": 13}, "Bo": {"Axe": 25, "Swim": 12}}
    assert [each.description for each in roster.characters] == ["Silver: 40", "Silver: 15"]


def test_a_roster_s_columns_of_keywords_abilities_and_flaws_all_count():
    rows = (
        "Character,Keyword,Abilities,Flaw,Notes\n"
        'Juno,Pilot 15,"Fast Talk 5M, Old Ship 10",Owes Money 15,an informant\n'
        "Tadhg,Miner 15,Drinking 12,Hot temper,"
    )
    juno, tadhg = (reading := read_file("party.csv", rows.encode())).characters
    assert cast(reading) == {
        "Juno": {"Pilot": 15, "Fast Talk": 25, "Old Ship": 10, "Owes Money": 15},
        "Tadhg": {"Miner": 15, "Drinking": 12, "Hot temper": None},
    }
    assert juno["Pilot"].is_keyword and juno["Owes Money"].flaw and tadhg["Hot temper"].flaw
    assert (juno.description, juno.notes) == ("", "an informant")


def test_a_form_s_answers_are_a_roster_and_none_is_public_unasked():
    rows = (
        "Timestamp,Email Address,What is your character's name?,Best ability (15),Other abilities,"
        "What is your flaw?,Anything only the GM should know?\n"
        '2027/01/01 10:02:11,cy@example.com,Vex,Hacking,"Prayer 13, Read People 12",Cannot lie,I am a clone'
    )
    [vex] = (reading := read_file("form.csv", rows.encode())).characters
    assert cast(reading) == {"Vex": {"Hacking": 15, "Prayer": 13, "Read People": 12, "Cannot lie": None}}
    assert (vex.description, vex.secrets, vex["Cannot lie"].flaw) == ("", "I am a clone", True)
