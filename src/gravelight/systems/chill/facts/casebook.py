"""Reading and changing the `Casebook` in the game state."""

from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill.rules.casework.state import Casebook, Task, Work
from gravelight.systems.chill.world import change, world


def book(run: Run) -> Casebook:
    return world(run).casebook


def enter(run: Run, **changes: Any) -> None:
    change(run, casebook=replace(book(run), **changes))


def keep_task(run: Run, key: str, task: Task | None) -> None:
    others = {name: each for name, each in book(run).tasks.items() if name != key}
    enter(run, tasks=others | ({key: task} if task else {}))


def keep_work(run: Run, work: Work) -> None:
    """Record the work, in place of what that skill last made of the subject."""
    drop_work(run, book(run).work(work.subject, work.skill))
    enter(run, works=(*book(run).works, work))


def drop_work(run: Run, *works: Work | None) -> None:
    enter(run, works=tuple(each for each in book(run).works if each not in works))


def works_on(run: Run, subject: str) -> list[Work]:
    return [each for each in book(run).works if each.subject == subject]
