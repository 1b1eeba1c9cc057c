"""Convincing someone that the Unknown is real."""

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.people.state import Acquaintance
from gravelight.systems.chill.rules.sky import next_dawn

SCEPTICAL, SHAKEN, OPEN_MINDED, CONVINCED = range(4)


def belief_from(faces: tuple[int, ...], *, by_a_convert: bool) -> int:
    """Read three dice as a belief. Each counts only if the one before shows 0, which is 10."""
    needed = (10, 10, 9 if by_a_convert else 10)
    return next((index for index, least in enumerate(needed) if faces[index] < least), CONVINCED)


def tell_of_the_unknown(referee: Referee, person: Being, *, by_a_convert: bool) -> int:
    faces = []
    for number in (1, 2, 3):
        what = f"{person.subject} listens, die {number}"
        faces.append(referee.roll(D10, what))
        referee.mark("working")
    return belief_from(tuple(faces), by_a_convert=by_a_convert)


def believing(known: Acquaintance, belief: int, now: int) -> Acquaintance:
    """Apply a belief to the person. One who is only shaken has explained it away by morning."""
    if belief == SHAKEN:
        return replace(known, shaken_until=next_dawn(now))
    return replace(known, belief=max(known.belief, belief))


def belief_of(known: Acquaintance, now: int) -> int:
    return max(known.belief, SHAKEN if now < known.shaken_until else SCEPTICAL)
