"""What every order costs, and what any roll in a fight risks."""

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import gear, lore, rolls
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import drain
from gravelight.systems.cryptcrawl.rules.fight import telling
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.cryptcrawl.rules.fight.rollers import contestants, weapon_for
from gravelight.systems.cryptcrawl.rules.throws import Throw

_WITH_GEAR = ("strike", "shoot", "parry")


def pay(battle: Battle, order: Order) -> None:
    fighter = order.by
    fighter.shift(actions=fighter.stance.actions - order.actions)
    if order.card:
        fighter.being = replace(fighter.being, hand=drain(fighter.being.hand, order.card))
    if isinstance(fighter.being, Monster) and (order.card or order.kind in _WITH_GEAR):
        battle.lore = lore.learnt(battle.lore, fighter.being, _gear_used(order))


def _gear_used(order: Order) -> list[str]:
    if order.kind == "parry":
        return [each.name for each in gear.of_kind(order.by.being.pack, "shield")]
    return [weapon_for(order).name] if order.kind in _WITH_GEAR else []


def stun_on_a_two(battle: Battle, fighter: Fighter, throw: Throw, *, shared: bool = False) -> None:
    """Stun a fighter who threw a Terrible Two, unless they are dazed already (section 17).

    Those who have `shared` the throw share a sentence in the story view.
    """
    if throw.terrible and fighter.active and not fighter.dazed:
        fighter.shift(stunned=True)
        battle.referee.note(
            f"{fighter.name} is stunned.", "good" if fighter.hostile else "bad", "stun"
        )
        if shared:
            telling.tell(battle, "trial", fighter, "all_stunned", what="initiative")
        else:
            telling.tell(battle, "state", fighter, "begins", what="stunned")


def roll_contest(battle: Battle, order: Order, what: str, won: str, lost: str) -> bool:
    own, other = contestants(order)
    result = rolls.contest(battle.referee, what, own, other, won, lost)
    telling.contest(battle, order, won=result.won)
    stun_on_a_two(battle, order.by, result.own)
    if order.target:
        stun_on_a_two(battle, order.target, result.other)
    return result.won
