"""Format 2, in which an English label said what a thing was. Its bodies are upgraded as they are read."""

from typing import Any

_MODIFIERS = {"Stretch": "stretch", "Situation": "situation", "Modifier": "modifier"}


def upgrade(kind: str, plain: dict[str, Any]) -> None:
    """Bring a body up to format 3, in place."""
    if kind == "cast":
        career = plain["character"].get("career", {})
        if career.get("banked") and not career.get("advances"):
            career["held_back"] = career["banked"][1]
    if not (frame := plain.get("frame")):
        return
    entries = [*frame.get("entries", ()), *frame.get("benched", ())]
    if contest := plain.get("contest"):
        _name_sources(contest, {name for each in entries for name in each.get("conditions", ())})
        return
    if kind != "scenes" and not plain.get("scene") and frame["kind"] != "coins":
        frame.setdefault("category", None)  # at the table, the d20 had none
    for entry in entries:
        if "resistance" in entry:
            entry["stopgap"] = entry.get("name") == "Obstacle"
        elif kind == "scenes" and not entry["side"] and not entry.get("ability"):
            entry["appropriate"] = None  # such a hero started with a second coin, if an ability fitted


def _name_sources(part: Any, conditions: set[str]) -> None:
    if isinstance(part, dict) and part.get("parts"):
        base, *added = part["parts"]
        part["parts"] = [
            [*base, "base"],
            *(_with_source(label, amount, conditions) for label, amount in added),
        ]
    for each in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _name_sources(each, conditions)


def _with_source(label: str, amount: int, conditions: set[str]) -> list[object]:
    if label in conditions or label in _MODIFIERS:
        return [label, amount, "condition" if label in conditions else _MODIFIERS[label]]
    return [label, amount, "augment", label]
