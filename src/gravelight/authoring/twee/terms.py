"""An expression from a Twine story, whatever its story format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from gravelight.story.vocabulary import Value

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Unsupported(Exception):
    """Something cannot be carried over. The message tells the author why."""


@dataclass(frozen=True)
class Term:
    """A parsed expression.

    `op` is an operator, "value", "variable", "call", "list", "object" (whose operands are keys and
    values in turn), or "unread" with the reason as `value`. A field of an object is a variable of
    its own, named like "$cat.lives".
    """

    op: str
    operands: tuple["Term", ...] = ()
    value: Value = ""

    def walk(self) -> Iterator["Term"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def rewritten(self, change: Callable[["Term"], "Term"]) -> "Term":
        """Apply `change` to every term within this one, and then to this one."""
        return change(replace(self, operands=tuple(e.rewritten(change) for e in self.operands)))

    @property
    def variables(self) -> set[str]:
        return {str(each.value) for each in self.walk() if each.op == "variable"}


PREVIOUS = Term("call", value="previous")  # the passage that the player came from
UNDO = Term("call", value="undo")  # the same, as things stood then
NOWHERE = Term("call", value="nowhere")  # where Twine would show an error for want of a passage
STYLE = Term("style")  # one of Harlowe's changers that alters only how words look


def constant(value: Value) -> Term:
    return Term("value", value=value)


def variable(name: str) -> Term:
    return Term("variable", value=name)


def unread(why: str) -> Term:
    return Term("unread", value=why)


def negation(term: Term) -> Term:
    return Term("not", (term,))
