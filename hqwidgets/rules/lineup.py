"""From a frame to a line-up. Whatever shows a total or plays one reads it from here."""

from collections.abc import Collection

from .contest.frame import (
    SIDES,
    Contestant,
    Entry,
    Frame,
    Part,
    Sheets,
    Source,
    augment_of,
    bearing_on,
    best_of,
    check_names,
    fitting,
    rating_on,
)
from .contest.state import Lineup
from .copying import copy_with
from .editions.settings import Settings
from .errors import Refused
from .kinds.known import saved_kind
from .kinds.stakes import is_downgraded
from .sheet.character import Ability, Category, Character, Key, ability_key, is_among
from .text import plural


def line_up(
    frame: Frame,
    sheets: Sheets,
    settings: Settings,
    heroes: Collection[Key],
    communities: Collection[Key] = (),
) -> Lineup:
    """The line-up that a frame begins with. `sheets` needs a sheet for every entry, even a bare obstacle."""
    if any(all(entry.side != side for entry in frame.entries) for side in SIDES):
        raise Refused("Choose someone for each side.")
    check_names(sheets[entry.who].name for entry in frame.entries)
    frame = decided(frame, sheets, settings, heroes)
    for entry in frame.entries:
        if sheets[entry.who].out_of_play:
            raise Refused(f"{sheets[entry.who].name} is out of play.")
        check_augments(entry, sheets, settings)
    everyone = contestants(frame, sheets, settings, heroes)
    if communities and settings.features.depletion:
        used = ([x for x in entry.augments if x.owner in communities] for entry in frame.entries)
        named = (
            tuple((x.owner, sheets[x.owner].name, sheets[x.owner][x.ability].label) for x in y) for y in used
        )
        everyone = tuple(copy_with(x, resources=y) for x, y in zip(everyone, named, strict=True))
    first, second = (next(each for each in everyone if each.side == side) for side in SIDES)
    simple = saved_kind(frame.kind).is_simple
    unopposed = first.hero and second.bare and second.rating <= 0
    assured = simple and (frame.assured or (unopposed and first.rating > 0))
    aim = frame.aim if simple else None
    return Lineup(
        settings, everyone, frame.instigator, frame.coin_category, frame.goal, assured, aim, frame.climax
    )


def contestants(
    frame: Frame, sheets: Sheets, settings: Settings, heroes: Collection[Key]
) -> tuple[Contestant, ...]:
    """Each entry as a contestant with a total, even if the frame cannot begin yet."""
    frame = decided(frame, sheets, settings, heroes)
    return tuple(_reckoned(frame, each, sheets, settings, hero=each.who in heroes) for each in frame.entries)


def decided(frame: Frame, sheets: Sheets, settings: Settings, heroes: Collection[Key]) -> Frame:
    """The frame with its open choices made: each entry's ability, and its second coin or its stretch."""
    rated = saved_kind(frame.kind).rated
    category = frame.category if rated else frame.coin_category
    leads = {entry.side: entry.who for entry in reversed(frame.entries)}

    def filled(entry: Entry) -> Entry:
        if entry.bare or (entry.ability != "" and entry.appropriate is not None):
            return entry
        sheet, ability, hero = sheets[entry.who], entry.ability, entry.who in heroes
        suited = [each for each in sheet if hero and is_among(each, frame.suitable)]
        if ability == "":
            helping = [sheet[each.ability] for each in entry.augments if each.owner == entry.who]
            best = best_of((each for each in suited if each not in helping), settings)
            best = best or best_fit(sheet, category, settings, hero=hero, besides=helping)
            opens = rated or entry.who == leads[entry.side]  # a coin contest's allies name no ability
            ability = ability_key(best) if best and opens else None
        if entry.appropriate is not None:  # the Narrator has ruled
            return copy_with(entry, ability=ability)
        fits = bool(ability and sheet[ability] in (suited if frame.suitable else fitting(sheet, category)))
        is_stretched = rated and frame.suitable and ability and not fits
        stretch = entry.stretch or (settings.features.usual_stretch if is_stretched else 0)
        return copy_with(entry, ability=ability, appropriate=fits, stretch=stretch)

    return copy_with(frame, entries=tuple(map(filled, frame.entries)))


def best_fit(
    sheet: Character,
    category: Category | None,
    settings: Settings,
    *,
    hero: bool,
    besides: Collection[Ability] = (),
) -> Ability | None:
    """A sheet's best ability in a category. If none fits, anyone but a hero uses their best of all."""
    able = fitting(sheet, category) or (() if hero else sheet.abilities)
    return best_of((each for each in able if each not in besides), settings)


def check_augments(entry: Entry, sheets: Sheets, settings: Settings) -> None:
    """Refuse help that the rules do not allow, for an entry whose ability is decided."""
    if any((each.owner, each.ability) == (entry.who, entry.ability) for each in entry.augments):
        raise Refused(f"{sheets[entry.who][entry.ability or ''].label} cannot augment itself.")
    helping = [x for x in entry.augments if not (x.hinders or x.instead or sheets[x.owner][x.ability].flaw)]
    limit, allies = settings.augment_limit, settings.ally_augments
    own = helping if allies is None else [each for each in helping if each.owner == entry.who]
    if (limit is not None and len(own) > limit) or len(helping) - len(own) > (allies or 0):
        allowed = "any augments" if limit is None else plural(limit, "augment")
        whose = "" if allies is None else f" from the hero’s own sheet, and {allies} from allies,"
        raise Refused(f"These rules allow {allowed}{whose} on a roll.")
    if allies is not None and entry.ability and not entry.bare:
        opening = sheets[entry.who][entry.ability]
        for each in (sheets[entry.who][x.ability] for x in own):
            if (keyword := each.keyword or each.label) == (opening.keyword or opening.label):
                raise Refused(f"{each.label} cannot augment {opening.label}: both are part of {keyword}.")


def _reckoned(frame: Frame, entry: Entry, sheets: Sheets, settings: Settings, *, hero: bool) -> Contestant:
    sheet = sheets[entry.who]
    opening = sheet[entry.ability] if entry.ability and not entry.bare else None
    label = opening.label if opening else str(entry.ability or "")
    if lent := next((each for each in entry.augments if each.instead), None):
        opening, label = None, (resource := sheets[lent.owner][lent.ability]).label
        parts = [Part(label, rating_on(sheets[lent.owner], resource, settings), "base")]
    elif (resistance := entry.resistance if entry.bare else entry.total) is not None:
        parts = [Part("Resistance", resistance, "base")]
    elif opening:
        parts = [Part(opening.label, rating_on(sheet, opening, settings), "base")]
    else:
        parts = [Part("No fitting ability", settings.no_ability, "base")]
    # A condition for the next contest only is not spent on a roll with an aim, such as a recovery.
    bearing = {x.name for x in bearing_on(sheet, opening.label if opening else None)} - set(entry.uncounted)
    conditions = [
        x for x in sheet.conditions if (not frame.aim if x.once else x.name in (*bearing, *entry.conditions))
    ]
    parts += [
        Part(x.name, x.amount(parts[0].amount), "condition") for x in conditions if x.modifier or x.percent
    ]
    hindrances = []
    for augment in (each for each in entry.augments if each is not lent):
        helping, own = sheets[augment.owner][augment.ability], augment.owner == entry.who
        amount = augment_of(sheets[augment.owner], augment, settings)
        parts.append(Part(helping.label, amount, "augment", ability_key(helping) if own else ""))
        if own and (helping.flaw or augment.hinders):
            hindrances.append(ability_key(helping))
    modifiers: dict[Source, int] = {
        "stretch": entry.stretch,
        "situation": entry.situation,
        "modifier": entry.modifier,
    }
    parts += [Part(source.title(), amount, source) for source, amount in modifiers.items() if amount]
    downgraded = is_downgraded(sheet, entry.ability or "", frame.coin_category)
    resolve = entry.resolve or (1 if entry.bare else sheet._resolve(hero))
    return Contestant(
        entry.who,
        sheet.name,
        entry.side,
        hero,
        label,
        ability_key(opening) if opening else "",
        rating=sum(each.amount for each in parts),
        parts=tuple(parts),
        bumps_down=sum(each.bump_down for each in conditions),
        counted=tuple(each.name for each in conditions),
        appropriate=bool(entry.appropriate) and not downgraded,
        bare=entry.bare,
        resolve=resolve if saved_kind(frame.kind).takes_resolve else 0,
        hindrances=tuple(hindrances),
    )
