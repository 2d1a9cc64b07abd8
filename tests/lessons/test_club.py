"""A club's own lessons, its path, and who has understood what."""

import json
import re
from itertools import product

import pytest

import hqwidgets as hq
from hqwidgets.campaign import NARRATOR, SCREEN, Seat, keeper_of
from hqwidgets.connection import Connection
from hqwidgets.lessons.own import scripts_of
from hqwidgets.lessons.script import script_of
from hqwidgets.server.shelf import open_club
from tests.pictures import photo

LEAP = """title = "The leap"
[[screens]]
contest = {{ first = "Pip: Leap 17", second = "The gap: 14" }}
ask = "{}"
moves = "roll 3 19"
answer = "{}"
mistakes = {{ "Nothing" = "Look again." }}
"""
PLAIN = """title = "Our table"
[[screens]]
picture = "art/map.jpg"
caption = "The marsh"
ask = "Who has the last word? You win at 14 against 14 {d20_odds: 14, 14} of the time."
answer = "The Narrator"
mistakes = { "The dice" = "They can be overruled." }
"""


def line(game, seat=NARRATOR):
    return Connection(keeper_of(game), seat, print)


def path(game):
    return [each["name"] for each in line(game).ask("learn.course", {})["lessons"] if each["on_path"]]


def test_the_path_teaches_the_rules_that_the_table_plays():
    game, paths = hq.Campaign(), {}
    for preset in ("lite", "hq2", "glorantha", "questworlds"):
        game.set_rules(preset)
        paths[preset] = path(game)
    assert paths["lite"][:2] == ["hero", "coins"] and paths["questworlds"][0] == "questworlds"
    assert (paths["hq2"][:2], paths["glorantha"][:2]) == (["d20", "lower"], ["d20", "higher"])
    assert max(map(len, paths.values())) <= 5


@pytest.mark.parametrize(
    ("ask", "answer", "fits"),
    [
        ("How does it end?", "Major Defeat", False),
        ("How does it end?", "a minor defeat.", False),
        ("How does it end?", "Defeat", False),
        ("What is your result?", "Critical", False),
        ("How does it end?", "Minor Victory", True),
        ("How does it end for the gap?", "Minor Defeat", True),
        ("How does it end?", "Minor Defeat for The gap", True),
        ("What does the gap have?", "A Failure", True),
    ],
)
def test_a_written_answer_must_agree_with_the_board(ask, answer, fits):
    if fits:
        assert hq.Lesson(script=LEAP.format(ask, answer)).progress == []
    else:
        with pytest.raises(hq.Refused, match=f"Screen 1: Its answer is “{answer}”"):
            hq.Lesson(script=LEAP.format(ask, answer))


def test_a_list_takes_names_files_and_scripts_and_a_screen_needs_no_contest(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/map.jpg").write_bytes(photo())
    (file := tmp_path / "ours.toml").write_text(PLAIN.replace("\n", "\r\n"), encoding="utf-8-sig")
    lesson = hq.Lesson(["ties", file, LEAP.format("?", "{outcome}")])
    asking = lesson._connection
    assert [x["name"] for x in asking.ask("learn.course", {})["lessons"]] == ["ties", "ours", "The leap"]
    screen = asking.ask("learn.lesson", {"name": "ours", "screen": 0})
    assert (screen["show"], screen["picture"][0][:15], screen["picture"][1]) == (
        (),
        "data:image/webp",
        "The marsh",
    )
    assert "74.25%" in screen["ask"] and screen["choices"] == ["The Narrator", "The dice"]
    asking.do("learn", {"lesson": "ours", "screen": 0, "answer": [screen["question"], True], "last": True})
    assert lesson.progress == [{"name": None, "lesson": "ours", "finished": True, "answered": 1, "right": 1}]
    file.write_text(PLAIN.replace("art/", "../"))
    with pytest.raises(hq.Refused, match=r"ours\.toml: \.\./map"):
        scripts_of([file])
    (tmp_path / "ties.toml").write_text(LEAP.format("?", "{outcome}"))
    with pytest.raises(hq.Refused, match="already a lesson called “ties”"):
        scripts_of([tmp_path / "ties.toml"])


def answer(page, right, **more):
    question = script_of("abilities").screens[2].question
    page.do("learn", {"lesson": "abilities", "screen": 0, **more})
    for each in (right, True):
        page.do("learn", {"lesson": "abilities", "screen": 2, "answer": [question, each], **more})


def test_a_players_progress_is_their_own_and_no_part_of_play(game):
    game.award("Maren")
    game.undo()
    told, maren = game.chronicle(secrets=True), game.as_player("Maren")
    answer(line(game, maren._seat), right=False)
    answer(line(game, game.as_player("Tobin Ash")._seat), right=True)
    game.redo()
    game.undo()
    row = {"name": "Maren", "lesson": "abilities", "finished": False, "answered": 1, "right": 0}
    assert (maren.progress(), game.as_screen().progress(), game.chronicle(secrets=True)) == ([row], [], told)
    (copy := hq.Campaign()).restore(game.export())
    assert copy.progress() == [row, row | {"name": "Tobin Ash", "right": 1}]
    assert "Tobin" not in json.dumps(line(game, maren._seat).ask("learn.course", {}))
    for seat, ask in (
        (maren._seat, {"ask": "learn.club"}),
        (SCREEN, {"do": "learn", "args": {"lesson": "d20", "screen": 0}}),
    ):
        assert line(game, seat).receive({"id": "1", **ask})["error"] == "Only the Narrator can do that."
    own = hq.Lesson(campaign=maren)
    own._connection.do("learn", {"lesson": "abilities", "screen": 5, "last": True})
    own._connection.do("learn", {"lesson": "abilities", "screen": 0})
    answer(own._connection, right=True)  # a second time through changes no answer
    assert own.progress == maren.progress() == [row | {"finished": True}]


def test_a_club_is_told_what_to_go_over_after_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with open_club("lite") as club:
        for number, name in enumerate(["Ann", "Ann", "", "", "<b>Bo", "Cy"]):
            line(club, SCREEN).do("name_learner", {"name": name, "device": f"{number}"})
            answer(line(club, SCREEN), right=number > 3, device=f"{number}")
    with open_club("lite") as club:
        grid = line(club).ask("learn.club", {})
        assert grid["go_over"] == ["4 of 6 paid too little for a marginal ability (Using abilities)."]
        assert {x["name"] for x in grid["pupils"]} == {
            "Ann",
            "Ann (2)",
            "Unnamed",
            "Unnamed (2)",
            "<b>Bo",
            "Cy",
        }
        seen = json.dumps(
            [line(club, SCREEN).ask("learn.course", {"device": "5"}), line(club, SCREEN).view()]
        )
        assert "Cy" in seen and "Ann" not in seen


def tips(game, seat):
    """All that the coach has for a seat at this moment, each read in its turn."""
    page, told = line(game, seat), []
    while tip := page.view().get("coach"):
        told.append(tip)
        page.do("hear_coach", {"heard": tip["heard"]})
    return told


@pytest.fixture
def first_game():
    game = hq.Campaign(seed=1)
    game.add(hq.read_character("Maren: Haggle 17, Bluff 13"), hq.read_character("Tobin: Climb 5W"))
    game.coaching = True
    return game


def test_the_coach_explains_a_rule_once_with_the_dice_on_the_table(first_game):
    maren, tobin = Seat("player", 1), Seat("player", 2)
    first_game.start_contest("Maren", 14, kind="d20", ability="Haggle").roll(18, 4)
    result, steps, *_ = tips(first_game, maren)
    assert result["choices"] == [
        "Spend a Hero Point: make it a Marginal Victory.",
        "Let it stand. Minor Defeat for Maren.",
    ]
    assert result["here"] == "Maren rolled 18 on 17, which by itself is: Failure."
    assert result["rule"][3:-5] in line(first_game).ask("rule", {"topic": result["topic"]})["html"]
    assert not result["cue"] and "let it stand?" in tips(first_game, NARRATOR)[0]["cue"]
    first_game.undo()
    first_game.contest.roll(19, 3)
    assert tips(first_game, maren) == [] and steps["rule"] in [x["rule"] for x in tips(first_game, SCREEN)]
    line(first_game, tobin).do("hear_coach", {"more": False})
    assert tips(first_game, tobin) == []


def test_a_player_who_has_watched_a_turn_still_sees_their_own_choices(first_game):
    first_game.start_contest("Tobin", 14, kind="coins").toss("heads", "heads")
    tips(first_game, Seat("player", 1))
    first_game.start_contest("Maren", 14, kind="coins").toss("tails", "heads")
    [tip] = tips(first_game, Seat("player", 1))
    assert not tip["rule"] and [each.partition("leaves it ")[2][:5] for each in tip["choices"]] == [
        "1 : 1",
        "0 : 1",
    ]


@pytest.mark.parametrize("preset", ["lite", "questworlds"])
@pytest.mark.parametrize("kind", ["coins", "d20", "group", "scored", "wagered"])
def test_the_coach_follows_every_kind_and_names_no_secret(first_game, preset, kind):
    first_game.set_rules(preset)
    first_game.add(hq.read_character("Warlock: Scheme 13W2, Xanadu 13"), hidden=True)
    contest, told = first_game.start_contest("Tobin", "Warlock", kind=kind), []
    contest.begin()
    while not contest.over:
        told += tips(first_game, Seat("player", 2)) + tips(first_game, SCREEN)
        tips(first_game, NARRATOR)
        contest.play(next((x for x in contest.moves if x.verb == "pass"), contest.moves[0]))
    assert told and not [each for each in ("Xanadu", "13W2", "13M2", "53", "$") if each in json.dumps(told)]


@pytest.mark.parametrize("rival", [14, "Tobin"])
@pytest.mark.parametrize("kind", ["coins", "d20"])
def test_whatever_a_tip_says_of_the_end_holds_against_every_answer(first_game, kind, rival):
    def endings(game):
        """The headline of each way that the exchange can go from here, or None where play goes on."""
        shown = line(game, Seat("player", 1)).view()["bout"]["contest"]
        answers = [x for x in game.contest.moves if x.verb in ("offer", "rule", "pass", "spend", "hold")]
        if not answers:
            yield shown["outcome"] and shown["outcome"]["headline"]
        for move in {
            (x.verb, x.choice * (x.verb == "rule")): x for x in answers if x.choice != "irrelevant"
        }.values():
            (trial := game.copy()).contest.play(move)
            yield from endings(trial)

    checked = 0
    for faces, starter in product(
        product(*[["heads", "tails"] if kind == "coins" else [4, 18]] * 2), ("first", "second")
    ):
        game = first_game.copy()
        game.coaching = True
        game.start_contest("Maren", rival, kind=kind, instigator=starter).play(
            "toss" if kind == "coins" else "roll", dice=faces
        )
        if (
            not any(x.by == "Maren" and x.verb == "pass" for x in game.contest.moves)
            and not game.contest.over
        ):
            game.contest.pass_turn()
        said = [
            x
            for tip in tips(game, Seat("player", 1))
            for x in tip["choices"]
            if x.startswith(("Pass", "Let"))
        ]
        for words in said:
            game.contest.pass_turn(by="Maren")
            if re.search("Victory|Defeat", words):
                (ending,) = set(endings(game))
                assert ending in words
                checked += 1
    assert checked
