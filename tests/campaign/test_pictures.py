"""The one way in for pictures."""

import base64
import json

import pytest
from PIL import Image

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.model.records import Portrait
from tests.campaign.play import seat_of, view
from tests.pictures import PLACE, noise, opened, photo, saved


def kept(game, picture):
    game.show(title="It", image=picture)
    return game.as_player("Maren").handout_picture("It")


def is_red(pixel):
    return pixel[0] > 200 and pixel[2] < 60


def test_a_photo_is_turned_upright_and_tells_nothing_of_itself(game, tmp_path):
    (file := tmp_path / "innkeeper-is-the-murderer.jpg").write_bytes(photo())
    game.show(image=str(file))
    game.set_portrait("Maren", file.read_bytes())
    maren = game.as_player("Maren")
    for data in (maren.handout_picture(*maren.handouts), maren.portrait("Maren")):
        picture = opened(data)
        # Orientation 6 is a quarter turn clockwise, so the left edge comes to the top.
        assert picture.size == (200, 300) and is_red(picture.getpixel((100, 10)))
        assert not picture.getexif() and PLACE.encode() not in data
    assert "murderer" not in json.dumps([view(game, seat_of(game, "Maren")), maren.chronicle()])


def test_a_large_picture_is_shrunk_and_stays_transparent(game):
    drawing = Image.new("RGBA", (4000, 3000))
    drawing.paste("red", (0, 0, 2000, 3000))
    picture = opened(kept(game, saved(drawing, "PNG")))
    assert picture.size == (2000, 1500)
    assert (picture.getpixel((10, 10)), picture.getpixel((1990, 10))[3]) == ((255, 0, 0, 255), 0)


def test_a_large_gif_goes_on_moving(game):
    first, second = (Image.new("RGB", (2400, 100), colour) for colour in ("red", "blue"))
    picture = opened(
        kept(game, saved(first, "GIF", save_all=True, append_images=[second], duration=300, loop=0))
    )
    assert (picture.n_frames, picture.width) == (2, 2000) and is_red(picture.getpixel((5, 5)))
    picture.seek(1)
    assert not is_red(picture.getpixel((5, 5))) and picture.info["duration"] == 300


def test_a_portrait_is_shrunk_whole_to_its_limit(game):
    game.set_portrait("Maren", noise(1, (600, 1200)))
    assert len(game.portrait("Maren")) <= 200_000 and opened(game.portrait("Maren")).size == (240, 480)


def test_a_webp_loses_its_metadata_too(game):
    assert b"cellar" not in kept(game, saved(opened(noise(1)), "WEBP", xmp=PLACE.encode()))
    assert b"cellar" not in kept(game, noise(2) + PLACE.encode())


@pytest.mark.parametrize(
    ("picture", "cause"),
    [(photo()[:700], "and whole"), (saved(Image.new("1", (15_000, 15_000)), "PNG"), "200 million pixels")],
    ids=["cut short", "vast"],
)
def test_what_cannot_be_read_is_refused(game, picture, cause):
    with pytest.raises(hq.Refused, match=cause):
        game.show(image=picture)
    assert not game.handouts


def test_a_picture_that_an_earlier_release_saved_is_stripped_on_its_way_out(game):
    with keeper_of(game).step("set_portrait") as step:
        step.put(
            step.key_of("Maren"), Portrait(f"data:image/jpeg;base64,{base64.b64encode(photo()).decode()}")
        )
    sent = keeper_of(game).ask("portrait", {"who": "Maren"}, seat_of(game, "Tobin Ash"))
    data = base64.b64decode(sent.partition(",")[2])
    assert opened(data).size == (200, 300) and PLACE.encode() not in data
    assert sent in game.export("html").decode()


def test_a_photo_just_within_the_limit_is_taken(game):
    assert opened(kept(game, saved(Image.new("L", (16_320, 12_240)), "JPEG"))).size == (2_000, 1_500)
