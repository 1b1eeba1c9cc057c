"""The step at which the player commits to a theory."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gravelight.core.errors import StoryError
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.frames import WHOLE, mark_of, steps_of
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.steps.base import Branch, Stay, WithOutcomes
from gravelight.engine.theories import answer_to, candidates_met
from gravelight.story.validation.fields import QuestionId
from gravelight.story.validation.questions import NOT_YET, no_candidate
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context

RIGHT, WRONG, UNDECIDED = "right", "wrong", "undecided"


class Conclude(WithOutcomes, keyword="conclude"):
    outcomes = (RIGHT, WRONG, UNDECIDED)

    conclude: QuestionId
    must: bool = False
    candidate: str | None = None  # whom the choice itself names, so that nothing is asked

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        why = "'candidate'" if "candidate" in raw else "must = true" if raw.get("must") else ""
        if why and isinstance(raw.get("on"), dict) and UNDECIDED in raw["on"]:
            message = f"with {why} the player cannot be undecided"
            yield Problem(("on", UNDECIDED), message, at_key=True, code="conflicting-keys")
        named, candidates = (
            raw.get("candidate"),
            context.raw("questions", raw["conclude"], "candidates"),
        )
        if isinstance(named, str) and candidates and named not in candidates:
            message = no_candidate(f"the question '{raw['conclude']}'", named, candidates)
            yield Problem(("candidate",), message, code="unknown-name")

    def run(self, run: Run) -> Branch | Stay:
        question = self.conclude
        chosen = self.candidate or run.ask(lambda: self._prompt(run))
        if chosen == NOT_YET:
            if branch := self.first_listed(UNDECIDED):
                return branch
            _give_back_once_marks(run)
            return Stay()
        answer = answer_to(run, question)
        if answer not in run.adventure.questions[question].candidates:
            raise StoryError(f"the answer to '{question}' is '{answer}', which is no candidate")
        run.update(theories={**run.state.theories, question: chosen})
        return Branch(RIGHT if chosen == answer else WRONG)

    def _prompt(self, run: Run) -> OptionPrompt:
        question = run.adventure.questions[self.conclude]
        # Where the node has no choices, there would be nothing to go back to.
        may_wait = not self.must and (UNDECIDED in self.branches() or bool(run.node.choices))
        options = []
        for id in candidates_met(run, self.conclude) or ([] if may_wait else question.candidates):
            options.append(Option(id, question.candidates[id].text.line(run) or id))
        if may_wait:
            options.append(Option(NOT_YET, "Not yet"))
        return OptionPrompt(question.text.line(run), tuple(options))

    @property
    def forcible(self) -> Sequence[str]:
        return ()  # no dice decide it

    def effects(self) -> Iterable[Effect]:
        return [Effect("concludes", self.conclude)]


def _give_back_once_marks(run: Run) -> None:
    """Clear the marks of the choice and of the steps that play is within, this one among them."""
    spent = dict(run.state.spent)
    for frame in run.state.frames:
        # An outer frame has already moved past the step that it is waiting on.
        index = frame.index if frame is run.frame else frame.index - 1
        steps = steps_of(run, Frame(frame.owner, frame.path))[max(0, index) : index + 1]
        marks = {WHOLE, *(mark_of(run, frame.owner, step) for step in steps if step.once)}
        if frame.owner in spent:
            spent[frame.owner] = tuple(each for each in spent[frame.owner] if each not in marks)
    run.update(spent={owner: marks for owner, marks in spent.items() if marks})
