"""The `learn`, `defeat` and `ammo` steps, for hunting a creature between fights."""

from typing import Annotated

from pydantic import Field

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Who
from gravelight.story.validation.fields import OneOrMore, one_of
from gravelight.systems.chill import bestiary, characters, lore
from gravelight.systems.chill.rules.weapons import reloaded, with_loaded, with_spare
from gravelight.systems.chill.tables import Combatant, Count, CreatureId, FateName, WeaponId
from gravelight.systems.chill.world import envoys_meant, overcome, put


class LearnStep(Action, keyword="learn"):
    only_tells = True

    learn: OneOrMore[CreatureId]
    about: OneOrMore[Annotated[str, one_of(*lore.TOPICS)]] = Field(default_factory=list)

    def run(self, run: Run) -> None:
        for id in self.learn:
            lore.study(run, id, self.about or lore.TOPICS)


class DefeatStep(Action, keyword="defeat"):
    only_tells = True
    decides = ("destroyed",)

    defeat: OneOrMore[Combatant]
    how: FateName = "destroyed"

    def run(self, run: Run) -> None:
        creatures = [bestiary.creature(run.adventure, id) for id in self.defeat]
        overcome(run, creatures, destroyed=self.how == "destroyed")


class AmmoStep(Action, keyword="ammo"):
    """Sets how many shots someone has in all for a kind of weapon."""

    only_tells = True

    ammo: dict[WeaponId, Count]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for envoy in envoys_meant(run, self.who, "Whose ammunition?"):
            for weapon in characters.kit_of(run, envoy).weapons:
                if weapon.type in self.ammo:
                    emptied = with_loaded(envoy, weapon, 0)
                    envoy = reloaded(with_spare(emptied, weapon.id, self.ammo[weapon.type]), weapon)
            put(run, envoy)
