"""Gives each of Twine's variables a name and one type."""

import keyword
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, count

from anyascii import anyascii

from gravelight.authoring.twee.parts import Ask, Assign, Part, terms_in, walk
from gravelight.authoring.twee.terms import COMPARISONS, STYLE, Term, Unsupported
from gravelight.story.vocabulary import Value

_TRUTHS = (*COMPARISONS, "and", "or", "not", "contains", "defined")
_LONGEST_NAME = 40
_WORDS = ("true", "false")
_KINDS = {"list": tuple, "typed": str, "object": None, "style": None}
_NUMBERS = ("random", "visited", "min", "max", "abs", "clamp")
_TYPED = Term("typed")  # whatever the player types
_PARAMETER = re.compile(r"arg\d+")  # what a widget's parameters are called


def unused(name: str, taken: Collection[str], joiner: str) -> str:
    numbers = chain(range(2, 100), count(len(taken)))  # not to count through thousands of twins
    numbered = (f"{name}{joiner}{number}" for number in numbers)
    return name if name not in taken else next(each for each in numbered if each not in taken)


def _owners(name: str) -> list[str]:
    return [name[: dot.start()] for dot in re.finditer(r"\.", name)]


class Variables:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.first_values: dict[str, Value] = {}  # by the name that it has here
        self.names: dict[str, str] = {}
        self.types: dict[str, type] = {}
        self.assigned: dict[str, list[Term]] = defaultdict(list)
        # The names that each list is given or tested for; None if one is known only in play.
        self.list_names: dict[str, list[str] | None] = {}
        for part in walk(parts):
            if isinstance(part, Assign):
                self.assigned[part.name].append(_TYPED if isinstance(part, Ask) else part.term)
        self.mentioned = {*self.assigned, *(name for e in terms_in(parts) for name in e.variables)}
        self.fields: dict[str, list[str]] = defaultdict(list)  # of each object, at any depth
        for name in sorted(self.mentioned):
            for owner in _owners(name):
                self.fields[owner] += [name] if name in self.assigned else []
        for _ in range(3):  # one variable can take its type from another
            for name, terms in self.assigned.items():
                if kind := self._common_type(terms):
                    self.types[name] = kind
        for term in (each for whole in terms_in(parts) for each in whole.walk()):
            if term.op in COMPARISONS:
                for one, other in (term.operands, term.operands[::-1]):
                    if one.op == "variable" and (kind := self.guess(other)):
                        self.types.setdefault(str(one.value), kind)

    def type_of(self, twine_name: str) -> type:
        return self.types.get(twine_name, int)

    def check_is_plain(self, name: str) -> None:
        """Refuse a whole object, and a part of anything that is not an object."""
        if self.fields.get(name) and name not in self.types:
            raise Unsupported(f"{name} is an object, of which only single fields are carried over")
        if any(self.types.get(owner) in (str, tuple) for owner in _owners(name)):
            raise Unsupported(
                f"{name} is a part of a list or text, which cannot be picked out here"
            )

    def possible_values(self, name: str) -> list[Value]:
        """List all that a variable is ever set to, or nothing if some value is worked out."""
        terms = [
            each
            for term in self.assigned.get(name, ())
            for each in (term.operands if term.value == "either" and term.operands else [term])
        ]
        is_fixed = all(each.op == "value" for each in terms)
        return list(dict.fromkeys(each.value for each in terms)) if is_fixed else []

    def is_style(self, term: Term) -> bool:
        return set(self.assigned.get(str(term.value), ())) == {STYLE}

    def is_ever_a_truth(self, term: Term) -> bool:
        return bool in map(self.guess, self.assigned.get(str(term.value), ()))

    def name_of(self, twine_name: str) -> str:
        if twine_name not in self.names:
            self.names[twine_name] = self.declare(twine_name, self.type_of(twine_name)())
        return self.names[twine_name]

    def declare(self, wish: str, first_value: Value) -> str:
        name = re.sub(r"[^A-Za-z0-9]+", "_", anyascii(wish))[:_LONGEST_NAME].strip("_") or "value"
        is_taken = keyword.iskeyword(name) or name in _WORDS or _PARAMETER.fullmatch(name)
        if is_taken or name[0].isdigit():
            name = f"the_{name}"
        name = unused(name, self.first_values, "_")
        self.first_values[name] = first_value
        return name

    def declarations(self) -> dict[str, object]:
        """Return [vars]. A list has `of`, since it may be tested for a name never added."""
        declared: dict[str, object] = dict(self.first_values)
        for twine_name, names in self.list_names.items():
            if names and (name := self.names.get(twine_name)):
                declared[name] = {"value": declared[name], "of": names}
        return declared

    def guess(self, term: Term) -> type | None:
        if term.op == "value":
            return type(term.value)
        if term.op == "variable":
            return self.types.get(str(term.value))
        if term.op in _TRUTHS or term.value == "hasvisited":
            return bool
        if term.op in _KINDS:
            return _KINDS[term.op]
        if term.op in ("+", "-"):
            kinds = set(map(self.guess, term.operands))
            return tuple if tuple in kinds else str if str in kinds and term.op == "+" else int
        if term.op in ("?", "parameter") or term.value in ("either", "cond"):
            return self.guess(term.operands[-1]) if term.operands else None
        known = term.op != "call" or str(term.value).removeprefix("math.") in _NUMBERS
        return int if known and term.op != "unread" else None

    def _common_type(self, terms: list[Term]) -> type | None:
        # Authors write 0, false or "" for "nothing yet", whatever the variable will hold.
        telling = [each for each in terms if each.op != "value" or each.value]
        kinds = [*filter(None, map(self.guess, telling))] or [*filter(None, map(self.guess, terms))]
        if not kinds:
            return None
        return int if kinds[0] is bool and int in kinds else kinds[0]
