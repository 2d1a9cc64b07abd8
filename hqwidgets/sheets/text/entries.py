"""Stage 3b: split a line into entries, each a name with its rating, remarks and any list of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...rules.character import CATEGORIES, MAX_ABILITIES, MAX_NAME
from ...rules.rating import MASTERY, Rating
from ..draft import ReadAbility
from ..limits import check_count
from .marks import LOWEST_USUAL, Mark, find_marks, only_mark
from .words import LINKS, RUNES, SENTENCE_WORDS, label_of, plain

_PUNCTUATION = " \t.…:=-–—>→/|@~·•"
_SEPARATOR = re.compile(r"[,;\t•·|]|(?<=[^\W\d_]{3})\.(?= [A-Z])|(?<=[\dWMwm])\.(?= |$)")
_BRACKET = re.compile(r"[(\[{]|[)\]}]")
_RUNE_IN_BRACKETS = re.compile(r"(?<=\d) ?[(\[](?:[WM]|mastery)[)\]]", re.IGNORECASE)
_STRAY = re.compile(
    r"(?: (?:at|à|auf|rating|rated|breakout)| \(breakout\))$|^(?:and|et|und|&|Includes) (?=[A-Z])"
)
#: What is left of a rune that was set in a font of its own.
_RUNE_LETTER = re.compile(rf"^[b-zB-HJ-Z] (?=(?:{'|'.join(sorted(RUNES)).title()})\b)")
_KEYWORD = re.compile(r" keyword$|^keyword ", re.IGNORECASE)
_BEFORE_A_RATING = re.compile(r"^(?:all at|all|at|rating:?|keyword) ", re.IGNORECASE)
_EDGE = re.compile(r" ?\^\d+$")
_UNDER = re.compile(r"(?:under|breakout (?:of|from)) ([A-ZÀ-Þ].{0,80})")
_DEEPEST = 2


@dataclass(eq=False)
class Phrase(ReadAbility):
    """An entry with the list that was written as part of it, such as feats in brackets."""

    members: list[Phrase] = field(default_factory=list)
    trailing: str = ""  # words straight after its mark, with nothing to set them apart


def split_entries(text: str, depth: int = 0) -> list[Phrase]:
    """The entries of a line.

    >>> entries = split_entries("Trade 14 War 3W (Raid, Feud), Row (+4), Shy")
    >>> [(each.name, each.rating, each.bonus, len(each.members)) for each in entries]
    [('Trade', 14, None, 0), ('War', 23, None, 2), ('Row', None, 4, 0), ('Shy', None, None, 0)]
    """
    splitter = _Splitter(depth)
    first, _, rest = text.partition("\t")
    if only_mark(first) and not any(find_marks(rest)):  # a column of ratings, left of the names
        text = f"{first} {rest}"
    for part, bracketed in _outermost(_RUNE_IN_BRACKETS.sub("W", text)):
        if bracketed:
            splitter.bracket(part)
            continue
        position = 0
        for mark in find_marks(part):
            splitter.words(part, position, mark.start)
            splitter.mark(mark, part[mark.start : mark.end])
            position = mark.end
        splitter.words(part, position, len(part))
    return splitter.finish()


def is_sentence(text: str) -> bool:
    """Whether words read as a clause rather than as a name."""
    words = text.split()
    verbs = sum(word in SENTENCE_WORDS for word in words[1:])
    verbs += bool(words and words[0].lower() in SENTENCE_WORDS and words[1:2] and words[1].islower())
    return len(words) > 12 or (len(words) > 3 and verbs > (len(words) < 7))


def _outermost(text: str) -> Iterator[tuple[str, bool]]:
    """The text in parts, with each outermost pair of brackets as one."""
    start = opened = depth = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([{":
            opened, depth = opened if depth else bracket.start(), depth + 1
        elif depth and not (depth := depth - 1):
            yield text[start:opened], False
            yield text[opened : bracket.end()], True
            start = bracket.end()
    yield text[start:], False


class _Splitter:
    """Takes a line's words, marks and brackets in order, and closes an entry at each mark or separator."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.entries: list[Phrase] = []
        self.pending: list[str] = []  # words since the last mark or separator
        self.marked: Phrase | None = None  # the entry that those words follow, if no separator came between
        self.last: Phrase | None = None
        self.separator = ""  # the last one met
        self.owner: Phrase | None = None  # the entry whose colon or dash opened a list
        self.leading: tuple[Mark, str] | None = None  # a mark that came before any name

    def words(self, text: str, start: int, end: int) -> None:
        for separator in _SEPARATOR.finditer(text, start, end):
            self.pending.append(text[start : separator.start()])
            self._separate()
            start, self.separator = separator.end(), separator[0]
        if start < end:
            self.pending.append(text[start:end])

    def mark(self, mark: Mark, written: str) -> None:
        words = self._take()
        name = words.strip(_PUNCTUATION)
        if self.marked and plain(name) in ("", "x", "to", "now", "total"):
            _mark_again(self.marked, mark, words, written)
        elif self.marked and not mark.sure and _is_remark(name):
            self.pending = [words, written]  # a number within a remark
        elif name:
            if self.leading:
                words, self.leading = self.leading[1] + words, None
            self._set(self._open(words, mark), mark, written)
        elif self.last and self.last.bare:
            self._set(self.last, mark, written)
            if self.separator == "," and not mark.sure and (mark.rating or 0) > MASTERY:
                self.last.guesses.append(f"Read {written} as its rating, though it may be an age.")
        elif self.last and mark.rating is None:
            self.last.remark(written)
        elif self.leading:
            self.pending = [words, written]
        else:
            self.leading = mark, written

    def bracket(self, text: str) -> None:
        inner = text[1:-1].strip()
        named = any(part.strip(_PUNCTUATION) for part in self.pending)
        if mark := only_mark(_BEFORE_A_RATING.sub("", inner)):
            if named and self.marked and mark.rating and self.marked.text.rpartition(" ")[2].isdigit():
                self.marked.guesses.append("Read its number as a rating, though it may be part of a name.")
            self.mark(mark, text)
        elif (tags := _tags(inner)) and (entry := self._at_hand(named)):
            for tag in tags:
                apply_tag(entry, tag)
        elif self.marked and not named:
            self._aside(self.marked, inner)
        elif named and not self.marked and self._is_list(inner) and (entry := self._at_hand(named)):
            self._aside(entry, inner)
        else:
            self.pending.append(text)

    def finish(self) -> list[Phrase]:
        self._separate()
        for entry in self.entries:
            # One plain phrase after a colon describes the entry, as in "Patron 15: Widow Harl".
            if len(entry.members) == 1 and entry.members[0].bare and not entry.members[0].members:
                entry.remark(entry.members.pop().text)
        return self.entries

    def _take(self) -> str:
        words, self.pending = "".join(self.pending), []
        return words

    def _at_hand(self, named: bool) -> Phrase | None:
        return self._open(self._take()) if named and not self.marked else self.last

    def _open(self, words: str, mark: Mark | None = None) -> Phrase:
        text = words.strip(_PUNCTUATION)
        entry = Phrase(_RUNE_LETTER.sub("", _STRAY.sub("", text)).strip(_PUNCTUATION) or text, text=text)
        if _KEYWORD.search(entry.name):
            entry.name, entry.is_keyword = _KEYWORD.sub("", entry.name), True
        opener = words.lstrip()[:1]
        if self.marked and (opener == ":" or (opener in "-–—" and (mark is None or mark.rating is None))):
            if self.owner and self.owner.members[-1:] == [self.marked]:
                self.entries.append(self.owner.members.pop())
            self.owner = self.marked
        siblings = self.owner.members if self.owner else self.entries
        siblings.append(entry)
        check_count(len(siblings), MAX_ABILITIES, "abilities for one character")
        self.last = entry
        return entry

    def _set(self, entry: Phrase, mark: Mark, written: str) -> None:
        entry.rating, entry.bonus, entry.text = mark.rating, mark.bonus, f"{entry.text} {written}"
        entry.remark(mark.edge)
        entry.guesses += [mark.doubt] if mark.doubt else []
        self.marked = entry

    def _separate(self) -> None:
        words = self._take()
        text = words.strip(_PUNCTUATION)
        if self.leading:
            self._close_leading(*self.leading, words)
        elif not any(map(str.isalnum, text)):
            pass
        elif self.last and not self.marked and self.separator == "\t" and text.lower() in ("keyword", "flaw"):
            apply_tag(self.last, text.lower())  # a cell that says what kind it is
        elif self.marked and words.lstrip()[0] in ":-–—" and text[0].isupper() and not is_sentence(text):
            self._open(words)
        elif self.marked:
            self.marked.remark(text)
            self.marked.trailing = text if words.lstrip()[0].isalnum() else ""
        elif self.last and not self.last.bare and _continues(self.last, text):
            self.last.remark(text)
        else:
            self._open(words)
        self.marked = self.leading = None

    def _close_leading(self, mark: Mark, written: str, words: str) -> None:
        name = words.strip(_PUNCTUATION)
        if name and (mark.sure or (name[0].isupper() and (mark.rating or 0) >= LOWEST_USUAL)):
            entry = self._open(words)
            self._set(entry, mark, written)
            entry.text = f"{written} {name}"
            entry.guesses += [] if mark.sure else [f"Read the {written} before the name as its rating."]
        elif not name and self.last and self.last.rating is not None:
            _mark_again(self.last, mark, "", written)
        else:
            self._open(written + words)

    def _is_list(self, inner: str) -> bool:
        return inner.count(",") > 1 or any(mark.sure or "," in inner for mark in find_marks(inner))

    def _aside(self, entry: Phrase, inner: str) -> None:
        """Brackets after an entry hold its feats or breakouts, or else a remark."""
        label, colon, rest = inner.partition(":")
        listed = rest if colon and label_of(label) else inner
        members = split_entries(listed, self.depth + 1) if self.depth < _DEEPEST else []
        named = all(each.name[:1].isalpha() and not is_sentence(each.name) for each in members)
        rated = any(not each.bare and (each.name[:1].isupper() or len(members) > 1) for each in members)
        feats = len(members) > 1 and (members[0].name[:1].isupper() or len(members) > 2)
        if named and (rated or feats) and plain(members[0].name) not in ("was", "from", "base", "hp"):
            for member in members:
                if edge := _EDGE.search(member.name):
                    member.name, member.note = member.name[: edge.start()], edge[0].strip()
            entry.members += members
        elif entry.bonus and entry.rating is None and (under := _UNDER.fullmatch(inner)):
            entry.under_name = under[1]
        else:
            entry.remark(inner)
            if any(mark.rating and mark.sure for mark in find_marks(inner)):
                entry.guesses.append(f"Kept “{inner[:40]}” as a note, and not as the rating.")


def _is_remark(words: str) -> bool:
    if not words[:1].islower() or len(words) > MAX_NAME:
        return False
    return words.split()[0] in LINKS or is_sentence(words)


def _continues(entry: Phrase, text: str) -> bool:
    """Whether words after a comma go on remarking on an entry, rather than naming another."""
    return is_sentence(text) or (text[0].islower() and bool(entry.note or text.split()[0] in ("but", "only")))


def _mark_again(entry: Phrase, mark: Mark, between: str, written: str) -> None:
    """A second mark restates the first, gives the total, or counts points already spent."""
    if mark.rating is None:
        entry.remark(written.strip("()[]"))
        if entry.rating is not None and written[0] not in "([":
            entry.guesses.append(f"Did not add {written} to the rating.")
    elif entry.rating is None:
        entry.rating = mark.rating
    elif entry.rating != mark.rating:
        if re.search("[=>→]|now|total", between):
            entry.rating = mark.rating
        entry.remark(written.strip("()[]") if entry.rating != mark.rating else "")
        entry.guesses.append(f"Two ratings are given. Took {Rating(entry.rating)}.")
    if len(entry.guesses) > 3:
        entry.guesses.pop()


def _tags(text: str) -> list[str]:
    tags = [tag_of(word) for word in text.split(",", 6)]
    return tags if all(tags) else []


def tag_of(word: str) -> str:
    """The property of an ability that a word names, or nothing."""
    kind = label_of(word) or ""
    return kind if kind in (*CATEGORIES, "flaw", "keyword") else ""


def apply_tag(entry: ReadAbility, tag: str) -> None:
    entry.is_keyword |= tag == "keyword"
    entry.flaw |= tag == "flaw"
    entry.category = next((category for category in CATEGORIES if category == tag), entry.category)
