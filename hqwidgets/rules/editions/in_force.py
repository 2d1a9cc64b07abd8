"""The registry of house rules, and how the rules in force are called. A campaign saves only their names."""

from collections.abc import Callable, Hashable
from inspect import cleandoc
from typing import ClassVar, Literal, Protocol, TypeVar

from ..errors import Refused
from ..registering import remembered
from ..text import listed

T = TypeVar("T")
Hook = Literal["outcome", "exchange", "consequences"]
HOOKS: tuple[Hook, ...] = ("outcome", "exchange", "consequences")


class HouseRule(Hashable, Protocol):
    """A registered `Rule`, as the rest of the rules know it."""

    title: ClassVar[str]

    def _has(self, hook: Hook) -> bool: ...


class RulesInForce(Protocol):
    @property
    def house_rules(self) -> tuple[str, ...]: ...


RULES: dict[str, HouseRule] = {}


class RuleTrouble(Refused):
    """A house rule is missing or has failed. The cause may reveal a rating, so players see only `openly`."""

    def __init__(self, openly: str, cause: str = "") -> None:
        super().__init__(f"{openly} {cause}".strip())
        self.openly = openly


def missing_rules(settings: RulesInForce) -> str:
    """A sentence naming the house rules in force that are not registered here, or ""."""
    if not (names := [f"“{each}”" for each in settings.house_rules if each not in RULES]):
        return ""
    what = "rule {}, which is" if len(names) == 1 else "rules {}, which are"
    return (
        f"This needs the house {what.format(listed(names))} not registered here. Run the code that does "
        "that, or give its file to “hqwidgets serve --kinds”."
    )


def in_force(settings: RulesInForce, hook: Hook) -> tuple[HouseRule, ...]:
    """The house rules in force that define this hook, in the order that they apply."""
    if settings.house_rules and (missing := missing_rules(settings)):
        raise RuleTrouble(missing)
    return _having(settings.house_rules, hook) if settings.house_rules else ()


@remembered(256)
def _having(names: tuple[str, ...], hook: Hook) -> tuple[HouseRule, ...]:
    return tuple(RULES[name] for name in names if RULES[name]._has(hook))


def asked(rule: HouseRule, hook: Hook, given: object, usual: T, read: Callable[[object], T]) -> T:
    """Call one hook of a house rule. `read` checks the answer, unless that is `usual` itself."""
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


def rules_in_words(settings: RulesInForce) -> str:
    """A sentence naming the house rules in force, with a space before it, or ""."""
    titles = [f"“{title_of(each)}”" for each in settings.house_rules]
    return (
        f" The house rule{'s' * (len(titles) > 1)} {listed(titles)} hold{'s' * (len(titles) == 1)}."
        if titles
        else ""
    )
