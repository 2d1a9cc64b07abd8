"""What holds of any text: no rating is lost, no prose is invented into abilities, and no secret shows."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hqwidgets.rules.editions.settings import Settings
from hqwidgets.sheets import read_text
from hqwidgets.sheets.printing import to_html
from tests.sheets.readings import cast
from tests.soaks import soak

seeded = settings(derandomize=True, max_examples=soak(60, 300), deadline=None, database=None)

WORDLESS = [
    "",
    "",
    "Flaws",
    "## Magic",
    "Followers:",
    "Background",
    "Equipment",
    "Tobin Ash",
    "Page 1 of 2",
    "--",
]
#: Each has a place for a name and for a rating.
SHAPES = [
    *("{} {}", "- {} {}", "  {}: {}", "{} ({})", "| {} | {} |", "{}\t{}", "## {} {}", "Flaws: {} {}, Shy"),
    *(
        "She has {} {} and she knows it.",
        "Notes: {} {}",
        "Run 13 (was {} {})",
        "GM only: {} {}",
        "Player: {} {}",
    ),
    *(
        "Equipment: {} {}, rope",
        "Sing 15, {} {}; Row 14.",
        "Sing 15 - she is known for {} {} too.",
        "> {} ... {}",
    ),
    *(
        "Hi all, here is {} {}",
        "Age 31, {} {}",
        "Hero Points: 2, {} {}",
        "Session 3: raised {} to {}",
        "Name: {} {}",
    ),
    *("Benefits: {} {}", "Condition: {} {}", "{} {}:", "Sidekick: Mog ({} {})", "Run 13 ({} {}, Hide +1)"),
]
NAMES = ["Haggle", "Old Debts", "Lord of the Hills", "knots", "Épée", "Tactics: Ambush", "Wealth"]
RATINGS = {"16": 16, "18": 18, "3W": 23, "7m": 27, "9W2": 49, "11 W": 31, "29": 29}


def doubts(reading):
    return reading.guesses + reading.unread


@seeded
@given(
    st.lists(
        st.tuples(st.sampled_from(WORDLESS) | st.sampled_from(SHAPES), st.sampled_from(NAMES)), max_size=7
    ),
    st.permutations(list(RATINGS)),
)
def test_a_number_that_could_be_a_rating_becomes_one_or_a_doubt(lines, ratings):
    written = [(shape, name, rating) for (shape, name), rating in zip(lines, ratings, strict=False)]
    reading = read_text("\n".join(["Maren", *(shape.format(name, x) for shape, name, x in written)]))
    read = {each.rating for character in reading.characters for each in character}
    doubted = " ".join(each.text for each in doubts(reading))
    assert not [x for shape, _, x in written if "{" in shape and RATINGS[x] not in read and x not in doubted]


@pytest.mark.parametrize(
    "line", ["Condition: Knots 16", "Hero Points: 2, Knots 16", "Sidekick: Mog (knots 16)"]
)
def test_a_number_is_a_doubt_even_where_no_character_is_found(line):
    assert "16" in " ".join(each.text for each in doubts(read_text(f"Maren\n{line}")))


CLAUSES = [
    *("she was born by the weir", "as it turned out", "nobody believed him", "the Baron has her brother"),
    *("then came the flood", "it went badly", "they owe 30 cows to Old Wen", "in the winter of 1604", "alas"),
]
sentences = (
    st.lists(st.sampled_from(CLAUSES), min_size=2, max_size=4)
    .map(lambda x: ", ".join(x))
    .map(lambda x: f"{x[0].upper()}{x[1:]}.")
)


@seeded
@given(
    st.lists(sentences | st.sampled_from(["", "Clan Secrets:", "What Happened Next:"]), max_size=5),
    st.sampled_from(["Sailor 17", "Keywords: Sailor 17", "- Sailor 17", "Abilities\nSailor 17"]),
)
def test_words_without_a_rating_stay_text_outside_a_plain_list(prose, sheet):
    assert cast(read_text("\n".join(["Name: Maren", sheet, *prose]))) == {"Maren": {"Sailor": 17}}


TITLES = [
    "Crow Ford",
    "# Dice and Tea",
    "Friday Villain - Skell",
    "**Old Wen**",
    "## Part 2",
    "Home  Wiki  Log In",
    "Hi all,",
]


@seeded
@given(
    st.lists(st.sampled_from(TITLES), min_size=1, max_size=3, unique=True),
    st.sampled_from(["Maren", "## Maren", "**Maren**"]),
)
def test_a_name_among_other_titles_is_right_or_one_tap_away(titles, name):
    reading = read_text("\n\n".join([*titles, name, "Sailor 17\nSwim 13"]))
    offered = [
        x for each in reading.guesses if each.character == len(reading.characters) - 1 for x in each.names
    ]
    assert reading.characters[-1].name == "Maren" or "Maren" in offered


def test_text_that_may_be_abilities_offers_them():
    reading = read_text(
        "Name: Oda\nSailor 17\n\nClan Secrets:\n\nWalk on Mud\n\nNotes: she once had Knots 14."
    )
    assert [(x.name, x.rating) for each in reading.guesses for x in each.suggestions] == [
        ("Walk on Mud", None),
        ("Knots", 14),
    ]


def test_doubts_of_one_kind_come_as_one():
    [doubt] = read_text("Oda\nSailor 2\nSwim 13\nRow 3\nSing 4").guesses
    assert [(each.line, each.ability) for each in doubt.parts] == [(2, "Sailor"), (4, "Row"), (5, "Sing")]
    assert str(doubt).startswith("line 2 and 2 more: “Sailor 2 Row 3 Sing 4”")


LABELS = [
    "GM",
    "GM Notes",
    "Notes (GM)",
    "For the Narrator's eyes",
    "Narrator only",
    "Game Master's note",
    "Note to the referee",
    "Secret",
    "Keeper only",
    "Game-master",
    "Hidden agenda",
    "Spoiler",
    "Not for players",
    "Notes du MJ",
    "Nur für den Spielleiter",
]
PLACES = [
    *(
        "{}: she is the spy.",
        "**{}:** she is the spy, Sly 17, and a poisoner.",
        "- {}: the spy",
        "> {} - she is the spy.",
    ),
    *(
        "## {}\nShe is kind.\n\nShe is the spy.\n### Motives\n- The spy wants gold",
        "{}:\n- Kind\n- The spy",
        "{}\n\nShe is the spy.",
    ),
    *(
        "She is kind. {}: she is the spy.",
        "Kind 15 [{}: she is the spy]",
        "Description: Kind. {}: the spy.",
        "Kind 15. {}: the spy",
    ),
    *(
        "{}: she is kind.\nShe is also the spy.",
        "## {}\n| Ability | Rating |\n| The spy | 15 |",
        "{}:\nThe spy 15\nAge: 31, as the spy",
    ),
    *(
        "| Ability | Rating | {} |\n| Kind | 15 | the spy |",
        "| Ability | Rating | Notes |\n| Kind | 15 | {}: the spy |",
    ),
    *("| Ability | Rating |\n| Kind | 15 |\n| {} | she is the spy |", "| {} | she is the spy |"),
]


@pytest.mark.parametrize("place", PLACES)
def test_what_is_labelled_for_the_narrator_is_secret(place):
    for label in LABELS:
        [oda] = read_text(f"# Oda\nSailor 17\n\n{place.format(label)}\n\n## Flaws\nVain 13").characters
        assert "spy" in oda.secrets and "spy" not in to_html([oda], Settings()), label
        assert (oda["Sailor"].rating, oda["Vain"].flaw) == (17, True), label


@pytest.mark.parametrize(
    "line",
    [
        "The spy 15 (GM only)",
        "[GM] She is the spy.",
        "||She is the spy||",
        "Narrator’s Eyes Only!\nShe is the spy.\n",
        "The GM should know that she is the spy.",
        "[spoiler]She is\n\nthe spy[/spoiler]",
    ],
)
def test_a_line_that_is_tagged_for_the_narrator_is_secret(line):
    [oda] = read_text(f"Oda\nSailor 17\n{line}\nVain 13").characters
    assert "spy" in oda.secrets and "spy" not in to_html([oda], Settings()) and "Vain" in oda


@pytest.mark.parametrize(
    "hag", ["# Hag (GM only)", "# For the GM\n## Hag", "# Narrator's characters\nName: Hag"]
)
def test_a_character_that_is_labelled_for_the_narrator_is_hidden(hag):
    reading = read_text(f"# Oda\nSailor 17\n\n{hag}\nDrown 19, Large 14\n\n# Pell\nRow 13")
    assert (list(cast(reading)), reading.hidden) == (["Oda", "Hag", "Pell"], {"Hag"})
