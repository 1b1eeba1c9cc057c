"""How Auto uses rites, wards and the Art, which it tries before a plain attack."""

from gravelight.systems.chill.fight import lore_plans
from gravelight.systems.chill.fight.plan import aimed
from gravelight.systems.chill.rules import art, poison
from gravelight.systems.chill.rules.beings import COLD_FEET
from gravelight.systems.chill.rules.fight import rites
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order
from gravelight.systems.chill.rules.weapons import loaded, special_left

_FINAL_FIRST = ("destroys", "pins", "ignites", "scalds")
_SPARE_FOR_A_SPHERE = COLD_FEET + 20  # the most that it can cost


def order_for(battle: Battle, fighter: Fighter) -> Order | None:
    if not any(map(_calls_for_lore, battle)):
        return None
    orders = (each(battle, fighter) for each in (_save, _rite, _protect, _ward))
    return next(filter(None, orders), None)


def _calls_for_lore(fighter: Fighter) -> bool:
    traits = fighter.being.traits
    return bool(fighter.being.conditions or traits.rites or traits.disciplines or traits.turned_by)


def can_slay(envoy: Fighter, foe: Fighter) -> bool:
    """Whether an envoy has a gun, and the special ammunition that slays this foe."""
    boxes = [each for each in envoy.kit.special if each.kind in foe.being.traits.slain_by]
    guns = [each for each in envoy.weapons if each.fires_a_bullet]
    ids, special = [each.id for each in boxes], envoy.stance.special
    in_a_gun = any(special.get(gun.id) in ids and loaded(envoy.being, gun) for gun in guns)
    to_load = bool(guns) and any(special_left(envoy.being, each) for each in boxes)
    return envoy.active and (in_a_gun or to_load)


def _save(battle: Battle, fighter: Fighter) -> Order | None:
    tended = {f.plan.target for f in battle.envoys if f.plan.act in ("dose", "art")}
    for plan in (*lore_plans.remedies(battle, fighter), *lore_plans.of_the_art(battle, fighter)):
        if plan.order.act == "dose" or plan.order.deed == art.STAMINA:
            for patient in plan.targets:
                if poison.poisoning(patient.being) and patient.id not in tended:
                    return aimed(battle, fighter, plan.order, patient)
    return None


def _rite(battle: Battle, fighter: Fighter) -> Order | None:
    """Pick a rite: no stake for a foe that is up and fighting, and no words while under attack."""
    beset = battle.is_under_attack(fighter)
    taken = {f.plan.target for f in battle.envoys if f.plan.act == "rite"}
    choices = [
        (rite, foe)
        for foe in battle.on("foes")
        if foe.id not in taken
        for rite in rites.open_to(battle, fighter, foe)
        if (foe.at_mercy or rite.blow != "colossal") and not (rite.spoken and beset)
    ]
    if not choices:
        return None
    rite, foe = min(choices, key=lambda each: (_FINAL_FIRST.index(each[0].does), each[0].rounds))
    return Order("rite", foe.id, None if rite.afar else "close", deed=rite.id)


def _ward(battle: Battle, fighter: Fighter) -> Order | None:
    for foe in battle.enemies(fighter):
        known = battle.knows(foe, "turned_by") and not foe.stance.masked
        if known and battle.goes_for(foe, fighter):
            for article in fighter.holding(foe.being.traits.turned_by):
                return Order("ward", deed=article.id)
    return None


def _protect(battle: Battle, fighter: Fighter) -> Order | None:
    foes, friends = battle.enemies(fighter), [f for f in battle.on(fighter.side) if f.in_room]
    in_hand = {friend.plan.deed for friend in friends}
    can = {p.order.deed: p.order for p in lore_plans.of_the_art(battle, fighter) if not p.targets}
    can = {id: order for id, order in can.items() if id not in in_hand and not order.subject}
    shuns = any(foe.being.traits.shuns_sphere and battle.knows(foe, "shuns_sphere") for foe in foes)
    if art.SPHERE in can and shuns and fighter.being.willpower >= _SPARE_FOR_A_SPHERE:
        return can[art.SPHERE]
    ways = battle.context.disciplines
    subjects = any(
        ways[id].is_subjection and battle.knows(foe, id)
        for foe in foes
        for id in foe.being.traits.disciplines
    )
    if art.SHIELD in can and subjects and not fighter.being.has("shielded"):
        return can[art.SHIELD]
    blurred = [f for f in friends if f.being.under("blurred") and not f.being.has("keen-eyed")]
    if art.PERCEPTION in can and any(friend is not fighter for friend in blurred):
        return can[art.PERCEPTION]
    return None
