"""House rules that are written in Python. A campaign keeps only their names."""

from __future__ import annotations

from collections.abc import Callable
from inspect import cleandoc
from typing import TYPE_CHECKING, ClassVar, Literal, TypeVar

from .errors import Refused
from .outcome import Outcome
from .registering import remembered
from .text import listed

if TYPE_CHECKING:
    from .consequence import Consequence
    from .settings import Settings
    from .simple import Pair, SimpleContest

T = TypeVar("T")
Hook = Literal["outcome", "exchange", "consequences"]
HOOKS: tuple[Hook, ...] = ("outcome", "exchange", "consequences")


class Rule:
    """A house rule. Subclass it with any of its three methods, and `register_rule` it.

    Each is given what the rules would `usual`ly say, and must depend only on what it is given. The subclass's
    docstring is shown to every seat, under "Why?" and in the summary.
    """

    name: ClassVar[str]
    """What `house_rules` calls it, and what campaigns save it under."""
    title: ClassVar[str]
    """What pages call it."""

    def outcome(self, roll: SimpleContest, usual: Outcome) -> Outcome | str:
        """The first side's outcome of a roll on the d20, in any kind of contest."""
        return usual

    def exchange(self, points: Pair, usual: Pair) -> Pair:
        """The coins that each side loses, given their Victory Points. Both pairs hold Active first."""
        return usual

    def consequences(self, outcome: Outcome, usual: Consequence) -> Consequence | None:
        """What is proposed for one contestant. `usual` has no effects where there are none."""
        return usual


RULES: dict[str, Rule] = {}


class RuleTrouble(Refused):
    """A house rule is missing or has failed. What it said may tell a rating, so others get only `openly`."""

    def __init__(self, openly: str, cause: str = "") -> None:
        super().__init__(f"{openly} {cause}".strip())
        self.openly = openly


def missing_rules(settings: Settings) -> str:
    """What is needed before these rules can be played here, if anything is."""
    if not (names := [f"“{each}”" for each in settings.house_rules if each not in RULES]):
        return ""
    what = "rule {}, which is" if len(names) == 1 else "rules {}, which are"
    return (
        f"This needs the house {what.format(listed(names))} not registered here. Run the code that does "
        "that, or give its file to “hqwidgets serve --kinds”."
    )


def in_force(settings: Settings, hook: Hook) -> tuple[Rule, ...]:
    """Those that have this method, in the order that they apply."""
    if settings.house_rules and (missing := missing_rules(settings)):
        raise RuleTrouble(missing)
    return _having(settings.house_rules, hook) if settings.house_rules else ()


@remembered(256)
def _having(names: tuple[str, ...], hook: Hook) -> tuple[Rule, ...]:
    return tuple(RULES[name] for name in names if has(RULES[name], hook))


def has(rule: Rule, hook: Hook) -> bool:
    return getattr(type(rule), hook) is not getattr(Rule, hook)


def asked(rule: Rule, hook: Hook, given: object, usual: T, read: Callable[[object], T]) -> T:
    """A rule's answer. `read` checks one that is not the usual."""
    try:
        answer = getattr(rule, hook)(given, usual)
        return usual if answer is usual else read(answer)
    except Exception as error:
        cause = str(error) if isinstance(error, Refused) else f"It raised {error!r}."
        raise RuleTrouble(f"The house rule “{rule.title}” failed.", cause) from error


def title_of(name: str) -> str:
    return RULES[name].title if name in RULES else name


def words_of(name: str) -> str:
    return cleandoc(type(RULES[name]).__doc__ or "") if name in RULES else "It is not registered here."


def rules_in_words(settings: Settings) -> str:
    """A sentence to follow others, or nothing."""
    titles = [f"“{title_of(each)}”" for each in settings.house_rules]
    return (
        f" The house rule{'s' * (len(titles) > 1)} {listed(titles)} hold{'s' * (len(titles) == 1)}."
        if titles
        else ""
    )
