"""How Auto plays a hero."""

from statistics import fmean

from gravelight.core.frozen import replace
from gravelight.systems.unisystem.fight import odds, plans
from gravelight.systems.unisystem.rules import drama, injury
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.fight import actions, drama_uses, spells
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Goal, Order
from gravelight.systems.unisystem.rules.gear import Spell
from gravelight.systems.unisystem.rules.rolls import FACES

_SAFE_ENOUGH = 0.7  # the odds of no side effect at which a spell is worth casting
_LOW = 10  # Life Points
_LIFE_PER_HERO = 30  # the Life Points that one hero can deal with unaided
_LONG_JOB = 3  # Turns that a job may take without a Heroic Feat
_TURN_WORTH = 10  # what a foe's lost Turn is worth, in Life Points

Ranking = list[tuple[float, Order]]


def best_target(battle: Battle, fighter: Fighter) -> Fighter:
    """Pick whoever they are grappling with, or were fighting; or else the nearest and weakest."""
    grips = (fighter.stance.held_by, (battle.captive(fighter) or fighter).id)

    def rank(foe: Fighter) -> tuple[bool, bool, int, int]:
        new = foe.id != fighter.stance.target
        return foe.id not in grips, new, fighter.gap(foe) // 10, foe.body.life

    return min(battle.enemies(fighter), key=rank)


def ranked(battle: Battle, fighter: Fighter, target: Fighter) -> Ranking:
    """List the attacks that are sound and the spells that are safe, by worth, the best first."""
    plain = list(plans.plain_attacks(battle, fighter, target))
    within_reach = fighter.gap(target) <= fighter.being.speed // 2
    sound = [each for each in plain if _is_sound(each, within_reach)]
    gentle = _is_innocent(target)
    shunned = ("stun",) if gentle else ("stun", "knockout")
    aimed = plans.aimed_attacks(sound, target)
    sound += [each for each in aimed if each.aim and each.aim.effect not in shunned]
    found = [(odds.worth(battle, fighter, each), each) for each in sound]
    for plan in plans.spell_plans(battle, fighter, target) if not fighter.stance.down else ():
        if spell := plan.order.spell:
            found.append((_spell_worth(fighter, spell, battle[plan.order.target]), plan.order))
    if gentle:
        found = [each for each in found if not _is_too_hard(battle, fighter, each[1])]
    return sorted((each for each in found if each[0] > 0), key=lambda each: -each[0])


def is_reckless(battle: Battle, fighter: Fighter, order: Order) -> bool:
    """Whether the order might kill an innocent, or hit a friend."""
    is_hostile = order.act in ("attack", "cast")
    return is_hostile and (
        _is_too_hard(battle, fighter, order) or odds.endangers_a_friend(battle, fighter, order)
    )


def _is_innocent(fighter: Fighter) -> bool:
    return isinstance(fighter.being, Foe) and fighter.being.innocent


def _is_too_hard(battle: Battle, fighter: Fighter, order: Order) -> bool:
    return _is_innocent(battle[order.target]) and odds.could_kill(battle, fighter, order)


def _is_sound(order: Order, within_reach: bool) -> bool:
    move = order.move
    assert move
    throws_it_away = move.uses == "thrown" and within_reach
    return not (move.leaps or throws_it_away or move.effect not in ("", "neck"))


def _spell_worth(caster: Fighter, spell: Spell, target: Fighter) -> float:
    chance = float(spells.attempt(caster, spell).odds(spell.power))
    gains = {
        "harm": min(max(1, target.body.life), spells.damage(caster, spell, target)),
        "heal": spell.amount if target.body.life <= _LOW else 0,
        "bind": 0
        if target.stance.snared
        else min(target.body.life // 3, _TURN_WORTH * spell.amount),
    }
    return chance * gains.get(spell.effect, 0) if chance >= _SAFE_ENOUGH else 0


def order_for(battle: Battle, fighter: Fighter) -> Order:
    """Choose a hero's order, and spend any Drama Points that go with it."""
    target = best_target(battle, fighter)
    fighter.shift(target=target.id)
    _spend_to_survive(battle, fighter)
    others = _other_orders(battle, fighter, target)
    if battle.enemies(fighter) and (order := _urgent(battle, fighter, others)):
        if order.goal and _can_spare_a_feat(fighter):
            _boost_a_goal(battle, fighter, order.goal)
        return order
    if drama_uses.can_rage(battle, fighter) and _is_worth_a_fury(battle, fighter):
        drama_uses.rage(battle, fighter)
    best = ranked(battle, fighter, target)
    if order := _with_a_feat(battle, fighter, target, best[0][0] if best else 0):
        return order
    return _best_of(battle, fighter, best, others)


def advice(battle: Battle, fighter: Fighter, target: Fighter, best: Ranking) -> Order:
    """Return the order that Auto would give without Drama Points, out of these attacks."""
    others = _other_orders(battle, fighter, target)
    return _urgent(battle, fighter, others) or _best_of(battle, fighter, best, others)


def _other_orders(battle: Battle, fighter: Fighter, target: Fighter) -> dict[str, Order]:
    return {plan.id: plan.order for plan in plans.other_plans(battle, fighter, target)}


def _best_of(battle: Battle, fighter: Fighter, best: Ranking, others: dict[str, Order]) -> Order:
    """Return the best attack; or, if that is feeble, an order that leads to a better."""
    target = battle[fighter.stance.target]
    if best and best[0][0] >= 1:
        return best[0][1]
    readying = (e for e in others.values() if e.act in ("stand", "reload", "break free", "untie"))
    fallback = (others[id] for id in ("close", "flee") if id in others)
    drawing = (each for each in others.values() if each.act == "draw" and not fighter.in_hand)
    hopeless = not any(ranked(battle, each, target) for each in battle.friends(fighter))
    last = [order for _, order in best] + [e for e in fallback if e.act == "close" or hopeless]
    return next(iter([*readying, *drawing, *last]), Order("defend"))


def _can_spare_a_feat(fighter: Fighter) -> bool:
    return drama.can_feat(fighter) and fighter.hero.drama > drama.RESERVE


def _boost_a_goal(battle: Battle, fighter: Fighter, goal: Goal) -> None:
    """Spend a Heroic Feat on a goal: to stay on their feet for it, or to shorten a long job."""
    attempt = actions.goal_attempt(fighter, goal)
    left = goal.levels - battle.fight.progress.get(goal.id, 0)
    if odds.will_be_floored(battle, fighter):
        drama_uses.feat(battle, fighter, "defence")
    elif attempt and left > _LONG_JOB * fmean(map(attempt.levels, FACES)):
        drama_uses.feat(battle, fighter, "roll")


def _is_worth_a_fury(battle: Battle, fighter: Fighter) -> bool:
    to_do = sum(each.body.life for each in battle.enemies(fighter) if not _is_innocent(each))
    is_long = to_do > _LIFE_PER_HERO * (1 + len(battle.friends(fighter)))
    return is_long and fighter.hero.drama - drama.FURY_COST > drama.RESERVE


def should_be_okay(fighter: Fighter) -> bool:
    body = fighter.body
    return body.life <= _LOW and body.damage >= _LOW and drama.can_be_okay(fighter)


def _spend_to_survive(battle: Battle, fighter: Fighter) -> None:
    body = fighter.body
    if should_be_okay(fighter):
        injury.be_okay(battle, fighter)
    twists = [each for each in plans.open_goals(battle) if each.twist]
    alone_and_hurt = not battle.friends(fighter) and 2 * body.damage >= body.full
    if twists and fighter.hero.drama and (alone_and_hurt or drama_uses.a_friend_is_down(battle)):
        actions.reach_goal(battle, fighter, twists[0])


def reason_to_run(battle: Battle, fighter: Fighter) -> str:
    """Say why Auto has told a hero to run, as a key of data/words.toml."""
    if _is_spent(fighter):
        return "auto_spent"
    others = (each for each in battle.heroes if each is not fighter)
    return "auto_follows" if any(map(_is_leaving, others)) else "auto_hopeless"


def _is_spent(fighter: Fighter) -> bool:
    return fighter.hero.body.life <= _LOW // 2 and not fighter.hero.drama


def _is_leaving(fighter: Fighter) -> bool:
    return fighter.order.act == "flee" or fighter.stance.gone


def _urgent(battle: Battle, fighter: Fighter, others: dict[str, Order]) -> Order | None:
    """Return an order that comes before hitting back, if there is one."""
    stance, hero = fighter.stance, fighter.hero
    leaving = any(map(_is_leaving, battle.heroes))
    if "flee" in others and (leaving or _is_spent(fighter)):
        return others["flee"]
    if stance.hold == "arms" or stance.airless is not None or (stance.hold and leaving):
        return others.get("break-free")
    for order in others.values():
        if order.goal and _is_theirs(battle, fighter, order):
            return order
        if order.act == "untie" or (order.act == "douse" and stance.burning > 1):
            return order
        if order.act == "reload" and order.weapon and order.weapon.id == stance.in_hand:
            return order
    is_trained = any(hero.level(each.skill) for each in fighter.weapons)
    if is_trained and not fighter.in_hand and fighter.actions == 1:
        return next((each for each in others.values() if each.act == "draw"), None)
    return None


def _is_theirs(battle: Battle, fighter: Fighter, order: Order) -> bool:
    """Whether this hero is the best at a goal; or, if it has no roll, the last in the party."""

    def score(hero: Fighter) -> int:
        attempt = actions.goal_attempt(hero, order.goal) if order.goal else None
        return attempt.score if attempt else 0

    free = [
        e for e in reversed(battle.heroes) if e.active and not (e.stance.down or e.stance.panic)
    ]
    attempt = actions.goal_attempt(fighter, order.goal) if order.goal else None
    has_a_hope = attempt is None or attempt.odds() > 0
    return has_a_hope and max(free or [fighter], key=score) is fighter


def _with_a_feat(battle: Battle, fighter: Fighter, target: Fighter, usual: float) -> Order | None:
    """Buy a Heroic Feat and return the attack, if that doubles their harm to a tough foe."""
    tough = target.body.life > max(_LONG_JOB * usual, _LIFE_PER_HERO)
    if not (tough and _can_spare_a_feat(fighter)):
        return None
    style, fighter.style = fighter.style, replace(fighter.style, feat="roll")
    best = ranked(battle, fighter, target)
    fighter.style = style
    if not best or best[0][0] < max(2 * usual, _TURN_WORTH):
        return None
    drama_uses.feat(battle, fighter, "roll")
    return best[0][1]
