"""Puts deeds into words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gravelight.core.beats import Beat
from gravelight.core.events import Bookkeeping, Check, Note, Roll, Tone
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, listed
from gravelight.core.narration import verdict
from gravelight.core.retelling.costs import in_all, times, with_cost, with_terms
from gravelight.core.retelling.deeds import Deed
from gravelight.core.retelling.phrasebook import Phrasebook

_MOST_MISSES_TOLD = 2  # in one paragraph; more than that share a sentence
_MOST_HEAVY_BLOWS_TOLD = 4  # of many rounds, so that they fit a screen; the rest are added up
_FEWEST_HELD_OFF = 4  # attacks on one person, for their defence to be a turning point
_DEFENCES = ("parried", "dodged", "countered")


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"
    is_prose: bool = False


def in_full(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell each deed with its cost. Moves are told only if they are all that happened."""
    told = [each for each in deeds if each.kind != "move" and not _is_outdone(each, deeds)]
    shared = _shared_misses(told)
    for deed in told:
        if misses := shared.get(id(deed)):
            if deed is misses[0]:
                yield Sentence(words.sentence(Beat("attack", how="all_miss"), _doers(misses)))
        else:
            text = with_cost(_words_for(deed, words), deed, wasted=_wasted(deed, deeds))
            yield Sentence(text, deed.tone, deed.kind == "sight")
    moves: dict[Beat, list[Deed]] = defaultdict(list)
    for deed in () if told else deeds:
        assert deed.beat
        moves[replace(deed.beat, who="", ids=())].append(deed)
    for beat, alike in moves.items():
        kinds = {each.beat.ids for each in alike if each.beat}
        ids = kinds.pop() if len(kinds) == 1 else ()  # a mixed group has no words of its own
        yield Sentence(words.sentence(replace(beat, ids=ids), _doers(alike)))


def _shared_misses(deeds: Sequence[Deed]) -> dict[int, list[Deed]]:
    """Map the identity of each failed attack to those of its side, if they share a sentence."""
    sides: dict[bool, list[Deed]] = defaultdict(list)
    for deed in deeds:
        if deed.beat and deed.is_a_failed_attack:
            sides[deed.beat.is_a_foes].append(deed)
    if sum(map(len, sides.values())) <= _MOST_MISSES_TOLD:
        return {}
    return {id(each): side for side in sides.values() for each in side}


def in_brief(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell only the turning points of many rounds, and then what they cost in all."""
    said: set[object] = set()
    heavy = _heaviest(deeds)
    powers = Counter(each.beat for each in deeds if each.kind == "power")
    stand = _longest_stand(deeds)
    for index, deed in enumerate(deeds):
        if stand and deed is stand[0]:
            assert deed.beat
            held = Beat("aside", deed.beat.whom, "holds_off", whom=listed(sorted(_doers(stand))))
            said.add(held)
            yield Sentence(with_terms(words.sentence(held), f"{len(stand)} attacks"))
        gist = replace(deed.beat, amount=0) if deed.beat else _words_for(deed, words)
        is_new = gist not in said or _is_a_gain(deed)
        if id(deed) in heavy:
            yield Sentence(with_cost(_words_for(deed, words), deed), deed.tone)
        elif is_new and _is_a_turning_point(deed, deeds[index + 1 :]):
            said.add(gist)
            often = times(powers[deed.beat] or 1)
            yield Sentence(with_terms(_words_for(deed, words), often), deed.tone)
    dead = {each.beat.who for each in deeds if each.beat and each.beat.how == "dies"}
    untold = {harm.who for each in deeds if id(each) not in heavy for harm in each.harms}
    told = {harm.who for each in deeds for harm in each.harms} - untold
    if cost := in_all(deeds, dead | told):  # the wounds of the dead no longer matter
        yield Sentence(f"In all, {cost}.")
    if regained := _regained(deeds):
        yield Sentence(f"Regained: {regained}.", "good")
    if not (said or heavy or cost or regained):
        yield Sentence(words.sentence(Beat("attack", how="stalemate")))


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


def _is_outdone(deed: Deed, deeds: Sequence[Deed]) -> bool:
    """Whether it is an attack that did nothing, beside another of theirs that hurt the same foe."""
    beat = deed.beat
    if not beat or beat.kind != "attack" or beat.how == "fumble" or deed.harms:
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
        return bool(deed.harms) or deed.tone == "bad"
    return beat.kind not in ("move", "aside", "harm", "gain")


def _doers(deeds: Sequence[Deed]) -> list[str]:
    return list(dict.fromkeys(each.beat.who for each in deeds if each.beat))


def _words_for(deed: Deed, words: Phrasebook) -> str:
    latest = deed.events[-1].beat
    return with_terms(_sentence(deed, words), latest.progress if latest else "")


def _sentence(deed: Deed, words: Phrasebook) -> str:
    beat, first = deed.beat, deed.events[0]
    if beat is None:
        checks = [each for each in deed.events if isinstance(each, Check)]
        return _checks(checks) if checks else _as_it_stands(first)
    if beat.kind in ("harm", "peril"):
        return words.sentence(beat)
    if beat.kind == "item":
        beats = [each.beat for each in deed.events if each.beat]
        things = listed(list(dict.fromkeys(each.what for each in beats)))
        return words.sentence(replace(beat, what=things), list(dict.fromkeys(e.who for e in beats)))
    if beat.kind == "trial":
        return _trial(deed, words)
    return words.sentence(beat) or _as_it_stands(first)


def _trial(deed: Deed, words: Phrasebook) -> str:
    """Say in one sentence who took it which way. Its wordings are clauses, with no full stop."""
    groups: dict[str, list[Bookkeeping]] = defaultdict(list)
    for event in deed.events:
        assert event.beat
        groups[event.beat.how].append(event)
    clauses: list[str] = []
    for alike in groups.values():
        beats = [each.beat for each in alike if each.beat]
        clause = words.say(beats[0], [each.who for each in beats])
        clauses += [clause] if clause else map(_as_it_stands, alike)
    return capitalised("; ".join(each.rstrip(".") for each in clauses)) + "."


def _checks(checks: Sequence[Check]) -> str:
    first = checks[0]
    names: dict[str, list[str]] = defaultdict(list)
    for check in checks:
        names[_result(check)].append(check.who)
    if len(checks) == 1 or not all(each.who for each in checks):
        return " ".join(map(_as_it_stands, checks))
    results = (f"{listed(who)}, {result}" for result, who in names.items())
    return f"{capitalised(first.against)}: {'; '.join(results)}."


def _result(check: Check) -> str:
    return "rolled in secret" if check.secret else check.meaning or verdict(check)


def _as_it_stands(event: Bookkeeping) -> str:
    if isinstance(event, Roll):
        return f"{event.what}: {event.total}."
    if isinstance(event, Check):
        is_named = event.secret or event.against.casefold() in event.what.casefold()
        skill = "" if is_named or not event.against else f" ({event.against})"
        return f"{event.what}{skill}: {_result(event)}."
    return event.text if event.text.rstrip("\"'”’)")[-1:] in ".!?…" else f"{event.text}."
