"""The Markdown parser, and what editors add to Markdown that must be taken off before it is parsed.

Every line keeps its number, so that whatever is found can be edited in the author's own text.
"""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ..rules.text import sanitised

if TYPE_CHECKING:
    from collections.abc import Callable

    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

    Rule = Callable[[StateBlock, int, int, bool], bool]

BOXED = "boxed"  # the kind of callout that Homebrewery's and HTML's boxed text are read as
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_CODE_OR_COMMENT = re.compile(
    r"""^[ >]*+(?:(?:[-*+]|\d{1,9}[.)])[ ]++)?(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)
      | (?<!`)(?P<ticks>`++)[^\n]{1,300}?(?<!`)(?P=ticks)(?!`)
      | (?<!\\)(?P<comment>%%|<!--|<style\b)""",
    re.MULTILINE | re.VERBOSE,
)
_CLOSERS = {"%%": "%%", "<!--": "-->", "<style": "</style>"}
_HEADING = re.compile(r"^ {0,3}#{1,6} ", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)*")
#: Homebrewery's page breaks, spacers and styles, and Pandoc's and GitHub Pages' attributes.
_LAYOUT = re.compile(
    r"\s*+(?:\\(?:page|column)(?:break)?\b.*|:+|:::.*|\{[^{}]*\}|\{\{(?:footnote|pageNumber)\b.*\}\})\s*"
)
_OPENS = re.compile(r'\s*+\{\{((?:[^\s{}"]|"[^"]*")*+)\s*')
#: Homebrewery's kinds of box, and the callout that each is read as.
_BOXES = {"descriptive": BOXED, "note": "note", "monster": "monster"}
_BOXED_DIV = re.compile(
    r"""\s*+<(?:blockquote|div[^<>]{0,200}class=["'][^"'<>]{0,200}?(descripti|read-?aloud|boxed))"""
)


class Comment(NamedTuple):
    """The part of a comment that lies on one line."""

    line: int
    text: str
    continued: bool  # whether the comment began on an earlier line


class Source(NamedTuple):
    lines: list[str]  # the lines as the parser is given them
    comments: list[Comment]
    unclosed: list[int]  # the lines on which a comment or a fenced block opens, and is never closed


def lines_of(text: str) -> list[str]:
    """A text's lines with their endings. Only Markdown's line endings count, unlike in `splitlines`."""
    return _LINE.findall(text)


def _commented(text: str) -> list[tuple[int, int, bool]]:
    """Each comment's start, end and whether it is closed. An unclosed fence counts as an empty comment."""
    spans, at, hopeless = list[tuple[int, int, bool]](), 0, set[str]()
    while found := _CODE_OR_COMMENT.search(text, at):
        at = found.end()
        if fence := found["fence"]:
            closing = re.compile(rf"^[ >]*{fence[0]}{{{len(fence)},}}[ \t]*$", re.MULTILINE).search(text, at)
            if not closing:
                return [*spans, (at, at, False)]
            at = closing.end()
        elif mark := found["comment"]:
            closer = _CLOSERS[mark]
            if (end := -1 if mark in hopeless else text.find(closer, at)) >= 0:
                at = end + len(closer)
            else:  # an unclosed comment hides only the rest of its section
                hopeless.add(mark)
                at = heading.start() if (heading := _HEADING.search(text, at)) else len(text)
            spans.append((found.start(), at, end >= 0))
    return spans


def _without_comments(text: str) -> Source:
    kept, comments, unclosed, at, line = [], [], [], 0, 0
    for start, end, closed in _commented(text):
        line += text.count("\n", at, start)
        unclosed += [] if closed else [line]
        parts = text[start:end].split("\n")
        comments += [Comment(line + n, part, n > 0) for n, part in enumerate(parts) if part]
        quoted = len(parts) > 1 and text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">")
        marks = (found[0] if quoted and (found := _QUOTE_MARKS.match(x)) else "" for x in parts[1:])
        kept += [text[at:start], *(f"\n{each}" for each in marks)]
        at, line = end, line + len(parts) - 1
    return Source("".join([*kept, text[at:]]).split("\n"), comments, unclosed)


def source_of(text: str) -> Source:
    """A text without its comments and its page layout, and with boxed text as quotations."""
    tidy = "\n".join(sanitised(x.rstrip("\r\n")).replace("\n", " ") for x in lines_of(text.lstrip("\ufeff")))
    found = _without_comments(tidy)
    lines, boxes, in_code = found.lines, list[str](), False
    for number, line in enumerate(lines):
        in_code ^= line.lstrip("> -*").startswith(("```", "~~~"))
        if in_code:
            continue
        # A page break or a large heading closes Homebrewery's boxes, but a monster's name may be large.
        if line.startswith("\\page") or (line.startswith(("# ", "## ", "### ")) and "monster" not in boxes):
            boxes = []
        if opening := _OPENS.fullmatch(line):
            boxes.append(next((kind for name, kind in _BOXES.items() if name in opening[1]), ""))
            line = f"[!{boxes[-1]}]" if boxes[-1] else ""
        elif line.strip() == "}}":
            boxes, line = boxes[:-1], ""
        else:
            line = "" if _LAYOUT.fullmatch(line) else re.sub(r"^( *)• ", r"\1- ", line)
        line = re.sub(r"^\[\^(\w{1,40})\]:", r"Footnote \1:", line)  # else it reads as a link definition
        lines[number] = "> " * sum(map(bool, boxes[:8])) + line
    return found


def is_boxed_html(source: str) -> bool:
    return bool(_BOXED_DIV.match(source))


def _stopping(rule: Rule, stops: Callable[[str], object]) -> Rule:
    """A copy of a block rule that ends its block before the first line that `stops` accepts."""

    def limited(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if not rule(state, start, end, True):
            return False
        if silent:
            return True
        starts = (state.bMarks[n] + state.tShift[n] for n in range(start + 1, end))
        stop = next((n for n, at in enumerate(starts, start + 1) if stops(state.src[at : at + 8])), end)
        last, state.lineMax = state.lineMax, stop  # paragraphs read to lineMax, whatever their `end`
        rule(state, start, stop, False)
        state.lineMax = last
        return True

    return limited


@cache
def parser() -> MarkdownIt:
    from markdown_it import MarkdownIt, rules_block  # late, so start-up is quick with no scenes
    from mdit_py_plugins.front_matter import front_matter_plugin

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    markdown.disable(["inline", "text_join"], ignoreInvalid=True)  # inline markup is parsed on demand
    interrupts = ["paragraph", "reference", "blockquote"]
    # Markdown would take a private note that follows a quotation into it, and a heading into HTML.
    quotation = _stopping(rules_block.blockquote, lambda line: line[:1] != ">")
    markdown.block.ruler.at("blockquote", quotation, {"alt": [*interrupts, "list"]})
    html = _stopping(rules_block.html_block, lambda line: line[:1] == "\n" or _HEADING.match(line))
    markdown.block.ruler.at("html_block", html, {"alt": interrupts})
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    return markdown


def inline_tokens(source: str) -> list[Token]:
    markdown = parser()
    return markdown.inline.parse(source, markdown, {}, [])
