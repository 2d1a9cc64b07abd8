"""An adventure's scenes and contests, as programs read them."""

from contextlib import suppress
from dataclasses import dataclass

from ..markdown import typed_html
from ..rules.contest.frame import Entry
from ..rules.errors import Refused
from ..rules.roll.simple import Instigator
from ..rules.sheet.character import Category
from ..stills import card, facts
from .blocks import Block
from .contestants import Cast
from .contests import is_yes, read_contest
from .outline import Outline, bare_name, named_in
from .phrases import unquoted
from .sections import Section
from .words import passage

Opponent = str | tuple[str, int | str]


@dataclass(frozen=True)
class WrittenContest:
    """One of a `WrittenScene`'s contests."""

    kind: str
    """Its kind, such as "d20"."""
    goal: str
    """What is at stake."""
    opposition: list[Opponent]
    """Each a character's name or a (name, resistance) pair, as many times as there are of them."""
    victory: str
    """What the text says follows if the heroes win."""
    defeat: str
    """What the text says follows if the heroes lose."""


@dataclass(frozen=True)
class WrittenScene:
    """One of an `Adventure`'s scenes. Its `kind`, `goal` and the like are those of its first contest."""

    title: str
    """What it is called."""
    text: str
    """Its opening, which players read as it starts."""
    notes: str
    """The Narrator's notes."""
    boxes: list[str]
    """All its words to read aloud, as players would read them."""
    contests: list[WrittenContest]
    """Its contests, in order."""
    exits: list[str]
    """The titles of the scenes that it leads to."""
    present: tuple[str, ...]
    """Who is there, besides those in its contests."""
    handouts: tuple[str, ...]
    """The titles of its handouts."""
    opens_with: str
    """The handout that is shown as it starts."""
    party: dict[str, str | None]
    """The heroes that it names, each with any ability."""
    opposition: list[Opponent]
    """Each a character's name or a (name, resistance) pair, as many times as there are of them."""
    kind: str | None = None
    """Its kind of contest, if it has one."""
    goal: str = ""
    """What is at stake."""
    category: Category | None = None
    """The category of its contest, or None if any ability fits."""
    instigator: Instigator = "first"
    """Which side starts it."""

    def _repr_html_(self) -> str:
        def against(each: Opponent) -> str:
            return each if isinstance(each, str) else f"{each[0]} ({each[1]})"

        boxes = "".join(f"<blockquote>{typed_html(each)}</blockquote>" for each in self.boxes)
        contests = (
            facts(
                ("Contest", ": ".join(filter(None, (each.kind, each.goal)))),
                ("Against", ", ".join(map(against, each.opposition))),
                ("Victory", each.victory),
                ("Defeat", each.defeat),
            )
            for each in self.contests
        )
        named = ("Present", self.present), ("Handouts", self.handouts), ("Leads to", self.exits)
        rest = facts(*((label, ", ".join(names)) for label, names in named))
        return card(self.title, html="".join([boxes, typed_html(self.notes), *contests, rest]))


UNTITLED_PICTURE = "A picture"  # a picture's file name or alt text might give the plot away


def is_marked(block: Block, label: str) -> bool:
    with suppress(Refused):
        return is_yes(block.value(label))
    return False


def _opponent(entry: Entry, cast: Cast) -> Opponent:
    name = entry.name or cast.names.get(entry.who, str(entry.who))
    total = entry.resistance if entry.bare else entry.total
    return name if total is None else (name, entry.difficulty or total)


def _contest(block: Block, cast: Cast) -> WrittenContest:
    frame = read_contest(block, cast).frame
    opposition = [_opponent(each, cast) for each in frame.entries if each.side for _ in range(each.count)]
    victory, defeat = (passage(block.value(label)).words for label in ("Victory", "Defeat"))
    return WrittenContest(frame.kind, frame.goal, opposition, victory, defeat)


def _named(found: Section, label: str, known: dict[str, str]) -> tuple[str, ...]:
    sources = (source for _, source in named_in(found, label, known))
    return tuple(
        dict.fromkeys(known.get(bare_name(x)) or unquoted(x.removesuffix("(hero)").strip()) for x in sources)
    )


def written_scene(
    outline: Outline, key: int, titles: dict[int, str], cast: Cast, handouts: dict[str, str]
) -> WrittenScene:
    found = outline.sections[key]
    contests = [_contest(each, cast) for each in found.contests]
    frame = read_contest(found.contests[0], cast).frame if contests else None
    party = [each for each in frame.entries if not each.side] if frame else []
    opens_with = _named(found, "Opens with", handouts)[:1]
    return WrittenScene(
        titles[key],
        found.opening_words,
        found.notes,
        [each.passage.words for each in found.boxes],
        contests,
        [
            titles.get(x) or outline.sections[x].heading.name
            for x in dict.fromkeys(x.to for x in outline.exits.get(key, ()))
        ],
        _named(found, "Present", {name: cast.names[who] for name, who in cast.keys.items()}),
        tuple(dict.fromkeys((*_named(found, "Handouts", handouts), *opens_with))),
        "".join(opens_with) or UNTITLED_PICTURE * bool(found.opening and found.opening.pictures),
        {each.name or str(each.who): str(each.ability or "") or None for each in party},
        contests[0].opposition if contests else [],
        *((frame.kind, frame.goal, frame.category, frame.instigator) if frame else ()),
    )
