"""An adventure, checked and ready to play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from gravelight.core.errors import Fault
from gravelight.story.schema import Floor, Handout, Header, Item, Lead, Node, Routine, Trigger
from gravelight.story.source import Source
from gravelight.story.steps import Step
from gravelight.story.vocabulary import Context, Value


def owner_id(section: str, id: str, choice: str | None = None) -> str:
    """How a save names a list of steps."""
    return f"{section}/{id}" if choice is None else f"choices/{id}/{choice}"


class Owner(NamedTuple):
    """A node, choice, routine or trigger, as the holder of a list of steps."""

    path: tuple[str | int, ...]
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Adventure:
    path: Path
    header: Header
    context: Context
    variables: Mapping[str, Value]
    nodes: Mapping[str, Node]
    items: Mapping[str, Item]
    handouts: Mapping[str, Handout]
    leads: Mapping[str, Lead]
    floors: Mapping[str, Floor]
    routines: Mapping[str, Routine]
    triggers: Mapping[str, Trigger]
    system_tables: Mapping[str, Mapping[str, Any]]
    sources: Mapping[tuple[str | int, ...], Source]  # by section and id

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
        return owners

    def describe(self, owner: str) -> str:
        """Such as "hall", "hall › Open the chest" or "routine equip"."""
        section, id, *choice = self.owners[owner].path
        if choice:
            return f"{id} › {owner.removeprefix(owner_id('nodes', str(id), ''))}"
        return str(id) if section == "nodes" else f"{str(section).removesuffix('s')} {id}"

    def fault(self, owner: str, message: str, code: str = "", step: int | None = None) -> Fault:
        """At the owner, or at the one of its own steps that has that index."""
        path, steps = self.owners[owner]
        if step is not None and step < len(steps):
            data: Any = self.sources[path[:2]].data
            written = reduce(getitem, path, data)
            path += ("do", step) if step < len(written.get("do", ())) else (steps[step].keyword,)
        return self.sources[path[:2]].fault(path, message, code=code)
