"""Characters as a web page that prints one to a sheet of paper."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from types import MappingProxyType
from urllib.parse import quote

from ..rules.contest.frame import Figure, figure_on
from ..rules.editions.settings import Settings
from ..rules.sheet.character import Ability, Character
from ..rules.sheet.rating import signed
from ..stills import states_of
from .draft import ROLES
from .plain import to_text

_PORTRAIT = re.compile(r"data:image/[\w.+-]+;base64,[A-Za-z0-9+/=]+")
HEADINGS = " Keywords Physical Mental Social Abilities Other Flaws Follower Conditions Notes downgraded"
#: Each sheet links to its own text. A browser keeps links in a PDF, so both can be imported exactly.
PRINTED = "data:text/plain;charset=utf-8;from=hqwidgets,"
_UNSORTED = "Abilities"  # the group that is always printed, with lines to write on
_LINES_TO_WRITE_ON = ['<li class="blank"><span class="box"></span><span class="name"></span></li>'] * 3
_KEPT_TOGETHER = 10  # a longer group may run on into the next column
#: The most abilities that fit a page in two columns of large type, and then in two of small.
_ROOMY, _SNUG = 26, 40


def to_html(
    characters: Iterable[Character],
    settings: Settings,
    portraits: Mapping[str, str] = MappingProxyType({}),
    standings: Mapping[str, str] = MappingProxyType({}),
) -> str:
    """A self-contained page of sheets, without the Narrator's secrets.

    `portraits` gives a `data:` URL by character name. Any other address is left out. `standings` says
    who is not a hero.

    >>> "5M" in to_html([Character("Maren", (Ability("Haggle", 25),))], Settings.of("questworlds"))
    True
    """
    characters = list(characters)
    style = Path(__file__).with_name("printing.css").read_text(encoding="utf-8")
    title = characters[0].name if len(characters) == 1 else ""
    each = (_sheet(x, settings, portraits.get(x.name, ""), standings.get(x.name, "hero")) for x in characters)
    sheets = "\n".join(each)
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title or 'Character sheets')}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{sheets}\n</main>\n</body>\n</html>\n"
    )


def _sheet(character: Character, settings: Settings, portrait: str, standing: str) -> str:
    count = len(character.abilities) + sum(bool(each.note) for each in character.abilities)
    density = "roomy" if count <= _ROOMY else "snug" if count <= _SNUG else "dense"
    picture = f'<img src="{portrait}" alt="">' if _PORTRAIT.fullmatch(portrait) else ""
    points = "" if character.hero_points is None else character.hero_points
    xp = f'<div class="points">XP <b>{character.xp}</b></div>' if settings.improvement == "experience" else ""
    shared = ", shared" if settings.shared_pool and standing == "hero" else ""
    is_a_community = standing == "community"
    figures = {x.label: figure_on(character, x, settings, community=is_a_community) for x in character}
    groups = "\n".join(_group(title, abilities, figures) for title, abilities in _groups(character).items())
    states = states_of(character) + [f"Resolve {character.resolve}"] * (character.resolve is not None)
    lines = 2 + max(0, _ROOMY - count) // 4  # to write on, in the room that the abilities leave
    foot = _lined("Conditions", "; ".join(states), lines) + _lined("Notes", character.notes, lines)
    exact = PRINTED + quote(_as_text(character, standing), errors="replace")
    return f"""<article class="{density}">
<header>{picture}<div><h1>{escape(character.name) or "&nbsp;"}</h1>
<a class="exact" tabindex="-1" aria-hidden="true" href="{exact}"></a>{_prose(character.description)}</div>
<div class="points">{settings.point_name}s{shared} <b>{points}</b></div>{xp}</header>
<div class="abilities">{groups}</div>
<div class="foot">{foot}</div>
</article>"""


def _as_text(character: Character, standing: str) -> str:
    hidden = [character.name] if standing == "hidden" else []
    standings = {character.name: standing} if standing in ROLES else {}
    return to_text([replace(character, secrets="")], hidden=hidden, standings=standings)


def _groups(character: Character) -> dict[str, list[Ability]]:
    """The abilities under each heading, with each keyword followed by those under it."""
    under: dict[str | None, list[Ability]] = {}
    for ability in character.abilities:
        under.setdefault(ability.keyword, []).append(ability)
    sections = (each.section for each in character if each.section not in ("", _UNSORTED, "Flaws"))
    titles = "Keywords", "Physical", "Mental", "Social", *sections, _UNSORTED, "Flaws"
    groups: dict[str, list[Ability]] = {title: [] for title in titles}
    for ability in under.get(None, []):
        groups.setdefault(_heading(ability), []).extend([ability, *under.get(ability.label, [])])
    return {title: abilities for title, abilities in groups.items() if abilities or title is _UNSORTED}


def _heading(ability: Ability) -> str:
    if ability.follower:
        return f"Follower: {ability.follower}"
    if ability.section or ability.flaw:
        return ability.section or "Flaws"
    return "Keywords" if ability.is_keyword else (ability.category or _UNSORTED).title()


def _group(title: str, abilities: list[Ability], figures: Mapping[str, Figure | None]) -> str:
    rows = ["".join(_row(ability, title, figures[ability.label])) for ability in abilities]
    if title is _UNSORTED:
        rows += _LINES_TO_WRITE_ON
    kind = "short" if len(rows) <= _KEPT_TOGETHER else "long"
    return f'<section class="{kind}"><h2>{escape(title)}</h2><ul>{"".join(rows)}</ul></section>'


def _row(ability: Ability, heading: str, figure: Figure | None) -> Iterator[str]:
    kind = "under" if ability.keyword else "keyword" if ability.is_keyword else "plain"
    yield f'<li class="{kind}"><span class="box">{"✕" * ability.checked}</span>'
    yield f'<span class="name">{escape(ability.name)}'
    said = [ability.category or "", "flaw" * ability.flaw]
    if tags := [tag for tag in said if tag and not heading.lower().startswith(tag)]:
        yield f" <i>({', '.join(tags)})</i>"
    if ability.note:
        yield f" <small>({escape(ability.note)})</small>"
    yield "</span>"
    if ability.bonus:
        yield f' <span class="bonus">({signed(ability.bonus)})</span>'
    if figure:
        yield f' <span class="bonus">({figure.aside})</span>' if figure.aside else ""
        yield f" <b>{figure.written}</b>"
    yield "</li>"


def _prose(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _lined(title: str, text: str, lines: int) -> str:
    return f"<section><h2>{title}</h2>{_prose(text)}" + '<div class="line"></div>' * lines + "</section>"
