"""`rolls()`: a row for each die and coin."""

import random
import re
import shutil
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import hqwidgets as hq
from tests.campaign.house import CHASE


@pytest.fixture
def table():
    game = hq.Campaign(seed=1)
    game.add([hq.read_character("Maren: Haggle 14, Bluff 13"), hq.read_character("Tobin: Climb 17")])
    game.add(hq.read_character("Warlock: Scheme 14W"), hidden=True)
    return game


def told(game, *columns):
    return [tuple(row[each] for each in columns) for row in game.rolls()]


@pytest.mark.parametrize(
    ("against", "dice", "spends", "cause", "won"),
    [
        (14, (8, 4), False, "tie rule", True),
        (14, (8, 15), False, "dice", True),
        (14, (20, 20), False, "nothing", False),
        ("Warlock", (8, 4), False, "mastery", False),
        (14, (8, 4), True, "point", True),
        (14, (18, 4), True, "tie rule", True),
    ],
)
def test_what_decided_a_roll(table, against, dice, spends, cause, won):
    contest = table.start_contest("Maren", against, kind="d20")
    contest.roll(*dice)
    if spends:
        contest.spend_hero_point()
    mine, theirs = told(table, "face", "instigator", "points_spent", "decided_by", "won")
    assert (mine, theirs[:4]) == ((dice[0], True, spends, cause, won), (dice[1], False, 0, cause))


def test_a_player_learns_no_hidden_rating_until_it_is_revealed(table):
    contest, maren = table.start_contest("Maren", "Warlock", kind="d20"), table.as_player("Maren")
    contest.roll(8, 4)
    assert told(maren, "rating", "decided_by") == [(14, "dice"), (None, "dice")]
    contest.reveal()
    assert told(maren, "rating", "decided_by") == [(14, "mastery"), (34, "mastery")]


def test_coins_count_the_points_paid_and_undo_takes_a_row_back(table):
    contest = table.start_contest("Maren", 14, kind="coins")
    contest.toss("tails", "tails")
    contest.use("Bluff", "marginal")
    contest.pass_turn()
    assert told(table, "result", "points_spent", "decided_by", "won") == [
        ("Tails", 1, "abilities", True),
        ("Tails", 0, "abilities", False),
    ]
    assert told(table.as_screen(), "points_spent") == [(1,), (None,)]
    for _ in range(3):
        table.undo()
    assert table.rolls() == []


def faces_in_the_chronicle(game):
    lines = [line for line in game.chronicle() if " rolls " in line or " tosses " in line]
    return sorted(re.findall(r"(?<=rolls )\d+|heads|tails", " ".join(lines)))


def faces_in_the_rows(game):
    return sorted(str(x["face"]) if x["kind"] != "coins" else x["result"].lower() for x in game.rolls())


@pytest.mark.parametrize("preset", ["lite", "hq2", "questworlds"])
@pytest.mark.parametrize("kind", ["coins", "d20", "group", "scored", "wagered", "chase"])
def test_every_face_that_the_table_was_told_has_one_row(table, preset, kind):
    exec(CHASE, {})
    table.set_rules(preset, ability_gives="toss")
    chance, several = random.Random(2), kind in ("coins", "group", "scored")
    for _ in range(4):
        contest = table.start_contest(["Maren", "Tobin"] if several else "Maren", 14, kind=kind)
        contest.begin()
        while not contest.over:
            attempts = [x for x in contest.tactics if x.verb in ("assist", "disengage")]
            contest.play(chance.choice(attempts) if attempts and chance.random() < 0.2 else contest.moves[0])
    assert faces_in_the_rows(table) == faces_in_the_chronicle(table) != []
    (copy := hq.Campaign()).restore(table.export())
    assert copy.rolls() == table.rolls()
    assert pd.DataFrame(table.rolls()).shape == pl.DataFrame(table.rolls()).shape


@pytest.mark.parametrize("name", ["format-1.hq", "format-2.hq"])
def test_an_older_campaign_has_all_its_rolls(tmp_path, name):
    with hq.Campaign.open(shutil.copy(Path(__file__).parents[1] / "fixtures" / name, tmp_path)) as game:
        assert faces_in_the_rows(game) == faces_in_the_chronicle(game) != []


def test_rolls_keep_their_order_and_follow_a_renamed_ability(table):
    contest = table.start_contest("Maren", 14, kind="scored", ability="Haggle")
    contest.play("disengage", by="Maren")
    for dice in ((19, 2), (8, 4), (9, 5), (10, 6)):
        contest.roll(*dice)
        contest.pass_turn()
    table.edit_ability("Maren", "Haggle", name="Trade")
    assert told(table, "roll", "face", "ability")[::2] == [
        (n, x, "Trade") for n, x in enumerate((19, 8, 9, 10), 1)
    ]
