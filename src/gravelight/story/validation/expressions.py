"""Expressions: a small part of Python's syntax, typed at load and compiled to closures."""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gravelight.core.dice import Formula
from gravelight.core.errors import StoryError
from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion
from gravelight.core.safe_text import printable
from gravelight.story.codes import Invalid
from gravelight.story.other_kinds import as_a_property
from gravelight.story.references import Mention
from gravelight.story.validation import expression_hints as hints
from gravelight.story.validation.arguments import keys_under, parameter_hint, with_arguments
from gravelight.story.validation.lists import check_name
from gravelight.story.validation.syntax_trees import balanced, flattened, unparsed
from gravelight.story.validation.text_functions import TEXT_FUNCTIONS
from gravelight.story.vocabulary import Context, Value

LONGEST_EXPRESSION = 1000  # a dozen lines; it also bounds how deep one can nest
LARGEST_NUMBER = 10**15  # keeps every variable within what a save can hold
LONGEST_STRING = 10_000  # a variable that doubles itself in a loop must not fill the memory
TYPE_NAMES: dict[type, str] = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    tuple: "a list of names",
}
_DECLARE = "; declare it under [vars]"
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
            tree, source = with_arguments(tree, source, context)
        found, evaluate = (wanted, compiler.typed(tree, wanted)) if wanted else compiler.any(tree)
    except SyntaxError:
        message = f'cannot read the expression "{source}"{hints.for_source(source)}'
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

    def written(self, node: ast.expr) -> str:
        return unparsed(node, self.source)

    def list_named(self, node: ast.expr) -> str | None:
        """Return the name of the list variable that the node is, if it is one."""
        is_list = isinstance(node, ast.Name) and self.context.variables.get(node.id) is tuple
        return self.written(node) if is_list else None

    def is_an_item(self, id: str) -> bool:
        return "items" in self.context.names and bool(self.context.names["items"].find(id))

    def is_only_a_list(self, id: str) -> bool:
        return self.context.variables.get(id) is tuple and not self.is_an_item(id)

    def typed(self, node: ast.expr, wanted: type) -> Evaluator:
        found, evaluate = self.any(node)
        if found is not wanted:
            raise self.mismatch(node, found, wanted)
        return evaluate

    def mismatch(self, node: ast.expr, found: type, wanted: type, hint: str = "") -> Invalid:
        text = self.written(node)
        if self.list_named(node):
            found, test = tuple, "" if wanted is int else " > 0"
            hint = f'; write "count({text}){test}", or "\'a name\' in {text}"'
        elif found is str and re.fullmatch(r"""['"](true|false|-?\d+)['"]""", text):
            hint = "; take away the quotes"
        elif (found, wanted) == (str, int) and re.fullmatch(r"'\d\d?:\d\d.*'", text):
            hint = f"; {hints.BY_THE_HOUR}"
        elif (found, wanted) == (str, bool) and isinstance(node, ast.Constant):
            whole = "; take away the inner quotes"
            hint = whole if text[1:-1] == self.source[1:-1] else "; compare a variable with it"
        elif (found, wanted) == (bool, int) and text.startswith("has("):
            hint = f"; for how many, write count{text.removeprefix('has')}"
        elif (found, wanted) == (int, bool):
            hint = f'; compare it, as in "{text} > 0"'
        elif (found, wanted) == (str, bool) and isinstance(node, ast.Name):
            hint = f"; compare it, as in \"{text} != ''\""
        message = f'"{text}" is {TYPE_NAMES[found]}, where {TYPE_NAMES[wanted]} is needed'
        return Invalid("type-mismatch", message + hint)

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
                found, read = self.variable(name, self.part(node))
                # A list stands for its names in words, except after `in` and within count().
                return (str, lambda scope: listed(read(scope))) if found is tuple else (found, read)
            case ast.Attribute():
                return self.builtin(ast.unparse(node), None)
            case ast.Call(ast.Name("min" | "max" | "abs" as name), arguments, []):
                return int, self.of_numbers(name, arguments)
            case ast.Call(ast.Name(name), arguments, []) if name in TEXT_FUNCTIONS:
                return str, self.worded(name, arguments)
            case ast.Call(ast.Name("count"), [ast.Name() as argument], []):
                return int, self.length(argument)
            case ast.Call(ast.Name("count"), [ast.Constant(str(id))], []) if self.is_only_a_list(
                id
            ):
                raise Invalid("bad-expression", f"a list's name takes no quotes: count({id})")
            case ast.Call(ast.Name() | ast.Attribute() as function, arguments, []):
                return self.builtin(ast.unparse(function), arguments)
            case ast.UnaryOp(ast.Not(), operand):
                truth = self.typed(operand, bool)
                return bool, lambda scope: not truth(scope)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                number, factor = self.typed(operand, int), -1 if type(sign) is ast.USub else 1
                return int, lambda scope: factor * number(scope)
            case ast.BinOp(_, op, _) if type(op) in ARITHMETIC:
                return self.arithmetic(node)
            case ast.BoolOp(op, operands):
                parts = [self.typed(operand, bool) for operand in operands]
                return bool, balanced(_both if isinstance(op, ast.And) else _either, parts)
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
                is_in = self.membership(left, right)
                return bool, is_in if isinstance(op, ast.In) else lambda scope: not is_in(scope)
            case ast.Compare(left, ops, rest) if all(type(op) in COMPARISONS for op in ops):
                return bool, self.comparison(left, ops, rest)
            case ast.IfExp(test, body, orelse):
                condition = self.typed(test, bool)
                found, first = self.any(body)
                second = self.typed(orelse, found)
                return found, lambda scope: first(scope) if condition(scope) else second(scope)
        raise self.not_allowed(node)

    def not_allowed(self, node: ast.expr) -> Invalid:
        hint = hints.for_node(node) or (
            ", which can use whole numbers, quoted text, + - * / %, comparisons, in, and, or, not, "
            "and 'a if c else b'"
        )
        message = f'"{self.written(node)}" is not allowed in an expression{hint}'
        return Invalid("bad-expression", message)

    def variable(self, name: str, part: range) -> tuple[type, Evaluator]:
        variables = self.context.variables
        self.mentions.append(Mention("vars", name, self.text, part))
        self.context.recorder.add(self.mentions[-1])
        if name not in variables:
            known = [*variables, *self.context.parameters, *self.context.vocabulary.builtins]
            hint = parameter_hint(name, self.context) or hints.for_variable(name)
            hint = hint or self.other_meaning(name, part)
            if name in TEXT_FUNCTIONS:
                hint = hint or f"; write {TEXT_FUNCTIONS[name].example}, or declare it under [vars]"
            if not hint and name.istitle() and variables.get(name.lower()) is str:
                hint = f"; write {name.lower()}, or capitalise({name.lower()}) for a capital"
            hint = hint or suggestion(name, known) or _DECLARE
            if name in self.context.vocabulary.builtins:
                hint = f"; the built-in takes a name in brackets: {name}('...')"
            raise Invalid("unknown-variable", f"there is no variable '{name}'{hint}")
        self.reads.add(name)
        return variables[name], lambda scope: scope.state.variables[name]

    def other_meaning(self, name: str, part: range) -> str:
        """Explain an unknown variable that is a fact or another id, even one with hyphens."""
        context = self.context
        if name in keys_under("remember", context):
            return f"; '{name}' is a fact: ask about it with recalls('{name}')"
        words = re.finditer(r"\w[\w-]*", self.text)
        whole = next((each[0] for each in words if each.start() <= part.start < each.end()), name)
        return context.other_than_a_variable(whole) or context.other_than_a_variable(name)

    def builtin(self, name: str, arguments: list[ast.expr] | None) -> tuple[type, Evaluator]:
        builtins = self.context.vocabulary.builtins
        if name == "roll":
            return int, self.roll(_quoted(name, arguments, "2d10")[0])
        if name not in builtins and "." in name:  # as in actor.STR
            owner, _, word = name.rpartition(".")
            spellings = (names.find(word) for names in self.context.vocabulary.names.values())
            name = next((n for each in spellings if (n := f"{owner}.{each}") in builtins), name)
        if name not in builtins:
            hint = hints.for_function(name)
            if not hint and not any(each.startswith(f"{name.split('.')[0]}.") for each in builtins):
                hint = as_a_property(name, self.context.written) if "." in name else ""
            hint = hint or suggestion(name, [*builtins, "roll", *TEXT_FUNCTIONS])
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

    def of_numbers(self, name: str, arguments: list[ast.expr]) -> Evaluator:
        if len(arguments) != 1 if name == "abs" else len(arguments) < 2:
            how = "one number: abs(n)" if name == "abs" else f"two numbers or more: {name}(n, 5)"
            raise Invalid("bad-expression", f"{name} takes {how}")
        numbers = [self.typed(each, int) for each in arguments]
        if name == "abs":
            return lambda scope: abs(numbers[0](scope))
        pick = min if name == "min" else max
        return lambda scope: pick([each(scope) for each in numbers])

    def worded(self, name: str, arguments: list[ast.expr]) -> Evaluator:
        apply, signatures, example = TEXT_FUNCTIONS[name]
        kinds = next((each for each in signatures if len(each) == len(arguments)), None)
        if kinds is None:
            raise Invalid("bad-expression", f"'{name}' cannot take these values; write {example}")
        if any(isinstance(e, ast.Constant) and "{" in str(e.value) for e in arguments):
            advice = f"put {name}() within them, as in {{{example.partition(' or ')[0]}}}"
            message = f"{name}() is given braces, which it does not fill in; {advice}"
            raise Invalid("bad-expression", message)
        values = [*map(self.as_a_word_or_value, arguments, kinds)]
        return lambda scope: apply(*[each(scope) for each in values])

    def as_a_word_or_value(self, node: ast.expr, wanted: type) -> Evaluator:
        """As `typed`, where a name that means nothing is likely a word that has lost its quotes."""
        try:
            return self.typed(node, wanted)
        except Invalid as error:
            if wanted is str and isinstance(node, ast.Name) and str(error).endswith(_DECLARE):
                advice = f"; for the word itself, put it in quotes: '{node.id}'"
                raise Invalid(error.code, str(error).removesuffix(_DECLARE) + advice) from None
            raise

    def length(self, node: ast.Name) -> Evaluator:
        if not self.list_named(node) and self.is_an_item(node.id):
            raise Invalid("bad-expression", f"an item's id goes in quotes: count('{node.id}')")
        found, read = self.variable(node.id, self.part(node))
        if found is not tuple:
            raise self.mismatch(node, found, tuple)
        return lambda scope: len(read(scope))

    def membership(self, left: ast.expr, right: ast.expr) -> Evaluator:
        if isinstance(right, ast.List | ast.Tuple):
            found, wanted = self.compared(left)
            for each in right.elts:
                self.typed(each, found)
            options = fixed_values(right)
            return lambda scope: wanted(scope) in options
        if variable := self.list_named(right):
            possible = self.context.list_names.get(variable)
            is_bare = isinstance(left, ast.Name) and left.id not in self.context.variables
            if is_bare and (name := self.written(left)) in (possible or ()):
                message = f"there is no variable '{name}'; for the name, put it in quotes: '{name}'"
                raise Invalid("unknown-variable", message)
            _, whole = self.variable(variable, self.part(right))
            if isinstance(left, ast.Constant) and isinstance(left.value, str):
                check_name(printable(left.value), variable, possible)
        else:
            found, whole = self.any(right)
            if found is not str:
                raise self.mismatch(right, found, tuple, ", or text, or values in [brackets]")
        found, wanted = self.compared(left)
        if found is not str:
            raise self.mismatch(left, found, str)
        return lambda scope: wanted(scope) in whole(scope)

    def compared(self, node: ast.expr) -> tuple[type, Evaluator]:
        """As `any`, but refuse a list, whose words no one means to compare."""
        if name := self.list_named(node):
            hint = f'write "\'a name\' in {name}", or "count({name}) == 0"'
            raise Invalid("type-mismatch", f"'{name}' is a list, and cannot be compared; {hint}")
        return self.any(node)

    def arithmetic(self, node: ast.expr) -> tuple[type, Evaluator]:
        start, rest = flattened(node, ARITHMETIC)
        found, first = self.any(start)
        if found is str and all(op is ast.Add for op, _ in rest):
            return str, self.joined(start, first, [operand for _, operand in rest])
        if found is not int:
            raise self.mismatch(start, found, int)
        steps = [(ARITHMETIC[op], self.typed(operand, int)) for op, operand in rest]
        source = self.source

        def evaluate(scope: Any) -> int:
            total: int = first(scope)
            try:
                for apply, operand in steps:
                    total = within_bounds(apply(total, operand(scope)))
            except ZeroDivisionError:
                raise StoryError(f'"{source}" divides by zero') from None
            return total

        return int, evaluate

    def joined(self, start: ast.expr, first: Evaluator, rest: list[ast.expr]) -> Evaluator:
        pieces, source = [first], self.source
        for node in rest:
            found, piece = self.any(node)
            if found is not str and isinstance(start, ast.Constant):
                raise self.mismatch(node, found, str, "; to show it, give it braces of its own")
            if found is not str:  # more likely a sum, with a variable that should be a number
                raise self.mismatch(start, str, found)
            pieces.append(piece)

        def evaluate(scope: Any) -> str:
            text = "".join([each(scope) for each in pieces])
            if len(text) > LONGEST_STRING:
                raise StoryError(f'"{source}" has grown past {LONGEST_STRING:,} characters')
            return text

        return evaluate

    def comparison(self, left: ast.expr, ops: list[ast.cmpop], rest: list[ast.expr]) -> Evaluator:
        if any(self.written(e) == "clock.time" for e in (left, *rest) if type(e) is ast.Attribute):
            raise Invalid("type-mismatch", f"clock.time is only for showing; {hints.BY_THE_HOUR}")
        ordering = any(not isinstance(op, ast.Eq | ast.NotEq) for op in ops)
        found, first = (int, self.typed(left, int)) if ordering else self.compared(left)
        for each in filter(self.list_named, () if ordering else rest):
            self.compared(each)
        operands = [first, *(self.as_a_word_or_value(operand, found) for operand in rest)]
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


def fixed_values(node: ast.List | ast.Tuple) -> list[Value]:
    """Return what a list in brackets holds. Raises Invalid if it has anything to work out."""
    try:
        values = ast.literal_eval(node)
    except ValueError:
        message = "a list in brackets holds only numbers or quoted text"
        raise Invalid("bad-expression", message) from None
    return [printable(each) if isinstance(each, str) else each for each in values]


def _both(first: Evaluator, second: Evaluator) -> Evaluator:
    return lambda scope: first(scope) and second(scope)


def _either(first: Evaluator, second: Evaluator) -> Evaluator:
    return lambda scope: first(scope) or second(scope)


def _quoted(name: str, arguments: list[ast.expr] | None, example: str) -> tuple[str, ast.expr]:
    match arguments:
        case [ast.Constant(str(text)) as node]:
            return printable(text), node
        case [ast.Name(bare)]:
            raise Invalid(
                "bad-expression", f"{name} takes one name in quotes; write {name}('{bare}')"
            )
        case [ast.Constant(str(text)), ast.Constant(int(number))] if name == "has":
            message = f"has takes only the item; write count('{text}') >= {number}"
            raise Invalid("bad-expression", message)
    raise Invalid("bad-expression", f"{name} takes one name in quotes, as in {name}('{example}')")
