"""Preparing handouts, and showing them."""

from dataclasses import replace

from ...adventure.pictures import digest
from ...adventure.written import UNTITLED_PICTURE
from ...markdown import paragraphs
from ...rules.errors import Refused
from ...rules.text import MAX_NAME, tidy_name
from ..model.records import RECORDS, Audience, Handout, Picture
from ..model.registry import Id, Name, Named, Prose
from ..model.state import check_unchanged
from ..model.step import Step, command
from ..story.handouts import audience, pictures_in_use
from ..story.pictures import decoded, picture_url

MAX_HANDOUTS = 1_000

MAX_PICTURES = 100_000_000  # in all
_TITLE_WORDS = 8


def keep_picture(step: Step, data: bytes) -> int:
    return keep_pictures(step, [Picture(picture_url(data, "handout"), clean=True)])[0]


def keep_pictures(step: Step, pictures: list[Picture]) -> list[int]:
    keys, used = [digest(each.url.encode()) for each in pictures], pictures_in_use(step)
    new = {key: each for key, each in zip(keys, pictures, strict=True) if key not in used}
    size = (
        step.store.size_of(RECORDS[Picture], used) + sum(len(each.url) for each in new.values()) if new else 0
    )
    if size * 3 / 4 > MAX_PICTURES:
        raise Refused(f"A campaign holds {MAX_PICTURES // 1_000_000} MB of pictures at most.")
    for key, each in new.items():
        if not step.store.last_revision(RECORDS[Picture], key):
            step.write(key, each)
    return keys


def new_handout(step: Step, handout: Handout) -> int:
    if len(step.keys(Handout)) >= MAX_HANDOUTS and len(step.all(Handout)) >= MAX_HANDOUTS:
        raise Refused(f"A campaign holds {MAX_HANDOUTS:,} handouts at most.")
    step.write(key := step.new_key(Handout), handout)
    return key


def _title(title: str, text: str) -> str:
    """Without a title, a handout goes by its first words."""
    words = next(iter(paragraphs(text)), UNTITLED_PICTURE).split()
    opening = " ".join(words[:_TITLE_WORDS])[: MAX_NAME - 1] + ("…" if len(words) > _TITLE_WORDS else "")
    return tidy_name(title, "a handout") or opening


@command(pieces=["handouts"])
def add_handout(step: Step, title: Name = "", text: Prose = "", picture: str = "") -> int:
    """`picture` is in base64. The same handout is never added twice."""
    if not (title.strip() or text.strip() or picture):
        raise Refused("A handout needs some words or a picture.")
    new = Handout(_title(title, text), text, keep_picture(step, decoded(picture)) if picture else 0)
    key = next((key for key, each in step.all(Handout).items() if each == new), 0) or new_handout(step, new)
    step.label = f"The handout “{new.title}” is prepared."
    return key


@command(pieces=["handouts"])
def edit_handout(
    step: Step,
    handout: Id,
    title: Name | None = None,
    text: Prose | None = None,
    picture: str | None = None,
    was: Prose | None = None,
) -> None:
    """Change the fields given, for whoever has it too. An empty `picture` removes it.

    `was` is what an edit of its title or text began from.
    """
    new = old = step.get(Handout, handout)
    check_unchanged(was, old.title if text is None else old.text, title, text)
    if text is not None:
        new = replace(new, text=text)
    if title is not None:
        new = replace(new, title=_title(title, new.text))
    if picture is not None:
        new = replace(new, picture=keep_picture(step, decoded(picture)) if picture else 0)
    if new != old:
        step.put(handout, new)
        deed = "is edited" if new.picture == old.picture else "has its picture changed"
        step.label = f"The handout “{old.title}” {deed}."


@command(pieces=["handouts"])
def remove_handout(step: Step, handout: Id) -> None:
    old = step.get(Handout, handout)
    put_away(step, handout)
    step.drop(Handout, handout)
    step.label = f"The handout “{old.title}” is removed."


def player_of(step: Step, to: int | str | None) -> int:
    """The key of the hero whose player is to be shown something, or 0 for everyone."""
    if to is not None and step.key_of(to) not in step.heroes:
        raise Refused(f"{step.name(to)} is not a hero, so has no player to show it to.")
    return 0 if to is None else step.key_of(to)


def show_picture(step: Step, picture: int, hero: int) -> None:
    """One from an adventure's text. Players keep it, as a handout with no title of its own."""
    new = Handout(UNTITLED_PICTURE, "", picture)
    key = next((key for key, each in step.all(Handout).items() if each == new), 0)
    if not key:
        step.put(key := step.new_key(Handout), new)
    show_handout(step, key, hero or None)


@command(pieces=["handouts"])
def show_handout(step: Step, handout: Id, to: Named | None = None) -> None:
    """Hold a handout up to everyone, or to one hero's player. They keep it."""
    title, old = step.get(Handout, handout).title, audience(step, handout)
    order = old.order or 1 + max((each.order for each in step.all(Audience).values()), default=0)
    if not (hero := player_of(step, to)):
        new, step.label = replace(old, everyone=True, order=order), f"Everyone is shown “{title}”."
        if not old.everyone:
            step.tell(
                step.label, mark="handout" if step.get(Handout, handout).text else "picture", about=handout
            )
    elif old.everyone:
        raise Refused(f"Everyone has “{title}” already. To give it to one alone, take it back first.")
    else:
        new = replace(old, given=tuple(dict.fromkeys((*old.given, hero))), order=order)
        step.label = f"{step.name(hero)} alone is shown “{title}”."
        if hero not in old.given:
            step.tell(aside=step.label, mark="handout")
    step.put(handout, replace(new, showings=(*old.showings, hero)))
    # Showing a handout to everyone puts away the last one shown to everyone. Private ones stay up.
    others = (key for key in step.table.showing if key != handout)
    staying = (key for key in others if to is not None or not audience(step, key).everyone)
    step.change_table(showing=(*staying, handout))


@command(pieces=["handouts"])
def put_away(step: Step, handout: Id | None = None) -> None:
    """Stop holding up one handout, or all of them and any words. Those who were shown it keep it."""
    step.change_table(showing=tuple(key for key in step.table.showing if handout not in (None, key)))
    step.change_table(aloud=step.table.aloud if handout else ())
    step.label = "What was shown is put away."


@command(pieces=["handouts"])
def take_back(step: Step, handout: Id, namesakes: bool = False) -> None:
    """Make a handout secret again, and with `namesakes` all others of its title."""
    old = step.get(Handout, handout)
    for key, each in step.all(Handout).items():
        if key == handout or (namesakes and each.title == old.title):
            put_away(step, key)
            if (held := audience(step, key)).order:
                step.put(key, Audience(showings=held.showings))
    step.label = f"“{old.title}” is taken back."
