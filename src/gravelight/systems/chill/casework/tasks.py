"""The course of any use of a skill: who does it, the time before the roll, and the time after."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import Any

from pydantic import PrivateAttr

from gravelight.core.frozen import replace
from gravelight.core.matching import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Again, Next, Possible
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span, in_words
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import fitness
from gravelight.systems.chill.casework.attempts import attempt_by, keep_try, last_try, rating_in
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.facts import journal
from gravelight.systems.chill.facts.casebook import casebook, keep_task
from gravelight.systems.chill.facts.tables import FactId, facts
from gravelight.systems.chill.rules.beings import Envoy, ranks_in
from gravelight.systems.chill.rules.casework.methods import Method, Quantity, Result, facts_found
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.checks import SKILL_COLUMN, Attempt
from gravelight.systems.chill.rules.faculties import Need, time_for
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.scores import Rating, roll_for
from gravelight.systems.chill.steps.check_base import ChillCheck
from gravelight.systems.chill.timekeeping import pass_time
from gravelight.systems.chill.world import envoy_named

_LASTING: set[Need] = {"search"}  # of its needs, those whose loss ends work that is under way


def start_waiting(run: Run, key: str, task: Task) -> Again:
    """Start the wait for `task.left`. The step is run again, and must finish it with `wait`."""
    due = run.state.clock + task.left
    keep_task(run, key, replace(task, due=due))
    run.move_frame(run.frame.index, due)
    return Again()


class TaskStep(ChillCheck):
    seeking: FactId | None = None

    _facts: tuple[str, ...] = PrivateAttr(())  # those that it can bring, in the author's order

    @property
    def topic(self) -> str | None:
        """The id of the subject that it is used on, if any."""
        raise NotImplementedError

    def begin(self, run: Run, task: Task) -> Task:
        """Settle whatever must be declared before the roll."""
        return task

    def after_the_roll(self, run: Run, task: Task) -> Task:
        method = self.method(task.skill)
        time = self.result(task).takes.roll(run, "The time it takes", secret=method.secret)
        return replace(task, left=time * method.slower)

    def conclude(self, run: Run, task: Task) -> Task | str:
        """Return the outcome, or the task again if there is more time to spend on it."""
        raise NotImplementedError

    def needs_a_roll(self, run: Run, rating: Rating) -> bool:
        return True

    def column(self, run: Run) -> int:
        return SKILL_COLUMN

    def model_post_init(self, context: Any) -> None:
        written = context.raw("facts") if context else {}
        self._facts = tuple(
            id
            for id in written
            if (fact := context.raw("facts", id)).get("subject") == self.topic
            and loose(str(fact.get("only", self.keyword))) == self.keyword
            and id != self.seeking
        )

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        if loose(str(raw.get("who"))) == "each":
            message = f"'{cls.keyword}' is the work of one envoy, not of each"
            yield Problem(("who",), message, code="bad-value")

    def method(self, skill: str) -> Method:
        return methods_of(self.keyword)[skill]

    def result(self, task: Task) -> Result:
        return self.method(task.skill).results[task.result]

    def attempt(self, run: Run, envoy: Envoy, rating: Rating) -> Attempt:
        return attempt_by(run, self.method(rating.id), envoy, rating, self.eased(run, envoy))

    def chance(self, run: Run, envoy: Envoy) -> Fraction:
        rolls = self.needs_a_roll(run, self.rating(run, envoy))
        return super().chance(run, envoy) if rolls else Fraction(1)

    def needs(self, run: Run, id: str) -> Collection[Need]:
        return self.method(id).needs

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        last = last_try(run, self.method(id), envoy.id, id, self.subject_key(run))
        limit = self.method(id).bar(last, ranks_in(envoy, id), run.state.clock)
        return limit or super().bar(run, envoy, id)

    def obstacle(self, run: Run) -> str:
        return "" if self._half_done(run) else super().obstacle(run)

    def forecast(self, run: Run) -> str:
        if task := self._half_done(run):
            return f"{self.title} · {envoy_named(run, task.who).short_name} has it half done"
        willing = self.willing(run, on_a_choice=True)
        if not willing:
            return super().forecast(run)
        best = self.best(run, willing)
        skill = self.rating(run, best).id
        time = max(self.longest(skill), self._time_before(run, best, skill).most)
        time = self._time_for(run, best, skill, time)
        return super().forecast(run) + (f" · up to {in_words(time)}" if time else "")

    def longest(self, skill: str) -> int:
        return self.method(skill).longest

    def duration(self) -> Span | None:
        seconds = max(map(self.longest, self.tested))
        return Span(seconds) if seconds else None

    def run(self, run: Run) -> Next:
        if run.frame.progress is None:
            task = self._half_done(run) or self._new_task(run)
            return self._go_on(run, task) if task else self.first_listed(FAILURE)
        task = casebook(run).tasks.get(self.key(run))
        if task is None:  # a trigger has finished the same work meanwhile
            return None
        envoy = envoy_named(run, task.who)
        if not envoy.able or fitness.obstacle(
            run, envoy, _LASTING & {*self.needs(run, task.skill)}
        ):
            self.abandon(run)
            run.note(f"{envoy.subject} cannot go on with it.", "bad")
            return self.first_listed(FAILURE)
        if waiting := wait(run, Span(task.left), pass_time):
            return waiting
        run.note(f"{envoy.subject} spends {in_words(task.left)} on it.")
        return self._go_on(run, replace(task, left=0))

    def abandon(self, run: Run) -> None:
        """Keep the task with the time that is left, to be resumed with the same roll."""
        if task := casebook(run).tasks.get(self.key(run)):
            keep_task(run, self.key(run), replace(task, left=max(0, task.due - run.state.clock)))

    def key(self, run: Run) -> str:
        return f"{self.keyword} {self.subject_key(run)} {' '.join(self.tested)}"

    def subject_key(self, run: Run) -> str:
        return self.topic or f"{run.state.node}/{self.fingerprint}"

    def _half_done(self, run: Run) -> Task | None:
        task = casebook(run).tasks.get(self.key(run))
        fit = fitness.able_to(run, *self.needs(run, task.skill)) if task else ()
        return task if task and any(each.id == task.who for each in fit) else None

    def _new_task(self, run: Run) -> Task | None:
        for envoy in self.rollers(run):
            skill = self.rating(run, envoy).id
            time = self._time_before(run, envoy, skill)
            task = self.begin(run, Task(envoy.id, skill, left=time.roll(run, "The time it takes")))
            return replace(task, left=self._time_for(run, envoy, skill, task.left))
        return None

    def _time_for(self, run: Run, envoy: Envoy, skill: str, usual: int) -> int:
        return time_for(envoy, usual, run.state.clock, moving="move" in self.method(skill).needs)

    def _time_before(self, run: Run, envoy: Envoy, skill: str) -> Quantity:
        method = self.method(skill)
        again = last_try(run, method, envoy.id, skill, self.subject_key(run))
        return (again and method.before_again) or method.before

    def _go_on(self, run: Run, task: Task) -> Next:
        run.update(actor=task.who)
        while not task.left:
            after = self.conclude(run, task) if task.result else self._roll(run, task)
            if isinstance(after, str):
                keep_task(run, self.key(run), None)
                return self.branch_for(after)
            task = after
        return start_waiting(run, self.key(run), task)

    def _roll(self, run: Run, task: Task) -> Task:
        envoy, method = envoy_named(run, task.who), self.method(task.skill)
        rating = rating_in(envoy, task.skill)
        if not self.needs_a_roll(run, rating):
            return replace(task, result=SUCCESS if method.is_general else "C")
        column = None if method.is_general else self.column(run)
        check = roll_for(run, rating, self.attempt(run, envoy, rating), column, method.key)
        task = self.after_the_roll(run, replace(task, result=check.result.rstrip("K")))
        now = run.state.clock
        keep_try(run, method, envoy, task.skill, self.subject_key(run), result=task.result, at=now)
        return replace(task, left=self._time_for(run, envoy, task.skill, task.left))

    def in_reach(self, run: Run) -> list[str]:
        return [id for id in self._facts if run.holds(facts(run)[id].when)]

    def sought(self, run: Run, task: Task) -> list[str]:
        """List the fact that a called shot has found, if it has."""
        if task.result != "C" or not self.seeking or self.seeking in casebook(run).found:
            return []
        return [self.seeking] if run.holds(facts(run)[self.seeking].when) else []

    def give_facts(self, run: Run, task: Task) -> bool:
        """Give the party the facts that the result finds. Return whether any was new."""
        result = self.result(task)
        new = [
            *facts_found(result, self.in_reach(run), casebook(run).found),
            *self.sought(run, task),
        ]
        return journal.find(run, new, background=self.topic if result.background else None)

    def tell_result(self, run: Run, task: Task) -> None:
        if line := self.result(task).tells:
            who = envoy_named(run, task.who)
            name = who.subject if line.startswith("{") else who.short_name
            run.note(line.format(who=name), "bad" if task.result == FAILURE else "good")

    def brings(self, method: Method, code: str) -> Sequence[str]:
        """List what a result makes true for the deep check, if it is the subject's first."""
        found = facts_found(method.results[code], self._facts, ())
        found += [self.seeking] if self.seeking and code == "C" else []
        return [f"found('{id}')" for id in found]

    def possibilities(self) -> Sequence[Possible]:
        mark = f"{self.keyword} {self.topic or id(self)} {' '.join(self.tested)}"
        found = [
            Possible(
                f"{self.title}: {code}",
                self.branch_for(code),
                failure=code == FAILURE,
                establishes=tuple(self.brings(method, code)),
                uses_up=mark if method.limit == "once" else "",
                final=(method.limit, code) == ("rank", FAILURE),
            )
            for method in map(self.method, self.tested)
            for code in method.results
        ]
        if any(each.uses_up for each in found):
            found.append(Possible(f"{self.title}: already tried", self.branch_for(FAILURE)))
        return found
