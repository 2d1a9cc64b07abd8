"""Playing a campaign as pages do: by reading a view and sending one of the commands that it allows."""

from contextlib import suppress

from hqwidgets import Refused
from hqwidgets.campaign import NARRATOR, keeper_of
from hqwidgets.rules.kinds.known import KINDS


def do(game, command, /, seat=NARRATOR, **args):
    return keeper_of(game).do(command, args, seat)


def view(game, seat=NARRATOR):
    return keeper_of(game).view(seat)


def seat_of(game, label):
    return next(seat for seat, name, _ in keeper_of(game).invitations() if name == label)


def begin(game, kind, first, second, **framing):
    bout = do(game, "new_contest", kind=kind, first=first, second=second, **framing)
    do(game, "begin", bout=bout)
    return bout


def major_defeat_for_the_captain(game, then="spare"):
    bout = begin(game, "coins", ["Maren"], ["Toll Captain"], category="social")
    do(game, "move", bout=bout, verb="toss", faces=[1, 0])
    do(game, "move", bout=bout, verb="offer", by="Maren", choice="Haggle")
    do(game, "move", bout=bout, verb="rule", choice="relevant")
    do(game, "move", bout=bout, verb="pass", by="Toll Captain")
    do(game, "move", bout=bout, verb=then, by="Maren")
    return bout


def random_command(shown, random):
    """A command that the Narrator might send next. Some are refused, as some real ones are."""
    hero, bout = random.choice(shown["heroes"])["name"], shown["bout"]
    contest = bout and bout.get("contest")
    if random.random() < 0.15:
        return random.choice(
            [
                ("award", {"who": hero, "points": random.choice([-2, -1, 1])}),
                ("buy", {"who": hero, "name": f"Knack {random.randrange(20)}"}),
                ("end_session", {"points": 1}),
                ("set_rules", {"preset": random.choice(["lite", "hq2", "questworlds"])}),
                ("set_rules", {"changes": {"shared_pool": random.random() < 0.5}}),
                ("mend", {"who": hero, "what": "out of play"}),
            ]
        )
    if contest and contest["consequences"]:
        return "settle", {"bout": bout["key"]}
    if contest and contest["offers"]:
        verb = random.choice(sorted({each["verb"] for each in contest["offers"]}))
        offer = random.choice([each for each in contest["offers"] if each["verb"] == verb])
        move = {field: offer[field] for field in ("verb", "by", "choice", "pairing")}
        return "move", {"bout": bout["key"], "revision": contest["revision"], "amount": 5} | move
    if bout and not contest and not bout["frame"].get("problem"):
        return "begin", {"bout": bout["key"]}
    opponent = random.choice([*(each["name"] for each in shown["narrator"]["opposition"][:3]), 14])
    return "new_contest", {"kind": random.choice(list(KINDS)), "first": [hero], "second": [opponent]}


def play_a_step(game, random):
    command, args = random_command(view(game), random)
    with suppress(Refused):
        do(game, command, **args)


def page(game, title):
    """A section as the Narrator's page has it."""
    headings = [x for outline in keeper_of(game).ask("outlines", {}) for x in outline["headings"]]
    found = min((x for x in headings if x["title"] == title), key=lambda x: x["kind"] != "scene")
    return keeper_of(game).ask("page", {"scene": found["key"]})


def blocks(game, title):
    return [block for section in page(game, title)["sections"] for block in section["blocks"]]


def contests(game, title):
    return [each["contest"] for each in blocks(game, title) if "contest" in each]
