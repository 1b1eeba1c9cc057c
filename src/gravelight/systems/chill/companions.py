"""What CHILL does to a companion who joins the party, or leaves it."""

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill import spawning
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.careers import homecoming
from gravelight.systems.chill.world import world


def on_joining(run: Run, envoy: Envoy) -> Envoy:
    if envoy.id in world(run).destroyed:  # killed as an ally or a foe
        return replace(envoy, body=replace(envoy.body, state="dead"))
    moon = spawning.fight_context(run.adventure).moon
    return homecoming.set_out(replace(envoy, fled=False), run.state.clock, moon)


def on_leaving(run: Run, envoy: Envoy) -> Envoy:
    """Stop their clock. As one who has fled, they cannot go on with work that they have begun."""
    return replace(homecoming.shifted(envoy, -run.state.clock), fled=True)
