"""The rows under a table's header, read onto sheets."""

import re
from functools import lru_cache
from itertools import zip_longest
from unicodedata import normalize

from .draft import FACTS, NUMBERS, PROSE, ReadAbility, ReadSheet
from .party import Party
from .reading import Doubt
from .tables import Table, lists_abilities
from .text.grammar import Phrase, read_entries
from .text.lines import Line
from .text.listing import Listing
from .text.marks import has_mark, only_mark
from .vocabulary import LISTS, WORDS, column_of, label_of, plain, section_named, split_secret, tag_of

_NOTHING = WORDS["nothing"] | {""}
_YES = ("yes", "y", "true", "x", "1")
_TICKS = {*_YES, *_NOTHING, "0", "n", "oui", "ja", "used", "checked"}
_NO_KEYWORD = ("no", "false", "n/a", "na", "nan", "null", "none")
_OPEN = ("description", "detail", "count")  # any other column may hold what is not for the whole table
_SUMS = ("total", "final", "current")


class TwoWays(Doubt):
    """The doubt over a table that could be read the other way round."""


class Rows:
    """Reads a table. `sheet` is the one that the last row was about."""

    def __init__(self, table: Table, party: Party, sheet: ReadSheet) -> None:
        self.header, self.party, self.sheet = table.header, party, sheet
        self.nearest: ReadAbility | None = None
        # Where no column says what kind an ability is, people say it in the name, or in a row over a group.
        columns = table.header.columns
        self.informal = "ability" in columns and columns.keys().isdisjoint({"type", "flaw", "category"})
        self.group, self.heads = "", table.cells
        self.are_flaws = "ability" in columns and label_of(self.heads[columns["ability"]]) == "flaw"
        if table.header.is_a_guess:
            way, head = ("character", "Ability") if "character" in columns else ("ability", "Character")
            why = f"Read with a row for each {way}. If that is wrong, head the names’ column “{head}”."
            party.guesses.append(TwoWays(table.number, table.text, why))
        for row in table.rows:
            self._row(row)

    def _audit(self, entry: ReadAbility, row: Line) -> None:
        """Any other cell that could have been the rating is a doubt, unless the heads name the sum."""
        columns = self.header.columns
        if only_mark(entry.name):
            entry.guesses.append("Its name looks like a rating, so the columns may have slipped.")
        names_the_sum = "rating" in columns and plain(self.heads[columns["rating"]]).split()[0] in _SUMS
        if self.header.wide or names_the_sum:
            return
        numbers = {*row.unseen, *map(columns.get, ("rating", "bonus", "masteries", "points", "xp"))}
        for at, (head, cell) in enumerate(zip_longest(self.heads, row.cells, fillvalue="")):
            mark = None if at in numbers else only_mark(cell)
            differs = mark and mark.rating not in (None, entry.rating)
            if mark and differs and (mark.sure or column_of(head) == "rating" or entry.bare):
                entry.guesses.append(f"Did not take the number in column {at + 1} as the rating.")

    def _row(self, row: Line) -> None:
        header, cells, filled = self.header, dict(enumerate(row.cells)), list(filter(None, row.cells))
        by_column = header.wide and "ability" in header.columns  # a column is a character
        unclaimed = set() if by_column else cells.keys() - {*header.columns.values()}
        asides = {header.columns.get("note"), *unclaimed}
        unseen = [cells.pop(at) for at in sorted(row.unseen) if at in asides and cells.get(at)]
        given = {kind: cells.get(index, "") for kind, index in header.columns.items()}
        heads = dict(enumerate(self.heads))
        # Every cell that no known column takes is kept, so that none goes missing.
        taken = {*header.columns.values(), *header.pairs, *(at + 1 for at in header.pairs)}
        others = [(heads.get(at, ""), cell) for at, cell in cells.items() if cell and at not in taken]
        for flag, meaning in (("flaw", "a flaw"), ("checked", "checked")):
            said = given.get(flag, "")
            if any(map(str.isalnum, said)) and plain(said) not in _TICKS and label_of(said) != flag:
                advice = f"This column takes yes or no, for whether the row is {meaning}."
                self.sheet.skip(row.number, given.pop(flag), advice)
        self.group = "" if row.gap else self.group
        names = (given.get("ability") or filled[0], given.get("character", "")) if filled else ()
        if not given.get("type") and any(plain(each.partition("(")[0]) in WORDS["totals"] for each in names):
            return self.sheet.skip(row.number, row.text, "This seems to add up the rows above.")
        is_about_one = not (header.wide or given.get("type") or "character" in given)
        if len(filled) == 2 and label_of(filled[0]) in NUMBERS and is_about_one:
            return self.sheet.state(label_of(filled[0]), filled[1], row.number)  # in whichever columns
        if given.get("character"):
            self._turn_to(given["character"], row)
        self.sheet.hidden |= plain(given.pop("is_hero", "yes")) in ("false", "no", "0")
        self.sheet.keep("secrets", "\t".join(unseen))
        if plain(given.get("secrets", "")) in _YES and given.get("ability"):  # a column headed "Secret?"
            return self.sheet.keep("secrets", f"{given['ability']} {given.get('rating', '')}".strip())
        if row.secret and (by_column or (self.sheet.entries and not self.sheet.hidden)):
            return self.sheet.keep("secrets", row.text)
        self.sheet.hidden |= row.secret
        for fact in ("points", "xp", "secrets"):
            if plain(value := given.pop(fact, "")) not in _NOTHING:
                about = f"{given['ability']}: " if fact == "secrets" and given.get("ability") else ""
                self.sheet.state(fact, about + value, row.number)
        if not header.wide:
            return self._ability(given, row, [f"{head}: {cell}" if head else cell for head, cell in others])
        if self.informal and not others and _heads_a_group(given["ability"]):
            self.group = given["ability"]
        elif not any(head for head, _ in others) and given.get("ability"):
            self.sheet.skip(row.number, row.text, "Nobody has a rating in this row.")
        if "ability" not in given:
            self.sheet.keep("notes", self._open(given.pop("note", "")))
        for at in (each for each in header.pairs if cells.get(each) or cells.get(each + 1)):
            kind = column_of(heads[at]) if column_of(heads[at]) in ("flaw", "keyword") else ""
            self._ability(
                {"ability": cells.get(at, ""), "rating": cells.get(at + 1, ""), "type": kind}, row, []
            )
        for head, cell in others:
            if not head:
                self.sheet.skip(row.number, cell, "Nothing heads this cell’s column.")
                continue
            if "ability" in given:
                self._turn_to(head, row)
                self.sheet.hidden |= any(header.others.get(at) == head for at in row.unseen)
            cell, label = self._open(cell), label_of(head)
            is_a_list = (label and not header.others and cell[:1].isalpha()) or lists_abilities(cell)
            if "ability" not in given and label in ("", *LISTS) and is_a_list:
                rated = "" if has_mark(cell) or not has_mark(head) else head[head.find("(") :]  # "Best (15)"
                Listing(self.sheet).add(read_entries(f"{cell} {rated}".strip()), row, label)
            elif not header.others and cell and not only_mark(cell):  # beside cells that name their abilities
                self.sheet.keep("description" if label in _OPEN else "notes", f"{head}: {cell}")
            elif any(map(str.isalnum, cell)):
                rating = "" if cell.lower() in ("x", "yes") else cell
                self._ability({"ability": head} | given | {"rating": rating}, row, [])
        return None

    def _open(self, cell: str) -> str:
        """A cell without whatever it labels for the Narrator, which goes to the secrets."""
        shown, secret = split_secret(cell)
        self.sheet.keep("secrets", secret)
        return shown

    def _turn_to(self, name: str, row: Line) -> None:
        if (sheet := self.party.named(name, row.number)) is not self.sheet:
            self.sheet, self.nearest = sheet, None
            sheet.hidden |= label_of(name) == "secrets"  # a row of notes, in a table that was read sideways
            self.group = self.group if self.header.wide else ""

    def _ability(self, given: dict[str, str], row: Line, extra: list[str]) -> None:
        name, written, sheet = given.get("ability", ""), given.get("rating", ""), self.sheet
        keyword = given.get("keyword")
        if not name and keyword and (written or (self.informal and _heads_a_group(keyword))):
            name, given = keyword, given | {"keyword": "yes"}
        fact, typed = label_of(name or given.get("type", "")), bool(name and given.get("type"))
        listed = [] if written or typed else read_entries(name)  # one cell may hold a whole list
        if fact in FACTS and not name:
            sheet.state(fact, given.get("note", ""), row.number)
        elif fact == "secrets" and not (written or typed) and (said := [given.get("note"), *extra]) != [""]:
            sheet.state(fact, " ".join(filter(None, said)), row.number)
        elif written and not typed and (fact in NUMBERS or (fact in PROSE and not only_mark(written))):
            sheet.state(fact, written, row.number)
        elif written and not typed and (fact == "count" or (fact == "detail" and not only_mark(written))):
            sheet.state("description", f"{name}: {written}", row.number)
        elif self.informal and not written and _heads_a_group(name):
            self.group = name
        elif not name:
            if extra or any(cell for kind, cell in given.items() if kind != "character"):
                sheet.skip(row.number, row.text, "This row names no ability.")
        elif sum(not each.bare for each in listed) > 1:
            Listing(sheet).add(listed, row)
            for remark in (*extra, keyword or "", given.get("note", "")):
                sheet.keep("notes", remark)
        else:
            note, secret = split_secret(written_note := given.get("note", ""))
            if re.fullmatch("“.*”", written_note, re.DOTALL) and split_secret(written_note[1:-1])[1]:
                note, secret = written_note[1:-1], ""  # as it is exported, where it only looks like a secret
            sheet.keep("secrets", secret and f"{name}: {secret}")
            entry = ReadAbility(name.lstrip("↳⤷└├─ ") or name, note=note, line=row.number, text=row.text)
            self._rate(entry, given)
            self._describe(entry, given)
            self._place(entry, given)
            self._audit(entry, row)
            for remark in extra:
                entry.remark(remark)
            if sheet.add(entry) and entry.rating is not None and not (entry.under_name or entry.under):
                self.nearest = entry

    def _rate(self, entry: ReadAbility, given: dict[str, str]) -> None:
        written, bonus = _number(given.get("rating", "")), _number(given.get("bonus", ""))
        if (masteries := _number(given.get("masteries", ""))).strip("0-–—") and written.isdigit():
            written += "W" + masteries.upper().lstrip("WM")
        if "rating" not in given and "bonus" not in given:
            parts = read_entries(entry.name)
            if len(parts) == 1 and not parts[0].bare:
                entry.name, written = parts[0].name, entry.name.removeprefix(parts[0].name)
        if plain(written) not in _NOTHING:
            read, *more = _rated(written)
            # "+3 to cudgel" adds to something else than a keyword.
            entry.unrated = read.bare or (read.rating is None and bool(read.trailing))
            if entry.unrated:
                entry.remark(written)
                entry.guesses.append(f"Left unrated: “{written[:40]}” is not a rating.")
            else:
                entry.rating, entry.bonus, entry.guesses = read.rating, read.bonus, [*read.guesses]
                entry.remark(read.note)
                if more or read.name != "Rated" or read.trailing:
                    entry.guesses.append(f"Took the rating from “{written[:40]}”.")
            if "bonus" in given and entry.rating is None and (entry.bonus or 0) < 0:
                entry.rating, entry.bonus = entry.bonus, None
        if re.fullmatch(r"[+-]?[0-9]{1,4}", bonus):
            entry.bonus = int(bonus) if int(bonus) or given.get("keyword") else None
        elif plain(bonus) not in _NOTHING:
            entry.guesses.append(f"Left out “{bonus[:40]}”, which is not a bonus.")

    def _describe(self, entry: ReadAbility, given: dict[str, str]) -> None:
        words = f"{given.get('category', '')},{given.get('type', '')}".split(",")
        entry.tag(*words)
        for word in words:
            if not tag_of(word) and plain(word) not in _NOTHING:
                entry.remark(word.strip())
        entry.flaw |= self.are_flaws or plain(given.get("flaw", "")) not in _NOTHING | {"0"}
        entry.checked = plain(given.get("checked", "")) not in _NOTHING | {"0"}
        entry.follower = given.get("follower", "").strip("—–-") and given["follower"]
        entry.section = given.get("section") or section_named(self.group)
        if self.informal:
            entry.name = entry.name.lstrip("-–•* ") or entry.name
            after = re.fullmatch(r"(.+) \((.+)\)", entry.name[:300])
            before = re.fullmatch(r"([^:]+): (.+)", entry.name)
            aside = after[2] if after else before[1] if before else ""
            if tag_of(aside):
                entry.name = entry.name.removesuffix(f" ({aside})").removeprefix(f"{aside}: ")
            entry.tag(aside, entry.note, self.group)
            entry.is_keyword &= entry.bonus is None

    def _place(self, entry: ReadAbility, given: dict[str, str]) -> None:
        keyword = given.get("keyword", "")
        if plain(keyword) in ("yes", "true", "x"):
            entry.is_keyword = True
        elif keyword.strip("—–-") and keyword.lower() not in _NO_KEYWORD:
            entry.under_name = keyword
            # A spreadsheet turns a typed "+3" into 3.
            if entry.bonus is None and "bonus" not in given and 0 < (entry.rating or 0) < 6:
                entry.rating, entry.bonus = None, entry.rating
                entry.guesses = [f"Read {entry.bonus} as a bonus to {keyword}."]
        elif entry.bonus is not None and self.nearest:
            adds_up = entry.rating in (None, (self.nearest.rating or 0) + entry.bonus)
            entry.under = self.nearest if adds_up else None


@lru_cache(maxsize=1024)
def _rated(cell: str) -> list[Phrase]:
    """A rating's cell, read as if a name stood before it."""
    return read_entries(f"Rated {cell}")


def _heads_a_group(name: str) -> bool:
    is_a_list = plain(name) in WORDS["bare_labels"] or plain(name) in WORDS["lists"]
    return label_of(name) in LISTS[:4] or tag_of(name) == "keyword" or is_a_list


@lru_cache(maxsize=1024)
def _number(cell: str) -> str:
    """A number without the decimals that a spreadsheet gives it."""
    return re.sub(r"(?<=\d)[.,]0+$", "", normalize("NFKC", cell[:200]).replace("−", "-").lstrip("'"))
