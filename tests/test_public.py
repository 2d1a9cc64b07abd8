"""What is promised to programs and to saved campaigns. These lists only ever grow."""

import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hqwidgets as hq
from hqwidgets.rules.simple import SimpleContest
from hqwidgets.sheets import Doubt, Reading
from tests.campaign.play import do, view

FIXTURES = Path(__file__).parent / "fixtures"


def surface():
    """Every public name, and the types that public functions return, with their members and parameters."""

    def signed(name, value):
        if not inspect.isfunction(value):
            return name
        parameters = [
            each for each in inspect.signature(value).parameters if each != "self" and each[0] != "_"
        ]
        return f"{name}({', '.join(parameters)})"

    things = {name: getattr(hq, name) for name in hq.__all__}
    for name, thing in (things | {each.__name__: each for each in (Doubt, Reading, SimpleContest)}).items():
        yield signed(name, thing)
        owners = reversed(thing.__mro__) if inspect.isclass(thing) else ()
        members = {
            k: v for each in owners if each.__module__.startswith("hqwidgets") for k, v in vars(each).items()
        }
        yield from (signed(f"{name}.{k}", v) for k, v in members.items() if k == "__init__" or k[0] != "_")


def test_the_public_surface_is_the_one_listed():
    assert sorted(surface()) == (FIXTURES / "public.txt").read_text().splitlines()


def test_every_public_name_has_a_docstring():
    assert not [name for name in hq.__all__ if name != "LESSONS" and not getattr(hq, name).__doc__]


def test_rules_and_odds_load_no_library():
    program = "import sys, hqwidgets as hq; hq.d20_odds(17, 14); hq.simple_contest; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "hqwidgets.odds" in loaded
    assert not {"anywidget", "ipywidgets", "traitlets", "pydantic"} & set(loaded)


@pytest.fixture
def format_1(tmp_path):
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-1.hq", tmp_path)) as game:
        yield game


def test_a_format_1_campaign_opens_whole(format_1):
    assert json.loads(format_1.export()) == json.loads((FIXTURES / "format-1.json").read_bytes())
    maren = format_1.characters["Maren"]
    assert (maren["Haggle"].rating, maren["Haggle"].checked, maren.hero_points) == (25, True, 5)
    assert (format_1.session, format_1.settings) == (2, hq.Settings.of("lite", real_dice=True))


def test_a_format_1_campaign_plays_on_and_undoes(format_1):
    kinds = []
    for waiting in view(format_1)["narrator"]["waiting"]:
        do(format_1, "put_on_table", bout=waiting["key"])
        contest = view(format_1)["bout"]["contest"]
        move = {field: contest["offers"][0][field] for field in ("verb", "by", "choice", "pairing")}
        do(format_1, "move", bout=waiting["key"], amount=3, **move)
        kinds.append(contest["kind"])
    assert kinds == ["coins", "d20", "group", "scored", "wagered"]
    while view(format_1)["narrator"]["undo"]:
        format_1.undo()
    assert (format_1.session, format_1.characters["Maren"].hero_points) == (1, 3)


def test_a_format_1_export_restores(format_1):
    game = hq.Campaign()
    game.restore((FIXTURES / "format-1.json").read_bytes())
    assert game.export() == format_1.export()
