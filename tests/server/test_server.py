import json
import re
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
import websocket

import hqwidgets as hq
from hqwidgets import Campaign, Character, Refused
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.storage.backups import backups_of
from hqwidgets.server.network import likeliest_first
from tests.campaign import twins
from tests.campaign.play import do, seat_of
from tests.serving import ForkedServer, Server, Socket, fetch, until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server("serve", env={"XDG_DATA_HOME": str(tmp_path_factory.mktemp("data"))}) as running:
        yield running
    assert "Traceback" not in running.output


def status(url, **options):
    with pytest.raises(HTTPError) as refusal:
        fetch(Request(url, **options))
    return refusal.value.code, refusal.value.read().decode()


def test_it_says_where_the_sample_is_and_prints_a_link_a_seat(server):
    assert re.search(r"sample campaign is saved in .*salt-road\.hq", server.output)
    assert list(server.links) == ["Narrator", "Screen", *hq.sample().heroes]
    assert len(set(server.links.values())) == 8


def test_without_a_key_there_is_a_friendly_refusal(server):
    for query in ("", "?key=", "?key=wrong"):
        code, page = status(f"http://127.0.0.1:{server.port}/{query}")
        assert code == 403 and "Ask the Narrator" in page
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Socket(f"http://127.0.0.1:{server.port}/?key=wrong")


@pytest.mark.parametrize(
    "route", ["api/kernels", "voila/files/dashboard.ipynb", "invitations", "qr", "static/../cli.py"]
)
def test_a_player_reaches_no_other_route(server, route):
    assert status(server.links["Maren"].replace("/?", f"/{route}?"))[0] in (403, 404)


def test_a_page_cannot_change_its_seat_run_code_or_write_a_trait(server):
    page = Socket(server.links["Maren"])
    for message in (
        {"role": "narrator", "member": 0},
        {"method": "update", "state": {"_view": "{}"}},
        {"header": {"msg_type": "execute_request"}, "channel": "shell", "content": {"code": "print(1)"}},
    ):
        assert page.call(message)["error"] == "That message was not understood."
    assert page.do("undo")["error"] == "Only the Narrator can do that."
    assert page.view["seat"]["name"] == "Maren"
    page.close()


def test_pages_are_capped_per_seat_and_all_served_by_one_process(server):
    pages = [Socket(server.links["Screen"]) for _ in range(5)]
    assert pages[0].closing_code() == 4009
    assert len(server.processes()) == 1
    for page in pages:
        page.close()


def test_messages_have_a_limit_of_size_and_of_rate(server):
    page = Socket(server.links["Tobin Ash"])
    for number in range(1500):
        page.socket.send(json.dumps({"id": f"{number}", "ask": "nothing"}))
    while "too much at once" not in page.receive().get("error", ""):
        pass
    with pytest.raises((ConnectionError, websocket.WebSocketException)):
        page.do("describe", who="Tobin Ash", notes="x" * 600_000)


def test_a_replaced_key_turns_its_page_out(server):
    old = server.links["Ysolde Fenwalker"]
    page = Socket(old)
    route = server.links["Narrator"].replace("/?", "/invitations?")
    assert json.loads(fetch(route))["seats"][4]["here"]
    new = json.loads(fetch(Request(f"{route}&seat=player+3", method="POST")))["seats"][4]["url"]
    assert (page.closing_code(), status(old)[0]) == (4003, 403)
    assert "Ysolde" in fetch(new)


def frames_sent_to_players(path, secrets):
    with Campaign.open(path) as game:
        twins.prepare(game, secrets)
        with ForkedServer("serve", path) as server:
            pages = [Socket(server.links[label]) for label in ("Maren", "Screen")]
            for name, args in twins.evening(secrets):
                do(game, name, **args)
                for page in pages:
                    page.call({"id": "catch up", "ask": "open_sheets", "args": {"keys": []}})
            for page in pages:
                for message in twins.prying(page.view["bout"]["key"]):
                    page.call({"id": "pry"} | message)
            home = keeper_of(game).home_of(seat_of(game, "Maren"))
            opening = fetch(server.links["Maren"]).replace(home, "home")  # named for the path
            return [opening, *(frame for page in pages for frame in page.frames)]


def test_real_frames_are_the_same_whatever_the_secrets(tmp_path):
    one, two = (frames_sent_to_players(tmp_path / f"{n}.hq", each) for n, each in enumerate(twins.SECRETS))
    unversioned = [[re.sub(r"\?v=\w+", "", frame) for frame in frames] for frames in (one, two)]
    assert unversioned[0] == unversioned[1]
    assert "Villain uses Halberd" in "".join(one)
    assert not any(word in "".join(one + two) for word in twins.WORDS)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_one_file_and_a_backup(tmp_path, how):
    with Server("serve", tmp_path / "new.hq") as server:
        page = Socket(server.links["Narrator"])
        page.do("add", members=[{"character": {"name": "Wren"}}])
        server.stop(how)
    assert server.process.returncode == 0 and "Traceback" not in server.output
    assert sorted(each.name for each in tmp_path.iterdir()) == ["new.hq", "new.hq.backups"]
    with Campaign.open(tmp_path / "new.hq") as game:
        assert game.characters["Wren"] == Character("Wren", hero_points=3)


def test_a_served_step_soon_reaches_the_main_file(game, tmp_path):
    def points_in_a_copy():
        with suppress(Refused), Campaign.open(shutil.copy(game.path, tmp_path / "copy.hq")) as copy:
            return copy.characters["Maren"].hero_points

    game.close()
    with Server("serve", game.path) as server:
        page = Socket(server.links["Narrator"])
        page.do("award", who="Maren", points=4)
        until(lambda: points_in_a_copy() == 7)
        page.close()


def test_the_rooms_network_is_preferred():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("bridge100", "192.168.64.1"),
        ("en1", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert likeliest_first(interfaces)[0] == "10.0.0.7"
    assert likeliest_first(interfaces[:1]) == []


AS_ON_WINDOWS = """
import mimetypes, sys
mimetypes.add_type("text/plain", ".js")
sys.stdout.reconfigure(encoding="cp1252")
from hqwidgets import cli
cli.main()
"""


def test_a_windows_registry_and_code_page_spoil_nothing(game):
    game.rename("Maren", "Łucja")
    with Server("serve", game.path, launch=("-c", AS_ON_WINDOWS)) as server:
        assert "Łucja" in server.links
        with urlopen(f"http://127.0.0.1:{server.port}/static/page.js") as script:
            assert script.headers.get_content_type() == "text/javascript"


def test_a_hundred_learners_share_a_link_that_outlives_a_restart(tmp_path):
    with ForkedServer("learn", env={"XDG_DATA_HOME": str(tmp_path)}) as server:
        link = server.links["Learn"]
        learners = [Socket(link) for _ in range(100)]
        assert all(each.call({"ask": "learn.course"})["result"]["lessons"] for each in learners)
        server.stop()
        server.start()
        assert server.links["Learn"] == link


def test_a_replaced_narrators_link_is_printed(game):
    with ForkedServer("serve", game.path) as server:
        route = server.links["Narrator"].replace("/?", "/invitations?")
        new = json.loads(fetch(Request(f"{route}&seat=narrator", method="POST")))["seats"][0]["url"]
        assert f"Narrator: {new}" in server.output and new != server.links["Narrator"]


HELD_UP = """
import pathlib, sys, time
from hqwidgets import cli, sheets
from hqwidgets.campaign.forecast import forecasts
from hqwidgets.campaign.transfer import exports
def held(work):
    def until_released(*arguments, **named):
        pathlib.Path(sys.argv[2] + ".held").touch()
        while not pathlib.Path(sys.argv[2] + ".released").exists():
            time.sleep(0.01)
        return work(*arguments, **named)
    return until_released
for module, name in ((sheets, "read_text"), (exports, "chronicle_text"), (forecasts, "forecast")):
    setattr(module, name, held(getattr(module, name)))
cli.main()
"""


@pytest.mark.parametrize(
    ("question", "args"),
    [
        ("read_pasted", {"text": "Wren: Sing 13"}),
        ("export", {"format": "chronicle"}),
        ("scene_odds", {"scene": 1}),
    ],
)
def test_taps_are_answered_while_an_import_export_or_forecast_is_still_at_work(game, question, args):
    with Server("serve", game.path, launch=("-c", HELD_UP)) as server:
        narrator, maren = Socket(server.links["Narrator"]), Socket(server.links["Maren"])
        narrator.socket.send(json.dumps({"id": "slow", "ask": question, "args": args}))
        until(Path(f"{game.path}.held").exists)
        assert "error" not in maren.do("award", who="Maren", points=-1) | narrator.do(
            "award", who="Maren", points=5
        )
        Path(f"{game.path}.released").touch()
        while (news := narrator.receive()).get("id") != "slow":
            pass
        assert news["result"]


OFTEN = (
    "from hqwidgets import cli; from hqwidgets.server import launcher; launcher.BACKUP_MS = 100; cli.main()"
)


def test_a_long_evening_is_backed_up_as_it_goes_with_its_keys(game):
    with ForkedServer("serve", game.path, launch=("-c", OFTEN)) as server:
        [first] = until(lambda: backups_of(game.path))
        Socket(server.links["Narrator"]).do("award", who="Maren", points=4)
        newest = until(lambda: backups_of(game.path)[:-1])[0]
        server.process.kill()
    with Campaign.open(first) as start, Campaign.open(newest) as later:
        assert keeper_of(start).seat_of(server.links["Maren"].partition("=")[2])
        assert later.characters["Maren"].hero_points == 7
