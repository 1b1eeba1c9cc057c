"""What goes with an envoy from case to case. Between them, an envoy's clock reads 0."""

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted, listed
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import disease, recovery, sky
from gravelight.systems.chill.rules.afflicting import relieve, relieve_of, with_condition
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.conditions import KINDS, Condition
from gravelight.systems.chill.rules.sky import DAY, HOUR, WEEK

# The conditions that outlast a case: those that can fall due, and the rest.
PROGRESSIVE = (
    *("incubating", "diseased", "lycanthropy", "touched", "wasting", "doomed", "rising"),
    *("evil-eye", "hounded", "influenced", "keened", "entranced"),
)
LASTING = (*PROGRESSIVE, "ailing", "off-colour", "nightmares", "blind", "rapt", "scarred", "risen")

_LIFTED_BY_THE_ART = ("evil-eye", "hounded", "influenced", "keened", "blind")
_PASSING = ("diseased", "ailing", "off-colour", "nightmares", "entranced", "doomed")
_LONGEST_REST = sky.YEAR
_NOON = 12 * HOUR


def come_home(envoy: Envoy, now: int) -> Envoy:
    """Return the envoy as a case ends, after first aid, any antidote and a night's sleep."""
    envoy = relieve_of(envoy, lambda each: each.kind not in LASTING)
    body = replace(envoy.body, bleeding=0)
    if body.state == "unconscious" and recovery.can_be_woken(envoy):
        body = body.awakened()
    envoy = replace(envoy, body=body, loaded={}, spare={}, fled=False)
    envoy = replace(envoy, awake_for=0, slept=0, in_bed=0)
    if envoy.standing:
        envoy = recovery.rest(envoy, body.full)
        if not any(KINDS[each.kind].no_sleep for each in envoy.conditions):
            envoy = replace(envoy, willpower=envoy.abilities.willpower)
    if curse := envoy.has("lycanthropy"):
        envoy = with_condition(envoy, curse, due=None, mark=None)
    recent = tuple(each for each in envoy.practised if now - each.at < WEEK)
    return shifted(replace(envoy, practised=recent), -now)


def set_out(envoy: Envoy, now: int, moon: int) -> Envoy:
    """Move the envoy's conditions onto a new case's clock, with its moon and its midnight."""
    envoy = shifted(envoy, now)
    if curse := envoy.has("lycanthropy"):
        rises = now if sky.under_a_full_moon(now, moon) else sky.next_full_moonrise(now, moon)
        envoy = with_condition(envoy, curse, due=rises, mark=moon)
    if (hold := envoy.has("influenced")) and hold.haunting:
        envoy = with_condition(envoy, hold, due=now + DAY - now % DAY)
    return envoy


def shifted(envoy: Envoy, seconds: int) -> Envoy:
    """Return the envoy with every moment that they have on record made that much later."""

    def moved(moment: int | None) -> int | None:
        return None if moment is None else moment + seconds

    def rebased(each: Condition) -> Condition:
        return replace(each, until=moved(each.until), due=moved(each.due), mark=moved(each.mark))

    practised = tuple(replace(each, at=each.at + seconds) for each in envoy.practised)
    return replace(envoy, conditions=tuple(map(rebased, envoy.conditions)), practised=practised)


def complaints(envoy: Envoy) -> list[str]:
    """List what rest would mend, as far as the envoy knows."""
    if not envoy.alive or envoy.has("rapt"):
        return []
    body = envoy.body
    found = {
        "wounded": body.wounds or body.lost_to_wounds,
        body.state: not envoy.standing,
        **{KINDS[kind].label: True for kind in (*_LIFTED_BY_THE_ART, *_PASSING) if envoy.has(kind)},
        "tired": body.winded or envoy.willpower < envoy.abilities.willpower or envoy.practised,
    }
    return [complaint for complaint, holds in found.items() if holds]


def can_rest(envoy: Envoy) -> bool:
    """Whether rest would help. Someone who is wasting away has no days to spare."""
    return bool(complaints(envoy)) and not envoy.has("wasting")


def convalesce(referee: Referee, envoy: Envoy, doctor: Envoy) -> Envoy:
    """Keep the envoy in bed in S.A.V.E.'s care until well. An illness may still kill."""
    if lifted := [KINDS[kind].label for kind in _LIFTED_BY_THE_ART if envoy.has(kind)]:
        referee.note(f"One of S.A.V.E.'s adepts tends {envoy.short_name} ({listed(lifted)}).")
    now, envoy = _NOON, shifted(relieve(envoy, *_LIFTED_BY_THE_ART), _NOON)
    if (fever := envoy.has("diseased")) and fever.helper:
        envoy = with_condition(envoy, fever, mark=now)
    while can_rest(envoy) and now < _LONGEST_REST:
        if disease.wants_a_doctor(envoy, now):
            envoy = disease.attend(referee, envoy, doctor, now)
        envoy, _ = recovery.pass_time(referee, (envoy, doctor), now, DAY, in_bed=True)
        now += DAY
        envoy = replace(envoy, practised=tuple(e for e in envoy.practised if now - e.at < WEEK))
    if envoy.alive:
        days, left = counted(max(1, now // DAY), "day"), listed(complaints(envoy))
        how = f"is still {left}" if left else "is fit again"
        referee.note(f"After {days} of rest, {envoy.short_name} {how}.", "bad" if left else "good")
    return come_home(envoy, now)
