"""Chooses which deeds of many rounds are worth a sentence of their own."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from gravelight.core.beats import ALSO, DAUNTS, DISARMED, MORALE, PRONE, Beat
from gravelight.core.events import Note
from gravelight.core.frozen import replace
from gravelight.core.retelling.deeds import Deed, causes_in
from gravelight.core.retelling.falls import (
    blows_on_each,
    buys,
    fall_from,
    fallen_in,
    felled_in,
    foes_in,
    is_a_blow,
)
from gravelight.core.retelling.sentences import doers

_MOST_HEAVY_BLOWS_TOLD = 4  # the rest are added up
_WORST_BLOWS = 2  # of those to the party, which outweigh the blows that fell foes
_FEWEST_HELD_OFF = 4  # attacks on one person, for their defence to be a turning point
_DEFENCES = ("parried", "dodged", "countered")
_APPROACHES = ("closes", "charges")


class Weight(IntEnum):
    """How much a deed matters. A summary that is too long leaves out the lightest."""

    DETAIL = 0  # a long defence, a move into a heavy blow, the heaviest blow on one who fell later
    FLEETING = 1  # what was undone later, or harmed no one
    BLOW = 2
    WORST_BLOW = 3  # the heaviest on the party, any that felled one, and a foe's lasting state
    OUTCOME = 4  # who fell, what killed one of the party, what lasts, and how it ended


def worth_telling(deeds: Sequence[Deed], least: Weight) -> set[int]:
    """Return the identities of the turning points of at least that weight, and of their causes."""
    fallen, foes = fallen_in(deeds), foes_in(deeds)
    idle = {id(e) for at, e in enumerate(deeds) if _daunts_no_one(e, deeds[:at], deeds[at + 1 :])}
    points = [
        each
        for each in _turning_points(deeds)
        if not (_is_moot(each, fallen) or id(each) in idle)
        if _weight(each, deeds, fallen, foes) >= least
    ]
    most = {Weight.WORST_BLOW: _WORST_BLOWS, Weight.OUTCOME: 0}.get(least, _MOST_HEAVY_BLOWS_TOLD)
    told = {*map(id, points), *map(id, _heaviest(deeds)[:most])}
    told |= {id(e) for e, fall in pairwise(deeds) if id(fall) in told and _brings_on(e, fall)}
    if least < Weight.OUTCOME:
        told |= causes_in(each for each in points if not _is_a_mere_clash(each))
    blows = blows_on_each(felled_in(deeds), deeds)
    if least == Weight.DETAIL:
        told |= _deciding_blows(blows, deeds, told) | _approaches(deeds, told)
    # One blow is not a thing to add up.
    told = told.union(*(left for each in blows if len(left := {*map(id, each)} - told) == 1))
    return told | {id(e) for e, blow in pairwise(deeds) if buys(e, blow) and id(blow) in told}


def _weight(point: Deed, deeds: Sequence[Deed], fallen: set[str], foes: set[str]) -> Weight:
    later = _after(point, deeds)
    if not (point.beat and is_a_blow(point)):
        if _is_fleeting(point, later, fallen):
            return Weight.FLEETING
        is_a_setback = point.beat and point.beat.how in ("begins", "breaks")
        is_a_foes = not foes.isdisjoint(doers([point]))
        return Weight.WORST_BLOW if is_a_setback and is_a_foes else Weight.OUTCOME
    if not (fall := fall_from(point, later)):
        return Weight.BLOW
    if _is_fleeting(fall, _after(fall, deeds), fallen):
        return Weight.FLEETING
    if not point.beat.is_a_foes:
        return Weight.BLOW
    return Weight.OUTCOME if point.beat.whom in fallen else Weight.WORST_BLOW


def _after(deed: Deed, deeds: Sequence[Deed]) -> Sequence[Deed]:
    return deeds[next(at for at, each in enumerate(deeds) if each is deed) + 1 :]


def _is_fleeting(deed: Deed, later: Sequence[Deed], fallen: set[str]) -> bool:
    """Whether the fight would read as ending the same way without it."""
    if not (beat := deed.beat) or _is_a_gain(deed):
        return False
    own = [each.beat for each in later if each.beat and each.beat.who == beat.who]
    match beat.kind:
        case "fall" | "rise":
            return any(each.kind == "fall" for each in own)
        case "state" if beat.how == "begins" and beat.who not in fallen:
            return any(each.how == "ends" and each.what == beat.what for each in own)
        case "state":
            is_of_one_blow = bool(deed.cause) and not beat.how  # such as that it did no harm
            return beat.how == "ends" or beat.who in fallen or is_of_one_blow
        case "power" | "trial":  # it is told with what came of it
            is_sequel = bool(later) and _is_a_turning_point(later[0], later[1:])
            return not is_sequel or _is_fleeting(later[0], later[1:], fallen)
    return beat.kind == "sight"


def _is_moot(deed: Deed, fallen: set[str]) -> bool:
    """Whether it is getting up, or a passing state of one who ends up out of the fight."""
    beat = deed.beat
    if not (beat and beat.kind == "state" and beat.how in ("begins", "ends")):
        return False
    is_getting_up = beat.how == "ends" and PRONE in beat.ids
    return is_getting_up or (beat.who in fallen and DISARMED not in beat.ids)


def _daunts_no_one(deed: Deed, earlier: Sequence[Deed], later: Sequence[Deed]) -> bool:
    """Whether it is a power that was meant to frighten and touched no one."""
    if not ((beat := deed.beat) and beat.kind == "power" and all(e.price for e in deed.harms)):
        return False
    daunts = any(e.beat and e.beat.what == beat.what and DAUNTS in e.beat.why for e in earlier)
    return daunts and all(each.kind in ("attack", "move") for each in later[:1])


def _brings_on(deed: Deed, fall: Deed) -> bool:
    """Whether someone falls from the cost of what they have just tried, as after a failed spell."""
    is_paid = deed.is_paid_for and not is_a_blow(deed)
    return is_paid and fall.kind == "fall" and doers([deed]) == doers([fall])


def _is_a_mere_clash(deed: Deed) -> bool:
    """Whether it is a breakage by an attack that did nothing else, and so need not be told."""
    is_a_breakage = deed.beat and deed.beat.how == "breaks"
    return bool(is_a_breakage and deed.cause and deed.cause.is_a_failed_attack)


def _deciding_blows(on_each: list[list[Deed]], deeds: Sequence[Deed], told: set[int]) -> set[int]:
    """Return the identities of the heaviest blows on the fallen, and of what came of them."""
    effects = {id(each.cause): each for each in deeds if each.cause and each.kind == "state"}

    def force(blow: Deed) -> tuple[int, bool]:
        harms = (each for each in blow.harms if blow.dealer_of(each))
        return sum(each.amount or each.level for each in harms), id(blow) in effects

    heaviest = [max(reversed(blows), key=force) for blows in on_each if blows]
    heaviest = sorted((each for each in heaviest if id(each) not in told), key=force)
    chosen = set(map(id, heaviest[-_MOST_HEAVY_BLOWS_TOLD:]))
    return chosen | {id(effects[each]) for each in chosen if each in effects}


def _approaches(deeds: Sequence[Deed], told: set[int]) -> set[int]:
    """Return the identities of the moves that took one of the party straight into a heavy blow."""
    found = set()
    for at, blow in enumerate(deeds):
        if blow.beat and blow.is_heavy and id(blow) in told:
            last = next((e for e in reversed(deeds[:at]) if doers([e]) == [blow.beat.whom]), blow)
            if last.beat and last.beat.how in _APPROACHES and last.beat.whom == blow.beat.who:
                found.add(id(last))
    return found


def _turning_points(deeds: Sequence[Deed]) -> list[Deed]:
    """What happens again is told again only if it is a blow, a gain, a fall or a recovery."""
    deeds = _less_brief_falls(deeds)
    said: set[object] = set()
    points = []
    for index, deed in enumerate(deeds):
        if fall_from(deed, later := deeds[index + 1 :]):
            points.append(deed)
            said.add(gist_of(deed))
        elif _is_a_turning_point(deed, later):
            gist = gist_of(deed) or deed.events[0]
            if gist not in said or deed.kind in ("fall", "rise") or _is_a_gain(deed):
                points.append(deed)
            said.add(gist)
    return points


def _less_brief_falls(deeds: Sequence[Deed]) -> list[Deed]:
    """Leave out the falls between someone's first and last, with the recovery from each."""
    changes: dict[str, list[Deed]] = defaultdict(list)
    for deed in deeds:
        if deed.beat and deed.kind in ("fall", "rise"):
            own = changes[deed.beat.who]
            own.append(deed)
            if [each.kind for each in own[-5:]] == ["fall", "rise", "fall", "rise", "fall"]:
                del own[-3:-1]
    kept = {id(each) for own in changes.values() for each in own}
    return [each for each in deeds if each.kind not in ("fall", "rise") or id(each) in kept]


def gist_of(deed: Deed) -> Beat | None:
    """Return what two deeds must share in order to be told only once."""
    return deed.beat and replace(deed.beat, amount=0, why=())


def longest_stand(deeds: Sequence[Deed]) -> list[Deed]:
    """Return the most attacks that one of the party fought off, of foes who never hurt them."""
    attacks = [(e, e.beat) for e in deeds if e.beat and e.kind == "attack" and e.beat.is_a_foes]
    hurt = {(beat.who, beat.whom) for deed, beat in attacks if deed.harms}
    defenders = {beat.whom for _, beat in attacks if beat.how in _DEFENCES}
    stands: dict[str, list[Deed]] = defaultdict(list)
    for deed, beat in attacks:
        if beat.whom in defenders and (beat.who, beat.whom) not in hurt:
            stands[beat.whom].append(deed)
    longest = max(stands.values(), key=len, default=[])
    return longest if len(longest) >= _FEWEST_HELD_OFF else []


def _heaviest(deeds: Sequence[Deed]) -> list[Deed]:
    """List the heavy blows to the party, the worst first. Of equals, the later win."""
    heavy = [e for e in deeds if any(harm.is_heavy and e.dealer_of(harm) for harm in e.harms)]
    return sorted(heavy, key=lambda e: sum(h.amount or h.level for h in e.harms))[::-1]


def _is_a_gain(deed: Deed) -> bool:
    return isinstance(first := deed.events[0], Note) and first.gain


def _is_a_turning_point(deed: Deed, later: Sequence[Deed]) -> bool:
    beat = deed.beat
    if beat is None:
        return isinstance(deed.events[0], Note)
    if beat.kind == "goal" and beat.how != "succeeds":  # unless a later try is told in its place
        return not any(e.beat and e.kind == "goal" and e.beat.what == beat.what for e in later)
    if beat.kind == "trial":
        is_a_setback = deed.tone == "bad" and not beat.how.endswith(ALSO)
        return bool(deed.harms) or is_a_setback or beat.what == MORALE
    return beat.kind not in ("attack", "move", "aside", "harm", "gain")
