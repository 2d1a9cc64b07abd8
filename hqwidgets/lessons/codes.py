"""A learner's progress as a short code, to send to an organiser whose server they cannot reach.

It is one number, in Crockford's base 32. Its check digits cover the course's shape, so a slip of the pen or a
code from another course is refused.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from zlib import crc32

from ..campaign.model.records import Learner, Learnt
from ..rules.errors import Refused
from .script import Script

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKE = str.maketrans("OIL", "011", "-")
_CHECKS, _DEVICES = 32**3, 32**2  # the second tells apart two learners of one name
_LONGEST = 2_000  # far past any course's code
_NEWER_LESSONS = ("healing", "climax", "chained")
_ANSWERS = (None, False, True)


def _check(number: int, scripts: Mapping[str, Script]) -> int:
    return (
        crc32(repr([number, *((name, len(each.screens)) for name, each in scripts.items())]).encode())
        % _CHECKS
    )


def code_of(learner: Learner, scripts: Mapping[str, Script]) -> str:
    number = 0
    for name in reversed(list(scripts)):
        if learnt := learner.lessons.get(name):
            for screen in reversed(range(len(scripts[name].screens))):
                number = 3 * number + _ANSWERS.index(learnt.answers.get(screen))
        number = 3 * number + (1 + learnt.finished if learnt else 0)
    number = number * _DEVICES + crc32(learner.guest.encode()) % _DEVICES
    number, digits = number * _CHECKS + _check(number, scripts), ""
    while number or len(digits) % 4:
        number, digit = divmod(number, len(_DIGITS))
        digits += _DIGITS[digit]
    return f"{learner.name} {'-'.join(re.findall('....', digits))}".strip()


def learner_in(code: str, scripts: Mapping[str, Script]) -> Learner:
    name, _, last = " ".join(code.split()).rstrip(".").rpartition(" ")
    digits = last[:_LONGEST].upper().translate(_LOOK_ALIKE)
    whole = sum(_DIGITS.find(each) * len(_DIGITS) ** place for place, each in enumerate(digits))
    number, check = divmod(whole, _CHECKS)
    if check != _check(number, scripts):  # a site that was published earlier has a shorter course
        scripts = {name: each for name, each in scripts.items() if name not in _NEWER_LESSONS}
    if not digits or set(digits) - set(_DIGITS) or check != _check(number, scripts):
        raise Refused(
            f"“{code[:60]}” is not a whole code of this course. Check it, and that the site was published "
            "with the same --lessons."
        )
    number, device = divmod(number, _DEVICES)
    lessons: dict[str, Learnt] = {}
    for lesson, script in scripts.items():
        number, stage = divmod(number, 3)
        answers: dict[int, bool] = {}
        for screen in range(len(script.screens) if stage else 0):
            number, answer = divmod(number, 3)
            answers |= {screen: answer == 2} if answer else {}
        lessons |= {lesson: Learnt(0, stage == 2, answers)} if stage else {}
    return Learner(guest=f"code {device} {name.casefold()}", name=name, lessons=lessons)
