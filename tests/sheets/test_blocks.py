"""Where characters begin and end, whatever stands around them."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hqwidgets.sheets import read_file, read_text
from tests.sheets.readings import HAG, ORM, cast, column, pdf
from tests.soaks import soak

seeded = settings(derandomize=True, max_examples=soak(150, 3000), deadline=None, database=None)

SAMPLES = Path(__file__).with_name("samples")
WRITTEN = [
    (SAMPLES / f"{name}.txt").read_text(encoding="utf-8").strip()
    for name in (
        *("accents", "breakouts", "categories", "leaders", "run-on"),
        *(
            f"harder/{x}"
            for x in ("columns", "french", "german", "glorantha", "grouped", "hq2-inline", "wiki-hero")
        ),
    )
]
TITLES = [
    "{}",
    "# {}",
    "## {}",
    "**{}**",
    "Name: {}",
    "{}\n",
    "{}\nA hard case, and one who never forgets a slight.",
]
BODIES = [
    "Sword 5W, Ride 13",
    "Priestess 10W\nCalm Voice 3w",
    "Keywords: Raider 17\nAbilities: Row 15, Boast 2W.\nFlaws: Greedy 13",
    "- Sailor 17\n  - Knots +2\n- Sly 13\nHero Points: 2",
    "Physical: Climb 15\nSocial: Haggle 19\nEquipment: a rope",
    "| Ability | Rating |\n|---|---|\n| Track | 17 |\n| Sing | 15 |",
    "Bite 19",
]


def sheets(*names):
    return st.builds(
        lambda title, name, body: f"{title.format(name)}\n{body}",
        *map(st.sampled_from, (TITLES, names, BODIES)),
    )


FIRST = sheets("Hob Ironside", "ORM", "Gudrun Eel-Wife")
SECOND = sheets("YSOLT THE WISE", "Bog Drake", "Tam, son of Tam")
PROSE = (
    "The village has stood on its stilts for three hundred years. The miller poisoned the well, and he will "
    "lie about it to anyone who asks."
)
MATTER = [
    PROSE,
    f"{PROSE}\n\nTalking him round is a contest against a resistance of 14. A defeat brings a penalty of -3.",
    f"## The Poisoned Well\n\n{PROSE}",
    f"What Happened Before\n\n{PROSE}",
    "Difficulty   Resistance   Example\n"
    "Very Low   6   A calm ford\nModerate   14   The causeway\nHigh   20   The race",
    "| Roll | Result |\n|---|---|\n| 1 | Critical |\n| 20 | Fumble |",
    "Low 8\nModerate 14\nHigh 20\nVery High 14W",
    "Contents\nThe village . . . . . . 6\nThe well . . . . . . . . 9\nThe miller . . . . . . 12",
    "1.1 Why Salt? . . . . . 11\n1.2 The Ferry . . . . . 12\n2.0 The Marsh . . . . . 17",
    "The Salt Road Reference Document 9",
    "14 The Drowned Bell",
    "Page 7 of 12",
    "HeroQuest 201",
    "Task   Resistance\n\nClimb a tree   6\n\nScale a cliff   5M",
    "Task    Resistance\nClimb a tree    6\nSwim a river    14\nScale a cliff    5M",
    "Example: Jo has Swordplay 17 and the chief resists with Dirty Fighting 2M.",
    "The miller did it.",
]


def doubted_lines(reading):
    return {x.line for each in reading.guesses + reading.unread for x in each.parts or [each]}


@seeded
@given(
    FIRST | st.sampled_from(WRITTEN),
    SECOND | st.sampled_from(WRITTEN),
    st.sampled_from(["\n\n", "\n\n---\n\n", "\n"]),
)
def test_two_sheets_joined_are_the_two_that_they_were_apart_or_a_doubt_at_the_join(first, second, join):
    together, line = read_text(first + join + second), (first + join).count("\n") + 1
    apart = read_text(first).characters + read_text(second).characters
    assert together.characters == apart or line in doubted_lines(together)


@seeded
@given(
    FIRST | st.sampled_from(WRITTEN),
    SECOND,
    st.lists(st.lists(st.sampled_from(MATTER), max_size=2), min_size=3, max_size=3),
)
def test_other_matter_changes_no_character(first, second, matter):
    alone = read_text(f"{first}\n\n{second}").characters
    before, between, after = matter
    among = read_text("\n\n".join([*before, first, *between, second, *after])).characters
    assert among in (alone, read_text(first).characters + read_text(second).characters)
    assert not [x for x in among if "miller" in x.description + x.notes]


def test_a_block_after_a_section_takes_neither_its_heading_nor_its_prose():
    reading = read_text(f"## The Ambush\n{PROSE}\n\nBandit Chief\nAbilities: Axe 17, Bully 13")
    [chief] = reading.characters
    assert (chief.name, chief.description) == ("Bandit Chief", "")
    assert PROSE in reading.unread[0].text


def test_prose_that_speaks_of_the_heroes_is_the_narrators():
    [gudrun] = read_text(
        "Gudrun\nShe will guide the heroes for a price, and then sell them.\nPunt 7W"
    ).characters
    assert (gudrun.description, "sell them" in gudrun.secrets) == ("", True)


RULES = [
    "## Contests",
    *[PROSE] * 70,
    "Example\nJo has Sailing 7W, and the storm has 14. She rolls a 12, and it rolls a 17.",
    "Resistance 14",
    "Points to remember:\n- Frame the contest\n- Roll once",
    *MATTER,
    "Index\nAugments 45\nFlaws 12\nKeywords 31",
]


def test_a_rule_book_gives_only_its_stat_block_and_hides_it():
    assert read_text("\n\n".join(RULES)).characters == []
    reading = read_text("\n\n".join([*RULES, "Bog Drake\nAbilities: Bite 5W3, Slimy 13.", *RULES]))
    assert (cast(reading), reading.hidden) == ({"Bog Drake": {"Bite": 65, "Slimy": 13}}, {"Bog Drake"})


def test_a_block_runs_on_over_a_pages_foot_and_head():
    def page(number, lines):
        return [(72, 765, 9, "Bells Below"), *column(72, lines), (72, 60, 9, f"Eelmouth {number}")]

    reading = read_file("bell.pdf", pdf(page(14, ORM[:3]), page(15, [*ORM[3:], "", *HAG])))
    assert cast(reading) == cast(read_file("ford.pdf", pdf(column(72, [*ORM, "", *HAG]))))
    assert reading.hidden == {"Orm", "Marsh Hag"}


@pytest.mark.parametrize("ratings", [(13, 13, 15, 17, 17, 19), (19, 17, 15, 14, 13, 12)])
def test_a_sorted_sheet_is_no_contents_page(ratings):
    names = ["Low Cunning", "High Spirits", "Hard Head", "Base Instincts", "Minor Magic", "Dead Shot"]
    text = "\n".join(f"{name} {rating}" for name, rating in zip(names, ratings, strict=True))
    assert cast(read_text(f"Oda\n{text}")) == {"Oda": dict(zip(names, ratings, strict=True))}


def test_two_ratings_under_a_name_are_a_block_in_a_book():
    assert cast(read_text("\n\n".join([*RULES, "### Ulf\nSteal 5M\nRun 17"]))) == {
        "Ulf": {"Steal": 25, "Run": 17}
    }


def test_a_long_story_under_a_name_is_no_book():
    reading = read_text("\n\n".join(["Name: Ulf", *[PROSE] * 70, "Steal 5M"]))
    assert (cast(reading), reading.hidden) == ({"Ulf": {"Steal": 25}}, set())
    assert reading.characters[0].description.count("miller") == 70


def test_heroes_with_the_same_subheadings_keep_their_names():
    sheet = (
        "{}\n\nEarly Life\nShe herded sheep.\n\nWhat You Want\nYou want the farm back.\n\nAbilities\nSpy 5M"
    )
    assert list(cast(read_text("\n\n".join(map(sheet.format, ("Ketha", "Dorna")))))) == ["Ketha", "Dorna"]


def test_ratings_after_prose_on_other_matters_are_a_doubt():
    assert 6 in doubted_lines(read_text(f"Ulf\nSteal 5M\n\n{PROSE}\n\nClimb 16"))
