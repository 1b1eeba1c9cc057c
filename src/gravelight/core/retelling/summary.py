"""Sums up the many rounds that Auto has played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from gravelight.core.beats import DAUNTS, DISARMED, MORALE, PRONE, Beat
from gravelight.core.events import Note
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.retelling.costs import in_all, losses_of, quantity, times, with_terms
from gravelight.core.retelling.deeds import Deed, Toll, causes_in
from gravelight.core.retelling.phrasebook import Phrasebook
from gravelight.core.retelling.sentences import Sentence, doers, with_its_cost, words_for

_MOST_HEAVY_BLOWS_TOLD = 4  # of many rounds, so that they fit a screen; the rest are added up
_FEWEST_HELD_OFF = 4  # attacks on one person, for their defence to be a turning point
_DEFENCES = ("parried", "dodged", "countered")
_APPROACHES = ("closes", "charges")


def in_brief(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell only the turning points of many rounds, each after its cause, and then other losses."""
    fallen = _fallen(deeds)
    idle = {id(e) for at, e in enumerate(deeds) if _daunts_no_one(e, deeds[:at], deeds[at + 1 :])}
    points = [each for each in _turning_points(deeds, words) if not _is_moot(each, fallen)]
    points = [each for each in points if id(each) not in idle]
    causes = causes_in(each for each in points if not _is_a_mere_clash(each))
    told = set(map(id, points)) | causes | _heaviest(deeds)
    told |= _deciding_blows(fallen, deeds, told) | _approaches(deeds, told)
    bought = {id(price): blow for price, blow in pairwise(deeds) if _buys(price, blow)}
    told |= {price for price, blow in bought.items() if id(blow) in told}
    costed = {id(e) for e in deeds if id(e) in told and (_is_a_blow(e) or id(e) in bought)}
    ends = {id(_end_of(who, deeds)): who for who in sorted(fallen)}
    # What was played on an untold blow is not named, or it would be put down to one that is told.
    rest = [e for e in deeds if id(e) not in costed]
    rest = [_with(e, what="other attacks") if id(e) in bought else e for e in rest]
    powers: Counter[object] = Counter(_gist(each) for each in deeds if each.kind == "power")
    stand = _longest_stand(deeds)
    for deed in deeds:
        if stand and deed is stand[0]:
            assert deed.beat
            held = Beat("aside", deed.beat.whom, "holds_off", whom=listed(sorted(doers(stand))))
            yield Sentence(with_terms(words.sentence(held), f"{len(stand)} attacks"))
        if id(deed) in ends:
            yield from _wearing_down(ends[id(deed)], rest, words)
        if id(deed) in costed:
            yield Sentence(with_its_cost(deed, words, is_terse=not deed.is_heavy), deed.tone)
        elif id(deed) in told:
            how_often = times(powers[_gist(deed)] or 1)
            brief = _with(deed, why=()) if deed.kind == "state" else _up_to_date(deed, deeds)
            yield Sentence(words_for(brief, words, how_often), deed.tone)
    if cost := in_all(rest, fallen):
        yield Sentence(f"Along the way, {cost}.")
    if regained := _regained(deeds):
        yield Sentence(f"Regained: {regained}.", "good")
    if not (told or stand or cost or regained):
        yield Sentence(words.sentence(Beat("attack", how="stalemate")))


def _is_a_blow(deed: Deed) -> bool:
    """Whether it is an attack, or anything else that does harm worth telling with it."""
    is_harmful = any(map(deed.dealer_of, deed.harms))
    return deed.kind == "attack" or (is_harmful and (deed.is_heavy or deed.kind == "power"))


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


def _is_a_mere_clash(deed: Deed) -> bool:
    """Whether it is a breakage by an attack that did nothing else, and so need not be told."""
    is_a_breakage = deed.beat and deed.beat.how == "breaks"
    return bool(is_a_breakage and deed.cause and deed.cause.is_a_failed_attack)


def _buys(price: Deed, blow: Deed) -> bool:
    """Whether something is spent on the attack that follows it, as an Ace is."""
    is_paid = price.kind == "aside" and any(each.price for each in price.harms)
    return is_paid and blow.kind == "attack" and doers([price]) == doers([blow])


def _with(deed: Deed, **changes: Any) -> Deed:
    """Return the deed with these changes to its beat."""
    assert deed.beat
    return replace(deed, events=[replace(deed.events[0], beat=replace(deed.beat, **changes))])


def _up_to_date(deed: Deed, deeds: Sequence[Deed]) -> Deed:
    """Give a try at a goal the progress of those who then helped, whose trials go untold."""
    if not (deed.beat and deed.kind == "goal" and deed.beat.progress):
        return deed
    onward = (e.beat for each in deeds[deeds.index(deed) :] for e in each.events if e.beat)
    helped = [e.progress for e in onward if e.progress and e.what in deed.beat.ids]
    return _with(deed, progress=helped[-1]) if helped else deed


def _end_of(who: str, deeds: Sequence[Deed]) -> Deed:
    """Return where the telling of someone's last fall begins: the blow, and what paid for it."""
    at = max(n for n, each in enumerate(deeds) if each.kind == "fall" and doers([each]) == [who])
    blows = (n for n in range(at) if _is_aimed_at(deeds[n], who))
    if (last := max(blows, default=None)) is not None and _fells(deeds[last], deeds[last + 1 :]):
        at = last - 1 if last and _buys(deeds[last - 1], deeds[last]) else last
    return deeds[at]


def _is_aimed_at(deed: Deed, who: str) -> bool:
    return bool(deed.beat and deed.beat.whom == who and _is_a_blow(deed))


def _deciding_blows(fallen: set[str], deeds: Sequence[Deed], told: set[int]) -> set[int]:
    """Return the identities of the heaviest blows on the fallen, and of what came of them.

    A blow is also told if it would be the only one left to add up.
    """
    effects = {id(each.cause): each for each in deeds if each.cause and each.kind == "state"}

    def weight(blow: Deed) -> tuple[int, bool]:
        harms = (each for each in blow.harms if blow.dealer_of(each))
        return sum(each.amount or each.level for each in harms), id(blow) in effects

    on_each = [
        [e for e in deeds if _is_aimed_at(e, who) and any(map(e.dealer_of, e.harms))]
        for who in sorted(fallen)
    ]
    heaviest = [max(reversed(blows), key=weight) for blows in on_each if blows]
    heaviest = sorted((each for each in heaviest if id(each) not in told), key=weight)
    chosen = set(map(id, heaviest[-_MOST_HEAVY_BLOWS_TOLD:]))
    chosen |= {id(effects[each]) for each in chosen if each in effects}
    left = ({*map(id, blows)} - told - chosen for blows in on_each)
    return chosen.union(*(each for each in left if len(each) == 1))


def _approaches(deeds: Sequence[Deed], told: set[int]) -> set[int]:
    """Return the identities of the moves that took one of the party straight into a heavy blow."""
    found = set()
    for at, blow in enumerate(deeds):
        if blow.beat and blow.is_heavy and id(blow) in told:
            last = next((e for e in reversed(deeds[:at]) if doers([e]) == [blow.beat.whom]), blow)
            if last.beat and last.beat.how in _APPROACHES and last.beat.whom == blow.beat.who:
                found.add(id(last))
    return found


def _wearing_down(who: str, untold: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Add up the untold harm to one who falls. Who and what did the most are named first."""
    toll, dealers, weapons = Toll(), Counter[str](), Counter[str]()
    for deed in untold:
        for harm in (each for each in deed.harms if each.who == who and deed.dealer_of(each)):
            toll.add(harm)
            dealers[deed.dealer_of(harm)] += harm.amount or 1
            if deed.beat and deed.beat.what and deed.kind != "goal":
                weapons[deed.beat.what] += harm.amount or 1
    if dealers:
        names = [name for name, _ in dealers.most_common()]
        sentence = words.sentence(Beat("aside", names[0], "wears_down", who), names)
        wounds = len(toll.wounds.get(who, ()))
        cost = f"{wounds} wounds" if wounds > 1 and not toll.losses[who] else losses_of(who, toll)
        means = ", ".join(what for what, _ in weapons.most_common())
        yield Sentence(with_terms(sentence, f"{means}: {cost}" if means else cost))


def _fells(deed: Deed, later: Sequence[Deed]) -> bool:
    """Whether it is a blow after which its target falls, with no other blow given or taken."""
    if not (deed.beat and deed.harms and _is_a_blow(deed)):
        return False
    onward = (e.beat for e in later if e.beat and (e.kind == "fall" or _is_a_blow(e)))
    after = next((each for each in onward if deed.beat.whom in (each.who, each.whom)), None)
    return bool(after and after.kind == "fall")


def _turning_points(deeds: Sequence[Deed], words: Phrasebook) -> list[Deed]:
    """What happens again is told again only if it is a blow, a gain, a fall or a recovery."""
    deeds = _less_brief_falls(deeds)
    said: set[object] = set()
    points = []
    for index, deed in enumerate(deeds):
        if _fells(deed, later := deeds[index + 1 :]):
            points.append(deed)
            said.add(_gist(deed))
        elif _is_a_turning_point(deed, later):
            gist = _gist(deed) or words_for(deed, words)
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


def _fallen(deeds: Sequence[Deed]) -> set[str]:
    """Name those whose lesser wounds are told with their fall: the dead, and fallen foes."""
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
    if beat.kind == "goal" and beat.how != "succeeds":  # unless a later try is told in its place
        return not any(e.beat and e.kind == "goal" and e.beat.what == beat.what for e in later)
    if beat.kind == "trial":
        return bool(deed.harms) or deed.tone == "bad" or beat.what == MORALE
    return beat.kind not in ("attack", "move", "aside", "harm", "gain")
