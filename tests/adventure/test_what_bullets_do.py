"""Each bullet of a contest counts in every kind of contest, or is a doubt."""

from dataclasses import replace

import pytest

import hqwidgets as hq
from tests.campaign.play import contests, do, seat_of, view

pytestmark = pytest.mark.filterwarnings("ignore:This adventure")

HEROES = "Ann\nPhysical: Axe 17, Climb 13\nSocial: Charm 15", "Bo\nPhysical: Ride 16"
WOLF = "## Character: Wolf\n- Abilities: Bite 15, Run 14, Howl 13\n"


def prepared(bullets, rules="lite"):
    (game := hq.Campaign(seed=1)).set_rules(rules)
    game.add(*map(hq.read_character, HEROES))
    lines = "".join(f"- {each}\n" for each in bullets.split("; "))
    changes = game.prepare(hq.Adventure(f"# A\n## Scene: Ford\n{lines}{WOLF}"))
    return game, [each.message for each in changes.doubts]


def entries(game):
    return {each["name"]: each for each in view(game)["bout"]["frame"]["entries"]}


@pytest.mark.parametrize(
    ("bullets", "rules", "doubt"),
    [
        ("Against: River (17)", "lite", "a resistance counts for nothing"),
        ("Against: River (17)", "hq2", None),
        ("Contest: coins; Against: River (17)", "lite", None),
        ("Against: River (17, 3 abilities)", "lite", None),
        ("Against: Wolf", "lite", None),
        ("Contest: scored; Against: 14; Assured: yes", "hq2", "Only a simple contest can be assured"),
        ("Against: Wolf; Assured: yes", "lite", "Only a simple contest can be assured"),
        ("Against: Wolf; Assured: yes", "hq2", None),
        ("Against: 14; Suitable: Climbb", "hq2", "No hero has “Climbb”. Try Climb."),
        ("Against: 14; Suitable: Swim", "hq2", None),
        ("Party: Ann (helped by Wolf’s Howl); Against: 14", "hq2", "Help from Wolf does not count"),
        ("Party: Ann (helped by Bo’s Ride); Against: 14", "hq2", None),
    ],
)
def test_what_would_count_for_nothing_is_a_doubt(bullets, rules, doubt):
    _, doubts = prepared(bullets, rules)
    assert [doubt in each for each in doubts] == [True] * bool(doubt)


def test_an_unsuitable_ability_is_a_stretch_whoever_chooses_it_until_the_narrator_rules():
    game, _ = prepared("Party: Ann; Against: 14; Suitable: Climb", "hq2")
    contest = game.start_scene("Ford")
    bout = view(game)["bout"]["key"]
    totals = [entries(game)["Ann"]["rating"]["total"]]
    for ability in ("Axe", "Climb", "Charm"):
        do(game, "choose_ability", seat_of(game, "Ann"), who="Ann", ability=ability, bout=bout)
        totals.append(entries(game)["Ann"]["rating"]["total"])
    contest.choose(stretch=0)
    assert [*totals, entries(game)["Ann"]["rating"]["total"]] == [13, 17 - 6, 13, 15 - 6, 15]


@pytest.mark.parametrize(("ability", "coins"), [("Climb", 2), ("Axe", 1)])
def test_only_a_suitable_ability_earns_a_second_coin(ability, coins):
    game, _ = prepared(f"Party: Ann ({ability}); Against: Wolf; Category: physical; Suitable: Climb")
    game.start_scene("Ford").begin()
    assert view(game)["bout"]["contest"]["board"]["opening"][0] == coins


@pytest.mark.parametrize(
    ("bullets", "category"),
    [("Party: Ann", "physical"), ("Party: Ann (Charm)", "social"), ("Suitable: Charm", "social")],
)
def test_a_coin_contest_with_no_category_takes_that_of_the_opening_ability(bullets, category):
    game, _ = prepared(f"{bullets}; Against: Wolf")
    assert contests(game, "Ford")[0]["frame"]["category"] == category
    game.start_scene("Ford")
    assert view(game)["bout"]["frame"]["category"] == category


@pytest.mark.parametrize(
    ("against", "uses"), [("Wolf x2", 3), ("Wolf x2 (1 use)", 1), ("Gate x2 (14, 4 uses)", 4)]
)
def test_the_copy_of_a_foe_has_as_many_uses(against, uses):
    game, _ = prepared(f"Contest: coins; Party: Ann; Against: {against}")
    game.start_scene("Ford")
    assert list(entries(game).values())[-1]["choices"]["abilities"] == uses


def test_help_that_cannot_be_given_now_stays_in_the_text():
    game, _ = prepared("Party: Ann (helped by Wolf’s Howl); Against: 14", "hq2")
    game.frame_scene("Ford").reframe(category="social")
    assert "helped by Wolf’s Howl" in game.adventure().text


def test_a_foe_too_many_for_a_group_waits_until_there_is_a_hero_for_them():
    game, _ = prepared("Contest: group; Against: Wolf x2", "hq2")
    contest = game.start_scene("Ford", "Ann")
    assert list(entries(game)) == ["Ann", "Wolf"]
    contest.enter("Bo")
    assert sorted(entries(game)) == ["Ann", "Bo", "Wolf", "Wolf 2"]


def test_a_hero_with_no_resolve_left_stays_out_of_a_chained_sequence():
    game, _ = prepared("Contest: chained; Against: 14", "questworlds")
    game.add(replace(hq.read_character("Cy: Swim 18"), resolve=0))
    game.start_scene("Ford")
    assert list(entries(game)) == ["Ann", "Bo", "Obstacle"]
