"""Preparing again: a pure function of the text as it was last prepared, the file's, and the campaign's.

| In the file | At the table | Result |
|---|---|---|
| As before | Anything | The table's |
| Changed | As before | The file's |
| Changed | Changed otherwise | A conflict: the table's stays, until it is settled |
| A scene, character or handout is gone | | It stays, and is reported |
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import count, pairwise, product
from typing import Literal, NamedTuple

from ..rules.sheet.character import CATEGORIES
from ..rules.text import listed
from ..threeway import hunks, label_of_line, phrases
from .blocks import BULLET, KNOWN, LABELLED
from .changes import Changes, Conflict
from .editing import keeping_private, tidy
from .phrases import folded
from .sections import Section, section

Texts = Mapping[int, str]  # sections by their lasting keys, in order
_NUMBERING = re.compile(r"^(?:(?:part|chapter|act) )?\d[\w.]*\W+")
_CALLED = {"against": "opposition", "contest": "kind of contest", "opens with": "opening handout"}
_CALLED |= {">": "words to read aloud", "#": "title", "prose": "notes"} | dict.fromkeys(
    CATEGORIES, "abilities"
)


@dataclass
class Settling:
    """How conflicts are settled: for the file (`take`), or for the table (`keep`), by their ids."""

    take: Collection[str] | Literal[True] = ()
    keep: Collection[str] = ()
    changes: Changes = field(default_factory=Changes)
    asked: list[Conflict] = field(default_factory=list)  # every conflict met, settled or not
    changed_in: dict[int, list[str]] = field(default_factory=dict)  # what `changes` lists of each section

    def prefers_text(self, place: object, what: str, table: str, text: str) -> bool | None:
        """Whether a conflict is settled for the file. If it is unsettled, report it and return None."""
        id = blake2b(f"{place}\n{table}\n{text}".encode(errors="replace"), digest_size=8).hexdigest()
        self.asked.append(Conflict(what, table or "nothing", text or "nothing", id))
        if self.take is True or id in self.take:
            return True
        if id not in self.keep:
            self.changes.conflicts.append(self.asked[-1])
        return False if id in self.keep else None


class Merged(NamedTuple):
    texts: dict[int, str]
    base: dict[int, str]  # the next merge's base, which keeps the old words of unsettled conflicts


def called(text: str) -> str:
    heading = section(text).heading
    if heading.kind == "character":
        return f"the character {heading.name}"
    return f"the {heading.kind} “{heading.name}”" if heading.level else "the opening lines"


def chunks(text: str) -> list[str]:
    """A section's blocks, the lines between them, and each of a contest's fields and a table's rows."""
    found = section(text)
    edges = {n for block in found.blocks for each in block.fields for n in (each.start, each.end)}
    whole = (block for block in found.blocks if not found.lines[block.start].startswith("|"))
    inside = {n for block in whole for n in range(block.start + 1, block.end)}
    cuts = sorted(edges | set(range(len(found.lines) + 1)) - inside)
    return ["".join(x.rstrip("\r\n") + "\n" for x in found.lines[start:end]) for start, end in pairwise(cuts)]


def in_words(source: str) -> str:
    """A chunk without the marks that make it a box, a heading, a field or a row."""
    if source.startswith("|"):
        return "\n".join(", ".join(filter(None, map(str.strip, x.split("|")))) for x in source.splitlines())
    if source.startswith("#") and source.strip().count("\n") == 0:
        return section(source).heading.name
    if (bullet := BULLET.match(source)) and (labelled := LABELLED.match(source, bullet.end())):
        return source[labelled.end() :].strip()
    return re.sub(r"(?m)^> ?", "", source).strip()


def part_of(source: str, *, of_character: bool = False) -> str:
    """What kind of thing a chunk is, in words."""
    label = label_of_line(source.lstrip("\n"))
    if of_character:  # any line of theirs may hold abilities
        return {">": "description", "prose": "sheet"}.get(label) or _CALLED.get(label, label)
    return _CALLED.get(label, label if label in KNOWN or label.startswith("row “") else "notes")


def _by_phrase(base: str, table: str, text: str) -> tuple[str, str, str]:
    """Merge by phrase: (merged chunk, "", ""), or on a clash ("", the table's words, the file's words)."""
    said = ""
    for was, ours, theirs in hunks(*map(phrases, (base, table, text))):
        if was not in (ours, theirs) and ours != theirs:
            return "", in_words("".join(ours).lstrip(",; ")), in_words("".join(theirs).lstrip(",; "))
        said += "".join(theirs if ours == was else ours)
    return said, "", ""


def _both_added(ours: Sequence[str], theirs: Sequence[str]) -> str:
    """Both sides' additions at one place, or "" if two of them are versions of the same thing.

    A file that was saved from the table has the table's additions too.
    """
    own, new = (
        [x for x in one if x.strip() and x not in two] for one, two in ((ours, theirs), (theirs, ours))
    )
    for one, two in product(own[:30], new[:30]):
        label, other = (label_of_line(each.lstrip("\n")) for each in (one, two))
        is_alike = label != "prose" or SequenceMatcher(None, one.split(), two.split()).ratio() >= 0.5
        if is_alike and (label == other or {label, other} <= {*CATEGORIES, "abilities"}):
            return ""
    kept = "".join(x for x in ours if x in own or not x.strip())
    runs_on = new and (BULLET.match(new[0]) or new[0].startswith("|"))  # a blank line would end the list
    return (kept + "\n" * (not runs_on)) * bool(own) + "".join(theirs)


def _merged_section(key: int, base: str, table: str, text: str, settling: Settling) -> tuple[str, str]:
    """The merged section, and its base for the next merge."""
    if tidy(text) == tidy(base):
        return (text if table == base else table), text
    said, next_base, where, changed = "", "", called(table), list[str]()
    is_character = section(table).heading.kind == "character"
    for run in hunks(*map(chunks, (base, table, text)), label=label_of_line):
        was, ours, theirs = ("".join(each) for each in run)
        part = part_of(theirs.strip() or ours.strip() or was.strip(), of_character=is_character)
        part, stands, taken = "headings" if part == "title" and said else part, ours, True
        if theirs.strip() in (was.strip(), ours.strip()):
            stands = theirs if ours == was else ours
        elif ours.strip() == was.strip():
            stands = theirs
        elif not was.strip() and (both := _both_added(*run[1:])):
            stands = both
        else:
            both, *clash = _by_phrase(was, ours, theirs)
            choice = bool(both) or settling.prefers_text((key, was), f"the {part} of {where}", *clash)
            stands, taken = both or (theirs if choice else ours), choice is not None
        changed += [f"the {part} of {where}"] if stands.strip() != ours.strip() else []
        said, next_base = said + stands, next_base + (theirs if taken else was)
    settling.changed_in[key] = list(dict.fromkeys(changed))
    settling.changes.changed += settling.changed_in[key]
    if table == base:
        return text, text
    if section(said).opening_words != section(text).opening_words:
        said = keeping_private(table, said)
    said = said.replace("\n", "\r\n" if "\r\n" in text else "\n")
    return said, text if tidy(next_base) == tidy(text) else next_base


def _identities(texts: Texts) -> dict[int, tuple[Hashable, ...]]:
    """Five ways to recognise each section, surest first, since a heading may repeat or be reworded."""
    found, above = dict[int, tuple[Hashable, ...]](), list[Section]()
    for key, text in texts.items():
        heading = (each := section(text)).heading
        above = [*(x for x in above if 0 < x.heading.level < heading.level), each]
        name, path = (heading.kind, folded(heading.name)), [x.heading.in_full for x in above[-2:]]
        # A part and a scene may each become the other, as when "1. The ford" is made "Scene 1: The ford".
        loosely = tidy(text.partition("\n")[2]), _NUMBERING.sub("", folded(heading.name))
        found[key] = (
            tidy(text),
            (name, *path),
            name,
            *(loosely if heading.kind in ("part", "scene") else ("", "")),
        )
    return found


def _rewritten(new: Texts, gone: Texts) -> dict[int, int]:
    """The key of the scene that each new one was, where both have most of their words in the same lines."""

    def scenes(texts: Texts) -> dict[int, set[str]]:
        own = (key for key, text in texts.items() if section(text).heading.kind == "scene")
        return {key: set(tidy(texts[key]).split("\n")[1:]) for key in own}

    was, found = scenes(gone), dict[int, int]()
    homes = {line: key for key, lines in was.items() for line in lines}
    for place, lines in scenes(new if was else {}).items():
        shared = Counter[int]()
        for line in lines & homes.keys():
            shared[homes[line]] += len(line)
        for key, size in shared.most_common(1):
            if key in was and 2 * size > max(sum(map(len, each)) for each in (lines, was[key])):
                found[place] = key
                del was[key]
    return found


def keys_for(text: Sequence[str], base: Texts, table: Texts, fresh: int) -> dict[int, str]:
    """A file's sections by the keys that they had, or by new ones from `fresh` on."""
    wanted, keys, used = _identities(dict(enumerate(text))), dict[int, int](), set[int]()
    known = _identities(base), _identities(table)
    for way, among in ((way, among) for way in range(5) for among in known):
        free: dict[Hashable, list[int]] = {}
        for key in (each for each in reversed(among) if each not in used and among[each][way]):
            free.setdefault(among[key][way], []).append(key)
        for place in (each for each in wanted if each not in keys and free.get(wanted[each][way])):
            keys[place] = free[wanted[place][way]].pop()
            used.add(keys[place])
    unknown = {place: each for place, each in enumerate(text) if place not in keys}
    keys |= _rewritten(unknown, {key: each for key, each in base.items() if key not in used})
    new = count(fresh)
    return {keys[place] if place in keys else next(new): each for place, each in enumerate(text)}


def _woven(order: list[int], others: Sequence[int], stays_before: Callable[[int, int], bool]) -> list[int]:
    """`order` plus the keys that only `others` has, each placed after the key that it follows there."""
    there, following, last = set(order), dict[int | None, list[int]](), None
    for key in others:
        if key in there:
            last = key
        else:
            following.setdefault(last, []).append(key)
    woven, waiting = list[int](), following.get(None, [])
    for key in order:
        if waiting and not stays_before(key, waiting[0]):
            woven, waiting = woven + waiting, []
        woven.append(key)
        waiting = waiting + following.get(key, [])
    return woven + waiting


def _order(
    base: Texts, table: Texts, text: Texts, texts: Texts, settling: Settling
) -> tuple[list[int], bool]:
    """The keys of `texts` in order, and whether that is settled."""
    was, ours, theirs = (
        [k for k in x if k in base and k in table and k in text] for x in (base, table, text)
    )
    choice: bool | None = theirs != was
    if choice and ours not in (was, theirs):
        names = (listed([section(table[key]).heading.name for key in each][:30]) for each in (ours, theirs))
        choice = settling.prefers_text("order", "the order of the scenes", *names)
    settling.changes.changed += ["the order of the scenes"] if choice and ours != theirs else []
    order = _woven(theirs if choice else ours, [key for key in table if key in texts], lambda *_: False)

    def is_under(key: int, new: int) -> bool:
        return key not in text and section(texts[key]).heading.level > section(texts[new]).heading.level > 0

    return _woven(order, [key for key in text if key in texts], is_under), choice is not None


def merged(base: Texts, table: Texts, text: Texts, settling: Settling) -> Merged:
    texts, next_base, changes = dict[int, str](), dict(text), settling.changes
    # Plain headings would swamp the first report on a text that has scenes, so it leaves them out.
    kinds = [{section(each).heading.kind for each in x.values()} for x in (base, text)]
    lists_parts = "part" in kinds[0] or (kinds[1] == {"part"} and len(text) > 1)
    for key, said in text.items():
        if key in table and key in base:
            texts[key], next_base[key] = _merged_section(key, base[key], table[key], said, settling)
            continue
        if key in table:  # made on both sides
            is_same = tidy(said) == tidy(table[key])
            choice = is_same or settling.prefers_text(key, called(said), tidy(table[key]), tidy(said))
        elif key in base:  # removed at the table, so it returns only if a conflict is settled for the file
            is_changed = tidy(said) != tidy(base[key])
            choice = is_changed and settling.prefers_text(key, called(said), "removed it", "changed it")
        else:
            choice = True
        if choice or key in table:
            texts[key] = said if choice else table[key]
        heading = section(said).heading
        is_news = heading.kind != "part" or (heading.level and lists_parts)
        if choice and key not in table and is_news:
            changes.added.append(called(said))
        if choice is None:
            next_base = {k: base[k] if k == key else x for k, x in next_base.items() if k != key or k in base}
    for key in (each for each in table if each not in text):
        gone = section(table[key])
        if key in base and gone.heading.kind == "part" and not gone.contests and table[key] == base[key]:
            changes.changed.append(f"{called(table[key])}, which is removed")
            continue
        texts[key] = table[key]
        if key in base:
            next_base[key] = base[key]
            changes.left.append(called(table[key]))
    order, settled = _order(base, table, text, texts, settling)
    one, two = (text, base) if settled else (base, text)
    remembered = _woven(list(one), list(two), lambda *_: False)
    return Merged({key: texts[key] for key in order}, {x: next_base[x] for x in remembered if x in next_base})
