"""Someone in a fight, while a round is played."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.conditions import DEEDS
from gravelight.systems.chill.rules.fight.arena import SQUARE_FEET, Square, feet
from gravelight.systems.chill.rules.fight.state import IDLE, Act, Order, Side, Stance
from gravelight.systems.chill.rules.weapons import Article, Kit, Weapon

Pace = Literal["crawl", "walk", "run", "sprint"]


@dataclass(eq=False, slots=True)
class Fighter:
    id: str
    being: Being
    stance: Stance
    kit: Kit
    # The rest lasts for one round.
    start: Square | None = None
    was_down: bool = False
    plan: Order = IDLE
    declared: bool = False
    pace: Pace | None = None
    travel: int = 0  # feet: as planned, and once it has moved, as gone
    arrives: bool = True  # whether its move, as planned, gets there
    bound_for: Square | None = None  # where that move ends
    getting_up: bool = False
    diving: bool = False
    turning: bool = False
    drawing: bool = False
    shots: int = 0
    owed_a_shot: bool = False  # the player ordered one, and has not been told why there was none
    risks: list["Fighter"] = field(default_factory=list)  # friends that it knowingly endangers
    stopped: bool = False  # what is left of its order is lost
    attacked: bool = False
    attackers: list["Fighter"] = field(default_factory=list)
    chilled: bool = False  # loses the next round
    disrupted: bool = False  # too shaken for the Art
    hurt: bool = False  # has lost Stamina to a hit, which spoils the Evil Way
    touched: bool = False  # has traded a blow
    cornered: bool = False  # inside a Sphere that it cannot leave
    nerved: bool = False  # has passed this round's check against what it fears
    balked_by: list["Fighter"] = field(default_factory=list)  # those holding up what turns it

    @property
    def name(self) -> str:
        return self.being.short_name

    @property
    def side(self) -> Side:
        return self.stance.side

    @property
    def hostile(self) -> bool:
        return self.stance.side == "foes"

    @property
    def square(self) -> Square:
        square = self.stance.square
        assert square is not None, f"{self.id} is not in the room"
        return square

    @property
    def in_room(self) -> bool:
        return self.stance.square is not None and self.being.body.state != "dead"

    @property
    def active(self) -> bool:
        return self.stance.square is not None and self.being.conscious

    @property
    def helpless(self) -> bool:
        return self.in_room and not self.being.conscious

    @property
    def at_mercy(self) -> bool:
        """Whether any blow against them is a C."""
        return self.helpless or self.cornered or self.being.under("halted") is not None

    @property
    def will_rise(self) -> bool:
        being = self.being
        mends = being.traits.rises or being.traits.regenerates or being.has("dormant")
        return self.helpless and bool(mends) and not being.has("pinned")

    @property
    def unbeaten(self) -> bool:
        """Whether they are up, or sure to be up and here before long."""
        if self.stance.square is not None:
            return self.active or self.will_rise
        on_its_way = (self.stance.away and self.stance.due is not None) or self.being.has("between")
        return bool(on_its_way) and self.being.alive

    @property
    def sated(self) -> bool:
        return self.stance.sated

    @sated.setter
    def sated(self, sated: bool) -> None:
        self.stance = replace(self.stance, sated=sated)

    @property
    def can_act(self) -> bool:
        if self.being.conditions and self.being.stopped >= DEEDS:
            return False
        return self.active and not self.stopped and not self.stance.dazed

    @property
    def order(self) -> Order | None:
        return self.plan if self.declared else None

    @property
    def fleeing(self) -> bool:
        return self.plan.move == "flee"

    def doing(self, act: Act) -> bool:
        return self.plan.act == act and self.can_act

    @property
    def rounds_on_order(self) -> int:
        """The rounds in a row spent on the present order, counting this one."""
        return self.stance.repeats + 1 if self.order == self.stance.last else 1

    @property
    def weapons(self) -> list[Weapon]:
        return [weapon for weapon in self.kit.weapons if weapon.id not in self.stance.lying]

    def weapon(self, id: str) -> Weapon | None:
        for weapon in self.kit.weapons:
            if weapon.id == id and id not in self.stance.lying:
                return weapon
        return None

    @property
    def articles(self) -> list[Article]:
        return [each for each in self.kit.articles if each.key not in self.stance.lying]

    def holding(self, kinds: Collection[str]) -> list[Article]:
        return [each for each in self.articles if any(kind in kinds for kind in each.counts_as)]

    def let_go(self, article: Article, square: Square) -> None:
        in_hand = "" if self.stance.in_hand == article.key else self.stance.in_hand
        lying = {**self.stance.lying, article.key: square}
        self.stance = replace(self.stance, in_hand=in_hand, lying=lying)

    def use_up(self, article: Article) -> None:
        self.stance = replace(self.stance, spilt=(*self.stance.spilt, article.id))
        self.kit = self.kit.without([article.id])

    def feet_to(self, other: "Fighter") -> int:
        return feet(self.square, other.square)

    def beside(self, other: "Fighter") -> bool:
        here, there = self.stance.square, other.stance.square
        near = here is not None and there is not None and feet(here, there) <= SQUARE_FEET
        return near and self.in_room and other.in_room

    def began_beside(self, other: "Fighter") -> bool:
        return bool(self.start and other.start and feet(self.start, other.start) <= SQUARE_FEET)
