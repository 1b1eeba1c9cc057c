"""Falls, catastrophes and exposure, which strike as an attack does."""

from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.action_table import read
from gravelight.systems.chill.rules.beings import B
from gravelight.systems.chill.rules.checks import Attempt, Reason, specific

USUAL_DANGER = 100
SAFE_DROP = 10  # feet
_EXPOSURE_DANGER, _EXPOSURE_COLUMN = 99, 5


def catastrophe(referee: Referee, being: B, name: str, danger: int = USUAL_DANGER) -> B:
    blow = Attempt(being.id, f"{name} strikes {being.short_name}", "Danger", danger, hostile=True)
    roll = blow.roll(referee)
    if roll > danger:
        referee.tell(blow.report(roll))
        referee.mark("attack", name, "hazard_misses", whom=being.short_name)
        return being
    column = referee.die(10, f"{being.subject} defends")
    reason = Reason(f"defence die {column}", f"defence-die:{column}")
    referee.tell(blow.report_cell(roll, column, keys.ARMED, reason))
    referee.mark("attack", name, "hazard", whom=being.short_name)
    cell = read(danger, roll, column)
    assert cell
    return harm.wound(referee, being, harm.WOUND_OF[cell.degree])


def fall(referee: Referee, being: B, feet: int) -> B:
    if feet <= SAFE_DROP:
        return being
    return catastrophe(referee, being, "The ground", USUAL_DANGER + feet - SAFE_DROP)


def exposure(referee: Referee, being: B) -> B:
    """Roll the harm of a day in the open in bad weather."""
    what = f"Exposure strikes {being.short_name}"
    blow = Attempt(being.id, what, "Danger", _EXPOSURE_DANGER, hostile=True)
    cell = specific(referee, blow, _EXPOSURE_COLUMN, keys.ARMED)
    referee.mark("attack" if cell else "working", "the weather", "hazard", whom=being.short_name)
    return harm.wound(referee, being, harm.WOUND_OF[cell.degree], bleeds=False) if cell else being
