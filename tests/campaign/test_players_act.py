"""What players say and offer, and a long contest that does not wait for them."""

import json
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.model.seats import NARRATOR, SCREEN, Seat

ORCS = [(f"Orc {letter}", 14) for letter in "AB"]


@pytest.fixture
def game():
    game = hq.Campaign(seed=1)
    game.set_rules("hq2")
    game.add(
        hq.read_character("Ann: Spear 14, Hates the Duke 15, Run 10\nFlaws: Rash"),
        hq.read_character("Bo: Axe 14, Lore 20"),
    )
    return game


def seat(game, name):
    return Seat("player", keeper_of(game).state().key_of(name))


def view(game, who=NARRATOR):
    return keeper_of(game).view(seat(game, who) if isinstance(who, str) else who)


def total(game):
    bout = view(game)["bout"]
    return (bout["contest"]["contestants"] if "contest" in bout else bout["frame"]["entries"])[0]["rating"][
        "total"
    ]


def scores(game):
    return [tuple(each["points"]) for each in view(game)["bout"]["contest"]["board"]["pairings"]]


@pytest.mark.parametrize(("how", "added"), [("plain", 4), ("doubled", 8)])
def test_a_friend_helps_by_a_fifth_and_the_screen_shows_how(game, how, added):
    game.start_contest("Ann", 14, kind="d20", ability="Spear")
    request = game.as_player("Bo").contest.offer_augment("Lore", to="Ann", text="I know <b>his</b> guard")
    assert total(game) == 14 and "said" not in view(game, SCREEN)["bout"]
    game.grant_request(request, how)
    assert total(game) == 14 + added == view(game, "Ann")["bout"]["frame"]["entries"][0]["rating"]["total"]
    assert view(game, SCREEN)["bout"]["said"] == ["Bo helps Ann with Lore: “I know <b>his</b> guard”"]
    game.undo()
    assert (total(game), list(game.requests)) == (14, [request])


def test_a_player_is_offered_only_what_the_rules_allow(game):
    def offered():
        found = keeper_of(game).ask("help_for", {"bout": 1, "to": "Ann"}, seat(game, "Ann"))
        return [(label, amount) for _, label, amount in found]

    game.start_contest("Ann", 14, kind="d20", ability="Spear")
    assert offered() == [("Hates the Duke", 3), ("Run", 2)]
    first, second = (game.as_player("Ann").contest.offer_augment(x) for x in ("Run", "Hates the Duke"))
    game.grant_request(first)
    assert offered() == []
    with pytest.raises(hq.Refused, match="allow 1 augment"):
        game.grant_request(second)
    with pytest.raises(hq.Refused, match="your own hero"):
        game.as_player("Bo").contest.offer_augment("Run", by="Ann")


def test_an_offered_augment_can_be_rolled_for(game):
    game.start_contest("Ann", 14, kind="d20", ability="Spear")
    game.grant_request(game.as_player("Bo").contest.offer_augment("Lore", to="Ann"), "rolled")
    assert view(game)["bout"]["contest" if "contest" in view(game)["bout"] else "frame"]["deed"] == "augment"


def test_an_augment_between_exchanges_counts_from_the_next_and_a_late_one_is_shown_as_late(game):
    fight = game.start_contest("Ann", 14, kind="scored", ability="Spear")
    fight.roll(5, 16)
    game.grant_request(game.as_player("Ann").contest.offer_augment("Hates the Duke"))
    assert (total(game), scores(game)) == (17, [(2, 0)])
    fight.roll(16, 16)  # a success only with the augment
    assert scores(game) == [(4, 0)]
    simple = game.start_contest("Bo", 14, kind="d20", ability="Axe")
    game.as_player("Bo").contest.offer_augment("Lore", text="Wait!")
    simple.roll(1, 20)
    assert not game.requests and view(game, "Bo")["requests"][0]["warnings"]


def test_an_augment_can_be_named_by_its_ability_alone(game):
    game.start_contest("Ann", 14, kind="d20").choose("Spear", augments=["Run"])
    assert total(game) == 16


def test_a_player_who_goes_back_to_their_first_ability_has_their_second_coin_again(game):
    def own():
        entry = view(game, "Ann")["bout"]["frame"]["entries"][0]
        return entry["coins"], entry.get("earns_coin")

    game.start_contest("Ann", 14, kind="coins").choose("Spear", appropriate=True)
    seen = []
    for ability in ("Run", "Hates the Duke", "Spear"):
        game.as_player("Ann").contest.choose(ability)
        seen.append(own())
    assert seen == [(1, "Spear"), (1, "Spear"), (2, None)]


def test_a_point_stays_on_offer_until_its_own_pairing_rolls_again(game):
    fight = game.start_contest(["Ann", "Bo"], ORCS, kind="scored")
    fight.choose("Spear")
    fight.roll(16, 5)
    assert scores(game) == [(0, 2), (0, 0)]
    fight.roll(16, 16, by="Bo")
    game.as_player("Ann").contest.spend_hero_point()  # a success each, and the lower die wins
    assert scores(game)[0] == (0, 1)
    fight.roll(5, 16, by="Ann")
    game.as_player("Ann").contest.play("stance", "risky")
    assert scores(game)[0] == (2, 1) and all(x.verb != "spend" for x in game.as_player("Ann").contest.moves)


def test_a_round_waits_only_for_a_hero_who_would_fall_and_pairs_off_the_free(game):
    fight = game.start_contest(["Ann", "Bo"], ORCS, kind="scored")
    fight.choose("Spear")
    keeper_of(game).do("move_all", {"bout": 1, "verb": "roll", "faces": [20, 1, 5, 16]})
    assert scores(game) == [(0, 0), (2, 0)] and view(game)["bout"]["contest"]["round"]["dice"] == [
        "Bo",
        "Orc B",
    ]
    fight.pass_turn(by="Ann")
    due = view(game)["bout"]["contest"]["round"]
    assert due == {"dice": ["Bo", "Orc B", "Bo", "Orc A"], "takes_on": {"Orc A": "Bo"}}
    before = game.export()
    with pytest.raises(hq.Refused, match="21"):
        keeper_of(game).do("move_all", {"bout": 1, "verb": "roll", "faces": [5, 16, 21, 3]})
    assert game.export() == before
    keeper_of(game).do("move_all", {"bout": 1, "verb": "roll", "faces": [5, 16, 19, 3]})
    assert scores(game) == [(0, 5), (4, 0), (0, 2)]
    game.undo()
    assert scores(game) == [(0, 5), (2, 0)]


@pytest.mark.parametrize("kind", ["scored", "wagered", "chained"])
@pytest.mark.parametrize("seed", range(4))
def test_rolling_on_comes_to_the_same_as_letting_each_roll_stand(game, kind, seed):
    def played(is_asked):
        table = game.copy(seed=seed)
        table.set_rules("questworlds")
        fight = table.start_contest("Ann", ("Orc", 14), kind=kind, ability="Spear")
        fight.choose(by="Orc", resolve=5)
        while not fight.over:
            verbs = {each.verb for each in fight.moves}
            fight.play("pass" if "roll" not in verbs or (is_asked and "pass" in verbs) else "roll")
        return table.chronicle(), table.characters["Ann"]

    assert played(True) == played(False)


def test_the_recap_says_who_won_what_unless_the_table_has_said_it_better(game):
    game.start_contest("Ann", 14, kind="d20", ability="Spear").declare("major_defeat")
    contest = game.start_contest("Bo", ("the Duke", 14), kind="d20", goal="Win the ox back")
    contest.declare("minor_victory")
    assert game.recap().split("\n\n")[2:] == [
        "Ann plainly fails with Spear.",
        "Win the ox back: Bo gets the better of the Duke.\n",
    ]
    game.as_player("Ann").note("Bo *shames* him before the moot.", about=contest)
    assert game.recap().split("\n\n")[3:] == ["Bo *shames* him before the moot. *(Ann)*\n"]


def test_the_narrators_secret_answer_reaches_one_player(game):
    game.as_player("Ann").note("I take the ring.", secret=True)
    before = [view(game, who) for who in ("Bo", SCREEN)]
    game.edit_note(game.note("It is wram.", to="Ann"), "It is warm.")
    answer = [each for each in view(game, "Ann")["chronicle"] if "note" in each][-1]
    assert (answer["text"], answer["note"]["to"], answer["note"]["at"]) == (
        "It is warm.",
        "Ann",
        "2026-03-04T19:30+00:00",
    )
    assert [view(game, who) for who in ("Bo", SCREEN)] == before and "warm" not in json.dumps(game.recap())
    assert game.as_player("Ann").notices() == ["The chronicle has a secret note for you."]
    with pytest.raises(hq.Refused, match="Only the Narrator"):
        game.as_player("Bo").note("Psst", to="Ann")


def test_nobody_hidden_joins_the_story(game):
    game.add(hq.Character("The Duke"), hidden=True)
    assert not any("Duke" in line for line in game.chronicle(secrets=True))


def test_no_point_is_offered_where_a_house_rule_makes_it_useless(game):
    @hq.register_rule
    class Flat(hq.Rule):
        """Everyone always loses a little."""

        name, title = "flat", "Flat"

        def outcome(self, roll, usual):
            return "minor_defeat"

    game.set_rules(house_rules=["flat"])
    contest = game.start_contest("Ann", 14, kind="d20", ability="Spear")
    contest.roll(16, 5)
    assert contest.over


@pytest.mark.parametrize("rules", ["hq2", "questworlds"])
@pytest.mark.parametrize("seed", range(8))
def test_in_a_crowd_every_move_and_round_that_is_offered_can_be_made(game, rules, seed):
    table, random = game.copy(seed=seed), Random(seed)
    table.set_rules(rules)
    table.add(hq.read_character("Cy: Bow 14"), hq.read_character("Di: Sling 14"))
    fight = table.start_contest(list(table.heroes), ORCS, kind="scored")
    fight.begin()
    while not fight.over:
        plain = [x for x in fight.tactics if x.verb in ("assist", "disengage") and random.random() < 0.03]
        if random.random() < 0.4 and view(table)["bout"]["contest"].get("round", {}).get("dice"):
            fight.roll_all()
        else:
            fight.play(random.choice(plain or fight.moves))
    assert fight.outcome


@pytest.mark.parametrize("kind", ["scored", "wagered", "chained"])
@pytest.mark.parametrize("spends", [True, False])
def test_a_granted_augment_leaves_the_point_on_offer_and_counts_only_from_the_next_roll(game, kind, spends):
    fight = game.start_contest("Ann", ("Orc", 14), kind=kind, ability="Spear")
    fight.choose(by="Orc", resolve=5)
    fight.roll(16, 5)  # a failure at 14, and a success at 17
    game.grant_request(game.as_player("Ann").contest.offer_augment("Hates the Duke"))
    fight.spend_hero_point() if spends else fight.pass_turn()
    fight.roll(16, 18)
    while any(each.verb == "pass" for each in fight.moves):
        fight.pass_turn()
    assert [(x["rating"], x["face"]) for x in game.rolls() if x["name"] == "Ann"] == [(14, 16), (17, 16)]


def test_an_assist_has_odds_while_a_friend_who_would_fall_has_yet_to_choose(game):
    game.add(hq.read_character("Cy: Bow 14"))
    fight = game.start_contest(["Ann", "Bo", "Cy"], [*ORCS, ("Orc C", 14)], kind="scored")
    keeper_of(game).do("move_all", {"bout": 1, "verb": "roll", "faces": [20, 1, 1, 20, 16, 5]})
    assert [x.note for x in fight.moves if (x.verb, x.by) == ("pass", "Ann")] == ["out of the contest"]
    fight.play("assist", "Cy", by="Bo")
    assert 0 < fight.odds.victory < fight.odds.with_points.victory


def test_the_recap_says_whose_hurt_a_friend_healed(game):
    game.add_condition("Bo", hq.Condition("Hurt", -3))
    game.start_attempt("Ann", "recovery", "Hurt", of="Bo").declare("marginal_victory")
    assert game.recap().endswith("Rid Bo of “Hurt”, with the help of Ann: “Hurt” gets 1 step better.\n")


def against_one_ghost(game):
    """Ann and Bo each have a pairing with a Ghost, who stands at 14 against two."""
    contest = "- Contest: scored\n- Party: Ann (Spear), Bo (Axe)\n- Against: Ghost (17)\n- Climax: yes"
    game.prepare(hq.Adventure(f"## Scene: End\n{contest}"))
    fight = game.start_scene("End")
    fight.play("engage", "Ghost", by="Bo")
    return fight


@pytest.mark.parametrize(
    ("dice", "answer", "against", "state"),
    [
        ((19, 1), "pass", 3, "Impaired"),
        ((19, 1), "spend", 2, "Hurt"),
        ((20, 1), "pass", 5, "Injured"),
    ],
)
def test_a_roll_open_to_a_point_counts_although_a_friend_fells_the_foe(game, dice, answer, against, state):
    fight = against_one_ghost(game)
    fight.roll(*dice, by="Ann")
    fight.roll(1, 20, by="Bo")
    assert not fight.over
    fight.play(answer, by="Ann")
    assert scores(game) == [(0, against), (5, 0)] and fight.outcome == "major_victory"
    fight.apply_consequences()
    assert [each.name for each in game.characters["Ann"].conditions] == [state]


def test_a_roll_cut_short_by_a_friends_earlier_blow_is_not_shown_under_a_verdict(game):
    fight = against_one_ghost(game)
    fight.roll(1, 19, by="Ann")
    fight.roll(5, 10, by="Ann")  # 4 : 0, and a point would make it 5
    fight.roll(1, 20, by="Bo")
    fight.play("spend", by="Ann")
    decisive, cut_short = view(game)["bout"]["contest"]["board"]["pairings"]
    assert (cut_short["throw"]["faces"], cut_short["loser"]) == ((None, None), None)
    assert (decisive["throw"]["faces"], decisive["loser"]) == ((5, 10), 1)


@pytest.mark.parametrize("foes", [1, 2, 4])
@pytest.mark.parametrize("seed", range(6))
def test_in_a_crowd_every_roll_that_is_made_is_scored(game, foes, seed):
    table, random = game.copy(seed=seed), Random(seed)
    table.add(hq.read_character("Cy: Bow 14"))
    fight = table.start_contest(list(table.heroes), [(f"Orc {n}", 20) for n in range(foes)], kind="scored")
    fight.begin()
    while not fight.over:
        if random.random() < 0.4 and view(table)["bout"]["contest"]["round"]["dice"]:
            fight.roll_all()
        else:
            fight.play(random.choice([x for x in fight.moves if x.verb in ("roll", "pass", "engage")]))
    lines = table.chronicle()
    assert sum(" rolls " in x and "; " in x for x in lines) == sum("The score is" in x for x in lines) > 1


def test_a_hero_who_rolls_for_themselves_is_as_outnumbered_as_in_a_round(game):
    fight = game.start_contest("Ann", [*ORCS, ("Orc C", 14)], kind="scored", ability="Spear")
    fight.begin()
    assert view(game, "Ann")["bout"]["contest"]["round"]["takes_on"] == {"Orc B": "Ann", "Orc C": "Ann"}
    game.as_player("Ann").contest.roll()
    assert [x["rating"] for x in game.rolls() if x["name"] == "Ann"] == [14 - 3 - 3]


def test_a_heros_own_roll_leaves_a_free_friend_their_choice_of_opponent(game):
    fight = game.start_contest(["Ann", "Bo"], ORCS[:1], kind="scored")
    fight.roll(10, 10, by="Ann")
    assert view(game)["bout"]["contest"]["board"]["free"] == ["Bo"]


def may_spend(fight):
    return {each.by for each in fight.moves if each.verb == "spend"}


@pytest.fixture
def three_a_side(game):
    game.add(hq.read_character("Cy: Bow 14"))
    return game.start_contest(["Ann", "Bo", "Cy"], [*ORCS, ("Orc C", 14)], kind="scored")


def test_an_assist_leaves_the_points_of_heroes_who_have_no_part_in_it(three_a_side):
    for name, dice in (("Ann", (1, 20)), ("Bo", (19, 3)), ("Cy", (19, 3))):
        three_a_side.roll(*dice, by=name)
    three_a_side.play("assist", "Cy", by="Ann")
    three_a_side.play("withdraw", by="Ann")
    assert may_spend(three_a_side) == {"Bo"}


def test_a_fall_in_another_pairing_leaves_a_heros_point_on_offer(three_a_side):
    for name, dice in (("Cy", (5, 20)), ("Ann", (16, 3)), ("Cy", (5, 20)), ("Bo", (5, 16))):
        three_a_side.roll(*dice, by=name)  # Cy's two wins of 3 put Orc C out
    assert may_spend(three_a_side) == {"Ann", "Bo"}


def test_real_dice_for_a_later_pairing_count_while_the_hero_may_yet_fall_in_an_earlier(game):
    fight = game.start_contest("Ann", ORCS, kind="scored", ability="Spear")
    keeper_of(game).do("move_all", {"bout": 1, "verb": "roll", "faces": [20, 1, 5, 19]})
    fight.spend_hero_point(by="Ann")
    fight.pass_all()
    assert {x["face"] for x in game.rolls() if x["name"] == "Ann"} == {20, 5}


@pytest.mark.parametrize(
    ("suitable", "ability", "coins"), [("Lore", "Lore", 2), ("Axe", "Axe", 2), ("Swim", "Axe", 1)]
)
def test_a_coin_contest_opens_on_a_suitable_ability_which_earns_the_second_coin(suitable, ability, coins):
    (game := hq.Campaign()).add(hq.read_character("Bo\nPhysical: Axe 14\nMental: Lore 20"))
    game.prepare(hq.Adventure(f"## Scene: Ford\n- Contest: coins\n- Against: 14\n- Suitable: {suitable}"))
    game.start_scene("Ford").begin()
    contest = view(game)["bout"]["contest"]
    assert (contest["contestants"][0]["ability"], contest["board"]["opening"][0]) == (ability, coins)
