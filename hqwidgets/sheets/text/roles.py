"""Scores a line's signs by the table of roles."""

from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from ..vocabulary import ROLES

#: A tie goes to the first of these.
Role = Literal["secret", "heading", "prose", "abilities", "noise"]
_CLOSE = 1


class Verdict(NamedTuple):
    role: Role
    rivals: tuple[Role, ...]  # those that came close
    signs: frozenset[str]


@lru_cache(maxsize=4096)
def verdict(signs: tuple[str, ...]) -> Verdict:
    """The role that a line's signs give it.

    >>> verdict(("title", "bullet", "under_a_strange_heading"))[:2]
    ('prose', ('abilities',))
    """
    scores = Counter[str]()
    for sign in ("any_line", *signs):
        scores.update(ROLES[sign])
    best, *others = sorted(get_args(Role), key=lambda role: -scores[role])
    rivals = tuple(role for role in others if scores[role] >= scores[best] - _CLOSE)
    return Verdict(best, rivals, frozenset(signs))
