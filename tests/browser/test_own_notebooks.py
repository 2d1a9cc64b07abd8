"""`hqwidgets serve --notebook`: a Narrator's own notebook, through Voila, from every seat."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from tests.browser.taps import button, fill, seated, see, tap
from tests.campaign import twins
from tests.campaign.house import CHASE, DEFENDER
from tests.chromium import LAPTOP, PHONE, PLAIN_HOST
from tests.proxy import proxy
from tests.serving import ForkedServer, free_port, readme_dashboard, until, write_notebook

EXAMPLES = Path(__file__).parents[2] / "notebooks"
CELLS = (
    """import hqwidgets as hq, ipywidgets, matplotlib.pyplot as plt
game = hq.Campaign.join("twins.hq")
plt.bar(list(game.characters), [len(each.abilities) for each in game.characters.values()])
plt.show()""",
    """tally = ipywidgets.Label()
game.observe(lambda: setattr(tally, "value", f"Tally: {[tuple(x.values()) for x in game.results()]}"))
pieces = [kind(campaign=game) for kind in (hq.ContestBoard, hq.Party, hq.Chronicle, hq.SceneList)]
ipywidgets.VBox([*pieces, tally, ipywidgets.HTML(f"Cast: {game.abilities()}")])""",
)


def opened(visit, link, size=LAPTOP, **options):
    page = visit(link, size, **options)
    page.wait_for_selector(".hq-content > *", timeout=120_000)
    return page


def overheard(visit, link, frames):
    def keep(frame):
        frames.append(frame.decode(errors="replace") if isinstance(frame, bytes) else frame)

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", keep))

    return opened(visit, link, PHONE, before=listen)


def board(page):
    return page.get_by_role("region", name="The contest")


def sent_while_playing(visit, folder, secrets):
    """For each seat but the Narrator's: its page, and everything that its kernel's widgets were sent."""
    folder.mkdir()
    write_notebook(folder / "mine.ipynb", *CELLS, markdown="# The *twins*")
    frames = {"Maren": [], "Tobin Ash": [], "Screen": []}

    with hq.Campaign.open(folder / "twins.hq") as game:
        twins.prepare(game, secrets)
        game.set_rules(real_dice=True)
        with ForkedServer("serve", game.path, "--notebook", folder / "mine.ipynb") as server:
            narrator = opened(visit, server.links["Narrator"])
            maren, tobin, screen = pages = [overheard(visit, server.links[x], frames[x]) for x in frames]
            see(narrator, "The gate", secrets["extras"][0])
            expect(screen.get_by_role("heading", name="The twins")).to_be_visible()
            expect(screen.locator("img[src^='data:image/png']")).to_be_visible()

            def all_see(words):
                for page in pages:
                    see(page, words)

            contest = game.start_contest("Maren", "Villain", kind="coins", goal="Pass the gate")
            all_see("Pass the gate")
            contest.begin()
            all_see("Declare and toss")
            tap(tobin, "Help Maren")
            all_see("With Tobin Ash")
            tap(narrator, "Heads for Maren", "Tails for Villain")
            all_see("Heads +1")
            tap(board(maren), "Haggle")
            all_see("Maren offers Haggle.")
            tap(narrator, "Relevant:")
            all_see("Haggle +1")
            tap(tobin, "Give none")
            all_see("Waiting for the Narrator")
            tap(board(narrator), "Halberd", "Relevant:")
            all_see("'Villain', 1, False")
            all_see("Minor Victory for Maren")
            expect(screen.get_by_role("button")).to_have_text(["Why?", "The whole chronicle"])
            documents = [page.locator("#rendered_cells").inner_text() for page in pages]
            images = [page.locator("img[src^='data:image/png']").get_attribute("src") for page in pages]
            for page in (narrator, *pages):
                page.context.close()
    assert "failed" not in server.output
    return documents, images, list(frames.values())


def contents(frames):
    """Each distinct thing said, without the ids, dates and bookkeeping that differ between kernels."""
    said = (
        re.search(r'\{"data": ?\{"method": ?"(update|update_states|custom)".*', each, re.DOTALL)
        for each in frames
    )
    return {re.sub(r'[0-9a-f]{32}|[0-9a-f-]{36}|"(id|_home)": ?"\w+"', "", each[0]) for each in said if each}


def test_a_contest_is_played_across_a_custom_notebook_and_twins_send_the_same(visit, tmp_path):
    one, two = (sent_while_playing(visit, tmp_path / f"{n}", each) for n, each in enumerate(twins.SECRETS))
    assert one[:2] == two[:2]
    assert list(map(contents, one[2])) == list(map(contents, two[2]))
    assert all("Villain uses Halberd" in "".join(contents(frames)) for frames in one[2])
    assert not [word for word in twins.WORDS if word in json.dumps([one, two])]


def test_both_contests_are_played_on_the_table_notebook_which_outlives_a_restart(visit, game):
    game.set_rules(real_dice=True)
    with ForkedServer("serve", game.path, "--notebook", EXAMPLES / "table.ipynb") as server:
        narrator, screen = (opened(visit, server.links[label]) for label in ("Narrator", "Screen"))
        maren = opened(visit, server.links["Maren"], PHONE)
        tap(narrator, "d20 contest")
        tap(board(narrator), "Maren")
        tap(board(maren), "Honest Face")
        see(narrator, "Change")
        tap(narrator, "Let the player roll")
        fill(maren, "Die for Maren", "1")
        see(screen, "Victory for Maren")
        tap(narrator, "Coin contest")
        tap(board(narrator), "Maren", "Begin", "Heads for Maren", "Tails for Obstacle")
        see(maren, "You may use one ability")
        tap(narrator, "Invite players")
        see(narrator.get_by_role("region", name="Invitation for Maren"), "connected")
        screen.context.close()
        narrator.context.close()

        server.stop()
        see(maren, "Reconnecting…")
        server.start()
        expect(maren.get_by_text("Reconnecting…")).to_be_hidden(timeout=60_000)
        button(maren, "Pass").click(timeout=120_000)
        until(lambda: game.contest.moves[0].by == "Obstacle")
        game.contest.pass_turn()
        see(maren, "Minor Victory for Maren")

        for kernel in server.processes()[1:]:
            kernel.kill()
        game.award("Maren", 4)
        expect(maren.get_by_text("7 Hero Points").first).to_be_visible(timeout=120_000)


@pytest.mark.waits
def test_the_readmes_dashboard_seats_a_player_and_stays_connected(visit, game, tmp_path):
    write_notebook(tmp_path / "mine.ipynb", readme_dashboard())
    with ForkedServer("serve", game.path, "--notebook", tmp_path / "mine.ipynb") as server:
        maren = opened(visit, server.links["Maren"], PHONE)
        narrator = opened(visit, server.links["Narrator"])
        see(maren, "Honest Face", "Tobin Ash")
        tap(maren, "Propose a contest", "Ask the Narrator")
        see(narrator, "Maren proposes")
        sockets = []
        maren.on("websocket", lambda socket: sockets.append(socket))
        maren.wait_for_timeout(32_000)  # three pings
        assert not sockets
        for page in (maren, narrator):
            page.context.close()
    assert server.output.rstrip().endswith("Ctrl-C to stop.")


def test_a_failure_is_told_to_the_narrator_and_shows_a_player_no_traceback(visit, game, tmp_path):
    failing = """import hqwidgets as hq, ipywidgets, warnings
def fail(*_):
    warnings.warn("Xan" + "adu"); raise KeyError("Xan" + "adu")
caught, button = ipywidgets.Output(), ipywidgets.Button(description="Fail")
button.on_click(fail)
with caught:
    fail()
ipywidgets.VBox([hq.Party(hq.Campaign.join("")), button, caught])"""
    write_notebook(tmp_path / "mine.ipynb", failing, "fail()")
    frames = []
    with ForkedServer("serve", game.path, "--notebook", tmp_path / "mine.ipynb") as server:
        maren = overheard(visit, server.links["Maren"], frames)
        see(maren, "The Narrator has been told")
        tap(maren, "Fail")
        until(lambda: server.output.count("failed on the page of: Maren") == 3)
        maren.wait_for_timeout(500)
        assert "Xanadu" not in maren.content() + "".join(frames) and frames
        assert "KeyError: 'Xanadu'" in server.output
        see(opened(visit, server.links["Narrator"]), "Xanadu")


@pytest.mark.parametrize(("notebook", "strips"), [(False, True), (False, False), (True, True)])
def test_links_work_through_a_proxy_under_a_path(visit, game, notebook, strips):
    url = f"http://{PLAIN_HOST}:{(port := free_port())}/games/salt"
    more = ("--notebook", EXAMPLES / "own-dashboard.ipynb") if notebook else ()
    with (
        ForkedServer("serve", game.path, "--url", url, *more) as server,
        proxy(port, server.port, "/games/salt", strips=strips),
    ):
        assert server.links["Maren"].startswith(f"{url}/?key=")
        outside = []

        def listen(page):
            page.on("response", lambda answer: answer.status == 418 and outside.append(answer.url))

        maren = opened(visit, server.links["Maren"], PHONE, before=listen)
        game.start_contest("Maren", 14, kind="d20").begin()
        tap(maren, "Roll")
        until(lambda: game.contest.outcome)
        if notebook:
            game.contest.declare("minor_victory")
            see(maren, "The tie rule decided 0% of the rolls.")
        narrator = seated(visit(server.links["Narrator"].replace("/?", "/table?")))
        tap(narrator, "Invite players")
        expect(narrator.get_by_alt_text("QR code for Maren")).to_be_visible()
        see(narrator, server.links["Maren"])
        assert not outside


def test_a_kind_of_ones_own_is_played_at_the_table_with_no_javascript(visit, game, tmp_path):
    (tmp_path / "chase.py").write_text(CHASE, encoding="utf-8")
    with ForkedServer("serve", game.path, "--kinds", tmp_path / "chase.py") as server:
        narrator, maren = seated(visit(server.links["Narrator"])), seated(visit(server.links["Maren"], PHONE))
        narrator.get_by_label("A longer contest").select_option(label="Chase")
        tap(board(narrator), "Maren", "Haggle", "Begin")
        tap(maren, "Run: 1 at stake")
        fill(narrator, "Die for Maren", "1")
        fill(narrator, "Die for Obstacle", "4")
        see(maren, "Maren leads by 3.", "Your turn")
    with ForkedServer("serve", game.path) as server:
        narrator = seated(visit(server.links["Narrator"]))
        see(narrator, "Maren leads by 3.", "“chase”, which is not registered")
        tap(narrator, "Abandon")
        see(narrator, "The table is clear")


def test_a_house_rule_is_turned_on_in_settings_and_played(visit, game, tmp_path):
    (tmp_path / "mine.py").write_text(DEFENDER, encoding="utf-8")
    with ForkedServer("serve", game.path, "--kinds", tmp_path / "mine.py") as server:
        narrator, maren = seated(visit(server.links["Narrator"])), seated(visit(server.links["Maren"], PHONE))
        tap(narrator, "Settings")
        narrator.get_by_label("Hold the line").click()
        until(lambda: game.settings.house_rules == ("defender",))
        narrator.get_by_role("navigation").get_by_role("button", name="Table").click()
        tap(narrator, "d20 contest")
        tap(board(narrator), "Maren", "Honest Face")
        fill(narrator, "Die for Maren", "8")
        fill(narrator, "Die for Obstacle", "4")
        tap(maren, "Let it stand", "Why?")
        see(maren, "“Hold the line” decides it", "a defeat earns a Hero Point")
        tap(narrator, "Apply")
        until(lambda: game.heroes["Maren"].points == 4)
    with ForkedServer("serve", game.path) as server:
        see(seated(visit(server.links["Narrator"])), "“defender”, which is not registered", "Marginal Defeat")
