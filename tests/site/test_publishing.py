"""What `hqwidgets publish` refuses, which needs no network."""

import os

from tests.site.hosting import publish


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    assert "not a site that hqwidgets made" in publish(tmp_path).stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["Mine"]


def test_it_says_what_is_missing_and_writes_nothing(tmp_path):
    assert "needs Node.js" in publish(tmp_path / "site", env=os.environ | {"PATH": ""}).stderr
    offline = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "npm_config_cache": str(tmp_path / "npm")}
    told = publish(tmp_path / "site", env=os.environ | offline | {"npm_config_offline": "true"}).stderr
    assert "needs the network" in told and "Traceback" not in told
    assert not (tmp_path / "site").exists()
