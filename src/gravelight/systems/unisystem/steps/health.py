"""Steps that hurt, heal and tire."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.amounts import Amount, measure, read_amount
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
from gravelight.story.clock import HOUR, Span, in_words
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import TimeSpan, pick_word, reading
from gravelight.story.validation.tables import Table
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.rules import injury, medicine
from gravelight.systems.unisystem.rules.damage import Blow
from gravelight.systems.unisystem.rules.scene import Figure, Scene
from gravelight.systems.unisystem.tables import DamageType
from gravelight.systems.unisystem.world import change, edit_scene, figures_meant, pass_time, world


def _read_cure(raw: Any, context: Context) -> Formula | Expression | None:
    if isinstance(raw, str) and raw.isalpha() and raw not in context.variables:
        pick_word(raw, ["all"])
        return None
    return read_amount(raw, context)


def _points(run: Run, amount: Formula | Expression, what: str) -> int:
    """Measure harm or healing. The story view leaves out the dice, as a note gives the result."""
    told = len(run.events)
    points = measure(run, amount, what)
    if points and (isinstance(amount, Formula) or len(run.events) > told):
        run.mark("working")
    return points


class Harm(WithOutcomes):
    outcomes: ClassVar[tuple[str, ...]] = (LOST,)

    who: Who = "actor"

    def harm(self, run: Run, scene: Scene, figure: Figure) -> None:
        raise NotImplementedError

    def run(self, run: Run) -> None:
        with edit_scene(run) as scene:
            for figure in figures_meant(run, scene, self.who, "Who bears it?"):
                self.harm(run, scene, figure)

    def possibilities(self) -> Sequence[Possible]:
        return [Possible(""), FALL]

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)


class Hurt(Table):
    noun = "'hurt'"

    life: Amount
    type: DamageType | None = None


class HurtStep(Harm, keyword="hurt"):
    hurt: Hurt

    def harm(self, run: Run, scene: Scene, figure: Figure) -> None:
        points, kind = _points(run, self.hurt.life, f"Damage to {figure.name}"), self.hurt.type
        if kind is None:
            injury.hurt(scene, figure, points)
        else:
            Blow(points, kind).land(scene, figure)


class KillStep(Killing, keyword="kill"):
    is_final = False  # Drama Points may bring them back

    def run(self, run: Run) -> None:
        with edit_scene(run) as scene:
            for figure in figures_meant(run, scene, self.kill, "Who is it to be?"):
                injury.die(scene, figure, "is dead")


class RestoreStep(Action, keyword="restore"):
    may_revive = True

    restore: Annotated[Formula | Expression | None, reading(_read_cure)]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        with edit_scene(run) as scene:
            for figure in figures_meant(run, scene, self.who, "Who is restored?"):
                points = figure.body.damage
                if self.restore is None:
                    figure.change(illness=None, castings=0)
                elif points:
                    points = _points(run, self.restore, f"Healing for {figure.name}")
                injury.heal(scene, figure, points)
                medicine.wake(scene, figure)


class TreatStep(Action, keyword="treat"):
    may_revive = True

    treat: Who

    def run(self, run: Run) -> None:
        with edit_scene(run) as scene:
            for patient in figures_meant(run, scene, self.treat, "Who is treated?"):
                medic = medicine.best_medic(scene)
                if medic and medicine.wants_first_aid(patient.body):
                    medicine.first_aid(scene, medic, patient)


class RestStep(Action, keyword="rest"):
    may_revive = True

    rest: TimeSpan
    care: bool = False

    def duration(self) -> Span:
        return self.rest

    def run(self, run: Run) -> Next:
        if run.frame.progress is None and self.rest.length(run.state.clock) >= medicine.REST:
            change(run, party=tuple(replace(hero, castings=0) for hero in world(run).party))
        return wait(run, self.rest, partial(pass_time, in_care=self.care))


class DashStep(Action, keyword="dash"):
    """Passes the time that so many miles take, at the pace of the slowest."""

    may_revive = True

    dash: Annotated[int, Field(ge=1, le=30)]

    def run(self, run: Run) -> Next:
        speeds = [hero.miles_an_hour for hero in world(run).party if hero.standing]
        seconds = self.dash * HOUR // min(speeds, default=1)
        if run.frame.progress is None and speeds:
            run.note(f"At {min(speeds)} miles an hour, it takes {in_words(seconds)}.")
        return wait(run, Span(seconds), pass_time)
