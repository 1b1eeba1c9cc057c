"""Expressions, split into the story's own facts and what the search leaves out."""

import ast
import operator
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gravelight.authoring.explore.marks import BLIND, DOUBT, Blind, Doubt, Fact
from gravelight.authoring.explore.skills import Holders, Skills
from gravelight.core.dice import Formula
from gravelight.core.safe_text import printable
from gravelight.story.adventure import Adventure
from gravelight.story.validation.expressions import (
    ARITHMETIC,
    COMPARISONS,
    Expression,
    fixed_values,
)
from gravelight.story.validation.syntax_trees import balanced, flattened, unparsed
from gravelight.story.validation.text_functions import TEXT_FUNCTIONS
from gravelight.story.vocabulary import Value

MOST_TOTALS = 1000  # of a roll, each of which is a branch

_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}


@dataclass(frozen=True)
class Known:
    value: Value


@dataclass(frozen=True)
class Unknown:
    """A value that is not followed. If it is a built-in's, `fact` serves to compare it."""

    why: Blind | Doubt = DOUBT
    fact: Fact | None = None


@dataclass(frozen=True)
class DiceTotal:
    dice: str
    totals: tuple[int, ...]


@dataclass(frozen=True)
class Arithmetic:
    """A first value, and each operation that is then applied to it, with its operand."""

    first: "Term"
    rest: tuple[tuple[Callable[[Any, Any], Any], "Term"], ...]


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
NOT_FOLLOWED = Unknown(BLIND)  # a value that the search has no way to work out
CANNOT_TELL = Compare(operator.eq, NOT_FOLLOWED, TRUE)  # no proof or finding can rest on it
UNTOLD = Compare(operator.eq, Unknown(), TRUE)  # a condition of which nothing can be said
HURT, DEAD = Known(1), Known(2)  # a companion's health, which begins at 0


def both(first: Term, second: Term) -> Term:
    if TRUE in (first, second):
        return second if first == TRUE else first
    return Either(first, second, FALSE)


def any_of(conditions: Sequence[Term]) -> Term:
    return balanced(lambda a, b: Either(a, TRUE, b), conditions) if conditions else FALSE


def applied(apply: Callable[[Any, Any], Any], first: Term, *operands: Term) -> Term:
    return Arithmetic(first, tuple((apply, each) for each in operands))


def kept_within(term: Term, most: int) -> Term:
    return Arithmetic(term, ((max, Known(0)), (min, Known(most))))


def in_list(variable: str, name: str) -> Fact:
    """Return the fact that is 1 while the list holds the name, and otherwise 0."""
    return Fact("var", variable, name)


def _is_true(term: Term) -> Term:
    return Compare(operator.eq, term, TRUE)


def is_set(fact: Fact) -> Term:
    return Compare(operator.gt, fact, Known(0))


def is_clear(fact: Fact) -> Term:
    return Compare(operator.eq, fact, Known(0))


def is_here(companion: str) -> Term:
    """Return the condition that they are in the party, and alive."""
    is_alive = Compare(operator.ne, Fact("health", companion), DEAD)
    return both(is_set(Fact("joined", companion)), is_alive)


def held_by(holders: Holders) -> Term:
    """Return the condition that someone who has a skill is in the party."""
    return TRUE if holders.party else any_of([*map(is_here, holders.companions)])


def parts(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Arithmetic):
        for operand in (term.first, *(operand for _, operand in term.rest)):
            yield from parts(operand)
    elif isinstance(term, Compare):
        yield from parts(term.left)
        yield from parts(term.right)
    elif isinstance(term, Either):
        for each in (term.condition, term.then, term.otherwise):
            yield from parts(each)


def facts_in(term: Term) -> set[Fact]:
    return {part for part in parts(term) if isinstance(part, Fact)}


class Terms:
    """Turns expressions, which the loader has already checked, into terms."""

    def __init__(
        self,
        adventure: Adventure,
        established: Collection[str],
        companions: Collection[str],
        skills: Skills,
    ) -> None:
        self._skills = skills
        self.context = context = adventure.context
        self._questions = adventure.questions
        self._companions = companions
        self._established = established
        steps = context.vocabulary.steps.values()
        self._decided = {name for step in steps for name in step.decides}
        self._read: dict[str, Term] = {}
        self._source = ""  # of the expression that is being read

    def of(self, expression: Expression | None) -> Term:
        if expression is None:
            return TRUE
        if expression.source not in self._read:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(expression.source, mode="eval").body
            self._source = expression.source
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
            case ast.Name(name) if self.context.means_builtin(name):
                return self._builtin(name, "")
            case ast.Name(name):
                fact, kind = Fact("var", name), self.context.variables[name]
                if kind is tuple:  # in words, whose order is not followed
                    return NOT_FOLLOWED
                return _is_true(fact) if kind is bool else fact
            case ast.Call(ast.Name("min" | "max" as name), arguments):
                return applied(min if name == "min" else max, *map(self._term, arguments))
            case ast.Call(ast.Name("abs"), [argument]):
                return applied(lambda a, b: abs(a - b), self._term(argument), Known(0))
            case ast.Call(ast.Name(name)) if name in TEXT_FUNCTIONS:
                return NOT_FOLLOWED
            case ast.Call(ast.Name("count"), [ast.Name(name)]):
                if (names := self.context.list_names.get(name)) is None:
                    return NOT_FOLLOWED
                return applied(operator.add, Known(0), *(in_list(name, each) for each in names))
            case ast.Call(function, [ast.Constant(str(argument))]):
                return self._builtin(ast.unparse(function), printable(argument))
            case ast.UnaryOp(ast.Not(), operand):
                return Either(self._term(operand), FALSE, TRUE)
            case ast.UnaryOp(sign, operand):
                factor = -1 if isinstance(sign, ast.USub) else 1
                inner = self._term(operand)
                if isinstance(inner, Known) and isinstance(inner.value, int):
                    return Known(factor * inner.value)
                return applied(operator.mul, Known(factor), inner)
            case ast.BinOp():
                first, rest = flattened(node, ARITHMETIC)
                steps = tuple((ARITHMETIC[op], self._term(each)) for op, each in rest)
                return Arithmetic(self._term(first), steps)
            case ast.BoolOp(ast.And(), operands):
                return balanced(both, [*map(self._term, operands)])
            case ast.BoolOp(_, operands):
                return any_of([*map(self._term, operands)])
            case ast.Compare(left, [ast.In()], [right]):
                return self._membership(left, right)
            case ast.Compare(left, [ast.NotIn()], [right]):
                return Either(self._membership(left, right), FALSE, TRUE)
            case ast.Compare(left, ops, others):
                return balanced(both, [*map(self._compare, ops, pairwise([left, *others]))])
            case ast.IfExp(test, body, orelse):
                return Either(self._term(test), self._term(body), self._term(orelse))
        return self._builtin(ast.unparse(node), "")

    def _membership(self, left: ast.expr, right: ast.expr) -> Term:
        wanted = self._term(left)
        if isinstance(right, ast.List | ast.Tuple):
            if isinstance(wanted, Fact | Unknown):
                return any_of([self._compare(ast.Eq(), (left, each)) for each in right.elts])
            options = fixed_values(right)  # the left is worked out once, since it may roll
            return _is_true(applied(lambda value, _: value in options, wanted, TRUE))
        if not (isinstance(right, ast.Name) and self.context.variables.get(right.id) is tuple):
            return _is_true(applied(operator.contains, self._term(right), wanted))
        names = self.context.list_names.get(right.id)
        if names is not None and isinstance(wanted, Known):
            return is_set(in_list(right.id, str(wanted.value)))
        if names is None or not isinstance(wanted, Fact):
            return CANNOT_TELL
        named = ((Compare(operator.eq, wanted, Known(each)), each) for each in names)
        return any_of([both(is_it, is_set(in_list(right.id, each))) for is_it, each in named])

    def _compare(self, op: ast.cmpop, sides: tuple[ast.expr, ast.expr]) -> Term:
        left, right, kind = self._term(sides[0]), self._term(sides[1]), type(op)
        if isinstance(left, Known):
            left, right, kind = right, left, _MIRRORED.get(kind, kind)
        if NOT_FOLLOWED in (left, right):
            return CANNOT_TELL
        if isinstance(left, Unknown) and left.fact and isinstance(right, Known):
            left = left.fact
        elif Unknown in (type(left), type(right)):
            return UNTOLD  # whatever the other side is, so that need not be tracked
        text = unparsed(ast.Compare(sides[0], [op], [sides[1]]), self._source)
        return Compare(COMPARISONS[kind], left, right, text)

    def _is_solved(self, id: str) -> Term:
        question, theory, source = self._questions[id], Fact("theory", id), self._source
        answer, self._source = self.of(question.answer), source
        if isinstance(answer, Known):
            return Compare(operator.eq, theory, answer)
        return any_of(
            [
                both(Compare(operator.eq, theory, each), Compare(operator.eq, answer, each))
                for each in map(Known, question.candidates)
            ]
        )

    def _builtin(self, name: str, argument: str) -> Term:
        if name == "roll":
            dice = Formula.parse(argument)
            sums = range(dice.count, dice.count * dice.sides + 1)
            if len(sums) > MOST_TOTALS:
                return Unknown()
            return DiceTotal(argument, tuple(dict.fromkeys(dice.total([each]) for each in sums)))
        builtin, subject = self.context.vocabulary.builtins[name], name
        if builtin.takes:
            argument = self.context.names[builtin.takes].resolve(argument)
            subject = f"{name}('{argument}')"
        if subject in self._established:
            return is_set(Fact("knows", subject))
        match name:
            case "has" | "knows" | "recalls":
                return is_set(Fact(name, argument))
            case "count" if builtin.takes == "items":
                if self.context.raw("items", argument).get("stack"):
                    return Fact("has", argument)
                return Either(is_set(Fact("has", argument)), NOT_FOLLOWED, Known(0))
            case "party.includes" if argument in self._companions:
                return is_here(argument)
            case "party.size" | "party.present" if self._companions:
                return NOT_FOLLOWED
            case "theory":
                return Fact("theory", argument)
            case "solved":
                return self._is_solved(argument)
            case "visited":
                return is_set(Fact("visits", argument))
            case "visits":
                return Fact("visits", argument)
            case "actor.has":  # who carries what is not followed
                return both(is_set(Fact("has", argument)), UNTOLD)
        if name.startswith("clock."):
            fact = Fact("clock", name)
            return _is_true(fact) if builtin.returns is bool else fact
        # What the story decides cannot be supposed freely, as what the party is like can.
        fact = Fact("decided" if name in self._decided else "party", subject)
        if fact.kind == "party" and self._skills.is_a_skill(name):
            fact = Fact("skill", subject)
            if holders := self._skills.who_has(name, argument):
                return held_by(holders)
        is_a_truth = builtin.returns is bool
        return Compare(operator.eq, fact, TRUE, subject) if is_a_truth else Unknown(fact=fact)
