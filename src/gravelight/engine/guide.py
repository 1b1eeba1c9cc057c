"""Which of the guide's notes to set into the story, and where."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gravelight.core.events import Check, Event
from gravelight.core.narration import describe, is_bookkeeping
from gravelight.core.safe_text import slug
from gravelight.core.views import Lesson
from gravelight.engine.registry import USUAL_SYSTEM, find_system
from gravelight.engine.system import System

MOST_LESSONS = 2  # after one answer; the rest wait until they next come up
_OFFER = "A note like this will explain each rule when it first comes up."


def _remembered_as(system: System, lesson: Lesson) -> Lesson:
    """Prefix a lesson's id with its system, so that reading one system's teaches no other's."""
    is_usual = system is find_system(USUAL_SYSTEM)
    return lesson if is_usual else replace(lesson, id=f"{slug(system.title)}/{lesson.id}")


def offer(
    system: System, how: str, taught: Collection[str], *, is_free: bool = False
) -> list[Lesson]:
    """Return the guide's first note, if it is yet to be read. `how` names the driver's keys."""
    text = f"Just {'write' if is_free else 'choose'}. {_OFFER} {how}"
    lesson = Lesson("offer", f"If you are new to {system.title}", text)
    return [each for each in [_remembered_as(system, lesson)] if each.id not in taught]


def lessons_due(
    system: System, events: Sequence[Event], taught: Collection[str]
) -> list[tuple[int, Lesson]]:
    """Return the new lessons that the events bring up, each with the index that it follows."""
    lessons = {each.id: _remembered_as(system, each) for each in system.tutor.lessons()}
    untaught = {id: each for id, each in lessons.items() if each.id not in taught}
    due: list[tuple[int, Lesson]] = []
    for index, event in enumerate(events):
        for id in system.tutor.brings_up(event) if describe(event) else ():
            if id in untaught:
                due.append((_end_of_its_results(events, index), untaught.pop(id)))
    return due[:MOST_LESSONS]


def _end_of_its_results(events: Sequence[Event], index: int) -> int:
    """Skip past any checks made beside that event, and then what came of them."""
    while index + 1 < len(events) and is_bookkeeping(following := events[index + 1]):
        if isinstance(following, Check) and not isinstance(events[index], Check):
            break
        index += 1
    return index
