"""A game as plain, immutable data. Saves hold these fields by name: add, but never rename."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gravelight.core.dice import Dice
from gravelight.core.events import EndingKind
from gravelight.core.frozen import frozen
from gravelight.core.oracle.state import OracleState
from gravelight.engine.improvised import Entries
from gravelight.engine.starting_point import StartingPoint
from gravelight.story.vocabulary import Value

Path = tuple[tuple[int, str], ...]  # of each branch taken: the step's index, and the branch's name
Place = str | tuple[str, Path]  # an owner's own steps, or a branch within them


@frozen
class Frame:
    """A list of steps under way: `path` leads from its owner's steps down their branches."""

    owner: str
    path: Path = ()
    index: int = 0
    progress: int | None = None  # set by a step that has begun and is to be run again


@frozen
class Caller:
    """Where a visit was made from: the node, and the steps that go on after `back`."""

    node: str
    frames: tuple[Frame, ...] = ()


@frozen
class Origin:
    """Where, when and how a clue was found."""

    scene: str
    clock: int
    owner: str = ""  # of the steps that found it: a node, a choice, a trigger or an attempt
    choice: str = ""  # its words, if it was a choice


@dataclass(frozen=True)  # not `frozen`: a `Run` changes its own copy through `vars`
class State:
    world: Any  # the rule system's: the party, a fight under way
    dice: Dice
    lead: str
    actor: str
    clock: int  # seconds since the midnight before play began
    node: str | None = None  # none before the first
    frames: tuple[Frame, ...] = ()
    variables: Mapping[str, Value] = field(default_factory=dict)
    visits: Mapping[str, int] = field(default_factory=dict)
    spent: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # `once` marks, by owner
    carried: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # items, by character
    known: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()  # triggers that are done with
    holding: tuple[str, ...] = ()  # triggers whose condition was true when last tried
    due: Mapping[str, int] = field(default_factory=dict)  # when timed triggers next fall due
    fell_at: str | None = None  # the node where the last one standing fell
    rigged: str | None = None  # the outcome that an author has forced on the next step to have it
    ending: EndingKind | None = None
    callers: tuple[Caller, ...] = ()  # of the visits under way, the outermost first
    drawn: Mapping[str, str] = field(default_factory=dict)  # the node last drawn, by deck
    shown: Mapping[str, int] = field(default_factory=dict)  # how often, for each text that varies
    amounts: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by character and item
    companions: tuple[str, ...] = ()  # those of the party who joined it in mid-story
    recruited: tuple[str, ...] = ()  # those of them who have joined for good
    remembered: Mapping[str, Value] = field(default_factory=dict)  # facts for later adventures
    starting_point: StartingPoint | None = None  # of a game that an author began in mid-story
    improvised: Entries | None = None  # the people and things that a free game's player has added
    oracle: OracleState | None = None  # of a free game, once it has been consulted
    theories: Mapping[str, str] = field(default_factory=dict)  # the candidate named, by question
    origins: Mapping[str, Origin] = field(default_factory=dict)  # of a mystery's clues, by id
    is_sealed: bool = False  # a mystery that is being played as free play

    @property
    def all_frames(self) -> tuple[Frame, ...]:
        """The frames under way, after those that visits have set aside."""
        return (*(frame for caller in self.callers for frame in caller.frames), *self.frames)


@frozen
class Position:
    """All that a prompt follows from: the state before the action, and its answers so far."""

    state: State
    answers: tuple[str, ...] = ()
