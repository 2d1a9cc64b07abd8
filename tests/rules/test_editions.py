"""An edition is one saved value, which a file can hold."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import hqwidgets as hq
from hqwidgets.rules.editions import writing
from hqwidgets.rules.editions.settings import PRESETS, values_of

FOLDER = Path(writing.__file__).parent


def taken_up(path):
    (game := hq.Campaign()).set_rules(path)
    return game.settings


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_its_file_and_its_name_decides_nothing(name, tmp_path):
    assert taken_up(FOLDER / f"{name}.toml") == PRESETS[name]
    hq.Settings.of(name, based_on="hq1").save(tmp_path / "a.toml")
    assert values_of(taken_up(str(tmp_path / "a.toml"))) == values_of(PRESETS[name]) | {"based_on": "hq1"}
    assert taken_up(tmp_path / "a.toml").features == PRESETS[name].features


def test_glorantha_differs_from_hq2_in_two_rules():
    assert hq.Settings.of("hq2", based_on="glorantha", ties="highest", very_high=20) == PRESETS["glorantha"]


def test_every_setting_is_saved_under_its_meaning(tmp_path):
    ours = hq.Settings.of(
        "hq2",
        point_name="Éclat",
        ladder={'a "grim" one': 9},
        penalties=[0, -2, "-25%", "out"],
        healing=[9, 10, 11, 12],
    )
    ours.save(path := tmp_path / "ours.toml")
    assert tomllib.loads(path.read_text("utf-8")).keys() == values_of(ours).keys() and taken_up(path) == ours
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "b.toml").write_text(path.read_text("utf-8"), encoding, newline="\r\n")
        assert taken_up(tmp_path / "b.toml") == ours
    assert hq.Settings().save(path).read_text("utf-8").count("Éclat") == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('tise = "lowest"', "“tise” is not a setting. Try ties."),
        ("plot_edit = true", "Try plot_edits."),
        ('ties = "low"', "ties cannot be 'low': choose instigator"),
        ("healing = [1, 2]", "healing takes a list of 4"),
        ('crowding = "3"', "crowding cannot be '3'"),
        ("resistance = true", "resistance cannot be"),
        ('point_name = "<b>$x"', "point_name cannot be"),
        ('based_on = "hq3"', "“hq3” is not a preset"),
        ("based_on = [1]", "is not a preset"),
        ("ties = lowest", "not TOML"),
        ("", "holds no rules|is empty"),
        ("a = " + "[" * 5000, "not TOML"),
        ("#" * 100_001, "100,000 characters"),
    ],
    ids=lambda each: each[:20],
)
def test_a_wrong_file_is_refused_with_its_key(tmp_path, text, told):
    (tmp_path / "ours.toml").write_text(text)
    game = hq.Campaign()
    with pytest.raises(hq.Refused, match=f"ours.toml.*({told if '|' in told else re.escape(told)})"):
        game.set_rules(tmp_path / "ours.toml")
    assert game.settings == hq.Settings()


def test_the_command_line_refuses_a_wrong_file_before_it_makes_anything(tmp_path):
    from hqwidgets.cli import main

    (tmp_path / "ours.toml").write_text("tise = 1")
    ran = CliRunner().invoke(main, ["serve", str(tmp_path / "a.hq"), "--rules", str(tmp_path / "ours.toml")])
    assert "Try ties" in ran.output and not (tmp_path / "a.hq").exists()


def test_an_adventure_brings_its_file_of_rules_and_is_saved_with_it(tmp_path):
    (tmp_path / "ours.toml").write_text('based_on = "hq2"\nplot_edits = true\n')
    (tmp_path / "a.md").write_text("# Ford\n- Rules: ours.toml\n## Scene: Ford")
    (game := hq.Campaign()).prepare(hq.Adventure.load(tmp_path / "a.md"))
    assert game.settings == hq.Settings.of("hq2", plot_edits=True) and not game.adventure().doubts
    game.adventure().save(tmp_path / "b.zip")
    (other := hq.Campaign()).prepare(hq.Adventure.load(tmp_path / "b.zip"))
    assert other.settings == game.settings
    (tmp_path / "ours.toml").write_text("plot_edit = true\n")
    with pytest.warns(UserWarning, match="Try plot_edits"):
        game.prepare(hq.Adventure.load(tmp_path / "a.md"))
    assert game.settings == other.settings


def test_an_earlier_campaign_plays_on_as_it_did(tmp_path):
    with hq.Campaign.open(shutil.copy(Path(__file__).parents[1] / "fixtures/format-3.hq", tmp_path)) as game:
        features = game.settings.features
        assert not (
            features.lapsing or features.waning or features.conditions_count or features.rolled_augments
        )
        assert features.plot_edits == (game.settings.based_on == "questworlds")
        game.add(hq.read_character("Zed: Run 13"))
        game.start_contest("Zed", 14, kind="d20").declare(hq.Outcome.of(-1, 0, counted=game.settings.counted))
        game.contest.apply_consequences()
        before = game.characters["Zed"].conditions
        game.end_session()
        assert game.characters["Zed"].conditions == before and before[0].bears_on == ()
