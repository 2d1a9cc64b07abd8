"""The chronicle as Markdown: the whole of it, and a session's story to send to the players."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ...markdown import escaped, quoted
from ...rules.aftermath.consequence import Consequence
from ...rules.contest.frame import SIDES, other
from ...rules.errors import Refused
from ...rules.outcome import Outcome
from ...rules.text import listed
from ..model.records import Bout, Note
from ..model.seats import SCREEN
from ..model.state import State
from ..play.bouts import bout_at
from .chronicle import Told, told, whole_chronicle

#: By the size of an outcome: a word for a victory, and one for a defeat.
_HOW = ("", ""), ("only just ", "narrowly "), ("", ""), ("decisively ", "plainly "), ("utterly ", "utterly ")
_SHAPES = {"session": "\n## {}\n", "scene": "\n### {}\n", "contest": "\n### {}\n", "result": "- **{}**"}


def _note_text(each: Told, note: Note) -> str:
    heading = f"{escaped(each.by)} writes:\n\n" if each.by else ""
    if note.secret:
        heading = "*(In secret)* " + (heading or "\n\n")
    return heading + quoted(note.text)


def chronicle_text(state: State, *, secrets: bool) -> str:
    parts = [f"# {escaped(state.title)}\n\n## Session 1\n"]
    for each in whole_chronicle(state, secrets=secrets):
        if each.note:
            parts.append(f"\n{_note_text(each, each.note)}\n")
        if each.text:
            parts.append(_SHAPES.get(each.mark, "- {}").format(escaped(each.text)))
        if each.aside:
            parts.append(f"- *(Narrator only: {escaped(each.aside)})*")
        if each.mark == "aloud":
            parts.append(f"\n{quoted(each.aloud)}\n")
    return "\n".join(parts) + "\n"


def _how_it_went(state: State, heading: Told, result: Told) -> str:
    """A contest in one sentence, from the heroes' side."""
    if not state.find(Bout, heading.about):  # older chronicles do not say which bout a heading is of
        return f"{heading.text} {result.text}"
    bout = bout_at(state, heading.about)
    if not (bout.contest and bout.outcome):
        return ""
    lineup = bout.contest.lineup
    if lineup.aim:
        who = lineup.leads[0]
        tends = lineup.aim.deed == "recovery" and lineup.aim.at != who.key
        deed = f"{lineup.goal}, with the help of {who.name}" if tends else who.name
        told = f"{deed}: {lineup.aim.told(bout.outcome, lineup.settings)}"
        return "" if lineup.aim.contest else told  # a rolled augment is only part of another contest
    side = min((each.side for each in lineup.contestants if each.hero), default=SIDES[0])
    unnamed = {each.who for each in bout.frame.entries if each.stopgap}
    party, goal = lineup.side(side), lineup.goal.rstrip(".")
    foes = listed([each.name for each in lineup.side(other(side)) if each.key not in unnamed])
    means = f" with {party[0].ability}" if len(party) == 1 and party[0].ability and not goal else ""
    went = f"{listed([each.name for each in party])} {_deed(bout.outcome.for_side(side), foes, len(party))}"
    went = f"{went}{means}. {bout.contest.epilogue if bout.live else ''}".strip()
    return f"{goal}: {went}" if goal and goal[-1] not in "?!" else f"{goal} {went}".lstrip()


def _deed(outcome: Outcome, foes: str, people: int) -> str:
    s, how = "s" * (people == 1), _HOW[min(abs(outcome.rank), len(_HOW) - 1)][outcome.is_defeat]
    if outcome.is_victory:
        return f"{how}get{s} the better of {foes}" if foes else f"{how}succeed{s}"
    if outcome.is_defeat:
        return f"{how}lose{s} to {foes}" if foes else f"{how}fail{s}"
    return f"get{s} nowhere against {foes}" if foes else f"neither win{s} nor lose{s}"


def _netted(consequences: list[Consequence]) -> list[Consequence]:
    """Without any condition that one of them gives and a later one takes away."""
    net: list[Consequence] = []
    for each in consequences:
        given = {(x.key, x.condition.name): at for at, x in enumerate(net) if x.condition}
        if (at := given.get((each.key, each.mend))) is not None:
            net[at], each = replace(net[at], condition=None), replace(each, mend="")
        net.append(each)
    return net


def _what_it_left(state: State, bout: int, session: int) -> list[str]:
    """The consequences that stand. One that several share is told once."""
    alike: dict[str, list[str]] = {}
    applied = [x.consequence for x in state.get(Bout, bout).applied if x.public and x.session == session]
    for each in _netted(applied):
        if effects := each._effects:
            is_followed = each.key in state.cast and state.cast[each.key].sheet_is_public
            alike.setdefault(effects, []).append(state.name(each.key) if is_followed else each.who)
    return [f"{'Each of ' * (len(names) > 1)}{listed(names)} {effects}." for effects, names in alike.items()]


def _without_repeats(lines: list[Told]) -> Iterator[Told]:
    """A thing that was done several times running, such as a tap for each XP, is told once with its count."""
    for _, (first, *others) in groupby(
        lines, lambda x: x.text if x.mark == "story" and not x.about else id(x)
    ):
        yield first._replace(text=f"{first.text.rstrip('.')}, {len(others) + 1} times.") if others else first


def _story(state: State, lines: list[Told]) -> list[str]:
    """Its paragraphs. A contest is told once, where it began, with what it led to."""
    parts: dict[object, list[str]] = {}
    heading, bout, running, settled = None, None, None, set[int]()
    own_words: dict[object, list[str]] = {}
    for place, each in enumerate(_without_repeats(lines)):
        if each.mark == "contest":
            heading, bout = each, ("bout", each.about or -place)
            parts.setdefault(running := bout, [""])
        elif each.mark == "result" and heading:
            parts[bout][0], running = escaped(_how_it_went(state, heading, each)), None
        elif each.mark == "scene":
            parts[place] = [f"## {escaped(each.text)}\n\n{quoted(each.aloud)}".strip()]
            bout = heading = running = None
        elif each.note and ("bout", each.note.bout) in parts:
            signed = f" *({escaped(each.by)})*" * bool(each.by)
            own_words.setdefault(("bout", each.note.bout), []).append(each.note.text + signed)
        elif each.note:
            parts[place] = [_note_text(each, each.note)]
        elif each.mark == "story" and each.about:
            if each.about not in settled:
                left = map(escaped, _what_it_left(state, each.about, each.session))
                parts.setdefault(("bout", each.about), [""]).extend(left)
            settled.add(each.about)
        elif each.mark == "story":
            parts.setdefault(running or place, []).append(escaped(each.text))
        elif each.mark == "aloud":
            parts[place] = [quoted(each.aloud)]
        elif each.mark == "handout":  # a picture alone tells nothing here
            parts[place] = [escaped(each.text)]
    for told_of, words in own_words.items():
        parts[told_of][0] = "\n\n".join(words)
    return [text for sentences in parts.values() if (text := " ".join(sentences).strip())]


def recap(state: State, session: int | None = None) -> str:
    """A session's story, with no dice and no secret. By default it is the latest that has any."""
    if session not in (None, *range(1, state.table.session + 1)):
        raise Refused(f"There is no session {session}: choose from 1 to {state.table.session}.")
    for number, lines in groupby(told(state, SCREEN), lambda each: each.session):
        if session in (None, number) and (story := _story(state, list(lines)[::-1])):
            opening = [f"# Previously, in {escaped(state.title)}…", f"*Session {number}*"]
            return "\n\n".join([*opening, *story]) + "\n"
    return ""
