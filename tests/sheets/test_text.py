from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hqwidgets.rules.errors import Refused
from hqwidgets.sheets import load_characters, read_character, read_text
from hqwidgets.sheets.load import read_corrected
from hqwidgets.sheets.text.marking import Marked
from tests.soaks import soak

HARDER = Path(__file__).with_name("samples") / "harder"


def ratings(character):
    """A sheet in one line: each label with its total, and "!" after a flaw."""
    return "; ".join(f"{each.label}={each.rating}{'!' * each.flaw}" for each in character.abilities)


WRITE_UPS = {
    "bestiary.txt": {
        "Dune Strider": "Kick=35; Peck=12; Run Fast=50; Large=25; Stupid=18; Spot Water=22",
        "Salt Ghost": """Dry Touch=48; Invisible by Day=70; Moan=17; Know Wells=40; Parch=45; Crack Lips=45;
            Spoil Waterskin=45""",
    },
    "cells.txt": {
        "Wren": "Sneak=25; Climb Walls=17; Lie Convincingly=42; Storm=23; Call Rain=17; Hold Breath=14"
    },
    "columns.txt": {
        "HALDA STORMWIFE": """Climb=15; Herb Lore=23; Endure Cold=21; Read Omens=18; Staff=13; Stubborn=45;
            Healer=19; Bind Wounds=19; Deliver Babies=22; Brew Simples=19; Mouser: Sneak=25;
            Mouser: Climb=19; Wealth=12"""
    },
    "french.txt": {
        "Maëlle la Rousse": """Pêcheuse=17; Initiée de la Marée=21; Nager=25; Grimper aux mâts=15;
            Lancer le filet=18; Connaissance des vents=13; Lire les étoiles=42; têtue=17; généreuse=14;
            Peur du feu=15!"""
    },
    "german.txt": {
        "Ulf der Rote": """Köhler=23; Feuer hüten=25; Waldkunde=24; Stark wie ein Bär=27; Schweigsam=15;
            Freund der Wölfe=13; Jähzornig=17!"""
    },
    "glorantha.txt": {
        "Ketta Ironhand": """Air=27; Thunderous Voice=29; Call the Rain=28; Movement=21; Death=17;
            Hill Clan=13; Know Cattle=14; Mercenary=23; Sword and Shield Fighting=26; Scan for Danger=24;
            Proud=17; Grandmother's Torc=15; Friend of the Ducks=13; Sings Badly=6; Vengeful=27!;
            Can't Refuse a Dare=23!"""
    },
    "grouped.txt": {
        "Dorn Blackhand": """Hillman=None; Farming=17; Hill Customs=17; Walk Far=18; Smith=None;
            Forge Iron=25; Strong=22; Haggle=17; Fire Cult=None; Know Myths=17; Worship=19;
            Flame affinity=21; Heat Metal=21; Walk on Coals=21; Light Forge=21;
            Edda, apprentice: Work Bellows=17; Edda, apprentice: Cheeky=13; Mule: Carry=25;
            Mule: Stubborn=30; Lucky Anvil=18"""
    },
    "hq2-inline.txt": {
        "Captain Ione Marsh": """Starship Pilot=25; Dogfight=27; Smuggler's Routes=26; Ex-Navy=17;
            Old Comrades=20; Gambler=13; Core Worlder=13; Etiquette=14; Money=15; Psychic=15; Read Minds=19;
            Wanted in 3 Systems=25!"""
    },
    "mailing-list.txt": {
        "Garrick Longstride": """Hill Farmer=17; Warrior=25; Initiate of the Storm=19; Close Combat=30;
            Ride=17; Know Local Area=13; Boast=22; Recognize Foe=18; Listen for Ambush=21; Run=15; Wind=23;
            Call Gale=23; Fly on the Breeze=23; Still the Air=23; Carry Words=23; Movement=18; Leap Ditch=18;
            Run on Mud=18; Brave=25; Hot-Tempered=17; to Family=17; to Clan=14; Hate Raiders=41; Wealth=15"""
    },
    "narrative.txt": {
        "Tam Shepherd": """Shepherd=25; Singing Crook=17; Sling=15; Whistle=17; Mountain Lore=45;
            Know Sheep=27; Lord of 7 Hills=14; Jump=45; Fast Talk=19; Dodge=12; Love (Wife)=23;
            Fear: Wolves=15; Speak Tradetalk=6;
            Relationship to Temple of the Seven Winds on the Hill above the Ford=17; Stubborn=25"""
    },
    "party.md": {
        "Ash Vell": "Cutpurse=15; Light Fingers=20; Knows the Roofs=20; Charming=10; Soft Heart=15!",
        "Bram, son of Bram": "Dock Hand=25; Haul=30; Sea Shanties=10",
    },
    "wiki-hero.txt": {
        "Senna of the Reeds": """Delta Folk=17; Pole Boat=17; Delta Customs=19; Speak Deltan=17; Hunter=22;
            Track=25; Archery=27; Set Snares=22; Heron Spirit=18; Stand Still=20; Spear Fish=18;
            Light Fire=13; Keen Eyes=15; Hates Slavers, Tax Men and Priests=17; Wealth=13;
            Debt to the Ferryman (Dunn)=16; Fears Deep Water=21!; Pike (otter): Swim=25;
            Pike (otter): Bite=14; Pike (otter): Playful=17; Old Wen=15"""
    },
}


@pytest.mark.parametrize("file", WRITE_UPS)
def test_a_write_up_gives_exactly_its_abilities(file):
    read = {each.name: ratings(each) for each in load_characters(HARDER / file).characters}
    assert read == {name: " ".join(sheet.split()) for name, sheet in WRITE_UPS[file].items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Air 4W, Sea 4w, Sky 9M6, Ice 3M1, Fog 4 W", "Air=24; Sea=24; Sky=129; Ice=23; Fog=24"),
        (
            "Air 27 (7M), Sea 2(mastery), Sky 20, Ice 8M5V8, Fog 5W²",
            "Air=27; Sea=22; Sky=20; Ice=108; Fog=45",
        ),
        ("Strong(17), Sly[14], Wise=18; Quick--14, Slow-13", "Strong=17; Sly=14; Wise=18; Quick=14; Slow=13"),
        ("Bow: 17, Spear: 5W. Run 13.", "Bow=17; Spear=25; Run=13"),
        ("Stärke 5W2 | Reiten 17\nKampf 3M / Klettern 14", "Stärke=45; Reiten=17; Kampf=23; Klettern=14"),
        ("History: 15\nTactics 13\nShy", "History=15; Tactics=13; Shy=None"),
        ("I am the law 5M\nCaptain of the 2nd Cohort 17", "I am the law=25; Captain of the 2nd Cohort=17"),
        ("Thief 13: Sneak 17, Hide, Run +1", "Thief=13; Sneak=17; Hide=13; Run=14"),
        ("Thief 13\nHide +1 breakout\nRun at +2\n+3 Jump", "Thief=13; Hide=14; Run=15; Jump=16"),
        ("Magic 17\n  Storm 5W\n    Call Rain +2", "Magic=17; Storm=25; Call Rain=27"),
        ("Magic 17\n  Storm +1\n    Call Rain +2", "Magic=17; Storm=18; Call Rain=20"),
        ("Skill     Rating   Notes\nSword     5W       rank 3", "Sword=25"),
        ("{|\n|-\n|Sword\n|5W\n|-\n|Ride\n|17\n|}", "Sword=25; Ride=17"),
        ("{|\n! Ability !! Rating\n|-\n| [[Riding|Ride]] || 17\n|}", "Ride=17"),
        ("Haggle 17\nSwim 13\nHaggle 17\nSwim", "Haggle=17; Swim=13"),
        ("Warrior 17 (Sword, Ride)\nSword 5W", "Warrior=17; Ride=17; Sword=25"),
        ("Owes 500 crowns to Jax 13", "Owes 500 crowns to Jax=13"),
        ("Says “Halt, thief!” 14, Run 13", "Says “Halt, thief!”=14; Run=13"),
        ("Awareness - Sense Foes 10W\nDefense - Ward 15", "Sense Foes=30; Ward=15"),
        ("Pistol .38 15", "Pistol .38=15"),
        ("Area of expertise: Pirate 7M\nSpecial Attacks: Bite 17", "Pirate=27; Bite=17"),
        ("Wealth: 12W | Secrets: 12 | Morale: 18", "Wealth=32; Secrets=12; Morale=18"),
        ("Run 13\nXP spent so far: 14\nGear: robes, 20 arrows", "Run=13"),
        ("2W     Spear\n5W2    Endure Cold", "Spear=22; Endure Cold=45"),
    ],
)
def test_what_is_clear_is_read_without_doubt(text, expected):
    reading = read_text(f"Maren\n{text}")
    assert [ratings(each) for each in reading.characters] == [expected]
    assert reading.guesses + reading.unread == []


@pytest.mark.parametrize(
    ("text", "label", "rating"),
    [
        ("Sling 13 -> 15", "Sling", 15),
        ("Sling 27 (8W)", "Sling", 27),
        ("Sling 17+2", "Sling", 17),
        ("Sling 25W", "Sling", 45),
        ("Sling 10§2", "Sling", 10),
        ("Sling 3", "Sling", 3),
        ("Sling 5M+", "Sling", 25),
        ("Sling 3\uf0a52", "Sling", 43),
        ("Run 13\nCrew: Smuggler 5M, Pilot +2", "Crew", None),
        ("Sling +2", "Sling", None),
        ("Sling 20W99", "Sling", None),
        ("Owns 12 cows", "Owns", 12),
        ("Close Combat 17\nIron Sword +3", "Iron Sword", 20),
        ("\nDrover 4W\nCrack Whip 10W, Whistle, Count +3", "Count", 27),
        ("Warrior Keyword 1W\nSkills: Know Foes 18, Listen", "Listen", 21),
        ("Ride 13\nHunter 17\n- Ride +2", "Ride (Hunter)", 19),
        ("Ghost 15 to 5W2", "Ghost", 15),
        ("Mk 2 Blaster - 14", "Mk 2 Blaster", 14),
        ("17     Farmer", "Farmer", 17),
        ("Ride     13     15     2", "Ride", 13),
        ("Duellist 17\nBenefit of Victory +3", "Benefit of Victory", 20),
        ("Vain (flaw) 5M\nRapier +3", "Rapier", 28),
    ],
)
def test_what_is_unclear_is_flagged(text, label, rating):
    reading = read_text(f"Maren\n{text}")
    assert reading.characters[0][label].rating == rating
    last_line = text.count("\n") + 2
    assert (last_line, 0, label) in [(each.line, each.character, each.ability) for each in reading.guesses]


@pytest.mark.parametrize(
    "prose",
    [
        "Tobin crosses the ford using his rather rusty Mule Driving ability of 7W.",
        "- Guards come in pairs, one rated at 17 and the other at 13. Either may be bribed with coin.",
        "Thursday, 12 May 2011",
        "heron77",
    ],
)
def test_a_number_does_not_make_an_ability_of_prose(prose):
    assert [ratings(each) for each in read_text(f"Maren\nRun 14\n\n{prose}").characters] == ["Run=14"]


@pytest.mark.parametrize(
    "opening",
    [
        "NAME Oda van Finch",
        "Character 3 of 6\nOda van Finch",
        "Jo's character: Oda van Finch",
        "Mine is called Oda van Finch. She sails.",
        "Oda van Finch the ferry woman is out for revenge.",
        "Library > Games > Fens > People\n\nOda van Finch",
        "Scene 3: The Ford\n\nWhen the heroes get there, she is waiting for them.\n\nOda van Finch",
    ],
)
def test_the_name_is_found(opening):
    assert [each.name for each in read_text(f"{opening}\nSail 17, Row 13").characters] == ["Oda van Finch"]


def test_a_name_that_is_not_found_is_a_doubt():
    [doubt] = read_text("my first try, so be kind to it.\nSail 17, Row 13").guesses
    assert "No name" in doubt.message


def test_the_column_before_the_ratings_holds_abilities_whatever_its_head():
    [yara] = read_text("Player\tCharacter\tForte\tRating\nAnn\tYara\tHunter\t7W").characters
    assert (yara.name, ratings(yara)) == ("Yara", "Hunter=27")


def test_a_name_that_ends_in_a_number_is_one_tap_away():
    [doubt] = read_text("Unit 7\nAndroid 2M2").guesses
    assert (doubt.ability, doubt.names) == ("Unit", ("Unit 7",))


def test_an_unrated_line_in_a_double_spaced_sheet_is_no_new_character():
    reading = read_text("Bran\n\nWarrior 17\n\nRide\n\nHillman 13")
    assert [ratings(each) for each in reading.characters] == ["Warrior=17; Ride=17; Hillman=13"]


def test_a_keyword_with_its_own_list_does_not_finish_the_line_above():
    reading = read_text(
        "Tam\nHedge Witch (15) – Herbs +5, Curses +5, Midwife\nFenlander (10) – Punt +5, Eels +1"
    )
    assert [ratings(each) for each in reading.characters] == [
        "Hedge Witch=15; Herbs=20; Curses=20; Midwife=15; Fenlander=10; Punt=15; Eels=11"
    ]


def test_benefits_and_consequences_are_conditions():
    text = "Orla\nAir 7M\n\nLingering Benefits\nBlessed +3\n\nConsequences: Twisted ankle -3"
    [orla] = read_text(text).characters
    assert ratings(orla) == "Air=27"
    assert [(each.name, each.modifier) for each in orla.conditions] == [("Blessed", 3), ("Twisted ankle", -3)]


def test_the_head_of_a_forum_post_holds_no_ability():
    [vash] = read_text("Posted by Dave on Tue Mar 04, 2003 5:12 pm\n\nVash\nMarch 2w").characters
    assert (vash.name, ratings(vash)) == ("Vash", "March=22")


def test_characters_may_stand_two_headings_deep():
    reading = read_text("# Salt Road\n## Our heroes\n### Ash\n- Sneak 15\n### Bram\n- Haul 17")
    assert {each.name: ratings(each) for each in reading.characters} == {"Ash": "Sneak=15", "Bram": "Haul=17"}


def test_prose_remarks_and_equipment_are_kept():
    maren = read_character(
        "Maren\nShe was born in 1211.\nShy 14 (since the funeral)\nEquipment: rope, axe +3"
    )
    assert maren.description == "She was born in 1211."
    assert (maren["Shy"].note, maren.notes) == ("since the funeral", "Equipment: rope, axe +3")


def test_text_without_abilities_is_listed_as_unread():
    reading = read_text("It was a dark night and she was alone.")
    assert (reading.characters, [doubt.line for doubt in reading.unread]) == ([], [1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["Maren: Haggle 5W, Honest Face 17", "Maren\nHaggle 5W\nHonest Face 17"])
def test_a_clean_sheet_warns_of_nothing(text):
    maren = read_character(text)
    assert (maren.name, maren.hero_points, ratings(maren)) == ("Maren", None, "Haggle=25; Honest Face=17")


def test_doubts_go_out_as_one_warning():
    with pytest.warns(UserWarning, match=r"(?s)line 2: “Swim 7Q”.*line 3: “Run 2”") as caught:
        read_character("Maren\nSwim 7Q\nRun 2")
    assert len(caught) == 1


@pytest.mark.parametrize(("text", "why"), [("", "No character"), ("Ann: Run 13\nBo: Run 14", "2 characters")])
def test_read_character_wants_exactly_one(text, why):
    with pytest.raises(Refused, match=why):
        read_character(text)


PIECES = [*'()[],;:.-+|\t\n *#"<>=^', "\n- ", "\n  ", "Flaws", "Followers", "Keyword", "Ability", "Rating"]
PIECES += ["17", "5W", "+2", "999", "20W99", "Ann", "Run", "is", "Under: Run", "Hero Points", "Condition: "]


@settings(derandomize=True, max_examples=soak(60, 300), deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map(" ".join))
def test_no_text_crashes_the_reader_and_doubts_point_at_something(text):
    reading = read_text(f"Maren\n{text}")
    lines = reading.source.count("\n") + reading.source.count("\r") + 1
    for doubt in reading.guesses + reading.unread:
        assert 1 <= doubt.line <= lines
        assert doubt.ability is None or doubt.ability in reading.characters[doubt.character]


@settings(derandomize=True, max_examples=soak(40, 150), deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=15).map(" ".join), min_size=1, max_size=3))
def test_any_text_has_a_character_wherever_one_is_marked(runs):
    runs = [run.replace("\r", "").replace("|", "").replace("\t", " ") for run in runs]  # no tables
    starts = list(accumulate((run.count("\n") + 1 for run in runs[:-1]), initial=1))
    text = "\n".join(f"Run {at}x {run}" for at, run in enumerate(runs))
    lines = text.split("\n")
    reading = read_corrected(text, [Marked("character", lines[start - 1]) for start in starts])
    assert set(starts) <= set(reading.starts)


@pytest.mark.parametrize(
    "text",
    [
        "Maren\nPhysical: Staff 13\n\nToll Captain\nSocial: Stubborn 8W\n",
        "Maren\nSocial: Haggle, Honest Face\n\nToll Captain\nSocial: Stubborn\n",
    ],
)
def test_a_name_over_a_category_starts_another_character(text):
    assert [each.name for each in read_text(text).characters] == ["Maren", "Toll Captain"]


def test_a_garbled_rating_among_followers_is_not_a_follower():
    reading = read_text("Maren\nHaggle 17\nFollowers\nOld Wen 15\nSwim 7Q\n")
    assert [each.text for each in reading.unread] == ["Swim 7Q"]


@pytest.mark.parametrize(
    "first",
    [
        "Anna\nSword 17, Climb 15\nFlaws: Greedy 15",
        "Anna\nSword 17, Climb 15\nHero Points: 5",
        "Name: Anna\nSword 17, Climb 15",
        "Anna\nKeywords: Sailor 17\nSword 17\nFlaws: Greedy 15\n\n---",
    ],
)
def test_sheets_pasted_one_to_a_paragraph_stay_apart(first):
    reading = read_text(f"{first}\n\nBors\nSwim 18, Boast 13\n\nBaron Grell (villain)\nSneer 5W, Sabre 19")
    assert [each.name for each in reading.characters] == ["Anna", "Bors", "Baron Grell (villain)"]


def test_a_title_that_may_be_another_character_is_never_merged_in_silence():
    reading = read_text("Anna\n\nKeywords: Sailor 17\n\nSword 17\n\nBors\nSwim 18\nBoast 13")
    assert "Bors" in [each.text for each in reading.guesses]


def test_a_name_with_an_epithet_starts_the_next_stat_block():
    reading = read_text("Raiders\nSpear 19, Scout 16\n\nGorbash, Broo Shaman\nSpear 15, Cackle 17")
    assert [(each.name, each["Spear"].rating) for each in reading.characters] == [
        ("Raiders", 19),
        ("Gorbash, Broo Shaman", 15),
    ]


def test_a_rated_background_is_a_keyword():
    (hero,) = read_text("Evelyn\nBackground: Martian Colonist 10\nShoot 15").characters
    assert (hero["Martian Colonist"].rating, hero["Martian Colonist"].is_keyword) == (10, True)
