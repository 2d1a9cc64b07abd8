"""Undo and Redo never put before players any words that were written out of their sight."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

import hqwidgets as hq
from tests.campaign.play import do

TEXT = "# Mill\n## Character: Odo\n- Standing: known\n- Description: A miller.\n## Handout: Bill\nA bill."


def mill():
    game = hq.Campaign()
    game.prepare(hq.Adventure(TEXT))
    return game


def read_by_players(game):
    screen = game.as_screen()
    return repr((screen.characters, screen.handouts, screen.chronicle(), screen.export("recap")))


@pytest.mark.parametrize("thing", ["character", "handout"])
@pytest.mark.parametrize("by_file", [False, True])
def test_a_secret_rewriting_between_any_hiding_showing_undo_and_redo(thing, by_file):
    for deeds in product(["hide", "show", "undo", "redo"], ["undo", "redo", "hide"], *[["undo", "redo"]] * 2):
        for place in range(1, 4):
            do(game := mill(), "show_handout", handout=1)
            for number, deed in enumerate(deeds):
                is_seen = "A miller" if thing == "character" else "A bill"
                if (
                    number == place
                    and is_seen not in read_by_players(game)
                    and is_seen in game.adventure().text
                ):
                    rewrite(game, thing, by_file)
                with suppress(hq.Refused):
                    act(game, thing, deed)
                assert "Xanadu" not in read_by_players(game), (deeds, place)


@pytest.mark.parametrize("thing", ["character", "handout"])
@pytest.mark.parametrize("seed", range(100))
def test_in_any_long_run_only_a_showing_gives_players_words_that_were_written_in_secret(thing, seed):
    game, random, seen, is_secret = (
        mill(),
        Random(seed),
        "A miller" if thing == "character" else "A bill",
        False,
    )
    deeds = random.choices(["hide", "show", "undo", "redo", "write"], [2, 2, 3, 3, 2], k=14)
    for number, deed in enumerate(deeds):
        with suppress(hq.Refused):
            if deed == "write":
                was_seen, words = seen in now_shown(game), f"Xanadu {number}."
                write(game, thing, words)
                seen, is_secret = words, not was_seen
            else:
                act(game, thing, deed)
                is_secret &= deed != "show"
        assert not (is_secret and seen in read_by_players(game)), deeds[: number + 1]


def test_a_redo_does_not_reveal_what_was_written_after_a_later_hiding():
    game = mill()
    for deed in ("hide", "show", "hide"):
        act(game, "character", deed)
    write(game, "character", "Xanadu")
    for deed in ("undo", "undo", "redo"):
        act(game, "character", deed)
    assert "Xanadu" not in read_by_players(game)


def now_shown(game):
    return repr((game.as_screen().characters, game.as_screen().handouts))


def write(game, thing, words):
    if thing == "character":
        do(game, "describe", who="Odo", description=words)
    else:
        do(game, "edit_handout", handout=1, text=words)


def act(game, thing, deed):
    if deed in ("undo", "redo"):
        getattr(game, deed)()
    elif thing == "character":
        game.set_standing("Odo", "hidden" if deed == "hide" else "known")
    else:
        do(game, "take_back" if deed == "hide" else "show_handout", handout=1)


def rewrite(game, thing, by_file):
    if by_file:
        old = "A miller" if thing == "character" else "A bill"
        game.prepare(hq.Adventure(game.adventure().text.replace(old, "Xanadu")))
    else:
        write(game, thing, "Xanadu")


def test_the_narrator_is_told_keeps_the_words_and_can_show_them():
    game = mill()
    game.set_standing("Odo", "hidden")
    rewrite(game, "character", False)
    assert "Odo stays hidden" in do(game, "undo")
    game.set_standing("Odo", "known")
    assert "Xanadu" in read_by_players(game)


def test_words_that_were_corrected_in_full_view_are_redone():
    game = mill()
    do(game, "show_handout", handout=1)
    rewrite(game, "handout", False)
    game.undo()
    assert "Xanadu" not in read_by_players(game)
    game.redo()
    assert "Xanadu" in read_by_players(game)
