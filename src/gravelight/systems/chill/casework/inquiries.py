"""The steps that find things out."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Possible
from gravelight.story.validation.fields import OneOrMore, naming
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.casework.faults import misused_skills
from gravelight.systems.chill.casework.tasks import TaskStep
from gravelight.systems.chill.catalog import LANGUAGES, PART_OF
from gravelight.systems.chill.facts import journal
from gravelight.systems.chill.facts.casebook import casebook, change_casebook
from gravelight.systems.chill.facts.tables import FactId, SubjectId, facts, is_a_legend, subjects
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.casework.methods import Method, facts_found, legend_parts_found
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.sky import HOUR
from gravelight.systems.chill.scores import Rating
from gravelight.systems.chill.world import envoy_named

SkillIds = Annotated[OneOrMore[Annotated[str, naming("skills")]], Field(min_length=1)]
AT_THE_BEST_SOURCE = 3 * HOUR


class Inquiry(TaskStep):
    outcomes = (SUCCESS, FAILURE, *DEGREES)
    is_its_own_reward: ClassVar[bool] = True
    decides = ("found", "sifted")

    skill: SkillIds

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        yield from misused_skills(cls.keyword, raw, "skill")
        subject = raw.get(cls.keyword)
        about = (context.raw("facts", id).get("subject") for id in context.raw("facts"))
        table = context.raw("subjects", subject)
        if table and "background" not in table and subject not in about:
            message = f'there is nothing to find out: no fact has subject = "{subject}"'
            yield Problem((cls.keyword,), message, code="bad-value")

    @property
    def tested(self) -> Sequence[str]:
        return self.skill

    @property
    def topic(self) -> str:
        return str(getattr(self, self.keyword))

    def obstacle(self, run: Run) -> str:
        if self.key(run) in casebook(run).exhausted and not self._anything_left(run):
            return f"{self.title} · nothing more to learn this way"
        return super().obstacle(run)

    def conclude(self, run: Run, task: Task) -> Task | str:
        self.tell_result(run, task)
        if task.result != FAILURE:
            if not self.give_facts(run, task):
                run.note("It turns up nothing new.")
            if not self._anything_left(run) and self.key(run) not in casebook(run).exhausted:
                change_casebook(run, exhausted=(*casebook(run).exhausted, self.key(run)))
        return task.result

    def _anything_left(self, run: Run) -> bool:
        sought = [self.seeking] if self.seeking else []
        return not {*self.in_reach(run), *sought} <= set(casebook(run).found)


class InquireStep(Inquiry, keyword="inquire"):
    """Finds out what a skill can tell on the spot."""

    inquire: SubjectId

    def needs_a_roll(self, run: Run, rating: Rating) -> bool:
        is_familiar = LANGUAGES.get(rating.id) == "contemporary" or rating.id in PART_OF
        return not (is_familiar and rating.trained) or subjects(run)[self.topic].obscure


class InvestigateStep(Inquiry, keyword="investigate"):
    investigate: SubjectId
    skill: SkillIds = Field(default_factory=lambda: ["investigation", "journalism"])


class ResearchStep(Inquiry, keyword="research"):
    """Finds facts one at a time, each after its own hours of study."""

    research: SubjectId

    def after_the_roll(self, run: Run, task: Task) -> Task:
        if task.result == FAILURE:
            return task
        result, sources = self.result(task), subjects(run)[self.topic].sources
        if self._sifts(run, task):
            doubtful = [id for id in self.in_reach(run) if id not in casebook(run).sifted]
            # What they have heard comes first.
            doubtful.sort(key=lambda id: id not in casebook(run).found)
            false = [id for id in doubtful if facts(run)[id].untrue]
            coming = legend_parts_found(result, [id for id in doubtful if id not in false], false)
        else:
            coming = facts_found(result, self.in_reach(run), casebook(run).found)
        task = replace(task, facts=(*coming, *self.sought(run, task)), left=result.takes.most)
        if sources:
            known = (sources[1:] or sources)[: result.places] if result.places else sources
            run.note(f"{envoy_named(run, task.who).subject} knows where to look: {listed(known)}.")
        if self._is_at_the_best(run, task):
            return replace(task, left=min(AT_THE_BEST_SOURCE, task.left * len(task.facts) or HOUR))
        return task

    def conclude(self, run: Run, task: Task) -> Task | str:
        if task.result == FAILURE:
            self.tell_result(run, task)
            return FAILURE
        result = self.result(task)
        count = len(task.facts) if self._is_at_the_best(run, task) else 1
        ready = [id for id in task.facts[:count] if id in facts(run)]  # a save may outlive one
        background = self.topic if result.background else None
        if not journal.find(run, ready, sifted=self._sifts(run, task), background=background):
            run.note("It turns up nothing new.")
        rest = task.facts[count:]
        return replace(task, facts=rest, left=result.takes.most) if rest else task.result

    def longest(self, skill: str) -> int:
        return max(super().longest(skill), HOUR * len(self._facts))

    def abandon(self, run: Run) -> None:
        """Keep no progress: study must be unbroken, so the next fact's hours begin again."""

    def brings(self, method: Method, code: str) -> Sequence[str]:
        found = super().brings(method, code)
        return [*found, *(each.replace("found", "sifted", 1) for each in found if method.sifts)]

    def _sifts(self, run: Run, task: Task) -> bool:
        return self.method(task.skill).sifts and is_a_legend(run, self.topic)

    def _is_at_the_best(self, run: Run, task: Task) -> bool:
        return task.result == "C" and bool(subjects(run)[self.topic].sources)


class DiscoverStep(Action, keyword="discover"):
    only_tells = True

    discover: OneOrMore[FactId]

    def run(self, run: Run) -> None:
        journal.find(run, [id for id in self.discover if id not in casebook(run).found])

    def possibilities(self) -> Sequence[Possible]:
        return [Possible("", establishes=tuple(f"found('{id}')" for id in self.discover))]
