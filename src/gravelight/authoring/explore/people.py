"""Compiles what happens to companions, and the facts that pass between adventures.

A companion has two facts: whether they have joined, and whether they are unhurt, hurt or dead.
Only a `kill` or a fight is trusted to kill them. Any other death is possible, but blind.
"""

import operator
from collections.abc import Collection

from gravelight.authoring.explore.emitter import Emitter
from gravelight.authoring.explore.marks import DOUBT, Blind, Fact, Harm, NeedsHarm
from gravelight.authoring.explore.ops import Arm, Assign, OneOf, Op, Rescue, Stop, noting
from gravelight.authoring.explore.overview import Overview
from gravelight.authoring.explore.terms import (
    CANNOT_TELL,
    DEAD,
    FALSE,
    HURT,
    TRUE,
    Compare,
    Either,
    Known,
    Term,
    applied,
    both,
    is_clear,
    is_here,
    is_set,
)
from gravelight.engine.people.companions import MOST_COMPANIONS, Join, Leave
from gravelight.engine.people.memory import Remember
from gravelight.engine.steps.base import WHO, Action, Possible
from gravelight.engine.steps.check_base import CheckBase
from gravelight.engine.steps.fight import Fighting
from gravelight.engine.steps.killing import Killing
from gravelight.engine.steps.waiting import Time
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.validation.steps import Step

_NO, _YES = Known(0), Known(1)


def opening(tracked: Collection[Fact], start: Op) -> Op:
    """Settle each fact from an earlier adventure, both ways, before play begins."""
    for fact in sorted((each for each in tracked if each.kind == "recalls"), reverse=True):
        supposing = f"supposing recalls('{fact.id}') is"
        forgotten = Arm((f"{supposing} false",), start)
        start = OneOf([forgotten, Arm((f"{supposing} true",), Assign(fact, _YES, start))])
    return start


def at_a_prompt(compiler: Emitter) -> list[Arm]:
    """Return the arms on which, between scenes, a companion dies of wounds or is brought back."""
    adventure, arms = compiler.adventure, []
    kill = _kill_step(adventure)
    owner = owner_id("nodes", adventure.header.start)  # any will do: these facts are always live
    for id in compiler.overview.companions:
        health, joined = Fact("health", id), is_set(Fact("joined", id))
        if health in compiler.tracked:
            dies = compiler.assign(owner, health, DEAD, Stop.SETTLE)
            is_hurt = both(joined, _is(health, HURT))
            arms.append(compiler.arm(owner, (NeedsHarm("fall"), Blind()), dies, is_hurt))
            if kill and not kill.is_final:
                returns = compiler.assign(owner, health, HURT, Stop.SETTLE)
                arms.append(compiler.arm(owner, (Blind(),), returns, _is(health, DEAD)))
    return arms


def is_unlocked(step: Step, overview: Overview) -> Term:
    """Return the condition on which a step that is a companion's does not lock its choice."""
    if not (step.has_odds and (who := _meant(step)) in overview.companions):
        return TRUE
    return Either(is_here(who), TRUE, FALSE if isinstance(step, CheckBase) else CANNOT_TELL)


def allows(step: Step, outcome: Possible, overview: Overview) -> Term:
    """Return the condition on which a step that is a companion's can turn out this way."""
    if (who := _meant(step)) not in overview.companions:
        return TRUE
    if outcome.falls:  # only if the others are down already
        return CANNOT_TELL
    return Either(is_here(who), TRUE, CANNOT_TELL) if step.has_odds else TRUE


def _kill_step(adventure: Adventure) -> type[Killing] | None:
    """Return the system's `kill`, which says whether the dead stay dead."""
    step = adventure.context.vocabulary.steps.get("kill")
    return step if step and issubclass(step, Killing) else None


def _meant(step: Step) -> str:
    return step.kill if isinstance(step, Killing) else getattr(step, "who", None) or ""


def _is(fact: Fact, value: Term) -> Term:
    return Compare(operator.eq, fact, value)


class PeopleSteps:
    """Compiles one owner's steps about companions and memory."""

    def __init__(self, compiler: Emitter, owner: str) -> None:
        self.compiler, self.owner = compiler, owner
        self.overview = compiler.overview

    def compile(self, step: Join | Leave | Remember, next: Op) -> Op:
        if isinstance(step, Remember):
            for name, truth in reversed(step.remember.items()):
                value = Either(self.overview.terms.of(truth), _YES, _NO)
                next = self._set(Fact("recalls", name), value, next)
            return next
        next = noting((Harm(frozenset()),), next)  # what was supposed of the party may now differ
        for id in reversed(step.join if isinstance(step, Join) else step.leave):
            if isinstance(step, Join):
                next = self._join(id, next)
            else:
                next = self._set(Fact("joined", id), _NO, next)
        return next

    def before(self, step: Action, next: Op) -> Op:
        """Put ahead of a rule system's step, or a wait, what it may do to each companion."""
        for id in self.overview.companions:
            if Fact("health", id) in self.compiler.tracked:
                next = self._health(step, id, next)
        return next

    def _join(self, id: str, next: Op) -> Op:
        joined, companions = Fact("joined", id), self.overview.companions
        may_fall = "fall" in self.overview.ways_to_lose
        joins = self._set(joined, _YES, Rescue(next) if may_fall else next)
        if len(companions) > MOST_COMPANIONS:
            count = applied(operator.add, _NO, *(Fact("joined", each) for each in companions))
            is_full = Compare(operator.eq, count, Known(MOST_COMPANIONS))
            joins = self._test(both(is_clear(joined), is_full), OneOf(), joins)  # play stops
        return self._test(_is(Fact("health", id), DEAD), next, joins)

    def _health(self, step: Action, id: str, next: Op) -> Op:
        health = Fact("health", id)
        hurt, dies = self._set(health, HURT, next), self._set(health, DEAD, next)
        may_die = OneOf([Arm((), next), Arm((Blind(),), dies)])
        after = next
        if isinstance(step, Killing):
            after = self._kill(step, id, next, dies)
        elif isinstance(step, Fighting):
            after = OneOf([Arm((), hurt), Arm((f"supposing '{id}' dies in the fight",), dies)])
        elif "fall" in step.ways_to_lose():
            lives = (DOUBT,) if _meant(step) == id else ()  # the blow may be meant to kill
            after = OneOf([Arm(lives, hurt), Arm((Blind(),), dies)])
        elif _meant(step) != id and not step.only_tells and self.overview.may_change_party(step):
            after = self._test(_is(health, HURT), may_die, next)
        away, kill = next, _kill_step(self.compiler.adventure)
        if step.may_revive and not (isinstance(step, Time) or (kill and kill.is_final)):
            may_return = OneOf([Arm((), next), Arm((Blind(),), hurt)])
            away = self._test(_is(health, DEAD), may_return, next)
        elif _may_kill_off_stage(step, id):
            away = may_die
        return self._test(is_here(id), after, away)

    def _kill(self, step: Killing, id: str, lives: Op, dies: Op) -> Op:
        if step.kill in (id, "each"):
            return dies if step.is_final else self._test(CANNOT_TELL, dies, lives)
        if step.kill in ("choose", "random"):
            return OneOf([Arm((), lives), Arm((f"'{id}' is the one to die",), dies)])
        return self._test(CANNOT_TELL, dies, lives) if step.kill in WHO else lives

    def _test(self, condition: Term, then: Op, otherwise: Op) -> Op:
        return self.compiler.test(self.owner, condition, then, otherwise)

    def _set(self, fact: Fact, term: Term, next: Op) -> Op:
        return self.compiler.assign(self.owner, fact, term, next)


def _may_kill_off_stage(step: Action, id: str) -> bool:
    """Whether it may kill someone who is not in the party, as an ally or a foe of that id."""
    is_deadly = isinstance(step, Fighting) or (step.only_tells and bool(step.decides))
    return is_deadly and repr(id) in repr(getattr(step, step.keyword))
