"""What an ordinary errand gets from a minor character."""

from collections.abc import Sequence
from dataclasses import dataclass

from gravelight.core.dice import D100
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.people import keys
from gravelight.systems.chill.rules.people.direct import personality_attempt
from gravelight.systems.chill.rules.people.state import HOSTILE, Acquaintance

OBLIGING, SERVED, MISLED, REFUSED = SERVICES = ("obliging", "served", "misled", "refused")
FLIRTATIOUS = "flirtatious"


@dataclass(frozen=True)
class Attitude:
    id: str
    seems: str
    service: str
    mistakes: int = 0
    ignorant: bool = False


def roll_attitude(referee: Referee, person: Being, attitudes: Sequence[Attitude]) -> Attitude:
    roll = referee.roll(D100, f"{person.subject}'s mood")
    referee.mark("working")
    return attitudes[(roll - 1) * len(attitudes) // 100]


def flirt(referee: Referee, envoy: Envoy, person: Being, known: Acquaintance) -> Acquaintance:
    attempt = personality_attempt(envoy, f"flirts with {person.short_name}")
    result = checks.graded(referee, attempt, checks.ABILITY_COLUMN, keys.FLIRTATION)
    return replace(known, flirtation=result, admires=envoy.id if result == "C" else "")


def service(referee: Referee, person: Being, attitude: Attitude, known: Acquaintance) -> str:
    if attitude.id == HOSTILE:
        return MISLED if known.cowed else SERVED if known.won_over else REFUSED
    if attitude.service == REFUSED:
        return SERVED if (known.won_over or known.cowed) and not attitude.ignorant else REFUSED
    if attitude.mistakes:
        roll = referee.roll(D100, f"Whether {person.short_name} slips up", secret=True)
        if roll <= attitude.mistakes:
            return MISLED
    if attitude.id == FLIRTATIOUS and known.flirtation not in ("", FAILURE):
        return OBLIGING
    return attitude.service
