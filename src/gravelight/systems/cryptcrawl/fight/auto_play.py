"""How Auto plays a warrior: as a monster fights, but with more care for their life."""

from gravelight.systems.cryptcrawl.fight.foe_tactics import Tactics, is_low, toughness_of
from gravelight.systems.cryptcrawl.rules.fight.battle import Fighter, Order


class AutoPlay(Tactics):
    def will_defend(self, threat: Order) -> bool:
        return super().will_defend(threat) or is_low(self.fighter)

    def is_beaten(self) -> bool:
        """Whether a friend has run, or the party is down to a quarter and weaker than its foes."""
        battle = self.battle
        if not battle.fight.escape:
            return False
        ours, full = toughness_of(battle.party), sum(e.being.total.toughness for e in battle.party)
        is_hopeless = 4 * ours <= full and ours < toughness_of(battle.foes)
        return is_hopeless or any(each.stance.fled for each in battle.party)

    def rank(self, target: Fighter) -> tuple[bool, int]:
        """Put the weakest first."""
        return False, target.being.toughness
