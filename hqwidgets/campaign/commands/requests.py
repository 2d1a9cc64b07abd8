"""What players ask for, and the Narrator's answer."""

from dataclasses import replace
from typing import Literal

from ...rules.contest.frame import Augment, Part
from ...rules.errors import Refused
from ...rules.growth.advances import Advance, advanced, with_points_held_back
from ...rules.growth.creation import budget
from ...rules.kinds.known import kind_of
from ...rules.kinds.long import LongContest
from ...rules.sheet.character import Ability, Category, Character, ability_key
from ..model.records import Help, Request
from ..model.registry import Id, Name, Named, Prose, Saying
from ..model.state import Stale
from ..model.step import Step, command
from ..play.bouts import bout_at
from ..play.cast import replacement
from ..play.helping import help_in_words, worth_of
from ..story.notices import forget, notify
from . import aims, cast, experience, sheet
from .framing import new_frame
from .play import open_bout

MAX_REQUESTS = 5
Granting = Literal["plain", "doubled", "rolled"]


def _ask(step: Step, request: Request, wish: str) -> int:
    mine = {key: each for key, each in step.all(Request).items() if each.member == request.member}
    if twins := [key for key, each in mine.items() if each == request]:
        return twins[0]
    if len(mine) >= MAX_REQUESTS:
        raise Refused(f"The Narrator already has {MAX_REQUESTS} of your requests to answer.")
    step.put(key := step.new_key(Request), request)
    step.label = f"{step.name(request.member)} {wish}."
    return key


@command("player")
def propose_contest(
    step: Step,
    who: Named,
    kind: Name | None = None,
    goal: Saying = "",
    ability: Named = "",
    against: Name = "",
) -> int:
    own = step.sheet(key := step.acting_for(who))
    if against and all(against != hero.name for hero in step.heroes.values()):
        raise Refused("Choose another hero, or leave the opposition to the Narrator.")
    coins = not kind_of(kind := kind or step.settings.board).rated
    category = own[ability].category if ability and coins else None
    frame = new_frame(step, kind, [own.name], [against] if against else [], goal=goal, category=category)
    entries = (replace(frame.entries[0], ability=ability and ability_key(own[ability])), *frame.entries[1:])
    return _ask(step, Request(key, frame=replace(frame, entries=entries)), "proposes a contest")


@command("player")
def propose_attempt(
    step: Step, deed: aims.Standalone, who: Named, what: Named, at: Named | None = None, ability: Named = ""
) -> int:
    frame = aims.aimed_frame(step, deed, key := step.acting_for(who), at, what, ability)
    return _ask(step, Request(key, frame=frame), "proposes a contest")


@command("player")
def ask_to_advance(step: Step, who: Named, advance: Advance) -> int:
    """It replaces any that the hero has already asked for, since each builds on the sheet as it is."""
    own = step.sheet(key := step.acting_for(who))
    advanced(own, advance, step.settings, step.table.session)
    for number, each in step.all(Request).items():
        if each.member == key and each.advance not in (None, advance):
            step.drop(Request, number)
    return _ask(step, request := Request(key, advance=advance), f"asks {_purpose(request)}")


@command("player")
def ask_to_edit_plot(step: Step, who: Named, fact: Saying, cost: sheet.PlotCost = 1) -> int:
    sheet.plot_edited(step, step.sheet(key := step.acting_for(who)), fact, cost)
    return _ask(step, Request(key, plot_edit=(fact.strip(), cost)), "asks for a plot edit")


@command("player")
def ask_to_buy(step: Step, who: Named, name: Name, category: Category | None = None) -> int:
    key, ability = step.acting_for(who), Ability(name, category=category)
    sheet.bought(step, step.sheet(key), ability)  # refuse now what could never be granted
    return _ask(step, Request(key, ability=ability), f"asks to buy {ability.label}")


@command("player")
def ask_to_raise(step: Step, who: Named, ability: Named, by: sheet.Raise = 1) -> int:
    own = step.sheet(key := step.acting_for(who))
    sheet.raised(step, key, ability, by)
    return _ask(step, Request(key, ability=own[ability], raise_by=by), f"asks to raise {own[ability].label}")


@command("player")
def offer_augment(step: Step, bout: Id, who: Named, ability: Named, to: Named = "", text: Saying = "") -> int:
    own = step.sheet(key := step.acting_for(who))
    friends = {hero.name.casefold(): each for each, hero in step.heroes.items()}
    if not step.seat.is_narrator and bout != step.table.bout:
        raise Stale
    if to and str(to).casefold() not in friends:
        raise Refused(f"There is no hero called “{to}”.")
    help = Help(
        bout, friends.get(str(to).casefold(), key), Augment(key, ability_key(own[ability]), said=text.strip())
    )
    worth_of(step, help)
    for number, each in step.all(Request).items():
        if each.member == key and each.help and each.help.bout != bout:  # it came too late for its contest
            step.drop(Request, number)
    return _ask(step, Request(key, help=help), "offers an augment")


@command("player")
def submit_character(step: Step, who: Named, character: Character) -> int:
    key = step.acting_for(who)
    # Without a new name it follows the hero's own, which may change while the request waits.
    name = "" if character.name == step.name(key) else character.name
    built = Character(name, character.abilities, description=character.description)
    return _ask(step, Request(key, character=built), "sends a new sheet")


def _purpose(request: Request) -> str:
    if request.ability:
        return f"to {'raise' if request.raise_by else 'buy'} {request.ability.label}"
    wishes = {
        "a contest": request.frame,
        "an advance": request.advance and request.advance.picks,
        "a use of banked points": request.advance,
        "a plot edit": request.plot_edit,
        "an augment": request.help,
    }
    return f"for {next((words for words, wish in wishes.items() if wish), 'a new sheet')}"


@command("player")
def withdraw_request(step: Step, request: Id, reason: Saying = "") -> None:
    """A player takes a request back, or the Narrator declines it."""
    record = step.get(Request, request)
    if not step.seat.is_narrator and record.member != step.seat.member:
        raise Stale
    step.drop(Request, request)
    name = step.name(record.member)
    if step.seat.is_narrator:
        step.tell_of(record.member, f"The Narrator turns down {name}’s request {_purpose(record)}.")
        warnings = budget(record.character, step.settings).warnings if record.character else ()
        why = reason.strip() or " ".join(warnings)
        notify(step, record.member, f"The Narrator turns down your request {_purpose(record)}. {why}".strip())
    else:
        step.label = f"{name} withdraws a request."


@command("player")
def dismiss(step: Step, notice: Prose) -> None:
    """A player has seen a notice, which they name by its words."""
    forget(step, step.own_hero, lambda each: each.text == notice)
    step.label = "A notice is seen."


@command()
def grant_request(step: Step, request: Id, augment: Granting = "plain") -> None:
    record = step.get(Request, request)
    if augment != "plain" and not record.help:
        raise Refused(f"Only an augment can be {augment}.")
    old = step.sheet(key := record.member)
    step.drop(Request, request)
    step.label = f"{old.name}’s request is granted."
    if not (record.frame or record.help):  # those tell of themselves
        notify(step, key, f"The Narrator grants your request {_purpose(record)}.")
    if record.frame and (aim := record.frame.aim):  # afresh, since what it is aimed at may have changed
        aims.open_attempt(step, aim.deed, key, aim.at, aim.what, record.frame.entries[0].ability or "")
    elif record.frame:
        open_bout(step, record.frame)
    elif record.help:
        _grant_help(step, record.help, augment)
    elif record.advance:
        experience.advance(step, key, record.advance)
    elif record.plot_edit:
        sheet.edit_plot(step, key, *record.plot_edit)
    elif record.ability and record.raise_by:
        sheet.raise_ability(step, key, ability_key(record.ability), record.raise_by)
    elif record.ability:
        sheet.buy(step, key, record.ability.name, record.ability.category)
    elif built := record.character:
        new = replacement(step, key, built)
        step.put_sheet(key, new if old.career.advances else with_points_held_back(new, step.settings))
        cast.rename(step, key, built.name or old.name)
        step.tell_of(key, f"The Narrator accepts {step.name(key)}’s new sheet.")
        if lost := [each.label for each in old if each.label not in new]:
            step.tell_of(key, f"It no longer has {', '.join(lost)}.")


def _grant_help(step: Step, help: Help, how: Granting) -> None:
    owner, ability = help.augment.owner, help.augment.ability
    help = replace(help, augment=replace(help.augment, strong=how == "doubled"))
    amount = worth_of(step, help)
    step.tell(help_in_words(step, help), mark="notice")
    bout = bout_at(step, help.bout)
    entries = (
        replace(x, augments=(*x.augments, help.augment)) if x.who == help.to else x
        for x in bout.frame.entries
    )
    bout = replace(bout, frame=replace(bout.frame, entries=tuple(entries)))
    if isinstance(bout.contest, LongContest):
        part = Part(step.sheet(owner)[ability].label, amount, "augment", ability if owner == help.to else "")
        bout = replace(bout, contest=bout.contest.augmented(help.to, part))
    step.put(help.bout, bout)
    if how == "rolled":
        aims.roll_augment(step, help.bout, help.to, owner, ability)
