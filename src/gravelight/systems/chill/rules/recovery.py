"""Treatment, rest, sleep and healing."""

from collections.abc import Sequence
from dataclasses import replace

from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.beings import B, Being, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.harm import DAY, ROUND, bleed, tell_of
from gravelight.systems.chill.rules.table import column_for

TREATMENT_ROUNDS = 2
HOUR = 3600
DUSK, DAWN = 18 * HOUR, 6 * HOUR
WILLPOWER_AN_HOUR = 10

Party = tuple[Envoy, ...]


def rest_rate(being: Being) -> int:
    """Stamina a round."""
    return column_for(being.abilities.stamina)


def healing_rate(being: Being, *, doctor: bool) -> int:
    """Stamina lost to wounds, a day in bed."""
    return rest_rate(being) // 2 * (2 if doctor else 1)


def rest(being: B, rounds: int) -> B:
    return replace(being, body=being.body.rested(rest_rate(being) * rounds))


def rounds_to_recover(being: Being) -> int:
    return -(-being.body.winded // rest_rate(being))


def treat(referee: Referee, patient: B, helper: Being) -> B:
    whose = "their own" if helper.id == patient.id else f"{patient.short_name}'s"
    referee.note(f"{helper.subject} binds {whose} wounds. The bleeding stops.", "good")
    return replace(patient, body=replace(patient.body, bleeding=0))


def wake(referee: Referee, being: B) -> B:
    body = being.body.awakened()
    referee.note(f"{being.subject} comes round.", "good")
    if body.wounds != being.body.wounds:
        tell_of(referee, being, "had a heavy wound left untreated; it is now critical.")
    return replace(being, body=body)


def restored(envoy: Envoy, *, stamina: bool, willpower: bool) -> Envoy:
    if stamina:
        envoy = replace(envoy, body=Body(envoy.body.full, envoy.body.full))
    if willpower:
        envoy = replace(envoy, willpower=envoy.abilities.willpower, awake_for=0)
    return envoy


def first_aid(referee: Referee, party: Party) -> tuple[Party, int]:
    """Everyone who can binds wounds, two rounds a patient. Returns the seconds that it took."""
    envoys = list(party)
    rounds = 0
    while any(envoy.body.bleeding for envoy in envoys) and _helpers(envoys):
        for _ in range(TREATMENT_ROUNDS - 1):
            envoys = [bleed(referee, envoy) for envoy in envoys]
        open_wounds = [index for index, envoy in enumerate(envoys) if envoy.body.bleeding]
        open_wounds.sort(key=lambda index: not envoys[index].standing)  # they are losing blood
        for index, helper in zip(open_wounds, _helpers(envoys), strict=False):
            envoys[index] = treat(referee, envoys[index], helper)
        envoys = [bleed(referee, envoy) for envoy in envoys]
        rounds += TREATMENT_ROUNDS
    return tuple(envoys), rounds * ROUND


def _helpers(party: Sequence[Envoy]) -> list[Envoy]:
    fit = [envoy for envoy in party if envoy.standing and envoy.willpower > 0]
    return sorted(fit, key=lambda envoy: (not envoy.skill("medicine"), envoy.body.bleeding))


def night_within(start: int, end: int) -> int:
    """Seconds of darkness between two readings of the clock."""

    def up_to(moment: int) -> int:
        days, time = divmod(moment, DAY)
        return days * (DAY - DUSK + DAWN) + min(time, DAWN) + max(0, time - DUSK)

    return up_to(end) - up_to(start)


def pass_time(referee: Referee, party: Party, now: int, seconds: int, *, in_bed: bool) -> Party:
    if not seconds:
        return party
    party, _ = first_aid(referee, party)
    doctor = any(envoy.standing and envoy.skill("medicine") for envoy in party)
    return tuple(
        _spend(referee, envoy, now, seconds, in_bed=in_bed, doctor=doctor) if envoy.alive else envoy
        for envoy in party
    )


def _spend(
    referee: Referee, envoy: Envoy, now: int, seconds: int, *, in_bed: bool, doctor: bool
) -> Envoy:
    out_for = min(seconds, envoy.body.out_for)
    if in_bed or envoy.body.state == "coma":
        abed = seconds if in_bed else out_for
        for _ in range((envoy.in_bed + abed) // DAY - envoy.in_bed // DAY):
            envoy = replace(envoy, body=envoy.body.healed(healing_rate(envoy, doctor=doctor)))
        envoy = replace(envoy, in_bed=envoy.in_bed + abed)
    if not envoy.standing:
        envoy = replace(envoy, body=replace(envoy.body, out_for=envoy.body.out_for - out_for))
        if envoy.body.out_for:
            return envoy
        envoy = wake(referee, envoy)
    waking_rounds = (seconds - out_for) // ROUND
    for _ in range(waking_rounds if envoy.body.bleeding else 0):
        envoy = bleed(referee, envoy)
        if not envoy.standing:
            return envoy
    envoy = rest(envoy, waking_rounds)
    if not in_bed:
        return replace(envoy, awake_for=envoy.awake_for + seconds, slept=0, in_bed=0)
    slept = envoy.slept + night_within(now, now + seconds)
    regained = WILLPOWER_AN_HOUR * (slept // HOUR - envoy.slept // HOUR)
    willpower = min(envoy.abilities.willpower, envoy.willpower + regained)
    return replace(envoy, slept=slept, awake_for=0, willpower=willpower)
