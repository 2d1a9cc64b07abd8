"""A served notebook's kernels: no key, no kernel; and each is capped, freed and bound to its seat."""

import asyncio
import json
import re
import time
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest
import websocket
import zmq

from hqwidgets.server.notebooks import _Voila
from tests.serving import ForkedServer, until, write_notebook

IMPATIENT = (
    "from hqwidgets import cli; from hqwidgets.server import limits; limits.KERNEL_PATIENCE = {}; cli.main()"
)


@pytest.fixture
def serve(game, tmp_path):
    write_notebook(
        tmp_path / "mine.ipynb", "import hqwidgets as hq; print('Seat:', hq.Campaign.join('').hero)"
    )
    (tmp_path / "map.png").write_bytes(b"secret")
    return lambda patience=600: ForkedServer(
        "serve", game.path, "--notebook", tmp_path / "mine.ipynb", launch=("-c", IMPATIENT.format(patience))
    )


class Visitor:
    def __init__(self, server):
        self.jar, self.root = CookieJar(), f"http://127.0.0.1:{server.port}/"
        self.open = build_opener(HTTPCookieProcessor(self.jar)).open

    def kernel_at(self, link):
        self.page = self.open(link).read().decode()
        return re.search(r'"kernelId": "([\w-]+)"', self.page)[1]

    def status(self, route, method="GET"):
        try:
            return self.open(Request(self.root + route, method=method)).status
        except HTTPError as refusal:
            return refusal.code

    def socket(self, kernel):
        cookie = "; ".join(f"{each.name}={each.value}" for each in self.jar)
        return websocket.create_connection(f"ws{self.root[4:]}api/kernels/{kernel}/channels", cookie=cookie)


def kernels(server):
    return [each for each in server.processes()[1:] if each.status() != "zombie"]


def test_without_a_key_there_is_no_kernel_and_no_other_route(serve):
    with serve() as server:
        spare, visitor = until(lambda: kernels(server)), Visitor(server)
        assert [visitor.status(query) for query in ("", "?key=", "?key=wrong")] == [403] * 3
        assert kernels(server) == spare
        visitor.kernel_at(server.links["Maren"] + "&template=classic")
        assert (
            "Seat: Maren" in visitor.page
            and "watchdog.js" in visitor.page
            and "import hq" not in visitor.page
        )
        routes = (
            "api/kernels",
            "voila/files/map.png",
            "voila/files/salt-road.hq",
            "voila/tree",
            "login",
            "map.png",
        )
        assert {visitor.status(route) for route in routes} == {404}
        running = kernels(server)
    assert not any(each.is_running() for each in running) and "Traceback" not in server.output


def test_a_kernel_answers_only_its_own_seat(serve):
    with serve() as server:
        narrator, maren = Visitor(server), Visitor(server)
        theirs, hers = narrator.kernel_at(server.links["Narrator"]), maren.kernel_at(server.links["Maren"])
        assert (maren.status(f"api/kernels/{hers}"), maren.status(f"api/kernels/{theirs}")) == (200, 403)
        assert maren.status(f"voila/api/shutdown/{theirs}", "POST") == 403
        assert maren.status(f"api/kernels/{hers}", "DELETE") == 405
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            maren.socket(theirs)
        narrator.socket(theirs).close()


def test_a_page_cannot_run_code_in_its_kernel(serve, tmp_path):
    with serve() as server:
        maren = Visitor(server)
        socket = maren.socket(maren.kernel_at(server.links["Maren"]))
        for kind in ("execute_request", "kernel_info_request"):
            header = {"msg_id": kind, "msg_type": kind, "session": "page", "version": "5.3"}
            content = {"code": "open('ran', 'w')", "silent": False}
            message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
            socket.send(json.dumps(message | {"channel": "shell"}))
        socket.settimeout(60)
        while (answer := json.loads(socket.recv()))["msg_type"] != "kernel_info_reply":
            assert answer["parent_header"].get("msg_id") != "execute_request"
        socket.close()
    assert not (tmp_path / "ran").exists()


def test_kernels_are_capped_and_freed_with_their_page_or_their_key(serve, game):
    with serve() as server:
        visitor = Visitor(server)
        ids = [visitor.kernel_at(server.links["Maren"]) for _ in range(4)]
        assert [visitor.status(f"api/kernels/{id}") for id in ids] == [410, 200, 200, 200]
        visitor.status(f"voila/api/shutdown/{ids[1]}", "POST")
        assert visitor.status(f"api/kernels/{ids[1]}") == 404
        game.replace_link("Maren")
        until(lambda: visitor.status(f"api/kernels/{ids[3]}") == 404 and len(kernels(server)) == 1)


def test_a_visitor_gets_a_new_kernel_if_the_one_kept_ready_has_died(serve):
    with serve() as server:
        [spare], visitor = until(lambda: kernels(server)), Visitor(server)
        spare.kill()
        until(lambda: not kernels(server))
        visitor.kernel_at(server.links["Maren"])
        assert "Seat: Maren" in visitor.page


def test_a_kernel_whose_page_has_gone_without_a_word_is_freed(serve):
    with serve(patience=3) as server:
        visitor = Visitor(server)
        socket = visitor.socket(kept := visitor.kernel_at(server.links["Screen"]))
        lost = visitor.kernel_at(server.links["Maren"])
        until(lambda: visitor.status(f"api/kernels/{lost}") == 404)
        assert visitor.status(f"api/kernels/{kept}") == 200
        socket.close()


def test_a_reply_that_comes_just_as_an_output_widget_sends_is_heard(tmp_path):
    async def reply_heard():
        write_notebook(tmp_path / "mine.ipynb", "")
        (voila := _Voila(tmp_path / "mine.ipynb", "/", str(tmp_path))).init_settings()
        manager = voila.kernel_manager.kernel_manager_factory(parent=voila.kernel_manager, transport="tcp")
        with zmq.Context() as context, context.socket(zmq.ROUTER) as kernel:
            client = manager.client(ip="127.0.0.1", shell_port=kernel.bind_to_random_port("tcp://127.0.0.1"))
            shell, session = client.shell_channel, client.session
            shell.send(session.msg("execute_request"))
            sender, _ = session.recv(kernel, mode=0)
            waiting = asyncio.create_task(shell.get_msg())
            await asyncio.sleep(0.1)
            session.send(kernel, "execute_reply", ident=sender)
            time.sleep(0.1)  # the reply arrives while the loop is busy
            shell.send(session.msg("comm_msg"))
            try:
                return (await asyncio.wait_for(waiting, 10))["msg_type"]
            finally:
                shell.close()

    assert asyncio.run(reply_heard()) == "execute_reply"
