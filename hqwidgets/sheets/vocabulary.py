"""Looking words up in vocabulary.toml."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))


def _phrases(words: str) -> frozenset[str]:
    return frozenset(word.replace("-", " ") for word in words.split())


ROLES: dict[str, dict[str, int]] = _DATA["roles"]
STARTS: dict[str, int] = _DATA["starts"]
NAMES: dict[str, int] = _DATA["names"]
WORDS = {kind: _phrases(words) for kind, words in _DATA["words"].items()}
PATTERNS = {kind: re.compile(lines.replace("\n", "|"), re.I) for kind, lines in _DATA["patterns"].items()}
LABELS: dict[str, str] = {word: kind for kind, words in _DATA["labels"].items() for word in _phrases(words)}
_COLUMNS = {word: str(kind) for kind, words in _DATA["columns"].items() for word in _phrases(words)}
#: The labels of lists of abilities. Where a label has several, the first of these counts.
LISTS = ("physical", "mental", "social", "flaw", "follower", "gear", "passing", "keyword", "abilities")
_KEYWORD = re.compile("keyword|mots? cle|schlusselw")
_INNER_LABEL = re.compile(
    r"(?:([(\[])|^|(?<=[.;,!?|)\]–—-] )|(?<=\d )|(?<=\d[WMwm] )|(?<=[\t\n]))"
    r"([^\W\d][^\d:.;,|\t()\[\]–—]{0,50}(?:\([^()]{1,20}\))?)(?::| [-–—] )"
)
_RATING = re.compile(r" ?\d+(?:[WMwm]\d?)? ?(?:[,;|\t]|$)")
_CLOSED = re.compile(r"(?:[^()\[\]]|\([^()]*+\))*+[)\]]")
_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Text without case, accents or punctuation.

    >>> plain("Points d’Héroïsme :")
    'points d heroisme'
    """
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(_WORD.findall(text.casefold()))


@lru_cache(maxsize=1024)
def label_of(text: str) -> str:
    """The kind of label that these words are, or nothing.

    >>> [label_of(each) for each in ("Typical Physical Abilities", "Notes (GM)", "Physical Strength")]
    ['physical', 'secrets', '']
    """
    if len(text) > 80:
        return ""
    before, _, aside = text.partition("(")
    if plain(text) not in LABELS and PATTERNS["narrator"].search(text):
        return "secrets"
    if plain(before) in LABELS:
        return "secrets" if LABELS.get(plain(aside)) == "secrets" else LABELS[plain(before)]
    if kind := next((kind for kind in ("count", "name") if PATTERNS[kind].fullmatch(plain(before))), ""):
        return kind
    words = [word for word in plain(before).split() if word not in WORDS["qualifiers"]]
    kinds = {LABELS.get(word, "") for word in words}
    if kinds and kinds <= {"secrets", "notes", "description"}:
        return "secrets" if "secrets" in kinds else min(kinds)
    if "secrets" in kinds and kinds - {"secrets"} <= set(LISTS):
        return "secrets"
    if kinds and kinds <= set(LISTS):
        # "Virtues and Flaws" heads a mixed list, but "Personality Flaws" only flaws.
        mixed = len(kinds) > 1 and (re.search(r"[&/,]| (?:and|et|und) ", text) or kinds <= set(LISTS[:3]))
        return "abilities" if mixed and "gear" not in kinds else min(kinds, key=LISTS.index)
    return "abilities" if 0 < len(words) <= 3 and words[-1] in WORDS["lists"] else ""


def section_named(heading: str) -> str:
    """The section that a heading over abilities gives them, if it is the table's own word for some of them.

    >>> [section_named(each) for each in ("Runes:", "Oaths", "Other Abilities", "Flaws")]
    ['Runes', 'Oaths', '', '']
    """
    words = plain(heading.partition("(")[0]).split()
    is_own = 0 < len(words) <= 4 and words[-1] not in WORDS["unsectioned"]
    return heading.strip(" :*_")[:80] if is_own and label_of(heading) in ("", "abilities") else ""


@lru_cache(maxsize=1024)
def tag_of(word: str) -> str:
    """The kind of ability that a word names, such as "flaw", or nothing."""
    if len(word) > 30:
        return ""
    if plain(word) in WORDS["plain_kinds"]:
        return "ability"
    kind = label_of(word)
    return kind if kind in LISTS[:4] or (kind == "keyword" and _KEYWORD.search(plain(word))) else ""


def split_secret(text: str) -> tuple[str, str]:
    """Text without what is labelled for the Narrator within it, and that part.

    >>> split_secret("A kind face (GM only: a spy) and no debts. Narrator: dies in act 3.")
    ('A kind face and no debts.', 'GM only: a spy Narrator: dies in act 3.')
    """
    shown, secrets, position = "", [], 0
    for label in _INNER_LABEL.finditer(text):
        rated = plain(label[2]) in WORDS["also_abilities"] and _RATING.match(text, label.end())
        if label.start() >= position and label_of(label[2]) == "secrets" and not rated:
            closed = _CLOSED.match(text, label.end()) if label[1] else None
            shown += text[position : label.start()].rstrip()
            position = closed.end() if closed else len(text)
            secrets.append(text[label.start(2) : position - 1 if closed else position])
    return shown + text[position:], " ".join(secrets)


@lru_cache(maxsize=1024)
def column_of(head: str) -> str:
    """The kind of column that these words head, or nothing.

    >>> [column_of(each) for each in ("Item Name", "heroName", "Breakout Bonus", "Sword Skill")]
    ['name', 'character', 'bonus', '']
    """
    phrase = plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", head[:60].partition("(")[0].rstrip(" 123456789")))
    if label_of(head) == "secrets" or phrase in _COLUMNS:
        return "secrets" if label_of(head) == "secrets" else _COLUMNS[phrase]
    kinds = [_COLUMNS.get(word, "") for word in phrase.split() if word not in WORDS["qualifiers"]]
    return ([kind for kind in kinds if kind != "name"] or kinds)[-1] if kinds and all(kinds) else ""
