"""Handouts: secret until shown, then kept."""

import json

import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.commands import handouts
from hqwidgets.campaign.model.seats import SCREEN
from hqwidgets.campaign.sample import sample
from tests.campaign.play import seat_of, view
from tests.pictures import noise

PICTURE = noise(1)


def held_up(game, seat):
    return [each["title"] for each in view(game, seat)["showing"]]


def test_a_handout_is_secret_then_shown_then_kept(game):
    maren = game.as_player("Maren")
    game.add_handout("# The ford\nDeep and cold.", image=PICTURE)
    assert (list(game.handouts), maren.handouts) == (["The ford"], {})
    game.show_handout("The ford")
    assert held_up(game, SCREEN) == ["The ford"]
    game.put_away_handouts()
    assert (held_up(game, SCREEN), maren.handout_picture("The ford")) == ([], PICTURE)
    game.take_back_handout("The ford")
    assert maren.handouts == {} and "ford" not in str(maren.chronicle())


def test_one_shown_to_a_player_reaches_nobody_else(game):
    game.show("For all")
    game.show("Trust nobody", image=PICTURE, to="Maren")
    maren, tobin = seat_of(game, "Maren"), seat_of(game, "Tobin Ash")
    assert held_up(game, maren) == ["Trust nobody", "For all"]
    picture = {"picture": view(game, maren)["showing"][0]["picture"]}
    assert keeper_of(game).ask("picture", picture, maren).startswith("data:image/webp")
    for seat in (tobin, SCREEN):
        assert "Trust" not in json.dumps(view(game, seat))
        assert keeper_of(game).ask("picture", picture, seat) is None


def test_a_picture_is_in_no_view_and_is_kept_once(game):
    game.show("One", image=PICTURE)
    game.add_handout("Two", image=PICTURE)
    assert "base64" not in json.dumps([view(game), view(game, SCREEN)])
    assert len(json.loads(game.export())["pictures"]) == 1
    game.remove_handout("One")
    assert game.handout_picture("Two") == PICTURE
    game.remove_handout("Two")
    assert json.loads(game.export())["pictures"] == []
    game.undo()
    assert game.handout_picture("Two") == PICTURE


def test_undo_takes_back_a_showing_and_never_the_words(game):
    game.add_handout("Teh ford", title="A map")
    game.show_handout("A map")
    game.edit_handout("A map", text="The ford")
    game.undo()
    assert (game.handouts, game.as_screen().handouts) == ({"A map": "The ford"}, {})


def test_a_shared_picture_outlasts_the_undoing_of_its_first_handout(game):
    game.add_handout("One")
    game.edit_handout("One", image=PICTURE)
    game.add_handout("Two", image=PICTURE)
    game.undo()
    (again := hq.Campaign()).restore(game.export())
    for each in (game, again):
        assert (each.handout_picture("One"), each.handout_picture("Two")) == (b"", PICTURE)


def test_handouts_with_one_title_can_each_be_reached_and_are_taken_back_together(game):
    game.show("Osk is the spy", title="Letter")
    game.show("There is a spy", title="Letter")
    assert game.handouts == {"Letter (2)": "Osk is the spy", "Letter": "There is a spy"}
    game.take_back_handout("Letter")
    assert game.as_screen().handouts == {}


def test_the_chronicle_tells_of_a_showing_once_and_where_it_happened(game):
    game.show("Old")
    game.remove_handout("Old")
    game.end_session()
    (again := hq.Campaign()).restore(game.export())
    again.show("New")
    again.take_back_handout("New")
    again.end_session()
    again.show_handout("New")
    assert ["New" in again.recap(session) for session in (1, 2, 3)] == [False, False, True]


def test_running_a_cell_again_adds_no_second_handout(game, tmp_path):
    (tmp_path / "ford.png").write_bytes(PICTURE)
    for _ in range(2):
        game.show("# The ford", image=str(tmp_path / "ford.png"))
    assert len(json.loads(game.export())["handouts"]) == 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({}, "words or a picture"),
        ({"image": b"<svg onload='x'/>"}, "PNG, JPEG, GIF or WebP"),
        ({"image": b"RIFF\0\0\0\0WAVEfmt "}, "PNG, JPEG, GIF or WebP"),
        ({"text": "Psst", "to": ["Maren", "Tobin Ash"]}, "one hero"),
        ({"image": b"\x89PNG" + bytes(25_000_000)}, "25 MB"),
        ({"image": "no such file.png"}, "cannot be read"),
        ({"text": "Psst", "to": "Toll Captain"}, "not a hero"),
    ],
    ids=range(7),
)
def test_a_bad_handout_changes_nothing(game, args, cause):
    before = game.export()
    with pytest.raises(hq.Refused, match=cause):
        game.show(**args)
    assert game.export() == before


def test_pictures_have_a_limit_in_all(game, monkeypatch):
    monkeypatch.setattr(handouts, "MAX_PICTURES", 2.5 * len(PICTURE))
    game.add_handout("One", image=noise(1))
    game.add_handout("Two", image=noise(2))
    with pytest.raises(hq.Refused, match="of pictures at most"):
        game.add_handout("Three", image=noise(3))


def test_the_whole_story_comes_back_from_an_export():
    game, again = sample(), hq.Campaign()
    game.as_player("Maren").note("Between us.", secret=True)
    game.show_handout("A fen rhyme", to="Ysolde Fenwalker")
    again.restore(game.export())
    for label in ("Maren", "Ysolde Fenwalker", "Screen"):
        one, two = (view(each, seat_of(each, label)) for each in (game, again))
        assert [one[part] for part in ("showing", "chronicle")] == [
            two[part] for part in ("showing", "chronicle")
        ]
    assert (again.scene, again.notes(), again.handouts) == ("Leaving Whitepans", game.notes(), game.handouts)
    assert again.handout_picture("Osk’s map") == game.handout_picture("Osk’s map") != b""
