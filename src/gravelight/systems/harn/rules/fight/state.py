"""A fight as plain data, and the orders that are given in it."""

from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.harn.rules.anatomy import Aim
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.fight.hexes import Hex
from gravelight.systems.harn.rules.gear import Aspect, Weapon

TURN = 10  # seconds
Mood = Literal["steady", "withdrawing", "desperate", "berserk", "fleeing"]
Move = Literal["advance", "engage", "withdraw", "flee", "rise", "grope", "mount", "dismount"]
Attack = Literal["strike", "shoot", "grapple"]
WithAHold = Literal["take", "squeeze", "throw", "maintain", "release", "break"]
Act = Literal[Move, Attack, WithAHold, "rest", "wait", "staunch", "work", "pray", "call", "goal"]
Guard = Literal["block", "counterstrike", "dodge", "grapple", "ignore", "shoot", "work"]


@frozen
class Order:
    act: Act
    target: str = ""
    weapon: str = ""
    aspect: Aspect | None = None  # without one, the weapon's highest
    aim: Aim = "body"
    part: str = ""  # what a grapple goes for
    hands: int = 2
    deed: str = ""  # the id of a power or a goal, or what is asked of a god
    points: int = 0  # of piety


@frozen
class Defence:
    """A way to meet an attack. A counterstrike, a shot, a spell or an invocation has an `order`."""

    guard: Guard
    weapon: str = ""
    order: Order | None = None


@frozen
class StandingOrders:
    """How someone fights when given no more exact order. The defaults leave it to judgement."""

    weapon: str = ""  # its story id, or else its kind
    aspect: Aspect | None = None
    blows_at: Aim = "body"
    shots_at: Aim = "body"
    waits: bool = False  # for a charge, and does not go to meet it


@frozen
class Hold:
    on: str
    part: str
    hands: int


@frozen
class Fighter:
    being: Being
    at: Hex
    mark: str  # on the map
    prone: bool = False
    gone: Literal["", "fled", "yielded"] = ""
    mood: Mood = "steady"
    shaken: bool = False  # a morale check is due
    unaware: bool = False
    moved: bool = False
    has_horse: bool = False
    mounted: bool = False
    in_hand: str = ""  # the weapon last struck with
    hold: Hold | None = None
    busy: Order | None = None  # what takes more than a turn
    busy_for: int = 0  # turns

    @property
    def id(self) -> str:
        return self.being.id

    @property
    def name(self) -> str:
        return self.being.short_name

    @property
    def subject(self) -> str:
        return self.being.subject

    @property
    def hostile(self) -> bool:
        return self.being.hostile

    @property
    def up(self) -> bool:
        return self.being.standing and not self.gone


@frozen
class Dropped:
    owner: str
    weapon: Weapon
    at: Hex


@frozen
class Fight:
    fighters: tuple[Fighter, ...]  # in order of Initiative
    edges: tuple[int, int]  # the columns at which the party, and its foes, are away
    round: int = 1
    turn: int = 0
    dropped: tuple[Dropped, ...] = ()
    auto: Literal["", "round", "fight"] = ""
    auto_defence: bool = False
    asking: str = ""
    achieved: tuple[str, ...] = ()  # goals
    told: int = 0  # how many of those have had their steps run
