"""The check for a Distortion, and the one for a Subjection."""

from collections.abc import Iterable

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats, lasting_evil
from gravelight.systems.chill.rules.action_table import DEGREES, Cell, read
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.keys import FAILURE

_WILLPOWER_TAKEN = {
    "sleep": {"S": 5, **dict.fromkeys("LMHC", 10)},
    "terrorize": dict.fromkeys("SL", 2),  # from M up, it takes 2 a round while it lasts
}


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
    _mark_use(use, works=works)
    return works


def roll_subjection(use: Use, victims: Iterable[Fighter]) -> dict[Fighter, Cell]:
    """Roll a Subjection once, and return each victim's cell; none if it fails."""
    score = lasting_evil.SUBJECTION if use.way.sure else use.user.being.traits.evil_way
    attempt = lasting_evil.subjection_attempt(use.user.id, _what(use), score, secret=use.is_secret)
    roll = attempt.roll(use.referee)
    if roll > attempt.score and not use.way.sure:
        use.referee.tell(attempt.report(roll))
        _mark_use(use, works=False)
        return {}
    roll, cells = min(roll, attempt.score), {}
    for each in victims:
        each.disrupted = each.attacked = True
        cells[each] = lasting_evil.read_subjection(
            use.referee, attempt, roll, each.being, use.discipline.key
        )
        if use.discipline.area == "all" and not use.is_secret:
            _mark_victim(use, each, cells[each])
        else:
            _mark_use(use, works=True)
    return cells


def _mark_use(use: Use, *, works: bool) -> None:
    """Mark the check. Unless the envoys see the user at it, only its effect is told."""
    battle, user, id = use.battle, use.user, use.way.id
    if use.is_secret or use.way.unseen or use.discipline.message or user.stance.masked:
        use.referee.mark("working")
        return
    use.referee.mark(
        "power",
        user.name,
        "power" if works else "power_fails",
        whom="" if use.target is user else use.target.name,
        what=use.discipline.name if battle.knows(user, id) else "",
        ids=(*beats.ids_of(user.being), id, "named" if battle.knows(user, id) else "unnamed"),
    )


def _mark_victim(use: Use, victim: Fighter, cell: Cell) -> None:
    """Mark how one of many took it, by the name of their result."""
    how = use.discipline.key.name(cell.degree)
    if use.way.id == "terrorize" and not willpower_taken(use.way.id, cell.degree):
        how += "_and_drained"  # no event tells what it takes each round
    lost = min(victim.being.willpower, willpower_taken(use.way.id, cell.degree))
    use.referee.mark(
        "trial",
        victim.name,
        how,
        what=use.way.id,
        amount=lost,
        ids=(use.way.id,),
        price="Willpower" if lost else "",
    )


def willpower_taken(discipline: str, degree: str) -> int:
    """Return the Willpower that a Subjection takes at once, with no roll."""
    return _WILLPOWER_TAKEN.get(discipline, {}).get(degree, 0)


def gravest(cells: Iterable[Cell]) -> str:
    degrees: list[str] = [cell.degree for cell in cells]
    return max(degrees, key=DEGREES.index, default=FAILURE)
