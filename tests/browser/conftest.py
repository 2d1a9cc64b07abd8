import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.test_lessons import OURS
from tests.campaign.house import DEFENDER
from tests.chromium import ADVICE, LAPTOP, PLAIN_HOST, launch
from tests.serving import PATIENCE, ForkedServer, needed
from tests.site.hosting import hosted, publish
from tests.site.table import SiteTable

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


def pytest_generate_tests(metafunc):
    marks = {each.name for each in metafunc.definition.iter_markers()}
    if "either_table" in marks and "served_only" not in marks:
        metafunc.parametrize("site", [None, pytest.param("site", marks=pytest.mark.install)], indirect=True)


@pytest.fixture
def site(request):
    """The site, for the second run of a test marked `either_table`. It then stands in for `server`."""
    if getattr(request, "param", None):
        return SiteTable(*map(request.getfixturevalue, ("browser", "host", "game", "monkeypatch")))
    return None


@pytest.fixture
def server(request, site):
    return site or request.getfixturevalue("server")


@pytest.fixture
def visit(browser, site):
    """Opens a seat's link on a device of its own. The test fails on a script error or a request elsewhere.

    With `host="127.0.0.1"`, the device is the laptop that runs the server.
    """
    contexts, faults = [], []

    def open_link(link, size=LAPTOP, *, before=None, host=PLAIN_HOST, **options):
        contexts.append(site.context if site else browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        if site:
            host = "127.0.0.1"
            page.set_viewport_size(size)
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
def seeded_server(game, site):
    """As `server`, but a served table's dice fall the same way on every run."""
    if site:
        yield site
        return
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
