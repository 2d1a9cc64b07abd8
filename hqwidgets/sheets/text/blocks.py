"""Finds where each character begins and ends.

A block is a name, and the lines under it down to the last that has ratings or a label. Ratings are found
first. Then each stretch between two lines of them is searched for a name that starts another character.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..draft import FACTS
from ..vocabulary import LISTS, STARTS, plain
from .grammar import Statement
from .kinds import Kind, is_counted, kinds_of, tells_ratings, thickness
from .names import Naming, Style, Title, has_game_word, is_about, is_collective, named, subject_of, title_of

_BOOK = 1_500  # words of prose that no label claims
_THIN = 12  # words of it for each rating
_FAR = 120  # words of prose, past which lines no longer belong together
_STARTS, _MAY_START = 2, -12
_LOOK_AHEAD = 12
_SHEET = ("ratings", "list", "part")


@dataclass
class Block:
    """One character's lines."""

    line: int
    naming: Naming = field(default_factory=Naming)
    hidden: bool = False  # it is labelled for the Narrator
    certain: bool = False  # a character even if it has no abilities
    said: list[Statement] = field(default_factory=list)
    joins: list[Statement] = field(default_factory=list)  # where another character may start
    labels: list[str] = field(default_factory=list)
    thickness: int = 0
    filled: bool = False
    grouped: bool = False  # under titles that are no names


class Blocks:
    """A text's blocks, as `found`. It is a `book` if it is mostly prose, and then more is asked of each."""

    def __init__(self, said: Sequence[Statement]) -> None:
        self.said, self.kinds = said, kinds_of(said)
        thin = self._words(range(len(said))) > max(_BOOK, _THIN * sum(each.rated for each in said))
        self.book = thin and not self._opens_on_a_life()
        self.levels = Counter(x.line.heading for x in said if x.line.heading and not (x.label or x.rated))
        self.section_levels = {x.line.heading for x in said if x.line.heading and (x.label or x.rated)}
        self.styles = set[Style]()  # of the names so far
        self.sealed = set(self._sealed())
        self.found: list[Block] = []
        end = 0
        for at, kind in enumerate(self.kinds):
            if self._is_stated(at):
                self._open(range(end, at), at + 1, self._named([at], at + 1), certain=True)
            elif kind == "ratings" or (kind == "list" and self._is_a_list(at, range(end, at))):
                self._reach(range(end, at))
            else:
                continue
            end = at + 1
        self._close(range(end, len(said)))
        if self.book:
            self.found = [
                x for x in self.found if x.certain or x.thickness > (1 if x.labels or x.naming.title else 2)
            ]

    def _opens_on_a_life(self) -> bool:
        """Whether a long text is one character's story, from their name down to their ratings."""
        first, rated = self.said[0], [at for at, kind in enumerate(self.kinds) if kind == "ratings"]
        told = next(each for each, kind in zip(self.said, self.kinds, strict=True) if kind == "prose")
        named = "name_label" in first.signs or (self.kinds[0] == "title" and is_about(first.line.text, told))
        return named and bool(rated) and self._words(range(rated[0], rated[-1])) < _FAR

    def _sealed(self) -> Iterator[int]:
        """The lines that are under a heading for the Narrator, or straight after such a label."""
        level = 0
        for at, said in enumerate(self.said):
            level, above = 0 if 0 < said.line.heading <= level else level, self.said[max(0, at - 1)]
            if level or said.line.secret or (above.label == "secrets" and not above.rest):
                yield at
            level = level or (said.line.heading if said.label == "secrets" else 0)

    def _words(self, lines: range, also: Kind = "prose") -> int:
        counted = (self.said[at].line.text for at in lines if self.kinds[at] in ("prose", also))
        return sum(text.count(" ") + 1 for text in counted)

    def _below(self, at: int) -> Iterator[Statement]:
        return (self.said[each] for each in range(at + 1, len(self.said)))

    def _is_stated(self, at: int) -> bool:
        """Whether a line names a character whatever follows it."""
        said = self.said[at]
        if "quoted_name" in said.signs or said.line.opens or ("name_label" in said.signs and not self.book):
            return True
        if said.line.heading != 1 or self.kinds[at] != "title" or said.line.held:
            return False
        after = next((x for x in self._below(at) if x.label not in FACTS or not x.rest), None)
        return "quoted_name" in after.signs if after else at == 0 or Style(1) in self.styles

    def _is_a_list(self, at: int, stretch: range) -> bool:
        """Whether names without ratings are a character's, and not points that some prose makes."""
        if self.book or self.kinds[at - 1] == "list":
            return not stretch or bool(self.said[at].label and not self.book)
        labelled = self.said[at].label or self.said[at - 1].label
        return bool(labelled) or not (self._words(stretch) and (self.found or "ratings" in self.kinds))

    def _reach(self, stretch: range) -> None:
        """Take in the ratings after a stretch, as part of the last block or as a new one."""
        core, block = self.said[stretch.stop], self.found[-1] if self.found else None
        if block and block.filled and not (stretch or core.lead or self.book):  # nearly every line
            block.said.append(core)
            return
        titles = [at for at in range(stretch.start, stretch.stop + 1) if self._may_name(at)]
        begun = block and (block.filled or block.said[0].line.opens)
        scores = {at: self._start_score(at, stretch, block) for at in titles} if block and begun else {}
        first = next((at for at, score in scores.items() if score >= _STARTS), None)
        is_thin = self.book and self._words(stretch) and not core.label and thickness(core) < 2
        strays = is_thin or (self.book and self._words(stretch, "part") > _FAR)
        close = [at for at, score in scores.items() if score >= (_MAY_START if self._stands_out(at) else -3)]
        above, known = block, len(block.said) if block else 0
        if not block or first is not None or (block.filled and strays and not core.line.held):
            naming = self._named([at for at in titles if at >= (first or 0)], stretch.stop)
            block = self._open(stretch, stretch.stop + 1, naming)
        else:
            kept = list(self._within(stretch, block))
            if core.line.gap and not scores and len(set(block.labels)) > 1:  # its labels begin again
                block.joins += [core] if core.label and plain(core.lead) == block.labels[0] else []
            if not scores and any(self.kinds[at] == "prose" and at not in kept for at in stretch):
                block.joins.append(core)
            block.grouped |= any(self.kinds[at] == "title" and self.said[at].line.gap for at in kept)
            self._take(block, [*kept, stretch.stop])
        if above and close:
            above.joins += [self.said[at] for at in close if self.said[at] in above.said[known:]]
        block.filled = True
        block.thickness += thickness(core) if self.book else 0

    def _may_name(self, at: int) -> bool:
        said = self.said[at]
        titled = at == 0 and said.lead == "title" and bool(said.rest)  # in a Markdown file's front matter
        led = self.kinds[at] == "ratings" and "led" in said.signs
        may_name = self.kinds[at] == "title" or led or titled or "name_label" in said.signs
        return may_name and not said.line.held

    def _is_apart(self, at: int) -> bool:
        line, above = self.said[at].line, self.said[at - 1].line
        return bool(line.gap or line.heading or above.heading) or self.kinds[at - 1] in ("prose", "noise")

    def _stands_out(self, at: int) -> bool:
        line, below = self.said[at].line, self.said[at + 1 : at + 2]
        is_over_a_gap = not line.depth and any(each.line.gap for each in below)
        return self._is_apart(at) or line.text[-1] == ":" or is_over_a_gap

    def _title(self, at: int) -> Title:
        ahead = self.said[at + 1 : at + 1 + _LOOK_AHEAD]
        return title_of(self.said[at], at, self.said[at - 1] if at else None, ahead)

    def _named(self, titles: list[int], core: int) -> Naming:
        is_marked = self.said[core - 1].line.opens and self.kinds[core - 1] not in ("title", "part")
        if is_marked and not titles[1:]:
            titles = [at for at in titles if {"led", "quoted_name"} & {*self.said[at].signs}]
        if self.book:  # a heading that is pages away names nobody
            near = [at for at in titles[-_LOOK_AHEAD:] if self._words(range(at, core), "part") < 3 * _FAR]
            titles = near or [at for at in titles[-1:] if self._words(range(at, core), "part") < 8 * _FAR]
        under = range(titles[0], core) if titles else ()
        prose = {at: self.said[at] for at in under if self.kinds[at] == "prose"}
        found = [self._title(at) for at in titles[-_LOOK_AHEAD:]]
        return named(found, prose, self.levels, self.section_levels, book=self.book)

    def _start_score(self, at: int, stretch: range, block: Block) -> int:
        """A title's points by the table of starts."""
        title, name = self._title(at), block.naming.title
        said, line, above, first = title.said, title.said.line, self.said[at - 1], title.first
        level, was = line.heading, name.said.line.heading if name else 0
        apart = self._is_apart(at)
        among_sections = level in self.section_levels and level != was
        alike = title.style in self.styles and (apart or title.style.led) and not among_sections
        label = next((plain(x.lead) for x in title.below if x.label not in ("", "detail", "count")), "")
        back = [self.said[x] for x in range(at - 1, max(-1, at - 4 * _LOOK_AHEAD), -1)]
        section = next((x for x in back if x.label or x.line.heading or x.line.gap), above)
        lasting = next((x for x in back if x.label or 0 < x.line.heading < (level or 7)), section)
        between = range(max(stretch.start, at - _LOOK_AHEAD), at)
        upwards = reversed(range(between.start - 1, at))
        last = next((self.said[x] for x in upwards if self.kinds[x] in _SHEET), above)
        signs = {
            "labelled": said.label == "name",
            "apart": apart,
            "after_prose": self._words(between, "noise") > 0,
            "after_a_section": any(self._heads_prose(x) for x in between),
            "in_a_book": self.book and apart,
            "over_a_list": apart and not title.style.led and (first.rated > 1 or first.label in LISTS),
            "over_prose": apart and at < stretch.stop and self.kinds[at + 1] == "prose",
            "over_nothing": at + len(title.below) < stretch.stop
            and len(title.below) < _LOOK_AHEAD
            and not (alike and self.kinds[at + 1] != "prose"),
            "in_the_last_block": any(
                (x.line.text, x.line.heading, x.line.bullet) == (line.text, level, False)
                for x in block.said[1:50]
            )
            and not title.style.led,
            "set_like_the_name": alike,
            "marked_like_the_name": alike and (title.style.led or level > 0),
            "above_the_name": 0 < level < was,
            "beneath_the_name": 0 < was < (level or 7) and not self.book,
            "in_a_titled_file": name is not None and name.said.lead == "title",
            "set_like_a_heading": among_sections if level else block.grouped and not alike,
            "stands_alone": title.style.led and line.gap and said.rated > 1 and not label,
            "one_of_many": title.style.led and not alike and (len(said.entries) == 1 or not line.gap),
            "labels_repeat": label in block.labels and (apart or not title.style.led),
            "labels_go_on": bool(block.labels) and label not in block.labels and not level,
            "sheet_is_closed": last.label in ("points", "flaw", "gear") and bool(last.rest),
            "secrecy_changes": level > 0
            and first.rated > 0
            and (above.label == "secrets" or (block.hidden and at not in self.sealed)),
            "double_spaced": first.line.gap
            and above.line.gap
            and above.rated == first.rated == 1
            and not (level or first.label or above.label),
            "in_a_list": above.label in LISTS and not above.rest,
            "in_followers": (section.label == "follower" and not apart)
            or (lasting.label == "follower" and 0 < lasting.line.heading < (level or 7)),
            "bullet": line.bullet,
            "colon": line.text[-1] == ":",
            "counted": is_counted(said),
            "called_a_keyword": any(x.is_keyword for x in said.entries[:1]),
            "game_word": not (level or alike) and has_game_word(title.name),
            "collective": is_collective(title.name) and not title.name.startswith("The "),
        }
        return sum(STARTS[sign] for sign, shows in signs.items() if shows)

    def _open(self, stretch: range, stop: int, naming: Naming, *, certain: bool = False) -> Block:
        """Begin a block at its name, or else at the first line that is plainly about someone."""
        title, said = naming.title, self.said
        start = top = title.at if title else stop - 1
        if not (title or self.found or self.book or certain):
            told = (x for x in stretch if said[x].label or subject_of(said[x].rest) or is_about("", said[x]))
            start = next(told, top)
        while start > stretch.start and not self.found and said[start - 1].label and said[start - 1].rest:
            start -= 1
        self._close(range(stretch.start, start))
        block = Block(said[top if title else start].line.number, naming, top in self.sealed, certain)
        self.found.append(block)
        self.styles |= {title.style} if title else set()
        block.grouped = any(self.kinds[at] == "title" and said[at].line.gap for at in range(top + 1, stop))
        self._take(block, [*self._within(range(start, stop - 1), block), stop - 1])
        return block

    def _within(self, stretch: range, block: Block) -> Iterator[int]:
        """The lines that have ratings of their block below them, without any prose on other matters."""
        name, about = block.naming.name, block.certain and not block.filled
        opening = not (block.filled or is_collective(name))  # a few words under a name describe it
        for at in stretch:
            said, kind = self.said[at], self.kinds[at]
            if kind == "prose":
                about = about or is_about(name, said)
                about = about or (not block.filled and (not name or tells_ratings(said)))
                close = not said.line.gap and at == stretch.start
                brief = (opening or close) and said.line.text.count(" ") < _FAR
                opening = brief and not self.said[at + 1].line.gap
                yield from [at] if about or brief or "about_the_narrator" in said.signs else []
            elif kind != "noise" and not (
                block.filled and self._heads_prose(at) and self._is_foreign(at, name)
            ):
                yield at

    def _heads_prose(self, at: int) -> bool:
        titled = self.kinds[at] == "title" or (self.kinds[at] == "prose" and self.said[at].line.heading)
        return bool(titled) and self.kinds[at + 1 : at + 2] == ["prose"]

    def _is_foreign(self, at: int, name: str) -> bool:
        """Whether a title has prose about someone else under it, and no ratings straight after that."""
        after = next((x for x in range(at + 1, len(self.said)) if self.kinds[x] != "prose"), at)
        return self.kinds[after] not in _SHEET and not is_about(name, self.said[at + 1])

    def _close(self, stretch: range) -> None:
        """Give the last block what follows its ratings, so far as labels or nearness claim it."""
        if not self.found:
            return
        block, kept, words, strayed = self.found[-1], [], 0, False
        for at in stretch:
            said, kind = self.said[at], self.kinds[at]
            if said.line.held or (kind == "prose" and self._tells_more(block, said)):
                kept.append(at)
            elif words > _FAR or self._heads_other_matter(at, stretch.stop):
                words = _FAR + 1
            elif kind in ("prose", "noise"):
                words, strayed = words + self._words(range(at, at + 1)), True
            elif (said.label and (said.rest or at + 1 < stretch.stop)) or not (strayed or said.label):
                kept.append(at)
                strayed = False
        self._take(block, kept)

    def _heads_other_matter(self, at: int, stop: int) -> bool:
        """Whether a title after a block has prose under it, or nothing."""
        line, kind = self.said[at].line, self.kinds[at]
        if kind == "part" or not (line.heading or (kind == "title" and line.gap)):
            return False
        under = next((self.kinds[x] for x in range(at + 1, stop) if self.kinds[x] != "title"), None)
        return under == "prose" if under else bool(line.heading) or at + 1 == stop or stop < len(self.said)

    def _tells_more(self, block: Block, said: Statement) -> bool:
        if not block.filled:
            return not self.book
        return not self.book and is_about(block.naming.name, said) and tells_ratings(said)

    def _take(self, block: Block, lines: list[int]) -> None:
        block.said += (taken := [self.said[at] for at in lines])
        block.labels += [plain(x.lead) for x in taken if x.label not in ("", "detail", "count", "name")][:50]
