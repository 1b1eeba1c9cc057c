"""When triggers fall due."""

from collections.abc import Iterator, Mapping
from itertools import chain

from gravelight.engine.run import Run
from gravelight.engine.step_budget import Runaway
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.clock import DAY, HOUR, MINUTE, until
from gravelight.story.validation.schema import Trigger

MOST_MOMENTS = 1_000_000  # at which one wait tries conditions on the clock: two years of minutes
_USUAL_CONDITION = 40  # characters; a longer one counts as several


def first_due(adventure: Adventure, now: int) -> Mapping[str, int]:
    """Work out when each timed trigger first falls due."""
    return {
        id: now + (until(trigger.at, now) if trigger.at is not None else trigger.every or 0)
        for id, trigger in adventure.triggers.items()
        if trigger.at is not None or trigger.every
    }


def fire_next(run: Run, *, only_by_the_clock: bool = False) -> str | None:
    """Mark the first trigger that is due as fired, and return the owner id of its steps."""
    for id, trigger in _waiting(run):
        if id in run.state.due:
            fires = _hour_has_come(run, id, trigger)
        elif only_by_the_clock and not _clock_reads(trigger):
            continue
        else:
            fires = _has_turned_true(run, id, trigger)
        if fires:
            if not trigger.repeats:
                run.update(fired=(*run.state.fired, id))
            return owner_id("triggers", id)
    return None


def next_stop(run: Run, deadline: int) -> int:
    """Find the first moment, no later than `deadline`, at which some trigger needs trying."""
    now, waiting = run.state.clock, list(_waiting(run))
    stop = min([deadline, *(run.state.due[id] for id, _ in waiting if id in run.state.due)])
    left = MOST_MOMENTS
    for id, trigger in waiting:
        if trigger.when and id not in run.state.due and (reads := _clock_reads(trigger)):
            tick = MINUTE if reads & {"clock.minute", "clock.time", "clock.elapsed"} else HOUR
            held, trial = id in run.state.holding, run.what_if()
            cost = 1 + len(trigger.when.source) // _USUAL_CONDITION
            for moment in chain([now], range(now - now % tick + tick, stop, tick)):
                trial.update(clock=moment)
                if trial.holds(trigger.when) != held:
                    stop = min(stop, moment)
                    break
                if (left := left - cost) < 0:
                    raise Runaway(
                        f"this wait is too long for the trigger '{id}' to watch the clock "
                        f"through it; stopped at {MOST_MOMENTS:,} tries"
                    )
    return max(stop, now)


def _waiting(run: Run) -> Iterator[tuple[str, Trigger]]:
    state = run.state
    busy = [frame.owner for frame in (state.all_frames if state.callers else state.frames)]
    for id, trigger in run.adventure.triggers.items():
        if id not in run.state.fired and not (busy and owner_id("triggers", id) in busy):
            yield id, trigger


def _clock_reads(trigger: Trigger) -> set[str]:
    reads = trigger.when.reads if trigger.when else ()
    return {name for name in reads if name.startswith("clock.")}


def _hour_has_come(run: Run, id: str, trigger: Trigger) -> bool:
    due, now, interval = run.state.due[id], run.state.clock, trigger.every or DAY
    if due > now:
        return False
    holds = run.holds(trigger.when)
    passed = 1 if holds else (now - due) // interval + 1  # if not now, then for none that it missed
    run.update(due={**run.state.due, id: due + passed * interval})
    return holds


def _has_turned_true(run: Run, id: str, trigger: Trigger) -> bool:
    holding, holds = run.state.holding, run.holds(trigger.when)
    if holds == (id in holding):
        return False
    run.update(holding=(*holding, id) if holds else tuple(each for each in holding if each != id))
    return holds
