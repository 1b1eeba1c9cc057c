"""Puts one deed into words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gravelight.core.events import Bookkeeping, Check, Roll, Tone
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, listed
from gravelight.core.narration import verdict
from gravelight.core.retelling.costs import with_cost, with_terms
from gravelight.core.retelling.deeds import Deed
from gravelight.core.retelling.phrasebook import Phrasebook

_COMMON_OPENING = re.compile(r"^(The|An?|It|Something) ")
_HE_OR_SHE = re.compile(r"^(He|She) ")


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"
    is_prose: bool = False


def doers(deeds: Sequence[Deed]) -> list[str]:
    return list(dict.fromkeys(each.beat.who for each in deeds if each.beat))


def words_for(deed: Deed, words: Phrasebook, how_often: str = "") -> str:
    """Word a deed, with its reasons and without its cost."""
    terms = ", ".join(filter(None, (reasons_for(deed, words), how_often)))
    return with_terms(_with_its_lead(deed, words), terms)


def with_its_cost(deed: Deed, words: Phrasebook, wasted: int = 0, *, is_terse: bool = False) -> str:
    reasons = reasons_for(deed, words, is_terse=is_terse)
    sentence = with_cost(_with_its_lead(deed, words), deed, reasons, wasted=wasted)
    return f"{sentence[:-1]}, {words.say(deed.sequel, doers([deed]))}." if deed.sequel else sentence


def reasons_for(deed: Deed, words: Phrasebook, *, is_terse: bool = False) -> str:
    """Word what goes in brackets. With `is_terse`, the table `terse` has the first say."""
    if not (beat := deed.events[-1].beat):
        return ""
    ids = ("terse", *beat.ids) if is_terse else beat.ids
    reasons = (words.say(replace(beat, how=each, ids=ids)) for each in beat.why)
    return ", ".join(e for e in (*reasons, beat.progress) if e and not e.endswith(","))


def _with_its_lead(deed: Deed, words: Phrasebook) -> str:
    """Put first a reason that ends in a comma. It says how the deed came about, not how it went."""
    sentence, beat = _sentence(deed, words), deed.events[0].beat
    reasons = (words.say(replace(beat, how=each)) for each in beat.why) if beat else ()
    if not (beat and sentence and (lead := next((e for e in reasons if e.endswith(",")), ""))):
        return sentence
    if beat.whom and sentence.startswith(capitalised(beat.whom)):
        return sentence  # the lead would seem to be about them
    if sentence.startswith(capitalised(beat.who)):
        sentence = beat.who + sentence[len(beat.who) :]
    else:
        sentence = _COMMON_OPENING.sub(lambda word: word[0].lower(), sentence)
    return f"{capitalised(lead)} {sentence}"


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
    sentence = words.sentence(beat) or _as_it_stands(first)
    if beat.kind == "fall":  # a creature's own line may follow a sentence about someone else
        return _HE_OR_SHE.sub(lambda _: f"{capitalised(beat.who)} ", sentence)
    return sentence


def _trial(deed: Deed, words: Phrasebook) -> str:
    """Say in one sentence who took it which way. Its wordings are clauses, with no full stop."""
    groups: dict[str, list[Bookkeeping]] = defaultdict(list)
    for event in deed.events:
        assert event.beat
        groups[event.beat.how].append(event)
    clauses: list[str] = []
    for alike in groups.values():
        beats = [each.beat for each in alike if each.beat]
        first = replace(beats[0], ids=("undone", *beats[0].ids)) if deed.sequel else beats[0]
        clause = words.say(first, [each.who for each in beats])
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
