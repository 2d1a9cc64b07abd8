"""Every format that has been released keeps opening, and nothing unknown is dropped in silence."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import hqwidgets as hq
from tests.campaign.play import contests, do, view

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def format_1(tmp_path):
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-1.hq", tmp_path)) as game:
        yield game


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def holding(export):
    """An export without its empty lists: a later release has more kinds of record, of which it holds none."""
    return {kind: records for kind, records in json.loads(export).items() if records != []}


def but_for_scenes(export):
    """What format 4 saves as earlier ones did. It adds the features, and has scenes as text."""
    export = json.loads(
        json.dumps(export), object_hook=lambda x: {k: v for k, v in x.items() if k != "features"}
    )
    export["table"][0].setdefault("settings", {})
    kept = {
        kind: x
        for kind, x in export.items()
        if kind not in ("scenes", "former_scenes", "prepared", "version")
    }
    return kept | {"table": [{field: x for field, x in export["table"][0].items() if field != "scenes"}]}


def check_scenes(game, exported):
    """Each scene of an earlier format's export reads from the campaign's text as it was saved."""
    old = json.loads(exported)
    names = {each["key"]: each["character"]["name"] for each in old["cast"]}
    titles = {each["key"]: each["title"] for each in old.get("handouts", ())}
    order = old["table"][0].get("scenes", [])
    saved = sorted(old["scenes"], key=lambda x: order.index(x["key"]) if x["key"] in order else len(order))
    assert game.scenes == [each["title"] for each in saved] != []
    assert game.scenes_to_play == [each["title"] for each in saved if not each.get("played")]
    for each in saved:
        scene, frame = game.adventure().scenes[each["title"]], each["frame"] or {}
        assert (scene.text, scene.notes) == (each.get("text", ""), each.get("notes", ""))
        assert (scene.kind, scene.goal) == (frame.get("kind"), frame.get("goal", ""))
        assert list(scene.handouts) == [titles[key] for key in each.get("handouts", ())]
        entries = [x for contest in contests(game, each["title"]) for x in contest["frame"]["entries"]]
        assert sorted(
            (x["side"], x["name"], (x["choices"]["resistance"] or {}).get("total")) for x in entries
        ) == sorted(
            (x["side"], x.get("name") or names[x["who"]], x.get("resistance"))
            for x in frame.get("entries", ())
            if "name" in x or x["who"] in names
        )


def as_format_2(export):
    """An export of what an earlier format held, without what format 3 has worked out from its labels."""

    def earlier(part):
        if isinstance(part, list):
            return [earlier(each) for each in part]
        if not isinstance(part, dict):
            return part
        if "banked" in part:
            return {field: each for field, each in part.items() if field != "held_back"}
        left_open = (field for field in ("category", "appropriate") if part.get(field, "") is None)
        kept = {field: earlier(part[field]) for field in part.keys() - {"stopgap", *left_open}}
        return kept | {"parts": [each[:2] for each in part["parts"]]} if "parts" in part else kept

    return earlier(but_for_scenes(holding(export)))


def by_name(export):
    """A format 2 export as format 1 had it, with names wherever it now has keys."""
    names = {each["key"]: each["character"]["name"] for each in export["cast"]}
    abilities = [ability for each in export["cast"] for ability in each["character"].get("abilities", ())]
    labels = {x.pop("key"): ": ".join(filter(None, (x.get("follower"), x["name"]))) for x in abilities}

    def restored(part, who):
        if isinstance(part, list):
            return [restored(each, who) for each in part]
        if not isinstance(part, dict):
            return part
        if "frame" in part:
            who = names | {each["who"]: each["name"] for each in part["frame"]["entries"] if "name" in each}
        part = {
            field: restored(each, who)
            for field, each in part.items()
            if field not in ("ability_key", "label")
        }
        if "side" in part:
            part.pop("key", None)
        if "who" in part:
            part["name"] = who[part.pop("who")]
        part |= {field: who[part[field]] for field in ("by", "payer", "owner") if field in part}
        part |= {"ability": labels[part["ability"]]} if isinstance(part.get("ability"), int) else {}
        part |= {"extras": list(part["extras"].values())} if "extras" in part else {}
        return part | {
            x: [[who[k], labels.get(v, v)] for k, v in part[x]] for x in ("earned", "proven") if x in part
        }

    return restored(export, names)


def test_a_format_1_campaign_opens_whole(format_1):
    exported = (FIXTURES / "format-1.json").read_bytes()
    assert by_name(as_format_2(format_1.export())) == but_for_scenes(holding(exported))
    check_scenes(format_1, exported)
    maren = format_1.characters["Maren"]
    assert (maren["Haggle"].rating, maren["Haggle"].checked, maren.hero_points) == (25, True, 5)
    assert (format_1.session, format_1.settings) == (
        2,
        hq.Settings.of("lite", real_dice=True, conditions_count=False, lapsing=False, benefits_stack=True),
    )


def test_a_format_1_campaign_plays_on_and_undoes(format_1):
    kinds = []
    for waiting in view(format_1)["narrator"]["waiting"]:
        do(format_1, "put_on_table", bout=waiting["key"])
        contest = view(format_1)["bout"]["contest"]
        move = {field: contest["offers"][0][field] for field in ("verb", "by", "choice", "pairing")}
        do(format_1, "move", bout=waiting["key"], amount=3, **move)
        kinds.append(contest["kind"])
    assert kinds == ["coins", "d20", "group", "scored", "wagered"]
    while view(format_1)["narrator"]["undo"]:
        format_1.undo()
    assert (format_1.session, format_1.characters["Maren"].hero_points) == (1, 3)


def test_a_format_1_export_restores(format_1):
    game = hq.Campaign()
    game.restore((FIXTURES / "format-1.json").read_bytes())
    assert game.export() == format_1.export()


def test_format_1_contests_follow_a_new_name(format_1):
    format_1.rename("Tobin Ash", "Tobin")
    format_1.edit_ability("Tobin", "Easy Grin", name="Smirk")
    format_1.set_aside[0].play("rule", "relevant")
    assert "Tobin uses Smirk: “Grins”" in format_1.chronicle()


def test_reading_format_1_changes_nothing_and_writing_keeps_a_copy_first(format_1):
    path, original = format_1.path, (FIXTURES / "format-1.hq").read_bytes()
    before = format_1.export()
    view(format_1), format_1.copy().end_session(), format_1.set_aside[0].moves
    with pytest.raises(hq.Refused):
        format_1.award("Nobody")
    format_1.close()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (original, [path])
    with hq.Campaign.open(path) as game:
        game.award("Maren")
        game.award("Maren")
    [copy] = Path(f"{path}.backups").iterdir()
    assert (sql(copy, "PRAGMA user_version"), sql(path, "PRAGMA user_version")) == ([(1,)], [(4,)])
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]
    with hq.Campaign.open(copy) as kept:
        assert kept.export() == before


def test_what_a_player_wrote_in_format_1_stays_out_of_undos_reach(tmp_path):
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-1-notes.hq", tmp_path)) as game:
        game.undo()
        maren = game.characters["Maren Salt"]
        assert (maren.hero_points, maren.notes, maren.description) == (
            3,
            "The captain lies",
            "The Narrator’s",
        )
        game.undo()
        game.undo()
        maren = game.characters["Maren"]
        assert (maren.notes, maren.description) == ("The captain lies", "")
        assert view(game)["bout"]["frame"]["entries"][0]["name"] == "Maren"


def test_undo_and_redo_in_format_1_give_what_they_gave_in_its_own_release(tmp_path):
    """The last steps: Maren is awarded a point, her player writes, Captain is removed, Mate takes his name,
    Bo's player writes, Maren is removed, and the Narrator writes over Bo's notes and undoes that."""
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-1-history.hq", tmp_path)) as game:

        def opponent():
            entry = view(game)["bout"]["frame"]["entries"][-1]
            return entry["name"], entry["ability"]

        assert (game.characters["Bo"].notes, opponent()[0]) == ("The player’s", "Captain")
        game.redo()
        assert game.characters["Bo"].notes == "The Narrator’s"
        for _ in range(5):
            game.undo()
        assert [game.characters[name].notes for name in ("Maren", "Bo")] == ["My diary", "The player’s"]
        assert opponent() == ("Captain", "Sword")


def test_a_program_of_format_1_can_save_nothing_once_the_file_is_upgraded(format_1):
    format_1.award("Maren")
    with pytest.raises(sqlite3.IntegrityError, match="Upgrade"):
        sql(format_1.path, "INSERT INTO steps (at, label, state) VALUES ('', '', 'done')")


def test_a_refused_first_step_leaves_format_1_as_it_was(format_1):
    for table in ("things", "lines", "versions", "steps"):
        sql(format_1.path, f"DELETE FROM {table}")
    with pytest.raises(hq.Refused):
        format_1.restore(b"{}")
    format_1.add(hq.read_character("Bo: Run 13"))
    assert list(format_1.characters) == ["Bo"]


def test_a_format_2_campaign_and_its_export_open_whole(tmp_path):
    exported, restored = (FIXTURES / "format-2.json").read_bytes(), hq.Campaign()
    restored.restore(exported)
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-2.hq", tmp_path)) as game:
        assert (
            as_format_2(game.export()) == as_format_2(restored.export()) == but_for_scenes(holding(exported))
        )
        check_scenes(game, exported)
        check_scenes(restored, exported)
        for contest in game.set_aside:
            while not contest.over:
                contest.play(contest.moves[0])
        while view(game)["narrator"]["undo"]:
            game.undo()
        assert (game.session, game.characters["Maren"].hero_points) == (1, 3)


@pytest.mark.parametrize("suffix", ["hq", "json"])
def test_a_format_2_campaign_with_a_story_and_questworlds_play_opens_whole(tmp_path, suffix):
    exported = (FIXTURES / "format-2-story.json").read_bytes()
    path = shutil.copy(FIXTURES / "format-2-story.hq", tmp_path) if suffix == "hq" else tmp_path / "new.hq"
    with hq.Campaign.open(path) as game:
        if suffix == "json":
            game.restore(exported)
        assert as_format_2(game.export()) == but_for_scenes(holding(exported))
        check_scenes(game, exported)
        ann, bo = game.as_player("Ann"), game.as_player("Bo")
        standings = ["hero", "hero", "known", "hidden", "community", "retired"]
        assert [game.standing(name) for name in game.characters] == standings
        assert (list(ann.handouts), list(bo.handouts)) == (["A map"], ["A map", "A warning"])
        assert ann.handout_picture("A map") == game.portrait("Ann") != b""
        assert [each["text"] for each in ann.notes()] == ["They pay.", "I keep a coin."]
        assert "## The landing\n\n> Mist." in game.recap(1) and game.scenes_to_play == ["The rapids"]
        assert (ann.characters["Ann"].xp, ann.characters["Ann"]["Swim"].rating) == (12 - 10, 10 + 6)
        for request in game.requests:
            game.grant_request(request)
        assert "Fish" in game.characters["Bo"]
        for contest in (game.contest, *game.set_aside):
            while not contest.over:
                contest.play(contest.moves[0])


def test_a_format_2_campaign_keeps_its_links_its_recap_and_its_undo_once_it_is_written_to(tmp_path):
    path = shutil.copy(FIXTURES / "format-2-story.hq", tmp_path)
    keys = dict(sql(path, "SELECT seat, key FROM keys"))
    with hq.Campaign.open(path) as game:
        recap, latest = game.recap(1), view(game)["narrator"]["undo"]
        game.edit_scene("The landing", text="Sun.", notes="New")
        assert view(game)["narrator"]["undo"] == latest
        game.undo()
        game.start_scene("The landing")
        game.remove_scene("The landing")
        (again := hq.Campaign()).restore(game.export())
        assert game.recap(1) == again.recap(1) == recap and "> Sun." in again.recap(2)
    assert dict(sql(path, "SELECT seat, key FROM keys")) == keys
    [copy] = Path(f"{path}.backups").iterdir()
    assert (sql(copy, "PRAGMA user_version"), sql(path, "PRAGMA user_version")) == ([(2,)], [(4,)])


def test_an_export_from_before_a_kind_of_record_restores(game):
    whole, restored = json.loads(game.export()), hq.Campaign()
    del whole["requests"], whole["portraits"]
    restored.restore(json.dumps(whole))
    assert restored.export() == game.export()


def test_what_only_an_earlier_format_kept_outlasts_play_and_an_export(format_1):
    def notes(game):
        return {x["key"]: x["notes"] for x in json.loads(game.export())["bouts"] if "notes" in x}

    kept = {2: "If he loses, he begs them not to take the marsh road after dark."}
    assert notes(format_1) == kept
    for shown in (True, False):
        do(format_1, "show_odds", bout=2, shown=shown)
    (again := hq.Campaign()).restore(format_1.export())
    assert notes(format_1) == notes(again) == kept


@pytest.mark.parametrize(
    "spoil",
    [lambda whole: whole.update(omens=[]), lambda whole: whole["cast"][0]["character"].update(luck=3)],
)
def test_an_export_with_something_unknown_is_refused(game, spoil):
    spoil(whole := json.loads(game.export()))
    with pytest.raises(hq.Refused, match="does not know"):
        hq.Campaign().restore(json.dumps(whole))


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE versions SET body = json_set(body, '$.character.luck', 3) WHERE kind = 'cast'",
        "INSERT INTO things VALUES ('omens', 1, 1)",
    ],
)
def test_a_file_with_something_unknown_is_never_saved_without_it(game, change):
    game.close()
    sql(game.path, change)
    before = game.path.read_bytes()
    with pytest.raises(hq.Refused, match="does not know"), hq.Campaign.open(game.path) as again:
        again.award("Maren")
    assert game.path.read_bytes() == before


@pytest.fixture
def format_3(tmp_path):
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-3.hq", tmp_path)) as game:
        yield game


def test_a_format_3_campaign_with_every_kind_of_record_opens_whole_and_its_export_restores(format_3):
    exported = (FIXTURES / "format-3.json").read_bytes()
    (restored := hq.Campaign()).restore(exported)
    assert format_3.export() == restored.export()
    assert but_for_scenes(holding(restored.export())) == but_for_scenes(holding(exported))
    check_scenes(format_3, exported)
    kinds = {kind for (kind,) in sql(format_3.path, "SELECT kind FROM things")}
    assert len(kinds) == 24 and format_3.characters["Maren"].secrets == "the heir."


def test_a_format_3_campaign_plays_on_and_undoes_without_losing_words(format_3):
    waiting = [each for each in format_3.set_aside if each.moves]
    goals = {each["title"] for each in view(format_3)["narrator"]["waiting"]}
    assert goals >= {"coins", "d20", "group", "scored", "wagered"}
    for contest in waiting:
        contest.declare("minor_victory")
    while view(format_3)["narrator"]["undo"]:
        format_3.undo()
    assert "They crossed." in format_3.chronicle() and not format_3.set_aside


@pytest.fixture
def format_4(tmp_path):
    with hq.Campaign.open(shutil.copy(FIXTURES / "format-4.hq", tmp_path), seed=1) as game:
        yield game


def test_a_format_4_campaign_with_every_kind_of_record_opens_whole_and_its_export_restores(format_4):
    exported = (FIXTURES / "format-4.json").read_bytes()
    (restored := hq.Campaign()).restore(exported)
    assert holding(format_4.export()) == holding(restored.export()) == holding(exported)
    assert len({kind for (kind,) in sql(format_4.path, "SELECT kind FROM things")}) == 22
    assert format_4.characters["Pell"].secrets == "The heir."
    assert format_4.as_screen().values == {"clock": {"ticks": 2}}


def test_a_format_4_campaign_plays_on_and_undoes_without_losing_words(format_4):
    goals = {each["title"] for each in view(format_4)["narrator"]["waiting"]}
    assert goals >= {"coins", "d20", "group", "scored", "wagered", "chained"}
    for contest in format_4.set_aside:
        while not contest.over:
            contest.play(contest.moves[0])
    while view(format_4)["narrator"]["undo"]:
        format_4.undo()
    assert "Pell: We ride at dawn." in format_4.chronicle() and not format_4.set_aside
