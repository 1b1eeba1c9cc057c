"""What a rule system asks of the story during an attempt: who is here, and what is found.

An attempt's last step ends with `return answered(run, succeeded) or stock_words(...)`.
"""

from collections.abc import Iterator

from gravelight.engine.attempts.scopes import (
    Aim,
    Written,
    all_tables,
    covering,
    tables_at,
    written_at,
)
from gravelight.engine.attempts.wording import phrases
from gravelight.engine.frames import ABOUT, WHOLE, is_spent, spend
from gravelight.engine.run import Run
from gravelight.engine.script import PreparedChoice
from gravelight.engine.state import Frame
from gravelight.engine.steps.base import Call
from gravelight.story.adventure import owner_id
from gravelight.story.validation.attempts import Answer, AtWill, attempt_names
from gravelight.story.validation.schema import place_key

_ROUTINE = "try:"


def frame_for(aim: Aim) -> Frame:
    """Return the frame in which the system's steps for the attempt run."""
    return Frame(f"{_ROUTINE}{aim.attempt}{ABOUT}{aim.to}|{aim.about}")


def under_way(run: Run) -> Aim:
    """Return the attempt that the running step is a part of."""
    return _aim_of(run.frame)


def all_under_way(run: Run) -> list[Aim]:
    """List the attempts whose steps are under way, even beneath a trigger's."""
    return [aim for each in run.state.frames if (aim := aim_of(each))]


def aim_of(frame: Frame) -> Aim | None:
    """Return the attempt whose steps the frame runs, if it runs one's."""
    return _aim_of(frame) if frame.owner.startswith(_ROUTINE) else None


def _aim_of(frame: Frame) -> Aim:
    attempt, _, rest = frame.owner.removeprefix(_ROUTINE).partition(ABOUT)
    to, _, about = rest.partition("|")
    return Aim(attempt, to, about)


def here(run: Run) -> str:
    """Return a key for where the party is: the node's place, or else the node."""
    return place_key(run.node.place) if run.node.place else f"nodes/{run.state.node}"


def open_tables(run: Run) -> Iterator[AtWill]:
    """Yield the [at_will] tables that hold here and now, the narrowest first."""
    tiers = tables_at(run.adventure, run.state.node or "")
    return (table for tier in tiers for table in tier if run.holds(table.when))


def present(run: Run) -> list[str]:
    """List the ids of those whom the author says are here, apart from any in the party."""
    ids = (each.who for table in open_tables(run) for each in table.present if run.holds(each.when))
    party = {member.id for member in run.members}
    return [id for id in dict.fromkeys(ids) if id not in party]


def other_names(run: Run, id: str) -> list[str]:
    """List what else the author says that a player may call a person, a thing or a topic."""
    tables = all_tables(run.adventure).values()
    return [name for table in tables for name in phrases(table.words.get(id, ""))]


def open_choices(run: Run) -> Iterator[PreparedChoice]:
    trial = run.what_if()
    for each in run.script[run.state.node or ""].choices.values():
        is_used = each.once and is_spent(run, each.owner, WHOLE)
        if not is_used and trial.holds(each.choice.when):
            yield each


def open_answers(run: Run, *attempts: str) -> Iterator[Written]:
    """Yield the answers here that hold and are not used up: to those attempts, or else to any."""
    listed = written_at(run.adventure, run.state.node or "")
    wanted = (each for each in listed if not attempts or each.attempt in attempts)
    return (each for each in wanted if is_open(run, each))


def is_open(run: Run, written: Written) -> bool:
    answer = written.answer
    is_used = answer.once and is_spent(run, owner_of(answer), WHOLE)
    return not is_used and run.holds(written.table.when) and run.holds(answer.when)


def answer_to(run: Run, aim: Aim) -> Answer | None:
    """Return the author's answer to the attempt here and now, if there is one."""
    for each in covering(run.adventure, run.state.node or "", aim):
        if is_open(run, each):
            return each.answer
    return None


def modifier(run: Run, aim: Aim) -> int:
    """Return what the author adds to the attempt's roll."""
    answer = answer_to(run, aim)
    return int(answer.modifier.evaluate(run)) if answer and answer.modifier else 0


def answered(run: Run, succeeded: bool = True) -> Call | None:
    """Finish the attempt under way. Return the author's steps for its outcome, if any.

    The attempt then counts as tried, as far as its `AttemptKind` limits that.
    """
    aim = under_way(run)
    answer = answer_to(run, aim)
    _record_try(run, aim)
    if answer is None or not (routine := answer.success if succeeded else answer.failure):
        return None
    if succeeded:
        use_up(run, answer)
    return Call(owner_id("routines", routine))


def use_up(run: Run, answer: Answer) -> None:
    if answer.once:
        spend(run, owner_of(answer), WHOLE)


def owner_of(answer: Answer) -> str:
    """Return the owner of the answer's steps for when all goes well."""
    return owner_id("routines", answer.do or answer.success)


def wait_to_retry(run: Run, aim: Aim) -> int | None:
    """Return the seconds before it can be tried again: 0 if it can be now, None if never."""
    again = attempt_names(run.adventure.context).kinds[aim.attempt].again
    if again == 0 or not (marks := run.state.spent.get(_ROUTINE + aim.attempt)):
        return 0
    key = try_key(run, aim)
    times = [int(at) for mark, _, at in (each.rpartition(" @") for each in marks) if mark == key]
    if not times:
        return 0
    return None if again is None else max(0, times[-1] + again - run.state.clock)


def _record_try(run: Run, aim: Aim) -> None:
    if attempt_names(run.adventure.context).kinds[aim.attempt].again != 0:
        key, owner = try_key(run, aim), _ROUTINE + aim.attempt
        others = (e for e in run.state.spent.get(owner, ()) if e.rpartition(" @")[0] != key)
        run.update(spent={**run.state.spent, owner: (*others, f"{key} @{run.state.clock}")})


def try_key(run: Run, aim: Aim) -> str:
    """Name a try. Once another answer applies, things have changed, and it is a new one."""
    is_local = attempt_names(run.adventure.context).kinds[aim.attempt].is_local
    answer = answer_to(run, aim)
    routines = answer.routines if answer else []
    return "|".join([here(run) if is_local else "", aim.to, aim.about, *routines[:1]])
