"""Rehearsed evenings, against the exact odds wherever there are any."""

import subprocess
import sys
from collections import Counter
from math import sqrt

import pytest

import hqwidgets as hq
from hqwidgets.campaign.forecast import evening as evenings
from hqwidgets.rules.kinds.house import REGISTERED
from hqwidgets.rules.kinds.known import KINDS
from tests.campaign.house import CHASE
from tests.odds.evenings import hero, long_evening, table


def share(rows, scene, column="victory"):
    own = [row[column] for row in rows if row["scene"] == scene]
    return sum(own) / len(own)


def near(found, chance, times):
    """Within four standard deviations."""
    return abs(found - chance) <= 4 * sqrt(chance * (1 - chance) / times) + 1 / times


@pytest.mark.parametrize(
    ("rules", "kind", "party", "spend", "exact"),
    [
        ("lite", "d20", ["Ann"], "never", lambda: hq.d20_odds(17, 19)),
        ("hq1", "d20", ["Ann"], "needed", lambda: hq.d20_odds(17, 19, rules="hq1", hero_point=True)),
        ("questworlds", "d20", ["Ann"], "never", lambda: hq.d20_odds(17, 19, rules="questworlds")),
        ("hq2", "group", ["Ann", "Bo"], "never", lambda: hq.group_odds([17, 13], [19], rules="hq2")),
        ("hq2", "scored", ["Ann"], "never", lambda: hq.scored_odds(17, 19, rules="hq2")),
        ("questworlds", "wagered", ["Ann"], "never", lambda: hq.wagered_odds(17, 19, rules="questworlds")),
        ("lite", "coins", ["Ann"], "never", lambda: hq.coin_odds(uses=(3, 4), stalemate="continue")),
        ("lite", "coins", ["Ann"], "freely", lambda: hq.coin_odds(uses=(5, 4), stalemate="continue")),
        (
            "lite",
            "coins",
            ["Ann", "Bo"],
            "never",
            lambda: hq.coin_odds(uses=(3, 4), allies=(1, 0), stalemate="continue"),
        ),
    ],
)
def test_a_first_scene_has_the_exact_odds(rules, kind, party, spend, exact):
    game, times, exact = table(rules), 500, exact()
    game.add_scene("It", "Xan", kind=kind, party=party)
    game.frame_scene("It").choose(by="Xan", appropriate=True)
    odds = game.rehearse(times, spend=spend).odds["It"]
    assert odds.samples == times and odds.keys() <= exact.keys()
    assert all(near(odds[outcome], chance, times) for outcome, chance in exact.items())
    assert near(odds.stalemate, exact.stalemate, times)


def test_points_spent_in_one_scene_are_gone_in_the_next():
    game = table("hq1", penalties=[0, 0, 0, 0])
    game.spend("Ann", 1)
    for title in ("One", "Two"):
        game.add_scene(title, 14, kind="d20", party=["Ann"])
    rows = game.rehearse(1000).rows()
    # A point is spent on the rolls that it betters, unless they are won already.
    rolls = [(a, b) for a in range(1, 21) for b in range(1, 21)]
    results = (
        [hq.simple_contest(17, 14, rolls=x, hero_points=(n, 0), rules="hq1").outcome for n in (0, 1)]
        for x in rolls
    )
    spent = sum(not was.is_victory and now.rank > was.rank for was, now in results) / 400
    without, ready = (hq.d20_odds(17, 14, rules="hq1", hero_point=x).victory for x in (False, True))
    assert near(share(rows, "One", "points_spent"), spent, 1000)
    assert near(share(rows, "Two"), spent * without + (1 - spent) * ready, 1000)
    assert all(
        two["points_left"] == 2 - one["points_spent"] for one, two in zip(rows[::2], rows[1::2], strict=True)
    )


@pytest.mark.parametrize(
    ("changes", "first", "second", "rating"),
    [
        ({"penalties": [-9] * 4}, 99, {}, 8),
        ({"penalties": [-9] * 4}, 99, {"category": "social"}, 17),
        ({"bonuses": [9] * 4}, 1, {}, 26),
        ({"bonuses": [9] * 4}, 1, {"party": {"Ann": "physical 1"}}, 15),
    ],
)
def test_a_consequence_counts_in_later_scenes_that_it_bears_on(changes, first, second, rating):
    game = table("questworlds", **changes)
    game.add_scene("One", first, kind="d20", party=["Ann"])
    game.frame_scene("One").choose("physical 0", by="Ann", modifier=90 * (first == 1))
    game.add_scene("Two", 14, kind="d20", **{"party": ["Ann"]} | second)
    odds = game.rehearse(500, spend="never").odds
    assert odds["One"].victory == (first == 1)
    assert near(odds["Two"].victory, hq.d20_odds(rating, 14, rules="questworlds").victory, 500)


def test_a_condition_counts_where_it_is_ticked_and_one_for_the_next_contest_only_once():
    game = table("glorantha", penalties=[0] * 4, bonuses=[0] * 4)
    conditions = hq.Condition("Lame", -4), hq.Condition("Blessed", 20, once=True)
    game.add(hq.Character("Cy", (hq.Ability("Run", 14),), 0, conditions=conditions))
    for title in ("One", "Two", "Three"):
        game.add_scene(title, 14, kind="d20", party=["Cy"])
        game.frame_scene(title).choose(conditions=[] if title == "Three" else ["Lame"])
    odds = game.rehearse(400).odds
    for title, rating in (("One", 30), ("Two", 10), ("Three", 14)):
        assert near(odds[title].victory, hq.d20_odds(rating, 14, rules="glorantha").victory, 400)


def test_boxes_stay_checked_from_scene_to_scene():
    game = table()
    for title in ("One", "Two"):
        game.add_scene(title, ("Wall", 14), kind="coins", party=["Ann"])
    rehearsal = game.rehearse(200, spend="never")
    rows = [row for row in rehearsal.rows("hero") if row["hero"] == "Ann"]
    pairs = list(zip(rows[::2], rows[1::2], strict=True))
    assert all((one["boxes_left"], two["boxes_left"]) == (9, 9 - one["boxes_checked"]) for one, two in pairs)
    assert rehearsal.odds["Two"].victory < rehearsal.odds["One"].victory - 0.2
    assert "Bo takes no part in any scene." in rehearsal.findings


def test_the_best_hero_left_steps_in_until_there_is_none():
    game = table("hq2", penalties=["out"] * 4)
    for title in ("One", "Two", "Three"):
        game.add_scene(title, 199, kind="d20", party=["Ann"])
    rehearsal = game.rehearse(5, spend="never")
    played = {(row["scene"], row["hero"]) for row in rehearsal.rows("hero") if row["took_part"]}
    assert played == {("One", "Ann"), ("Two", "Bo")} and list(rehearsal.odds) == ["One", "Two"]
    assert rehearsal.rows()[2].items() >= {"outcome": None, "victory": False, "out_of_play": 2}.items()
    assert rehearsal.findings[0] == "No hero is ever left in play for the climax, “Three”."
    assert "never played" in repr(rehearsal)
    with pytest.raises(hq.Refused, match="No hero is left"):
        rehearsal.opposition_for(0.5)


def test_how_freely_the_heroes_spend():
    game = table("hq1", penalties=[0] * 4)
    for title in ("One", "Two"):
        game.add_scene(title, 14, kind="d20", party=["Ann"])
    rows = {way: game.rehearse(200, spend=way).rows() for way in ("never", "climax", "needed", "freely")}
    one, two = ({way: share(x, title, "points_spent") for way, x in rows.items()} for title in ("One", "Two"))
    assert one["never"] == two["never"] == one["climax"] == 0
    assert 0 < one["needed"] < one["freely"] and two["climax"] == two["needed"]


def test_in_a_group_nobody_spends_while_their_side_is_winning():
    game = table("questworlds")
    game.add(hero("Cy", 150))
    game.add_scene("It", 14, kind="group")
    rows = game.rehearse(50).rows()
    assert (share(rows, "It"), share(rows, "It", "points_spent")) == (1, 0)


def test_in_a_scored_contest_everyone_joins_in_from_the_start():
    game = table("hq2")
    game.add_scene("It", 17, kind="scored")
    rows = game.rehearse(100, spend="never").rows("hero")
    # Bo goes without a roll only if Ann's first exchange ends it.
    assert sum(row["took_part"] for row in rows if row["hero"] == "Bo") >= 95


@pytest.mark.parametrize("kind", ["group", "scored", "coins"])
@pytest.mark.parametrize("rules", ["lite", "questworlds"])
def test_a_shared_pool_is_spent_once(kind, rules):
    game = table(rules, shared_pool=True)
    game.add(hero("Cy"))
    pool = game.heroes["Ann"].points
    for title, party in (("One", ["Ann", "Bo"]), ("Two", ["Cy"]), ("Three", ["Bo"])):
        game.add_scene(title, "Xan", kind=kind, party=party)
        game.frame_scene(title).choose(by="Xan", appropriate=True)
    left = {}
    for row in (rows := game.rehearse(30, spend="freely").rows()):
        assert (
            row["out_of_play"] == 3
            or row["points_left"] == left.get(row["evening"], pool) >= row["points_spent"]
        )
        left[row["evening"]] = row["points_left"] - row["points_spent"]
    assert share(rows, "One", "points_spent") > 0


@pytest.fixture
def chase():
    exec(CHASE, {"__name__": __name__})
    yield "chase"
    del KINDS["chase"]
    REGISTERED.pop("chase", None)


def test_a_tables_own_kind_is_played_at_random_or_left_out_if_it_is_not_registered(chase):
    game = table()
    game.add_scene("Wall", 14, kind="d20")
    game.add_scene("Run", 14, kind=chase)
    assert "In “Chase”, every choice is made at random." in game.rehearse(5).assumption
    del REGISTERED[chase]
    rehearsal = game.rehearse(5)
    assert list(rehearsal.odds) == ["Wall"] and "“Run” is left out. This needs the kind" in repr(rehearsal)


def test_a_tables_own_kind_has_estimated_odds_on_its_board(chase):
    odds = table().start_contest("Ann", 14, kind=chase, ability="physical 0").odds
    assert odds.samples and 0 < odds.victory < 1 and "at random" in odds.assumption


def test_it_is_seeded_and_changes_nothing():
    game, heard = long_evening(), []
    before = game.export()
    game.observe(lambda: heard.append(1))
    rows = game.rehearse(6, seed=3).rows()
    assert rows == game.copy().rehearse(6, seed=3).rows() != game.rehearse(6, seed=4).rows()
    assert game.rehearse(3, seed=3).rows() == rows[:18]
    unseeded = game.rehearse(2, seed=None)
    assert game.rehearse(2, seed=unseeded.seed).rows() == unseeded.rows()
    assert (game.export(), heard) == (before, [])


def test_it_plays_the_contests_still_to_come_or_those_named():
    game = table()
    game.add_scene("Dawn", text="The sun comes up.")
    for title in ("One", "Two"):
        game.add_scene(title, 14, kind="d20")
    game.edit_scene("One", played=True)
    assert list(game.rehearse(1).odds) == ["Two"]
    named = game.rehearse(1, scenes=["Two", "Dawn", "One", "Two"])
    assert list(named.odds) == ["Two", "One", "Two (2)"] and "“Dawn” is left out" in named.assumption
    game.edit_scene("Two", played=True)
    assert list(game.rehearse(1).odds) == ["One", "Two"]


def test_an_interrupted_rehearsal_gives_the_whole_evenings_so_far(monkeypatch):
    game, play = long_evening(), evenings.Evening._play_contest
    whole = game.rehearse(3)

    def interrupted(evening, place, arrival, before, number):
        if (number, evening.set_ups[place].title) == (3, "Ambush"):
            raise KeyboardInterrupt
        return play(evening, place, arrival, before, number)

    monkeypatch.setattr(evenings.Evening, "_play_contest", interrupted)
    part = game.rehearse(1000)
    assert (part.times, part.rows(), repr(part)) == (3, whole.rows(), repr(whole))


@pytest.mark.parametrize(
    ("kind", "wanted", "exact"),
    [
        ("d20", 0.3, lambda harder: hq.d20_odds(17, 19 + harder, rules="glorantha")),
        ("d20", 0.8, lambda harder: hq.d20_odds(17, 19 + harder, rules="glorantha")),
        ("coins", 0.7, lambda harder: hq.coin_odds(uses=(3, 4 + harder), stalemate="continue")),
    ],
)
def test_the_opposition_found_gives_the_wanted_chance(kind, wanted, exact):
    game = table("glorantha")
    game.add_scene("It", "Xan", kind=kind, party=["Ann"])
    game.frame_scene("It").choose(by="Xan", appropriate=True)
    found = game.rehearse(1, spend="never").opposition_for(wanted)
    assert abs(exact(found.harder).victory - wanted) < 0.07 and found.sentence.startswith("Xan ")
    again = game.rehearse(found.odds.samples, spend="never", harder={"It": found.harder})
    assert again.odds["It"] == found.odds


def test_against_a_party_with_allies_the_opposition_is_given_one():
    game = table()
    game.add_scene("It", "Xan", kind="coins", party=["Ann", "Bo"])
    exact = hq.coin_odds((2, 1), (5, 5), allies=(2, 5), stalemate="continue")
    assert near(game.rehearse(400, harder={"It": 6}).odds["It"].victory, exact.victory, 400)
    found = game.rehearse(1).opposition_for(0.5)
    assert "and a new ally with" in found.sentence and abs(found.odds.victory - 0.5) < 0.15


def test_no_more_uses_are_advised_than_make_a_difference():
    game = table()
    game.add_scene("It", "Xan", kind="coins", party=["Ann"])
    chance = {more: hq.coin_odds((2, 1), (5, 4 + more), stalemate="continue").victory for more in (3, 24)}
    assert chance[3] - chance[24] < 0.01
    found = game.rehearse(1).opposition_for(0.3)
    assert 1 <= found.harder <= 3 and found.sentence.endswith("Try a second coin for the opposition.")


def test_a_chance_out_of_reach_is_said_to_be():
    game = table()
    game.add_scene("It", "Xan", kind="coins", party=["Bo"])
    game.frame_scene("It").choose(by="Xan", appropriate=True)
    game.spend("Bo", 1)
    assert "Nothing tried comes nearer to 100%" in (found := game.rehearse(1).opposition_for(1)).sentence
    assert found.odds.samples == 500


def test_two_rehearsals_side_by_side():
    game = table()
    game.add_scene("One", 17, kind="d20", party=["Bo"], category="social")
    game.add_scene("Two", 14, kind="d20", party=["Ann"])
    planned = game.rehearse(300, spend="never")
    both = planned.beside(game.rehearse(300, spend="never", harder={"Two": 40}), ("Planned", "Harder"))
    assert both.findings[0] == "From “Planned” to “Harder”:" and len(both.findings) == 2
    assert both.findings[1].startswith("“Two” falls from 8")
    assert Counter(row["rehearsal"] for row in both.rows()) == {"Planned": 600, "Harder": 600}
    lowest = game.rehearse(300, spend="never", ties="lowest")
    assert near(lowest.odds["Two"].victory, 0.49, 300) and "lowest roll wins" in lowest.assumption
    assert "more than luck" in planned.beside(planned).findings[1]


def test_names_stay_text_in_a_notebook():
    game, name = table(), "<img src=x onerror=alert(1)>"
    game.rename("Ann", name)
    game.add_scene(name, 14, kind="d20")
    rehearsal = game.rehearse(2)
    for html in (rehearsal._repr_html_(), rehearsal.beside(rehearsal, (name, "B"))._repr_html_()):
        assert "<img" not in html and "&lt;img" in html


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda game: game.rehearse(0), "times takes whole numbers from 1"),
        (lambda game: game.rehearse(10**9), "to 100000"),
        (lambda game: game.rehearse(spend="wisely"), "choose never, needed, climax, freely"),
        (lambda game: game.rehearse(ties="loudest"), "ties cannot be"),
        (lambda game: game.rehearse(seed="x"), "seed takes"),
        (lambda game: game.rehearse(scenes=["Wal"]), "Try Wall"),
        (lambda game: game.rehearse(scenes=[]), "needs a hero, and a scene"),
        (lambda game: game.rehearse(harder=6), "by title"),
        (lambda game: game.rehearse(scenes="Wall", harder={"Pit": 6}), "not in this rehearsal"),
        (lambda game: game.rehearse(1).opposition_for(60), "such as 0.6"),
        (lambda game: game.rehearse(1).opposition_for(0.6, "Wal"), "no scene called"),
        (lambda game: game.rehearse(1).rows("die"), "choose scene, hero"),
        (lambda game: game.rehearse(1).beside(3), "another rehearsal"),
        (lambda game: game.as_player("Ann").rehearse(), "Narrator"),
        (lambda game: hq.Campaign().rehearse(), "needs a hero, and a scene"),
    ],
)
def test_what_cannot_be_rehearsed_is_refused_with_its_cause(ask, words):
    game = table()
    game.add_scene("Wall", 14, kind="d20")
    game.add_scene("Pit", 14, kind="d20")
    with pytest.raises(hq.Refused, match=words):
        ask(game)


def test_it_shows_its_progress_with_no_thread_and_no_widget_library():
    program = """
import sys, threading
def refuse(_): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import hqwidgets as hq
from hqwidgets.campaign.api import rehearsal
rehearsal._PATIENCE = 0
game = hq.Campaign()
game.add(hq.read_character("Ann: Run 14"))
game.add_scene("Wall", 14, kind="d20")
game.rehearse(7)
print(*sys.modules)"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "/7 " in ran.stderr and not {"ipywidgets", "traitlets", "tornado"} & set(ran.stdout.split())
