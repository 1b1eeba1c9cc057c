"""How a monster spends its Actions. Auto builds on it."""

from collections.abc import Iterable, Iterator, Sequence

from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import charged
from gravelight.systems.cryptcrawl.rules.fight.battle import Act, Battle, Fighter, Moment, Order
from gravelight.systems.cryptcrawl.rules.fight.rollers import attacker, chance

_WORTH_AN_ACE = 8  # Toughness left in the target
_FAIR_CHANCE = 0.25
_A_DOSE = 5  # the least healing that is worth a potion
_HEAVY_BLOW = 4  # of an attacker's bonus


def is_low(fighter: Fighter) -> bool:
    return fighter.being.toughness <= harm.low_mark(fighter.being)


def biggest(orders: Iterable[Order]) -> list[Order]:
    return sorted(orders, key=lambda order: -(order.card.bonus if order.card else 0))


def _is_worth_trying(order: Order) -> bool:
    return not (order.goal and order.goal.check) or chance(order) >= _FAIR_CHANCE


def is_thrifty(armour: Order) -> bool:
    """Whether armour is worth its Actions. To a warrior, a last one that buys 1 point is not."""
    before = armour.by.stance.armour + (armour.actions - 1) * gear.ARMOUR_PER_ACTION
    return armour.by.hostile or armour.armour - before > 1


def toughness_of(fighters: Iterable[Fighter]) -> int:
    return sum(each.being.toughness for each in fighters if each.active)


class Tactics:
    """Ranks one fighter's orders. Each generator yields what they would do, the best first."""

    def __init__(self, battle: Battle, fighter: Fighter, orders: Sequence[Order]) -> None:
        self.battle, self.fighter, self.orders = battle, fighter, orders
        self.actions, self.held = fighter.stance.actions, fighter.stance.held

    @classmethod
    def choose(cls, battle: Battle, moment: Moment) -> Order | None:
        """Return the best order of the first fighter who wants to act, or None to pass."""
        for fighter in dict.fromkeys(order.by for order in moment.orders):
            own = [each for each in moment.orders if each.by is fighter]
            for order in cls(battle, fighter, own).wanted(moment):
                return order
        return None

    def of(self, *kinds: Act) -> list[Order]:
        return [order for order in self.orders if order.kind in kinds]

    def armour(self) -> list[Order]:
        return list(filter(is_thrifty, self.of("armour")))

    def wanted(self, moment: Moment) -> Iterator[Order]:
        if self.fighter.dazed:
            yield from biggest(self.of("recover")) if moment.segment != "reaction" else ()
        elif moment.threat:
            yield from self.reaction(moment.threat)
        elif moment.segment == "warm-up":
            yield from self.warm_up()
        else:
            yield from self.mend()
            if moment.segment == "go-time" and not self.is_saving_an_action():
                yield from self.go_time()

    def warm_up(self) -> Iterator[Order]:
        """Play a lasting Ace; spend up to half the round on armour, or more against a crowd."""
        threats = [each for each in self.battle.enemies(self.fighter) if self.is_threat(each)]
        if not threats or self.is_beaten() or self.dying():
            return
        full = self.fighter.being.total.actions
        kept = 1 if len(threats) > 2 else full - full // 2
        if toughness_of(self.battle.enemies(self.fighter)) > 3 * _WORTH_AN_ACE:
            yield from (each for each in biggest(self.of("play")) if self.actions > each.actions)
        yield from (each for each in self.armour() if self.actions - each.actions >= kept)

    def is_threat(self, enemy: Fighter) -> bool:
        if enemy.stance.held.kind == "missile":
            return True
        reach = enemy.being.total.move * (enemy.being.total.actions - 1) + 1
        nearest = min(map(enemy.squares_to, self.battle.enemies(enemy)), default=0)
        return enemy.squares_to(self.fighter) <= min(reach, max(1, nearest))

    def reaction(self, threat: Order) -> Iterator[Order]:
        parries = biggest(self.of("parry"))
        if attacker(threat).bonus >= _HEAVY_BLOW:
            yield from (each for each in parries if each.card)
        if self.will_defend(threat):
            parry = gear.parry_of(self.fighter.being.pack, self.held)
            armour, active = self.armour()[-1:], self.fighter.stance.armour
            yield from (each for each in armour if each.armour - active >= parry)
            yield from (each for each in parries if not each.card)

    def will_defend(self, threat: Order) -> bool:
        """Whether to spend an Action on defence. Before their own turn, it is an attack lost."""
        return self.has_had_a_turn(threat)

    def has_had_a_turn(self, threat: Order) -> bool:
        return self.fighter.stance.initiative > threat.by.stance.initiative

    def mend(self) -> Iterator[Order]:
        for order in sorted(self.of("heal", "potion"), key=lambda e: e.whom.being.toughness):
            patient = order.whom
            if order.gear:
                is_wise = is_low(patient) and harm.dose(order.gear, patient.being)[0] >= _A_DOSE
            else:
                healing = order.card.healing if order.card else 0
                is_wise = is_low(patient) or 4 * harm.mendable(patient.being) >= 3 * healing
            if is_wise if patient.active else self.might_save(patient):
                yield order

    def might_save(self, patient: Fighter) -> bool:
        """Whether the two best remedies, all that there is time for, would save someone dying."""
        own, fallen = self.fighter.being, patient.being
        doses = [
            harm.dose(stack.gear, fallen)[0]
            for stack in own.pack + fallen.pack
            if stack.gear.kind == "potion"
            for _ in range(min(2, stack.count))
        ]
        doses += [min(e.healing, harm.mendable(fallen)) for e in charged(own.hand, "healing")]
        return fallen.state == "dying" and fallen.toughness + sum(sorted(doses)[-2:]) > 0

    def dying(self) -> list[Fighter]:
        """List the dying friends whom they have the means to save."""
        friends = self.battle.friends(self.fighter)
        return [each for each in friends if not each.active and self.might_save(each)]

    def is_saving_an_action(self) -> bool:
        """Whether their last Actions are wanted for an Ace that heals in Cool Down."""
        near = (e for e in self.battle.friends(self.fighter) if e.beside(self.fighter))
        needed = any(
            is_low(each) and harm.mendable(each.being) if each.active else self.might_save(each)
            for each in near
        )
        cards = charged(self.fighter.being.hand, "healing")
        return needed and any(self.actions == each.ace.actions for each in cards)

    def is_beaten(self) -> bool:
        """Whether to run. A monster never does."""
        return False

    def go_time(self) -> Iterator[Order]:
        dying = self.dying()
        yield from (each for each in self.of("close") if each.target in dying)
        if self.is_beaten() and not dying:
            yield from self.of("flee")
        yield from (each for each in biggest(self.of("goal")) if _is_worth_trying(each))
        being = self.fighter.being
        if isinstance(being, Monster) and being.lurks and self.actions == 1:
            yield from biggest(self.of("hide"))
        yield from self.shooting()
        yield from self.melee()
        yield from biggest(self.of("search"))

    def shooting(self) -> Iterator[Order]:
        if self.held.kind != "missile" or (self.fighter.stance.subduing and self.blades()):
            return
        clear = [each for each in self.of("shoot") if self.is_clear(each.whom)]
        yield from self.best_attack(clear)
        if not (self.battle.attackers(self.fighter) and self.blades()):
            yield from self.of("reload", "approach")

    def is_clear(self, target: Fighter) -> bool:
        return len(self.battle.in_the_line_of_fire(self.fighter, target)) == 1

    def blades(self) -> list[Order]:
        draws = [each for each in self.of("draw") if each.gear and each.gear.kind == "melee"]
        return sorted(draws, key=lambda each: -(each.gear or gear.FISTS).attack)

    def melee(self) -> Iterator[Order]:
        if self.held.kind != "melee" or self.held == gear.FISTS:
            yield from self.blades() if self.battle.targets(self.fighter) else ()
        yield from self.best_attack(self.of("strike"))
        yield from (e for e in self.of("close") if e.whom.hostile != self.fighter.hostile)

    def best_attack(self, attacks: Sequence[Order]) -> Iterator[Order]:
        if attacks:
            target = min((each.whom for each in attacks), key=self.rank)
            at_it = [each for each in attacks if each.target is target]
            yield (biggest(at_it) if target.being.toughness > _WORTH_AN_ACE else at_it)[0]

    def rank(self, target: Fighter) -> tuple[bool, int]:
        """Order the targets, the lowest first. Monsters keep to their prey, or spread out."""
        return target.id not in self.fighter.stance.engaging, len(self.battle.attackers(target))
