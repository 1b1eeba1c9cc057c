"""First aid, resuscitation, and what time does for the hurt and the sick."""

from collections.abc import Iterator

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.systems.unisystem.rules import drama, hazards, injury
from gravelight.systems.unisystem.rules.beings import Being, Body, Hero
from gravelight.systems.unisystem.rules.rolls import Attempt, roll
from gravelight.systems.unisystem.rules.scene import Figure, Scene

MINUTE, HOUR, DAY = 60, 3600, 86400
CLOTTING = 10  # minutes that the dying must last with no help
LAST_CHANCE = HOUR  # for resuscitation
REST = 2 * HOUR  # clears the strain of casting


def doctoring(medic: Hero, what: str) -> Attempt:
    return medic.attempt(f"{medic.short_name} {what}", "intelligence", "doctor")


def best_medic(scene: Scene) -> Figure | None:
    awake = [each for each in scene.heroes if each.being.standing]
    return max(awake, key=lambda each: doctoring(each.hero, "").score, default=None)


def wants_first_aid(body: Body) -> bool:
    return not body.dead and (body.dying or (body.damage > 0 and not body.tended))


def first_aid_roll(medic: Figure, patient: Figure) -> Attempt:
    return doctoring(
        medic.hero, "tends the wounds" if medic is patient else f"tends {patient.name}"
    )


def first_aid(scene: Scene, medic: Figure, patient: Figure, *changes: tuple[str, int]) -> None:
    """Roll first aid. It can be tried until the dying are stable, but otherwise once an injury."""
    levels = roll(scene.referee, first_aid_roll(medic, patient).plus(*changes)).levels
    patient_name = "" if medic is patient else patient.name
    scene.mark(
        "aside",
        medic.name,
        "tends" if levels else "cannot_help",
        whom=patient_name,
        ids=() if patient_name else ("self",),
    )
    was_dying = patient.body.dying
    if levels and was_dying:
        scene.note(f"{patient.subject} is stable.", "good")
    if levels or not was_dying:
        patient.change_body(dying=False, tended=True)
    injury.heal(scene, patient, levels)
    if levels and patient.body.life > injury.MORTAL:
        wake(scene, patient)


def wake(scene: Scene, figure: Figure) -> None:
    if figure.body.out:
        figure.change_body(out=False)
        scene.note(f"{figure.subject} comes round.", "good")
        scene.mark("rise", figure.name)


def see_to_the_dying(scene: Scene) -> None:
    """Play out the dying: each minute a friend gives first aid, or else they test for Survival."""
    for _ in range(CLOTTING):
        if not (dying := [each for each in scene.heroes if each.body.dying]):
            break
        scene.new_turn(MINUTE)
        for patient in dying:
            if medic := best_medic(scene):
                first_aid(scene, medic, patient)
            if patient.body.dying:
                injury.roll_to_survive(scene, patient)
    for figure in scene.heroes:
        if figure.body.dying:
            figure.change_body(dying=False)
            scene.note(f"{figure.subject} has stopped bleeding.", "good")
    if not any(each.being.standing for each in scene.heroes):
        for figure in filter(can_come_back, scene.heroes):
            _offer_a_return(scene, figure)


def can_come_back(figure: Figure) -> bool:
    return figure.body.dead and figure.hero.drama >= drama.RETURN_NOW


def _offer_a_return(scene: Scene, figure: Figure) -> None:
    def options() -> Iterator[Option]:
        terms = drama.price(figure.hero, drama.RETURN_NOW)
        yield Option("return", drama.RETURN, explain=lambda: terms)
        later = f"{drama.RETURN_SOON} points bring {figure.name} back after the ending"
        yield Option("wait", "Not yet", explain=lambda: later)

    if scene.decide(f"{figure.subject} is dead", options, lambda: "return") == "return":
        injury.come_back(scene, figure, drama.RETURN_NOW)


def can_be_resuscitated(body: Body, now: int) -> bool:
    return body.dead and body.died_at is not None and now - body.died_at <= LAST_CHANCE


def revival(patient: Being, levels: int, now: int) -> Attempt:
    delay = (now - (patient.body.died_at or 0)) // (5 * MINUTE)
    return injury.survival(patient).plus(("resuscitation", levels), ("time dead", -delay))


def resuscitate(scene: Scene, medic: Figure, patient: Figure) -> None:
    """Try to revive someone who has just died. There is only one try."""
    levels = roll(scene.referee, doctoring(medic.hero, f"works on {patient.name}")).levels
    scene.mark("aside", medic.name, "resuscitates", whom=patient.name)
    if levels and injury.endure(scene, patient, lambda being: revival(being, levels, scene.now)):
        patient.change_body(dead=False, out=True, out_for=0, died_at=None, tended=True)
        scene.note(f"{patient.subject} is breathing again.", "good")
    else:
        patient.change_body(died_at=None)
        scene.note(f"{patient.subject} is past a doctor's help.", "bad")


def mended(body: Body, seconds: int, rate: int) -> Body:
    """Return the body after healing at `rate` Life Points a day. Burns take twice as long."""
    credit = body.mending + seconds * rate
    cuts = min(body.damage - body.burns, credit // DAY)
    credit -= cuts * DAY
    burns = min(body.burns, credit // (2 * DAY)) if cuts == body.damage - body.burns else 0
    after = injury.healed(body, cuts + burns)
    return replace(after, mending=credit - burns * 2 * DAY if after.damage else 0)


def pass_time(scene: Scene, seconds: int, *, in_care: bool = False) -> None:
    for figure in scene.heroes:
        was = figure.body
        if was.dead:
            continue
        if was.damage:
            rate = figure.hero.attributes["constitution"] if in_care else 1
            after = mended(was, seconds, rate)
            injury.heal(scene, figure, was.damage - after.damage)
            figure.change_body(mending=after.mending)
        if figure.body.out:
            figure.change_body(out_for=was.out_for + seconds)
            if figure.body.out_for >= HOUR:
                wake(scene, figure)
        hazards.run_its_course(scene, figure, seconds)
