import os
import sys

import pytest

from hqwidgets import Campaign
from tests.campaign.salt_road import salt_road
from tests.serving import ForkedServer


def pytest_configure():
    # Containers often turn Python's bytecode cache off. Each server and kernel then takes three times as long
    # to start, and the tests start hundreds.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.fixture(autouse=True, scope="session")
def data_folder(tmp_path_factory):
    """So that no server under test touches the user's own sample or learners' link."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def game(tmp_path):
    """The sample campaign, in a file."""
    with Campaign.open(tmp_path / "salt-road.hq", seed=1) as campaign:
        campaign.restore(salt_road().export())
        yield campaign


@pytest.fixture
def server(game):
    with ForkedServer("serve", game.path) as running:
        yield running
    assert "Traceback" not in running.output
