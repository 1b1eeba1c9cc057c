"""What the Evil Way, and the state that the party is in, do to a journey."""

from collections.abc import Callable

from gravelight.core.frozen import frozen
from gravelight.engine.run import Run
from gravelight.systems.chill import fitness, remedies
from gravelight.systems.chill.catalog import WEATHER
from gravelight.systems.chill.rules import faculties
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.faculties import Scene
from gravelight.systems.chill.rules.journeys.travel import Means
from gravelight.systems.chill.rules.sky import HOUR
from gravelight.systems.chill.rules.spells import Unseen
from gravelight.systems.chill.world import world


@frozen
class Setbacks:
    """What a journey has to reckon with, besides the story's own weather and ground."""

    scene: Scene = Scene(Unseen(), 0)  # as they set out
    walkers: tuple[Envoy, ...] = ()
    cause: str = ""  # of a wait before they can
    wait: int = 0

    def factors(
        self, miles: int, means: Means, usual: str, slowing: Callable[[str], int]
    ) -> list[int]:
        """List how many times as long each mile takes, under the worst weather as it is begun."""
        limp = max(map(faculties.slowness, self.walkers), default=1)
        found: list[int] = []
        now = float(self.scene.now)
        while len(found) < miles and (raised := self.scene.unseen.weather(int(now))):
            found.append(limp * max(map(slowing, (usual, *raised))))
            now += found[-1] * HOUR / means.mph
        return found + [limp * slowing(usual)] * (miles - len(found))

    def time_lost(self, seconds: int) -> int:
        lost = (faculties.time_lost(each, seconds, self.scene.now) for each in self.walkers)
        return max(lost, default=0)


NO_SETBACKS = Setbacks()


def setbacks(run: Run, means: Means) -> Setbacks:
    scene, up = fitness.scene(run), tuple(each for each in world(run).party if each.standing)

    def stopper(at: Scene) -> str:
        stalled = means.power == "engine" and faculties.obstacle_around(None, ["engine"], at)
        grounding = (id for id in at.unseen.weather(at.now) if means.way in WEATHER[id].stops)
        return "an engine that stalls" if stalled else the_weather(next(grounding, ""))

    cause, wait = stopper(scene), scene.seconds_while(stopper)
    if means.power == "feet" and not cause and not any(each.present for each in up):
        wait = max(0, remedies.seconds_to_wait(run) or 0)
    return Setbacks(scene.after(wait), up if means.power == "feet" else (), cause, wait)


def the_weather(id: str) -> str:
    return f"the {id.replace('-', ' ')}" if id else ""
