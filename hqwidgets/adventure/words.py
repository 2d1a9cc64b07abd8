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

from ..sheets.vocabulary import split_secret
from .markup import BOXED, inline_tokens, parser

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

VERBATIM = "verbatim"  # a fenced block of this kind holds Markdown that is taken just as it stands
READ_ALOUD = ("quote", "cite", "read-aloud", "readaloud", "read_aloud", BOXED)
CALLOUT = re.compile(r"\[!([^\]\n]{1,60})\][+-]?[ \t]*(.*)\n?")
PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|webp|svg|avif|bmp)$")
#: Gives the address for a link's target, or nothing to leave only its words.
Link = Callable[[str], str]
_MARKED_UP = re.compile(r"[<\[{&^|~]|==|\\[^\\`*_#>+-]")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{0,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
_REFERENCE = re.compile(r"(!?)\[([^\[\]\n]{0,300})\]\[([^\[\]\n]{0,100})\]")
_SPAN = re.compile(r'\{\{(?:[^\s{}"]|"[^"{}]*")*+ ?([^{}]{0,1000})\}\}')  # Homebrewery's
#: Footnotes, Obsidian's ids and highlights, and attributes such as {#id} and {width:100px}.
_MARKS = re.compile(
    r"\^\[[^\[\]]{0,1000}\]|\[\^\w{1,40}\]:?| \^[\w-]{1,40}$|(?<![=\w])==(?=\w)|(?<=[\w.!?])==(?![=\w])"
    r"|\{[#.:][^{}\n]{0,200}\}|(?<=\))\{[^{}\n]{0,200}\}",
    re.MULTILINE,
)
_UNSEEN = re.compile(r"(?is)<(style|script)\b.*?(?:</\1>|$)")
_SOURCE = re.compile(r"""(?i)<img\b[^<>]*?\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
REFERENCED = "reference:"  # before the label of a link or a picture whose address is given elsewhere


class Passage(NamedTuple):
    words: str
    aside: str = ""  # what lay within it, but is marked as the Narrator's
    pictures: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The same for as long as players would be shown the same."""
        return blake2b("\n".join((self.words, *self.pictures)).encode(), digest_size=8).hexdigest()


def _as_markdown_links(source: str) -> str:
    def wikilink(found: re.Match[str]) -> str:
        target = re.sub("[<>]", "", found[2]).strip()
        if found[1] and PICTURE.search(target):
            return f"![](<{target}>)"
        return f"[{found[3] or target.rpartition('#')[2].rpartition('/')[2]}](<[[{target}>)"

    source = _WIKILINK.sub(wikilink, _SPAN.sub(r"\1", _MARKS.sub("", source)))
    return _REFERENCE.sub(lambda x: f"{x[1]}[{x[2]}](<{REFERENCED}{x[3] or x[2]}>)", source)


class _Writer:
    def __init__(self, link: Link | None, *, guarded: bool = False) -> None:
        self.link, self.guarded = link, guarded
        self.asides: list[str] = []
        self.pictures: list[str] = []

    def inline(self, source: str, *, marks: bool = True) -> str:
        """Without `marks` it is plain text, and not Markdown."""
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
            elif marks and not kind.startswith("s_"):
                said.append(token.markup)
        return "\n".join(line.strip(" ") for line in "".join(said).strip().split("\n"))

    def text(self, source: str) -> str:
        from markdown_it.tree import SyntaxTreeNode

        # The line before it keeps a rule at its start from being read as front matter.
        return self.blocks(SyntaxTreeNode(parser().parse(f"\n{source}")).children)

    def blocks(self, nodes: list[SyntaxTreeNode], gap: str = "\n\n") -> str:
        return gap.join(filter(None, map(self.block, nodes)))

    def block(self, node: SyntaxTreeNode) -> str:
        if node.type == "paragraph":
            words = self.inline(node.children[0].content)
            words, secret = _parted(words) if self.guarded else (words, "")
            self.asides += [secret] if secret else []
            return words
        if node.type == "heading":
            return f"{'#' * int(node.tag[1])} {self.inline(node.children[0].content)}"
        if node.type == "blockquote":
            return self.quotation(node)
        if node.type.endswith("_list"):
            return "\n".join(self.items(node))
        if node.type == "table":
            rows = [[self.cell(x) for x in row.children] for part in node.children for row in part.children]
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
        return re.sub(r"(?<!\\)\|", r"\\|", self.inline(node.children[0].content)).replace("\n", " ")

    def items(self, node: SyntaxTreeNode) -> Iterator[str]:
        for item in node.children:
            mark = f"{item.info}. " if item.info else "- "
            yield mark + indent(self.blocks(item.children, "\n"), " " * len(mark)).lstrip()

    def quotation(self, node: SyntaxTreeNode) -> str:
        first = node.children[0].children[0].token if node.children and node.children[0].children else None
        if not (first and (callout := CALLOUT.match(first.content))):
            return quotation(self.blocks(node.children))
        first.content = first.content[callout.end() :]
        if callout[1].casefold() in READ_ALOUD:
            return quotation(self.blocks(node.children))
        private = _Writer(self.link)
        title = private.inline(callout[2], marks=False) or callout[1].capitalize()
        self.asides.append(f"**{title}**\n\n{private.blocks(node.children)}")
        self.asides += private.asides
        return ""

    def html(self, source: str) -> str:
        from markdownify import markdownify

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


def _parted(words: str) -> tuple[str, str]:
    """A paragraph without what is labelled "GM note:" or the like, or is a ||spoiler||, and that part."""
    spoilers = re.findall(r"\|\|(.+?)\|\|", words)
    words = re.sub(r" ?\|\|.+?\|\|", "", words)
    lines = words.split("\n")
    for number, line in enumerate(lines):
        shown, secret = split_secret(re.sub("[*_]", "", line))
        if secret:
            kept = "\n".join([*lines[:number], shown]).strip()
            return kept, "\n".join([*spoilers, secret, *lines[number + 1 :]])
    return words, "\n".join(spoilers)


def web_link(target: str) -> str:
    return quote(target, safe="%/:?#&=+@!$,;~") if target.startswith(("http://", "https://")) else ""


def quotation(words: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in words.split("\n")) if words else ""


def passage(source: str, link: Link | None = None, *, guarded: bool = False) -> Passage:
    """Some Markdown as it is read. If it is `guarded`, words that are labelled as secret go to its aside.

    >>> passage("You meet [[Odo the Murderer|a *kindly* miller]]. ![](odo.png)")
    Passage(words='You meet a *kindly* miller.', aside='', pictures=('odo.png',))
    """
    writer = _Writer(link, guarded=guarded)
    words = writer.text(source)
    return Passage(words, "\n\n".join(writer.asides), tuple(writer.pictures))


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
