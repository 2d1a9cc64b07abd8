"""`Campaign`'s method for rehearsing an evening."""

from collections.abc import Iterable, Mapping
from random import SystemRandom
from typing import get_args

from ...odds.arguments import choice, count, several
from ...rules.editions.settings import Ties
from ...rules.errors import Refused
from ..forecast.evening import Spend
from ..forecast.planning import Wishes, evening_of
from ..forecast.run import Run
from ..preparing.whole import adventure_key
from .handle import Handle
from .rehearsal import MOST_EVENINGS, Rehearsal, finish
from .scenes import contest_id, scene_key


class RehearsalMethods(Handle):
    def rehearse(
        self,
        times: int = 1000,
        *,
        seed: int | None = 1,
        spend: Spend = "needed",
        scenes: str | Iterable[str] | None = None,
        ties: Ties | None = None,
        harder: Mapping[str, int] | None = None,
        progress: bool = True,
        adventure: str | None = None,
        optional: bool = False,
    ) -> Rehearsal:
        """Play an adventure many `times`, by its exits, carrying boxes, points and consequences through it.

        The campaign is not changed. Interrupt it, and it gives the evenings played so far.

        The heroes `spend` their points "never", when "needed" against a defeat or a tie, only in the
        "climax", or "freely". By default the `adventure` is the one being played, from its first scene
        not yet played, and with no `optional` contests. `scenes` are titles to play in order. To try a
        change, give another rule for `ties`, or make scenes `harder`: by title, what to add to the
        opposition's ratings, or to its uses in a coin contest. A `seed` of None picks one.

        >>> from hqwidgets import Campaign, read_character
        >>> game = Campaign()
        >>> game.add(read_character("Maren: Climb 15"))
        >>> game.add_scene("The wall", 14, kind="d20")
        >>> game.rehearse(spend="never").findings[0]
        'The party wins “The wall” on 8 evenings in 10.'
        """
        self._check_narrator()
        state, times = self._state(), count("times", times, 1, MOST_EVENINGS)
        if not isinstance(harder, Mapping | None):
            raise Refused(f'harder takes what to add by title, as in {{"The bridge": 6}}, not {harder!r}.')
        added = {
            contest_id(state, str(x)): count("harder", step, -99, 99) for x, step in (harder or {}).items()
        }
        titles = [scenes] if isinstance(scenes, str) else scenes
        keys = (
            None
            if titles is None
            else [scene_key(state, str(x)) for x in several("scenes", titles, "titles")]
        )
        seed = SystemRandom().randrange(10**9) if seed is None else count("seed", seed, 0, 2**64)
        key = None if adventure is None else adventure_key(state, adventure)
        spending = choice("spend", spend, get_args(Spend))
        evening = evening_of(state, Wishes(spending, ties, added, seed, key, keys, bool(optional)))
        for title in harder or ():
            if all(set_up.key != contest_id(state, title) for set_up in evening.set_ups):
                raise Refused(f"“{title}” is not in this rehearsal, so it cannot be made harder.")
        run = Run(evening, times)
        try:
            finish(run, times, "evenings", progress=progress)
        except KeyboardInterrupt:
            if not run.results:
                raise
            run.recount()
        return Rehearsal(run, self, progress)
