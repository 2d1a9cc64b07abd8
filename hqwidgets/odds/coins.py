"""The odds of a coin contest and of a coup de grâce, and how many uses a sheet brings to them."""

from collections.abc import Iterable
from typing import Literal, get_args

from ..rules.editions.in_force import rules_in_words
from ..rules.editions.settings import Settings
from ..rules.errors import Refused
from ..rules.kinds.stakes import Stakes
from ..rules.kinds.uses import uses_from
from ..rules.roll.simple import Pair
from ..rules.sheet.character import CATEGORIES, MAX_ABILITIES, MAX_HERO_POINTS, Category, Character
from .arguments import choice, counts, pair, settings_with, several
from .distribution import Odds
from .solver import Moment, Play, Stalemate, solver, trimmed

MAX_COINS = 6
MAX_COINS_WITH_ALLIES = 3
MAX_USES = MAX_ABILITIES + MAX_HERO_POINTS
ROOM = 40_000  # the most exchanges to solve for a contest that is played to a finish

_WAYS_TO_PLAY: dict[Play, str] = {
    "best": "plays its best to win rather than lose",
    "always": "uses an ability whenever it can",
    "never": "uses no ability",
}


def coin_odds(
    coins: Pair = (2, 2),
    uses: Pair = (0, 0),
    play: tuple[Play, Play] = ("best", "best"),
    *,
    allies: Pair = (0, 0),
    stalemate: Stalemate = "end",
    ability_gives: Literal["point", "toss"] | None = None,
    rules: str | Settings = "lite",
) -> Odds:
    """The Active side's exact odds in a coin contest, up to any coup de grâce. Pairs hold Active first.

    `uses` are the ability uses that each lead can pay for, and `allies` those that its allies can. A side
    can have up to 6 coins, or 3 where there are allies. Each side's way to `play` is "never", "always" or
    "best", which makes its chance of victory less its chance of defeat as large as it can.

    With `stalemate="continue"` the contest is played to a finish, and "best" makes victory as likely as it
    can. That takes up to 30 uses a side, and more where there are few coins.

    >>> coin_odds()["stalemate"]
    Fraction(65, 128)
    >>> coin_odds(coins=(2, 2), uses=(1, 0)).victory
    Fraction(669, 1024)
    >>> coin_odds(uses=(4, 3), stalemate="continue").victory
    Fraction(689, 1024)
    """
    stakes, ways = Stakes(counts("coins", coins, 1, MAX_COINS)), ways_to_play(play)
    own, helped = counts("uses", uses, 0, MAX_USES), counts("allies", allies, 0, MAX_USES)
    if any(helped) and max(stakes.coins) > MAX_COINS_WITH_ALLIES:
        raise Refused(f"With allies, the odds are worked out for up to {MAX_COINS_WITH_ALLIES} coins a side.")
    settings = settings_with(rules, "ability_gives", ability_gives)
    pools = (own[0], helped[0]), (own[1], helped[1])
    choice("stalemate", stalemate, get_args(Stalemate))
    solving = solver(ways, 0, settings, stalemate)
    if stalemate == "continue" and (fitting := trimmed(stakes.coins, pools, ROOM, solving.rules)) != pools:
        most = max(*fitting[0], *fitting[1])
        raise Refused(f"Played to a finish, that is too many uses to work out. Give {most} at most for each.")
    tally = solving.before_tosses(solving.opening(stakes, pools))
    return solving.odds(tally, how_played(ways, ("Active", "Resisting"), settings, stalemate))


def coup_odds(
    uses: Pair = (0, 0),
    play: tuple[Play, Play] = ("best", "best"),
    *,
    ability_gives: Literal["point", "toss"] | None = None,
    rules: str | Settings = "lite",
) -> Odds:
    """The attacker's exact odds in a coup de grâce. Pairs hold the attacker, then the victim.

    >>> coup_odds().victory, coup_odds(uses=(1, 0)).victory
    (Fraction(1, 4), Fraction(3, 4))
    """
    ways, (one, two) = ways_to_play(play), counts("uses", uses, 0, MAX_USES)
    settings = settings_with(rules, "ability_gives", ability_gives)
    start = Moment(None, ((min(one, 1), 0), (min(two, 1), 0)))
    solving = solver(ways, 0, settings, "end")
    played = how_played(ways, ("The attacker", "the victim"), settings, None)
    stands = "The victim’s Major Defeat stands, whatever befalls the attacker."
    return solving.odds(solving.before_tosses(start), f"{played} {stands}")


def uses_of(sheet: Character, relevant: Iterable[str], category: Category, *, coup: bool = False) -> int:
    """How many uses a sheet can pay for, given the labels of its `relevant` abilities.

    Each clear box and each Hero Point pays for one use. A downgraded ability needs both, and is no help in a
    `coup` de grâce. An ability with no category counts as being of the contest's `category`.

    >>> from hqwidgets.rules.sheet.character import Ability
    >>> maren = Character("Maren", (Ability("Haggle"), Ability("Bluff", checked=True)), hero_points=3)
    >>> uses_of(maren, ["Haggle", "Bluff"], "social")
    4
    """
    choice("category", category, CATEGORIES)
    labels = {sheet[label].label for label in several("relevant", relevant, "a list of abilities")}
    return uses_from(sheet, [sheet[label] for label in labels], category, sheet.points, coup)


def ways_to_play(play: Iterable[Play]) -> tuple[Play, Play]:
    one, two = (choice("play", each, get_args(Play)) for each in pair("play", play))
    return one, two


def how_played(
    play: tuple[Play, Play], names: tuple[str, str], settings: Settings, stalemate: Stalemate | None
) -> str:
    """Both sides' ways of playing, in words. A coup de grâce has no `stalemate`."""
    one, two = (_WAYS_TO_PLAY[each] for each in play)
    said = [f"Each side {one}." if one == two else f"{names[0]} {one}, and {names[1]} {two}."]
    if "best" in play and stalemate == "end":
        said.append("Best play ignores the size of a result.")
    if settings.ability_gives == "toss":
        said.append("An ability gives one more toss.")
    if stalemate:
        said.append("A stalemate ends it." if stalemate == "end" else "Play goes on after a stalemate.")
    return " ".join(said) + rules_in_words(settings)
