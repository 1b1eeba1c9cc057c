"""Who can do what outside a fight: `rules/faculties.py`, applied to the party."""

from collections.abc import Collection

from gravelight.engine.run import Run
from gravelight.systems.chill.rules import faculties
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.faculties import Need, Scene
from gravelight.systems.chill.rules.journeys.state import INDOORS
from gravelight.systems.chill.world import world


def scene(run: Run) -> Scene:
    now = world(run)
    outside = ("outdoors",) if now.surroundings.terrain != INDOORS else ()
    return Scene(now.unseen, run.state.clock, now.fight.setting if now.fight else outside)


def obstacle(run: Run, envoy: Envoy, needs: Collection[Need]) -> str:
    """Say what keeps an able envoy from doing a thing with those needs, if anything."""
    if not (needs and (envoy.cold_feet or envoy.conditions or world(run).unseen.spells)):
        return ""
    return faculties.obstacle(envoy, needs, scene(run))


def able_to(run: Run, *needs: Need) -> list[Envoy]:
    return [each for each in world(run).party if each.able and not obstacle(run, each, needs)]


def party_obstacle(run: Run, *needs: Need) -> str:
    """Say what stops everyone who is able to act, if anything does."""
    reasons = [obstacle(run, each, needs) for each in world(run).party if each.able]
    return reasons[0] if reasons and all(reasons) else ""
