"""A long contest's tactics under seats, real dice, renames and Undo."""

import json
from itertools import product
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign import SCREEN
from tests.campaign.play import seat_of, view
from tests.campaign.quest import LOSE, WIN, quest, rolled


def sequence(game, first="Ann", second=("Storm", 10), kind="scored"):
    contest = game.start_contest(first, second, kind=kind, ability="Sing")
    contest.begin()
    return contest


def verbs(game, name):
    return sorted({move.verb for move in game.as_player(name).contest.tactics})


def test_each_seat_has_its_own_tactics():
    game = quest()
    sequence(game)
    assert (verbs(game, "Ann"), verbs(game, "Bo")) == (["disengage", "switch"], ["assist"])
    assert game.as_screen().contest.tactics == []
    for seat, verb, choice in (("Ann", "situation", "Ann"), ("Bo", "disengage", "")):
        with pytest.raises(hq.Refused, match="not a move that is on offer"):
            game.as_player(seat).contest.play(verb, choice, amount=10)


def test_a_hero_standing_by_assists_with_a_real_die_and_a_story_point_through_a_rename():
    game = quest(real_dice=True)
    rolled(sequence(game), *LOSE[2])
    helper = game.as_player("Bo").contest
    helper.play("assist", "Ann", ability="Talk")
    game.rename("Bo", "Boris")
    shown = view(game, SCREEN)["bout"]["contest"]
    assert (shown["waiting_for"], shown["board"]["attempt"]["words"]) == (
        ["Boris"],
        "Boris tries to assist Ann with Talk.",
    )
    with pytest.raises(hq.Refused, match="is in a contest"):
        game.remove("Boris")
    game.contest.roll(13, 19)
    helper.spend_hero_point()
    assert (game.chronicle()[-1], game.characters["Ann"].points) == ("The score is 0 : 0.", 2)
    game.undo()
    assert view(game)["bout"]["contest"]["board"]["pairings"][0]["points"] == (0, 3)


def test_a_parting_shot_is_open_until_the_consequences_are_settled():
    game = quest()
    won = rolled(rolled(sequence(game), *WIN[2]), *WIN[2])
    assert (won.over, won.moves, [each.verb for each in won.tactics]) == (True, [], ["parting"])
    won.play(won.tactics[0], ability="Swim")
    assert (won.over, won.consequences) == (False, [])
    assert rolled(won, *WIN[0]).outcome == "victory_3"
    for _ in range(3):
        game.undo()
    won.apply_consequences()
    assert won.tactics == []


def test_the_heading_gives_an_unpaired_heros_ability_and_not_an_unpaired_foes():
    game = quest()
    game.add(hq.read_character("Pirate: Cutlass 10"), hidden=True)
    outnumbering = game.start_contest(["Ann", "Bo"], 10, kind="scored", ability="Sing")
    outnumbering.choose("Talk", by="Bo")
    outnumbering.begin()
    assert game.chronicle()[-1] == "Ann (Sing), Bo (Talk) against Obstacle."
    sequence(game, second=[("Storm", 10), "Pirate"])
    assert game.chronicle()[-1] == "Ann (Sing) against Storm, Pirate."


@pytest.mark.parametrize(("kind", "rules"), list(product(["scored", "wagered"], ["hq2", "questworlds"])))
def test_any_tactics_leave_the_opposition_secret_and_the_contest_able_to_end(kind, rules):
    game, random = quest(), Random(f"{kind} {rules}")
    game.set_rules(rules)
    game.add(hq.Character("Pirate", (hq.Ability("Cutlass", 777), hq.Ability("Sneer", 778))), hidden=True)
    contest, used = sequence(game, second="Pirate", kind=kind), set()
    for _ in range(25):
        if contest.over:
            contest = sequence(game, second="Pirate", kind=kind)
        tactics = [each for each in contest.tactics if each.verb != "disengage"]
        move = random.choice(tactics) if tactics and random.random() < 0.5 else contest.moves[0]
        now = {each["name"]: each["ability"] for each in view(game)["bout"]["contest"]["contestants"]}
        others = {"Sing": "Swim", "Cutlass": "Sneer", "Sneer": "Cutlass", "Swim": "Sing"}
        ability = others[now[move.by]] if move.verb == "switch" else ""
        contest.play(move, amount={"resistance": 779, "situation": 5}.get(move.verb, 0), ability=ability)
        used.add(move.verb)
        for seat in (SCREEN, seat_of(game, "Bo")):
            shown = view(game, seat)
            assert not any(str(n) in json.dumps([shown["bout"], game.chronicle()]) for n in (777, 778, 779))
    assert len(used) > 2
    while not contest.over:
        contest.play(contest.moves[0])


def test_switching_away_and_back_loses_neither_a_hindrance_nor_an_augment():
    game = hq.Campaign()
    game.set_rules("questworlds")
    game.add(hq.read_character("Ann: Spear 19, Dodge 10\nFlaws: Rash 15"))
    contest = game.start_contest("Ann", 10, kind="scored", ability="Spear")
    contest.choose(augments=[("Ann", "Dodge")], hindrances="Rash")
    contest.begin()
    ratings = []
    for ability in ("Rash", "Dodge", "Spear"):
        contest.play("switch", by="Ann", ability=ability)
        ratings.append(view(game)["bout"]["contest"]["board"]["pairings"][0]["throw"]["ratings"][0]["total"])
    assert ratings == [15 + 5 - 5, 10 - 5, 19 + 5 - 5]


def test_a_story_point_on_an_assured_contest_promises_no_defeat():
    game = quest()
    contest = game.start_contest("Ann", 50, kind="d20", ability="Sing")
    contest.reframe(assured=True)
    contest.roll(20, 5)
    assert contest.moves[0].note == "win it on better terms"
