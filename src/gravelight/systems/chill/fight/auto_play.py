"""How Auto plays an envoy."""

from collections.abc import Collection, Iterable

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight import lore_tactics
from gravelight.systems.chill.fight.attack_choice import best_attack
from gravelight.systems.chill.fight.attack_plans import knows_weak_spot
from gravelight.systems.chill.fight.plan import Plan, aimed
from gravelight.systems.chill.fight.plans import plans
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.fight import creature_effects, rites, routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, REST, Order
from gravelight.systems.chill.rules.fight.volleys import ready_missiles

_GIVES_UP_AFTER = 30  # rounds
_OUTMATCHED = 0.25  # of the party's Stamina


def retreat(battle: Battle, fighter: Fighter) -> Order:
    """Return an order to leave, dragging any fallen friend whom no one else has gone for."""
    if not fighter.in_room:
        others = (envoy for envoy in battle.envoys if envoy is not fighter)
        going_back = sum(envoy.plan.act == "return" for envoy in others)
        return Order("return" if len(_abandoned(battle)) > going_back else "stay away")
    if not routing.exits(battle, fighter):
        return REST
    fallen = sorted(_abandoned(battle), key=fighter.feet_to)
    return aimed(battle, fighter, Order("drag"), fallen[0]) if fallen else FLEE


def _abandoned(battle: Battle) -> list[Fighter]:
    in_hand = {fighter.plan.target for fighter in battle if fighter.plan.act == "drag"}
    return [envoy for envoy in battle.envoys if envoy.helpless and envoy.id not in in_hand]


def order_for(battle: Battle, fighter: Fighter, lore: Collection[str]) -> Order:
    """Choose an envoy's order, going only by what the envoys have seen or learnt."""
    if not fighter.in_room and "critical" in fighter.being.body.wounds:
        return Order("stay away")  # one more wound of any kind could kill
    has_a_goal = any(goal.open_to for goal in battle.goals_left())
    foes = battle.on("foes")
    targets = [foe for foe in foes if _worth_fighting(battle, foe, lore)]
    more_to_come = not any(foe.unbeaten for foe in foes)
    if fighter.in_room and (order := lore_tactics.order_for(battle, fighter)):
        return order
    hopeless = not (targets or has_a_goal or more_to_come) or battle.fight.round > _GIVES_UP_AFTER
    gives_up = hopeless or (not has_a_goal and _outmatched(battle))
    if gives_up and not _is_nearly_destroyed(battle, fighter) and routing.exits(battle, fighter):
        return retreat(battle, fighter)
    if not fighter.in_room:
        return Order("return")
    offered = plans(battle, fighter, lore, only_main=True)
    by_act = {plan.order.act: plan for plan in reversed(offered)}
    for act in ("keep hold", "goal"):
        if act in by_act:
            return by_act[act].orders(battle, fighter)[0]
    if aid := _aid(battle, fighter, by_act.get("treat")):
        return aid
    if load := _load_special(battle, fighter, offered, targets, lore):
        return load
    if attack := best_attack(battle, fighter, offered, targets):
        # A martial artist loses nothing by calling a critical wound.
        return replace(attack, called="critical") if attack.style == "martial-arts" else attack
    wake = by_act.get("wake")
    sound = [f for f in wake.targets if not f.being.body.bleeding] if wake else []
    return aimed(battle, fighter, wake.order, sound[0]) if wake and sound else REST


def reason_to_retreat(battle: Battle, lore: Collection[str]) -> str:
    """Say why Auto is running, as a key of data/words.toml."""
    foes = battle.on("foes")
    if any(_worth_fighting(battle, foe, lore) for foe in foes):
        return "retreat_weak" if _outmatched(battle) else "retreat_stalemate"
    if battle.fight.risen or any(foe.will_rise for foe in foes):
        return "retreat_rising"
    return "retreat_harmless" if any(foe.active for foe in foes) else "retreat_stalemate"


def _is_nearly_destroyed(battle: Battle, fighter: Fighter) -> bool:
    """Whether a friend is at a rite, or a foe lies in what will destroy it: a reason to stay."""
    orders = (f.order or f.stance.last for f in battle.envoys if f.active and f is not fighter)
    perishing = (f.helpless and creature_effects.is_perishing(battle, f) for f in battle.on("foes"))
    return any(order and order.act == "rite" for order in orders) or any(perishing)


def _load_special(
    battle: Battle,
    fighter: Fighter,
    offered: Iterable[Plan],
    foes: Iterable[Fighter],
    lore: Collection[str],
) -> Order | None:
    """Return an order to load special ammunition, if a foe is known to need it."""
    if not fighter.kit.special:
        return None
    known = (
        f.being.traits
        for f in foes
        if isinstance(f.being, Creature) and f.being.kind in (*lore, *battle.fight.risen)
        if not f.stance.masked
    )
    banes = {kind for traits in known for kind in (*traits.slain_by, *traits.wounded_by)}
    boxes = {each.id for each in fighter.kit.special if each.kind in banes}
    ready = (fighter.stance.special.get(gun.id) for gun in ready_missiles(fighter))
    loads = (p.order for p in offered if p.order.act == "reload" and p.order.target in boxes)
    return next(loads, None) if boxes.isdisjoint(ready) else None


def _worth_fighting(battle: Battle, foe: Fighter, lore: Collection[str]) -> bool:
    kind = foe.being.kind if isinstance(foe.being, Creature) else ""
    if knows_weak_spot(battle, lore, foe) and any(map(_can_shoot, battle.envoys)):
        return foe.in_room
    if foe.being.traits.rites and any(
        any(rites.equipped_for(battle, e, foe)) for e in battle.envoys
    ):
        return foe.active and not foe.being.traits.incorporeal
    if foe.being.traits.slain_by and any(lore_tactics.can_slay(e, foe) for e in battle.envoys):
        return foe.in_room
    if foe.being.traits.incorporeal and battle.knows(foe, "incorporeal"):
        return False
    return foe.active and kind not in (*battle.fight.harmless, *battle.fight.risen)


def _can_shoot(fighter: Fighter) -> bool:
    about = fighter.being.standing and not fighter.stance.gone
    return about and any(weapon.fires_a_bullet for weapon in fighter.kit.weapons)


def _outmatched(battle: Battle) -> bool:
    bodies = [envoy.being.body for envoy in battle.envoys if envoy.being.alive]
    weak = sum(body.stamina for body in bodies) < _OUTMATCHED * sum(body.full for body in bodies)
    return weak and any(foe.active for foe in battle.on("foes"))


def _aid(battle: Battle, fighter: Fighter, treat: Plan | None) -> Order | None:
    if treat is None or battle.is_under_attack(fighter):
        return None
    tended = {other.plan.target for other in battle if other.plan.act == "treat"}
    last = fighter.stance.last
    begun = last.target if last and last.act == "treat" else ""
    patients = sorted(treat.targets, key=lambda patient: patient.id != begun)
    urgent = [each for each in patients if each.id not in tended and each.being.standing]
    return aimed(battle, fighter, treat.order, urgent[0]) if urgent else None
