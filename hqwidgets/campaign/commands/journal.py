"""The notes that the Narrator and the players write into the chronicle."""

from dataclasses import replace
from datetime import UTC, datetime

from ...rules.errors import Refused
from ..model.records import Bout, Note, Notice
from ..model.registry import Id, Name, Prose
from ..model.state import check_unchanged
from ..model.step import Step, command

MAX_NOTES = 20_000


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="minutes")


def own_notes(step: Step) -> dict[int, int]:
    """The keys of the notes that a seat may change, by the numbers that it knows them by."""
    if step.seat.is_narrator:
        return {key: key for key in step.keys(Note)}
    return {note.number: key for key, note in step.all(Note).items() if note.author == step.own_hero}


@command("player")
def note(step: Step, text: Prose, secret: bool = False, to: Name = "", bout: Id = 0) -> int:
    """Gives the number to correct it by. A player's `secret` note is shared with the Narrator alone.

    The Narrator's can be a secret `to` one hero's player. Anyone's can tell what happened in a `bout`.
    """
    if to and not (step.seat.is_narrator and step.key_of(to) in step.heroes):
        raise Refused("Only the Narrator writes to one player, and names them by their hero.")
    if bout and not ((step.seat.is_narrator or bout == step.table.bout) and step.get(Bout, bout).outcome):
        raise Refused("That contest has no outcome on the table to tell of.")
    if not text.strip():
        raise Refused("A note needs some words.")
    key, author = step.new_key(Note), step.own_hero or 0
    earlier = (step.find(Note, each) for each in range(key - 1, 0, -1) if author)
    number = next((x.number for x in earlier if x and x.author == author), 0) + bool(author)
    if (number or len(step.saved_keys(Note)) + 1) > MAX_NOTES:
        raise Refused(f"The journal holds {MAX_NOTES:,} notes at most.")
    by, reader, secret = step.name(author) if author else "", step.key_of(to) if to else 0, secret or bool(to)
    step.write(key, Note(text.strip(), secret, author, number, by, reader, bout, now()))
    step.tell(mark="note", about=key)
    if reader:
        step.write(step.new_key(Notice), Notice(reader, "The chronicle has a secret note for you."))
    step.label = f"A {'secret ' if secret else ''}note is written."
    return number or key


@command("player")
def edit_note(
    step: Step, note: Id, text: Prose | None = None, secret: bool | None = None, was: Prose | None = None
) -> None:
    """Correct a note. Empty text removes it. `was` is the text that the correction began from."""
    if not (key := own_notes(step).get(note)):
        raise Refused(f"You have no note {note}.")
    old = step.get(Note, key)
    check_unchanged(was, old.text, text)
    if old.author and secret not in (None, old.secret) and step.seat.is_narrator:
        raise Refused("Only the player who wrote a note can change who may read it.")
    new = replace(
        old, text=old.text if text is None else text.strip(), secret=old.secret if secret is None else secret
    )
    if new != old:
        is_undoable = step.seat.is_narrator and not new.text  # so that Undo brings back what was removed
        (step.put if is_undoable else step.write)(key, new)
        step.label = f"A note is {'corrected' if new.text else 'removed'}."
        if old.secret and new.secret:
            step.tell(step.label, mark="correction", about=key)
        else:
            step.tell(step.label)  # which also has every open chronicle read again
