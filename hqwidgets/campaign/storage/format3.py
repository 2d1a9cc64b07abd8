"""Format 3, which kept a scene as fields, and an edition's features as no more than its name.

Such a scene is written out as a section of text each time that it is read, so Undo reaches all its versions.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from pydantic import TypeAdapter

from ...adventure import editing
from ...adventure.contestants import Cast
from ...adventure.contests import with_contest
from ...adventure.phrases import as_line, as_name
from ...rules.contest.frame import Frame
from ...rules.editions.settings import Settings
from ...rules.sheet.character import Character, Key

Plain = dict[str, Any]
_adapter: Any = cache(TypeAdapter)
CHANGED = ("table", "scenes", "prepared", "bouts")
#: Format 3 chose these by the name of the preset. Its conditions never lapsed, and counted only when ticked.
_FEATURES: Plain = {"conditions_count": False, "lapsing": False, "benefits_stack": True}
_OF_A_PRESET: dict[str, Plain] = {
    "hq2": {"pass_fail_cycle": True},
    "glorantha": {"pass_fail_cycle": True},
    "questworlds": {
        **{"point_name": "Story Point", "situations": [-10, -5, 0, 5, 10], "stretches": [0, -5, -10]},
        **{
            "usual_stretch": -5,
            "modifies_resistance": False,
            "condition_step": 5,
            "crowding": 0,
            "defence": [1, 2],
        },
        **dict.fromkeys(("even_ladder", "hindrances", "rolled_hindrances", "assured_contests"), True),
        **dict.fromkeys(
            ("plot_edits", "attempts", "flaws_follow_sheet", "flat_conditions", "sequences"), True
        ),
    },
}
#: The kinds of record that held a scene's words, and the field of each.
WORDS = {"scene_titles": "title", "scene_texts": "text", "scene_notes": "notes", "scene_goals": "goal"}


class Campaign:
    """What else a scene's text is written from. `last` gives all of a kind, as format 3 left them."""

    def __init__(
        self, present: Callable[[str, int], Plain | None], last: Callable[[str], dict[int, Plain]]
    ) -> None:
        self.present, self._last = present, last

    @cached_property
    def table(self) -> Plain:
        return self._last("table").get(1, {})

    @cached_property
    def owners(self) -> dict[int, int]:
        """The adventure that last described each scene."""
        adventures = (x for x in self._last("prepared").items() if x[1]["source"].startswith("adventure "))
        named = ((key, x, scene) for key, plain in adventures for x, scene in plain.get("keys", {}).items())
        return {scene: key for key, place, scene in named if place.startswith("scene ")}

    def cast(self, keys: set[Key]) -> Cast:
        members = {
            key: found for key in keys if isinstance(key, int) and (found := self.present("cast", key))
        }
        sheets: dict[Key, Character] = {
            k: _adapter(Character).validate_python(x["character"]) for k, x in members.items()
        }
        heroes = [key for key, each in members.items() if not (each.get("hidden") or each.get("role"))]
        settings = Settings(notation=self.table.get("settings", {}).get("notation", "W"))
        return Cast(
            settings, {}, {key: each.name for key, each in sheets.items()}, sheets.__getitem__, heroes
        )

    def handout(self, key: int) -> str:
        found, title = self.present("handouts", key), self.present("handout_titles", key)
        return as_name(title["text"] if title else found["title"]) if found else ""


def words_in(kind: str, plain: Plain) -> dict[str, str]:
    if kind in WORDS:
        return {WORDS[kind]: plain["text"]}
    words = {field: plain.get(field, "") for field in ("title", "text", "notes")}
    return words | {"goal": (plain.get("frame") or {}).get("goal", "")}


def _text(key: int, plain: Plain, campaign: Campaign) -> str:
    words = words_in("scenes", plain)
    words |= {field: found["text"] for kind, field in WORDS.items() if (found := campaign.present(kind, key))}
    frame = plain["frame"] and _adapter(Frame).validate_python(plain["frame"] | {"goal": words["goal"]})
    entries = (*frame.entries, *frame.benched) if frame else ()
    named = {who for each in entries for who in (each.who, *(x.owner for x in each.augments))}
    cast = campaign.cast(named | set(present := plain.get("present", ())))
    text = editing.with_opening(f"## Scene: {as_line(words['title'])}\n\n", words["text"])
    text = editing.with_notes(text, words["notes"])
    text = with_contest(text, text.count("\n"), frame, cast) if frame else text
    opening, handouts = plain.get("opens_with", 0), plain.get("handouts", ())
    for label, names in {
        "Present": [cast.listed(each) for each in present if each in cast.names],
        "Handouts": map(campaign.handout, handouts),
        "Opens with": [campaign.handout(opening)],
    }.items():
        text = editing.with_field(text, label, ", ".join(filter(None, names)))
    return text


def _with_features(part: Any) -> None:
    """In the table, and in a contest and each of its throws."""
    if isinstance(part, dict) and (settings := part.get("settings")) is not None:
        settings["features"] = _FEATURES | _OF_A_PRESET.get(settings.get("based_on"), {})
    for each in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _with_features(each)


def upgrade(kind: str, key: int, plain: Plain, campaign: Campaign) -> None:
    """Bring a body up to format 4, in place."""
    if kind == "table":
        plain.pop("scenes", None)
        plain.setdefault("settings", {})
    if kind in ("table", "bouts"):
        _with_features(plain)
    elif kind == "prepared":
        plain["source"], _, plain["title"] = plain["source"].partition(" ")
        plain["format3"] = plain.pop("said", {}) | {"notes": plain.pop("notes", "")}
    elif kind == "scenes":
        order = campaign.table.get("scenes", [])
        place = order.index(key) if key in order else len(order) + key
        new = {"text": _text(key, plain, campaign), "place": str(place)}
        for field in ("frame", "title", "notes", "present", "handouts", "opens_with"):
            plain.pop(field, None)
        plain |= new | ({"adventure": campaign.owners[key]} if key in campaign.owners else {})
