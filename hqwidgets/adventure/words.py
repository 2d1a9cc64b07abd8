"""An author's Markdown as plain Markdown: no HTML, no pictures, and none of an editor's own marks.

Players are only ever sent this, with each link as its visible words.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from hashlib import blake2b
from textwrap import indent
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from ..sheets.vocabulary import label_of, split_secret
from .markup import BOXED, inline_tokens, parser

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

VERBATIM = "verbatim"  # a fenced block of this kind holds Markdown that is taken just as it stands
READ_ALOUD = ("quote", "cite", "read-aloud", "readaloud", "read_aloud", BOXED)
CALLOUT = re.compile(r"\[!([^\]\n|]{1,60})(?:\|[^\]\n]{0,200})?\][+-]?[ \t]*(.*)\n?")
PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|webp|svg|avif|bmp)$")
#: Gives the address for a link's target, or nothing to leave only its words.
Link = Callable[[str], str]
_MARKED_UP = re.compile(r"[<\[{&^|~]|==|\\[^\\`*_#>+-]")
_ONE_PLAIN_LINE = re.compile(r"(?:- )?[^\W\d_][\w ,.;:!?'’“”()+-]*(?<! )")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{0,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
_REFERENCE = re.compile(r"(!?)\[([^\[\]\n]{0,300})\]\[([^\[\]\n]{0,100})\]")
_SPAN = re.compile(r'\{\{(?:[^\s{}"]|"[^"{}]*")*+ ?([^{}]{0,1000})\}\}')  # Homebrewery's inline spans
#: The marks of footnotes, Obsidian's ids and highlights, and attributes such as {#id} and {width:100px}.
_MARKS = re.compile(
    r"\[\^\w{1,40}\]| \^[\w-]{1,40}$|(?<![=\w])==(?=\w)|(?<=[\w.!?])==(?![=\w])"
    r"|\{[#.:][^{}\n]{0,200}\}|(?<=\))\{[^{}\n]{0,200}\}",
    re.MULTILINE,
)
_FOOTNOTE = re.compile(r" ?\^\[([^\[\]]{0,1000})\]")
#: What an author has veiled within a line: spoilers, struck and hidden words, comments in code, and tags.
_VEILED = re.compile(
    r""" [ ]?(?: \|\|(.{0,2000}?)\|\| | >!(.{0,500}?)!< | (~~.{1,2000}?~~) | %%(.{0,2000}?)%%
    | <!--(.{0,500}?)--> | \^\[([^\[\]]{0,1000})\] | (?<=[ ])(\#[^\W\d][\w/-]+)
    | <(?:(?:del|s|strike)\b|\w+(?=\s[^<>]{0,200}?(?:display:\s*none|\bhidden\b)))[^<>]{0,300}>
      (.{0,500}?)(?:</(?:del|s|strike|span|div|p)>|\Z) )""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
#: Words in brackets, or after a dash at a line's end, where a label such as "GM only" may stand.
_TAG = re.compile(r"(?m)[(\[]([^()\[\]\n]{1,60})[)\]](?!\()|(?: -|[–—]) ?([^\n–—]{1,20})$")
_DEEPEST = 12  # the deepest nesting of HTML and indented notes that is parsed
_UNSEEN = re.compile(r"(?is)<(style|script)\b.*?(?:</\1>|$)")
_SOURCE = re.compile(r"""(?i)<img\b[^<>]*?\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
REFERENCED = "reference:"  # prefixes the label of a link or picture whose address is defined elsewhere


class Passage(NamedTuple):
    words: str
    aside: str = ""  # the parts that are marked as the Narrator's
    pictures: tuple[str, ...] = ()
    pictures_aside: tuple[str, ...] = ()
    turns_private: bool = False  # whether it starts a note of the Narrator's, which runs on after it

    @property
    def id(self) -> str:
        """A digest of what players would be shown."""
        return blake2b("\n".join((self.words, *self.pictures)).encode(), digest_size=8).hexdigest()


def _as_markdown_links(source: str) -> str:
    def wikilink(found: re.Match[str]) -> str:
        target = re.sub("[<>]", "", found[2]).strip()
        if found[1] and PICTURE.search(target):
            return f"![](<{target}>)"
        return f"[{found[3] or target.rpartition('#')[2].rpartition('/')[2]}](<[[{target}>)"

    source = _WIKILINK.sub(wikilink, _SPAN.sub(r"\1", _MARKS.sub("", _FOOTNOTE.sub(r" (\1)", source))))
    return _REFERENCE.sub(lambda x: f"{x[1]}[{x[2]}](<{REFERENCED}{x[3] or x[2]}>)", source)


def is_private(words: str) -> bool:
    """Whether words start with "GM notes", "Secret" or the like, as a label or a heading."""
    lead = re.split(r"[:\n.!\])]| [-–—] |(?<=\w)\*\*", words[:80])[0]
    lead = lead.strip(" *_#[(")
    if re.search(r"[(\[]", lead) and words.partition(lead)[2][:1] == ":":  # which labels only its brackets
        lead = re.split(r"[(\[]", lead)[0]
    return label_of(lead) == "secrets"


def unveiled(source: str) -> tuple[str, list[str]]:
    """The words without spoilers, struck text and the like, and a list of the parts taken out."""
    return _VEILED.sub("", source), [x[x.lastindex or 0] for x in _VEILED.finditer(source)]


def _starts_a_note(line: str) -> bool:
    callout = CALLOUT.match(line)
    return callout[1].casefold() not in READ_ALOUD if callout else is_private(line)


def _is_tagged(words: str) -> bool:
    """Whether a label stands by itself among the words, as in "It is forged. (GM only)"."""
    return any(label_of((x[1] or x[2]).strip("*_.\\ ")) == "secrets" for x in _TAG.finditer(words))


class _Writer:
    """Writes plain Markdown. If `guarded`, all from the first Narrator's note onward goes to `asides`."""

    def __init__(self, link: Link | None, *, guarded: bool = False) -> None:
        self.link, self.guarded = link, guarded
        self.asides: list[str] = []
        self.pictures: list[str] = []
        self.pictures_aside: list[str] = []
        self.turned_private, self.depth = False, 0

    def set_aside(self, write: Callable[[_Writer], str]) -> None:
        (private := _Writer(self.link)).depth = self.depth
        self.asides += filter(None, (write(private), *private.asides))
        self.pictures_aside += private.pictures + private.pictures_aside

    def guarded_paragraph(self, source: str) -> str:
        source, veiled = unveiled(source)
        self.set_aside(lambda private: "\n".join(map(private.inline, veiled)))
        lines = re.sub("(?i)<details", r"\n\g<0>", source).split("\n")
        shown = _Writer(self.link)
        notes = (n for n, x in enumerate(lines) if _starts_a_note(x) or x.lower().startswith("<details"))
        cut = next(notes, len(lines))
        words, secret, runs_on = _parted(shown.inline("\n".join(lines[:cut])))
        if _is_tagged(words):  # nothing says where the words that it means begin
            words, secret = "", "\n".join(filter(None, (words, secret)))
        # A picture may belong to the paragraph's secret words, so it is kept private with them.
        (self.pictures_aside if secret else self.pictures).extend(shown.pictures)
        self.set_aside(
            lambda private: "\n".join(filter(None, (secret, private.inline("\n".join(lines[cut:])))))
        )
        self.turned_private |= runs_on or cut < len(lines)
        return words

    def inline(self, source: str, *, marks: bool = True) -> str:
        """One paragraph's inline Markdown, or its plain text if `marks` is False."""
        if marks and not _MARKED_UP.search(source):
            return source
        said, address = list[str](), ""
        for token in inline_tokens(_as_markdown_links(source)):
            kind, content = token.type, token.content
            if kind == "text":
                said.append(content)
            elif kind == "text_special":
                said.append("\\" * (marks and content in "\\`*_#>+-[<|") + content)
            elif kind == "image":
                self.pictures.append(unquote(str(token.attrs["src"])))
            elif kind == "link_open":
                address = self.link(unquote(str(token.attrs["href"]))) if self.link else ""
                said.append("[" * bool(address))
            elif kind == "link_close":
                said.append(f"]({address})" * bool(address))
            elif kind.endswith("break") or content.lower().startswith("<br"):
                said.append("\n")
            elif kind == "code_inline":
                said.append(f"{token.markup}{content}{token.markup}" if marks else content)
            elif picture := _SOURCE.match(content):
                self.pictures.append(unquote(picture[picture.lastindex or 0]))
            elif content.lower() == "</summary>":
                said.append(": ")
            elif marks:
                said.append(token.markup)
        return "\n".join(line.strip(" ") for line in "".join(said).strip().split("\n"))

    def text(self, source: str) -> str:
        from markdown_it.tree import SyntaxTreeNode

        if self.depth >= _DEEPEST:
            return self.guarded_paragraph(source) if self.guarded else self.inline(source)
        self.depth += 1
        # The added newline keeps an opening "---" from being read as front matter.
        words = self.blocks(SyntaxTreeNode(parser().parse(f"\n{source}")).children)
        self.depth -= 1
        return words

    def blocks(self, nodes: list[SyntaxTreeNode], gap: str = "\n\n") -> str:
        return gap.join(filter(None, map(self.block, nodes)))

    def block(self, node: SyntaxTreeNode) -> str:
        self.turned_private |= self.guarded and _is_a_note(node)
        if self.turned_private:
            self.set_aside(lambda private: private.block(node))
            return ""
        if node.type == "paragraph":
            return (self.guarded_paragraph if self.guarded else self.inline)(node.children[0].content)
        if node.type == "heading":
            return f"{'#' * int(node.tag[1])} {self.cell(node)}"
        if node.type == "blockquote":
            return self.quotation(node)
        if node.type.endswith("_list"):
            return "\n".join(self.items(node))
        if node.type == "table":
            cells = (row.children for part in node.children for row in part.children)
            rows = [[re.sub(r"(?<!\\)\|", r"\\|", self.cell(x)) for x in row] for row in cells]
            rows.insert(1, ["---"] * len(rows[0]))
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
        if node.type == "html_block":
            return self.html(node.content)
        if node.type == "hr":
            return "---"
        if node.info.strip() == VERBATIM:
            return node.content.removesuffix("\n")
        if node.type == "code_block" or node.info.startswith("ad-"):  # indented notes, and admonitions
            return self.text(node.content)
        return f"{node.markup}\n{node.content}{node.markup}"

    def cell(self, node: SyntaxTreeNode) -> str:
        source = node.children[0].content
        return (self.guarded_paragraph if self.guarded else self.inline)(source).replace("\n", " ")

    def items(self, node: SyntaxTreeNode) -> Iterator[str]:
        for item in node.children:
            mark = f"{item.info}. " if item.info else "- "
            if words := self.blocks(item.children, "\n"):
                yield mark + indent(words, " " * len(mark)).lstrip()

    def quotation(self, node: SyntaxTreeNode) -> str:
        first = node.children[0].children[0].token if node.children and node.children[0].children else None
        if not (first and (callout := CALLOUT.match(first.content))):
            return quotation(self.blocks(node.children))
        first.content = first.content[callout.end() :]
        if callout[1].casefold() in READ_ALOUD:
            return quotation(self.blocks(node.children))
        title = plain(callout[2]) or callout[1].capitalize()
        self.set_aside(lambda private: f"**{title}**\n\n{private.blocks(node.children)}")
        return ""

    def html(self, source: str) -> str:
        from markdownify import markdownify

        source, veiled = unveiled(source) if self.guarded else (source, [])
        self.set_aside(lambda private: "\n".join(map(private.inline, veiled)))
        try:
            text = markdownify(
                _UNSEEN.sub("", source),
                heading_style="atx",
                escape_asterisks=False,
                escape_underscores=False,
                table_infer_header=True,
                keep_inline_images_in=["td", "th", "a", "h1", "h2", "h3", "h4"],
            )
        except RecursionError:
            text = re.sub("<[^<>]*>", " ", source)
        return self.text(text.replace("<", "\\<"))


def _is_a_note(node: SyntaxTreeNode) -> bool:
    if node.type == "heading":
        return is_private(node.children[0].content)
    if node.type == "fence":
        return node.info.startswith("ad-") and node.info[3:].strip() not in READ_ALOUD
    return node.type == "html_block" and "<details" in node.content.lower()


def _parted(words: str) -> tuple[str, str, bool]:
    """A paragraph without what is labelled "GM note:" or the like, that part, and whether it runs on."""
    lines, secrets = words.split("\n"), list[str]()
    for number, line in enumerate(lines):
        bare = re.sub("[*_]", "", re.sub(r"(?<=[*_])([\w ]{1,30})\.(?=[*_])", r"\1:", line))
        shown, secret = split_secret(bare)
        if secret and bare.rstrip().endswith(secret.rstrip()[-20:]):  # no bracket closed the secret
            return (
                "\n".join([*lines[:number], shown]).strip(),
                "\n".join([*secrets, secret, *lines[number + 1 :]]),
                True,
            )
        if secret:
            lines[number], secrets = shown, [*secrets, secret]
    return "\n".join(lines).strip(), "\n".join(secrets), False


def web_link(target: str) -> str:
    return quote(target, safe="%/:?#&=+@!$,;~") if target.startswith(("http://", "https://")) else ""


def quotation(words: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in words.split("\n")) if words else ""


def passage(source: str, link: Link | None = None, *, guarded: bool = False) -> Passage:
    """Some Markdown as it is read. If it is `guarded`, words that are labelled as secret go to its aside.

    >>> passage("You meet [[Odo the Murderer|a *kindly* miller]]. ![](odo.png)")[:3]
    ('You meet a *kindly* miller.', '', ('odo.png',))
    """
    if not guarded and _ONE_PLAIN_LINE.fullmatch(source):  # most are, and parsing takes long
        return Passage(source)
    writer = _Writer(link, guarded=guarded)
    words = writer.text(source)
    pictures = tuple(writer.pictures), tuple(writer.pictures_aside)
    return Passage(words, "\n\n".join(writer.asides), *pictures, writer.turned_private)


def as_shown(source: str) -> Passage:
    """The Narrator's own words as players get them. A secret among them stays back, but one alone is told.

    >>> [as_shown(each).words for each in ("A dock. (GM only: a key)", "Secret: a key")]
    ['A dock.', 'Secret: a key']
    """
    if _ONE_PLAIN_LINE.fullmatch(source) and not split_secret(source)[1] and not is_private(source):
        return Passage(source)
    rest = passage(source, guarded=True)
    return rest if rest.words or rest.pictures else passage(source)


def public_title(title: str) -> str:
    """A title without what is labelled for the Narrator, which may be all of it.

    >>> [public_title(each) for each in ("The mill — GM: a trap", "Odo did it (GM only)")]
    ['The mill', '']
    """
    words, secret = split_secret(title)
    if _is_tagged(words):
        return ""
    return words.rstrip(" ,;-–—") if secret else title


def plain(source: str) -> str:
    """One line's visible words, with no markup at all."""
    if re.search(r"[*_`\\<\[{&^~=]", source):
        source = _Writer(None).inline(source, marks=False)
    return " ".join(source.split())


def targets(source: str) -> list[str]:
    """What a line links to. A wikilink's target starts with "[["."""
    found: list[str] = []
    _Writer(lambda target: found.append(target) or "").inline(source)  # type: ignore[func-returns-value]
    return found
