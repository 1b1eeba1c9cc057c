"""Puts deeds into words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gravelight.core.beats import Beat
from gravelight.core.events import Bookkeeping, Check, Note, Roll, Tone
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, listed
from gravelight.core.narration import verdict
from gravelight.core.retelling.deeds import Deed, Toll, toll_of
from gravelight.core.retelling.phrasebook import Phrasebook

_MOST_MISSES_TOLD = 2  # in one paragraph; more than that share a sentence


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"
    is_prose: bool = False


def in_full(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell each deed with its cost. Moves are told only if they are all that happened."""
    told = [each for each in deeds if each.kind != "move" and not _is_outdone(each, deeds)]
    misses = [each for each in told if each.is_a_failed_attack]
    if len(misses) <= _MOST_MISSES_TOLD:
        misses = []
    for deed in told:
        if misses and deed is misses[0]:
            yield Sentence(words.sentence(Beat("attack", how="all_miss"), _doers(misses)))
        elif not (misses and deed.is_a_failed_attack):
            text = _with_cost(_words_for(deed, words), deed)
            yield Sentence(text, deed.tone, deed.kind == "sight")
    moves: dict[Beat, list[Deed]] = defaultdict(list)
    for deed in () if told else deeds:
        assert deed.beat
        moves[replace(deed.beat, who="", ids=())].append(deed)
    for beat, alike in moves.items():
        kinds = {each.beat.ids for each in alike if each.beat}
        ids = kinds.pop() if len(kinds) == 1 else ()  # a mixed group has no words of its own
        yield Sentence(words.sentence(replace(beat, ids=ids), _doers(alike)))


def in_brief(deeds: Sequence[Deed], words: Phrasebook) -> Iterator[Sentence]:
    """Tell only the turning points of many rounds, and then what they cost in all."""
    said: set[object] = set()
    for index, deed in enumerate(deeds):
        gist = replace(deed.beat, amount=0) if deed.beat else _words_for(deed, words)
        if _is_a_turning_point(deed, deeds[index + 1 :]) and (gist not in said or _is_a_gain(deed)):
            said.add(gist)
            yield Sentence(_words_for(deed, words), deed.tone)
    toll = toll_of(deeds)
    for beat in (each.beat for each in deeds if each.beat and each.beat.how == "dies"):
        toll.losses.pop(beat.who, None)  # the wounds of the dead no longer matter
    if cost := _cost(toll):
        yield Sentence(f"In all, {cost}.")
    if regained := _regained(deeds):
        yield Sentence(f"Regained: {regained}.", "good")
    if not (said or cost or regained):
        yield Sentence(words.sentence(Beat("attack", how="stalemate")))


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
    beat, first = deed.beat, deed.events[0]
    if beat is None:
        checks = [each for each in deed.events if isinstance(each, Check)]
        return _checks(checks) if checks else _as_it_stands(first)
    if beat.kind == "harm":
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


def _with_cost(sentence: str, deed: Deed) -> str:
    """Put what a deed cost before its full stop. Whoever it was done to is not named again."""
    toll, beat = toll_of([deed]), deed.beat
    if not (beat and deed.harms):
        return sentence
    if not sentence:
        return f"{capitalised(_cost(toll))}."
    is_their_own = beat.kind in ("trial", "aside", "harm") and len(deed.events) == 1
    only = beat.who if is_their_own else beat.whom or beat.who
    cost = _losses_of(only, toll) if list(toll.losses) == [only] else _cost(toll)
    if beat.kind == "trial" and deed.events[1:] and _is_the_same_for_all(deed, toll):
        cost = f"{_losses_of(beat.who, toll)} each"
    return f"{sentence[:-1]} ({cost})." if sentence.endswith(".") else f"{sentence} ({cost})"


def _is_the_same_for_all(deed: Deed, toll: Toll) -> bool:
    names = {each.beat.who for each in deed.events if each.beat}
    return names == set(toll.losses) and len({_losses_of(who, toll) for who in names}) == 1


def _cost(toll: Toll) -> str:
    """List losses by person; or by gauge, which is shorter, if they share one and have no wound."""
    gauges: dict[str, list[str]] = defaultdict(list)
    for who, losses in toll.losses.items():
        for gauge, amount in losses.items():
            gauges[gauge].append(f"{who} −{amount}")
    if all(gauges) and not toll.wounds and len(gauges) < len(toll.losses):
        return "; ".join(f"{gauge}: {', '.join(lost)}" for gauge, lost in gauges.items())
    return "; ".join(f"{who}: {_losses_of(who, toll)}" for who in toll.losses)


def _losses_of(who: str, toll: Toll) -> str:
    amounts = [f"−{amount} {what}".rstrip() for what, amount in toll.losses[who].items()]
    wounds = Counter(toll.wounds.get(who, ()))
    return ", ".join([*amounts, *(f"{e} ×{n}" if n > 1 else e for e, n in wounds.items())])
