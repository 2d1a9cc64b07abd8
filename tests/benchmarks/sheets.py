"""How fast the longest texts are read, and how fast and in how much memory longer ones are refused."""

import io
import subprocess
import sys
import tempfile
import zipfile
from itertools import product
from pathlib import Path
from time import process_time

from markdown_it import MarkdownIt

from hqwidgets.sheets import read_text
from hqwidgets.sheets.limits import MAX_FILE, MAX_LINES
from tests.sheets.readings import ORM, column, pdf

SYLLABLES = ("ka", "ro", "mi", "ten", "sul", "va", "dor", "eb", "lin", "gu", "pha", "wy", "zo", "nar", "ith")
#: No two are alike, so that no cache flatters the reader.
WORDS = ["".join(each).title() for each in product(SYLLABLES, repeat=4)]
#: Runs in a process of its own, and prints its processor time and its peak memory in MB.
REFUSE = """
import re, resource, sys, time
from hqwidgets.rules.errors import Refused
from hqwidgets.sheets import load_characters
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
start = time.process_time()
try:
    load_characters(sys.argv[1])
except Refused as refusal:
    assert "limit" in str(refusal), refusal
    peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
    print(time.process_time() - start, int(peak) // 1024)
"""


def rated(at):
    return f"{WORDS[at % len(WORDS)]} Lore {at % 15 + 6}{'W' if at % 3 else ''}"


def texts():
    lines = range(MAX_LINES - 1)
    yield "an ability to a line", [rated(at) if at % 100 else f"Name: {WORDS[at]}" for at in lines]
    rows = (f"{WORDS[at // 100]},{WORDS[at]},{at % 15 + 6}" for at in lines[1:])
    yield "CSV", ["Character,Ability,Rating", *rows]
    block = (
        *("# {name}", "{name} was born by the weir, and has never left it.", "", "Keywords: {0}"),
        *("Abilities: {1}, {2}, {3}", "- {name} Craft +2", "Flaws: {4}", "Hero Points: 3", "", ""),
    )
    yield (
        "write-ups with prose, labels and lists",
        [
            block[at % 10 if at % 60 < 10 else at % 6 + 1].format(
                *(rated(at * 5 + n) for n in range(5)), name=WORDS[at]
            )
            for at in lines
        ],
    )


def zipped(part, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, content)
    return file.getvalue()


def too_large():
    yield b"x" * (MAX_FILE + 1)
    yield b"Swim 13\n" * (MAX_FILE // 8)
    yield b"Swim 13, " * (MAX_FILE // 9)
    yield b"Ability,Rating" + b",x" * 2_000_000 + b"\nSwim,13"
    yield b"<html>" + b"<p>x" * 1_000_000
    yield "".join(f"Name: {each}\nSwim 13\n" for each in WORDS[:2000]).encode()
    yield zipped("word/document.xml", b"<w:p/>" * 20_000_000)
    yield zipped("word/document.xml", b"<w:p/>" * 800_000)
    yield pdf(*[column(72, ORM)] * 300)


def seconds(work, text):
    start = process_time()
    work(text)
    return process_time() - start


def refusals():
    with tempfile.TemporaryDirectory() as folder:
        for data in too_large():
            (path := Path(folder, "sheet")).write_bytes(data)
            yield tuple(map(float, subprocess.check_output([sys.executable, "-c", REFUSE, path]).split()))


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    rows = []
    for kind, lines in texts():
        text = "\n".join(lines)
        ours, baseline = (min(seconds(x, text) for _ in range(2)) for x in (read_text, MarkdownIt().parse))
        result = f"{ours:.1f} s, beside {baseline:.1f} s for markdown-it-py to parse them"
        rows.append((f"{MAX_LINES:,} lines: {kind}", result, "3 s"))
    times, peaks = zip(*refusals(), strict=True)
    worst = f"{max(times):.1f} s and {max(peaks):.0f} MB at most"
    return [*rows, (f"Refusing {len(times)} files, each past a limit", worst, "")]
