"""Sums up the many rounds that Auto has played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gravelight.core.beats import MORALE, Beat
from gravelight.core.events import Note
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.retelling.costs import in_all, times, with_terms
from gravelight.core.retelling.deeds import Deed
from gravelight.core.retelling.phrasebook import Phrasebook
from gravelight.core.retelling.sentences import Sentence, doers, with_its_cost, words_for

_MOST_HEAVY_BLOWS_TOLD = 4  # of many rounds, so that they fit a screen; the rest are added up
_FEWEST_HELD_OFF = 4  # attacks on one person, for their defence to be a turning point
_DEFENCES = ("parried", "dodged", "countered")


def in_brief(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell only the turning points of many rounds, and then what they cost in all."""
    said: set[object] = set()
    heavy = _heaviest(deeds)
    powers: Counter[object] = Counter(_gist(each) for each in deeds if each.kind == "power")
    stand = _longest_stand(deeds)
    last_falls = {each.beat.who: id(each) for each in deeds if each.beat and each.kind == "fall"}
    for index, deed in enumerate(deeds):
        if stand and deed is stand[0]:
            assert deed.beat
            held = Beat("aside", deed.beat.whom, "holds_off", whom=listed(sorted(doers(stand))))
            said.add(held)
            yield Sentence(with_terms(words.sentence(held), f"{len(stand)} attacks"))
        gist = _gist(deed) or words_for(deed, words)
        is_new = gist not in said or _is_a_gain(deed) or id(deed) in last_falls.values()
        if id(deed) in heavy:
            yield Sentence(with_its_cost(deed, words), deed.tone)
        elif is_new and _is_a_turning_point(deed, deeds[index + 1 :]):
            said.add(gist)
            yield Sentence(words_for(deed, words, times(powers[gist] or 1)), deed.tone)
    dead = {each.beat.who for each in deeds if each.beat and each.beat.how == "dies"}
    untold = {harm.who for each in deeds if id(each) not in heavy for harm in each.harms}
    told = {harm.who for each in deeds for harm in each.harms} - untold
    if cost := in_all(deeds, dead | told):  # the wounds of the dead no longer matter
        yield Sentence(f"In all, {cost}.")
    if regained := _regained(deeds):
        yield Sentence(f"Regained: {regained}.", "good")
    if not (said or heavy or cost or regained):
        yield Sentence(words.sentence(Beat("attack", how="stalemate")))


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
    return ", ".join(f"{who} +{amount} {what}" for (who, what), amount in totals.items())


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
