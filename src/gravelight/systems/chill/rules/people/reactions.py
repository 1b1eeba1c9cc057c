"""Reactions that no envoy has a hand in: a percentile roll, less 20, is the margin."""

from gravelight.core.dice import D100
from gravelight.core.events import Check
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.action_table import CELLS, Cell, column_for, row_for
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.checks import USUAL, Reason
from gravelight.systems.chill.rules.keys import FAILURE, Key
from gravelight.systems.chill.rules.people import keys
from gravelight.systems.chill.rules.people.state import FRIENDLY, HOSTILE

_THRESHOLD = 20
_HOSTILE_UP_TO = 50


def reaction(
    referee: Referee, being: Being, column: int, key: Key, reason: Reason = USUAL
) -> Cell | None:
    what = f"{being.subject} reacts"
    roll = referee.die(100, what)
    margin = roll - _THRESHOLD
    cell = CELLS[row_for(margin)][column - 1] if margin >= 0 else None
    referee.tell(
        Check(
            who=being.id,
            what=what,
            against="At least",
            base=_THRESHOLD,
            modifiers=(),
            score=_THRESHOLD,
            roll=roll,
            margin=margin,
            result=str(cell) if cell else FAILURE,
            passed=cell is not None,
            reading=reason.reading(column),
            meaning=key.name(cell.degree if cell else FAILURE),
            key=key.id,
        )
    )
    what = key.name(cell.degree if cell else FAILURE)
    referee.mark("aside", being.short_name, "reacts", what=what)
    return cell


def situation(referee: Referee, person: Being, leans: str) -> tuple[str, str]:
    """Roll a situation check. Return the degree and the side taken; either may be empty."""
    score = person.abilities.personality
    reason = Reason.of_score("Personality", score)
    cell = reaction(referee, person, column_for(score), keys.SITUATION, reason)
    if not (cell and cell.knockdown):
        return cell.degree if cell else "", ""
    if not leans:
        roll = referee.roll(D100, f"Which side {person.short_name} takes")
        leans = HOSTILE if roll <= _HOSTILE_UP_TO else FRIENDLY
    return cell.degree, leans
