"""An evening as a small map: its scenes down the page, and the ways between them at the side."""

from collections import Counter
from html import escape

from ...odds.distribution import colour_of
from ...rules.outcome import Outcome
from ..forecast.run import Run
from .words import whole_percent

_ROW, _SPINE, _WIDTH = 34, 84, 360  # pixels, so that it fits a phone at full size
_LONGEST_TITLE = 27
#: A way's line differs in its dashes as well as its colour, so that it reads in print.
_LINES = {
    "Victory": (colour_of(Outcome("major_victory")), "none"),
    "Defeat": (colour_of(Outcome("major_defeat")), "5 3"),
}


def _way(start: int, way: str, end: int, share: float) -> str:
    colour, dashes = _LINES.get(way, ("gray", "none"))
    top, foot = (_ROW * place + _ROW // 2 for place in (start, end))
    reach = (
        0
        if end == start + 1 and not way
        else min(_SPINE - 4, 8 + 14 * abs(end - start) + 8 * (way == "Defeat"))
    )
    side = _SPINE - reach * 4 // 3
    return (
        f'<path d="M{_SPINE} {top}C{side} {top} {side} {foot} {_SPINE} {foot}" fill="none" stroke="{colour}" '
        f'stroke-dasharray="{dashes}" stroke-width="{1 + 4 * share:.1f}"/>'
    )


def map_of(run: Run) -> str:
    stops, times = run.evening.stops, len(run.results)
    if not any(each.turns for each in stops):
        return ""
    ways = Counter[tuple[int, str, int]](
        {(at, x.way, x.to): 0 for at, stop in enumerate(stops) for x in stop.turns}
    )
    ways.update({step: count for step, count in run.steps_taken.items() if step[2] < len(stops)})
    parts, said = [_way(*step, count / times) for step, count in ways.items()], []
    for place, stop in enumerate(stops):
        middle, share = _ROW * place + _ROW // 2, whole_percent(run.reached(place))
        title = stop.title if len(stop.title) <= _LONGEST_TITLE else f"{stop.title[: _LONGEST_TITLE - 1]}…"
        weight = "bold" if run.evening.climax in stop.contests else "normal"
        said.append(f"{stop.title}: {share}")
        parts += [
            f'<circle cx="{_SPINE}" cy="{middle}" r="5"/>',
            f'<text x="{_SPINE + 48}" y="{middle + 5}" text-anchor="end">{escape(share)}</text>',
            f'<text x="{_SPINE + 56}" y="{middle + 5}" font-weight="{weight}">{escape(title)}</text>',
        ]
    height = _ROW * len(stops) + 22
    legend = "A solid blue line is a victory, and a dashed rust one a defeat."
    key = f'<text x="0" y="{height - 6}" font-size="11">{legend}</text>'
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" '
        f'aria-label="Scenes reached. {escape(", ".join(said))}" '
        f'style="width:{_WIDTH}px;max-width:100%;font:14px system-ui,sans-serif" fill="currentColor">'
        f"{''.join(parts)}{key}</svg>"
    )
