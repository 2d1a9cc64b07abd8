import json
from contextlib import suppress
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets import Campaign, Character, Chronicle, ContestBoard, Dashboard, Handouts, Party, Refused
from hqwidgets.campaign import NARRATOR, SCREEN, Look, keeper_of
from hqwidgets.campaign.model.step import command
from hqwidgets.rules.kinds.known import KINDS
from tests.campaign import twins
from tests.campaign.play import begin, do, seat_of, view
from tests.campaign.salt_road import salt_road


def seated_as(game, label):
    return game if label == "Narrator" else game.as_screen() if label == "Screen" else game.as_player(label)


def all_sent_to(label, secrets):
    game = Campaign()
    twins.prepare(game, secrets)
    keeper, seat, sent = keeper_of(game), seat_of(game, label), []
    villain, own = keeper.state().key_of("Villain"), seated_as(game, label)
    widgets = [piece(campaign=own) for piece in (Dashboard, ContestBoard, Party, Chronicle, Handouts)]
    for name, args in twins.evening(secrets):
        do(game, name, **args)
        sent.append([widget.get_state()["_view"] for widget in widgets])
        sent.append([own.handout_picture(title).hex() for title in own.handouts])
        sent.append(keeper.view(seat, Look(sheets=(villain,))))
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


def test_words_rewritten_out_of_sight_leave_twin_campaigns_alike():
    def sent(secrets):
        twins.prepare(prepared := Campaign(), secrets)
        for commands in twins.rewritings(secrets):
            keeper = keeper_of(game := prepared.copy())
            seat, look = seat_of(game, "Maren"), Look(sheets=(keeper.state().key_of("Ferryman"),))
            for name, args in commands:
                with suppress(Refused):
                    do(game, name, **args)
                yield keeper.view(seat, look), keeper.ask("others", {}, seat), game.as_screen().characters

    one, two = (list(sent(secrets)) for secrets in twins.SECRETS)
    assert one == two and "Ferryman" in repr(one)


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


def test_the_screen_and_a_player_can_send_only_these_commands(game):
    def open_to(seat):
        allowed = set()
        for name in command:
            with pytest.raises(Refused) as refusal:
                keeper_of(game).do(name, {"no such argument": 1}, seat)
            if "Only the Narrator" not in str(refusal.value):
                allowed.add(name)
        return allowed

    assert open_to(SCREEN) == {"hear_coach", "learn", "name_learner"}  # none of which is play
    assert open_to(seat_of(game, "Maren")) == {
        "bring_back",
        *("dismiss", "hear_coach", "learn", "offer_augment", "set_value"),
        *("move", "choose_ability", "award", "describe", "set_portrait", "note", "edit_note"),
        *("propose_contest", "ask_to_buy", "ask_to_raise", "submit_character", "withdraw_request"),
        *("propose_attempt", "ask_to_advance", "ask_to_edit_plot"),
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


def sent_over_time(word, seed):
    """All that players are sent while characters are hidden, take secret names, and come back."""
    game, random = salt_road().copy(seed=seed), Random(seed)
    game.set_rules("hq1")
    keeper, sent = keeper_of(game), []
    seats = [SCREEN, seat_of(game, "Maren"), seat_of(game, "Tobin Ash")]

    def watch():
        sent.extend(keeper.view(seat) for seat in seats)
        sent.append(keeper.ask("export", {"format": "chronicle"}, seats[1]))

    def refer_to(name):
        hero, ability = name in game.heroes, game.characters[name].abilities[0].label
        way = random.choice(["proposal", "augment", "frame", "result"] if hero else ["frame", "result"])
        if way == "proposal":
            game.propose_contest("Maren", against=name, goal=str(random.random()))
        elif way == "augment":
            game.start_contest("Maren", 14, kind="d20").choose(augments=[(name, ability)])
        else:
            is_spent = any(game.characters[x].resolve in range(-9, 1) for x in ("Tobin Ash", name))
            kinds = [each for each in KINDS if not (is_spent and KINDS[each].takes_resolve)]
            fight = game.start_contest("Tobin Ash", name, kind=random.choice(kinds))
            while way == "result" and not fight.over:
                fight.play(fight.moves[0])
            if hero and fight.consequences:
                fight.waive_consequences()

    for _ in range(4):
        name = random.choice(["Ysolde Fenwalker", "Ysolde Fenwalker", "Marsh Hag"])
        hero, ability = name in game.heroes, game.characters[name].abilities[0].label
        refer_to(name)
        refer_to(name)
        game.hide(name)
        game.edit_ability(name, ability, name=f"{word} lore", rating=len(word))
        game.rename(name, word)
        watch()
        for contest in [each for each in (game.contest, *game.set_aside) if each and each.over]:
            contest.take_up()
            contest.declare("major_victory")
            contest.waive_consequences() if contest.consequences else None
            watch()
        if (
            (framed := game.contest)
            and not framed.over
            and word not in str(view(game)["bout"]["frame"]["entries"][1])
        ):
            framed.begin()
            watch()
            framed.abandon()
        game.rename(word, name)
        game.edit_ability(name, f"{word} lore", name=ability, rating=17)
        game.hide(name, not hero)
        for request in game.requests:
            game.withdraw_request(request)
        watch()
    return json.dumps(sent)


@pytest.mark.parametrize("seed", range(12))
def test_what_happens_to_a_character_while_hidden_never_reaches_the_players(seed):
    one, two = (sent_over_time(word, seed) for word in ("Xerxes", "Quintilian"))
    assert one == two and "Xerxes" not in one


def test_a_lone_widget_saves_in_its_notebook_no_secret_that_it_does_not_show(game):
    game.describe("Maren", secrets="Xanadu")
    widgets = [
        hq.ContestBoard("Maren", "Toll Captain", campaign=game),
        hq.CharacterSheet("Tobin Ash", campaign=game),
        hq.CharacterImporter(game),
        hq.OddsExplorer(campaign=game, kind="coins"),
        hq.Lesson(campaign=game),
    ]
    game.rename("Reed Raiders", "Xerxes")
    game.edit_scene("The toll bridge", title="Xylophone")
    for _ in range(2):  # so that Undo's label is each of those in turn
        saved = json.dumps([(each.get_state(), each._picture()) for each in widgets], default=str)
        assert not [
            word for word in ("Xanadu", "Xerxes", "Xylophone", "Marsh Hag", "owes the Hag") if word in saved
        ]
        game.undo()
