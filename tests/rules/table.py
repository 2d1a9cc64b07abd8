"""A table to play contests at: it keeps the sheets, and makes moves by their verbs."""

from dataclasses import replace
from random import Random

from hqwidgets.campaign.views.boards import Onlooker, board_view
from hqwidgets.rules.contest.frame import Entry, Frame
from hqwidgets.rules.contest.state import Move
from hqwidgets.rules.editions.settings import Settings
from hqwidgets.rules.kinds.known import kind_of
from hqwidgets.rules.lineup import line_up
from hqwidgets.rules.sheet.character import Ability, Character

HEROES = ("Ann", "Bo", "Cy")
FOES = ("Xan", "Yul", "Zed")
HEADS, TAILS = 1, 0

# Against a rating of 10.
CRITICAL, SUCCESS, FAILURE, FUMBLE = 1, 5, 15, 20


def sheet(name, rating=10, points=0, abilities=("Talk", "Charm", "Bluff"), category="social", **fields):
    return Character(name, tuple(Ability(each, rating, category) for each in abilities), points, **fields)


def shown(contest, secrets):
    return board_view(contest, Onlooker(secrets))


class Table:
    """A social contest between two lists of sheets. Those named in HEROES are heroes."""

    def __init__(self, kind, first, second, rules="lite", instigator="first", coins=(2, 2), **changes):
        self.sheets = {each.name: each for each in (*first, *second)}
        entries = tuple(
            Entry(each.name, side, each.abilities[0].label, appropriate=coins[side] == 2)
            for side, party in enumerate((first, second))
            for each in party
        )
        frame = Frame(kind, "", "social", instigator, entries)
        lineup = line_up(frame, self.sheets, Settings.of(rules, **changes), HEROES)
        kind_of(kind).check(lineup)
        self.contest = kind_of(kind).begin(lineup)
        self.lines = []

    @classmethod
    def duel(cls, kind, ratings=(10, 10), points=(0, 0), against="Xan", **options):
        return cls(
            kind, [sheet("Ann", ratings[0], points[0])], [sheet(against, ratings[1], points[1])], **options
        )

    @property
    def offers(self):
        return list(self.contest.offers(self.sheets))

    def tactics(self, verb):
        """Who may use a tactic, and on whom."""
        return [(x.move.by, x.move.choice) for x in self.contest.tactics(self.sheets) if x.move.verb == verb]

    def proposed(self):
        found = self.contest.consequences(self.contest.verdicts, self.sheets, over=self.contest.over)
        return [each for _, each in found]

    def standing_by(self, *sheets):
        self.sheets |= {each.name: each for each in sheets}
        return self

    def offered(self, verb):
        return [each.move for each in self.offers if each.move.verb == verb and not each.blocked]

    def make(self, move):
        played = self.contest.play(move, self.sheets)
        self.contest = played.state
        self.sheets = self.sheets | played.sheets
        self.lines += played.lines
        return self

    def play(self, verb, by="", choice="", **fields):
        return self.make(Move(verb, by, choice, **fields))

    def roll(self, *faces, pairing=0):
        return self.play("roll", faces=faces, pairing=pairing)

    def toss(self, *faces):
        return self.play("toss", faces=faces)

    def use(self, by, ability, ruling="relevant"):
        return self.play("offer", by, ability).play("rule", choice=ruling)

    def hold(self):
        """Pass until the exchange is over."""
        while self.contest.phase == "use":
            self.play("pass", self.contest.lead.name)
        return self

    def exchange(self, *faces):
        return self.toss(*faces).hold()

    def change(self, name, ability, **changes):
        self.sheets[name] = self.sheets[name].with_changed(ability, **changes)
        return self

    def filled(self, offer, random: Random):
        """An offer's move, with any faces thrown and a small bid."""
        faces = tuple(random.choice(self.contest.faces) for _ in offer.dice)
        amount = random.randint(1, min(6, self.contest.most)) if offer.move.verb == "bid" else 0
        return replace(offer.move, faces=faces, amount=amount)

    def at_random(self, random: Random, limit=2000):
        """Make any open moves until the end, stopping at the start and after each."""
        for _ in range(limit):
            yield self.contest
            if self.contest.over:
                return
            offers = [each for each in self.offers if not each.blocked]
            weights = [1 if each.optional else 4 for each in offers]
            self.make(self.filled(random.choices(offers, weights)[0], random))
        raise AssertionError(f"No end after {limit} moves.")
