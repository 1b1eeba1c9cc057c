"""Finds leads that can never open or close. Whatever might change is assumed to."""

import ast
from collections.abc import Iterator, Mapping
from itertools import product
from types import SimpleNamespace

from gravelight.authoring.check.survey import Survey
from gravelight.core.errors import Fault, StoryError
from gravelight.story.load_result import LoadResult
from gravelight.story.validation.expressions import compile_expression
from gravelight.story.validation.syntax_trees import unparsed

_MOST_UNKNOWNS = 10  # every combination of them is tried
_CHANGED_BY = {"has": "gives", "knows": "reveals"}


def stuck_leads(loaded: LoadResult, survey: Survey, reached: set[str]) -> Iterator[Fault]:
    """Report each lead that can never open or close. Play may come to the nodes in `reached`."""
    conditions = _Conditions(loaded, survey, reached)
    for id, lead in loaded.tables["leads"].items():
        if lead is None:
            continue
        when = lead.when.source if lead.when else "true"
        done = lead.done.source if lead.done else "false"
        if not conditions.may_hold(when):
            key, code, why = "when", "lead-never-opens", "can never open: its 'when' is never true"
        elif not conditions.may_hold(when, unless=done):
            key, code, why = "done", "lead-never-opens", "can never open: it is done by then"
        elif lead.done and not conditions.may_hold(done):
            key, code, why = "done", "lead-never-done", "can never close: its 'done' is never true"
        else:
            continue
        yield loaded.fault(("leads", id, key), code, f"the lead '{id}' {why}")


class _Conditions:
    def __init__(self, loaded: LoadResult, survey: Survey, reached: set[str]) -> None:
        self.loaded, self.survey, self.reached = loaded, survey, reached
        state = SimpleNamespace(variables=loaded.variables, known=(), visits={})
        self.outset = SimpleNamespace(state=state, holders=lambda item: ())

    def may_hold(self, condition: str, unless: str = "false") -> bool:
        wanted, unwanted = (ast.parse(each, mode="eval").body for each in (condition, unless))
        terms = _terms(wanted, condition) | _terms(unwanted, unless)
        values = {term: self._values(term) for term in terms.values()}
        if sum(len(each) > 1 for each in values.values()) > _MOST_UNKNOWNS:
            return True
        cases = (dict(zip(values, case, strict=True)) for case in product(*values.values()))
        truths = ({node: case[term] for node, term in terms.items()} for case in cases)
        return any(_holds(wanted, each) and not _holds(unwanted, each) for each in truths)

    def _values(self, term: str) -> tuple[bool, ...]:
        try:
            expression = compile_expression(term, self.loaded.context)
            if not any(map(self._may_change, expression.reads)):
                return (bool(expression.evaluate(self.outset)),)
        except (StoryError, ValueError):  # it divides by zero, or has been respelt too long
            pass
        return False, True

    def _may_change(self, read: str) -> bool:
        name, _, id = read.removesuffix(")").partition("(")
        if (id or name) in self.survey.doubtful:
            return True
        if read in self.loaded.variables:
            return read in self.survey.effects["sets"]
        if name in _CHANGED_BY:
            return id in self.survey.effects[_CHANGED_BY[name]]
        return name not in ("visited", "visits") or id in self.reached


def _terms(node: ast.expr, source: str) -> dict[ast.expr, str]:
    """Find the parts that `and`, `or` and `not` join, each with its text."""
    match node:
        case ast.BoolOp(values=operands):
            return {part: text for each in operands for part, text in _terms(each, source).items()}
        case ast.UnaryOp(ast.Not(), operand):
            return _terms(operand, source)
    return {node: unparsed(node, source)}


def _holds(node: ast.expr, case: Mapping[ast.expr, bool]) -> bool:
    match node:
        case ast.BoolOp(op, operands):
            return (all if isinstance(op, ast.And) else any)(_holds(e, case) for e in operands)
        case ast.UnaryOp(ast.Not(), operand):
            return not _holds(operand, case)
    return case[node]
