"""The state in which a game begins: at the adventure's start, or where an author says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from gravelight.core.dice import Dice
from gravelight.core.matching import suggestion
from gravelight.engine import triggers
from gravelight.engine.assumed_visits import assumed_callers
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.start_table import BadStart
from gravelight.engine.starting_point import LEAD, StartingPoint
from gravelight.engine.state import State
from gravelight.engine.steps.base import Action
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure
from gravelight.story.clock import DAY, Span
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.steps import read_step
from gravelight.story.validation.tables import Problem, problems_of


def first_state(
    adventure: Adventure, party: Sequence[Member], dice: Dice, point: StartingPoint | None = None
) -> State:
    """Return the state in which the party enters the adventure. Raises BadStart."""
    now = adventure.header.clock.time_of_day
    system = find_system(adventure.header.system)
    state = State(
        world=system.begin([system.careers.enter(member, adventure) for member in party]),
        dice=dice,
        lead=party[0].id,
        actor=party[0].id,
        clock=now,
        variables=adventure.variables,
        due=triggers.first_due(adventure, now),
    )
    return state if point is None else _set_up(Run(adventure, system, state), point)


def _set_up(run: Run, point: StartingPoint) -> State:
    run.update(
        starting_point=point,
        callers=assumed_callers(run.adventure, point.node),
        variables={**run.state.variables, **point.vars},
        visits=dict.fromkeys(point.visited, 1),
        known=tuple(dict.fromkeys(point.handouts)),
        remembered=dict.fromkeys(point.recalls, True),
    )
    if point.time:
        _move_the_clock(run, Span.parse(point.time).length(run.state.clock))
    if point.companions:
        perform(run, {"join": list(point.companions)}, ("companions",))
    give_items(run, point.items)
    return run.snapshot()


def _move_the_clock(run: Run, seconds: int) -> None:
    """Move it on as if that time had been played. The triggers on the way count as fired."""
    state = run.state
    now, due, fired = state.clock + seconds, dict(state.due), []
    for id, first in state.due.items():
        trigger = run.adventure.triggers[id]
        if first < now:
            due[id] = now + (first - now) % (trigger.every or DAY)
            fired += [] if trigger.repeats or trigger.when else [id]
    run.update(clock=now, due=due, fired=tuple(fired))


def give_items(run: Run, items: Mapping[str, Mapping[str, int]]) -> None:
    """Hand out so many of each item, by carrier, as the step `give` does."""
    for carrier, held in items.items():
        for item, amount in held.items():
            _give(run, carrier, item, amount)


def _give(run: Run, carrier: str, item: str, amount: int) -> None:
    ids = [member.id for member in run.members]
    if carrier != LEAD and carrier not in ids:
        message = f"there is no '{carrier}' in the party to carry items{suggestion(carrier, ids)}"
        raise BadStart(Problem(("items", carrier), message, at_key=True, code="unknown-name"))
    lead = run.state.lead
    run.update(lead=lead if carrier == LEAD else carrier)  # `who` can name only the ready-made
    counted = {"amount": amount} if amount > 1 else {}
    perform(run, {"give": item, "who": "lead", **counted}, ("items", item))
    run.update(lead=lead)


def perform(run: Run, table: dict[str, Any], path: KeyPath = ()) -> None:
    """Run a step that asks nothing, so that the system's own rules for it are kept."""
    try:
        step = read_step(table, run.adventure.context)
    except ValidationError as error:
        raise BadStart(*(replace(each, path=path) for each in problems_of(error))) from None
    assert isinstance(step, Action)
    step.run(run)
