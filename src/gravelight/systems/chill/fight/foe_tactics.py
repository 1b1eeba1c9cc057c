"""What a foe or an ally does by its nature."""

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight import evil_way_tactics
from gravelight.systems.chill.fight.attack_choice import best_attack
from gravelight.systems.chill.fight.evil_way_options import is_won_over_by
from gravelight.systems.chill.fight.odds import try_out
from gravelight.systems.chill.fight.plan import aimed
from gravelight.systems.chill.fight.plans import plans
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.fight import creature_effects, melee
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import IDLE, REST, Order


def order_for(battle: Battle, fighter: Fighter) -> Order:
    being, traits = fighter.being, fighter.being.traits
    if not fighter.in_room:
        return Order("return")
    beaten = being.body.stamina * 100 <= being.body.full * traits.gives_up_at
    if traits.perishes_in and creature_effects.is_perishing(battle, fighter):
        return _only_to_escape(battle, fighter)
    turned = fighter.stance.turned
    if (beaten or turned or fighter.sated) and (order := evil_way_tactics.depart(battle, fighter)):
        return order
    if turned or (fighter.stance.servant_of and _is_undirected(battle, fighter)):
        return IDLE
    victim = battle.held_by(fighter)
    target = victim or _prey(battle, fighter)
    if target is None:
        enthralled = bool(battle.enemies(fighter))
        return (enthralled and evil_way_tactics.depart(battle, fighter, sated=True)) or REST
    attack = Order("keep hold", victim.id) if victim else _attack(battle, fighter, target)
    if traits.disciplines or traits.teases or not traits.strikes:
        return evil_way_tactics.with_disciplines(battle, fighter, attack, target)
    return attack


def _only_to_escape(battle: Battle, fighter: Fighter) -> Order:
    order = evil_way_tactics.depart(battle, fighter) or IDLE
    return replace(order, ways=tuple(way for way in order.ways if way.shape))


def _is_undirected(battle: Battle, servant: Fighter) -> bool:
    masters = [f for f in battle if f.active and entry_of(f.being) == servant.stance.servant_of]
    return bool(masters) and not any(battle.sees(each, servant.square) for each in masters)


def _attack(battle: Battle, fighter: Fighter, target: Fighter) -> Order:
    traits = fighter.being.traits
    if not traits.strikes:
        return IDLE
    if traits.attack is not None and not fighter.weapons:
        called = "" if _needs_both_hands(battle, fighter) else traits.called_shot or ""
        return aimed(battle, fighter, Order("strike", called=called), target)
    main = plans(battle, fighter, only_main=True)
    return best_attack(battle, fighter, main, [target]) or REST


def _needs_both_hands(battle: Battle, fighter: Fighter) -> bool:
    """Whether it has too many enemies beside it to give up its other blows and strangle."""
    traits = fighter.being.traits
    has_blows_to_lose = traits.called_shot == "strangle" and traits.attacks > 1
    return has_blows_to_lose and sum(map(fighter.beside, battle.enemies(fighter))) > 1


def _prey(battle: Battle, fighter: Fighter) -> Fighter | None:
    enemies, last = battle.enemies(fighter), fighter.stance.last
    if fighter.being.traits.disciplines:
        enemies = [f for f in enemies if not is_won_over_by(battle, f, fighter)]
    if len(enemies) < 2:
        return next(iter(enemies), None)
    hunts = fighter.being.traits.hunts
    marked = last.target if last and (hunts == "one at a time" or battle.fight.round == 1) else ""

    def rivals(enemy: Fighter) -> list[Fighter]:
        return [other for other in battle if battle.goes_for(other, enemy)]

    def preference(enemy: Fighter) -> tuple[int, ...]:
        stamina = enemy.being.body.stamina if hunts == "weakest" else 0
        drawn = _temptation(fighter, enemy)
        return enemy.id != marked, -drawn, stamina, fighter.feet_to(enemy), len(rivals(enemy))

    def hindrance(enemy: Fighter) -> tuple[bool, ...]:
        preview, stand_in = try_out(battle, fighter, aimed(battle, fighter, Order("strike"), enemy))
        return (
            not (stand_in.arrives or stand_in.pace),  # there is no way to them at all
            not melee.has_room(fighter, enemy, rivals(enemy)),
            not preview.goes_for(stand_in, enemy) and any(map(fighter.beside, enemies)),
        )

    liked = sorted(enemies, key=preference)
    return min(liked, key=hindrance) if any(hindrance(liked[0])) else liked[0]


def _temptation(hunter: Fighter, enemy: Fighter) -> int:
    """Score how tempting a victim is, apart from their weakness or nearness."""
    traits, being = hunter.being.traits, enemy.being
    if not (being.conditions or traits.hates or traits.turned_by or traits.rites):
        return 0
    hounded, last = being.under("hounded"), enemy.stance.last or IDLE
    pulls = (
        2 if enemy.holding(traits.hates) else 0,
        1 if hounded and hounded.by == entry_of(hunter.being) else 0,
        1 if being.has("doomed") or being.under("halted") else 0,
        2 if last.act == "rite" and last.target == hunter.id else 0,
        -2 if last.act == "ward" else 0,
    )
    return sum(pulls)
