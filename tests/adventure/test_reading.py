"""An adventure's text: what it says, the ways of typing it that make no difference, and its doubts."""

import io
import json
import re
import zipfile
from pathlib import Path

import docx
import pytest

import hqwidgets as hq
from tests.campaign.play import blocks, do
from tests.pictures import noise

FERRY = Path(__file__).parents[2] / "notebooks" / "ferry.md"
TEXT = FERRY.read_text(encoding="utf-8")
SAMPLES = Path(__file__).with_name("samples")
OX = SAMPLES / "ox.md"
pytestmark = pytest.mark.filterwarnings("ignore:This adventure was read")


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
    ("Gossip 19", "Gossip 25W", "oddly written"),
    ("Standing: known", "Standing: knwon", "Try known"),
    ("Rules: lite", "Rules: light", "not a preset"),
    ("Hero Points: 3", "Hero Points: some", "whole number"),
]


def test_every_mistake_is_a_doubt_with_its_line_and_is_warned_of():
    text = TEXT
    for right, wrong, _ in MISTAKES:
        text = text.replace(right, wrong)
    with pytest.warns(UserWarning, match=f"read with {len(MISTAKES)} doubts"):
        doubts = {each.line: each.message for each in hq.Adventure(text).doubts}
    for right, _, advice in MISTAKES:
        assert advice in doubts[TEXT[: TEXT.index(right)].count("\n") + 1]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("# A\n## Scene: B\nContest: d20", 3, "put “- ” before"),
        ("# A\n## Scnee: B", 2, "Try Scene"),
        ("# A\n## Scene: B\n- Goal: C", 3, "read as a note"),
        ("# A\n## Scene: B\n- Agianst: C (14)", 3, "Try Against"),
        ("# A\n## Scene: B\n- Contest: d20\n- Against: C × 2 (14)", 4, "one against one"),
        ("# A\n## Scene: B\n- Against: C (14", 3, "A bracket"),
        ("# A\n## Scene: B\n```\n## Scene: C", 3, "never closed"),
        ("# A\n## Scene: B\n- Next: The fjord\n## Scene: The ford", 3, "Try The ford"),
        ("# A\n## Scene: B\n\n![](gone.png)", 4, "did not come with the text"),
    ],
)
def test_what_may_be_a_slip_is_a_doubt(text, line, cause):
    [doubt] = hq.Adventure(text).doubts
    assert doubt.line == line and cause in doubt.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x" * 5_000_001, "5,000,000 characters"), ("# A\n" * 20_001, "20,000 headings")],
    ids=range(2),
)
def test_only_a_limit_refuses_a_text(text, cause):
    with pytest.raises(hq.Refused, match=cause):
        hq.Adventure(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Words",
        "---",
        ">" * 500,
        "<div>" * 3_000,
        "[" * 9_000,
        "a" + " " * 20_000 + "b:",
        "- " * 500,
        "\ud83d",
        "%%",
    ],
    ids=range(10),
)
def test_anything_else_opens_and_can_be_read_at_the_table(text):
    game = hq.Campaign()
    game.prepare(hq.Adventure(whole := f"## Scene: A\n{text}"))
    assert blocks(game, "A") and game.adventure().text == whole.replace("\ud83d", "\ufffd")
    assert hq.Adventure(text).title == "Untitled adventure"


def test_the_ox_reads_as_its_author_meant():
    ox = hq.Adventure.load(OX)
    moot, barrow = ox.scenes["The moot"], ox.scenes["The barrow"]
    assert (ox.title, ox.doubts, list(ox.scenes)[1:3]) == ("The Stolen Ox", [], ["The ford", "The pass"])
    assert moot.boxes == [moot.text, '"He is not dead. I would have felt the furrows close."']
    assert [(x.kind, x.opposition) for x in moot.contests] == [
        ("d20", [("The silence of the bones", "moderate")]),
        ("group", [("Old Reeve", "high")]),
    ]
    assert (moot.goal, moot.contests[1].defeat) == (
        "Learn where the ox is",
        "They slip away as outlaws. Go to the pass.",
    )
    assert (moot.exits, barrow.exits) == (["The ford", "The pass"], ["The ploughing"])
    assert [each.rating for each in ox.characters["Captain Vorr"]] == [27, 22, 17]


WATER = {"text": "Water roars.", "boxes": ["Water roars."], "contests": []}
MISREAD = {
    "secret-quotation.md": WATER,
    "percent-comment.md": WATER | {"notes": ""},
    "wikilink-and-marker.md": {"text": "You meet a kindly miller."},
    "subheading-goal.md": {
        "contests": [],
        "notes": "### How the miller acts\n\n- Goal: keep them away from the body.",
    },
    "nested-under-field.md": {
        "text": "",
        "goal": "Get leave to search the wheelhouse",
        "opposition": [("The stranger", "high")],
    },
    "notes-become-heroes.md": {"text": "", "boxes": []},
    "labelled-bullets.md": WATER
    | {"notes": "- **Woodpile:** good cover\n- Odo: nervous, and talks too much"},
    "pictures.md": WATER | {"opens_with": "A picture"},
    "export-escapes.md": {"title": "The weir!", "notes": "- Goal: Get across!"},
    "front-matter.md": WATER,
    "boxed-text.md": {"text": "", "boxes": ["Water roars."], "notes": ""},
    "nbsp-before-colon.md": {"opposition": [("River", "high")]},
    "comment-in-code.md": {"notes": "Odo's ledger begins with `<!--` and a smear."},
    "accented-picture.zip": {},
    "zip-in-zip.zip": {},
}


@pytest.mark.parametrize("name", MISREAD)
def test_markdown_as_editors_save_it(name):
    mill = hq.Adventure.load(SAMPLES / name)
    scene = next(iter(mill.scenes.values()))
    assert {field: getattr(scene, field) for field in MISREAD[name]} == MISREAD[name]
    assert (mill.title, len(mill.scenes)) == ("The Mill", 1 + (name == "comment-in-code.md"))
    assert [each for each in mill.doubts if "Goal" not in each.text] == []
    assert len(mill._files) == (name.endswith(("zip", "pictures.md", "escapes.md")))


def test_abilities_are_read_by_the_sheet_readers_grammar():
    odo = hq.Adventure.load(SAMPLES / "abilities.md").characters["Odo"]
    assert [(x.name, x.rating) for x in odo] == [("Stonewall", 25), ("Lie", 15), ("Plead", 13), ("Row", 15)]
    assert (odo.description, odo.secrets) == ("", "- Poisoned the well on day 3")
    assert hq.Adventure.load(SAMPLES / "export-escapes.md").characters["Odo"]["Grind"].rating == 19


@pytest.mark.parametrize(
    "first",
    [
        "> GM note: Xanadu",
        "> **Note**\n> Xanadu",
        "> **Warning.** Xanadu",
        "> ##### Xanadu\n> A sidebar",
        "> [!tip] Xanadu",
        "> [!quote] For the GM\n> Xanadu",
        "> Mist.\n>\n> **GM note:** Xanadu",
        "> Mist. (Secret: Xanadu)",
        "> Mist.\n> > [!secret]\n> > Xanadu",
        "> Mist. ||Xanadu||",
        "> Mist.^[Xanadu] [it](Xanadu.md) ![Xanadu](none.png)",
        "> Mist. <!-- Xanadu\n> Xanadu --> Rain.",
        "> Mist. %% Xanadu\n\n> Xanadu",
        "If they ask:\n\n> Xanadu",
        '<div class="description">Xanadu</div>',
        "### Later\n\n> Xanadu",
    ],
)
def test_no_guess_makes_words_an_opening(first):
    for kind in ("Scene", "Character"):
        read = hq.Adventure(f"## {kind}: It\n\n{first}\n")
        assert "Xanadu" not in (
            read.scenes["It"].text if kind == "Scene" else read.characters["It"].description
        )


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("# Scene 2a: The ford", "The ford"),
        ("#### SCENE 1 — The ford", "The ford"),
        ("## Scene Two - *The ford*", "The ford"),
        ("## Scene 3. The ford", "The ford"),
        ("Scene: The ford\n---", "The ford"),
        ("## Scene 4", "Scene 4"),
        ("## Scenery", None),
        ("## Scene setting", None),
        ("## Character Sheets", None),
    ],
)
def test_which_headings_are_scenes(heading, title):
    read = hq.Adventure(f"{heading}\nWords")
    assert (list(read.scenes), read.characters) == ([title] if title else [], {})


def test_html_is_read_as_its_text_and_a_heading_may_follow_it():
    text = (
        '## Scene: A\n<div class="description"><p>It is <b>cold</b>.</p><script>x</script></div>\n## Scene: A'
    )
    first, second = hq.Adventure(text).scenes.values()
    assert (first.boxes, second.title) == (["It is **cold**."], "A (2)")


@pytest.mark.parametrize("path", ["../outside.webp", "{outside}", "link.webp", "https://example.org/a.webp"])
def test_a_picture_outside_the_folder_is_never_read(tmp_path, path):
    (outside := tmp_path / "outside.webp").write_bytes(noise(1))
    (folder := tmp_path / "ferry").mkdir()
    (folder / "link.webp").symlink_to(outside)
    (folder / "a.md").write_text(f"# A\n## Handout: B\n![]({path.format(outside=outside)})")
    read = hq.Adventure.load(folder / "a.md")
    assert (
        re.search("line 3: .*(outside the adventure’s folder|never fetched)", str(read.doubts[0]))
        and not read._files
    )


def test_a_zip_of_the_folder_reads_as_the_folder_does_and_saves_back_to_one(tmp_path):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("ferry/a.md", "# A\n## Scene: B\n> ![The ford](<maps/the ford.webp>)")
        archive.writestr("ferry/maps/the ford.webp", noise(1))
        archive.writestr("__MACOSX/ferry/._a.md", "")
    (tmp_path / "a.zip").write_bytes(file.getvalue())
    (adventure := hq.Adventure.load(tmp_path / "a.zip")).save(tmp_path / "out" / "a.md")
    assert (tmp_path / "out" / "maps" / "the ford.webp").read_bytes() == noise(1)
    assert hq.Adventure.load(tmp_path / "out") == adventure
    assert adventure.scenes["B"].opens_with == "A picture"
    (tmp_path / "a.zip").write_bytes(file.getvalue()[:-40])
    with pytest.raises(hq.Refused, match="damaged zip"):
        hq.Adventure.load(tmp_path / "a.zip")


def test_a_folder_is_one_adventure_in_the_order_of_its_names(tmp_path):
    files = {
        "10 End.md": b"---\ntags: [a]\n---\n## Scene: Last\n![[far.webp]]",
        "2 Middle/notes.md": b"## Scene: Second\n![](map.webp)",
        "2 Middle/map.webp": noise(1),
        "3 Other/map.webp": noise(2),
        "art/far.webp": noise(3),
        "1 Start.md": b"Words with no heading. See [[10 End]].",
        ".obsidian/hidden.md": b"## Scene: Never",
    }
    for name, data in files.items():
        (path := tmp_path / "The Mill" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    mill = hq.Adventure.load(tmp_path / "The Mill")
    assert (mill.title, list(mill.scenes), mill.doubts) == ("The Mill", ["Second", "Last"], [])
    assert [each.data for each in mill._files.values()] == [noise(1), noise(3)]
    assert "tags" not in mill.scenes["Second"].notes and "# 1 Start\n" in mill.text


def test_a_notebooks_markdown_cells_are_an_adventure(tmp_path):
    cells = [("markdown", ["# A\n", "## Scene: B"]), ("code", ["## Scene: No"]), ("markdown", "> Mist.")]
    (path := tmp_path / "a.ipynb").write_text(
        json.dumps({"cells": [{"cell_type": x, "source": y} for x, y in cells]})
    )
    assert {title: each.text for title, each in hq.Adventure.load(path).scenes.items()} == {"B": "Mist."}


def test_so_is_a_word_file(tmp_path):
    document = docx.Document()
    document.add_heading("The Mill", 0)
    document.add_heading("Scene 1: The weir", 1)
    document.add_paragraph("Water roars.", "Quote")
    document.add_paragraph("Odo is 2*3 feet tall.")
    document.add_paragraph("Against: River (high)", "List Bullet")
    document.add_picture(str(SAMPLES / "weir.png"))
    document.save(tmp_path / "a.docx")
    mill = hq.Adventure.load(tmp_path / "a.docx")
    weir = mill.scenes["The weir"]
    assert (mill.title, weir.text, weir.opposition, len(mill._files)) == (
        "The Mill",
        "Water roars.",
        [("River", "high")],
        1,
    )
    (game := hq.Campaign()).prepare(mill)
    assert game.adventure().text == mill.text and "2*3" in str(blocks(game, "The weir")[2]["html"])


def test_a_guessed_encoding_is_a_doubt_and_can_be_chosen(tmp_path):
    (path := tmp_path / "a.md").write_bytes("# A\n× 3 – café".encode("cp1252"))
    assert "choose its encoding" in hq.Adventure.load(path).doubts[0].message
    chosen = hq.Adventure.load(path, encoding="cp1252")
    assert (chosen.text, chosen.doubts) == ("# A\n× 3 – café", [])


@pytest.mark.parametrize(
    "fields",
    [
        "- Contest: d20\n- Goal: G\n\nProse.\n\n- Against: River (high)",
        "- Against: River (high)\n\n- Contest: d20",
        "- Against: River (high)\n<!-- a remark -->\n- Contest: d20",
        "- Contest: d20\n* Against: River (high)",
    ],
)
def test_lists_that_complete_each_other_are_one_contest(fields):
    scene = hq.Adventure(f"## Scene: Ford\n{fields}").scenes["Ford"]
    assert [(x.kind, x.opposition) for x in scene.contests] == [("d20", [("River", "high")])]
    assert scene.notes == "Prose." * ("Prose" in fields)


def test_homebrewerys_notes_and_monsters_stay_within_their_scene():
    text = "## Scene: Hill\n{{descriptive\nSteep.\n{{note\nMine\n}}\nSmoky.\n}}\n\n"
    text += "{{monster,frame\n## Boss\n}}\n"
    scenes = hq.Adventure(f"{text}\n- Against: base\n\n{{{{footnote PART 1}}}}").scenes
    assert [(x, y.boxes, len(y.contests)) for x, y in scenes.items()] == [("Hill", ["Steep.\n\nSmoky."], 1)]


@pytest.mark.parametrize(
    "odd", [" " * 1400 + "deep", "<div>" * 1000 + "deep", "A mill.[^1]\n\n[^1]: deep", "A^[deep]"]
)
def test_the_narrator_can_read_footnotes_and_whatever_is_deeply_nested(odd):
    assert "deep" in hq.Adventure(f"## Scene: Ford\n\n{odd}").scenes["Ford"].notes


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "a.md").write_text("\n")
    with pytest.raises(hq.Refused, match=r"a\.md is empty"):
        hq.Adventure.load(tmp_path / "a.md")


def test_success_and_failure_are_exits_as_victory_and_defeat_are():
    ford = "## Scene: Ford\n- Against: River (14)\n- Success: go to Camp\n- Failure: go to Fen\n"
    assert hq.Adventure(f"{ford}## Scene: Camp\n## Scene: Fen\n").scenes["Ford"].exits == ["Camp", "Fen"]


def test_a_callouts_own_styling_makes_no_difference():
    text = "## Scene: Ford\n> [!{0}]\n> Rain.\n## Handout: Letter\n> [!{0}]\n> Dear Orm\n"
    assert hq.Adventure(text.format("quote|wide")).handouts == {"Letter": "> Dear Orm"}


def test_a_zip_that_holds_a_word_file_is_no_word_file(tmp_path):
    (document := docx.Document()).add_heading("Scene: The weir", 1)
    document.save(file := io.BytesIO())
    with zipfile.ZipFile(tmp_path / "mill.zip", "w") as archive:
        archive.writestr("notes.docx", file.getvalue())
    assert list(hq.Adventure.load(tmp_path / "mill.zip").scenes) == ["The weir"]


def test_rules_are_found_under_any_plain_heading():
    (game := hq.Campaign()).prepare(hq.Adventure("# A\n## B\n## C\n## Setup\n- Rules: questworlds\n"))
    assert game.settings == hq.Settings.of("questworlds")


def test_a_cue_to_read_aloud_leaves_the_opening_and_a_titles_own_marks_are_not_told():
    (game := hq.Campaign()).prepare(hq.Adventure("## Scene 1: Pool (climax)\n**Read aloud:**\n\n> Green.\n"))
    game.start_scene("Pool (climax)")
    assert "## Pool\n\n> Green." in game.recap()


def test_a_new_heading_within_a_scene_is_no_change_of_its_title():
    (game := hq.Campaign()).prepare(hq.Adventure(text := "# A\n## Scene: Pool\nDeep.\n\n"))
    assert game.prepare(hq.Adventure(f"{text}### Eels\n")).changed == ["the headings of the scene “Pool”"]


def test_a_table_of_abilities_is_a_sheet_and_is_edited_in_place():
    rows = "| Ability | Rating | Use |\n|-|-|-|\n| Prod | 3M | once |\n| Shell | 14 | |\n| Chase | 17 | |\n"
    (game := hq.Campaign()).prepare(hq.Adventure(f"# T\n## Character: Drone\n\n{rows}"))
    assert [(each.name, each.rating) for each in game.characters["Drone"]] == [
        ("Prod", 23),
        ("Shell", 14),
        ("Chase", 17),
    ]
    do(game, "edit_ability", who="Drone", ability="Prod", rating="12", name="Stun Prod")
    do(game, "remove_ability", who="Drone", ability="Shell")
    assert "|-|-|-|\n| Stun Prod | 12 | once |\n| Chase | 17 | |\n" in game.adventure().text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("## Character: Cop\nTired, honest. Law 18, Sidearm 15", "a line of their own"),
        ("## Character: Cop\n| Law | Gun |\n|-|-|\n| 18 | 5W |", "a line of their own"),
        ("## Cop\nTired, honest. Law 18, Sidearm 15", "“Character: ”"),
    ],
)
def test_ratings_that_are_not_read_are_a_doubt(text, advice):
    [doubt] = hq.Adventure(f"# T\n{text}").doubts
    assert advice in doubt.message


def test_win_and_lose_are_a_contest_s_endings():
    text = "## Scene: Gate\n- Against: base\n- Win: Hall\n- Lose: Cell\n## Scene: Hall\n## Scene: Cell"
    assert hq.Adventure(text).scenes["Gate"].exits == ["Hall", "Cell"]


@pytest.mark.parametrize("inner", ["Character: Rua\n- Talk 15", "Handout: Rua\nWords."])
@pytest.mark.parametrize("heading", ["### Rumours\n", ""])
@pytest.mark.parametrize("bullet", ["- Against: 14", "- Next: Road"])
def test_what_a_heading_cuts_off_from_its_scene_is_a_doubt(inner, heading, bullet):
    scene, rest, road = "# T\n## Scene: Inn\n> Hi.\n\n", f"{heading}Talk.\n\n{bullet}\n\n", "## Scene: Road\n"
    [doubt] = hq.Adventure(f"{scene}### {inner}\n\n{rest}{road}").doubts
    assert doubt.text == bullet[2:] and "not part of “Inn”" in doubt.message
    assert not hq.Adventure(f"{scene}{rest}### {inner}\n\n{road}").doubts


def test_a_character_within_a_scene_is_printed_beside_it_with_all_of_their_table():
    rows = "| Ability | Rating | Use |\n|-|-|-|\n| Lure | 16 | only *at night* |\n"
    (game := hq.Campaign()).prepare(hq.Adventure(f"# T\n## Scene: Pool\n### Character: Hag\n\n{rows}"))
    game.add(hq.Character("Ann"), hq.Character("Bo", out_of_play=True))
    before, beside = game.export("booklet").decode().split("</aside>")[0].split("<aside>")
    assert "Lure <b>16</b> <i>only at night</i>" in beside and "The odds are for Ann," in before
