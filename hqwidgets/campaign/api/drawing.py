"""Rehearsals as text, and as plain HTML that a notebook shows with no kernel and in either theme."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Literal, TypeVar

from ...odds.distribution import colour_of
from ...rules.outcome import Outcome
from ...rules.text import listed
from ..views.odds import ChanceView, OddsView
from ..views.report import HeroReport, Report, SceneReport
from ..views.words import whole_percent

Row = TypeVar("Row")
Columns = Literal["scene_columns", "hero_columns"]
_CELL = "padding:3px 10px 3px 0;text-align:left;vertical-align:middle;background:none"


def _wins(scene: SceneReport) -> str:
    return whole_percent(scene["odds"]["victory"]) if scene["odds"] else "never played"


def _alone(scene: SceneReport) -> str:
    return "–" if scene["dice_alone"] is None else whole_percent(scene["dice_alone"])


def _columns(reports: Mapping[str, Report], of: Columns) -> list[str]:
    return list(dict.fromkeys(heading for each in reports.values() for heading in each[of]))


def _cells(reports: Mapping[str, Report], of: Columns, name: str, row: SceneReport | HeroReport) -> list[str]:
    """A row's text under each heading. Rehearsals of different scenes may have different columns."""
    cells = dict(zip(reports[name][of], row["cells"], strict=True))
    shown = (cells.get(heading, {"text": "–"}) for heading in _columns(reports, of))
    return [each["text"] + (f" ({each['note']})" if each.get("note") else "") for each in shown]


def _side_by_side(
    reports: Mapping[str, Report], rows_of: Callable[[Report], Iterable[tuple[str, Row]]]
) -> list[tuple[str, str, Row]]:
    """Each row's heading, the name of its rehearsal, and the row. A heading is given once."""
    grouped: dict[str, list[tuple[str, Row]]] = {}
    for name, report in reports.items():
        for heading, row in rows_of(report):
            grouped.setdefault(heading, []).append((name, row))
    return [
        ("" if place else heading, name, row)
        for heading, rows in grouped.items()
        for place, (name, row) in enumerate(rows)
    ]


def _scenes(reports: Mapping[str, Report]) -> list[tuple[str, str, SceneReport]]:
    return _side_by_side(reports, lambda report: ((x["title"], x) for x in report["scenes"]))


def _basis(reports: Mapping[str, Report]) -> str:
    margin = max((x["odds"]["margin"] for _, _, x in _scenes(reports) if x["odds"]), default=0)
    counts = list(dict.fromkeys(f"{each['times']:,}" for each in reports.values()))
    times = f"{listed(counts)} evening{'' if counts == ['1'] else 's'}"
    return f"From {times}: chances are within {margin * 100:.0f} in 100, 19 times in 20."


def _caveats(reports: Mapping[str, Report]) -> list[str]:
    return list(dict.fromkeys(caveat for each in reports.values() for caveat in each["caveats"]))


def as_text(reports: Mapping[str, Report], sentences: Sequence[str]) -> str:
    """`reports` are by name, which is "" for a rehearsal by itself."""
    rows = [["Scene", "", "On the dice alone", "With points", *_columns(reports, "scene_columns")]]
    rows += [
        [title, name, _alone(x), _wins(x), *_cells(reports, "scene_columns", name, x)]
        for title, name, x in _scenes(reports)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            x.ljust(width) if place < 2 else x.rjust(width)
            for place, (x, width) in enumerate(zip(row, widths, strict=True))
            if width
        )
        for row in rows
    ]
    return "\n".join([*sentences, *lines, _basis(reports), *_caveats(reports)])


def _bar(odds: OddsView | None) -> str:
    def part(each: ChanceView) -> str:
        colour, chance = colour_of(Outcome.of(each["rank"], abs(each["rank"]) - 1)), each["chance"]
        style = f"flex:{100 * chance:.2f} 0 0;background:{colour}"
        return f'<span title="{escape(each["label"])} {whole_percent(chance)}" style="{style}"></span>'

    parts = "".join(map(part, odds["outcomes"] if odds else ()))
    style = "display:flex;gap:1px;width:16em;height:1.2em;border-radius:4px;overflow:hidden"
    return f'<div aria-hidden="true" style="{style}">{parts}</div>'


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells of `rows` are HTML."""
    head = "".join(f'<th style="{_CELL}">{escape(each)}</th>' for each in headings)
    body = "".join(
        '<tr style="background:none">' + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in row) + "</tr>"
        for row in rows
    )
    style = "margin:8px 0;font:inherit;color:inherit;font-variant-numeric:tabular-nums;table-layout:auto"
    table = f'<table style="{style}"><thead><tr>{head}</tr></thead>{body}</table>'
    return f'<div style="overflow-x:auto">{table}</div>'


def as_html(reports: Mapping[str, Report], sentences: Sequence[str]) -> str:
    of_scenes = ["With points", *_columns(reports, "scene_columns")]
    of_heroes = _columns(reports, "hero_columns")
    scenes = (
        [
            f"<b>{escape(title)}</b>",
            escape(name),
            escape(_alone(x)),
            _bar(x["odds"]),
            escape(_wins(x)),
            *map(escape, _cells(reports, "scene_columns", name, x)),
        ]
        for title, name, x in _scenes(reports)
    )
    heroes = (
        [f"<b>{escape(hero)}</b>", escape(name), *map(escape, _cells(reports, "hero_columns", name, x))]
        for hero, name, x in _side_by_side(reports, lambda report: ((x["name"], x) for x in report["heroes"]))
    )
    assumptions = "".join(
        f"<p>{f'<b>{escape(name)}.</b> ' if name else ''}{escape(each['assumption'])}</p>"
        for name, each in reports.items()
    )
    # Without those classes, Jupyter would set a title that has two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="font:13px/1.5 system-ui,sans-serif">'
        f'<div style="font:20px/1.3 Georgia,serif">{escape(sentences[0])}</div>'
        f"{''.join(f'<div>{escape(each)}</div>' for each in sentences[1:])}"
        f"{next(iter(reports.values()))['map']}"
        f"{_table(['Scene', '', 'On the dice alone', '', *of_scenes], scenes)}"
        f"{_table(['Hero', '', *of_heroes], heroes)}"
        f"{''.join(f'<div><b>{escape(each)}</b></div>' for each in _caveats(reports))}"
        f"<em>Blue is a victory and rust a defeat.</em>"
        f"<details><summary>Assumptions</summary><p>{_basis(reports)}</p>{assumptions}</details></div>"
    )
