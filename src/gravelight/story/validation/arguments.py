"""Puts the values of a node's or a routine's parameters into its expressions."""

import ast
from collections.abc import Mapping

from gravelight.story.vocabulary import Value


def with_arguments(tree: ast.expr, arguments: Mapping[str, Value]) -> ast.expr:
    """Replace each parameter's name by its value."""
    changed: ast.expr = _Replacer(arguments).visit(tree)
    return changed


class _Replacer(ast.NodeTransformer):
    def __init__(self, arguments: Mapping[str, Value]) -> None:
        self.arguments = arguments

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.arguments:
            return node
        return ast.copy_location(ast.Constant(self.arguments[node.id]), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        return node  # `actor.name` is a built-in, even beside a parameter called `actor`

    def visit_Call(self, node: ast.Call) -> ast.expr:
        node.args = [self.visit(each) for each in node.args]
        return node
