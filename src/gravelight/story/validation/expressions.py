"""Expressions: a small part of Python's syntax, typed at load and compiled to closures."""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any

from gravelight.core.dice import Formula
from gravelight.core.errors import StoryError
from gravelight.core.matching import suggestion
from gravelight.core.safe_text import printable
from gravelight.story.codes import Invalid
from gravelight.story.references import Mention
from gravelight.story.sources.syntax import CURLY_QUOTES
from gravelight.story.validation.arguments import parameter_hint, with_arguments
from gravelight.story.vocabulary import Context, Value

LONGEST_EXPRESSION = 1000  # a dozen lines; it also bounds how deep one can nest
LARGEST_NUMBER = 10**15  # keeps every variable within what a save can hold
TYPE_NAMES: dict[type, str] = {int: "a whole number", bool: "true or false", str: "text"}
_BEFORE_A_COMMENT = re.compile(r"""((?:[^#'"]++|'[^']*+'|"[^"]*+")*+)#""")

# The scope is the engine's, which this layer cannot name. It has `state.variables` and `roll`.
Evaluator = Callable[[Any], Any]

ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@dataclass(frozen=True)
class Expression:
    source: str
    type: type
    evaluate: Evaluator
    reads: frozenset[str] = frozenset()  # the variables and built-ins that it names
    mentions: tuple[Mention, ...] = ()  # the names in it, with their places

    @property
    def rolls(self) -> bool:
        return "roll()" in self.reads

    @classmethod
    def constant(cls, value: Value) -> "Expression":
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise Invalid("bad-value", f"a number can be at most {LARGEST_NUMBER:,}")
        return cls(repr(value), type(value), lambda _: value)


def within_bounds(number: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise StoryError(f"a number has grown past {LARGEST_NUMBER:,}")
    return number


def compile_expression(
    text: str,
    context: Context,
    wanted: type | None = None,
    *,
    may_roll: bool = False,
    part: range | None = None,
) -> Expression:
    """Parse, type-check and compile the text, or that `part` of it. Raises Invalid."""
    source, offsets = _on_one_line(text, range(len(text)) if part is None else part)
    if len(source) > LONGEST_EXPRESSION:
        message = f"an expression can be at most {LONGEST_EXPRESSION} characters long"
        raise Invalid("bad-expression", message)
    compiler = _Compiler(source, context, may_roll, text, offsets)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
        if context.parameters or (context.arguments and "visit" in source):
            tree = with_arguments(tree, context)
            source = ast.unparse(tree)
        found, evaluate = (wanted, compiler.typed(tree, wanted)) if wanted else compiler.any(tree)
    except SyntaxError:
        message = f'cannot read the expression "{source}"{_hint(source)}'
        raise Invalid("bad-expression", message) from None
    except (RecursionError, MemoryError):
        raise Invalid("bad-expression", "this expression nests too deeply") from None
    return Expression(source, found, evaluate, frozenset(compiler.reads), tuple(compiler.mentions))


def _on_one_line(text: str, part: range) -> tuple[str, list[int]]:
    """Join the lines. Also return the offset in `text` of each character, and of the end."""
    lines = text[part.start : part.stop].rstrip().splitlines(keepends=True)
    pieces, offsets, at = list[str](), list[int](), part.start
    for number, line in enumerate(lines, 1):
        # Once the lines are joined, a comment would swallow all those below it.
        comment = _BEFORE_A_COMMENT.match(line) if number < len(lines) else None
        if (piece := (comment[1] if comment else line).strip()) or pieces:
            start = at + line.index(piece)
            pieces.append(piece)
            offsets += range(start, start + len(piece) + 1)
        at += len(line)
    return " ".join(pieces), offsets


def _hint(source: str) -> str:
    hints = {
        "&&": "write 'and'",
        "||": "write 'or'",
        **dict.fromkeys(CURLY_QUOTES, "use straight quotes"),
        **dict.fromkeys("−–—", "write a minus as a plain hyphen, -"),
        **dict.fromkeys("≥≤≠×÷", "write >=, <=, !=, * or /"),
        **dict.fromkeys(
            "\u00a0\u202f\u3000", "it has a special kind of space; type an ordinary one"
        ),
    }
    if re.search(r"(?<![=!<>])=(?!=)", source):
        return "; compare with '=='"
    return next((f"; {hint}" for sign, hint in hints.items() if sign in source), "")


class _Compiler:
    def __init__(
        self, source: str, context: Context, may_roll: bool, text: str, offsets: list[int]
    ) -> None:
        self.source, self.context, self.may_roll = source, context, may_roll
        self.text, self.offsets = text, offsets
        self.reads: set[str] = set()
        self.mentions: list[Mention] = []

    def part(self, node: ast.expr, quotes: int = 0) -> range:
        """Find the node in the text that was written. `ast` counts in bytes."""
        encoded = self.source.encode()
        start, end = (len(encoded[:at].decode()) for at in (node.col_offset, node.end_col_offset))
        return range(self.offsets[start + quotes], self.offsets[end - quotes])

    def typed(self, node: ast.expr, wanted: type) -> Evaluator:
        found, evaluate = self.any(node)
        if found is not wanted:
            text = ast.unparse(node)
            hint = f'; compare it, as in "{text} > 0"' if (found, wanted) == (int, bool) else ""
            message = f'"{text}" is {TYPE_NAMES[found]}, where {TYPE_NAMES[wanted]} is needed'
            raise Invalid("type-mismatch", message + hint)
        return evaluate

    def any(self, node: ast.expr) -> tuple[type, Evaluator]:
        match node:
            case ast.Constant(str(text)):
                return str, Expression.constant(printable(text)).evaluate
            case ast.Constant(int(value)):
                return type(value), Expression.constant(value).evaluate
            case ast.Name("true" | "false" as word):
                return bool, Expression.constant(word == "true").evaluate
            case ast.Name(name) if self.context.means_builtin(name):
                return self.builtin(name, None)
            case ast.Name(name):
                return self.variable(name, self.part(node))
            case ast.Attribute():
                return self.builtin(ast.unparse(node), None)
            case ast.Call(ast.Name() | ast.Attribute() as function, arguments, []):
                return self.builtin(ast.unparse(function), arguments)
            case ast.UnaryOp(ast.Not(), operand):
                truth = self.typed(operand, bool)
                return bool, lambda scope: not truth(scope)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                number, factor = self.typed(operand, int), -1 if type(sign) is ast.USub else 1
                return int, lambda scope: factor * number(scope)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                return int, self.arithmetic(left, op, right)
            case ast.BoolOp(op, operands):
                parts = [self.typed(operand, bool) for operand in operands]
                return bool, reduce(_both if isinstance(op, ast.And) else _either, parts)
            case ast.Compare(left, ops, rest) if all(type(op) in COMPARISONS for op in ops):
                return bool, self.comparison(left, ops, rest)
            case ast.IfExp(test, body, orelse):
                condition = self.typed(test, bool)
                found, first = self.any(body)
                second = self.typed(orelse, found)
                return found, lambda scope: first(scope) if condition(scope) else second(scope)
        raise Invalid(
            "bad-expression",
            f'"{ast.unparse(node)}" is not allowed in an expression, which can use whole numbers, '
            "quoted text, + - * / %, comparisons, and, or, not, and 'a if c else b'",
        )

    def variable(self, name: str, part: range) -> tuple[type, Evaluator]:
        variables = self.context.variables
        self.mentions.append(Mention("vars", name, self.text, part))
        self.context.recorder.add(self.mentions[-1])
        if name not in variables:
            known = [*variables, *self.context.parameters, *self.context.vocabulary.builtins]
            hint = suggestion(name, known) or "; declare it under [vars]"
            hint = parameter_hint(name, self.context) or hint
            raise Invalid("unknown-variable", f"there is no variable '{name}'{hint}")
        self.reads.add(name)
        return variables[name], lambda scope: scope.state.variables[name]

    def builtin(self, name: str, arguments: list[ast.expr] | None) -> tuple[type, Evaluator]:
        builtins = self.context.vocabulary.builtins
        if name == "roll":
            return int, self.roll(_quoted(name, arguments, "2d10")[0])
        if name not in builtins and "." in name:  # as in actor.STR
            owner, _, word = name.rpartition(".")
            spellings = (names.find(word) for names in self.context.vocabulary.names.values())
            name = next((n for each in spellings if (n := f"{owner}.{each}") in builtins), name)
        if name not in builtins:
            hint = suggestion(name, [*builtins, "roll"])
            raise Invalid("unknown-name", f"there is no '{name}'{hint}")
        builtin = builtins[name]
        if not builtin.takes:
            if arguments is not None:
                raise Invalid("bad-expression", f"write '{name}' without brackets")
            self.reads.add(name)
            return builtin.returns, builtin.evaluate
        names = self.context.names[builtin.takes]
        written, node = _quoted(name, arguments, names.kind)
        argument = names.resolve(written, self.text, part := self.part(node, quotes=1))
        self.mentions.append(Mention(builtin.takes, argument, self.text, part))
        self.reads.add(f"{name}({argument})")
        return builtin.returns, lambda scope: builtin.evaluate(scope, argument)

    def roll(self, dice: str) -> Evaluator:
        if not self.may_roll:
            message = "roll() cannot be used here; roll in a step and 'set' a variable"
            raise Invalid("bad-expression", message)
        formula = Formula.parse(dice)
        self.reads.add("roll()")
        return lambda scope: scope.roll(formula, "Roll")

    def arithmetic(self, left: ast.expr, op: ast.operator, right: ast.expr) -> Evaluator:
        first, second = self.typed(left, int), self.typed(right, int)
        apply, source = ARITHMETIC[type(op)], self.source

        def evaluate(scope: Any) -> int:
            try:
                return within_bounds(apply(first(scope), second(scope)))
            except ZeroDivisionError:
                raise StoryError(f'"{source}" divides by zero') from None

        return evaluate

    def comparison(self, left: ast.expr, ops: list[ast.cmpop], rest: list[ast.expr]) -> Evaluator:
        ordering = any(not isinstance(op, ast.Eq | ast.NotEq) for op in ops)
        found, first = (int, self.typed(left, int)) if ordering else self.any(left)
        operands = [first, *(self.typed(operand, found) for operand in rest)]
        tests = [COMPARISONS[type(op)] for op in ops]
        if len(tests) == 1:
            test, second = tests[0], operands[1]
            match left, rest[0]:
                case ast.Name(name), ast.Constant(int(limit)) if name in self.context.variables:
                    return lambda scope: test(scope.state.variables[name], limit)  # the usual case
            return lambda scope: test(first(scope), second(scope))

        def evaluate(scope: Any) -> bool:
            pairs = pairwise(operand(scope) for operand in operands)
            return all(test(*pair) for test, pair in zip(tests, pairs, strict=True))

        return evaluate


def _both(first: Evaluator, second: Evaluator) -> Evaluator:
    return lambda scope: first(scope) and second(scope)


def _either(first: Evaluator, second: Evaluator) -> Evaluator:
    return lambda scope: first(scope) or second(scope)


def _quoted(name: str, arguments: list[ast.expr] | None, example: str) -> tuple[str, ast.expr]:
    match arguments:
        case [ast.Constant(str(text)) as node]:
            return printable(text), node
    raise Invalid("bad-expression", f"{name} takes one name in quotes, as in {name}('{example}')")
