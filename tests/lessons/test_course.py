"""Every lesson, played through with right and wrong answers."""

import re

import pytest

from hqwidgets import LESSONS, Refused
from hqwidgets.lessons.screens import check, screen_of
from hqwidgets.lessons.script import parse, script_of

# What a learner does on each screen, worked out by hand from the rules page: an answer, or a list of moves.
RIGHT = {
    "hero": [[], ["buy Juggle"], "Pip"],
    "coins": ["2", ["toss"], "1", ["offer Tall Tales"]],
    "abilities": [
        "Its box",
        "1 Hero Point",
        "Its box and 1 Hero Point",
        "It cannot be used",
        ["rule relevant"],
        ["rule marginal"],
    ],
    "endings": ["Minor Defeat", "3", "Major Defeat", "Its box and 1 Hero Point", "Stalemate"],
    "allies": ["3 : 0", "Complete Victory", ["coup", "toss"], "Minor Defeat"],
    "d20": [["roll"], "Success", "Major Victory", "Minor Defeat"],
    "ties": ["Marginal Defeat", ["ties instigator"], "Marginal Victory", "Marginal Defeat", "Tie"],
    "lower": ["Marginal Defeat"],
    "higher": ["Marginal Defeat"],
    "masteries": ["45", "Success", "Minor Victory", ["spend"], ["pass"]],
    "questworlds": ["Victory, degree 2", "Defeat, degree 0", "Victory, degree 1"],
    "augments": ["18", "20", "1"],
    "modifiers": ["20", "10", "−10", "Victory, degree 0"],
    "fortunes": ["3", "20", "10"],
    "advancement": [
        "10",
        ['advance {"picks": [{"kind": "keywords"}, {"kind": "drop_flaw", "ability": "Proud"}]}'],
    ],
    "sequences": ["0 : 3", "0 : 1", "The contest goes on"],
    "group": [["roll"], "3 : 2"],
    "scored": ["2 : 0", ["stance risky", "roll"]],
    "wagered": ["8", "25"],
    "healing": ["Impaired", "Hurt"],
    "climax": ["Nothing", "Hurt"],
    "chained": ["3", "5"],
}
SCREENS = [(name, number, right) for name in RIGHT for number, right in enumerate(RIGHT[name])]
QUESTIONS = [each for each in SCREENS if isinstance(each[2], str)]
TASKS = [each for each in SCREENS if isinstance(each[2], list)]


def test_every_screen_of_the_course_is_played_here():
    assert {name: len(script_of(name).screens) for name in LESSONS} == {k: len(v) for k, v in RIGHT.items()}


@pytest.mark.parametrize(("name", "number", "right"), QUESTIONS)
def test_each_wrong_answer_has_its_own_reply_and_the_right_one_tells_why(name, number, right):
    script = script_of(name)
    opening = screen_of(script, number)
    assert not opening["done"] and "why" not in opening
    wrong = [screen_of(script, number, [each]) for each in opening["choices"] if each != right]
    assert len({each["reply"] for each in wrong}) == len(script.screens[number].mistakes) >= 2
    assert all(not each["done"] and each["views"] == opening["views"] for each in wrong)
    answered = screen_of(script, number, [right])
    assert answered["done"] and answered["why"] and "{" not in answered["why"]


@pytest.mark.parametrize(("name", "number", "moves"), TASKS)
def test_a_task_waits_for_each_move_and_answers_each_wrong_one(name, number, moves):
    script = script_of(name)
    for count in range(len(moves)):
        assert not screen_of(script, number, moves[:count])["done"]
    for mistake, reply in script.screens[number].mistakes.items():
        refused = screen_of(script, number, [mistake])
        assert refused["made"] == [] and reply[:20] in refused["reply"]
        assert screen_of(script, number, [mistake, *moves])["done"]
    assert screen_of(script, number, moves)["done"]


def contest(screen):
    return screen["views"][-1]["bout"]["contest"]


def test_the_board_gives_no_answer_away_and_offers_no_move_until_it_is_given():
    asked = contest(screen_of(script_of("coins"), 2))
    assert (asked["why"], asked["offers"], asked["board"]["coins"]) == ("", [], (2, 2))
    assert contest(screen_of(script_of("coins"), 2, ["1"]))["board"]["coins"] == (2, 1)


def test_a_learner_cannot_choose_scripted_dice():
    assert contest(screen_of(script_of("d20"), 0, ["roll 1 20"]))["board"]["throw"]["faces"] == (9, 16)


def test_the_400_rolls_match_the_known_counts():
    screen = screen_of(script_of("ties"), 1, ["ties instigator"])
    wins = {each["ties"]: sum(rank > 0 for rank in each["grid"]["ranks"]) for each in screen["rolls"]}
    assert wins == {"lowest": 190, "highest": 190, "instigator": 297}
    assert "from 47.5% to 74.25%" in screen["why"]


LEAP = """
title = "Leap"
[[screens]]
contest = { first = "Pip: Leap 17", second = "The gap: 14", ties = "lowest" }
ask = "How does it end? <img src=x> ![](http://example.invalid/a.png)"
moves = "roll 8 4"
answer = "{outcome}"
mistakes = { "Marginal Victory" = "No.", "Marginal Defeat" = "No." }
"""


@pytest.mark.parametrize(("ties", "right"), [("lowest", "Marginal Defeat"), ("highest", "Marginal Victory")])
def test_the_rules_decide_which_choice_is_right(ties, right):
    script = parse(LEAP.replace("lowest", ties))
    assert [each for each in screen_of(script, 0)["choices"] if screen_of(script, 0, [each])["done"]] == [
        right
    ]


def test_prose_can_load_nothing():
    assert "<img" not in screen_of(parse(LEAP), 0)["ask"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Leap"', "Leap", "Line 2"),
        pytest.param('"Leap"', "[" * 5_000 + "]" * 5_000, "nested too deeply", id="deep"),
        ("ask =", "aks =", "`aks`"),
        ("ties =", "tise =", "`tise`"),
        ("roll 8 4", "toss heads tails", "Screen 1: “toss heads tails” is not a move"),
        ("roll 8 4", "roll 8 40", "from 1 to 20"),
        ("{outcome}", "{outcom}", "is not a fact"),
        ("{outcome}", "{result: third}", "does not take"),
        ('"No."', '"{score}"', "has a score"),
        ('answer = "{outcome}"', "", "`ask` with `answer`"),
        ("Pip: Leap 17", "Pip: 17", "Give Pip an ability"),
        ("contest = {", "# {", "needs a contest"),
        ("contest = {", 'contest = "gap" # {', "no contest called “gap”"),
    ],
)
def test_a_faulty_script_is_refused_with_the_reason(old, new, complaint):
    with pytest.raises(Refused, match=re.escape(complaint)):
        check(parse(LEAP.replace(old, new)))
