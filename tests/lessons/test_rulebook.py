"""The rules in words follow a table's settings."""

import pytest

from hqwidgets import Refused, Settings
from hqwidgets.campaign.story.rulebook import rule
from hqwidgets.lessons.summary import summary_page

PRESETS = ("lite", "hq1", "hq2", "glorantha", "questworlds")
TOPICS = ("coins", "endings", "coup", "d20", "ties", "masteries", "questworlds", "group", "scored", "wagered")
TOPICS += ("modifiers", "flaws", "recovery", "plot", "communities", "tactics", "experience")


@pytest.mark.parametrize("preset", PRESETS)
def test_every_why_has_a_rule_and_the_summary_its_notice(preset):
    settings = Settings.of(preset)
    for text in (*(rule(topic, settings)["html"] for topic in TOPICS), page := summary_page(settings)):
        assert len(text) > 100 and "$" not in text and "None" not in text
    assert all(words in page for words in ("Simon Hibbs", "Darran Sims", "Moon Design", "TX 9-307-067"))


@pytest.mark.parametrize(
    ("topic", "settings", "words"),
    [
        ("ties", Settings(), "whoever started the contest</strong> wins a Marginal Victory"),
        ("ties", Settings(double_fumble="instigator"), "Two Fumbles go to whoever started it"),
        ("ties", Settings.of("questworlds"), "higher die</strong> wins at degree 0"),
        ("coins", Settings(ability_gives="toss"), "one more toss"),
        ("coins", Settings.of("questworlds"), "1 Story Point"),
        ("d20", Settings(), "<td><strong>Fumble</strong></td>\n<td>Complete Defeat</td>"),
        ("d20", Settings(), "<td>−50%</td>"),
        ("d20", Settings.of("hq2"), "a fifth of its rating, with at most 1"),
        ("d20", Settings.of("hq2"), "<td>+9</td>"),
        ("questworlds", Settings.of("questworlds"), "punishing 5M"),
        ("questworlds", Settings(), "exactly on it"),
        ("masteries", Settings(hero_point_limit=0), "spends no Hero Points"),
        ("masteries", Settings(notation="M"), "45 is 5M2"),
        ("tactics", Settings.of("glorantha"), "against 14, 20, 14W"),
        ("tactics", Settings.of("questworlds", resistance=15), "against 15, 20, 5M"),
        ("experience", Settings.of("questworlds", advance_cost=5), "costs 5"),
        ("experience", Settings.of("questworlds", improvement="milestones"), "at each milestone"),
        ("heroes", Settings.of("questworlds"), "afresh with <strong>Story Points</strong>, 1 for each hero"),
        ("scored", Settings.of("questworlds"), "scores 1 fewer and concedes 2 fewer"),
    ],
)
def test_a_rule_follows_the_settings(topic, settings, words):
    assert words in rule(topic, settings)["html"]


def test_a_summary_holds_only_what_its_table_plays():
    lite, quest = (summary_page(Settings.of(each)) for each in ("lite", "questworlds"))
    assert not any(words in lite for words in ("XP", "parting shot", "Communities", "stretch"))
    assert not any(words in quest for words in ("Hero Point", "Fumble", "bump", "Victory Point"))
    assert "Victory Point" in summary_page(Settings.of("questworlds", board="coins"))


def test_an_unknown_topic_is_refused():
    with pytest.raises(Refused, match="no rule"):
        rule("chess", Settings())
