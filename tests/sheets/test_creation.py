from hqwidgets.rules.editions.settings import Settings
from hqwidgets.rules.growth.creation import budget
from hqwidgets.rules.sheet.character import Ability, Character

HERO = Character(
    "Maren",
    (
        Ability("Trader", 18),
        Ability("Haggle", keyword="Trader", bonus=6),
        Ability("Weigh", 20, keyword="Trader"),
        Ability("Swim", 19),
        Ability("Sing", 12),
        Ability("Shy"),
        Ability("Greedy", 40, flaw=True),
    ),
)


def test_keywords_start_at_17():
    counted = budget(HERO, Settings.of("lite"))
    assert (counted.spent, counted.allowed, counted.warnings) == (1 + 6 + 2 + 6, 20, [])
    assert [counted.starting[label] for label in ("Trader", "Haggle", "Weigh", "Swim")] == [17, 0, 18, 13]


def test_the_one_ability_at_17_is_the_highest():
    counted = budget(HERO, Settings.of("hq2"))
    assert (counted.starting["Swim"], counted.starting["Trader"], counted.spent) == (17, 13, 5 + 6 + 2 + 2)


def questworlds(*abilities):
    return budget(Character("Maren", abilities), Settings.of("questworlds"))


TRADER = Ability("Trader", 18), Ability("Haggle", keyword="Trader", bonus=5)


def test_questworlds_gives_two_at_15_and_breakouts_at_5():
    counted = questworlds(*TRADER, Ability("Swim", 19), Ability("Sing", 12), Ability("Greedy", flaw=True))
    assert (counted.spent, counted.warnings) == (3 + 4 + 2, [])
    assert counted.starting == {"Trader": 15, "Haggle": 5, "Swim": 15, "Sing": 10}
    assert counted.rule.endswith("not past 5M.")


def test_questworlds_caps_a_rating_at_5m_and_not_a_breakouts_total():
    assert questworlds(Ability("Trader", 25), TRADER[1]).warnings == []
    assert questworlds(Ability("Trader", 26)).warnings == [
        "Trader is above 5M, the most for a new character."
    ]


def test_points_cannot_raise_a_breakout():
    counted = questworlds(TRADER[0], Ability("Haggle", keyword="Trader", bonus=8))
    assert counted.spent == 3 and "Points cannot raise a breakout" in counted.warnings[0]


def test_one_breakout_at_10_is_free_and_takes_the_place_of_the_second_15():
    keen, sly = (Ability(name, keyword="Trader", bonus=10) for name in ("Keen", "Sly"))
    counted = questworlds(TRADER[0], keen, Ability("Swim", 15))
    assert (counted.spent, counted.warnings) == (3 + 5, [])
    assert questworlds(TRADER[0], keen, sly).warnings[0].startswith("Sly is at +10")


def test_a_sidekick_has_a_budget_of_its_own_and_takes_one_slot():
    def bran(spear):
        return [Ability(n, r, follower="Bran") for n, r in (("Spear", spear), ("Cook", 12), ("Ride", 10))]

    own = [Ability(f"Knack {n}", 10) for n in range(11)]
    assert (questworlds(*own, *bran(23)).spent, questworlds(*own, *bran(23)).warnings) == (0, [])
    assert "more than a sidekick’s" in questworlds(*own, *bran(24)).warnings[0]
    assert questworlds(*own, TRADER[0], *bran(15)).warnings == ["There are 13 abilities, and 12 is the most."]


def test_three_flaws_may_be_chosen_and_a_keywords_are_extra():
    flaws = [Ability(f"Vice {n}", flaw=True) for n in range(4)]
    assert questworlds(*TRADER, *flaws[:3], Ability("Cheap", keyword="Trader", flaw=True)).warnings == []
    assert questworlds(*TRADER, *flaws).warnings == ["There are 4 flaws, and 3 is the most."]


def test_over_spending_is_a_warning():
    assert budget(HERO.with_changed("Swim", rating=25), Settings()).warnings == [
        "21 points are spent, which is 1 more than the 20 allowed.",
        "Swim has 12 points on it, and 10 is the most on one ability.",
    ]
