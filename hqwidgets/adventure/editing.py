"""Changing a section's text. Only the lines concerned change, and a comment on one of them is kept."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher

from .blocks import OF_A_CONTEST, Block
from .phrases import as_line
from .sections import Piece, Section, as_heading, paragraphs, prose, section, split
from .words import REFERENCED, VERBATIM, quotation

PRIVATE_FROM_HERE = "**GM notes**"


def tidy(words: str) -> str:
    return words.replace("\r\n", "\n").replace("\r", "\n").strip()


def spliced(text: str, start: int, end: int, new: str, *, comments: bool = True) -> str:
    """A text with some of its lines replaced."""
    old = section(text)
    kept = [each for each in old.source.comments if start <= each.line < end and comments]
    ending = kept.pop(0).text if kept and kept[0].continued and kept[0].line == start else ""
    rest = "".join(("\n" if each.continued else " ") + each.text for each in kept)
    said = f"{ending}\n" * bool(ending) + (new + rest).lstrip(" " * (not new))
    before, newline = "".join(old.lines[:start]), "\r\n" if "\r\n" in text else "\n"
    before += newline * bool(said and before and not before.endswith(("\n", "\r")))
    return before + f"{said}\n".replace("\n", newline) * bool(said) + "".join(old.lines[end:])


def _is_blank(text: str, line: int) -> bool:
    return line < 0 or not "".join(section(text).lines[line : line + 1]).strip()


def inserted(text: str, line: int, new: str) -> str:
    """The text with a new block before a line, and a blank line on each side of the block."""
    source, count = section(text).source, len(section(text).lines)
    while any(each.line == line and each.continued for each in source.comments):
        line += 1
    last = line >= count
    new = "\n" * (not _is_blank(text, line - 1)) + new + "\n" * (last or not _is_blank(text, line))
    return spliced(text, line, line, new)


def removed(text: str, start: int, end: int) -> str:
    spare = _is_blank(text, start - 1) and _is_blank(text, end) and end < len(section(text).lines)
    has_comments = any(start <= each.line < end for each in section(text).source.comments)
    return spliced(text, start, end + (spare and not has_comments), "")


def verbatim(words: str) -> str:
    fence = "`" * max([2, *map(len, re.findall("`+", words))]) + "`"
    return f"{fence}{VERBATIM}\n{words}\n{fence}"


def first_that(reads_back: Callable[[str], object], texts: Iterable[str]) -> str:
    """The first of `texts` that is one section and reads back as meant, or else the last of them."""
    for text in texts:
        if len(split(text)) <= 1 and reads_back(text):
            break
    return text


def as_box(words: str) -> str:
    """Words to read aloud, written so that they are a box and may be an opening, whatever they look like."""

    def reads_back(box: str) -> bool:
        found = section(f"# Scene: It\n{box}")
        return len(found.body) == 1 and found.opening_words == words

    return first_that(reads_back, map(quotation, (words, f"[!read-aloud]\n{words}", verbatim(words))))


def as_callout(words: str) -> str:
    return quotation(f"[!secret]\n{words}")


def keeping_private(old: str, new: str) -> str:
    """The new text, with a heading or rule added if the edit would show the Narrator's words to players."""
    was, now = section(old), section(new)
    if now.heading.kind == "handout" and was.given and was.given[-1][1].turns_private:
        private = {each.source for each in was.body if each.start > was.given[-1][0].start}
        private -= {each.source for each, _ in was.given}
        bared = next(
            (each for each, read in now.given if each.source in private and not read.turns_private), None
        )
        return inserted(new, bared.start, PRIVATE_FROM_HERE) if bared else new
    if not now.opening or now.opening.passage == getattr(was.opening, "passage", None):
        return new
    return inserted(new, now.opening.start, "---")


def with_opening(text: str, words: str) -> str:
    old, words = section(text), tidy(words)
    if words == old.opening_words:
        return text
    if not old.opening:
        return inserted(text, old.blocks[0].end, as_box(words))
    found = old.opening.passage
    pictures = [quotation(picture_mark(each)) for each in found.pictures]
    box = "\n>\n".join([as_box(words)] * bool(words) + pictures)
    if new := "\n\n".join(filter(None, (box, found.aside, *map(picture_mark, found.pictures_aside)))):
        new = spliced(text, old.opening.start, old.opening.end, new)
    else:
        new = removed(text, old.opening.start, old.opening.end)
    return new if box else keeping_private("", new)


def picture_mark(path: str) -> str:
    if path.startswith(REFERENCED):
        return f"![][{path.removeprefix(REFERENCED)}]"
    return f"![](<{path}>)" if re.search(r"[ ()]", path) else f"![]({path})"


def with_name(text: str, name: str) -> str:
    old = section(text)
    if name == old.heading.name:
        return text
    line = old.source.lines[0]
    start, found, end = line.rpartition(old.heading.name)
    lead = f"{old.heading.kind.title()} {old.heading.number}".strip() + ": "
    written = as_heading(name) if old.heading.kind in ("character", "handout") else as_line(name)
    afresh = f"{'#' * old.heading.level} {lead * (old.heading.kind != 'part')}{written}"
    ways = [spliced(text, 0, 1, start + name + end)] if found else []
    ways.append(spliced(text, 0, old.blocks[0].end, afresh))
    wanted = old.heading.kind, name, len(old.blocks)
    return first_that(lambda x: (*section(x).heading[2:4], len(section(x).blocks)) == wanted, ways)


def _is_more_than_a_note(block: Block) -> bool:
    return block.kind in ("box", "field") or any(each.label in OF_A_CONTEST for each in block.fields)


def with_prose(text: str, pieces_of: Callable[[Section], Sequence[Piece]], words: str) -> str:
    """The text with the pieces that `pieces_of` finds rewritten as `words`. Unchanged paragraphs stay."""
    old, words = section(text), tidy(words)
    before = paragraphs(pieces_of(old))
    if prose(before) == words:
        return text
    after = old.opening or next(iter(old.blocks), None)
    home = before[-1].end if before else after.end if after else 0

    def written(new: list[str], was: list[str]) -> str:
        result = text
        for tag, a, b, c, d in reversed(SequenceMatcher(None, was, new).get_opcodes()):
            said = "\n\n".join(new[c:d])
            for each in reversed(before[a + bool(said) : b] if tag != "equal" else []):
                result = removed(result, each.start, each.end)
            if tag == "replace":
                result = spliced(result, before[a].start, before[a].end, said)
            elif tag == "insert":
                result = inserted(
                    result, before[a - 1].end if a else before[0].start if before else home, said
                )
        return keeping_private(text, result)

    def reads_back(new: str) -> bool:
        found = section(new)
        others = [[each.source for each in x.blocks if _is_more_than_a_note(each)] for x in (old, found)]
        is_as_written = old.heading.kind == "handout" or others[0] == others[1]
        return prose(pieces_of(found)) == words and is_as_written and not found.source.unclosed

    was = [each.words for each in before]
    plainly = written(words.split("\n\n") if words else [], was)
    return first_that(reads_back, (plainly, written([verbatim(words)] if words else [], was)))


def _notes(found: Section) -> list[Piece]:
    return found.pieces(x for x in found.body if x.kind not in ("box", "field", "rule", "contest"))


def with_notes(text: str, notes: str) -> str:
    """The text with its notes replaced. Remarks among a contest's bullets stay where they are."""
    for remark in section(text).pieces(section(text).contests):
        notes = re.sub(rf"\n*{re.escape(remark.words)}(?=\n|$)", "", notes, count=1)
    return with_prose(text, _notes, notes)


def with_field(text: str, label: str, value: str, contest: int | None = None) -> str:
    """The text with a field of the scene or of one contest set. An empty value removes the field."""
    old = section(text)
    if contest is not None and label in old.contests[contest].marks:
        value = value or "no"  # without the field, its heading's mark would hold
    among = [x for each in (old.blocks if contest is None else [old.contests[contest]]) for x in each.fields]
    there = [each for each in among if each.label == label]
    for each in reversed(there[bool(value) :]):
        text = removed(text, each.start, each.end)
    if not value or [each.value for each in there] == [value]:
        return keeping_private(old.text, text)
    if there:
        return spliced(text, there[0].start, there[0].end, f"{there[0].lead.rstrip()} {value}")
    if contest is not None:
        return _with_new_field(text, old.contests[contest], label, value)
    if fields := [each for each in old.blocks if each.kind == "field"]:
        return _with_new_field(text, fields[-1], label, value)
    return inserted(text, len(old.lines), f"- {label}: {value}")


def _with_new_field(text: str, block: Block, label: str, value: str) -> str:
    later = OF_A_CONTEST[OF_A_CONTEST.index(label) :] if label in OF_A_CONTEST else ()
    line = next((each.start for each in block.fields if each.label in later), block.end)
    bullet = re.match(r"\s*\S+\s", block.fields[0].lead)
    return spliced(text, line, line, f"{bullet[0] if bullet else '- '}{label}: {value}")


def with_picture(text: str, path: str) -> str:
    """The text with a character's or a handout's picture replaced. An empty path removes it."""
    old = section(text)
    block = next((block for block, each in old.given if each.pictures), None)
    if block and not block.passage.words:
        text = removed(text, block.start, block.end)
    elif block:
        lines = "\n".join(old.source.lines[block.start : block.end])
        without = re.sub(r"(?i)!\[\[[^\]]*\]\]|!\[[^\]]*\][(\[][^)\]]*[)\]]|<img[^>]*>", "", lines, count=1)
        text = spliced(text, block.start, block.end, without)
    return inserted(text, old.blocks[0].end, picture_mark(path)) if path else text
