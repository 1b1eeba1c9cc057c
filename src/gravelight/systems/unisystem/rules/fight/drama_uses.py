"""Drama Points that are declared with a hero's intention."""

from gravelight.core.frozen import replace
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.fight.battle import Battle, Boost, Fighter


def a_friend_is_down(battle: Battle) -> bool:
    return any(not each.being.standing for each in battle.heroes)


def can_rage(battle: Battle, fighter: Fighter) -> bool:
    """Whether they can buy Righteous Fury: the story must provoke them, or a friend fall."""
    provoked = battle.setting.provoked or a_friend_is_down(battle)
    return provoked and not fighter.stance.fury and fighter.hero.drama >= drama.FURY_COST


def rage(battle: Battle, fighter: Fighter) -> None:
    drama.spend(battle, fighter, drama.FURY, drama.FURY_COST)
    fighter.shift(fury=True)


def feat(battle: Battle, fighter: Fighter, on: Boost) -> None:
    drama.feat(battle, fighter)
    fighter.style = replace(fighter.style, feat=on)
