"""Bed rest, and doctors from outside the party."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import PlainValidator

from gravelight.core.grammar import counted
from gravelight.core.matching import loose
from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import DAY, HOUR, Span
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import parsed
from gravelight.systems.chill import surroundings
from gravelight.systems.chill.catalog import SKILLS
from gravelight.systems.chill.remedies import option, routine
from gravelight.systems.chill.rules import disease, poison, progression, recovery
from gravelight.systems.chill.rules.abilities import Abilities
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.steps.health import SleepStep
from gravelight.systems.chill.timekeeping import change_surroundings, is_attended, lie_in_bed
from gravelight.systems.chill.world import put, world

_USUAL_SCORE = 80
_ON_CALL = "on call"
_UNTIL_HEALED = Span(120 * DAY)  # it ends sooner, unless something keeps undoing the cure


def _outside_doctor(score: int) -> Being:
    medicine = SKILLS["medicine"]
    return Being(
        id="the doctor",
        name="The doctor",
        short_name="the doctor",
        abilities=Abilities(**dict.fromkeys(medicine.based_on, score)),
        body=Body(1, 1),
        willpower=score,
        skills=(medicine,),
    )


def _doctor_at_hand(run: Run) -> Being | None:
    if is_attended(run):
        return _outside_doctor(world(run).surroundings.doctor)
    return next((each for each in world(run).party if each.able and each.skill("medicine")), None)


def _treat_party(run: Run, doctor: Being) -> None:
    now = run.state.clock
    for envoy in (each for each in world(run).party if each.alive):
        if envoy.body.bleeding:
            envoy = recovery.treat(run, envoy, doctor)
        if poison.poisoning(envoy):
            envoy = poison.give_antidote(run, envoy, doctor)
        if disease.wants_a_doctor(envoy, now):
            envoy = disease.attend(run, envoy, doctor, now)
        put(run, recovery.wake(run, envoy) if recovery.can_be_woken(envoy) else envoy)


def _read_doctor(raw: Any) -> int | str:
    if isinstance(raw, str) and loose(raw) == loose(_ON_CALL):
        return _ON_CALL
    if isinstance(raw, bool):
        return _USUAL_SCORE if raw else 0
    if isinstance(raw, int) and 1 <= raw <= 999:
        return raw
    raise Invalid("bad-value", f"'doctor' is true, false, a Medicine score or \"{_ON_CALL}\"")


class DoctorStep(Action, keyword="doctor"):
    may_revive = True

    doctor: Annotated[int | str, PlainValidator(_read_doctor)]

    def run(self, run: Run) -> None:
        change_surroundings(run, out_of_reach=not self.doctor)
        if not self.doctor:
            change_surroundings(run, doctor_until=0)
        elif isinstance(self.doctor, int):
            run.note("A doctor takes charge. In bed, wounds will heal twice as fast.", "good")
            change_surroundings(run, doctor=self.doctor, doctor_until=run.state.clock + DAY)
            _treat_party(run, _outside_doctor(self.doctor))


def _read_stay(text: str) -> Span:
    return _UNTIL_HEALED if loose(text) == "untilhealed" else Span.parse(text)


def _mending(run: Run) -> list[Envoy]:
    doctor = _doctor_at_hand(run) is not None
    return [each for each in world(run).party if recovery.bed_would_mend(each, doctor=doctor)]


class BedRestStep(Action, keyword="bed_rest"):
    may_revive = True

    bed_rest: Annotated[Span, parsed(_read_stay)]

    def run(self, run: Run) -> Next:
        deadline, now = run.frame.progress, run.state.clock
        left = self.bed_rest.length(now) if deadline is None else deadline - now
        if self.bed_rest is _UNTIL_HEALED and not _mending(run):
            if deadline is not None:
                days = counted((self.bed_rest.seconds - left) // DAY, "day")
                run.note(f"The party is up again after {days}.")
            return None
        if doctor := _doctor_at_hand(run):
            _treat_party(run, doctor)
        # A doctor looks in daily, and whenever an illness takes a turn.
        turn = (progression.next_change(world(run).party) or now + DAY) - now
        return wait(run, self.bed_rest, lie_in_bed, at_most=min(left % DAY or DAY, max(1, turn)))

    def duration(self) -> Span:
        return Span(DAY) if self.bed_rest is _UNTIL_HEALED else self.bed_rest


ROUTINES = {
    "party:send": (
        *routine(SleepStep, sleep=Span(HOUR)),
        *routine(DoctorStep, doctor=_USUAL_SCORE),
    ),
    "party:convalesce": routine(BedRestStep, bed_rest=_UNTIL_HEALED),
}


def interludes(run: Run) -> Iterator[Option]:
    """Offer a doctor or a long rest, for what a day in bed would not put right."""
    living, doctor = [e for e in world(run).party if e.alive], _doctor_at_hand(run)
    days = max((recovery.days_to_heal(e, doctor=bool(doctor)) for e in _mending(run)), default=0)
    ill = any(poison.poisoning(e) or disease.wants_a_doctor(e, run.state.clock) for e in living)
    if doctor:
        needed = ill and is_attended(run)  # the party's own doctor has an option already
    else:
        needed = ill or (any(e.body.lost_to_wounds for e in _mending(run)) and days > 1)
    if needed and not (world(run).surroundings.out_of_reach or surroundings.is_outdoors(run)):
        detail = "an hour; treats illness, and doubles the Stamina healed in bed"
        yield option("send", "Send for a doctor", detail, advised=ill)
    if days > 1:
        yield option("convalesce", "Stay in bed until healed", f"about {days} days", advised=False)
