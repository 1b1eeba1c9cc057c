"""What expressions can ask about heroes and foes."""

from collections.abc import Callable
from typing import cast

from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin, Value
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES, Hero
from gravelight.systems.unisystem.rules.gear import lifting_capacity
from gravelight.systems.unisystem.world import world


def _of_actor(returns: type, read: Callable[..., Value], takes: str = "") -> Builtin:
    return Builtin(returns, lambda run, *name: read(cast(Hero, run.actor), *name), takes)


def _of_anyone(field: str) -> Builtin:
    def holds(run: Run, id: str) -> bool:
        return any(id in getattr(hero, field) for hero in world(run).party if hero.standing)

    return Builtin(bool, holds, field)


def _attribute(id: str) -> Builtin:
    return _of_actor(int, lambda hero: hero.level(id))


BUILTINS = {
    **{f"actor.{id}": _attribute(id) for id in ATTRIBUTES},
    "actor.skill": _of_actor(int, Hero.level, "skills"),
    "actor.life": _of_actor(int, lambda hero: hero.body.life),
    "actor.drama": _of_actor(int, lambda hero: hero.drama),
    "actor.speed": _of_actor(int, lambda hero: hero.speed),
    "actor.lift": _of_actor(int, lambda hero: lifting_capacity(hero.strength)),
    "actor.bound": _of_actor(bool, lambda hero: hero.bonds is not None),
    "actor.sick": _of_actor(bool, lambda hero: hero.illness is not None),
    "has_skill": _of_anyone("skills"),
    "has_quality": _of_anyone("qualities"),
    "has_spell": _of_anyone("spells"),
    "defeated": Builtin(bool, lambda run, kind: kind in world(run).defeated, "creatures"),
    "killed": Builtin(bool, lambda run, kind: kind in world(run).killed, "creatures"),
}
