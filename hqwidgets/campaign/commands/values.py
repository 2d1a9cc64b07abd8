"""Values of the table's own, for whatever a notebook adds."""

import json
from typing import Any, Literal

from ...rules.errors import Refused
from ...rules.text import tidy_name
from ..model.records import Players, Value
from ..model.registry import Name
from ..model.state import State
from ..model.step import Step, command

MOST_VALUES = 200
MOST_CHARACTERS = 10_000  # of one value, as JSON
Sharing = Players | Literal["as before"]


def visible_values(state: State) -> dict[str, Any]:
    seen = (each for each in state.all(Value).values() if each.players or state.seat.is_narrator)
    return dict(sorted((each.name, json.loads(each.text)) for each in seen))


def as_json(value: object) -> str:
    try:
        text = json.dumps(value, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as problem:
        raise Refused(f"A value is made of numbers, text, lists and dicts, as JSON is. {problem}.") from None
    if len(text) > MOST_CHARACTERS:
        raise Refused(f"A value can have {MOST_CHARACTERS:,} characters at most, as JSON.")
    return text


@command("player")
def set_value(step: Step, name: Name, value: Any, players: Sharing = "as before") -> None:
    name, saved = tidy_name(name, "a value"), step.all(Value)
    if not name:
        raise Refused("A value needs a name.")
    key, old = next(((key, each) for key, each in saved.items() if each.name == name), (0, None))
    may_set = old and old.players == "set" and players in ("as before", "set") and value is not None
    if not (step.seat.is_narrator or may_set):  # in the same words whether or not there is a secret one
        raise Refused(f"Only the Narrator can do that to “{name}”.")
    step.label = f"“{name}” is {'removed' if value is None else 'set'}."
    if value is None:
        if old:
            step.drop(Value, key)
        return
    if not old and len(saved) >= MOST_VALUES:
        raise Refused(f"A campaign holds {MOST_VALUES} values at most.")
    new = Value(name, as_json(value), (old.players if old else None) if players == "as before" else players)
    if new != old:
        step.put(key or step.new_key(Value), new)
