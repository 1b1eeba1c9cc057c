"""Walks long expressions without recursing once for each operator in them."""

import ast
from collections.abc import Callable, Container, Sequence
from typing import TypeVar

T = TypeVar("T")


def flattened(
    node: ast.expr, operators: Container[type]
) -> tuple[ast.expr, list[tuple[type, ast.expr]]]:
    """Split `a + b - c` into `a`, and each operator with its operand, in the order they apply."""
    rest: list[tuple[type, ast.expr]] = []
    while isinstance(node, ast.BinOp) and type(node.op) in operators:
        rest.append((type(node.op), node.right))
        node = node.left
    return node, rest[::-1]


def balanced(join: Callable[[T, T], T], parts: Sequence[T]) -> T:
    """Join the parts in order, as a tree that is as shallow as can be."""
    if len(parts) == 1:
        return parts[0]
    half = (len(parts) + 1) // 2
    return join(balanced(join, parts[:half]), balanced(join, parts[half:]))


def unparsed(node: ast.expr, source: str) -> str:
    """Write a part of `source` in a standard spelling, or as it stands if it is too long to."""
    try:
        return ast.unparse(node)
    except RecursionError:
        return ast.get_source_segment(source, node) or source
