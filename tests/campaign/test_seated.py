"""A campaign from a player's seat or the screen's: no member gives a secret, or oversteps the seat."""

import inspect
import json

import pandas
import polars
import pytest

import hqwidgets as hq
from hqwidgets.campaign.api.visiting import VISIT_VARIABLE
from tests.campaign import twins
from tests.campaign.play import do

GUESSES = ("Villain", "Xerxes", "Quill", "The gate", "Tobin Ash")
HARMLESS = ("close", "open", "join", "observe")  # these are tried by themselves


def readings(handle):
    """What comes of every public member, with each guess at a secret name for each argument that it needs."""
    found = {"repr": repr(handle)}
    for name in (each for each in dir(handle) if each[0] != "_" and each not in HARMLESS):
        member = getattr(type(handle), name)
        needed = (
            0
            if isinstance(member, property)
            else sum(
                each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD
                for each in list(inspect.signature(member).parameters.values())[1:]
            )
        )
        for guess in GUESSES if needed else [None]:
            try:
                value = getattr(handle, name)
                found[name, guess] = repr(value if isinstance(member, property) else value(*[guess] * needed))
            except (hq.Refused, TypeError) as refusal:
                found[name, guess] = str(refusal)
    return found


def all_that_a_seat_can_learn(label, secrets):
    game = hq.Campaign(seed=1)
    twins.prepare(game, secrets)
    seat = game.as_screen() if label == "Screen" else game.as_player(label)
    learnt = []
    seat.observe(learnt.append)
    widgets = [
        kind(campaign=seat) for kind in (hq.ContestBoard, hq.Party, hq.Chronicle, hq.SceneList, hq.Dashboard)
    ]
    widgets += [hq.Handouts(campaign=seat)]
    widgets += [hq.CharacterSheet("Tobin Ash", campaign=seat), hq.CharacterImporter(seat)]
    widgets += [hq.OddsExplorer(campaign=seat, party=True), hq.Lesson(campaign=seat)]
    for name, args in twins.evening(secrets):
        do(game, name, **args)
        trial = game.copy(seed=1)  # some members make a move
        twin = trial.as_screen() if label == "Screen" else trial.as_player(label)
        learnt += [readings(each) for each in (twin, twin.copy(), *filter(None, [twin.contest]))]
        learnt += [(each._view, each._picture()) for each in widgets]
        learnt += [seat.export(format) for format in ("text", "csv", "html", "chronicle", "recap")]
    return learnt


@pytest.mark.parametrize("label", ["Maren", "Screen"])
def test_no_member_and_no_widget_tells_twins_apart(label):
    one, two = (all_that_a_seat_can_learn(label, secrets) for secrets in twins.SECRETS)
    assert one == two
    assert "Villain uses Halberd" in str(one)
    assert not [word for word in ("Xylophone", "Xanadu") if word in str(one)]


@pytest.mark.parametrize(
    "deed",
    [
        lambda mine: mine.award("Maren"),
        lambda mine: mine.spend("Tobin Ash"),
        lambda mine: mine.undo(),
        lambda mine: mine.export(),
        lambda mine: mine.export("text", secrets=True),
        lambda mine: mine.chronicle(secrets=True),
        lambda mine: mine.links(),
        lambda mine: mine.as_player("Tobin Ash"),
        lambda mine: mine.as_screen().as_player("Maren"),
        lambda mine: mine.as_screen().spend("Maren"),
        lambda mine: mine.copy().award("Maren"),
        lambda mine: mine.describe("Maren", notes="Mine", secrets="Too"),
        lambda mine: mine.contest.roll(1, 20),
        lambda mine: mine.contest.declare("major_victory"),
        lambda mine: hq.ContestBoard("Maren", 14, campaign=mine),
        lambda mine: hq.CharacterSheet("Marsh Hag", campaign=mine),
        lambda mine: hq.CharacterSheet("Tobin Ash", campaign=mine).spend(),
    ],
)
def test_a_seat_is_refused_what_it_may_not_do(game, deed):
    game.start_contest("Maren", 14, kind="d20").begin()
    before = game.export()
    with pytest.raises(hq.Refused):
        deed(game.as_player("Maren"))
    assert game.export() == before


def test_a_player_plays_their_own_part(game):
    mine, narrators = game.as_player("Maren"), game.start_contest("Maren", 14, kind="coins")
    assert (mine.seat, mine.hero, game.hero, mine.contest.moves) == ("player", "Maren", None, [])
    mine.contest.choose("Haggle")
    narrators.begin()
    mine.contest.toss()
    assert {move.by for move in mine.contest.moves} == {"Maren"}
    mine.contest.play("offer", "Tall Tales")
    narrators.play("rule", "relevant")
    mine.describe("Maren", notes="The captain lies")
    mine.close()
    assert game.characters["Maren"]["Tall Tales"].checked
    assert [each.characters["Maren"].notes for each in (mine, game.as_player("Tobin Ash"))] == [
        "The captain lies",
        "",
    ]


def test_a_player_hears_of_what_the_table_sees_and_of_nothing_else(game):
    steps = []
    game.as_player("Maren").observe(steps.append)
    game.award("Marsh Hag")
    game.award("Tobin Ash")
    game.edit_scene("The toll bridge", notes="He lies")
    game.undo()
    game.undo()
    assert [(each.id, each.label) for each in steps] == [(1, "Tobin Ash is awarded 1 Hero Point."), (2, "")]


def test_results_and_abilities_go_into_a_data_frame_in_one_line(game):
    bridge = game.start_scene("The broken span", "Maren")
    bridge.roll(3, 19)
    game.end_session()
    game.start_contest("Tobin Ash", "Marsh Hag", kind="coins").declare("major_defeat")
    game.start_contest("Tobin Ash", 14).toss()
    columns = ["session", "scene", "kind", "name", "ability", "rating", "outcome"]
    assert polars.DataFrame(game.results()).select(columns).rows() == [
        (1, "The broken span", "d20", "Maren", "Drive Mules", 17, "minor_victory"),
        (1, "The broken span", "d20", "Chasm", None, 14, "minor_defeat"),
        (2, None, "coins", "Tobin Ash", "Quarterstaff", None, "major_defeat"),
        (2, None, "coins", "Marsh Hag", "Drag Under", None, "major_victory"),
    ]
    assert [each["rating"] for each in game.as_screen().results()[:2]] == [17, None]
    assert pandas.DataFrame(game.as_screen().abilities()).groupby("name").rating.max().to_dict() == {
        "Maren": 25,
        "Tobin Ash": 23,
        "Ysolde Fenwalker": 23,
    }


def test_join_is_the_narrators_seat_outside_voila_and_the_keys_under_it(game, monkeypatch):
    keys = {label: link.partition("=")[2] for label, link in game.links().items()}
    assert hq.Campaign.join(game.path).seat == "narrator"
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")
    monkeypatch.setenv("VOILA_REQUEST_URL", f"http://127.0.0.1/?key={keys['Narrator']}")
    monkeypatch.setenv("QUERY_STRING", f"key={keys['Maren']}")
    assert hq.Campaign.join(game.path).hero == "Maren"
    game.replace_link("Maren")
    for query, path in (
        ("", game.path),
        (f"key={keys['Maren']}", game.path),
        ("key=x", game.path.with_stem("typo")),
    ):
        monkeypatch.setenv("QUERY_STRING", query)
        with pytest.raises(hq.Refused, match="no seat"):
            hq.Campaign.join(path)
    assert not game.path.with_stem("typo").exists()


def test_a_served_notebook_cannot_seat_a_player_as_the_narrator_by_mistake(game, monkeypatch, tmp_path):
    key = game.links()["Maren"].partition("=")[2]
    (tmp_path / "visit").write_text(json.dumps([key, str(game.path), "Maren", False]))
    monkeypatch.setenv(VISIT_VARIABLE, str(tmp_path / "visit"))
    assert hq.Campaign.join("any name.hq").hero == "Maren"
    assert hq.Campaign.open(game.path).hero == "Maren"
