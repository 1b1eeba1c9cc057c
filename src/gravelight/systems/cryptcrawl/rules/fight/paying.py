"""What every deed costs, and what any roll in a fight risks."""

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import gear, lore, telling
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import drain
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Deed, Fighter
from gravelight.systems.cryptcrawl.rules.fight.rollers import contestants, weapon_for
from gravelight.systems.cryptcrawl.rules.throws import Throw

_WITH_GEAR = ("strike", "shoot", "parry")


def pay(battle: Battle, deed: Deed) -> None:
    fighter = deed.by
    fighter.shift(actions=fighter.stance.actions - deed.actions)
    if deed.card:
        fighter.being = replace(fighter.being, hand=drain(fighter.being.hand, deed.card))
    if isinstance(fighter.being, Monster) and (deed.card or deed.kind in _WITH_GEAR):
        battle.lore = lore.learnt(battle.lore, fighter.being, _gear_used(deed))


def _gear_used(deed: Deed) -> list[str]:
    if deed.kind == "parry":
        return [each.name for each in gear.of_kind(deed.by.being.pack, "shield")]
    return [weapon_for(deed).name] if deed.kind in _WITH_GEAR else []


def mind_the_two(battle: Battle, fighter: Fighter, throw: Throw) -> None:
    """Stun a fighter who threw a Terrible Two, unless they are dazed already (section 17)."""
    if throw.terrible and fighter.active and not fighter.dazed:
        fighter.shift(stunned=True)
        battle.referee.note(
            f"{fighter.name} is stunned.", "good" if fighter.hostile else "bad", "stun"
        )


def contend(battle: Battle, deed: Deed, what: str, won: str, lost: str) -> bool:
    own, other = contestants(deed)
    result = telling.contest(battle.referee, what, own, other, won, lost)
    mind_the_two(battle, deed.by, result.own)
    if deed.target:
        mind_the_two(battle, deed.target, result.other)
    return result.won
