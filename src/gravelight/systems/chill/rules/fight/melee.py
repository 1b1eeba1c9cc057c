"""Hand-to-hand attacks."""

from typing import Literal

from gravelight.core.beats import Kind
from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.abilities import UNSKILLED_MELEE
from gravelight.systems.chill.rules.action_table import LAST_COLUMN, Cell, column_for, read
from gravelight.systems.chill.rules.body import WOUNDS, Wound
from gravelight.systems.chill.rules.checks import Attempt, Reason, nonzero
from gravelight.systems.chill.rules.fight import holds, wards
from gravelight.systems.chill.rules.fight.acts import attacks_left
from gravelight.systems.chill.rules.fight.arena import is_behind, toward
from gravelight.systems.chill.rules.fight.attack_beats import mark_attack
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.blows import Blow, land
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.routing import watches_behind
from gravelight.systems.chill.rules.harm import WOUND_OF

UNARMED_SKILLS = ("martial-arts", "boxing", "wrestling")
_FLURRY = ("martial-arts", "boxing")  # one more attack for each rank
CHARGE_FEET = 25
# Three people can reach a person, and six a horse; four small things count as one person.
_ROOM_AROUND = {"small": 12, "man": 12, "large": 24}
_ROOM_TAKEN = {"small": 1, "man": 4, "large": 4}


@frozen
class AttackForm:
    """A way of attacking."""

    name: str
    score: int
    attacks: int = 1
    armed: bool = False
    skill: str = ""
    long: bool = False


def form_of(fighter: Fighter) -> AttackForm:
    being, order = fighter.being, fighter.plan
    traits = being.traits
    weapon = fighter.weapon(order.weapon)
    melee = weapon.melee if weapon else None
    if traits.attack is not None:
        armed = traits.armed or melee is not None
        blows = max(0, traits.attacks - len(order.ways))
        blows = min(1, blows) if order.called == "strangle" else blows  # that takes both hands
        return AttackForm(traits.attack_name, traits.attack, blows, armed)
    skill = being.skill(melee.skill if melee else order.style)
    armed, long = melee is not None, bool(melee and melee.long)
    if skill is None or (melee and skill.ranks < melee.least_ranks):
        return AttackForm("Unskilled Melee", being.abilities.unskilled_melee, 1, armed, "", long)
    attacks = 1 + skill.ranks if skill.id in _FLURRY else 1
    return AttackForm(skill.name, skill.score(being.abilities), attacks, armed, skill.id, long)


def unseen(defender: Fighter) -> list[Modifier]:
    visibility = defender.being.traits.visibility
    if visibility == "invisible" and not (defender.stance.sensed or defender.weapons):
        return [Modifier("invisible", -40)]
    return [] if visibility == "visible" else [Modifier("partly invisible", -10)]


def modifiers(battle: Battle, attacker: Fighter, defender: Fighter) -> tuple[Modifier, ...]:
    found = []
    if attacker.getting_up:
        found.append(Modifier("getting up", -20))
    elif attacker.stance.prone:
        found.append(Modifier("on the ground", -40))
    if hold := attacker.stance.held:
        found.append(Modifier("held", holds.STRUGGLE[hold.grip]))
    outrun = (
        defender.fleeing and battle.first == defender.side and defender.travel > attacker.travel
    )
    charges = attacker.travel >= CHARGE_FEET and not attacker.being.traits.mindless
    if charges and form_of(attacker).long:
        found.append(Modifier("charging", 0 if outrun else 20))
    elif not attacker.began_beside(defender) and defender.pace is None:
        found.append(Modifier("closing", -20))
    caught_running = defender.fleeing and battle.first == attacker.side
    turned_tail = caught_running and attacker.began_beside(defender)
    if turned_tail or _at_its_back(battle, attacker, defender):
        found.append(Modifier("from behind", 20))
    if caught_running:
        found.append(Modifier("target fleeing", 10))
    return nonzero(*found, *unseen(defender))


def _at_its_back(battle: Battle, attacker: Fighter, defender: Fighter) -> bool:
    """Whether it strikes from behind. With the initiative, a defender turns to a lone foe."""
    if not is_behind(defender.square, defender.stance.facing, attacker.square):
        return False
    beset = sum(battle.goes_for(other, defender) and other.beside(defender) for other in battle) > 1
    slow = battle.first == attacker.side or _defenceless(defender)
    return (slow or beset) and not watches_behind(defender)


def _defenceless(defender: Fighter) -> bool:
    if defender.being.under("petrified") or defender.being.under("timeless"):
        return True
    return defender.stance.panicked or defender.stance.dazed not in (None, "stunned")


def defence(attacker: Fighter, defender: Fighter) -> tuple[int, Reason]:
    """Return the defender's column, and where it comes from."""
    if defender.being.traits.flutters:
        return LAST_COLUMN, Reason("in flight", "in-flight")
    if _defenceless(defender):
        state = defender.stance.dazed or ("panicking" if defender.stance.panicked else "frozen")
        return 1, Reason(state, f"defenceless:{state}")
    being, form, limbs = defender.being, form_of(defender), defender.being.abilities
    parries = defender.plan.act == "strike" and form.skill and not attacker.being.traits.chilling
    name, score = UNSKILLED_MELEE.name, being.unskilled_melee
    if parries or not (limbs.strength and limbs.agility):  # it has only its attack to go by
        name, score = form.name, being.score(UNSKILLED_MELEE, form.score)
    return column_for(score.now), Reason.of_score(name, score.now, score.changes)


def attempt(battle: Battle, attacker: Fighter, defender: Fighter) -> Attempt:
    form, what = form_of(attacker), f"{attacker.being.subject} attacks {defender.name}"
    changes = attacker.being.score(UNSKILLED_MELEE, form.score).modifiers
    changes += modifiers(battle, attacker, defender)
    return Attempt(attacker.id, what, form.name, form.score, changes, hostile=attacker.hostile)


def has_room(attacker: Fighter, defender: Fighter, others: list[Fighter]) -> bool:
    taken = sum(_ROOM_TAKEN[each.being.traits.size] for each in {attacker, *others})
    return taken <= _ROOM_AROUND[defender.being.traits.size]


def strike(battle: Battle, attacker: Fighter) -> None:
    """Make all its attacks. Once its target is down or thrown clear, turn to any in reach."""
    if attacker.stance.held and battle.first != attacker.side:
        battle.tell(attacker, "is held too fast to strike.", "aside")
        return
    defender = battle.target_of(attacker)
    if hold := attacker.stance.held:
        defender = battle.fighters[hold.by]
    elif defender and defender.active and not attacker.beside(defender):
        kind: Kind = "move" if attacker.hostile else "aside"  # a player is owed the reason
        how = "closes" if attacker.hostile else ""
        battle.tell(attacker, f"cannot reach {defender.name}.", kind, how, defender.name)
        return
    blows = attacks_left(battle, attacker, form_of(attacker).attacks - attacker.shots)
    for number in range(blows if attacker.being.traits.strikes else 0):
        worth_a_blow = defender and (defender.active or (defender.was_down and not number))
        if not (defender and worth_a_blow and attacker.beside(defender)):
            defender = next(iter(battle.enemies(attacker)), None)
        if not (defender and attacker.can_act and attacker.beside(defender)):
            return
        if not has_room(attacker, defender, defender.attackers):
            battle.tell(attacker, f"cannot get at {defender.name} for the crowd.", "aside")
            return
        if wards.is_kept_off(battle, attacker, defender):
            return
        _attack(battle, attacker, defender, last=number == blows - 1)


def _capped_meaning(meaning: str, cell: Cell, worst: Wound | Literal["none"]) -> str:
    """Reword a result so that it promises no wound worse than the attacker can give."""
    if worst == "none":
        return "a touch"
    too_grave = WOUNDS.index(WOUND_OF[cell.degree]) > WOUNDS.index(worst)
    wound = "a scratch" if worst == "scratch" else f"a {worst} wound"
    return f"{wound} at worst" if too_grave else meaning


def _attack(battle: Battle, attacker: Fighter, defender: Fighter, *, last: bool) -> None:
    """Make one attack. Of a creature's several, the `last` is its bite."""
    form, traits = form_of(attacker), attacker.being.traits
    called = "" if attacker.stance.held else attacker.plan.called
    defender.attacked = defender.disrupted = defender.touched = attacker.touched = True
    battle.notice(attacker, "attack")
    defender.attackers.append(attacker)
    if attacker.square != defender.square:
        attacker.stance = replace(attacker.stance, facing=toward(attacker.square, defender.square))
    if defender.at_mercy or (traits.lurks and defender.stance.dazed == "surprised"):
        battle.tell(attacker, f"strikes {defender.name}, and cannot miss.")
        cell: Cell | None = Cell("C")
    else:
        swing = attempt(battle, attacker, defender)
        roll = swing.roll(battle.referee)
        column, reason = defence(attacker, defender)
        key = keys.ARMED if form.armed else keys.UNARMED
        check = swing.report_attack(roll, column, key, reason, called)
        cell = read(swing.score, roll, column)
        if cell and form.armed and traits.worst_wound != "critical":
            check = replace(check, meaning=_capped_meaning(check.meaning, cell, traits.worst_wound))
        battle.referee.tell(check)
    weapon = attacker.weapon(attacker.plan.weapon)
    mark_attack(battle.referee, attacker, defender, "hit" if cell else "miss", weapon)
    if cell:
        made_of = weapon.made_of if weapon else ()
        bite = last and bool(traits.poison or traits.disease or traits.passes_on)
        blow = Blow(attacker, form.armed, called, form.skill, made_of=made_of, bite=bite)
        land(battle, blow, defender, cell)
