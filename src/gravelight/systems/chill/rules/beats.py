"""Marks what the roll or note that was just told means to the story. See `core/beats.py`.

Each `how` is a key of data/words.toml.
"""

from gravelight.core.beats import HEAVY_SHARE, Beat, Kind
from gravelight.core.events import Bookkeeping
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.beings import Being, Creature
from gravelight.systems.chill.rules.checks import Attempt, general

_OWN_LINE = "own-line"  # the id of the words that are only a creature's line from `says`


def ids_of(being: Being) -> tuple[str, ...]:
    """List the ids whose words suit the being, the most particular first."""
    if (changed := being.has("changed")) and changed.shape:
        return changed.shape.id, being.traits.nature
    own = (being.entry, being.kind) if isinstance(being, Creature) else ()
    return *own, being.traits.nature


def mark(
    referee: Referee, kind: Kind, being: Being, how: str = "", *, whom: str = "", what: str = ""
) -> None:
    if not referee.player:
        referee.mark(kind, being.short_name, how, whom=whom, what=what, ids=ids_of(being))


def trial(referee: Referee, being: Being, how: str, what: str = "") -> None:
    """Mark how someone took a thing. All who face the same `what` share a sentence."""
    referee.mark("trial", being.short_name, how, what=what or how)


def fall(referee: Referee, being: Being, how: str, line: str | None = None) -> None:
    """Mark that someone is out of the fight. A `line` of its own comes before the stock words."""
    if not referee.player:
        *own, nature = ids_of(being)
        ids = (*own, _OWN_LINE if line else nature)
        referee.mark("fall", being.short_name, how, what=line or "", ids=ids)


def rise(referee: Referee, being: Being, line: str | None) -> None:
    """Mark that a fallen foe is up again. Its own `line` may not say who it is."""
    if not referee.player:
        *own, _ = ids_of(being)
        ids = (*own, _OWN_LINE) if line else ()
        referee.mark("rise", being.short_name, "rises" if line else "", what=line or "", ids=ids)


def end_round_with(referee: Referee, beat: Beat) -> None:
    """Add a beat, which has no note of its own, to the last thing told of a round."""
    for index in reversed(range(len(referee.events))):
        event = referee.events[index]
        if isinstance(event, Bookkeeping) and (last := event.beat):
            referee.events[index] = replace(event, beat=replace(last, then=(*last.then, beat)))
            return


def loss(referee: Referee, being: Being, gauge: str, points: int, how: str = "") -> None:
    """Mark a loss that is about to be taken. It is told as no more than there is to lose."""
    if referee.player:
        return
    if lost := min(points, being.ability(gauge)):
        is_heavy = gauge == "stamina" and lost * HEAVY_SHARE >= being.body.full
        harm = Beat("harm", being.short_name, how, "", gauge.capitalize(), lost)
        _harm(referee, being, harm, is_heavy)
    else:
        referee.mark("working")


def gain(referee: Referee, being: Being, gauge: str, points: int, how: str = "") -> None:
    referee.mark("gain", being.short_name, how, what=gauge.capitalize(), amount=points)


def injury(referee: Referee, being: Being, what: str, *, is_heavy: bool = False) -> None:
    _harm(referee, being, Beat("harm", being.short_name, what=what), is_heavy)


def _harm(referee: Referee, being: Being, harm: Beat, is_heavy: bool) -> None:
    referee.mark_as(replace(harm, is_heavy=is_heavy and not isinstance(being, Creature)))


def avoids(
    referee: Referee, being: Being, attempt: Attempt, how: str, passed: str = "", failed: str = ""
) -> bool:
    """Roll a general check that is news only if it fails, which is then told as `how`."""
    if is_passed := general(referee, attempt, passed, failed):
        referee.mark("working")
    else:
        trial(referee, being, how)
    return is_passed


def unremarked(referee: Referee, attempt: Attempt, passed: str = "", failed: str = "") -> bool:
    """Roll a general check whose result is told by what follows it."""
    is_passed = general(referee, attempt, passed, failed)
    referee.mark("working")
    return is_passed
