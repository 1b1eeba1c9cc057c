"""A fight between rounds, as plain data."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.disciplines import Way
from gravelight.systems.chill.rules.fight.arena import Arena, Square
from gravelight.systems.chill.rules.journeys.sight import Veil

Side = Literal["party", "foes"]
Act = Literal[
    "strike",
    "shoot",
    "keep hold",
    "goal",
    "treat",
    "wake",
    "drag",
    "reload",
    "pick up",
    "put down",
    "obstruct",
    "spill",
    "distract",
    "sense",
    "art",
    "rite",
    "ward",
    "dose",
    "strain",
    "tease",
    "vanish",
    "move",
    "rest",
    "return",
    "stay away",
]
Move = Literal["close", "sprint", "cover", "doorway", "fall back", "flee", "dive", "crawl", "shun"]
Fire = Literal["volley", "aimed", "burst", "hold back", "both guns"]
Grip = Literal["plain", "partial", "full"]  # the last two are a wrestler's
Daze = Literal["surprised", "cowering", "frozen", "stunned"]


@frozen
class Order:
    """What someone declares for a round. The path is found from it."""

    act: Act
    target: str = ""  # a being, a goal or an item
    move: Move | None = None
    style: str = ""  # an unarmed skill, "punch" or "brawl"
    weapon: str = ""  # for melee, or to reload or pick up
    missile: str = ""
    fire: Fire = "volley"
    called: str = ""
    deed: str = ""  # a discipline of the Art, a rite, or the thing held up
    subject: str = ""  # the vision or the goal that the Art is used for
    spent: int = 0  # Willpower, on the Art
    ways: tuple[Way, ...] = ()  # each takes the place of one of its attacks

    def in_melee_with(self, id: str) -> bool:
        return self.act in ("strike", "keep hold") and self.target == id


FLEE = Order("move", move="flee")
REST = Order("rest")
IDLE = Order("move")


@frozen
class Hold:
    by: str
    grip: Grip
    strangling: bool


@frozen
class Stance:
    side: Side
    square: Square | None = None  # none when out of the room
    facing: Square = (1, 0)
    prone: bool = False
    dazed: Daze | None = None  # loses the coming round
    panicked: bool = False  # must flee in the coming round
    bolted: bool = False  # has made that round's move already, on the instant
    gone: bool = False  # out of the room for good
    burdened: bool = False
    sensed: bool = False  # unseen, but placed by Sensing the Unknown
    held: Hold | None = None
    spilt: tuple[str, ...] = ()  # items that it has used up
    in_hand: str = ""
    lying: Mapping[str, Square] = field(default_factory=dict)  # its things on the floor
    special: Mapping[str, str] = field(default_factory=dict)  # weapon to the ammunition in it
    hot: Mapping[str, int] = field(default_factory=dict)  # when each of those can be touched
    sated: bool = False  # has what it came for; if it leaves, it has not been driven off
    provoked: bool = False  # has been hit, and will toy with them no longer
    turned: bool = False  # is running from a cross or the like
    masked: bool = False  # has yet to be seen for what it is
    true_name: str = ""  # kept while it goes by the name of its disguise
    away: bool = False  # will come only if a rite calls it
    due: int | None = None  # the round in which it will
    part_of: str = ""  # whose limb it was
    servant_of: str = ""  # the entry of what raised it
    last: Order | None = None
    repeats: int = 0  # rounds already spent on `last`


@frozen
class GoalReached:
    goal: str
    who: str


@frozen
class Fight:
    arena: Arena
    others: tuple[Creature, ...] = ()  # foes and allies
    stances: Mapping[str, Stance] = field(default_factory=dict)
    round: int = 1
    waves: int = 0  # how many groups of latecomers have come
    work: Mapping[str, int] = field(default_factory=dict)  # rounds spent, by goal
    feats: tuple[GoalReached, ...] = ()
    feats_told: int = 0
    harmless: tuple[str, ...] = ()  # kinds that a hit has been seen to pass through
    risen: tuple[str, ...] = ()  # kinds that have been seen to get up again
    found_out: tuple[str, ...] = ()  # kinds whose weak spot has been hit upon
    setting: tuple[str, ...] = ()  # "outdoors", "sunlight", ...
    corpses: int = 0  # lying near enough to be raised
    veils: tuple[Veil, ...] = ()  # the story's weather and foliage
    sphere: str = ""  # who holds a Sphere of Protection up
    exorcised: tuple[str, ...] = ()  # the entries of haunters destroyed by a sacrifice
    auto: bool = False
    saving_luck: bool = False
    # These two are set only in what the player is shown while orders are being given.
    asking: str = ""
    intents: Mapping[str, Order] = field(default_factory=dict)

    @property
    def lying_down(self) -> tuple[str, ...]:
        """The entries of the creatures in the room of which none is on its feet."""
        here = [each for each in self.others if self.stances[each.id].square]
        up = {each.entry for each in here if each.conscious and not self.stances[each.id].prone}
        return tuple(dict.fromkeys(each.entry for each in here if each.entry not in up))
