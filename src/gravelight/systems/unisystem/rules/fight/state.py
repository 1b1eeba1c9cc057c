"""What lasts from one Turn to the next, and so what a save holds."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.gear import Spell, Weapon

Hold = Literal["", "arm", "body", "arms"]


@frozen
class Stance:
    at: int = 0  # yards along the one line on which everyone stands
    target: str = ""
    in_hand: str | None = None  # None while they are free to start with any weapon
    lost: tuple[str, ...] = ()  # weapons thrown or knocked away
    caught: tuple[Weapon, ...] = ()
    unloaded: tuple[str, ...] = ()
    down: bool = False
    gone: bool = False
    stunned: bool = False  # their next action is lost
    held_by: str = ""
    hold: Hold = ""
    airless: int | None = None  # Turns so far, while they are being choked
    burning: int = 0  # Turns to go
    snared: int = 0  # likewise
    ward: int = 0
    feint: int = 0  # Success Levels for the next attack
    aim: int = 0  # and for the next shot
    fury: bool = False
    panic: str = ""
    dread: int = 0  # the penalty to their next try at shaking it off
    bled: int = 0  # Turns spent dying


@frozen
class Pending:
    """A delayed spell."""

    spell: Spell
    target: str
    turn: int


@frozen
class GoalReached:
    goal: str
    who: str


@frozen
class Fight:
    foes: tuple[Foe, ...]
    stances: Mapping[str, Stance]
    turn: int = 1
    auto: bool = False
    pending: tuple[Pending, ...] = ()
    thrown: tuple[str, ...] = ()  # props
    progress: Mapping[str, int] = field(default_factory=dict)  # Success Levels, by goal
    deeds: tuple[GoalReached, ...] = ()  # goals that have been reached
    deeds_told: int = 0
    asking: str = ""  # whose intention is wanted
