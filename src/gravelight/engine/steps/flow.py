"""Steps that decide where the story goes."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.prompts import LONGEST_ANSWER, TextPrompt
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Call, Go, Possible, Stay
from gravelight.engine.steps.telling import Say
from gravelight.engine.steps.typed_answers import gist, in_plain_letters
from gravelight.engine.variables import change
from gravelight.story.adventure import owner_id
from gravelight.story.validation.arguments import wrong_arguments
from gravelight.story.validation.assignments import TextVariable
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import (
    NodeId,
    OneOrMore,
    Prose,
    RoutineId,
    StepCondition,
    expression,
    quoted,
    reading,
)
from gravelight.story.validation.steps import Effect, Step, Target
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.validation.text_parser import owner_of_variation
from gravelight.story.vocabulary import Context


class Goto(Action, keyword="goto"):
    goto: NodeId

    def run(self, run: Run) -> Go:
        return self._go

    @cached_property
    def _go(self) -> Go:
        return Go(self.goto)

    def effects(self) -> Iterable[Effect]:
        return [Effect("goes to", self.goto)]


class StayHere(Action, keyword="stay"):
    stay: bool

    def run(self, run: Run) -> Stay | None:
        return Stay() if self.stay else None


class CallRoutine(Action, keyword="call"):
    call: RoutineId  # by now, the copy that has these arguments
    arguments: dict[str, Any] = Field(default_factory=dict, alias="with")

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        passed, id = raw.get("with"), raw["call"]
        for path, message, code in wrong_arguments(passed, "routines", id, context):
            yield Problem(path, message, at_key=True, code=code)

    def run(self, run: Run) -> Call:
        return Call(owner_id("routines", self.call))

    def effects(self) -> Iterable[Effect]:
        return [Effect("calls", self.call)]


class If(Action, keyword="if"):
    condition: StepCondition = Field(alias="if")
    then: Target = ()
    otherwise: Target = Field((), alias="else")

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw.keys() & {"then", "else"}:
            message = (
                "'if' needs a 'then' or an 'else'; for a condition on a choice, a step or a node "
                "in a deck, write when = ... in its place"
            )
            yield Problem(("if",), message, at_key=True, code="missing-key")

    def run(self, run: Run) -> Branch:
        return Branch("then" if run.holds(self.condition) else "else")

    def branches(self) -> Mapping[str, Sequence[Step]]:
        return {"then": self.then, "else": self.otherwise}


class Possibility(Table):
    noun = "an entry of 'random'"

    weight: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    then: Target


class Random(Action, keyword="random"):
    random: Annotated[list[Possibility], Field(min_length=1)]

    def run(self, run: Run) -> Branch:
        bounds = list(accumulate(each.weight for each in self.random))
        only_words = all(isinstance(step, Say) for each in self.random for step in each.then)
        if only_words:
            lot = run.flavour(bounds[-1])
        else:
            lot = run.draw_lots(bounds[-1], "Chance", secret=True)
        return Branch(str(bisect(bounds, lot)))

    def branches(self) -> Mapping[str, Sequence[Step]]:
        return {str(index): each.then for index, each in enumerate(self.random)}

    def branch_title(self, name: str) -> str:
        return f"entry {int(name) + 1}"

    def possibilities(self) -> Sequence[Possible]:
        return [Possible(f"random: {self.branch_title(n)}", Branch(n)) for n in self.branches()]


def _read_needs(raw: Any, context: Context) -> Expression:
    """Read a handout's id, or else a condition."""
    name = quoted(raw).strip()
    is_a_name = re.fullmatch(r"[\w-]+", name) and name not in context.variables
    if not (is_a_name or name in context.raw("handouts")):
        return expression(name, context, bool)
    id, recorder = context.names["handouts"].resolve(name), context.recorder
    entry, recorder.entry = recorder.entry, None  # the condition's text is not in the file
    try:
        return expression(f"knows({id!r})", context, bool)
    finally:
        recorder.entry = entry


class Ask(Action, keyword="ask"):
    needs_one_of: ClassVar[tuple[str, ...]] = ("on", "into")

    ask: Prose
    into: TextVariable | None = None
    needs: Annotated[Expression, reading(_read_needs)] | None = None  # play itself ignores it
    on: dict[str, Target] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw.keys() & cls.needs_one_of:
            message = "'ask' needs 'on', to match the answer, or 'into', to keep it in a variable"
            yield Problem(("ask",), message, at_key=True, code="missing-key")
        first: dict[str, str] = {}
        for key in raw["on"] if isinstance(raw.get("on"), dict) else ():
            for answer in map(gist, key.split("|")):
                if (twin := first.setdefault(answer, key)) != key:
                    message = f"'{key}' and '{twin}' match the same answer"
                    yield Problem(("on", key), message, True, code="conflicting-keys")

    def run(self, run: Run) -> Branch:
        typed = run.ask(lambda: self._prompt(run))
        if self.into:
            change(run, self.into, typed)
        return Branch(self.key_for(typed))

    def key_for(self, typed: str) -> str:
        """Return the key of `on` that this answer matches."""
        answer = gist(typed)
        listed = [(key, gist(each)) for key in self.on for each in key.split("|")]
        plain = in_plain_letters(answer)
        exact = (key for key, each in listed if each == answer)
        near = (key for key, each in listed if in_plain_letters(each) == plain)
        return next(chain(exact, near), "other")

    def _prompt(self, run: Run) -> TextPrompt:
        question = self.ask.line(run)
        listed = tuple(key.split("|")[0] for key in self.on if key != "other")
        if not self.into:
            return TextPrompt(question, listed)
        # The first value, not the present one, which may be something the player has not learnt.
        usual = " ".join(str(run.adventure.variables[self.into]).split())
        if 0 < len(usual) <= LONGEST_ANSWER:
            return TextPrompt(
                f"{question} (Enter for {usual})", listed, default=usual, echo=question
            )
        return TextPrompt(question, listed, required=True)

    def effects(self) -> Iterable[Effect]:
        return [Effect("sets", self.into)] if self.into else []

    def branches(self) -> Mapping[str, Sequence[Step]]:
        return self.on

    def possibilities(self) -> Sequence[Possible]:
        keys = (key for key in self.on if key != "other")
        known = [Possible(f'answer "{k.split("|")[0]}"', Branch(k), when=self.needs) for k in keys]
        return [*known, Possible("answer anything else", Branch("other"))]


class Forget(Action, keyword="forget"):
    forget: OneOrMore[NodeId]

    def run(self, run: Run) -> None:
        owners = run.adventure.owners

        def kept(owner: str) -> bool:
            path = owners[owner].path if owner in owners else ("", "")
            return path[0] != "nodes" or path[1] not in self.forget

        run.update(
            visits={id: n for id, n in run.state.visits.items() if id not in self.forget},
            spent={owner: marks for owner, marks in run.state.spent.items() if kept(owner)},
            shown={key: n for key, n in run.state.shown.items() if kept(owner_of_variation(key))},
        )

    def effects(self) -> Iterable[Effect]:
        return (Effect("forgets", id) for id in self.forget)
