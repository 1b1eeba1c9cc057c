"""Compiles the triggers: they are tried in written order, and from the top again after each."""

import operator
from collections.abc import Iterable

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.marks import DOUBT, Fact, Marks
from gravelight.authoring.explore.ops import Arm, OneOf, Op, Stop, noting
from gravelight.authoring.explore.overview import is_timed, reads_clock
from gravelight.authoring.explore.steps import Compiler
from gravelight.authoring.explore.terms import (
    UNTOLD,
    Compare,
    Either,
    Known,
    Term,
    any_of,
    both,
    is_clear,
    is_set,
)
from gravelight.engine.steps.base import Action
from gravelight.story.adventure import owner_id
from gravelight.story.clock import DAY
from gravelight.story.validation.schema import Trigger
from gravelight.story.validation.steps import LEADS_TO, walk

_NO, _YES = Known(0), Known(1)


def goes_by_the_clock(trigger: Trigger) -> bool:
    return is_timed(trigger) or reads_clock(trigger.when)


def that_matter(compiler: Compiler) -> list[str]:
    triggers = compiler.adventure.triggers
    ids = [id for id in triggers if compiler.routine(owner_id("triggers", id)) is not Stop.RETURN]
    ids = [id for id in ids if not _only_harms(compiler, id)]
    if compiler.follows_clock and not all(goes_by_the_clock(triggers[id]) for id in ids):
        # The others are tried wherever a wait stops, even for a trigger that does nothing.
        return [id for id in triggers if id in ids or is_timed(triggers[id])]
    return ids


def _only_harms(compiler: Compiler, id: str) -> bool:
    """Whether it is timed, and changes only the party. Then its hours need not be followed."""
    op = first = compiler.routine(owner_id("triggers", id))
    while isinstance(op, OneOf) and op.is_plain:
        op = op.arms[0].next
    return is_timed(compiler.adventure.triggers[id]) and op is Stop.RETURN and op is not first


def before_a_prompt(compiler: Compiler) -> Op:
    may_be_running = bool(compiler.adventure.within_visits)
    last: Op = Stop.PROMPT
    for id in compiler.adventure.triggers:
        if _only_harms(compiler, id):
            harms = compiler.call(owner_id("triggers", id), last)
            last = OneOf([Arm((), last), Arm((f"the trigger '{id}' fires", DOUBT), harms)])
    return _chain(compiler, that_matter(compiler), Stop.SETTLE, last, may_be_running)


def while_waiting(compiler: Compiler) -> Op:
    """Return the routine that lets a wait pass, from one trigger's hour to the next."""
    triggers, ids = compiler.adventure.triggers, that_matter(compiler)
    if not ids and all(span.seconds <= DAY for span in compiler.spans):
        return ops.Advance(ops.Advance(Stop.RETURN))  # it stops only where the timeline loops
    timed = [id for id in ids if is_timed(triggers[id])]
    by_the_clock = [id for id in ids if goes_by_the_clock(triggers[id])]
    onward = ops.IfTimeLeft(Stop.RETURN, Stop.RETURN)
    again = ops.IfTimeLeft(Stop.RETURN, Stop.RETURN) if by_the_clock != ids else OneOf()
    top = quiet = _chain(compiler, by_the_clock, again, onward)
    if isinstance(again, OneOf):
        again.arms.append(Arm((), quiet))
    elif by_the_clock:
        again.then, again.otherwise = _chain(compiler, ids, again, onward), quiet
        is_a_stop = any_of([is_set(_due(id)) for id in timed])
        top = compiler.test(owner_id("triggers", ids[0]), is_a_stop, again, quiet)
    onward.then = to_the_next_hour(compiler, top)
    return top


def to_the_next_hour(compiler: Compiler, next: Op) -> Op:
    """Let time pass until the wait ends or a trigger needs trying, and note which are due."""
    for id in that_matter(compiler):
        if is_timed(compiler.adventure.triggers[id]):
            next = _falls_due(compiler, id, next)
    return ops.Advance(next)


def _due(id: str) -> Fact:
    """Return the number of times that the trigger's hour has come, and has yet to be seen to."""
    return Fact("due", owner_id("triggers", id))


def _may_fall_behind(trigger: Trigger) -> bool:
    """Whether its own steps may take so long that its hour comes more than once."""
    steps = [step for step in walk(trigger.do) if isinstance(step, Action)]
    verbs = {effect.verb for step in steps for effect in step.effects()}
    goes_elsewhere = bool(verbs & LEADS_TO.keys() - {"goes to"})
    return trigger.repeats and (goes_elsewhere or any(step.duration() for step in steps))


def _falls_due(compiler: Compiler, id: str, next: Op) -> Op:
    owner, trigger = owner_id("triggers", id), compiler.adventure.triggers[id]
    comes: Term = Compare(operator.eq, Fact("hour", id), _YES)
    comes = comes if trigger.repeats else both(is_clear(Fact("flag", owner)), comes)
    if _may_fall_behind(trigger):
        return compiler.assign(owner, _due(id), Either(comes, _YES, _NO), next, adding=True)
    value = Either(comes, _YES, Either(is_set(_due(id)), _YES, _NO))
    return compiler.assign(owner, _due(id), value, next)


def _chain(
    compiler: Compiler, ids: Iterable[str], again: Op, last: Op, may_be_running: bool = True
) -> Op:
    for id in reversed([*ids]):
        tried = _trigger(compiler, id, again, last)
        last = ops.IfRunning(owner_id("triggers", id), last, tried) if may_be_running else tried
    return last


def _trigger(compiler: Compiler, id: str, again: Op, rest: Op) -> Op:
    owner, trigger = owner_id("triggers", id), compiler.adventure.triggers[id]
    when, flag = compiler.overview.terms.of(trigger.when), Fact("flag", owner)
    marks: Marks = (f"the trigger '{id}' fires",)
    fire: Op = ops.Call(owner, again)
    if is_timed(trigger):
        fire = fire if trigger.repeats else compiler.assign(owner, flag, _YES, fire)
        if not compiler.follows_clock:  # in a sketch, its hour can come at any prompt
            when = when if trigger.repeats else both(is_clear(flag), when)
            return OneOf([Arm((), rest), compiler.arm(owner, marks, fire, when)])
        if _may_fall_behind(trigger):
            fire = compiler.assign(owner, _due(id), Known(-1), fire, adding=True)
        else:
            fire = compiler.assign(owner, _due(id), _NO, fire)
        passes = compiler.assign(owner, _due(id), _NO, rest)
        due = compiler.test(owner, when, noting(marks, fire), passes)
        return compiler.test(owner, is_set(_due(id)), due, rest)
    if trigger.repeats and when == UNTOLD:  # it may turn true at any time, whatever it was before
        return OneOf([Arm((), rest), Arm((*marks, DOUBT), fire)])
    fire = noting(marks, compiler.assign(owner, flag, _YES, fire))
    if not trigger.repeats:
        return compiler.test(owner, both(is_clear(flag), when), fire, rest)
    turned_true = compiler.test(owner, is_clear(flag), fire, rest)
    return compiler.test(owner, when, turned_true, compiler.assign(owner, flag, _NO, rest))
