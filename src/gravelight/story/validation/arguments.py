"""Checks `params` and `with`, and puts the parameters' values into expressions."""

import ast
import json
import keyword
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, cast

from gravelight.core.matching import suggestion
from gravelight.story.codes import Code
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.strings import strings_in, values_in
from gravelight.story.validation.syntax_trees import balanced
from gravelight.story.vocabulary import Context

_KINDS = {int: "a whole number", bool: "true or false", str: "text in quotes"}
LINKS_WITH_VALUES = {"visit": "nodes", "call": "routines"}

Mistake = tuple[KeyPath, str, Code]


def in_toml(value: object) -> str:
    """Write a plain value as a file has it, for a message. Any other is left as dots."""
    return json.dumps(value, ensure_ascii=False) if type(value) in _KINDS else "..."


def wrong_parameters(table: Mapping[str, Any], context: Context) -> Iterator[Mistake]:
    """Check the `params` of a node or a routine."""
    if type(table.get("params", {})) is not dict:
        example = ", ".join(f'{name} = "..."' for name in misdeclared(table) or ["name"])
        message = f"each parameter needs a default; write params = {{ {example} }}"
        yield ("params",), message, "wrong-type"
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


def misdeclared(table: object) -> list[str]:
    """List the parameters that a node or a routine names without giving them defaults."""
    params = table.get("params") if isinstance(table, dict) else None
    written = strings_in(None if isinstance(params, dict) else params)
    return [name for _, text in written for name in re.findall(r"\w+", text)]


def undeclared(written: Mapping[str, Any]) -> Iterator[str]:
    """Yield the names that a `with` gives to a node or a routine that has no `params` at all."""
    for _, step in values_in(written):
        if isinstance(step, dict) and isinstance(step.get("with"), dict):
            for key, section in LINKS_WITH_VALUES.items():
                target = written[section].get(step[key]) if type(step.get(key)) is str else None
                if isinstance(target, dict) and "params" not in target:
                    yield from step["with"]


def wrong_arguments(passed: Any, section: str, id: Any, context: Context) -> Iterator[Mistake]:
    """Check a step's `with` against the `params` of what it leads to."""
    if passed is not None and type(passed) is not dict:
        name = next(iter(context.raw(section, id, "params")), "name")
        message = f"'with' names each value; write with = {{ {name} = ... }}"
        yield ("with",), message, "wrong-type"
    if type(passed) is not dict or not (target := context.raw(section, id)):
        return
    if type(params := target.get("params")) is not dict:
        if params is not None:  # which is reported where it is written
            return
        pairs = ", ".join(f"{name} = {in_toml(each)}" for name, each in passed.items())
        message = (
            f"this {section[:-1]} takes no values; give it each with a default, "
            f"under [{section}.{id}]: params = {{ {pairs or 'name = ...'} }}"
        )
        yield ("with",), message, "unknown-key"
        return
    for name, value in passed.items():
        if name not in params:
            message = f"this {section[:-1]} has no parameter '{name}'{suggestion(name, params)}"
            yield ("with", name), message, "unknown-key"
        elif type(value) is not (wanted := type(params[name])) and wanted in _KINDS:
            message = f"'{name}' must be {_KINDS[wanted]}, as its default is"
            if isinstance(value, str) and re.fullmatch(r"-?\d+|true|false", value):
                message += "; take away the quotes"
            elif isinstance(value, str):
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
    if name in keys_under("with", context):
        return f"; to take it from a 'with', give it a default here: params = {{ {name} = ... }}"
    return ""


def keys_under(key: str, context: Context) -> Collection[str]:
    """Return the keys of every table in the adventure that is the value of `key`."""
    if (keys_under, key) not in context.compiled:
        paths = (path for path, _ in values_in(context.written))
        context.compiled[keys_under, key] = {p[-1] for p in paths if p[2:][-2:-1] == (key,)}
    found: Collection[str] = context.compiled[keys_under, key]
    return found


def with_arguments(tree: ast.expr, source: str, context: Context) -> tuple[ast.expr, str]:
    """Replace each parameter by its value, and count the visits to a node's copies as its own.

    Return the tree, and the line that it was read from with the same changes.
    """
    holder = ast.Expression(tree)
    waiting: list[ast.AST] = [holder]  # a long sum would overflow a NodeTransformer
    changes: list[ast.expr] = []

    def swapped(node: Any) -> Any:
        if new := _replacement(node, context):
            changes.append(ast.copy_location(new, node))
        elif isinstance(node, ast.expr) and not isinstance(node, ast.Attribute):
            waiting.append(node)  # `actor.name` is a built-in, even beside a parameter `actor`
        return new or node

    for parent in waiting:
        for key, old in ast.iter_fields(parent):
            if key != "func":
                setattr(parent, key, [*map(swapped, old)] if type(old) is list else swapped(old))
    line = bytearray(source.encode())  # `ast` counts in bytes
    for new in sorted(changes, key=lambda each: -each.col_offset):
        text = (
            ast.unparse(new)
            if isinstance(new, ast.Constant | ast.Call)
            else f"({ast.unparse(new)})"
        )
        line[new.col_offset : new.end_col_offset] = text.encode()
    return holder.body, line.decode()


def _replacement(node: object, context: Context) -> ast.expr | None:
    match node:
        case ast.Name(name) if name in context.parameters:
            return ast.Constant(cast(Any, context.parameters[name]))
        case ast.Call(ast.Name("visited" | "visits" as name) as function, [first], []):
            meant = _replacement(first, context) or first
            if isinstance(meant, ast.Constant) and isinstance(meant.value, str):
                copies = context.copies_meant(meant.value, context.recorder.entry)
                quoted = (ast.copy_location(ast.Constant(each), first) for each in copies)
                calls: list[ast.expr] = [
                    ast.copy_location(ast.Call(function, [e], []), node) for e in quoted
                ]
                return balanced(_either if name == "visited" else _sum, calls)
    return None


def _either(left: ast.expr, right: ast.expr) -> ast.expr:
    return ast.copy_location(ast.BoolOp(ast.Or(), [left, right]), left)


def _sum(left: ast.expr, right: ast.expr) -> ast.expr:
    return ast.copy_location(ast.BinOp(left, ast.Add(), right), left)
