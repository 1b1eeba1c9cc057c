"""Envoys who are left to guard a place or a person. They are out of the party until fetched."""

from collections.abc import Sequence

from gravelight.core.grammar import listed
from gravelight.engine import inventory
from gravelight.engine.attempts.answers import present
from gravelight.engine.places.index import gazetteer_of
from gravelight.engine.run import Run
from gravelight.systems.chill import companions
from gravelight.systems.chill.goods import preparations, prepare
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.preparations import Guard
from gravelight.systems.chill.world import change, envoy_named, world


def place(run: Run) -> str:
    """Return a key for where the party is. A scene with no place is where they last were."""
    own = gazetteer_of(run.adventure).places.get(run.state.node or "")
    return own or preparations(run).last_place or f"nodes/{run.state.node}"


def follow_the_party(run: Run) -> None:
    """Remember the place, for as long as anything is waiting for a fight."""
    now = preparations(run)
    if (last := place(run) if now.defences or now.guards else "") != now.last_place:
        prepare(run, last_place=last)


def leave(run: Run, envoy: Envoy, over: str, person: str) -> None:
    """Post the envoy here. The story's items go on with the party."""
    party, posted = world(run).party, preparations(run).guards
    rest = tuple(each for each in party if each.id != envoy.id)
    change(run, party=rest, away=(*world(run).away, companions.on_leaving(run, envoy)))
    lead = rest[0].id if run.state.lead == envoy.id else run.state.lead
    run.update(lead=lead, actor=lead)
    for id in run.state.carried.get(envoy.id, ()):
        inventory.hand_over(run, envoy.id, run.lead.id, id)
    prepare(run, guards=(*posted, Guard(envoy.id, place(run), over, person, party.index(envoy))))
    follow_the_party(run)


def near(run: Run) -> list[Guard]:
    """List the guards of this place, and of anyone who is present."""
    posted = preparations(run).guards
    people = present(run) if posted else ()
    return [each for each in posted if each.place == place(run) or each.person in people]


def names(run: Run, guards: Sequence[Guard]) -> str:
    return listed([envoy_named(run, each.who).short_name for each in guards])


def fetch(run: Run, guards: Sequence[Guard]) -> None:
    """Bring the guards back, each to their old position in the party."""
    for guard in reversed(guards):
        envoy, party = envoy_named(run, guard.who), list(world(run).party)
        party.insert(guard.position, companions.on_joining(run, envoy))
        change(run, party=tuple(party), away=tuple(e for e in world(run).away if e is not envoy))
        prepare(run, guards=tuple(each for each in preparations(run).guards if each != guard))
    if guards:
        run.note(f"Back with the party: {names(run, guards)}.", "good")
