"""The coin contest: costs, exchanges, stalemates, allies, consequences and the coup de grâce."""

import pytest

from hqwidgets.rules.aftermath.consequence import coin_consequence
from hqwidgets.rules.errors import Refused
from hqwidgets.rules.outcome import Outcome
from tests.rules.table import HEADS, TAILS, Table, sheet


def duel(**options):
    return Table.duel("coins", points=(1, 1), **options)


def major_victory():
    return duel(coins=(1, 1)).toss(HEADS, TAILS).use("Ann", "Talk").hold()


@pytest.mark.parametrize(
    ("downgraded", "ruling", "checked", "points"),
    [
        ((), "relevant", False, 0),
        ((), "relevant", True, 1),
        ((), "marginal", False, 1),
        ((), "marginal", True, None),
        (("social",), "relevant", False, 1),
        (("social",), "relevant", True, None),
        (("social",), "marginal", False, None),
        (("social",), "marginal", True, None),
    ],
)
@pytest.mark.parametrize("held", [0, 2])
def test_the_cost_table(downgraded, ruling, checked, points, held):
    ann = sheet("Ann", points=held, downgraded=downgraded).with_changed("Talk", checked=checked)
    table = Table("coins", [ann], [sheet("Xan")]).toss(TAILS, TAILS)
    if points is None or points > held:
        with pytest.raises(Refused):
            table.use("Ann", "Talk", ruling)
        assert table.sheets["Ann"] == ann
    else:
        after = table.use("Ann", "Talk", ruling).sheets["Ann"]
        assert after["Talk"].checked and after.points == held - points


@pytest.mark.parametrize("checked", [False, True])
def test_an_irrelevant_ability_costs_nothing_and_another_can_be_offered(checked):
    table = duel().change("Ann", "Talk", checked=checked).toss(HEADS, HEADS)
    before = table.sheets
    assert table.use("Ann", "Talk", "irrelevant").sheets == before
    assert table.use("Ann", "Charm").contest.exchange.points == (2, 1)


def test_ruling_the_opening_ability_earns_a_coin_and_keeps_its_box_clear():
    table = duel(coins=(2, 1)).exchange(HEADS, HEADS)
    assert table.contest.stakes.coins == (2, 1) and not table.sheets["Ann"]["Talk"].checked


def test_a_downgraded_opening_ability_earns_no_second_coin():
    assert Table("coins", [sheet("Ann", downgraded=("social",))], [sheet("Xan")]).contest.stakes.coins == (
        1,
        2,
    )


@pytest.mark.parametrize(("instigator", "order"), [("first", ["Ann", "Xan"]), ("second", ["Xan", "Ann"])])
def test_active_may_use_one_ability_and_then_resisting(instigator, order):
    table = duel(instigator=instigator).toss(HEADS, HEADS)
    for name in order:
        assert {move.by for move in table.offered("offer")} == {name}
        table.use(name, "Talk")
    assert table.contest.exchange.number == 2


def test_ruling_a_use_gives_one_point_or_by_house_rule_a_toss():
    assert duel().toss(TAILS, TAILS).use("Ann", "Talk").contest.exchange.points == (1, 0)
    for face in (HEADS, TAILS):
        table = duel(ability_gives="toss").toss(TAILS, TAILS).use("Ann", "Talk")
        assert not table.offered("offer") and table.toss(face).contest.exchange.points == (face, 0)


def test_ruling_points_start_at_zero_in_every_exchange():
    assert duel().exchange(HEADS, TAILS).exchange(TAILS, HEADS).contest.stakes.coins == (1, 1)


def test_ruling_it_is_running_out_of_coins_that_ends_it():
    table = duel().exchange(TAILS, HEADS)
    assert table.contest.outcome is None
    assert table.exchange(TAILS, HEADS).contest.outcome == "minor_defeat"
    assert major_victory().contest.outcome == "major_victory"


def test_only_two_draws_running_are_a_stalemate():
    table = duel().exchange(TAILS, TAILS).exchange(HEADS, TAILS).exchange(HEADS, HEADS)
    assert not table.offered("end")
    assert table.exchange(TAILS, TAILS).play("end").contest.outcome == "stalemate"
    assert list(table.contest.verdicts) == [("Ann", "minor_defeat"), ("Xan", "minor_defeat")]


def test_ruling_after_a_stalemate_the_count_starts_again():
    table = duel().exchange(HEADS, HEADS).exchange(HEADS, HEADS).play("continue")
    assert not table.exchange(HEADS, HEADS).offered("end")
    assert table.exchange(HEADS, HEADS).offered("end")


def party(points=(0, 0)):
    heroes = [sheet("Ann", points=points[0]), sheet("Bo", points=points[1]), sheet("Cy")]
    return Table("coins", heroes, [sheet("Xan")], coins=(1, 1)).toss(HEADS, TAILS)


def test_one_ally_an_exchange_can_make_a_defeat_complete():
    table = party().use("Bo", "Talk")
    assert {move.by for move in table.offered("offer")} == {"Ann"} and table.sheets["Bo"]["Talk"].checked
    assert table.use("Ann", "Talk").hold().contest.outcome == "complete_victory"


def test_ruling_an_allys_hero_point_falls_to_the_lead_unless_the_ally_pays():
    table = party((1, 1)).use("Bo", "Talk", "marginal")
    assert (table.sheets["Ann"].points, table.sheets["Bo"].points) == (0, 1)
    table.play("offer", "Ann", "Talk").play("pay", "Bo").play("rule", choice="marginal")
    assert table.sheets["Bo"].points == 0


@pytest.mark.parametrize(("ruling", "category"), [("relevant", "social"), ("marginal", None)])
def test_ruling_an_ability_without_a_category_takes_the_contests_when_relevant(ruling, category):
    table = duel().change("Ann", "Talk", category=None).toss(HEADS, HEADS).use("Ann", "Talk", ruling)
    assert table.sheets["Ann"]["Talk"].category == category


def test_consequences():
    ann = sheet("Ann").with_changed("Bluff", category="mental")
    minor, major, complete = (
        coin_consequence(ann, Outcome(f"{level}_defeat"), "social").applied(ann)
        for level in ("minor", "major", "complete")
    )
    assert [each.checked for each in minor.abilities] == [True, True, False]
    assert major.downgraded == ("social",) and complete.out_of_play and not major.out_of_play
    assert coin_consequence(ann, Outcome("major_victory"), "social") is None


@pytest.mark.parametrize(
    ("faces", "defeats"),
    [
        ((HEADS, TAILS), {"Xan": "complete_defeat"}),
        ((HEADS, HEADS), {"Xan": "major_defeat", "Ann": "minor_defeat"}),
        ((TAILS, HEADS), {"Xan": "major_defeat", "Ann": "major_defeat"}),
    ],
)
def test_the_coup_de_grace_is_final(faces, defeats):
    table = major_victory().play("coup", "Ann").exchange(*faces)
    assert {name: each for name, each in table.contest.verdicts if "defeat" in each} == defeats
    assert table.contest.over and not table.offers


def test_ruling_the_victims_downgrade_starts_after_the_coup_de_grace():
    table = major_victory().play("coup", "Ann").toss(HEADS, TAILS)
    with pytest.raises(Refused, match="never allowed"):
        table.use("Ann", "Charm", "marginal")
    assert not table.play("withdraw", "Ann").play("pass", "Ann").contest.verdicts
    assert table.use("Xan", "Talk").sheets["Xan"].points == 1
    assert ("Xan", "major_defeat") in table.contest.verdicts
