"""Writes docs/api.md from the public names and their docstrings: `uv run python -m tests.api_page`."""

import ast
import inspect
import re
from dataclasses import is_dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from hqwidgets import lessons
from tests.test_public import PUBLIC, surface

PAGE = Path(__file__).parents[1] / "docs" / "api.md"

INTRODUCTION = """\
# API reference

Every public name, by task, after `import hqwidgets as hq`. [Programs and widgets](widgets.md) shows them at
work, and `help()` has more on each. Whatever cannot be done raises `hq.Refused` and changes nothing. Wherever
a rating is taken, so is `45` or `"5W2"`. A class shown with `(…)` takes its fields as keywords. Some
classes, such as `Changes`, only come back from calls, and are not in `hq`.
"""

#: Each task, a note on it, and its names. `.name` is a `Campaign`'s; any other class brings all its members.
TASKS = {
    "Open and keep a campaign": (
        "",
        "Campaign sample .open .path .title .copy .export .restore .close .undo .redo .observe "
        "SavedStep Refused",
    ),
    "Take a seat": (
        "[Your own dashboard](kit.md) says what each seat sees.",
        ".join .as_player .as_screen .seat .hero .links .replace_link",
    ),
    "Keep values of your own": ("", ".values .set_value .link_value"),
    "Choose the rules": ("[Rules and rulings](rules.md) has the presets.", ".settings .set_rules Settings"),
    "Read characters in": (
        "[Importing](importing.md) has the formats.",
        "read_character read_text load_characters Reading Doubt",
    ),
    "Keep the cast": (
        "Characters are immutable values, so read them again after a change.",
        ".characters .heroes .abilities .add .remove .rename .hide .standing .set_standing",
    ),
    "Change a sheet": (
        "Most take the character's name first.",
        ".describe .portrait .set_portrait .award .spend .buy .add_ability .add_follower "
        ".rename_follower .edit_ability .raise_ability .remove_ability .check .clear_boxes .add_condition "
        ".mend .reduce_condition .expire_condition",
    ),
    "Work with sheets as values": (
        "None of these changes a campaign.",
        "Character Ability Condition Career Rating",
    ),
    "Write an adventure": (
        "[Adventures](adventures.md) has the format and the merge.",
        "Adventure WrittenScene WrittenContest .prepare .adventures .adventure Changes Conflict",
    ),
    "Prepare and run scenes": (
        "A `Framing` has a `Contest`'s `choose`, `enter`, `enter_party`, `leave`, `edit_obstacle` and "
        "`reframe`.",
        ".scenes .scenes_to_play .scene .add_scene .edit_scene .rewrite_scene .read_aloud "
        ".frame_scene .move_scene .remove_scene .start_scene .end_scene Framing",
    ),
    "Play a contest": (
        "",
        ".start_contest .contest .set_aside .suggested_resistance .results .rolls Contest LegalMove Outcome "
        "Consequence",
    ),
    "Settle one roll with no campaign": ("", "simple_contest SimpleContest"),
    "Answer the players": (
        "",
        ".requests .grant_request .withdraw_request "
        ".notices .propose_contest .ask_to_buy .ask_to_raise "
        ".submit_character",
    ),
    "Keep the journal": (
        "[The story](story.md) has examples.",
        ".note .notes .edit_note .chronicle .search .recap .earlier .bring_back "
        ".session .end_session .rest .end_story",
    ),
    "Teach": ("[Teaching](teaching.md) has the lessons and the coach.", ".coaching .progress"),
    "Show handouts": (
        "",
        ".handouts .handout_picture .add_handout .show .show_handout .edit_handout "
        ".put_away_handouts .take_back_handout "
        ".remove_handout",
    ),
    "Play QuestWorlds": (
        "Experience, advances, Story Points, and contests that change a sheet.",
        ".award_xp .follow_flaw .give_advance .advance .ask_to_advance .refresh_points .edit_plot "
        ".ask_to_edit_plot .start_attempt .propose_attempt .shift_resource .offset_conditions Improvement",
    ),
    "Rehearse an evening": (
        "[Odds and rehearsals](prep.md) has the arguments, the rows and the assumptions.",
        ".scene_odds SceneOdds .rehearse Rehearsal Opposition Comparison",
    ),
    "Work out odds": ("", "d20_odds coin_odds coup_odds group_odds scored_odds wagered_odds Odds"),
    "Show widgets": (
        "Each has a `campaign`, can be `disabled`, and takes ipywidgets' own keywords. A `ContestBoard` has "
        "every member of `Contest`.",
        "Dashboard Party Scene Chronicle SceneList Handouts ContestBoard CharacterImporter Lesson LESSONS "
        "CharacterSheet OddsExplorer",
    ),
    "Write a house rule or a kind of contest": (
        "[House rules](house-rules.md) says how the table plays them.",
        "register_rule Rule register_kind Kind Choice",
    ),
}
SHARING = {"ContestBoard": "Contest", "Framing": "Contest"}  # whose members are listed once, under the second


def signatures():
    """By name, without what a section's note covers. A long constructor's defaults go beside its fields."""
    found = {line.partition("(")[0]: line for line in surface()}
    everything = set(found)
    for name in list(found):
        owner, _, member = name.partition(".")
        if member == "__init__":
            found[owner] = found.pop(name).replace(".__init__", "")
        elif member in ("campaign", "disabled") or (
            owner in SHARING and f"{SHARING[owner]}.{member}" in everything
        ):
            del found[name]
    for owner in (name for name in found if is_dataclass(PUBLIC.get(name)) and "(" in found[name]):
        parameters = re.findall(r"[( ](\w+)(=(?:\([^()]*\)|frozenset\(\)|[^,()])+)?", found[owner])
        if len(parameters) > 3 and all(f"{owner}.{field}" in found for field, _ in parameters):
            found[owner] = f"{owner}(…)"
            for field, default in parameters:
                found[f"{owner}.{field}"] += default
    return found


@cache
def attribute_docstrings(home):
    """The string under each assignment in a class or a module, which Python itself does not keep."""
    tree = ast.parse(inspect.getsource(home))
    body = tree.body[0].body if inspect.isclass(home) else tree.body
    return {
        ast.unparse(line.target if isinstance(line, ast.AnnAssign) else line.targets[0]): after.value.value
        for line, after in pairwise(body)
        if isinstance(line, ast.Assign | ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def docstring(name):
    owner, _, member = name.partition(".")
    if not member:
        return attribute_docstrings(lessons).get(name) or PUBLIC[name].__doc__
    home = next(x for x in PUBLIC[owner].__mro__ if member in {*vars(x), *inspect.get_annotations(x)})
    if member in inspect.get_annotations(home):
        return attribute_docstrings(home).get(member)
    value = getattr(home, member)
    return value.help if hasattr(value, "help") else value.__doc__  # a widget's trait has `help`


def names_in(listed, everything):
    for name in listed.split():
        yield f"Campaign{name}" if name.startswith(".") else name
        if name != "Campaign":
            yield from (each for each in everything if each.startswith(f"{name}."))


def page():
    left, parts = signatures(), [INTRODUCTION]
    for task, (note, listed) in TASKS.items():
        parts += [f"## {task}\n", *([f"{note}\n"] if note else [])]
        lines = []
        for name in list(names_in(listed, list(left))):
            text, signature = docstring(name), left.pop(name)
            assert text, f"Give {name} a docstring."
            under_its_class = "." in name and not name.startswith("Campaign.")
            shown = f"  - `{signature.partition('.')[2]}`" if under_its_class else f"- `{signature}`"
            first_paragraph = text.split("\n\n")[0]
            lines.append(f"{shown}: {' '.join(first_paragraph.split())}\n")
        parts.append("".join(lines))
    assert not left, f"Give these a place in TASKS, in tests/api_page.py: {', '.join(left)}"
    return "\n".join(parts).replace("=<factory>", "=...")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
