"""An evening of every kind of contest, and a way to play one as a program would."""

import hqwidgets as hq
from hqwidgets.rules.sheet.character import CATEGORIES

HEROES = ("Ann", "Bo", "Cy", "Di", "Ed")


def hero(name, best=17, abilities=3, points=3):
    """So many abilities in each category, with the best first."""
    return hq.Character(
        name,
        tuple(
            hq.Ability(f"{category} {number}", best - 2 * number, category)
            for category in CATEGORIES
            for number in range(abilities)
        ),
        points,
    )


def table(rules="lite", **changes):
    """Ann at 17 with 5 uses in a category, Bo at 13 with 2, and hidden Xan at 19 with 4."""
    game = hq.Campaign()
    game.set_rules(rules, **changes)
    game.add(hero("Ann", 17, 3, 2), hero("Bo", 13, 1, 1))
    game.add(hero("Xan", 19, 3, 1), hidden=True)
    return game


def _five_heroes(rules):
    game = hq.Campaign()
    game.set_rules(rules)
    game.add(*(hero(name, 15 + 2 * place) for place, name in enumerate(HEROES)))
    game.add(hero("Captain", 19, 3, 2), hero("Hag", 25, 5, 3), hero("Wisp", 13, 4, 2), hidden=True)
    return game


def short_evening(rules="lite"):
    """Six scenes for five heroes: two of coins, three simple contests and a group contest."""
    game = _five_heroes(rules)
    game.add_scene("Toll", "Captain", kind="coins", category="social", party=["Ann"])
    game.add_scene("Span", ("Chasm", 22), kind="d20", party=["Bo"])
    game.add_scene("Ambush", ("Raiders", 30), kind="group", party=HEROES)
    game.add_scene("Riddle", ("Hermit", 22), kind="d20", category="mental", party=["Cy"])
    game.add_scene("Ford", ("River", 25), kind="d20", party=["Di"])
    game.add_scene("Lights", "Hag", kind="coins", category="mental", party=["Ed", "Ann"])
    return _with_second_coins(game)


def long_evening(rules="lite"):
    """Six scenes for five heroes: one of each kind, and a climax of coins with allies on both sides."""
    game = _five_heroes(rules)
    game.add_scene("Toll", "Captain", kind="coins", category="social", party=["Ann"])
    game.add_scene("Span", ("Chasm", 22), kind="d20", party=["Bo"])
    game.add_scene("Ambush", ("Raiders", 30), kind="group", party=HEROES)
    game.add_scene("Riddles", ("Hermit", 22), kind="wagered", category="mental", party=["Cy"])
    game.add_scene("Fight", [("Ogre", 38), ("Wolves", 25)], kind="scored", party=HEROES)
    game.add_scene(
        "Lights", ["Hag", "Wisp"], kind="coins", category="mental", party=["Ed", "Di", "Cy", "Bo", "Ann"]
    )
    return _with_second_coins(game)


def _with_second_coins(game):
    for scene, lead in (("Toll", "Captain"), ("Lights", "Hag")):
        game.frame_scene(scene).choose(by=lead, appropriate=True)
    return game


def played_through_contest(game, seed):
    """Each scene's outcome on a copy, always making the first move and applying every consequence."""
    trial, outcomes = game.copy(seed=seed), []
    for title in trial.scenes:
        try:
            if not (contest := trial.start_scene(title)):
                continue
            while not contest.over:
                contest.play(contest.moves[0])
        except hq.Refused:  # its heroes are out of play, or too hurt to roll
            outcomes.append(None)
            continue
        if contest.consequences:
            contest.apply_consequences()
        outcomes.append(contest.outcome)
    return outcomes
