"""The grammar of a line.

    line    = [lead (":" | dash | tab)] entries
    entries = entry {[separator] entry}
    entry   = name {mark | aside} [(":" | dash) entries | remark]  |  mark name
    aside   = "(" (mark | tags | entries | remark) ")"

One pattern finds the separators, asides and marks. Names and remarks are whatever lies between them.
"""

import re
from dataclasses import dataclass, field

from ...rules.sheet.character import MAX_ABILITIES
from ...rules.sheet.rating import MASTERY
from ..draft import NUMBERS, ReadAbility
from ..limits import check_count
from ..vocabulary import LABELS, LISTS, WORDS, label_of, plain, tag_of
from .lines import Line
from .marks import NUMBER, USUAL, Mark, find_marks, has_mark, mark_of

_TOKEN = re.compile(
    rf"""(?=[-–+/\d,;\t•·|.(\[{{“"])
    (?: [“"] [^\W\d] [^“”"\d]{{1,60}} [”"]  # a quotation, whose commas part nothing
      | (?P<separator> [,;\t•·|] | (?<=[^\W\d_]{{3}})(?<![,;:]\ [a-z]{{3}})\.(?=\ [A-Z])
                     | (?<=[\dWMwm)])\.(?=\ |$) )
      | (?P<aside> [(\[{{] (?: [^()\[\]{{}}]++ | [(\[] [^()\[\]]*+ [)\]] )*+ [)\]}}] )
      | {NUMBER} )""",
    re.VERBOSE,
)
_LEAD = re.compile(r"([^:\t;]{1,80}?) ?(?::(?!//)|\t| [-–—=]{1,2} )\s*")
_TOLD = re.compile(r"(?:[:.]| [-–—]) (.{12,})")
_BRACKETED = re.compile(r"([^():,\d]{1,60}) \(([^()]+\d\w{0,2}, [^()]+)\)\.?")
_PUNCTUATION = " \t.…:=-–—>→/|@~·•"
#: Words that only lead up to a mark or join a list, and what is left of a rune set in a font of its own.
_FILLER = re.compile(
    r"(?:(?:^|[^\w)\]]+)(?:at|à|auf|of|all|rating|rated|breakout|start(?:s|ed)|base|keyword)\)?)+$"
    r"|^(?:and|et|und|&|Includes) (?=[A-Z])"
    rf"|^[b-zB-HJ-Z] (?=(?:{'|'.join(sorted(WORDS['runes'])).title()})\b)"
)
_GARBLED = re.compile(r"(?:^|\s)[(\[]?(?:[0-9](?!\d*(?:st|nd|rd|th|s)?\W*$)\S*|[WM][0-9]*|d[0-9]+|\+\S+)$")
_LISTED = re.compile(", [A-ZÀ-Þ]")
_OPENERS = {label.split()[0] for label in LABELS}
_NOT_ADDED = "Did not add the bonus to the rating."
_LONGEST = 1_000  # words that run on for longer than this are no name


@dataclass(eq=False, slots=True)
class Phrase(ReadAbility):
    """An entry as it was parsed."""

    marks: list[Mark] = field(default_factory=list)
    members: list["Phrase"] = field(default_factory=list)  # a list written as part of it, such as its feats
    trailing: str = ""  # words straight after its mark, with nothing to set them apart
    unlisted: bool = False  # it has no rating, and stands in no plain list

    @property
    def garbled(self) -> bool:
        """Whether it ends in something that was meant for a rating, but is none."""
        return not (self.marks or self.members) and bool(_GARBLED.search(self.name[-40:]))


@dataclass(eq=False, slots=True)
class Statement:
    """A line as its `lead`, which may be a known kind of `label`, and the `rest` with its entries."""

    line: Line
    label: str
    lead: str
    rest: str
    entries: list[Phrase]
    rated: int = 0  # how many of the entries are names with a mark, and not clauses that hold a number
    signs: tuple[str, ...] = ()  # those that it shows by itself


NOTHING = Statement(Line(0, ""), "", "", "", [])


def statement(line: Line) -> Statement:
    """Parse a line.

    >>> said = statement(Line(1, "Flaws: Vain 13, Shy"))
    >>> said.label, [each.name for each in said.entries], said.rated
    ('flaw', ['Vain', 'Shy'], 1)
    """
    label, lead, rest = _opening(line)
    entries = read_entries(rest)
    if label in ("description", "notes", "detail", "secrets") and len(entries) == 1 and line.literal is None:
        named = entries[0].rating is not None and entries[0].text == rest and is_name(entries[0].name)
        if named and "," not in rest and plain(lead) in WORDS["also_keywords"]:
            label = "keyword"
        elif named and "," not in rest and plain(lead) in WORDS["also_abilities"]:  # "Tactics: Ambush 14"
            label, lead, rest, entries = "", "", line.text, read_entries(line.text)
    rated = sum(not is_clause(each) for each in entries if each.marks or any(x.marks for x in each.members))
    return Statement(line, label, lead, rest, entries, rated)


def _opening(line: Line) -> tuple[str, str, str]:
    text = line.text
    if "\t" in text and all(label_of(each) in LISTS for each in text.split("\t")):  # over lists side by side
        return "abilities", text, ""
    if led := _LEAD.match(text) or _BRACKETED.fullmatch(text):
        lead, rest = led[1], text[led.end() :] if led.re is _LEAD else led[2]
        label, first = label_of(lead), next(find_marks(rest[:40]), None)
        rates_the_lead = first and not _name(rest[: first.start].lstrip("([")) and not first.inside
        is_rated = rates_the_lead or has_mark(lead)
        if label in (*NUMBERS, "count", "banked", "passing") or (label and not is_rated):
            return label, lead, rest
        if not (is_rated or plain(lead) in WORDS["prefixes"] or "(" in lead.rpartition(")")[2]):
            return "", lead, rest
        return "", "", text
    words = text.split(" ", 3)
    may_head = (not line.bullet or plain(text) in WORDS["bare_labels"]) and not _ends_a_sentence(text)
    ends_in_a_number = words[-1][-3:].rstrip("WMwm)")[-1:].isdigit() and not text[0].isdigit()
    if may_head and not ends_in_a_number and label_of(text) and not has_mark(text):
        return label_of(text), text, ""
    if text[0].isdigit() and (label := label_of(text.partition(" ")[2])) in NUMBERS:
        return label, text, words[0]
    for count in range(min(3, len(words) - 1), 0, -1) if plain(words[0]) in _OPENERS else ():
        label, rest = label_of(lead := " ".join(words[:count])), " ".join(words[count:])
        counted = label in (*NUMBERS, "count") and rest.lstrip("(= ")[:1].isdigit()
        shouted = label in ("name", *LISTS) and lead.isupper() and not words[count].isupper()
        if counted or ((shouted or plain(lead) in WORDS["bare_labels"]) and rest[0].isupper()):
            return label, lead, rest
    return "", "", text


def _ends_a_sentence(text: str) -> bool:
    """A warning such as "GM only!" heads what follows, for all its punctuation."""
    return text[-1] in ".!?" and (label_of(text) != "secrets" or text.count(" ") > 3)


def is_sentence(text: str) -> bool:
    """Whether words read as a clause rather than as a name."""
    words = text.split()
    if len(words) < 4:
        return False
    opens = words[0].lower() in WORDS["clauses"] and words[1].islower()
    clauses = opens + sum(word in WORDS["clauses"] for word in words[1:])
    return clauses > (len(words) < 7) or len(words) > 12 + 2 * len(_LISTED.findall(text))


def is_name(text: str) -> bool:
    """Whether words could name an ability with no rating to vouch for them."""
    words = text.partition(" (")[0].split()
    clause = len(words) > 1 and words[0].lower() in WORDS["clauses"] and words[1].islower()
    if not 0 < len(words) <= 7 or clause or words[-1].isdigit():
        return False
    return text[0].isalnum() and WORDS["clauses"].isdisjoint(words[1:])


def mostly_lower(text: str, at_least: int = 3) -> bool:
    """Whether most words lack the capitals that names have."""
    words = [word for word in text.split() if word not in WORDS["links"] and word[0].isalpha()]
    are_enough = len(words) >= at_least + text.count(",")
    return are_enough and 2 * sum(map(str.islower, words)) >= len(words) + (at_least > 1)


def is_clause(entry: Phrase) -> bool:
    """Whether an entry is part of a sentence that happens to hold a number."""
    words = entry.text.split()
    if len(words) < 3:
        return False
    counts = entry.trailing[:1].islower() and words[-2].islower()
    is_unfinished = words[-2] in WORDS["clauses"] or entry.name.rpartition(" ")[2] in WORDS["links"]
    hangs = is_unfinished and words[-1][0].isdigit()
    leads_up = len(words) > 7 and words[-2] in WORDS["links"] and sum(map(str.islower, words)) > 4
    return counts or hangs or leads_up or is_sentence(entry.text)


def read_entries(text: str, depth: int = 0) -> list[Phrase]:
    """The entries in a text.

    >>> entries = read_entries("Trade 14 War 3W (Raid, Feud), Row (+4), Shy")
    >>> [(each.name, each.rating, each.bonus, len(each.members)) for each in entries]
    [('Trade', 14, None, 0), ('War', 23, None, 2), ('Row', None, 4, 0), ('Shy', None, None, 0)]
    """
    parser, position = _Parser(depth), 0
    for token in _TOKEN.finditer(text):
        if token["separator"]:
            taken = parser.separator(text[position : token.start()], token[0])
        elif token.start() - position > _LONGEST:
            taken = False
        elif token["aside"]:
            taken = parser.aside(text[position : token.start()], token)
        else:
            mark = mark_of(token)
            taken = mark is not None and not mark.inside and parser.mark(text[position : token.start()], mark)
        position = token.end() if taken else position
        if taken and parser.open and (told := _TOLD.match(text, position)) and _tells_of(told[1]):
            parser.open.remark(told[1])
            position = len(text)
            break
    parser.separator(text[position:], "")
    for entry in parser.entries:
        if len(entry.members) == 1 and not (entry.members[0].marks or entry.members[0].members):
            entry.remark(entry.members.pop().text)  # as in "Patron 15: Widow Harl"
    return parser.entries


def _tells_of(rest: str) -> bool:
    """Whether the rest of a line is prose about the ability before it, and no more of a list."""
    start = re.split(r"[,;.(]|\d", rest[:200])[0]
    told = not WORDS["clauses"].isdisjoint(rest.split()) or (rest[-1] in ".!?" and not has_mark(rest[-8:]))
    return is_sentence(start) or (mostly_lower(start) and told)


def _name(words: str) -> str:
    point = "." if re.match(r"\s+\.\d", words) else ""  # as in ".45 pistol"
    return point + _FILLER.sub("", words.strip(_PUNCTUATION)[:_LONGEST]).strip(_PUNCTUATION)


class _Parser:
    """Is given each token with the words before it. One that it does not take stays among the words."""

    def __init__(self, depth: int) -> None:
        self.depth, self.entries, self.since = depth, list[Phrase](), ""  # `since` is the last separator
        self.last: Phrase | None = None
        self.open: Phrase | None = None  # the last, if it has a mark and no separator has come since
        self.owner: Phrase | None = None  # the entry whose colon or dash began a list
        self.leading: Mark | None = None  # a mark that came before any name

    def mark(self, words: str, mark: Mark) -> bool:
        name, last, leading = _name(words), self.last, self.leading
        between = _name(words.partition(leading.written)[2]) if leading else name
        if last and (not between or between in WORDS["joiners"]) and (self.open or leading or not last.marks):
            if self.since == "," and not last.marks and not mark.sure and (mark.rating or 0) > MASTERY:
                last.guesses.append("Read as a rating, though it may be an age.")
            self._rate(last, [leading, mark] if leading else [mark], words)
        elif not name:
            self.leading = mark
            return False
        elif self.open and not mark.sure and (name.split()[0] in WORDS["links"] or is_sentence(name)):
            return False
        else:
            self._rate(self._begin(words, name, rated=mark.rating is not None), [mark])
        return True

    def aside(self, words: str, token: re.Match[str]) -> bool:
        inner, name = token[0][1:-1].strip(), _name(words)
        first = next(find_marks(inner), None)
        if first and inner.endswith(first.written) and not _name(inner[: first.start]):
            return self.mark(words, first._replace(written=token[0]))
        tags = inner.split(",", 6)
        if all(map(tag_of, tags)) and (name or self.last):
            entry = self.last if self.last and (self.open or not name) else self._begin(words, name)
            entry.remark(name if self.open else "")
            entry.tag(*tags)
            return True
        label, _, rest = inner.partition(":")
        within = rest if label_of(label) in LISTS else inner
        members = read_entries(within, self.depth + 1) if self.depth < 2 else []
        named = all(
            is_name(x.name) and not is_clause(x) and (x.marks or x.name[0].isupper()) for x in members
        )
        rated = any(x.marks and (x.name[0].isupper() or len(members) > 1) for x in members if x.name)
        listed = named and (rated or members[1:]) and label_of(label) not in ("secrets", "count", *NUMBERS)
        if self.open and not name:
            if under := re.fullmatch(r"(?:under|breakout (?:of|from)) ([A-ZÀ-Þ].{0,80})", inner):
                self.open.under_name = under[1]
            elif listed:
                self.open.members += members
            else:
                self.open.remark(inner)
            return True
        own_rating = re.match(r"[ :]*\d", token.string[token.end() : token.end() + 4])
        if taken := bool(name and listed and (rated or len(members) > 2) and not (self.open or own_rating)):
            self._begin(words, name).members += members
        return taken

    def separator(self, words: str, sign: str) -> bool:
        text, last, leading = words.strip(_PUNCTUATION), self.last, self.leading
        name = _name(words.partition(leading.written)[2]) if leading else ""
        if leading and not name and not last and sign == "\t":  # a column of ratings, left of the names
            return False
        if leading and not name and last:
            self._rate(last, [leading])
        elif leading and name and (leading.sure or (name[0].isupper() and leading.rating in USUAL)):
            self._rate(entry := self._begin(name, name), [leading])
            entry.text = words.strip()
            entry.guesses += [] if leading.sure else ["Read the number before the name as its rating."]
        elif not any(map(str.isalnum, text)):
            pass
        elif last and self.since == "\t" and not self.open and tag_of(text):
            last.tag(text)
        elif self.open and words.lstrip()[0] in ":-–—" and text[0].isupper() and is_name(text):
            self._begin(words, _name(words))
        elif self.open:
            self.open.remark(text if _name(text) else "")
            self.open.trailing = _name(text) if words.lstrip()[0].isalnum() else ""
        elif last and self._goes_on(last, text):
            last.remark(text)
        else:
            self._begin(words, _name(words) or text)
        self.open, self.leading, self.since = None, None, sign
        return True

    def _goes_on(self, last: Phrase, text: str) -> bool:
        """Whether words after a separator remark on the last entry, rather than name another."""
        if not last.marks:
            return self.since == "\t" and text[0].islower()
        lower = text[0].islower() and (bool(last.note) or text.split()[0] in WORDS["links"])
        return lower or self.since in ".\t" or not is_name(text)

    def _begin(self, words: str, name: str, *, rated: bool = False) -> Phrase:
        entry = Phrase(name, text=words.strip(_PUNCTUATION))
        if keyword := re.search("(?i) keyword$|^keyword ", entry.text) if "eyword" in words else None:
            entry.name, entry.is_keyword = _name(entry.text.replace(keyword[0], "")) or name, True
        if "^" in name and (edge := re.fullmatch(r"(.+?) ?(\^\d+)", name)):
            entry.name, entry.note = edge.groups()
        if self.open and ((opener := words.lstrip()[0]) == ":" or (opener in "-–—" and not rated)):
            if self.owner and self.owner.members[-1:] == [self.open]:
                self.entries.append(self.owner.members.pop())
            self.owner = self.open
        siblings = self.owner.members if self.owner else self.entries
        siblings.append(entry)
        check_count(len(siblings), MAX_ABILITIES, "abilities for one character")
        self.last, self.open = entry, None
        return entry

    def _rate(self, entry: Phrase, marks: list[Mark], words: str = "") -> None:
        """A later mark may give the total, say the first again, or count points already spent."""
        self.open, self.leading = entry, None
        for mark in marks[: max(0, 8 - len(entry.marks))]:
            first, added = not entry.marks, sum(each.bonus or 0 for each in entry.marks[1:])
            entry.marks.append(mark)
            entry.text += f" {mark.written}"
            entry.remark(mark.edge)
            entry.guesses += [mark.doubt] if mark.doubt else []
            if first:
                entry.rating, entry.bonus = mark.rating, mark.bonus
            elif mark.rating is None:
                entry.remark(mark.written.strip("()[]"))
                entry.guesses += [] if mark.written[0] in "([" else [_NOT_ADDED]
            elif entry.rating is None or mark.rating == entry.rating + added:
                entry.rating = mark.rating
                entry.guesses = [each for each in entry.guesses if each != _NOT_ADDED]
            else:
                later = re.search("[=>→]|now|total", words)
                entry.remark(entry.marks[0].written if later else mark.written.strip("()[]"))
                entry.rating = mark.rating if later else entry.rating
                entry.guesses.append(f"Took the {'last' if later else 'first'} of the ratings given.")
