"""Treatment, rest, sleep and healing."""

from collections.abc import Sequence

from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, progression
from gravelight.systems.chill.rules.action_table import column_for
from gravelight.systems.chill.rules.afflicting import relieve
from gravelight.systems.chill.rules.beings import B, Being, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.conditions import KINDS
from gravelight.systems.chill.rules.harm import ROUND, bleed, tell_of
from gravelight.systems.chill.rules.journeys.wakefulness import seconds_until_tested, stay_awake
from gravelight.systems.chill.rules.sky import DAY, HOUR, YEAR, night_within

TREATMENT_ROUNDS = 2
WILLPOWER_AN_HOUR = 10
_LIGHT_SLEEPS = ("dozing", "napping")
_BEYOND_BED = ("evil-eye", "rapt")

Party = tuple[Envoy, ...]


def rest_rate(being: Being) -> int:
    """Return the Stamina regained in a round of rest."""
    return column_for(being.abilities.stamina)


def healing_rate(being: Being, *, doctor: bool) -> int:
    """Return how much of the Stamina lost to wounds is regained in a day in bed."""
    return rest_rate(being) // 2 * (2 if doctor else 1)


def gives_care(being: Being) -> bool:
    """Whether they are a doctor, and in a state to tend those in bed."""
    return being.conscious and being.self_possessed and bool(being.skill("medicine"))


def rest_would_help(being: Being) -> bool:
    return being.body.winded > 0 and not any(KINDS[each.kind].no_rest for each in being.conditions)


def rest(being: B, rounds: int) -> B:
    if not rest_would_help(being):
        return being
    return replace(being, body=being.body.rested(rest_rate(being) * rounds))


def rounds_to_recover(being: Being) -> int:
    return -(-being.body.winded // rest_rate(being))


def treat(referee: Referee, patient: B, helper: Being) -> B:
    whose = "their own" if helper.id == patient.id else f"{patient.short_name}'s"
    referee.note(f"{helper.subject} binds {whose} wounds. The bleeding stops.", "good")
    how = "binds_own" if helper.id == patient.id else "binds"
    beats.mark(referee, "state", helper, how, whom=patient.short_name)
    return replace(patient, body=replace(patient.body, bleeding=0))


def can_be_woken(being: Being) -> bool:
    """Whether shaking would wake them: not from a coma, a deep evil sleep or a fever's crisis."""
    if being.body.state == "unconscious":
        return not (fever := being.has("diseased")) or bool(fever.helper or being.body.stamina)
    return being.standing and any(map(being.has, _LIGHT_SLEEPS))


def wake(referee: Referee, being: B) -> B:
    referee.note(f"{being.subject} comes round.", "good")
    referee.mark("rise", being.short_name)
    if being.standing:
        return relieve(being, *_LIGHT_SLEEPS)
    body = being.body.awakened()
    if body.wounds != being.body.wounds:
        tell_of(referee, being, "had a heavy wound left untreated; it is now critical.")
    return replace(being, body=body)


def rouse(referee: Referee, being: B) -> B:
    """Wake someone from a natural sleep, as noise or pain does."""
    return wake(referee, being) if being.standing and being.has("napping") else being


def restored(envoy: Envoy, *, stamina: bool, willpower: bool) -> Envoy:
    if stamina and not envoy.has("rapt"):
        envoy = replace(envoy, body=Body(envoy.body.full, envoy.body.full))
    if willpower:
        envoy = replace(envoy, willpower=envoy.abilities.willpower, awake_for=0)
    return envoy


def first_aid(referee: Referee, party: Party) -> tuple[Party, int]:
    """Bind all wounds, at two rounds a patient. Return the party and the seconds taken."""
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


def wake_the_unconscious(referee: Referee, party: Party) -> Party:
    """Wake everyone who can be woken, if anyone is fit to do it."""
    if not _helpers(party):
        return party
    return tuple(wake(referee, e) if can_be_woken(e) else e for e in party)


def _helpers(party: Sequence[Envoy]) -> list[Envoy]:
    fit = [e for e in party if e.standing and e.self_possessed and e.willpower > 0]
    return sorted(fit, key=lambda envoy: (not envoy.skill("medicine"), envoy.body.bleeding))


def pass_time(
    referee: Referee,
    party: Party,
    now: int,
    seconds: int,
    *,
    in_bed: bool,
    attended: bool = False,
    tired_from: int | None = None,
) -> Party:
    """Pass time for the party, with its bleeding, rest, sleep and conditions.

    It stops wherever someone wakes or bleeds, so that a wait is the same however it is cut.
    `attended` is by an outside doctor. No one checks to stay awake before `tired_from`.
    """
    end, anyone_was_up = now + seconds, any(envoy.standing for envoy in party)
    while now < end:
        party, _ = first_aid(referee, party)
        if anyone_was_up and not any(envoy.standing for envoy in party):
            break  # the story must hear of this before anyone comes round
        stop = min(end, *(_next_change(envoy, now) or end for envoy in party))
        stop = min(stop, max(now, progression.next_change(party) or end))
        if tired_from is not None and tired_from <= stop:
            stop = min(stop, now + min(map(seconds_until_tested, party)))
        doctor = attended or any(map(gives_care, party))
        party = tuple(
            _spend(referee, envoy, now, stop, in_bed=in_bed, doctor=doctor) for envoy in party
        )
        party = advance_conditions(referee, party, stop, in_bed=in_bed)
        if tired_from is not None and max(tired_from, now + 1) <= stop:
            party = tuple(stay_awake(referee, envoy, stop) for envoy in party)
        party, _ = first_aid(referee, party)  # sleep may have given someone the will to help
        party = tuple(wake(referee, envoy) if _is_due_to_wake(envoy) else envoy for envoy in party)
        now = stop
    return party


def advance_conditions(referee: Referee, party: Party, now: int, *, in_bed: bool = False) -> Party:
    advanced = [progression.advance(referee, each, now, in_bed=in_bed) for each in party]
    return progression.attack_companions(referee, advanced, now)


def _next_change(envoy: Envoy, now: int) -> int | None:
    if envoy.standing:
        return now + ROUND - now % ROUND if envoy.body.bleeding else None
    return now + envoy.body.out_for if envoy.alive else None


def _is_due_to_wake(envoy: Envoy) -> bool:
    return envoy.alive and not envoy.standing and not envoy.body.out_for


def _spend(
    referee: Referee, envoy: Envoy, start: int, end: int, *, in_bed: bool, doctor: bool
) -> Envoy:
    if not envoy.alive:
        return envoy
    if in_bed or envoy.body.state == "coma" or envoy.has("napping"):
        envoy = _lie_in_bed(envoy, start, end, doctor=doctor)
    elif not envoy.conscious and envoy.standing:
        envoy = replace(envoy, awake_for=0, slept=0, in_bed=0)
    else:
        envoy = replace(envoy, awake_for=envoy.awake_for + end - start, slept=0, in_bed=0)
    if not envoy.standing:
        return replace(envoy, body=replace(envoy.body, out_for=envoy.body.out_for - (end - start)))
    rounds = end // ROUND - start // ROUND
    if rounds:  # only ever one, for someone who is bleeding
        envoy = bleed(referee, envoy)
    return rest(envoy, rounds) if envoy.standing else envoy


def _lie_in_bed(envoy: Envoy, start: int, end: int, *, doctor: bool) -> Envoy:
    body, in_bed = envoy.body, envoy.in_bed + end - start
    for _ in range(in_bed // DAY - envoy.in_bed // DAY):
        if not _too_ill_to_mend(envoy):
            body = body.healed(0 if envoy.has("ailing") else healing_rate(envoy, doctor=doctor))
    slept = envoy.slept + night_within(start, end)
    regained = WILLPOWER_AN_HOUR * (slept // HOUR - envoy.slept // HOUR)
    if any(KINDS[each.kind].no_sleep for each in envoy.conditions):
        regained = 0
    willpower = min(envoy.abilities.willpower, envoy.willpower + regained)
    return replace(envoy, body=body, willpower=willpower, in_bed=in_bed, slept=slept, awake_for=0)


def bed_would_mend(envoy: Envoy, *, doctor: bool) -> bool:
    if not envoy.alive or any(map(envoy.has, _BEYOND_BED)):
        return False
    if envoy.has("diseased"):
        return doctor or not _too_ill_to_mend(envoy)
    heals = envoy.body.lost_to_wounds and healing_rate(envoy, doctor=doctor)
    return bool(heals or envoy.body.wounds or 0 < envoy.body.out_for < YEAR)


def days_to_heal(envoy: Envoy, *, doctor: bool) -> int:
    rate = healing_rate(envoy, doctor=doctor)
    return max(len(envoy.body.wounds), -(-envoy.body.lost_to_wounds // rate) if rate else 0)


def _too_ill_to_mend(envoy: Envoy) -> bool:
    fever = envoy.has("diseased")
    return bool(fever and not fever.helper)
