"""The check for a Distortion, and the one for a Subjection."""

from collections.abc import Iterable

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import lasting_evil
from gravelight.systems.chill.rules.action_table import DEGREES, Cell, read
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.keys import FAILURE


def _what(use: Use) -> str:
    """Return the roll's heading, which the player reads even when the roll is secret."""
    return "Chance" if use.is_secret else f"{use.user.being.subject} uses {use.discipline.name}"


def roll_distortion(use: Use) -> bool:
    if use.way.sure or use.is_automatic:
        return True
    discipline, score = use.discipline, use.user.being.traits.evil_way
    assert discipline.column
    attempt = Attempt(use.user.id, _what(use), "Evil Way", score, (), use.is_secret, True)
    roll = attempt.roll(use.referee)
    cell = read(score, roll, discipline.column)
    works = cell is not None and cell.degree == "C"
    check = attempt.report_cell(roll, discipline.column, discipline.key)
    use.referee.tell(replace(check, tone="bad" if works else "good"))
    return works


def roll_subjection(use: Use, victims: Iterable[Fighter]) -> dict[Fighter, Cell]:
    """Roll a Subjection once, and return each victim's cell; none if it fails."""
    score = lasting_evil.SUBJECTION if use.way.sure else use.user.being.traits.evil_way
    attempt = lasting_evil.subjection_attempt(use.user.id, _what(use), score, secret=use.is_secret)
    roll = attempt.roll(use.referee)
    if roll > attempt.score and not use.way.sure:
        use.referee.tell(attempt.report(roll))
        return {}
    roll, cells = min(roll, attempt.score), {}
    for each in victims:
        each.disrupted = each.attacked = True
        cells[each] = lasting_evil.read_subjection(
            use.referee, attempt, roll, each.being, use.discipline.key
        )
    return cells


def gravest(cells: Iterable[Cell]) -> str:
    degrees: list[str] = [cell.degree for cell in cells]
    return max(degrees, key=DEGREES.index, default=FAILURE)
