"""Steps that tell the story and keep its facts."""

from collections.abc import Iterable
from typing import Annotated, Any

from gravelight.core.errors import StoryError
from gravelight.core.events import Document
from gravelight.core.matching import suggestion
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.codes import Invalid, code_of
from gravelight.story.references import Mention
from gravelight.story.validation.expressions import TYPE_NAMES, Expression, within_bounds
from gravelight.story.validation.fields import (
    HandoutId,
    OneOrMore,
    StepProse,
    expression,
    quoted,
    reading,
)
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.tables import Problem, refuse
from gravelight.story.validation.text import Text, compile_text
from gravelight.story.vocabulary import Context

LONGEST_STRING = 10_000  # a variable that doubles itself in a loop must not fill the memory


class Say(Action, keyword="say"):
    only_tells = True

    say: StepProse

    def run(self, run: Run) -> None:
        run.tell(*self.say.paragraphs(run))


def _read_values(raw: Any, context: Context, *, adding: bool) -> dict[str, Expression | Text]:
    if not isinstance(raw, dict):
        message = f"name the variable after a dot: {'add' if adding else 'set'}.name = 1"
        raise Invalid("wrong-type", message)
    values: dict[str, Expression | Text] = {}
    problems = []
    for name, value in raw.items():
        kind = context.variables.get(name)
        context.recorder.add(Mention("vars", name, name, is_key=True))
        try:
            if kind is None:
                hint = suggestion(name, context.variables) or "; declare it under [vars]"
                raise Invalid("unknown-variable", f"there is no variable '{name}'{hint}")
            if adding and kind is not int:
                message = f"'{name}' is {TYPE_NAMES[kind]}, and 'add' needs a number"
                raise Invalid("type-mismatch", message)
            if kind is str:
                values[name] = compile_text(quoted(value), context, may_roll=True)
            else:
                values[name] = expression(value, context, kind, may_roll=True)
        except ValueError as error:
            problems.append(Problem((name,), str(error), kind is None, code=code_of(error)))
    if problems:
        raise refuse(problems)
    return values


class Set(Action, keyword="set"):
    only_tells = True

    set: Annotated[
        dict[str, Expression | Text],
        reading(lambda raw, context: _read_values(raw, context, adding=False)),
    ]

    def run(self, run: Run) -> None:
        for name, source in self.set.items():
            value = source.line(run) if isinstance(source, Text) else source.evaluate(run)
            if isinstance(value, str) and len(value) > LONGEST_STRING:
                raise StoryError(f"'{name}' has grown past {LONGEST_STRING:,} characters")
            run.update(variables={**run.state.variables, name: value})

    def effects(self) -> Iterable[Effect]:
        return (Effect("sets", name) for name in self.set)


class Add(Action, keyword="add"):
    only_tells = True

    add: Annotated[
        dict[str, Expression], reading(lambda raw, context: _read_values(raw, context, adding=True))
    ]

    def run(self, run: Run) -> None:
        for name, amount in self.add.items():
            total = within_bounds(run.state.variables[name] + amount.evaluate(run))
            run.update(variables={**run.state.variables, name: total})

    def effects(self) -> Iterable[Effect]:
        return (Effect("sets", name) for name in self.add)


def document(run: Run, id: str) -> Document:
    handout = run.adventure.handouts[id]
    return Document(id, handout.title, handout.text.paragraphs(run))


class Reveal(Action, keyword="reveal"):
    only_tells = True

    reveal: OneOrMore[HandoutId]

    def run(self, run: Run) -> None:
        for id in self.reveal:
            if id not in run.state.known:
                run.update(known=(*run.state.known, id))
            elif run.adventure.handouts[id].once:
                continue
            run.tell(document(run, id))

    def effects(self) -> Iterable[Effect]:
        return (Effect("reveals", id) for id in self.reveal)
