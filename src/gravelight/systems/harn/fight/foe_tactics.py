"""What a foe does, and how it defends itself. Auto builds on it."""

from collections.abc import Iterable
from fractions import Fraction

from gravelight.core.frozen import replace
from gravelight.systems.harn.fight import odds, plans
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules.fight import holds, missiles, movement
from gravelight.systems.harn.rules.fight.state import Defence, Fighter, Order
from gravelight.systems.harn.world import standing_orders

_LIKELY = ("thorax", "shoulder", "thigh", "face")  # so a point of impact is worth four of EML
WORTH_TRYING = 30  # an EML, or a percentage
_TIRING = 10  # fatigue points at which another spell would call for a shock roll
_RISK_TO_A_WEAPON = Fraction(1, 25)


def best_strike(combat: Combat, id: str, target: str) -> Order:
    """Pick a weapon and an aspect: by standing orders, and then by the armour on the body."""
    standing = standing_orders(combat.run, id)
    own, victim = combat[id].being, combat[target].being

    def worth(order: Order) -> int:
        weapon = combat.weapon(id, order.weapon)
        aspect = order.aspect or weapon.best_aspect
        bite = sum(weapon.impact[aspect] - victim.protection(each, aspect) for each in _LIKELY)
        return own.skills.get(weapon.skill, 0) + weapon.attack + bite

    weapons = plans.melee_weapons(combat, id)
    weapons = [each for each in weapons if (each.item or each.kind) == standing.weapon] or weapons
    blows = [Order("strike", target, e.id, a, standing.blows_at) for e in weapons for a in e.impact]
    return max([each for each in blows if each.aspect == standing.aspect] or blows, key=worth)


def defences(
    combat: Combat, id: str, attacker: str, order: Order, *, charged: bool
) -> list[Defence]:
    if plans.is_helpless(combat, id):
        return [Defence("ignore")]
    if order.act == "shoot":
        return list(plans.guards(combat, id, missile=True))
    riposte = best_strike(combat, id, attacker)
    found = [*plans.guards(combat, id), Defence("counterstrike", riposte.weapon, riposte)]
    return found + list(plans.against_a_charge(combat, id, attacker) if charged else ())


def best_defence(combat: Combat, attacker: str, order: Order, among: list[Defence]) -> Defence:
    reckless = combat[order.target].mood in ("desperate", "berserk")
    caution = 3 if combat[order.target].hostile else 5  # the party has to walk on with its wounds

    def worth(defence: Defence) -> Fraction:
        struck, strikes = odds.of_a_blow(combat, attacker, order, defence)
        if reckless:
            return strikes - struck / 10
        risk = _RISK_TO_A_WEAPON if defence.guard == "block" else 0
        return strikes / caution - struck - risk

    return among[0] if len(among) == 1 else max(among, key=worth)


def expected_defence(combat: Combat, id: str, order: Order) -> Defence:
    return best_defence(combat, id, order, defences(combat, order.target, id, order, charged=False))


def getting_away(combat: Combat, id: str, *, for_good: bool = True) -> Order:
    if holders := combat.holders(id):
        return Order("break", holders[0].id) if combat[id].being.able else Order("rest")
    return Order("rise" if combat[id].prone else "flee" if for_good else "withdraw")


def in_shock(combat: Combat, id: str) -> Order:
    """Have someone in shock keep out of the way while a friend fights on, or else walk off."""
    own = combat[id]
    alone = not any(each.being.able for each in combat.friends(id))
    if own.hostile or (alone and combat.spec.escape):
        return getting_away(combat, id)
    return getting_away(combat, id, for_good=False) if combat.engaging(id) else Order("rest")


def order_for(combat: Combat, id: str) -> Order:
    return urgent(combat, id) or attack(combat, id)


def urgent(combat: Combat, id: str) -> Order | None:
    """Return what must come first: running from fear, a hold, or getting up."""
    own = combat[id]
    if own.mood in ("fleeing", "withdrawing"):
        return getting_away(combat, id, for_good=own.mood == "fleeing")
    if own.hold:
        return Order("squeeze", own.hold.on)
    for holder in combat.holders(id):
        contest = holds.wrestling(combat, id, holder.id, "")
        escapes = 100 * holds.odds_of_winning(contest) >= WORTH_TRYING
        return Order("break", holder.id) if escapes else best_strike(combat, id, holder.id)
    return Order("rise") if own.prone else None


def attack(combat: Combat, id: str) -> Order:
    """Return the best way to get at the enemy."""
    return _at_close_quarters(combat, id) if combat.engaging(id) else _at_a_distance(combat, id)


def _weakest(among: Iterable[Fighter]) -> Fighter:
    return max(among, key=lambda e: (e.being.able, e.prone, e.being.body.injury))


def _at_close_quarters(combat: Combat, id: str) -> Order:
    own, target = combat[id], _weakest(combat.engaging(id))
    strike = best_strike(combat, id, target.id)
    if combat.weapon(id, strike.weapon).natural:
        for lying in movement.within_reach(combat, id):
            if 100 * movement.odds_under_threat(combat, id, "grope") >= WORTH_TRYING:
                return Order("grope", weapon=lying.weapon.id)
    if "grappler" in own.being.traits and not (combat.holders(target.id) or own.mounted):
        for grab in plans.grapples(combat, id, target.id):
            return grab
    return replace(strike, aim="head") if own.mood == "desperate" else strike


def _at_a_distance(combat: Combat, id: str) -> Order:
    own = combat[id]
    for lying in movement.within_reach(combat, id):
        return Order("grope", weapon=lying.weapon.id)
    for work in plans.power_orders(combat, id):
        power = combat.power(work)
        tired = power.is_spell and own.being.body.fatigue >= _TIRING
        if not tired and odds.using_a_power(combat, id, work).eml >= WORTH_TRYING:
            return work
    for shot in plans.shots(combat, id) if own.mood == "steady" else ():
        weapon = combat.weapon(id, shot.weapon)
        clear = not combat.engaging(shot.target)
        if clear and weapon.is_a_missile and missiles.aiming(combat, id, shot).eml >= WORTH_TRYING:
            return shot
    return closing(combat, id)


def closing(combat: Combat, id: str) -> Order:
    """Return the order that brings them to grips with the nearest enemy who can fight."""
    enemies = sorted(combat.enemies(id), key=lambda each: not each.being.able)
    for enemy in enemies[:3]:
        if movement.can_engage(combat, id, enemy.id):
            return Order("engage", enemy.id)
    return Order("advance", enemies[0].id) if enemies else Order("rest")
