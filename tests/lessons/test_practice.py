"""Practice against the computer, the quiz and the sandbox."""

import json
import random
from collections import Counter

import pytest

from hqwidgets import Ability, Character, Refused, Settings, read_character
from hqwidgets.campaign import NARRATOR, SCREEN, Seat, keeper_of
from hqwidgets.lessons.practice import practice_of
from hqwidgets.lessons.quiz import question_of, topic_of
from hqwidgets.lessons.sandbox import coin_trials, d20_trials
from hqwidgets.lessons.tutor import Tutor
from tests.campaign.cast import TOBIN
from tests.soaks import soak

LITE = Settings()
PIP = Character("Pip", (Ability("Duck", category="physical"), Ability("Trip", category="physical")))


def contest(game):
    return game["views"][-1]["bout"]["contest"]


def moves(game):
    return [f"{each['verb']} {each['choice']}".strip() for each in contest(game)["offers"]]


def played_out(choose, hero, level, seed, settings=LITE):
    made = []
    while not (game := practice_of(hero, level, seed, made, settings))["done"]:
        assert game["hint"]
        made = [*made, choose(game)]
    return game


@pytest.mark.parametrize("gives", ["point", "toss"])
@pytest.mark.parametrize("level", ["easy", "best"])
@pytest.mark.parametrize(
    "hero", [TOBIN, read_character("Wrestler: Shove 13"), Character("A: B", PIP.abilities)]
)
def test_any_hero_can_play_any_moves_to_an_end(hero, level, gives):
    for seed in range(soak(1, 3)):
        pick = random.Random(seed).choice
        game = played_out(
            lambda game, pick=pick: pick(moves(game)), hero, level, seed, Settings(ability_gives=gives)
        )
        assert contest(game)["outcome"] and not contest(game)["offers"]


def test_the_review_finds_no_fault_with_one_who_takes_every_hint():
    def as_hinted(game):
        free = [each["choice"] for each in contest(game)["offers"] if each.get("note") == "free"]
        if "should use" in game["hint"]:
            return f"offer {(free or ['Duck'])[0]}"
        return "pass" if "pass" in moves(game) else moves(game)[0]

    reviews = [each for seed in range(6) for each in played_out(as_hinted, PIP, "best", seed)["review"]]
    assert reviews and all(each["best"] for each in reviews)


def test_the_review_faults_passing_into_a_certain_defeat():
    def passing(game):
        return "pass" if "pass" in moves(game) else moves(game)[0]

    reviews = [each for seed in range(6) for each in played_out(passing, PIP, "best", seed)["review"]]
    fatal = [each for each in reviews if "held back:</strong> 0.0% to win and 100.0% to lose" in each["text"]]
    assert fatal and not any(each["best"] for each in fatal)


def test_an_ability_that_does_not_fit_costs_nothing_and_says_so():
    hero = PIP.with_ability(Ability("Sing", category="social"))
    tossed, offered = (
        practice_of(hero, "easy", 1, made, LITE) for made in (["toss"], ["toss", "offer Sing"])
    )
    assert "Sing not relevant" in offered["objection"]
    assert offered["views"][-1]["sheets"] == tossed["views"][-1]["sheets"]


@pytest.mark.parametrize("made", [["pass"], ["toss", "rule relevant"], ["buy Fly"], ["settle"], [""]])
def test_a_move_that_is_not_the_learners_is_refused(made):
    with pytest.raises(Refused):
        practice_of(PIP, "easy", 1, made, LITE)


def test_practice_shows_a_player_only_their_own_hero_and_changes_nothing(game):
    keeper = keeper_of(game)
    keeper.do("keep_secrets", {"who": "Maren", "secrets": "She is the heir"})
    before, tutor = game.export(), Tutor(keeper, Seat("player", 1), seed=1)
    assert tutor.answer("course", {})["heroes"] == ["Maren"]
    for hero in ("Maren", "Tobin Ash", "Marsh Hag"):
        sent = json.dumps(
            tutor.answer("practice", {"hero": hero, "level": "best", "seed": 1, "made": ["toss"]})
        )
        assert ("Drive Mules" in sent) == (hero == "Maren")
        assert not any(secret in sent for secret in ("the heir", "Weather Lore", "Marsh Hag"))
    assert game.export() == before


def test_the_narrator_can_practise_with_any_hero_and_the_screen_with_none(game):
    heroes = [Tutor(keeper_of(game), seat, 1).answer("course", {})["heroes"] for seat in (NARRATOR, SCREEN)]
    assert heroes == [["Maren", "Tobin Ash", "Ysolde Fenwalker"], ["Maren"]]


@pytest.mark.parametrize("rules", ["lite", "questworlds"])
def test_every_quiz_question_has_one_right_answer_and_a_reply_to_each_other(rules):
    settings, titles = Settings.of(rules), set()
    for number in range(soak(14, 42)):
        question = question_of(5, number, (), [], settings)
        tries = [question_of(5, number, (), [choice], settings) for choice in question["choices"]]
        replies = {each["reply"] for each in tries if not each["done"]}
        assert len(replies) == len(tries) - 1 >= 2
        titles.add(question["title"])
    assert ("Degrees" in titles, "Reading a die" in titles) == (rules == "questworlds", rules == "lite")


def test_a_missed_topic_returns_until_it_is_answered():
    missed = topic_of(5, 0, (), LITE)
    assert topic_of(5, 3, (), LITE) != missed
    assert topic_of(5, 3, {0}, LITE) == topic_of(5, 6, {0, 3}, LITE) == missed
    assert topic_of(5, 6, {0}, LITE) != missed


def test_a_questworlds_table_is_quizzed_on_its_own_rules_alone():
    topics = {topic_of(1, number, (), Settings.of("questworlds")) for number in range(20)}
    assert topics == {"successes", "degree", "modifiers", "recovery", "experience"}


def shares(run):
    return {run["odds"]["outcomes"][place]["label"]: n / 1000 for place, n in Counter(run["trials"]).items()}


def test_a_thousand_contests_come_near_the_known_odds():
    rolled = shares(d20_trials("14", "14", LITE, seed=1))
    assert sum(share for label, share in rolled.items() if "Victory" in label) == pytest.approx(
        0.7425, abs=0.04
    )
    assert shares(coin_trials((0, 0), LITE, seed=1))["Minor Victory"] == pytest.approx(0.5, abs=0.04)
    assert shares(coin_trials((1, 0), LITE, seed=1))["Minor Victory"] > 0.4


@pytest.mark.parametrize("gives", ["point", "toss"])
def test_tossed_contests_and_exact_odds_agree(gives):
    run = coin_trials((2, 1), Settings(ability_gives=gives), seed=2)
    for each in run["odds"]["outcomes"]:
        assert shares(run).get(each["label"], 0) == pytest.approx(each["chance"], abs=0.04)
