"""Records refer to characters and abilities by key, so anything can be renamed at any moment."""

from itertools import count
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.rules.kinds.known import KINDS
from tests.campaign.play import begin, do, seat_of, view
from tests.campaign.salt_road import salt_road


@pytest.mark.parametrize("kind", KINDS)
def test_renaming_everything_after_every_move_changes_only_names(kind):
    def played(rename):
        game, random, numbers = salt_road().copy(seed=3), Random(3), count()
        party = ["Maren", "Tobin Ash"] if KINDS[kind].many else ["Maren"]
        contest = game.start_contest(party, "Marsh Hag", kind=kind, ability="Haggle")
        while not contest.over:
            move = random.choice(contest.moves)
            for sheet in game.characters.values() if rename else ():
                game.edit_ability(sheet.name, sheet.abilities[1].label, name=f"Knack {next(numbers)}")
                game.rename(sheet.name, f"Someone {next(numbers)}")
            contest.play(move)  # chosen under the old names
        if contest.consequences:
            contest.apply_consequences()
        sheets = [
            (x.points, x.downgraded, len(x.conditions), [a.checked for a in x])
            for x in game.characters.values()
        ]
        return contest.outcome, sheets

    assert played(rename=True) == played(rename=False)


def test_a_contest_set_aside_and_one_being_framed_follow_a_new_name(game):
    bridge = game.start_contest("Maren", "Toll Captain", ability="Haggle")
    bridge.toss("heads", "tails")
    framed = game.start_contest("Maren", 14, kind="d20", ability="Haggle")
    game.start_contest("Tobin Ash", 14)
    game.rename("Maren", "Maren Salt")
    game.edit_ability("Maren Salt", "Haggle", name="Barter")
    assert [each["title"] for each in view(game)["narrator"]["waiting"]] == [
        "Maren Salt against Toll Captain",
        "Maren Salt against Obstacle",
    ]
    bridge.use("Barter")
    framed.begin()
    assert game.chronicle()[-1] == "Maren Salt (Barter) against Obstacle."


def test_a_pending_ruling_and_a_pending_raise_outlast_a_new_name(game):
    game.set_rules("hq1")
    request = game.ask_to_raise("Maren", "Honest Face")
    contest = game.start_contest("Maren", 14, kind="coins")
    contest.toss("heads", "tails")
    contest.play("offer", "Honest Face")
    game.edit_ability("Maren", "Honest Face", name="Open Face")
    game.add_ability("Maren", "Honest Face", 5)
    assert game.requests == {request: "Maren asks to raise Open Face by 1."}
    contest.play("rule", "relevant")
    game.grant_request(request)
    assert [(x.rating, x.checked) for x in game.characters["Maren"] if "Face" in x.name] == [
        (18, True),
        (5, False),
    ]


def test_a_players_tap_made_before_a_rename_still_lands(game):
    bout, seat = begin(game, "coins", ["Maren"], [14]), seat_of(game, "Maren")
    do(game, "move", bout=bout, verb="toss")
    seen = view(game, seat)
    offer = next(each for each in seen["bout"]["contest"]["offers"] if each["choice"] == "Haggle")
    game.rename("Maren", "Wren")
    game.edit_ability("Wren", "Haggle", name="Barter")
    do(game, "move", seat, bout=bout, id=offer["id"], revision=seen["bout"]["contest"]["revision"])
    do(game, "describe", seat, who=seen["sheets"][0]["key"], notes="Still me")
    assert view(game)["bout"]["contest"]["board"]["offered"]["ability"] == "Barter"
    assert game.characters["Wren"].notes == "Still me"


@pytest.mark.parametrize("through_an_export", [False, True])
def test_a_namesake_inherits_nothing(game, through_an_export):
    game.remove("Reed Raiders")  # the last to join, so theirs is the next key by any count of the cast
    if through_an_export:
        game, exported = hq.Campaign(), game.export()
        game.restore(exported)
    game.add(hq.Character("Reed Raiders"), hidden=True)
    assert game.adventure().scenes["Raiders in the reeds"].opposition == []


def test_a_new_ability_inherits_nothing_from_a_removed_one(game):
    contest = game.start_contest("Maren", 14, kind="d20", ability="Smell a Rat")
    game.remove_ability("Maren", "Smell a Rat")
    game.add_ability("Maren", "Smell a Rat", 3)
    contest.begin()
    assert game.chronicle()[-1] == "Maren (Haggle) against Obstacle."


def test_an_obstacle_gives_way_to_a_hero_who_takes_its_name_in_mid_contest(game):
    contest = game.start_contest("Maren", ("Guard", 14), kind="d20")
    contest.begin()
    game.rename("Maren", "Guard")
    contest.roll(3, 19)
    assert contest.why == "A Critical for Guard is two steps above a Failure for Guard (2)."


@pytest.mark.parametrize("then", ["abandon", "pass_turn", "reveal", "declare"])
def test_a_hidden_name_changed_while_its_contest_is_set_aside_is_never_told(game, then):
    game.set_rules("hq2")
    first = game.start_contest("Maren", "Toll Captain", kind="d20", ability="Haggle")
    first.roll(19, 3)
    game.start_contest("Tobin Ash", 14).begin()
    game.rename("Toll Captain", "Prince Aldo")
    getattr(first, then)(*["major_defeat"] * (then == "declare"))
    if first.over and first.consequences:
        first.apply_consequences(first.consequences)
    maren = game.as_player("Maren")
    assert "Aldo" not in str([maren.chronicle(), maren.characters, view(game, seat_of(game, "Maren"))])
    assert "Back to: Maren against Toll Captain" in maren.chronicle()


def test_a_name_that_looks_like_a_key_is_only_a_name(game):
    game.add(hq.read_character("Nine: Haggle 9"))
    game.rename("Nine", "1")
    game.start_contest(["1", "Maren"], 14, kind="group")
    game.as_player("Maren").contest.choose("Honest Face")
    entries = view(game)["bout"]["frame"]["entries"]
    assert [each["name"] for each in entries if each["ability"] == "Honest Face"] == ["Maren"]
