"""Compiles `conclude`. The player may name any candidate that is listed, whatever the clues."""

import operator
from collections.abc import Iterator, Sequence

from gravelight.authoring.explore.emitter import Emitter
from gravelight.authoring.explore.marks import Decision, Fact
from gravelight.authoring.explore.ops import Arm, OneOf, Op, Stop
from gravelight.authoring.explore.terms import TRUE, Compare, Either, Known, any_of
from gravelight.engine.concluding import RIGHT, UNDECIDED, WRONG, Conclude
from gravelight.engine.frames import WHOLE
from gravelight.story.validation.steps import Effect, Step, walk


def conclusion(compiler: Emitter, owner: str, step: Conclude, next: Op) -> Op:
    terms, id = compiler.overview.terms, step.conclude
    question, branches = compiler.adventure.questions[id], step.branches()
    right, wrong = (compiler.block(owner, branches.get(e, ()), next) for e in (RIGHT, WRONG))
    answer, may_wait = terms.of(question.answer), _may_wait(compiler, owner, step)
    met = {name: terms.of(each.when) for name, each in question.candidates.items()}

    def naming(name: str) -> Op:
        if isinstance(answer, Known):
            body = right if answer.value == name else wrong
        else:
            body = compiler.test(owner, Compare(operator.eq, answer, Known(name)), right, wrong)
        return compiler.assign(owner, Fact("theory", id), Known(name), body)

    if step.candidate:
        return naming(step.candidate)
    arms = []
    for name, guard in met.items():
        if not may_wait and TRUE not in met.values():  # with none met, all are listed
            guard = Either(any_of([*met.values()]), guard, TRUE)
        title = f"conclude {id}: {name}"
        arms.append(compiler.arm(owner, (title, Decision(owner, title)), naming(name), guard))
    if may_wait:
        title = f"conclude {id}: not yet"
        arms.append(Arm((title, Decision(owner, title)), _not_yet(compiler, owner, step, next)))
    return OneOf(arms)


def _may_wait(compiler: Emitter, owner: str, step: Conclude) -> bool:
    section, id = compiler.adventure.owners[owner].path[:2]
    has_choices = section != "nodes" or bool(compiler.adventure.nodes[str(id)].choices)
    return not step.must and (has_choices or UNDECIDED in step.branches())


def _not_yet(compiler: Emitter, owner: str, step: Conclude, next: Op) -> Op:
    if UNDECIDED in step.branches():
        return compiler.block(owner, step.branches()[UNDECIDED], next)
    after: Op = Stop.SETTLE
    for mark in _once_marks(compiler, owner, step, set()):
        after = compiler.assign(owner, mark, Known(0), after)
    return after


def _once_marks(compiler: Emitter, owner: str, step: Step, seen: set[str]) -> Iterator[Fact]:
    """Yield the marks that "Not yet" gives back. For a routine, those of every caller."""
    owners = compiler.adventure.owners
    seen.add(owner)
    yield compiler.once(owner, WHOLE)
    for each in _holding(owners[owner].steps, step):
        yield compiler.once(owner, str(id(each)))
    section, name = owners[owner].path[:2]
    for caller, (_, steps) in owners.items() if section == "routines" else ():
        for each in walk(steps):
            if caller not in seen and Effect("calls", str(name)) in each.effects():
                yield from _once_marks(compiler, caller, each, seen)


def _holding(steps: Sequence[Step], step: Step) -> list[Step]:
    return [each for each in walk(steps) if any(inner is step for inner in walk([each]))]
