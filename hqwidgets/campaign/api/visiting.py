"""Whose page this kernel is running for, when Voila has started it."""

import json
import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs

#: Names a file that `hqwidgets serve` fills in once it has a visitor for a kernel that it started ahead.
VISIT_VARIABLE = "HQWIDGETS_VISIT"


class Visit(NamedTuple):
    key: str
    campaign: str = ""  # the rest are known only under `hqwidgets serve`
    label: str = ""
    is_narrator: bool = False
    plain: bool = False  # whether plain Voila let them in, which looks at no key


def visit() -> Visit | None:
    if file := os.environ.get(VISIT_VARIABLE):
        return Visit(*json.loads(Path(file).read_bytes())) if Path(file).exists() else Visit("")
    # Not from VOILA_REQUEST_URL, which in a preheated kernel can hold an earlier visitor's key.
    if "VOILA_PREHEAT" in os.environ or os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        key = parse_qs(os.environ.get("QUERY_STRING", "")).get("key", [""])[0]
        return Visit(key, plain="VOILA_PREHEAT" in os.environ)
    return None
