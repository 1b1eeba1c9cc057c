"""From a strike to a wound, and the kill, amputation and shock rolls that follow it."""

from gravelight.core.beats import Beat
from gravelight.core.dice import D100, Formula
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.anatomy import GRIEVOUS, Aim, Location, locate, part_name
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.body import Wound
from gravelight.systems.harn.rules.gear import Aspect
from gravelight.systems.harn.rules.mastery import working_roll

SQUEEZE = "squeeze"  # the id of its words


@frozen
class Attack:
    """Who attacks whom with what, as the story view names them. `ids` may have words for it."""

    who: str
    whom: str
    what: str
    ids: tuple[str, ...]
    is_a_foes: bool = False
    why: tuple[str, ...] = ()  # as in `Beat`

    def because(self, *why: str) -> "Attack":
        """Return the attack with further reasons. Empty ones are passed over."""
        return replace(self, why=(*self.why, *filter(None, why)))

    def told_as(self, id: str) -> "Attack":
        """Return the attack with words that come before its creature's and its weapon's."""
        return replace(self, ids=(id, *self.ids))

    def mark(self, referee: Referee, how: str, *ids: str) -> None:
        """Have the last event stand for this attack, and how it went."""
        beat = Beat("attack", self.who, how, self.whom, self.what, ids=self.ids + ids)
        referee.mark_as(replace(beat, is_a_foes=self.is_a_foes, why=self.why))


@frozen
class Blow:
    dice: int
    aspect: Aspect
    plus: int = 0
    aim: Aim = "body"
    at: tuple[Location, str] | None = None  # in place of a roll
    by: Attack | None = None


def exceeds(
    referee: Referee, being: Being, kind: str, dice: int, plus: int, name: str, limit: int
) -> bool:
    """Roll six-sided dice, and return whether they exceed `limit`. It skips a roll that cannot."""
    if 6 * dice + plus <= limit:
        return False
    purpose = f"{being.subject}, {kind} roll against {name} {limit}"
    return working_roll(referee, Formula(dice, 6, plus=plus), purpose, kind) > limit


def strike(referee: Referee, victim: Being, blow: Blow) -> tuple[Being, Wound | None]:
    dice = Formula(blow.dice, 6, plus=blow.plus)
    impact = working_roll(referee, dice, f"Impact, {blow.aspect}", "impact")
    location, side = blow.at or locate(
        blow.aim, working_roll(referee, D100, "Location", "location")
    )
    armour = victim.protection(location.name, blow.aspect)
    part = part_name(location.name, side, beast="beast" in victim.traits)
    if impact <= armour:
        referee.note(f"Armour {armour} on the {part} stops it: {victim.short_name} is unhurt.")
        _mark_harmless(referee, victim, blow, armour)
        return victim, None
    if blow.by:
        why = tuple("helpless" if e == "undefended" and not victim.able else e for e in blow.by.why)
        replace(blow.by, why=why).mark(referee, "hit")
    points = impact - armour
    level = location.level(points)
    bleeds = level >= GRIEVOUS and "bloodless" not in victim.traits
    wound = Wound(location.name, side, blow.aspect, level, points, bleeds)
    through = f" through armour {armour}" if armour else ""
    referee.note(
        f"{victim.subject} takes a {wound.kind} to the {part}{through}: "
        f"{points} IP, level {level}{', bleeding' if bleeds else ''}.",
        victim.harm_tone,
    )
    _mark_wound(referee, victim, wound, part, blow)
    victim = _roll_consequences(referee, with_wound(victim, wound), location, part)
    return victim, victim.body.wounds[-1]


def _mark_harmless(referee: Referee, victim: Being, blow: Blow, armour: int) -> None:
    stopped_by = "own-hide" if any(not each.covers for each in victim.armour) else "worn-armour"
    if blow.by:  # how well it was struck no longer matters
        why = tuple(each for each in blow.by.why if each.startswith("extra_"))
        replace(blow.by, why=why).mark(referee, "harmless", stopped_by if armour else "")
    else:
        referee.mark("aside", victim.short_name, "unhurt")


def _mark_wound(referee: Referee, victim: Being, wound: Wound, part: str, blow: Blow) -> None:
    """Mark the note of a wound. Only the party's bad ones are placed, to keep a round short."""
    is_heavy = wound.level > 1 and not victim.hostile
    what = f"{wound.kind} to the {part}" if is_heavy else wound.kind
    if blow.by and SQUEEZE in blow.by.ids:
        what = f"{part} {'crushed' if wound.level > 1 else 'bruised'} as by a {wound.kind}"
    bleeding = ", bleeding" if wound.bleeding else ""
    harm = Beat("harm", victim.short_name, what=what + bleeding, is_heavy=is_heavy)
    referee.mark_also(replace(harm, level=wound.level))


def with_wound(being: Being, wound: Wound) -> Being:
    return being.with_body(wounds=(*being.body.wounds, wound))


def _roll_consequences(referee: Referee, victim: Being, location: Location, part: str) -> Being:
    """Make the newest wound's kill, amputation and shock rolls.

    House rule: they come in that order, and the wound's level is the number of dice.
    """
    *older, wound = victim.body.wounds
    level, grave = wound.level, False
    if location.may_kill(wound.points):
        if exceeds(referee, victim, "kill", level, 0, "Endurance", victim.endurance):
            return die(referee, victim)
        grave = True
    cuts_deep = level >= GRIEVOUS and location.severs and wound.aspect == "edge"
    girth = victim.weight // 10
    if cuts_deep and exceeds(referee, victim, "amputation", level, 0, "weight ÷ 10 =", girth):
        victim, grave = victim.with_body(wounds=(*older, replace(wound, severed=True))), True
        referee.note(f"The blow severs the {part}.", victim.harm_tone)
        referee.mark("state", victim.short_name, "severed", what=part)
        if location.name == "neck":
            return die(referee, victim)
    elif wound.cripples and location.limb:
        limb = "leg" if "beast" in victim.traits else location.limb
        referee.note(f"That {limb} is useless.")
        referee.mark("state", victim.short_name, "crippled", what=f"{wound.side} {limb}")
    return shock_roll(referee, victim, level + grave)


def shock_roll(referee: Referee, being: Being, dice: int) -> Being:
    index, endurance = being.body.index, being.endurance
    if not being.standing:
        return being
    if not exceeds(referee, being, "shock", dice, index, "Endurance", endurance):
        return being
    if "bloodless" in being.traits:
        return die(referee, being)
    referee.note(f"{being.subject} falls unconscious.", being.harm_tone)
    referee.mark("fall", being.short_name, "falls", ids=being.kinds)
    return being.with_body(state="unconscious")


def die(referee: Referee, being: Being, how: str = "") -> Being:
    end = "is destroyed" if "bloodless" in being.traits else "is dead"
    referee.note(f"{being.subject} {how or end}.", being.harm_tone)
    if not how:
        referee.mark("fall", being.short_name, "dies", ids=being.kinds)
    wounds = tuple(replace(each, bleeding=False) for each in being.body.wounds)
    return being.with_body(state="dead", wounds=wounds, shock=0)


def minor_injury(referee: Referee, being: Being, location: str, side: str, how: str) -> Being:
    """Inflict the tables' M1. House rule: it is 1d4 injury points."""
    points = working_roll(referee, Formula(1, 4), "Minor injury")
    referee.note(f"{being.subject} {how}: {points} IP.", being.harm_tone)
    referee.mark("harm", being.short_name, what=f"wrenched {side} {location}")
    return with_wound(being, Wound(location, side, "blunt", 1, points))


def bleed(referee: Referee, being: Being) -> Being:
    """Bleed for one turn of ten seconds. House rule: a point for each open wound."""
    blood = being.body.blood + being.body.bleeders
    being = being.with_body(blood=blood)
    if blood > 2 * being.endurance:
        return die(referee, being, "has bled to death")
    if blood > being.endurance and being.standing:
        referee.note(f"{being.subject} faints from loss of blood.", being.harm_tone)
        referee.mark("fall", being.short_name, "faints")
        return being.with_body(state="unconscious")
    return being
