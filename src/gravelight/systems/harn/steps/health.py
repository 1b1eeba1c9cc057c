"""The `hurt`, `kill`, `restore`, `tend` and `sleep` steps."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next, WayToLose, Who, whom, within_reach
from gravelight.engine.steps.killing import Killing
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span
from gravelight.story.validation.fields import TimeSpan, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.harn import timekeeping
from gravelight.systems.harn.rules import injury, recovery
from gravelight.systems.harn.rules.anatomy import AIMS, Aim
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.body import Want
from gravelight.systems.harn.rules.mastery import Attempt
from gravelight.systems.harn.scores import attempt_at
from gravelight.systems.harn.tables import AspectName, Points
from gravelight.systems.harn.world import able, add_stock, living, member, put, stock


def _those(run: Run, who: str, question: str) -> Iterator[Being]:
    return (member(run, e.id) for e in whom(run, who, within_reach(run, who), question))


class Harm(Table):
    noun = "'hurt'"

    dice: Annotated[int, Field(ge=1, le=20)] | None = None
    plus: Points = 0
    aspect: AspectName = "blunt"
    aim: Annotated[Aim, one_of(*AIMS)] = "body"
    fatigue: Points = 0
    weariness: Points = 0

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "dice" not in raw and (raw.keys() & {"plus", "aspect", "aim"} or not raw):
            message = "'hurt' needs 'dice' for a blow, or 'fatigue' or 'weariness'"
            yield Problem((), message, code="missing-key")


class HurtStep(Action, keyword="hurt"):
    hurt: Harm
    who: Who = "actor"

    def run(self, run: Run) -> None:
        harm = self.hurt
        for being in _those(run, self.who, "Who is hurt?"):
            if points := harm.fatigue + harm.weariness:
                run.note(f"{being.subject} takes {points} fatigue points.", "bad")
                run.mark("harm", being.short_name, what="Vigour", amount=points)
                being = being.with_body(
                    fatigue=being.body.fatigue + harm.fatigue,
                    weariness=being.body.weariness + harm.weariness,
                )
            if harm.dice:
                blow = injury.Blow(harm.dice, harm.aspect, harm.plus, harm.aim)
                being, _ = injury.strike(run, being, blow)
            put(run, being)
        timekeeping.see_to_the_fallen(run)

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",) if self.hurt.dice else ()


class KillStep(Killing, keyword="kill"):
    def run(self, run: Run) -> None:
        for being in _those(run, self.kill, "Who dies?"):
            put(run, injury.die(run, being))


class RestoreStep(Action, keyword="restore"):
    may_revive = True

    restore: Annotated[str, one_of("all", "wounds", "fatigue")]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for being in _those(run, self.who, "Who is restored?"):
            mended = being if self.restore == "fatigue" else recovery.make_whole(being)
            if self.restore != "wounds":
                mended = mended.with_body(fatigue=0, weariness=0, hunger=Want(), thirst=Want())
            if mended != being:
                news = "is rested" if self.restore == "fatigue" else "is made whole"
                run.note(f"{being.subject} {news}.", "good")
                put(run, mended)


def patients(run: Run) -> list[Being]:
    return [each for each in living(run) if any(map(recovery.wants_tending, each.body.wounds))]


def tending(run: Run, patient: Being) -> Attempt:
    """Return the best physician's attempt to tend a patient, with herbs if there are any."""
    healer = max(able(run), key=lambda each: each.skills["physician"])
    whom = "their own wounds" if healer.id == patient.id else patient.short_name
    attempt = attempt_at(healer, "physician", f"tends {whom}")
    return attempt.plus(("herbs", recovery.HERB_BONUS if stock(run, "herbs") else 0))


class TendStep(Action, keyword="tend"):
    tend: bool

    def run(self, run: Run) -> None:
        for id in [each.id for each in patients(run) if self.tend and able(run)]:
            attempt = tending(run, member(run, id))
            put(run, member(run, attempt.who).after(attempt))
            put(run, recovery.tend(run, attempt, member(run, id)))
            add_stock(run, "herbs", -1)


class SleepStep(Action, keyword="sleep"):
    may_revive = True

    sleep: TimeSpan

    def duration(self) -> Span:
        return self.sleep

    def run(self, run: Run) -> Next:
        return wait(run, self.sleep, lambda run, s: timekeeping.pass_time(run, s, "sleeping"))
