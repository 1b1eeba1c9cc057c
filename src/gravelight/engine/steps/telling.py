"""Steps that tell the story and keep its facts."""

from collections.abc import Iterable, Mapping
from typing import Any

from gravelight.core.events import Document
from gravelight.engine.origins import record_origin
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.engine.variables import change
from gravelight.story.validation.assignments import Additions, NewValue, NewValues, Removals
from gravelight.story.validation.fields import HandoutId, OneOrMore, StepProse
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.text import Text
from gravelight.story.vocabulary import Value


class Say(Action, keyword="say"):
    only_tells = True

    say: StepProse

    def run(self, run: Run) -> None:
        run.tell(*self.say.paragraphs(run))


def _worked_out(source: NewValue, run: Run) -> Any:
    if isinstance(source, tuple):
        names = (each if isinstance(each, str) else each.line(run) for each in source)
        return tuple(filter(None, names))
    return source.line(run) if isinstance(source, Text) else source.evaluate(run)


class _Changing(Action):
    """A step whose keyword holds a value for each of some variables."""

    only_tells = True

    @property
    def changes(self) -> Mapping[str, NewValue]:
        changes: Mapping[str, NewValue] = getattr(self, self.keyword)
        return changes

    def combined(self, old: Any, given: Any) -> Value:
        raise NotImplementedError

    def run(self, run: Run) -> None:
        for name, source in self.changes.items():
            change(run, name, self.combined(run.state.variables[name], _worked_out(source, run)))

    def effects(self) -> Iterable[Effect]:
        return (Effect("sets", name) for name in self.changes)


class Set(_Changing, keyword="set"):
    set: NewValues

    def combined(self, old: Value, given: Value) -> Value:
        return given


class Add(_Changing, keyword="add"):
    add: Additions

    def combined(self, old: Any, given: Any) -> Any:
        return old + given


class Remove(_Changing, keyword="remove"):
    remove: Removals

    def combined(self, old: tuple[str, ...], given: tuple[str, ...]) -> Value:
        return tuple(name for name in old if name not in given)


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
                record_origin(run, id)
            elif run.adventure.handouts[id].once:
                continue
            run.tell(document(run, id))

    def effects(self) -> Iterable[Effect]:
        return (Effect("reveals", id) for id in self.reveal)
