"""Reads the expressions of SugarCube and Harlowe, which are near enough to share one grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gravelight.story.validation.expressions import LARGEST_NUMBER
from gravelight.story.vocabulary import Value

QUOTED = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_MOST_TOKENS = 120  # in one value, which bounds both its depth and its length
_TOKEN = re.compile(
    rf"{QUOTED}|\([A-Za-z][\w-]*:|\d*\.\d+|is\s+not\b|is\s+in\b|Math\.\w+|[$\w]+"
    r"|[=!]==?|[-+*/%<>]=|&&|\|\||\+\+|--|\S",
    re.DOTALL,
)
_SPELLINGS = {
    **dict.fromkeys(("is", "eq", "==="), "=="),
    **dict.fromkeys(("is not", "isnot", "neq", "!=="), "!="),
    **{"gt": ">", "gte": ">=", "lt": "<", "lte": "<=", "&&": "and", "||": "or", "!": "not"},
    "to": "=",
}
_LEVELS = (("or",), ("and",), (*COMPARISONS, "contains", "is in"), ("+", "-"), ("*", "/", "%"))
_BINDING = {op: level for level, ops in enumerate(_LEVELS, 1) for op in ops}
_WORDS: dict[str, Value] = {"true": True, "false": False, "null": False, "undefined": False}


class Unsupported(Exception):
    """Something cannot be carried over. The message tells the author why."""


@dataclass(frozen=True)
class Term:
    """A parsed expression.

    `op` is an operator, "value", "variable", "call", or "unread" with the reason as `value`.
    """

    op: str
    operands: tuple["Term", ...] = ()
    value: Value = ""

    def walk(self) -> Iterator["Term"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    @property
    def variables(self) -> set[str]:
        return {str(each.value) for each in self.walk() if each.op == "variable"}


PREVIOUS = Term("call", value="previous")  # the passage that the player came from


def constant(value: Value) -> Term:
    return Term("value", value=value)


def unquoted(token: str) -> str:
    return re.sub(r"\\(.)", lambda m: " " if m[1] in "nt" else m[1], token[1:-1], flags=re.DOTALL)


def read_terms(source: str) -> list[Term]:
    """Read values with commas between them. There is always at least one."""
    return [_term(tokens) for tokens in _split(source)] or [_term([])]


def read_term(source: str) -> Term:
    return _term(_tokens(source))


def read_assignments(source: str) -> Iterator[tuple[str, Term]]:
    """Read each variable and its new value. The name is empty if it is no plain variable."""
    for tokens in _split(source):
        if tokens[0] in ("++", "--"):
            tokens = [*tokens[1:], tokens[0]]
        if tokens[-2:-1] == ["into"]:
            tokens = [tokens[-1], "=", *tokens[:-2]]
        name, sign, *rest = [*tokens, ""] if len(tokens) == 1 else tokens
        old = Term("variable", value=name)
        if not _is_variable(name):
            yield "", _unread("only plain variables can be set")
        elif sign == "=":
            yield name, _term(rest, old)
        elif sign in ("++", "--") and not rest:
            yield name, Term(sign[0], (old, constant(1)))
        elif sign in ("+=", "-=", "*=", "/=", "%="):
            yield name, Term(sign[0], (old, _term(rest, old)))
        else:
            yield "", _unread("only plain variables can be set")


def _unread(why: str) -> Term:
    return Term("unread", value=why)


def _is_variable(token: str) -> bool:
    return len(token) > 1 and token[0] in "$_"


def _tokens(source: str) -> list[str]:
    found = (
        each if each[0] in "\"'" else " ".join(each.split()) for each in _TOKEN.findall(source)
    )
    return [_SPELLINGS.get(each, each) for each in found]


def _split(source: str) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    depth = 0
    for token in _tokens(source):
        depth += (token[0] in "([{") - (token in (")", "]", "}"))
        if token in (",", ";") and not depth:
            groups.append([])
        else:
            groups[-1].append(token)
    return [group for group in groups if group]


def _term(tokens: list[str], it: Term | None = None) -> Term:
    if len(tokens) > _MOST_TOKENS:
        return _unread("it is too long")
    reader = _Reader(tokens, it)
    try:
        term = reader.whole()
        reader.expect("")
    except Unsupported as error:
        return _unread(str(error))
    return term


class _Reader:
    def __init__(self, tokens: list[str], it: Term | None) -> None:
        self.tokens = tokens[::-1]
        self.it = it  # Harlowe's word for the variable being set, or the last one compared
        self.compared = ""

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def expect(self, token: str) -> None:
        if (found := self.take()) != token:
            raise _unexpected(found)

    def whole(self) -> Term:
        term = self.binary(1)
        if self.next != "?":
            return term
        self.take()
        first = self.whole()
        self.expect(":")
        return Term("?", (term, first, self.whole()))

    def binary(self, level: int) -> Term:
        # Harlowe lets a comparison borrow from the one before: "> 1 and < 5", "is 1 or 2".
        left = self.it if self.it and self.next in COMPARISONS else self.single()
        while _BINDING.get(self.next, 0) >= level:
            op = self.take()
            if op in COMPARISONS:
                self.it, self.compared = left if left.op == "variable" else None, op
            elif op == "and" and self.tokens[-2:-1] == ["="]:
                raise Unsupported("put a comma between two settings")
            right = self.binary(_BINDING[op] + 1)
            bare = right.op == "value" and not isinstance(right.value, bool)
            if op in ("and", "or") and bare and self.it and self.compared:
                right = Term(self.compared, (self.it, right))
            elif op == "or" and bare:  # JavaScript's way to give a default
                left = Term("?", (left, left, right))
                continue
            left = Term("contains", (right, left)) if op == "is in" else Term(op, (left, right))
        return left

    def single(self) -> Term:
        token = self.take()
        if token in ("not", "-"):
            operand = self.single()
            if token == "-" and operand.op == "value" and type(operand.value) is int:
                return constant(-operand.value)
            return Term("not" if token == "not" else "negative", (operand,))
        if token in ("def", "ndef"):
            defined = Term("defined", (self.single(),))
            return defined if token == "def" else Term("not", (defined,))
        if token == "(":
            inner = self.whole()
            self.expect(")")
            return inner
        if token.startswith("("):
            return self.call(token[1:-1])
        if len(token) > 1 and token[0] in "\"'":
            return constant(unquoted(token))
        if token.isdecimal() and len(token) < len(str(LARGEST_NUMBER)):
            return constant(int(token))
        if token in _WORDS:
            return constant(_WORDS[token])
        if _is_variable(token):
            return Term("variable", value=token)
        if token == "it" and self.it:
            return self.it
        if token in ("visits", "visit"):
            return Term("call", value="visited")
        if token[:1].isalpha() and self.next == "(":
            self.take()
            return self.call(token)
        raise _unexpected(token)

    def call(self, name: str) -> Term:
        arguments = []
        while self.next != ")":
            arguments.append(self.whole())
            if self.next != ")":
                self.expect(",")
        self.take()
        return Term("call", tuple(arguments), name.lower().replace("-", ""))


def _unexpected(token: str) -> Unsupported:
    if token in ("[", "{", ".", "'"):
        return Unsupported("there are no lists or objects here")
    if re.fullmatch(r"[\d.]+", token):
        return Unsupported("numbers here are whole, and of up to 15 digits")
    return Unsupported(f"'{token[:30]}' cannot be read here" if token else "it is unfinished")
