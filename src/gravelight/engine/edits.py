"""Fitting a saved state to an adventure that may have been edited since."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from gravelight.engine import triggers
from gravelight.engine.state import State
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.steps import fingerprint


@dataclass(frozen=True)
class Fingerprints:
    """What a save remembers of the adventure, to tell later what has changed."""

    under_way: Mapping[str, str] = field(default_factory=dict)  # by owner
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by node, then key

    @classmethod
    def take(cls, adventure: Adventure, *states: State) -> "Fingerprints":
        owners = adventure.owners
        running = [f.owner for state in states for f in state.frames if f.owner in owners]
        marked = [owner for state in states for owner in state.spent if owner in owners]
        paths = (owners[owner].path for owner in running + marked)
        nodes = dict.fromkeys(str(path[1]) for path in paths if "choices" in path[2:])
        return cls(
            {owner: fingerprint(owners[owner].steps) for owner in running},
            {node: _choices(adventure, node) for node in nodes},
        )


def _choices(adventure: Adventure, node: str) -> dict[str, str]:
    return {key: fingerprint(c.steps) for key, c in adventure.nodes[node].keyed_choices.items()}


def _reworded(adventure: Adventure, then: Fingerprints) -> dict[str, str]:
    """Old owner to new, for choices whose text has changed and whose steps have not."""
    renames = {}
    for node, old in then.choices.items():
        new = _choices(adventure, node) if node in adventure.nodes else {}
        for key in old.keys() - new.keys():
            heirs = [each for each in new if each not in old and new[each] == old[key]]
            if len(heirs) == 1:
                renames[owner_id("nodes", node, key)] = owner_id("nodes", node, heirs[0])
    return renames


def refit(state: State, adventure: Adventure, then: Fingerprints) -> State | None:
    """The state in the adventure's present terms, or None if its place there is gone."""
    if state.node is not None and state.node not in adventure.nodes:
        return None
    renames = _reworded(adventure, then)
    for old, steps in then.under_way.items():
        if any(frame.owner == old for frame in state.frames):
            owner = adventure.owners.get(renames.get(old, old))
            if owner is None or fingerprint(owner.steps) != steps:
                return None
    due = triggers.first_due(adventure, state.clock)
    return replace(
        state,
        frames=tuple(replace(f, owner=renames.get(f.owner, f.owner)) for f in state.frames),
        spent={renames.get(owner, owner): marks for owner, marks in state.spent.items()},
        variables={
            name: state.variables[name] if type(state.variables.get(name)) is type(first) else first
            for name, first in adventure.variables.items()
        },
        carried={
            id: tuple(item for item in items if item in adventure.items)
            for id, items in state.carried.items()
        },
        known=tuple(id for id in state.known if id in adventure.handouts),
        due={id: state.due.get(id, first) for id, first in due.items()},
    )
