"""Rewrites Twine's jumps as ours, each of which names a node and leaves at once."""

from collections.abc import Collection
from itertools import groupby

from gravelight.authoring.twee.parts import (
    Assign,
    If,
    Jump,
    Leftover,
    Link,
    Part,
    Words,
    rewritten,
    runs_any,
    walk,
)
from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.terms import NOWHERE, Term, constant, unread, variable
from gravelight.authoring.twee.variables import Variables

_NO_SPOT = Spot("", 0)
_CHOSEN = "_jump"  # the number of the latest <<goto>> to have run, or 0
HAS_NOT_JUMPED = Term("==", (variable(_CHOSEN), constant(0)))
_OVERRIDDEN = (
    "a later <<goto>> can override this one; SugarCube then runs this passage's code on the way, "
    "and the import does not"
)


def last_jump_wins(parts: list[Part]) -> list[Part]:
    """Follow SugarCube, which runs all of a passage or link, and then takes its last jump."""

    def in_link(part: Part) -> list[Part]:
        if isinstance(part, Link):
            part.body = _deferred(part.body)
        return [part]

    return _deferred(rewritten(parts, in_link))


def _deferred(parts: list[Part]) -> list[Part]:
    if not _is_followed(parts, Assign, Jump):
        return parts
    run = list(walk(parts, clicked=False))
    jumps = [each for each in run if isinstance(each, Jump)]
    for index, jump in enumerate(run):
        if isinstance(jump, Jump) and jump.target.variables:
            changed = {each.name for each in run[index:] if isinstance(each, Assign)}
            jump.target = unread("") if changed & jump.target.variables else jump.target
    notes = [Leftover(jumps[0].spot, _OVERRIDDEN)] if _is_followed(parts, Jump) else []
    sure = [each for each in parts if isinstance(each, Jump)]
    if sure and sure[-1] is jumps[-1]:
        return [*notes, *_recorded(parts, None), sure[-1]]
    spot = jumps[0].spot
    recorded = _unseen_after_a_jump(_recorded(parts, jumps), after=False)
    ways: list[Part] = [
        If(jump.spot, _is_chosen(number), [jump])
        for number, jump in enumerate(jumps, 1)
        if not (sure and jump is sure[-1])
    ]
    return [*notes, Assign(spot, _CHOSEN, constant(0)), *recorded, *ways, *sure[-1:]]


def _is_followed(parts: list[Part], *kinds: type) -> bool:
    """Whether a part of one of these kinds can run after a jump."""
    has_jumped = False
    for part in parts:
        sides = (part.then, part.otherwise) if isinstance(part, If) else ()
        if (has_jumped and runs_any([part], *kinds)) or any(_is_followed(e, *kinds) for e in sides):
            return True
        has_jumped |= runs_any([part], Jump)
    return False


def _recorded(parts: list[Part], jumps: list[Jump] | None) -> list[Part]:
    """Replace each jump by a record of its number in `jumps`, or with none by nothing."""
    result: list[Part] = []
    for part in parts:
        if isinstance(part, If):
            part.then, part.otherwise = (
                _recorded(part.then, jumps),
                _recorded(part.otherwise, jumps),
            )
        if not isinstance(part, Jump):
            result.append(part)
        elif jumps:
            number = next(n for n, each in enumerate(jumps, 1) if each is part)
            result.append(Assign(part.spot, _CHOSEN, constant(number)))
    return result


def _unseen_after_a_jump(parts: list[Part], *, after: bool) -> list[Part]:
    """Show the words that follow a jump only if it was not taken."""
    result: list[Part] = []
    for acts, group in groupby(parts, lambda part: runs_any([part], Assign)):
        run = list(group)
        for part in run if acts else ():
            if isinstance(part, If):
                part.then = _unseen_after_a_jump(part.then, after=after)
                part.otherwise = _unseen_after_a_jump(part.otherwise, after=after)
            inside = walk([part], clicked=False)
            after |= any(isinstance(each, Assign) and each.name == _CHOSEN for each in inside)
        is_blank = all(isinstance(each, Words) and not each.text.strip() for each in run)
        is_kept = acts or is_blank or not after
        result += run if is_kept else [If(_NO_SPOT, HAS_NOT_JUMPED, run)]
    return result


def _is_chosen(number: int) -> Term:
    return Term("==", (variable(_CHOSEN), constant(number)))


def by_name(jump: Jump, variables: Variables, passages: Collection[str]) -> list[Part]:
    """Turn a jump whose target is worked out in play into one for each passage that it may be."""
    spot = jump.spot
    match jump.target:
        case Term("?", (test, *sides)):
            then, otherwise = (by_name(Jump(spot, each), variables, passages) for each in sides)
            return [If(spot, test, then, otherwise)]
        case Term("call", (_, *_) as targets, "either"):
            ways = [by_name(Jump(spot, each), variables, passages) for each in targets]
            lots = (Term("call", (constant(n),), "random") for n in range(len(ways) - 1, 0, -1))
            tests = [Term("==", (each, constant(0))) for each in lots]
            return [*(If(spot, *each) for each in zip(tests, ways, strict=False)), *ways[-1]]
        case Term("variable", _, str(name)) if values := variables.possible_values(name):
            tests = [Term("==", (jump.target, constant(e))) for e in values if e in passages]
            if tests and all(each in passages for each in values if each):
                named = (If(spot, each, [Jump(spot, each.operands[1])]) for each in tests)
                return [*named, Jump(spot, NOWHERE)]
    return [jump]
