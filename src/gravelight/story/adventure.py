"""An adventure, checked and ready to play."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from gravelight.core.errors import Fault
from gravelight.story.expansion.answers import SECTION as AT_WILL
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.reachability import reachable
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.questions import Inference, Question
from gravelight.story.validation.schema import (
    Floor,
    Handout,
    Header,
    Item,
    Lead,
    Node,
    Routine,
    Trigger,
    place_key,
)
from gravelight.story.validation.steps import LEADS_TO, Step, walk
from gravelight.story.validation.variables import Variable
from gravelight.story.validation.words import Words
from gravelight.story.vocabulary import Context, Value


def owner_id(section: str, id: str, choice: str | None = None) -> str:
    """Return the name by which a save knows a list of steps."""
    return f"{section}/{id}" if choice is None else f"choices/{id}/{choice}"


class Owner(NamedTuple):
    """A node, choice, routine, trigger or item, as the holder of a list of steps."""

    path: KeyPath
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Adventure:
    path: Path
    header: Header
    context: Context
    variables: Mapping[str, Value]
    declarations: Mapping[str, Variable]  # of the variables that are written as tables
    nodes: Mapping[str, Node]
    items: Mapping[str, Item]
    handouts: Mapping[str, Handout]
    leads: Mapping[str, Lead]
    floors: Mapping[str, Floor]
    routines: Mapping[str, Routine]
    triggers: Mapping[str, Trigger]
    system_tables: Mapping[str, Mapping[str, Any]]
    source_map: SourceMap
    words: Mapping[str, Words] = field(default_factory=dict)
    questions: Mapping[str, Question] = field(default_factory=dict)
    inferences: Mapping[str, Inference] = field(default_factory=dict)

    @property
    def party_size(self) -> tuple[int, int]:
        fewest, most = self.header.party_size or self.context.vocabulary.party_size
        return fewest, most

    @cached_property
    def owners(self) -> dict[str, Owner]:
        owners = {}
        for id, node in self.nodes.items():
            owners[owner_id("nodes", id)] = Owner(("nodes", id), node.steps)
            for index, (key, choice) in enumerate(node.keyed_choices.items()):
                path = ("nodes", id, "choices", index)
                owners[owner_id("nodes", id, key)] = Owner(path, choice.steps)
        for id, routine in self.routines.items():
            owners[owner_id("routines", id)] = Owner(("routines", id), routine.do)
        for id, trigger in self.triggers.items():
            owners[owner_id("triggers", id)] = Owner(("triggers", id), trigger.do)
        for id, item in self.items.items():
            if item.do:
                owners[owner_id("items", id)] = Owner(("items", id), item.do)
        return owners

    @cached_property
    def within_visits(self) -> frozenset[str]:
        """The nodes from which play can come to a `back`. To enter any other ends every visit."""
        sources: dict[KeyPath, list[KeyPath]] = defaultdict(list)
        going_back = []
        for path, steps in self.owners.values():
            for verb, id in (effect for step in walk(steps) for effect in step.effects()):
                if verb == "goes back":
                    going_back.append(path[:2])
                elif verb in ("goes to", "calls"):
                    sources[LEADS_TO[verb], id].append(path[:2])
        for table in self.system_tables.get(AT_WILL, {}).values():
            for routine in table.routines:  # an answer leads on as a choice there would
                sources["routines", routine] += [("written", id) for id in table.nodes]
                sources["routines", routine] += [("places", key) for key in table.place]
        for id, node in self.nodes.items() if going_back else ():
            sources["written", self.source_map.original_of("nodes", id)].append(("nodes", id))
            sources["places", place_key(node.place or "")].append(("nodes", id))
        found = reachable(sources, going_back)
        return frozenset(str(id) for section, id in found if section == "nodes")

    def describe(self, owner: str) -> str:
        """Name an owner for a person: "hall", "hall › Open the chest" or "routine equip"."""
        section, id, *choice = self.owners[owner].path
        if choice:
            return f"{id} › {owner.removeprefix(owner_id('nodes', str(id), ''))}"
        return str(id) if section == "nodes" else f"{str(section).removesuffix('s')} {id}"

    def fault(self, owner: str, message: str, code: str, step: int | None = None) -> Fault:
        """Make a fault at the owner, or at the one of its own steps that has that index."""
        path, steps = self.owners[owner]
        if step is not None and step < len(steps):
            data: Any = self.source_map.data
            if step == len(reduce(getitem, path, data).get("do", ())):
                path += ("goto",)
            elif self.source_map.as_written((*path, "do", step))[-1] == step:
                path += ("do", step)
            else:  # an inline step, which has no table of its own to point at
                path += ("do", step, steps[step].keyword)
        return self.source_map.fault(path, message, code=code)
