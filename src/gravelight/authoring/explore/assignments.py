"""What the steps that change variables do to the facts that are followed."""

from collections.abc import Iterator
from typing import NamedTuple

from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.terms import NOT_FOLLOWED, Known, Term, Terms, in_list
from gravelight.engine.steps.telling import Add, Remove, Set
from gravelight.story.validation.assignments import ListEntries
from gravelight.story.validation.text import Text


class Write(NamedTuple):
    fact: Fact
    term: Term
    adding: bool = False


def writes(step: Set | Add | Remove, terms: Terms) -> Iterator[Write]:
    """Yield the step's writes, in the order that they happen."""
    for name, source in step.changes.items():
        if isinstance(source, tuple):
            yield from _to_a_list(step, name, source, terms)
        elif isinstance(source, Text):
            yield Write(
                Fact("var", name), NOT_FOLLOWED if source.varies else Known(source.line(None))
            )
        else:
            yield Write(Fact("var", name), terms.of(source), adding=isinstance(step, Add))


def _to_a_list(
    step: Set | Add | Remove, variable: str, entries: ListEntries, terms: Terms
) -> Iterator[Write]:
    may_be_any = any(isinstance(each, Text) for each in entries)
    for name in terms.context.list_names.get(variable, ()):
        if name in entries:
            yield Write(in_list(variable, name), Known(0 if isinstance(step, Remove) else 1))
        elif may_be_any:
            yield Write(in_list(variable, name), NOT_FOLLOWED)
        elif isinstance(step, Set):
            yield Write(in_list(variable, name), Known(0))
