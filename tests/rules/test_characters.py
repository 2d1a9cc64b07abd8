"""Ratings, sheets, presets, and the sums and consequences that follow from them."""

import pytest

from hqwidgets.rules.aftermath.consequence import d20_consequence
from hqwidgets.rules.contest.frame import Augment, Entry, Frame
from hqwidgets.rules.editions.settings import PRESETS, Settings
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.lineup import line_up
from hqwidgets.rules.outcome import LEVELS, Outcome
from hqwidgets.rules.sheet.character import Ability, Character
from hqwidgets.rules.sheet.condition import Condition
from hqwidgets.rules.sheet.rating import Rating

ANN = Character(
    "Ann",
    (
        Ability("Talk", 25),
        Ability("Charm", 25),
        Ability("Bluff", 14),
        Ability("Sing"),
        Ability("Rash", 17, flaw=True),
    ),
    conditions=(Condition("Lame", percent=-50),),
)


def total(rules, ability="Talk", helped=(), **choices):
    entry = Entry("Ann", 0, ability, augments=tuple(Augment("Ann", *each) for each in helped), **choices)
    wall = Entry("Wall", 1, resistance=14)
    sheets = {"Ann": ANN, "Wall": wall.bare_sheet()}
    return line_up(Frame("d20", entries=(entry, wall)), sheets, PRESETS[rules], ["Ann"])["Ann"].rating


@pytest.mark.parametrize(
    ("number", "written"), [(20, "20"), (21, "1W"), (25, "5W"), (40, "20W"), (41, "1W2"), (45, "5W2")]
)
def test_ratings_wrap(number, written):
    assert str(Rating(number)) == written and Rating.parse(written.replace("W", "m")) == number


@pytest.mark.parametrize("written", ["", "W", "0W", "21W", "5W0", "1.5", "1000"])
def test_what_is_not_a_rating_is_refused(written):
    with pytest.raises(Refused):
        Rating.parse(written)


def test_abilities_under_a_keyword():
    under = (Ability("Nails", keyword="Smith", bonus=2), Ability("Bellows", keyword="Smith", bonus=0))
    smith = Character("Bo", (Ability("Smith", 17), *under, Ability("Swords", 15, keyword="Smith")))
    assert [each.rating for each in smith.with_changed("Smith", rating=20).abilities] == [20, 22, 20, 15]


def test_resting_clears_boxes_and_points_cannot_be_overspent():
    assert ANN.with_changed("Talk", checked=True).rested() == ANN
    with pytest.raises(Refused):
        ANN.spending(1)


def test_ruling_an_unrated_ability_counts_as_a_new_one():
    assert (total("lite", "Sing"), total("questworlds", "Sing")) == (13, 10)


@pytest.mark.parametrize(
    ("rules", "board", "ties", "hero_points", "augment", "no_ability"),
    [
        ("lite", "coins", "instigator", 1, 3, 6),
        ("hq1", "d20", "lowest", 1, 3, 6),
        ("hq2", "d20", "lowest", None, 5, 6),
        ("glorantha", "d20", "highest", None, 5, 6),
        ("questworlds", "d20", "highest", 1, 5, 5),
    ],
)
def test_presets(rules, board, ties, hero_points, augment, no_ability):
    settings = Settings.of(rules)
    assert (settings.board, settings.ties, settings.hero_point_limit) == (board, ties, hero_points)
    assert (total(rules, helped=[["Charm"]]), total(rules, None)) == (25 + augment, no_ability)


def test_how_many_augments_and_how_strong():
    assert total("hq1", helped=[["Charm"], ["Bluff"]]) == 29
    assert total("questworlds", helped=[["Bluff", True]]) == 35
    for rules, helped in (("hq2", [["Charm"], ["Bluff"]]), ("lite", [["Talk"]])):
        with pytest.raises(Refused, match="augment"):
            total(rules, helped=helped)


def test_ruling_a_flaw_counts_against_its_side_and_not_towards_the_limit():
    assert total("hq2", helped=[["Charm"], ["Rash"]]) == 25 + 5 - 3


def test_ruling_a_percentage_is_of_the_abilitys_own_rating():
    assert total("hq1", conditions=("Lame",), modifier=10) == 25 - 13 + 10


def test_named_resistances():
    assert list(PRESETS["hq2"].resistances.values()) == [6, 8, 14, 20, 23, 54]
    assert list(PRESETS["questworlds"].resistances.values()) == [0, 0, 0, 5, 10, 15, 20, 25, 30]
    assert list(PRESETS["glorantha"].resistances.values()) == [6, 8, 14, 20, 34, 54]


@pytest.mark.parametrize(
    ("presets", "word", "effects"),
    [
        (("lite", "hq1"), "defeat", ["−1", "−10%", "−50%", "out"]),
        (("lite", "hq1"), "victory", [None] * 4),
        (("hq2", "glorantha"), "defeat", ["−3", "−6", "a bump down", "out"]),
        (("hq2", "glorantha"), "victory", [None, "+3", "+6", "+9"]),
        (("questworlds",), "defeat", ["−5", "−10", "−15", "−20", "−20"]),
        (("questworlds",), "victory", ["+5", "+10", "+15", "+20", "+20"]),
    ],
)
def test_consequences(presets, word, effects):
    for settings in map(Settings.of, presets):
        names = (
            [f"{word}_{n}" for n in range(5)] if settings.counted else [f"{level}_{word}" for level in LEVELS]
        )
        proposals = [d20_consequence(ANN, Outcome(name), settings, "the toll") for name in names]
        assert [
            each and ("out" if each.out_of_play else each.condition.effect) for each in proposals
        ] == effects
        assert d20_consequence(ANN, Outcome("tie"), settings, "the toll") is None


def test_a_bare_ability_shares_its_keywords_rating():
    smith = Character("Brannoc", (Ability("Smith", 35), Ability("Shoeing", keyword="Smith")))
    assert [each.rating for each in smith] == [35, 35]
    assert smith.with_changed("Smith", rating=36)["Shoeing"].rating == 36
