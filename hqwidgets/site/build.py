"""Writing the site. Pyodide comes by npm and the libraries by pip, and both are kept for next time."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

import deflate
import platformdirs

from ..lessons.own import scripts_of
from ..rules.errors import Refused
from ..saving import write_whole
from ..table_files import take_in

PYODIDE = "314.0.8"
_PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_HERE = Path(__file__).parent
_STATIC = _HERE.parent / "static"
_NOT_THE_ENGINE = ("frontend", "static", "server", "widgets", "notebooks", "__pycache__")
_MADE = ".hqwidgets-site"  # lists the files that were written, which alone are ever replaced
_NOTICE = f"""This site runs on Pyodide {PYODIDE}, under the Mozilla Public License 2.0. Its source is at
github.com/pyodide/pyodide, and it holds Python, under the Python Software Foundation License.
"""

Say = Callable[[str], None]


def _run(doing: str, *command: str | Path, folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-5:])
        raise Refused(f"{doing} Nothing was written.\n{said}")


def _program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise Refused(
            f"Building a site needs Node.js and its npm, and “{name}” was not found. Install those first."
        )
    return found


def _downloads(say: Say) -> Path:
    wheels = _HERE / "wheels.txt"
    version = sha256(PYODIDE.encode() + wheels.read_bytes()).hexdigest()[:12]
    kept = platformdirs.user_cache_path("hqwidgets", appauthor=False) / f"site-{version}"
    if not kept.is_dir():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as name:
            (folder := Path(name) / "downloads").mkdir()
            failed = "could not be downloaded. The first build needs the network."
            say("Downloading Pyodide…")
            npm = _program("npm"), "pack", "--fetch-retries=0", f"pyodide@{PYODIDE}"
            _run(f"Pyodide {failed}", *npm, folder=folder)
            say("Downloading the libraries…")
            pip = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *_PLATFORM
            _run(f"The libraries {failed}", *pip, "--requirement", wheels, folder=folder)
            if not kept.is_dir():  # another build may have been quicker
                folder.rename(kept)
    return kept


def _gather(downloads: Path, work: Path) -> str:
    """Lay out Pyodide, the libraries and the engine. Gives the libraries' licences."""
    with tarfile.open(downloads / f"pyodide-{PYODIDE}.tgz") as runtime:
        for member in (each for each in runtime if each.isfile()):
            (work / "package").mkdir(exist_ok=True)
            (work / "package" / Path(member.name).name).write_bytes(runtime.extractfile(member).read())  # type: ignore[union-attr]
    licences = []
    for wheel in sorted(downloads.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(work / "sources", [x for x in archive.namelist() if ".dist-info/" not in x])
            texts = (x for x in archive.namelist() if ".dist-info/" in x and "licen" in x.lower())
            licences += [f"{name}\n\n{archive.read(name).decode(errors='replace')}" for name in texts]
    shutil.copytree(_HERE.parent, work / "sources/hqwidgets", ignore=shutil.ignore_patterns(*_NOT_THE_ENGINE))
    return f"\n{'-' * 80}\n".join(
        [_NOTICE, (_STATIC / "LICENSES.txt").read_text(encoding="utf-8"), *licences]
    )


def _own(work: Path, kinds: Sequence[Path], lessons: Sequence[Path], rules: str) -> dict[str, object]:
    """Copy in the table's own files, each lesson with its pictures already read."""
    (own := work / "sources/own").mkdir()
    for number, file in enumerate(kinds):
        shutil.copyfile(file, own / f"{number}.py")
    scripts = {name: each.model_dump(mode="json") for name, each in scripts_of(lessons).items()}
    (own / "lessons.json").write_text(json.dumps(scripts), encoding="utf-8")
    return {"rules": rules, "kinds": [f"own/{number}.py" for number in range(len(kinds))]}


_TIGHTEST = 12  # libdeflate's level, which packs 4% smaller than zlib's best in the same time


def _files(work: Path, site: dict[str, object]) -> dict[str, bytes]:
    """All but the page and the service worker are named by their content, so that no cache can go stale."""
    files: dict[str, bytes] = {}

    def added(file: Path, *, packed: bool = False) -> str:
        # Compressed here and under a plain ending, since a host may neither do that nor leave it alone.
        data = bytes(deflate.gzip_compress(file.read_bytes(), _TIGHTEST)) if packed else file.read_bytes()
        ending = ".bin" if packed else file.suffix.replace(".mjs", ".js")
        files[name := f"{file.name.partition('.')[0]}-{sha256(data).hexdigest()[:10]}{ending}"] = data
        return name

    runtime = work / "package"
    packs = {each: added(work / each, packed=True) for each in ("first", "rest", "pdf")}
    packs |= {
        "wasm": added(runtime / "pyodide.asm.wasm", packed=True),
        "glue": added(runtime / "pyodide.asm.mjs", packed=True),
    }
    start = {
        "worker": added(_STATIC / "worker.js"),
        "loader": added(runtime / "pyodide.mjs"),
        "packs": {name: [file, len(files[file])] for name, file in packs.items()},
        "lock": {"info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
        "site": site | {"packs": json.loads((work / "later.json").read_bytes())},
    }
    page = Template((_HERE / "index.html").read_text(encoding="utf-8")).substitute(
        start=json.dumps(start), script=added(_STATIC / "site.js"), styles=added(_STATIC / "widgets.css")
    )
    # A host's wrong or cut-off answer fails its check, and so is never kept.
    checks = {name: f"sha256-{b64encode(sha256(data).digest()).decode()}" for name, data in files.items()}
    on_use = {packs[each]: checks.pop(packs[each]) for each in ("rest", "pdf")}
    ahead: list[object] = [{"url": name, "revision": None, "integrity": x} for name, x in checks.items()]
    ahead.append({"url": "index.html", "revision": sha256(page.encode()).hexdigest()})
    lists = json.dumps({"ahead": ahead, "onUse": on_use})
    offline = f"self.files = {lists};\n{(_STATIC / 'offline.js').read_text(encoding='utf-8')}"
    return files | {"index.html": page.encode(), "offline.js": offline.encode(), ".nojekyll": b""}


def _made_before(folder: Path) -> list[Path]:
    if (folder / _MADE).is_file():
        return [folder / Path(name).name for name in (folder / _MADE).read_text(encoding="utf-8").split()]
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is there already, and is not a site that hqwidgets made. Name a new folder.")
    return []


def publish(folder: Path, kinds: Sequence[Path], lessons: Sequence[Path], rules: str, say: Say) -> None:
    stale, node = _made_before(folder), _program("node")
    take_in(kinds, lessons)  # so that a mistake in one is told at once
    downloads = _downloads(say)
    with tempfile.TemporaryDirectory() as name:
        say("Compiling the engine…")
        licences = _gather(downloads, work := Path(name))
        (work / "site.json").write_text(
            json.dumps(site := _own(work, kinds, lessons, rules)), encoding="utf-8"
        )
        _run("The engine does not start under Pyodide.", node, _HERE / "packing.mjs", work, folder=work)
        say("Compressing…")
        files = _files(work, site) | {"LICENSES.txt": licences.encode()}
    folder.mkdir(parents=True, exist_ok=True)
    # The page comes after all that it names, so a build that stops short leaves the last site working.
    write_whole(folder / _MADE, "\n".join({*files, *(each.name for each in stale)}).encode())
    for name, data in files.items():
        write_whole(folder / name, data)
    for file in (each for each in stale if each.name not in files):
        file.unlink(missing_ok=True)
    write_whole(folder / _MADE, "\n".join(files).encode())
