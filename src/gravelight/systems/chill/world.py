"""CHILL's part of the game state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import whom, within_reach
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.fight.state import Fight
from gravelight.systems.chill.rules.insight import Award, award_for, having_beaten


@dataclass(frozen=True)
class World:
    party: tuple[Envoy, ...]
    fight: Fight | None = None
    awards: tuple[Award, ...] = ()
    lore: tuple[str, ...] = ()  # kinds of creature whose weak spot the envoys know
    destroyed: tuple[str, ...] = ()  # creatures, by their entries
    sheltering: bool = False  # gone to the refuge, wherever that led, and no choice taken since


def world(run: Run) -> World:
    return cast(World, run.state.world)


def change(run: Run, **changes: Any) -> None:
    run.update(world=replace(world(run), **changes))


def put(run: Run, envoy: Envoy) -> None:
    change(run, party=tuple(envoy if each.id == envoy.id else each for each in world(run).party))


def envoys_meant(run: Run, who: str, question: str) -> Sequence[Envoy]:
    return cast(Sequence[Envoy], whom(run, who, within_reach(run, who), question))


def learn(run: Run, kinds: Sequence[str]) -> None:
    change(run, lore=tuple(dict.fromkeys((*world(run).lore, *kinds))))


def overcome(run: Run, creatures: Sequence[Creature], *, destroyed: bool) -> None:
    awards = [award_for(creature, destroyed=destroyed) for creature in creatures]
    change(
        run,
        party=tuple(having_beaten(e, creatures) if e.alive else e for e in world(run).party),
        destroyed=(*world(run).destroyed, *(each.entry for each in creatures if destroyed)),
        awards=(*world(run).awards, *(award for award in awards if award.points)),
    )
