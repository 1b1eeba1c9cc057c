"""What an order is likely to come to, as things stand when it is given."""

from dataclasses import field
from fractions import Fraction
from functools import cache
from statistics import mean

from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import counted, listed
from gravelight.core.narration import signed
from gravelight.core.odds import percent
from gravelight.systems.chill.rules import art, recovery
from gravelight.systems.chill.rules.action_table import LAST_COLUMN
from gravelight.systems.chill.rules.beings import Envoy, ranks_in
from gravelight.systems.chill.rules.checks import Attempt, odds_of_a_c, odds_of_passing
from gravelight.systems.chill.rules.fight import acts, aiming, melee, movement, rites, routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order
from gravelight.systems.chill.rules.fight.volleys import volley
from gravelight.systems.chill.rules.weapons import loaded

_SURE = Fraction(1)


@frozen
class AttackOdds:
    """The chances of the first of an order's `attacks`."""

    hit: Fraction
    colossal: Fraction
    attacks: int = 1
    armed: bool = True
    attempt: Attempt | None = None  # none if it cannot miss
    friends: dict[str, Fraction] = field(default_factory=dict)  # the chance of hitting each


@cache
def _colossal_by_missile(score: int) -> Fraction:
    """Return the chance of a C, when a d10 picks the column."""
    return mean(odds_of_a_c(score, die) for die in range(1, 11))


def try_out(battle: Battle, fighter: Fighter, order: Order) -> tuple[Battle, Fighter]:
    """Return copies of the battle and the fighter, with the order declared."""
    stand_in = replace(fighter)
    preview = battle.with_copy(stand_in)
    movement.declare(preview, stand_in, order)
    return preview, stand_in


def odds_of(battle: Battle, fighter: Fighter) -> AttackOdds | None:
    """Work out the odds of a copy's declared attack. Return None if it will not be made."""
    target = battle.target_of(fighter)
    if target is None or fighter.plan.act not in ("strike", "shoot"):
        return None
    if fighter.plan.move == "close" and fighter.pace:
        if not (fighter.arrives and fighter.bound_for):
            return None
        movement.stand_at(fighter, fighter.bound_for)
    return (
        _shot(battle, fighter, target)
        if fighter.plan.act == "shoot"
        else _blow(battle, fighter, target)
    )


def _blow(battle: Battle, fighter: Fighter, target: Fighter) -> AttackOdds | None:
    form = melee.form_of(fighter)
    if not fighter.beside(target):
        return None
    attacks = acts.attacks_left(battle, fighter, form.attacks - len(volley(fighter)))
    if not attacks:
        return None
    if target.at_mercy:
        return AttackOdds(_SURE, _SURE)
    attempt, (column, _) = melee.attempt(battle, fighter, target), melee.defence(fighter, target)
    hit, colossal = odds_of_passing(attempt.score), odds_of_a_c(attempt.score, column)
    return AttackOdds(hit, colossal, attacks, form.armed, attempt)


def _shot(battle: Battle, fighter: Fighter, target: Fighter) -> AttackOdds | None:
    shots = volley(fighter)
    shots = shots[: acts.attacks_left(battle, fighter, len(shots))]
    if not shots:
        return None
    weapon = shots[0]
    if aiming.is_sure(fighter, weapon, target):
        return AttackOdds(_SURE, _SURE)
    if not aiming.has_a_shot(battle, fighter, weapon, target):
        return None
    attempt = aiming.attempt(battle, fighter, weapon, target)
    hit, colossal = odds_of_passing(attempt.score), _colossal_by_missile(attempt.score)
    if target.being.traits.flutters and target.active:
        colossal = odds_of_a_c(attempt.score, LAST_COLUMN)
    risk, exposed = hit, aiming.sprayed(battle, fighter, weapon, target)
    if not exposed and (exposed := aiming.in_melee_with(battle, fighter, target)):
        risk = (hit - colossal) / (len(exposed) + 1)
        hit = colossal + risk
    friends = {each.name: risk for each in exposed if each.side == fighter.side}
    count = 1 if fighter.plan.move == "close" else len(shots)
    if fighter.plan.fire != "both guns":
        count = min(count, loaded(fighter.being, weapon))
    return AttackOdds(hit, colossal, count, True, attempt, friends)


def describe(battle: Battle, fighter: Fighter, order: Order, *, plainly: bool = False) -> str:
    """Give an order's odds and their working; `plainly`, without the Action Table's letters."""
    preview, stand_in = try_out(battle, fighter, order)
    if order.act in ("strike", "shoot"):
        odds = odds_of(preview, stand_in)
        if odds is None:
            return f"no attack this round: {_why_not(stand_in)}"
        return _attack(odds, _chances(odds, order, plainly))
    parts = [_deed(preview, stand_in), _travel(preview, stand_in)]
    return " · ".join(filter(None, parts))


def _why_not(fighter: Fighter) -> str:
    return "slowed" if fighter.being.under("slowed") else "out of reach"


def _rite(battle: Battle, fighter: Fighter) -> str:
    foe, rite = battle.fighters[fighter.plan.target], rites.declared(battle, fighter)
    left = counted(max(1, rite.rounds - fighter.rounds_on_order + 1), "round")
    if rite.blow == "none" or foe.at_mercy or not foe.in_room:
        return f"{left}, without being attacked" if rite.spoken else left
    stand_in = replace(fighter)
    movement.stand_at(stand_in, fighter.bound_for or fighter.square)
    score = melee.attempt(battle.with_copy(stand_in), stand_in, foe).score
    if rite.blow == "hit":
        return f"hit {percent(odds_of_passing(score))}"
    odds = odds_of_a_c(score, melee.defence(stand_in, foe)[0])
    return f"takes a C, {percent(odds)}" if odds else "no chance until it is helpless"


def _chances(odds: AttackOdds, order: Order, plainly: bool) -> str:
    hit, colossal = percent(odds.hit), percent(odds.colossal)
    if not plainly:
        return f"hit {hit}, C {colossal}"
    if order.called:
        return f"{hit} to hit, {colossal} for the call to work"
    return f"{hit} to hit, {colossal} for maximum harm" if odds.colossal else f"{hit} to hit"


def _attack(odds: AttackOdds, chances: str) -> str:
    if odds.attempt is None:
        return "cannot miss"
    changes = "".join(f" {signed(each.amount)} {each.name}" for each in odds.attempt.modifiers)
    parts = [chances]
    parts += [f"{odds.attacks} tries"] if odds.attacks > 1 else []
    parts += [f"may hit {name} {percent(risk)}" for name, risk in odds.friends.items() if risk]
    return " · ".join([*parts, f"{odds.attempt.base}{changes}"] if changes else parts)


def _deed(battle: Battle, fighter: Fighter) -> str:
    order, being = fighter.plan, fighter.being
    weapon = fighter.weapon(order.weapon)
    match order.act:
        case "ward":
            return "it cannot strike them this round, and may flee"
        case "goal":
            goal = battle.goals[order.target]
            left = max(1, goal.rounds - battle.fight.work.get(goal.id, 0))
            attempt = goal.attempt(being)
            odds = (
                f", {attempt.against} {percent(odds_of_passing(attempt.score))}" if attempt else ""
            )
            return counted(left, "round") + odds
        case "treat":
            return "finishes" if fighter.rounds_on_order % 2 == 0 else "2 rounds"
        case "wake":
            patient = battle.target_of(fighter)
            return (
                "an unbound heavy wound turns critical"
                if patient and patient.being.body.bleeding
                else ""
            )
        case "reload" if weapon and weapon.missile:
            rounds = weapon.missile.reload_rounds(ranks_in(being, weapon.missile.skill))
            return counted(rounds - (fighter.rounds_on_order - 1) % rounds, "round")
        case "distract":
            return "costs 1 Luck, for good"
        case "sense":
            return percent(odds_of_passing(being.sense_unknown))
        case "rite":
            return _rite(battle, fighter)
        case "art" if isinstance(being, Envoy):
            return art.odds_and_cost(being, order.deed)
        case "strain":
            return f"{percent(odds_of_passing(being.abilities.luck))}; costs 1 Luck, for good"
        case "rest" if recovery.rest_would_help(being):
            return f"+{min(being.body.winded, recovery.rest_rate(being))} Stamina if not attacked"
    return ""


def _travel(battle: Battle, fighter: Fighter) -> str:
    parts = []
    if fighter.travel:
        move = f"{fighter.pace} {fighter.travel} feet"
        parts.append(move if fighter.arrives else f"{move}, not yet there")
    if fighter.pace == "sprint":
        parts.append(f"−{routing.SPRINT_STAMINA} Stamina")
    if fighter.fleeing and fighter.plan.act != "drag" and battle.enemies(fighter):
        fallen = [envoy.name for envoy in battle.envoys if envoy.helpless]
        parts += [f"leaves {listed(fallen)} behind"] if fallen else []
    return " · ".join(parts)
