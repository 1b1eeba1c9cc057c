"""The attacks that a hero could make, and what each is likely to do."""

from collections.abc import Iterator
from fractions import Fraction

from gravelight.core.frozen import replace
from gravelight.core.odds import percent
from gravelight.systems.unisystem.catalog import AIMS, MANOEUVRES
from gravelight.systems.unisystem.rules import injury
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.drama import IN_DOUBT
from gravelight.systems.unisystem.rules.fight import attacks, blows, deeds, defences, spells
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.unisystem.rules.gear import Manoeuvre, Weapon, lifting_capacity
from gravelight.systems.unisystem.rules.rolls import FACES, SIDES, Attempt

_FINISHING = 1.5  # how much more a blow is worth if it ends the foe


def _arms_for(battle: Battle, fighter: Fighter, move: Manoeuvre) -> list[Weapon | None]:
    strength, weapons = fighter.being.strength, fighter.weapons
    match move.uses:
        case "melee":
            return [each for each in weapons if not each.ranges]
        case "thrown":
            return [each for each in weapons if each.thrown and strength >= each.thrown_strength]
        case "shot":
            return [
                each for each in weapons if each.ranges and (each.automatic or not move.bullets)
            ]
        case "prop":
            light = (
                each
                for each, pounds in battle.setting.props
                if pounds <= lifting_capacity(strength)
            )
            return [each for each in light if each.id not in battle.fight.thrown]
    return [None]


def plain_attacks(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Order]:
    """All that could be made on the target this Turn."""
    for move in MANOEUVRES.values():
        for weapon in _arms_for(battle, fighter, move):
            if fighter.gap(target) > attacks.reach(fighter, move, weapon):
                continue
            either = (
                weapon and weapon.hands == "either" and move.uses == "melee" and not move.effect
            )
            for both_hands in (True, False) if either else (False,):
                order = Order("attack", target.id, move, weapon, both_hands=both_hands)
                has_time = attacks.preludes(fighter, order) < fighter.actions
                if has_time and attacks.is_possible(battle, fighter, order):
                    yield order


def aimed_attacks(plain: list[Order], target: Fighter) -> Iterator[Order]:
    """For each aim, the first way that each weapon has of making it; bare hands count as one."""
    for aim in AIMS.values():
        ways = [each for each in reversed(plain) if attacks.can_aim(aim, each, target)]
        by_weapon = {each.weapon.id if each.weapon else "": each for each in ways}
        yield from (replace(each, aim=aim) for each in reversed(by_weapon.values()))


def _first_roll(battle: Battle, fighter: Fighter, order: Order) -> Attempt:
    attempt = attacks.attempt(battle, fighter, order, attacks.preludes(fighter, order))
    return blows.opposed(attempt, defences.defence(battle[order.target], fighter, order))


def _points(fighter: Fighter, order: Order, target: Fighter, levels: int) -> int:
    blow = attacks.blow(fighter, order, levels, attacks.feat_on(fighter, "damage")[1])
    return blow.points(target) if blow else 0


def _foe(target: Fighter) -> Foe:
    assert isinstance(target.being, Foe)
    return target.being


def _to_kill(target: Fighter, order: Order) -> int:
    past_help = bool(blows.way_of_dying(order))
    return target.body.life - injury.dies_at(_foe(target), past_help=past_help)


def _to_fell(target: Fighter, order: Order) -> int:
    """The damage that it takes."""
    return min(target.body.life - injury.drops_at(_foe(target)), _to_kill(target, order))


def could_kill(battle: Battle, fighter: Fighter, order: Order) -> bool:
    """At its hardest, if others have left the target barely standing."""
    target = battle[order.target]
    foe = _foe(target)
    if order.spell:
        hardest = spells.damage(fighter, order.spell, target) * (order.spell.effect == "harm")
    else:
        attempt = attacks.attempt(battle, fighter, order).plus(("luck", attacks.MOST_GANGING))
        hardest = _points(fighter, order, target, attempt.levels(SIDES))
    spent = foe.body.life - injury.drops_at(foe) - 1
    return spent + hardest >= _to_kill(target, order)


def worth(battle: Battle, fighter: Fighter, order: Order) -> float:
    """Roughly, the Life Points that it takes from the target in a Turn."""
    target, first = battle[order.target], _first_roll(battle, fighter, order)
    count = attacks.times(fighter, order, attacks.preludes(fighter, order))
    chain = [attacks.follow_up(first, order, index) for index in range(count)]
    levels = [[each.levels(face) for each in chain] for face in FACES]
    points = {
        n: _points(fighter, order, target, n) for n in {n for row in levels for n in row if n}
    }
    totals = (sum([points[n] for n in row if n]) for row in levels)
    life = _to_fell(target, order)
    return sum(each if each < life else life * _FINISHING for each in totals) / SIDES


def forecast(battle: Battle, fighter: Fighter, order: Order) -> str:
    """The first blow's odds and damage, as things stand."""
    target, first, move = battle[order.target], _first_roll(battle, fighter, order), order.move
    assert move
    leaps = [blows.leaping(fighter).levels(face) for face in FACES] if move.leaps else [0]
    hits = [
        _points(fighter, order, target, first.levels(face) + lift)
        for face in FACES
        for lift in leaps
        if first.levels(face) and (lift or not move.leaps)
    ]
    each = Fraction(1, SIDES * len(leaps))
    each *= deeds.springing(fighter, order).odds(deeds.SPRING) if fighter.stance.down else 1
    parts = [percent(len(hits) * each)]
    if hits and attacks.blow(fighter, order, 1):
        parts.append(f"{min(hits)}{f'–{max(hits)}' * (max(hits) > min(hits))} damage")
    if (count := attacks.times(fighter, order, attacks.preludes(fighter, order))) > 1:
        parts[-1] += f", {count} tries"
    fells = sum(points >= _to_fell(target, order) for points in hits)
    kills = _foe(target).innocent * sum(points >= _to_kill(target, order) for points in hits)
    if fells:
        parts.append(f"{'kills' if kills else 'fells'} {percent((kills or fells) * each)}")
    return " · ".join(parts)


def will_be_floored(battle: Battle, fighter: Fighter) -> bool:
    """Whether a blow that is meant for them is likely to land, and to knock them down."""
    for foe in battle.enemies(fighter):
        order = foe.order
        if order.move and order.target == fighter.id:
            total = attacks.attempt(battle, foe, order).score
            answer, blow = defences.defence(fighter, foe, order), attacks.blow(foe, order, 1)
            stops = answer.against("", total, defending=True).odds() if answer else 0
            if blow and blow.knocks_down(fighter) and stops < IN_DOUBT:
                return True
    return False
