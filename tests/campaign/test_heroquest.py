"""A HeroQuest 2 or Glorantha campaign. Each figure is worked by hand from the tables in docs/rules.md."""

from itertools import product

import pytest

import hqwidgets as hq
from hqwidgets.campaign.story.rulebook import rules
from tests.campaign.play import do, view

ANN = "Ann\nSword 17, Heal 17, Sing 15, Swim 13\nWarrior 16\n• Shield +2\nFlaws: Rash, Vain, Greedy"
#: At 17 against 14 to 17, the dice for each outcome. The lower die wins a tie.
DICE = {
    4: (1, 20),
    3: (1, 19),
    2: (5, 19),
    1: (4, 9),
    0: (9, 9),
    -1: (9, 4),
    -2: (19, 5),
    -3: (19, 1),
    -4: (20, 1),
}


def table(preset="hq2", **changes):
    game = hq.Campaign(seed=1)
    game.set_rules(preset, **{"ties": "lowest", "hero_point_limit": 0} | changes)
    game.add(hq.read_character(ANN), hq.read_character("Bors: Axe 17, Heal 17"))
    return game


@pytest.fixture(params=["hq2", "glorantha"])
def game(request):
    return table(request.param)


def played(game, rank, ability="Sword", against=14, **choices):
    contest = game.start_contest("Ann", against, kind="d20", ability=ability)
    contest.choose(**choices)
    contest.roll(*DICE[rank])
    return settled(contest)


def settled(contest):
    if contest.consequences:
        contest.apply_consequences()
    return contest


def left(game, who="Ann"):
    return {each.name: each.effect for each in game.characters[who].conditions}


def total(game, ability, **choices):
    game.start_contest("Ann", 14, kind="d20", ability=ability).choose(**choices)
    return view(game)["bout"]["frame"]["entries"][0]["rating"]["total"]


@pytest.mark.parametrize(
    ("rank", "expected"),
    [
        (-1, {"Hurt": "−3"}),
        (-2, {"Impaired": "−6"}),
        (-3, {"Injured": "a bump down"}),
        (-4, {"Dying": "no actions"}),
        (1, {}),
        (2, {"Heartened": "+3"}),
        (3, {"Emboldened": "+6"}),
        (4, {"Triumphant": "+9"}),
    ],
)
def test_states_and_benefits(game, rank, expected):
    played(game, rank)
    assert (left(game), game.characters["Ann"].out_of_play) == (expected, rank == -4)


def test_a_penalty_counts_on_related_abilities_adds_up_and_can_be_unticked(game):
    played(game, -1, "Shield")
    assert [total(game, each) for each in ("Shield", "Warrior", "Sword")] == [15, 13, 17]
    played(game, -2, "Warrior")
    assert total(game, "Shield") == 18 - 3 - 6
    assert total(game, "Shield", conditions=["Hurt"]) == 15
    assert game.contest.odds == hq.d20_odds(15, 14, rules=game.settings)
    assert total(game, "Sword", conditions=["Hurt"]) == 14
    game.edit_ability("Ann", "Warrior", name="Soldier")
    assert total(game, "Soldier") == 7


def test_conditions_follow_a_switch_of_ability(game):
    played(game, -2)
    contest = game.start_contest("Ann", 14, kind="scored", ability="Sing")
    for ability, rating in (("Sword", 11), ("Swim", 13)):
        contest.play("switch", by="Ann", ability=ability)
        assert view(game)["bout"]["contest"]["contestants"][0]["rating"]["total"] == rating


def test_a_hurt_lapses_unless_it_is_kept_and_the_rest_go_with_rest(game):
    for rank, ability in ((-1, "Sword"), (-1, "Heal"), (-2, "Sing"), (2, "Swim")):
        played(game, rank, ability)
    game.end_session(keep=[("Ann", "Hurt (Heal)")])
    assert list(left(game)) == ["Hurt (Heal)", "Impaired", "Heartened"]
    game.rest()
    assert list(left(game)) == ["Heartened"]
    game.end_story()
    assert not left(game)


def test_a_benefit_is_lost_by_a_defeat_with_it_or_with_its_ability(game):
    played(game, 2)
    played(game, -1, "Sing")
    assert "Heartened" in left(game)
    played(game, -1, "Heal", conditions=["Heartened"])
    assert "Heartened" not in left(game)
    played(game, 2)
    contest = played(game, -2, conditions=[])
    assert "Heartened" not in left(game)
    contest.declare("tie")
    assert "Heartened" in left(game) and "Impaired" not in left(game)


def test_an_ability_keeps_only_its_largest_benefit(game):
    for rank in (2, 3, 2):
        game.start_contest("Ann", 14, kind="d20", ability="Sword").declare(hq.Outcome.of(1, rank - 1))
        settled(game.contest)
    assert left(game) == {"Emboldened": "+6"}


@pytest.mark.parametrize(("against", "gains"), [(11, False), (12, True)])
def test_an_inferior_opponent_gives_no_benefit_whatever_the_modifiers(game, against, gains):
    played(game, 2, against=against, modifier=-3)
    assert bool(left(game)) == gains


def scored(game, *ranks, climax=False):
    """The ranks 1 to 4 score 1, 2, 3 and 5."""
    contest = game.start_contest("Ann", 14, kind="scored", ability="Sword")
    contest.reframe(climax=climax)
    for rank in ranks:
        contest.roll(*DICE[rank])
    assert contest.over
    return contest


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [
        ((2, 2, -4), ["Hurt"]),  # 4 : 5
        ((2, -4), ["Impaired"]),  # a gap of 3
        ((-4,), ["Injured"]),
        ((-2, -4), ["Dying"]),  # 0 : 7
        ((-3, -4), ["Dead"]),
        ((-2, -2, 4), ["Hurt"]),  # won 5 : 4
        ((-3, 4), []),  # won by 2
    ],
)
def test_rising_action(game, ranks, expected):
    settled(scored(game, *ranks))
    assert list(left(game)) == expected


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [
        ((4,), ["Emboldened"]),
        ((-1, 4), ["Heartened", "Dazed"]),
        ((-2, 4), ["Heartened", "Hurt"]),
        ((-3, 4), ["Impaired"]),
        ((-2, -2, 4), ["Injured"]),
        ((2, 2, -4), ["Injured"]),
        ((-1, -4), ["Dying"]),
        ((-2, -4), ["Dying"]),
        ((-3, -4), ["Dead"]),
    ],
)
def test_the_climax(game, ranks, expected):
    contest = scored(game, *ranks, climax=True)
    assert not left(game)  # even death is only proposed
    settled(contest)
    assert list(left(game)) == expected


def test_the_climax_adds_up_every_pairing_even_one_that_was_never_finished(game):
    game.prepare(
        hq.Adventure(
            "## Scene: End\n- Contest: scored\n- Party: Ann (Sword), Bors\n- Against: 14\n- Climax: yes"
        )
    )
    contest = game.start_scene("End")
    contest.play("engage", "Obstacle", by="Bors")
    contest.roll(*DICE[-3], by="Bors")
    contest.roll(*DICE[4], by="Ann")
    settled(contest)
    assert list(left(game, "Bors")) == ["Impaired"] and list(left(game)) == ["Emboldened"]


STATES = ["Hurt", "Impaired", "Injured", "Dying", "Dead"]


@pytest.mark.parametrize(("step", "rank"), list(product(range(4), DICE)))
def test_healing(step, rank):
    played(game := table(), -1 - step)
    contest = game.start_attempt("Bors", "recovery", STATES[step], of="Ann", ability="Heal")
    assert view(game)["bout"]["frame"]["entries"][1]["rating"]["written"] == ["14", "17", "5W", "20W"][step]
    contest.declare(hq.Outcome.of(rank, abs(rank) - 1))
    settled(contest)
    after = min(4, step + {-4: 2, -3: 1}.get(rank, -max(0, rank)))
    assert list(left(game)) == STATES[after : after + 1] * (after >= 0)
    assert game.characters["Ann"].out_of_play == (after >= 3)
    assert all(each.bears_on == ("Sword",) for each in game.characters["Ann"].conditions if after < 4)


@pytest.mark.parametrize(("rank", "adds"), [*zip(DICE, (20, 9, 6, 3, 0, 0, 0, 0, -3), strict=True)])
def test_a_rolled_augment_has_one_try_and_lasts_the_contest(game, rank, adds):
    contest = game.start_contest("Ann", 14, kind="scored", ability="Sword")
    contest.roll_augment("Axe", of="Bors").roll(*DICE[rank])
    assert not game.contest.consequences
    with pytest.raises(hq.Refused, match="one try"):
        contest.roll_augment("Sing")
    contest.roll(*DICE[0])
    assert view(game)["bout"]["contest"]["contestants"][0]["rating"]["total"] == 17 + adds


@pytest.mark.parametrize(
    ("dice", "adds", "costs"), [((15, 11), 15, []), ((16, 11), 5, []), ((16, 3), 5, ["−10"])]
)
def test_a_rolled_augment_in_questworlds(dice, adds, costs):
    game = table("questworlds", ties="instigator" if adds == 15 else "lowest")
    contest = game.start_contest("Ann", 10, kind="d20", ability="Sword")
    settled_dice = dice if dice != (16, 11) else (16, 16)  # a standoff
    (attempt := contest.roll_augment("Sing")).roll(*settled_dice)
    settled(attempt)
    contest.take_up()
    assert view(game)["bout"]["frame"]["entries"][0]["rating"]["total"] == 17 + adds
    assert (list(left(game).values()), game.characters["Ann"].xp) == (costs, 0)


def test_flaws_follow_the_sheet_hinder_by_a_fifth_and_can_be_resisted(game):
    game.edit_ability("Ann", "Sword", rating="5W")
    assert [25 - total(game, "Sword", hindrances=x) for x in ("Rash", "Vain", "Greedy")] == [5, 4, 3]
    game.start_attempt("Ann", "resist", "Vain", ability="Sing")
    assert view(game)["bout"]["frame"]["entries"][1]["rating"]["total"] == 18
    with pytest.raises(hq.Refused, match="no contest of that kind"):
        game.start_attempt("Ann", "hindrance", "Rash")


def test_a_point_raises_an_ability_once_a_session_and_a_keyword_costs_two(game):
    game.raise_ability("Ann", "Sword")
    for by, cause in ((1, "already been raised"), (2, "already")):
        with pytest.raises(hq.Refused, match=cause):
            game.raise_ability("Ann", "Sword", by)
    with pytest.raises(hq.Refused, match="by 1 at most"):
        game.raise_ability("Ann", "Sing", 2)
    game.raise_ability("Ann", "Warrior")
    assert game.characters["Ann"].points == 0
    game.end_session()
    game.raise_ability("Ann", "Sword")
    assert game.characters["Ann"]["Sword"].rating == 19


def test_a_new_mastery_lifts_the_five_lowest(game):
    game.add(hq.read_character("Cy\nA 20, B 13, C 14, D 15, E 16, F 18\nKey 17\n• Out +1\nFlaws: Bad 12"))
    game.raise_ability("Cy", "A")
    assert [each.rating for each in game.characters["Cy"]] == [21, 16, 17, 18, 19, 18, 20, 21, 12]


@pytest.mark.parametrize(("rank", "cost"), [*zip(DICE, (0, 3, 3, 3, 3, 6, 6, 6, 9), strict=True)])
def test_a_communitys_resource_is_depleted_by_use_until_the_story_ends(game, rank, cost):
    game.add(hq.read_character("Clan: War 12W, Wealth 18"), standing="community")
    game.start_attempt("Ann", "draw", "War", of="Clan", ability="Sing").roll(*DICE[2])
    assert not game.contest.consequences and view(game)["bout"]["contest"]["drawn"]
    assert total(game, "Sword", augments=[("Clan", "War")]) == 17 + 6
    game.contest.declare(hq.Outcome.of(rank, abs(rank) - 1))
    settled(game.contest)
    game.rest()
    game.mend("Ann", "out of play") if rank == -4 else None
    total(game, "Swim")
    do(
        game,
        "adjust",
        bout=view(game)["bout"]["key"],
        who="Ann",
        augments=[{"owner": "Clan", "ability": "War", "instead": True}],
    )
    assert view(game)["bout"]["frame"]["entries"][0]["rating"]["total"] == 32 - cost
    game.end_story()
    assert game.characters["Clan"]["War"].shift == 0


@pytest.mark.parametrize(
    ("ranks", "name"),
    [
        ((), "moderate"),
        ((-3, -1), "very low"),
        ((-4, -3), "very low"),
        ((4, -1, -2), "low"),
        ((0, 0), "low"),
        ((-1, 0), "moderate"),
        ((-1, 2), "moderate"),
        ((1, 2), "high"),
        ((3,), "high"),
        ((3, 1), "very high"),
    ],
)
def test_the_pass_fail_cycle_passes_over_augments(game, ranks, name):
    for rank in ranks:
        game.start_contest("Ann", 14, kind="d20").declare(hq.Outcome.of(rank, abs(rank) - 1))
    contest = game.start_contest("Ann", 14, kind="d20", ability="Sword")
    contest.roll_augment("Sing").roll(*DICE[4])
    contest.take_up()
    assert view(game)["bout"]["frame"]["suggested"][0] == name


def test_the_opposition_takes_conditions_only_when_asked(game):
    game.add(hq.read_character("Orc: Club 14"), hidden=True)
    (contest := game.start_contest("Ann", "Orc", kind="d20", ability="Sword")).roll(*DICE[2])
    assert [each.who for each in contest.consequences] == ["Ann"]
    contest.include_opposition()
    settled(contest)
    assert left(game, "Orc") == {"Impaired": "−6"}


def test_questworlds_wanes_all_but_what_is_kept():
    game = table("questworlds")
    for name, modifier in (("Sprain", -10), ("Curse", -10), ("Cheer", 5)):
        game.add_condition("Ann", hq.Condition(name, modifier))
    game.end_session(keep=[("Ann", "Curse")])
    assert left(game) == {"Sprain": "−5", "Curse": "−10"}


@pytest.mark.parametrize("preset", ["lite", "hq1", "hq2", "glorantha", "questworlds"])
def test_ten_sessions_of_defaults_leave_short_names_and_one_benefit_an_ability(preset):
    game = table(preset, hero_point_limit=1)
    for _ in range(10):
        for ability in ("Sword", "Sing", "Heal"):
            if game.characters["Ann"].out_of_play:
                game.mend("Ann", "out of play")
            contest = game.start_contest("Ann", "base", kind="d20", ability=ability)
            if view(game)["bout"]["frame"].get("problem"):  # a total of 0
                game.rest()
            while not contest.over:
                contest.play(contest.moves[0])
            settled(contest)
        game.end_session()
    conditions = game.characters["Ann"].conditions
    benefits = [each.bears_on for each in conditions if each.modifier > 0]
    assert len(benefits) == len(set(benefits)) and all(len(each.name) < 24 for each in conditions)
    assert not [each for each in conditions if each.lapses == "session"] and len(conditions) <= 8


def test_the_summary_has_each_rule_and_a_table_of_coins_none():
    words = " ".join(each["html"] for each in rules(hq.Settings.of("hq2")))
    for said in (
        "14 (Hurt), 17 (Impaired), 5W (Injured) or 20W (Dying)",
        "Hurt from 1, Impaired from 3, Injured from 5, Dying from 7, Dead from 8",
        "Dazed from 1, Hurt from 2, Impaired from 3, Injured from 4, Dying from 6, Dead from 8",
        "+3, +6, +9 and +20",
        "lifts the 5 lowest abilities by 3",
    ):
        assert said in " ".join(words.split())
    topics = {each["topic"] for each in rules(hq.Settings())}
    assert not topics & {"conditions", "augments", "recovery", "tolls", "communities", "flaws"}


@pytest.mark.parametrize("preset", ["hq1", "hq2"])
def test_a_depleted_resource_is_raised_from_its_full_rating(preset):
    (game := hq.Campaign()).set_rules(preset)
    game.add(hq.Character("Clan", (hq.Ability("Wealth", 15, shift=-5),), 5))
    game.raise_ability("Clan", "Wealth", 1)
    assert game.characters["Clan"]["Wealth"].rating == 16


def test_features_are_given_by_name_and_not_as_a_dict():
    with pytest.raises(hq.Refused, match="by its name"):
        hq.Settings(features={"plot_edits": True})


def test_a_flaw_that_follows_the_sheet_cannot_be_raised():
    game = table()
    before = game.heroes["Ann"]
    for ask in (game.raise_ability, game.as_player("Ann").ask_to_raise):
        with pytest.raises(hq.Refused, match="follows the sheet"):
            ask("Ann", "Vain")
    assert game.heroes["Ann"] == before


def test_a_scene_puts_a_sound_hero_forward_before_a_better_one_who_is_injured():
    game = table()
    game.add(hq.Character("Bram", (hq.Ability("Herbs", 23),)))
    game.add_scene("The mill", ("Race", 14), kind="d20")
    assert "Bram (Herbs" in repr(game.scene_odds("The mill")).split("\n")[0]
    game.start_contest("Bram", 14, kind="d20").declare("major_defeat")
    game.contest.apply_consequences()
    assert "Bram" not in repr(game.scene_odds("The mill")).split("\n")[0]
