"""What a fighter may do in each segment (sections 13 to 15, 17, 18 and 22)."""

from collections.abc import Iterator

from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import Card, Segment, charged
from gravelight.systems.cryptcrawl.rules.fight.battle import (
    AIMING_RANGE,
    Act,
    Battle,
    Fighter,
    Order,
)
from gravelight.systems.cryptcrawl.rules.fight.rollers import cover_against
from gravelight.systems.cryptcrawl.rules.fight.state import Ruling
from gravelight.systems.cryptcrawl.rules.gear import ARMOUR_PER_ACTION, actions_to_activate

POTION_ACTIONS = 2  # one to find it, and one to use it


def allowed_orders(
    battle: Battle, fighter: Fighter, segment: Segment, threat: Order | None = None
) -> list[Order]:
    """List the orders that the fighter may carry out in this segment, and has the Actions for."""
    if not (fighter.active and fighter.stance.actions):
        return []
    at = _Allowed(battle, fighter, segment)
    if fighter.dazed:
        orders = at.recovery()
    elif threat:
        orders = at.reaction(threat)
    else:
        orders = {"warm-up": at.warm_up, "go-time": at.go_time, "cool-down": at.healing}[segment]()
    return [order for order in orders if order.actions <= fighter.stance.actions]


def is_barred(battle: Battle, fighter: Fighter) -> bool:
    """Whether being engaged stops them from using the missile weapon in hand."""
    held = fighter.stance.held
    return held.kind == "missile" and not held.in_melee and bool(battle.attackers(fighter))


class _Allowed:
    def __init__(self, battle: Battle, fighter: Fighter, segment: Segment) -> None:
        self.battle, self.fighter, self.segment = battle, fighter, segment
        self.stance, self.pack = fighter.stance, fighter.being.pack
        self.targets = battle.targets(fighter)

    def cards(self, boosts: str) -> list[Card]:
        cards = charged(self.fighter.being.hand, boosts)
        return [each for each in cards if self.segment in each.ace.segments and not each.ace.lasts]

    def boosted(
        self, kind: Act, boosts: str, target: Fighter | None = None, *, plain: bool = True
    ) -> Iterator[Order]:
        """Yield the order without a card, and then with each card that would help."""
        if plain:
            yield Order(kind, self.fighter, target=target)
        for card in self.cards(boosts):
            yield Order(kind, self.fighter, card.ace.actions, target, card)

    def recovery(self) -> Iterator[Order]:
        if self.battle.contested or any(e.being.state == "dying" for e in self.battle.party):
            plain = self.segment in ("warm-up", "go-time")
            yield from self.boosted("recover", "recovery", plain=plain)

    def warm_up(self) -> Iterator[Order]:
        yield from self.armour()
        yield from self.lasting()
        if self.battle.fight.round == 1 and not self.fighter.hostile:
            yield from self.weapons(actions=0)  # they came in with it in hand
        yield from self.search()
        for target in self.targets:
            yield from self.trick(target)
        yield from self.healing()

    def go_time(self) -> Iterator[Order]:
        yield from self.attacks()
        yield from self.lasting()
        yield from self.moves()
        yield from self.potions()
        yield from self.healing()
        if enemies := self.battle.enemies(self.fighter):
            yield from self.weapons(actions=1)
            yield from self.search()
            if not (self.stance.hidden or any(map(self.fighter.beside, enemies))):
                yield from self.boosted("hide", "hiding")
            if not self.fighter.hostile:
                yield from self.appeals()
                yield from self.goals()

    def reaction(self, threat: Order) -> Iterator[Order]:
        yield from self.armour()
        yield from self.lasting()
        can_parry = gear.parry_of(self.pack, self.stance.held) > 0
        yield from self.boosted("parry", "parry", threat.by, plain=can_parry)
        if threat.kind == "strike" and not self.fighter.hostile:
            yield from self.boosted("dodge", "dodge", threat.by)
        yield from self.trick(threat.by)
        yield from self.healing()

    def armour(self) -> Iterator[Order]:
        """Yield each amount of armour that could be activated, the most first."""
        worn, active = gear.armour_of(self.pack), self.stance.armour
        for actions in range(actions_to_activate(worn - active), 0, -1):
            points = min(worn, active + actions * ARMOUR_PER_ACTION)
            yield Order("armour", self.fighter, actions, armour=points)

    def lasting(self) -> Iterator[Order]:
        if self.stance.lasting is None and self.targets:
            for card in dict.fromkeys(self.fighter.being.hand):
                if card.ace.lasts and not card.drained and self.segment in card.ace.segments:
                    yield Order("play", self.fighter, card.ace.actions, card=card)

    def search(self) -> Iterator[Order]:
        for enemy in self.battle.enemies(self.fighter):
            if enemy.stance.hidden:
                yield from self.boosted("search", "senses", enemy)

    def trick(self, target: Fighter) -> Iterator[Order]:
        foe = target.being
        if isinstance(foe, Monster) and not (foe.mindless or target.stance.wary or target.dazed):
            yield from self.boosted("trick", "oratory", target)

    def attacks(self) -> Iterator[Order]:
        held = self.stance.held
        if held.kind == "missile" and gear.has_a_shot(self.pack, held):
            if held.name in self.stance.empty:
                yield Order("reload", self.fighter, gear=held)
            elif not is_barred(self.battle, self.fighter):
                for target in self.targets:
                    yield from self.boosted("shoot", "ranged", target)
        for target in filter(self.fighter.beside, self.targets):
            yield from self.boosted("strike", "melee", target)

    def weapons(self, actions: int) -> Iterator[Order]:
        for weapon in gear.of_kind(self.pack, "melee", "missile"):
            if weapon != self.stance.held and gear.has_a_shot(self.pack, weapon):
                yield Order("draw", self.fighter, actions, gear=weapon)

    def moves(self) -> Iterator[Order]:
        battle, fighter = self.battle, self.fighter
        if not fighter.being.total.move:
            return
        hurt = [each for each in battle.friends(fighter) if each.being.wounds]
        for other in (*self.targets, *hurt):
            if not fighter.beside(other):
                yield Order("close", fighter, target=other)
        for target in self.targets if self.stance.held.kind == "missile" else ():
            at_risk = len(battle.in_the_line_of_fire(fighter, target)) > 1
            if at_risk and fighter.squares_to(target) > AIMING_RANGE:
                yield Order("approach", fighter, target=target)
        for nearest in self.targets[:1]:
            if abs(battle.away(fighter, nearest) - nearest.stance.at) > fighter.squares_to(nearest):
                yield Order("withdraw", fighter, target=nearest)
        if battle.fight.escape and not fighter.hostile and battle.enemies(fighter):
            yield Order("flee", fighter)

    def patients(self) -> list[Fighter]:
        friends = self.battle.friends(self.fighter)
        return [each for each in friends if each.being.wounds and each.beside(self.fighter)]

    def potions(self) -> Iterator[Order]:
        for patient in self.patients():
            for potion in harm.potions_for(self.fighter.being, patient.being):
                yield Order("potion", self.fighter, POTION_ACTIONS, patient, gear=potion)

    def healing(self) -> Iterator[Order]:
        if self.cards("healing"):
            for patient in self.patients():
                if harm.mendable(patient.being):
                    yield from self.boosted("heal", "healing", patient, plain=False)

    def appeals(self) -> Iterator[Order]:
        held = self.stance.held
        rulings: dict[Ruling, bool] = {
            "engaged": is_barred(self.battle, self.fighter),
            "cover": any(cover_against(self.battle, self.fighter, e) for e in self.targets),
        }
        for ruling, applies in rulings.items():
            usable = held.kind == "missile" and gear.has_a_shot(self.pack, held)
            if applies and usable and ruling not in self.stance.upheld:
                yield Order("appeal", self.fighter, ruling=ruling)

    def goals(self) -> Iterator[Order]:
        done = {feat.goal for feat in self.battle.fight.feats}
        for goal in (each for each in self.battle.setting.goals if each.id not in done):
            yield Order("goal", self.fighter, goal.actions, goal=goal)
            for card in self.cards(goal.check):
                actions = max(goal.actions, card.ace.actions)
                yield Order("goal", self.fighter, actions, card=card, goal=goal)
