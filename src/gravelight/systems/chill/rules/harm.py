"""Damage, bleeding, unconsciousness and death."""

from collections.abc import Collection

from gravelight.core.dice import D10, D100, Formula
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.action_table import DEGREES, Degree
from gravelight.systems.chill.rules.beings import B, Being, Envoy
from gravelight.systems.chill.rules.body import WOUNDS, Wound
from gravelight.systems.chill.rules.sky import DAY

ROUND = 5  # seconds

WOUND_OF: dict[Degree, Wound] = dict(zip(DEGREES, WOUNDS, strict=True))
_DAMAGE: dict[Wound, Formula] = {
    "scratch": Formula(1, 10, divisor=5),  # 1 on a roll of up to 5, else 2
    "light": Formula(1, 10, times=2),
    "medium": Formula(2, 10, times=2),
    "heavy": Formula(3, 10, times=2),
    "critical": Formula(3, 10, times=2),
}
_BOX_WHEN_UNARMED: dict[Degree, Wound] = {"H": "scratch", "C": "light"}
_BLEEDING = Formula(1, 10, times=2)


def roll_stamina_loss(referee: Referee, being: Being, dice: Formula) -> int:
    """Roll and tell a loss of Stamina. The caller takes it off."""
    points = referee.roll(dice, f"{being.subject} loses Stamina", topic="stamina")
    beats.loss(referee, being, "stamina", points)
    return points


def unarmed_blow(referee: Referee, being: B, degree: Degree) -> B:
    points = roll_stamina_loss(referee, being, _DAMAGE[WOUND_OF[degree]])
    if degree in _BOX_WHEN_UNARMED and not being.traits.woundless:
        being = _mark(referee, being, _BOX_WHEN_UNARMED[degree])
    return lose_stamina(referee, being, points)


def wound(
    referee: Referee, being: B, kind: Wound, *, made_of: Collection[str] = (), bleeds: bool = True
) -> B:
    points = roll_stamina_loss(referee, being, _DAMAGE[kind])
    takes = not being.traits.woundless or any(each in made_of for each in being.traits.wounded_by)
    if takes:
        being = _mark(referee, being, kind, bleeds=bleeds)
    return lose_stamina(referee, being, points, by_wound=takes)


def _mark(referee: Referee, being: B, kind: Wound, *, bleeds: bool = True) -> B:
    body, box = being.body.marked(kind), being.body.box_for(kind)
    body = body if bleeds else replace(body, bleeding=being.body.bleeding)
    if box:
        name = "a scratch" if box == "scratch" else f"a {box} wound"
        why = "" if box == kind else f" (the {kind} boxes are full)"
        blood = ", and is bleeding" if body.bleeding > being.body.bleeding else ""
        tell_of(referee, being, f"takes {name}{why}{blood}.", "wound")
        what = name.removeprefix("a ") + (", bleeding" if blood else "")
        beats.injury(referee, being, what, is_heavy=box not in ("scratch", "light"))
    elif body.bleeding > being.body.bleeding:
        tell_of(referee, being, "is bleeding from a fresh wound.")
        beats.injury(referee, being, "fresh wound")
    return replace(being, body=body)


def lose_stamina(referee: Referee, being: B, points: int, *, by_wound: bool = False) -> B:
    being = replace(being, body=being.body.drained(points, by_wound=by_wound))
    if being.body.stamina > 0 or being.body.state in ("dead", "coma"):
        return being
    if "critical" in being.body.wounds and not being.traits.vanishes:
        return face_death(referee, being)
    return _collapse(referee, being) if being.standing else being


def knock_out(referee: Referee, being: B) -> B:
    return lose_stamina(referee, being, being.body.stamina)


def _collapse(referee: Referee, being: B) -> B:
    if being.traits.regenerates or being.traits.vanishes:
        out_for = DAY  # its own nature decides, before that
    elif rises := being.traits.rises:
        out_for = ROUND * referee.roll(rises, f"Rounds that {being.short_name} lies", secret=True)
    else:
        out_for = 60 * referee.roll(D100, f"Minutes that {being.short_name} is out", secret=True)
    referee.note(being.traits.says.get("falls") or f"{being.subject} falls senseless.")
    beats.fall(referee, being, "falls", being.traits.says.get("falls"))
    return replace(being, body=replace(being.body, state="unconscious", out_for=out_for))


def face_death(referee: Referee, being: B) -> B:
    attempt = being.attempt("luck", "faces death")
    if isinstance(being, Envoy) and beats.unremarked(referee, attempt, "a coma", "death"):
        return sink_into_a_coma(referee, replace(being, body=replace(being.body, stamina=0)))
    return die(referee, being)


def sink_into_a_coma(referee: Referee, being: B) -> B:
    days = referee.roll(D10, f"Days that {being.short_name} lies in a coma", secret=True)
    tell_of(referee, being, "lives, but sinks into a coma.")
    beats.fall(referee, being, "coma")
    return replace(being, body=replace(being.body, state="coma", out_for=days * DAY, bleeding=0))


def die(referee: Referee, being: B) -> B:
    fate = "is destroyed." if being.traits.nature == "unknown" else "is dead."
    if told := being.traits.says.get("destroyed"):
        referee.note(told, "good")
    else:
        tell_of(referee, being, fate)
    beats.fall(referee, being, "dies", told)
    return make_dead(being)


def make_dead(being: B) -> B:
    return replace(being, body=replace(being.body, stamina=0, state="dead", bleeding=0, out_for=0))


def bleed(referee: Referee, being: B) -> B:
    """Take a round's Stamina for each open wound."""
    for _ in range(being.body.bleeding):
        if being.standing:
            points = referee.roll(_BLEEDING, f"{being.subject} bleeds", topic="bleeding")
            beats.loss(referee, being, "stamina", points, "bleeds")
            being = lose_stamina(referee, being, points, by_wound=True)
    return being


def tell_of(referee: Referee, being: Being, what: str, topic: str | None = None) -> None:
    referee.note(f"{being.subject} {what}", "bad" if isinstance(being, Envoy) else "plain", topic)
