"""Writes Twine's expressions as ours, making plain the conversions that JavaScript hides."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gravelight.authoring.twee.terms import COMPARISONS, Term, Unsupported
from gravelight.authoring.twee.variables import Variables
from gravelight.core.dice import MOST_SIDES
from gravelight.core.prompts import LONGEST_ANSWER
from gravelight.story.sources.limits import MOST_NAMES
from gravelight.story.validation.expressions import LONGEST_EXPRESSION, TYPE_NAMES
from gravelight.story.vocabulary import Value

# How tightly each form binds, so that brackets go only where they are needed.
CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(8)
LONGEST = LONGEST_EXPRESSION // 2  # leaves room to join two
_NEVER_NEGATIVE = re.compile(r"\d+|(?:visits|count|roll)\([^()]*\)(?: \+ \d+)?")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@dataclass(frozen=True)
class Translation:
    text: str
    type: type
    binding: int = ATOM
    value: Value | None = None  # if it is a constant
    opposite: "Translation | None" = None

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def rolls(self) -> bool:
        return "roll('" in self.text


def literal(value: Value) -> Translation:
    if not isinstance(value, str):
        return Translation(str(value).lower(), type(value), value=value)
    # Text finds the end of a quotation without regard to backslashes, so a quote is spelt out.
    text = " ".join(value.replace("\\", "\\\\").split("\n"))
    text = f"'{text}'" if "'" not in text else '"' + text.replace('"', "\\x22") + '"'
    return Translation(text, str, value=value)


def negated(code: Translation) -> Translation:
    if code.value is not None:
        return literal(not code.value)
    return code.opposite or Translation(f"not {code.within(ATOM)}", bool, NOT, opposite=code)


def joined(word: str, codes: Sequence[Translation]) -> Translation:
    binding = AND if word == "and" else OR
    if len(codes) == 1:
        return codes[0]
    return Translation(f" {word} ".join(each.within(binding) for each in codes), bool, binding)


def compared(left: Translation, op: str, right: Translation) -> Translation:
    first, second = left.within(SUM), right.within(SUM)
    opposite = Translation(f"{first} {_OPPOSITES[op]} {second}", bool, COMPARISON)
    return Translation(f"{first} {op} {second}", bool, COMPARISON, opposite=opposite)


def either(test: Translation, then: Translation, otherwise: Translation) -> Translation:
    kind = then.type if then.value is None or then.value else otherwise.type
    if kind is tuple:
        raise Unsupported("a list cannot be chosen by a condition")
    first, second = converted(then, kind), converted(otherwise, kind)
    return Translation(f"{first.within(OR)} if {test.within(OR)} else {second.text}", kind, CHOICE)


def truth(code: Translation) -> Translation:
    if code.value is not None:
        return literal(bool(code.value))
    if code.type is tuple:
        raise Unsupported("a list is no condition")
    return code if code.type is bool else compared(code, "!=", literal(code.type()))


def converted(code: Translation, kind: type) -> Translation:
    if code.type is kind:
        return code
    if code.value is not None and not code.value:
        return literal(kind())
    if (code.type, kind) == (bool, int):
        return literal(1) if code.value else either(code, literal(1), literal(0))
    if (code.value, kind) == (1, bool):
        return literal(True)
    raise Unsupported(f"it has {TYPE_NAMES[code.type]} where {TYPE_NAMES[kind]} is needed")


class Translator:
    """Translates one passage's expressions. `doubts` gathers where the meaning has shifted."""

    def __init__(self, variables: Variables, ids: Mapping[str, str], here: str) -> None:
        self.variables = variables
        self.ids = ids
        self.here = here
        self.doubts: list[str] = []

    def code(self, term: Term) -> Translation:
        code = self._code(term)
        if len(code.text) > LONGEST:
            raise Unsupported("it is too long")
        return code

    def pieces(self, term: Term) -> list[Translation]:
        """Split text that is joined with '+' into pieces for a template."""
        if term.op == "+" and self.variables.guess(term) is str:
            return [piece for each in term.operands for piece in self.pieces(each)]
        code = literal(term.value) if term.op == "value" else self.code(term)
        if code.type is tuple:
            self.doubts.append("a list holds each name once here, and is shown as 'a, b and c'")
        return [code]

    def entry(self, list_name: str, term: Term) -> Translation:
        """Translate a name that is put in a list, taken from it or looked for in it."""
        code = self.code(term)
        if code.type is not str:
            raise Unsupported("a list here holds only text")
        names = self.variables.list_names.setdefault(list_name, [])
        if isinstance(name := code.value, str):
            if not re.fullmatch(r"[^\s{}*]+(?: [^\s{}*]+)*", name) or len(name) > LONGEST_ANSWER:
                raise Unsupported("a list here holds only short, plain names")
            if names is not None and name not in names:
                if len(names) >= MOST_NAMES:
                    raise Unsupported(f"a list here holds at most {MOST_NAMES:,} names")
                names.append(name)
        return code

    def number(self, term: Term) -> Translation:
        return converted(self.code(term), int)

    def _code(self, term: Term) -> Translation:
        match term.op, term.operands:
            case "value", _:
                return literal(term.value)
            case "variable", _:
                name = str(term.value)
                self.variables.check_is_plain(name)
                if name not in self.variables.assigned and " " not in name.partition(".")[0]:
                    if "." in name:
                        raise Unsupported(f"{name} is never set by anything that was carried over")
                    self.doubts.append(f"{name} is never set by anything that was carried over")
                return Translation(self.variables.name_of(name), self.variables.type_of(name))
            case "parameter", (argument,):
                return Translation(f"arg{term.value}", type(argument.value))
            case "list" | "object" | "style", _:
                raise Unsupported(f"this {term.op} cannot be used in this way here")
            case "length", (Term("variable", _, str(name)) as whole,) if self.is_list(name):
                self.doubts.append("a list holds each name once here, so a repeat is not counted")
                return Translation(f"count({self.code(whole).text})", int)
            case "length", _:
                raise Unsupported("only a list has a length here")
            case "not", (operand,):
                return negated(truth(self.code(operand)))
            case "defined", (operand,):
                self.doubts.append("a variable counts as defined unless it is 0, false or empty")
                return truth(self.code(operand))
            case "negative", (operand,):
                return Translation(f"-{self.number(operand).within(ATOM)}", int, PRODUCT)
            case (("and" | "or"), operands):
                tests = [truth(self.code(each)) for each in operands]
                decisive = literal(term.op == "or")
                open_tests = [each for each in tests if each.value is None]
                if decisive in tests or not open_tests:
                    return decisive if decisive in tests else negated(decisive)
                return joined(term.op, open_tests)
            case "?", (test, then, otherwise):
                return either(truth(self.code(test)), self.code(then), self.code(otherwise))
            case "contains", (Term("call", (), "history"), passage):
                return self.visited(passage, before=True)
            case "contains", (whole, part):
                return self.membership(whole, part)
            case "call", arguments:
                return self.call(str(term.value), arguments)
            case op, (left, right) if op in COMPARISONS:
                return self.comparison(self.code(left), op, self.code(right))
            case op, (left, right):
                if op == "/":
                    self.doubts.append("division rounds down here")
                return self.arithmetic(left, op, right)
        raise Unsupported(str(term.value))

    def is_list(self, name: str) -> bool:
        return self.variables.type_of(name) is tuple

    def membership(self, whole: Term, part: Term) -> Translation:
        if whole.op == "list" and not self.code(part).rolls:
            if not whole.operands:
                return literal(False)
            return self.code(Term("or", tuple(Term("==", (part, e)) for e in whole.operands)))
        within = self.code(whole)
        if within.type is tuple:
            sought = self.entry(str(whole.value), part)
        elif not within.type is (sought := self.code(part)).type is str:
            raise Unsupported("only a list or a text can contain something here")
        first, second = sought.within(SUM), within.within(SUM)
        opposite = Translation(f"{first} not in {second}", bool, COMPARISON)
        return Translation(f"{first} in {second}", bool, COMPARISON, opposite=opposite)

    def remainder(self, left: Translation, right: Translation) -> Translation:
        """Write JavaScript's %, whose result has the sign of its left side."""
        divisor = f"abs({right.text})" if right.value is None else right.text.lstrip("-")
        plain = Translation(f"{left.within(PRODUCT)} % {divisor}", int, PRODUCT)
        if _NEVER_NEGATIVE.fullmatch(left.text):
            return plain
        if left.rolls or right.rolls:
            raise Unsupported("this remainder would need its dice rolled twice")
        below = Translation(f"-(abs({left.text}) % {divisor})", int, PRODUCT)
        return either(compared(left, ">=", literal(0)), plain, below)

    def arithmetic(self, left: Term, op: str, right: Term) -> Translation:
        first, second = self.number(left), self.number(right)
        if op in "/%" and second.value == 0:
            raise Unsupported("it divides by zero")
        if op == "%":
            return self.remainder(first, second)
        binding = SUM if op in "+-" else PRODUCT
        return Translation(
            f"{first.within(binding)} {op} {second.within(binding + 1)}", int, binding
        )

    def comparison(self, left: Translation, op: str, right: Translation) -> Translation:
        if op not in ("==", "!="):
            return compared(converted(left, int), op, converted(right, int))
        if left.value is not None:
            left, right = right, left
        if left.value is not None and left.type is right.type:
            return literal((left.value == right.value) == (op == "=="))
        if tuple in (left.type, right.type):
            raise Unsupported("lists cannot be compared here")
        if {left.type, right.type} == {int, bool}:
            self.doubts.append("true and false equal 1 and 0 here, which in Twine they may not")
        if left.type is bool and right.value in (0, 1):
            return left if bool(right.value) == (op == "==") else negated(left)
        kind = int if {left.type, right.type} == {int, bool} else left.type
        return compared(converted(left, kind), op, converted(right, kind))

    def call(self, name: str, arguments: tuple[Term, ...]) -> Translation:
        match name, arguments:
            case "visited", ():
                return Translation(f"visits('{self.node(self.here)}')", int)
            case "visited", (Term("value", _, str(passage)),):
                return Translation(f"visits('{self.node(passage)}')", int)
            case "hasvisited", (_, *_):
                return joined("and", [self.visited(each) for each in arguments])
            case "random", (Term("value", _, int(high)),):
                return _roll(0, high)
            case "random", (Term("value", _, int(low)), Term("value", _, int(high))):
                return _roll(min(low, high), max(low, high))
            case "either", (only,):
                return self.code(only)
            case "either", (first, *rest):
                lot = compared(_roll(1, len(arguments)), "==", literal(1))
                return either(lot, self.code(first), self.call(name, tuple(rest)))
            case "cond", (_, _, _):
                return self.code(Term("?", arguments))
            case (("math.min" | "math.max" | "min" | "max"), (_, _, *_)) | (
                ("math.abs" | "abs"),
                (_,),
            ):
                numbers = ", ".join(self.number(each).text for each in arguments)
                return Translation(f"{name.removeprefix('math.')}({numbers})", int)
            case "math.clamp", (number, low, high):
                return self.call("min", (Term("call", (number, low), "max"), high))
            case (("math.floor" | "floor"), (Term("/", (left, right)),)):
                return self.arithmetic(left, "/", right)
        raise Unsupported(f"there is nothing here like this use of '{name}'")

    def visited(self, passage: Term, *, before: bool = False) -> Translation:
        if passage.op != "value":
            raise Unsupported("the passage is not named outright")
        id = self.node(str(passage.value))
        if before and passage.value == self.here:  # Harlowe's history lacks the present visit
            return compared(Translation(f"visits('{id}')", int), ">", literal(1))
        return Translation(f"visited('{id}')", bool)

    def node(self, passage: str) -> str:
        if passage not in self.ids:
            raise Unsupported(f"there is no scene '{passage}'")
        return self.ids[passage]


def _roll(low: int, high: int) -> Translation:
    sides, shift = high - low + 1, low - 1
    if sides == 1:
        return literal(low)
    if not 1 < sides <= MOST_SIDES:
        raise Unsupported(f"a die has at most {MOST_SIDES} sides")
    if not shift:
        return Translation(f"roll('1d{sides}')", int)
    return Translation(f"roll('1d{sides}') {'+' if shift > 0 else '-'} {abs(shift)}", int, SUM)
