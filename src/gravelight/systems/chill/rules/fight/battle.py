"""A fight while a round is played: a working copy, made from plain data and turned back to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from gravelight.core.beats import Kind
from gravelight.core.events import Paragraph
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.afflicting import release_from
from gravelight.systems.chill.rules.beings import Being, Creature, Envoy
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.disciplines import Discipline
from gravelight.systems.chill.rules.faculties import Need, Scene, obstacle_around
from gravelight.systems.chill.rules.fight.arena import SQUARE_FEET, Arena, Square, feet
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Fight, Side, Stance
from gravelight.systems.chill.rules.journeys.sight import seen
from gravelight.systems.chill.rules.spells import Unseen
from gravelight.systems.chill.rules.weapons import Kit

SPHERE_FEET = 15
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
    heavy: bool = False  # a Feat of Strength can do it
    brings: str = ""  # a word that it adds to the setting


@frozen
class OpenVision:
    """What the story would show to a use of the Art."""

    id: str
    art: str
    subject: str
    label: str
    paragraphs: Callable[[], Sequence[Paragraph]]


@frozen
class FightContext:
    """What stays the same in all of an adventure's fights."""

    moon: int  # a moment when it is full
    disciplines: Mapping[str, Discipline]
    creature: Callable[[str], Creature]


class Battle:
    def __init__(
        self,
        referee: Referee,
        fight: Fight,
        party: Sequence[Envoy],
        kit_of: Callable[[Being], Kit],
        context: FightContext,
        unseen: Unseen,
        now: int,
    ) -> None:
        self.referee = referee
        self.fight = fight
        self.kit_of = kit_of
        self.context = context
        self.unseen = unseen
        self.now = now
        self.goals: Mapping[str, Goal] = {}
        self.visions: Mapping[str, OpenVision] = {}
        self.aboard: Mapping[Side, Vehicle] = {}
        self.first: Side | None = None  # who has the initiative, once that is known
        self.tried: set[str] = set()  # the goals and rites that someone has been at this round
        self.fighters: dict[str, Fighter] = {}
        for being in (*party, *fight.others):
            self.add(being, fight.stances.get(being.id) or Stance("party"))

    def add(self, being: Being, stance: Stance) -> Fighter:
        kit = self.kit_of(being).without(stance.spilt) if stance.spilt else self.kit_of(being)
        fighter = Fighter(being.id, being, stance, kit, stance.square, not being.conscious)
        self.fighters[being.id] = fighter
        return fighter

    def numbered(self, creature: Creature) -> Creature:
        """Return the creature with the next free number: 'ghoul 1', 'ghoul 2'."""
        number = 1
        while f"{creature.id}-{number}" in self.fighters:
            number += 1
        short_name = f"{creature.short_name.removeprefix('the ')} {number}"
        return replace(creature, id=f"{creature.id}-{number}", short_name=short_name)

    def with_copy(self, stand_in: Fighter) -> "Battle":
        """Return a copy to try things on, with `stand_in` in place of the fighter of its id."""
        preview = object.__new__(Battle)
        vars(preview).update(vars(self), fighters={**self.fighters, stand_in.id: stand_in})
        return preview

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
        """List the fighter's enemies who are up and in the room, nearest first."""
        side = fighter.stance.side
        found = [f for f in self.fighters.values() if f.stance.side != side and f.active]
        return sorted(found, key=fighter.feet_to) if fighter.in_room else found

    def target_of(self, fighter: Fighter) -> Fighter | None:
        order = fighter.plan
        at_a_thing = order.act in ("goal", "spill", "reload")
        target = None if at_a_thing else self.fighters.get(order.target)
        return target if target and target.in_room else None

    def goals_left(self) -> list[Goal]:
        done = {feat.goal for feat in self.fight.feats}
        return [goal for goal in self.goals.values() if goal.id not in done]

    def is_under_attack(self, fighter: Fighter) -> bool:
        return any(self.goes_for(other, fighter) for other in self)

    def held_by(self, holder: Fighter) -> Fighter | None:
        return next((f for f in self if f.stance.held and f.stance.held.by == holder.id), None)

    def goes_for(self, attacker: Fighter, defender: Fighter) -> bool:
        """Whether one has declared melee against the other, and can get there."""
        return attacker.plan.in_melee_with(defender.id) and attacker.arrives

    def sees(self, viewer: Fighter, square: Square, *, standing_at: Square | None = None) -> bool:
        eye = standing_at or viewer.square
        sight = self.sight_of(viewer)
        return (sight is None or feet(eye, square) <= sight) and self.arena.clear_line(eye, square)

    def sight_of(self, viewer: Fighter) -> int | None:
        """Return how many feet the viewer sees, or None for no limit."""
        natural, being = self.arena.sight, viewer.being
        if being.traits.nature != "human":
            return None
        here = [fighter.kit for fighter in self.fighters.values() if fighter.in_room]
        if self.unseen.spells and not being.under("warded"):
            lights = [each for kit in here for each in kit.articles if each.light]
            return self.unseen.sight(
                self.now, natural, lights, self.fight.setting, self.fight.veils
            )
        if self.fight.veils:
            return seen(natural, max([0, *[kit.light for kit in here]]), self.fight.veils)
        return natural and max(SQUARE_FEET, natural, *[kit.light for kit in here])

    @property
    def outdoors(self) -> bool:
        return "outdoors" in self.fight.setting

    @property
    def scene(self) -> Scene:
        return Scene(self.unseen, self.now, self.fight.setting)

    def allows(self, fighter: Fighter, need: Need) -> bool:
        """Whether the Evil Way leaves the fighter that, such as speech."""
        return not (self.unseen.spells and obstacle_around(fighter.being, [need], self.scene))

    def stage(self, discipline: str) -> int:
        return self.unseen.stage(discipline, self.now) if self.unseen.spells else 0

    @property
    def sphere_squares(self) -> frozenset[Square]:
        protector = self.fighters.get(self.fight.sphere)
        if protector is None or not protector.active:
            return frozenset()
        (x, y), radius = protector.square, SPHERE_FEET // SQUARE_FEET
        span = range(-radius, radius + 1)
        return frozenset((x + across, y + down) for across in span for down in span)

    def in_sphere(self, fighter: Fighter) -> bool:
        return bool(self.fight.sphere) and fighter.stance.square in self.sphere_squares

    def notice(self, fighter: Fighter, fact: str) -> None:
        """Record that the envoys have seen this fact about the creature for themselves."""
        if isinstance(fighter.being, Creature):
            self.unseen = self.unseen.noticing(fighter.being.kind, fact, self.now)

    def knows(self, fighter: Fighter, fact: str) -> bool:
        return isinstance(fighter.being, Creature) and self.unseen.knows(fighter.being.kind, fact)

    def release(self, user: Fighter, *, destroyed: bool) -> None:
        """End a creature's disciplines, unless another of its kind is up to sustain them."""
        entry = entry_of(user.being)
        if not any(f is not user and f.active and entry_of(f.being) == entry for f in self):
            self.unseen = self.unseen.without_spells_of(entry)
            for fighter in self:
                fighter.being = release_from(fighter.being, entry, destroyed=destroyed)

    def alter(self, square: Square, mark: str) -> None:
        self.fight = replace(self.fight, arena=self.arena.changed(square, mark))

    def tell(
        self, fighter: Fighter, what: str, kind: Kind | None = None, how: str = "", whom: str = ""
    ) -> None:
        """Tell what the fighter does. The rest is its beat, if it needs one."""
        self.referee.note(f"{fighter.being.subject} {what}")
        if kind:
            beats.mark(self.referee, kind, fighter.being, how, whom=whom)


def opposing(side: Side) -> Side:
    return "foes" if side == "party" else "party"
