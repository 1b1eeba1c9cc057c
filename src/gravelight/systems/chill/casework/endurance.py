"""Running and swimming a long way, which take no roll."""

from collections.abc import Sequence
from typing import ClassVar

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import (
    FALL,
    LOST,
    Next,
    Possible,
    WayToLose,
    Who,
    WithOutcomes,
    whom,
)
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span, in_words
from gravelight.systems.chill import fitness
from gravelight.systems.chill.casework.tasks import start_waiting
from gravelight.systems.chill.facts.casebook import casebook, change_casebook, keep_task
from gravelight.systems.chill.facts.tables import Miles
from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework import endurance
from gravelight.systems.chill.rules.casework.endurance import Effort
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.sky import DAY, HOUR
from gravelight.systems.chill.scores import name_of
from gravelight.systems.chill.timekeeping import pass_time
from gravelight.systems.chill.world import envoy_named, put

_ADRIFT = "adrift"


class Endurance(WithOutcomes):
    has_odds = True
    skill: ClassVar[str]

    who: Who = "each"

    def effort(self, run: Run, envoy: Envoy) -> Effort:
        raise NotImplementedError

    def set_out(self, run: Run, efforts: dict[str, Effort]) -> Task:
        """Begin the effort, and return a task whose `others` are those who will not arrive."""
        raise NotImplementedError

    def fall_short(self, run: Run, task: Task) -> Task | None:
        """Deal with those who do not arrive. Return a task if there is more time to wait."""
        raise NotImplementedError

    def forecast(self, run: Run) -> str:
        able = fitness.able_to(run, "move")
        if self.who in ("choose", "random"):
            fit = [envoy.short_name for envoy in able if self.effort(run, envoy).arrives]
            return f"{name_of(self.skill)} · {listed(fit, 'or') or 'no one'} could do it"
        efforts = {envoy.short_name: self.effort(run, envoy) for envoy in self._meant(run)}
        if short := [name for name, each in efforts.items() if not each.arrives]:
            return f"{name_of(self.skill)} · too far for {listed(short)}"
        seconds = max((each.seconds for each in efforts.values()), default=0)
        return f"{name_of(self.skill)} · {in_words(seconds) if efforts else 'no one can try'}"

    def run(self, run: Run) -> Next:
        if run.frame.progress is None:
            efforts = {envoy.id: self.effort(run, envoy) for envoy in self._meant(run)}
            if not efforts:
                run.note(f"{name_of(self.skill)}: no one can try.")
                return self.first_listed(FAILURE)
            task = self.set_out(run, efforts)
            run.update(actor=task.who)
            return start_waiting(run, self.keyword, task)
        if waiting := wait(run, Span(0), pass_time):
            return waiting
        done = casebook(run).tasks.get(self.keyword)
        keep_task(run, self.keyword, None)
        if done and done.others:
            more = self.fall_short(run, done)
            return start_waiting(run, self.keyword, more) if more else self.first_listed(FAILURE)
        if done:
            run.note(f"It takes {in_words(done.left)}.")
        return self.first_listed(SUCCESS)

    def abandon(self, run: Run) -> None:
        keep_task(run, self.keyword, None)

    def tire(self, run: Run, id: str, seconds: int) -> None:
        change_casebook(
            run, tired={**casebook(run).tired, f"{id} {self.skill}": run.state.clock + seconds}
        )

    def tired_since(self, run: Run, envoy: Envoy) -> int | None:
        return casebook(run).tired.get(f"{envoy.id} {self.skill}")

    def _meant(self, run: Run) -> list[Envoy]:
        able = fitness.able_to(run, "move")

        def best() -> Envoy:
            efforts = ((self.effort(run, each), each) for each in able)
            return min(efforts, key=lambda pair: (not pair[0].arrives, pair[0].seconds))[1]

        if able and self.who == "best":
            return [best()]
        if able and self.who == "choose":
            return [envoy_named(run, run.choose_member("Who goes?", able, best=best).id)]
        return [envoy_named(run, each.id) for each in whom(run, self.who, able, "")]


class RunStep(Endurance, keyword="run_miles"):
    """The party runs together, at the pace of the slowest, until the first is exhausted."""

    outcomes = (SUCCESS, FAILURE)
    skill = endurance.RUNNING

    run_miles: Miles

    def effort(self, run: Run, envoy: Envoy) -> Effort:
        since, woke = self.tired_since(run, envoy), run.state.clock - envoy.awake_for
        rested = since is None or woke >= since + endurance.REST_BETWEEN
        return endurance.running(envoy, self.run_miles, run.state.clock, rested=rested)

    def set_out(self, run: Run, efforts: dict[str, Effort]) -> Task:
        short = {id: each.seconds for id, each in efforts.items() if not each.arrives}
        seconds = min(short.values()) if short else max(e.seconds for e in efforts.values())
        spent = [id for id, each in efforts.items() if each.seconds <= seconds and each.exhausts]
        for id in spent:
            self.tire(run, id, seconds)
        first = tuple(id for id in short if short[id] == seconds)
        return Task(next(iter(first or efforts)), self.skill, left=seconds, others=first)

    def fall_short(self, run: Run, task: Task) -> None:
        names = listed([envoy_named(run, id).short_name for id in task.others])
        after = f"After {in_words(task.left)}" if task.left else "Without a night's sleep"
        run.note(f"{after}, {names} can run no further.", "bad")

    def duration(self) -> Span:
        return Span(self.run_miles * HOUR // 4)


class SwimStep(Endurance, keyword="swim_miles"):
    outcomes = (SUCCESS, FAILURE, LOST)
    skill = endurance.SWIMMING

    swim_miles: Miles

    def effort(self, run: Run, envoy: Envoy) -> Effort:
        since = self.tired_since(run, envoy)
        rested = since is None or run.state.clock >= since + endurance.REST_BETWEEN
        return endurance.swimming(envoy, self.swim_miles, run.state.clock, rested=rested)

    def set_out(self, run: Run, efforts: dict[str, Effort]) -> Task:
        seconds = max(each.seconds for each in efforts.values())
        for id in (id for id, each in efforts.items() if each.exhausts):
            self.tire(run, id, seconds)
        short = tuple(id for id, each in efforts.items() if not each.arrives)
        return Task(next(iter(short or efforts)), self.skill, left=seconds, others=short)

    def fall_short(self, run: Run, task: Task) -> Task | None:
        """Roll Luck for each to stay afloat: now, and on a failure after a day adrift."""
        worst = "drowns" if task.result == _ADRIFT else "drifts for a day"
        luckless = [
            envoy
            for envoy in (envoy_named(run, id) for id in task.others)
            if envoy.alive
            and not general(
                run, envoy.attempt("luck", "can swim no further"), "stays afloat", worst
            )
        ]
        if task.result == _ADRIFT:
            for envoy in luckless:
                put(run, harm.die(run, envoy))
        elif luckless:
            return replace(task, result=_ADRIFT, left=DAY, others=tuple(e.id for e in luckless))
        return None

    def duration(self) -> Span:
        return Span(min(DAY, self.swim_miles * DAY // 15))

    def possibilities(self) -> Sequence[Possible]:
        survived = [each for each in super().possibilities() if not each.falls]
        return [*survived, FALL] if self.swim_miles > 1 else survived

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",) if self.swim_miles > 1 else ()
