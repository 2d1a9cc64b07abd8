"""The coin contest: exchanges of a toss and an ability a side, until one side's coins are gone."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from .character import Character
from .consequence import Consequence, coin_consequence
from .contest import Contest, Json, Line, Lineup, Move, Offer, Played, dice_offers, put, thrown
from .errors import Refused
from .frame import SIDES, Contestant, Sheets, Side, other
from .outcome import Outcome
from .simple import Pair
from .stakes import COIN, Cost, Relevance, Stakes, cost_of, coup_outcome, is_downgraded

FACES = ("tails", "heads")


@dataclass(frozen=True)
class Use:
    """An ability on offer or used. Its `points` are None while the toss that it bought is due."""

    by: str
    side: Side
    ability: str
    payer: str
    text: str = ""
    points: int | None = 1


@dataclass(frozen=True)
class Exchange:
    number: int = 1
    said: tuple[str, str] = ("", "")
    tosses: tuple[int | None, int | None] = (None, None)
    uses: tuple[Use, ...] = ()

    @property
    def points(self) -> Pair:
        one, two = (
            (self.tosses[s] or 0) + sum(u.points or 0 for u in self.uses if u.side == s) for s in SIDES
        )
        return one, two


@dataclass(frozen=True)
class CoinContest(Contest):
    kind = "coins"
    title = "Coin contest"
    faces = COIN
    many = True
    rated = False

    stakes: Stakes
    turn: Side
    phase: Literal["toss", "use", "stalemate", "coup", "over"] = "toss"
    exchange: Exchange = Exchange()
    last: Exchange | None = None
    offered: Use | None = None
    attacker: Side | None = None  # in a coup de grâce
    earned: tuple[tuple[str, str], ...] = ()
    proven: tuple[tuple[str, str], ...] = ()  # who has had which ability ruled relevant

    @classmethod
    def check(cls, lineup: Lineup) -> None:
        if lineup.instigator == "both":
            raise Refused("In a coin contest one side is Active: choose who started it.")

    @classmethod
    def begin(cls, lineup: Lineup) -> Self:
        one, two = (1 + lead.appropriate for lead in lineup.leads)
        return cls(lineup, Stakes((one, two)), lineup.opener)

    @property
    def lead(self) -> Contestant:
        """The lead of the side whose turn it is."""
        return self.lineup.leads[self.turn]

    @property
    def engaged(self) -> Collection[str]:
        return [lead.name for lead in self.lineup.leads]

    @property
    def toss_due(self) -> Use | None:
        return next((use for use in self.exchange.uses if use.points is None), None)

    @property
    def _ally(self) -> str | None:
        """The one ally who has helped this side in this exchange, by an ability or a Hero Point."""
        uses = [use for use in (*self.exchange.uses, self.offered) if use and use.side == self.turn]
        return next((name for use in uses for name in (use.by, use.payer) if name != self.lead.name), None)

    @property
    def _allies(self) -> list[str]:
        allies = self.lineup.side(self.turn)[1:] if self.attacker is None else []
        return [each.name for each in allies if self._ally in (None, each.name)]

    @property
    def may_use(self) -> list[str]:
        """Who can still bring an ability to this side's turn."""
        used = {use.by for use in self.exchange.uses}
        return [name for name in (self.lead.name, *self._allies) if name not in used]

    def offers(self, sheets: Sheets) -> Iterator[Offer]:
        leads = self.lineup.leads
        if self.phase == "toss":
            yield from dice_offers("toss", [leads[s] for s in SIDES if self.exchange.tosses[s] is None])
            yield from (Offer(Move("say", lead.name), "Say it", optional=True) for lead in leads)
        elif self.phase == "stalemate":
            yield Offer(Move("end"), "End it here")
            yield Offer(Move("continue"), "Play on")
        elif self.phase == "coup":
            yield Offer(Move("spare", self.lead.name), "Leave it there")
            yield Offer(
                Move("coup", self.lead.name), "Try a coup de grâce", "a draw or a loss defeats you too"
            )
        elif self.toss_due:
            yield from dice_offers("toss", [self.lineup.named(self.toss_due.by)])
        elif self.offered:
            yield from self._rulings(self.offered, sheets)
        elif self.phase == "use":
            for name in self.may_use:
                for ability in sheets[name].abilities:
                    move = Move("offer", name, ability.label)
                    note = self._price(sheets[name], ability.label)
                    yield Offer(move, ability.label, note, optional=name != self.lead.name)
            yield Offer(Move("pass", self.lead.name), "Pass")
        if self.phase in ("toss", "use") and self.attacker is None:
            inside = {each.name for each in self.lineup.contestants}
            for name in (name for name in sheets if name not in inside and not sheets[name].out_of_play):
                for lead in (lead for lead in leads if lead.hero):
                    yield Offer(Move("join", name, lead.name), f"Help {lead.name}", optional=True)

    def _cost(self, sheet: Character, label: str, relevance: Relevance) -> Cost:
        downgraded = is_downgraded(sheet, label, self.lineup.category)
        return cost_of(
            relevance, checked=sheet[label].checked, downgraded=downgraded, coup=self.attacker is not None
        )

    def _price(self, sheet: Character, label: str) -> str:
        """What an ability would cost if ruled relevant."""
        try:
            cost = self._cost(sheet, label, "relevant")
        except Refused:
            return "not allowed"
        return f"{'box + ' * cost.box}1 {self.lineup.settings.point_name}" if cost.hero_points else "free"

    def _rulings(self, use: Use, sheets: Sheets) -> Iterator[Offer]:
        point = self.lineup.settings.point_name
        relevance: Relevance
        for relevance in ("relevant", "marginal"):
            note = blocked = ""
            try:
                cost = self._cost(sheets[use.by], use.ability, relevance)
                paid = f"1 {point} from {use.payer}" if self._ally else f"1 {point}"
                note = f"{'box + ' * cost.box}{paid}" if cost.hero_points else "check the box"
                if cost.hero_points > sheets[use.payer].points:
                    blocked = f"{use.payer} has no {point} to pay with."
            except Refused as refusal:
                blocked = str(refusal)
            yield Offer(Move("rule", choice=relevance), relevance.title(), note, blocked)
        yield Offer(Move("rule", choice="irrelevant"), "Not relevant")
        for name in dict.fromkeys((use.by, self.lead.name)):
            yield Offer(
                Move("withdraw", name), "Take it back" if name == use.by else "Decline", optional=True
            )
        for name in self._allies:
            if name != use.payer and sheets[name].points:
                yield Offer(Move("pay", name), f"Pay any {point}", optional=True)

    def _play(self, move: Move, sheets: Sheets) -> Played[Self]:
        match move.verb, self.offered:
            case "say", _:
                said = put(self.exchange.said, self.lineup.named(move.by).side, move.text)
                line = Line(f"{move.by}: “{move.text}”" if move.text else "")
                return Played(replace(self, exchange=replace(self.exchange, said=said)), [line])
            case "join", _:
                ally = Contestant(move.by, self.lineup.named(move.choice).side, hero=True)
                lineup = replace(self.lineup, contestants=(*self.lineup.contestants, ally))
                return Played(replace(self, lineup=lineup), [Line(f"{move.by} stands by {move.choice}.")])
            case "toss", _:
                return self._toss(move)
            case "offer", _:
                return Played(
                    replace(self, offered=Use(move.by, self.turn, move.choice, self.lead.name, move.text))
                )
            case "pay", Use() as use:
                return Played(replace(self, offered=replace(use, payer=move.by)))
            case "withdraw", _:
                return Played(replace(self, offered=None))
            case "rule", Use() as use:
                return self._rule(use, move.choice, sheets)
            case "pass", _:
                return self._next_turn()
            case "continue", _:
                going_on = self._next_exchange(Stakes(self.stakes.coins), self.lineup.opener)
                return Played(going_on, [Line("The Narrator lets the contest go on.")])
            case "coup", _:
                coup = replace(self._next_exchange(self.stakes, self.turn), attacker=self.turn)
                return Played(coup, [Line(f"{move.by} goes for a coup de grâce.")])
            case _:  # "end" a stalemate, or "spare" the victim
                return Played(self._ended())

    def _toss(self, move: Move) -> Played[Self]:
        if due := self.toss_due:
            uses = (*self.exchange.uses[:-1], replace(due, points=move.faces[0]))
            after = replace(self, exchange=replace(self.exchange, uses=uses))
            return after._go_on([Line(f"{due.by} tosses again: {FACES[move.faces[0]]}.")])
        tosses = thrown(move, self.lineup.leads, self.exchange.tosses)
        after = replace(self, exchange=replace(self.exchange, tosses=tosses))
        if tosses[0] is None or tosses[1] is None:
            return Played(after)
        one, two = self.lineup.leads
        name = f"Exchange {self.exchange.number}" if self.attacker is None else "Coup de grâce"
        line = Line(f"{name}. {one.name} tosses {FACES[tosses[0]]}, {two.name} {FACES[tosses[1]]}.")
        return Played(replace(after, phase="use"), [line])

    def _rule(self, use: Use, ruling: str, sheets: Sheets) -> Played[Self]:
        after, public = replace(self, offered=None), self.lineup.named(use.by).hero
        if ruling == "irrelevant":
            text = f"{use.by} offers {use.ability}, which is ruled not relevant."
            return Played(after, [Line(text) if public else Line(aside=text)])
        sheet = sheets[use.by]
        cost = self._cost(sheet, use.ability, "relevant" if ruling == "relevant" else "marginal")
        category = sheet[use.ability].category or (self.lineup.category if ruling == "relevant" else None)
        changed = {use.by: sheet.with_changed(use.ability, checked=True, category=category)}
        if cost.hero_points:
            changed[use.payer] = changed.get(use.payer, sheets[use.payer]).spending(cost.hero_points)
        use = replace(use, points=None if self.lineup.settings.ability_gives == "toss" else 1)
        after = replace(
            after,
            exchange=replace(self.exchange, uses=(*self.exchange.uses, use)),
            proven=(*self.proven, (use.by, use.ability)) if ruling == "relevant" else self.proven,
        )
        text = f"{use.by} uses {use.ability}" + (f": “{use.text}”" if use.text else ".")
        paid = f"{use.payer} pays a {self.lineup.settings.point_name}." if cost.hero_points else ""
        open_cost = public and self.lineup.named(use.payer).hero
        line = Line(f"{text} {paid}".strip()) if open_cost else Line(text, paid)
        return replace(after._go_on([line]), sheets=list(changed.values()))

    def _go_on(self, lines: list[Line]) -> Played[Self]:
        """End this side's turn if it has nothing more to bring."""
        if self.toss_due or self.may_use:
            return Played(self, lines)
        played = self._next_turn()
        return Played(played.state, [*lines, *played.lines])

    def _next_turn(self) -> Played[Self]:
        if self.turn == (self.lineup.opener if self.attacker is None else self.attacker):
            return Played(replace(self, turn=other(self.turn)))
        if self.attacker is not None:
            after = self._ended()
            return Played(after, [Line(after.why)] if after.outcome == self.outcome else [])
        stakes = self.stakes.after(self.exchange.points)
        after, line = replace(self, stakes=stakes), Line(f"It ends {self._comparison(self.exchange)}")
        if stakes.outcome is None:
            return Played(self._next_exchange(stakes, self.lineup.opener), [line])
        if stakes.outcome == "stalemate":
            both = tuple((lead.name, "minor_defeat") for lead in self.lineup.leads)
            return Played(replace(after, phase="stalemate", earned=self.earned + both), [line])
        if stakes.outcome.degree == 2:
            return Played(replace(after, phase="coup", turn=0 if stakes.outcome.is_victory else 1), [line])
        return Played(after._ended(), [line])

    def _next_exchange(self, stakes: Stakes, turn: Side) -> Self:
        exchange = Exchange(self.exchange.number + 1)
        return replace(self, stakes=stakes, turn=turn, phase="toss", exchange=exchange, last=self.exchange)

    def _ended(self) -> Self:
        after = replace(self, phase="over")
        earned = list(self.verdicts_of(after.outcome)) if after.outcome and after.outcome.rank else []
        if self.attacker is not None and after._coup.is_defeat:
            earned.append((self.lineup.leads[self.attacker].name, after._coup))
        return replace(after, earned=(*self.earned, *earned))

    @property
    def _coup(self) -> Outcome:
        one, two = self.exchange.points
        return coup_outcome(two - one if self.attacker else one - two)

    def _comparison(self, exchange: Exchange) -> str:
        one, two = exchange.points
        if one == two:
            return f"{one} : {two}, a draw."
        loser, lost = self.lineup.leads[one > two].name, abs(one - two)
        return f"{one} : {two}, so {loser} loses {'a coin' if lost == 1 else f'{lost} coins'}."

    def part(self, move: Move) -> object:
        # Two players declare and toss at once, and neither makes the other's tap stale.
        return (self.exchange.number, self.phase) if self.phase == "toss" or move.verb == "join" else self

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
        if outcome:
            owed = (
                "has no coins left",
                "owed one more coin than they had",
                "owed two more coins than they had",
            )
            return f"{leads[outcome.is_victory].name} {owed[outcome.degree - 1]}."
        if self.phase == "toss":
            return f"The last exchange ended {self._comparison(self.last)}" if self.last else ""
        ending = self.stakes.after(self.exchange.points).outcome
        result = f" That ends it: {self.headline_of(ending)}." if ending else ""
        return f"As it stands: {self._comparison(self.exchange)}{result}"

    @property
    def outcomes(self) -> list[Outcome]:
        victories = [Outcome.of(1, degree) for degree in (3, 2, 1)]
        return [*victories, Outcome("stalemate"), *(each.reverse for each in reversed(victories))]

    @property
    def verdicts(self) -> Sequence[tuple[str, str]]:
        return self.earned

    def verdicts_of(self, outcome: Outcome) -> Sequence[tuple[str, str]]:
        return [
            (x.name, outcome.for_side(x.side) if outcome.rank else "minor_defeat") for x in self.lineup.leads
        ]

    def consequence(self, sheet: Character, outcome: Outcome) -> Consequence | None:
        return coin_consequence(sheet, outcome, self.lineup.category)

    def shown(self, secrets: bool) -> Json:
        def use_shown(use: Use) -> Json:
            return {
                "by": use.by,
                "side": use.side,
                "ability": use.ability,
                "text": use.text,
                "points": use.points,
            }

        # A hidden character's ability is told once it is used, not while it is only on offer.
        offered = (
            self.offered if self.offered and (secrets or self.lineup.named(self.offered.by).hero) else None
        )
        return {
            "phase": self.phase,
            "turn": self.turn,
            "active": self.lineup.opener,
            "attacker": self.attacker,
            "exchange": self.exchange.number,
            "opening": [1 + lead.appropriate for lead in self.lineup.leads],
            "coins": self.stakes.coins,
            "draws": self.stakes.draws,
            "said": self.exchange.said,
            "tosses": self.exchange.tosses,
            "points": self.exchange.points,
            "uses": [use_shown(use) for use in self.exchange.uses],
            "offered": offered and use_shown(offered),
        }
