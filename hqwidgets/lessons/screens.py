"""One screen of a lesson, worked out afresh from where the learner is, so that nothing need be held."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from ..campaign.views import View
from ..campaign.views.odds import GridView, OddsView, grid_view, odds_view
from ..markdown import html
from ..odds import d20_odds
from ..rules.contest.state import Lineup
from ..rules.editions.settings import TIE_RULES, Ties
from ..rules.errors import Refused
from ..rules.roll.simple import RESULTS, result_name
from .facts import figure, fill, outlook
from .prose import data
from .script import Exhibit, Screen, Script, Setup
from .table import LessonTable, PlayedView

_NO_TABLE = Setup(first=("Maren",))  # for plain words, whose facts may still ask the odds
_OUTCOME = re.compile(
    r"(?:an? )?((?:(?:marginal|minor|major|complete) )?(?:victory|defeat)(?:,? degree \d+)?"
    r"|tie|standoff|stalemate)"
    r"(?: for (.+?))?\.?"
)
_OWN_WORDS = ("buy", "advance")  # the moves whose words are the learner's own


class TieRuleView(TypedDict):
    ties: Ties
    rule: str
    wins: str
    odds: OddsView
    grid: GridView


class OutlookView(OddsView):
    of: str


class _Progress(PlayedView):
    choices: NotRequired[list[str]]
    reply: NotRequired[str]


class ScreenView(_Progress):
    """Prose comes as HTML."""

    number: int
    question: int
    title: str
    show: tuple[Exhibit, ...]
    say: str
    ask: str
    task: str
    picture: NotRequired[tuple[str, str]]  # its address and its caption
    why: NotRequired[str]
    odds: NotRequired[OutlookView]
    rolls: NotRequired[list[TieRuleView]]
    again: NotRequired[bool]  # in the quiz: whether its topic was missed before


def screen_of(script: Script, number: int, made: Sequence[str] = ()) -> ScreenView:
    """A screen after the answers or moves that the learner has `made` on it.

    `made` comes back without the wrong ones, and with a `reply` if the last was wrong. `views` are the
    table after each move since the learner's last, for the page to show in turn.
    """
    screen = script.screens[number]
    with table_for(script, number) as table:
        say, ask, task = (html(fill(part, table)) for part in (screen.say, screen.ask, screen.task))
        odds = odds_view(outlook(table).odds) if "odds" in screen.show else None
        rolls = [_rolls(table.contest.lineup, ties) for ties in TIE_RULES if "rolls" in screen.show]
        progress = (_question if screen.ask else _task)(screen, table, made)
        shown: ScreenView = {
            **progress,
            "title": screen.title,
            "say": say,
            "ask": ask,
            "task": task,
            "show": screen.show if any(x.contest for x in script.screens[: number + 1]) else (),
            "number": number,
            "question": screen.question,
        }
        if screen.picture:
            shown["picture"] = screen.picture, screen.caption
        if odds:
            shown["odds"] = {**odds, "of": table.hero}
        if rolls:
            shown["rolls"] = rolls
        if shown["done"]:
            shown["why"] = html(fill(screen.why, table))
        return shown


def check(script: Script) -> None:
    """Play a script through, and refuse it with the number of the first screen that cannot be played."""
    for number, screen in enumerate(script.screens):
        try:
            if bool(screen.ask) != bool(screen.answer) or (screen.ask and screen.task):
                raise Refused("A screen takes `ask` with `answer`, or `task`, or neither.")
            if screen.task and not screen.moves:
                raise Refused("A `task` needs the `moves` that the learner is to make.")
            for field, words in _prose_of(screen):
                if re.search("[{}]", re.sub(r"\{[^{}]*\}", "", words)):
                    raise Refused(f"Its `{field}` has a brace with no partner. Write a fact as {{outcome}}.")
            choices = screen_of(script, number).get("choices")
            with table_for(script, number) as table:
                for line in screen.moves:
                    table.play(line)
                fill(" ".join((screen.why, *screen.mistakes.values())), table)
                if {"board", "reveal"} & set(screen.show):
                    _check_answer(screen, table)
            if choices and len(choices) < 2:
                raise Refused(
                    "Its `ask` has only one choice. "
                    'Add a wrong one, as in mistakes = { "No" = "Look again." }.'
                )
        except Refused as refusal:
            raise Refused(f"Screen {number + 1}: {refusal}") from None


def _prose_of(screen: Screen) -> list[tuple[str, str]]:
    own = [(field, getattr(screen, field)) for field in ("say", "ask", "task", "answer", "why")]
    return own + [("mistakes", words) for pair in screen.mistakes.items() for words in pair]


def _check_answer(screen: Screen, table: LessonTable) -> None:
    """Refuse an outcome or a result that is written out, and is not the one on the board."""
    try:
        contest = table.contest
    except Refused:
        return
    answer, settings = screen.answer.strip().casefold(), contest.lineup.settings
    throw = getattr(contest, "throw", None)
    if throw and throw.result and answer.removeprefix("a ").rstrip(".").title() in RESULTS:
        shown = {result_name(each, settings) for pair in throw.result.stages.values() for each in pair}
        if answer.removeprefix("a ").rstrip(".").title() not in shown:
            raise Refused(
                f"Its answer is “{screen.answer}”, but no die on its board shows that. Write {{result}}."
            )
    if not (claim := _OUTCOME.fullmatch(answer)) or not (screen.moves or contest.outcome):
        return
    other = contest.lineup.leads[1].name.casefold()
    theirs = claim[2] == other or f"for {other}" in screen.ask.casefold()
    true = fill("{outcome: side=second}" if theirs else "{outcome}", table)
    if claim[1].replace(",", "") not in true.casefold().replace(",", ""):
        board = contest.headline or true
        raise Refused(f"Its answer is “{screen.answer}”, but its board says “{board}”. Write {{outcome}}.")


def table_for(script: Script, number: int) -> LessonTable:
    """The table as a screen opens: its contest, played through any screens since it was laid."""
    start = next((at for at in range(number, 0, -1) if script.screens[at].contest), 0)
    table, screen = LessonTable(script.setup(script.screens[start]) or _NO_TABLE), script.screens[number]
    for earlier in script.screens[start:number]:
        for line in (*earlier.before, *earlier.moves):
            table.play(line)
    for line in screen.before:
        table.play(line)
    table.mark(screen.seat)
    return table


def _question(screen: Screen, table: LessonTable, made: Sequence[str]) -> _Progress:
    opening, views = table.view(), []
    for line in screen.moves:
        table.play(line)
        views.append(table.view())
    answer = fill(screen.answer, table)
    mistakes = {fill(choice, table): reply for choice, reply in screen.mistakes.items()}
    choices = sorted({answer, *mistakes}, key=_naturally)
    if answer in made:
        return {
            "choices": choices,
            "done": True,
            "made": [answer],
            "views": views or [table.view()],
            "news": table.news,
        }
    reply = html(fill(mistakes.get(made[-1]) or data("words")["not_so"], table)) if made else ""
    return {"choices": choices, "done": False, "made": [], "views": [opening], "news": [], "reply": reply}


def _naturally(choice: str) -> list[tuple[float, str]]:
    """An order that puts 9 before 10, and says nothing of which choice is right."""
    parts = re.findall(r"(−?\d+(?:\.\d+)?)|(\D)", choice)
    return [(float(number.replace("−", "-") or "inf"), letter) for number, letter in parts]


def _task(screen: Screen, table: LessonTable, made: Sequence[str]) -> _Progress:
    taps, kept, reply, done = list(made), [], "", True
    views: list[View] = []
    for line in screen.moves:
        if screen.task and table.is_learners(line):
            while taps and not _fits(taps[0], line):
                reply = _reply_to(taps.pop(0), screen, table)
            if not taps:
                done = False
                break
            kept.append(taps.pop(0))
            line = kept[-1] if line.partition(" ")[0] in _OWN_WORDS else line
            views, reply = [], ""
        table.play(line)
        views.append(table.view())
    views = [*([] if reply else views[:-1]), table.view(playable=not done)]
    return {"done": done, "made": kept, "views": views, "news": table.news, "reply": html(reply)}


def _fits(tap: str, line: str) -> bool:
    """Whether a tap is the scripted move. The learner throws the dice, but the script says how they fall."""
    verb = line.partition(" ")[0]
    return tap == line or (verb in ("toss", "roll", *_OWN_WORDS) and tap.partition(" ")[0] == verb)


def _reply_to(tap: str, screen: Screen, table: LessonTable) -> str:
    reply = screen.mistakes.get(tap) or screen.mistakes.get(tap.partition(" ")[0])
    return fill(reply or data("words")["not_now"], table)


def _rolls(lineup: Lineup, ties: Ties) -> TieRuleView:
    """How each of the 400 rolls comes out under a tie rule, with a row to each face of the learner's die."""
    ratings, settings = (lineup.leads[0].rating, lineup.leads[1].rating), replace(lineup.settings, ties=ties)
    odds = d20_odds(*ratings, rules=settings, instigator=lineup.instigator)
    return {
        "ties": ties,
        "rule": TIE_RULES[ties],
        "wins": figure(odds.victory),
        "odds": odds_view(odds),
        "grid": grid_view(ratings, settings, lineup.instigator),
    }
