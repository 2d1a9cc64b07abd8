"""Notes, the story that the chronicle tells, the recap and search."""

import pytest
from markdown_it import MarkdownIt

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.campaign.model.seats import SCREEN
from tests.campaign.play import seat_of, view


def texts(seat):
    return [each["text"] for each in seat.notes()]


def test_each_seat_reads_the_notes_that_are_for_it(game):
    maren = game.as_player("Maren")
    game.note("It rains.")
    game.note("The captain is her cousin.", secret=True)
    maren.note("I trust nobody.", secret=True)
    maren.note("We camp.")
    assert texts(game) == ["It rains.", "The captain is her cousin.", "I trust nobody.", "We camp."]
    assert texts(maren) == ["It rains.", "I trust nobody.", "We camp."]
    assert texts(game.as_player("Tobin Ash")) == texts(game.as_screen()) == ["It rains.", "We camp."]
    assert [each["by"] for each in game.as_screen().notes()] == [None, "Maren"]


def test_a_note_is_corrected_in_its_place_revealed_and_removed(game):
    first, screen = game.note("The frod is deep.", secret=True), game.as_screen()
    game.note("It rains.")
    game.edit_note(first, "The ford is deep.", secret=False)
    assert texts(screen) == ["The ford is deep.", "It rains."]
    game.edit_note(first, "")
    assert texts(game) == ["It rains."]
    game.undo()
    assert texts(screen) == ["The ford is deep.", "It rains."]


def test_an_old_note_made_secret_is_news_to_every_page(game):
    old = game.note("Osk is the spy.")
    for _ in range(25):
        game.note("It rains.")
    before = view(game, SCREEN)["chronicle"]
    game.edit_note(old, secret=True)
    assert view(game, SCREEN)["chronicle"] != before


def test_a_note_keeps_its_writer_and_its_markdown_in_exports(game):
    game.as_player("Maren").note("- salt\n- [map](https://example.org)")
    game.remove("Maren")
    (again := hq.Campaign()).restore(game.export())
    assert "Maren writes:\n\n> - salt\n> - [map](https://example.org)\n" in again.recap()


def test_a_player_corrects_only_their_own_and_the_narrator_cannot_publish_it(game):
    maren, number = game.as_player("Maren"), game.note("The Narrator’s.")
    with pytest.raises(hq.Refused, match="no note"):
        maren.edit_note(number, "Mine now.")
    maren.edit_note(maren.note("Mien.", secret=True), "Mine.")
    with pytest.raises(hq.Refused, match="Only the player"):
        game.edit_note(game.notes()[-1]["number"], secret=False)
    assert texts(maren) == ["The Narrator’s.", "Mine."]


def test_undo_passes_over_what_was_written(game):
    game.award("Maren")
    game.edit_note(game.note("It rians."), "It rains.")
    game.as_player("Maren").note("Rich at last.")
    game.undo()
    assert (game.characters["Maren"].hero_points, texts(game)) == (3, ["It rains.", "Rich at last."])


@pytest.mark.parametrize(("text", "cause"), [(" \n", "needs some words"), ("x" * 20_001, "20,?000")])
def test_a_bad_note_changes_nothing(game, text, cause):
    before = game.export()
    with pytest.raises(hq.Refused, match=cause):
        game.note(text)
    assert game.export() == before


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![x](http://far.invalid/x.png)",
        "[x](javascript:alert(1))",
    ],
)
def test_a_note_can_run_nothing_and_load_nothing(game, text):
    game.note(f"**Bold** {text}")
    html = view(game, SCREEN)["chronicle"][-1]["note"]["html"]
    assert "<strong>Bold</strong>" in html
    assert not [each for each in ("<script", "<img", 'href="javascript') if each in html]


def test_forty_arrivals_do_not_bury_the_story(game):
    game.note("The postern is open.")
    game.add(*(hq.Character(f"Guard {n}") for n in range(40)), standing="known")
    story = [each["text"] for each in view(game)["chronicle"] if each["mark"]]
    assert story == ["The postern is open."]


def test_the_recap_tells_the_story_without_dice_or_secrets(game):
    game.note("The Hag is waiting.", secret=True)
    contest = game.start_scene("The broken span", "Tobin Ash")
    contest.roll(8, 4)  # his mastery bumps a failure up, so both succeed, and he started it
    contest.pass_turn()
    game.as_player("Maren").note("He *nearly* fell.")
    assert game.recap().split("\n\n") == [
        "# Previously, in The Salt Road…",
        "*Session 1*",
        "## The broken span",
        "Leap the broken span with a rope: Tobin Ash only just gets the better of Chasm.",
        "Maren writes:",
        "> He *nearly* fell.\n",
    ]


def test_the_chronicle_is_read_by_session_and_by_word(game):
    game.note("A heron.")
    game.end_session()
    game.note("Another heron.")
    game.note("A bittern.")

    def notes(**asked):
        lines = keeper_of(game).ask("chronicle", {"last": 100, **asked}, SCREEN)
        return [(each["session"], each["text"]) for each in lines if "note" in each]

    assert notes(session=1) == [(1, "A heron.")]
    assert notes(find="HERON") == [(1, "A heron."), (2, "Another heron.")]
    assert "A heron." in game.recap(1) and "bittern" not in game.recap(1) and "bittern" in game.recap()


def test_one_search_finds_what_each_seat_may_see(game):
    game.add(hq.Character("Postern Guard"), standing="hidden")
    game.add_ability("Maren", "Pick a Postern")
    game.add_scene("By night", text="The postern creaks.")
    game.add_handout("A plan of the postern", title="Secret plan")
    game.show("The pöstern key", title="A key")
    game.note("Nobody guards the postern.")
    game.note("The postern is trapped.", secret=True)

    def found(seat, text="postern"):
        return [(each["kind"], each["title"]) for each in seat.search(text)]

    public = [("handout", "A key"), ("ability", "Maren"), ("note", "The Narrator")]
    secret = [
        ("character", "Postern Guard"),
        ("scene", "By night"),
        ("handout", "Secret plan"),
        ("note", "The Narrator, in secret"),
    ]
    assert found(game.as_player("Tobin Ash")) == public
    assert sorted(found(game)) == sorted(public + secret)
    assert found(game, "trapped POSTERN") == secret[-1:]
    assert found(game, "  ") == found(game, "%") == []


def test_a_link_used_thousands_of_times_does_not_swell_the_view(game):
    game.note(f"[a]: http://example.org/{'x' * 4_000}\n\n{'[a] ' * 3_600}")
    assert len(str(view(game))) < 200_000


def test_search_passes_over_strokes_as_it_does_accents(game):
    game.add(hq.Character("Søren Łaska"))
    assert all("Søren Łaska" in str(game.search(text)) for text in ("soren", "laska"))


def test_a_recap_keeps_code_as_it_is_and_no_script_link(game):
    game.note("`a < b` and [go](javascript:alert(1)) <img src=x>")
    html = MarkdownIt().disable("image").render(game.recap())
    assert (
        "<code>a &lt; b</code>" in html
        and "<img" not in html
        and "](javascript" not in game.recap().replace("\\]", "")
    )


def test_a_search_hit_in_words_read_aloud_is_in_the_chronicle(game):
    game.add_scene("Supper", text="A quince burns.")
    game.start_scene("Supper")
    assert "quince" in str(
        keeper_of(game).ask("chronicle", {"last": 50, "find": "quince"}, seat_of(game, "Maren"))
    )


def test_the_recap_has_one_name_for_a_hero_who_is_renamed():
    game = hq.Campaign()
    game.set_rules("hq2")
    game.add(hq.read_character("Korlmar: Wade 13"))
    contest = game.start_contest("Korlmar", ("Bog", 14), kind="d20")
    contest.declare("minor_defeat")
    contest.apply_consequences()
    game.rename("Korlmar", "Eelbane")
    assert "Eelbane loses to Bog with Wade. Eelbane takes" in game.recap() and "Korlmar" not in game.recap()
