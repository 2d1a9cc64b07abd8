"""However an author marks words as their own, starting a scene gives none of them to the players."""

import base64

import docx
import pytest

import hqwidgets as hq
from hqwidgets.campaign import NARRATOR, SCREEN, keeper_of
from hqwidgets.connection import Connection
from tests.campaign.play import do, view
from tests.pictures import noise

NOTES = [
    "\n\n**GM notes:**\n- Xanadu",
    "\n\n**GM notes**\n\nXanadu",
    "\n\nGM note: first.\n\nXanadu",
    "\n\n[!secret]\nXanadu",
    "\n#### GM only\nXanadu",
    "\n<details>\n<summary>Spoiler</summary>\n\nXanadu\n</details>",
    " <details><summary>GM only</summary>Xanadu</details>",
    "\n\n```ad-warning\nXanadu\n```",
    " ||Xanadu\nand more||",
    " >!Xanadu!<",
    " ~~Xanadu~~",
    ' <span style="display:none">Xanadu</span>',
    " *Secret.* Xanadu",
    " (GM: Xanadu)",
    "\n\nIt is from Xanadu. (GM only)",
    "\n\nIt is from\nXanadu [secret].",
    "\n\nIt is from Xanadu - **GM only**",
    "\n\nXanadu *(not for players)* is where it is from.",
    "\n\nIt is from Xanadu (GM only) ![](map.png)",
    " ^[Xanadu]",
    " #Xanadu",
    "\n\nGM note: Xanadu ![](map.png)",
    " ||Xanadu ![](map.png)||",
]


def prepared(text, folder):
    (folder / "map.png").write_bytes(noise(1))
    (folder / "a.md").write_text(text, encoding="utf-8")
    (game := hq.Campaign()).prepare(hq.Adventure.load(folder / "a.md"))
    return game


def known(game):
    screen = game.as_screen()
    return repr((screen.handouts, screen.characters, screen.chronicle())) + screen.export("recap").decode()


def page_of(game, title):
    ask = Connection(keeper_of(game), NARRATOR, lambda _: None).ask
    [key] = (x["key"] for each in ask("outlines", {}) for x in each["headings"] if x["title"] == title)
    return ask("page", {"scene": key})["sections"][0]


@pytest.mark.parametrize("note", NOTES)
def test_a_note_within_an_opening_is_for_the_narrator(tmp_path, note):
    game = prepared("## Scene: Ford\n> " + f"Water roars.{note}".replace("\n", "\n> "), tmp_path)
    game.start_scene("Ford")
    assert "Water roars." in known(game) and "Xanadu" not in known(game) and not game.as_screen().handouts
    box = page_of(game, "Ford")["blocks"][1]
    assert "Xanadu" in box["aside"] and bool(box.get("pictures_aside")) == ("map.png" in note)


@pytest.mark.parametrize("note", [*NOTES, "\n\n{{note\nXanadu\n}}", "\n\n*The heroes find it in Xanadu.*"])
def test_a_note_within_a_handout_is_for_the_narrator(tmp_path, note):
    game = prepared(f"## Scene: Ford\n- Opens with: Bill\n## Handout: Bill\nPay up.{note}\n", tmp_path)
    game.start_scene("Ford")
    assert game.as_screen().handouts == {"Bill": "Pay up."} and not game.handout_picture("Bill")
    assert "Xanadu" in str(page_of(game, "Bill")["blocks"])
    notes, _, to_cut_out = game.export("booklet").decode().partition('<div class="handouts">')
    assert "Xanadu" in notes and "Xanadu" not in to_cut_out
    game.edit_handout("Bill", text="Pay now.")
    assert game.adventure().handouts == {"Bill": "Pay now."} and "Xanadu" in game.adventure().text


@pytest.mark.parametrize(
    "text",
    [
        "## Scene: Ford\n> It`s dark %% Xanadu %% and it`s cold.",
        "## Scene: Ford\n> [!quote] Read this if they fail\n> Xanadu",
        "## Scene: Ford\n%% only if they fail %%\n> Xanadu",
        "## Scene: Ford\n> If the players killed the reeve, Xanadu.",
        "## Scene: Ford\n> Hail. Note: Xanadu",
        "## Scene: Ford ||Xanadu||\n- Against: base\n- Goal: Cross ||Xanadu||. GM note: Xanadu",
        "## Scene: Ford\n## Character: Odo\n- Standing: known\n- Description: A miller. Secret: Xanadu",
        "## Scene: Ford\n## Character: Odo\n- Standing: known\n### Secret\n![](map.png)",
        "## Scene: Ford\n- ```\n  code\n  ```\n\n%%\n## Scene: Cut\n> Xanadu\n%%",
    ],
)
def test_nor_is_anything_else_given_unasked(tmp_path, text):
    game = prepared(text, tmp_path)
    assert game.scenes == ["Ford"]
    game.start_scene("Ford")
    assert "Xanadu" not in known(game) + str(view(game, SCREEN))
    assert not any(map(game.portrait, game.characters))


def test_editing_a_handouts_page_keeps_its_notes_private(tmp_path):
    game = prepared("## Handout: Bill\nPay up.\n\n### GM notes\n\nXanadu\n", tmp_path)
    do(game, "show_handout", handout=1)
    key = page_of(game, "Bill")["key"]
    do(game, "write_in", scene=key, line=3, was="### GM notes\n")
    do(game, "write_in", scene=key, line=2, text="Quagmire", kind="note")
    assert game.as_screen().handouts == {"Bill": "Pay up."} and "Quagmire" in game.adventure().text


def test_neither_undo_nor_a_merge_makes_a_later_box_the_opening(tmp_path):
    game = prepared("## Scene: Ford\n\nDeep.\n\n## Scene: Hill\n\n", tmp_path)
    do(game, "write_in", scene=1, line=3, text="Xanadu", kind="box")
    game.prepare(hq.Adventure("# a\n## Scene: Ford\n\n## Scene: Hill\n\n"))
    do(game, "add_to_scene", scene=2, line=1)
    do(game, "write_in", scene=2, line=99, text="Xanadu", kind="box")
    game.undo()
    assert [x.text for x in game.adventure().scenes.values()] == ["", ""]
    assert game.adventure().text.count("> Xanadu") == 2


def test_removing_a_heading_does_not_put_those_under_it_into_a_handout(tmp_path):
    game = prepared("## Handout: Bill\nPay up.\n## Plot\n### The truth\nXanadu\n", tmp_path)
    do(game, "remove_scene", scene=page_of(game, "Plot")["key"])
    assert game.adventure().handouts == {"Bill": "Pay up."}


def test_an_ending_is_shown_without_its_exit(tmp_path):
    game = prepared("## Scene 1: Ford\n- Against: base\n- Victory: They sail. Go to Scene 2.", tmp_path)
    words = page_of(game, "Ford")["blocks"][1]["contest"]["endings"][0]["words"]
    do(game, "read_aloud", scene=1, id=words["id"])
    assert game.as_screen().chronicle() == ["They sail."]


REMARKED = """## Scene: Feast
- Contest: d20
- Against: {}
- Opens with: The letter

## Character: Harvar (secretly of Xanadu)
- Social: Glib Liar 5W

## Handout: The letter (forged in Xanadu)
Come at once.
"""


@pytest.mark.parametrize("called", ["Harvar", "Harvar (secretly of Xanadu)"])
def test_a_remark_after_a_name_in_a_heading_is_for_the_narrator(tmp_path, called):
    game = prepared(REMARKED.format(called), tmp_path)
    game.add(hq.read_character("Ann: Spear 17"))
    game.start_scene("Feast").roll(5, 5)
    assert "Harvar (Glib Liar)" in known(game) and list(game.as_screen().handouts) == ["The letter"]
    game.rename("Harvar", "Odo")
    assert "Xanadu" not in known(game) + str(keeper_of(game).view(SCREEN))
    assert "## Character: Odo (secretly of Xanadu)" in game.adventure().text


@pytest.mark.parametrize(
    "remark", [" [GM: Xanadu]", " (secret: Xanadu)", " — GM only: Xanadu", " ||Xanadu||"]
)
def test_no_title_or_name_tells_a_secret_in_it(tmp_path, remark):
    scene = f"# Mill{remark}\n## Scene: Ford{remark}\n- Present: Odo\n- Opens with: Bill\n"
    others = f"## Character: Odo{remark}\n- Standing: known\n## Handout: Bill{remark}\nPay up.\n"
    game = prepared(scene + others, tmp_path)
    game.start_scene(game.scenes[0])
    screen = game.as_screen()
    assert (screen.title, screen.scene, *screen.characters, *screen.handouts) == (
        "Mill",
        "Ford",
        "Odo",
        "Bill",
    )
    assert "Xanadu" not in known(game) + str(view(game, SCREEN))
    game.rename("Odo", "Ulf")
    assert f"## Character: Ulf{remark}" in game.adventure().text


def test_a_title_that_is_all_the_narrators_does_not_name_the_campaign(tmp_path):
    game = prepared("# Xanadu falls (GM only)\n## Scene: Ford\n", tmp_path)
    assert game.title == hq.Campaign().title and game.adventures == ["Xanadu falls (GM only)"]


def test_remarks_tell_two_namesakes_apart_and_a_name_given_at_the_table_keeps_its_brackets(tmp_path):
    guards = "".join(f"## Character: Guard ({x})\n- Spear {y}\n" for x, y in (("north", 12), ("south", 19)))
    game = prepared(f"## Scene: Gate\n- Contest: d20\n- Against: Guard (south)\n{guards}", tmp_path)
    game.add(hq.read_character("Ann: Spear 17"))
    game.start_scene("Gate").roll(5, 5)
    assert [each["rating"] for each in game.results()] == [17, 19]
    (own := hq.Campaign()).add(hq.Character("Odo (the Younger)"), hidden=True)
    own.add_handout("North.", title="Map (torn)")
    again = hq.Adventure(own.adventure().text)
    assert (list(again.characters), list(again.handouts)) == (["Odo (the Younger)"], ["Map (torn)"])


def test_the_preview_has_the_names_that_a_contest_will_tell():
    (game := hq.Campaign()).add(hq.read_character("Ann: Spear 17"))
    ask, part = keeper_of(game).ask, base64.b64encode(REMARKED.format("Harvar").encode()).decode()
    ask("upload_adventure", {"upload": "u", "name": "feast.md", "at": 0, "part": part})
    *_, scene = ask("preview_adventure", {"choices": {"upload": "u"}})["public"]
    assert scene["also"] == ["Once it begins, they are told that it is against Harvar (Glib Liar)."]


def test_a_paragraph_labelled_to_read_aloud_is_a_box_that_waits_to_be_shown(tmp_path):
    game = prepared("## Scene: Ford\nThey are late.\n\n**Read aloud:** Water roars.\n", tmp_path)
    game.start_scene("Ford")
    assert "Water" not in known(game)
    game.read_aloud(1)
    assert game.as_screen().chronicle()[-1] == "Water roars."


def test_such_a_paragraph_opens_a_scene_that_starts_with_it(tmp_path):
    game = prepared("## Scene: Ford\nRead aloud: Water roars. (GM: Xanadu)\n", tmp_path)
    game.start_scene("Ford")
    assert "Water roars." in known(game) and "Xanadu" not in known(game)
    game.edit_scene("Ford", text="It is calm.")
    assert game.adventure().scenes["Ford"].text == "It is calm."


@pytest.mark.parametrize(
    "note", [" (GM only: Xanadu)", " [Secret: Xanadu]", " ||Xanadu||", " GM note: Xanadu"]
)
@pytest.mark.parametrize("shape", ["{}", "- {}", "> [!tip]\n> {}", "| d6 | What |\n|-|-|\n| 1-6 | {} |"])
def test_showing_one_s_own_words_leaves_out_a_secret_among_them(tmp_path, shape, note):
    words = f"A dock.{note}".replace("|", r"\|" if "d6" in shape else "|")
    game = prepared(f"## Scene: Ford\nFirst.\n\n{shape.format(words)}\n", tmp_path)
    block = page_of(game, "Ford")["blocks"][-1]
    offered = block["dice"]["rows"][0][1][0] if "dice" in block else block
    do(game, "read_aloud", scene=1, id=offered["id"])
    assert "Xanadu" in offered["html"] and "Xanadu" not in offered["told"] + known(game)
    assert "A dock." in known(game)


def test_a_secret_that_stands_alone_is_told_when_it_is_chosen(tmp_path):
    game = prepared("## Scene: Ford\nSecret: Xanadu\n", tmp_path)
    do(game, "read_aloud", scene=1, id=page_of(game, "Ford")["blocks"][-1]["id"])
    assert game.as_screen().chronicle() == ["Secret: Xanadu"]


def test_a_paragraph_that_word_hides_is_for_the_narrator(tmp_path):
    (document := docx.Document()).add_heading("Handout: Bill", 1)
    document.add_paragraph("Pay up.")
    document.add_paragraph().add_run("It was forged in Xanadu.").font.hidden = True
    document.save(tmp_path / "a.docx")
    bill = hq.Adventure.load(tmp_path / "a.docx")
    assert bill.handouts == {"Bill": "Pay up."} and "Xanadu" in bill.text
