"""Falls and catastrophes, which strike as a missile does."""

from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.beings import B
from gravelight.systems.chill.rules.checks import Attempt, Reason
from gravelight.systems.chill.rules.table import read

USUAL_DANGER = 100
SAFE_DROP = 10  # feet


def catastrophe(referee: Referee, being: B, name: str, danger: int = USUAL_DANGER) -> B:
    blow = Attempt(being.id, f"{name} strikes {being.short_name}", "Danger", danger, hostile=True)
    roll = blow.roll(referee)
    if roll > danger:
        referee.tell(blow.report(roll))
        return being
    column = referee.die(10, f"{being.subject} defends")
    reason = Reason(f"defence die {column}", f"defence-die:{column}")
    referee.tell(blow.report_cell(roll, column, keys.ARMED, reason))
    cell = read(danger, roll, column)
    assert cell
    return harm.wound(referee, being, harm.WOUND_OF[cell.degree])


def fall(referee: Referee, being: B, feet: int) -> B:
    if feet <= SAFE_DROP:
        return being
    return catastrophe(referee, being, "The ground", USUAL_DANGER + feet - SAFE_DROP)
