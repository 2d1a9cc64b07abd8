"""Importing, on the dashboard's Cast tab."""

import pypdfium2
import pytest
from playwright.sync_api import expect

import hqwidgets as hq
from hqwidgets.sheets import read_file
from hqwidgets.sheets.survey import survey
from tests.browser.axe import violations
from tests.browser.taps import button, fill, seated, see, tap
from tests.chromium import PHONE
from tests.pictures import noise
from tests.sheets.readings import SCENARIO, column, pdf

pytestmark = pytest.mark.either_table

PELL = "Pell Oakhand\nOccupation: Wheelwright 2M\n• True a Wheel +2\nFlaws: Stubborn 15\nSwim 7Q"
DROP = """(card, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "party.csv"));
    card.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

ENDS = """(line, words) => {
    const [range, at] = [new Range(), line.textContent.indexOf(words)];
    range.setStart(line.firstChild, at);
    range.setEnd(line.firstChild, at + words.length);
    const boxes = [...range.getClientRects()];
    return [[boxes[0].left, boxes[0].top + 5], [boxes.at(-1).right, boxes.at(-1).top + 5]];
}"""


@pytest.fixture
def page(server, visit):
    narrator = seated(visit(server.links["Narrator"]))
    tap(narrator, "Cast", "Import")
    return narrator


def paste(page, text):
    box = page.get_by_label("Write-up")
    box.fill(text)
    for keys in ("ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v"):
        box.press(keys)


def test_paste_correct_sort_add_and_undo(page, game):
    paste(page, PELL)
    expect(page.get_by_role("region", name="Source").locator(".unread")).to_contain_text("Swim 7Q")
    tap(page, "Make an ability")
    page.get_by_label("Ability", exact=True).fill("Swim")
    fill(page, "Rating", "7X")
    tap(page, "Add as a hero")
    see(page, "“7X” is not a rating", "Nothing was added")
    tap(page, "Swim 7X")
    fill(page, "Rating", "7w")
    tap(page, "Table", "Cast", "Wheelwright")
    fill(page, "Rating", "5W")
    tap(page, "Sort 4 abilities")
    for key in "pmps":
        page.keyboard.press(key)
    tap(page, "Add as a hero")
    expect(page.get_by_role("region", name="Sheet of Pell Oakhand")).to_be_visible()
    assert [(x.name, x.rating, x.category) for x in game.heroes["Pell Oakhand"].abilities] == [
        ("Wheelwright", 25, "physical"),
        ("True a Wheel", 27, "mental"),
        ("Stubborn", 15, "social"),
        ("Swim", 27, "physical"),
    ]
    tap(page, "Undo")
    expect(button(page, "Pell Oakhand")).to_be_hidden()


def test_corrections_outlive_an_edit_of_the_text(page, game):
    paste(page, "# Ann\nRun 13\n# Bors\nSwim 7Q")
    page.get_by_label("Name", exact=True).fill("Annis")
    tap(page, "Run 13")
    fill(page, "Rating", "15")
    tap(page, "Edit the text")
    page.get_by_label("Write-up").fill("# Ann\nHop 9\nRun 13\n# Bors\nSwim 7W")
    tap(page, "Read it", "Add 2 heroes")
    expect(page.get_by_role("region", name="Sheet of Annis")).to_be_visible()
    assert game.heroes["Bors"]["Swim"].rating == 27
    assert {x.name: x.rating for x in game.heroes["Annis"]} == {"Hop": 9, "Run": 15}


def test_characters_are_split_and_joined_by_their_lines(page, game):
    text = "Orm\nAxe 17, Bully 13\n\nAt Sea\nRow 15, Swim 14\n\nWolves (6)\nBite 18\nHag\nDrown 19\nHex 7Q"
    page.get_by_label("Choose files").set_input_files(
        {"name": "foes.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    tap(page, "At Sea", "Another character")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Wolves (6)")
    page.get_by_label("Another character starts at").select_option(label="9: Hag")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Hag")
    page.get_by_label("Name", exact=True).fill("Fen Hag")
    tap(page.get_by_role("group", name="Character", exact=True), "At Sea")
    tap(page, "Join to Orm", "Fen Hag · in doubt", "Line 11", "Add 3 heroes")
    expect(page.get_by_role("region", name="Sheet of Orm")).to_be_visible()
    rated = {
        name: [x.rating for x in game.heroes[name].abilities if x.rating] for name in list(game.heroes)[3:]
    }
    assert rated == {"Orm": [17, 13, 15, 14], "Wolves (6)": [18], "Fen Hag": [19]}


def test_a_dropped_party_asks_about_each_name_that_is_taken(page, game):
    party = "Character,Ability,Rating\nMaren,Sing,9\nTobin Ash,Sing,10\nWolf,Bite,11\nExtra,Hide,12"
    page.get_by_role("region", name="Import").evaluate(DROP, party)
    card = page.get_by_role("region", name="Import")
    tap(card, "Wolf")
    card.locator(".standing select").select_option("hidden")
    tap(card, "Extra")
    card.get_by_label("Add Extra as").select_option("out")
    tap(card, "Add 2 heroes and 1 hidden")
    tap(page.get_by_role("dialog").get_by_role("group", name="Tobin Ash"), "Replace")
    tap(page, "Add as chosen")
    expect(page.get_by_role("region", name="Sheet of Maren (2)")).to_be_visible()
    cast = game.characters
    assert "Haggle" in cast["Maren"] and cast["Tobin Ash"]["Sing"].rating == 10
    assert "Wolf" in cast and "Wolf" not in game.heroes and "Extra" not in cast


def test_a_campaigns_export_arrives_unchanged(page, game):
    before, exported = dict(game.characters), game.export()
    game.remove("Marsh Hag")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": exported}
    page.get_by_label("Choose files").set_input_files(file)
    tap(page, "Add 3 heroes and 3 hidden", "Leave out, for all")
    expect(page.get_by_role("region", name="Sheet of Marsh Hag")).to_be_visible()
    assert game.characters == before and "Marsh Hag" not in game.heroes


def test_files_are_read_together_and_a_guessed_condition_is_left_out(page, game):
    texts = {
        "ann.txt": "Ann\nRun 13\n\n",
        "orla.txt": "Orla\nSwim 7Q\nAir 7M\nBenefits: Blessed +3, Rested +1",
    }
    files = [{"name": name, "mimeType": "text/plain", "buffer": x.encode()} for name, x in texts.items()]
    page.get_by_label("Choose files").set_input_files(files)
    expect(page.get_by_role("region", name="Source").locator(".unread")).to_contain_text("Swim 7Q")
    tap(page, "Orla · in doubt")
    expect(page.locator(".importing .benefit")).to_have_text(["+3 · Blessed", "+1 · Rested"])
    tap(page, "Leave out: +1 · Rested", "Add 2 heroes")
    expect(page.get_by_role("region", name="Sheet of Ann")).to_be_visible()
    assert [each.name for each in game.heroes["Orla"].conditions] == ["Blessed"]


def test_a_pdfs_blocks_are_ticked_and_corrections_outlive_a_change_of_mind(page, game):
    page.get_by_label("Choose files").set_input_files(
        {"name": "ford.pdf", "mimeType": "application/pdf", "buffer": SCENARIO}
    )
    page.get_by_label("Marsh Hag 4 abilities, page 4").uncheck()
    fill(page, "Other pages to read", "9")
    see(page, "not among the pages of ford.pdf")
    fill(page, "Other pages to read", "")
    see(page, "Players will see nothing")
    page.get_by_label("Name", exact=True).fill("Orm the Red")
    tap(page, "Choose other pages")
    page.get_by_label("Marsh Hag").check()
    tap(page, "Read these", "Start again")
    page.keyboard.press("Escape")
    page.get_by_label("Add Orm the Red as").select_option("known")
    tap(page, "Add 1 hidden and 1 known")
    tap(page.get_by_role("dialog"), "Leave out")
    expect(page.get_by_role("region", name="Sheet of Orm the Red")).to_be_visible()
    assert (game.standing("Orm the Red"), game.characters["Orm the Red"]["Axe Fighting"].rating) == (
        "known",
        32,
    )


def test_a_heros_new_sheet_from_a_document_leaves_them_a_hero(page, game):
    sheet = pdf(column(72, ["# Maren", "Juggle 17, Sing 13"]))
    page.get_by_label("Choose files").set_input_files(
        {"name": "m.pdf", "mimeType": "application/pdf", "buffer": sheet}
    )
    tap(page, "Add hidden", "Replace")
    expect(page.get_by_role("region", name="Sheet of Maren")).to_be_visible()
    assert game.heroes["Maren"]["Juggle"].rating == 17


def select(page, words):
    """Drag across some words of the source."""
    line = page.locator("[data-line]", has_text=words)
    line.scroll_into_view_if_needed()
    start, end = line.evaluate(ENDS, words)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
    expect(page.get_by_role("group", name="The selected words are").locator("q")).to_have_text(words)


def test_the_review_opens_at_its_top_and_its_source_stays_still_under_a_slow_drag(page):
    paste(page, "Orm\nHe is the heir.\n" + ", ".join(f"Craft {letter}x 13" for letter in "abcdefghij"))
    expect(button(page, "Add as a hero")).to_be_focused()
    assert page.evaluate("scrollY") == 0
    page.evaluate("scrollTo(0, 300)")
    (left, top), end = page.locator("[data-line='1']").evaluate(ENDS, "Orm")
    page.mouse.move(left, top)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.wait_for_timeout(300)
    assert page.evaluate("[scrollY, getSelection().toString()]") == [300, "Orm"]


def test_selected_words_become_a_character_abilities_a_secret_or_nothing(page, game):
    text = "Orm\nHe drinks too much. He is the heir.\nAxe 17, Row 13\n\n"
    text += "They meet Old Wen, who has Poling at 19 and is poor."
    paste(page, text)
    for words, what in (("He is the heir.", "Secret"), ("Row 13", "Leave out"), ("Old Wen", "A character")):
        select(page, words)
        tap(page.get_by_role("group", name="The selected words are"), what)
        see(page, "Select any words")
    select(page, "Poling at 19")
    page.get_by_label("Abilities of").select_option(label="Old Wen")
    expect(button(page, "Poling")).to_be_visible()
    tap(page, "Edit the text")
    page.get_by_label("Write-up").fill(f"Ann\nRun 13\n\n{text}")
    tap(page, "Read it", "Add 3 heroes")
    expect(page.get_by_role("region", name="Sheet of Ann")).to_be_visible()
    orm = game.heroes["Orm"]
    assert (orm.description, orm.secrets, len(orm.abilities)) == ("He drinks too much.", "He is the heir.", 1)
    assert game.heroes["Old Wen"]["Poling"].rating == 19


@pytest.mark.served_only
def test_a_printed_pdf_reads_back_exactly(page, game):
    page.set_content(game.export("html").decode())
    reading = read_file("sheets.pdf", page.pdf())
    assert [x for x in reading.characters if x.name in game.heroes] == list(game.heroes.values())


def test_other_names_and_abilities_in_the_text_are_one_tap_away(page, game):
    paste(page, "Red Cow - Oda\nSail 2\nRow 3\nSing 4\n\nNotes: she once had Knots 14.\n\nName: Clan\nWar 17")
    tap(page, "Name: Oda", "Add Knots 14")
    see(page, "3 guesses")
    tap(page, "One by one", "Looks right", "Correct it")
    fill(page, "Rating", "13")
    tap(page.get_by_role("group", name="Character", exact=True), "Clan")
    page.get_by_label("Add Clan as").select_option("community")
    tap(page, "Add 1 hero and 1 community")
    expect(page.get_by_role("region", name="Sheet of Oda")).to_be_visible()
    assert {x.name: x.rating for x in game.heroes["Oda"]} == {"Sail": 2, "Row": 13, "Sing": 4, "Knots": 14}
    assert game.heroes["Oda"].description == "Red Cow"
    assert game.standing("Clan") == "community"


@pytest.mark.served_only
def test_a_file_past_the_limit_never_leaves_the_page(server, visit):
    sent = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))

    page = seated(visit(server.links["Narrator"], before=listen))
    tap(page, "Cast", "Import")
    for name, size, refusal in (
        ("huge.txt", 5 * 2**20 + 1, "past the limit of 5 MB"),
        ("none.txt", 0, "empty"),
    ):
        file = {"name": name, "mimeType": "text/plain", "buffer": b"x" * size}
        page.get_by_label("Choose files").set_input_files(file)
        see(page, f"{name} is {refusal}")
    assert ["none.txt" in frame for frame in sent if "read_upload" in frame] == [True]


def test_it_fits_a_phone_and_is_accessible(page):
    page.set_viewport_size(PHONE)
    paste(page, PELL)
    tap(page, "Sort 3 abilities", "True a Wheel")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(page) == []


@pytest.mark.parametrize("edited", ["He drinks far too much. He is the hier.", "A sot, born to rule."])
def test_a_secret_mark_takes_its_words_from_an_edited_description_and_outlives_a_correction(
    page, game, edited
):
    text = "Orm\nHe drinks too much. He is the hier.\nAxe 17 (he stole it), Row 13"
    paste(page, text)
    see(button(page, "Axe"), "he stole it")
    page.get_by_label("Description, for players").fill(edited)
    select(page, "He is the hier.")
    tap(page.get_by_role("group", name="The selected words are"), "Secret")
    expect(page.get_by_label("Description, for players")).not_to_have_value(edited)
    tap(page, "Edit the text")
    page.get_by_label("Write-up").fill(text.replace("hier", "heir"))
    tap(page, "Read it")
    page.get_by_text("What players will read").click()
    see(public := page.get_by_role("region", name="What players will read"), "drinks", "he stole it")
    expect(public).not_to_contain_text("is the")
    tap(page, "Add as a hero")
    expect(page.get_by_role("region", name="Sheet of Orm")).to_be_visible()
    orm = game.heroes["Orm"]
    assert orm.description == "He drinks too much." and "the heir" in orm.secrets and edited in orm.secrets


@pytest.mark.served_only
def test_other_pages_among_printed_sheets_are_owned_up_to(page, game):
    game.add(
        hq.Character(
            "Long", [hq.Ability(f"Lore of {x}{y}th", 13) for x in "abcdefghijkl" for y in "aeiouwyzrl"]
        )
    )
    other = "<p style='break-before: page'>Pip: Leap 17, Duck 13</p>"
    page.set_content(game.export("html").decode().replace("</main>", f"</main>{other}"))
    pages = len(pypdfium2.PdfDocument(pdf := page.pdf()))
    assert [each.text for each in read_file("sheets.pdf", pdf).unread] == [f"Page {pages}"]


def test_a_printed_page_brings_its_portraits_and_its_pdf_lists_each_hero_once(page, game, browser):
    names = [f"Rower {letter}" for letter in "ABCDE"]
    (other := hq.Campaign()).add(*(hq.read_character(f"Name: {name}\nRow 17, Swim 13") for name in names))
    other.set_portrait("Rower B", noise(1))
    (printer := browser.new_page()).set_content(other.export("html").decode())
    printed = printer.pdf()
    printer.close()
    assert [each.name for each in survey("sheets.pdf", printed)[1]] == names
    page.get_by_label("Choose files").set_input_files(
        {"name": "sheets.html", "mimeType": "text/html", "buffer": other.export("html")}
    )
    tap(page, "Add 5 heroes")
    expect(page.get_by_role("region", name="Sheet of Rower A")).to_be_visible()
    assert game.portrait("Rower B") == noise(1)
