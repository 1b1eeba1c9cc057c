"""Applies spells, invocations and the gods' answers to the party, in a fight or out of one."""

from gravelight.core.beats import DAUNTS, Beat
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.engine.run import Run
from gravelight.systems.harn.catalog import DEITIES
from gravelight.systems.harn.rules import magic, mastery, recovery, religion
from gravelight.systems.harn.rules.almanac import WATCH
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.magic import Power
from gravelight.systems.harn.rules.mastery import Attempt, Grade
from gravelight.systems.harn.world import Light, change, region, world

CALLED = "called"  # among what is done once a day
_PENANCE = 20  # house rule: points of weariness


def ground_for(run: Run, being: Being) -> str:
    host = region(run).sacred_to
    if not being.deity:
        return "unconsecrated"
    return religion.ground(DEITIES[being.deity], DEITIES[host] if host else None)


def attempt_at(run: Run, being: Being, power: Power, points: int, *, in_a_fight: bool) -> Attempt:
    """Return the attempt to cast or invoke: as loud as can be, but with no dancing in a fight."""
    if power.is_spell:
        gesture, noise = ("arms", "uproar") if in_a_fight else ("dance", region(run).noise)
        return magic.casting(being, power, "shouted", gesture, noise)
    attempt = religion.invoking(being, power.name, power.level, ground_for(run, being))
    return attempt.plus(("piety", points))


def use(
    run: Run, being: Being, power: Power, attempt: Attempt, points: int = 0, *, on: str = ""
) -> tuple[Being, Grade]:
    """Cast or invoke, and pay for it. `on` is the name of a foe that it is aimed at."""
    if power.once_a_day and power.id not in being.today:
        being = replace(being, today=(*being.today, power.id))
    result = mastery.make(run, attempt)
    cost = magic.fatigue_of(power, result) if power.is_spell else points
    mark_power(run, being, power, "power" if mastery.succeeds(result) else "power_fails", on, cost)
    being = replace(being.after(attempt), piety=being.piety - points)
    return magic.tire(run, being, cost) if power.is_spell else being, result


def mark_power(run: Run, being: Being, power: Power, how: str, on: str = "", cost: int = 0) -> None:
    """Mark the last event as a use of a power, which is named only if one of the party knows it."""
    known = any(map(power.is_known_to, world(run).party))
    manner = "bolt" if on else "spell" if power.is_spell else "invocation"
    price = "Vigour" if power.is_spell else "piety"
    beat = Beat(
        "power" if how == "power" else "aside",
        being.short_name,
        how,
        whom=on,
        what=power.name if known else "",
        amount=cost,
        ids=(*being.kinds, *([manner] if known else [f"unknown-{manner}", "unknown-power"])),
        price=price if cost and not being.hostile else "",
        why=(DAUNTS,) if known and power.daunts and how == "prepares" else (),
    )
    run.mark_as(beat)


def apply_benefits(run: Run, power: Power, being: Being) -> Being:
    """Apply the helpful effects to a friend: healing, a ward and light."""
    if power.heals:
        before = being.body.injury
        being = recovery.heal(being, max(0, mastery.working_roll(run, power.heals, "Healing")))
        points = before - being.body.injury
        run.note(f"{being.subject} is healed of {points} IP.", "good")
        healed = Beat("gain", being.short_name, "healed", what="Health", amount=points)
        run.mark_as(replace(healed, progress=f"+{points} Health"))
    if power.wards:
        run.note(f"{being.subject} is warded: armour +{power.wards} for this watch.", "good")
        being = replace(being, ward=max(being.ward, power.wards))
    if power.shines:
        run.note(f"{power.name} lights {power.shines} feet around, for a watch.", "good")
        change(run, light=Light(power.name, power.shines, run.state.clock + WATCH))
    return being


def stakes(most: int) -> list[int]:
    """List the amounts of piety that a menu offers, the greatest first."""
    return sorted({most, most // 2, min(most, 1), 0}, reverse=True)


def in_peril(being: Being) -> bool:
    return being.alive and (not being.able or being.body.bleeders > 0)


def plea(being: Being, points: int, worth: str) -> Attempt:
    return religion.calling(being, DEITIES[being.deity], points, worth)


def may_call(being: Being) -> bool:
    return bool(being.deity) and CALLED not in being.today


def petition(referee: Referee, being: Being, points: int, worth: str) -> tuple[Being, bool]:
    """Call on a god at the player's wish, and return the caller and whether they were answered.

    The conditions and the retribution are house rules.
    """
    deity = DEITIES[being.deity]
    being, reply = religion.call(referee, being, deity, plea(being, points, worth), points)
    being = replace(being, today=(*being.today, CALLED))
    if reply == "conditions":
        referee.note(f"{deity.name} will have a price: all the piety that is left, and a vigil.")
    elif reply == "retribution":
        referee.note(f"{deity.name} is offended: all piety is lost, and strength with it.", "bad")
    if reply in ("conditions", "retribution"):
        toll = _PENANCE if reply == "retribution" else _PENANCE // 2
        being = replace(being, piety=0).with_body(weariness=being.body.weariness + toll)
    return being, reply in ("granted", "conditions")


def make_whole(referee: Referee, being: Being) -> Being:
    referee.note(f"{being.subject} is made whole.", "good")
    return recovery.make_whole(being)
