"""Reading and changing the `Casebook` in the game state."""

from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill.rules.casework.state import Casebook, Task, Work
from gravelight.systems.chill.world import change, world


def casebook(run: Run) -> Casebook:
    return world(run).casebook


def change_casebook(run: Run, **changes: Any) -> None:
    change(run, casebook=replace(casebook(run), **changes))


def keep_task(run: Run, key: str, task: Task | None) -> None:
    others = {name: each for name, each in casebook(run).tasks.items() if name != key}
    change_casebook(run, tasks=others | ({key: task} if task else {}))


def keep_work(run: Run, work: Work) -> None:
    """Record the work, in place of what that skill last made of the subject."""
    drop_work(run, casebook(run).work(work.subject, work.skill))
    change_casebook(run, works=(*casebook(run).works, work))


def drop_work(run: Run, *works: Work | None) -> None:
    change_casebook(run, works=tuple(each for each in casebook(run).works if each not in works))


def works_on(run: Run, subject: str) -> list[Work]:
    return [each for each in casebook(run).works if each.subject == subject]
