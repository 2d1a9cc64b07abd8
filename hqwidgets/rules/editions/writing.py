"""Settings as the TOML of a file of rules, and back."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from textwrap import fill
from typing import Any

from ..errors import Refused
from ..text import as_toml

MAX_RULES = 100_000  # characters
_NO_LIMIT = ("augment_limit", "ally_augments", "hero_point_limit")  # TOML has no None, so these take "none"


def packaged(name: str) -> str:
    return Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")


def from_toml(text: str) -> dict[str, Any]:
    """The settings that a text gives, by name."""
    if len(text) > MAX_RULES:
        raise Refused(f"A file of rules can have {MAX_RULES:,} characters at most.")
    try:
        given = tomllib.loads(as_toml(text.removeprefix("\ufeff")))
    except (ValueError, RecursionError) as error:
        raise Refused(
            f'These rules are not TOML, which has lines such as ties = "lowest". {error}.'
        ) from None
    if not given:
        raise Refused("This file holds no rules.")
    return {name: None if name in _NO_LIMIT and value == "none" else value for name, value in given.items()}


def to_toml(settings: Mapping[str, Any]) -> str:
    """Every setting under a comment on its meaning. None is left out, in case the presets change."""
    lines = ["# Rules for hqwidgets. Change any line, or delete it to get the preset's value."]
    for heading, meanings in tomllib.loads(packaged("meanings")).items():
        lines += ["", f"# ----- {heading} -----"]
        for name, meaning in meanings.items():
            comment = fill(meaning, 100, initial_indent="# ", subsequent_indent="# ")
            lines += ["", comment, f"{name} = {_written(name, settings[name])}"]
    return "\n".join(lines) + "\n"


def _written(name: str, value: Any) -> str:
    if name == "ladder":
        return "{" + ",".join(f" {_written('', rung)} = {step} " for rung, step in value) + "}"
    return json.dumps("none" if value is None else value, ensure_ascii=False)
