"""Pictures in plain HTML, for where no kernel runs. They still read well where styles are stripped."""

from collections.abc import Iterable, Sequence
from html import escape

from .markdown import typed_html
from .rules.contest.frame import figure_on
from .rules.editions.settings import Settings
from .rules.sheet.character import Ability, Character
from .rules.sheet.rating import signed
from .rules.text import before_a_number, plural

_CARD = (
    "background:#fffdf8;color:#26211b;border:1px solid #ddd2bd;border-radius:12px;margin:4px 0;"
    "padding:12px 16px;max-width:640px;font:15px/1.5 system-ui,sans-serif;break-inside:avoid"
)
_CELL = "text-align:left;padding:2px 12px 2px 0;background:#fffdf8;color:#26211b;font-size:15px"


def card(title: str, lines: Iterable[str] = (), html: str = "") -> str:
    """The `lines` are plain text. The classes keep a notebook from reading a dollar sign as mathematics."""
    body = "".join(f"<div>{escape(line)}</div>" for line in lines if line)
    heading = f'<div style="font:24px Georgia,serif"><strong>{escape(title)}</strong></div>' if title else ""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" dir="auto" style="{_CARD}">{heading}{body}{html}</div>'
    )


def facts(*pairs: tuple[str, str]) -> str:
    return "".join(
        f"<p><strong>{escape(label)}</strong> {escape(words)}</p>" for label, words in pairs if words
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def row(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f'<{tag} style="{_CELL}">{escape(str(x))}</{tag}>' for x in cells) + "</tr>"

    body = "".join(row("td", each) for each in rows)
    return body and f'<table style="margin:8px 0">{row("th", headings)}{body}</table>'


def states_of(character: Character) -> list[str]:
    """Its conditions, and what coin contests have cost it, in words."""
    downgraded = [f"{each.title()} downgraded" for each in character.downgraded]
    return (
        [each._in_words for each in character.conditions]
        + downgraded
        + ["Out of play"] * character.out_of_play
    )


def sheet(
    character: Character, settings: Settings | None = None, *, boxes: bool = True, community: bool = False
) -> str:
    """Notebooks get passed on, so it leaves out notes and secrets."""
    rules, groups = settings or Settings(), dict[str, list[str]]()

    def written(each: Ability) -> str:
        figure = figure_on(character, each, rules, community=community)
        box = "☑ " if each.checked else "☐ " * boxes
        under = [written(x) for x in character if x.keyword == each.label]
        words = [
            before_a_number(each.name),
            figure.written if figure else "",
            f"({signed(each.bonus)})" if each.bonus else "",
        ]
        return box + " ".join(filter(None, words)) + (f" [{', '.join(under)}]" if under else "")

    for each in (each for each in character if not each.keyword):
        kind = "flaws" if each.flaw else "keywords" if each.is_keyword else each.category or "abilities"
        groups.setdefault(each.follower or each.section or kind.title(), []).append(written(each))
    held = [plural(character.points, rules.point_name)]
    held += [f"{character.xp} XP"] if character.xp else []
    held += [] if character.resolve is None else [f"{character.resolve} resolve"]
    listed = facts(
        *((heading, ", ".join(each)) for heading, each in groups.items()),
        ("Conditions", "; ".join(states_of(character))),
    )
    return card(character.name, [" · ".join(held)], typed_html(character.description) + listed)


class Recap(str):
    """Markdown, which a notebook draws."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return card("", html=typed_html(self) or "There is no story to tell yet.")
