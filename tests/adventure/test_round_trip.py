"""Whatever the editors can make can be written, and reads back unchanged."""

from contextlib import suppress
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.rules.editions.settings import PRESETS
from hqwidgets.rules.kinds.known import KINDS
from hqwidgets.rules.sheet.character import CATEGORIES
from tests.campaign.play import contests
from tests.pictures import noise
from tests.soaks import soak

NAMES = [
    "<!-- a",
    *(
        "Wolf",
        "Old Mab",
        "Catch 22",
        "a, b",
        '"Q"',
        "Map (2)",
        "x",
        "Wolf × 3",
        "hero",
        "nobody",
        "Søren",
        "C#",
    ),
    *(
        "high",
        "no ability",
        "note to self",
        "Maren’s Axe",
        "**Bold**",
        "a: b",
        "![a](b)",
        "1=2",
        "\\",
        "flaw",
        "+3",
    ),
]
LINES = [
    *("<!-- a", "b --> <\\!--", "### Scene: C", "Goal: none", "*it*"),
    *(
        "Plain.",
        "",
        "> quoted",
        "## Scene: Other",
        "# Title",
        "- Goal: other",
        "- Smith 17",
        "![map](map.png)",
    ),
    *(
        "```",
        "```verbatim",
        "~~~",
        "    indented",
        "!\\[",
        "- a list",
        "a\u00a0: b",
        "---",
        "### Heading",
        "é\u2028x",
    ),
]


def made_up(seed):
    random, game = Random(seed), hq.Campaign()
    pick, some = random.choice, lambda most: random.sample(NAMES, random.randint(0, most))

    def prose():
        return "\n".join(random.choices(LINES, k=random.randint(0, 4)))

    def sheet(name):
        abilities = []
        for each in some(4):
            keyword = pick([None, None, *(x.label for x in abilities if not x.keyword)])
            details = {
                "keyword": keyword,
                "bonus": keyword and pick([None, 0, 5, -2]),
                "note": pick(["", prose()]),
            }
            details |= {"flaw": random.random() < 0.2, "follower": pick([None, None, pick(NAMES)])}
            abilities.append(
                hq.Ability(each, pick([None, -3, 0, 14, 45]), pick([None, *CATEGORIES]), **details)
            )
        return hq.Character(
            name, tuple(abilities), pick([0, 2]), description=prose(), secrets=prose(), notes=prose()
        )

    game.set_rules(pick(list(PRESETS)), **pick([{}, {"ladder": {"grim, very": 10}}]))
    game.title = pick(NAMES)
    for name in (cast := some(4)):
        game.add(sheet(name), standing=pick(["hidden", "known", "community"]))
        game.set_portrait(name, pick([b"", noise(name)]))
    for title in (handouts := some(2)):
        game.add_handout(prose(), title=title, image=pick([None, noise(title)]))
    for title in some(3):
        game.add_scene(
            title,
            text=(text := prose()),
            notes=(notes := prose()),
            present=cast[:2],
            handouts=handouts,
            opens_with=pick(["", *handouts]),
        )
        game.edit_scene(title, contest=True)
        said = game.adventure().scenes[title]
        assert (said.text, said.notes) == (text.strip(), notes.strip())
        frame = game.frame_scene(title)
        for _ in range(12):
            who, other = pick([*cast, *NAMES[:3], "Obstacle"]), pick([*cast, "Wolf"])
            own, theirs = (
                pick(["", *(x.label for x in game.characters.get(each, ()))]) for each in (who, other)
            )
            changes = [
                (frame.reframe, (), {"kind": pick(list(KINDS)), "category": pick(["", *CATEGORIES])}),
                (frame.reframe, (), {"goal": prose(), "instigator": pick(["first", "second", "both"])}),
                (
                    frame.enter,
                    (
                        pick([who, (pick(NAMES), pick([-5, 25, "base+6", *game.settings.resistances]))]),
                        pick([0, 1, 1]),
                    ),
                    {},
                ),
                (frame.leave, (who,), {}),
                (
                    frame.choose,
                    (own,),
                    {"by": who, "appropriate": pick([True, False]), "count": pick([None, 3])},
                ),
                (frame.choose, (), {"by": who, "modifier": pick([-3, 4]), "stretch": 5, "situation": -5}),
                (frame.choose, (), {"by": who, "augments": [(other, theirs, pick([True, False]))]}),
                (frame.choose, (), {"by": who, "hindrances": [(own, pick([True, False]))]}),
                (frame.edit_obstacle, (who,), {"abilities": 4, "hero_points": 1}),
            ]
            change, arguments, named = pick(changes)
            with suppress(hq.Refused):
                change(*arguments, **named)
    return game


def things(game):
    """What a campaign holds, as it plays with it, and not as any text says it."""
    frames = [
        [
            {**x, "key": 0, "choices": {**x["choices"], "augments": len(x["choices"]["augments"])}}
            for x in each["frame"]["entries"]
        ]
        + [each["frame"][x] for x in ("kind", "goal", "category", "instigator")]
        for title in game.scenes
        for each in contests(game, title)
    ]
    sheets = {
        name: (
            set(x.abilities),
            x.points,
            x.description.strip(),
            x.secrets.strip(),
            x.notes,
            game.portrait(name),
        )
        for name, x in game.characters.items()
    }
    return frames, sheets


@pytest.mark.parametrize("seed", range(soak(40, 1_000)))
def test_writing_then_reading_changes_nothing(seed, tmp_path):
    game, other = made_up(seed), hq.Campaign()
    (written := game.adventure()).save(path := tmp_path / ("a.zip" if seed % 2 else "a.md"))
    read = hq.Adventure.load(path)
    assert (read, read.doubts) == (written, [])
    other.set_rules(game.settings)
    other.prepare(read)
    assert (things(other), other.handouts) == (things(game), {x: y.strip() for x, y in game.handouts.items()})
    assert other.adventure().text == written.text
    changes = game.prepare(read)
    assert (changes.added, changes.changed, changes.conflicts, changes.left) == ([], [], [], [])


@pytest.mark.parametrize("seed", range(soak(15, 400)))
def test_whatever_was_there_preparing_twice_is_preparing_once(seed):
    game, one, two = (made_up(seed + each) for each in (2_000, 0, 1_000))
    two.title = one.title
    for adventure, take in (
        (one.adventure(), False),
        (two.adventure(), seed % 2 == 0),
        (one.adventure(), True),
    ):
        game.prepare(adventure, take=take)
        before, again = game.export(), game.prepare(adventure)
        assert (again.added, again.changed, (take and again.conflicts) or [], game.export()) == (
            [],
            [],
            [],
            before,
        )
