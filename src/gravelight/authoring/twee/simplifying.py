"""Rewrites what depends on a variable's type or history, once the whole story has been read."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from operator import eq, ge, gt, le, lt, ne

from gravelight.authoring.twee.contents import Contents
from gravelight.authoring.twee.jumps import by_name
from gravelight.authoring.twee.parts import (
    Assign,
    If,
    Jump,
    Leftover,
    Part,
    Print,
    flag,
    rewritten,
    terms_in,
    walk,
    with_terms,
)
from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.sugarcube import choice_flag
from gravelight.authoring.twee.terms import (
    COMPARISONS,
    STYLE,
    Term,
    constant,
    negation,
    unread,
    variable,
)
from gravelight.authoring.twee.variables import Variables
from gravelight.story.reachability import reachable, reverse

_COMPARE: dict[str, Callable[[int, int], bool]] = dict(
    zip(COMPARISONS, (eq, ne, lt, le, gt, ge), strict=True)
)


def simplify(contents: Contents) -> None:
    variables = Variables(contents.everything)
    contents.rewrite(
        lambda parts: rewritten(parts, lambda part: _by_type(part, variables, contents.scenes))
    )
    _forget_needless_choices(contents)
    for passage, parts in contents.scenes.values():
        # Twine forgets a temporary variable between passages.
        temporary = (name for name in _read_before_set(parts) if name[0] == "_")
        parts[:0] = [_emptied(passage.header, e) for e in temporary if e in variables.assigned]
    _tell_unset_from_empty(contents)


def _emptied(spot: Spot, name: str) -> Assign:
    return Assign(spot, name, constant(0))  # which is converted to the variable's type


def _by_type(part: Part, variables: Variables, passages: Collection[str]) -> list[Part]:
    match part:
        case Jump():
            return by_name(part, variables, passages)
        case Assign(spot, name, Term("object", fields)):
            given = {f"{name}.{key.value}" for key in fields[::2]}
            others = (each for each in variables.fields[name] if each not in given)
            return [_emptied(spot, each) for each in others]
        case Assign(spot, _, term) if term == STYLE:
            return [Leftover(spot, "this styling is left out", is_inert=True)]
        case If(spot, Term("attached", (value,)), then, otherwise):
            kind = variables.guess(value)
            if variables.is_style(value):
                return then
            if kind in (int, str, tuple) and not otherwise and not variables.is_ever_a_truth(value):
                return [Print(spot, value), *then]
            part.test = value if kind else unread(f"{spot.source} may be a condition")
    return [part]


def _forget_needless_choices(contents: Contents) -> None:
    """Do not record that a <<choice>> was taken, if play never comes back to its passage."""
    jumps = (each for each in walk(contents.everything) if isinstance(each, Jump))
    if any(each.target.op != "value" for each in jumps):  # a link back can lead anywhere
        return
    for name in _before_any_loop(_targets(contents)) & contents.scenes.keys():
        taken = choice_flag(name)

        def unrecorded(part: Part, taken: str = taken) -> list[Part]:
            if isinstance(part, If) and part.test == negation(variable(taken)):
                return part.then
            return [] if isinstance(part, Assign) and part.name == taken else [part]

        parts = contents.scenes[name][1]
        if any(taken in each.variables for each in terms_in(parts)):
            parts[:] = rewritten(parts, unrecorded)


def _before_any_loop(targets: dict[str, list[str]]) -> set[str]:
    order = TopologicalSorter(reverse(targets))
    with suppress(CycleError):  # it still sorts all that no loop leads to
        order.prepare()
    found: set[str] = set()
    while ready := order.get_ready():
        order.done(*ready)
        found.update(ready)
    return found


def _targets(contents: Contents) -> dict[str, list[str]]:
    return {
        name: [str(each.target.value) for each in walk(parts) if isinstance(each, Jump)]
        for name, (_, parts) in contents.scenes.items()
    }


def _read_before_set(parts: list[Part]) -> list[str]:
    """List the variables that the parts may read before they have surely set them."""
    found: set[str] = set()
    given: set[str] = set()
    for part in parts:
        if isinstance(part, If):
            inside = [*part.test.variables, *_read_before_set(part.then)]
            found |= {*inside, *_read_before_set(part.otherwise)} - given
        else:
            found |= {name for term in terms_in([part]) for name in term.variables} - given
        if isinstance(part, Assign):
            given.add(part.name)
    return sorted(found)


def _tell_unset_from_empty(contents: Contents) -> None:
    """Add a flag for each variable that may be compared before it is set.

    In Twine such a variable is not equal to false, and the first value that it has here would be.
    """
    is_zero = contents.format.reader.grammar.is_harlowe

    def misread(term: Term) -> str:
        match term:
            case Term(op, (Term("variable", _, str(name)), Term("value", _, value))):
                if op in _COMPARE and name[0] == "$" and not (is_zero and type(value) is int):
                    number = value if isinstance(value, int) else int(bool(value))
                    return name if _COMPARE[op](0, number) != (op == "!=") else ""
        return ""

    compared_in = defaultdict(set)
    for name, (_, parts) in contents.scenes.items():
        misreadings = {misread(each) for term in terms_in(parts) for each in term.walk()}
        for each in misreadings.intersection(_read_before_set(parts)):
            compared_in[each].add(name)
    flagged = _unset_in(compared_in, contents)

    def guarded(term: Term) -> Term:
        if misread(term) not in flagged:
            return term
        is_set = variable(_flag_of(misread(term)))
        return (
            Term("or", (negation(is_set), term)) if term.op == "!=" else Term("and", (is_set, term))
        )

    def marked(part: Part) -> list[Part]:
        if isinstance(part, Assign) and part.name in flagged:
            return [part, flag(part.spot, _flag_of(part.name), to=True)]
        return [part]

    if flagged:
        contents.rewrite(lambda parts: rewritten(with_terms(parts, guarded), marked))


def _flag_of(name: str) -> str:
    return f"{name} is set".replace(".", " ")


def _unset_in(wanted: dict[str, set[str]], contents: Contents) -> set[str]:
    """Find the variables that can still be unset on arrival in one of their passages."""
    pages = {name: parts for name, (_, parts) in contents.scenes.items()}
    targets = _targets(contents)
    sets = {name: {e.name for e in parts if isinstance(e, Assign)} for name, parts in pages.items()}
    at_first = {each.name for each in contents.setup if isinstance(each, Assign)}
    return {
        each
        for each in wanted.keys() - at_first
        if wanted[each].intersection(
            reachable({n: targets[n] for n in pages if each not in sets[n]}, [contents.start])
        )
    }
