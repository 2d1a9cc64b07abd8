import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.test_lessons import OURS
from tests.campaign.house import DEFENDER
from tests.chromium import ADVICE, LAPTOP, PLAIN_HOST, launch
from tests.serving import PATIENCE, ForkedServer, needed
from tests.site.hosting import hosted, publish

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = needed(launch(playwright), ADVICE)
        yield found
        found.close()


@pytest.fixture
def page(browser):
    """For other people's programs, whose pages do load from elsewhere."""
    context = browser.new_context(viewport={"width": 1400, "height": 1400})
    context.route("https://**", lambda route: route.abort())
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def visit(browser):
    """Opens a seat's link on a device of its own. The test fails on a script error or a request elsewhere.

    With `host="127.0.0.1"`, the device is the laptop that runs the server.
    """
    contexts, faults = [], []

    def open_link(link, size=LAPTOP, *, before=None, host=PLAIN_HOST, **options):
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: host in request.url or faults.append(request.url),
        )
        if before:
            before(page)
        page.goto(link.replace("127.0.0.1", host))
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults


SEEDED_DICE = """
import random
from hqwidgets import cli
random.SystemRandom = lambda: random.Random(1)
cli.main()
"""


@pytest.fixture
def seeded_server(game):
    """As `server`, but its dice fall the same way on every run."""
    with ForkedServer("serve", game.path, launch=("-c", SEEDED_DICE)) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    """A published site. Building it needs the network, so its tests are marked `install`."""
    folder = tmp_path_factory.mktemp("host")
    (folder / "ours.toml").write_text(OURS, encoding="utf-8")
    (folder / "mine.py").write_text(DEFENDER, encoding="utf-8")
    done = publish(folder / "our club", "--lessons", folder / "ours.toml", "--kinds", folder / "mine.py")
    assert done.returncode == 0, done.stderr
    return (folder / "our club").rename(folder / "club")


@pytest.fixture
def host(built):
    with hosted(built) as server:
        yield server


@pytest.fixture
def enter(host, visit):
    return lambda search="", size=LAPTOP, **more: visit(host.address + search, size, host="127.0.0.1", **more)
