"""Disease."""

from gravelight.core.dice import D10, D100
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, harm, keys
from gravelight.systems.chill.rules.afflicting import afflict, relieve, with_condition
from gravelight.systems.chill.rules.beings import B, Being, Envoy, skilled
from gravelight.systems.chill.rules.body import Wound
from gravelight.systems.chill.rules.checks import Reason, general, graded
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE

_BOX: dict[str, Wound] = {keys.FAILURE: "critical", "S": "heavy"}
_CRISIS = "crisis"  # the degree of a serious fever that has taken the last of their Stamina
_TO_BED = HOUR  # that a patient has, once treated, to get there
_MILDER = {"L": "diseased", "M": "ailing", "H": "off-colour"}


def expose(referee: Referee, being: B, per_cent: int, now: int) -> B:
    if being.has("incubating") or being.has("diseased"):
        return being
    if referee.roll(D100, f"Whether {being.short_name} is infected", secret=True) > per_cent:
        return being
    days = referee.roll(D10, "Days until it shows", secret=True)
    return afflict(being, "incubating", due=now + days * DAY)


def break_out(referee: Referee, being: B, seed: Condition, now: int) -> B:
    being = relieve(being, "incubating")
    harm.tell_of(referee, being, "comes down with something.")
    severity = referee.roll(D10, "Its severity")
    referee.mark("working")
    attempt = being.attempt("stamina", "fights the illness")
    degree = graded(
        referee, attempt, severity, keys.DISEASE, Reason("its severity", "ailment:severity")
    )
    if degree in _BOX:
        body = replace(being.body.marked(_BOX[degree]), bleeding=being.body.bleeding)
        return afflict(replace(being, body=body), "diseased", degree=degree, due=now + DAY)
    if degree not in _MILDER:
        return being
    until = now + DAY * referee.roll(D10, "Days that it lasts", secret=True)
    due = now + DAY if degree == "L" else None
    return afflict(being, _MILDER[degree], degree=degree, until=until, due=due)


def run_a_day(referee: Referee, being: B, fever: Condition, now: int) -> B:
    if fever.helper:
        if not being.body.lost_to_wounds and not being.body.wounds:
            referee.note(f"{being.subject} is over the fever.", "good")
            return relieve(being, "diseased")
        if isinstance(being, Envoy) and being.in_bed >= now - (fever.mark or now) - _TO_BED:
            return with_condition(being, fever, due=now + DAY)
        harm.tell_of(referee, being, "has been up too soon, and the fever is back.")
    elif fever.degree == _CRISIS:  # it has had the minutes that it gave for treatment
        return harm.face_death(referee, relieve(being, "diseased"))
    points = referee.roll(D10, f"The fever takes Stamina from {being.short_name}")
    beats.loss(referee, being, "stamina", points, "fever")
    being = replace(being, body=being.body.drained(points, by_wound=True))
    degree = "S" if fever.degree == _CRISIS else fever.degree
    fever = replace(fever, degree=degree, count=fever.count + 1, helper="")
    being = with_condition(being, fever, due=now + DAY)
    return being if being.body.stamina else _crisis(referee, being, now)


def _crisis(referee: Referee, being: B, now: int) -> B:
    fever = being.has("diseased")
    assert fever
    if fever.degree == "L":
        being = harm.sink_into_a_coma(referee, relieve(being, "diseased"))
        whole = replace(being.body, stamina=being.body.full, lost_to_wounds=0)
        return replace(being, body=whole)
    if fever.degree == keys.FAILURE:
        return harm.face_death(referee, relieve(being, "diseased"))
    out_for = MINUTE * referee.roll(D100, f"Minutes left to {being.short_name}", secret=True)
    harm.tell_of(referee, being, "falls senseless, and will die untreated.")
    if being.body.state != "coma":
        being = replace(being, body=replace(being.body, state="unconscious", out_for=out_for))
    return with_condition(being, fever, degree=_CRISIS, due=now + out_for)


def wants_a_doctor(being: Being, now: int) -> Condition | None:
    """Return a condition that a doctor could treat now. Each can be tried once a day."""
    for kind in ("diseased", "ailing", "evil-eye"):
        found = being.has(kind)
        if found and not found.helper and (found.mark is None or now - found.mark >= DAY):
            return found
    return None


def attend(referee: Referee, patient: B, doctor: Being, now: int) -> B:
    trouble = wants_a_doctor(patient, now)
    attempt = skilled(doctor, "medicine", f"treats {patient.short_name}")
    assert trouble
    assert attempt
    if trouble.kind == "evil-eye":
        referee.note(f"{doctor.subject} cannot cure it, but stops it getting worse.", "good")
        return with_condition(patient, trouble, helper=doctor.id, due=None)
    if trouble.kind == "ailing":
        referee.note(f"{doctor.subject} knows this illness, and will halve its course.", "good")
        halfway = (now + (trouble.until or now)) // 2
        return with_condition(patient, trouble, helper=doctor.id, until=halfway)
    if not general(referee, attempt, "the fever breaks: bed until healed", "no change today"):
        return with_condition(patient, trouble, mark=now)
    return with_condition(patient, trouble, helper=doctor.id, mark=now, due=now + _TO_BED + DAY)
