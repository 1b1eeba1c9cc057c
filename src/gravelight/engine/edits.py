"""Fitting a saved state to an adventure that may have been edited since."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache

from gravelight.core.errors import GravelightError
from gravelight.engine import triggers, variables
from gravelight.engine.assumed_visits import is_only_visited
from gravelight.engine.game import Game
from gravelight.engine.improvised import with_entries
from gravelight.engine.people.companions import without_the_unwritten
from gravelight.engine.registry import find_system
from gravelight.engine.state import Caller, Frame, Position, State
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.validation.schema import Choice
from gravelight.story.validation.steps import Step, fingerprint


@dataclass(frozen=True)
class Fingerprints:
    """What a save remembers of the adventure, to tell later what has changed."""

    under_way: Mapping[str, str] = field(default_factory=dict)  # by owner
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by node, then key

    @classmethod
    def take(cls, adventure: Adventure, *states: State) -> "Fingerprints":
        owners = adventure.owners
        running = [f.owner for state in states for f in state.all_frames if f.owner in owners]
        marked = [owner for state in states for owner in state.spent if owner in owners]
        paths = (owners[owner].path for owner in running + marked)
        nodes = [str(path[1]) for path in paths if "choices" in path[2:]]
        nodes += (state.node for state in states if state.node)  # an answer may be a choice's key
        return cls(
            {owner: _fingerprint_of(adventure, owner) for owner in running},
            {node: _choices(adventure, node) for node in dict.fromkeys(nodes)},
        )


@lru_cache(maxsize=4096)
def _fingerprint_of(adventure: Adventure, owner: str) -> str:
    return fingerprint(adventure.owners[owner].steps)


def _choices(adventure: Adventure, node: str) -> dict[str, str]:
    keys = adventure.nodes[node].keyed_choices
    return {key: _fingerprint_of(adventure, owner_id("nodes", node, key)) for key in keys}


def _renamed_keys(adventure: Adventure, node: str, old: Mapping[str, str]) -> dict[str, str]:
    """Map old keys to new, for choices that have kept their words or steps. The likest go first."""
    if node not in adventure.nodes:
        return {}
    new, choices = _choices(adventure, node), adventure.nodes[node].keyed_choices
    pairs = [
        (likeness + (old[was] == new[now]), was, now)
        for was in old
        for now in new
        if was not in new and now not in old
        if (likeness := _likeness(was, choices[now])) == 1 or old[was] == new[now]
    ]
    new_keys: dict[str, str] = {}
    for _, was, now in sorted(pairs, key=lambda pair: -pair[0]):
        if was not in new_keys and now not in new_keys.values():
            new_keys[was] = now
    return new_keys


def _likeness(key: str, choice: Choice) -> float:
    words = key.partition(" ~")[0]  # without what tells twins apart
    return SequenceMatcher(None, words, " ".join(choice.text.source.split())).ratio()


def refitted(
    adventure: Adventure, then: Fingerprints, position: Position, last_choice: State
) -> Game | None:
    """Return the game at that position, or None if the adventure no longer has a place for it."""
    new_keys = {node: _renamed_keys(adventure, node, old) for node, old in then.choices.items()}
    renames = {
        owner_id("nodes", node, was): owner_id("nodes", node, now)
        for node, pairs in new_keys.items()
        for was, now in pairs.items()
    }
    state, checkpoint = (_refit(e, adventure, then, renames) for e in (position.state, last_choice))
    if state is None:
        return None
    chosen = {} if state.frames else new_keys.get(state.node or "", {})
    answers = tuple(chosen.get(each, each) for each in position.answers)
    try:
        game = Game(adventure, Position(state, answers), checkpoint or state)
    except GravelightError:
        return None
    has_ended_since = game.prompt is None and state.ending is None
    return None if has_ended_since or game.position.answers != answers else game


def _fits(adventure: Adventure, frame: Frame, old_fingerprint: str) -> bool:
    """Whether the frame's steps are as they were, or the author vouches that they will serve."""
    if frame.owner not in adventure.owners:
        return False
    if old_fingerprint not in adventure.header.still_fits:
        return _fingerprint_of(adventure, frame.owner) == old_fingerprint
    steps: Sequence[Step] = adventure.owners[frame.owner].steps
    try:
        for index, branch in frame.path:
            steps = steps[index].branches()[branch]
    except LookupError:
        return False
    return frame.index < len(steps) or frame.progress is None


def _refit(
    state: State, adventure: Adventure, then: Fingerprints, renames: Mapping[str, str]
) -> State | None:
    try:
        adventure = with_entries(adventure, state.improvised)
    except ValueError:
        return None
    node = state.node or (state.starting_point.node if state.starting_point else None)
    nodes = [node, *(caller.node for caller in state.callers)]
    if any(id is not None and id not in adventure.nodes for id in nodes):
        return None
    if state.node and not state.callers and is_only_visited(adventure, state.node):
        return None  # its `back` would have nowhere to go
    for frame in (each for each in state.all_frames if each.owner in then.under_way):
        renamed_frame = replace(frame, owner=renames.get(frame.owner, frame.owner))
        if not _fits(adventure, renamed_frame, then.under_way[frame.owner]):
            return None
    due = triggers.first_due(adventure, state.clock)

    def renamed(frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
        return tuple(replace(f, owner=renames.get(f.owner, f.owner)) for f in frames)

    fitted = replace(
        state,
        frames=renamed(state.frames),
        callers=tuple(Caller(each.node, renamed(each.frames)) for each in state.callers),
        spent={renames.get(owner, owner): marks for owner, marks in state.spent.items()},
        variables={
            name: variables.refitted(adventure, name, state.variables.get(name))
            for name in adventure.variables
        },
        carried={
            id: tuple(item for item in items if item in adventure.items)
            for id, items in state.carried.items()
        },
        known=tuple(id for id in state.known if id in adventure.handouts),
        theories={
            id: named
            for id, named in state.theories.items()
            if id in adventure.questions and named in adventure.questions[id].candidates
        },
        due={id: state.due.get(id, first) for id, first in due.items()},
    )
    return without_the_unwritten(fitted, adventure, find_system(adventure.header.system))
