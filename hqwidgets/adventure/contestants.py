"""A contest's contestants, to and from the items of a field."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from ..rules.contest.frame import MAX_ENTRIES, OBSTACLE, Augment, Entry, Side
from ..rules.editions.ladder import named_resistance
from ..rules.editions.settings import PRESETS, Settings, notated
from ..rules.errors import Refused, suggestion
from ..rules.sheet.character import Character, Key, ability_key
from ..rules.sheet.rating import Rating
from ..rules.text import numbered, tidy_name
from .phrases import as_name, detailed, folded, items, match, one_of, unquoted

_SIGNED = r"([+−-]?\d{1,3})"
_NUMBERS = {
    "modifier": r"(?:modifier |(?=[+−-]))([+−-]?\d{1,3})",
    "stretch": rf"stretch {_SIGNED}",
    "situation": rf"situation {_SIGNED}",
    "abilities": r"(\d\d?) abilit(?:y|ies)",
    "uses": r"(\d\d?) uses?",
    "resolve": r"(\d\d?) resolve",
    "hero_points": r"(\d\d?) (?:hero |story )?points?",
}
_WORDS: dict[str, dict[str, Any]] = {
    "hero": {},
    "benched": {},
    "no ability": {"ability": None},
    "fully appropriate": {"appropriate": True},
    "not appropriate": {"appropriate": False},
}


@dataclass(frozen=True)
class Cast:
    """The characters that a text's names stand for. Outside a campaign, each name is its own key."""

    settings: Settings
    keys: Mapping[str, Key]  # by folded name
    names: Mapping[Key, str]  # each character's name in the text
    sheet: Callable[[Key], Character]
    heroes: Collection[Key] = ()
    at_a_table: bool = False
    secret: Collection[Key] = ()  # those whose sheets the players cannot see

    def find(self, name: str) -> Key | None:
        return self.keys.get(folded(unquoted(name)))

    def listed(self, who: Key) -> str:
        """A character's name as it is written in a Present field."""
        return as_name(self.names[who]) + " (hero)" * (who in self.heroes)

    def hero(self, name: str) -> Key:
        """The key for a name that the text need not describe. A campaign refuses a name that it lacks."""
        if (found := self.find(name)) is not None or not self.at_a_table:
            return found or unquoted(name)
        name, heroes = unquoted(name), [self.names[each] for each in self.heroes]
        for hero in heroes:  # a slip, or a first name alone
            if get_close_matches(folded(name), [folded(hero), *folded(hero).split()], cutoff=0.8):
                raise Refused(f"There is no hero called {name}. Try {hero}.")
        raise Absent(f"{name} is not at this table, and so is left out.")

    def ability(self, who: Key, given: str) -> Key:
        if who not in self.names:
            return unquoted(given)
        sheet = self.sheet(who)
        try:
            label = one_of(unquoted(given), [x.label for x in sheet], f"one of {self.names[who]}’s abilities")
        except Refused as refusal:
            near = suggestion(given[:200], [*_WORDS, *self.settings.resistances])
            raise Refused(f"{refusal}{near}") from None
        return ability_key(sheet[label])


class Absent(Refused):
    """A hero whom the text names does not play at this table. The contest goes on without them."""


def _resistance(words: str, settings: Settings) -> tuple[int, str] | None:
    """A resistance's total, and its name if any. A name that no preset has needs a number: grim = 24."""
    if found := match(r"(.+)=(.+)", words):
        named = named_resistance(settings, name := unquoted(found[0]))
        return named.total if named else int(Rating.parse(found[1])), name
    if match(r"([−-]?\d\S*)", words):
        return int(Rating.parse(words)), ""
    for rules in (settings, *PRESETS.values()):
        if named := named_resistance(rules, words.strip("*_")):
            return named.total, named.name
    return None


def parted(item: str, cast: Cast) -> tuple[str, list[str], str]:
    """An item's name with any count, its details, and the remark that follows them."""
    if cast.find(item) is not None:
        return item, [], ""
    if found := match(r"([^(]*)\(((?:[^()]|\([^()]*\))*)\)(\s*[x×]\s*\d+\b|)(.*)", item):
        return f"{found[0]} {found[2]}".strip(), items(found[1]), found[3]
    if match(r"(.*[()].*)", item):
        raise Refused("A bracket is not closed, or was never opened.")
    head, remark = match(r"(.+?)(\s[-–—]\s.*)", item) or (item, "")
    return head, [], remark


def _with_detail(entry: Entry, detail: str, cast: Cast) -> Entry:
    if folded(detail) in _WORDS:
        return replace(entry, **_WORDS[folded(detail)])
    for field, pattern in _NUMBERS.items():
        if found := match(pattern, detail):
            number = int(found[0].replace("−", "-"))
            return replace(entry, **{field: -abs(number) if field == "stretch" else number})  # type: ignore[arg-type]
    if found := match(r"not counting (.+)", detail):
        return replace(entry, uncounted=(*entry.uncounted, unquoted(found[0])))
    if found := match(r"counting (.+)", detail):
        return replace(entry, conditions=(*entry.conditions, unquoted(found[0])))
    if found := match(r"(strongly |)(helped|hindered) by (?:(.+?)['’]s )?(.+)", detail):
        try:
            owner = cast.hero(found[2]) if found[2] else entry.who
        except Absent:
            return entry
        help = Augment(owner, cast.ability(owner, found[3]), bool(found[0]), found[1].lower() == "hindered")
        return replace(entry, augments=(*entry.augments, help))
    is_an_ability = entry.who in cast.names and unquoted(detail) in cast.sheet(entry.who)
    if not (entry.bare or is_an_ability) and (resistance := _resistance(detail, cast.settings)):
        return replace(entry, total=resistance[0], difficulty=resistance[1])
    if entry.ability != "":
        raise Refused(f"A contestant leads with one ability, so “{detail[:80]}” is not understood.")
    return replace(entry, ability=cast.ability(entry.who, detail))


def read_entry(item: str, side: Side, number: int, cast: Cast) -> Entry:
    """The entry that one item describes. An obstacle's key is minus `number`."""
    head, details, _ = parted(item, cast)
    several = None if cast.find(head) is not None else match(r"(.*\S)(?:\s+x|\s*×)\s*(\d{1,9})", head)
    head, count = several or (head, "1")
    if not 1 <= int(count) <= (MAX_ENTRIES if side else 1):
        raise Refused(f"There can be 1 to {MAX_ENTRIES} of one foe, and one of anyone in the party.")
    who, name = cast.find(head), tidy_name(unquoted(head), "a contestant")
    is_hero = "hero" in map(folded, details)
    if is_hero or not side:  # here a hero is preferred to a foe of the same name
        who = next((each for each in cast.heroes if folded(cast.names[each]) == folded(name)), who)
    resistance = _resistance(details[0], cast.settings) if details and not is_hero else None
    if resistance and (who is None or (who in cast.heroes and side)):
        name = numbered(name or OBSTACLE, lambda each: folded(each) in cast.keys, "{} {}")
        entry = Entry(-number, side, name=name, resistance=resistance[0], difficulty=resistance[1])
        details = details[1:]
    elif who is None and (resistance := _resistance(head, cast.settings)):
        name = numbered(OBSTACLE if side else "Challenger", lambda each: folded(each) in cast.keys, "{} {}")
        total, difficulty = resistance
        entry = Entry(-number, side, name=name, resistance=total, difficulty=difficulty, stopgap=bool(side))
    elif who is not None or is_hero or not side:
        who = cast.hero(head)
        entry = Entry(who, side, appropriate=None if who in cast.heroes and not side else False)
    else:
        near = suggestion(name, cast.names.values())
        near = near or suggestion("".join(details[:1])[:200], cast.settings.resistances)
        foe, rating = match(r"(.+) (\d{1,3}(?:[WM]\d?)?)", name) or (name, "14")
        advice = (
            near or f" Write “{foe} ({rating})”, or put their abilities under a heading “Character: {foe}”."
        )
        raise Refused(f"{name} is not a character here, and has no resistance that is known.{advice}")
    for detail in details:
        entry = _with_detail(entry, detail, cast)
    if entry.total is None and _has_nothing_to_resist_with(entry, cast):
        entry = replace(entry, total=cast.settings.resistance, difficulty="base")
    return replace(entry, count=int(count))


def _has_nothing_to_resist_with(entry: Entry, cast: Cast) -> bool:
    is_foe = entry.side and entry.who in cast.names and entry.who not in cast.heroes
    return bool(is_foe) and all(each.flaw for each in cast.sheet(entry.who))


def _written_resistance(entry: Entry, cast: Cast) -> str:
    total = entry.resistance if entry.bare else entry.total
    if total is None or (entry.difficulty == "base" and _has_nothing_to_resist_with(entry, cast)):
        return ""
    if not entry.difficulty:
        return notated(total, cast.settings) if total > 0 else str(total)
    is_known = any(named_resistance(each, entry.difficulty) for each in PRESETS.values())
    return entry.difficulty if is_known else f"{as_name(entry.difficulty)} = {total}"


def written_entry(entry: Entry, cast: Cast, *, benched: bool = False) -> str:
    def label(who: Key, ability: Key) -> str:
        sheet = cast.sheet(who) if who in cast.names else Character("")
        return sheet[ability].label if ability in sheet else ability if isinstance(ability, str) else ""

    def help(each: Augment) -> str:
        if not (each.owner in cast.names and (ability := label(each.owner, each.ability))):
            return ""
        owner = "" if each.owner == entry.who else f"{_owner(cast.names[each.owner])}’s "
        verb = "hindered" if each.hinders else "helped"
        return f"{'strongly ' * each.strong}{verb} by {owner}{_owner(ability)}"

    if not (entry.bare or entry.who in cast.names):
        return ""
    unnamed, is_hero = entry.stopgap and entry.name == OBSTACLE, entry.who in cast.heroes
    ability, resistance = entry.ability and label(entry.who, entry.ability), _written_resistance(entry, cast)
    usual = None if is_hero and not entry.side else False
    details = (
        not unnamed and resistance,
        is_hero and entry.side and "hero",
        "no ability" if ability is None else ability and _name(str(ability)),
        entry.appropriate not in (None, usual) and f"{'fully' if entry.appropriate else 'not'} appropriate",
        *(f"{x} {getattr(entry, x):+}" for x in ("modifier", "stretch", "situation") if getattr(entry, x)),
        entry.abilities != Entry.abilities and f"{entry.abilities} abilities",
        entry.hero_points and f"{entry.hero_points} points",
        entry.uses is not None and f"{entry.uses} uses",
        entry.resolve and f"{entry.resolve} resolve",
        *(f"counting {as_name(each)}" for each in entry.conditions),
        *(f"not counting {as_name(each)}" for each in entry.uncounted),
        *map(help, entry.augments),
        benched and "benched",
    )
    name = resistance if unnamed else _name(entry.name or cast.names[entry.who])
    return detailed(f"{name} × {entry.count}" if entry.count > 1 else name, details)


def _name(name: str) -> str:
    """A name as written, quoted if it could be taken for a resistance."""
    return f'"{name}"' if as_name(name) == name and _resistance(name, Settings()) else as_name(name)


def _owner(name: str) -> str:
    """A name as written, quoted if its own "’s" could be taken for the one in "helped by Orm’s Axe"."""
    return f'"{name}"' if as_name(name) == name and "'s " in f"{folded(name)} " else as_name(name)
