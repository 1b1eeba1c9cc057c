"""What a creature's bite, touch or sight does to its victim, then and later."""

from gravelight.core.dice import D10, Formula
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, disease, harm, hazards, poison, sky
from gravelight.systems.chill.rules.afflicting import afflict, relieve, with_condition
from gravelight.systems.chill.rules.beings import B, Being, Creature
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE, WEEK
from gravelight.systems.chill.rules.traits import Shape

_TWO_DICE = Formula(2, 10)


def entry_of(being: Being) -> str:
    return being.entry if isinstance(being, Creature) else being.id


def bite(referee: Referee, victim: B, biter: Being, now: int, moon: int) -> B:
    """Pass on the poison, disease or curse that comes with a creature's bite or touch."""
    traits = biter.traits
    if not victim.alive or victim.traits.nature == "unknown":
        return victim
    if traits.poison or traits.disease or traits.passes_on == "lycanthropy":
        harm.tell_of(referee, victim, "has been bitten.")
        referee.mark("state", victim.short_name, "bitten")
    if traits.poison:
        animal = entry_of(biter) if traits.nature == "animal" else ""
        victim = poison.poison(referee, victim, traits.poison, now, animal)
    if traits.disease:
        victim = disease.expose(referee, victim, traits.disease, now)
    if victim.traits.nature != "human":
        return victim
    if traits.passes_on == "lycanthropy" and not victim.has("lycanthropy"):
        beast = Shape("beast", biter.name, replace(biter.abilities, dexterity=0), traits)
        due = sky.next_full_moonrise(now, moon)
        victim = afflict(victim, "lycanthropy", by=entry_of(biter), due=due, mark=moon, shape=beast)
    if traits.passes_on == "wasting" and not (victim.has("touched") or victim.has("wasting")):
        harm.tell_of(referee, victim, "feels a brush like wet cobweb, and nothing more.")
        hours = referee.roll(_TWO_DICE, "Hours until the wasting", secret=True)
        victim = afflict(victim, "touched", by=entry_of(biter), due=now + hours * HOUR)
    return victim


def moonrise(referee: Referee, being: B, curse: Condition, now: int) -> B:
    being = with_condition(being, curse, due=sky.next_full_moonrise(now, curse.mark or 0))
    if being.body.state == "coma":
        return being
    minutes = referee.roll(D10, "Minutes that the change takes", secret=True)
    harm.tell_of(referee, being, "sees the moon, and drops screaming. The bones are moving.")
    return afflict(
        being, "changing", due=now + minutes * MINUTE, mark=curse.mark, shape=curse.shape
    )


def become_a_beast(referee: Referee, being: B, change: Condition, now: int) -> B:
    harm.tell_of(referee, being, "gets up on four legs.")
    return with_condition(
        relieve(being, "changing"), change, kind="wolf-form", due=now, until=sky.next_dawn(now)
    )


def check_self_control(referee: Referee, being: B, beast: Condition, now: int) -> B:
    """Roll a werewolf's hourly check to hold back. On a failure it rages, and rolls no more."""
    if holds_back(referee, being):
        return with_condition(being, beast, due=now + HOUR)
    return afflict(with_condition(being, beast, due=None), "raging", mark=beast.mark)


def holds_back(referee: Referee, being: Being) -> bool:
    attempt = being.attempt("willpower", "smells friends")
    return general(referee, attempt, "holds the beast back", "the beast wins")


def begin_to_waste(referee: Referee, being: B, touch: Condition, now: int) -> B:
    harm.tell_of(referee, being, "has grown oddly thin.")
    return afflict(relieve(being, "touched"), "wasting", by=touch.by, due=now)


def waste(referee: Referee, being: B, wasting: Condition, now: int) -> B:
    """Take a day's Stamina off their maximum, so that nothing restores it."""
    body = being.body
    points = min(body.full, referee.roll(D10, f"{being.subject} wastes away"))
    beats.loss(referee, being, "stamina", points, "wastes")
    full = body.full - points
    stamina = min(full, max(body.stamina - points, min(1, body.stamina)))
    lost = min(body.lost_to_wounds, full - stamina)
    being = replace(being, body=replace(body, full=full, stamina=stamina, lost_to_wounds=lost))
    being = with_condition(being, wasting, count=wasting.count + points, due=now + DAY)
    if full:
        return being
    referee.note(f"Somewhere a grave opens, and {being.short_name}'s double climbs out.", "bad")
    return afflict(relieve(harm.die(referee, being), "wasting"), "risen", by=wasting.by)


def drink_blood(referee: Referee, victim: B, drinker: Being, now: int) -> B:
    """Drain the victim, with a critical wound that the drinker closes so it does not bleed."""
    body = victim.body
    harm.tell_of(referee, victim, "has two small punctures in the throat.")
    beats.trial(referee, victim, "fed_on")
    victim = replace(victim, body=replace(body.marked("critical"), bleeding=body.bleeding))
    minutes = referee.roll(D10, "Minutes that it drinks")
    beats.injury(referee, victim, "critical wound")
    points = harm.roll_stamina_loss(referee, victim, Formula(minutes, 10))
    victim = harm.lose_stamina(referee, victim, points, by_wound=True)
    if victim.alive:
        return victim
    weeks = referee.roll(D10, f"Weeks that {victim.short_name} lies quiet", secret=True)
    return afflict(victim, "rising", by=entry_of(drinker), due=now + weeks * WEEK)


def rise(referee: Referee, being: B, rising: Condition, now: int) -> B:
    referee.note(f"Word comes that {being.short_name}'s grave is empty.", "bad")
    return afflict(relieve(being, "rising"), "risen", by=rising.by)


def foretell(referee: Referee, being: B, omen: Being, now: int) -> B:
    harm.tell_of(referee, being, "alone can see it, and knows the face: it is their own.")
    if being.has("doomed"):
        return being
    hours = referee.roll(_TWO_DICE, "Hours until the omen falls due", secret=True)
    return afflict(being, "doomed", by=entry_of(omen), due=now + hours * HOUR)


def fulfil_omen(referee: Referee, being: B, omen: Condition, now: int) -> B:
    referee.note(f"There is a crack overhead, and only {being.short_name} is under it.", "bad")
    return hazards.catastrophe(referee, relieve(being, "doomed"), "What was foretold")
