"""What a hero's attack is likely to do."""

from fractions import Fraction

from gravelight.core.odds import percent
from gravelight.systems.unisystem.rules import injury
from gravelight.systems.unisystem.rules.drama import IN_DOUBT
from gravelight.systems.unisystem.rules.fight import actions, attacks, blows, defences, spells
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.unisystem.rules.rolls import FACES, SIDES, Attempt

_FINISHING = 1.5  # how much more a blow is worth if it ends the foe


def _first_roll(battle: Battle, fighter: Fighter, order: Order) -> Attempt:
    attempt = attacks.attempt(battle, fighter, order, attacks.actions_before(fighter, order))
    return blows.opposed(attempt, defences.defence(battle[order.target], fighter, order))


def _points(fighter: Fighter, order: Order, target: Fighter, levels: int) -> int:
    blow = attacks.blow(fighter, order, levels, attacks.feat_on(fighter, "damage")[1])
    return blow.points(target) if blow else 0


def _to_kill(target: Fighter, order: Order) -> int:
    past_help = bool(blows.way_of_dying(order))
    return target.body.life - injury.dies_at(target.foe, past_help=past_help)


def _to_fell(target: Fighter, order: Order) -> int:
    """Return the damage that would put the target down."""
    return min(target.body.life - injury.drops_at(target.foe), _to_kill(target, order))


def could_kill(battle: Battle, fighter: Fighter, order: Order) -> bool:
    """Whether the order at its hardest would kill a target that others left barely standing."""
    target = battle[order.target]
    foe = target.foe
    if order.spell:
        hardest = spells.damage(fighter, order.spell, target) if order.spell.effect == "harm" else 0
    else:
        attempt = attacks.attempt(battle, fighter, order).plus(("luck", attacks.MOST_GANGING))
        hardest = _points(fighter, order, target, attempt.levels(SIDES))
    spent = foe.body.life - injury.drops_at(foe) - 1
    return spent + hardest >= _to_kill(target, order)


def worth(battle: Battle, fighter: Fighter, order: Order) -> float:
    """Estimate the Life Points that an order takes from its target in a Turn."""
    target, first = battle[order.target], _first_roll(battle, fighter, order)
    count = attacks.times(fighter, order, attacks.actions_before(fighter, order))
    chain = [attacks.follow_up(first, order, index) for index in range(count)]
    levels = [[each.levels(face) for each in chain] for face in FACES]
    points = {
        n: _points(fighter, order, target, n) for n in {n for row in levels for n in row if n}
    }
    totals = (sum([points[n] for n in row if n]) for row in levels)
    life = _to_fell(target, order)
    return sum(each if each < life else life * _FINISHING for each in totals) / SIDES


def forecast(battle: Battle, fighter: Fighter, order: Order) -> str:
    """Describe the first blow's odds and damage, as things stand."""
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
    each *= (
        actions.rising_attempt(fighter, order).odds(actions.SPRING) if fighter.stance.down else 1
    )
    parts = [percent(len(hits) * each)]
    if hits and attacks.blow(fighter, order, 1):
        least, most = min(hits), max(hits)
        parts.append(f"{least}–{most} damage" if most > least else f"{least} damage")
    if (count := attacks.times(fighter, order, attacks.actions_before(fighter, order))) > 1:
        parts[-1] += f", {count} tries"
    fells = sum(points >= _to_fell(target, order) for points in hits)
    kills = sum(points >= _to_kill(target, order) for points in hits if target.foe.innocent)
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
