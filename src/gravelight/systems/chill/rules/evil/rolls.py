"""The check for a Distortion, and the one for a Subjection."""

from collections.abc import Iterable

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import lasting_evil
from gravelight.systems.chill.rules.action_table import DEGREES, Cell, read
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.evil.casting import Working
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.keys import FAILURE


def _what(work: Working) -> str:
    """Return the roll's heading, which the player reads even when the roll is secret."""
    return "Chance" if work.is_secret else f"{work.user.being.subject} uses {work.discipline.name}"


def distorts(work: Working) -> bool:
    if work.way.sure or work.is_automatic:
        return True
    discipline, score = work.discipline, work.user.being.traits.evil_way
    assert discipline.column
    attempt = Attempt(work.user.id, _what(work), "Evil Way", score, (), work.is_secret, True)
    roll = attempt.roll(work.referee)
    cell = read(score, roll, discipline.column)
    works = cell is not None and cell.degree == "C"
    check = attempt.report_cell(roll, discipline.column, discipline.key)
    work.referee.tell(replace(check, tone="bad" if works else "good"))
    return works


def subjects(work: Working, victims: Iterable[Fighter]) -> dict[Fighter, Cell]:
    """Roll a Subjection once, and return each victim's cell; none if it fails."""
    score = lasting_evil.SUBJECTION if work.way.sure else work.user.being.traits.evil_way
    attempt = lasting_evil.subjection(work.user.id, _what(work), score, secret=work.is_secret)
    roll = attempt.roll(work.referee)
    if roll > attempt.score and not work.way.sure:
        work.referee.tell(attempt.report(roll))
        return {}
    roll, cells = min(roll, attempt.score), {}
    for each in victims:
        each.disrupted = each.attacked = True
        cells[each] = lasting_evil.subject(
            work.referee, attempt, roll, each.being, work.discipline.key
        )
    return cells


def gravest(cells: Iterable[Cell]) -> str:
    degrees: list[str] = [cell.degree for cell in cells]
    return max(degrees, key=DEGREES.index, default=FAILURE)
