"""An adventure's text: what it says, the ways of typing it that make no difference, and its mistakes."""

import io
import re
import zipfile
from pathlib import Path

import pytest

import hqwidgets as hq
from tests.pictures import noise

FERRY = Path(__file__).parents[2] / "notebooks" / "ferry.md"
TEXT = FERRY.read_text(encoding="utf-8")


def test_the_example_reads_as_it_is_written():
    ferry = hq.Adventure.load(FERRY)
    road, price, wolves = ferry.scenes.values()
    assert (ferry.title, ferry.text) == ("The Last Ferry", TEXT)
    assert (road.kind, road.category, road.opposition) == ("d20", "physical", [("Mud", "moderate")])
    assert (price.text, price.notes) == (
        "The ferry is on the far bank, and the man on it is in no hurry.",
        "He will not admit that it leaks.",
    )
    assert (price.present, price.handouts, price.party) == (("Old Mab",), ("The fare",), {})
    assert (wolves.opposition, wolves.instigator) == (["Marsh Wolf"] * 3, "second")
    dunn = ferry.characters["Ferryman Dunn"]
    assert (dunn["Drive a Bargain"].rating, dunn["Boathook"].category, dunn.points) == (23, "physical", 3)
    assert (dunn.description, dunn.secrets[:7]) == ("A wet-eyed man with a long pole.", "He owes")
    assert ferry.handouts == {"The fare": "Painted on a board: **nine coins**, or one cow."}


TYPINGS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "stars": lambda text: text.replace("\n- ", "\n* "),
    "an x": lambda text: text.replace("× 3", "x3"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "many blank lines": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "capitals": lambda text: re.sub(
        r"(?m)^(- |## )[\w ]+:|coins$|hidden$|moderate", lambda x: x[0].upper(), text
    ),
    "small letters": lambda text: re.sub(
        r"(?m)^- (Against: Ferry|Present|Handouts).*", lambda x: x[0].lower(), text
    ),
    "bold labels": lambda text: re.sub(r"(?m)^- ([\w ]+:)", r"- **\1**", text),
    "comments": lambda text: text.replace("knees.", "knees.<!-- a -->\n<!--\n> b\n## Scene: c\n-->"),
    "bold names": lambda text: text.replace("Gossip 19", "**Gossip** 19"),
    "a wrapped field": lambda text: text.replace("3W, Heard", "3W,\n  Heard"),
}


@pytest.mark.parametrize("typing", TYPINGS)
def test_ways_of_typing_make_no_difference(typing):
    assert TYPINGS[typing](TEXT) != TEXT
    assert hq.Adventure(TYPINGS[typing](TEXT)) == hq.Adventure(TEXT)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_nor_does_the_encoding(tmp_path, encoding):
    (tmp_path / "ferry.md").write_bytes(TEXT.encode(encoding))
    assert hq.Adventure.load(tmp_path / "ferry.md") == hq.Adventure(TEXT)


def test_a_note_straight_after_a_quotation_stays_the_narrators():
    scene = hq.Adventure("# A\n## Scene: B\n> Public.\nSecret.\n- If they all flee: so be it").scenes["B"]
    assert (scene.text, scene.notes) == ("Public.", "Secret.\n- If they all flee: so be it")


def test_a_characters_abilities_can_be_the_text_exports():
    smith = hq.Adventure("# A\n## Character: B\n- Smith 5W (keyword)\n  - Shoeing +5 (physical)").characters[
        "B"
    ]
    assert (smith["Shoeing"].rating, smith["Shoeing"].category) == (30, "physical")


MISTAKES = [
    ("- Goal: Reach", "- Gaol: Reach", "Try Goal"),
    ("Mud (moderate)", "Mud (modrate)", "Try moderate"),
    ("Dunn (Drive a Bargain,", "Dunn (Drive a Bargian,", "Try Drive a Bargain"),
    ("Present: Old Mab", "Present: Old Mabb", "Try Old Mab"),
    ("Handouts: The fare", "Handouts: The fair", "Try The fare"),
    ("Against: Marsh Wolf", "Against: Marsh Wolff", "Try Marsh Wolf"),
    ("Gossip 19", "Gossip 25W", "not a rating"),
    ("Standing: known", "Standing: knwon", "Try known"),
    ("Rules: lite", "Rules: light", "not a preset"),
    ("Hero Points: 3", "Hero Points: some", "whole number"),
]


def test_every_mistake_is_listed_at_once_with_its_line():
    text = TEXT
    for right, wrong, _ in MISTAKES:
        text = text.replace(right, wrong)
    with pytest.raises(hq.Refused) as refusal:
        hq.Adventure(text)
    for right, _, advice in MISTAKES:
        line = TEXT[: TEXT.index(right)].count("\n") + 1
        assert re.search(f"(?m)^Line {line}: .*{advice}", str(refusal.value))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Line 1: An adventure begins with its title"),
        ("# A\n## Handout: B\n### Scene: C", "Line 3: .*“## Scene: C”"),
        ("# A\n## Handout: B\nScene: C\n---", "Line 3: .*“## Scene: C”"),
        ("# A\n## Handout: B\nWords\n# Act Two", "Line 4: .*part of the handout"),
        ("# A\n## Scene: B\nContest: d20", "Line 3: Put “- ” before"),
        ("# A\n## Character: B\n- Physical: Axe 12 and Bow 14", "Line 3: Put commas"),
        ("# A\n## Sceen: B", "Line 2: .*Try Scene"),
        ("# A\n## Background", "Line 2: .*use “###”"),
        ("# A\n## Scene: B\n## Scene: b", "Line 3: .*name of its own"),
        ("# A\n## Scene: B\n- Goal: C\n- Goal: D", "Line 4: Goal is given twice"),
        ("# A\n## Scene: B\n- Contest: d20\n- Against: C × 2 (14)", "Line 4: .*one against one"),
        ("# A\n## Scene: B\n- Against: C (14", "Line 3: A bracket"),
        ("# A\n## Scene: B\n```\n## Scene: C", "Line 3: .*never closed"),
        ("# A\n## Handout: B\n" + "word\n" * 5_000, "Line 2: .*20,000"),
        ("# A\n" + "".join(f"## Scene: {n}\n" for n in range(1_001)), "1,000 scenes"),
        ("# A\n" + "x\n" * 1_000_000, "2,000,000 characters"),
    ],
    ids=range(16),
)
def test_what_is_not_an_adventure_is_refused(text, cause):
    with pytest.raises(hq.Refused, match=cause):
        hq.Adventure(text)


@pytest.mark.parametrize("path", ["../outside.webp", "{outside}", "link.webp", "https://example.org/a.webp"])
def test_a_picture_outside_the_folder_is_refused(tmp_path, path):
    (outside := tmp_path / "outside.webp").write_bytes(noise(1))
    (folder := tmp_path / "ferry").mkdir()
    (folder / "link.webp").symlink_to(outside)
    (folder / "a.md").write_text(f"# A\n## Handout: B\n![]({path.format(outside=outside)})")
    with pytest.raises(hq.Refused, match=r"Line 3: .*outside the adventure’s folder"):
        hq.Adventure.load(folder / "a.md")


def test_a_zip_of_the_folder_reads_as_the_folder_does_and_saves_back_to_one(tmp_path):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("ferry/a.md", "# A\n## Scene: B\n> ![The ford](<maps/the ford.webp>)")
        archive.writestr("ferry/maps/the ford.webp", noise(1))
        archive.writestr("__MACOSX/ferry/._a.md", "")
    (tmp_path / "a.zip").write_bytes(file.getvalue())
    (adventure := hq.Adventure.load(tmp_path / "a.zip")).save(tmp_path / "out" / "a.md")
    assert (tmp_path / "out" / "maps" / "the ford.webp").read_bytes() == noise(1)
    assert hq.Adventure.load(tmp_path / "out" / "a.md") == adventure
    assert adventure.scenes["B"].opens_with == "The ford"
    (tmp_path / "a.zip").write_bytes(file.getvalue()[:-40])
    with pytest.raises(hq.Refused, match="damaged zip"):
        hq.Adventure.load(tmp_path / "a.zip")
