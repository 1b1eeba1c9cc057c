"""Bringing a creature into a scene, and keeping what became of it and of the party's things."""

from collections.abc import Collection
from datetime import date
from functools import lru_cache, partial

from gravelight.core.frozen import replace
from gravelight.engine import inventory
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.chill import bestiary, characters
from gravelight.systems.chill.catalog import EVIL_WAY
from gravelight.systems.chill.rules import encounters, sky
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.fight.battle import Battle, FightContext
from gravelight.systems.chill.rules.fight.state import Fight
from gravelight.systems.chill.rules.people.animals import as_gentled
from gravelight.systems.chill.world import change, envoy_named, overcome, put, world

_A_FULL_MOON = date(2000, 1, 21), 12 * sky.HOUR  # the mean one; the true can be 14 hours off it
_UNDATED_FULL_MOON = 14 * sky.DAY


@lru_cache(maxsize=16)
def fight_context(adventure: Adventure) -> FightContext:
    (day, time), begins = _A_FULL_MOON, adventure.header.clock.day
    moon = (day - begins).days * sky.DAY + time if begins else _UNDATED_FULL_MOON
    return FightContext(moon % sky.LUNATION, EVIL_WAY, partial(bestiary.creature, adventure))


def make_battle(run: Run, fight: Fight) -> Battle:
    now, kit_of = world(run), partial(characters.kit_of, run)
    return Battle(
        run, fight, now.party, kit_of, fight_context(run.adventure), now.unseen, run.state.clock
    )


def spawn(run: Run, id: str, setting: Collection[str] = (), *, alone: bool = True) -> Creature:
    creature, keys = bestiary.creature(run.adventure, id), bestiary.creature_keys(run.adventure, id)
    now, clock = world(run), run.state.clock
    if alone and id in now.abroad:
        creature = encounters.recalled(creature, now.abroad[id], clock)
    elif keys.get("rolled"):
        creature = encounters.rolled(run, creature, keys.get("exact", ()))
    return encounters.as_found(as_gentled(creature, now.society), now.party, setting, clock)


def remember(run: Run, creature: Creature) -> None:
    """Record a unique creature's state, so that it comes back as it left."""
    if creature.is_one_of_a_kind and creature.alive:
        fresh = bestiary.creature(run.adventure, creature.entry)
        seen, abroad = encounters.last_seen(creature, run.state.clock), dict(world(run).abroad)
        abroad[creature.entry] = seen
        if seen == encounters.last_seen(fresh, run.state.clock):
            del abroad[creature.entry]
        change(run, abroad=abroad)


def destroy_haunter(run: Run, haunter: str) -> None:
    """Destroy a haunting creature, unless it is from an earlier case and unknown to this one."""
    if haunter in run.adventure.context.names["creatures"].ids:
        overcome(run, [bestiary.creature(run.adventure, haunter)], destroyed=True)


def discard_what_is_spent(run: Run, battle: Battle) -> None:
    for fighter in battle.envoys:
        if spent := fighter.stance.spilt:
            for id in spent:
                inventory.remove(run, fighter.id, id)
            envoy = envoy_named(run, fighter.id)
            weapons = tuple(id for id in envoy.weapons if characters.OWN + id not in spent)
            put(run, replace(envoy, weapons=weapons))
