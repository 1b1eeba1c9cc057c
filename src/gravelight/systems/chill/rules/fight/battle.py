"""A fight while a round is played: a working copy, made from plain data and turned back to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.beings import Being, Creature, Envoy
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.fight.arena import SQUARE_FEET, Arena, Square, feet
from gravelight.systems.chill.rules.fight.state import IDLE, Act, Fight, Order, Side, Stance
from gravelight.systems.chill.rules.weapons import Kit, Weapon

Pace = Literal["crawl", "walk", "run", "sprint"]
Vehicle = Literal["slow", "fast"]


@frozen
class Goal:
    id: str
    text: str
    thing: str = ""
    rounds: int = 1
    ends: bool = True
    open_to: tuple[str, ...] = ()
    attempt: Callable[[Being], Attempt | None] = lambda being: None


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
    risks: list["Fighter"] = field(default_factory=list)  # friends that it knowingly endangers
    stopped: bool = False  # what is left of its order is lost
    attacked: bool = False
    attackers: list["Fighter"] = field(default_factory=list)
    chilled: bool = False  # loses the next round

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
        return self.stance.square is not None and self.being.body.state == "awake"

    @property
    def helpless(self) -> bool:
        return self.stance.square is not None and self.being.body.state not in ("awake", "dead")

    @property
    def will_rise(self) -> bool:
        return self.helpless and self.being.traits.rises is not None

    @property
    def can_act(self) -> bool:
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
        """Counting this one."""
        return self.stance.repeats + 1 if self.order == self.stance.last else 1

    @property
    def weapons(self) -> list[Weapon]:
        return [weapon for weapon in self.kit.weapons if weapon.id not in self.stance.lying]

    def weapon(self, id: str) -> Weapon | None:
        for weapon in self.kit.weapons:
            if weapon.id == id and id not in self.stance.lying:
                return weapon
        return None

    def feet_to(self, other: "Fighter") -> int:
        return feet(self.square, other.square)

    def beside(self, other: "Fighter") -> bool:
        here, there = self.stance.square, other.stance.square
        near = here is not None and there is not None and feet(here, there) <= SQUARE_FEET
        return near and self.in_room and other.in_room

    def began_beside(self, other: "Fighter") -> bool:
        return bool(self.start and other.start and feet(self.start, other.start) <= SQUARE_FEET)


class Battle:
    def __init__(
        self,
        referee: Referee,
        fight: Fight,
        party: Sequence[Envoy],
        kit_of: Callable[[Being], Kit],
        goals: Sequence[Goal] = (),
        aboard: Mapping[Side, Vehicle] = {},
    ) -> None:
        self.referee = referee
        self.fight = fight
        self.kit_of = kit_of
        self.goals = {goal.id: goal for goal in goals}
        self.aboard = aboard
        self.first: Side | None = None  # who has the initiative, once that is known
        self.fighters: dict[str, Fighter] = {}
        for being in (*party, *fight.others):
            self.add(being, fight.stances.get(being.id) or Stance("party"))

    def add(self, being: Being, stance: Stance) -> Fighter:
        kit = self.kit_of(being)
        fighter = Fighter(being.id, being, stance, kit, stance.square, not being.standing)
        self.fighters[being.id] = fighter
        return fighter

    def with_double(self, double: Fighter) -> "Battle":
        """A copy to try things on, with `double` in place of the fighter of its id."""
        stage = object.__new__(Battle)
        vars(stage).update(vars(self), fighters={**self.fighters, double.id: double})
        return stage

    def frozen(self) -> tuple[Fight, tuple[Envoy, ...]]:
        stances = {fighter.id: fighter.stance for fighter in self}
        others = tuple([f.being for f in self if isinstance(f.being, Creature)])
        party = tuple([f.being for f in self if isinstance(f.being, Envoy)])
        return replace(self.fight, others=others, stances=stances), party

    def __iter__(self) -> Iterator[Fighter]:
        return iter(self.fighters.values())

    @property
    def arena(self) -> Arena:
        return self.fight.arena

    @property
    def envoys(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if isinstance(fighter.being, Envoy)]

    def on(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.stance.side == side]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """Those up and in the room, nearest first."""
        side = fighter.stance.side
        found = [f for f in self.fighters.values() if f.stance.side != side and f.active]
        return sorted(found, key=fighter.feet_to) if fighter.in_room else found

    def target_of(self, fighter: Fighter) -> Fighter | None:
        order = fighter.plan
        at_a_thing = order.act in ("goal", "spill", "reload")
        target = None if at_a_thing else self.fighters.get(order.target)
        return target if target and target.in_room else None

    def held_by(self, holder: Fighter) -> Fighter | None:
        return next((f for f in self if f.stance.held and f.stance.held.by == holder.id), None)

    def goes_for(self, attacker: Fighter, defender: Fighter) -> bool:
        """Whether one has declared melee against the other, and can get there."""
        return attacker.plan.in_melee_with(defender.id) and attacker.arrives

    def sees(self, viewer: Fighter, square: Square, *, standing_at: Square | None = None) -> bool:
        eye = standing_at or viewer.square
        sight = self.arena.sight
        if sight is not None and viewer.being.traits.nature == "human":
            lights = (fighter.kit.light for fighter in self.fighters.values() if fighter.in_room)
            if feet(eye, square) > max(SQUARE_FEET, sight, *lights):
                return False
        return self.arena.clear_line(eye, square)

    def alter(self, square: Square, mark: str) -> None:
        self.fight = replace(self.fight, arena=self.arena.changed(square, mark))

    def tell(self, fighter: Fighter, what: str) -> None:
        self.referee.note(f"{fighter.being.subject} {what}")


def opposing(side: Side) -> Side:
    return "foes" if side == "party" else "party"
