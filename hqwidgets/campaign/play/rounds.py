"""A long contest does not wait for a point that is on offer, unless somebody's place in it hangs on that.

The rules ask after each roll. The table sees the contest as it would stand if those rolls were let be, and
its next move lets them be.
"""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from ...rules.contest.frame import Sheets
from ...rules.contest.state import ContestState, Move, Offer
from ...rules.kinds.long import LongContest
from ...rules.sheet.character import Key


class Lapse(NamedTuple):
    """A point that is on offer until play moves on."""

    spending: Offer
    passing: Offer
    fells: Collection[Key]  # the opponents whom the roll puts out


class AsItStands(NamedTuple):
    contest: ContestState
    lapses: Sequence[Lapse] = ()
    is_decided: bool = False  # whether a roll that still waits for a point would end the contest
    falling: Sequence[Key] = ()  # who is out if the rolls that play waits for stand, while the rest play on

    def offers(self, sheets: Sheets) -> list[Offer]:
        """The contest's offers, without any roll by someone whom an earlier roll may have put out."""
        return [
            each
            for each in self.contest.offers(sheets)
            if not (each.dice and (self.is_decided or {*self.falling} & {*each.dice}))
        ]

    def in_the_way(self, contest: ContestState, sheets: Sheets, before: Offer | None) -> list[Move]:
        """Which rolls of `contest` must stand `before` a move. With no move given, all of them must."""
        every = [each.passing.move for each in self.lapses]
        if not (before and isinstance(contest, LongContest)):
            return every
        involved = before.move.by, before.move.choice, *before.dice
        needed = [x.passing.move for x in self.lapses if x.fells or x.passing.move.by in involved]
        for one_more in (None, *every) if needed != every else ():
            passes, after = [x for x in every if x in needed or x == one_more], contest
            for each in passes:
                after = after._play(each, sheets).state
            offers = chain(after.offers(sheets), after.tactics(sheets))
            are_out = not any(who in after.still_in for each in self.lapses for who in each.fells)
            if are_out and any(each.move == before.move for each in offers):
                return passes
        return every


def as_it_stands(contest: ContestState, sheets: Sheets) -> AsItStands:
    if not isinstance(contest, LongContest) or contest.attempt:
        return AsItStands(contest)
    lapses = []
    for spending, passing in _points_on_offer(contest, sheets).values():
        after = contest._play(passing.move, sheets).state
        is_answerable = passing.move.pairing in _points_on_offer(after, sheets)  # by an opposing hero
        if passing.move.by in after.still_in and not is_answerable:
            lapses.append(Lapse(spending, passing, {*contest.still_in} - {*after.still_in}))
            contest = after
    after = contest
    while awaited := list(_points_on_offer(after, sheets).values()):
        after = after._play(awaited[0][1].move, sheets).state
    falling = [] if after.over else [who for who in contest.still_in if who not in after.still_in]
    return AsItStands(contest, lapses, after.over and not contest.over, falling)


def _points_on_offer(contest: LongContest, sheets: Sheets) -> dict[int, list[Offer]]:
    """By pairing, the offers to spend and to pass."""
    found: dict[int, list[Offer]] = {}
    if any(throw and throw.asked is not None for _, throw in contest.throws_on_board()):
        for offer in (each for each in contest.offers(sheets) if each.move.verb in ("spend", "pass")):
            found.setdefault(offer.move.pairing, []).append(offer)
    return found


def next_round(standing: AsItStands, sheets: Sheets) -> tuple[list[Move], list[Offer]]:
    """Whom those who are free take on, and then the Narrator's roll for each pairing."""
    contest, engagements = standing.contest, []
    if standing.is_decided:
        return [], []
    while engagement := contest.evenest_engagement:
        engagements.append(engagement)
        contest = contest._play(engagement, sheets).state
    offers = standing._replace(contest=contest).offers(sheets)
    return engagements, [x for x in offers if x.move.verb == "roll" and not x.move.by]


def closing_in(standing: AsItStands, sheets: Sheets, move: Move) -> list[Move]:
    """The free foes who take a hero on before the hero's own roll, as they would before a round."""
    contest = standing.contest
    if move.verb != "roll" or not move.by or not contest.evenest_engagement:
        return []
    engagements, _ = next_round(standing, sheets)
    return [each for each in engagements if each.choice == move.by and not contest.lineup[each.by].hero]
