"""A contest as programs set it up and play it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Any, Concatenate, Literal, Self

from ...odds import Odds
from ...rules.aftermath.consequence import Consequence
from ...rules.contest.frame import Augment, Side
from ...rules.errors import Refused
from ...rules.kinds.coins import FACES
from ...rules.outcome import Outcome
from ...rules.roll.simple import Instigator
from ...rules.sheet.character import Category
from ...stills import card
from ..adventures.contests import planned
from ..commands import aims, framing, play, requests, settling
from ..forecast.forecasts import bout_forecast
from ..model.records import Bout
from ..model.registry import Registered
from ..model.state import State
from ..model.step import Dice, Step
from ..play.bouts import bout_at, proposals, title_of, trouble_with
from ..play.moves import LegalMove, seats_moves, seats_tactics
from ..views.bout import bout_view, why_of
from ..views.still import still_of
from .handle import Command, Handle, P, T

Coin = Literal["heads", "tails"]


def _each(given: Iterable[Any] | None, read: Callable[[Any], T]) -> list[T] | None:
    """An argument that may be one name, several or not given."""
    return None if given is None else list(map(read, [given] if isinstance(given, str) else given))


class Framing(Handle):
    """The choices that are made before a contest begins, at the table or in a prepared scene."""

    _scene: int | None = None
    _bout: int | None = None  # with neither, it is whichever contest is on the table

    @classmethod
    def _of(
        cls, campaign: Handle, bout: int | None = None, scene: int | None = None, dice: Dice | None = None
    ) -> Self:
        handle = cls()
        handle._keeper, handle._seat = campaign._keeper, campaign._seat
        handle._bout, handle._scene, handle._dice = bout, scene, dice
        return handle

    def _key(self, state: State) -> int:
        key = self._scene or self._bout or state.table.bout
        if not key or not (planned(state, key) if self._scene else state.find(Bout, key)):
            raise Refused(
                "That scene, or its contest, has been removed."
                if self._scene
                else "There is no contest here."
            )
        return key

    @contextmanager
    def _acting(self, command: Command) -> Iterator[tuple[Step, int]]:
        """One step, so that a call that is refused half-way changes nothing."""
        with self._step(command) as step:
            yield step, self._key(step)

    def reframe(
        self,
        *,
        kind: str | None = None,
        goal: str | None = None,
        category: Category | Literal[""] | None = None,
        instigator: Instigator | None = None,
        assured: bool | None = None,
        climax: bool | None = None,
    ) -> None:
        """Change any of these. An `assured` simple contest is won: its dice set only the benefit or cost.

        With a `category` of "", any ability fits a contest on the d20. A `climax` may cost its winners.
        """
        with self._acting(framing.frame_contest) as (step, key):
            framing.frame_contest(
                step, key, self._scene, kind, goal, category, instigator, assured, climax=climax
            )

    def enter(self, who: framing.Who, side: Side = 0) -> None:
        """Put a character or a resistance on a side: 0 is the heroes', and 1 the opposition's."""
        with self._acting(framing.enter) as (step, key):
            framing.enter(step, who, side, key, self._scene)

    def enter_party(self) -> None:
        """Put in every hero in play, on their best ability. One against one becomes a group contest."""
        with self._acting(framing.enter_party) as (step, key):
            framing.enter_party(step, key, self._scene)

    def leave(self, name: str) -> None:
        """Take someone out."""
        with self._acting(framing.leave) as (step, key):
            framing.leave(step, name, key, self._scene)

    def choose(
        self,
        ability: str | None = None,
        *,
        by: str | None = None,
        appropriate: bool | None = None,
        modifier: int | None = None,
        augments: str | Iterable[str | tuple[str, str] | tuple[str, str, bool]] | None = None,
        conditions: Iterable[str] | None = None,
        hindrances: str | Iterable[str | tuple[str, bool]] | None = None,
        stretch: int | None = None,
        situation: int | None = None,
        count: int | None = None,
        resolve: int | None = None,
    ) -> None:
        """Name a contestant's ability, and what adds to it: the first side's lead unless `by` says.

        An augment is one of their own abilities, or (owner, ability) with True after them to double it.
        `hindrances` are abilities of their own that count against them, each with True if severely. A
        `stretch` is a penalty for an ability that only just fits, and the `situation` lasts one roll. Each
        argument that is given replaces what was there. Until an ability is chosen it is the best that fits,
        and "" is none. `conditions` are all that count; until it is given, those that bear on the ability do.
        In a scene, `count` is how many there are of a foe. `resolve` is a foe's, in a chained sequence.
        """
        with self._acting(framing.adjust if ability is None else framing.choose_ability) as (step, key):
            frame = ((self._scene and planned(step, key)) or step.get(Bout, key)).frame
            first_side = (entry.who for entry in frame.entries if not entry.side)
            who = by or step.own_name or next(first_side, None)
            if who is None:
                raise Refused("Nobody is on the first side yet. Say whose choice it is, with by=.")
            if ability is not None:
                framing.choose_ability(step, who, ability, key, self._scene)
            if augments is not None or hindrances is not None:
                helping = _each(augments, lambda x: Augment(who, x) if isinstance(x, str) else Augment(*x))
                against = _each(hindrances, lambda x: (x, False) if isinstance(x, str) else x)
                framing.replace_help(step, who, key, self._scene, helping, against)
            changes: dict[str, Any] = {
                "appropriate": appropriate,
                "modifier": modifier,
                "conditions": None if conditions is None else tuple(conditions),
                "stretch": stretch,
                "situation": situation,
                "count": count,
                "resolve": resolve,
            }
            if any(each is not None for each in changes.values()):
                framing.adjust(step, who, key, self._scene, **changes)

    def edit_obstacle(
        self,
        obstacle: str,
        *,
        name: str | None = None,
        resistance: int | str | None = None,
        abilities: int | None = None,
        hero_points: int | None = None,
    ) -> None:
        """Change a bare obstacle's name, its resistance, or what it can bring to a coin contest."""
        changes: dict[str, Any] = {
            "resistance": resistance,
            "abilities": abilities,
            "hero_points": hero_points,
        }
        with self._acting(framing.adjust) as (step, key):
            framing.adjust(step, obstacle, key, self._scene, name, **changes)


class Contest(Framing):
    """One contest in a campaign, from `start_contest` or `start_scene`. Its first move begins it.

    >>> from hqwidgets import Campaign, read_character
    >>> contest = Campaign(seed=1).start_contest(read_character("Maren: Haggle 17"), 14, kind="coins")
    >>> [move.label for move in contest.moves if not move.optional]
    ['Toss', 'Toss']
    >>> while not contest.over:
    ...     contest.play(contest.moves[0])
    >>> contest.outcome is not None
    True
    """

    def _now(self) -> tuple[State, Bout]:
        state = self._state()
        return state, bout_at(state, self._key(state))

    def _act(
        self, command: Registered[Step, Concatenate[int, P], T], /, *given: P.args, **named: P.kwargs
    ) -> T:
        """Send a command whose first argument is this contest."""
        with self._acting(command) as (step, key):
            return command(step, key, *given, **named)

    def __repr__(self) -> str:
        try:
            state, bout = self._now()
        except Refused as refusal:
            return f"<Contest: {refusal}>"
        if not (bout.contest or state.seat.is_narrator):
            return "<Contest: being set up>"
        standing = bout.outcome or ("abandoned" if bout.over else "undecided")
        return f"<Contest {title_of(state, bout)}: {standing}>"

    def _repr_html_(self) -> str:
        try:
            state, bout = self._now()
        except Refused:
            return card("No contest is on the table")
        if not (bout.contest or state.seat.is_narrator or self._key(state) == state.table.bout):
            return card("It is being set up")
        return still_of(bout_view(state, self._key(state), bout, notes=False))

    @property
    def moves(self) -> list[LegalMove]:
        """Every move that this seat can make now. The Narrator's first always takes the contest onward."""
        state = self._state()
        bout = state.get(Bout, key := self._key(state))
        if not state.seat.is_narrator and not (bout.contest and key == state.table.bout):
            return []
        if not bout.over and (missing := trouble_with(state, bout)):
            raise Refused(missing)
        moves = seats_moves(state, key)
        legal = [move for move, offer in moves.items() if not offer.blocked]
        if moves and state.seat.is_narrator and all(move.optional for move in legal):
            raise Refused(next(offer.blocked for offer in moves.values() if offer.blocked))
        return sorted(legal, key=lambda move: move.optional)

    @property
    def tactics(self) -> list[LegalMove]:
        """What this seat can do between a long contest's exchanges, to `play` like any of `moves`.

        The verbs are "switch", "assist", "disengage" and "parting", and for the Narrator "situation",
        "stretch" and "resistance". A parting shot outlasts the contest, until its consequences are settled.
        """
        state = self._state()
        key = self._key(state)
        if not state.seat.is_narrator and key != state.table.bout:
            return []
        return [move for move, offer in seats_tactics(state, key).items() if not offer.blocked]

    @property
    def over(self) -> bool:
        """Whether none of `moves` is left to make."""
        return self._now()[1].over

    @property
    def outcome(self) -> Outcome | None:
        """The first side's. Until the contest is `over`, a Hero Point or a coup de grâce may change it."""
        return self._now()[1].outcome

    @property
    def why(self) -> str:
        """The reason for the outcome, or for the score so far."""
        state = self._state()
        try:
            return why_of(bout_at(state, self._key(state)))
        except Refused:  # a board over an empty table
            return ""

    @property
    def odds(self) -> Odds | None:
        """The first side's odds from here, or None if it is over or they are not shown.

        On the d20 they are on the dice alone, and their `with_points` has the heroes spend points as needed.
        """
        state, bout = self._now()
        found = bout_forecast(state, bout) if state.seat.is_narrator or bout.odds_shown else None
        return found.odds if found else None

    @property
    def consequences(self) -> list[Consequence]:
        """Those proposed to the Narrator, and not yet applied or waived."""
        return proposals(*self._now()) if self._seat.is_narrator else []

    def begin(self) -> None:
        """End the set-up, so that the players can make their moves."""
        self._act(play.begin)

    def play(
        self,
        verb: LegalMove | str,
        choice: str = "",
        *,
        by: str | None = None,
        amount: int = 0,
        text: str = "",
        dice: Sequence[int | Coin] = (),
        ability: str = "",
    ) -> None:
        """Make one of `moves`, or the first that fits: `play("stance", "risky")`, `play("bid", amount=10)`.

        Any dice or coins that are due are thrown, unless the real ones are given as `dice`. One of `tactics`
        may take an `ability`: `play("assist", "Maren", by="Tobin", ability="Climb")`.
        """
        if not isinstance(choice, str):
            raise Refused(f"A move’s choice is a word. For a number, use amount={choice!r}.")
        faces: list[int | None] = [FACES.index(each) if each in FACES else each for each in dice]  # type: ignore[misc]
        with self._acting(play.move) as (step, key):
            given: dict[str, Any] = {"faces": faces, "text": text, "ability": ability}
            if isinstance(verb, str):
                number = amount if verb == "bid" else amount or None
                play.move(step, key, verb, by or step.own_name, choice, amount=number, **given)
            elif (step.seat.is_narrator or step.get(Bout, key).contest) and verb.id in (
                x.id for x in seats_moves(step, key) | seats_tactics(step, key)
            ):
                play.move(step, key, id=verb.id, amount=amount or None, **given)
            else:
                raise Refused(f"“{verb.label}” is no longer on offer. Take a move from `moves` again.")

    def roll(self, *dice: int, by: str | None = None) -> None:
        """Roll the d20s of the next pairing or of the hero `by`, or give the real ones in order."""
        if not all(isinstance(each, Integral) for each in dice):
            raise Refused("Give each die as a number of its own, as in roll(8, 4).")
        self.play("roll", by=by, dice=dice)

    def roll_all(self) -> None:
        """Play a round as one step: earlier rolls stand, the free take someone on, and all pairings roll."""
        self._act(play.move_all, "roll")

    def pass_all(self) -> None:
        """Let every roll stand that a Hero Point could change, as one step."""
        self._act(play.move_all, "pass")

    def toss(self, *coins: Coin) -> None:
        """Toss the coins that are due, or give the real ones, the first side's first."""
        if not all(each in FACES for each in coins):
            raise Refused("A coin is “heads” or “tails”, and each is given by itself.")
        self.play("toss", dice=coins)

    def use(
        self, ability: str, ruling: Literal["relevant", "marginal"] = "relevant", *, by: str | None = None
    ) -> None:
        """In a coin contest, offer an ability and rule on it."""
        with self._acting(play.move) as (step, key):
            play.move(step, key, "offer", by or step.own_name, ability, ruling=ruling)

    def pass_turn(self, *, by: str | None = None) -> None:
        """Use no ability, or let a roll stand."""
        self.play("pass", by=by)

    def spend_hero_point(self, *, by: str | None = None) -> None:
        """Spend the Hero Point that is on offer after a roll: the first hero's, unless `by` says whose."""
        self.play("spend", by=by)

    def coup_de_grace(self) -> None:
        """After inflicting a Major Defeat, try one more exchange. `play("spare")` declines it."""
        self.play("coup")

    def apply_consequences(self, edited: Iterable[Consequence] | None = None) -> None:
        """Apply the proposed consequences to the sheets, or else `edited` copies of `consequences`."""
        self._act(settling.settle, None if edited is None else list(edited))

    def include_opposition(self) -> None:
        """Have it propose consequences for the opposition too, where only heroes usually take them."""
        self._act(settling.include_opposition)

    def offer_augment(
        self, ability: str, *, to: str | None = None, text: str = "", by: str | None = None
    ) -> int:
        """Ask for an ability to augment a player's own hero, or `to` help another. It joins the `requests`.

        The `text` says how it helps. The Narrator can ask on behalf of a hero `by` name.
        """
        with self._acting(requests.offer_augment) as (step, key):
            if not (hero := by or step.own_name):
                raise Refused("Say whose ability it is, with by=, or offer it from a player’s seat.")
            return requests.offer_augment(step, key, hero, ability, to or "", text)

    def roll_augment(self, ability: str, *, of: str | None = None, to: str | None = None) -> Contest:
        """Put on the table the contest that sets what an ability `of` one hero adds `to` another's total.

        Both are by default the first side's lead. This contest waits, until you `take_up` or play it.
        """
        with self._acting(aims.roll_augment) as (step, key):
            who = to or next((x.who for x in step.get(Bout, key).frame.entries if not x.side), "")
            return Contest._of(self, aims.roll_augment(step, key, who, of or who, ability))

    def waive_consequences(self) -> None:
        """Leave the sheets as they are."""
        self.apply_consequences([])

    def declare(self, outcome: str) -> None:
        """Override the outcome, as the Narrator may: `declare("minor_victory")`."""
        self._act(settling.declare, outcome)

    def abandon(self) -> None:
        """End the contest with no outcome."""
        self._act(settling.abandon)

    def take_up(self) -> None:
        """Bring it back to the table, setting aside whatever is there."""
        self._act(play.put_on_table)

    def reveal(self) -> None:
        """Show the players the opposition's totals."""
        self._act(settling.reveal)

    def show_odds(self, shown: bool = True) -> None:
        """Show the players the odds, which reveals the totals too, or hide the odds again."""
        self._act(settling.show_odds, shown)

    def estimate_uses(self, uses: tuple[int, int] | None) -> None:
        """For a coin contest's odds, say how many uses each lead has left. None goes by their sheets."""
        self._act(settling.estimate_uses, uses)
