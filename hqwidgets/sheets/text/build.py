"""Files each line on a sheet by its role, and owns up wherever that was a close call."""

import re
from collections import deque
from dataclasses import replace
from itertools import islice

from ..draft import FACTS, NUMBERS, PROSE, ReadAbility
from ..party import Party
from ..rows import Rows
from ..tables import Table, with_tables
from ..vocabulary import LISTS, PATTERNS, WORDS, plain
from .grammar import Phrase, Statement, is_name, is_sentence, mostly_lower, read_entries, statement
from .lines import Line
from .listing import Listing
from .marks import only_mark, ratings_in
from .names import names_in, subject_of
from .roles import Verdict, verdict
from .signs import Place, merit_of, signs_of, style_is_led, style_of
from .wrapping import unwrapped

MAY_BE_A_NAME = "Read as part of this sheet. If it names another character, put “Name:” before it."
_AROUND = "This seems to be part of the page or message around the sheet."
_LOOK_AHEAD = 12
_NUMBER = re.compile(r"\d+(?:[WMwm]\d?)?")
_PLAIN_MERIT = 2  # what a title needs, and must lead any other by, to be the name without a doubt
#: Indented under an ability, these say more about it.
_ATTRIBUTE = re.compile(r"(Note|Under|Rating): (.+)")


def read_lines(lines: list[Line], party: Party, start: int | None = None) -> None:
    """Read lines into a party. Told where they `start`, they are one character's."""
    builder = _Builder(
        party, Place.at_start(lines, told=start is not None), start or (lines[0].number if lines else 1)
    )
    parsed = (
        Statement(line, "", "", "", [], rated=2) if isinstance(line, Table) else statement(line)
        for line in unwrapped(with_tables(lines, party))
    )
    builder.ahead += islice(parsed, _LOOK_AHEAD)
    while builder.ahead:
        builder.ahead += islice(parsed, 1)
        builder.read(builder.ahead.popleft())
    builder.sheet.certain |= start is not None and party.in_turn


class _Builder:
    def __init__(self, party: Party, place: Place, start: int) -> None:
        self.party, self.place, self.ahead = party, place, deque[Statement]()
        self.sealed = 0  # the level of the heading that a section of secrets is under
        self.filers = {"name": self._name, "heading": self._heading, "abilities": self._abilities}
        self.filers |= {"prose": self._prose, "secret": self._secret, "noise": self._noise}
        self._begin(start)

    def _begin(self, number: int) -> None:
        if self.place.filled and self.place.style:
            self.place.styles.add(self.place.style)
        self.sheet = self.party.begin("", number)
        self.listing, self.place.labels = Listing(self.sheet), set()
        self.place.filled = self.place.grouped = False
        self._enter("")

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
        secret = bool(self.sealed or line.secret or place.section == "secrets")
        # Abilities among the secrets stay there, unless the whole character is the Narrator's.
        shut = secret and not sheet.hidden and bool(place.title or place.filled)
        place.nested = self.listing.is_nested(line)
        if isinstance(line, Table):
            return self._table(line, secret=secret, shut=shut)
        if (
            line.depth
            and not (line.bullet or shut)
            and sheet.entries
            and (more := _ATTRIBUTE.fullmatch(line.text))
        ):
            return _describe(sheet.entries[-1], more[1], line.restored(more[2]))
        judged = verdict(signs_of(said, self.ahead, place))
        role = judged.role
        if line.spoiler and role == "prose" and said.label in ("", *PROSE):
            role = "secret"
        if secret and (role == "prose" or (shut and not (role == "name" and place.filled))):
            role = "secret" if said.label in ("", *PROSE) or shut else role
        if "name" in judged.rivals and place.filled and role != "secret":
            sheet.guess(line.number, line.restored(said.lead or line.text), MAY_BE_A_NAME)
        if (
            "lesser_name" in judged.signs
            and role not in ("noise", "name")
            and not (secret or line.bullet or "field" in judged.signs)
        ):
            self._rival_name(said)
        known = len(sheet.entries)
        self.filers[role](said, judged)
        if role != "noise" and not (role == "abilities" and _is_plain(said)):
            self._audit(said, known if self.sheet is sheet else 0)
        self.sheet.hidden |= secret and role in ("name", "abilities")
        if said.label not in ("", "detail", "count", "name"):
            place.labels.add(plain(said.lead))
        place.role, place.above = role, said
        return None

    def _leaves_section(self, said: Statement) -> bool:
        line, place = said.line, self.place
        if place.section == "secrets":  # prose stays secret until the sheet plainly goes on
            if line.heading or (
                said.label not in ("", "detail", "count", *PROSE) and (line.gap or not line.bullet)
            ):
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

    def _name(self, said: Statement, judged: Verdict) -> None:
        line, place, old = said.line, self.place, self.sheet
        title, _, beside = (
            said.rest.partition("\t")
            if said.label
            else (said.lead if style_is_led(said) else line.text, "", "")
        )
        name, *others = map(line.restored, [title.rstrip(",;")] if said.label else names_in(title))
        merit, followed = merit_of(said, self.ahead, place), place.filled
        passed_over = [] if followed else [*filter(None, [old.name]), *old.other_names]
        close = not followed and place.title is not None and merit - place.merit < _PLAIN_MERIT
        old.certain &= line.heading == 1 or bool(said.label and place.title and place.title.label)
        if not place.told and (followed or old.certain or not (said.label or place.labels)):
            if not (followed or old.certain):
                old.entries.clear()  # any were picked out of the text above, which is left unread
            if old.certain or old.name or old.entries or any(old.prose.values()):
                self._begin(line.number)
        elif old.name not in ("", name):
            old.keep("description", old.name)
        sheet = self.sheet
        sheet.name, sheet.line = name, sheet.line if place.told else line.number
        sheet.certain = line.heading == 1 or bool(said.label)
        sheet.other_names = [*others, *([title] if others else []), *passed_over]
        repeats = followed and not {"marked_like_the_name", "labels_repeat", "set_like_the_name"}.isdisjoint(
            judged.signs
        )
        stated = said.label or place.told or line.literal is not None
        plainly = (merit >= _PLAIN_MERIT or (repeats and merit >= 0)) and not (
            others or close or judged.rivals
        )
        sheet.name_in_doubt = not (stated or plainly)
        place.title, place.merit, place.style = said, merit, style_of(said, self.ahead)
        self._enter("")
        for text in (*others, beside):
            sheet.keep("description", text)
        if style_is_led(said):
            self.listing.add(said.entries, line)
            place.filled = True

    def _rival_name(self, said: Statement) -> None:
        """Note a title that lost to the name, and doubt the name if that was close."""
        place, sheet = self.place, self.sheet
        if place.section not in LISTS:
            sheet.other_names += names_in(
                said.line.restored(said.lead if style_is_led(said) else said.line.text)
            )[:1]
            merit = merit_of(said, self.ahead, place)
            close = merit > place.merit - _PLAIN_MERIT or (said.line.gap and merit >= -1 and not said.rated)
            title = place.title
            stated = place.told or title is None or title.label or title.line.literal is not None
            sheet.name_in_doubt |= close and not stated

    def _heading(self, said: Statement, judged: Verdict) -> None:
        line, label = said.line, said.label
        spaced = bool(self.ahead) and self.ahead[0].line.gap
        self._enter(label or "strange", lasting=bool(line.heading or spaced))
        if line.heading or line.gap or label not in (*LISTS[:3], "abilities") or "other" in plain(said.lead):
            self.listing = Listing(self.sheet)
        self.listing.outline.clear()
        if not label:
            self.place.grouped |= self.place.filled and not line.heading and line.text[-1] != ":"
            self._text(
                said,
                "description",
                suggested="heading_words" not in judged.signs and not (line.heading or line.text[-1] == ":"),
            )

    def _secret(self, said: Statement, judged: Verdict) -> None:
        line, labelled = said.line, said.label == "secrets"
        if labelled or (line.secret and judged.role in ("heading", "name")):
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
            sheet.other_names += (
                names_in(said.rest.strip('"'))[:1] if titled else filter(None, [subject_of(said.rest)])
            )
        if said.label in FACTS:
            self.sheet.state(said.label, line.restored(said.rest), line.number)
        elif said.label == "count" or "bookkeeping" in judged.signs:
            sheet.state("description", line.restored(line.text), line.number)
        else:
            sheet.certain &= bool(said.label) or not place.rated
            names = "names" in judged.signs or ("title" in judged.signs and place.filled and not said.lead)
            kind = place.section if place.section in PROSE else "description"
            self._text(said, kind, suggested=not said.label and (names or "abilities" in judged.rivals))

    def _noise(self, said: Statement, judged: Verdict) -> None:
        line, place, unread = said.line, self.place, self.sheet.unread
        if place.role == "noise" and unread and len(unread[-1].text) < 2_000:
            unread[-1] = replace(unread[-1], text=f"{unread[-1].text}\n{line.text}")
        else:
            self.sheet.skip(line.number, line.text, _AROUND)
        place.in_a_menu = bool(
            "in_a_menu" in judged.signs or line.heading or line.aside or "contents" in line.text.lower()
        )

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
        place.grouped |= "heads_a_paragraph" in judged.signs
        if label == "follower":
            self._follow(said, entries)
        else:
            self.listing.add(entries, line, label, self.follower)
        if said.label in ("flaw", "gear"):
            self.listing.forget_keywords()

    def _own_up(self, said: Statement, entries: list[Phrase], judged: Verdict) -> None:
        """Flag the entries of a line that is not plainly a list of abilities."""
        line, below = said.line, self.ahead[0] if self.ahead else None
        in_a_list = line.bullet or said.label in LISTS[:4] or not self.place.rated
        for entry in entries:
            if entry.marks and not {"prose", "noise"}.isdisjoint(judged.rivals):
                entry.guesses.append("Read as an ability, though it may be only text.")
            elif entry.bare and not (
                entry.guesses or entry.members or entry.is_keyword or "name" in judged.rivals
            ):
                if (
                    "among_ratings" in judged.signs
                    and len(entries) == 1
                    and not in_a_list
                    and below
                    and below.rated
                    and not below.line.gap
                ):
                    entry.guesses.append("This may be a heading, or the first half of the name below it.")
                elif (
                    judged.rivals or said.label or self.place.section or "heads_a_paragraph" in judged.signs
                ) and not in_a_list:
                    entry.unlisted = True

    def _led(self, said: Statement) -> list[Phrase]:
        """Unknown words before a colon lead up to a list, head one, or begin an ability's name."""
        lead, entries = said.lead, said.entries
        around = (self.place.above, *islice(self.ahead, 1))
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
        self.place.grouped = True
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
        if not (
            said.rated
            or (self.follower and line.bullet)
            or len(entries) > 2
            or any(x.garbled for x in entries)
        ):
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
                entry = ReadAbility(
                    each.name, each.rating, line=line.number, text=f"{each.name} {each.written}"
                )
                entry.guesses.append("Picked out of a sentence.")
                sheet.add(entry)
        if suggested and not mentions:
            sheet.suggest(
                line.number, text, [(line.restored(x.name), None) for x in said.entries if is_name(x.name)]
            )

    def _audit(self, said: Statement, known: int) -> None:
        """Whatever became of a line, any rating in it that no new ability accounts for is a doubt."""
        if not _NUMBER.search(said.line.text):
            return
        line, added = said.line, self.sheet.entries[known:]
        taken = {x.rating for x in added} | {
            y.rating for x in added if isinstance(x, Phrase) for y in x.marks
        }
        text = re.sub(r"\d+", "", said.rest, count=1) if said.label in (*NUMBERS, "count") else line.text
        text = re.sub(r"\(\d+\)$", "", text) if said is self.place.title else text  # how many they are
        if left := [(each.name, each.rating) for each in ratings_in(text) if each.rating not in taken]:
            self.sheet.suggest(line.number, line.restored(line.text), left)


def _is_plain(said: Statement) -> bool:
    """Whether a line is names with one mark each, and holds no other number."""
    marks = [len(each.marks) for each in said.entries]
    return marks == [1] * said.rated and len(_NUMBER.findall(said.line.text)) == said.rated


def _describe(entry: ReadAbility, attribute: str, value: str) -> None:
    if attribute == "Under":
        entry.under_name = value
    elif attribute == "Rating" and (mark := only_mark(value)):
        entry.rating = mark.bonus if mark.rating is None else mark.rating
    else:
        entry.remark(value)
