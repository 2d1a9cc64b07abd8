"""What is promised to programs and to saved campaigns. These lists only ever grow."""

import inspect
import json
import shutil
import subprocess
import sys
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from ipywidgets import Widget

import hqwidgets as hq
from hqwidgets.campaign.records import RECORDS
from hqwidgets.rules.kinds import KINDS
from tests.campaign.play import do, view

FIXTURES = Path(__file__).parent / "fixtures"


def signed(name, value):
    """A name with any parameters, their kinds and their defaults."""
    if not inspect.isfunction(function := getattr(value, "__func__", value)):
        return name
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls") and each.name[0] != "_"
    ]
    return f"{name}{inspect.Signature(parameters)}"


def surface():
    """Every public name and member. Those that a widget has from ipywidgets are that library's promise."""
    for name in hq.__all__:
        yield signed(name, thing := getattr(hq, name))
        members = {}
        for owner in reversed(thing.__mro__) if inspect.isclass(thing) else ():
            if owner.__module__.startswith("hqwidgets"):
                members |= inspect.get_annotations(owner) | vars(owner)
        for member, value in members.items():
            inherited = issubclass(thing, Widget) and hasattr(Widget, member)
            if member == "__init__" or not (member[0] == "_" or inherited):
                yield signed(f"{name}.{member}", value)


def saved_shapes():
    """The fields of each class that a campaign saves. Defaults are left out of files, so they count too."""
    waiting, shapes = [*RECORDS, *KINDS.values()], {}
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if inspect.isclass(kind) and kind not in shapes and (is_dataclass(kind) or hasattr(kind, "_fields")):
            waiting += [get_type_hints(kind)[name] for name in inspect.signature(kind).parameters]
            shapes[kind] = signed(kind.__name__, kind.__init__ if is_dataclass(kind) else kind.__new__)
    return sorted(shapes.values())


def test_the_public_surface_is_the_one_listed():
    assert sorted(surface()) == (FIXTURES / "public.txt").read_text().splitlines()


def test_what_is_saved_has_the_fields_and_defaults_of_format_1():
    assert saved_shapes() == (FIXTURES / "format-1.txt").read_text().splitlines()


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
