"""Gathers the lines of bookkeeping on one page, so that they break the prose less often."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from gravelight.core.events import Answer, Bookkeeping, Check, Ending, Event, Paragraph
from gravelight.core.frozen import replace
from gravelight.core.retelling.deeds import RESTORED, RESTORED_LATER, Deed, deeds_in

Part = list[Event]
_BARRIERS = (Answer, Ending)
_CAN_WAIT = ("asks", "recovers", RESTORED)  # values of `Beat.how`


def gather(parts: list[Part], lines_of: Callable[[Part], int]) -> None:
    """Join parts that prose has come between, wherever that saves a line.

    The parts are rules and prose by turns. Nothing moves past an answer or an ending, or into or
    out of a round.
    """
    for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
        is_within_prose = (
            before and isinstance(before[-1], Paragraph) and isinstance(after[0], Paragraph)
        )
        if is_within_prose and (deeds := _deeds(part)) and all(map(_tells_nothing, deeds)):
            part.clear()
    for part, prose, later in zip(parts, parts[1:], parts[2:], strict=False):
        if not (deeds := _deeds(part)) or any(isinstance(each, _BARRIERS) for each in prose):
            continue
        opening = list(takewhile(lambda each: isinstance(each, Bookkeeping), later))
        apart = lines_of(part) + lines_of(opening)
        if all(map(_can_wait, deeds)) and lines_of(part + opening) < apart:
            later[:0] = part
            part.clear()
        elif (sequel := _restoration(deeds[-1], later)) and lines_of(part + sequel) < apart:
            part += sequel
            later.clear()


def _deeds(part: Part) -> list[Deed]:
    """Return nothing for prose, or for a part that has a round in it."""
    told = [each for each in part if isinstance(each, Bookkeeping)]
    return deeds_in(told) if len(told) == len(part) else []


def _tells_nothing(deed: Deed) -> bool:
    """Whether it is a secret check that cost nothing, and so is known only by the prose."""
    return not deed.harms and all(isinstance(e, Check) and e.secret for e in deed.events)


def _can_wait(deed: Deed) -> bool:
    """Whether it is a check, a loss or a gain, and no happening that the prose may go on from."""
    if deed.kind == "harm":
        return not any(each.how for each in deed.harms)
    how = deed.beat.how if deed.beat else ""
    return deed.kind in ("item", "gain") or how in _CAN_WAIT or deed.is_a_check


def _restoration(trial: Deed, later: Part) -> Part:
    """If `later` only restores those who went through the trial, return it as their sequel."""
    deeds = _deeds(later)
    if (
        trial.kind != "trial"
        or len(deeds) != 1
        or _people(deeds[0].events) != _people(trial.events)
    ):
        return []
    return [
        replace(each, beat=replace(each.beat, how=RESTORED_LATER))
        for each in deeds[0].events
        if each.beat and each.beat.how == RESTORED and len(deeds[0].events) == len(later)
    ]


def _people(events: Sequence[Bookkeeping]) -> set[str]:
    return {each.beat.who for each in events if each.beat}
