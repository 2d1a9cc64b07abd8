"""Run under Pyodide itself while a site is built, so that the bytecode is of the right version.

It goes through the whole course, and packs what that loads apart from the rest, which is fetched when needed.
"""

import json
import sys
from pathlib import Path

LIBRARY = "/engine"  # as in frontend/site/python.ts
#: Nothing that the engine does can reach these.
_UNUSED = (
    "asyncio/__main__",
    "pydoc_data",
    "pydantic/v1",
    "unittest",
    "_pyrepl",
    "multiprocessing",
    "xmlrpc",
)


def _learn(site: dict[str, object]) -> None:
    from hqwidgets.site.engine import Engine

    engine = Engine(json.dumps(site | {"packs": {}}))
    engine.make("/tmp/club.hq", "club")
    engine.open("/tmp/club.hq")
    engine.seat("screen")
    ask = engine._lines["screen"].ask
    for lesson in ask("learn.course", {})["lessons"]:
        for screen in range(lesson["screens"]):
            ask("learn.lesson", {"name": lesson["name"], "screen": screen})
    for kind in ("coins", "d20"):
        ask("learn.practice", {"hero": "", "level": "best", "seed": 1, "kind": kind})
    ask("learn.quiz", {"seed": 1, "number": 0})
    ask("learn.summary", {})
    engine._lines["screen"].do("learn", {"lesson": "hero", "screen": 0})
    ask("learn.code", {})


def pack(site: dict[str, object], sources: Path, into: Path) -> None:
    """`sources` holds the libraries and the engine, and is on the path."""
    _learn(site)
    loaded = set(sys.modules)
    import marshal
    import zipfile
    from importlib.util import MAGIC_NUMBER

    with zipfile.ZipFile(next(Path("/lib").glob("python*.zip"))) as standard:
        files = {name: standard.read(name) for name in standard.namelist() if not name.endswith("/")}
    files |= {str(x.relative_to(sources)): x.read_bytes() for x in sorted(sources.rglob("*")) if x.is_file()}
    packs: dict[str, dict[str, bytes]] = {"first": {}, "rest": {}, "pdf": {}}
    later = {}
    for name, data in files.items():
        if name.startswith(_UNUSED) or "__pycache__" in name:
            continue
        parts = name.removesuffix(".py").removesuffix("/__init__").split("/")
        is_module = name.endswith(".py") and parts[0] != "own"
        # Data goes with the nearest package around it.
        owners = (
            ".".join(parts[:depth])
            for depth in range(len(parts), 0, -1)
            if is_module or f"{'/'.join(parts[:depth])}/__init__.py" in files
        )
        owner = next(owners, "")
        which = "first" if owner in loaded or parts[0] == "own" else "pdf" if "pdfium" in parts[0] else "rest"
        if is_module:
            code = compile(data, name, "exec", dont_inherit=True, optimize=2)
            name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            if which != "first" and ".".join(parts[:-1]) in {"", *loaded}:
                later[owner] = which
        packs[which][f"{LIBRARY}/{name}"] = data
    for which, held in packs.items():
        index = json.dumps([[name, len(data)] for name, data in held.items()]).encode()
        (into / which).write_bytes(b"".join([index, b"\n", *held.values()]))
    (into / "later.json").write_text(json.dumps(later))
