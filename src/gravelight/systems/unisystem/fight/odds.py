"""What a hero's attack is likely to do."""

from fractions import Fraction

from gravelight.core.odds import percent
from gravelight.core.retelling.costs import times
from gravelight.engine.fight_menu import chance_to
from gravelight.systems.unisystem.rules import injury, magic
from gravelight.systems.unisystem.rules.drama import IN_DOUBT
from gravelight.systems.unisystem.rules.fight import actions, attacks, blows, defences, spells
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.unisystem.rules.rolls import FACES, SIDES, Attempt, success_levels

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


def _hits(battle: Battle, fighter: Fighter, order: Order) -> tuple[list[int], Fraction]:
    """Return the first blow's damage for each way that it can land, and the odds of each way."""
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
    return hits, each


def _damage(fighter: Fighter, order: Order, hits: list[int]) -> list[str]:
    if not (hits and attacks.blow(fighter, order, 1)):
        return []
    least, most = min(hits), max(hits)
    return [f"{least}–{most} damage" if most > least else f"{least} damage"]


def summary(battle: Battle, fighter: Fighter, order: Order) -> str:
    """Give the first blow's odds and damage in a few words, and warn if it may kill an innocent."""
    target, (hits, each) = battle[order.target], _hits(battle, fighter, order)
    kills = target.foe.innocent and any(points >= _to_kill(target, order) for points in hits)
    rest = ["may kill"] if kills else _damage(fighter, order, hits)
    chance = chance_to("hit", len(hits) * each, _first_roll(battle, fighter, order).modifiers)
    if (count := attacks.times(fighter, order, attacks.actions_before(fighter, order))) > 1:
        rest.append(f"attacks {times(count)}")
    return " · ".join([chance, *rest])


def forecast(battle: Battle, fighter: Fighter, order: Order) -> str:
    """Describe the first blow's odds and damage, as things stand."""
    target, (hits, each) = battle[order.target], _hits(battle, fighter, order)
    parts = [percent(len(hits) * each), *_damage(fighter, order, hits)]
    if (count := attacks.times(fighter, order, attacks.actions_before(fighter, order))) > 1:
        parts[-1] += f", {count} tries"
    fells = sum(points >= _to_fell(target, order) for points in hits)
    kills = sum(points >= _to_kill(target, order) for points in hits if target.foe.innocent)
    if fells:
        parts.append(f"{'kills' if kills else 'fells'} {percent((kills or fells) * each)}")
    return " · ".join(parts)


def endangers_a_friend(battle: Battle, fighter: Fighter, order: Order) -> bool:
    """Whether the order is a spell that could run wild, or fall on one of the party."""
    spell = order.spell
    if spell is None or not battle.friends(fighter):
        return False
    attempt, worst = spells.attempt(fighter, spell), magic.side_effect(SIDES + spell.power)
    can_slip = attempt.odds() > attempt.odds(spell.power)
    strays = worst == magic.MISDIRECTED and spells.is_hostile(spell)
    return can_slip and (strays or worst == magic.WILD)


def is_near_death(battle: Battle, fighter: Fighter) -> bool:
    """Whether they are dying, or one blow from a foe could bring them to a Survival Test."""
    if fighter.body.dying or not fighter.active:
        return fighter.body.dying
    for foe in battle.enemies(fighter):
        levels = success_levels(foe.foe.scores["combat"])
        for each in foe.foe.attacks:
            order = Order("attack", fighter.id, each.move, each.weapon, each.aim)
            if fighter.body.life - _points(foe, order, fighter, levels) <= injury.MORTAL:
                return True
    return False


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
