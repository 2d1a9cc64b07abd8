"""How long the explorer takes to answer a slider with a table's own rule in force, beside none."""

from statistics import median
from time import perf_counter

import hqwidgets as hq


def level(roll):
    return roll.results[0] == roll.results[1]


def nearer(roll):
    mine, theirs = (rating - die for rating, die in zip(roll.ratings, roll.rolls, strict=True))
    return "marginal_victory" if mine > theirs else "marginal_defeat"


RULES = {
    "no rule": {},
    "a rule on results": {"outcome": lambda _, roll, usual: "marginal_defeat" if level(roll) else usual},
    "a rule on dice": {"outcome": lambda _, roll, usual: "major_victory" if roll.rolls[0] == 7 else usual},
    "a rule on dice and ratings": {"outcome": lambda _, roll, usual: nearer(roll) if level(roll) else usual},
    "a rule on dice and ratings, on every roll": {"outcome": lambda _, roll, usual: nearer(roll)},
    "a rule on coins": {"exchange": lambda _, points, usual: (1, 1) if points == (0, 0) else usual},
}


def slid(explorer, trait, values):
    times = []
    for value in values:
        start = perf_counter()
        setattr(explorer, trait, value)
        times.append(1000 * (perf_counter() - start))
    return times


def run() -> list[tuple[str, str, str]]:
    """Each measure, its result and its target. No position is visited twice."""
    rows = []
    for name, methods in RULES.items():
        if methods:
            hq.register_rule(type("Mine", (hq.Rule,), {"name": "mine", "title": "Mine", **methods}))
        rules = hq.Settings.of("hq2", house_rules=["mine"] * bool(methods))
        for page, given in (
            ("side by side", {"rules": "lite", "beside": rules}),
            ("alone", {"rules": rules}),
        ):
            if "exchange" in methods:
                times = slid(
                    hq.OddsExplorer(kind="coins", **given), "uses", [(x, x - 1) for x in range(3, 13)]
                )
            else:
                explorer = hq.OddsExplorer(**given)
                times = [
                    x for trait in ("rating", "resistance") for x in slid(explorer, trait, range(1, 61, 3))
                ]
            rows.append(
                (
                    f"Explorer, {page}: {name}",
                    f"median {median(times):.0f} ms, worst {max(times):.0f} ms",
                    "100 ms",
                )
            )
    return rows


if __name__ == "__main__":
    for measure, result, target in run():
        print(f"{measure:55}{result:35}{target}")
