"""A rehearsal follows the story."""

from itertools import pairwise

import pytest

import hqwidgets as hq
from tests.odds.evenings import table
from tests.odds.test_rehearsal import near


def scene(title, *lines, against=17):
    contest = ["Contest: d20", f"Against: {against}", "Party: Ann"] if against else []
    return f"## {title}\n\nWords.\n\n" + "".join(f"- {each}\n" for each in (*contest, *lines)) + "\n"


def prepared(*scenes, title="Night"):
    game = table("hq2", penalties=[0] * 4)
    game.prepare(hq.Adventure(f"# {title}\n\n" + "".join(scenes)))
    return game


FORK = (
    scene("Gate", "Victory: Hall", "Defeat: Cell", against=14),
    scene("Hall"),
    scene("Cell"),
    scene("Throne", "Climax: yes"),
    scene("Home"),
)


def test_an_evening_takes_one_side_of_a_fork_by_the_outcome():
    rehearsal = prepared(*FORK).rehearse(1000, spend="never")
    reached, odds = rehearsal.reached, hq.d20_odds(17, 14, rules="hq2")
    assert near(reached["Hall"], float(odds.victory + odds["tie"] / 2), 1000)
    assert reached["Hall"] + reached["Cell"] == pytest.approx(1) == reached["Throne"] == reached["Home"]
    rows = rehearsal.rows()
    after = {(x["rank"] > 0, y["scene"]) for x, y in pairwise(rows) if x["scene"] == "Gate" and x["rank"]}
    assert after == {(True, "Hall"), (False, "Cell")}
    assert "the climax, “Throne”" in rehearsal.findings[0]


def test_the_map_names_each_scene_as_text_and_a_straight_evening_has_none():
    forked = prepared(*FORK, scene("Tom < Jo & co")).rehearse(20)._repr_html_()
    assert forked.count("<circle") == 6 and ">Tom &lt; Jo &amp; co</text>" in forked
    assert "<circle" not in prepared(scene("One"), scene("Two")).rehearse(20)._repr_html_()


def test_a_loop_ends_since_no_exit_leads_back():
    rehearsal = prepared(scene("Maze", "Defeat: Maze"), scene("Out", "Next: Maze")).rehearse(50)
    assert [row["scene"] for row in rehearsal.rows()] == ["Maze", "Out"] * 50
    assert "never back to a scene" in rehearsal.assumption


def test_a_scene_that_nothing_leads_to_is_pointed_out():
    rehearsal = prepared(scene("Gate", "Next: End"), scene("Attic"), scene("End")).rehearse(20)
    assert rehearsal.reached["Attic"] == 0 and "Nothing leads to “Attic”." in rehearsal.findings


def test_optional_contests_are_played_only_when_asked():
    game = prepared(scene("Gate"), scene("Dice", "Optional: yes"))
    assert [list(game.rehearse(5, optional=x).odds) for x in (False, True)] == [["Gate"], ["Gate", "Dice"]]


def test_it_rehearses_one_adventure():
    game = prepared(scene("Gate"))
    game.prepare(hq.Adventure("# Day\n\n" + scene("Field")))
    assert [list(game.rehearse(5, adventure=x).odds) for x in (None, "Day")] == [["Gate"], ["Field"]]
    game.edit_scene("Gate", played=True)
    assert list(game.rehearse(5).odds) == ["Field"]
    with pytest.raises(hq.Refused, match="Dya"):
        game.rehearse(5, adventure="Dya")


def test_it_leads_with_the_dice_alone_and_then_what_points_buy():
    first, second, *_ = prepared(scene("Gate", against=14)).rehearse(1000).findings
    tenths = round(hq.d20_odds(17, 14, rules="hq2").victory * 10)
    assert first == f"On the dice alone, the party wins “Gate” on {tenths} evenings in 10."
    assert second.startswith("Hero Points make that") and "of the 3.0" in second


def test_a_hero_with_a_suitable_ability_is_put_forward_before_a_stronger_one_without():
    game = table("hq2")
    game.add(hq.read_character("Cy: Swim 9"))
    game.prepare(hq.Adventure("## Ford\n- Contest: d20\n- Against: 14\n- Suitable: Swim"))
    assert {row["hero"] for row in game.rehearse(3).rows("hero") if row["took_part"]} == {"Cy"}
