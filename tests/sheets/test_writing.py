import csv
import io

import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hqwidgets.rules.editions.settings import Settings
from hqwidgets.rules.sheet.character import CATEGORIES, Ability, Career, Character
from hqwidgets.rules.sheet.condition import Condition
from hqwidgets.rules.text import sanitised
from hqwidgets.sheets import read_file, read_text
from hqwidgets.sheets.plain import to_text
from hqwidgets.sheets.printing import to_html
from hqwidgets.sheets.spreadsheets import to_csv, to_xlsx
from tests.soaks import soak

AWKWARD = [
    *("Flaws", "Hero Points", "Name", "Tactics", "Physical", "Out of Play", "Warrior Keyword", "Ability"),
    *("Catch 22", "5W", "+3", "=SUM(A1)", "-x", "@home", "'=a", "[x] Done", "*Bold*", "<b>", "a, b", '"Q"'),
    *("Speak: Cant", "He is the one", "Hi there", "Skills Galore", "Sword at", "Old (Friend)", "Page", "W"),
    *("Top", "None", "Categories", "The Gang", "Fight-", "Okay then", "Secret", "Hidden from Players"),
    *("XP", "GM", "Spy (GM only)", "Kind. GM: a spy", "Referee", "Sum"),
]
words = st.sampled_from(
    ["Haggle", "Swim", "Old", "of", "the", "is", "Magic", "and", "Épée", "17", "Age", "-"]
)
names = st.one_of(
    st.sampled_from(AWKWARD), st.lists(words, min_size=1, max_size=5).map(" ".join), st.text(max_size=8)
).filter(lambda name: sanitised(name).split())
prose = st.one_of(st.just(""), st.lists(st.one_of(names, st.just("")), max_size=3).map("\n".join))
categories = st.sampled_from(CATEGORIES)


@st.composite
def characters(draw):
    followers = st.sampled_from([None, None, draw(names)])
    abilities, keywords = {}, []
    for name in draw(st.lists(names, max_size=6)):
        keyword = draw(st.sampled_from([None, *keywords]))
        ability = Ability(
            name,
            draw(st.none() | st.integers(-30, 400)),
            draw(st.none() | categories),
            is_keyword=draw(st.booleans()),
            keyword=keyword,
            bonus=draw(st.none() | st.integers(-30, 30)) if keyword else None,
            flaw=draw(st.booleans()),
            follower=draw(followers),
            checked=draw(st.booleans()),
            note=draw(prose),
            shift=draw(st.sampled_from([0, 0, 0, -5])),
        )
        if abilities.setdefault(ability.label.casefold(), ability) is ability and not keyword:
            keywords.append(ability.label)
    condition = st.builds(
        Condition, names, st.integers(-9, 9), st.sampled_from([0, -10, 50]), st.booleans(), st.booleans()
    )
    counts = st.sampled_from([0, 0, 1, 30])
    taught = (
        st.lists(st.sampled_from([x.label for x in abilities.values()]), max_size=2)
        if abilities
        else st.just([])
    )
    career = st.builds(
        Career,
        st.lists(names, max_size=2).map(tuple),
        counts,
        counts,
        st.tuples(counts, counts),
        taught.map(tuple),
    )
    return Character(
        draw(names | st.just("")),
        tuple(draw(st.permutations(list(abilities.values())) | st.just(list(abilities.values())))),
        draw(st.none() | st.integers(0, 999)),
        description=draw(prose),
        notes=draw(prose),
        secrets=draw(prose),
        conditions=tuple(draw(st.lists(condition, max_size=2))),
        downgraded=tuple(draw(st.lists(categories, unique=True))),
        out_of_play=draw(st.booleans()),
        xp=draw(counts),
        career=draw(career),
    )


@settings(derandomize=True, max_examples=soak(40, 150), deadline=None, database=None, phases=[Phase.generate])
@given(st.lists(characters(), max_size=3), st.sampled_from("WM"))
def test_text_reads_back_unchanged(party, notation):
    read = read_text(text := to_text(party, notation)).characters
    assert to_text(read, notation) == text  # which shows a fault more plainly than the line below
    assert read == party


def test_a_name_like_a_clause_reads_back_with_its_tags():
    oda = Character("Oda", (Ability("is Always Late", None, "social", is_keyword=True, flaw=True),))
    assert read_text(to_text([oda])).characters == [oda]


def test_an_odd_name_reads_back_after_another_sheet():
    party = [Character(name, (Ability("Sail", 17),)) for name in ("", "¼c")]
    assert read_text(to_text(party)).characters == party


def test_a_note_that_looks_secret_reads_back_as_a_note():
    oda = Character("Oda", (Ability("Sail", 17, note="Spy (GM only)"),))
    assert read_text(to_text([oda])).characters == [oda]


MAREN = Character(
    "Maren",
    (
        Ability("Trader", 17, "social"),
        Ability("Haggle", keyword="Trader", bonus=8, checked=True),
        Ability("Weigh", keyword="Trader", bonus=0),
        Ability("Honest Face", note="Not with family"),
        Ability("Greedy", 41, flaw=True),
        Ability("Kick", 15, follower="Mule"),
    ),
    3,
    description="Born on the road.",
    secrets="Owes the guild",
    conditions=(Condition("Limping", -3),),
    downgraded=("physical",),
)


def test_an_ordinary_sheet_is_plain_and_reads_back_without_doubts():
    text = to_text([MAREN], "M")
    assert text.splitlines() == [
        "# Maren",
        "Hero Points: 3",
        "Description: Born on the road.",
        "Narrator's Notes: Owes the guild",
        "Condition: Limping (-3)",
        "Downgraded: physical",
        "",
        "- Trader 17 (keyword, social)",
        "  - [x] Haggle +8",
        "  - Weigh",
        "- Honest Face",
        "  Note: Not with family",
        "- Greedy 1M2 (flaw)",
        "",
        "## Follower: Mule",
        "- Kick 15",
    ]
    reading = read_text(text)
    assert (reading.characters, reading.guesses, reading.unread) == ([MAREN], [], [])


@pytest.mark.parametrize(("name", "write"), [("party.csv", to_csv), ("party.xlsx", to_xlsx)])
def test_spreadsheets_read_back_unchanged(name, write):
    awkward = Character("=Bob", tuple(Ability(each, 13) for each in AWKWARD), notes="One\nTwo, 3")
    low = Character(
        "@Low", (Ability("Limp", -2), Ability("-Hop", keyword="Limp"), Ability("+1", 3, keyword="Limp"))
    )
    career = Career(("Haggle rises to 5W.", "Gains Row 10."), 20, 1, (2, 3), ("Row",))
    grown = Character("Pell", (Ability("Row", 10, shift=-5), Ability("Total", 12)), xp=7, career=career)
    party = [MAREN, awkward, low, grown, Character("Nobody")]
    assert read_file(name, write(party)).characters == party


def test_no_cell_is_a_formula():
    party = [Character("=Bob", tuple(Ability(name, 13) for name in ("=1+1", "+A", "-B", "@C")))]
    rows = to_csv(party).decode("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [["'=Bob", f"'{n}"] for n in ("=1+1", "+A", "-B", "@C")]
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(party))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][:2]] == [("=Bob", "s"), ("=1+1", "s")]


def test_a_printed_sheet_has_a_box_an_ability_and_no_secrets():
    page = to_html([MAREN], Settings.of("questworlds"))
    assert page.count('class="box"') == 6 + 3  # and three lines to write on
    assert all(text in page for text in ("1M2", "Story Points", "Follower: Mule", "Limping (−3)"))
    assert "Owes the guild" not in page


def test_a_printed_sheet_escapes_text_and_loads_nothing():
    tag = "<script>"
    ability = Ability(tag, follower=tag, note=tag)
    hero = Character(tag, (ability,), description=tag, notes=tag, conditions=(Condition(tag),))
    page = to_html([hero, MAREN], Settings(), {tag: "portrait.png", "Maren": "data:image/png;base64,AAAA"})
    assert tag not in page
    assert page.count("<img") == page.count('<img src="data:image/png;base64,AAAA"') == 1


def test_a_name_that_ends_like_a_number_comes_back_from_a_workbook():
    unit = Character("Unit 2.0", (Ability("Protocol 3.0", 15),))
    [again] = read_file("unit.xlsx", to_xlsx([unit])).characters
    assert (again.name, again.abilities[0].name) == ("Unit 2.0", "Protocol 3.0")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_starts_a_formula_whatever_a_csv_is_split_on(delimiter):
    written = to_csv([Character("x;=5+5;", (Ability("Swim", 15),), notes="a\t=1\n@b;-2")])
    cells = [
        cell
        for row in csv.reader(io.StringIO(written.decode("utf-8-sig")), delimiter=delimiter)
        for cell in row
    ]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert read_file("x.csv", written).characters[0].name == "x;=5+5;"
