"""Preparing a campaign from an adventure."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from ...adventure import Adventure
from ...adventure.abilities import as_prepared
from ...adventure.changes import Changes
from ...adventure.characters import described
from ...adventure.doubts import all_doubts
from ...adventure.editing import tidy
from ...adventure.handouts import handout_words, picture_of
from ...adventure.merge import Settling, called, keys_for, merged
from ...adventure.phrases import folded
from ...adventure.sections import section
from ...adventure.words import public_title
from ...rules.editions.settings import rules_in
from ...rules.errors import Refused
from ...rules.sheet.character import Character
from ..adventures.contents import (
    OWN,
    adventure_titles,
    outlines,
    picture_key,
    prepared_adventures,
    said_in_format3,
    sections,
)
from ..adventures.names import cast_of, handouts_of, present_in
from ..commands import table
from ..commands.handouts import keep_pictures
from ..commands.sections import save_sections, with_changes
from ..model.records import Bout, Handout, Picture, Prepared, Scene
from ..model.state import State
from ..model.step import Step
from ..story.handouts import audience
from ..story.pictures import picture_url
from . import format3
from .whole import whole_adventure, whole_sections

Sections = dict[int, Scene]


def _share_known(state: State, key: int, adventure: Adventure) -> float:
    """How many of its sections a text has in common with an adventure, as a share of the shorter's."""
    last, text = state.get(Prepared, key).texts, list(adventure._texts.values())
    known = last.keys() & keys_for(text, last, {}, max(last, default=0) + 1).keys()
    return len(known) / min(len(last), len(text)) if last and text else 1


def updated_by(state: State, adventure: Adventure) -> int | None:
    """The adventure that a text is taken to update: the one of its title."""
    title = folded(adventure.title)
    titles = adventure_titles(state) or {OWN: state.title}
    found = [key for key, each in titles.items() if folded(each) == title and key != OWN]
    heading = folded(next((x.heading.name for x in adventure._outline.sections.values()), ""))
    for key, each in prepared_adventures(state).items():  # format 3 took any first heading for the title
        found += [key] if folded(each.title) in (title, said_in_format3(state, key) and heading) else []
    if not adventure._outline.title:  # only its file's name, which other notes may have had too
        shares = {key: _share_known(state, key, adventure) for key in found}
        found = sorted((key for key in found if shares[key] > 0.5), key=lambda key: -shares[key])
    return found[0] if found else OWN if folded(titles.get(OWN, "")) == title else None


def _gist(sheet: Character) -> object:
    return [as_prepared(each) for each in sheet], tidy(sheet.description), tidy(sheet.secrets)


def _namesake(state: State, text: str, same: Collection[str]) -> int:
    """Whom a new section describes, if that is someone who is here already.

    A namesake is another character, unless both are heroes, the two are alike, or the Narrator says so.
    """
    new = described(section(text))
    if not state.has(new.sheet.name):
        return 0
    key = state.key_of(new.sheet.name)
    if folded(new.sheet.name) in map(folded, same) or (new.standing == "hero" and key in state.heroes):
        return key
    is_owned = any(
        each.describes == key and section(each.text).heading.kind == "character"
        for each in sections(state).values()
    )
    return (
        key if not is_owned and key not in state.heroes and _gist(state.sheet(key)) == _gist(new.sheet) else 0
    )


def _has_been_met(state: State, key: int) -> bool:
    in_scenes = (present_in(state, scene) for scene, each in sections(state).items() if each.played)
    in_contests = (each.everyone for each in state.all(Bout).values() if each.contest)
    return any(key in each for each in in_scenes) or any(key in each for each in in_contests)


def _objections(step: Step, adventure: int, old: Scene, text: str) -> Iterator[tuple[str, str, str]]:
    """What a new text would change of play, and so must ask about: what, the table's, and the text's."""
    new, key = section(text), old.describes
    if new.heading.kind == "handout" and (live := step.find(Handout, key)) and audience(step, key).order:
        if handout_words(new) not in (handout_words(section(old.text)), live.text):
            yield f"the words of {called(text)}", live.text, handout_words(new)
        elif picture_key(step, adventure, picture_of(new)) not in (live.picture, 0) or (
            picture_of(section(old.text)) and not picture_of(new)
        ):
            yield f"the picture of {called(text)}", "the one that was shown", "another"
    if new.heading.kind == "character" and key in step.cast and old.text != text:
        was, now, sheet = described(section(old.text)), described(new), step.sheet(key)
        standing = step.cast[key].standing
        is_moved = now.standing not in (was.standing, standing)
        if is_moved and (standing == "hero" or (now.standing == "hidden" and _has_been_met(step, key))):
            yield f"the standing of {sheet.name}", standing, now.standing
        changed = with_changes(sheet, was.sheet, now.sheet)
        if standing == "hero" and _gist(with_changes(changed, now.sheet, was.sheet)) != _gist(sheet):
            yield f"the sheet of {sheet.name}", "changed it in play", "changed it"


class _Preparation:
    def __init__(self, step: Step, adventure: Adventure, updates: int | None, settling: Settling) -> None:
        self.step, self.adventure, self.settling, self.updates = step, adventure, settling, updates
        self.key = updates or step.new_key(Prepared)
        self.record = step.find(Prepared, self.key) or Prepared("adventure", adventure.title)
        self.older = said_in_format3(step, self.key)
        self.missing = dict(adventure._missing)

    def versions(self) -> tuple[dict[int, str], Sections, dict[int, str]]:
        """The sections as last prepared, the table's, and the file's."""
        step, fresh = self.step, self.step.new_key(Scene)
        text = list(self.adventure._texts.values())
        if self.older:
            return format3.rebased(step, self.key, text, fresh, self.settling.changes.changed)
        if self.updates == OWN:
            return self.adopting(text, fresh)
        own = {key: sections(step)[key] for key in outlines(step)[self.key].sections} if self.updates else {}
        fresh = max([fresh, *(key + 1 for key in self.record.texts)])
        return (
            self.record.texts,
            own,
            keys_for(text, self.record.texts, {k: x.text for k, x in own.items()}, fresh),
        )

    def adopting(self, text: list[str], fresh: int) -> tuple[dict[int, str], Sections, dict[int, str]]:
        """What was made by hand becomes the text's, wherever that has a section of the same name."""
        exported = {
            key if key > 0 else fresh - key: x
            for key, x in whole_sections(self.step, OWN).items()
            if key != -1
        }
        keyed = keys_for(text, {}, {key: x.text for key, x in exported.items()}, max([fresh, *exported]) + 1)
        own = {key: sections(self.step).get(key, each) for key, each in exported.items() if key in keyed}
        return {key: keyed[key] for key in own if tidy(keyed[key]) == tidy(exported[key].text)}, own, keyed

    def rules(self) -> str:
        """The rules to compare with the next time."""
        step, named, now = self.step, self.adventure._rules.source, self.step.settings
        last = self.older.get("rules", self.record.rules).strip("'")
        if named in ("", last, now.based_on) or rules_in(named, real_dice=now.real_dice) == now:
            return named or last
        is_chosen = now != rules_in(last, real_dice=now.real_dice) or step.keys(Bout)
        called = self.adventure._rules.path or named
        if choice := not is_chosen or self.settling.prefers_text("rules", "the rules", now.based_on, called):
            table.set_rules(step, named)
            self.settling.changes.changed.append("the rules")
        return last if choice is None else named

    def pictures(self) -> dict[str, tuple[int, int, str]]:
        """A file that is as it was is not shrunk again, and one that did not come this time stays."""
        known, files, new = self.record.pictures, self.adventure._files, dict[str, Picture]()
        for name, file in files.items():
            try:
                if known.get(name, (0, 0))[1] != file.origin:
                    new[name] = Picture(picture_url(file.data, "handout"), clean=True)
            except Refused as refusal:
                self.missing[name] = str(refusal)
        keys = keep_pictures(self.step, [*new.values(), *map(Picture, self.adventure._addresses.values())])
        return known | {x: (key, files[x].origin, files[x].path) for x, key in zip(new, keys, strict=False)}

    def run(self, same: Collection[str]) -> None:
        step, changes, before = self.step, self.settling.changes, self.record
        title = public_title(self.adventure.title)
        if title and not step.table.title and not prepared_adventures(step):
            table.set_title(step, title)
        base, own, text = self.versions()
        texts, base_next = merged(base, {key: each.text for key, each in own.items()}, text, self.settling)
        if self.updates is None and not changes.added:
            changes.added.append(f"the adventure “{self.adventure.title}”")
        record = Prepared("adventure", self.adventure.title, before.texts, self.rules(), self.pictures())
        if self.older or record != step.find(
            Prepared, self.key
        ):  # before the rest, which looks its pictures up there
            step.put(self.key, record)
        held_back = set[int]()
        for key in (each for each in texts if each in own and own[each].describes):
            objections = list(_objections(step, self.key, own[key], texts[key]))
            choices = [self.settling.prefers_text(key, *each) for each in objections]
            if not all(choices):
                for each in self.settling.changed_in.get(key, ()):
                    changes.changed.remove(each)
                texts[key] = own[key].text
                base_next[key] = base.get(key, texts[key]) if None in choices else base_next[key]
                held_back.add(key)
        arrivals = {
            key: x for key, x in texts.items() if key not in own and section(x).heading.kind == "character"
        }
        linked = {
            key: Scene("", Fraction(), describes=_namesake(step, x, same)) for key, x in arrivals.items()
        }
        for key in (each for each in own if each not in texts and step.find(Scene, each)):
            step.drop(Scene, key)
        pictures = {name: key for name, (key, *_) in before.pictures.items()}
        save_sections(
            step, self.key, texts, earlier=own | linked, earlier_pictures=pictures, held_back=held_back
        )
        if step.table.scene and not step.find(Scene, step.table.scene):
            step.change_table(scene=None)
        if list(base_next.items()) != list(record.texts.items()):
            step.put(self.key, replace(record, texts=base_next))
        missing = {name: why for name, why in self.missing.items() if name not in record.pictures}
        keys, titles = handouts_of(step, self.key)
        handouts = {name: titles[key] for name, key in keys.items()}
        found = all_doubts(text, outlines(step)[self.key], cast_of(step, self.key), handouts, missing)
        changes.doubts = [*self.adventure._guesses, *found]


def prepared(
    step: Step, adventure: Adventure, updates: int | None, settling: Settling, same: Collection[str] = ()
) -> tuple[int, Changes]:
    """`updates` is an adventure's key, or None for a new one. `same` names those who are their namesakes."""
    step.undone_whole = True  # the file still has its words, and a wrong one must be easy to take back
    # The export of all the adventures as one text is no new one, if it comes back unchanged.
    may_be_all = len(adventure_titles(step)) > 1 and adventure.title == step.title
    if may_be_all and adventure.text == whole_adventure(step, None).text:
        return updates or OWN, settling.changes
    (work := _Preparation(step, adventure, updates, settling)).run(same)
    step.label = f"“{adventure.title}” is prepared: {settling.changes._in_short()}."
    return work.key, settling.changes
