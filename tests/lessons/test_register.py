"""The organiser's grid says only what is so, and a lesson's mistakes are told in plain words."""

from itertools import permutations

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN
from hqwidgets.campaign.model.records import Learner, Learnt
from hqwidgets.lessons import LESSONS, own
from hqwidgets.lessons.codes import code_of, learners_in
from hqwidgets.lessons.quiz import topic_of
from hqwidgets.lessons.script import parse, script_of
from hqwidgets.server.shelf import open_club
from tests.lessons.test_club import answer, line

COURSE = {name: script_of(name) for name in LESSONS}
SENT_FROM_1_0_0 = "Old Bo E6XM-1580"  # finished “abilities”, and missed its third screen
SCREEN_OF = '[[screens]]\ntitle = "{0}"\nask = "{0}?"\nanswer = "Yes"\nmistakes = {{ No = "It is." }}\n'


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with open_club("lite") as club:
        yield club


def grid(club):
    return line(club).ask("learn.club", {})


def take_in(club, text):
    line(club).do("take_in_learners", {"learners": line(club).ask("learn.read_codes", {"codes": text})})


def code(name, finished, device="1", **answers):
    screens = COURSE["abilities"].screens
    given = {screens[int(number[1:])].question: right for number, right in answers.items()}
    return code_of(
        Learner(guest=f"device {device}", name=name, lessons={"abilities": Learnt(0, finished, given)}),
        COURSE,
    )


def test_a_miss_stays_on_its_question_when_a_screen_is_added(club, monkeypatch):
    def publish(*titles):
        monkeypatch.setitem(
            own.OWN, "ours", parse('title = "Ours"\n' + "".join(map(SCREEN_OF.format, titles)))
        )

    publish("Wet")
    question = line(club, SCREEN).ask("learn.lesson", {"name": "ours", "screen": 0})["question"]
    for right in (False, True, True):  # the miss, its correction, and the same again
        line(club, SCREEN).do(
            "learn", {"lesson": "ours", "screen": 0, "answer": [question, right], "last": right}
        )
    sent = line(club, SCREEN).ask("learn.code", {})
    publish("Dry", "Wet")
    assert grid(club)["go_over"] == ["1 of 1 missed “Wet” (Ours)."]
    assert [x.lessons for x in learners_in(sent, COURSE | own.OWN)] == [{"ours": Learnt(0, True, {})}]


def test_codes_merge_in_any_order_and_are_found_among_chat(club):
    codes, grids = (code("", False, s2=False), code("Ann Lee", True, s2=False, s3=True), SENT_FROM_1_0_0), []
    for order in permutations(codes):
        line(club).do("clear_progress", {})
        take_in(club, "\n".join(f"[19:02] someone: well-done all! {each}. Thanks" for each in order * 2))
        grids.append({x["name"]: x["marks"][2] for x in grid(club)["pupils"]})
    marks = {
        "Ann Lee": {"right": 1, "answered": 2, "finished": True},
        "Old Bo": {"right": 0, "answered": 1, "finished": True},
    }
    assert grids == [marks] * 6
    line(club).do("clear_progress", {"learner": grid(club)["pupils"][0]["key"]})
    assert len(grid(club)["pupils"]) == 1


def test_thousands_of_unnamed_learners_are_all_told_apart():
    sent = " ".join(code("", True, device=str(number)) for number in range(2_000))
    assert len({each.guest for each in learners_in(sent, COURSE)}) == 2_000


@pytest.mark.parametrize("text", [code("Ann", True)[:-5], "HQ-" + "ZZZZ-" * 5_000, "Hello"])
def test_what_is_no_whole_code_is_refused(text):
    with pytest.raises(hq.Refused, match=r"not a whole code|no code"):
        list(learners_in(text, COURSE))


def test_a_lesson_begun_in_the_last_class_earns_no_tick(club):
    answer(line(club, SCREEN), right=True, device="1")
    line(club).do("clear_progress", {})
    assert (
        line(club, SCREEN).do("learn", {"lesson": "abilities", "screen": 5, "last": True, "device": "1"})
        is False
    )
    assert grid(club)["pupils"] == []


@pytest.mark.parametrize("preset", ["hq1", "hq2", "glorantha"])
def test_a_d20_table_is_asked_and_told_nothing_of_coins(preset):
    (game := hq.Campaign()).set_rules(preset)
    assert {topic_of(1, number, (), game.settings) for number in range(30)} == {
        "die",
        "level",
        "chart",
        "bumps",
    }
    assert "Victory Point" not in line(game).ask("learn.summary", {})["page"]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (
            'contest = { first = "Pip: Leap 17", second = "The gap 14" }',
            "“The gap 14” with a colon after the name",
        ),
        (
            'contest = { first = "Pip: Leap 17", secnod = 14 }',
            "in its contest: `secnod` is not one of its fields. Try second.",
        ),
        ("contest = { second = 14 }", "in its contest needs `first`"),
        ('contest = { first = "Pip: Leap 17", xp = "lots" }', "`xp` takes a whole number"),
        ('ask = "So?"\nanswer = "{outcome"', "`answer` has a brace with no partner"),
        ('ask = "So?"\nanswer = "Yes"', "only one choice"),
        ('seat = "gm"', "`seat` takes 'player' or 'narrator'"),
        ('mistakes = "No"', "`mistakes` takes pairs in braces"),
        ("say = “Jump”", "line 5, “say = “Jump””: Write a field as"),
    ],
)
def test_a_mistake_is_told_with_its_screen_its_field_and_what_to_write(written, told):
    with pytest.raises(hq.Refused) as refused:
        hq.Lesson(script=f'title = "Ours"\n[[screens]]\nsay = "Hello"\n[[screens]]\n{written}\n')
    assert str(refused.value).startswith("Screen 2") and told in str(refused.value)


@pytest.mark.parametrize(
    ("text", "told"), [("[[screens]]", "needs `title`"), ('title\xa0= "Ours"\rblurb = ""', "1 to 99 screens")]
)
def test_a_lesson_with_a_part_missing_says_which(text, told):
    with pytest.raises(hq.Refused, match=told):
        parse(text)


def test_a_bare_number_is_a_resistance():
    script = 'title = "Ours"\n[[screens]]\ncontest = { first = "Pip: Leap 17", second = 14 }\nshow = "board"'
    shown = hq.Lesson(script=script)._connection.ask("learn.lesson", {"name": "Ours", "screen": 0})
    assert [each["rating"]["total"] for each in shown["views"][0]["bout"]["contest"]["contestants"]] == [
        17,
        14,
    ]
