"""The engine's `Careers` for CHILL: an envoy's life outside any case."""

from collections.abc import Collection, Sequence
from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.careers import WizardContext, case_title
from gravelight.engine.party import PartyError
from gravelight.engine.people.cast import companions_of
from gravelight.engine.people.companions import homeward
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.chill import spawning
from gravelight.systems.chill.careers import record
from gravelight.systems.chill.catalog import BESTIARY
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.careers import homecoming
from gravelight.systems.chill.world import world


class ChillCareers:
    """Most games make and train no one, so the modules for that are imported when wanted."""

    table: type[Any] = record.EnvoyTable
    write = staticmethod(record.write)

    def objections(self, member: Envoy) -> Sequence[str]:
        from gravelight.systems.chill.careers.catalog import TRAINING

        return list(TRAINING.objections(member))

    def create(
        self, wizard: WizardContext, taken: Collection[str], *, at_random: bool = False
    ) -> Envoy:
        from gravelight.systems.chill.careers.creation import create

        return create(wizard, taken, at_random=at_random)

    def enter(self, member: Envoy, adventure: Adventure) -> Envoy:
        tables = adventure.system_tables
        is_a_creature = member.id in BESTIARY or member.id in tables["creatures"]
        if is_a_creature and member.id not in tables["characters"]:
            raise PartyError(f"{member.name} needs another id: '{member.id}' is a creature's")
        if member.id in tables["people"] and member.id not in companions_of(adventure):
            stranger = tables["people"][member.id].name
            raise PartyError(f"{member.name} needs another id: '{member.id}' is {stranger}'s here")
        if not (member.conditions or member.practised):
            return member
        now, moon = adventure.header.clock.time_of_day, spawning.fight_context(adventure).moon
        return homecoming.set_out(member, now, moon)

    def leave(self, run: Run) -> Sequence[Envoy]:
        case = case_title(run)
        party = homeward(run, world(run).party)
        home = (homecoming.come_home(envoy, run.state.clock) for envoy in party)
        return [replace(each, cases=(*each.cases, case), bought=(), bonus=0) for each in home]

    def between_cases(self, wizard: WizardContext, party: Sequence[Envoy]) -> Sequence[Envoy]:
        from gravelight.systems.chill.careers.downtime import between_cases

        return between_cases(wizard, party)
