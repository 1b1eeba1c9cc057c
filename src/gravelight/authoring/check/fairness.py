"""Finds where a mystery is unfair: its clues point wrong, say too little, or say too much."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gravelight.authoring.check.survey import Survey, lists_of_steps
from gravelight.authoring.check.truths import NotFollowed, Truth, truths, value_under
from gravelight.core.errors import Fault, StoryError
from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion
from gravelight.engine.steps.base import Action
from gravelight.story.adventure import Adventure
from gravelight.story.deduction import candidates_left
from gravelight.story.load_result import LoadResult
from gravelight.story.validation.questions import Inference, clue_kinds
from gravelight.story.validation.steps import walk

_COMPARED = re.compile(r"""['"]\s*\)\s*[=!]=\s*(['"])([\w -]+)\1""")  # after theory('who


def unfair_questions(loaded: LoadResult, survey: Survey) -> Iterator[Fault]:
    """Judge each question under each truth. A fault is told once, for the first that shows it."""
    if loaded.faults or not (loaded.tables["questions"] or loaded.tables["inferences"]):
        return
    adventure, clues = loaded.adventure(), _clues_to_be_found(loaded, survey)
    yield from _clues_never_found(loaded, adventure.inferences, clues)
    yield from _theories_never_held(loaded, adventure)
    for id in adventure.questions:
        found: dict[tuple[int, int, str, str], Fault] = {}
        try:
            for each in _faults_of(loaded, adventure, id, clues):
                found.setdefault((each.line, each.column, each.file, each.code), each)
        except (NotFollowed, StoryError) as why:
            message = f"the fairness of '{id}' cannot be judged: {why}"
            yield loaded.fault(("questions", id), "question-not-checked", message)
        yield from found.values()


def _clues_to_be_found(loaded: LoadResult, survey: Survey) -> set[str]:
    steps = (step for _, steps in lists_of_steps(loaded) for step in walk(steps))
    ways = (way for step in steps if isinstance(step, Action) for way in step.possibilities())
    established = {fact for way in ways for fact in way.establishes}
    return survey.effects["reveals"] | {
        id
        for section, builtin in clue_kinds(loaded.context.vocabulary).items()
        for id in loaded.tables[section]
        if f"{builtin}('{id}')" in established
    }


def _clues_never_found(
    loaded: LoadResult, inferences: Mapping[str, Inference], clues: set[str]
) -> Iterator[Fault]:
    for id, inference in inferences.items():
        named = [*(("needs", e) for e in inference.needs), ("explains", inference.explains)]
        for key, clue in named:
            if clue and clue not in clues:
                message = f"no step reveals or finds the clue '{clue}'"
                yield loaded.fault(("inferences", id, key), "clue-never-found", message, clue)


def _theories_never_held(loaded: LoadResult, adventure: Adventure) -> Iterator[Fault]:
    for id, question in adventure.questions.items():
        for use in loaded.names.references["questions", id]:
            found = use.mention.part and _COMPARED.match(use.mention.text, use.mention.part.stop)
            if found and found[2] not in question.candidates:
                hint = suggestion(found[2], question.candidates)
                message = f"theory('{id}') is never '{found[2]}', which is no candidate{hint}"
                for path, _, part in loaded.names.places(use):
                    yield loaded.fault(path, "never-true", message, part)


def _faults_of(
    loaded: LoadResult, adventure: Adventure, id: str, clues: set[str]
) -> Iterator[Fault]:
    answer = adventure.questions[id].answer
    bearing = {name: each for name, each in adventure.inferences.items() if id in each.rules_out}
    reads = answer.reads.union(*(each.when.reads for each in bearing.values() if each.when))
    unused = dict(bearing)
    for truth in truths(loaded, reads):
        holding = {
            name: each
            for name, each in bearing.items()
            if not each.when or value_under(truth, each.when)
        }
        unused = {name: each for name, each in unused.items() if name not in holding}
        yield from _Telling(loaded, adventure, id, truth, holding, clues).faults()
    for name in unused:
        message = f"the inference '{name}' holds under no truth that the story can draw"
        yield loaded.fault(("inferences", name, "when"), "never-true", message)


@dataclass(frozen=True)
class _Telling:
    """One question under one truth."""

    loaded: LoadResult
    adventure: Adventure
    id: str
    truth: Truth
    inferences: Mapping[str, Inference]
    clues: set[str]

    def faults(self) -> Iterator[Fault]:
        question = self.adventure.questions[self.id]
        answer = str(value_under(self.truth, question.answer))
        if answer not in question.candidates:
            message = f"the answer is '{answer}', which is no candidate{self._given}"
            yield self.loaded.fault(("questions", self.id, "answer"), "bad-answer", message)
            return
        wrong = [name for name, e in self.inferences.items() if answer in e.rules_out[self.id]]
        for name in wrong:
            message = f"this rules out '{answer}', which is the answer{self._given}"
            path = ("inferences", name, "rules_out", self.id)
            yield self.loaded.fault(path, "answer-ruled-out", message)
        if wrong:
            return
        if others := [each for each in self._left(self.clues) if each != answer]:
            message = f"the clues cannot settle '{self.id}': none rules out {_any_of(others)}"
            yield self._fault("question-not-settled", message)
        else:
            yield from self._single_clues()

    def _single_clues(self) -> Iterator[Fault]:
        handouts = self.adventure.handouts
        needed = dict.fromkeys(id for each in self.inferences.values() for id in each.needs)
        given = {id for id in needed if id in handouts and handouts[id].background} & self.clues
        clues = [id for id in needed if id in self.clues and id not in given]
        if len(self._left(given)) == 1:
            yield self._fault("one-clue-settles", f"the background alone settles '{self.id}'")
        elif enough := [id for id in clues if len(self._left({id, *given})) == 1]:
            message = f"'{self.id}' is settled by one clue alone, {_any_of(enough)}"
            yield self._fault("one-clue-settles", message)
        if vital := [id for id in clues if len(self._left(self.clues - {id})) > 1]:
            message = f"'{self.id}' cannot be settled by a player who misses {_any_of(vital)}"
            yield self._fault("one-clue-needed", message)

    def _left(self, clues: set[str]) -> list[str]:
        return candidates_left(self.adventure, self.id, self.inferences.values(), clues)

    def _fault(self, code: str, message: str) -> Fault:
        return self.loaded.fault(("questions", self.id), code, message + self._given)

    @property
    def _given(self) -> str:
        values = [f"{name} is {_as_written(value)}" for name, value in self.truth.items()]
        return f" (when {listed(values)})" if values else ""


def _as_written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else repr(value)


def _any_of(ids: list[str]) -> str:
    return listed([f"'{id}'" for id in ids], "or")
