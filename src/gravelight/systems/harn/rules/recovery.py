"""Coming round, shock, first aid, rest and healing."""

from collections.abc import Mapping

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.almanac import MINUTE
from gravelight.systems.harn.rules.anatomy import part_name
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.body import Wound
from gravelight.systems.harn.rules.injury import die, exceeds
from gravelight.systems.harn.rules.mastery import Attempt, Grade, succeeds, working_test

FIRST_SHOCK_RATE, RECOVERED = 5, 6
SHOCK_HOURS, HEALING_HOURS = 16, 5 * 24
HERB_BONUS = 20  # house rule
_SHOCK_CHANGES: Mapping[Grade, int] = {"CS": 2, "MS": 1, "MF": -1, "CF": -2}
_HEALED: Mapping[Grade, int] = {"CS": 4, "MS": 2, "MF": 0, "CF": -1}  # house rule


def try_to_wake(referee: Referee, being: Being) -> Being:
    """Make one turn's try at waking, in a fight."""
    body, endurance = being.body, being.endurance
    if body.blood > endurance or 3 + body.index > endurance:
        return being
    if exceeds(referee, being, "waking", 3, body.index, "Endurance", endurance):
        return being
    return come_round(referee, being)


def come_round(referee: Referee, being: Being) -> Being:
    """Wake someone. One roll gives both the fatigue that it costs and the test for shock."""
    purpose = f"{being.subject} comes round, fatigue against Endurance {being.endurance}"
    fatigue = referee.roll(Formula(3, 6, plus=being.body.index), purpose, topic="coming-round")
    is_shocked = fatigue > being.endurance and not being.body.shock
    how = "wakes_in_shock" if is_shocked else "comes_round"
    if being.hostile:
        referee.mark("rise", being.short_name, how)
    else:
        referee.mark("rise", being.short_name, how, amount=fatigue, price="Vigour")
    being = being.with_body(state="awake", fatigue=being.body.fatigue + fatigue)
    if not is_shocked:
        return being
    referee.note(
        f"{being.subject} is in shock: grey, cold, and fit only to walk or rest.",
        being.harm_tone,
        "shock",
    )
    referee.mark("working")
    return being.with_body(shock=FIRST_SHOCK_RATE, shock_hours=0)


def rest(being: Being, seconds: int, *, after: int = 0) -> Being:
    """Shed a sixth of Endurance in fatigue a minute. `after` is the seconds rested already."""
    start, end = (being.endurance * each // (6 * MINUTE) for each in (after, after + seconds))
    regained = end - start
    return being.with_body(fatigue=max(0, being.body.fatigue - regained))


def seconds_to_rest(being: Being) -> int:
    return -(-6 * being.body.fatigue // being.endurance) * MINUTE


def first_aid(healer: Being, patient: Being) -> Attempt:
    whose = "their own" if healer.id == patient.id else f"{patient.short_name}'s"
    return healer.using("physician", f"binds {whose} wound", physical=False)


def staunch(referee: Referee, attempt: Attempt, patient: Being) -> Being:
    """Try to stop bleeding. House rule: a success closes one wound."""
    if not succeeds(working_test(referee, attempt)):
        referee.mark("goal", attempt.name, "still_bleeds", whom=patient.short_name)
        return patient
    wounds = list(patient.body.wounds)
    at = next(at for at, each in enumerate(wounds) if each.bleeding)
    wounds[at] = replace(wounds[at], bleeding=False)
    patient = patient.with_body(wounds=tuple(wounds))
    more = "One wound is closed, but another still bleeds."
    referee.note(more if patient.body.bleeders else "The bleeding stops.", "good")
    how = "slows_bleeding" if patient.body.bleeders else "stops_bleeding"
    referee.mark("goal", attempt.name, how, whom=patient.short_name)
    return patient


def wants_tending(wound: Wound) -> bool:
    return wound.points > 0 and not (wound.tended or wound.seen_today)


def tend(referee: Referee, attempt: Attempt, patient: Being) -> Being:
    """Try to dress wounds. House rule: one test a day covers all of a patient's wounds."""
    done = succeeds(working_test(referee, attempt))
    if done:
        referee.note(f"{patient.subject}'s wounds are cleaned and dressed.", "good")
    referee.mark("trial", patient.short_name, "tended" if done else "untended", what="tending")
    seen = (replace(e, tended=e.tended or done, seen_today=True) for e in patient.body.wounds)
    return patient.with_body(wounds=tuple(seen))


def healing_attempt(being: Being, doing: str, rate: int) -> Attempt:
    against, base = f"Endurance ×{rate} =", being.endurance * rate
    return being.attempt(doing, against, base, physical=False, topic=f"healing:{rate}")


def convalesce(referee: Referee, being: Being, hours: int) -> Being:
    """Let shock and wounds run their course for some hours, no more than a watch."""
    if being.body.shock:
        being = _in_shock(referee, being.with_body(shock_hours=being.body.shock_hours + hours))
    if not (being.alive and being.body.wounds):
        return being
    aged = [_mend(referee, being, replace(e, hours=e.hours + hours)) for e in being.body.wounds]
    return being.with_body(wounds=tuple(each for each in aged if each.points or each.severed))


def _in_shock(referee: Referee, being: Being) -> Being:
    if being.body.shock_hours < SHOCK_HOURS:
        return being
    result = working_test(referee, healing_attempt(being, "fights off shock", being.body.shock))
    rate = being.body.shock + _SHOCK_CHANGES[result]
    if rate <= 0:
        return die(referee, being, "dies of shock")
    if rate >= RECOVERED:
        referee.note(f"{being.subject} is out of shock.", "good")
        return being.with_body(shock=0, shock_hours=0)
    trend = "rallies" if succeeds(result) else "sinks"
    referee.note(f"{being.subject} {trend}, to healing rate {rate}: 6 is recovery, and 0 death.")
    return being.with_body(shock=rate, shock_hours=0)


def _mend(referee: Referee, being: Being, wound: Wound) -> Wound:
    """Test a wound's healing. House rule: every five days, at Endurance ×4, or ×5 if tended."""
    if wound.hours < HEALING_HOURS or not wound.points:
        return wound
    part = part_name(wound.location, wound.side)
    result = working_test(
        referee, healing_attempt(being, f"heals ({part})", 5 if wound.tended else 4)
    )
    points = max(0, wound.points - _HEALED[result])
    if points != wound.points:
        news = f"is at {points} IP" if points else "has healed"
        referee.note(f"{being.subject}'s {part} {news}.", "good" if succeeds(result) else "bad")
    return replace(wound, points=points, hours=0)


def heal(being: Being, points: int) -> Being:
    """Heal by magic or miracle: stop all bleeding, then take points from the worst wounds."""
    wounds = [replace(each, bleeding=False) for each in being.body.wounds]
    for at in sorted(range(len(wounds)), key=lambda at: -wounds[at].points):
        taken = min(points, wounds[at].points)
        wounds[at], points = replace(wounds[at], points=wounds[at].points - taken), points - taken
    return being.with_body(wounds=tuple(each for each in wounds if each.points or each.severed))


def make_whole(being: Being) -> Being:
    """Cure wounds, blood loss, shock and fatigue. A lost limb and weariness remain."""
    healed = heal(being, being.body.injury)
    return healed.with_body(state="awake", blood=0, shock=0, shock_hours=0, fatigue=0)
