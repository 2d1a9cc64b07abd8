import pytest

import hqwidgets as hq


def add(importer, *names, **more):
    importer._connection.do("add", {"members": [{"character": {"name": name}} for name in names]} | more)


def names(characters):
    return [each.name for each in characters]


def test_characters_are_those_it_added_and_follow_undo(game):
    importer, heard = hq.CharacterImporter(game), []
    importer.observe(lambda change: heard.append(names(change.new)), "characters")
    add(importer, "Pell", "Maren", if_present="keep_both")
    game.undo()
    game.redo()
    game.add(hq.Character("From elsewhere"))
    importer.close()
    assert heard == [["Pell", "Maren (2)"], [], ["Pell", "Maren (2)"]]


def test_a_replacement_counts_until_it_is_undone(game):
    importer = hq.CharacterImporter(game)
    add(importer, "Maren", "Tobin Ash", if_present=["replace", "skip"])
    assert [(each.name, each.abilities) for each in importer.characters] == [("Maren", ())]
    game.undo()
    assert importer.characters == ()
    importer.close()


def test_alone_it_keeps_a_campaign_and_has_a_picture():
    importer = hq.CharacterImporter(seed=1)
    add(importer, "<Pell>")
    assert list(importer.campaign.heroes) == ["<Pell>"]
    assert "Added &lt;Pell&gt;." in importer._picture()


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="campain"):
        hq.CharacterImporter(campain=None)
