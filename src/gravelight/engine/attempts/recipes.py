"""Attempts made of a system's own steps: time passes, one step runs, and it is answered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from gravelight.core.events import Paragraph
from gravelight.core.grammar import capitalised
from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers, bystanders, showing
from gravelight.engine.attempts.menu import Attempt, attempt, submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.engine.attempts.wording import Cues, verbs_for
from gravelight.engine.menus import any_of
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Next
from gravelight.engine.steps.check_base import CheckBase
from gravelight.engine.steps.waiting import Time
from gravelight.engine.system_data import SystemData
from gravelight.story.clock import MINUTE, Span, in_words
from gravelight.story.validation.steps import Step

SURE = AttemptKind(can_fail=False, again=0)
_LONGEST_IN_DANGER = MINUTE
_SUCCESS, _FAILURE = "success", "failure"
_COMMON = SystemData("gravelight.engine")

A = TypeVar("A", bound=Action)


@dataclass(frozen=True)
class Recipe:
    """How one attempt is carried out."""

    kind: AttemptKind
    step: Callable[[Run, Aim], Action] | None = None  # if it is a check, it decides the outcome
    seconds: int = 0  # that pass before the step
    objection: Callable[[Run, Aim], str] = field(default=lambda run, aim: "")


def always(kind: type[A], **keys: Any) -> Callable[[Run, Aim], A]:
    """Return a recipe's `step`, for one that is the same whatever the attempt is aimed at."""
    step = kind.model_construct(**keys)
    return lambda run, aim: step


class _Fixed(NamedTuple):
    """Stands in for a check's `modifier`."""

    amount: int

    def evaluate(self, run: Run) -> int:
        return self.amount


class Recipes:
    """A system's attempts. Its `attempts.toml` adds to the engine's words for a silent author."""

    def __init__(self, recipes: Mapping[str, Recipe], data: SystemData) -> None:
        self._recipes, self._data = recipes, data
        self.kinds = {id: each.kind for id, each in recipes.items()}
        self.routines = {f"try:{id}": self._routine(each) for id, each in recipes.items()}

    def _routine(self, recipe: Recipe) -> Sequence[Step]:
        delay = [Time.model_construct(time=Span(recipe.seconds))] if recipe.seconds else []
        return (*delay, _CarryOut.model_construct(carry_out=self._carry_out))

    def entry(self, run: Run, aim: Aim, label: str, terms: str = "") -> Attempt:
        """Make a menu's entry. `terms` says what it does, where the odds and the time do not."""
        recipe, step = self._recipes[aim.attempt], self._step(run, aim)
        span = step.duration() if step else None
        seconds = recipe.seconds + (span.length(run.state.clock) if span else 0)

        def detail() -> str:
            odds = step.forecast(run) if step else ""
            odds = odds.removeprefix(f"{label} · ").removeprefix(f"{label}, ")  # said already
            return " · ".join(filter(None, (odds, in_words(seconds) if seconds else "", terms)))

        def objections() -> Iterator[str]:
            if not any(each.able for each in run.members):
                yield "no one is able to"
            if run.node.safe is False and seconds > _LONGEST_IN_DANGER:
                yield "" if answers.answer_to(run, aim) else "too dangerous here"
            yield recipe.objection(run, aim)
            yield step.obstacle(run) if step else ""

        def cues() -> Cues:
            whom = _called(run, aim.to)
            return Cues(f"{label} · {whom[0]}", [label, *verbs_for(aim.attempt)], whom)

        def locked() -> str:
            return next(filter(None, objections()), "")

        return attempt(run, aim, label, detail, locked, cues if aim.to else None)

    def conversations(self, run: Run, approaches: Mapping[str, str]) -> Iterator[Option]:
        """Yield a submenu for each person present. `approaches` holds the labels, by attempt."""
        for id in answers.present(run):
            name = bystanders.name_of(run, id)
            ways = (self.entry(run, Aim(each, id), label) for each, label in approaches.items())
            entries = (*ways, *showing.offer(run, id, _called(run, id), partial(self.entry, run)))
            yield submenu(f"with:{id}", f"Turn to {name}", entries, question=capitalised(name))

    def _step(self, run: Run, aim: Aim) -> Action | None:
        make = self._recipes[aim.attempt].step
        step = make(run, aim) if make else None
        if not isinstance(step, CheckBase):
            return step
        modifier = _Fixed(answers.modifier(run, aim))
        on: dict[str, Any] = {_SUCCESS: (), _FAILURE: ()}
        return step.model_copy(update={"modifier": modifier, "on": on, "who": step.who or "best"})

    def _carry_out(self, run: Run) -> Next:
        aim = answers.under_way(run)
        if not any(each.able for each in run.members) and run.frame.progress is None:
            return None  # something has befallen the party while the time passed
        step = self._step(run, aim)
        after = step.run(run) if step else None
        if after is not None and not isinstance(after, Branch):
            return after  # the step is taking its time
        succeeded = after is None or after.name == _SUCCESS
        if found := answers.answered(run, succeeded):
            return found
        # In free play, it is for the player to say what a roll has found.
        if not (run.script.is_free and self.kinds[aim.attempt].can_fail):
            self._tell_stock_answer(run, aim, _SUCCESS if succeeded else _FAILURE)
        return None

    def _tell_stock_answer(self, run: Run, aim: Aim, outcome: str) -> None:
        words = {**_COMMON["stock_answers.toml"], **self._data["attempts.toml"]}
        if wordings := words.get(aim.attempt, {}).get(outcome):
            whom = bystanders.name_of(run, aim.to) if aim.to else ""
            told = any_of(run, wordings).format(who=run.actor.short_name, whom=whom)
            run.tell(Paragraph(capitalised(told)))


def _called(run: Run, person: str) -> list[str]:
    return [bystanders.name_of(run, person), person, *answers.other_names(run, person)]


class _CarryOut(Action):
    carry_out: Callable[[Run], Next]

    def run(self, run: Run) -> Next:
        return self.carry_out(run)
