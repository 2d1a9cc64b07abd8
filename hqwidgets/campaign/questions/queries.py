"""What a page asks for only when it needs it. Like views, answers hold only what the seat may see."""

import base64
import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice, takewhile

from typing_extensions import TypedDict

from ...markdown import typed_html
from ...rules.contest.frame import Augment, Entry, augment_of
from ...rules.editions.settings import values_of
from ...rules.editions.writing import to_toml
from ...rules.errors import Refused
from ...rules.growth.advances import Advance
from ...rules.lineup import check_augments
from ...rules.sheet.character import Key
from ..adventures.contents import text_pictures
from ..adventures.contests import planned
from ..forecast.forecasts import bout_forecast
from ..model.records import Bout, Help, Portrait
from ..model.registry import Id, Name, Named, Saying
from ..model.state import OWN_HERO, State, query
from ..play.bouts import bout_at, can_augment, decided_frame, frame_sheets
from ..play.helping import worth_of
from ..story import recap as recaps
from ..story.chronicle import told
from ..story.handouts import stored_picture, visible_handouts
from ..story.pictures import shown_url
from ..transfer import exports
from ..views.advance import PlanView, plan_view
from ..views.odds import ForecastView, forecast_view
from ..views.sheet import OtherView, SheetView, opposition_view, sheet_view
from ..views.story import HandoutView, LineView, handout_view, line_views
from .search import folded, matches


class AugmentOffer(TypedDict):
    ability: int
    label: str
    amount: int
    helps: bool  # whether the rules allow it as an augment
    hinders: bool  # and as a hindrance


class RecapView(TypedDict):
    markdown: str
    html: str


class ExportedFile(TypedDict):
    name: str
    data: str  # in base64


@query("player", "screen")
def chronicle(state: State, last: Id, session: Id | None = None, find: Saying = "") -> list[LineView]:
    """The last lines of one session or of all, or only those that hold every word of `find`."""
    lines, words = told(state), folded(find).split()
    if session:
        lines = (each for each in takewhile(lambda x: x.session >= session, lines) if each.session == session)
    return line_views(
        state, islice((x for x in lines if not words or matches(words, x.words, x.aloud)), last), aloud=True
    )


@query("player", "screen")
def recap(state: State, session: Id | None = None) -> RecapView:
    markdown = recaps.recap(state, session)
    return {"markdown": markdown, "html": typed_html(markdown)}


@query("player", "screen")
def handouts(state: State) -> list[HandoutView]:
    return [handout_view(state, key, each) for key, each in visible_handouts(state).items()]


@query("player", "screen")
def picture(state: State, picture: Id) -> str | None:
    in_a_text = state.seat.is_narrator and picture in text_pictures(state)
    if not in_a_text and all(each.picture != picture for each in visible_handouts(state).values()):
        return None
    return shown_url(state, stored_picture(state, picture))


@query()
def opposition(state: State) -> list[OtherView]:
    return opposition_view(state)


@query("player", "screen")
def others(state: State) -> list[SheetView]:
    """All that players may see of those who are not heroes."""
    return [
        sheet_view(state, key) for key, each in state.cast.items() if each.name_is_public and not each.is_hero
    ]


@query("player", "screen")
def portrait(state: State, who: Named) -> str | None:
    if state.seat.is_narrator:
        key: int | None = state.key_of(who)
    else:
        seen = {state.name(key): key for key in state.cast if state.sees(key)}
        key = state.own_hero if who == OWN_HERO else seen.get(str(who))
    return shown_url(state, state.find(Portrait, key))


@query("player", "screen")
def odds(state: State, bout: Id) -> ForecastView | None:
    narrator, record = state.seat.is_narrator, state.find(Bout, bout)
    if not record or not (narrator or (record.odds_shown and bout == state.table.bout)):
        return None
    found = bout_forecast(state, bout_at(state, bout))
    return forecast_view(found, secrets=narrator) if found else None


@query("player")
def plan(state: State, who: Named, advance: Advance) -> PlanView:
    return plan_view(state, state.acting_for(who), advance)


@query()
def augments(
    state: State, who: Named, owner: Id, bout: Id | None = None, scene: Id | None = None
) -> list[AugmentOffer]:
    """What an owner's abilities could add to one contestant's total."""
    record = planned(state, scene) or state.find(Bout, bout)
    if not (record and state.has(owner)):
        return []
    frame, settings = decided_frame(state, record.frame), state.settings
    sheets = frame_sheets(state, frame) | {owner: state.sheet(owner)}

    def allowed(entry: Entry, augment: Augment) -> bool:
        if any((each.owner, each.ability) == (owner, augment.ability) for each in entry.augments):
            return False
        try:
            check_augments(replace(entry, augments=(*entry.augments, augment)), sheets, settings)
        except Refused:
            return False
        return can_augment(state, entry, augment)

    turned = settings.features.hindrances and owner == who  # where a flaw is offered only as a hindrance
    return [
        {
            "ability": each.key,
            "label": each.label,
            "amount": augment_of(sheets[owner], Augment(owner, each.key), settings),
            "helps": not (turned and each.flaw) and allowed(entry, Augment(owner, each.key)),
            "hinders": turned and allowed(entry, Augment(owner, each.key, hinders=True)),
        }
        for entry in frame.entries
        if entry.who == who
        for each in sheets[owner]
    ]


@query("player")
def help_for(state: State, bout: Id, to: Name) -> list[tuple[Key, str, int]]:
    """The player's abilities that could augment a hero now: each one's key, label and worth."""
    own, friend = state.own_hero, next((key for key, x in state.heroes.items() if x.name == to), 0)
    found = []
    for each in state.sheet(own) if own and bout == state.table.bout else ():
        with suppress(Refused):
            augment = Augment(own or 0, each.key)
            found.append((augment.ability, each.label, worth_of(state, Help(bout, friend, augment))))
    return found


@query("player")
def export(
    state: State, format: exports.Format, secrets: bool = False, adventure: Name | None = None
) -> ExportedFile:
    secrets, own = secrets and state.seat.is_narrator, state.own_hero
    data = exports.export(state, format, secrets=secrets, adventure=adventure if secrets else None)
    stem = (
        re.sub(r"\W+", "-", state.name(own) if own else adventure or state.title).strip("-").lower()[:60]
        or "campaign"
    )
    told_apart = format if format in ("recap", "adventure", "booklet") else "narrator" if secrets else ""
    suffix = ".md" if format == "adventure" and not data.startswith(b"PK\3\4") else exports.SUFFIXES[format]
    name = f"{stem}-{told_apart}".rstrip("-") + suffix
    return {"name": name, "data": base64.b64encode(data).decode()}


@query()
def rules_file(state: State) -> str:
    return to_toml(values_of(state.settings))
