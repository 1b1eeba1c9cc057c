"""Making, recording and training the Unisystem's heroes outside any adventure."""

from collections.abc import Sequence
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.careers import Careers, case_title
from gravelight.engine.people.companions import guests, homeward
from gravelight.engine.run import Run
from gravelight.systems.unisystem.careers import creation, downtime, record
from gravelight.systems.unisystem.catalog import QUALITIES, SPELLS, TYPES
from gravelight.systems.unisystem.rules import budget, drama, injury
from gravelight.systems.unisystem.rules.beings import Body, Hero
from gravelight.systems.unisystem.world import change, view_scene, world

_EXPERIENCE = 4  # for coming through, and as much again for a victory


def give_awards(run: Run) -> None:
    """Give experience at an ending, and bring back the dead who have the Drama Points for it."""
    scene, points = view_scene(run), _EXPERIENCE * (1 + (run.state.ending == "victory"))
    own = [each for each in scene.heroes if each.id not in guests(run)]
    if alive := [each for each in own if not each.body.dead]:
        run.note(f"{points} experience for {listed([each.name for each in alive])}.", "good")
    for figure in own:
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


class UnisystemCareers(Careers):
    table: type[Any] = record.HeroTable
    write = staticmethod(record.write)
    create = staticmethod(creation.create)
    between_cases = staticmethod(downtime.between_cases)

    def objections(self, member: Hero) -> Sequence[str]:
        return list(budget.objections(member, TYPES[member.type], QUALITIES))

    def leave(self, run: Run) -> Sequence[Hero]:
        """Return the party with its wounds, but without the adventure's own spells."""
        return [
            replace(
                hero,
                body=Body(hero.body.full, hero.body.damage, hero.body.burns, dead=hero.body.dead),
                spells=tuple(id for id in hero.spells if id in SPELLS),
                castings=0,
                illness=None,
                bonds=None,
                cases=(*hero.cases, case_title(run)),
            )
            for hero in homeward(run, world(run).party)
        ]
