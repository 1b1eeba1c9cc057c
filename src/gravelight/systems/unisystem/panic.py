"""Carries the panic of a `fear` step into a fight: one under way, or one that follows at once."""

from collections.abc import Mapping

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.clock import MINUTE
from gravelight.systems.unisystem.rules.fear import Panic, worse
from gravelight.systems.unisystem.world import Scare, change, world

# Longer than a panic lasts, since a story often charges a whole scene's time in one step.
_LASTS = 30 * MINUTE


def take_hold(run: Run, panics: Mapping[str, Panic]) -> None:
    """Put the panics on the fighters; or, with no fight, keep them for the next."""
    if fight := world(run).fight:
        stances = {
            id: stance.in_a_panic(panics[id]) if id in panics else stance
            for id, stance in fight.stances.items()
        }
        change(run, fight=replace(fight, stances=stances))
    elif panics:
        before = lingering(run)
        worsened = {
            id: each
            for id, each in panics.items()
            if id not in before or worse(each.result, before[id].result) == each.result
        }
        change(run, scare=Scare({**before, **worsened}, run.state.clock))


def lingering(run: Run) -> Mapping[str, Panic]:
    """Return the panics that have not yet passed, by hero."""
    scare = world(run).scare
    return scare.panics if scare and run.state.clock - scare.at < _LASTS else {}


def fade(run: Run) -> None:
    """Let a panic outlast one choice, which may be to fight, and end it at the second."""
    if scare := world(run).scare:
        change(run, scare=None if scare.is_fading else replace(scare, is_fading=True))
