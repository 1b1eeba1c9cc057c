"""CHILL's part of the game state."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any, Literal, cast

from gravelight.core.frozen import frozen, replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import whom, within_reach
from gravelight.systems.chill.rules.afflicting import release_from
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.casework.state import Casebook
from gravelight.systems.chill.rules.disciplines import Way
from gravelight.systems.chill.rules.encounters import LastSeen
from gravelight.systems.chill.rules.fight.state import Fight
from gravelight.systems.chill.rules.insight import Award, award_for, having_beaten
from gravelight.systems.chill.rules.journeys.state import Surroundings
from gravelight.systems.chill.rules.people.state import Society
from gravelight.systems.chill.rules.preparations import Preparations
from gravelight.systems.chill.rules.spells import Unseen


@frozen
class Snare:
    """A discipline that has been paid for, and waits to be set off."""

    way: Way
    by: str
    outdoors: bool = False


@frozen
class World:
    party: tuple[Envoy, ...]
    fight: Fight | None = None
    awards: tuple[Award, ...] = ()
    lore: tuple[str, ...] = ()  # kinds of creature whose weak spot the envoys know
    destroyed: tuple[str, ...] = ()  # creatures, by their entries
    sheltering: bool = False  # gone to the refuge, wherever that led, and no choice taken since
    unseen: Unseen = field(default_factory=Unseen)
    abroad: Mapping[str, LastSeen] = field(
        default_factory=dict
    )  # creatures that got away, by entry
    snares: Mapping[str, Snare] = field(default_factory=dict)
    casebook: Casebook = field(default_factory=Casebook)
    society: Society = field(default_factory=Society)
    surroundings: Surroundings = field(default_factory=Surroundings)
    away: tuple[Envoy, ...] = ()  # companions who have left, and envoys left on guard
    left_lying: tuple[str, ...] = ()  # creatures on the floor as the last fight ended
    preparations: Preparations = field(default_factory=Preparations)


def world(run: Run) -> World:
    return cast(World, run.state.world)


def change(run: Run, **changes: Any) -> None:
    run.update(world=replace(world(run), **changes))


def put(run: Run, envoy: Envoy) -> None:
    change(run, party=tuple(envoy if each.id == envoy.id else each for each in world(run).party))


def envoys_meant(run: Run, who: str, question: str) -> Sequence[Envoy]:
    return cast(Sequence[Envoy], whom(run, who, within_reach(run, who), question))


def learn_weak_spots(run: Run, kinds: Sequence[str]) -> None:
    change(run, lore=tuple(dict.fromkeys((*world(run).lore, *kinds))))


def overcome(run: Run, creatures: Sequence[Creature], *, destroyed: bool) -> None:
    """Award Insight Points for those creatures. One that is beaten again counts only once."""
    for creature in creatures:
        now, award = world(run), award_for(creature, destroyed=destroyed)
        again = creature.entry if creature.is_one_of_a_kind else None
        awards = (*(each for each in now.awards if each.owed_by != again), award)
        # One of the story's people is no kind of thing to be less afraid of next time.
        kinds = [] if creature.entry in run.adventure.system_tables["people"] else [creature]
        change(
            run,
            party=tuple(having_beaten(e, kinds) if e.alive else e for e in now.party),
            awards=tuple(each for each in awards if each.points),
        )
        if destroyed:
            _record_destroyed(run, creature.entry)


def _record_destroyed(run: Run, entry: str) -> None:
    now = world(run)
    party = tuple(release_from(envoy, entry, destroyed=True) for envoy in now.party)
    for before, after in zip(now.party, party, strict=True):
        if before.conditions != after.conditions:
            run.note(f"Something lets go of {after.short_name}.", "good")
            run.mark("trial", after.short_name, "let_go", what="release")
    change(
        run,
        party=party,
        destroyed=(*now.destroyed, entry),
        unseen=now.unseen.without_spells_of(entry),
        abroad={id: trace for id, trace in now.abroad.items() if id != entry},
        snares={name: snare for name, snare in now.snares.items() if snare.by != entry},
    )


def envoy_named(run: Run, id: str) -> Envoy:
    """Find an envoy in the party, or a companion who has left it."""
    return next(each for each in (*world(run).party, *world(run).away) if each.id == id)


def cowering(run: Run, cower: Literal["actor", "all"] | None) -> list[str]:
    """List the ids of those who cannot run, by a step's `cower` key."""
    if cower == "all":
        return [envoy.id for envoy in world(run).party]
    return [run.actor.id] if cower else []
