"""Time passing for the party: awake, in bed, over days, or for a few moments."""

from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.clock import DAY, HOUR, until
from gravelight.systems.chill.rules import recovery
from gravelight.systems.chill.rules.sky import DAWN
from gravelight.systems.chill.world import change, world

_BEDTIME = 22 * HOUR
_LONG_WAIT = 6 * HOUR  # an author who skips this much has not said that no one slept


def change_surroundings(run: Run, **changes: Any) -> None:
    change(run, surroundings=replace(world(run).surroundings, **changes))


def is_attended(run: Run) -> bool:
    """Whether a doctor from outside the party is attending it."""
    return run.state.clock < world(run).surroundings.doctor_until


def pass_time(run: Run, seconds: int, *, in_bed: bool = False, on_watch: bool = False) -> None:
    now, attended = run.state.clock, is_attended(run)
    deadline = max(now + seconds, (run.frame.progress or 0) if run.state.frames else 0)
    if in_bed and attended:
        change_surroundings(run, doctor_until=now + seconds + DAY)
    elif deadline - now >= _LONG_WAIT and not (in_bed or on_watch):
        change_surroundings(run, lull=deadline)
    tired_from = None if in_bed else now if on_watch else world(run).surroundings.lull + DAY
    party = recovery.pass_time(
        run, world(run).party, now, seconds, in_bed=in_bed, attended=attended, tired_from=tired_from
    )
    change(run, party=party, unseen=world(run).unseen.at(now + seconds))


def lie_in_bed(run: Run, seconds: int) -> None:
    pass_time(run, seconds, in_bed=True)


def pass_days(run: Run, seconds: int) -> None:
    """Pass time, with the party asleep from ten each night until dawn."""
    end, anyone_was_up = run.state.clock + seconds, is_anyone_up(run)
    while (now := run.state.clock) < end and (is_anyone_up(run) or not anyone_was_up):
        stretch = min(end - now, until(DAWN, now), until(_BEDTIME, now))
        pass_time(run, stretch, in_bed=not DAWN <= now % DAY < _BEDTIME)
        run.update(clock=now + stretch)


def is_anyone_up(run: Run) -> bool:
    return any(envoy.standing for envoy in world(run).party)


def spend_moments(run: Run, seconds: int) -> None:
    """Move the clock on by a time too short to count as rest, or for a trigger to interrupt."""
    now = run.state.clock + seconds
    party = recovery.advance_conditions(run, world(run).party, now)
    change(run, party=party, unseen=world(run).unseen.at(now))
    run.update(clock=now)
