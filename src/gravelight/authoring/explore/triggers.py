"""Compiles the triggers: they are tried in written order, and from the top again after each."""

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.marks import DOUBT, Due, Fact, Marks, NoneDue
from gravelight.authoring.explore.ops import Arm, OneOf, Op, Stop, noting
from gravelight.authoring.explore.overview import is_timed, reads_clock
from gravelight.authoring.explore.steps import Compiler
from gravelight.authoring.explore.terms import UNTOLD, Known, is_clear
from gravelight.story.adventure import owner_id


def before_a_prompt(compiler: Compiler) -> Op:
    return _chain(compiler, Stop.SETTLE, Stop.PROMPT, waiting=False)


def while_waiting(compiler: Compiler) -> Op:
    top = OneOf()
    top.arms.append(Arm((), _chain(compiler, top, Stop.RETURN, waiting=True)))
    return top


def that_matter(compiler: Compiler) -> list[str]:
    ids = compiler.adventure.triggers
    return [id for id in ids if compiler.routine(owner_id("triggers", id)) is not Stop.RETURN]


def _chain(compiler: Compiler, again: Op, last: Op, *, waiting: bool) -> Op:
    triggers = compiler.adventure.triggers
    # A wait tries the other triggers only where it stops for one that goes by the clock.
    stops = any(is_timed(each) or reads_clock(each.when) for each in triggers.values())
    rest = noting((NoneDue(),), last) if compiler.follows_clock else last
    for id in reversed(that_matter(compiler)):
        owner, trigger = owner_id("triggers", id), triggers[id]
        tried = _trigger(compiler, id, again, rest)
        if waiting and not (is_timed(trigger) or reads_clock(trigger.when)):
            tried = OneOf([Arm((), rest), Arm((DOUBT,), tried)]) if stops else rest
        may_be_running = waiting or compiler.adventure.within_visits
        rest = ops.IfRunning(owner, rest, tried) if may_be_running else tried
    return rest


def _trigger(compiler: Compiler, id: str, again: Op, rest: Op) -> Op:
    owner, trigger = owner_id("triggers", id), compiler.adventure.triggers[id]
    when, flag = compiler.overview.terms.of(trigger.when), Fact("flag", owner)
    marks: Marks = (f"the trigger '{id}' fires",)
    fire: Op = ops.Call(owner, again)
    if is_timed(trigger):
        marks += (Due(id, spent=not trigger.repeats),)
        fire = fire if trigger.repeats else compiler.assign(owner, flag, Known(1), fire)
        passes = noting((Due(id, spent=False),), again)
        due = compiler.test(owner, when, noting(marks, fire), passes)
        maybe = OneOf([Arm((), rest), Arm((), due)])
        return maybe if trigger.repeats else compiler.test(owner, is_clear(flag), maybe, rest)
    if trigger.repeats and when == UNTOLD:  # it may turn true at any time, whatever it was before
        return OneOf([Arm((), rest), Arm((*marks, DOUBT), fire)])
    fire = noting(marks, compiler.assign(owner, flag, Known(1), fire))
    if not trigger.repeats:
        return compiler.test(owner, is_clear(flag), compiler.test(owner, when, fire, rest), rest)
    turned_true = compiler.test(owner, is_clear(flag), fire, rest)
    return compiler.test(owner, when, turned_true, compiler.assign(owner, flag, Known(0), rest))
