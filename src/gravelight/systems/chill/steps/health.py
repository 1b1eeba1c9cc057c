"""Steps that hurt and heal."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from gravelight.core.dice import Formula
from gravelight.engine.run import Run
from gravelight.engine.steps.amounts import Amount
from gravelight.engine.steps.base import (
    FALL,
    LOST,
    Action,
    Next,
    Possible,
    WayToLose,
    Who,
    WithOutcomes,
)
from gravelight.engine.steps.killing import Killing
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import TimeSpan, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.rules import beats, harm, recovery
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fear import lose_willpower
from gravelight.systems.chill.tables import WoundName
from gravelight.systems.chill.timekeeping import lie_in_bed, spend_moments
from gravelight.systems.chill.world import change, envoys_meant, put, world


class MayFell(WithOutcomes):
    """The base of a step that may leave no one standing."""

    outcomes = (LOST,)

    def possibilities(self) -> Sequence[Possible]:
        return Possible(""), FALL

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)


class Hurt(Table):
    noun = "'hurt'"

    stamina: Amount | None = None
    willpower: Amount | None = None
    wound: WoundName | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw:
            yield Problem((), "'hurt' needs 'stamina', 'willpower' or 'wound'", code="missing-key")


def _loss(run: Run, amount: Formula | Expression, envoy: Envoy, gauge: str) -> int:
    what = f"{envoy.subject} loses {gauge.capitalize()}"
    if isinstance(amount, Formula):
        points = max(0, run.roll(amount, what, topic=gauge))
    else:
        points = max(0, amount.evaluate(run))
        run.note(f"{what}: {points}", "bad")
    beats.loss(run, envoy, gauge, points)
    return points


class HurtStep(MayFell, keyword="hurt"):
    hurt: Hurt
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for envoy in envoys_meant(run, self.who, "Who bears it?"):
            if envoy.fled and self.who == "each":
                continue
            if self.hurt.wound:
                envoy = harm.wound(run, envoy, self.hurt.wound)
            if self.hurt.stamina and envoy.alive:
                points = _loss(run, self.hurt.stamina, envoy, "stamina")
                envoy = harm.lose_stamina(run, envoy, points)
            if self.hurt.willpower and envoy.alive:
                points = _loss(run, self.hurt.willpower, envoy, "willpower")
                envoy = lose_willpower(run, envoy, points)
            put(run, envoy)

    def possibilities(self) -> Sequence[Possible]:
        borne = Possible("")
        return [borne, FALL] if self.hurt.stamina or self.hurt.wound else [borne]

    def ways_to_lose(self) -> Sequence[WayToLose]:
        bodily: list[WayToLose] = ["fall"] if self.hurt.stamina or self.hurt.wound else []
        return [*bodily, "retreat"] if self.hurt.willpower else bodily


class KillStep(Killing, keyword="kill"):
    def run(self, run: Run) -> None:
        for envoy in envoys_meant(run, self.kill, "Who does not come back?"):
            put(run, harm.die(run, envoy))


class RestoreStep(Action, keyword="restore"):
    may_revive = True

    restore: Annotated[
        Literal["all", "stamina", "willpower"], one_of("all", "stamina", "willpower")
    ]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        stamina, willpower = self.restore != "willpower", self.restore != "stamina"
        what = "Stamina and Willpower" if self.restore == "all" else self.restore.capitalize()
        for envoy in envoys_meant(run, self.who, "Who is restored?"):
            after = recovery.restored(envoy, stamina=stamina, willpower=willpower)
            put(run, after)
            if (after.body, after.willpower) != (envoy.body, envoy.willpower):
                run.note(f"{envoy.subject} is back to full {what}.", "good")
                beats.trial(run, envoy, "restored", what)


class SleepStep(Action, keyword="sleep"):
    may_revive = True

    sleep: TimeSpan

    def duration(self) -> Span:
        return self.sleep

    def run(self, run: Run) -> Next:
        return wait(run, self.sleep, lie_in_bed)


class TreatStep(Action, keyword="treat"):
    """Binds every open wound; with "all", also wakes the unconscious."""

    may_revive = True

    treat: Annotated[Literal["wounds", "all"], one_of("wounds", "all")]

    def run(self, run: Run) -> None:
        party, seconds = recovery.first_aid(run, world(run).party)
        if self.treat == "all":
            party = recovery.wake_the_unconscious(run, party)
        change(run, party=party)
        spend_moments(run, seconds)
