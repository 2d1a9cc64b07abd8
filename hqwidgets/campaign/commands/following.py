"""An edit to a character or a handout is an edit of the text that describes it, and of any that names it."""

from dataclasses import replace

from ...adventure.abilities import as_prepared
from ...adventure.characters import with_sheet
from ...adventure.editing import with_name, with_picture
from ...adventure.handouts import with_handout_words
from ...adventure.phrases import folded
from ..adventures.contents import added_picture, outlines, sections
from ..adventures.names import cast_of, described, handouts_of
from ..adventures.renaming import renamed
from ..model.records import OF_A_HANDOUT, WRITINGS, Bout, Handout, Member, Portrait, Prepared, Scene
from ..model.state import State
from ..model.step import Step
from ..story.pictures import picture_bytes
from .handouts import keep_picture


def _as_written(state: State, key: int) -> object:
    """What a text can say of a character. Most steps that change a sheet leave this as it was."""
    if key not in state.cast:
        return None
    sheet = state.sheet(key)
    return (
        sheet.name,
        [as_prepared(x) for x in sheet],
        [getattr(sheet, x) for x in WRITINGS],
        state.find(Portrait, key),
    )


def _labels(state: State, key: int) -> object:
    sheet = state.cast[key].character if key in state.cast else None
    return sheet and (sheet.name, [(each.key, each.label) for each in sheet])


def _character(before: State, step: Step, key: int, text: str, *, whole: bool) -> str:
    """A hero's sheet is their player's, so of that only the name is followed."""
    old, new = before.sheet(key), step.sheet(key)
    text = with_name(text, new.name) if old.name != new.name else text
    if key in step.heroes or not whole:
        return text
    if (portrait := step.find(Portrait, key)) != before.find(Portrait, key):
        picture = keep_picture(step, picture_bytes(portrait.url)) if portrait else 0
        text = with_picture(text, added_picture(picture))
    return with_sheet(text, old, new, step.settings.notation)


def _handout(before: State, step: Step, key: int, text: str, *, whole: bool) -> str:
    old, new = before.get(Handout, key), step.get(Handout, key)
    text = with_name(text, new.title) if old.title != new.title else text
    if not whole:
        return text
    text = with_handout_words(text, new.text) if old.text != new.text else text
    return with_picture(text, added_picture(new.picture)) if old.picture != new.picture else text


_OF_A_MEMBER: tuple[type, ...] = (Member, Portrait, *WRITINGS.values())


def follow(before: State, step: Step) -> None:
    """Called as each step ends."""
    members = {key for kind in _OF_A_MEMBER for key in step.changed_since(before, kind)}
    handouts = {key for kind in OF_A_HANDOUT for key in step.changed_since(before, kind)}
    if not (before.saved_keys(Scene) and (members or handouts)):
        return
    if step.changed_since(before, Prepared):  # so that it is the text that has changed them
        return
    # What a contest changes on a sheet is play, and Undo restores texts itself. Then only names are followed.
    whole = not (step.changes_history or step.changed_since(before, Bout))
    gist = _as_written if whole else _labels
    members = {key for key in members if key in before.cast and gist(before, key) != gist(step, key)}
    handouts = {key for key in handouts if before.find(Handout, key) not in (None, step.find(Handout, key))}
    if step.changes_history:
        members, handouts = members & step.cast.keys(), {key for key in handouts if step.find(Handout, key)}
    if not (members or handouts):
        return
    save = step.put if step.is_play else step.write
    edited = set() if step.changes_history else step.changed_since(before, Scene)
    for adventure in outlines(before):
        for kind, changed, rewrite in (("character", members, _character), ("handout", handouts, _handout)):
            for key, owner in described(before, adventure, kind).items():
                if owner not in changed or key in edited or not (record := step.find(Scene, key)):
                    continue
                if not step.find(Member if kind == "character" else Handout, owner):
                    step.drop(Scene, key)
                elif (text := rewrite(before, step, owner, record.text, whole=whole)) != record.text:
                    save(key, replace(record, text=text))
    if handouts or any(_labels(before, key) != _labels(step, key) for key in members):
        for key, text in _with_new_names(before, step, members, handouts).items():
            save(key, replace(step.get(Scene, key), text=text))


def _with_new_names(before: State, step: Step, members: set[int], handouts: set[int]) -> dict[int, str]:
    texts = {}
    for adventure in outlines(before).keys() & outlines(step).keys():
        casts = cast_of(before, adventure), cast_of(step, adventure)
        titles = handouts_of(before, adventure), handouts_of(step, adventure)
        names = [*(casts[0].names[key] for key in members), *(titles[0][1][key] for key in handouts)]
        words = {max(folded(name).replace("'", " ").split() or [""], key=len) for name in names}
        for key in outlines(step)[adventure].scenes:
            old = sections(step)[key].text
            may = "\\" in old or any(word in old.casefold() for word in words)
            if may and (text := renamed(old, casts, titles)) != old:
                texts[key] = text
    return texts
