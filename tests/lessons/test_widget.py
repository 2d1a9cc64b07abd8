"""The Lesson widget, and the Learn tab's way to the lessons."""

import subprocess
import sys

import pytest

import hqwidgets as hq


def ask(widget, name, /, **arguments):
    replies = []
    widget.send = replies.append
    widget._on_message(widget, {"id": "1", "ask": name, "args": arguments}, [])
    return replies[0]


def test_a_lesson_is_the_whole_course_or_one_part_of_it():
    whole, one = (ask(each, "learn.course")["result"] for each in (hq.Lesson(), hq.Lesson("ties", seed=7)))
    assert (len(whole["lessons"]), whole["alone"]) == (22, False)
    assert ([each["name"] for each in one["lessons"]], one["alone"], one["seed"]) == (["ties"], True, 7)


@pytest.mark.parametrize("make", [hq.Dashboard, lambda game: hq.Lesson(campaign=game)])
def test_the_rules_follow_the_campaign(game, make):
    widget = make(game)
    game.set_rules("glorantha")
    assert "higher die" in ask(widget, "rule", topic="ties")["result"]["html"]
    assert "HeroQuest Glorantha" in ask(widget, "learn.summary")["result"]["page"]


def test_a_bad_question_gets_a_reason():
    lesson = hq.Lesson()
    assert "has changed" in ask(lesson, "learn.lesson", name="ties", screen=99)["error"]
    assert (
        "not a rating" in ask(lesson, "learn.roll_d20s", ratings=["x", "14"], ties="lowest", seed=1)["error"]
    )


def test_mistakes_are_refused_at_once():
    with pytest.raises(hq.Refused, match="choose hero, coins"):
        hq.Lesson("tie")
    with pytest.raises(hq.Refused, match="not both"):
        hq.Lesson("ties", script="")
    with pytest.raises(TypeError, match="sead"):
        hq.Lesson(sead=1)


def test_there_is_a_picture_where_no_kernel_runs():
    assert "All 400 rolls" in hq.Lesson("ties")._picture()
    assert "Wagered contests" in hq.Lesson()._picture()


def test_a_dashboard_loads_no_lesson_until_asked():
    code = "import sys, hqwidgets as hq; hq.Dashboard(); sys.exit('hqwidgets.lessons.tutor' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
