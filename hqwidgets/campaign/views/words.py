"""Turns of phrase for what a rehearsal found."""

from ...rules.text import plural


def evenings(share: float) -> str:
    """A share in tenths, which is as fine as anyone plans by.

    >>> evenings(0.32), evenings(0.02), evenings(1)
    ('3 evenings in 10', 'under 1 evening in 10', 'every evening')
    """
    if share in (0, 1):
        return "every evening" if share else "no evening"
    tenths = round(10 * share)
    return {0: "under 1 evening in 10", 10: "nearly every evening"}.get(
        tenths, f"{plural(tenths, 'evening')} in 10"
    )


def whole_percent(share: float) -> str:
    """A share to the nearest point, never rounded to none or all.

    >>> whole_percent(0.324), whole_percent(0.625), whole_percent(0.998), whole_percent(1)
    ('32%', '63%', '>99%', '100%')
    """
    text = f"{int(100 * share + 0.5)}%"  # a half goes up, as in the page's own figures
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text
