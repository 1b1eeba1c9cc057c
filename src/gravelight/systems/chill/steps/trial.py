"""What the steps that roll an envoy's score have in common."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from statistics import mean
from typing import cast

from gravelight.core.names import listed
from gravelight.core.odds import at_least_one, percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Who, WithOutcomes, whom
from gravelight.story.fields import Number
from gravelight.systems.chill.catalog import (
    SEARCHES,
)
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import Attempt, odds_of_passing
from gravelight.systems.chill.rules.table import DEGREES
from gravelight.systems.chill.scores import Talent, best_talent, name_of, untrained_talent
from gravelight.systems.chill.world import world


class Graded(WithOutcomes):
    """A degree that is not listed falls to the next lower one listed, and then to `success`."""

    def stand_ins(self, outcome: str) -> Sequence[str]:
        if outcome in DEGREES:
            return *DEGREES[DEGREES.index(outcome) :: -1], "success"
        return ("success", *DEGREES) if outcome == "success" else (outcome,)


class Trial(Graded):
    """Settles who rolls, and shows their odds."""

    has_odds = True

    modifier: Number | None = None
    who: Who | None = None
    desperate: bool = False

    @property
    def tested(self) -> Sequence[str]:
        """The abilities and skills, of which each envoy uses their best."""
        raise NotImplementedError

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        """Why they cannot use that one here, though they have it."""
        return ""

    def chance(self, run: Run, envoy: Envoy) -> Fraction:
        return odds_of_passing(self.attempt(run, envoy, self.talent(run, envoy)).score)

    def rollers(self, run: Run) -> list[Envoy]:
        """Says so if there are none."""
        on_a_choice = run.frame.owner.startswith("choices/")
        willing = self.willing(run, on_a_choice=on_a_choice)
        who = self.who or ("choose" if on_a_choice else "best")
        if not willing:
            run.note(f"{self.title}: {self._any_bar(run) or 'no one can try'}.")
        elif who == "choose":
            odds, best = partial(self._own_odds, run), partial(self.best, run, willing)
            return [cast(Envoy, run.choose_member("Who tries?", willing, odds, best))]
        elif who == "best":
            return [self.best(run, willing)]
        elif who == "random":
            return cast(list[Envoy], whom(run, who, willing, ""))
        return willing

    def obstacle(self, run: Run) -> str:
        if self.willing(run, on_a_choice=True):
            return ""
        if not any(self.best_of(envoy, self.tested) for envoy in world(run).party if envoy.alive):
            return f"{self.title} · needs a skill no one has"
        if self.willing(run, on_a_choice=False):
            return f"{self.title} · no one has the nerve to search"
        return f"{self.title} · {self._any_bar(run) or 'no one who could try is able to'}"

    def forecast(self, run: Run) -> str:
        willing = self.willing(run, on_a_choice=True)
        if not willing:
            return f"{self.title} · no one can try"
        # Taking the choice costs a round of blood first, which may fell whoever was to try.
        caveat = " before bleeding" * any(envoy.body.bleeding for envoy in willing)
        return self._odds(run, willing) + caveat

    def _odds(self, run: Run, willing: Sequence[Envoy]) -> str:
        odds = [self.chance(run, envoy) for envoy in willing]
        if len(willing) > 1 and self.who == "each":
            return f"{self.title} · all try, {percent(at_least_one(odds))}"
        if len(willing) > 1 and self.who == "random":
            return f"{self.title} · whoever it falls to, {percent(mean(odds))}"
        best = self.best(run, willing)
        lead_in = "best " if len(willing) > 1 and self.who != "best" else ""
        return f"{self.talent(run, best).name} · {lead_in}{best.short_name} {percent(max(odds))}"

    def _own_odds(self, run: Run, envoy: Envoy) -> str:
        return f"{self.talent(run, envoy).name} {percent(self.chance(run, envoy))}"

    @property
    def title(self) -> str:
        return listed([name_of(id) for id in self.tested], "or")

    def willing(self, run: Run, *, on_a_choice: bool) -> list[Envoy]:
        """Everyone who could end up rolling. Cold feet will not go searching."""
        searching = on_a_choice and SEARCHES.issuperset(self.tested)
        fit = [
            envoy
            for envoy in world(run).party
            if envoy.able and self._open_talent(run, envoy) and not (searching and envoy.cold_feet)
        ]
        if self.who in (None, "choose", "best", "random", "each"):
            return fit
        return cast(list[Envoy], whom(run, self.who, fit, ""))

    def best(self, run: Run, envoys: Sequence[Envoy]) -> Envoy:
        return max(envoys, key=lambda e: self.attempt(run, e, self.talent(run, e)).score)

    def talent(self, run: Run, envoy: Envoy) -> Talent:
        return cast(Talent, self._open_talent(run, envoy))

    def attempt(self, run: Run, envoy: Envoy, talent: Talent) -> Attempt:
        raise NotImplementedError

    def eased(self, run: Run, envoy: Envoy) -> int:
        return self.modifier.evaluate(run.what_if(actor=envoy.id)) if self.modifier else 0

    def _open_talent(self, run: Run, envoy: Envoy) -> Talent | None:
        return self.best_of(envoy, [id for id in self.tested if not self.bar(run, envoy, id)])

    def best_of(self, envoy: Envoy, ids: Sequence[str]) -> Talent | None:
        return best_talent(envoy, ids) or (untrained_talent(envoy, ids) if self.desperate else None)

    def _any_bar(self, run: Run) -> str:
        able = (envoy for envoy in world(run).party if envoy.able)
        bars = (self.bar(run, e, id) for e in able for id in self.tested if self.best_of(e, [id]))
        return next(filter(None, bars), "")
