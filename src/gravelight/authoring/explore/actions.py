"""What an edge does to a set of states: where it takes them, and where they can have come from."""

from collections.abc import Collection
from enum import IntEnum

from oxidd.util import BooleanOperator

from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.space import Space, States

_AND = BooleanOperator.AND


class Leeway(IntEnum):
    """Where the facts that are only supposed, such as the party's Stamina, are let change."""

    NONE = 0
    LIKELY = 1  # at harm, and when someone joins or leaves
    POSSIBLE = 2  # wherever they could
    HOPEFUL = 3  # also to suit any choice, as if another party had come


class Keep:
    """Lets through only these states."""

    def __init__(self, states: States) -> None:
        self.states = states

    def forward(self, states: States, leeway: Leeway) -> States:
        return states & self.states

    backward = forward


class Put:
    """Gives facts any of these values, whatever they were."""

    def __init__(self, space: Space, facts: Collection[Fact], values: States) -> None:
        self.variables, self.values = space.variables(facts), values

    def forward(self, states: States, leeway: Leeway) -> States:
        return states.exists(self.variables) & self.values

    def backward(self, states: States, leeway: Leeway) -> States:
        return states.apply_exists(_AND, self.values, self.variables)


class Unsettle(Put):
    """Lets what is supposed of the party change. It does only with enough leeway."""

    def __init__(self, space: Space, facts: Collection[Fact], needs: Leeway) -> None:
        values = space.common(space.union(space.values(fact).values()) for fact in facts)
        super().__init__(space, facts, values)
        self.needs = needs

    def forward(self, states: States, leeway: Leeway) -> States:
        return super().forward(states, leeway) if leeway >= self.needs else states

    def backward(self, states: States, leeway: Leeway) -> States:
        return super().backward(states, leeway) if leeway >= self.needs else states


class Relate:
    """Gives facts new values, by a relation between the bits before the step and after it."""

    def __init__(self, space: Space, facts: Collection[Fact], relation: States) -> None:
        self.relation = relation
        self.before, self.after = space.variables(facts), space.variables(facts, after=True)
        bits, var = [bit for fact in facts for bit in space.bits[fact]], space.manager.var
        self.to_before = States.make_substitution([(bit + 1, var(bit)) for bit in bits])
        self.to_after = States.make_substitution([(bit, var(bit + 1)) for bit in bits])

    def forward(self, states: States, leeway: Leeway) -> States:
        return states.apply_exists(_AND, self.relation, self.before).substitute(self.to_before)

    def backward(self, states: States, leeway: Leeway) -> States:
        return states.substitute(self.to_after).apply_exists(_AND, self.relation, self.after)


Transform = Keep | Put | Relate
