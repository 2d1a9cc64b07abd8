"""The coin contest: exchanges of a toss and an ability a side, until one side's coins are gone."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from ..aftermath.consequence import Consequence, coin_consequence
from ..contest.frame import SIDES, Contestant, Sheets, Side, other
from ..contest.state import (
    ChronicleLine,
    ContestState,
    Lineup,
    Move,
    Offer,
    Played,
    Verdict,
    dice_offers,
    put,
    thrown,
)
from ..copying import copy_with
from ..editions.in_force import RuleTrouble
from ..errors import Refused
from ..outcome import Outcome
from ..sheet.character import Character, Key, ability_key
from .exchange import Exchange, Use
from .stakes import COIN, Cost, Relevance, Stakes, cost_of, coup_outcome, is_downgraded

FACES = ("tails", "heads")
_FIRST = Exchange()
Phase = Literal["toss", "use", "stalemate", "coup", "over"]


@dataclass(frozen=True)
class CoinContest(ContestState):
    kind = "coins"
    title = "Coin contest"
    faces = COIN
    many = True
    rated = False

    stakes: Stakes
    turn: Side
    phase: Phase = "toss"
    exchange: Exchange = _FIRST
    last: Exchange | None = None
    offered: Use | None = None
    attacker: Side | None = None  # the side that tries a coup de grâce, once one has begun
    earned: tuple[Verdict, ...] = ()
    proven: tuple[tuple[Key, Key], ...] = ()  # each contestant and ability that was ruled relevant

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        if lineup.instigator == "both":
            raise Refused("In a coin contest one side is Active: choose who started it.")

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        first, second = lineup.leads
        return cls(lineup, Stakes((first.coins, second.coins)), lineup.opener)

    @property
    def lead(self) -> Contestant:
        """The lead of the side whose turn it is."""
        return self.lineup.side(self.turn)[0]

    @property
    def engaged(self) -> Collection[Key]:
        return [lead.key for lead in self.lineup.leads]

    @property
    def toss_due(self) -> Use | None:
        return next((use for use in self.exchange.uses if use.points is None), None)

    @property
    def _ally(self) -> Key | None:
        """The one ally who has helped this side in this exchange, by an ability or a Hero Point."""
        uses = [use for use in (*self.exchange.uses, self.offered) if use and use.side == self.turn]
        return next((who for use in uses for who in (use.by, use.payer) if who != self.lead.key), None)

    @property
    def _allies(self) -> list[Key]:
        allies = self.lineup.side(self.turn)[1:] if self.attacker is None else []
        helper = self._ally if allies else None
        return [each.key for each in allies if helper in (None, each.key)]

    @property
    def may_use(self) -> list[Key]:
        """Who can still bring an ability to this side's turn."""
        done = {*(use.by for use in self.exchange.uses), *self.exchange.held_back}
        return [who for who in (self.lead.key, *self._allies) if who not in done]

    def _offers(self, sheets: Sheets) -> Iterator[Offer]:
        leads = self.lineup.leads
        if self.phase == "toss":
            yield from dice_offers("toss", [leads[s] for s in SIDES if self.exchange.tosses[s] is None])
        elif self.phase == "stalemate":
            yield Offer(Move("end"), "End it here")
            yield Offer(Move("continue"), "Play on")
        elif self.phase == "coup":
            yield Offer(Move("spare", self.lead.key), "Leave it there")
            yield Offer(
                Move("coup", self.lead.key), "Try a coup de grâce", "a draw or a loss defeats you too"
            )
        elif self.toss_due:
            yield from dice_offers("toss", [self.lineup[self.toss_due.by]])
        elif self.offered:
            yield from self._rulings(self.offered, sheets)
        elif self.phase == "use":
            yield from self._abilities(sheets)
        if self.phase in ("toss", "use"):  # after the toss too, as someone may still be typing
            yield from (Offer(Move("say", lead.key), "Say it", optional=True) for lead in leads)
        if self.phase in ("toss", "use") and self.attacker is None:
            inside = {each.key for each in self.lineup.contestants}
            for who in (who for who in sheets if who not in inside and not sheets[who].out_of_play):
                for lead in (lead for lead in leads if lead.hero):
                    yield Offer(Move("join", who, lead.key), f"Help {lead.name}", optional=True)

    def _abilities(self, sheets: Sheets) -> Iterator[Offer]:
        """The turn waits for the lead, and once the lead has used an ability, for each ally."""
        lead, users = self.lead, self.may_use
        leads_turn, point = lead.key in users, f"1 {self.lineup.settings.point_name}"
        for who in users:
            awaited = who == lead.key or not leads_turn
            paid = point if who == lead.key else f"{point} from {lead.name}"
            for ability in sheets[who].abilities:
                key = ability_key(ability)
                try:
                    cost = self._cost(sheets[who], key, "relevant")
                    note, payable = _price(cost, paid, "free"), cost.hero_points <= sheets[lead.key].points
                except Refused:
                    note, payable = "not allowed", False
                yield Offer(Move("offer", who, key), ability.label, note, optional=not (awaited and payable))
        yield Offer(
            Move("pass", lead.key), "Pass", "" if leads_turn else "take no help", optional=not leads_turn
        )
        if not leads_turn:
            yield from (Offer(Move("hold", who), "Give none") for who in users)

    def _cost(self, sheet: Character, ability: Key, relevance: Relevance) -> Cost:
        downgraded = is_downgraded(sheet, ability, self.lineup.category)
        return cost_of(
            relevance, checked=sheet[ability].checked, downgraded=downgraded, coup=self.attacker is not None
        )

    def _rulings(self, use: Use, sheets: Sheets) -> Iterator[Offer]:
        point, payer = self.lineup.settings.point_name, self.lineup[use.payer].name
        relevance: Relevance
        for relevance in ("relevant", "marginal"):
            note = blocked = ""
            try:
                cost = self._cost(sheets[use.by], use.ability, relevance)
                note = _price(
                    cost, f"1 {point} from {payer}" if self._ally else f"1 {point}", "check the box"
                )
                sorted_already = sheets[use.by][use.ability].category or self.lineup[use.by].bare
                if relevance == "relevant" and not sorted_already:
                    note += f", and sort it as {self.lineup.category.title()}"
                if cost.hero_points > sheets[use.payer].points:
                    blocked = f"{payer} has no {point} to pay with."
            except Refused as refusal:
                blocked = str(refusal)
            yield Offer(Move("rule", choice=relevance), relevance.title(), note, blocked)
        yield Offer(Move("rule", choice="irrelevant"), "Not relevant")
        for who in dict.fromkeys((use.by, self.lead.key)):
            yield Offer(Move("withdraw", who), "Take it back" if who == use.by else "Decline", optional=True)
        for who in self._allies:
            if who != use.payer and sheets[who].points:
                yield Offer(
                    Move("pay", who), f"Pay for {self.lead.name}", f"if it costs a {point}", optional=True
                )

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        match move.verb, self.offered:
            case "say", _:
                speaker = self.lineup[move.by]
                said = put(self.exchange.said, speaker.side, move.text)
                line = ChronicleLine(f"{speaker.name}: “{move.text}”" if move.text else "")
                return Played(copy_with(self, exchange=copy_with(self.exchange, said=said)), [line])
            case "join", _:
                lead = self.lineup[move.choice]
                ally = Contestant(move.by, sheets[move.by].name, lead.side, hero=True)
                lineup = copy_with(self.lineup, contestants=(*self.lineup.contestants, ally))
                line = ChronicleLine(f"{ally.name} stands by {lead.name}.")
                return Played(copy_with(self, lineup=lineup), [line])
            case "toss", _:
                return self._toss(move)
            case "offer", _:
                label = sheets[move.by][move.choice].label
                offered = Use(move.by, self.turn, move.choice, label, self.lead.key, move.text)
                return Played(copy_with(self, offered=offered))
            case "pay", Use() as use:
                return Played(copy_with(self, offered=copy_with(use, payer=move.by)))
            case "withdraw", _:
                return Played(copy_with(self, offered=None))
            case "rule", Use() as use:
                return self._rule(use, str(move.choice), sheets)
            case "hold", _:
                exchange = copy_with(self.exchange, held_back=(*self.exchange.held_back, move.by))
                return copy_with(self, exchange=exchange)._go_on([])
            case "pass", _:
                return self._next_turn()
            case "continue", _:
                going_on = self._next_exchange(Stakes(self.stakes.coins), self.lineup.opener)
                return Played(going_on, [ChronicleLine("The Narrator lets the contest go on.")])
            case "coup", _:
                coup = copy_with(self._next_exchange(self.stakes, self.turn), attacker=self.turn)
                return Played(coup, [ChronicleLine(f"{self.lead.name} goes for a coup de grâce.")])
            case _:  # "end" a stalemate, or "spare" the victim
                return Played(self._ended())

    def _toss(self, move: Move) -> Played[Self]:
        if due := self.toss_due:
            uses = (*self.exchange.uses[:-1], copy_with(due, points=move.faces[0]))
            after = copy_with(self, exchange=copy_with(self.exchange, uses=uses))
            name = self.lineup[due.by].name
            return after._go_on([ChronicleLine(f"{name} tosses again: {FACES[move.faces[0]]}.")])
        tosses = thrown(move, self.lineup.leads, self.exchange.tosses)
        after = copy_with(self, exchange=copy_with(self.exchange, tosses=tosses))
        if tosses[0] is None or tosses[1] is None:
            return Played(after)
        one, two = self.lineup.leads
        name = f"Exchange {self.exchange.number}" if self.attacker is None else "Coup de grâce"
        line = ChronicleLine(f"{name}. {one.name} tosses {FACES[tosses[0]]}, {two.name} {FACES[tosses[1]]}.")
        return Played(copy_with(after, phase="use"), [line])

    def _rule(self, use: Use, ruling: str, sheets: Sheets) -> Played[Self]:
        after, sheet = copy_with(self, offered=None), sheets[use.by]
        user, payer = self.lineup[use.by], self.lineup[use.payer]
        label = sheet[use.ability].label if use.ability in sheet else use.label
        if ruling == "irrelevant":
            text = f"{user.name} offers {label}, which is ruled not relevant."
            return Played(
                after, [ChronicleLine(text, to=user.key) if user.hero else ChronicleLine(aside=text)]
            )
        cost = self._cost(sheet, use.ability, "relevant" if ruling == "relevant" else "marginal")
        changed = {
            use.by: sheet._checking(use.ability, self.lineup.category if ruling == "relevant" else None)
        }
        if cost.hero_points:
            changed[use.payer] = changed.get(use.payer, sheets[use.payer]).spending(cost.hero_points)
        points = None if self.lineup.settings.ability_gives == "toss" else 1
        use = copy_with(use, label=label, points=points, paid=cost.hero_points)
        after = copy_with(
            after,
            exchange=copy_with(self.exchange, uses=(*self.exchange.uses, use)),
            proven=(*self.proven, (use.by, use.ability)) if ruling == "relevant" else self.proven,
        )
        text = f"{user.name} uses {label}" + (f": “{use.text}”" if use.text else ".")
        paid = f"{payer.name} pays a {self.lineup.settings.point_name}." if cost.hero_points else ""
        open_cost = user.hero and payer.hero
        line = ChronicleLine(f"{text} {paid}".strip()) if open_cost else ChronicleLine(text, paid)
        return copy_with(after._go_on([line]), sheets=changed)

    def _go_on(self, lines: list[ChronicleLine]) -> Played[Self]:
        """End this side's turn if it has nothing more to bring."""
        if self.toss_due or self.may_use:
            return Played(self, lines)
        played = self._next_turn()
        return Played(played.state, [*lines, *played.lines])

    def _next_turn(self) -> Played[Self]:
        if self.turn == (self.lineup.opener if self.attacker is None else self.attacker):
            return Played(copy_with(self, turn=other(self.turn)))
        if self.attacker is not None:
            after = self._ended()
            return Played(after, [ChronicleLine(after.why)] if after.outcome == self.outcome else [])
        exchange = self.exchange.under(self.lineup)
        after = copy_with(self, stakes=(stakes := self.stakes.next(exchange.lost)), exchange=exchange)
        line = ChronicleLine(f"It ends {exchange.in_words(self.lineup)}")
        if stakes.outcome is None:
            return Played(after._next_exchange(stakes, self.lineup.opener), [line])
        if stakes.outcome == "stalemate":
            both = tuple(self.verdicts_of(stakes.outcome))
            return Played(copy_with(after, phase="stalemate", earned=self.earned + both), [line])
        if stakes.outcome.degree == 2:
            return Played(copy_with(after, phase="coup", turn=0 if stakes.outcome.is_victory else 1), [line])
        return Played(after._ended(), [line])

    def _next_exchange(self, stakes: Stakes, turn: Side) -> Self:
        exchange = Exchange(self.exchange.number + 1)
        return copy_with(self, stakes=stakes, turn=turn, phase="toss", exchange=exchange, last=self.exchange)

    def _ended(self) -> Self:
        after = copy_with(self, phase="over")
        earned = (
            list(self.verdicts_of(after.outcome)) if after.outcome and after.outcome != "stalemate" else []
        )
        if self.attacker is not None and after._coup.is_defeat:
            earned.append((self.lineup.leads[self.attacker].key, after._coup))
        return copy_with(after, earned=(*self.earned, *earned))

    @property
    def _coup(self) -> Outcome:
        one, two = self.exchange.points
        return coup_outcome(two - one if self.attacker else one - two)

    def depends_on(self, move: Move) -> object:
        # Two players declare and toss at once, and neither makes the other's tap stale.
        if move.verb == "say":
            return self.exchange.number
        if self.phase == "toss" or move.verb in ("join", "hold"):
            return self.exchange.number, self.phase, self.turn
        return copy_with(self, exchange=copy_with(self.exchange, said=("", ""), held_back=()))

    @property
    def outcome(self) -> Outcome | None:
        if self.phase == "stalemate":
            return None
        if self.attacker is not None and self.over and self._coup.is_victory:
            return self._coup.for_side(self.attacker)
        return self.stakes.outcome

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def why(self) -> str:
        leads, outcome = self.lineup.leads, self.stakes.outcome
        if self.attacker is not None and self.phase == "toss":
            return "Only these two take part in the coup de grâce, with one relevant ability each."
        if self.attacker is not None:
            one, two = self.exchange.points
            who = leads[other(self.attacker) if self._coup.is_victory else self.attacker].name
            fate = "a Complete Defeat" if self._coup.is_victory else f"a {self._coup.label} too"
            opening = "The coup de grâce ends" if self.over else "As the coup de grâce stands:"
            return f"{opening} {one} : {two}, so {who} suffers {fate}."
        if outcome == "stalemate":
            return "Two draws running: both sides take the consequences of a Minor Defeat."
        if outcome == "tie":
            return "Both run out of coins together, and take the consequences of a Minor Defeat."
        if outcome:
            short = -min(self.stakes.coins)
            more = {1: "one more coin", 2: "two more coins"}.get(short, f"{short} more coins")
            owed = f"owed {more} than they had" if short else "has no coins left"
            return f"{leads[outcome.is_victory].name} {owed}."
        if self.phase == "toss":
            return f"The last exchange ended {self.last.in_words(self.lineup)}" if self.last else ""
        try:
            exchange = self.exchange.under(self.lineup)
        except RuleTrouble:  # the board shows the failure in place of the moves
            return ""
        ending = self.stakes.next(exchange.lost).outcome
        result = f" That would end it: {self.headline_of(ending)}." if ending else ""
        return f"As it stands: {exchange.in_words(self.lineup)}{result}"

    @property
    def epilogue(self) -> str:
        if self.attacker is None or not self.over:
            return ""
        ending = "finishes it" if self._coup.is_victory else f"suffers a {self._coup.label} for it"
        return f"{self.lineup.leads[self.attacker].name} goes for a coup de grâce, and {ending}."

    @property
    def outcomes(self) -> list[Outcome]:
        victories = [Outcome.of(1, degree) for degree in (3, 2, 1)]
        return [*victories, Outcome("stalemate"), *(each.reverse for each in reversed(victories))]

    @property
    def verdicts(self) -> Sequence[Verdict]:
        return self.earned

    def verdicts_of(self, outcome: Outcome) -> Sequence[Verdict]:
        return [
            (x.key, outcome.for_side(x.side) if outcome.rank else "minor_defeat") for x in self.lineup.leads
        ]

    def consequences(
        self, verdicts: Sequence[Verdict], sheets: Sheets, settled: int = 0, *, over: bool = True
    ) -> Iterator[tuple[int, Consequence]]:
        """A stalemate's may still be waiting beside those of the end, so they say what they are for."""
        of_the_end = copy_with(self, earned=())._ended().earned if self.over else ()
        earlier = len(self.earned) - len(of_the_end) if tuple(verdicts) == self.earned else 0
        for place, each in super().consequences(verdicts, sheets, settled, over=over):
            yield place, copy_with(each, reason="Stalemate") if place < earlier else each

    def consequence(self, who: Key, sheet: Character, outcome: Outcome) -> Consequence | None:
        return coin_consequence(sheet, outcome, self.lineup.category)


def _price(cost: Cost, point: str, box_alone: str) -> str:
    if not cost.hero_points:
        return box_alone
    return f"box + {point}" if cost.box else point
