"""Reads the expressions of the story formats, which are near enough to share one grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gravelight.authoring.twee.terms import (
    COMPARISONS,
    PREVIOUS,
    STYLE,
    Term,
    Unsupported,
    constant,
    negation,
    unread,
    variable,
)
from gravelight.story.validation.expressions import LARGEST_NUMBER
from gravelight.story.vocabulary import Value

QUOTED = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
# Harlowe's macros that change only how a hook looks, without their hyphens.
STYLES = re.compile(
    r"text(?:style|colou?r|size|rotate[xyz]?|indent)|colou?r|size|font|css|align|bg|background"
    r"|opacity|(?:transition|t8n|border|b4r)\w*|(?:hover|char|line|link)style|cornerradius"
    r"|(?:float)?box|button|collapse"
)

_QUOTES = "\"'"
_MOST_TOKENS = 120  # in one value, which bounds both its depth and its length
_TOKEN = re.compile(
    rf"""(?<=[\w)])'s\b|{QUOTED}|\([A-Za-z][\w-]*:|\d*\.\d+|is\s+(?:not\s+in|not|in)\b"""
    r"|does\s+not\s+contain\b|Math\.\w+|[$\w]+|[=!]==?|[-+*/%<>]=|&&|\|\||\+\+|--|\S",
    re.DOTALL,
)
_SPELLINGS = {
    **dict.fromkeys(("is", "eq", "==="), "=="),
    **dict.fromkeys(("is not", "isnot", "neq", "!=="), "!="),
    **{"gt": ">", "gte": ">=", "lt": "<", "lte": "<=", "&&": "and", "||": "or", "!": "not"},
    **{"to": "=", "'s": "."},
}
_MEMBERSHIP = ("contains", "does not contain", "is in", "is not in")
_LEVELS = (("or",), ("and",), (*COMPARISONS, *_MEMBERSHIP), ("+", "-"), ("*", "/", "%"))
_BINDING = {op: level for level, ops in enumerate(_LEVELS, 1) for op in ops}
_WORDS: dict[str, Value] = {"true": True, "false": False, "null": False, "undefined": False}
_CHANGES = {"push": "+", "pushUnique": "+", "delete": "-", "deleteAll": "-"}
_ESCAPE = re.compile(r"\\(x[0-7][\da-fA-F]|.)", re.DOTALL)


@dataclass(frozen=True)
class Grammar:
    """Reads one story format's expressions. With no flag set, they are SugarCube's."""

    is_harlowe: bool = False  # "and" binds no tighter than "or", and there is "it"
    has_bare_names: bool = False  # a variable has no "$"

    def term(self, source: str) -> Term:
        return self._term(self._tokens(source))

    def terms(self, source: str) -> list[Term]:
        """Read values with commas between them. There is always at least one."""
        return [self._term(each) for each in _split(self._tokens(source))] or [self._term([])]

    def assignments(self, source: str) -> Iterator[tuple[str, Term]]:
        """Read each variable and its new value. The name is empty if no variable is set."""
        for tokens in _split(self._tokens(source)):
            if tokens[0] in ("++", "--"):
                tokens = [*tokens[1:], tokens[0]]
            if tokens[-2:-1] == ["into"]:
                tokens = [tokens[-1], "=", *tokens[:-2]]
            if _is_variable(tokens[0]):
                yield from _with_fields(tokens[0], self._new_value(variable(tokens[0]), tokens[1:]))
            else:
                yield "", unread("only variables can be set")

    def _new_value(self, old: Term, tokens: list[str]) -> Term:
        match tokens:
            case ["=", *rest]:
                return self._term(rest, old)
            case [("++" | "--") as sign]:
                return Term(sign[0], (old, constant(1)))
            case [("+=" | "-=" | "*=" | "/=" | "%=") as sign, *rest]:
                return Term(sign[0], (old, self._term(rest, old)))
            case [".", method, "(", *rest, ")"] if method in _CHANGES:
                return Term(_CHANGES[method], (old, self._term(["[", *rest, "]"])))
        return unread(f"this change to {old.value} cannot be read")

    def _term(self, tokens: list[str], it: Term | None = None) -> Term:
        is_literal = tokens[:1] in (["["], ["{"], ["(a:"], ["(dm:"])  # long, but seldom deep
        if len(tokens) > _MOST_TOKENS * (5 if is_literal else 1):
            return unread("it is too long")
        reader = _Reader(tokens, it, is_harlowe=self.is_harlowe)
        try:
            term = reader.whole()
            reader.expect("")
        except Unsupported as error:
            return unread(str(error))
        is_long = any(_depth(each) > _MOST_TOKENS // 2 for each in term.operands)
        return unread("it is too long") if is_long else term

    def _tokens(self, source: str) -> list[str]:
        found = [e if e[0] in "\"'" else " ".join(e.split()) for e in _TOKEN.findall(source)]
        tokens: list[str] = []
        for token, following in zip(found, [*found[1:], ""], strict=False):
            is_name = token.isidentifier() and following != "(" and tokens[-1:] != ["."]
            if is_name and self.has_bare_names and token not in _WORDS and token[0] != "_":
                tokens.append(f"${token}")
            elif token == "setup":  # where SugarCube's authors keep constants
                tokens.append("$setup")
            else:
                tokens.append(token if tokens[-1:] == ["."] else _SPELLINGS.get(token, token))
            if following != "(":
                _join_field(tokens)
        return tokens


def _join_field(tokens: list[str]) -> None:
    """Make one token of a variable and a field of it, if that is what the tokens end with."""
    match tokens[-4:]:
        case [*_, owner, ".", field] if _is_variable(owner) and field != "length":
            size = 3
        case [owner, "[", field, "]"] if _is_variable(owner) and not field.isidentifier():
            size = 4
        case _:
            return
    if re.fullmatch(rf"[^\W_]\w*|{QUOTED}", field):
        tokens[-size:] = [f"{owner}.{_unquoted(field) if field[0] in _QUOTES else field}"]


def _depth(term: Term) -> int:
    depth, level = 0, [term]
    while level:
        depth, level = depth + 1, [operand for each in level for operand in each.operands]
    return depth


def _with_fields(name: str, term: Term) -> Iterator[tuple[str, Term]]:
    yield name, term
    if term.op == "object":
        for key, value in zip(term.operands[::2], term.operands[1::2], strict=True):
            yield from _with_fields(f"{name}.{key.value}", value)


def _unquoted(token: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        letter = chr(int(escape[1][1:], 16)) if escape[1][1:] else escape[1]
        return " " if escape[1] in "nt" or not letter.isprintable() else letter

    return _ESCAPE.sub(meaning, token[1:-1])


def _is_variable(token: str) -> bool:
    return len(token) > 1 and token[0] in "$_"


def _nesting(token: str) -> int:
    return (token[0] in "([{") - (token in (")", "]", "}"))


def _split(tokens: list[str]) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += _nesting(token)
        if token in (",", ";") and not depth:
            groups.append([])
        else:
            groups[-1].append(token)
    return [group for group in groups if group]


class _Reader:
    def __init__(self, tokens: list[str], it: Term | None, *, is_harlowe: bool) -> None:
        self.tokens = tokens[::-1]
        self.is_harlowe = is_harlowe
        self.binding = _BINDING | {"and": _BINDING["or"]} if is_harlowe else _BINDING
        self.it = it if is_harlowe else None  # the variable being set, or the last one compared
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
        while self.binding.get(self.next, 0) >= level:
            op = self.take()
            if op in ("==", "!=") and self.next in ("undefined", "null"):
                self.take()
                left = (
                    Term("defined", (left,)) if op == "!=" else negation(Term("defined", (left,)))
                )
                continue
            if self.is_harlowe and op in (*COMPARISONS, *_MEMBERSHIP):
                self.it, self.compared = left, op
            elif op == "and" and self.tokens[-2:-1] == ["="]:
                raise Unsupported("put a comma between two settings")
            right = self.binary(self.binding[op] + 1)
            bare = right.op == "value" and not isinstance(right.value, bool)
            if op in ("and", "or") and bare and self.it and self.compared:
                right = _operation(self.it, self.compared, right)
            elif op == "or" and bare and left.op == "variable":  # JavaScript's default value
                left = Term("?", (left, left, right))
                continue
            left = _operation(left, op, right)
        return left

    def single(self) -> Term:
        if self.next not in ("not", "-", "def", "ndef"):
            return self.with_members(self.atom())
        token, operand = self.take(), self.single()
        if token.endswith("def"):
            defined = Term("defined", (operand,))
            return defined if token == "def" else negation(defined)
        if token == "-" and operand.op == "value" and type(operand.value) is int:
            return constant(-operand.value)
        return Term("not" if token == "not" else "negative", (operand,))

    def atom(self) -> Term:
        token = self.take()
        if token == "(":
            inner = self.whole()
            self.expect(")")
            return inner
        if token == "[":
            return Term("list", self.values("]"))
        if token == "{":
            return self.fields()
        if token.startswith("("):
            return self.call(token[1:-1])
        if len(token) > 1 and token[0] in _QUOTES:
            return constant(_unquoted(token))
        if token.isdecimal() and len(token) < len(str(LARGEST_NUMBER)):
            return constant(int(token))
        if token in _WORDS:
            return constant(_WORDS[token])
        if _is_variable(token):
            return variable(token)
        if token == "it" and self.it:
            return self.it
        if token in ("visits", "visit"):
            return Term("call", value="visited")
        if token in ("length", "last") and self.next == "of":
            self.take()
            return _member(self.single(), token)
        if token[:1].isalpha() and self.next == "(":
            self.take()
            return self.call(token)
        raise _unexpected(token)

    def with_members(self, term: Term) -> Term:
        while self.next == ".":
            _, name = self.take(), self.take()
            if name in ("includes", "contains", "includesAll", "includesAny"):
                self.expect("(")
                tests = tuple(Term("contains", (term, each)) for each in self.values(")"))
                if len(tests) != 1 and not (tests and name.endswith(("All", "Any"))):
                    raise _unexpected(name)
                term = Term("or" if name.endswith("Any") else "and", tests)
            else:
                term = _member(term, name)
        return term

    def values(self, closing: str) -> tuple[Term, ...]:
        values = []
        while self.next != closing:
            values.append(self.whole())
            if self.next != closing:
                self.expect(",")
        self.take()
        return tuple(values)

    def fields(self) -> Term:
        pairs: list[Term] = []
        while (key := self.take()) != "}":
            self.expect(":")
            pairs += (
                constant(_unquoted(key) if key[0] in _QUOTES else key.lstrip("$")),
                self.whole(),
            )
            if self.next != "}":
                self.expect(",")
        return Term("object", tuple(pairs))

    def call(self, written: str) -> Term:
        name = re.sub("[-_]", "", written.lower())
        if self.is_harlowe and STYLES.fullmatch(name):
            depth = 1
            while depth and self.next:
                depth += _nesting(self.take())
            return STYLE
        arguments = self.values(")")
        if name in ("a", "array", "ds", "dataset"):
            return Term("list", arguments)
        has_keys = len(arguments) % 2 == 0 and all(each.op == "value" for each in arguments[::2])
        if name in ("dm", "datamap") and has_keys:
            return Term("object", arguments)
        if name == "visited" and self.is_harlowe:
            name = "hasvisited"
        return Term("call", arguments, name)


def _operation(left: Term, op: str, right: Term) -> Term:
    if op not in _MEMBERSHIP:
        return STYLE if left == right == STYLE else Term(op, (left, right))
    test = Term("contains", (right, left) if op.endswith(" in") else (left, right))
    return negation(test) if " not " in op else test


def _member(term: Term, name: str) -> Term:
    if name == "length":
        return Term("length", (term,))
    if (term, name) == (Term("call", value="history"), "last"):
        return PREVIOUS
    if (term, name) == (Term("call", value="passage"), "name"):
        return term
    if (term, name) == (Term("call", value="passage"), "tags"):
        return Term("call", value="tags")
    raise _unexpected(name)


def _unexpected(token: str) -> Unsupported:
    if token == "[":
        return Unsupported("nothing here is looked up by a position or a changing key")
    if re.fullmatch(r"[\d.]+", token):
        return Unsupported("numbers here are whole, and of up to 15 digits")
    return Unsupported(f"'{token[:30]}' cannot be read here" if token else "it is unfinished")
