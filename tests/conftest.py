import pytest

from hqwidgets import Campaign
from hqwidgets.campaign.sample import sample


@pytest.fixture
def game(tmp_path):
    """The sample campaign, in a file."""
    with Campaign.open(tmp_path / "salt-road.hq", seed=1) as campaign:
        campaign.restore(sample().export())
        yield campaign
