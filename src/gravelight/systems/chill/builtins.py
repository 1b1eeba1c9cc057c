"""What expressions can ask about CHILL's world."""

from collections.abc import Callable
from typing import cast

from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin, Value
from gravelight.systems.chill import bestiary, characters, spawning
from gravelight.systems.chill.rules import sky
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.conditions import AILMENTS, Condition
from gravelight.systems.chill.world import world


def of_actor(returns: type, read: Callable[..., Value], takes: str = "") -> Builtin:
    return Builtin(returns, lambda run, *name: read(cast(Envoy, run.actor), *name), takes)


def _ability(name: str) -> Builtin:
    return of_actor(int, lambda envoy: envoy.score(name).now)


def _anyone(test: Callable[[Run, Envoy, str], object], takes: str) -> Builtin:
    def evaluate(run: Run, id: str) -> bool:
        return any(envoy.able and test(run, envoy, id) for envoy in world(run).party)

    return Builtin(bool, evaluate, takes)


def count_living(test: Callable[[Envoy], object]) -> Builtin:
    return Builtin(int, lambda run: sum(e.alive and bool(test(e)) for e in world(run).party))


def _is_armed_with(run: Run, envoy: Envoy, weapon: str) -> bool:
    return any(each.type == weapon for each in characters.kit_of(run, envoy).weapons)


def _has_a_gun(run: Run) -> bool:
    living = (envoy for envoy in world(run).party if envoy.alive)
    return any(
        each.fires_a_bullet for envoy in living for each in characters.kit_of(run, envoy).weapons
    )


def _suffers(envoy: Envoy, ailment: str) -> bool:
    return envoy.alive and any(map(envoy.has, AILMENTS[ailment]))


def _left_by(run: Run, kind: str, creature: str) -> list[Condition]:
    found = (envoy.has(kind) for envoy in world(run).party if envoy.alive == (kind != "risen"))
    return [each for each in found if each and each.by == creature]


def _influence(run: Run, creature: str) -> int:
    holds = _left_by(run, "influenced", creature)
    return max((DEGREES.index(each.degree) + 1 for each in holds), default=0)


def _is_banished(run: Run, creature: str) -> bool:
    seen = world(run).abroad.get(creature)
    exiles = (each for each in seen.conditions if each.kind == "banished") if seen else ()
    return any((each.until or 0) > run.state.clock for each in exiles)


def _has_met(run: Run, creature: str) -> bool:
    return world(run).unseen.knows(bestiary.creature(run.adventure, creature).kind, "met")


def _is_lying_down(run: Run, creature: str) -> bool:
    now = world(run)
    return creature in (now.fight.lying_down if now.fight else now.left_lying)


def _stage(run: Run, discipline: str) -> int:
    return world(run).unseen.stage(discipline, run.state.clock)


def _is_full_moon(run: Run) -> bool:
    return sky.under_a_full_moon(run.state.clock, spawning.fight_context(run.adventure).moon)


BUILTINS = {
    "has_skill": _anyone(lambda run, envoy, id: envoy.skill(id), "skills"),
    "has_weapon": _anyone(_is_armed_with, "weapons"),
    "has_art": _anyone(lambda run, envoy, id: envoy.discipline(id), "disciplines"),
    "actor.has_skill": of_actor(bool, lambda envoy, id: bool(envoy.skill(id)), "skills"),
    "actor.suffers": of_actor(bool, _suffers, "ailments"),
    **{f"actor.{name}": _ability(name) for name in ABBREVIATIONS},
    "party.has_gun": Builtin(bool, _has_a_gun),
    "party.cold_feet": count_living(lambda envoy: envoy.cold_feet),
    "party.wounded": count_living(lambda envoy: envoy.body.wounds),
    "party.fallen": count_living(lambda envoy: not envoy.standing),
    "party.dead": Builtin(int, lambda run: sum(not envoy.alive for envoy in world(run).party)),
    "suffers": Builtin(
        bool, lambda run, id: any(_suffers(each, id) for each in world(run).party), "ailments"
    ),
    "met": Builtin(bool, _has_met, "creatures"),
    "destroyed": Builtin(bool, lambda run, id: id in world(run).destroyed, "creatures"),
    "lying_down": Builtin(bool, _is_lying_down, "creatures"),
    "banished": Builtin(bool, _is_banished, "creatures"),
    "risen": Builtin(bool, lambda run, id: bool(_left_by(run, "risen", id)), "creatures"),
    "found_by": Builtin(
        bool, lambda run, id: any(each.count for each in _left_by(run, "hounded", id)), "creatures"
    ),
    "influence": Builtin(int, _influence, "creatures"),
    "witnessed": Builtin(bool, lambda run, id: id in world(run).unseen.worked, "ways"),
    "in_force": Builtin(bool, lambda run, id: _stage(run, id) > 0, "ways"),
    "stage": Builtin(int, _stage, "ways"),
    "foreseen": Builtin(bool, lambda run, id: id in world(run).unseen.visions, "visions"),
    "air.temperature": Builtin(int, lambda run: world(run).unseen.temperature(run.state.clock)),
    "clock.night": Builtin(bool, lambda run: sky.is_night(run.state.clock)),
    "clock.full_moon": Builtin(bool, _is_full_moon),
}
