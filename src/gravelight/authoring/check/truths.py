"""Works out each truth that a mystery can draw in play, from the steps that set its variables."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import prod
from types import SimpleNamespace
from typing import Any

from gravelight.authoring.check.survey import lists_of_steps
from gravelight.core.dice import Formula
from gravelight.engine.steps.telling import Set
from gravelight.story.load_result import LoadResult
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.steps import Effect, Step, walk
from gravelight.story.validation.text import Text
from gravelight.story.vocabulary import Value

MOST_TRUTHS = 1000

Truth = dict[str, Value]


class NotFollowed(Exception):
    """The truths cannot be listed. The message says why."""


def value_under(truth: Truth, expression: Expression) -> Value:
    value: Value = expression.evaluate(SimpleNamespace(state=SimpleNamespace(variables=truth)))
    return value


def truths(loaded: LoadResult, names: Collection[str]) -> list[Truth]:
    """List the values that these variables can have together, once they have been drawn.

    Those that one list of steps sets go together. Others are taken to be independent.
    """
    if other := sorted(set(names) - loaded.variables.keys()):
        raise NotFollowed(f"it turns on {other[0]}, which is not a variable")
    draws = [each for steps in _lists(loaded) for each in _draws(steps, names)] if names else []
    groups = [{name} for name in sorted(names)]
    for draw in draws:
        joined = [each for each in groups if each & draw.keys()]
        groups = [*(each for each in groups if each not in joined), set().union(*joined)]
    options = [_options(loaded, group, draws) for group in groups]
    if prod(map(len, options)) > MOST_TRUTHS:
        raise NotFollowed(f"it has more than {MOST_TRUTHS:,} truths")
    return [{k: v for part in parts for k, v in part.items()} for parts in product(*options)]


def _options(loaded: LoadResult, group: set[str], draws: Sequence[Truth]) -> list[Truth]:
    first = {name: loaded.variables[name] for name in sorted(group)}
    drawn = [first | each for each in draws if group & each.keys()]
    # A variable that begins at 0 or "" is waiting to be drawn.
    is_a_truth = not drawn or all(each or each is False for each in first.values())
    every = [first, *drawn] if is_a_truth else drawn
    return list({repr(each): each for each in every}.values())


def _lists(loaded: LoadResult) -> Iterator[Sequence[Step]]:
    for _, steps in lists_of_steps(loaded):
        yield steps
        for step in walk(steps):
            yield from step.branches().values()


def _draws(steps: Sequence[Step], names: Collection[str]) -> Iterator[Truth]:
    """Yield what one list of steps can leave in the variables, if it sets any of them."""
    together: dict[str, list[Value]] = {}
    for step in steps:
        changed = [name for name in sorted(names) if Effect("sets", name) in step.effects()]
        values = {name: _values(step, name) for name in changed}
        if step.when:
            yield from _combinations(values)
        else:
            together |= values
    yield from _combinations(together)


def _combinations(values: dict[str, list[Value]]) -> Iterator[Truth]:
    if prod(map(len, values.values())) > MOST_TRUTHS:
        raise NotFollowed(f"it has more than {MOST_TRUTHS:,} truths")
    for each in product(*values.values()) if values else ():
        yield dict(zip(values, each, strict=True))


def _values(step: Step, name: str) -> list[Value]:
    source = step.set[name] if isinstance(step, Set) else None
    if isinstance(source, Text) and not source.varies:
        return [source.line(None)]
    if isinstance(source, Expression) and source.reads <= {"roll()"}:
        return list(dict.fromkeys(_rolled(source, [])))
    raise NotFollowed(f"a step gives '{name}' a value that is neither fixed nor a roll")


class _Unrolled(Exception):
    pass


def _rolled(source: Expression, totals: list[int]) -> Iterator[Value]:
    """Yield the expression's value for every total of its one roll, if it has one."""

    def roll(formula: Formula, purpose: str) -> int:
        if total := next(waiting, None):
            return formula.total([total])
        raise _Unrolled(formula)

    waiting = iter(totals)
    scope: Any = SimpleNamespace(roll=roll)
    try:
        yield source.evaluate(scope)
    except _Unrolled as unrolled:
        [dice] = unrolled.args
        if totals or dice.count * dice.sides > MOST_TRUTHS:
            raise NotFollowed(f"{source.source} can come out in too many ways") from None
        for total in range(dice.count, dice.count * dice.sides + 1):
            yield from _rolled(source, [total])
