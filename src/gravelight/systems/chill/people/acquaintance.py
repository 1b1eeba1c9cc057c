"""Reading and keeping how things stand with each person."""

from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill import bestiary, unscripted
from gravelight.systems.chill.people.tables import ATTITUDES, PersonTable
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.people.belief import CONVINCED, SCEPTICAL, belief_of
from gravelight.systems.chill.rules.people.bribes import Bribe
from gravelight.systems.chill.rules.people.direct import is_friend
from gravelight.systems.chill.rules.people.state import (
    ANGRY,
    FRIENDLY,
    HOSTILE,
    Acquaintance,
    Society,
)
from gravelight.systems.chill.world import change, world


def society(run: Run) -> Society:
    return world(run).society


def change_society(run: Run, **changes: Any) -> None:
    change(run, society=replace(society(run), **changes))


def being(run: Run, id: str) -> Creature:
    """Return the person, animal or creature with that id."""
    return bestiary.creature(run.adventure, id)


def table_of(run: Run, id: str) -> PersonTable | None:
    return run.adventure.system_tables["people"].get(id)


def friends_of(run: Run, id: str) -> list[Envoy]:
    befriended = (envoy for envoy in world(run).party if envoy.alive and envoy.friends)
    return [envoy for envoy in befriended if is_friend(envoy, being(run, id))]


def is_felled(run: Run, id: str) -> bool:
    now = world(run)
    died_with_the_party = any(each.id == id and not each.alive for each in (*now.party, *now.away))
    return bool(table_of(run, id)) and (id in now.destroyed or died_with_the_party)


def acquaintance(run: Run, id: str) -> Acquaintance:
    table = table_of(run, id)
    if id in society(run).people or table is None:
        return society(run).people.get(id, Acquaintance())
    usual = table.attitude or (FRIENDLY if table.envoy else "")
    return Acquaintance(
        attitude=FRIENDLY if friends_of(run, id) else usual,
        belief=CONVINCED if table.believes or table.envoy else SCEPTICAL,
        recruited=table.envoy,
    )


def belief(run: Run, id: str) -> int:
    return belief_of(acquaintance(run, id), run.state.clock)


def remember(run: Run, id: str, now: Acquaintance) -> None:
    """Record how things stand with a person, and tell the player if their attitude changed."""
    if now.attitude != acquaintance(run, id).attitude and table_of(run, id):
        tell_attitude(run, id, now.attitude)
    change_society(run, people={**society(run).people, id: now})


def tell_attitude(run: Run, id: str, attitude: str) -> None:
    text = f"{being(run, id).subject} {unscripted.how_they_seem(run, ATTITUDES[attitude])}."
    run.note(text, "bad" if attitude in (HOSTILE, ANGRY) else "plain")


def bribe_for(run: Run, id: str, amount: int) -> Bribe:
    table = table_of(run, id)
    assert table
    return Bribe(being(run, id), acquaintance(run, id), amount, table.least_bribe, table.dishonest)
