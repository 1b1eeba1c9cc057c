"""What a hit does."""

from gravelight.core.beats import DISARMED, Beat
from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules import beats, curses, harm
from gravelight.systems.chill.rules.action_table import Cell
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.body import WOUNDS, Wound
from gravelight.systems.chill.rules.fight import creature_effects, holds
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.movement import knock_back
from gravelight.systems.chill.rules.weapons import with_article


@frozen
class Blow:
    attacker: Fighter
    armed: bool
    called: str = ""
    skill: str = ""
    bullet: bool = False  # a single one: shot from a shotgun finds no weak spot
    special: str = ""  # the kind of ammunition, if it is out of the ordinary
    made_of: tuple[str, ...] = ()
    bodily: bool = True  # struck with the attacker's own body, or from its hand
    bite: bool = False


def land(battle: Battle, blow: Blow, defender: Fighter, cell: Cell) -> None:
    traits = defender.being.traits
    if traits.incorporeal:
        _pass_through(battle, defender)
        return
    if blow.bodily and (hated := defender.holding(blow.attacker.being.traits.hates)):
        battle.referee.mark("working")  # the blow is not for whoever holds it
        battle.tell(blow.attacker, f"smashes {with_article(hated[0].name)}.")
        battle.notice(blow.attacker, "hates")
        defender.use_up(hated[0])
        return
    if not traits.steadfast:
        holds.release(battle, defender)
    stamina, defender.disrupted = defender.being.body.stamina, True
    called = blow.called if cell.degree == "C" and not traits.steadfast else ""
    in_weak_spot = blow.bullet and called == traits.weak_spot
    if in_weak_spot and isinstance(defender.being, Creature):
        battle.fight = replace(
            battle.fight, found_out=(*battle.fight.found_out, defender.being.kind)
        )
    if in_weak_spot or blow.special in traits.slain_by or traits.frail:
        battle.notice(
            defender, "weak_spot" if in_weak_spot else "frail" if traits.frail else "slain_by"
        )
        why = f"in the {called}" if in_weak_spot else f"{blow.special} bullet"
        if not traits.frail:  # the player is to know what did it
            battle.referee.mark_also(Beat("harm", defender.name, what=why))
        defender.being = harm.die(battle.referee, defender.being)
    elif not _called_shot(battle, blow, defender, called):
        _damage(battle, blow, defender, cell)
    defender.hurt |= defender.being.body.stamina < stamina
    if traits.teases:
        defender.stance = replace(defender.stance, provoked=True)
    if traits.comes_apart and defender.in_room and _cuts_clean(blow, cell, called):
        creature_effects.sever(battle, defender, stamina)
    if blow.bite:
        _bite(battle, blow.attacker, defender)
    movable = defender.active and not traits.steadfast and not defender.being.under("halted")
    if movable and (cell.knockdown or called == "leg") and not _is_a_mere_touch(blow):
        _knock_down(battle, blow, defender)
    if defender.active and not blow.armed and not traits.steadfast:
        holds.take(battle, blow.attacker, defender, cell.degree, called, blow.skill == "wrestling")
    if (
        defender.active
        and cell.degree == "C"
        and blow.bodily
        and blow.attacker.being.traits.chilling
    ):
        battle.notice(blow.attacker, "chilling")
        _chill(battle, defender)
    creature_effects.after_falling(battle, defender)
    holds.settle(battle)


def _is_a_mere_touch(blow: Blow) -> bool:
    return blow.bodily and blow.attacker.being.traits.worst_wound == "none"


def _cuts_clean(blow: Blow, cell: Cell, called: str) -> bool:
    return "blade" in blow.made_of and (called == "arm" or cell == Cell("C", knockdown=True))


def _bite(battle: Battle, biter: Fighter, victim: Fighter) -> None:
    traits, moon = biter.being.traits, battle.context.moon
    victim.being = curses.bite(battle.referee, victim.being, biter.being, battle.now, moon)
    if traits.poison:
        battle.notice(biter, "poison")
    biter.sated |= traits.passes_on == "wasting"


def _pass_through(battle: Battle, defender: Fighter) -> None:
    battle.notice(defender, "incorporeal")
    being = defender.being
    battle.referee.note(being.traits.says.get("unharmed") or f"{being.subject} is not harmed.")
    battle.referee.mark_as(Beat("state", defender.name, what="unharmed", why=("bodiless",)))
    if isinstance(being, Creature) and being.kind not in battle.fight.harmless:
        battle.fight = replace(battle.fight, harmless=(*battle.fight.harmless, being.kind))


def _damage(battle: Battle, blow: Blow, defender: Fighter, cell: Cell) -> None:
    if blow.armed:
        worst = blow.attacker.being.traits.worst_wound if blow.bodily else "critical"
        if worst != "none":
            _wound(battle, blow, defender, min(harm.WOUND_OF[cell.degree], worst, key=WOUNDS.index))
    else:
        defender.being = harm.unarmed_blow(battle.referee, defender.being, cell.degree)


def _wound(battle: Battle, blow: Blow, defender: Fighter, kind: Wound) -> None:
    made_of, traits = (blow.special, *blow.made_of), defender.being.traits
    defender.being = harm.wound(battle.referee, defender.being, kind, made_of=made_of)
    if traits.woundless:
        takes = any(each in made_of for each in traits.wounded_by)
        if not (takes or battle.knows(defender, "woundless")):
            battle.referee.mark_also(
                Beat("harm", defender.name, what="but such foes take no wounds")
            )
        battle.notice(defender, "wounded_by" if takes else "woundless")


def _called_shot(battle: Battle, blow: Blow, defender: Fighter, called: str) -> bool:
    """Apply a called shot. Return whether it takes the place of the usual damage."""
    if called in WOUNDS:
        _wound(battle, blow, defender, called)
    elif called == "leg":
        _wound(battle, blow, defender, "medium")
    elif called == "knockout":
        defender.being = harm.knock_out(battle.referee, defender.being)
    elif called == "disarm":
        drop_weapon(battle, defender)
        _wound(battle, blow, defender, "scratch")
    else:
        if called in ("head", "heart"):
            battle.tell(defender, f"is hit in the {called}.")
            beats.injury(battle.referee, defender.being, f"in the {called}")
        return False
    return True


def _knock_down(battle: Battle, blow: Blow, defender: Fighter) -> None:
    attacker, being = blow.attacker, defender.being
    stood_at = defender.square
    knock_back(battle, defender, attacker.square)
    battle.tell(defender, "is knocked down.")
    beats.injury(battle.referee, being, "knocked down")
    if blow.skill == "wrestling":
        attacker.stance = replace(attacker.stance, prone=True)
        holds.follow(attacker, defender, stood_at)
    if blow.skill == "boxing":
        attempt = being.attempt("stamina", "fights off a knockout", hostile=defender.hostile)
        if not beats.unremarked(battle.referee, attempt, "stays conscious", "knocked out"):
            defender.being = harm.knock_out(battle.referee, being)
    if blow.armed and defender.active and defender.weapon(defender.stance.in_hand):
        attempt = being.attempt("dexterity", "keeps a grip", hostile=defender.hostile)
        if not beats.unremarked(battle.referee, attempt):
            drop_weapon(battle, defender)


def drop_weapon(battle: Battle, fighter: Fighter) -> None:
    if weapon := fighter.weapon(fighter.stance.in_hand):
        lying = {**fighter.stance.lying, weapon.id: fighter.square}
        fighter.stance = replace(fighter.stance, in_hand="", lying=lying)
        battle.tell(fighter, f"drops {with_article(weapon.name)}.", "state", DISARMED)


def _chill(battle: Battle, defender: Fighter) -> None:
    """Cost the victim their next turn, which is this round's if that is still to come."""
    defender.chilled = battle.first == defender.side
    defender.stopped = True
    harm.tell_of(battle.referee, defender.being, "is chilled to the bone, and can only gasp.")
    beats.mark(battle.referee, "aside", defender.being)
