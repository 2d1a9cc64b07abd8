import gc
import os
import sys

import pytest

from hqwidgets import Campaign
from hqwidgets.rules.editions.in_force import RULES
from hqwidgets.rules.kinds.house import REGISTERED
from tests import soaks
from tests.campaign.house import forget_own_rules
from tests.campaign.salt_road import salt_road
from tests.serving import ForkedServer


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Run every soak at its full length.")


def pytest_xdist_auto_num_workers(config):
    """Two more than there are processors, since tests often wait. Chosen files are quicker without any.

    The site's tests get none to spare: each page compiles Python, and would be starved past its time limit.
    """
    spare = 0 if config.option.markexpr == "install" else 2
    return 0 if config.option.file_or_dir else min(os.cpu_count() + spare, 8)


def pytest_configure(config):
    soaks.at_full_length = config.option.soak
    # Containers often turn Python's bytecode cache off. Each server and kernel then takes three times as long
    # to start, and the tests start hundreds.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_collection_modifyitems(items):
    items.sort(key=lambda each: not each.get_closest_marker("waits"))


def pytest_collection_finish():
    gc.freeze()  # so that no collection of garbage goes through every module and test again
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def data_folder(tmp_path_factory):
    """So that no server under test touches the user's own sample or learners' link."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def salt_road_export():
    return salt_road().export()


@pytest.fixture
def game(tmp_path, salt_road_export):
    """The sample campaign, in a file."""
    with Campaign.open(tmp_path / "salt-road.hq", seed=1) as campaign:
        campaign.restore(salt_road_export)
        yield campaign


@pytest.fixture
def server(game):
    with ForkedServer("serve", game.path) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(autouse=True)
def own_rules_are_forgotten():
    yield
    if REGISTERED or RULES:
        forget_own_rules()


@pytest.fixture(autouse=True)
def notes_are_written_at_one_time(monkeypatch):
    """So that two campaigns that are played alike are alike, even as a minute turns."""
    monkeypatch.setattr("hqwidgets.campaign.commands.journal.now", lambda: "2026-03-04T19:30+00:00")
