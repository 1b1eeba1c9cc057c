"""Compiles the author's answers to acting at will. This mirrors engine/attempts/."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from gravelight.authoring.explore.marks import Decision, Fact, Failure, Marks
from gravelight.authoring.explore.ops import Arm, Op, Stop
from gravelight.authoring.explore.steps import Compiler
from gravelight.authoring.explore.terms import (
    FALSE,
    TRUE,
    Either,
    Known,
    Term,
    any_of,
    both,
    is_clear,
    is_set,
)
from gravelight.authoring.originals import original_node
from gravelight.engine.attempts.answers import owner_of
from gravelight.engine.attempts.scopes import Aim, Written, tables_at, written_at
from gravelight.engine.attempts.showing import SHOW
from gravelight.story.adventure import owner_id
from gravelight.story.validation.attempts import ALL, OTHER, attempt_names


def arms_by_node(compiler: Compiler) -> Callable[[str], list[Arm]]:
    """Most answers are only words, and many nodes share them, so each is looked into once."""
    return partial(_arms_at, compiler, cache(partial(_matters, compiler)))


def _arms_at(compiler: Compiler, matters: Callable[[str], bool], node: str) -> list[Arm]:
    """Return an arm for each outcome of an answer there that changes anything."""
    listed = written_at(compiler.adventure, node)
    arms: list[Arm] = []
    for index, written in enumerate(listed):
        answer = written.answer
        if not any(map(matters, answer.routines)):
            continue
        guard = both(_holds(compiler, written), _is_present(compiler, node, answer.to))
        if written.attempt == SHOW:
            guard = both(guard, _has_one_to_show(compiler, written, listed[:index]))
        for earlier in listed[:index]:
            is_rival = written.attempt != OTHER or earlier.attempt == ALL
            if is_rival and earlier.covers(Aim(written.attempt, answer.to, answer.about)):
                guard = Either(_holds(compiler, earlier), FALSE, guard)
        arms += _outcomes(compiler, node, written, guard)
    return arms


def _matters(compiler: Compiler, routine: str) -> bool:
    """Whether its steps change anything, or its being used up does."""
    owner = owner_id("routines", routine)
    is_followed = compiler.once(owner, "choice") in compiler.tracked
    return is_followed or compiler.to_the_prompt(owner) is not Stop.SETTLE


def _holds(compiler: Compiler, written: Written) -> Term:
    terms, answer = compiler.overview.terms, written.answer
    holds = both(terms.of(written.table.when), terms.of(answer.when))
    return (
        both(is_clear(compiler.once(owner_of(answer), "choice")), holds) if answer.once else holds
    )


def _is_present(compiler: Compiler, node: str, person: str) -> Term:
    if not person:
        return TRUE
    terms = compiler.overview.terms
    tables = (table for tier in tables_at(compiler.adventure, node) for table in tier)
    entries = ((table, each) for table in tables for each in table.present if each.who == person)
    return any_of([both(terms.of(table.when), terms.of(each.when)) for table, each in entries])


def _has_one_to_show(compiler: Compiler, written: Written, earlier: Sequence[Written]) -> Term:
    """Whether the party has found a handout that this answer takes, and no earlier one does."""
    found = []
    for id in compiler.adventure.handouts:
        if written.covers(aim := Aim(SHOW, written.answer.to, id)):
            term = is_set(Fact("knows", id))
            for rival in (each for each in earlier if each.covers(aim)):
                term = Either(_holds(compiler, rival), FALSE, term)
            found.append(term)
    return any_of(found)


def _outcomes(compiler: Compiler, node: str, written: Written, guard: Term) -> Iterator[Arm]:
    answer = written.answer
    kind = attempt_names(compiler.adventure.context).kinds[written.attempt]
    home = owner_id("routines", answer.routines[0])
    title = " ".join(filter(None, ["try", written.attempt, answer.to, answer.about]))
    label = f"{original_node(compiler.adventure, node)} › {title}"
    is_limited = kind.again is None and not answer.do
    place = compiler.adventure.nodes[node].place or node
    tried = compiler.once(home, f"tried {place.casefold() if kind.is_local else ''}")

    def arm(marks: Marks, routine: str, *, uses_up: bool) -> Arm:
        body: Op = Stop.SETTLE
        if routine:
            body = compiler.to_the_prompt(owner_id("routines", routine))
        if uses_up:
            body = compiler.assign(home, compiler.once(owner_of(answer), "choice"), Known(1), body)
        if not is_limited:
            return compiler.arm(home, marks, body, guard)
        body = compiler.assign(home, tried, Known(1), body)
        return compiler.arm(home, marks, body, both(is_clear(tried), guard))

    yield arm((label, Decision(home, title)), answer.do or answer.success, uses_up=answer.once)
    if kind.can_fail and not answer.do:
        failure = Failure(home, f"{title}: failure")
        yield arm((label, failure.title, failure), answer.failure, uses_up=False)
