"""What is shown is what is played: the editor, the frame, the odds, the print and the roll all agree."""

import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.odds import sampling
from hqwidgets.odds.distribution import range_of
from hqwidgets.rules.editions.settings import PRESETS
from hqwidgets.rules.kinds.known import KINDS
from hqwidgets.rules.sheet.character import CATEGORIES
from tests.campaign.play import contests, do, seat_of, view

ANN = "Ann\nPhysical: Sword 5W, Climb 13\nSocial: Haggle 10W"


def table(rules, *heroes, **changes):
    game = hq.Campaign(seed=1)
    game.set_rules(rules, **changes)
    game.add(*map(hq.read_character, heroes or [ANN]))
    game.add(hq.read_character("Orc\nPhysical: Axe 18\nSocial: Snarl 2W"), hidden=True)
    return game


def ask(game, question, **arguments):
    return keeper_of(game).ask(question, arguments)


def sums(everyone):
    return {each["name"]: (each["ability"], each["rating"]["total"], each["parts"]) for each in everyone}


def framed(game):
    return sums(view(game)["bout"]["frame"]["entries"])


def rolled(game):
    if "frame" in view(game)["bout"]:
        game.contest.begin()
    return sums(view(game)["bout"]["contest"]["contestants"])


def random_table(rules, random):
    game = hq.Campaign(seed=1)
    game.set_rules(rules)
    for name in ("Ann", "Bo", "Orc"):
        abilities = [
            hq.Ability(f"{name} {n}", random.randint(15, 30), random.choice([None, *CATEGORIES]))
            for n in range(4)
        ]
        conditions = [
            hq.Condition("Lame", -3),
            hq.Condition("Omen", -2, once=True),
            hq.Condition("Sick", percent=-10),
        ]
        game.add(
            hq.Character(
                name,
                (*abilities, hq.Ability("Rash", flaw=True)),
                random.randrange(3),
                conditions=tuple(x for x in conditions if random.random() < 0.6),
            ),
            hidden=name == "Orc",
        )
    return game


@pytest.mark.parametrize(("rules", "kind", "seed"), list(product(PRESETS, KINDS, range(4))))
def test_a_scenes_totals_and_odds_are_those_of_the_contest_that_it_starts(monkeypatch, rules, kind, seed):
    monkeypatch.setattr(sampling, "PLAYS", 10)
    random = Random(f"{rules} {kind} {seed}")
    game = random_table(rules, random)
    party = [[], ["Ann"], ["Bo", "Ann"] if KINDS[kind].many else ["Bo"], ["Bo"]][seed]
    category = random.choice([{}, *({"category": each} for each in CATEGORIES)])
    game.add_scene("It", random.choice(["Orc", 17, "base+3"]), kind=kind, party=party, **category)
    for name in party:
        choices = {
            "ability": random.choice([f"{name} 0", ""]),
            "modifier": 4,
            "conditions": ["Lame", "Sick"],
            "situation": 3,
            "appropriate": random.random() < 0.5,
            "augments": [(name, f"{name} 1")],
        }
        game.frame_scene("It").choose(
            by=name, **{key: x for key, x in choices.items() if random.random() < 0.5}
        )

    odds, edited = game.scene_odds("It"), sums(contests(game, game.scenes[0])[0]["frame"]["entries"])
    for hero, alone in odds.items():
        assert alone == game.copy().start_scene("It", hero).odds
    contest = game.start_scene("It")
    assert (odds.party, odds.party.with_points) == (contest.odds, contest.odds.with_points)
    assert (odds.party.with_points is None) == (kind == "coins")
    before = framed(game)
    assert edited.items() <= before.items() and before == rolled(game)
    assert contest.odds == odds.party


@pytest.mark.parametrize(("deed", "seed"), list(product(("recovery", "resist", "draw", "bolster"), range(3))))
def test_an_attempt_is_rolled_as_it_is_framed_and_spares_what_is_kept_for_the_next_contest(deed, seed):
    game = random_table("questworlds", Random(seed))
    game.add(hq.read_character("Town: Wealth 20"), standing="community")
    game.add_condition("Ann", hq.Condition("Sore", -5))
    game.add_condition("Ann", hq.Condition("Doom", -10, once=True))
    what = {"recovery": "Sore", "resist": "Rash"}.get(deed, "Wealth")
    game.start_attempt("Ann", deed, what, of="Town" if what == "Wealth" else None)
    best = max(each.rating or 0 for each in game.characters["Ann"])
    assert framed(game) == rolled(game) and rolled(game)["Ann"][1] == best
    assert "Doom" in [each.name for each in game.characters["Ann"].conditions]


def test_a_scene_and_its_board_give_both_figures():
    game = table("hq2", "Ann: Sword 5W", hero_point_limit=1)
    game.add_scene("Duel", "Orc", kind="d20", category="physical")
    both = [hq.d20_odds(25, 18, rules="hq2", hero_point=ready) for ready in (False, True)]
    for odds in (game.scene_odds("Duel").party, game.start_scene("Duel").odds):
        assert [odds, odds.with_points] == both and "With points as needed" in repr(odds)
    for shown in (ask(game, "odds", bout=1), *ask(game, "scene_odds", scene=1)["starts"]):
        assert [shown["victory"], shown["with_points"]["victory"]] == [float(each.victory) for each in both]


def test_a_rehearsal_gives_the_chance_on_the_dice_alone_too():
    game = table("hq2", "Ann: Sword 14")
    game.add_scene("Wall", 14, kind="d20")
    alone = f"{float(hq.d20_odds(14, 14, rules='hq2').victory):.0%}"
    rehearsal = game.rehearse(50)
    row = next(line for line in repr(rehearsal).splitlines() if line.startswith("Wall"))
    assert row.split()[1] == alone and f">{alone}<" in rehearsal._repr_html_()


def test_with_points_counts_the_dice_that_are_down():
    game = table("hq1", "Ann: Sword 14")
    contest = game.start_contest("Ann", 14, kind="d20")
    contest.roll(15, 16)
    assert contest.odds.victory == contest.odds.with_points.victory == 1
    contest = game.start_contest("Ann", 14, kind="d20")
    contest.roll(16, 15)
    assert (contest.odds.victory, contest.odds.with_points.victory) == (0, 1)


@pytest.mark.parametrize("entering", ["named", "tapped", "whole party", "left to the scene"])
@pytest.mark.parametrize("ticked", [None, False, True])
def test_a_second_coin_follows_its_box_however_the_hero_came_in(entering, ticked):
    game = table("lite")
    game.add_scene("T", "Orc", kind="coins", party=["Ann"] if entering == "named" else None)
    framing = game.start_scene("T") if entering == "left to the scene" else game.frame_scene("T")
    {"tapped": lambda: framing.enter("Ann"), "whole party": framing.enter_party}.get(entering, list)()
    framing.choose(appropriate=ticked)
    if entering != "left to the scene":
        game.start_scene("T")
    [box] = [x["choices"]["appropriate"] for x in view(game)["bout"]["frame"]["entries"] if x["hero"]]
    game.contest.begin()
    assert (box, view(game)["bout"]["contest"]["board"]["coins"]) == (ticked is not False, (1 + box, 1))


@pytest.mark.parametrize(
    ("given", "ann", "orc"),
    [
        ({}, ("Haggle", 30), ("Snarl", 22)),
        ({"category": "physical"}, ("Sword", 25), ("Axe", 18)),
        ({"category": "mental"}, ("", 6), ("Snarl", 22)),
        ({"ability": ""}, ("", 6), ("Snarl", 22)),
    ],
)
def test_an_ability_not_chosen_is_the_best_that_fits_and_none_is_a_choice(given, ann, orc):
    game = table("hq2")
    game.start_contest("Ann", "Orc", kind="d20", **given)
    assert (
        [each[:2] for each in framed(game).values()]
        == [each[:2] for each in rolled(game).values()]
        == [ann, orc]
    )


@pytest.mark.parametrize(
    ("rules", "given", "ability"),
    [
        ("questworlds", {}, "Haggle"),
        ("questworlds", {"category": "physical"}, "Sword"),
        ("lite", {}, "Sword"),
    ],
)
def test_a_category_picks_an_ability_only_where_it_is_shown(rules, given, ability):
    game = table(rules)
    game.add_scene("The haggling", 14, kind="group", **given)
    assert f"Ann ({ability} " in repr(game.scene_odds("The haggling"))
    do(game, "start_scene", scene=1)
    assert framed(game)["Ann"][0] == ability
    assert view(game)["bout"]["frame"]["category"] == (None if ability == "Haggle" else "physical")


@pytest.mark.parametrize("name", ["Situation", "Stretch", "Modifier", "Resistance"])
def test_an_abilitys_name_is_only_a_name(name):
    game = table("hq2", "Ann: Run 10")
    game.add_ability("Ann", name, 17)
    game.spend("Ann", 3)
    contest = game.start_contest("Ann", 14, kind="scored", ability=name)
    contest.choose(situation=3)
    contest.roll(5, 6)
    assert rolled(game)["Ann"][1] == 17
    contest.play("stretch", "Ann", amount=3)
    assert rolled(game)["Ann"][1] == 14


def test_a_condition_or_an_allys_help_is_not_taken_for_an_ability_of_the_same_name():
    game = table("hq1", "Ann: Sword 17, Climb 20", "Bo: Climb 10W")
    game.add_condition("Ann", hq.Condition("Climb", 2))
    contest = game.start_contest("Ann", 14, kind="scored", ability="Sword")
    contest.choose(augments=[("Bo", "Climb")], conditions=["Climb"])
    contest.begin()
    contest.play("switch", by="Ann", ability="Climb")
    assert rolled(game)["Ann"][1] == 20 + 3 + 2


def test_counting_successes_changes_the_dice_and_nothing_else():
    game = table("hq2", dice="successes")
    assert (game.settings.point_name, game.settings.resistances) == ("Hero Point", PRESETS["hq2"].resistances)
    with pytest.raises(hq.Refused, match="rules have no"):
        game.edit_plot("Ann", "Luck")
    assert hq.simple_contest(14, 14, rolls=(14, 15), rules=game.settings).outcome == "victory_2"
    other = hq.Settings.of("questworlds", dice="results")
    assert (other.point_name, other.features.plot_edits, other.counted) == ("Story Point", True, False)


def test_print_has_the_numbers_of_the_sheet():
    game = table("questworlds", "Ann: Sword 15", "Bo: Row 15")
    game.add(hq.Character("Town", (hq.Ability("Wealth", 15), hq.Ability("Morale", 5))), standing="community")
    game.shift_resource("Town", "Wealth", -10)
    game.shift_resource("Town", "Morale", -10)
    printed = game.export("html").decode()
    [town] = [each for each in ask(game, "others") if each["name"] == "Town"]
    assert [each["figure"]["written"] for each in town["abilities"]] == ["+5", "−5"]
    assert re.findall(r"(Wealth|Morale)<.*?<b>(.*?)</b>", printed) == [("Wealth", "+5"), ("Morale", "−5")]
    assert printed.count("Story Points, shared <b>2</b>") == 2


def test_another_tie_rule_names_who_would_win_by_it():
    game = table("lite", "Ann: Run 17", "Bo: Run 17")
    game.start_contest("Ann", "Bo", kind="d20").roll(15, 5)
    throw = view(game, seat_of(game, "Bo"))["bout"]["contest"]["board"]["throw"]
    assert throw["otherwise"] == "It would be a Marginal Victory for Bo under “lowest roll wins”."
    assert throw["outcome"]["label"] == "Marginal Victory for Ann"


def test_a_point_that_cannot_be_spent_promises_nothing():
    game = table("questworlds", "Ann: Run 15", "Bo: Run 15")
    game.start_contest(["Ann", "Bo"], 10, kind="group").roll(19, 19)
    game.spend("Ann", 2)
    [offer] = [each for each in view(game)["bout"]["contest"]["offers"] if each["verb"] == "spend"]
    assert offer["blocked"] and "note" not in offer


@pytest.mark.parametrize("rules", PRESETS)
def test_the_augment_menu_offers_just_what_is_allowed(rules):
    game = table(rules, "Ann: Run 15", "Bo: Row 15, Sing 12")
    game.add_ability("Ann", "Smith", 20)
    game.add_ability("Ann", "Forge", "+5", keyword="Smith")
    game.start_contest("Ann", 14, kind="d20")
    for taken in ([], [{"owner": 2, "ability": 2}]):
        do(game, "adjust", bout=1, who="Ann", augments=taken)
        do(game, "choose_ability", bout=1, who="Ann", ability="Forge")
        for owner in (1, 2):
            for offer in ask(game, "augments", bout=1, who=1, owner=owner):
                if (new := {"owner": owner, "ability": offer["ability"]}) in taken:
                    assert not offer["helps"]
                elif offer["helps"]:
                    do(game.copy(), "adjust", bout=1, who="Ann", augments=[*taken, new])
                else:
                    with pytest.raises(hq.Refused):
                        do(game.copy(), "adjust", bout=1, who="Ann", augments=[*taken, new])


@pytest.mark.parametrize(
    ("won", "said"), [(984, " (97–100%)"), (1000, " (99–100%)"), (0, " (0–1%)"), (500, " (46–54%)")]
)
def test_an_estimates_range_stays_within_what_is_possible(won, said):
    assert range_of(Fraction(won, 1000), 1000) == said


def test_points_held_back_at_creation_never_pass_5m():
    game = table("questworlds", "Ann: Sword 15")
    game.grant_request(game.submit_character("Ann", hq.read_character("Ann: Sword 15, Row 15")))
    with pytest.raises(hq.Refused, match=r"10 points left for Sword.*stop at 5M"):
        game.advance("Ann", raises={"Sword": 11})
    game.advance("Ann", raises={"Sword": 10})
    game.give_advance("Ann")
    game.advance("Ann", hq.Improvement("abilities"), hq.Improvement("keywords"), raises={"Sword": 15})
    with pytest.raises(hq.Refused, match="0 points left"):
        game.advance("Ann", raises={"Sword": 1})
    career = hq.read_text(game.export("text").decode()).characters[0].career
    assert (game.characters["Ann"]["Sword"].rating, career.banked, career.held_back) == (40, (0, 10), 10)


def test_starting_the_scene_being_played_goes_back_to_its_contest():
    game = table("hq2")
    game.add_scene("T", "Orc", kind="scored")
    game.start_scene("T")
    game.start_scene("T").roll(5, 6)
    game.start_scene("T")
    assert (view(game)["bout"]["key"], game.set_aside) == (1, [])
