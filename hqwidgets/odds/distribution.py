"""The chance of each outcome, and the ways to show it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from html import escape
from math import ceil, floor, sqrt
from typing import Any

from ..rules.editions.settings import Settings, label_of
from ..rules.outcome import Outcome

# From Marginal to Complete. White text is legible on each.
_VICTORY = ("#3d7aa3", "#1f5f8b", "#16486b", "#0e3049")
_DEFEAT = ("#b85c35", "#a2451f", "#7d3315", "#57220d")
_NEITHER = "#776e61"
_ROOM_FOR_A_FIGURE = 0.08


def percent(chance: Fraction) -> str:
    """A chance to one decimal place, never rounded to impossible or certain."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text


def margin_of(samples: int) -> Fraction:
    """The margin of error of an estimate from this many samples, at 95% confidence."""
    return Fraction(round(9800 / sqrt(samples)), 10_000)


def range_of(chance: Fraction, samples: int) -> str:
    """An estimate's 95% range by Wilson's interval, as text. "" if the chance is exact.

    >>> range_of(Fraction(984, 1000), 1000)
    ' (97–100%)'
    """
    if not samples:
        return ""
    spread = 1.96**2 / samples
    middle = (chance + spread / 2) / (1 + spread)
    reach = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return f" ({max(0, floor(100 * (middle - reach)))}–{min(100, ceil(100 * (middle + reach)))}%)"


class Odds(dict[Outcome, Fraction]):
    """The outcomes that have a chance, best first, and the `assumption` behind them in words.

    Any other outcome gives 0.

    >>> odds = Odds({Outcome("tie"): Fraction(1, 4), Outcome("minor_victory"): Fraction(3, 4)}, "A guess.")
    >>> odds["tie"], odds.victory
    (Fraction(1, 4), Fraction(3, 4))
    >>> odds
    Minor Victory   75.0%  3/4
    Tie             25.0%  1/4
    Victory 75.0%, defeat 0.0%. A guess.
    """

    assumption: str
    """What the figures rest on, in words."""
    error: Fraction
    """The most that any chance or sum of chances is out by: 0 if exact, and a 95% bound for an estimate."""
    samples: int
    """How many plays an estimate comes from, or 0 if the odds were worked out."""
    stalemate: Fraction
    """The chance of meeting a stalemate, whether it ends the contest or play goes on."""

    def __init__(
        self,
        chances: Mapping[Outcome, Fraction],
        assumption: str = "",
        error: Fraction = Fraction(0),
        *,
        samples: int = 0,
        stalemate: Fraction | None = None,
        _rules: Settings | None = None,
        _with_points: Callable[[], Odds] | None = None,
        _exchanges: Fraction = Fraction(0),  # the exchanges left in a coin contest, on average
    ) -> None:
        best_first = sorted(chances, key=lambda outcome: -outcome.rank)
        super().__init__({outcome: chances[outcome] for outcome in best_first if chances[outcome]})
        self.assumption, self.error, self.samples, self._rules = assumption, error, samples, _rules
        self.stalemate = self[Outcome("stalemate")] if stalemate is None else stalemate
        self._with_points, self._exchanges = _with_points, _exchanges

    def __missing__(self, outcome: str) -> Fraction:
        Outcome(outcome)  # refuses a misspelling, which must not pass for no chance
        return Fraction(0)

    @property
    def victory(self) -> Fraction:
        """The chance of a victory of any size."""
        return sum((chance for outcome, chance in self.items() if outcome.is_victory), Fraction(0))

    @property
    def defeat(self) -> Fraction:
        """The chance of a defeat of any size."""
        return sum((chance for outcome, chance in self.items() if outcome.is_defeat), Fraction(0))

    @property
    def with_points(self) -> Odds | None:
        """For a d20 contest in a campaign, the odds if the heroes spend their points as needed."""
        return self._with_points() if self._with_points else None

    def for_side(self, side: int) -> Odds:
        """A copy of the first side's odds, as side 0 or side 1 sees them."""
        helped = self._with_points
        return self._copy(side, (lambda: helped().for_side(side)) if helped else None)

    def _copy(self, side: int, with_points: Callable[[], Odds] | None) -> Odds:
        chances = {outcome.for_side(side): chance for outcome, chance in self.items()}
        kept: dict[str, Any] = {"samples": self.samples, "stalemate": self.stalemate, "_rules": self._rules}
        return Odds(
            chances, self.assumption, self.error, **kept, _with_points=with_points, _exchanges=self._exchanges
        )

    def label(self, outcome: Outcome) -> str:
        """What these rules call an outcome: a Tie is a Standoff under QuestWorlds."""
        return label_of(Outcome(outcome), self._rules or Settings())

    def rows(self) -> list[dict[str, object]]:
        """One record an outcome, ready for `pandas.DataFrame` or `csv.DictWriter`."""
        return [
            {
                "outcome": str(outcome),
                "label": self.label(outcome),
                "chance": float(chance),
                "fraction": chance,
            }
            for outcome, chance in self.items()
        ]

    @property
    def _summary(self) -> str:
        met = self.stalemate and "stalemate" not in self
        meets = f" {percent(self.stalemate)} meet a stalemate on the way." if met else ""
        won, lost = (percent(x) + range_of(x, self.samples) for x in (self.victory, self.defeat))
        if not (helped := self.with_points):
            return f"Victory {won}, defeat {lost}.{meets}"
        return (
            f"On the dice alone, victory {won}, defeat {lost}. With points as needed, victory {wins(helped)}."
        )

    def __repr__(self) -> str:
        width = max((len(self.label(outcome)) for outcome in self), default=0)
        # A fraction helps only where it is exact and short enough to read.
        exact = not self.error and all(chance.denominator < 10**9 for chance in self.values())
        lines = [
            f"{self.label(outcome):{width}}  {percent(chance):>6}" + (f"  {chance}" if exact else "")
            for outcome, chance in self.items()
        ]
        return "\n".join([*lines, f"{self._summary} {self.assumption}".strip()])

    def _repr_html_(self) -> str:
        bar, key = [], []
        for outcome, chance in self.items():
            colour, words = colour_of(outcome), escape(f"{self.label(outcome)} {percent(chance)}")
            figure = escape(percent(chance)) if chance >= _ROOM_FOR_A_FIGURE else ""
            bar.append(
                f'<span title="{words}" style="flex:{100 * float(chance):.4f} 0 0;min-width:2px;'
                f'overflow:hidden;background:{colour}">{figure}</span>'
            )
            swatch = f"display:inline-block;width:.7em;height:.7em;border:1px solid #999;background:{colour}"
            key.append(f'<span><span style="{swatch}"></span> {words}</span>')
        return (
            '<div style="max-width:44em;font:13px/1.5 system-ui,sans-serif">'
            f"<strong>{escape(self._summary)}</strong>"
            '<div aria-hidden="true" style="display:flex;gap:1px;margin:4px 0;border-radius:4px;'
            f'overflow:hidden;color:#fff;line-height:28px;text-align:center">{"".join(bar)}</div>'
            f'<div style="display:flex;flex-wrap:wrap;gap:0 1em">{"".join(key)}</div>'
            f"<em>{escape(self.assumption)}</em></div>"
        )


def wins(odds: Odds) -> str:
    return percent(odds.victory) + range_of(odds.victory, odds.samples)


_share = lru_cache(maxsize=1024)(Fraction)  # d20 odds use the same 400 fractions over and over


def from_counts(counts: Mapping[Outcome, int], assumption: str, **details: Any) -> Odds:
    """The odds from how many equally likely cases give each outcome."""
    cases = sum(counts.values())
    return Odds({outcome: _share(count, cases) for outcome, count in counts.items()}, assumption, **details)


def estimated(counts: Mapping[Outcome, int], stalemates: int, assumption: str, settings: Settings) -> Odds:
    """The odds from how contests came out when they were played."""
    samples = sum(counts.values())
    details = {"error": margin_of(samples), "samples": samples, "stalemate": Fraction(stalemates, samples)}
    return from_counts(counts, assumption, **details, _rules=settings)


def colour_of(outcome: Outcome) -> str:
    if not outcome.rank:
        return _NEITHER
    return (_VICTORY if outcome.is_victory else _DEFEAT)[min(outcome.degree, 3)]
