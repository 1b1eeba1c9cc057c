"""What expressions can ask about people, animals and S.A.V.E."""

from collections.abc import Callable

from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin, Value
from gravelight.systems.chill.people.acquaintance import belief, friends_of, is_felled, known
from gravelight.systems.chill.people.animals import fright
from gravelight.systems.chill.people.headquarters import funds_left
from gravelight.systems.chill.rules.people.state import NEUTRAL
from gravelight.systems.chill.world import world


def _of_a_person(returns: type, read: Callable[[Run, str], Value]) -> Builtin:
    return Builtin(returns, read, "people")


def _dismissed(run: Run) -> list[str]:
    return [envoy.id for envoy in world(run).party if envoy.alive and envoy.dismissed]


BUILTINS = {
    "attitude": _of_a_person(str, lambda run, id: known(run, id).attitude or NEUTRAL),
    "admires": _of_a_person(bool, lambda run, id: bool(known(run, id).admires)),
    "belief": _of_a_person(int, belief),
    "recruited": _of_a_person(bool, lambda run, id: known(run, id).recruited),
    "felled": _of_a_person(bool, is_felled),
    "friend": _of_a_person(bool, lambda run, id: bool(friends_of(run, id))),
    "actor.friend": _of_a_person(bool, lambda run, id: run.actor in friends_of(run, id)),
    "fright": Builtin(int, lambda run, id: fright(run, id).level, "creatures"),
    "aid.funds": Builtin(int, funds_left),
    "party.dismissed": Builtin(int, lambda run: len(_dismissed(run))),
    "actor.dismissed": Builtin(bool, lambda run: run.actor.id in _dismissed(run)),
}
