import json

import pytest

from hqwidgets import Campaign, Character, Refused
from hqwidgets.campaign import NARRATOR, SCREEN, Look, keeper_of
from hqwidgets.campaign.registry import command
from tests.campaign import twins
from tests.campaign.play import begin, do, seat_of, view


def all_sent_to(label, secrets):
    game = Campaign()
    twins.prepare(game, secrets)
    keeper, seat, sent = keeper_of(game), seat_of(game, label), []
    for name, args in twins.evening(secrets):
        do(game, name, **args)
        sent.append(keeper.view(seat, Look(sheets=("Villain",))))
        for message in twins.prying((sent[-1]["bout"] or {"key": 5})["key"]) if seat != NARRATOR else ():
            call = keeper.do if "do" in message else keeper.ask
            try:
                sent.append(call(message.get("do") or message["ask"], message["args"], seat))
            except Refused as refusal:
                sent.append(str(refusal))
    return sent


@pytest.mark.parametrize("label", ["Maren", "Tobin Ash", "Screen"])
def test_campaigns_that_differ_only_in_secrets_send_players_the_same(label):
    one, two = (all_sent_to(label, secrets) for secrets in twins.SECRETS)
    assert one == two
    assert "Villain uses Halberd" in json.dumps(one)


def test_the_narrator_is_sent_those_secrets():
    sent = json.dumps(all_sent_to("Narrator", twins.SECRETS[0]))
    assert all(word in sent for word in twins.WORDS[:3])


def test_showing_the_odds_reveals_the_resistance(game):
    bout = begin(game, "d20", ["Maren"], [19])
    assert keeper_of(game).ask("odds", {"bout": bout}, SCREEN) is None
    assert "rating" not in view(game, SCREEN)["bout"]["contest"]["contestants"][1]
    do(game, "show_odds", bout=bout)
    assert keeper_of(game).ask("odds", {"bout": bout}, SCREEN)["victory"] > 0
    assert view(game, SCREEN)["bout"]["contest"]["contestants"][1]["rating"]["total"] == 19


def test_the_screen_can_send_no_command_and_a_player_only_these(game):
    def open_to(seat):
        allowed = set()
        for name in command._entries:
            with pytest.raises(Refused) as refusal:
                keeper_of(game).do(name, {"no such argument": 1}, seat)
            if "Only the Narrator" not in str(refusal.value):
                allowed.add(name)
        return allowed

    assert open_to(SCREEN) == set()
    assert open_to(seat_of(game, "Maren")) == {
        *("move", "choose_ability", "award", "describe", "set_portrait"),
        *("propose_contest", "ask_to_buy", "ask_to_raise", "submit_character", "withdraw_request"),
    }


@pytest.mark.parametrize(
    ("name", "args", "cause"),
    [
        ("award", {"who": "Maren", "points": 1}, "Only the Narrator"),
        ("award", {"who": "Tobin Ash", "points": -1}, "your own hero"),
        ("describe", {"who": "Tobin Ash", "notes": "x"}, "your own hero"),
        ("ask_to_buy", {"who": "Tobin Ash", "name": "x"}, "your own hero"),
        ("move", {"bout": 1, "verb": "roll", "by": "Tobin Ash"}, "your own hero"),
        ("move", {"bout": 1, "verb": "roll"}, "your own hero"),
        ("move", {"bout": 1, "verb": "roll", "by": "Maren", "faces": [1]}, "not allowed players"),
        ("withdraw_request", {"request": 1}, "just changed"),
    ],
)
def test_a_player_acts_for_nobody_else(game, name, args, cause):
    begin(game, "d20", ["Maren"], ["Tobin Ash"])
    do(game, "ask_to_buy", who="Tobin Ash", name="Whistle")
    with pytest.raises(Refused, match=cause):
        do(game, name, seat_of(game, "Maren"), **args)


def test_allowed_real_dice_are_a_players_own_only(game):
    game.set_rules(real_dice=True)
    roll = {"bout": begin(game, "d20", ["Maren"], [("Wall", 14)]), "verb": "roll", "by": "Maren"}
    with pytest.raises(Refused, match="your own hero"):
        do(game, "move", seat_of(game, "Maren"), faces={"Maren": 1, "Wall": 20}, **roll)
    do(game, "move", seat_of(game, "Maren"), faces={"Maren": 7}, **roll)
    assert view(game)["bout"]["contest"]["board"]["throw"]["faces"][0] == 7


def test_a_key_follows_its_hero_and_no_other(game):
    keeper = keeper_of(game)
    seat, _, key = keeper.invitations()[-1]
    do(game, "rename", who="Ysolde Fenwalker", name="Ysolde")
    assert keeper.seat_of(key) == seat
    game.remove("Ysolde")
    game.add(Character("Ysolde"))
    assert [keeper.seat_of(each) for each in (key, "", "é\ud800")] == [None] * 3
    game.undo()
    game.undo()
    assert keeper.seat_of(key) == seat
    keeper.replace_key(seat)
    assert keeper.seat_of(key) is None
