"""Sets of states, held as binary decision diagrams over the bits of each fact."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import Any, TypeAlias

from oxidd.bcdd import BCDDFunction, BCDDManager

from gravelight.authoring.explore.budget import Budget
from gravelight.authoring.explore.marks import Fact

States: TypeAlias = BCDDFunction

_CACHE = 2**18  # results of operations
_SORTINGS = 8


def new_manager(budget: Budget) -> BCDDManager:
    os.environ.setdefault("OXIDD_STACK_SIZE", str(2**25))  # or its idle worker reserves 1 GB
    return BCDDManager(budget.nodes, min(_CACHE, budget.nodes), 1)


class Space:
    """Each bit is two adjacent variables: its value before a step, and its value after."""

    def __init__(self, manager: BCDDManager) -> None:
        self.manager = manager
        self.all, self.none = manager.true(), manager.false()
        self.bits: dict[Fact, list[int]] = {}  # the most significant first
        self._domains: dict[Fact, Sequence[Any]] = {}
        self._values: dict[tuple[Fact, bool], dict[Any, States]] = {}

    def add(self, fact: Fact, domain: Sequence[Any]) -> None:
        self._domains[fact] = domain
        self.add_numbers([fact], (len(domain) - 1).bit_length())

    def add_numbers(self, facts: Sequence[Fact], width: int) -> None:
        """Add facts whose bits are interleaved, which keeps sums of them small."""
        variables = list(self.manager.add_vars(2 * width * len(facts)))
        for index, fact in enumerate(facts):
            self.bits[fact] = variables[2 * index :: 2 * len(facts)]

    def number(self, fact: Fact, *, after: bool = False) -> list[States]:
        return [self.manager.var(bit + after) for bit in self.bits[fact]]

    def values(self, fact: Fact, *, after: bool = False) -> Mapping[Any, States]:
        """Map each value that the fact can have to the states in which it does."""
        if (fact, after) not in self._values:
            cubes = [self.all]
            for bit in reversed(self.number(fact, after=after)):
                cubes = [literal & cube for literal in (~bit, bit) for cube in cubes]
            self._values[fact, after] = dict(zip(self._domains[fact], cubes, strict=False))
        return self._values[fact, after]

    def variables(self, facts: Iterable[Fact], *, after: bool = False) -> States:
        """Return the facts' bits, in the form that quantifiers take."""
        return self.common(bit for fact in facts for bit in self.number(fact, after=after))

    def union(self, sets: Iterable[States]) -> States:
        return reduce(or_, sets, self.none)

    def common(self, sets: Iterable[States]) -> States:
        return reduce(and_, sets, self.all)

    def count(self, sets: Iterable[States], without: Collection[Fact]) -> int:
        """Add up the sizes of the sets, telling no states apart by these facts."""
        ignored = [fact for fact in without if fact in self.bits]
        bits = sum(len(bits) for fact, bits in self.bits.items() if fact not in ignored)
        variables, hidden = self.manager.num_vars(), self.variables(ignored)
        total = sum(n * s.exists(hidden).sat_count(variables) for s, n in Counter(sets).items())
        return total >> variables - bits


def close_together(facts: Sequence[Fact], groups: Iterable[Collection[Fact]]) -> list[Fact]:
    """Order facts so that those of one group are near each other, which keeps diagrams small.

    Each fact is moved, again and again, to the mean of the centres of its groups.
    """
    order, useful = list(facts), [group for group in groups if len(group) > 1]
    for _ in range(_SORTINGS):
        position = {fact: index for index, fact in enumerate(order)}
        pull: dict[Fact, float] = defaultdict(float)
        weight: dict[Fact, float] = defaultdict(float)
        for group in useful:
            centre = sum(position[fact] for fact in group) / len(group)
            for fact in group:
                pull[fact] += centre / len(group) ** 2
                weight[fact] += 1 / len(group) ** 2
        order.sort(key=lambda f: round(pull[f] / weight[f], 6) if weight[f] else position[f])
    return order
