"""The rows under a table's header, read into drafts."""

from __future__ import annotations

import re
from unicodedata import normalize

from .draft import FACTS, PROSE, ReadAbility, ReadSheet
from .headers import Header
from .party import Party
from .text.entries import apply_tag, split_entries, tag_of
from .text.listing import Listing, Section
from .text.marks import only_mark
from .text.markup import Line
from .text.words import BARE_LABELS, label_of, plain, word_set

_NOTHING = word_set("none null nan n-a na no false 0 non nein") | {""}


class Rows:
    """Reads the rows under one header."""

    def __init__(self, header: Header, party: Party, draft: ReadSheet, named: dict[str, ReadSheet]) -> None:
        self.header, self.party, self.draft, self.named = header, party, draft, named
        self.nearest: ReadAbility | None = None
        # Where no column says what kind an ability is, people say it in the name, or in a row over a group.
        listed = not header.wide or "ability" in header.columns
        self.informal = listed and not header.columns.keys() & {"type", "flaw", "category"}
        self.group = ""

    def read(self, row: Line) -> None:
        filled = list(filter(None, row.cells))
        if (
            len(filled) == 2
            and label_of(filled[0]) == "points"
            and not self.header.wide
            and "character" not in self.header.columns
        ):
            self.draft.state("points", filled[1], row.number)  # in whichever columns
            return
        cells = dict(enumerate(row.cells))
        given = {kind: cells.get(index, "") for kind, index in self.header.columns.items()}
        others = [(head, cells[index]) for index, head in self.header.others.items() if cells.get(index)]
        if given.get("character"):
            self._turn_to(given["character"], row)
        if plain(given.get("points", "")) not in _NOTHING - {"0"}:
            self.draft.state("points", given["points"], row.number)
        if not self.header.wide:
            beyond = row.cells[max(*self.header.columns.values(), *self.header.others, 0) + 1 :]
            extra = [f"{head}: {cell}" for head, cell in others] + list(filter(None, beyond))
            self._ability(given, row, extra)
        elif self.informal and not others and _heads_a_group(given["ability"]):
            self.group = tag_of(given["ability"])
        elif row.gap:
            self.group = ""
        for head, cell in others if self.header.wide else ():
            if "ability" in given:
                self._turn_to(head, row)
            if any(map(str.isalnum, cell)):
                rating = "" if cell.lower() in ("x", "yes") else cell
                self._ability({"ability": head} | given | {"rating": rating}, row, [])

    def _turn_to(self, name: str, row: Line) -> None:
        key = " ".join(normalize("NFKC", name).split()).casefold().rstrip(".")
        if key not in self.named:
            self.named[key] = self.party.begin(name, row.number, certain=True)
        if self.named[key] is not self.draft:
            self.draft, self.nearest = self.named[key], None
            self.group = self.group if self.header.wide else ""

    def _ability(self, given: dict[str, str], row: Line, extra: list[str]) -> None:
        name, written = given.get("ability", ""), given.get("rating", "")
        if not name and written and given.get("keyword"):
            name, given = given["keyword"], given | {"keyword": "yes"}
        elif not name and self.informal and _heads_a_group(given.get("keyword", "")):
            name = given["keyword"]
        fact = label_of(name or given.get("type", ""))
        listed = [] if written else split_entries(name)  # one cell may hold a whole list
        if fact in FACTS and not name:
            self.draft.state(fact, given.get("note", ""), row.number)
        elif fact == "points" and written and not given.get("type"):
            self.draft.state("points", written, row.number)
        elif self.informal and fact == "detail" and written:
            self.draft.state("description", f"{name}: {written}", row.number)
        elif self.informal and fact and fact in PROSE and written and not only_mark(written):
            self.draft.state(fact, written, row.number)
        elif self.informal and not written and _heads_a_group(name):
            self.group = tag_of(name)
        elif not name:
            if extra or any(cell for kind, cell in given.items() if kind not in ("character", "points")):
                self.draft.skip(row.number, row.text, "This row names no ability.")
        elif sum(not each.bare for each in listed) > 1:
            Listing(self.draft).add(listed, row, Section(), labelled=True)
            for remark in filter(None, (*extra, given.get("note"))):
                self.draft.state("description", remark, row.number)
        else:
            entry = ReadAbility(
                name.lstrip("↳⤷└├─ ") or name, note=given.get("note", ""), line=row.number, text=row.text
            )
            self._rate(entry, given)
            self._describe(entry, given)
            if self.informal:
                self._describe_informally(entry, row)
            for remark in extra:
                entry.remark(remark)
            if self.draft.add(entry) and entry.rating is not None and not (entry.under_name or entry.under):
                self.nearest = entry

    def _rate(self, entry: ReadAbility, given: dict[str, str]) -> None:
        written = _number(given.get("rating", ""))
        if (masteries := _number(given.get("masteries", ""))).strip("0") and written.isdigit():
            written += "W" + masteries.upper().lstrip("WM")
        if "rating" not in given and "bonus" not in given:
            parts = split_entries(entry.name)
            if len(parts) == 1 and not parts[0].bare:
                entry.name, written = parts[0].name, entry.name.removeprefix(parts[0].name)
        if plain(written) not in _NOTHING - {"0"}:
            read = split_entries(f"Rated {written}")[0]
            entry.rating, entry.bonus = read.rating, read.bonus
            entry.remark(read.note)
            entry.guesses += (
                [f"Left unrated: “{written[:40]}” is not a rating."] if read.bare else read.guesses
            )
            entry.unrated = read.bare
            if not read.bare and read.name != "Rated":
                entry.guesses.append(f"Took the rating from “{written[:40]}”.")
            if "bonus" in given and read.rating is None and (read.bonus or 0) < 0:
                entry.rating, entry.bonus = read.bonus, None
        bonus = _number(given.get("bonus", ""))
        if re.fullmatch(r"[+-]?[0-9]{1,4}", bonus):
            entry.bonus = int(bonus) if int(bonus) or given.get("keyword") else None
        elif plain(bonus) not in _NOTHING:
            entry.guesses.append(f"Left out “{bonus[:40]}”, which is not a bonus.")

    def _describe(self, entry: ReadAbility, given: dict[str, str]) -> None:
        for word in f"{given.get('category', '')},{given.get('type', '')}".split(","):
            apply_tag(entry, tag_of(word))
            if not tag_of(word) and plain(word) not in _NOTHING | {"ability", "breakout"}:
                entry.remark(word.strip())
        entry.flaw |= plain(given.get("flaw", "")) not in _NOTHING
        entry.checked = plain(given.get("checked", "")) not in _NOTHING
        entry.follower = given.get("follower", "").strip("—–-") and given["follower"]
        keyword = given.get("keyword", "")
        if plain(keyword) in ("yes", "true", "x"):
            entry.is_keyword = True
        elif keyword.strip("—–-") and keyword.lower() not in ("no", "false", "n/a", "na", "null", "none"):
            entry.under_name = keyword
            # A spreadsheet turns a typed "+3" into 3.
            if entry.bonus is None and "bonus" not in given and 0 < (entry.rating or 0) < 6:
                entry.rating, entry.bonus = None, entry.rating
                entry.guesses = [f"Read {entry.bonus} as a bonus to {keyword}."]
        elif entry.bonus is not None and self.nearest:
            adds_up = entry.rating in (None, (self.nearest.rating or 0) + entry.bonus)
            entry.under = self.nearest if adds_up else None

    def _describe_informally(self, entry: ReadAbility, row: Line) -> None:
        entry.name = entry.name.lstrip("-–•* ") or entry.name
        name, _, aside = entry.name.removesuffix(")").rpartition(" (")
        if name and tag_of(aside):
            entry.name = name
        self.group = "" if row.gap else self.group
        for tag in (tag_of(aside) if name else "", tag_of(entry.note), self.group):
            apply_tag(entry, tag if tag != "keyword" or entry.bonus is None else "")


def _heads_a_group(name: str) -> bool:
    return bool(tag_of(name)) or plain(name) in BARE_LABELS


def _number(cell: str) -> str:
    """A number without the decimals that a spreadsheet gives it."""
    return re.sub(r"(?<=\d)[.,]0+$", "", cell[:200].replace("−", "-").lstrip("'"))
