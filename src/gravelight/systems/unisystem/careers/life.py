"""A hero's life outside any adventure, as the engine sees it."""

from collections.abc import Collection, Sequence
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.narration import ENDING_TITLES
from gravelight.engine.careers import WizardContext
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.unisystem.careers import creation, hiatus, record
from gravelight.systems.unisystem.catalog import QUALITIES, SPELLS, TYPES
from gravelight.systems.unisystem.rules import budget, drama, injury
from gravelight.systems.unisystem.rules.beings import Body, Hero
from gravelight.systems.unisystem.world import change, offstage, world

_EXPERIENCE = 4  # for coming through, and as much again for a victory


def roll_credits(run: Run) -> None:
    """At an ending: experience, and a way back for the dead who can afford one."""
    scene, points = offstage(run), _EXPERIENCE * (1 + (run.state.ending == "victory"))
    if alive := [each for each in scene.heroes if not each.body.dead]:
        run.note(f"{points} experience for {listed([each.name for each in alive])}.", "good")
    for figure in scene.heroes:
        if figure in alive:
            figure.change(experience=figure.hero.experience + points)
        elif figure.hero.drama >= drama.RETURN_SOON:
            run.note(f"Some weeks later, there is a knock at the door. It is {figure.name}.")
            injury.come_back(scene, figure, drama.RETURN_SOON)
        elif figure.hero.drama >= drama.RETURN_LATE:
            run.note(f"A whole season goes by before the knock at the door. It is {figure.name}.")
            injury.come_back(scene, figure, drama.RETURN_LATE)
            if lost := figure.hero.experience:
                run.note(f"The time away has cost {figure.name} {lost} experience.", "bad")
                figure.change(experience=0)
    change(run, party=tuple(each.hero for each in scene.heroes))


class Life:
    table: type[Any] = record.HeroTable

    def write(self, member: Hero) -> dict[str, Any]:
        return record.write(member)

    def objections(self, member: Hero) -> Sequence[str]:
        return list(budget.objections(member, TYPES[member.type], QUALITIES))

    def create(
        self, wizard: WizardContext, taken: Collection[str], *, at_random: bool = False
    ) -> Hero:
        return creation.create(wizard, taken, at_random=at_random)

    def enter(self, member: Hero, adventure: Adventure) -> Hero:
        return member

    def leave(self, run: Run) -> Sequence[Hero]:
        """Wounds go home with them. An adventure's own spells do not."""
        ending = run.state.ending or "other"
        case = run.adventure.header.title + f" ({ENDING_TITLES[ending].lower()})" * (
            ending != "other"
        )
        return [
            replace(
                hero,
                body=Body(hero.body.full, hero.body.damage, hero.body.burns, dead=hero.body.dead),
                spells=tuple(id for id in hero.spells if id in SPELLS),
                castings=0,
                illness=None,
                bonds=None,
                cases=(*hero.cases, case),
            )
            for hero in world(run).party
        ]

    def between_cases(self, wizard: WizardContext, party: Sequence[Hero]) -> Sequence[Hero]:
        return hiatus.between_adventures(wizard, party)
