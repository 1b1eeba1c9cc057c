"""CHILL, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from gravelight.core.events import Check
from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.core.views import Board, Gauge, Reference, Sheet, Status
from gravelight.engine.run import Run
from gravelight.engine.system import Starter, System
from gravelight.story.adventure import Adventure
from gravelight.story.steps import Step
from gravelight.story.vocabulary import Builtin, Value, Vocabulary
from gravelight.systems.chill import casting, interludes, reference, sheet
from gravelight.systems.chill.arenas import ArenaTable
from gravelight.systems.chill.catalog import NAMES, data_text
from gravelight.systems.chill.fight.board import board
from gravelight.systems.chill.fight.staging import battle_of
from gravelight.systems.chill.rules import harm, insight
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.steps.check import CheckStep
from gravelight.systems.chill.steps.fear import FearStep
from gravelight.systems.chill.steps.fight import FightStep
from gravelight.systems.chill.steps.health import HEALTH_STEPS, pass_time
from gravelight.systems.chill.steps.hunt import HUNT_STEPS
from gravelight.systems.chill.tables import CharacterTable, CreatureTable, Gear
from gravelight.systems.chill.world import World, change, put, world


def _of_actor(returns: type, read: Callable[..., Value], takes: str = "") -> Builtin:
    return Builtin(returns, lambda run, *name: read(cast(Envoy, run.actor), *name), takes)


def _ability(name: str) -> Builtin:
    return _of_actor(int, lambda envoy: envoy.ability(name))


def _anyone(test: Callable[[Run, Envoy, str], object], takes: str) -> Builtin:
    def evaluate(run: Run, id: str) -> bool:
        return any(envoy.able and test(run, envoy, id) for envoy in world(run).party)

    return Builtin(bool, evaluate, takes)


def _count(test: Callable[[Envoy], object]) -> Builtin:
    return Builtin(int, lambda run: sum(e.alive and bool(test(e)) for e in world(run).party))


def _is_armed_with(run: Run, envoy: Envoy, weapon: str) -> bool:
    return any(each.type == weapon for each in casting.kit_of(run, envoy).weapons)


def _has_a_gun(run: Run) -> bool:
    living = (envoy for envoy in world(run).party if envoy.alive)
    return any(
        each.fires_a_bullet for envoy in living for each in casting.kit_of(run, envoy).weapons
    )


_STEPS: list[type[Step]] = [CheckStep, FearStep, FightStep, *HEALTH_STEPS, *HUNT_STEPS]
_BUILTINS = {
    "has_skill": _anyone(lambda run, envoy, id: envoy.skill(id), "skills"),
    "has_weapon": _anyone(_is_armed_with, "weapons"),
    "actor.has_skill": _of_actor(bool, lambda envoy, id: bool(envoy.skill(id)), "skills"),
    "actor.short_name": _of_actor(str, lambda envoy: envoy.short_name),
    **{f"actor.{name}": _ability(name) for name in ABBREVIATIONS},
    "destroyed": Builtin(bool, lambda run, id: id in world(run).destroyed, "creatures"),
    "party.has_gun": Builtin(bool, _has_a_gun),
    "party.cold_feet": _count(lambda envoy: envoy.cold_feet),
    "party.wounded": _count(lambda envoy: envoy.body.wounds),
    "party.fallen": _count(lambda envoy: not envoy.standing),
    "party.dead": Builtin(int, lambda run: sum(not envoy.alive for envoy in world(run).party)),
}


class Chill:
    title = "CHILL"
    world_type: type[Any] = World
    routines: Mapping[str, Sequence[Step]] = interludes.ROUTINES
    primer = reference.PRIMER
    vocabulary = Vocabulary(
        steps={step.keyword: step for step in _STEPS},
        builtins=_BUILTINS,
        names=NAMES,
        tables={
            "items": Gear,
            "characters": CharacterTable,
            "creatures": CreatureTable,
            "arenas": ArenaTable,
        },
        party_size=(1, 8),
    )

    def glossary(self) -> str:
        return data_text("glossary.toml")

    def starter(self) -> Starter:
        return Starter(data_text("starter/adventure.toml"), data_text("starter/flow.toml"))

    def ready_made(self, adventure: Adventure) -> Mapping[str, Envoy]:
        return casting.ready_made(adventure)

    def character(self, id: str, table: CharacterTable) -> Envoy:
        return casting.envoy(id, table)

    def begin(self, party: Sequence[Envoy]) -> World:
        return World(tuple(party))

    def members(self, world: World) -> Sequence[Envoy]:
        return world.party

    def pass_time(self, run: Run, seconds: int) -> None:
        pass_time(run, seconds)

    def gauges(self, member: Envoy) -> Sequence[Gauge]:
        return sheet.gauges(member)

    def at_ease(self, world: World) -> bool:
        return not world.sheltering and all(map(interludes.wants_for_nothing, world.party))

    def before_prompt(self, run: Run) -> None:
        for envoy in world(run).party:
            if envoy.fled:
                put(run, replace(envoy, fled=False))
                if envoy.standing:
                    run.note(f"{envoy.subject} has stopped running.")

    def after_choice(self, run: Run) -> None:
        """Pressing on with an open wound costs a round of bleeding."""
        if world(run).sheltering:
            change(run, sheltering=False)
        for envoy in world(run).party:
            if envoy.body.bleeding:
                put(run, harm.bleed(run, envoy))

    def interludes(self, run: Run) -> Iterable[Option]:
        return interludes.interludes(run)

    def finish(self, run: Run) -> None:
        party, awards = world(run).party, world(run).awards
        survivors = sum(envoy.alive for envoy in party)
        if not awards or not survivors:
            return
        for award in awards:
            run.note(f"{award.reason}: {award.points:,}")
        total, each = insight.share(awards, 1), insight.share(awards, survivors)
        shared = f", shared by {survivors}: {each:,} each" if survivors > 1 else ""
        run.note(f"Insight Points: {total:,}{shared}.", "good")
        change(run, party=tuple(replace(e, insight=e.insight + each * e.alive) for e in party))

    def statuses(self, run: Run) -> Sequence[Status]:
        return sheet.statuses(run)

    def sheet(self, character: Envoy, run: Run | None = None) -> Sheet:
        return sheet.sheet(character, run)

    def reference(self, last: Check | None) -> Reference:
        return reference.reference(last)

    def board(self, run: Run) -> Board | None:
        return board(battle_of(run)) if world(run).fight else None


CHILL: System = Chill()
