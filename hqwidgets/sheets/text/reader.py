"""Stage 5: go through the statements, keeping track of whose sheet and which section each belongs to."""

from __future__ import annotations

import re

from ..draft import FACTS, PROSE, ReadAbility, ReadSheet
from ..party import Party
from .entries import Phrase, split_entries
from .listing import Listing, Section, is_garbled
from .marks import find_marks, only_mark
from .markup import Line
from .outline import GROUPED, Outline, Verdict, within_limit
from .statements import Statement, statement
from .words import COLLECTIVE, SECRET, plain
from .wrapping import unwrapped

_CAPITALISED = re.compile(
    r"\b[A-ZÀ-Þ][\w’'-]*+(?: (?:(?:of|the|and|to|with|as|an?|by|in|for) )*[A-ZÀ-Þ][\w’'-]*+)*$"
)
_GUESSED_NAME = "Took this for the name of a character."
MAY_BE_A_NAME = "Read as part of this sheet. If it names another character, put “Name:” before it."
_FOLLOWER_IN_BRACKETS = re.compile(r"([^\d(:]{1,80}) \(([A-ZÀ-Þ][^()]{1,400} \d\w{0,4})\)\.?")
_FOLLOWER = re.compile(r"([^\d:]{1,80}?) ?(?::| [-–—]) (?=[^\W\d])")


def _is_collective(title: str) -> bool:
    """Whether a title is "NPCs for Saturday", rather than "Orm, Slayer of Monsters"."""
    return bool(COLLECTIVE.intersection(plain(title).partition(" of ")[0].split()))


class SheetReader:
    """Reads lines into the drafts of a party: into just one, if told the line at which that `starts`."""

    def __init__(self, party: Party, starts: int | None = None) -> None:
        self.party, self.single = party, starts is not None
        self._begin("", starts or 1)

    def _begin(self, name: str, number: int) -> None:
        self.draft: ReadSheet = self.party.begin(name, number)
        self.listing = Listing(self.draft)
        self.section = Section()
        self.title: Statement | None = None
        self.labels: set[str] = set()
        self.provisional = False  # the title may be the page's, and give way to one further down

    def read(self, lines: list[Line]) -> None:
        outline = Outline(list(within_limit(map(statement, unwrapped(lines)))))
        for index, said in enumerate(outline.statements):
            if said.line.gap and self.section.filled and not self.section.lasting:
                self.section = Section()
            self.provisional |= said.line.opens_a_page and self._has_plain_title
            if said.label == "attribute":
                self._attribute(said)
            elif self.section.label in ("name", "points") and not said.label:
                self._value(self.section.label, said.line.text, said.line)
                self.section = Section()
            elif said.label:
                self._labelled(said, outline.is_spaced(index))
            elif said.prose:
                self._prose(said)
            elif verdict := self._verdict(outline, index):
                self._titled(said, guessed=verdict == "guess")
            else:
                self._unlabelled(said, outline, index)
            if self.provisional and self.title and self.draft.entries:
                self.provisional = False
                self.draft.guess(self.title.line.number, self.draft.name, _GUESSED_NAME)

    @property
    def _has_plain_title(self) -> bool:
        """Whether the sheet has no abilities yet, and a title that is neither labelled nor a heading."""
        return bool(self.title and not (self.title.label or self.title.line.heading or self.draft.entries))

    def _verdict(self, outline: Outline, index: int) -> Verdict:
        if self.single and self.draft.entries:
            return None
        if not (self.title or self.draft.entries or self.labels) and outline.may_be_counted(index):
            return "sure" if self.single else "guess"
        heads_a_page = self.provisional and not self.draft.entries and not self.labels
        line = outline.statements[index].line
        if heads_a_page and (self._has_plain_title or not (line.bullet or line.heading)):
            return outline.starts_sheet(index, self.draft, None, self.labels, None) and "guess"
        return outline.starts_sheet(index, self.draft, self.title, self.labels, self.section.label)

    def _name(self, name: str, line: Line) -> None:
        """Name the sheet at hand if it is still empty, and otherwise begin the next."""
        if self.single and self.draft.entries:
            self.draft.state("description", name, line.number)
            return
        if self.draft.entries or (self.draft.certain and not self.single):
            self._begin(name, line.number)
        elif self.draft.name and self.draft.name != name:
            self.draft.prose["description"].insert(0, self.draft.name)
        self.draft.name, self.section = name, Section()

    def _titled(self, said: Statement, *, guessed: bool) -> None:
        line = said.line
        listed = bool(said.lead) and not said.is_title
        name = line.restored(
            said.lead if listed or (said.lead and ":" not in line.text) else line.text.rstrip(": ")
        )
        # A top heading is a character even without abilities, unless it turns out to head several.
        self.draft.certain &= line.heading == 1
        self._name(name, line)
        self.title, self.draft.certain = said, line.heading == 1
        self.provisional = not (listed or self.draft.entries or line.literal) and _is_collective(name)
        if guessed:
            self.draft.guess(line.number, name, _GUESSED_NAME)
        if listed:
            self.listing.add(said.entries, line, Section(), labelled=True)
        elif said.rest and said.lead and name == said.lead:
            self.draft.state("description", said.rest, line.number)

    def _labelled(self, said: Statement, spaced: bool) -> None:
        label, line = said.label, said.line
        if label == "detail":
            self.draft.state("description", line.restored(line.text), line.number)
            return
        self.labels.add(plain(said.lead))
        if label in ("out", "hidden") or (label in (*FACTS, "name") and said.rest):
            self._value(label, said.rest, line)
        elif not said.rest:
            self.section = Section(label, lasting=bool(line.heading or spaced))
            apart = line.heading or line.gap or plain(said.lead).startswith(("other", "additional", "misc"))
            if apart or label in ("flaw", "gear", "passing", "keyword", "follower"):
                self.listing.forget_keywords()
            self.listing.keywords.outline.clear()
        elif label == "follower":
            self.section = Section(label, lasting=bool(line.heading), filled=True)
            self.listing.forget_keywords()
            self._follower(statement(Line(line.number, said.rest, literal=line.literal)))
        else:
            if label in ("flaw", "gear") and not line.depth:
                self.listing.forget_keywords()
            if not self.section.follower or not line.depth:
                self.section = Section()
            self.listing.add(said.entries, line, Section(label, self.section.follower), labelled=True)

    def _value(self, label: str, value: str, line: Line) -> None:
        if label == "name":
            name, _, rest = value.partition("\t")
            self.draft.certain &= not self.provisional
            self._name(line.restored(name.rstrip(",;")), line)
            self.title, self.provisional = Statement(line, value, "name"), False
            if rest:
                self.draft.state("description", rest, line.number)
        elif label in PROSE and line.literal is None:
            self._keep(label, value, line)
        else:
            self.draft.state(label, line.restored(value), line.number)

    def _attribute(self, said: Statement) -> None:
        entry, value, mark = self.listing.last, said.line.restored(said.rest), only_mark(said.rest)
        if entry and said.lead == "note":
            entry.remark(value)
        elif entry and said.lead == "under":
            entry.under_name = value
        elif entry and mark:
            entry.rating = mark.bonus if mark.rating is None else mark.rating
        else:
            self.draft.state("notes", said.line.restored(said.line.text), said.line.number)

    def _prose(self, said: Statement) -> None:
        kind = next((kind for kind in PROSE if kind == self.section.label), "description")
        text = said.line.restored(said.line.text)
        if kind != "secrets" and ":" in text and plain(text[:20].partition(":")[0]) in SECRET:
            kind = "secrets"
            self.draft.guess(said.line.number, text, "Kept among the Narrator’s secrets.")
        self._keep(kind, text, said.line)

    def _keep(self, kind: str, text: str, line: Line) -> None:
        """Keep prose, and own up to any ratings that it holds."""
        self.draft.state(kind, text, line.number)
        position = 0
        for mark in find_marks(text):
            before, written = text[max(position, mark.start - 80) : mark.start], text[mark.start : mark.end]
            name = _CAPITALISED.search(before.rstrip(" ("))
            bracketed = before.endswith("(") and text.startswith(")", mark.end)
            closes_a_phrase = text[mark.end : mark.end + 1] in (",", ";", ")") and not mark.doubt
            if mark.rating and name and (mark.sure or bracketed or closes_a_phrase):
                guesses = ["Picked this ability out of a sentence."]
                self.draft.add(
                    ReadAbility(
                        name[0], mark.rating, line=line.number, text=f"{name[0]} {written}", guesses=guesses
                    )
                )
            elif mark.sure or bracketed:
                self.draft.skip(line.number, before + written, "This rating is in a sentence, kept as prose.")
            position = mark.end

    def _unlabelled(self, said: Statement, outline: Outline, index: int) -> None:
        line = said.line
        if line.heading and self.section.label not in ("follower", "keyword"):
            self.section = Section()
        if line.heading:
            self.listing.forget_keywords()
        if self.section.label in PROSE and said.rated:
            self.section = Section()
        label = self.section.label
        loose = not (said.rated or label or line.bullet or line.heading)
        apart = loose and not outline.is_among_abilities(index)
        detail = loose and said.lead and len(said.entries) == 1
        tagline = loose and self.title and not self.labels and outline.is_a_tagline(index)
        if label in PROSE or detail or ((apart or tagline) and not self.draft.entries):
            self._prose(said)
        elif apart and len(said.entries) == 1 and not outline.has_ratings_ahead(index):
            self.draft.skip(
                line.number, line.text, "This has no rating, and stands apart from the abilities."
            )
        elif label == "follower":
            self._follower(said)
        elif said.lead and len(said.entries) > 1:
            if not self.draft.entries and self.title and outline.are_all_led(index):
                doubt = f"Read as part of {self.draft.name}. If each line is a character, delete that title."
                self.draft.guess(line.number, line.restored(said.lead), doubt)
            self.labels.add(GROUPED)
            self.listing.add([Phrase(said.lead, text=said.lead, members=said.entries)], line, self.section)
        elif line.heading and not said.rated:
            if line.heading == 1 and outline.title_levels[1] == 1:
                self._doubt_as_a_name(line)
            self.listing.add([Phrase(line.text.rstrip(": "), text=line.text)], line, self.section)
        else:
            if line.gap and loose and said.is_title:
                self.labels.add(GROUPED)
            if outline.heads_a_paragraph(index) or outline.may_be_counted(index):
                self._doubt_as_a_name(line)
            elif outline.may_be_half_a_name(index):
                said.entries[0].guesses.append("This may be the first half of the name below it.")
            self.listing.add(split_entries(line.text) if said.lead else said.entries, line, self.section)

    def _doubt_as_a_name(self, line: Line) -> None:
        if self.draft.entries and not self.single:
            self.draft.guess(line.number, line.restored(line.text), MAY_BE_A_NAME)

    def _follower(self, said: Statement) -> None:
        """Among the followers, a name without a rating is one whose abilities follow."""
        line, section, entries = said.line, self.section, said.entries
        if section.follower_depth is not None and line.depth <= section.follower_depth:
            section.follower = section.follower_depth = None
        if said.rated and (named := _FOLLOWER.match(line.text)) and not section.follower_depth:
            section.follower, section.follower_depth = line.restored(named[1]), line.depth
            entries = split_entries(line.text[named.end() :])
        elif not section.follower and (named := _FOLLOWER_IN_BRACKETS.fullmatch(line.text)):
            section, entries = Section("follower", line.restored(named[1])), split_entries(named[2])
        elif (
            not said.rated
            and not (section.follower and line.bullet)
            and len(entries) <= 2
            and not any(map(is_garbled, entries))
        ):
            section.follower = line.restored(line.text.rstrip(": "))
            section.follower_depth = line.depth if line.bullet else None
            self.draft.followers[section.follower] = line.number
            self.listing.forget_keywords()
            return
        for entry in entries if not section.follower else ():
            entry.remark("A follower")
        self.listing.add(entries, line, section)
