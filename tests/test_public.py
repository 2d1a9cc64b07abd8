"""What is promised to programs and to saved campaigns. Each release's promises are frozen in fixtures."""

import inspect
import re
import subprocess
import sys
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from ipywidgets import Widget

import hqwidgets as hq
from hqwidgets.adventure.changes import Changes, Conflict
from hqwidgets.adventure.written import WrittenContest, WrittenScene
from hqwidgets.campaign.api.contest import Framing
from hqwidgets.campaign.api.rehearsal import Comparison, Opposition
from hqwidgets.campaign.forecast.forecasts import SceneOdds
from hqwidgets.campaign.model.records import RECORDS
from hqwidgets.rules.kinds.house import HouseContest
from hqwidgets.rules.kinds.known import KINDS
from hqwidgets.rules.sheet.character import Career

FIXTURES = Path(__file__).parent / "fixtures"
#: Programs are given these and never make them, so their members are promised but not their constructors.
GIVEN = (
    Career,
    Changes,
    Conflict,
    WrittenContest,
    WrittenScene,
    Comparison,
    Framing,
    Opposition,
    hq.Rehearsal,
    SceneOdds,
)
PUBLIC = {name: getattr(hq, name) for name in hq.__all__} | {each.__name__: each for each in GIVEN}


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
    """Every public name and member, but for those that a widget inherits from ipywidgets."""
    for name, thing in PUBLIC.items():
        yield signed(name, thing)
        members = {}
        for owner in reversed(thing.__mro__) if inspect.isclass(thing) else ():
            if owner.__module__.startswith("hqwidgets"):
                members |= inspect.get_annotations(owner) | vars(owner)
        for member, value in members.items():
            inherited = issubclass(thing, Widget) and hasattr(Widget, member)
            if (member == "__init__" and thing not in GIVEN) or not (member[0] == "_" or inherited):
                yield signed(f"{name}.{member}", value)


def saved_shapes():
    """The fields of each class that a campaign saves. Defaults are left out of files, so they count too."""
    waiting, shapes = [*RECORDS, *KINDS.values(), HouseContest], {}
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if inspect.isclass(kind) and kind not in shapes and (is_dataclass(kind) or hasattr(kind, "_fields")):
            waiting += [get_type_hints(kind)[name] for name in inspect.signature(kind).parameters]
            shapes[kind] = signed(kind.__name__, kind.__init__ if is_dataclass(kind) else kind.__new__)
    return sorted(shapes.values())


def parameters(line):
    """A listed signature as its positional parameters, and the set of those that are keywords only."""
    listed = re.findall(r"\*{0,2}\w+(?:=(?:\([^()]*\)|\w+\([^()]*\)|[^,]*))?|\*", line.partition("(")[2][:-1])
    star = next((place for place, each in enumerate(listed) if each.startswith("*")), len(listed))
    return [each for each in listed[: star + 1] if each != "*" and each[:2] != "**"], set(listed[star:]) - {
        "*"
    }


def still_works(old, new):
    """Whether every call that fitted the old signature fits the new one, and means the same."""
    (positional, keywords), (new_positional, new_keywords) = parameters(old), parameters(new)
    added = {*new_positional[len(positional) :], *new_keywords} - keywords
    return (
        ("(" in old) == ("(" in new)
        and new_positional[: len(positional)] == positional
        and keywords <= {*new_positional, *new_keywords}
        and all("=" in each or each.startswith("*") for each in added)
    )


@pytest.mark.parametrize(
    ("new", "works"),
    [
        ("f(a, b=(1, 2), c=0, *, d=1, e=2)", True),
        ("f(a, b=(1, 3), *, d=1)", False),
        ("f(b=(1, 2), a=0, *, d=1)", False),
        ("f(a, b=(1, 2), *, d=1, e)", False),
        ("f(a, b=(1, 2))", False),
        ("f", False),
    ],
)
def test_what_counts_as_compatible(new, works):
    assert still_works("f(a, b=(1, 2), *, d=1)", new) == works


@pytest.mark.parametrize("released", sorted(FIXTURES.glob("public-*.txt")), ids=lambda path: path.stem)
def test_every_released_name_still_works(released):
    now = {line.partition("(")[0]: line for line in surface()}
    promised = released.read_text().splitlines()
    assert [
        old for old in promised if not still_works(old, now.get(old.partition("(")[0], "gone(gone)"))
    ] == []


def test_nothing_is_made_public_by_accident():
    assert sorted(surface()) == (FIXTURES / "public.txt").read_text().splitlines()


def test_what_is_saved_has_the_fields_and_defaults_of_format_4():
    assert saved_shapes() == (FIXTURES / "format-4.txt").read_text().splitlines()


def test_every_public_name_has_a_docstring():
    assert not [name for name in hq.__all__ if name != "LESSONS" and not getattr(hq, name).__doc__]


def test_rules_and_odds_load_no_library():
    program = "import sys, hqwidgets as hq; hq.d20_odds(17, 14); hq.simple_contest; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "hqwidgets.odds" in loaded
    assert not {"anywidget", "ipywidgets", "traitlets", "pydantic"} & set(loaded)


def test_the_engine_plays_with_no_widget_library_and_no_thread(tmp_path):
    program = f"""
import sys, threading
def refuse(_): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import hqwidgets as hq
from hqwidgets.campaign import NARRATOR, keeper_of
from hqwidgets.connection import Connection
game, views = hq.Campaign.open({str(tmp_path / "game.hq")!r}), []
(connection := Connection(keeper_of(game), NARRATOR, views.append)).open()
contest = game.start_contest(17, 14, kind="coins")
while not contest.over:
    contest.play(contest.moves[0])
assert contest.why in views[-1] and connection.ask("learn.course", {{}})["lessons"]
print(*sys.modules)"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"anywidget", "ipywidgets", "traitlets", "tornado"} & set(ran.stdout.split())
