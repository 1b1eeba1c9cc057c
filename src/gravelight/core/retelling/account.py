"""Tells one round, or the rolls between two paragraphs, deed by deed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from gravelight.core.beats import FLOORED, ON_AN_OPENING, OPENING, Beat
from gravelight.core.events import Check
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.core.retelling.deeds import Deed, causes_in
from gravelight.core.retelling.phrasebook import Phrasebook
from gravelight.core.retelling.sentences import Sentence, doers, reasons_for, with_its_cost

_MOST_MISSES_TOLD = 2  # in one paragraph; more than that share a sentence
_MOST_DEEDS_UNCROWDED = 4  # with more, only a heavy blow has its reasons in full


def in_full(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell each deed with its cost. Moves are told only if they are all that happened."""
    told = [each for each in deeds if each.kind != "move" and not _is_outdone(each, deeds)]
    told = [each for each, after in zip_longest(told, told[1:]) if not _is_implied(each, after)]
    told = [each for at, each in enumerate(told) if not _is_half_a_fall(each, told[at + 1 :])]
    shared = _shared_misses(told, words)
    sentences: list[Sentence] = []
    for before, deed in zip([None, *told], told, strict=False):
        if misses := shared.get(id(deed)):
            sentences += [Sentence(_in_vain(misses, words))] if deed is misses[0] else []
            continue
        is_terse = len(told) > _MOST_DEEDS_UNCROWDED and not deed.is_heavy
        wasted = _wasted(deed, deeds)
        text = with_its_cost(_less_a_used_opening(deed, told), words, wasted, is_terse=is_terse)
        if before and (rest := _going_on_from(before, deed, text, words)):
            text = f"{sentences.pop().text[:-1]}, {rest}"
        sentences.append(Sentence(text, deed.tone, deed.kind == "sight"))
    yield from sentences
    moves: dict[Beat, list[Deed]] = defaultdict(list)
    for deed in () if told else deeds:
        assert deed.beat
        moves[replace(deed.beat, who="", ids=())].append(deed)
    for beat, alike in moves.items():
        kinds = {each.beat.ids for each in alike if each.beat}
        ids = kinds.pop() if len(kinds) == 1 else ()  # a mixed group has no words of its own
        yield Sentence(words.sentence(replace(beat, ids=ids), doers(alike)))


def _less_a_used_opening(deed: Deed, told: list[Deed]) -> Deed:
    """Leave out the opening that an attack left, if the attack that uses it will say so."""
    last = deed.events[-1]
    if not (last.beat and OPENING in last.beat.why):
        return deed
    replies = (each.beat for each in told if each.beat and each.beat.who == last.beat.whom)
    if not any(ON_AN_OPENING in each.why for each in replies):
        return deed
    beat = replace(last.beat, why=tuple(each for each in last.beat.why if each != OPENING))
    return replace(deed, events=[*deed.events[:-1], replace(last, beat=beat)])


def _going_on_from(check: Deed, deed: Deed, text: str, words: Phrasebook) -> str:
    """Word a deed as the end of the sentence before, if that was the same person's check."""
    name, *others = doers([check]) or [""]
    is_theirs = doers([deed]) in ([name], []) and text.startswith(f"{name} ")
    if not (check.is_a_check and is_theirs) or others or deed.is_a_check or deed.kind == "sight":
        return ""
    return words.say(Beat("aside", how="then", what=text.removeprefix(f"{name} ")))


def _shared_misses(deeds: Sequence[Deed], words: Phrasebook) -> dict[int, list[Deed]]:
    """Map the identity of each failed attack to those of its side, if they share a sentence.

    One that has a reason, or that something came of, keeps a sentence of its own.
    """
    sides: dict[bool, list[Deed]] = defaultdict(list)
    causes = causes_in(deeds)
    for deed in (each for each in deeds if each.is_a_failed_attack and id(each) not in causes):
        if deed.beat and not reasons_for(deed, words, is_terse=True):
            sides[deed.beat.is_a_foes].append(deed)
    if sum(map(len, sides.values())) <= _MOST_MISSES_TOLD:
        return {}
    return {id(each): side for side in sides.values() for each in side}


def _in_vain(attacks: Sequence[Deed], words: Phrasebook) -> str:
    """Tell a side's failed attacks in one sentence, with a clause for each target and result."""
    alike: dict[tuple[str, ...], list[Beat]] = defaultdict(list)
    for beat in (replace(e.beat, how=f"all_{e.beat.how}") for e in attacks if e.beat):
        worded = beat if words.wordings(beat) else replace(beat, how="all_miss")
        alike[beat.whom, *words.wordings(worded)].append(worded)
    clauses = (words.say(e[0], [*dict.fromkeys(b.who for b in e)]) for e in alike.values())
    return f"{capitalised('; '.join(each.rstrip('.') for each in clauses))}."


def _is_implied(deed: Deed, after: Deed | None) -> bool:
    """Whether it is a check that was passed, and next comes the award that says what it did."""
    first, award = deed.events[0], after and after.beat
    is_passed = deed.is_a_check and isinstance(first, Check) and first.passed and not first.secret
    is_theirs = bool(award and award.how == "earns" and doers([deed]) == [award.who])
    return is_passed and is_theirs and not (deed.harms or deed.events[1:])


def _is_half_a_fall(deed: Deed, later: Sequence[Deed]) -> bool:
    """Whether it knocks down someone who is out of the fight before they do anything more."""
    if not (deed.beat and deed.beat.how == FLOORED) or deed.harms:
        return False
    return next((e.kind for e in later if doers([e]) == [deed.beat.who]), "") == "fall"


def _is_outdone(deed: Deed, deeds: Sequence[Deed]) -> bool:
    """Whether it is an attack that did nothing, beside another of theirs that hurt the same foe."""
    beat = deed.beat
    if not beat or beat.kind != "attack" or beat.how == "fumble" or deed.harms:
        return False
    if id(deed) in causes_in(deeds):
        return False
    hits = (each.beat for each in deeds if each.kind == "attack" and each.harms)
    return any(hit and (hit.who, hit.whom) == (beat.who, beat.whom) for hit in hits)


def _wasted(deed: Deed, deeds: Sequence[Deed]) -> int:
    """Count the attacks that go untold beside this one, if it is the first that hurt their foe."""
    if not (deed.beat and deed.kind == "attack" and deed.harms):
        return 0
    pair = deed.beat.who, deed.beat.whom
    alike = [
        e for e in deeds if e.beat and e.kind == "attack" and (e.beat.who, e.beat.whom) == pair
    ]
    is_first = deed is next(each for each in alike if each.harms)
    return sum(len(each.events) for each in alike if _is_outdone(each, deeds)) if is_first else 0
