"""Expressions, split into the story's own facts and what the search leaves out."""

import ast
import operator
import warnings
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any

from gravelight.authoring.explore.marks import DOUBT, Blind, Doubt, Fact
from gravelight.core.dice import Formula
from gravelight.core.safe_text import printable
from gravelight.story.validation.expressions import ARITHMETIC, COMPARISONS, Expression
from gravelight.story.vocabulary import Context, Value

MOST_TOTALS = 1000  # of a roll, each of which is a branch

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {**ARITHMETIC, **COMPARISONS}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}


@dataclass(frozen=True)
class Known:
    value: Value


@dataclass(frozen=True)
class Unknown:
    """A value that is not followed. With a subject, it is that built-in's."""

    why: Blind | Doubt = DOUBT
    subject: str = ""


@dataclass(frozen=True)
class DiceTotal:
    dice: str
    totals: tuple[int, ...]


@dataclass(frozen=True)
class Arithmetic:
    apply: Callable[[Any, Any], Any]
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Compare:
    test: Callable[[Any, Any], bool]
    left: "Term"
    right: "Term"
    text: str = ""


@dataclass(frozen=True)
class Either:
    condition: "Term"
    then: "Term"
    otherwise: "Term"


Term = Known | Unknown | Fact | DiceTotal | Arithmetic | Compare | Either
TRUE, FALSE = Known(True), Known(False)
UNTOLD = Compare(operator.eq, Unknown(), TRUE)  # a condition of which nothing can be said


def both(first: Term, second: Term) -> Term:
    if TRUE in (first, second):
        return second if first == TRUE else first
    return Either(first, second, FALSE)


def any_of(terms: list[Term]) -> Term:
    """Join conditions by `or`, in halves, so that a thousand do not nest deeply."""
    middle = len(terms) // 2
    return Either(any_of(terms[:middle]), TRUE, any_of(terms[middle:])) if middle else terms[0]


def is_set(fact: Fact) -> Term:
    return Compare(operator.gt, fact, Known(0))


def is_clear(fact: Fact) -> Term:
    return Compare(operator.eq, fact, Known(0))


def parts(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Arithmetic | Compare):
        yield from parts(term.left)
        yield from parts(term.right)
    elif isinstance(term, Either):
        for each in (term.condition, term.then, term.otherwise):
            yield from parts(each)


def facts_in(term: Term) -> set[Fact]:
    return {part for part in parts(term) if isinstance(part, Fact)}


class Terms:
    """Turns expressions, which the loader has already checked, into terms."""

    def __init__(self, context: Context, established: Collection[str] = ()) -> None:
        self._context = context
        self._established = established
        steps = context.vocabulary.steps.values()
        self._decided = {name for step in steps for name in step.decides}
        self._read: dict[str, Term] = {}

    def of(self, expression: Expression | None) -> Term:
        if expression is None:
            return TRUE
        if expression.source not in self._read:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(expression.source, mode="eval").body
            self._read[expression.source] = self._term(tree)
        return self._read[expression.source]

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(str(text)):
                return Known(printable(text))
            case ast.Constant(int(value)):
                return Known(value)
            case ast.Name("true" | "false" as word):
                return Known(word == "true")
            case ast.Name(name) if self._context.means_builtin(name):
                return self._builtin(name, "")
            case ast.Name(name):
                fact = Fact("var", name)
                is_flag = self._context.variables[name] is bool
                return Compare(operator.eq, fact, TRUE) if is_flag else fact
            case ast.Call(function, [ast.Constant(str(argument))]):
                return self._builtin(ast.unparse(function), printable(argument))
            case ast.UnaryOp(ast.Not(), operand):
                return Either(self._term(operand), FALSE, TRUE)
            case ast.UnaryOp(sign, operand):
                factor = -1 if isinstance(sign, ast.USub) else 1
                inner = self._term(operand)
                if isinstance(inner, Known):
                    return Known(factor * int(inner.value))
                return Arithmetic(operator.mul, Known(factor), inner)
            case ast.BinOp(left, op, right):
                return Arithmetic(_OPERATORS[type(op)], self._term(left), self._term(right))
            case ast.BoolOp(ast.And(), operands):
                return reduce(both, map(self._term, operands))
            case ast.BoolOp(_, operands):
                return reduce(lambda a, b: Either(a, TRUE, b), map(self._term, operands))
            case ast.Compare(left, ops, rest):
                return reduce(both, map(self._compare, ops, pairwise([left, *rest])))
            case ast.IfExp(test, body, orelse):
                return Either(self._term(test), self._term(body), self._term(orelse))
        return self._builtin(ast.unparse(node), "")

    def _compare(self, op: ast.cmpop, sides: tuple[ast.expr, ast.expr]) -> Term:
        left, right, kind = self._term(sides[0]), self._term(sides[1]), type(op)
        if isinstance(left, Known):
            left, right, kind = right, left, _MIRRORED.get(kind, kind)
        if Unknown in (type(left), type(right)) and not isinstance(right, Known):
            return UNTOLD  # whatever the other side is, so that need not be tracked
        text = ast.unparse(ast.Compare(sides[0], [op], [sides[1]]))
        return Compare(_OPERATORS[kind], left, right, text)

    def _builtin(self, name: str, argument: str) -> Term:
        if name == "roll":
            dice = Formula.parse(argument)
            sums = range(dice.count, dice.count * dice.sides + 1)
            if len(sums) > MOST_TOTALS:
                return Unknown()
            return DiceTotal(argument, tuple(dict.fromkeys(dice.total([each]) for each in sums)))
        builtin, subject = self._context.vocabulary.builtins[name], name
        if builtin.takes:
            argument = self._context.names[builtin.takes].resolve(argument)
            subject = f"{name}('{argument}')"
        if subject in self._established:
            return is_set(Fact("knows", subject))
        match name:
            case "has" | "knows":
                return is_set(Fact(name, argument))
            case "visited":
                return is_set(Fact("visits", argument))
            case "visits":
                return Fact("visits", argument)
            case "actor.has":  # who carries what is not followed
                return both(is_set(Fact("has", argument)), UNTOLD)
        # What the story decides cannot be supposed freely, as what the party is like can.
        unknown = Unknown(subject="" if name in self._decided else subject)
        return Compare(operator.eq, unknown, TRUE, subject) if builtin.returns is bool else unknown
