"""Files each line on a sheet by its role, and owns up wherever that was a close call."""

import re
from itertools import groupby, pairwise

from ..draft import FACTS, NUMBERS, PROSE, ReadAbility
from ..party import MAY_BE_A_NAME, PICKED_OUT, Party
from ..rows import Rows
from ..tables import Table, with_tables
from ..vocabulary import LISTS, PATTERNS, WORDS, plain, section_named
from .blocks import Block, Blocks
from .grammar import NOTHING, Phrase, Statement, is_name, is_sentence, mostly_lower, read_entries, statement
from .lines import Line
from .listing import Listing
from .marks import only_mark, ratings_in
from .matter import without_matter
from .names import names_in, subject_of
from .roles import Verdict, verdict
from .signs import Place, own_signs, signs_in_place
from .wrapping import unwrapped

_NUMBER = re.compile(r"\d+(?:[WMwm]\d?)?")
_VEILED = re.compile(r"(?i)^(?:secret|hidden) \w+:|\((?:don[’']?t|do not) (?:reveal|show|tell)")  # in a title
#: Indented under an ability, these say more about it.
_ATTRIBUTE = re.compile(r"(Note|Under|Rating|Section): (.+)")


def read_lines(lines: list[Line], party: Party) -> None:
    """Read each block into a party, and own up to all that lies outside them."""
    lines, outside = without_matter(lines)
    said = [_parsed(line) for line in unwrapped(with_tables(lines, party))]
    blocks = Blocks(said)
    for block in blocks.found:
        _Builder(party, block).read_all()
    party.private |= blocks.book
    inside = {id(each) for block in blocks.found for each in block.said}
    placed = [(x.line, id(x) in inside) for x in said] + [(line, False) for line in outside]
    for kept, run in groupby(sorted(placed, key=lambda each: each[0].number), lambda each: each[1]):
        if not kept:
            party.leave_out([(line.number, line.restored(line.text)) for line, _ in run])


def _parsed(line: Line) -> Statement:
    if isinstance(line, Table):
        return Statement(line, "", "", "", [], rated=2)
    said = statement(line)
    said.signs = own_signs(said)
    return said


class _Builder:
    def __init__(self, party: Party, block: Block) -> None:
        self.party, self.block, self.below = party, block, NOTHING
        self.place = Place(any(x.rated for x in block.said), all(x.line.gap for x in block.said))
        # A whole sheet in a spoiler is only folded away.
        self.is_in_the_open = any(x.rated and not x.line.spoiler for x in block.said)
        self.sealed = 0  # the level of the heading that a section of secrets is under
        self.titled: Line | None = None  # the heading that gives the abilities below it their section
        self.filers = {"heading": self._heading, "abilities": self._abilities, "secret": self._secret}
        self.sheet = sheet = party.begin(block.naming.name, block.line, certain=block.certain)
        sheet.name_in_doubt, sheet.other_names = block.naming.in_doubt, [*block.naming.others]
        sheet.last = max(each.line.last or each.line.number for each in block.said)
        title = block.naming.title
        sheet.hidden = block.hidden or bool(title and _VEILED.search(title.written))
        self.listing = Listing(sheet)
        for each in block.joins:
            sheet.guess(each.line.number, each.line.restored(each.lead or each.line.text), MAY_BE_A_NAME)
        self._enter("")

    def read_all(self) -> None:
        title = self.block.naming.title
        for said, below in pairwise([*self.block.said, NOTHING]):
            self.below = below
            if title and said is title.said:
                for text in title.asides:
                    self.sheet.keep("description", text)
                if title.style.led:
                    self.listing.add(said.entries, said.line)
                    self.place.filled = True
                self._audit(said, 0)
                self._enter("")
                self.place.role, self.place.above = "name", said
            else:
                self.read(said)

    def _enter(self, section: str, *, lasting: bool = True) -> None:
        """A section that is not `lasting` ends with its first paragraph."""
        self.place.section, self.lasting = section, lasting
        self.follower: str | None = None
        self.follower_depth = -1

    def read(self, said: Statement) -> None:
        line, place, sheet = said.line, self.place, self.sheet
        self.sealed = 0 if 0 < line.heading <= self.sealed else self.sealed
        if place.section and self._leaves_section(said):
            self._enter("")
        folded = line.spoiler and self.is_in_the_open
        secret = bool(self.sealed or self.block.hidden or line.secret or folded or place.section == "secrets")
        # Abilities among the secrets stay there, unless the whole character is the Narrator's.
        shut = secret and not sheet.hidden and bool(sheet.name or place.filled)
        place.nested = self.listing.is_nested(line)
        if isinstance(line, Table):
            return self._table(line, secret=secret, shut=shut)
        is_indented = line.depth and not (line.bullet or shut)
        if is_indented and sheet.entries and (more := _ATTRIBUTE.fullmatch(line.text)):
            return _describe(sheet.entries[-1], more[1], line.restored(more[2]))
        judged = verdict((*said.signs, *signs_in_place(said, self.below, place)))
        role, told = judged.role, judged.role in ("prose", "noise") and said.label in ("", *PROSE)
        if shut or (told and (secret or line.spoiler)):
            role = "secret"
        known = len(sheet.entries)
        self.filers.get(role, self._prose)(said, judged)
        self._put_in_section(said, role, sheet.entries[known:])
        if not (role == "abilities" and _is_plain(said)):
            self._audit(said, known)
        sheet.hidden |= secret and role == "abilities"
        place.role, place.above = role, said
        return None

    def _put_in_section(self, said: Statement, role: str, entries: list[ReadAbility]) -> None:
        line, titled = said.line, self.titled
        is_past = titled and not titled.heading and line.gap and self.place.role != "heading"
        if role == "heading":
            is_over_ratings = self.below.rated and (line.heading or line.text[-1] == ":")
            self.titled = line if said.label == "abilities" or is_over_ratings else None
        elif is_past or (said.label and not line.depth):
            self.titled = None
        title = said.lead if said.label == "abilities" else self.titled.text if self.titled else ""
        if entries and (section := line.restored(section_named(title))):
            description = self.sheet.prose["description"]
            description[-1:] = [x for x in description[-1:] if x.strip(" :") != section]
            for entry in entries:
                entry.section = section

    def _leaves_section(self, said: Statement) -> bool:
        line, place = said.line, self.place
        if place.section == "secrets":  # prose stays secret until the sheet plainly goes on
            is_of_a_sheet = said.label not in ("", "detail", "count", *PROSE)
            if line.heading or (is_of_a_sheet and (line.gap or not line.bullet)):
                return True
            if said.rated == len(said.entries) > 0:
                return line.gap and place.above.label != "secrets" if self.lasting else True
            return not self.lasting and (said.label in PROSE or (line.gap and not is_sentence(line.text)))
        if line.heading:
            return place.section not in ("follower", "keyword")
        return not self.lasting and (line.gap or place.section in PROSE) and place.role != "heading"

    def _table(self, table: Table, *, secret: bool, shut: bool) -> None:
        if shut and "character" not in table.header.columns:
            for row in (table, *table.rows):
                self.sheet.keep("secrets", row.text)
                self._audit(Statement(row, "", "", row.text, []), len(self.sheet.entries))
            return
        known = len(self.party.drafts)
        self.sheet = Rows(table, self.party, self.sheet).sheet
        for sheet in (self.sheet, *self.party.drafts[known:]):
            sheet.hidden |= secret
        self.listing, self.place.filled = Listing(self.sheet), bool(self.sheet.entries)
        self.place.role = "table"

    def _heading(self, said: Statement, judged: Verdict) -> None:
        line, label = said.line, said.label
        spaced = self.below.line.gap
        self._enter(label or "strange", lasting=bool(line.heading or spaced))
        if line.heading or line.gap or label not in (*LISTS[:3], "abilities") or "other" in plain(said.lead):
            self.listing = Listing(self.sheet)
        self.listing.outline.clear()
        if not label:
            is_marked = "heading_words" in judged.signs or line.heading or line.text[-1] == ":"
            self._text(said, "description", suggested=not is_marked)

    def _secret(self, said: Statement, judged: Verdict) -> None:
        line, labelled = said.line, said.label == "secrets"
        if labelled or (line.secret and judged.role == "heading"):
            self.sealed = self.sealed or line.heading
            self._enter("secrets", lasting=not (labelled and said.rest))
        if labelled and said.rest and PATTERNS["narrator"].search(said.lead) and not is_sentence(said.lead):
            self.sheet.state("secrets", line.restored(said.rest), line.number)
        elif said.rest or not labelled or is_sentence(line.text):
            self.sheet.state("secrets", line.restored(line.text), line.number)

    def _prose(self, said: Statement, judged: Verdict) -> None:
        line, place, sheet = said.line, self.place, self.sheet
        if not place.filled:
            titled = plain(said.lead) in ("title", "subject")
            other = names_in(said.rest.strip('"'))[0] if titled else subject_of(said.rest)
            sheet.other_names += [other] if other else []
        if said.label in FACTS:
            self.sheet.state(said.label, line.restored(said.rest), line.number)
        elif said.label == "count" or "bookkeeping" in judged.signs:
            sheet.state("description", line.restored(line.text), line.number)
        else:
            names = "names" in judged.signs or ("title" in judged.signs and place.filled and not said.lead)
            kind = place.section if place.section in PROSE else "description"
            self._text(said, kind, suggested=not said.label and (names or "abilities" in judged.rivals))

    def _abilities(self, said: Statement, judged: Verdict) -> None:
        line, place, entries = said.line, self.place, said.entries
        if said.label or (place.section in ("description", "notes", "strange") and said.rated):
            stays = self.follower and (line.depth or (said.label != "follower" and not line.gap))
            if not stays:
                self._enter("")
        label = said.label or place.section
        if said.label in ("flaw", "gear", "follower") and not line.depth:
            self.listing = Listing(self.sheet)
        if said.lead and not said.label and label != "follower":
            entries = self._led(said)
        if judged.rivals or said.rated < len(entries):
            self._own_up(said, entries, judged)
        place.filled = True
        if label == "follower":
            self._follow(said, entries)
        else:
            self.listing.add(entries, line, label, self.follower)
        if said.label in ("flaw", "gear"):
            self.listing.forget_keywords()

    def _own_up(self, said: Statement, entries: list[Phrase], judged: Verdict) -> None:
        """Flag the entries of a line that is not plainly a list of abilities."""
        line, below = said.line, self.below
        in_a_list = line.bullet or said.label in LISTS[:4] or not self.place.rated
        is_over_ratings = len(entries) == 1 and below.rated and not below.line.gap
        is_unsure = judged.rivals or said.label or self.place.section or "heads_a_paragraph" in judged.signs
        for entry in entries:
            is_explained = entry.guesses or entry.members or entry.is_keyword or in_a_list
            if entry.marks and not {"prose", "noise"}.isdisjoint(judged.rivals):
                entry.guesses.append("Read as an ability, though it may be only text.")
            elif entry.bare and not (is_explained or said in self.block.joins):
                if is_over_ratings and "among_ratings" in judged.signs:
                    entry.guesses.append("This may be a heading, or the first half of the name below it.")
                elif is_unsure:
                    entry.unlisted = True

    def _led(self, said: Statement) -> list[Phrase]:
        """Unknown words before a colon lead up to a list, head one, or begin an ability's name."""
        lead, entries = said.lead, said.entries
        around = (self.place.above, self.below)
        among_labels = any(x.lead not in ("", lead) and x.rated for x in around)
        labels = among_labels or (" " in lead and lead.split()[-1].islower())
        if is_name(lead) and ((len(entries) < 2 and not labels) or any(":" in x.name for x in entries)):
            return read_entries(said.line.text)
        if len(entries) == 1 and is_name(lead):
            entries[0].remark(lead)
            return entries
        heads = not WORDS["lists"].isdisjoint(plain(lead).split())
        if heads or not is_name(lead) or mostly_lower(lead, at_least=1):
            self.sheet.keep("description", lead)
            self.sheet.other_names += filter(None, [subject_of(lead)])
            return entries
        doubt = "Read as an unrated keyword over its list, though it may be a heading or another character."
        return [Phrase(lead, text=lead, members=entries, guesses=[doubt])]

    def _follow(self, said: Statement, entries: list[Phrase]) -> None:
        """Among the followers, a name without a rating is one whose abilities come next."""
        line = said.line
        if said.label:
            said = statement(Line(line.number, said.rest))
            entries = said.entries
        if line.depth <= self.follower_depth:
            self.follower, self.follower_depth = None, -1
        is_a_list = said.rated or len(entries) > 2 or any(each.garbled for each in entries)
        if not (is_a_list or (self.follower and line.bullet)):
            self._enter("follower", lasting=bool(line.heading) or (self.lasting and line is said.line))
            self.follower = line.restored(said.line.text.rstrip(": "))
            self.follower_depth = line.depth if line.bullet else -1
            self.sheet.followers[self.follower], self.listing = line.number, Listing(self.sheet)
        elif said.lead and not self.follower:
            self.listing.add(entries, line, "", line.restored(said.lead))
        elif not self.follower and entries and entries[-1].bare and entries[-1].members and said.rated == 1:
            self.listing.add(entries[-1].members, line, "", ", ".join(each.name for each in entries))
        else:
            for entry in entries if not (self.follower or self.listing.is_nested(line)) else ():
                entry.remark("A follower")
            self.listing.add(entries, line, "", self.follower)

    def _text(self, said: Statement, kind: str, *, suggested: bool) -> None:
        """Keep a line as text, picking out ratings that a sentence plainly names and suggesting names."""
        line, sheet, text = said.line, self.sheet, said.line.restored(said.line.text)
        mentions = list(ratings_in(text))
        sheet.keep(kind, text)
        told = kind == "description" and not (said.label or said.lead) and any(x.plain for x in mentions)
        a_list, known = sum(x.plain for x in mentions) > 1, {x.name for x in sheet.entries} if told else ()
        for each in mentions if told else ():
            if (each.plain or (a_list and each.name[:1].isupper())) and each.name not in known:
                written, why = f"{each.name} {each.written}", PICKED_OUT
                sheet.add(ReadAbility(each.name, each.rating, line=line.number, text=written, guesses=[why]))
        if suggested and not mentions:
            names = [(line.restored(each.name), None) for each in said.entries if is_name(each.name)]
            sheet.suggest(line.number, text, names)

    def _audit(self, said: Statement, known: int) -> None:
        """Whatever became of a line, any rating in it that no new ability accounts for is a doubt."""
        if not _NUMBER.search(said.line.text):
            return
        line, added = said.line, self.sheet.entries[known:]
        marks = (mark for entry in added if isinstance(entry, Phrase) for mark in entry.marks)
        taken = {entry.rating for entry in added} | {mark.rating for mark in marks}
        text = re.sub(r"\d+", "", said.rest, count=1) if said.label in (*NUMBERS, "count") else line.text
        if self.sheet.name and text.endswith(self.sheet.name):
            text = re.sub(r"\(\d+\)$", "", text)  # how many they are
        if left := [(each.name, each.rating) for each in ratings_in(text) if each.rating not in taken]:
            self.sheet.suggest(line.number, line.restored(line.text), left)


def _is_plain(said: Statement) -> bool:
    """Whether a line is names with one mark each, and holds no other number."""
    marks = [len(each.marks) for each in said.entries]
    return marks == [1] * said.rated and len(_NUMBER.findall(said.line.text)) == said.rated


def _describe(entry: ReadAbility, attribute: str, value: str) -> None:
    if attribute == "Under":
        entry.under_name = value
    elif attribute == "Section":
        entry.section = value
    elif attribute == "Rating" and (mark := only_mark(value)):
        entry.rating = mark.bonus if mark.rating is None else mark.rating
    else:
        entry.remark(value)
