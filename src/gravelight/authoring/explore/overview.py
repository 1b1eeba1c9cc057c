"""What every round of the search needs to know of an adventure, worked out once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.skills import Skills
from gravelight.authoring.explore.terms import Terms
from gravelight.engine.attempts.scopes import routines_by_node
from gravelight.engine.concluding import Conclude
from gravelight.engine.people.cast import companions_of
from gravelight.engine.people.memory import Remember
from gravelight.engine.steps.base import LOST, Action, WayToLose
from gravelight.engine.steps.fight import Fighting
from gravelight.engine.steps.flow import Ask, CallRoutine, Forget, Goto, If, Random, StayHere
from gravelight.engine.steps.telling import Add, Remove, Reveal, Say, Set
from gravelight.engine.steps.visits import Back, Draw, Visit
from gravelight.engine.steps.waiting import Time
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.schema import Trigger
from gravelight.story.validation.steps import LEADS_TO, Step, walk

_TELL = (Add, Remember, Remove, Reveal, Say, Set)
_SPARE_THE_PARTY = (*_TELL, Ask, Conclude, Forget, Goto, If, Random, StayHere)
_LEAD_TO_OTHER_STEPS = (Back, CallRoutine, Draw, Time, Visit)


@cache  # `isinstance` is slow on these classes
def _spares_the_party(kind: type) -> bool:
    return issubclass(kind, _SPARE_THE_PARTY)


def is_timed(trigger: Trigger) -> bool:
    return trigger.at is not None or bool(trigger.every)


def reads_clock(expression: Expression | None) -> bool:
    return expression is not None and any(name.startswith("clock.") for name in expression.reads)


class Overview:
    def __init__(self, adventure: Adventure, party: Sequence[Member] = ()) -> None:
        self.adventure = adventure
        self.skills = Skills(adventure, party)
        established: set[str] = set()
        self.ways_to_lose: set[WayToLose] = set()
        self.taken: set[str] = set()  # the items that some step takes away
        self.settled_people: set[str] = set()  # whose refusal stands until they are swayed
        self.party_is_steady = True  # no step can change what is true of the party
        self.companions = companions_of(adventure)
        self.is_played_alone = (len(party) or adventure.party_size[1]) == 1 and not self.companions
        self.decided_by_fights: set[str] = set()  # the names of built-ins, such as `felled`
        self.handles_falls = False  # some step has an `on.lost`
        # By node, routine or trigger, each as an owner's id; a node stands for its choices too.
        self.links: dict[str, list[str]] = defaultdict(list)
        for owner, (path, steps) in adventure.owners.items():
            home = owner_id("nodes", str(path[1])) if path[0] == "nodes" else owner
            for step in walk(steps):
                assert isinstance(step, Action)
                self.ways_to_lose.update(step.ways_to_lose())
                established.update(*(each.establishes for each in step.possibilities()))
                self.settled_people.update(each.final_for for each in step.possibilities())
                self.decided_by_fights.update(step.decides if isinstance(step, Fighting) else ())
                self.handles_falls |= LOST in step.branches()
                self.party_is_steady &= isinstance(step, (*_SPARE_THE_PARTY, *_LEAD_TO_OTHER_STEPS))
                for effect in step.effects():
                    if effect.verb == "takes":
                        self.taken.add(effect.id)
                    elif section := LEADS_TO.get(effect.verb):
                        self.links[home].append(owner_id(section, effect.id))
        for node, routines in routines_by_node(adventure):
            self.links[owner_id("nodes", node)] += (owner_id("routines", id) for id in routines)
        self.terms = Terms(adventure, established, self.companions, self.skills)

    def may_change_party(self, step: Step) -> bool:
        """Whether it, or a step within it, can change the actor or the party."""
        if self.party_is_steady:
            return False
        return not all(_spares_the_party(type(each)) for each in walk([step]))

    def is_steady(self, fact: Fact) -> bool:
        """Whether only harm, or someone's coming or going, can change what is supposed."""
        if fact.kind == "decided":
            return False
        if fact.kind == "skill" or self.party_is_steady:
            return True
        has_arms = any(item.weapon for item in self.adventure.items.values())
        return not (self.ways_to_lose or has_arms or fact.id.startswith(("actor.", "lead.")))

    def is_meant(self, owner: str) -> bool:
        """Whether the author has marked this node or choice as a point of no return."""
        section, id, *rest = self.adventure.owners[owner].path
        if section != "nodes":
            return False
        node = self.adventure.nodes[str(id)]
        return (node.choices[int(rest[1])] if rest else node).no_return

    def first_value(self, fact: Fact) -> Any:
        if fact.kind == "theory":
            return ""
        value = self.adventure.variables[fact.id] if fact.kind == "var" else 0
        return int(fact.detail in value) if isinstance(value, tuple) else value

    def from_anywhere(self) -> list[str]:
        """Return the owners that play can pass to with no link."""
        header = self.adventure.header
        nodes = [owner_id("nodes", id) for id in (header.lost, header.refuge) if id]
        items = [owner_id("items", id) for id, item in self.adventure.items.items() if item.do]
        return [*nodes, *items, *(owner_id("triggers", id) for id in self.adventure.triggers)]
