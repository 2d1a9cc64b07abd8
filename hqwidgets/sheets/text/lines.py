"""Takes off Markdown, wiki, HTML, BBCode and e-mail markup, keeping what it said of each line's place."""

import html
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..limits import MAX_LINES, check_count
from ..vocabulary import LISTS, label_of

#: Stands in a line's text for a quoted name, which no later stage may take apart.
LITERAL = "\ua66e"


@dataclass(slots=True)
class Line:
    """A line without its markup."""

    number: int
    text: str
    depth: int = 0
    heading: int = 0
    bullet: bool = False
    bold: bool = False  # from end to end
    secret: bool = False  # tagged as the Narrator's
    spoiler: bool = False
    checked: bool = False
    gap: bool = False  # after an empty line or a rule
    cells: tuple[str, ...] = ()
    literal: str | None = None
    aside: bool = False  # a footnote, or the first line of a signature
    last: int = 0  # the number of the last line that it was wrapped onto
    unseen: frozenset[int] = frozenset()  # the cells that a spreadsheet hid
    opens: bool = False  # the Narrator says that a character starts here
    held: bool = False  # the Narrator says that it goes with the line above

    def restored(self, text: str) -> str:
        """Part of this line, with its quoted name put back."""
        return text if self.literal is None else text.replace(LITERAL, self.literal)


_QUOTED = re.compile(
    r'( *(?:#+ |- (?:\[x\] )?|(?:#+ )?[A-Z][A-Za-z\' ]{2,30}: ))("(?:[^"\\]|\\.)*+")(?=$| [-+(\[\d])'
)
_CHARACTERS = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\xad", "")
    | dict(zip("−‑¹²³⁴⁵₂₃＋：，\uf057\uf077\uf0b7", "--1234523+:,Ww•", strict=True))
)
_BREAK = re.compile(r"<br ?/?>|</?(?:p|div|tr|ul|ol)\b[^<>]{0,200}>|</(?:li|h\d)>|%%%|\\\\(?= |$)", re.I)
_INLINE = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<li\b[^<>]{0,200}>|\[\*\]|\[li\]", "* "),
        (r"<h[1-6]\b[^<>]{0,200}>", "## "),
        (r"^\[b\]([^\[\]]+)\[/b\]$|^<(?:b|strong)>([^<>]+)</\w+>$", r"**\1\2**"),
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
_HAS_INLINE = re.compile(r"[<\[{\\%&]|:mastery:")
_OPENING = re.compile(
    r"""(?: (?:\ {0,3}>)++\ ? )? (?P<indent> \s*+ )
    (?: (?P<heading> \#{1,6}(?=\ ) | ={1,6}(?=[^=>]) | !{1,4}(?!.*!!)
                   | h[1-6]\.(?=\ ) | \+{2,4}(?=\ ) | --+(?=.*--$) )
        \s*+ (?: \d{1,2}(?:[.)]|(?:\.\d+)+\.?) \ (?:[-–—]\ )? )?
      | (?!\*[^*\s][^*]*\*)  # emphasis, and no bullet
        (?: (?P<bullet> [*\#:]{1,4} | -{1,3} | [–—o] | \+(?!\ ?\d) | \d{1,2}[.)] ) [ \t]+
          | (?P<dot> [•·◦▪‣●○■►→↳⤷└├➤➔\uf0a7\uf0d8\uf0fc]─*\s* | [*-](?=[^\W\d]) ) ) )?
    (?: (?P<box> \[[ xX]\] | [☐□☑☒✕] ) \s* )?""",
    re.VERBOSE,
)
#: The number of a paragraph, rather than of an item in a list.
_NUMBERED = re.compile(
    r"(?:^|(?<=\n\n))\d{1,2}[.)] (?=[^\d\n]{1,80}\n\D|[^\d\n,]{1,60}(?::| [-–—]) [^\n,]+,.*\d)"
)
#: The time and the sender that a chat puts before each message.
_SENT = re.compile(r"(?m)^\[?(?:[\d/.]+,?\s)?\d\d?:\d\d[\d:\sAPM]{0,7}[]-]\s(?:<.{1,40}?>|[^:\n]{1,40}:)\s")
_EMPHASIS = re.compile(r"\*++|'{2,}+|(?<!:)//|`|(?<![^\W_])_++|(?<!_)_++(?![^\W_])")
_BOLD = re.compile(r"\*\*[^*]+\*\*|'''.+'''")
_UNTIDY = re.compile(r"[*`_\t]|''|//|  ")
_FOOTNOTED = re.compile(r"\d[WMwm]?([*†‡])(?!\*)")
_DISCORD = re.compile(r"(?m)^((?:[^|\n]*[\s,;(])?)\|\|([^|]{1,2000})\|\|(?=[^|\n]*$)")  # its spoilers
_WITHIN_A_LINE = re.compile(r"(?im)^([^\[\n\w]*+\w[^\[\n]*+)\[spoiler\]([^\[\n]++)\[/spoiler\]")
_SPOILER = re.compile(r"\[spoiler(?:=([^\]]{0,200}))?\]")
_WORD = re.compile(r"[^\W_]")


def source_lines(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    check_count(len(lines), MAX_LINES, "lines")
    return lines


def clean_lines(text: str) -> list[Line]:
    """The lines that say something.

    >>> [(line.text, line.heading, line.bullet) for line in clean_lines("== Maren ==\\n> * **Haggle** 17")]
    [('Maren', 2, False), ('Haggle 17', 0, True)]
    """
    lines: list[Line] = []
    text = _DISCORD.sub(r"\1[spoiler]\2[/spoiler]", text)
    text = _WITHIN_A_LINE.sub(r"\1<br>GM only: \2<br>", text)
    gap, above, footnoted, spoilers = True, "", set[str](), _spoilers(text)
    for count, (number, raw, literal) in enumerate(_parts(text), 1):
        check_count(count, MAX_LINES, "lines")
        line, signed, above = _clean(number, raw), above in ("--", "_" * 17), raw.strip()
        if _WORD.search(line.text):
            footnote = above[0] in footnoted and not re.search(r"\d\w?\W{0,2}$", line.text[-8:])
            footnoted.update(sign for sign in _FOOTNOTED.findall(raw) if raw.count(sign) == 1)
            line.gap, line.literal, line.aside, gap = gap, literal, signed or footnote, False
            line.spoiler, line.secret = number in spoilers, spoilers.get(number, False)
            lines.append(line)
        elif not gap and re.fullmatch("={3,}|-{3,}", above) and lines[-1].gap and ":" not in lines[-1].text:
            lines[-1].heading = 1 if "=" in raw else 2
        else:
            gap = gap or not above.startswith(("|", "✕"))  # a table’s rule, or a box, ends nothing
    return lines


def _spoilers(text: str) -> dict[int, bool]:
    """The lines that a forum would fold away, and whether the fold's title says that they are secret.

    One with a title such as "Abilities" only saves room.
    """
    found, title = dict[int, bool](), None
    for number, line in enumerate(source_lines(text.lower()) if "[/spoiler]" in text.lower() else (), 1):
        if opening := _SPOILER.search(line):
            title = label_of((opening[1] or "").strip("\"' ").removesuffix("spoiler"))
        if title is not None and title not in LISTS:
            found[number] = title == "secrets"
        title = None if "[/spoiler]" in line else title
    return found


def _parts(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each line with its inline markup off, and split at any breaks that are written as markup."""
    text = _NUMBERED.sub("", _SENT.sub("", "\n".join(source_lines(text))))
    if "\n++ " in text:  # Wikidot, where one plus is no bullet but the top heading
        text = re.sub(r"(?m)^\+ ", "# ", text)
    for number, raw in enumerate(text.split("\n"), 1):
        literal = None
        if '"' in raw and (quoted := _QUOTED.match(raw)):
            with suppress(ValueError):  # only a pair of quotation marks
                literal, raw = json.loads(quoted[2]), quoted[1] + LITERAL + raw[quoted.end() :]
        marked = _HAS_INLINE.search(raw)
        parts = list(filter(str.strip, _BREAK.split(raw, MAX_LINES))) if marked else [raw]
        for part in parts or [""]:
            if marked:
                for pattern, replacement in _INLINE:
                    part = pattern.sub(replacement, part)
                part = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), part)
            if not part.isascii():
                part = unicodedata.normalize("NFC", part).translate(_CHARACTERS)
            yield number, part, literal


def _clean(number: int, raw: str) -> Line:
    opening = _OPENING.match(raw.rstrip())
    assert opening
    indent, heading, bullet, dot, box = opening.groups("")
    text = raw[opening.end() :].strip()
    if text.startswith(("{|", "|-", "|}", "```")):
        return Line(number, "")
    text = text.replace("^", "|") if text[:1] == text[-1:] == "^" else text  # DokuWiki's header row
    if (text.count("|") > 1 or "!!" in text[1:-1]) and not heading:
        row = re.split(r"\|\||!!" if "||" in text or "!!" in text else r"\|", text.strip("|! "))
        cells = tuple(_plain(cell).strip("~") for cell in row)
        return Line(number, "\t".join(cells).strip(), cells=cells if len(cells) > 1 else ())
    if heading:
        level = int(heading[1]) if heading[0] == "h" else 3 if heading[0] == "-" else len(heading)
        title = re.sub("--+", "\t", text) if heading[0] == "-" else text
        return Line(number, _plain(title).rstrip("=# "), heading=level)
    depth = len(indent.expandtabs(4))
    line = Line(number, _plain(text.removeprefix("|")), depth, bullet=bool(bullet or dot or box))
    line.depth += 1 if dot or bullet[:1].isdigit() else len(bullet)
    line.checked = box in ("[x]", "[X]", "☑", "☒", "✕")
    line.bold = text[:2] in ("**", "''") and _BOLD.fullmatch(text) is not None
    if "\t" in text and not line.bullet:
        line.cells = tuple(map(_plain, (indent + text).split("\t")))
    return line


def _plain(text: str) -> str:
    """Text without emphasis, and with a tab for each wide space or run of underscores."""
    if _UNTIDY.search(text):
        text = _EMPHASIS.sub(lambda signs: " " if signs[0].startswith("___") else "", text)
        text = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] or len(gap[0]) > 2 else " ", text)
    return text.strip()
