"""What lasts from one Turn to the next, and so what a save holds."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen, replace
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.fear import HELD, STARTLED, Panic, worse
from gravelight.systems.unisystem.rules.gear import Spell, Weapon

Hold = Literal["", "arm", "body", "arms"]
Guard = Literal["", "dodge", "parry"]


@frozen
class StandingOrders:
    """What the player has settled for a hero, from one fight to the next."""

    guard: Guard = ""  # the defence to use where either would serve; or else the better
    ready: str = ""  # the weapon that they carry drawn


NO_ORDERS = StandingOrders()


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
    came_frightened: bool = False  # to the fight, which gives the foes the first Turn's initiative

    def in_a_panic(self, panic: Panic) -> "Stance":
        """Return the stance with this panic, unless they are in a worse one already."""
        if worse(panic.result, self.panic or HELD) != panic.result:
            return self
        return replace(self, panic=panic.result, dread=panic.dread)

    def arriving_in(self, panic: Panic | None) -> "Stance":
        """Return the stance of someone who comes to the fight in this panic."""
        if panic is None:
            return self
        late = replace(self, came_frightened=True)  # which is all that Startled costs
        return late if panic.result == STARTLED else late.in_a_panic(panic)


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
    is_expected: bool = False  # a watch saw it coming, so the party is not surprised
