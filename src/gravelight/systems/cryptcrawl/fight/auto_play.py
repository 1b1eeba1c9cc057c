"""How Auto plays a warrior: as a monster fights, but with more care for their life."""

from collections.abc import Iterator

from gravelight.systems.cryptcrawl.fight.foe_tactics import Tactics, biggest, is_low, toughness_of
from gravelight.systems.cryptcrawl.rules import gear
from gravelight.systems.cryptcrawl.rules.fight.battle import Fighter, Order

_A_FAIR_PARRY = 3  # a sword's, or a shield's


class AutoPlay(Tactics):
    def reaction(self, threat: Order) -> Iterator[Order]:
        is_their_only_action = self.actions == 1 and not self.has_had_a_turn(threat)
        if is_their_only_action and self.needs_a_turn():
            return
        if not (is_their_only_action or self.parries_well()):
            yield from biggest(self.of("trick"))
        yield from super().reaction(threat)

    def will_defend(self, threat: Order) -> bool:
        return super().will_defend(threat) or is_low(self.fighter)

    def needs_a_turn(self) -> bool:
        """Whether defence would only put off the end, with no friend fit to do the fighting."""
        return all(is_low(each) for each in self.battle.party if each.active) or self.is_beaten()

    def parries_well(self) -> bool:
        pack = self.fighter.being.pack
        weapons = (self.held, *gear.of_kind(pack, "melee"))
        return any(gear.parry_of(pack, each) >= _A_FAIR_PARRY for each in weapons)

    def is_beaten(self) -> bool:
        """Whether a friend has run, or the party is down to a quarter and weaker than its foes.

        No one is the first to run while a friend lies dying.
        """
        battle = self.battle
        if not battle.fight.escape:
            return False
        ours, full = toughness_of(battle.party), sum(e.being.total.toughness for e in battle.party)
        is_hopeless = 4 * ours <= full and ours < toughness_of(battle.foes)
        may_leave = is_hopeless and not any(each.being.state == "dying" for each in battle.party)
        return may_leave or any(each.stance.fled for each in battle.party)

    def rank(self, target: Fighter) -> tuple[bool, int]:
        """Put the weakest first."""
        return False, target.being.toughness
