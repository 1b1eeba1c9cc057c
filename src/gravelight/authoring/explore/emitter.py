"""Makes single operations, and keeps a record of the facts that they read and write."""

import operator
from collections import defaultdict
from collections.abc import Sequence

from gravelight.authoring.explore.marks import Fact, Marks
from gravelight.authoring.explore.ops import Arm, Assign, IfTrue, Op
from gravelight.authoring.explore.overview import Overview
from gravelight.authoring.explore.terms import TRUE, Term, applied, kept_within
from gravelight.story.validation.steps import Step


class Emitter:
    """The base of the compiler: all that the modules for items and people need of it."""

    def __init__(self, overview: Overview, tracked: frozenset[Fact]) -> None:
        self.overview = overview
        self.adventure = overview.adventure
        self.tracked = tracked
        self.conditions: dict[str, list[Term]] = defaultdict(list)  # by owner
        self.writes: list[tuple[str, Assign]] = []

    def block(self, owner: str, steps: Sequence[Step], next: Op) -> Op:
        raise NotImplementedError

    def once(self, owner: str, detail: str) -> Fact:
        section, id = self.adventure.owners[owner].path[:2]
        return Fact("once", str(id) if section == "nodes" else "", f"{owner} {detail}")

    def test(self, owner: str, condition: Term, then: Op, otherwise: Op) -> Op:
        if then is otherwise or condition == TRUE:
            return then
        self.conditions[owner].append(condition)
        return IfTrue(condition, then, otherwise, owner)

    def arm(self, owner: str, marks: Marks, next: Op, guard: Term) -> Arm:
        if guard != TRUE:
            self.conditions[owner].append(guard)
        return Arm(marks, next, guard)

    def assign(self, owner: str, fact: Fact, term: Term, next: Op, *, adding: bool = False) -> Op:
        if fact not in self.tracked:
            return next
        declared = self.adventure.declarations.get(fact.id) if fact.kind == "var" else None
        if declared and declared.max:
            total = applied(operator.add, fact, term) if adding else term
            term, adding = kept_within(total, declared.max), False
        self.writes.append((owner, write := Assign(fact, term, next, adding, owner)))
        return write
