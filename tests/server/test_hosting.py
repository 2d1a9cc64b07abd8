"""Changing campaign and letting phones join, which only the Narrator may do, and only at the laptop."""

import json
import shutil
import socket
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import pytest
import websocket

import hqwidgets as hq
from hqwidgets.campaign.storage.backups import backups_of, restore
from hqwidgets.server import shelf
from tests.serving import WIFI, WIFI_ON_LOOPBACK, ForkedServer, Socket, until

needs_two_loopbacks = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "hqwidgets"


@pytest.fixture
def server(game):
    with ForkedServer("serve", game.path, launch=WIFI_ON_LOOPBACK) as running:
        yield running
    assert "Traceback" not in running.output


def ask(server, route, link=None, *, to="127.0.0.1", source="127.0.0.1", headers=None, **fields):
    """A route's JSON, or the status of any other answer. With fields it is a POST."""
    key = (link or server.links["Narrator"]).partition("?")[2]
    connection = HTTPConnection(to, server.port, timeout=60, source_address=(source, 0))
    headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
    connection.request("POST" if fields else "GET", f"/{route}?{key}", urlencode(fields) or None, headers)
    with connection.getresponse() as answer:
        return json.load(answer) if "json" in answer.headers["Content-Type"] else answer.status


def change(server, link=None, **which):
    return f"http://127.0.0.1:{server.port}/?key={ask(server, 'campaigns', link, **which)['key']}"


def listed(title):
    return next(each for each in shelf.campaigns() if each["title"] == title)


def is_listening(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def test_a_campaign_is_started_and_the_last_is_backed_up_closed_and_reopened(server, game):
    maren = Socket(server.links["Maren"])
    maren.do("award", who="Maren", points=-1)
    link = change(server, title="Ashes  of Orm", rules="hq2")
    assert maren.closing_code() == 4004 and ask(server, "", server.links["Maren"]) == 403
    narrator = Socket(link)
    assert (narrator.view["title"], narrator.view["heroes"]) == ("Ashes of Orm", [])
    assert "nothing to undo" in narrator.do("undo")["error"]
    assert f"Narrator: {link}" in server.output
    with hq.Campaign.open(backups_of(game.path)[0]) as backup:
        assert backup.characters["Maren"].hero_points == 2
    assert str(game.path) not in [each.path for each in server.processes()[0].open_files()]

    new, old, sample = ask(server, "campaigns", link)["campaigns"]
    assert [new["title"], old["path"], sample["sample"]] == ["Ashes of Orm", str(game.path), True]
    with hq.Campaign.open(new["path"]) as notebook:
        assert notebook.settings == hq.Settings.of("hq2")
        notebook.add(hq.Character("Wren"))
        narrator.until(lambda view: view["heroes"])
    assert change(server, link, id=old["id"]) == server.links["Narrator"]
    assert Socket(server.links["Maren"]).view["heroes"][0]["points"] == 2


def test_the_campaign_that_is_open_at_the_end_is_backed_up_and_listed_next_time(server):
    Socket(change(server, title="Ashes", rules="lite")).do("add", members=[{"character": {"name": "Wren"}}])
    server.stop()
    with hq.Campaign.open(backups_of(Path(listed("Ashes")["path"]))[0]) as backup:
        assert list(backup.heroes) == ["Wren"]
    server.start()
    assert ask(server, "campaigns")["campaigns"][1]["heroes"] == ["Wren"]


def test_a_refusal_or_opening_what_is_open_disturbs_nobody(server, game):
    maren = Socket(server.links["Maren"])
    assert "needs a title" in ask(server, "campaigns", title=" ", rules="lite")["error"]
    assert "no longer on the list" in ask(server, "campaigns", id=str(game.path))["error"]
    assert change(server, id=ask(server, "campaigns")["open"]) == server.links["Narrator"]
    assert "error" not in maren.do("award", who="Maren", points=-1)


@needs_two_loopbacks
def test_only_the_narrator_at_the_laptop_may_host(server, data):
    deeds = [("campaigns", {}), ("campaigns", {"title": "Mine", "rules": "lite"}), ("lan", {"on": "true"})]
    deeds += [("restore", {"a": "file"})]
    elsewhere = [
        {"source": WIFI},
        {"headers": {"Host": "table.test"}},
        {"headers": {"Origin": "http://table.test"}},
        {"headers": {"X-Forwarded-For": WIFI}},
    ]
    for route, fields in deeds:
        assert [ask(server, route, server.links[x], **fields) for x in ("Maren", "Screen")] == [403, 403]
        for way in elsewhere:
            assert "only on the computer" in ask(server, route, **way, **fields)["error"]
    assert [ask(server, "invitations", **way)["host"] for way in ({}, *elsewhere)] == [True] + [False] * 4
    assert not (data / "campaigns").exists() and not is_listening(WIFI, server.port)


def test_behind_a_proxy_nobody_may_host(game):
    with ForkedServer(
        "serve", game.path, "--url", "http://table.test/salt", launch=WIFI_ON_LOOPBACK
    ) as server:
        assert "--url" in ask(server, "campaigns")["error"]
        assert "--url" in ask(server, "lan", on="true")["error"]


@needs_two_loopbacks
def test_phones_are_let_in_and_shut_out_while_the_narrator_plays_on(server):
    narrator = Socket(server.links["Narrator"])
    assert not is_listening(WIFI, server.port)
    invitations = ask(server, "lan", on="true")
    link = invitations["seats"][2]["url"]
    assert link == server.links["Maren"].replace("127.0.0.1", WIFI) and f"Maren: {link}" in server.output
    assert invitations["seats"][0]["url"] == server.links["Narrator"] and not invitations["reached"]
    with socket.create_connection((WIFI, server.port), 60, (WIFI, 0)) as from_a_phone:
        phone = Socket(link, socket=from_a_phone)
        assert ask(server, "invitations")["reached"]
        assert not ask(server, "lan", on="false")["lan"]
        with pytest.raises((ConnectionError, websocket.WebSocketConnectionClosedException)):
            phone.until(lambda view: False)
    assert not is_listening(WIFI, server.port)
    assert "error" not in narrator.do("award", who="Maren", points=1)


@needs_two_loopbacks
def test_a_port_that_is_busy_on_the_network_is_told_and_the_laptop_is_still_served(server):
    with socket.create_server((WIFI, server.port)):
        assert "is in use" in ask(server, "lan", on="true")["error"]
    assert not ask(server, "invitations")["lan"]
    assert ask(server, "lan", on="true")["lan"]


@pytest.mark.parametrize(
    "title", ["../../up", "/tmp/mine.hq", r"C:\Windows\con", "CON", "~", "…", "a\0b", "Łąka 山", "山" * 200]
)
def test_a_title_stays_a_title_and_never_a_path(title, data):
    with shelf.start(title, "lite") as game:
        assert game.title == title.replace("\0", "")
        assert game.path.parent == data / "campaigns" and len(game.path.name.encode()) < 200
        assert game.path.stem.replace("-", "").isalnum() and game.path.stem[0].isdigit()


def test_a_new_campaign_never_takes_the_file_or_the_backups_of_another():
    with shelf.start("Ashes", "lite") as first:
        with pytest.raises(hq.Refused, match="already have a campaign called “Ashes”"):
            shelf.start("ashes ", "lite")
        Path(f"{first.path.with_stem(f'{first.path.stem}-2')}.backups").mkdir()
        with shelf.start("Ashes!", "lite") as second:
            assert (second.path.stem, first.title) == (f"{first.path.stem}-3", "Ashes")


@pytest.mark.parametrize(("title", "rules"), [("", "lite"), ("x" * 201, "lite"), ("Ashes", "chess")])
def test_what_is_refused_leaves_no_file(title, rules, data):
    with pytest.raises(hq.Refused):
        shelf.start(title, rules)
    assert not list(data.glob("campaigns/*"))


def test_a_new_campaign_can_be_filled_from_an_export(game):
    with shelf.start("Ashes", "hq2") as new:
        new.restore(game.export())
        assert new.characters == game.characters


def test_a_moved_or_damaged_campaign_is_listed_as_such_and_left_alone(game, tmp_path):
    game.close()
    whole = game.path.read_bytes()
    files = {name: tmp_path / f"{name}.hq" for name in ("moved", "diary", "damaged")}
    files["diary"].write_text("Dear diary")
    files["damaged"].write_bytes(damaged := whole[:-4096] + bytes(4096))
    for path in files.values():
        shelf.remember(path)
    assert (
        "moved or deleted" in listed("moved")["trouble"] and "not an hqwidgets" in listed("diary")["trouble"]
    )
    for name, cause in (
        ("moved", "moved or deleted"),
        ("diary", "not an hqwidgets"),
        ("damaged", "damaged:"),
    ):
        with pytest.raises(hq.Refused, match=cause):
            shelf.reopen(shelf.id_of(files[name]))
    assert not files["moved"].exists() and files["damaged"].read_bytes() == damaged


@pytest.mark.parametrize("spoilt", [b"", b"\xff", b"3", b"[3]", b'{"a": 1}'])
def test_the_list_holds_the_recent_and_the_data_folder_whatever_became_of_its_file(
    game, data, tmp_path, spoilt
):
    (data / "campaigns").mkdir(parents=True)
    dropped = shutil.copy(game.path, data / "campaigns")
    (data / "recent.json").write_bytes(spoilt)
    for number in [*range(12), 5]:
        shelf.remember(tmp_path / f"{number}.hq")
    recent = [str(tmp_path / f"{number}.hq") for number in (5, 11, 10, 9, 8, 7, 6, 4, 3, 2)]
    assert [each["path"] for each in shelf.campaigns()] == [*recent, dropped, str(data / "salt-road.hq")]


def test_a_replaced_link_stays_useless_when_a_lost_file_is_restored(server, game):
    until(lambda: backups_of(game.path))
    new = ask(server, "invitations", seat="screen")["seats"][1]["url"]
    server.stop(9)
    game.close()
    game.path.unlink()
    restore(game.path, backups_of(game.path)[0])
    leaked = server.links["Screen"]
    server.start()
    assert server.links["Screen"] == new != leaked


SLOW_BACKUP = """
import pathlib, sys, time
from hqwidgets import cli
from hqwidgets.server import venue
def held(store, back_up=venue.back_up):
    while not pathlib.Path(sys.argv[2] + ".released").exists():
        time.sleep(0.01)
    back_up(store)
venue.back_up = held
cli.main()
"""


def test_the_links_are_printed_and_play_begins_while_the_first_backup_is_being_made(game):
    with ForkedServer("serve", game.path, launch=("-c", SLOW_BACKUP)) as server:
        assert "error" not in Socket(server.links["Narrator"]).do("award", who="Maren", points=1)
        assert not backups_of(game.path)
        Path(f"{game.path}.released").touch()
        until(lambda: backups_of(game.path))
