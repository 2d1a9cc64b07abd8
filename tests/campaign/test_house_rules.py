"""Tables, ladders and kinds of contest that come from outside."""

from dataclasses import dataclass

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN
from tests.campaign.house import CHASE, forget_own_rules
from tests.campaign.play import contests, view


@pytest.fixture
def chase(game):
    exec(CHASE, {"__name__": "__main__"})
    yield game.start_contest("Maren", ("The watch", 14), kind="chase", ability="Honest Face")
    forget_own_rules()


@pytest.mark.parametrize(
    ("outcome", "effect"),
    [
        ("marginal_defeat", None),
        ("minor_defeat", "−25%"),
        ("major_defeat", "a bump down"),
        ("complete_defeat", "−9"),
        ("marginal_victory", "+1"),
        ("complete_victory", "+10%"),
        ("tie", None),
    ],
)
def test_a_tables_own_penalties_and_bonuses_are_proposed_and_saved(game, outcome, effect):
    game.set_rules(penalties=[0, "−25%", "bump down", -9], bonuses=[1, "+2", 4, "10%"])
    again = hq.Campaign()
    again.restore(game.export())
    contest = again.start_contest("Maren", 14, kind="d20")
    contest.declare(outcome)
    assert [each.condition.effect for each in contest.consequences] == ([effect] if effect else [])


def test_a_ladder_follows_the_base_and_the_rules_tell_of_both(game):
    game.set_rules(ladder={"grim": 10, "easy": -4}, resistance=15, penalties=[-2, -4, -8, "out"])
    assert [(x["name"], x["written"]) for x in view(game)["rules"]["resistances"]] == [
        ("easy", "11"),
        ("grim", "5W"),
    ]
    summary = hq.Dashboard(game)._connection.ask("learn.summary", {})["page"]
    assert "easy 11, grim 5W" in summary and "−8" in summary


@pytest.mark.parametrize(
    "slip",
    [
        {"penalties": [-1, -2]},
        {"penalties": "hq3"},
        {"bonuses": [1, 2, 3, "lots"]},
        {"ladder": {"hard": "x"}},
    ],
)
def test_a_slip_in_a_table_is_refused(slip):
    with pytest.raises(hq.Refused, match=r"four effects|A ladder"):
        hq.Settings(**slip)


def test_a_kind_of_ones_own_has_dice_points_names_secrets_and_consequences(game, chase):
    assert [move.label for move in chase.moves] == ["Run", "Take a short cut"]
    chase.play(chase.moves[1])
    chase.roll(15, 4)  # the short cut leaves her on 14, so 15 fails
    game.rename("Maren", "Wren")
    assert chase.moves[0].note == "make it a Marginal Victory"
    assert view(game, SCREEN)["bout"]["contest"]["board"]["throw"]["ratings"] == (
        {"total": 14, "written": "14"},
        None,
    )
    chase.pass_turn()
    assert (chase.outcome, chase.why) == ("major_defeat", "The watch catches Wren.")
    game.undo()
    chase.spend_hero_point()
    assert (chase.outcome, game.results()[0]["kind"]) == ("major_victory", "chase")


def test_without_its_kind_a_campaign_opens_and_says_what_is_missing(game, chase):
    game.add_scene("The rooftops", 14, kind="chase")
    chase.play("choose", "Run")
    exported = game.export()
    forget_own_rules()
    again = hq.Campaign()
    again.restore(exported)
    assert "“chase”, which is not registered" in view(again)["bout"]["contest"]["missing"]
    assert again.export() == exported and again.contest.why == "Maren leads by 2."
    waiting = again.contest
    for refused in (lambda: waiting.moves, lambda: again.start_scene("The rooftops").begin()):
        with pytest.raises(hq.Refused, match="not registered"):
            refused()
    assert "not registered" in contests(again, "The rooftops")[0]["hindrance"]
    exec(CHASE, {"__name__": "__main__"})
    assert waiting.moves[0].verb == "roll"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "d20", "title": "Mine"}, "game’s own"),
        ({"name": "two words", "title": "Mine"}, "one word"),
        ({"name": "mine", "title": "Mine", "__annotations__": {"lead": int}}, "a default"),
    ],
)
def test_a_faulty_kind_is_refused_as_it_is_registered(fields, cause):
    with pytest.raises(hq.Refused, match=cause):
        hq.register_kind(dataclass(type("Mine", (hq.Kind,), fields)))
