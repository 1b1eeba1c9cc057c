"""What the steps that roll an envoy's score have in common."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import cast

from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import WithOutcomes
from gravelight.engine.steps.check_base import CheckBase
from gravelight.systems.chill import fitness
from gravelight.systems.chill.catalog import NEEDS
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import Attempt, odds_of_passing
from gravelight.systems.chill.rules.faculties import Need
from gravelight.systems.chill.scores import Rating, best_rating, name_of, untrained_rating
from gravelight.systems.chill.world import world

_UNASKED = ("nodes/", "routines/", "triggers/")  # the owners of steps that the story runs itself


class Graded(WithOutcomes):
    """A step whose unlisted degrees fall to the next lower one listed, and then to `success`."""

    def stand_ins(self, outcome: str) -> Sequence[str]:
        if outcome in DEGREES:
            return *DEGREES[DEGREES.index(outcome) :: -1], "success"
        return ("success", *DEGREES) if outcome == "success" else (outcome,)


def _is_deliberate(run: Run) -> bool:
    """Whether the player has asked for the step that is under way, or is being offered it."""
    return not (run.state.frames and run.frame.owner.startswith(_UNASKED))


class ChillCheck(Graded, CheckBase):
    desperate: bool = False

    @property
    def tested(self) -> Sequence[str]:
        """The abilities and skills, of which each envoy uses their best."""
        raise NotImplementedError

    def needs(self, run: Run, id: str) -> Collection[Need]:
        """List what the use of that ability or skill calls for, beyond being able to act."""
        only_notices = id == "perception" and not _is_deliberate(run)
        return () if only_notices else NEEDS.get(id, ())

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        """Say why the envoy cannot use that ability or skill here, though they have it."""
        return fitness.obstacle(run, envoy, self.needs(run, id))

    def chance(self, run: Run, envoy: Envoy) -> Fraction:
        return odds_of_passing(self.attempt(run, envoy, self.rating(run, envoy)).score)

    def obstacle(self, run: Run) -> str:
        if self.willing(run, on_a_choice=True):
            return ""
        if not any(self.best_of(envoy, self.tested) for envoy in world(run).party if envoy.alive):
            return f"{self.title} · needs a skill no one has"
        return super().obstacle(run)

    def forecast(self, run: Run) -> str:
        # Taking the choice costs a round of blood first, which may fell whoever was to try.
        bleeding = any(envoy.body.bleeding for envoy in self.willing(run, on_a_choice=True))
        return super().forecast(run) + (" before bleeding" if bleeding else "")

    def tried_by(self, run: Run, envoy: Envoy) -> str:
        return self.rating(run, envoy).name

    @property
    def title(self) -> str:
        return listed([name_of(id) for id in self.tested], "or")

    def can_try(self, run: Run, envoy: Envoy, *, on_a_choice: bool) -> bool:
        return self._usable_rating(run, envoy) is not None

    def best(self, run: Run, envoys: Sequence[Envoy]) -> Envoy:
        return max(envoys, key=lambda e: self.attempt(run, e, self.rating(run, e)).score)

    def rating(self, run: Run, envoy: Envoy) -> Rating:
        return cast(Rating, self._usable_rating(run, envoy))

    def attempt(self, run: Run, envoy: Envoy, rating: Rating) -> Attempt:
        raise NotImplementedError

    def _usable_rating(self, run: Run, envoy: Envoy) -> Rating | None:
        return self.best_of(envoy, [id for id in self.tested if not self.bar(run, envoy, id)])

    def best_of(self, envoy: Envoy, ids: Sequence[str]) -> Rating | None:
        return best_rating(envoy, ids) or (untrained_rating(envoy, ids) if self.desperate else None)

    def why_no_one(self, run: Run) -> str:
        able = (envoy for envoy in world(run).party if envoy.able)
        bars = (self.bar(run, e, id) for e in able for id in self.tested if self.best_of(e, [id]))
        return next(filter(None, bars), "")
