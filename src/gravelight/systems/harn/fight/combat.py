"""A battle within a story: it knows the adventure's light, wind, spells and goals."""

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.harn.fight.spec import FightSpec
from gravelight.systems.harn.powers import powers
from gravelight.systems.harn.rules.fight.battle import Battle, Setting
from gravelight.systems.harn.rules.fight.state import Order
from gravelight.systems.harn.rules.magic import Power
from gravelight.systems.harn.world import change, is_dark, light, outfitted, weather, world


class Combat(Battle):
    def __init__(self, run: Run, spec: FightSpec) -> None:
        fight = world(run).fight
        assert fight
        self.run, self.spec = run, spec
        self.is_autos_retreat = False  # the order in hand is to run, and Auto gave it
        super().__init__(run, fight, self.surroundings())
        for each in self.party():  # a goal's steps may have handed them something
            self.change(each, being=outfitted(run, self[each].being))

    def surroundings(self) -> Setting:
        run, lit = self.run, light(self.run)
        sight = (lit.feet if lit else 0) if is_dark(run) else None
        return Setting(sight, weather(run).wind, self.spec.wind_from, self.spec.modifier)

    def party(self) -> list[str]:
        return [each.id for each in self if not each.hostile]

    def power(self, order: Order) -> Power:
        return powers(self.run.adventure)[order.deed]

    def store(self, asking: str = "") -> None:
        """Write the fight and the party back to the world, where the map and sheets read them."""
        party = tuple(self[each.id].being for each in world(self.run).party)
        change(self.run, party=party, fight=replace(self.as_it_stands(), asking=asking))
