"""What the program orders: for foes and allies by their nature, and for envoys on request."""

from collections.abc import Collection, Iterable

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight import compulsions, cunning, defiance
from gravelight.systems.chill.fight.forecast import odds_of, rehearse
from gravelight.systems.chill.fight.plan import Plan, aimed
from gravelight.systems.chill.fight.plans import knows_weak_spot, plans, struggle
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.fight import fates, melee, rites, routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, IDLE, REST, Order
from gravelight.systems.chill.rules.fight.volleys import ready_missiles

PATIENCE = 30  # rounds, after which the program gives a fight up
_OUTMATCHED = 0.25  # of the party's Stamina
_WOUNDING = 1.5  # what an armed hit is worth beside an unarmed one


def compelled(battle: Battle, fighter: Fighter) -> Order | None:
    """The order, when the rules leave no choice."""
    if fighter.being.conditions and (order := compulsions.possessed(battle, fighter)):
        return order
    stance, being = fighter.stance, fighter.being
    if stance.away:
        return IDLE
    if not fighter.in_room and stance.panicked:
        return IDLE
    if not fighter.in_room:
        return Order("stay away") if being.cold_feet else None
    if stance.held:
        return IDLE if being.cold_feet else struggle(fighter)
    if being.cold_feet and fighter.hostile and (order := cunning.depart(battle, fighter)):
        return order
    if stance.panicked or being.cold_feet:
        return FLEE if routing.exits(battle, fighter) else Order("move", move="fall back")
    return Order("put down") if stance.burdened else None


def by_nature(battle: Battle, fighter: Fighter) -> Order:
    being, traits = fighter.being, fighter.being.traits
    if not fighter.in_room:
        return Order("return")
    beaten = being.body.stamina * 100 <= being.body.full * traits.gives_up_at
    helpless = fighter.stance.turned or (traits.perishes_in and fates.is_perishing(battle, fighter))
    if (beaten or helpless or fighter.sated) and (order := cunning.depart(battle, fighter)):
        return order
    if helpless or (fighter.stance.servant_of and _is_undirected(battle, fighter)):
        return IDLE
    victim = battle.held_by(fighter)
    target = victim or _prey(battle, fighter)
    if target is None:
        enthralled = bool(battle.enemies(fighter))
        return (enthralled and cunning.depart(battle, fighter, sated=True)) or REST
    attack = Order("keep hold", victim.id) if victim else _attack(battle, fighter, target)
    if traits.disciplines or traits.teases or not traits.strikes:
        return cunning.scheme(battle, fighter, attack, target)
    return attack


def _is_undirected(battle: Battle, servant: Fighter) -> bool:
    masters = [f for f in battle if f.active and entry_of(f.being) == servant.stance.servant_of]
    return bool(masters) and not any(battle.sees(each, servant.square) for each in masters)


def _attack(battle: Battle, fighter: Fighter, target: Fighter) -> Order:
    traits = fighter.being.traits
    if not traits.strikes:
        return IDLE
    if traits.attack is not None and not fighter.weapons:
        return aimed(battle, fighter, Order("strike", called=traits.called_shot or ""), target)
    main = plans(battle, fighter, only_main=True)
    return _best_attack(battle, fighter, main, [target]) or REST


def _prey(battle: Battle, fighter: Fighter) -> Fighter | None:
    enemies, last = battle.enemies(fighter), fighter.stance.last
    if fighter.being.traits.disciplines:
        enemies = [f for f in enemies if not compulsions.is_in_thrall_to(battle, f, fighter)]
    if len(enemies) < 2:
        return next(iter(enemies), None)
    hunts = fighter.being.traits.hunts
    marked = last.target if last and (hunts == "one at a time" or battle.fight.round == 1) else ""

    def rivals(enemy: Fighter) -> list[Fighter]:
        return [other for other in battle if battle.goes_for(other, enemy)]

    def liking(enemy: Fighter) -> tuple[int, ...]:
        stamina = enemy.being.body.stamina if hunts == "weakest" else 0
        drawn = _draws(fighter, enemy)
        return enemy.id != marked, -drawn, stamina, fighter.feet_to(enemy), len(rivals(enemy))

    def hindrance(enemy: Fighter) -> tuple[bool, ...]:
        stage, double = rehearse(battle, fighter, aimed(battle, fighter, Order("strike"), enemy))
        return (
            not (double.arrives or double.pace),  # there is no way to them at all
            not melee.has_room(fighter, enemy, rivals(enemy)),
            not stage.goes_for(double, enemy) and any(map(fighter.beside, enemies)),
        )

    liked = sorted(enemies, key=liking)
    return min(liked, key=hindrance) if any(hindrance(liked[0])) else liked[0]


def _draws(hunter: Fighter, enemy: Fighter) -> int:
    """What makes one victim more tempting than another, before their weakness or nearness."""
    traits, being = hunter.being.traits, enemy.being
    if not (being.conditions or traits.hates or traits.turned_by):
        return 0
    hounded = being.under("hounded")
    pulls = (
        2 * bool(enemy.holding(traits.hates)),
        bool(hounded and hounded.by == entry_of(hunter.being)),
        bool(being.has("doomed") or being.under("halted")),
        -2 * bool(enemy.stance.last and enemy.stance.last.act == "ward"),
    )
    return sum(pulls)


def _best_attack(
    battle: Battle, fighter: Fighter, offered: Iterable[Plan], targets: Collection[Fighter]
) -> Order | None:
    """The attack likeliest to do harm without touching a friend; or else getting ready for one."""
    worth: dict[Order, float] = {}
    for plan in offered:
        if plan.order.act in ("reload", "pick up"):
            under_attack = any(battle.goes_for(other, fighter) for other in battle)
            worth[plan.order] = 0 if under_attack else 0.5
        elif plan.order.act in ("strike", "shoot"):
            for target in (each for each in plan.targets if each in targets):
                order = aimed(battle, fighter, plan.order, target)
                worth[order] = _worth(battle, fighter, order, target)
    return max(worth, key=worth.__getitem__) if worth and max(worth.values()) > 0 else None


def _worth(battle: Battle, fighter: Fighter, order: Order, target: Fighter) -> float:
    rivals = (other for other in battle if battle.goes_for(other, target))
    if order.act == "strike" and not melee.has_room(fighter, target, list(rivals)):
        return 0
    odds = odds_of(*rehearse(battle, fighter, order))
    if odds is None:
        return 0.001  # it closes the distance, at least
    if any(odds.friends.values()):
        return 0
    worth = float(odds.hit) * odds.attacks * (_WOUNDING if odds.armed else 1)
    return worth + 4 * float(odds.colossal) if order.act == "shoot" and order.called else worth


def retreat(battle: Battle, fighter: Fighter) -> Order:
    """Out of the room, with any fallen friend whom no one else has gone for."""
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


def sensible(battle: Battle, fighter: Fighter, lore: Collection[str]) -> Order:
    """For an envoy. It goes only by what the envoys have seen or learnt."""
    done = {feat.goal for feat in battle.fight.feats}
    has_a_goal = any(goal.open_to and goal.id not in done for goal in battle.goals.values())
    foes = battle.on("foes")
    marks = [foe for foe in foes if _worth_fighting(battle, foe, lore)]
    more_to_come = not any(foe.unbeaten for foe in foes)
    if fighter.in_room and (answer := defiance.answer(battle, fighter)):
        return answer
    has_a_goal = has_a_goal or any(envoy.plan.act == "rite" for envoy in battle.envoys)
    hopeless = not (marks or has_a_goal or more_to_come) or battle.fight.round > PATIENCE
    if (hopeless or (not has_a_goal and _outmatched(battle))) and routing.exits(battle, fighter):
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
    if load := _load_their_bane(battle, fighter, offered, marks, lore):
        return load
    if attack := _best_attack(battle, fighter, offered, marks):
        # A martial artist loses nothing by calling a critical wound.
        return replace(attack, called="critical") if attack.style == "martial-arts" else attack
    wake = by_act.get("wake")
    sound = [f for f in wake.targets if not f.being.body.bleeding] if wake else []
    return aimed(battle, fighter, wake.order, sound[0]) if wake and sound else REST


def _load_their_bane(
    battle: Battle,
    fighter: Fighter,
    offered: Iterable[Plan],
    foes: Iterable[Fighter],
    lore: Collection[str],
) -> Order | None:
    """Special ammunition, against a kind that they have learnt about, or seen get up again."""
    if not fighter.kit.special:
        return None
    known = (
        f.being.traits
        for f in foes
        if isinstance(f.being, Creature) and f.being.kind in (*lore, *battle.fight.risen)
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
        any(rites.in_prospect(battle, e, foe)) for e in battle.envoys
    ):
        return foe.active and not foe.being.traits.incorporeal
    if foe.being.traits.slain_by and any(defiance.has_its_bane(e, foe) for e in battle.envoys):
        return foe.in_room
    return foe.active and kind not in (*battle.fight.harmless, *battle.fight.risen)


def _can_shoot(fighter: Fighter) -> bool:
    about = fighter.being.standing and not fighter.stance.gone
    return about and any(weapon.fires_a_bullet for weapon in fighter.kit.weapons)


def _outmatched(battle: Battle) -> bool:
    bodies = [envoy.being.body for envoy in battle.envoys if envoy.being.alive]
    weak = sum(body.stamina for body in bodies) < _OUTMATCHED * sum(body.full for body in bodies)
    return weak and any(foe.active for foe in battle.on("foes"))


def _aid(battle: Battle, fighter: Fighter, treat: Plan | None) -> Order | None:
    if treat is None or any(battle.goes_for(other, fighter) for other in battle):
        return None
    tended = {other.plan.target for other in battle if other.plan.act == "treat"}
    last = fighter.stance.last
    begun = last.target if last and last.act == "treat" else ""
    patients = sorted(treat.targets, key=lambda patient: patient.id != begun)
    urgent = [each for each in patients if each.id not in tended and each.being.standing]
    return aimed(battle, fighter, treat.order, urgent[0]) if urgent else None
