"""Compiles steps to operations, dropping all that cannot touch a tracked fact or the route."""

import operator
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.assignments import writes
from gravelight.authoring.explore.emitter import Emitter
from gravelight.authoring.explore.items import ItemSteps, is_a_gain
from gravelight.authoring.explore.marks import (
    PARTY_CHANGE,
    Decision,
    Fact,
    Failure,
    Harm,
    Marks,
    NeedsHarm,
    Slip,
)
from gravelight.authoring.explore.ops import WAITING, Arm, OneOf, Op, Stop, noting
from gravelight.authoring.explore.overview import Overview
from gravelight.authoring.explore.people import PeopleSteps, allows
from gravelight.authoring.explore.terms import (
    NOT_FOLLOWED,
    Compare,
    Known,
    any_of,
    both,
    facts_in,
    held_by,
    is_clear,
)
from gravelight.authoring.explore.theories import conclusion
from gravelight.authoring.originals import original_node
from gravelight.engine.concluding import Conclude
from gravelight.engine.people.companions import Join, Leave
from gravelight.engine.people.memory import Remember
from gravelight.engine.steps.base import Action, Possible
from gravelight.engine.steps.fight import Fighting
from gravelight.engine.steps.flow import Ask, CallRoutine, Forget, Goto, If, Random, StayHere
from gravelight.engine.steps.party import Give, Take
from gravelight.engine.steps.shop import Trade
from gravelight.engine.steps.telling import Add, Remove, Reveal, Set
from gravelight.engine.steps.visits import Back, Draw, Visit
from gravelight.story.adventure import owner_id
from gravelight.story.clock import Span
from gravelight.story.validation.steps import Step

_ONE = Known(1)


class Compiler(Emitter):
    """Compiles each list of steps from its end, so that a step which changes nothing is skipped."""

    def __init__(
        self, overview: Overview, tracked: frozenset[Fact], *, follows_clock: bool
    ) -> None:
        super().__init__(overview, tracked)
        self.follows_clock = follows_clock
        self.routines: dict[str, Op | None] = {}
        self.spans: set[Span] = set()
        # Waits that lead to the same thing share their places, which are most of a timed story's.
        self._enter, self._revive = cache(ops.Enter), cache(ops.Revive)
        self._waiting = cache(partial(ops.Call, WAITING))
        self.to_the_prompt = cache(self._to_the_prompt)

    def routine(self, owner: str) -> Op | None:
        """Compile a routine. Return None for one that calls itself, and is still being built."""
        if owner not in self.routines:
            self.routines[owner] = None
            self.routines[owner] = self.block(
                owner, self.adventure.owners[owner].steps, Stop.RETURN
            )
        return self.routines[owner]

    def call(self, owner: str, next: Op) -> Op:
        return next if self.routine(owner) is Stop.RETURN else ops.Call(owner, next)

    def _to_the_prompt(self, owner: str) -> Op:
        """Compile a routine after which play settles, and so needs no call."""
        return self.block(owner, self.adventure.owners[owner].steps, Stop.SETTLE)

    def block(self, owner: str, steps: Sequence[Step], next: Op) -> Op:
        end = next
        for step in reversed(steps):
            assert isinstance(step, Action)
            # At the end of a list its holder says so instead, so that the list can be dropped.
            if next is not end and self.overview.may_change_party(step):
                next = noting((PARTY_CHANGE,), next)
            body = self._step(owner, step, next)
            if body is not next and (step.when or step.once):
                guard = self.overview.terms.of(step.when)
                if step.once:
                    mark = self.once(owner, str(id(step)))
                    guard, body = both(is_clear(mark), guard), self.assign(owner, mark, _ONE, body)
                body = self.test(owner, guard, body, next)
            next = body
        return next

    def sources(self) -> set[Fact]:
        """Return the facts that the tracked ones are worked out from."""
        terms = [write.term for _, write in self.writes]
        # Unless what limits a gain is followed too, money and stacks would grow without end.
        for owner in {owner for owner, write in self.writes if is_a_gain(write, self.adventure)}:
            terms += self.conditions[owner]
        return {fact for term in terms for fact in facts_in(term)}

    def _step(self, owner: str, step: Action, next: Op) -> Op:
        match step:
            case Goto():
                return self._enter(step.goto)
            case StayHere():
                return Stop.SETTLE if step.stay else next
            case CallRoutine():
                return self.call(owner_id("routines", step.call), next)
            case Visit():
                return ops.Visit(step.visit, next)
            case Back():
                return Stop.BACK if step.back else next
            case Draw():
                empty = self.block(owner, step.branches().get("empty", ()), next)
                return self._draw(owner, step, next, empty)
            case If():
                then, otherwise = (self.block(owner, s, next) for s in (step.then, step.otherwise))
                return self.test(owner, self.overview.terms.of(step.condition), then, otherwise)
            case Set() | Add() | Remove():
                for fact, term, adding in reversed([*writes(step, self.overview.terms)]):
                    next = self.assign(owner, fact, term, next, adding=adding)
            case Ask(into=str(variable)):
                answered = self._declared(owner, step, next)
                return self.assign(owner, Fact("var", variable), NOT_FOLLOWED, answered)
            case Conclude():
                return conclusion(self, owner, step, next)
            case Reveal():
                for id in step.reveal:
                    next = self.assign(owner, Fact("knows", id), _ONE, next)
            case Forget():
                for fact in sorted(self.tracked):
                    if fact.kind in ("visits", "once") and fact.id in step.forget:
                        next = self.assign(owner, fact, Known(0), next)
            case Give() | Take() | Trade():
                return ItemSteps(self, owner).compile(step, next)
            case Join() | Leave() | Remember():
                return PeopleSteps(self, owner).compile(step, next)
            case _:
                return PeopleSteps(self, owner).before(step, self._declared(owner, step, next))
        return next

    def _draw(self, owner: str, step: Draw, next: Op, otherwise: Op) -> Op:
        """Try each priority from the highest: its open nodes but the last drawn, and then that."""
        nodes, last = self.adventure.nodes, Fact("drawn", step.draw)
        open_arms: dict[int, list[Arm]] = defaultdict(list)  # by priority
        fresh_arms: dict[int, list[Arm]] = defaultdict(list)
        for number, id in enumerate(step.cards, 1):
            is_open = self.overview.terms.of(nodes[id].when)
            is_open = both(is_clear(Fact("visits", id)), is_open) if nodes[id].once else is_open
            is_fresh = both(is_open, Compare(operator.ne, last, Known(number)))
            visit = self.assign(owner, last, Known(number), ops.Visit(id, next))
            title = f"draw: {original_node(self.adventure, id)}"
            marks = (title, Failure(owner, title))
            for arms, guard in ((open_arms, is_open), (fresh_arms, is_fresh)):
                arms[nodes[id].priority].append(self.arm(owner, marks, visit, guard))
        for priority, tier in sorted(open_arms.items()):
            for each in (tier, fresh_arms[priority]) if len(tier) > 1 else (tier,):
                any_open = any_of([arm.guard for arm in each])
                otherwise = self.test(owner, any_open, OneOf(each), otherwise)
        return otherwise

    def _declared(self, owner: str, step: Action, next: Op) -> Op:
        """Compile any other step, such as a rule system's, from what it declares."""
        for person in self._swayed_by(step):
            next = self.assign(owner, _refusal(person), Known(0), next)
        if step.may_revive and self.overview.handles_falls:
            next = self._revive(next)
        if span := step.usual_duration(self.adventure):
            if self.follows_clock:
                next = self._wait(step, span, next)
            lost = self.adventure.header.lost
            may_fall = "fall" in self.overview.ways_to_lose
            if may_fall and lost and not self.adventure.nodes[lost].ending:
                next = OneOf([Arm((), next), collapse()])
        if possibilities := step.possibilities():
            next = self._outcomes(owner, step, possibilities, next)
        if isinstance(step, Fighting):
            next = ItemSteps(self, owner).in_a_fight(next)
        return (
            noting((Harm(frozenset(step.ways_to_lose())),), next) if step.ways_to_lose() else next
        )

    def _swayed_by(self, step: Action) -> list[str]:
        named = getattr(step, step.keyword, None)
        if not isinstance(named, str | dict) or any(e.final_for for e in step.possibilities()):
            return []
        ids = [named] if isinstance(named, str) else named
        return [id for id in ids if id and id in self.overview.settled_people]

    def _wait(self, step: Action, span: Span, next: Op) -> Op:
        self.spans.add(span)
        waiting = self._waiting(next)
        usual = ops.Wait(span, waiting) if span.seconds or span.is_hour else next
        if span is getattr(step, step.keyword, None):  # the author says how long, as in `time`
            return usual
        other = Arm(
            (Slip(f"supposing '{step.keyword}' takes another length of time"),),
            ops.Wait(None, waiting),
        )
        return OneOf([Arm((), usual), other])

    def _outcomes(self, owner: str, step: Action, found: Sequence[Possible], next: Op) -> Op:
        one_of, branches = OneOf(), step.branches()
        start: Op = one_of
        is_luck = isinstance(step, Random) or any(each.failure for each in found)
        settled = self.once(owner, f"{id(step)} settled")
        settled = _refusal(found[0].final_for) if found[0].final_for else settled
        for each in found:
            name = each.branch.name if each.branch else ""
            resumes = each.branch is not None and each.branch.resume
            guard = both(self.overview.terms.of(each.when), allows(step, each, self.overview))
            if not each.failure and (holders := self.overview.skills.who_can_try(step)):
                guard = both(guard, held_by(holders))
            body = self.block(owner, branches.get(name, ()), one_of if resumes else next)
            for fact in each.establishes:
                body = self.assign(owner, Fact("knows", fact), _ONE, body)
            for variable, amount in each.adds:
                body = self.assign(owner, Fact("var", variable), Known(amount), body, adding=True)
            if each.uses_up:
                used = Fact("knows", each.uses_up)
                guard, body = both(is_clear(used), guard), self.assign(owner, used, _ONE, body)
            if body is one_of:
                continue
            if each.final:
                body = self.assign(owner, settled, _ONE, body)
            elif any(other.final for other in found):
                guard = both(is_clear(settled), guard)
            if resumes:
                done = Fact("flag", owner, f"{id(step)} {name}")
                guard, body = both(is_clear(done), guard), self.assign(owner, done, _ONE, body)
                start = self.assign(owner, done, Known(0), start)
            if each.falls:
                body = ops.Fall(body if name in branches else None, next if each.fatal else None)
            body = self.block(owner, branches.get(each.first, ()), body) if each.first else body
            marks: Marks = (each.title, *_cause(owner, step, each, is_luck))
            marks += (PARTY_CHANGE,) if self.overview.may_change_party(step) else ()
            one_of.arms.append(self.arm(owner, marks, body, guard))
        return next if all(arm.next is next for arm in one_of.arms) else start


def _refusal(person: str) -> Fact:
    return Fact("knows", f"the refusal of '{person}'")


def _cause(owner: str, step: Action, outcome: Possible, is_luck: bool) -> Marks:
    """Say what is to blame if this outcome loses victory. Being felled is blamed on nothing."""
    if outcome.falls and not outcome.failure:
        return ()
    return ((Failure if is_luck else Decision)(owner, outcome.title or step.keyword),)


def collapse() -> Arm:
    return Arm((NeedsHarm("fall"), "no one is left standing"), ops.Fall())
