"""A player with no script, on the Narrator's page, two phones and the screen at once.

HQWIDGETS_EVENINGS=20 makes it a long run: that many seeds, with every contest played to its end.
"""

import json
import os
import re
from random import Random

import pytest

import hqwidgets as hq
from hqwidgets.campaign import keeper_of
from hqwidgets.rules.editions.settings import PRESETS
from hqwidgets.rules.kinds.known import KINDS
from tests.browser.seats import Seat
from tests.browser.taps import button
from tests.campaign.play import seat_of, view
from tests.chromium import LAPTOP, PHONE, TV
from tests.soaks import soak

EVENINGS = int(os.environ.get("HQWIDGETS_EVENINGS", 1))
MOVES = soak(12, 400)  # after which the Narrator calls the outcome
PHONES = ("Maren", "Tobin Ash")  # Ysolde has none, so the Narrator plays her. The site has none at all
SIZES = {"Narrator": LAPTOP, "Screen": TV} | dict.fromkeys(PHONES, PHONE)
CONTROLS = """() => [...document.querySelectorAll(".bout :is(button, input, option)")]
    .filter((each) => (each.closest("select") ?? each).checkVisibility() && !each.disabled)
    .map((each) => [each.closest("fieldset")?.querySelector("legend")?.textContent ?? "",
        each.closest("label")?.querySelector("span")?.textContent ?? "", each.textContent].join(" | "))"""
HOLDS = """(words) => document.body.innerText.includes(words)
    || [...document.querySelectorAll("input")].some((each) => each.value === words)"""
AWAITED = """() => document.querySelector(".awaited, .waiting, .turn > p")?.textContent ?? ''"""


class Evening:
    def __init__(self, game, seats, seed):
        self.game, self.seats, self.random = game, seats, Random(seed)
        self.narrator = seats["Narrator"].page
        self.made, self.phones = set(), [each for each in PHONES if each in seats]

    def catch_up(self):
        for label, seat in self.seats.items():
            due = json.loads(json.dumps(view(self.game, seat_of(self.game, label))["bout"]))
            seat.until(lambda seat=seat, due=due: seat.view["bout"] == due, f"{label} is shown the contest")
            assert not seat.console and not seat.page.get_by_role("alert").all_inner_texts(), label

    def step(self, act):
        """Act on a page, and wait until every page shows what came of it."""
        before = keeper_of(self.game).store.last_id()
        act()
        self.seats["Narrator"].until(
            lambda: keeper_of(self.game).store.last_id() > before, "the tap is saved"
        )
        self.catch_up()

    def frame(self, kind):
        choose, many = self.random.choice, KINDS[kind].many
        party = self.random.sample(list(self.game.heroes), choose([1, 2, 3]) if many else 1)
        rivals = [] if many else [name for name in PHONES if name not in party]
        foes = [choose([14, 14, "5W", "Marsh Hag", "Toll Captain", *rivals])]
        if many and len(party) > 1 and choose([True, False]):
            foes.append(choose([9, "Reed Raiders"]))
        contest = self.game.start_contest(party, foes, kind=kind, instigator=choose(["first", "second"]))
        self.catch_up()
        for name in [each for each in self.check_who_is_awaited() if each in self.phones]:
            ability = choose(self.game.heroes[name].abilities).name
            self.step(button(self.seats[name].page.locator(".prompt"), ability).click)
        self.check_who_is_awaited()
        self.step(button(self.narrator, "Let the player roll" if kind == "d20" else "Begin").click)
        return contest

    def check_who_is_awaited(self):
        told = {label: seat.page.evaluate(AWAITED) for label, seat in self.seats.items()}
        names = re.split(r", | and ", told["Screen"].removeprefix("Waiting for ").rstrip("…"))
        awaited = ["Narrator" if name == "the Narrator" else name for name in names]
        allies = {each.by for each in self.game.contest.moves if each.verb == "offer"} - set(awaited)
        assert all(told.pop(label) == "You may help" for label in allies & told.keys() if label != "Narrator")
        assert told == {label: "Your turn" if label in awaited else told["Screen"] for label in told}
        return names

    @property
    def is_melee(self):
        shown = view(self.game)["bout"]["contest"]
        return shown["kind"] == "scored" and len(shown["contestants"]) > 2

    @property
    def moves(self):
        """A point that holds nothing up has no button to let it go, since any other move does that."""
        is_coins = view(self.game)["bout"]["contest"]["kind"] == "coins"
        return [x for x in self.game.contest.moves if is_coins or not (x.verb == "pass" and x.optional)]

    def seat_for(self, move):
        return move.by if move.by in self.phones else "Narrator"

    def check_controls(self, moves):
        controls = {label: "\n".join(seat.page.evaluate(CONTROLS)) for label, seat in self.seats.items()}
        for move in moves:
            for label in {self.seat_for(move), "Narrator"}:  # who can act for anyone
                wanted = self.words_for(move, narrator=label == "Narrator")
                assert any(each in controls[label] for each in wanted), (label, move, controls[label])

    def words_for(self, move, narrator):
        """Any one of these is a control that makes the move, or brings its control into view."""
        whose = [f"Whose ability |  | {move.by}"] if narrator else []
        if narrator and self.is_melee:
            return {"spend": ["◆ Spend"], "pass": [move.label]}.get(move.verb, ["⋯"])
        return {
            "roll": ["| Roll"],
            "say": ["Write down what", "What you do", f"What {move.by} does"],
            "bid": [f"{move.by}’s bid"],
            "stance": [f"{move.by}’s stance |  | {move.label}"],
            "join": [f"{move.by} helps {move.choice}" if narrator else move.label],
            "withdraw": ["Back" if narrator else move.label],
            "offer": [move.label, *whose],
            "hold": [move.label, *whose],
        }.get(move.verb, [f"{move.label}: {move.note}" if move.note else move.label])

    def make(self, move):
        label = self.seat_for(move)
        page, narrator = self.seats[label].page, label == "Narrator"
        board = page.get_by_role("region", name="The contest")
        kind = view(self.game)["bout"]["contest"]["kind"]
        within = board.locator(f"[data-pairing='{move.pairing}']") if self.is_melee else board
        if self.is_melee and move.verb == "engage":
            within = board.locator(
                ".pairing.free", has=page.locator("p > b", has_text=re.compile(f"^{move.by}$"))
            )
        if narrator and self.is_melee and move.verb not in ("spend", "pass"):
            choices = within.get_by_role("button", name="Choices for")
            if choices.get_attribute("aria-pressed") != "true":
                choices.click()
        if (
            move.verb in ("offer", "hold")
            and (whose := board.get_by_role("group", name="Whose ability")).count()
        ):
            button(whose, move.by).click()
        if move.verb == "say":
            if button(board, "Write down what").count():
                button(board, "Write down what").click()
            field = board.get_by_label(f"What {move.by} does" if narrator else "What you do")
            field.fill(f"Deed {self.random.random()}")
            field.press("Enter")
        elif move.verb == "bid":
            field = board.get_by_label(f"{move.by}’s bid")
            field.fill("2" if field.input_value() == "1" else "1")
            field.press("Enter")
        elif move.verb == "join" and narrator:
            board.get_by_label("Bring in an ally").select_option(label=f"{move.by} helps {move.choice}")
        elif move.verb == "stance":
            button(within.get_by_role("group", name=f"{move.by}’s stance"), move.label).click()
        elif move.verb == "engage":
            within.get_by_role("button", name=re.compile(f"^{move.label}(:|$)")).click()
        elif (
            move.verb in ("spend", "pass")
            and narrator
            and kind != "coins"
            and (self.is_melee or move.optional)
        ):
            within.get_by_role("button", name=move.label).click()
        elif move.verb in ("pay", "join"):
            button(board, f"{move.by}: {move.label}" if narrator else move.label).click()
        elif move.verb in ("offer", "hold"):  # its name may start with the state of its box
            board.locator(".prompt").get_by_role("button", name=move.label).first.click()
        elif move.verb in ("spend", "pass") and kind == "group" and narrator:
            button(board.locator(".prompt", has_text=f"Does {move.by}"), move.label).click()
        else:
            words = "Back" if move.verb == "withdraw" and narrator else move.label
            button(within.locator(".prompt"), words).click()
        self.made.add(move.verb)

    def type_elsewhere(self, move):
        """A seat that is not about to move starts on whatever field the contest has open for words."""
        if not self.phones:
            return None
        label = self.random.choice([each for each in self.phones if each != self.seat_for(move)])
        field = self.seats[label].page.get_by_label(re.compile("What you do|How it helps"))
        if not field.count():
            return None
        field.first.fill(words := f"Musing {self.random.random()}")
        self.seats[label].page.wait_for_timeout(300)
        return self.seats[label].page, field, words

    def check_typing(self, typed):
        """It must be still in its field, or saved, or given back."""
        if typed:
            page, field, words = typed
            self.seats["Narrator"].until(lambda: page.evaluate(HOLDS, words), f"“{words}” is somewhere")
            for each in field.all():
                each.fill("")
                each.blur()
            while button(page, "Dismiss").count():
                button(page, "Dismiss").click()
            self.catch_up()

    def check_promise(self, move, before, shown):
        """`before` holds the sheets as they were, and `shown` the contest."""
        contest, now = view(self.game)["bout"]["contest"], self.game.characters
        board = contest["board"]
        if move.verb == "spend":
            side = next(each["side"] for each in contest["contestants"] if each["name"] == move.by)
            part = board["pairings"][move.pairing] if "pairings" in board else board
            if "score" in move.note:
                assert move.note.endswith("{} : {}".format(*board["totals"]))
            elif "totals" in board:
                labels = labels_for(self.game.contest.outcome.for_side(side))
                assert move.note in [f"make it a {label} for the side" for label in labels]
            else:
                throw = part["throw"] if "outcome" in part["throw"] else part["last"]
                label, _, whose = throw["outcome"]["label"].partition(" for ")
                swapped = re.sub(
                    "Victory|Defeat", lambda x: "Defeat" if x[0] == "Victory" else "Victory", label
                )
                assert move.note.endswith(label if (whose == move.by if whose else not side) else swapped)
            assert now[move.by].points == before[move.by].points - 1
        if move.verb == "rule" and move.note and (use := shown["board"]["offered"])["by"] in now:
            payer = move.note.partition(" from ")[2] or use["by"]
            assert now[use["by"]][use["ability"]].checked
            assert before[use["by"]][use["ability"]].checked == ("box" not in move.note)
            assert now[payer].points == before[payer].points - ("Point" in move.note)

    def play(self, kind):
        contest = self.frame(kind)
        for _ in range(MOVES):
            if contest.consequences:
                self.check_controls(self.moves)  # play may go on while they wait
                self.step(button(self.narrator, self.random.choice(["Apply", "Waive"])).click)
            if contest.over:
                break
            moves, awaited = self.moves, self.check_who_is_awaited()
            due = [each.by for each in moves if not each.optional and each.by in self.game.heroes]
            assert awaited == (list(dict.fromkeys(due)) or ["the Narrator"])
            self.check_controls(moves)
            verb = self.random.choice(
                sorted({x.verb for x in moves}) + 2 * sorted({x.verb for x in moves if not x.optional})
            )
            move = self.random.choice([each for each in moves if each.verb == verb])
            before, shown = self.game.characters, view(self.game)["bout"]["contest"]
            typed = self.type_elsewhere(move)
            self.step(lambda move=move: self.make(move))
            self.check_typing(typed)
            self.check_promise(move, before, shown)
            if self.random.random() < 0.05:
                self.step(button(self.narrator, "Undo").click)
        if not contest.over:
            self.step(lambda: self.narrator.get_by_label("Override the outcome").select_option(index=2))
        if contest.consequences:
            self.step(button(self.narrator, "Apply").click)
        assert self.check_who_is_awaited() == [""]
        for sheet in self.game.characters.values():
            if sheet.out_of_play:
                self.game.mend(sheet.name, "out of play")
            if sheet.name in self.game.heroes and not sheet.points and self.random.random() < 0.7:
                self.game.award(sheet.name, 2)


def labels_for(outcome: hq.Outcome):
    return ("Tie", "Standoff") if outcome == "tie" else (outcome.label,)


@pytest.mark.either_table
@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("rules", soak(["lite", "questworlds"], PRESETS))
def test_every_move_can_be_made_and_every_page_agrees(seeded_server, visit, game, rules, seed):
    game.set_rules(rules, ability_gives="toss" if rules == "hq1" else "point")
    links = seeded_server.links
    seats = {label: Seat(visit, links[label], size) for label, size in SIZES.items() if label in links}
    evening = Evening(game, seats, f"{rules} {seed}")
    for kind in KINDS:
        evening.play(kind)
    assert "roll" in evening.made
