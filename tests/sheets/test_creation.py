from hqwidgets.rules.character import Ability, Character
from hqwidgets.rules.settings import Settings
from hqwidgets.sheets import budget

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


def test_questworlds_gives_two_at_15_and_breakouts_at_5():
    counted = budget(HERO, Settings.of("questworlds"))
    assert (counted.spent, counted.starting["Haggle"], counted.starting["Sing"]) == (3 + 1 + 4 + 2, 5, 10)
    assert counted.rule.endswith("with nothing above 5M.")


def test_questworlds_warns_above_5m():
    counted = budget(HERO.with_changed("Haggle", bonus=8), Settings.of("questworlds"))
    assert counted.warnings == ["Haggle is above 5M, the most for a new character."]


def test_over_spending_is_a_warning():
    assert budget(HERO.with_changed("Swim", rating=25), Settings()).warnings == [
        "21 points are spent, which is 1 more than the 20 allowed.",
        "Swim has 12 points on it, and 10 is the most on one ability.",
    ]
