"""Poison."""

from gravelight.core.dice import D10
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.afflicting import afflict, relieve
from gravelight.systems.chill.rules.beings import B, Being
from gravelight.systems.chill.rules.checks import Reason, graded
from gravelight.systems.chill.rules.conditions import AILMENTS, Condition
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE

STAGES = AILMENTS["poison"]
_WORST_FIRST = (keys.FAILURE, "S", "L", "M", "H", "C")
_DEATH_IN = {keys.FAILURE: harm.ROUND, "S": MINUTE}
_ILL_FOR = {"L": DAY, "M": HOUR, "H": MINUTE}


def poisoning(being: Being) -> Condition | None:
    return next(filter(None, map(being.has, STAGES)), None)


def poison(referee: Referee, being: B, strength: int, now: int, animal: str = "") -> B:
    """Roll against a dose of poison. Of several doses, only the worst counts.

    `animal` is the entry of the one whose venom it is, if any.
    """
    attempt = being.attempt("stamina", "fights the venom")
    reason = Reason("its strength", "ailment:strength")
    degree, had = graded(referee, attempt, strength, keys.POISON, reason), poisoning(being)
    if _WORST_FIRST.index(degree) >= _WORST_FIRST.index(had.degree if had else "C"):
        return being
    being = relieve(being, *STAGES)
    wait = referee.roll(D10, f"How long {being.short_name} holds out", secret=True)
    if degree in _DEATH_IN:
        harm.tell_of(referee, being, "goes down in convulsions, and will die without help.")
        return afflict(being, "dying", by=animal, degree=degree, due=now + wait * _DEATH_IN[degree])
    return afflict(being, "poisoned", by=animal, degree=degree, due=now + wait * MINUTE)


def take_hold(referee: Referee, being: B, dose: Condition, now: int) -> B:
    lasts = referee.roll(D10, f"How long {being.short_name} is ill", secret=True)
    harm.tell_of(referee, being, "doubles up as the venom takes hold.")
    until = now + lasts * _ILL_FOR[dose.degree]
    return afflict(relieve(being, "poisoned"), "sick", by=dose.by, degree=dose.degree, until=until)


def prove_fatal(referee: Referee, being: B, dose: Condition, now: int) -> B:
    return harm.face_death(referee, relieve(being, "dying"))


def give_antidote(referee: Referee, patient: B, helper: Being) -> B:
    referee.note(f"{helper.subject} gets the antidote into {patient.short_name}.", "good")
    return relieve(patient, *STAGES)
