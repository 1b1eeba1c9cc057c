"""Sums up the many rounds that Auto has played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from gravelight.core.beats import Beat
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.retelling.costs import losses_in_short, losses_of, times, with_terms
from gravelight.core.retelling.deeds import Deed, Toll
from gravelight.core.retelling.falls import buys, end_of, fallen_in, felled_in, foes_in, is_a_blow
from gravelight.core.retelling.phrasebook import Phrasebook
from gravelight.core.retelling.sentences import Sentence, doers, with_its_cost, words_for
from gravelight.core.retelling.totals import lost_in_all, regained_in_all
from gravelight.core.retelling.turning_points import Weight, gist_of, longest_stand, worth_telling


def in_brief(deeds: Sequence[Deed], words: Phrasebook, least: Weight) -> Iterator[Sentence]:
    """Tell the turning points of at least that weight, then other losses, and then the result."""
    felled, fallen, told = felled_in(deeds), fallen_in(deeds), worth_telling(deeds, least)
    powers: Counter[object] = Counter(gist_of(each) for each in deeds if each.kind == "power")
    costed = {id(e) for e in deeds if id(e) in told and _bears_its_cost(e, powers[gist_of(e)])}
    ends = {id(end_of(who, deeds)): who for who in sorted(felled)}
    # What was played on an untold blow is not named, or it would be put down to one that is told.
    bought = {id(price) for price, blow in pairwise(deeds) if buys(price, blow)}
    rest = [e for e in deeds if id(e) not in costed]
    rest = [_with(e, what="other attacks") if id(e) in bought else e for e in rest]
    stand = longest_stand(deeds) if least == Weight.DETAIL else []

    def sentences_for(deed: Deed) -> Iterator[Sentence]:
        if stand and deed is stand[0]:
            assert deed.beat
            held = Beat("aside", deed.beat.whom, "holds_off", whom=listed(sorted(doers(stand))))
            yield Sentence(with_terms(words.sentence(held), f"{len(stand)} attacks"))
        if id(deed) in ends:
            who = ends[id(deed)]
            yield from _wearing_down(who, rest, words, least, is_out=who in fallen)
        if id(deed) in costed:
            yield Sentence(with_its_cost(deed, words, is_terse=not deed.is_heavy), deed.tone)
        elif id(deed) in told:
            how_often = times(powers[gist_of(deed)] or 1)
            brief = _with(deed, why=()) if deed.kind == "state" else _up_to_date(deed, deeds)
            yield Sentence(words_for(brief, words, how_often), deed.tone)

    result = _start_of_the_result(deeds)
    yield from (each for deed in deeds[:result] for each in sentences_for(deed))
    if lost := lost_in_all(rest, felled, foes_in(deeds)):
        yield Sentence(f"Along the way, {lost}.")
    if regained := regained_in_all(deeds):
        yield Sentence(f"{regained}.", "good")
    yield from (each for deed in deeds[result:] for each in sentences_for(deed))
    if not (told or stand or lost or regained):
        yield Sentence(words.sentence(Beat("attack", how="stalemate")))


def _bears_its_cost(deed: Deed, how_often: int) -> bool:
    """Whether it is told with its harm: a blow, or something paid for that is done only once."""
    return is_a_blow(deed) or (how_often <= 1 and deed.is_paid_for)


def _start_of_the_result(deeds: Sequence[Deed]) -> int:
    """Find the first thing after the last blow or fall that is no one's doing."""
    last = max((at for at, e in enumerate(deeds) if e.kind in ("attack", "fall")), default=0)
    later = range(last + 1, len(deeds))
    return next((at for at in later if not any(doers([deeds[at]]))), len(deeds))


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


def _wearing_down(
    who: str, untold: Sequence[Deed], words: Phrasebook, least: Weight, *, is_out: bool
) -> Iterator[Sentence]:
    """Add up the untold harm to one who falls. Who and what did the most are named first.

    The wounds of one who `is_out`, being dead or a foe, are only counted.
    """
    toll, dealers, weapons = Toll(), Counter[str](), Counter[str]()
    for deed in untold:
        for harm in (each for each in deed.harms if each.who == who and deed.dealer_of(each)):
            toll.add(harm)
            dealers[deed.dealer_of(harm)] += harm.amount or 1
            if deed.beat and deed.beat.what and deed.kind != "goal" and least < Weight.OUTCOME:
                weapons[deed.beat.what] += harm.amount or 1
    if dealers:
        names = [name for name, _ in dealers.most_common()]
        sentence = words.sentence(Beat("aside", names[0], "wears_down", who), names)
        cost = losses_in_short(who, toll) if is_out else losses_of(who, toll)
        means = ", ".join(what for what, _ in weapons.most_common())
        yield Sentence(with_terms(sentence, f"{means}: {cost}" if means else cost))
