"""What the Narrator's page asks of an adventure's text."""

from random import SystemRandom

from ...adventure.blocks import dice_of
from ..adventures.contents import adventure_titles, text_of
from ..model.records import Scene
from ..model.registry import Id
from ..model.state import Stale, State, query
from ..views.book import OutlineView, PageView, outline_view, page_view


@query()
def outlines(state: State) -> list[OutlineView]:
    return [outline_view(state, key) for key in adventure_titles(state)]


@query()
def page(state: State, scene: Id) -> PageView | None:
    return page_view(state, scene) if state.find(Scene, scene) else None


@query()
def roll_on_table(state: State, scene: Id, line: Id) -> tuple[int, int | None]:
    """The total, and the place of its row. Nothing is saved, since it is the Narrator's until shown."""
    block = next((x for x in text_of(state, scene).blocks if (x.start, x.kind) == (line, "dice")), None)
    if not block:
        raise Stale
    dice = dice_of(block)
    total = sum(SystemRandom().randint(1, dice.sides) for _ in range(dice.dice))
    return total, dice.row_of(total)
