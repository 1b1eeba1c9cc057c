"""Every order and every defence that the rules leave open to someone."""

from collections.abc import Iterator

from gravelight.systems.harn import supernatural
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.powers import at_hand
from gravelight.systems.harn.rules import religion
from gravelight.systems.harn.rules.anatomy import AIMS
from gravelight.systems.harn.rules.fight import holds, missiles, movement
from gravelight.systems.harn.rules.fight.melee import GRIPS
from gravelight.systems.harn.rules.fight.state import Defence, Order
from gravelight.systems.harn.rules.gear import HAND, Weapon
from gravelight.systems.harn.world import standing_orders

_QUICK = 6  # seconds within which a power can be a defence
ROUT = "rout"  # what can be asked of a god, beside healing someone


def melee_weapons(combat: Combat, id: str) -> list[Weapon]:
    """List one melee weapon of each kind, and bare hands."""
    found = {e.item or e.kind: e for e in reversed(combat.arms(id)) if not e.shoots}
    return [*reversed(found.values())]


def strikes(combat: Combat, id: str, target: str) -> Iterator[Order]:
    levels = combat[id].being.skills
    for weapon in sorted(
        melee_weapons(combat, id), key=lambda e: -levels.get(e.skill, 0) - e.attack
    ):
        for aspect in sorted(weapon.impact, key=lambda each: -weapon.impact[each]):
            yield from (Order("strike", target, weapon.id, aspect, aim) for aim in AIMS)


def grapples(combat: Combat, id: str, target: str) -> Iterator[Order]:
    hands = 2 - len(combat[id].being.body.useless("arm"))
    armed = not combat.weapon(target, combat[target].in_hand).natural
    for part in (each for each in GRIPS if armed or each != "weapon"):
        yield from (Order("grapple", target, part=part, hands=n) for n in range(hands, 0, -1))


def shots(combat: Combat, id: str) -> Iterator[Order]:
    aim = standing_orders(combat.run, id).shots_at
    weapons = {e.item or e.kind: e for e in combat.arms(id) if e.ranges and not e.is_shield}
    for weapon in sorted(weapons.values(), key=lambda each: (not each.shoots, -each.ranges[0])):
        for target in combat.enemies(id):
            order = Order("shoot", target.id, weapon.id, aim=aim)
            if missiles.reach(combat, id, order) is not None:
                yield order


def power_orders(combat: Combat, id: str) -> Iterator[Order]:
    own = combat[id]
    for power in at_hand(combat.run.adventure, own.being):
        friends = [each for each in combat if each.hostile == own.hostile and not each.gone]
        if power.strikes:
            targets = combat.enemies(id)
        elif power.heals:
            hurt = (each for each in friends if each.being.alive and each.being.body.injury)
            targets = sorted(hurt, key=lambda each: -each.being.body.injury)
        elif power.wards:
            targets = [each for each in friends if each.up and each.being.ward < power.wards]
        else:
            sight = combat.setting.sight
            targets = [own] if power.daunts or (sight is not None and sight < power.shines) else []
        most = 0 if power.is_spell else min(own.being.piety, religion.MOST_SPENT)
        for target in targets:
            for points in reversed(supernatural.stakes(most)):
                yield Order("work", target.id, deed=power.id, points=points)


def prayers(combat: Combat, id: str) -> Iterator[Order]:
    being = combat[id].being
    if being.deity and not being.blessing:
        amounts = supernatural.stakes(min(being.piety, religion.MOST_SPENT))
        yield from (Order("pray", points=points) for points in amounts if points)


def calls(combat: Combat, id: str) -> Iterator[Order]:
    being = combat[id].being
    fallen = (each for each in combat.party() if supernatural.in_peril(combat[each].being))
    wishes = [Order("call", each) for each in fallen if not combat[each].gone]
    for wish in [*wishes, Order("call", deed=ROUT)] if supernatural.may_call(being) else ():
        most = religion.points_worth_spending(
            being, supernatural.plea(being, 0, worth(combat, wish))
        )
        for points in supernatural.stakes(most):
            yield Order("call", wish.target, deed=wish.deed, points=points)


def worth(combat: Combat, call: Order) -> str:
    """Rate a plea. House rule: a life is worthy, and a fight unworthy until someone is down."""
    if call.deed != ROUT:
        return "worthy"
    dire = any(not combat[each].gone and not combat[each].being.able for each in combat.party())
    return "neutral" if dire else "unworthy"


def goals(combat: Combat, id: str) -> Iterator[Order]:
    run = combat.run
    for name, goal in combat.spec.goals.items():
        if name not in combat.fight.achieved and (
            goal.when is None or run.what_if(actor=id).holds(goal.when)
        ):
            yield Order("goal", deed=name)


def with_a_hold(combat: Combat, id: str) -> Iterator[Order]:
    if hold := combat[id].hold:
        yield Order("squeeze", hold.on)
        yield from [Order("throw", hold.on)] if not combat[hold.on].prone else ()
        yield from [Order("take", hold.on)] if holds.weapon_to_take(combat, hold) else ()
        yield from (Order("maintain", hold.on), Order("release", hold.on))
    yield from (Order("break", each.id) for each in combat.holders(id))


def moves(combat: Combat, id: str) -> Iterator[Order]:
    own = combat[id]
    yield from (Order("grope", weapon=e.weapon.id) for e in movement.within_reach(combat, id))
    if combat.holders(id):
        return
    if own.prone:
        yield Order("rise")
        return
    if combat.engaging(id):
        yield Order("withdraw")
    else:
        for enemy in combat.enemies(id):
            yield Order(
                "engage" if movement.can_engage(combat, id, enemy.id) else "advance", enemy.id
            )
        yield from (Order("advance", e) for e in bleeders(combat, id) if combat.apart(id, e) > 1)
        yield Order("withdraw")
    yield from [Order("dismount" if own.mounted else "mount")] if own.has_horse else ()
    yield from [Order("flee")] if own.hostile or combat.spec.escape else ()


def waiting(combat: Combat, id: str) -> Order:
    """Return the order to hold their ground, with any missile ready to meet a charge."""
    return Order("wait", weapon=next((e.id for e in combat.arms(id) if e.is_a_missile), ""))


def bleeders(combat: Combat, id: str) -> list[str]:
    side = combat[id].hostile
    return [e.id for e in combat if e.hostile == side and e.being.body.bleeders and not e.gone]


def orders(combat: Combat, id: str) -> Iterator[Order]:
    engaged = combat.engaging(id)
    for enemy in engaged:
        yield from strikes(combat, id, enemy.id)
        yield from (
            grapples(combat, id, enemy.id) if not (combat[id].hold or combat[id].mounted) else ()
        )
    yield from with_a_hold(combat, id)
    if not engaged:
        yield from shots(combat, id)
        yield from power_orders(combat, id)
        yield from (Order("staunch", e) for e in bleeders(combat, id) if combat.apart(id, e) <= 1)
        yield from prayers(combat, id)
        yield from calls(combat, id)
    yield from goals(combat, id) if not (combat[id].prone or combat.in_close(id)) else ()
    yield from moves(combat, id)
    yield Order("rest")


def is_helpless(combat: Combat, id: str) -> bool:
    return combat[id].unaware or not combat[id].being.able


def guards(combat: Combat, id: str, *, missile: bool = False) -> Iterator[Defence]:
    """Yield the plain defences. Only a shield stops an arrow, and an animal blocks nothing."""
    yield Defence("dodge")
    if "beast" not in combat[id].being.traits:
        weapons = [e for e in melee_weapons(combat, id) if e.is_shield or not missile]
        armed = any(not each.natural for each in weapons)
        yield from (Defence("block", e.id) for e in weapons if not (armed and e.natural))
        if not (missile or armed):
            yield Defence("grapple", HAND.id)


def against_a_charge(combat: Combat, id: str, attacker: str) -> Iterator[Defence]:
    """Yield the shots and quick spells open to someone who was free until this attacker closed."""
    if len(combat.engaging(id)) == 1:
        ready = (each for each in shots(combat, id) if each.weapon == combat[id].in_hand)
        for order in (each for each in ready if each.target == attacker):
            if combat.weapon(id, order.weapon).is_a_missile:
                yield Defence("shoot", order=order)
        for order in power_orders(combat, id):
            quick = combat.power(order).seconds < _QUICK
            if quick and order.target in (id, attacker) and not order.points:
                yield Defence("work", order=order)
