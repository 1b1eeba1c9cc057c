"""Tells what rest or treatment has done, once it is over. The rules heal in silence."""

import json
from collections.abc import Iterable, Iterator
from typing import cast

from gravelight.core.grammar import listed
from gravelight.core.views import Status
from gravelight.engine.run import Run
from gravelight.engine.system import System

_SECTION = "before-rest"  # of the state's `improvised`, since a rest can take many actions


def watch(run: Run, *, remedy: str = "") -> None:
    """Record how the party is now. With a `remedy`'s word, it is news if no one gets better."""
    party = {
        each.id: ({gauge.id: gauge.value for gauge in each.gauges}, each.conditions)
        for each in _party(run)
    }
    record = {"party": json.dumps(party), "remedy": json.dumps(remedy)}
    run.update(improvised={**(run.state.improvised or {}), _SECTION: record})


def tell(run: Run) -> None:
    if _SECTION not in (run.state.improvised or {}):
        return
    improvised = dict(run.state.improvised or {})
    record = {key: json.loads(each) for key, each in improvised.pop(_SECTION).items()}
    run.update(improvised=improvised or None)
    lines = [
        f"{each.short_name} {listed(gains)}."
        for each in _party(run)
        if each.id in record["party"] and (gains := [*_gains(each, *record["party"][each.id])])
    ]
    for line in lines:
        run.note(line, "good")
    if record.get("remedy") and not lines:
        run.note("No one is any better for it.")
        run.mark("aside", how="no_better", ids=(record["remedy"],))


def _party(run: Run) -> Iterable[Status]:
    return cast(System, run.system).statuses(run)


def _gains(now: Status, values: dict[str, int], conditions: list[str]) -> Iterator[str]:
    for gauge in now.gauges:
        if (gain := gauge.value - values.get(gauge.id, gauge.value)) > 0:
            yield f"regains {gain} {gauge.label} (now {gauge.value} of {gauge.maximum})"
    if ended := [each for each in conditions if each not in now.conditions]:
        is_changed = any(each not in conditions for each in now.conditions)
        verb, named = ("is now", now.conditions) if is_changed else ("is rid of", ended)
        yield f"{verb}: {', '.join(named)}"
