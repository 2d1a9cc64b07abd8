"""Sheets as an evening wears them. Most evenings change them in the same few ways, so each is cached."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from ...rules.copying import copy_with
from ...rules.sheet.character import Character


class Reserves(NamedTuple):
    """What a hero has left."""

    points: int
    boxes: int  # clear ones
    hurt: bool  # by a penalty, a downgrade or lost resolve
    out_of_play: bool


class Wear:
    """Equal sheets are one object here, so an `id` can stand for a sheet. Their points are in a purse."""

    def __init__(self) -> None:
        self._sheets: dict[Character, Character] = {}
        self._after: dict[tuple[int, Hashable], Character] = {}
        self._reserves: dict[tuple[int, int], Reserves] = {}

    def kept(self, sheet: Character) -> Character:
        sheet = copy_with(sheet, hero_points=0)
        return self._sheets.setdefault(sheet, sheet)

    def after(self, sheet: Character, what: Hashable, change: Callable[[Character], Character]) -> Character:
        """A kept sheet after a change, which `what` tells from every other."""
        if not (found := self._after.get((id(sheet), what))):
            found = self._after[id(sheet), what] = self.kept(change(sheet))
        return found

    def reserves(self, sheet: Character, points: int) -> Reserves:
        if not (found := self._reserves.get((id(sheet), points))):
            boxes = sum(not (each.checked or each.flaw) for each in sheet)
            hurt = any(x._is_penalty for x in sheet.conditions) or sheet._resolve(True) < sheet.resolve_limit
            found = Reserves(points, boxes, hurt or bool(sheet.downgraded), sheet.out_of_play)
            self._reserves[id(sheet), points] = found
        return found
