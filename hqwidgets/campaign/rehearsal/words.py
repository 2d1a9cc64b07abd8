"""Turns of phrase for what a rehearsal found."""

from __future__ import annotations

from ...rules.text import plural


def listed(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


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


def per_cent(share: float) -> str:
    """A share to the nearest point, never rounded to none or all.

    >>> per_cent(0.324), per_cent(0.625), per_cent(0.998), per_cent(1)
    ('32%', '63%', '>99%', '100%')
    """
    text = f"{int(100 * share + 0.5)}%"  # a half goes up, as in the page's own figures
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text
