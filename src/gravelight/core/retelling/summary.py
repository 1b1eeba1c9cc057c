"""Sums up the many rounds that Auto has played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gravelight.core.beats import MORALE, Beat
from gravelight.core.events import Note
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.retelling.costs import in_all, quantity, times, with_terms
from gravelight.core.retelling.deeds import Deed, causes_in
from gravelight.core.retelling.phrasebook import Phrasebook
from gravelight.core.retelling.sentences import Sentence, doers, with_its_cost, words_for

_MOST_HEAVY_BLOWS_TOLD = 4  # of many rounds, so that they fit a screen; the rest are added up
_FEWEST_HELD_OFF = 4  # attacks on one person, for their defence to be a turning point
_DEFENCES = ("parried", "dodged", "countered")


def in_brief(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell only the turning points of many rounds, each after its cause, and then other losses."""
    points = _turning_points(deeds, words)
    told = set(map(id, points)) | causes_in(points) | _heaviest(deeds)
    powers: Counter[object] = Counter(_gist(each) for each in deeds if each.kind == "power")
    stand = _longest_stand(deeds)
    for deed in deeds:
        if stand and deed is stand[0]:
            assert deed.beat
            held = Beat("aside", deed.beat.whom, "holds_off", whom=listed(sorted(doers(stand))))
            yield Sentence(with_terms(words.sentence(held), f"{len(stand)} attacks"))
        if id(deed) in told and _is_told_with_its_cost(deed):
            yield Sentence(with_its_cost(deed, words, is_terse=not deed.is_heavy), deed.tone)
        elif id(deed) in told:
            yield Sentence(words_for(deed, words, times(powers[_gist(deed)] or 1)), deed.tone)
    rest = [each for each in deeds if not (id(each) in told and _is_told_with_its_cost(each))]
    if cost := in_all(rest, _past_caring(deeds)):
        yield Sentence(f"Along the way, {cost}.")
    if regained := _regained(deeds):
        yield Sentence(f"Regained: {regained}.", "good")
    if not (told or stand or cost or regained):
        yield Sentence(words.sentence(Beat("attack", how="stalemate")))


def _is_told_with_its_cost(deed: Deed) -> bool:
    return deed.kind == "attack" or (deed.is_heavy and any(map(deed.dealer_of, deed.harms)))


def _turning_points(deeds: Sequence[Deed], words: Phrasebook) -> list[Deed]:
    """What happens again is told again only if it is a blow, a gain, a fall or a recovery."""
    deeds = _less_brief_falls(deeds)
    said: set[object] = set()
    points = []
    for index, deed in enumerate(deeds):
        if _is_a_turning_point(deed, deeds[index + 1 :]):
            gist = _gist(deed) or words_for(deed, words)
            if gist not in said or deed.kind in ("attack", "fall", "rise") or _is_a_gain(deed):
                points.append(deed)
            said.add(gist)
    return points


def _less_brief_falls(deeds: Sequence[Deed]) -> list[Deed]:
    """Leave out each fall that is followed by a recovery and another fall, with that recovery."""
    changes: dict[str, list[Deed]] = defaultdict(list)
    for deed in deeds:
        if deed.beat and deed.kind in ("fall", "rise"):
            own = changes[deed.beat.who]
            own.append(deed)
            if [each.kind for each in own[-3:]] == ["fall", "rise", "fall"]:
                del own[-3:-1]
    kept = {id(each) for own in changes.values() for each in own}
    return [each for each in deeds if each.kind not in ("fall", "rise") or id(each) in kept]


def _past_caring(deeds: Sequence[Deed]) -> set[str]:
    """Name those whose lesser wounds no longer matter: the dead, and foes who are out of it."""
    beats = [each.beat for each in deeds if each.beat]
    attacks = [each for each in beats if each.kind == "attack"]
    party = {each.whom if each.is_a_foes else each.who for each in attacks}
    foes = {each.who if each.is_a_foes else each.whom for each in attacks} - party
    last = {each.who: each for each in beats if each.kind in ("fall", "rise")}
    return {who for who, e in last.items() if e.how == "dies" or (e.kind == "fall" and who in foes)}


def _gist(deed: Deed) -> Beat | None:
    """Return what two deeds must share in order to be told only once."""
    return deed.beat and replace(deed.beat, amount=0, why=())


def _longest_stand(deeds: Sequence[Deed]) -> list[Deed]:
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


def _heaviest(deeds: Sequence[Deed]) -> set[int]:
    """Return the identities of the worst few blows to the party. Of equals, the later win."""
    heavy = [e for e in deeds if any(harm.is_heavy and e.dealer_of(harm) for harm in e.harms)]
    heavy.sort(key=lambda each: sum(harm.amount for harm in each.harms))
    return set(map(id, heavy[-_MOST_HEAVY_BLOWS_TOLD:]))


def _regained(deeds: Sequence[Deed]) -> str:
    totals: Counter[tuple[str, str]] = Counter()
    for beat in (each.beat for each in deeds if each.beat and each.kind == "gain"):
        totals[beat.who, beat.what] += beat.amount
    return ", ".join(f"{who} +{quantity(n, what)}" for (who, what), n in totals.items())


def _is_a_gain(deed: Deed) -> bool:
    return isinstance(first := deed.events[0], Note) and first.gain


def _is_a_turning_point(deed: Deed, later: Sequence[Deed]) -> bool:
    beat = deed.beat
    if beat is None:
        return isinstance(deed.events[0], Note)
    if beat.kind == "attack":  # the blow that fells
        onward = (each.beat for each in later if each.beat and each.kind in ("attack", "fall"))
        after = next((each for each in onward if beat.whom in (each.who, each.whom)), None)
        return bool(deed.harms and after and after.kind == "fall")
    if beat.kind == "goal" and beat.how != "succeeds":  # unless a later try is told in its place
        return not any(e.beat and e.kind == "goal" and e.beat.what == beat.what for e in later)
    if beat.kind == "trial":
        return bool(deed.harms) or deed.tone == "bad" or beat.what == MORALE
    return beat.kind not in ("move", "aside", "harm", "gain")
