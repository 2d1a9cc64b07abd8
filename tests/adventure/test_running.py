"""An evening is run from its text, and players get only what is shown."""

import json

import pytest
from click.testing import CliRunner

import hqwidgets as hq
from hqwidgets.campaign import SCREEN, keeper_of
from hqwidgets.campaign.adventures.contents import scene_titles
from hqwidgets.cli import main
from tests.adventure.test_reading import OX, SAMPLES
from tests.campaign.play import blocks, contests, do, page, seat_of, view

TEXT = OX.read_text(encoding="utf-8")
PRIVATE = ("unbarred", "chief's son", "search to fail", "gives in at once", "peace at any", "Half", "geese")


@pytest.fixture
def game():
    game = hq.Campaign(seed=1)
    game.add(hq.read_character("Ann: Omens 13, Spear 19"), hq.read_character("Bo: Ride 17"))
    game.prepare(hq.Adventure.load(OX))
    return game


def all_sent_to(game, seat):
    questions = (("chronicle", {"last": 999}), ("recap", {}), ("handouts", {}), ("others", {}))
    return json.dumps([view(game, seat), *(keeper_of(game).ask(*each, seat) for each in questions)])


@pytest.mark.parametrize(("outcome", "taken"), [("minor_victory", "The ford"), ("minor_defeat", "The pass")])
def test_the_ox_is_played_down_each_branch_and_its_text_is_still_the_file(game, outcome, taken):
    assert game.start_scene("The moot", contest=None) is None and "Learn where" not in all_sent_to(
        game, SCREEN
    )
    game.read_aloud(2)
    game.start_scene("The moot", contest=2).declare(outcome)
    assert game.scenes_to_play == [taken, "The barrow", "The ploughing"]
    assert [each["title"] for each in page(game, "The moot")["onward"]] == [taken]
    while game.scenes_to_play:
        contest = game.start_scene(game.scenes_to_play[0])
        while contest and not contest.over:
            contest.play(contest.moves[0])
        assert not [word for word in PRIVATE if word in all_sent_to(game, seat_of(game, "Ann"))]
    assert '> "He is not dead.' in game.recap() and game.adventure().text == TEXT
    (again := hq.Campaign()).restore(game.export())
    assert (again.adventure().text, again.scenes_to_play) == (TEXT, [])


def test_words_shown_to_one_player_reach_nobody_else_and_stay_as_they_were_read(game):
    game.start_scene("The moot", contest=None)
    game.read_aloud(2, to="Ann")
    assert blocks(game, "The moot")[5]["shown"] == ["Ann"]
    game.rewrite_scene(
        "The moot", page(game, "The moot")["sections"][0]["text"].replace("not dead", "Xanadu")
    )
    assert "shown" not in blocks(game, "The moot")[5]
    ann = all_sent_to(game, seat_of(game, "Ann"))
    assert "not dead" in ann and "Xanadu" not in ann and game.as_player("Ann").search("furrows")
    assert "furrows" not in all_sent_to(game, seat_of(game, "Bo")) + all_sent_to(game, SCREEN) + game.recap()
    assert game.as_player("Bo").search("furrows") == []
    game.undo()
    assert "furrows" not in all_sent_to(game, seat_of(game, "Ann"))


def test_a_page_shows_only_the_very_words_that_it_drew(game):
    key, note = page(game, "Background")["sections"][0]["key"], blocks(game, "Background")[1]
    assert "#character-" in note["html"] and "href" not in note["told"] and "son" not in note["html"]
    game.rewrite_scene("Background", "## Background\n\nXanadu")
    with pytest.raises(hq.Refused, match="just changed"):
        do(game, "read_aloud", scene=key, id=note["id"])
    game.read_aloud("You meet [[The Murderer|a miller]]. %%Xanadu%%")
    assert view(game, SCREEN)["aloud"] == [{"html": "<p>You meet a miller.</p>", "to": ""}]


def test_writing_in_the_scene_on_the_table_shows_nothing(game):
    game.start_scene("The ploughing")
    game.rewrite_scene("The ploughing", "### Scene 4: Xanadu\n\n> Xanadu")
    game.prepare(hq.Adventure(TEXT.replace("Ask each player", "> Xanadu")), take=True)
    assert "Xanadu" not in all_sent_to(game, SCREEN) + str(game.as_screen().scene)


def test_a_foes_resistance_is_their_total_and_suitable_abilities_come_first(game):
    def totals(title, number):
        return {x["name"]: x["rating"]["total"] for x in contests(game, title)[number]["party"]["entries"]}

    # The base is 14. Ann's Omens suits, and Bo's Ride is a stretch at −6.
    assert totals("The moot", 0) == {"Ann": 13, "The silence of the bones": 14}
    assert game.scene_odds("The moot")["Bo"] == hq.d20_odds(17 - 6, 14, rules="hq2")
    assert (totals("The moot", 1)["Old Reeve"], totals("The barrow", 0)["Captain Vorr"]) == (20, 23)
    cast = "## Character: Hengist\n- Abilities: Law 20\n## Character: Horsa\n"
    foes = ("Hengist (20)", "Hengist (low)", "Hengist (+3)", "Hengist", "Horsa")
    game.prepare(hq.Adventure("# B\n## Scene: S\n" + "".join(f"- Against: {x}\n\n" for x in foes) + cast))
    assert [list(totals("S", n).values())[-1] for n in range(5)] == [20, 8, 23, 20, 14]


def test_a_contest_with_a_doubt_in_its_set_up_waits_until_that_is_settled(game):
    text = "# B\n## Scene: S\n- Party: Ann (Speer)\n- Against: Old Reeve"
    with pytest.warns(UserWarning, match="Old Reeve is not a character here"):
        [doubt] = game.prepare(hq.Adventure(text)).doubts  # the campaign has him
    assert (doubt.line, blocks(game, "S")[1]["doubts"]) == (3, [f"“{doubt.text}”: {doubt.message}"])
    with pytest.raises(hq.Refused, match=r"doubt is settled.*Try Spear"):
        game.start_scene("S")
    game.frame_scene("S").enter("Ann")
    assert game.start_scene("S") and game.adventure("B").text == text.replace(" (Speer)", "")


def test_notes_with_none_of_our_fields_are_run_too():
    text = "# Mill\n\nIntro\n\n## Cellar\n\n> Damp.\n\nRats.\n\n### Loot\n\n## Loft\n\n### Loot\n"
    (game := hq.Campaign()).add(hq.read_character("Ann: Spear 19"))
    game.prepare(hq.Adventure(text))
    assert game.start_scene("Cellar") is None and view(game, SCREEN)["stage"]["html"] == ""
    game.read_aloud(1)
    do(game, "add_to_scene", scene=page(game, "Cellar")["sections"][0]["key"], line=5)
    game.frame_scene("Cellar").edit_obstacle("Obstacle", name="Rats")
    bullets = "- Contest: coins\n- Category: physical\n- Against: Rats (14)\n"
    assert game.adventure().text == text.replace("Rats.\n\n", f"Rats.\n\n{bullets}\n")
    assert game.start_scene("Cellar") and game.search("intro")[0]["title"] == "Mill"


def test_a_result_stays_with_its_contest_when_another_is_put_before_it(game):
    game.start_scene("The moot", contest=2).declare("minor_defeat")
    do(game, "add_to_scene", scene=page(game, "The moot")["sections"][0]["key"], line=3)
    assert [each["ended"] for each in contests(game, "The moot")] == [None, None, "Defeat"]
    assert "The ford" not in game.scenes_to_play


def test_a_table_of_dice_gives_each_row_for_its_own_faces(game):
    key = page(game, "The moot")["sections"][0]["key"]
    [line] = [each["start"] for each in blocks(game, "The moot") if "dice" in each]
    rolled = {keeper_of(game).ask("roll_on_table", {"scene": key, "line": line}) for _ in range(300)}
    assert rolled == {(1, 0), (2, 0), (3, 1), (4, 1), (5, 1), (6, 2)}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda x: x.edit_scene("The pass", text="Hail."), "Sleet, and no path.", "Hail."),
        (
            lambda x: x.edit_scene("The ploughing", notes="Rest."),
            "Ask each player what their hero says to the chief.",
            "Rest.",
        ),
        (
            lambda x: x.frame_scene("The moot", 2).reframe(goal="Ask"),
            "Get spears and horses for the search",
            "Ask",
        ),
        (lambda x: x.frame_scene("The ford").edit_obstacle("Sentries", resistance=9), "(low)", "(9)"),
        (lambda x: x.edit_ability("Captain Vorr", "Command", rating=19), "Command 2W", "Command 19"),
        (lambda x: x.remove_ability("Captain Vorr", "Sabre"), "Sabre 7W; ", ""),
        (lambda x: x.describe("Old Reeve", secrets="He lies."), "He wants peace at any price.", "He lies."),
        (lambda x: x.rename("Guard", "Spearman"), "Guard", "Spearman"),
        (lambda x: x.edit_handout("The groom's tally", title="Tally"), "The groom's tally", "Tally"),
        (
            lambda x: keeper_of(x).do("make_harder", {"scene": 8, "harder": -3}),
            "dark (very high)",
            "dark (high)",
        ),
    ],
    ids=range(10),
)
def test_an_edit_at_the_table_changes_those_words_and_no_others(edit, old, new, newline):
    (game := hq.Campaign()).add(hq.read_character("Ann: Spear 19"))
    game.prepare(hq.Adventure(text := TEXT.replace("\n", newline)))
    edit(game)
    assert game.adventure().text == text.replace(old, new) != text
    assert repr(game.prepare(hq.Adventure(text))) == "Nothing needed changing."


def test_a_scene_that_is_renamed_is_still_led_to(game):
    game.edit_scene("The barrow", title="The mound")
    game.edit_scene("The pass", title="The col")
    assert [each.exits for each in game.adventure().scenes.values()][:2] == [
        ["The ford", "The col"],
        ["The mound"],
    ]


def test_a_second_episode_has_its_own_scenes_and_its_own_guard():
    episode = "# {}\nIntro {}\n## Scene: Gate\n- Against: Guard\n"
    episode += "## Character: Guard\n> {}\n- Standing: {}\n- Spear {}\n"
    (game := hq.Campaign()).add(hq.read_character("Ann: Spear 19"))
    game.prepare(hq.Adventure(one := episode.format("One", 1, "Bored", "known", 9)))
    game.start_scene("Gate")
    odds = game.scene_odds("Gate").party
    game.prepare(hq.Adventure(two := episode.format("Two", 2, "Xanadu", "hidden", "5W")))
    assert (game.adventures, game.scenes_to_play, game.scene_odds("Gate").party) == (
        ["One", "Two"],
        ["Gate (2)"],
        odds,
    )
    assert (game.adventure("One").text, game.adventure("Two").text) == (one, two)
    assert contests(game, "Gate")[0]["frame"]["entries"][0][
        "name"
    ] == "Guard" and "Xanadu" not in all_sent_to(game, SCREEN)
    assert game.adventure().scenes["Gate (2)"].opposition == ["Guard (2)"]
    assert repr(game.prepare(game.adventure())) == "Nothing needed changing."
    booklet = game.export("booklet", adventure="Two").decode()
    assert "Intro 2" in booklet and "Intro 1" not in booklet and "Bored" not in booklet
    game.prepare(hq.Adventure(episode.format("Three", 3, "Xanadu", "hidden", 17)), same="Guard")
    assert (len(game.characters), game.characters["Guard"].description) == (3, "Bored")


def test_the_booklet_has_the_background_the_branches_and_each_contests_odds_in_order(game):
    booklet = game.export("booklet").decode()
    words = (
        "Three nights ago",
        "bone-reader",
        "Learn where",
        "Get spears",
        "Go to Scene 2a",
        "Act Two",
        "Forty marks",
    )
    assert sorted(words, key=booklet.index) == list(words) and booklet.count("The chance to win") == 5
    assert "convention" not in booklet and "Decide at the table" not in booklet


def test_a_picture_opens_a_scene_under_no_name_of_its_own():
    (game := hq.Campaign()).prepare(hq.Adventure.load(SAMPLES / "pictures.md"))
    [picture] = blocks(game, "The weir")[1]["pictures"]
    assert keeper_of(game).ask("picture", {"picture": picture}, SCREEN) is None
    game.start_scene("The weir")
    assert view(game, SCREEN)["stage"]["backdrop"] == picture and "weir.png" not in all_sent_to(game, SCREEN)
    assert keeper_of(game).ask("picture", {"picture": picture}, SCREEN)


def test_pictures_within_a_text_come_back_with_it():
    path = SAMPLES / "export-escapes.md"
    with pytest.warns(UserWarning, match="1 doubt"):
        (game := hq.Campaign()).prepare(hq.Adventure.load(path))
    (again := hq.Campaign()).restore(game.export())
    assert again.export("adventure") == path.read_bytes() and blocks(again, "The weir!")[1]["pictures"]


def test_an_old_recap_keeps_a_handouts_line(game):
    game.show_handout("The groom's tally")
    recap = game.recap()
    game.edit_handout("The groom's tally", title="Xanadu")
    game.remove_handout("Xanadu")
    assert game.recap() == recap and "tally" in recap


def test_the_shell_takes_notes_for_an_adventure_and_loses_nothing_in_saving_over_them(tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return result.output

    (notes := tmp_path / "mill.md").write_bytes(first := (SAMPLES / "notes-become-heroes.md").read_bytes())
    path = tmp_path / "a.hq"
    assert "the scene “The weir”" in run("import", notes, "--into", path)
    notes.write_bytes(first + b"Written since.")
    assert "mill.md.1.bak" in run("export", path, "--format", "adventure", "-o", notes)
    assert (notes.read_bytes(), (tmp_path / "mill.md.1.bak").read_bytes()) == (
        first,
        first + b"Written since.",
    )
    with hq.Campaign.open(path) as game:
        assert not game.characters


def test_hand_made_foes_are_saved_as_they_joined_even_after_a_restore():
    (game := hq.Campaign()).add(hq.Character("Orc", (hq.Ability("Axe", 17),), 3), hidden=True)
    game.add_scene("Pit", "Orc")
    game.spend("Orc", 2)
    for standing in ("known", "retired"):
        game.set_standing("Orc", standing)
        (again := hq.Campaign()).restore(game.export())
        (other := hq.Campaign()).prepare(again.adventure())
        assert (other.standing("Orc"), other.characters["Orc"].points) == ("hidden", 3)
        assert other.adventure().scenes["Pit"].opposition == ["Orc"]


def marked(mark, rules="hq2", against="Gate (14)"):
    game = hq.Campaign()
    game.set_rules(rules)
    game.add(hq.read_character("Ann: Axe 17"))
    contest = f"- Contest: scored\n- Against: {against}\n"
    text = f"# A\n## Scene 1: The gate {mark}\n{contest}\nThen:\n\n{contest}## Scene 2: Home\n{contest}"
    return game, game.prepare(hq.Adventure(text))


def is_climax(game, number):
    game.start_scene(game.scenes[0], contest=number).begin()
    return keeper_of(game).view()["bout"]["contest"].get("climax", False)


def test_a_title_marks_its_last_contest_as_the_climax_until_the_set_up_says_otherwise():
    game, _ = marked("(Climax)")
    assert [is_climax(game.copy(), number) for number in (1, 2)] == [False, True]
    game.frame_scene(game.scenes[0], contest=2).reframe(climax=False)
    assert not is_climax(game, 2) and "- Climax: no" in game.adventure().text


def test_a_title_marks_its_contests_as_optional():
    game, _ = marked("(optional)")
    assert {row["scene"] for row in game.rehearse(times=5).rows()} == {"Home"}


def test_another_editions_resistance_is_a_doubt_that_gives_its_number():
    game, changes = marked("", "questworlds", "Gate (moderate)")
    assert "These rules have no “moderate”, so it is 14." in str(changes.doubts[0])
    assert game.start_scene("Home") and not marked("", "hq2", "Gate (moderate)")[1].doubts


def started(text):
    game = hq.Campaign()
    game.add(hq.read_character("Ann: Axe 17"))
    changes = game.prepare(hq.Adventure(f"# A\n{text}\n## Scene 2: End\n"))
    game.start_scene(game.scenes[0], contest=None)
    return game, changes, json.dumps(keeper_of(game).view(SCREEN), ensure_ascii=False)


@pytest.mark.parametrize(
    "text",
    [
        "## Scene 1: After (GM: the sniper)",
        "## Scene 1: After [secret: the sniper]",
        "## Scene 1: After\n> (Don't read this out. There is a sniper.)",
        "## Scene 1: After\n> Hay.\n> What's really going on: a sniper.",
        "## Scene 1: After\n> Sun.\n> -- if Ada is here, she sees the sniper",
        "## Scene 1: After\n> Wind. [pause and let them spot the sniper]",
        "## Scene 1: After\n> A bored man. Secretly a sniper.",
    ],
)
def test_starting_a_scene_tells_none_of_the_authors_asides(text):
    game, _, seen = started(text)
    assert game.as_screen().scene == "After" and "sniper" not in seen


@pytest.mark.parametrize(
    "title",
    ["The sniper (GM only)", "The sniper [secret]", "The sniper — not for players", "Secret: the sniper"],
)
@pytest.mark.parametrize("mark", ["", " (optional)"])
def test_a_title_that_is_all_for_the_narrator_is_not_told(title, mark):
    game, _, seen = started(
        f"## Scene 1: {title}{mark}\n> Hay.\n\n- Contest: d20\n- Against: base\n- Goal: {title}\n"
    )
    assert "sniper" in game.scene and "sniper" not in seen
    game.start_scene(game.scene).roll(5, 9)
    screen = game.as_screen()
    assert screen.scene == "A scene" and "A scene" in screen.chronicle() and "Hay." in seen
    assert "sniper" not in f"{keeper_of(game).view(SCREEN)} {screen.export('recap')} {screen.results()}"


def test_a_goal_and_a_short_box_lose_only_their_asides():
    game, _, _ = started(
        "## Scene 1: Gate\n> Dusk (GM: late)\n\n- Contest: d20\n- Goal: Get past (GM: a bribe)"
    )
    gate = game.adventure().scenes["Gate"]
    assert (list(gate.boxes), gate.goal) == (["Dusk"], "Get past")


@pytest.mark.parametrize(
    "lines",
    [
        "- Difficulty: 10W",
        "- Resistance: 10W",
        "- Against:\n  - Sniper (10W)",
        "- Complete victory: Go to End",
    ],
)
def test_a_bullet_that_seems_meant_for_the_contest_is_a_doubt(lines):
    assert [each.line for each in started(f"## Scene 1: Gate\n- Contest: d20\n{lines}")[1].doubts] == [4]


def test_other_words_for_an_exit():
    game, _, _ = started("## Scene 1: Gate\n- Contest: d20\n- Defeat: They are arrested; continue at End.")
    assert game.adventure().scenes["Gate"].exits == ["End"]
    assert "“- ” before it" in started("## Scene 1: Gate\nNext: Scene 2")[1].doubts[0].message


def test_a_contest_that_its_title_marks_as_optional_can_be_unticked():
    game, _ = marked("(optional)")
    do(
        game,
        "edit_contest",
        contest=next(iter(scene_titles(keeper_of(game).state()))),
        label="Optional",
        text="",
    )
    assert {row["scene"] for row in game.rehearse(times=5).rows()} == {"The gate (optional)", "Home"}


def test_a_long_opening_with_a_bracket_that_never_closes_is_read():
    assert hq.Adventure("# A\n## Scene: B\n> [" + "word " * 20_000).scenes["B"].text.endswith("word")


def test_several_of_one_foe_have_the_same_resolve_and_ten_xp_are_one_line_of_the_recap():
    (game := hq.Campaign()).set_rules("questworlds")
    game.add(hq.read_character("Ann: Fight 15"))
    text = "# T\n## Scene: Bay\n- Contest: chained\n- Against: Drone x2\n## Character: Drone\n- Prod 14\n"
    game.prepare(hq.Adventure(text))
    for _ in range(10):
        game.award_xp("Ann")
    assert "Ann gains 1 XP, 10 times." in game.recap()
    game.start_scene("Bay")
    assert [each["choices"]["resolve"] for each in view(game)["bout"]["frame"]["entries"]] == [5, 3, 3]


def test_the_booklet_of_a_scored_contest_says_what_it_costs_winners_and_losers():
    (game := hq.Campaign()).set_rules("hq2")
    game.prepare(hq.Adventure("## Scene: End\n- Contest: scored\n- Against: Ghost (17)"))
    booklet = game.export("booklet").decode()
    assert "A winner by only 1 is Hurt too" in booklet and "all the points against them" in booklet
