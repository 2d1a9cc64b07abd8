import base64
import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

import hqwidgets as hq
from hqwidgets import Ability, Character, Condition
from hqwidgets.campaign import NARRATOR, SCREEN, Seat, keeper_of
from hqwidgets.rules.sheet.character import Career
from hqwidgets.sheets import read_file
from hqwidgets.sheets.plain import to_text
from tests.sheets.readings import SCENARIO

SAMPLES = Path(__file__).parents[1] / "sheets" / "samples"
SHEETS = sorted(
    each for each in SAMPLES.rglob("*.*") if each.name not in ("expected.json", "contents-page.txt")
)
MAREN = Seat("player", 1)
EVERYTHING = Character(
    "Pell",
    (
        Ability("Wheelwright", 22, "physical", is_keyword=True, note="Guild-sworn"),
        Ability("True a Wheel", keyword="Wheelwright", bonus=2, checked=True),
        Ability("Haul", keyword="Wheelwright", bonus=0),
        Ability("Sums", keyword="Wheelwright", bonus=-4),
        Ability("Fine Work", -3, keyword="Wheelwright"),
        Ability("Whittle", keyword="Wheelwright"),
        Ability("Stubborn", 45, flaw=True, shift=5),
        Ability("Dog", 15, follower="Burr", is_keyword=True),
        Ability("Bite", keyword="Burr: Dog", bonus=1, follower="Burr"),
    ),
    0,
    description="From the fells.",
    notes="Owes Maren.",
    secrets="The heir.",
    conditions=(Condition("Lame", -3, -10, True),),
    downgraded=("social",),
    out_of_play=True,
    xp=4,
    career=Career(("Haul rises.",), 10, 1, (2, 0)),
)


def ask(game, question, /, seat=NARRATOR, **arguments):
    """Through JSON, as a page would."""
    return json.loads(json.dumps(keeper_of(game).ask(question, arguments, seat)))


def upload(game, name, data):
    return ask(game, "read_upload", name=name, data=base64.b64encode(data).decode())


def add(game, reading):
    checks = ask(game, "check_arrivals", drafts=reading["drafts"])
    pairs = zip(checks, reading["standings"], strict=True)
    keeper_of(game).do("add", {"members": [{"character": x["character"], "standing": h} for x, h in pairs]})


def draft(*rows, name="Pell", **more):
    return {"name": name, "rows": [{"id": id} | row for id, row in enumerate(rows)]} | more


def totals(checked):
    return [rating["total"] for rating in checked["ratings"].values()]


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name)
def test_a_sheet_goes_through_the_page_as_the_reader_found_it(path):
    through_page, direct, reading = hq.Campaign(), hq.Campaign(), hq.load_characters(path)
    add(through_page, upload(through_page, path.name, path.read_bytes()))
    for each in reading.characters:
        direct.add(each, hidden=each.name in reading.hidden)
    assert (through_page.characters, through_page.heroes) == (direct.characters, direct.heroes)


@pytest.mark.parametrize("preset", ["lite", "questworlds"])
def test_every_field_survives_and_so_does_being_hidden(preset):
    source, game = hq.Campaign(), hq.Campaign()
    source.add(EVERYTHING, hidden=True)
    game.set_rules(preset)
    add(game, upload(game, "game.json", source.export()))
    assert (dict(game.characters), dict(game.heroes)) == ({"Pell": EVERYTHING}, {})


@pytest.mark.parametrize("format", ["json", "text", "csv", "xlsx"])
@pytest.mark.parametrize("standing", ["hero", "known", "hidden", "community", "retired"])
def test_a_standing_and_a_career_survive_every_export(format, standing):
    source, direct, through_page = hq.Campaign(), hq.Campaign(), hq.Campaign()
    source.add(EVERYTHING, standing=standing)
    direct.add(read_file("cast", source.export(format)))
    add(through_page, upload(through_page, "cast", source.export(format)))
    for game in (direct, through_page):
        assert (game.characters["Pell"], game.standing("Pell")) == (EVERYTHING, standing)


def test_a_new_sheet_that_is_silent_keeps_the_career_and_a_resources_shift():
    (game := hq.Campaign()).add(EVERYTHING)
    game.add(hq.read_text("Pell: Stubborn 15, Row 13"), if_present="update")
    pell = game.characters["Pell"]
    assert (pell.xp, pell.career, pell["Stubborn"].shift) == (4, EVERYTHING.career, 5)


def test_a_pdfs_pages_are_suggested_and_chosen(game):
    file = {"name": "ford.pdf", "data": base64.b64encode(SCENARIO).decode()}
    assert ask(game, "pdf_pages", **file) == {
        "count": 4,
        "blocks": [
            {"name": "Orm", "abilities": 4, "pages": [2]},
            {"name": "Marsh Hag", "abilities": 4, "pages": [4]},
        ],
    }
    assert [each["name"] for each in ask(game, "read_upload", **file, pages="4")["drafts"]] == ["Marsh Hag"]


def test_doubts_point_at_their_lines_and_rows(game):
    reading = ask(game, "read_pasted", text="Pell\nHaul 15\nSwim 7Q\nSneak 27W")
    assert [(x["line"], x["row"], x["unread"]) for x in reading["doubts"]] == [(3, None, True), (4, 1, False)]


def test_a_breakout_follows_its_keyword_through_a_correction(game):
    (pell,) = ask(game, "read_pasted", text=to_text([EVERYTHING]))["drafts"]
    pell["rows"][0] |= {"name": "Cartwright", "rating": " 10w "}
    breakout = ask(game, "check_draft", draft=pell)["character"]["abilities"][1]
    assert (breakout["keyword"], breakout["rating"]) == ("Cartwright", 32)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ({"name": "Swim", "rating": "7Q"}, "is not a rating"),
        ({"name": "Swim", "rating": "+2"}, "adds to a keyword"),
        ({"name": " "}, "needs a name"),
        ({"name": "x" * 201}, "200 characters"),
        ({"name": "haul"}, "twice"),
        ({"name": "Swim", "under": 7}, "Its keyword"),
    ],
)
def test_a_slip_is_marked_on_its_row_while_the_rest_is_read(game, row, problem):
    checked = ask(game, "check_draft", draft=draft({"name": "Haul", "rating": "5W"}, row))
    assert (checked["character"], totals(checked), list(checked["problems"])) == (None, [25], ["1"])
    assert problem in checked["problems"]["1"]


@pytest.mark.parametrize("points", ["many", "-1", "1000", "²"])
def test_hero_points_must_be_a_count(game, points):
    assert "0 to 999" in ask(game, "check_draft", draft=draft(hero_points=points))["problems"]["sheet"]


@pytest.mark.parametrize(
    ("preset", "expected", "spent"),
    # In QuestWorlds a flaw has no rating of its own, and points on a breakout are a warning instead.
    [
        ("lite", [17, 19, 13, 16, 13], 5),
        ("hq2", [17, 19, 13, 16, 13], 5),
        ("questworlds", [15, 22, 15, 13], 3),
    ],
)
def test_a_new_character_starts_at_the_presets_ratings(game, preset, expected, spent):
    game.set_rules(preset)
    pell = draft(
        {"name": "Wheelwright", "is_keyword": True},
        {"name": "Haul", "under": 0, "spent": 2},
        {"name": "Sing"},
        {"name": "Swim", "spent": 3},
        {"name": "Stubborn", "flaw": True},
    )
    checked = ask(game, "check_draft", MAREN, draft=pell, creating=True)
    assert (totals(checked), checked["budget"]["spent"]) == (expected, spent)


def test_overspending_is_only_a_warning(game):
    checked = ask(
        game, "check_draft", draft=draft({"name": "Sing", "rating": "10W", "spent": 4}), creating=True
    )
    assert checked["character"]["abilities"] == [{"name": "Sing", "rating": 34}]
    assert "1 more than the 20" in checked["budget"]["warnings"][0]


def test_a_name_is_taken_by_the_cast_or_by_an_earlier_arrival(game):
    drafts = [draft(name=name) for name in ("marsh  hag", "Pell", "PELL", "", "")]
    taken = [each["taken"] for each in ask(game, "check_arrivals", drafts=drafts)]
    assert taken == ["Marsh Hag", None, "Pell", None, "Unnamed"]


def test_a_player_cannot_tell_a_hidden_name_from_any_other(game):
    hag, nobody = (
        json.dumps(ask(game, "check_draft", MAREN, draft=draft({"name": "Sing"}, name=name), creating=True))
        for name in ("Marsh Hag", "Nobody")
    )
    assert hag.replace("Marsh Hag", "Nobody") == nobody


@pytest.mark.parametrize("seat", [MAREN, SCREEN])
@pytest.mark.parametrize("question", ["read_pasted", "read_upload", "pdf_pages", "check_arrivals"])
def test_reading_is_the_narrators(game, seat, question):
    with pytest.raises(hq.Refused, match="Only the Narrator"):
        ask(game, question, seat)


@pytest.mark.parametrize("seat", [MAREN, SCREEN])
def test_other_seats_are_told_only_the_heroes_names(game, seat):
    assert ask(game, "cast_names", seat) == list(game.heroes) != list(game.characters)


def test_what_cannot_be_read_is_refused_in_words(game):
    with pytest.raises(hq.Refused, match="No character was found"):
        ask(game, "read_pasted", text="   ")
    with pytest.raises(hq.Refused, match="did not arrive whole"):
        ask(game, "read_upload", name="pell.txt", data="é")


@pytest.mark.parametrize("format", ["text", "csv", "html"])
def test_a_players_copy_leaves_out_a_communitys_notes(format):
    game = hq.Campaign()
    game.add(Character("Oda", notes="Buy rope"))
    game.add(Character("Reed Folk", notes="Will sell her out"), standing="community")
    shared = game.export(format, secrets=False).decode()
    assert "Reed Folk" in shared and "Buy rope" in shared and "sell her out" not in shared


def test_two_of_one_name_that_arrive_together_are_both_kept():
    (game := hq.Campaign()).add(hq.read_text("Guard: Spear 13, Shout 13"))
    game.add(hq.read_text("Guard\nSpear 17\n\nGuard\nBow 15"), if_present="update")
    assert {name: [x.name for x in sheet] for name, sheet in game.characters.items()} == {
        "Guard": ["Spear", "Shout"],
        "Guard (2)": ["Bow"],
    }


def test_a_print_and_a_table_of_rows_read_back():
    (game := hq.Campaign()).add(EVERYTHING)
    assert read_file("sheets.html", game.export("html")).characters == [replace(EVERYTHING, secrets="")]
    game, rows = hq.sample(), io.StringIO()
    writer = csv.DictWriter(rows, game.abilities()[0])
    writer.writeheader()
    writer.writerows(game.abilities())
    (again := hq.Campaign()).add(read_file("rows.csv", rows.getvalue().encode()))
    assert again.abilities() == game.abilities()


def test_a_document_hides_newcomers_but_not_a_hero_whom_it_updates():
    (game := hq.Campaign()).add(hq.read_text("Orm: Row 13, Swim 13"))
    game.add(read_file("ford.pdf", SCENARIO), if_present="update")
    assert (game.standing("Orm"), game.standing("Marsh Hag")) == ("hero", "hidden")
    assert game.heroes["Orm"]["Row"].rating == 15
