"""The files that hold the lessons' words."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(read(f"data/{name}.toml"))
