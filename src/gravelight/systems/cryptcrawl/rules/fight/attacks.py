"""An attack, and the reactions to it (sections 12 to 15)."""

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import gear, harm, rolls
from gravelight.systems.cryptcrawl.rules.fight import rollers, telling
from gravelight.systems.cryptcrawl.rules.fight.actions import perform
from gravelight.systems.cryptcrawl.rules.fight.allowed import allowed_orders
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Decider, Fighter, Moment, Order
from gravelight.systems.cryptcrawl.rules.fight.costs import pay, roll_contest, stun_on_a_two


def attack(battle: Battle, decide: Decider, order: Order) -> None:
    pay(battle, order)
    battle.attacks[order.by.id] += 1
    if order.kind == "shoot":
        order = _fire(battle, order)
    else:
        _engage(order.by, order.whom)
    unseen = order.by.stance.hidden
    order.by.shift(hidden=False)
    if unseen:
        battle.referee.note(f"{order.by.name} comes out of hiding: there is no time to react.")
        telling.tell(battle, "aside", order.by, "ambushes", order.whom)
    while not unseen and (answer := _react(battle, decide, order)):
        if answer.kind == "parry":
            pay(battle, answer)
            return _land(battle, order, answer)
        if answer.kind == "dodge":
            return _dodge(battle, decide, order, answer)
        perform(battle, answer)
        if order.by.dazed:
            return None
    return _land(battle, order)


def _engage(attacker: Fighter, target: Fighter) -> None:
    if target.id not in attacker.stance.engaging:
        attacker.shift(engaging=(*attacker.stance.engaging, target.id))


def _fire(battle: Battle, shot: Order) -> Order:
    """Spend the missile, and return the shot with the target that it really flies at."""
    shooter, weapon = shot.by, shot.by.stance.held
    if missiles := gear.named(shooter.being.pack, weapon.ammunition):
        shooter.being = replace(
            shooter.being, pack=gear.stow(shooter.being.pack, missiles.gear, -1)
        )
    if weapon.reloads:
        shooter.shift(empty=(*shooter.stance.empty, weapon.name))
    if not gear.named(shooter.being.pack, weapon.name):
        shooter.shift(held=gear.FISTS)
    at_risk = battle.in_the_line_of_fire(shooter, shot.whom)
    lots = ", ".join(f"{nth} {each.name}" for nth, each in enumerate(at_risk, 1))
    target = at_risk[
        battle.referee.draw_lots(len(at_risk), f"A shot into a melee ({lots})", topic="stray-shot")
    ]
    if target is not shot.whom:
        telling.tell(battle, "aside", shooter, "strays", target)
    elif len(at_risk) > 1:
        battle.referee.mark("working")
    return replace(shot, target=target, gear=weapon)


def _react(battle: Battle, decide: Decider, threat: Order) -> Order | None:
    orders = allowed_orders(battle, threat.whom, "reaction", threat)
    return decide(battle, Moment("reaction", orders, threat)) if orders else None


def _land(battle: Battle, order: Order, parry: Order | None = None) -> None:
    by, target, kind = order.by, order.whom, rollers.damage_kind(order)
    verb = "shoots at" if order.kind == "shoot" else "attacks"
    blow = rolls.attack(
        battle.referee,
        f"{by.name} {verb} {target.name}",
        rollers.attacker(order),
        rollers.defender(battle, order, parry),
        kind,
    )
    telling.blow(battle, order, parry, blow, kind)
    target.being = harm.wound(battle.referee, target.being, blow.damage, kind)
    if not target.active:
        telling.fall(battle, target)
        battle.disengage(target, list(battle))
        dies_after = battle.fight.round + 1
        target.shift(engaging=(), dies_after=dies_after, stunned=False, surprised=False)
    stun_on_a_two(battle, by, blow.attack)
    if blow.defence:
        stun_on_a_two(battle, target, blow.defence)


def _dodge(battle: Battle, decide: Decider, threat: Order, dodge: Order) -> None:
    """Play a dodge. Each attacker takes a contest of its own, and one win is enough to get away."""
    dodger = dodge.by
    others = [each for each in battle.attackers(dodger) if each is not threat.by]
    away = _sidestep(battle, dodge)
    strikes = [] if away else [threat]
    ignored = []
    for other in (each for each in others if each.stance.actions and not each.dazed):
        strike = Order("strike", other, target=dodger)
        orders = [
            e for e in allowed_orders(battle, dodger, "reaction", strike) if e.kind == "dodge"
        ]
        if again := decide(battle, Moment("reaction", orders, strike, True)) if orders else None:
            pay(battle, strike)
            if _sidestep(battle, again):
                away = True
            else:
                strikes.append(strike)
        else:
            ignored.append(strike)
    for strike in ignored if away else ():
        pay(battle, strike)
        strikes.append(strike)
    for strike in strikes:
        if dodger.active and not strike.by.dazed:
            _land(battle, strike)
    if away and dodger.active:
        battle.move(dodger, battle.away(dodger, threat.by))
        battle.referee.note(f"{dodger.name} gets away: {dodger.gap_to(threat.by)}.", "good")
        telling.tell(battle, "move", dodger, "withdraws", threat.by)


def _sidestep(battle: Battle, dodge: Order) -> bool:
    pay(battle, dodge)
    return roll_contest(
        battle, dodge, f"{dodge.by.name} dodges {dodge.whom.name}", "dodged", "caught"
    )
