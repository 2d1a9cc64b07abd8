"""JSON: the project's own campaign export and import summary, and the way in to Foundry's actors."""

import json
import re
from collections.abc import Callable
from typing import Any

from ..rules.errors import Refused
from ..rules.sheet.character import Character
from .draft import ROLES, ReadAbility
from .foundry import is_actor, read_actor
from .limits import MAX_CHARACTERS, check_count
from .party import Party
from .plain import to_text
from .reading import Reading
from .text.marks import only_mark

CAMPAIGN_FORMAT = "hqwidgets-campaign"
_LATEST_READ = 4  # the latest format of campaign whose cast this can read


def read_json(text: str) -> Reading:
    try:
        data = _documents(text)
        if isinstance(data, dict) and data.get("format") == CAMPAIGN_FORMAT:
            return _campaign(data)
        return _sheets(data)
    except json.JSONDecodeError as error:
        raise Refused(f"This JSON is broken at line {error.lineno}: {error.msg}.") from error
    except RecursionError as error:
        raise Refused("This JSON is nested too deeply to be a character.") from error


def _documents(text: str) -> Any:
    """One JSON document, or a list of them if there is one to a line, as in Foundry's own databases."""

    def parse(document: str) -> Any:
        return json.loads(document, parse_int=lambda digits: int(digits[:20]), strict=False)

    try:
        return parse(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or "\n" in text[: error.pos].strip():
            raise
        return [parse(line) for line in text.split("\n") if line.strip()]


def _campaign(data: dict[str, Any]) -> Reading:
    from pydantic import TypeAdapter, ValidationError

    version, cast = data.get("version"), data.get("cast")
    if not isinstance(version, int) or not isinstance(cast, list):
        raise Refused("This campaign export is damaged: it lacks its version or its cast.")
    if version > _LATEST_READ:
        raise Refused(f"This export is version {version}, from a newer hqwidgets. Upgrade to read it.")
    check_count(len(cast), MAX_CHARACTERS, "characters at once")
    adapter = TypeAdapter(Character)
    characters, hidden, standings, portraits = [], set(), {}, {}
    listed = data["portraits"] if isinstance(data.get("portraits"), list) else []
    urls = {str(each.get("key")): str(each.get("url")) for each in listed if isinstance(each, dict)}
    for number, member in enumerate(cast, 1):
        sheet = member.get("character") if isinstance(member, dict) else None
        try:
            characters.append(adapter.validate_python(sheet))
        except ValidationError as error:
            first = error.errors()[0]
            where = ", ".join(map(str, (number, *first["loc"])))
            raise Refused(f"This campaign export is damaged at character {where}: {first['msg']}") from error
        portraits[characters[-1].name] = urls.get(str(member.get("key")), "").partition(",")[2]
        if member.get("hidden"):
            hidden.add(characters[-1].name)
        elif member.get("role") in ROLES:
            standings[characters[-1].name] = member["role"]
    source = to_text(characters, hidden=hidden, standings=standings)
    return Reading(
        characters, source=source, hidden=frozenset(hidden), standings=standings, _portraits=portraits
    )


def _sheets(data: Any) -> Reading:
    source = json.dumps(data, indent=1, ensure_ascii=False)
    line_of = _name_finder(source)
    listed = data.get("characters", data.get("actors", [data])) if isinstance(data, dict) else data
    party = Party()
    for sheet in listed if isinstance(listed, list) else []:
        if isinstance(sheet, dict) and isinstance(sheet.get("abilities"), list):
            _summarised(sheet, party, line_of)
        elif is_actor(sheet):
            read_actor(sheet, party, line_of)
        else:
            party.begin().skip(0, str(sheet)[:200], "This is not a character.")
    reading = party.reading(source)
    if not reading.characters:
        raise Refused("This JSON holds neither a Foundry VTT actor nor characters exported by hqwidgets.")
    return reading


def _name_finder(source: str) -> Callable[[str], int]:
    """A way to find the line of each use of a name in turn."""
    lines: dict[str, list[int]] = {}
    for number, line in reversed(list(enumerate(source.split("\n"), 1))):
        if match := re.fullmatch(r' *"name": (".*"),?', line):
            lines.setdefault(json.loads(match[1]), []).append(number)
    return lambda name: lines[name].pop() if lines.get(name) else 0


def _summarised(sheet: dict[str, Any], party: Party, line_of: Callable[[str], int]) -> None:
    name = str(sheet.get("name") or "")
    draft = party.begin(name, line_of(name), certain=True)
    if sheet.get("hero_points") is not None:
        draft.state("points", str(sheet["hero_points"]), draft.line)
    for ability in sheet["abilities"]:
        fields = ability if isinstance(ability, dict) else {"name": ability}
        name, rating = str(fields.get("name") or ""), fields.get("rating")
        entry = ReadAbility(name, flaw=fields.get("flaw") is True, line=line_of(name), text=name)
        entry.tag(str(fields.get("category") or ""))
        if isinstance(rating, int | float) and rating % 1 == 0:
            entry.rating = int(rating)
        elif mark := only_mark(str(rating)):
            entry.rating, entry.bonus = mark.rating, mark.bonus
        elif rating not in (None, ""):
            entry.guesses.append(f"Left unrated: “{str(rating)[:40]}” is not a rating.")
        draft.add(entry)
