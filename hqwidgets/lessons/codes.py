"""A learner's progress as a code, to send to an organiser whose server they cannot reach.

It is one number in Crockford's base 32, after "HQ-". From its low end it holds a check, the learner's
identity, a digest of their name, and each lesson that they have begun: digests of its name and of its
questions, its length, whether it is finished, and an answer for each screen.
"""

import re
from collections.abc import Iterator, Mapping
from hashlib import sha256
from zlib import crc32

from ..campaign.model.records import Learner, Learnt
from ..rules.errors import Refused
from .script import MOST_SCREENS, Script

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKE = str.maketrans("OIL", "011", "- \t\r\n")
_CODE = re.compile(r"\b(HQ-)?((?:[0-9A-Z]{4}-\s{0,3}){1,500}[0-9A-Z]{1,4})\b", re.IGNORECASE)
_CHECKS, _IDENTITIES, _NAMES, _LESSONS, _DRAFTS = 2**20, 2**45, 2**12, 2**20, 2**10
_LONGEST_NAME = 8  # words
_ANSWERS = (None, False, True)
#: The lessons that the first form of code, which has no "HQ-", knows nothing of.
_SINCE_THE_FIRST_FORM = ("healing", "climax", "chained")


def _digest(value: object, size: int) -> int:
    return int.from_bytes(sha256(repr(value).encode()).digest()) % size


def _draft_of(script: Script) -> int:
    return _digest([each.question for each in script.screens], _DRAFTS)


class _Number:
    """Is read from its low end, a field at a time."""

    def __init__(self, digits: str) -> None:
        places = enumerate(digits.upper().translate(_LOOK_ALIKE))
        self.rest = abs(sum(_DIGITS.find(each) * len(_DIGITS) ** place for place, each in places))

    def take(self, size: int) -> int:
        self.rest, field = divmod(self.rest, size)
        return field

    def answers(self, screens: int, script: Script | None) -> dict[int, bool]:
        given = [_ANSWERS[self.take(3)] for _ in range(screens)]
        asked = zip(script.screens if script else (), given, strict=False)
        return {screen.question: answer for screen, answer in asked if answer is not None}


def code_of(learner: Learner, scripts: Mapping[str, Script]) -> str:
    fields = [
        (_digest(learner.guest, _IDENTITIES), _IDENTITIES),
        (_digest(learner.name.split(), _NAMES), _NAMES),
    ]
    for name in (each for each in scripts if each in learner.lessons):
        script, learnt = scripts[name], learner.lessons[name]
        answers, screens = script.answers_in(learnt), len(script.screens)
        fields += [(_digest(name, _LESSONS), _LESSONS), (_draft_of(script), _DRAFTS)]
        fields += [(screens, MOST_SCREENS + 1), (learnt.finished, 2)]
        fields += [(_ANSWERS.index(answers.get(screen)), 3) for screen in range(screens)]
    number, digits = 0, ""
    for value, size in reversed(fields):
        number = number * size + value
    number = number * _CHECKS + _digest(number, _CHECKS)
    while number or len(digits) % 4:
        number, digit = divmod(number, len(_DIGITS))
        digits += _DIGITS[digit]
    return f"{learner.name} HQ-{'-'.join(re.findall('....', digits))}".strip()


def learners_in(text: str, scripts: Mapping[str, Script]) -> Iterator[Learner]:
    """Each code in a text, whatever is written around it."""
    end, is_any = 0, False
    for found in _CODE.finditer(text):
        before, end = text[end : found.start()], found.end()
        read = _learner if found[1] else _learner_of_the_first_form
        if learner := read(_Number(found[2]), before, scripts):
            is_any = True
            yield learner
        elif found[1] or (re.search(r"\d", found[2]) and re.search("[A-Za-z]", found[2])):
            raise Refused(f"“{found[0][:60]}” is not a whole code. Ask for it again.")
    if not is_any:
        raise Refused("There is no code in that. One looks like “Ann HQ-7K2M-Q9TB-…”.")


def _last_words(before: str) -> str:
    """A name that nothing vouches for: what follows the last greeting or label on its line."""
    return " ".join(re.split(r"[\n:!?,>\]]", before)[-1].split()[-_LONGEST_NAME:])


def _learner(number: _Number, before: str, scripts: Mapping[str, Script]) -> Learner | None:
    if number.take(_CHECKS) != _digest(number.rest, _CHECKS):
        return None
    identity, named, lessons = number.take(_IDENTITIES), number.take(_NAMES), {}
    words = before[-400:].split()[-_LONGEST_NAME:]
    tails = [words[start:] for start in range(len(words), -1, -1)]
    tails += [[each[0].lstrip("\"'“‘(*`"), *each[1:]] for each in tails if each]
    name = next((" ".join(each) for each in tails if _digest(each, _NAMES) == named), _last_words(before))
    known = {_digest(each, _LESSONS): each for each in scripts}
    while number.rest:
        lesson, draft = known.get(number.take(_LESSONS)), number.take(_DRAFTS)
        screens, finished = number.take(MOST_SCREENS + 1), bool(number.take(2))
        if not lesson:
            raise Refused(
                f"{name or 'One learner'}’s code has a lesson that is not here. "
                "Give the --lessons that the site has."
            )
        # The answers to another draft's questions would be pinned on the wrong ones.
        answers = number.answers(screens, scripts[lesson] if draft == _draft_of(scripts[lesson]) else None)
        lessons[lesson] = Learnt(0, finished, answers)
    return Learner(guest=f"code {identity}", name=name, lessons=lessons)


def _learner_of_the_first_form(number: _Number, before: str, scripts: Mapping[str, Script]) -> Learner | None:
    """Its check covers the shape of the whole course, whose lessons it holds in order."""
    course = {name: each for name, each in scripts.items() if name not in _SINCE_THE_FIRST_FORM}
    check, shape = number.take(32**3), [(name, len(each.screens)) for name, each in course.items()]
    if check != crc32(repr([number.rest, *shape]).encode()) % 32**3:
        return None
    device, name, lessons = number.take(32**2), _last_words(before), {}
    for lesson, script in course.items():
        if stage := number.take(3):
            lessons[lesson] = Learnt(0, stage == 2, number.answers(len(script.screens), script))
    return Learner(guest=f"code {device} {name.casefold()}", name=name, lessons=lessons)
