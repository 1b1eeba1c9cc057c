"""Checks `params` and `with`, and puts the parameters' values into expressions."""

import ast
import keyword
from collections.abc import Iterator, Mapping
from typing import Any

from gravelight.core.matching import suggestion
from gravelight.story.codes import Code
from gravelight.story.sources.positions import KeyPath
from gravelight.story.vocabulary import Context

_KINDS = {int: "a whole number", bool: "true or false", str: "text in quotes"}

Mistake = tuple[KeyPath, str, Code]


def wrong_parameters(table: Mapping[str, Any], context: Context) -> Iterator[Mistake]:
    """Check the `params` of a node or a routine."""
    for name, value in table["params"].items() if type(table.get("params")) is dict else ():
        if not name.isidentifier() or keyword.iskeyword(name) or name in ("true", "false"):
            message = f"'{name}' cannot name a parameter; choose one like 'who_answers'"
            yield ("params", name), message, "bad-variable"
        elif name in context.variables:
            message = f"'{name}' is already a variable; give the parameter another name"
            yield ("params", name), message, "duplicate-id"
        elif type(value) not in _KINDS:
            message = "a parameter holds text, true or false, or a whole number"
            yield ("params", name), message, "bad-variable"


def wrong_arguments(passed: Any, section: str, id: Any, context: Context) -> Iterator[Mistake]:
    """Check a step's `with` against the `params` of what it leads to."""
    if type(passed) is not dict or not (target := context.raw(section, id)):
        return
    if type(params := target.get("params")) is not dict:
        example = f"params = {{ {next(iter(passed), 'name')} = ... }}"
        message = f"this {section[:-1]} takes no values; give it each with a default: {example}"
        yield ("with",), message, "unknown-key"
        return
    for name, value in passed.items():
        if name not in params:
            message = f"this {section[:-1]} has no parameter '{name}'{suggestion(name, params)}"
            yield ("with", name), message, "unknown-key"
        elif type(value) is not (wanted := type(params[name])) and wanted in _KINDS:
            message = f"'{name}' must be {_KINDS[wanted]}, as its default is"
            if isinstance(value, str):
                message += "; 'with' takes fixed values, so use a variable for one that changes"
            yield ("with", name), message, "type-mismatch"


def parameter_hint(name: str, context: Context) -> str:
    """Explain an unknown variable, if it is a parameter elsewhere."""
    for (_, id), values in context.arguments.items():
        if name in values:
            return (
                f"; '{name}' is a parameter of '{id}', and is not handed on to here "
                "unless this has it in its own 'params'"
            )
    return ""


def with_arguments(tree: ast.expr, context: Context) -> ast.expr:
    """Replace each parameter by its value, and count the visits to a node's copies as its own."""
    changed: ast.expr = _Replacer(context).visit(tree)
    return changed


class _Replacer(ast.NodeTransformer):
    def __init__(self, context: Context) -> None:
        self.context = context

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.context.parameters:
            return node
        return ast.copy_location(ast.Constant(self.context.parameters[node.id]), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        return node  # `actor.name` is a built-in, even beside a parameter called `actor`

    def visit_Call(self, node: ast.Call) -> ast.expr:
        node.args = [self.visit(each) for each in node.args]
        match node:
            case ast.Call(ast.Name("visited" | "visits" as name), [ast.Constant(str(id)) as first]):
                copies = self.context.copies_meant(id, self.context.recorder.entry)
                quoted = (ast.copy_location(ast.Constant(each), first) for each in copies)
                calls = [ast.copy_location(ast.Call(node.func, [e], []), node) for e in quoted]
                return _joined(calls, name)
        return node


def _joined(calls: list[ast.Call], name: str) -> ast.expr:
    """Join them by `or` or by `+`, in halves, so that a thousand do not nest deeply."""
    if len(calls) == 1:
        return calls[0]
    middle = len(calls) // 2
    left, right = _joined(calls[:middle], name), _joined(calls[middle:], name)
    if name == "visited":
        return ast.copy_location(ast.BoolOp(ast.Or(), [left, right]), left)
    return ast.copy_location(ast.BinOp(left, ast.Add(), right), left)
