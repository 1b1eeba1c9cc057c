"""What an adventure's files say of its places, whoever has been to them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from gravelight.core.maps.atlas import Cell
from gravelight.engine.places.naming import place_names
from gravelight.engine.steps.base import Action
from gravelight.story.adventure import Adventure
from gravelight.story.validation.schema import Choice, Node, place_key
from gravelight.story.validation.steps import Effect, Step

ANYWHERE = "\0"  # in place of a node, for what a trigger or an item does
_BEARINGS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_BEARINGS |= {"right": _BEARINGS["east"], "left": _BEARINGS["west"]}
_BEARING = re.compile(r"\b(?:(north|south)[ -]?(east|west)?|(east|west|left|right))(?:wards?)?\b")
_DESTINATION = re.compile(r"to the \w+ (?=\w)")  # "to the north room" may lie any way
_READ_AS = {"sets": "{}", "gives": "has({})", "takes": "has({})", "reveals": "knows({})"}


@dataclass(frozen=True)
class Way:
    """A choice, or with none a node's own `goto`, and the places that it is meant to lead to."""

    node: str
    key: str
    choice: Choice | None
    ends: frozenset[str]

    @property
    def bearing(self) -> Cell | None:
        """A step in the direction that its label gives."""
        found = _BEARING.search(_DESTINATION.sub("", self.label.casefold()))
        steps = [_BEARINGS[word] for word in found.groups() if word] if found else []
        return (sum(x for x, _ in steps), sum(y for _, y in steps)) if steps else None

    @property
    def label(self) -> str:
        """The choice's text, as it is written."""
        return self.choice.text.source if self.choice else ""


class PlaceIndex:
    """An index of an adventure's places, each by its `place_key`, and the ways between them."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.names: dict[str, str] = {}
        self.places: dict[str, str] = {}  # by node, for those that have one of their own
        for id, name in place_names(adventure.nodes, self.links).items():
            if name:
                self.places[id] = place_key(name)
                self.names.setdefault(place_key(name), name)
        self._ways: dict[str, list[Way]] = {}

    def ways(self, id: str) -> list[Way]:
        if id not in self._ways:
            node = self.adventure.nodes[id]
            found = [
                Way(id, key, choice, self._ends(choice.steps))
                for key, choice in node.keyed_choices.items()
                if not choice.shortcut
            ]
            if node.goto and id in self.places:
                found.append(Way(id, "", None, self._ends([node.goto])))
            self._ways[id] = [way for way in found if way.ends]
        return self._ways[id]

    def jumps(self, id: str) -> set[str]:
        """Find the nodes that this one may go to before it offers any choice."""
        return set(self._targets(self.adventure.nodes[id].steps))

    def links(self, id: str) -> set[str]:
        return set(self._targets(_all_steps(self.adventure.nodes[id])))

    def plain_links(self, id: str) -> set[str]:
        """Find the nodes that this one leads to by no short cut, flight or failure."""
        node = self.adventure.nodes[id]
        steps = [step for each in node.choices if not each.shortcut for step in each.steps]
        return set(self._targets([*steps, *filter(None, [node.goto])], unless_failed=True))

    @cached_property
    def writers(self) -> dict[str, set[str]]:
        """The nodes that can change each thing, as `Expression.reads` names it."""
        steps = {id: _all_steps(node) for id, node in self.adventure.nodes.items()}
        for table in (self.adventure.triggers, self.adventure.items):
            steps.setdefault(ANYWHERE, []).extend(s for each in table.values() for s in each.do)
        writers = defaultdict(set)
        for id, own in steps.items():
            for effect in self._effects(own):
                if effect.verb in _READ_AS:
                    writers[_READ_AS[effect.verb].format(effect.id)].add(id)
        return writers

    def _ends(self, steps: Iterable[Step]) -> frozenset[str]:
        ends = (self._end(id) for id in self._targets(steps, unless_failed=True))
        return frozenset(filter(None, ends))

    def _end(self, id: str) -> str | None:
        passed = set()
        while id not in self.places and id not in passed:
            passed.add(id)
            node = self.adventure.nodes[id]
            if node.ending:  # were a deadly door not listed with the rest, the map would tell
                return ANYWHERE
            id = next(self._targets([node.goto] if node.goto else ()), id)
        return self.places.get(id)

    def _targets(self, steps: Iterable[Step], *, unless_failed: bool = False) -> Iterator[str]:
        effects = self._effects(steps, unless_failed=unless_failed)
        return (effect.id for effect in effects if effect.verb in ("goes to", "visits"))

    def _effects(self, steps: Iterable[Step], *, unless_failed: bool = False) -> Iterator[Effect]:
        """Yield the steps' effects, through their branches and routines too."""
        waiting, called = list(steps), set()
        while waiting:
            step = waiting.pop()
            skipped = _failures(step) if unless_failed and step.branches() else ()
            for name, branch in step.branches().items():
                waiting += () if name in skipped else branch
            for effect in step.effects():
                yield effect
                if effect.verb == "calls" and effect.id not in called:
                    called.add(effect.id)
                    waiting += self.adventure.routines[effect.id].do


@lru_cache(maxsize=1)
def gazetteer_of(adventure: Adventure) -> PlaceIndex:
    return PlaceIndex(adventure)


def _all_steps(node: Node) -> list[Step]:
    return [step for each in (node, *node.choices) for step in each.steps]


def _failures(step: Step) -> set[str]:
    assert isinstance(step, Action)
    failed = (each.branch for each in step.possibilities() if each.failure)
    return {*step.setbacks, *(branch.name for branch in failed if branch)}
