"""The Art: what it costs, how often it can be tried, and what it does to people."""

from collections.abc import Iterable

from gravelight.core.dice import D10, Formula
from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.core.odds import percent
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, poison, sky
from gravelight.systems.chill.rules.abilities import Skill
from gravelight.systems.chill.rules.action_table import column_for
from gravelight.systems.chill.rules.afflicting import afflict, relieve, with_condition
from gravelight.systems.chill.rules.beings import COLD_FEET, B, Being, Envoy, Practice
from gravelight.systems.chill.rules.checks import Attempt, general, nonzero, odds_of_passing
from gravelight.systems.chill.rules.conditions import KINDS, Condition
from gravelight.systems.chill.rules.fear import lose_willpower, roll_willpower_loss
from gravelight.systems.chill.rules.sky import DAY, MINUTE

SENDING, EMPATHY, DREAM = "telepathic-sending", "telepathic-empathy", "prescient-dream"
STAMINA, WILLPOWER, FEAT = "restore-stamina", "restore-willpower", "feat-of-strength"
PERCEPTION, SHIELD, SPHERE = "raise-perception", "mental-shield", "sphere-of-protection"
RESTORATIONS = (STAMINA, WILLPOWER)
COSTLY = (DREAM, FEAT, SPHERE)
MOST_WORDS = 7
_COST = Formula(2, 10)
_THE_ART = Skill("art", "The Art", ())  # what raises or lowers an ability leaves the Art alone


@frozen
class Limit:
    times: int
    days: int = 1
    each_subject: bool = False


LIMITS = {
    SENDING: Limit(2, each_subject=True),
    EMPATHY: Limit(1, each_subject=True),
    DREAM: Limit(1, days=7),
    STAMINA: Limit(1, each_subject=True),
    WILLPOWER: Limit(1, each_subject=True),
    PERCEPTION: Limit(2),
    SHIELD: Limit(2),
}


def may_try(user: Envoy, party: Iterable[Being], id: str, subject: str, now: int) -> bool:
    """Whether the daily limit allows it. A patient gets one restoration a day, from anyone."""
    if not user.discipline(id) or (id in RESTORATIONS and subject == user.id):
        return False
    limit = LIMITS.get(id)
    return limit is None or limit.times > sum(
        each.discipline == id
        and now // DAY - each.at // DAY < limit.days
        and (each.subject == subject or not limit.each_subject)
        for envoy in (party if id in RESTORATIONS else [user])
        for each in (envoy.practised if isinstance(envoy, Envoy) else ())
    )


def most_to_spend(user: Envoy, id: str) -> int:
    return max(0, min(5 * column_for(user.body.stamina), user.willpower, 100 - chance(user, id)))


def chance(user: Envoy, id: str, spent: int = 0) -> int:
    return attempt(user, id, spent).score


def odds_and_cost(user: Envoy, id: str) -> str:
    odds = percent(odds_of_passing(chance(user, id)))
    if id == DREAM:
        return f"{odds}; costs {_COST} Willpower, and the night restores none"
    return f"{odds}; costs {_COST} Willpower" if id in COSTLY else odds


def attempt(user: Envoy, id: str, spent: int) -> Attempt:
    skill = user.discipline(id)
    assert skill
    score = user.score(_THE_ART, skill.score(user.shape.abilities))
    changes, what = nonzero(Modifier("Willpower", spent), *score.modifiers), "uses the Art"
    return Attempt(user.id, f"{user.subject} {what}", skill.name, score.base, changes, id == DREAM)


def spend(referee: Referee, user: Envoy, points: int) -> Envoy:
    if points:
        referee.note(f"{user.subject} spends {points} Willpower.")
        beats.loss(referee, user, "willpower", points, "spends")
    return lose_willpower(referee, user, points)


def practise(
    referee: Referee, user: Envoy, id: str, subject: str, spent: int, now: int
) -> tuple[Envoy, bool]:
    """Pay the cost and roll, once `spent` is paid. A failed restoration may be tried again."""
    if id in COSTLY:
        user = roll_willpower_loss(referee, user, _COST, "spends")
    tried = attempt(user, id, spent)
    worked = general(referee, tried)
    how = "art_unseen" if tried.secret else "art" if worked else "art_fails"
    referee.mark("power", user.short_name, how, what=tried.against, ids=(id,))
    if id in LIMITS and (worked or id not in RESTORATIONS):
        recent = (each for each in user.practised if now - each.at < sky.WEEK)
        user = replace(user, practised=(*recent, Practice(id, subject, now)))
    if id == DREAM:
        user = afflict(user, "dreaming", until=sky.next_dawn(now))
    return user, worked


def would_restore(patient: Being, id: str) -> bool:
    if not patient.alive or patient.traits.nature == "unknown":
        return False
    if id == WILLPOWER:
        drained = patient.willpower < patient.abilities.willpower
        return patient.traits.nature == "human" and bool(drained or patient.has("influenced"))
    return patient.body.stamina < patient.body.full or needs_restoring(patient)


def needs_restoring(patient: Being) -> bool:
    return bool(poison.poisoning(patient) or patient.has("evil-eye") or patient.has("blind"))


def restore(referee: Referee, patient: B, restorer: Envoy, id: str, now: int) -> B:
    if id == STAMINA:
        return _restore_stamina(referee, patient)
    points = referee.roll(D10, f"{patient.subject} regains Willpower")
    willpower = min(patient.abilities.willpower, patient.willpower + points)
    patient = replace(patient, willpower=willpower)
    if hold := patient.has("influenced"):
        follows_on = hold.helper == restorer.id and (hold.mark or 0) // DAY == now // DAY - 1
        days = hold.count + 1 if follows_on else 1
        hold = replace(hold, helper=restorer.id, mark=now, count=days)
        return _toward_a_cure(referee, patient, hold, 3)
    return patient


def _restore_stamina(referee: Referee, patient: B) -> B:
    body = patient.body
    points = referee.roll(D10, f"{patient.subject} regains Stamina")
    points = min(points, body.full - body.stamina)
    lost = max(0, body.lost_to_wounds - points)
    body = replace(body, stamina=body.stamina + points, lost_to_wounds=lost, bleeding=0)
    if body.state == "unconscious":
        referee.note(f"{patient.subject} comes round.", "good")
        referee.mark("rise", patient.short_name)
        body = replace(body, state="awake", out_for=0)
    patient = replace(patient, body=body)
    for kind in filter(patient.has, (*poison.STAGES, "evil-eye")):
        patient = _cured(referee, patient, kind)
    if blind := patient.has("blind"):
        return _toward_a_cure(referee, patient, replace(blind, count=blind.count + 1), 2)
    return patient


def _toward_a_cure(referee: Referee, patient: B, condition: Condition, needed: int) -> B:
    if condition.count >= needed:
        return _cured(referee, patient, condition.kind)
    referee.note(f"That is {condition.count} of the {needed} that a cure takes.")
    return with_condition(patient, condition)


def _cured(referee: Referee, being: B, kind: str) -> B:
    referee.note(f"{being.subject} is free of it: {KINDS[kind].label}.", "good")
    return relieve(being, kind)


def feelings_of(being: Being) -> str:
    if being.traits.mindless:
        return "There is no feeling there at all. It is like laying a hand on a wall."
    return being.traits.feels or "Malice, steady and deep."


def ask_what_to_spend(referee: Referee, user: Envoy, id: str, *more: Option) -> str:
    """Ask how much Willpower to spend, if any can be. Return points, or an id from `more`."""
    most = most_to_spend(user, id)
    if not most:
        return "0"

    def option(points: int) -> Option:
        odds = percent(odds_of_passing(chance(user, id, points)))
        warning = ", and cold feet" if user.willpower - points < COLD_FEET <= user.willpower else ""
        warning += "; tonight's sleep will not restore it" if points and id == DREAM else ""
        label = f"Spend {points} Willpower" if points else "Spend nothing"
        return Option(str(points), label, explain=lambda: odds + warning, sensible=not points)

    options = (*map(option, (*range(0, most, 5), most)), *more)
    text = f"{user.subject} can spend Willpower ({user.willpower}) on it"
    return referee.ask(lambda: OptionPrompt(text, options, lambda: "0"))


def raise_perception(being: B, now: int) -> B:
    return afflict(being, "keen-eyed", until=now + MINUTE)


def subjections(being: Being) -> list[Condition]:
    return [each for each in being.conditions if KINDS[each.kind].way == "subjection"]


def shield(referee: Referee, being: B, now: int, *, touched: bool) -> B:
    """Apply Mental Shield. It suspends Hound and Influence; a Willpower check ends the rest."""
    if being.traits.nature == "animal":
        return _cured(referee, being, "influenced") if being.has("influenced") else being
    loose = [each.kind for each in subjections(being) if each.kind not in ("hounded", "influenced")]
    attempt = being.attempt("willpower", "struggles free")
    if loose and general(referee, attempt, "throws it off", "it is only held at bay"):
        being = relieve(being, *loose)
    if touched and (hound := being.has("hounded")):
        if hound.mark is not None and now - hound.mark <= DAY:
            being = _cured(referee, being, "hounded")
        else:
            referee.note(f"Far off, something feels its hold on {being.short_name} shake.")
            due = min(hound.due, now + 2 * DAY) if hound.due else None
            being = with_condition(being, hound, mark=now, due=due)
    return afflict(being, "shielded", until=now + MINUTE)


def may_strain_to_see(being: Being, now: int) -> bool:
    blind = being.has("blind")
    waited = blind and (blind.mark is None or now - blind.mark >= MINUTE)
    return bool(waited) and being.abilities.luck > 0


def strain_to_see(referee: Referee, being: B, now: int) -> B:
    """Spend a point of Luck on a Luck check to end blindness."""
    blind, abilities = being.has("blind"), being.abilities
    assert blind
    sees = general(referee, being.attempt("luck", "strains to see"), "sight returns", "darkness")
    being = replace(being, abilities=replace(abilities, luck=abilities.luck - 1))
    return relieve(being, "blind") if sees else with_condition(being, blind, mark=now)
