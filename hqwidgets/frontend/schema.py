"""Prints the JSON Schema of all that passes between Python and a page. `wire.mjs` makes wire.ts from it."""

import inspect
import json
from collections.abc import Mapping
from typing import Any, NotRequired, get_args, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from hqwidgets import connection
from hqwidgets.campaign.model.registry import Prose, Registered, Saying, Text
from hqwidgets.campaign.model.state import query
from hqwidgets.campaign.model.step import command
from hqwidgets.campaign.views import View
from hqwidgets.explorer.pages import ExplorerView
from hqwidgets.lessons import tutor
from hqwidgets.server.hosting import CampaignsView, InvitationsView


class Untitled(GenerateJsonSchema):
    """With a title, each field would become a type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        found = super().tuple_schema(schema)
        if "prefixItems" in found:  # the generator reads the older spelling
            found["items"] = found.pop("prefixItems")
        return found


def typed(name: str, fields: dict[str, Any]) -> Any:
    return TypedDict(name, fields)  # type: ignore[operator]


def calls(name: str, functions: Mapping[str, Registered[Any, ..., Any]]) -> Any:
    """Each function's arguments, less the first, and its result."""
    described = {}
    for called, registered in functions.items():
        hints = get_type_hints(registered.function, include_extras=True)
        _, *parameters = inspect.signature(registered.function).parameters.values()
        arguments = {
            each.name: hints[each.name] if each.default is each.empty else NotRequired[hints[each.name]]
            for each in parameters
        }
        stem = called.replace(".", "_").title().replace("_", "")
        described[called] = typed(
            f"{stem}Call", {"args": typed(f"{stem}Args", arguments), "result": hints["return"]}
        )
    return typed(name, described)


def worded(registered: Registered[Any, ..., Any]) -> list[str]:
    """The arguments that hold someone's words, which are given back to them if the command is refused."""
    hints = get_type_hints(registered.function, include_extras=True)
    return [
        name
        for name, hint in hints.items()
        if any(x in (Prose, Saying, Text) for x in (hint, *get_args(hint))) and name != "was"
    ]


def inlined(part: Any, definitions: dict[str, Any]) -> Any:
    """With each call written out where it is used, since nothing else refers to it."""
    if isinstance(part, list):
        return [inlined(each, definitions) for each in part]
    if not isinstance(part, dict):
        return part
    if (name := part.get("$ref", "").rpartition("/")[2]).endswith("Call"):
        return inlined({key: x for key, x in definitions[name].items() if key != "title"}, definitions)
    # Beside a reference, a default would make a second type of the same shape.
    return {key: inlined(each, definitions) for key, each in part.items() if key != "default"}


def schema() -> dict[str, Any]:
    learning = {f"{connection.LEARN}{name}": each for name, each in tutor.question.items()}
    wire = {
        "commands": calls("Commands", command),
        "questions": calls("Questions", {**query, **connection.question, **learning}),
        "view": View,
        "explorer": ExplorerView,
        "invitations": InvitationsView,
        "campaigns": CampaignsView,
    }
    found: dict[str, Any] = TypeAdapter(typed("Wire", wire)).json_schema(schema_generator=Untitled)
    plain: dict[str, Any] = inlined(found, found["$defs"])
    return plain


if __name__ == "__main__":
    lists = {
        "REPEATING": [name for name, each in command.items() if each.traits.get("repeats")],
        "LASTING": [name for name, each in connection.question.items() if each.traits.get("lasts")],
    }
    lists["WORDED"] = sorted({f"{name}.{field}" for name, each in command.items() for field in worded(each)})
    print(json.dumps({"schema": schema(), "lists": lists}))
