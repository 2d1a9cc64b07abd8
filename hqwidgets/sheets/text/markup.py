"""Stage 1: take the markup off, keeping what it said about each line's place."""

from __future__ import annotations

import html
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..limits import MAX_LINES, check_count

#: Stands in a line's text for a quoted name, which no later stage may take apart.
LITERAL = "\ua66e"


@dataclass(frozen=True)
class Line:
    """A line without its markup. `gap` says that an empty line or a rule came before it."""

    number: int
    text: str
    depth: int = 0
    heading: int = 0
    bullet: bool = False
    checked: bool = False
    gap: bool = False
    cells: tuple[str, ...] = ()
    literal: str | None = None
    footnote: bool = False
    signed: bool = False  # under the dashes that open a signature
    opens_a_page: bool = False  # after a site's menus, so that a title above them may be only the site's

    def restored(self, text: str) -> str:
        """Part of this line, with its quoted name put back."""
        return text if self.literal is None else text.replace(LITERAL, self.literal)


_QUOTED = re.compile(
    r"""(\ *(?:\#+\ |-\ (?:\[x\]\ )?|(?:\#+\ )?[A-Z][A-Za-z' ]{2,20}:\ ))
    ("(?:[^"\\]|\\.)*+")(?=$|\ [-+(\[\d])""",
    re.VERBOSE,
)
_CHARACTERS = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\xad\x00\x1a", "")
    | dict(zip("−‑¹²³⁴⁵₂₃＋：，\uf057\uf077\uf0b7", "--1234523+:,Ww•", strict=True))
)
_BREAK = re.compile(r"<br ?/?>|</?(?:p|div|tr|ul|ol)\b[^<>]{0,200}>|</(?:li|h\d)>|%%%|\\\\(?= |$)", re.I)
_INLINE = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<li\b[^<>]{0,200}>|\[\*\]|\[li\]", "* "),
        (r"<h[1-6]\b[^<>]{0,200}>", "## "),
        (r"</t[dh]>", "\t"),
        (r"(?<=\d) ?(?:<img[^<>]{0,200}master[^<>]{0,200}>|\[\[(?:\w+:)?mastery[^\[\]]{0,40}\]\])", "W"),
        (r"(?<=\d) ?(?:\{\{(?:mastery|w|m)\}\}|!\[(?:mastery|w|m)\]\([^()]{0,300}\)|:mastery:)", "W"),
        (r"</?[a-z][a-z0-9]{0,10}(?: [^<>]{0,300})?/?>|<!--[^<>]{0,500}-->", ""),
        (
            r"\[/?(?:[bius]|url|size|colou?r|font|quote|list|li|code|center|spoiler|sup|h\d)(?:=[^\]]{0,200})?\]",
            "",
        ),
        (r"\[\[(?:file|image|category):[^\[\]]{0,300}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,300}\)", ""),
        (r"\[\[[^\[\]|]{0,200}\|([^\[\]]{0,200})\]\]", r"\1"),
        (r"\[\[(?:(?-i:(?:[A-Z][a-z]+){2,6}|https?:\S{1,200}) )?([^\[\]]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\((?![-+]?\d)[^() ]{1,300}\)|\[https?:\S{1,200} ([^\[\]]{1,200})\]", r"\1\2"),
        (r" ?\[ ?(?:edit|edit source|edit \| edit source|modifier|bearbeiten) ?\]", ""),
        (r"\\([-*_+.#()\[\]])", r"\1"),
    )
]
_QUOTING = re.compile(r"(?: {0,3}>)++ ?")
_HEADING = re.compile(r"(#{1,6}) |(={1,6})(?=[^=>])|(!{1,4})(?!!)|h([1-6])\. |(\+{2,4}) ")
_BULLET = re.compile(
    r"([*#:]{1,4}|-{1,3}|[–—o]|\+(?! ?\d)|\d{1,2}[.)])[ \t]+|[•·◦▪‣●○■►→↳⤷└├➤➔]─*\s*|[*-](?=[^\W\d])"
)
_BOX = re.compile(r"(?:\[([ xX])\]|([☐□☑☒]))\s*")
#: The number of a paragraph, rather than of an item in a list.
_NUMBERED_TITLE = re.compile(
    r"(?:^|(?<=\n\n))\d{1,2}[.)] "
    r"(?=[^\d\n]{1,80}\n[^\d\n]|[^\d\n,]{1,60}(?::| [-–—]) [^\n,]{1,200},[^\n]{1,200}\d)"
)
_SIGNATURE = re.compile(r"--|_{17}")  # as mail programs and phpBB draw it
_FOOTNOTED = re.compile(r"\d[WMwm]?([*†‡])")
_ENDS_RATED = re.compile(r"\d[WMwm]?\W{0,2}$")
_EMPHASIS = re.compile(r"\*++|'{2,}+|(?<!:)//|`|(?<![^\W_])_++|(?<!_)_++(?![^\W_])")


def source_lines(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    check_count(len(lines), MAX_LINES, "lines")
    return lines


def clean_lines(text: str) -> list[Line]:
    """The lines that say something.

    >>> [(line.text, line.heading, line.bullet) for line in clean_lines("== Maren ==\\n> * **Haggle** 17")]
    [('Maren', 2, False), ('Haggle 17', 0, True)]
    """
    lines: list[Line] = []
    gap, above, signs = True, "", set[str]()
    for number, raw, literal in _parts(text):
        line = _clean(number, raw)
        signed, above = bool(_SIGNATURE.fullmatch(above)), raw.strip()
        if any(map(str.isalnum, line.text)):
            footnote = above[0] in signs and not _ENDS_RATED.search(line.text[-8:])
            signs.update(sign for sign in _FOOTNOTED.findall(raw) if raw.count(sign) == 1)
            lines.append(replace(line, gap=gap, literal=literal, footnote=footnote, signed=signed))
            gap = False
        elif (
            not gap
            and re.fullmatch(r"={3,}|-{3,}", raw.strip())
            and lines[-1].gap
            and ":" not in lines[-1].text
        ):
            lines[-1] = replace(lines[-1], heading=1 if "=" in raw else 2)
        else:
            gap = gap or not raw.lstrip().startswith("|")  # a rule inside a table does not end it
    return lines


def _parts(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each line with its inline markup off, and split at any breaks written as markup."""
    count = 0
    text = _NUMBERED_TITLE.sub("", "\n".join(source_lines(text)))
    if "\n++ " in text:  # Wikidot, where one plus is no bullet but the top heading
        text = re.sub(r"(?m)^\+ ", "# ", text)
    for number, raw in enumerate(text.split("\n"), 1):
        literal = None
        if quoted := _QUOTED.match(raw):
            try:
                literal = json.loads(quoted[2])
                raw = quoted[1] + LITERAL + raw[quoted.end() :]
            except ValueError:
                pass  # only a pair of quotation marks
        parts = _BREAK.split(unicodedata.normalize("NFC", raw))
        for part in [each for each in parts if each.strip()] or [""]:
            check_count(count := count + 1, MAX_LINES, "lines")
            if re.search(r"[<\[{:\\]", part):
                for pattern, replacement in _INLINE:
                    part = pattern.sub(replacement, part)
            part = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), part)
            yield number, part.translate(_CHARACTERS), literal


def _clean(number: int, raw: str) -> Line:
    if quoting := _QUOTING.match(raw):
        raw = raw[quoting.end() :]
    text = raw.strip()
    depth = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
    if text.startswith("--") and text.endswith("--"):  # a heading set in a rule
        raw = text = re.sub(r"-{2,}", "\t", text).strip()
    if text.startswith(("{|", "|-", "|}", "```")):
        return Line(number, "")
    if text.startswith("^") and text.endswith("^"):  # DokuWiki's header row
        text = text.replace("^", "|")
    if text.startswith("|") and text.count("|") == 1:
        text = text[1:].lstrip()  # a wiki table with one cell to a line
    elif text.count("|") > 1 or "!!" in text[1:-1]:
        row = re.split(r"\|\||!!" if "||" in text or "!!" in text else r"\|", text.strip("|! "))
        cells = tuple(_plain(cell).strip("~") for cell in row)
        return Line(number, "\t".join(cells).strip(), cells=cells)
    heading = 0
    if match := _HEADING.match(text):
        heading = int(match[4]) if match[4] else len(match[0].strip())
        text = text[match.end() :].rstrip("=# ").lstrip()
    # A lone asterisk that is closed later is emphasis, not a bullet.
    bullet = None if heading or re.match(r"\*[^*\s][^*]*\*", text) else _BULLET.match(text)
    if bullet:
        marker = bullet[1] or "*"
        depth += 1 if marker[0].isdigit() else len(marker)
        text = text[bullet.end() :]
    if box := _BOX.match(text):
        text = text[box.end() :]
    checked = bool(box and (box[1] or box[2]) in "xX☑☒")
    cells = tuple(map(_plain, raw.split("\t"))) if "\t" in text and not bullet else ()
    return Line(number, _plain(text), depth, heading, bool(bullet or box), checked, cells=cells)


def _plain(text: str) -> str:
    """Text without emphasis, and with a tab for each wide space."""
    text = re.sub(
        r"\s+", lambda gap: "\t" if "\t" in gap[0] or len(gap[0]) > 2 else " ", _EMPHASIS.sub(_gone, text)
    )
    return text.strip()


def _gone(emphasis: re.Match[str]) -> str:
    return " " if len(emphasis[0]) > 2 and emphasis[0][0] == "_" else ""  # a run of underscores is a leader
