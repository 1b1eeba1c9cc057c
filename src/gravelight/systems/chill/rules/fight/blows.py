"""What a hit does."""

from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.body import WOUNDS, Wound
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.fight import holds
from gravelight.systems.chill.rules.fight.battle import Battle, Fighter
from gravelight.systems.chill.rules.fight.movement import knock_back
from gravelight.systems.chill.rules.table import Cell


@frozen
class Blow:
    attacker: Fighter
    armed: bool
    called: str = ""
    skill: str = ""
    bullet: bool = False  # a single one: shot from a shotgun finds no weak spot
    special: str = ""


def land(battle: Battle, blow: Blow, defender: Fighter, cell: Cell) -> None:
    traits = defender.being.traits
    if traits.incorporeal:
        _pass_through(battle, defender)
        return
    holds.release(battle, defender)
    called = blow.called if cell.degree == "C" else ""
    in_weak_spot = blow.bullet and called == traits.weak_spot
    if in_weak_spot and isinstance(defender.being, Creature):
        battle.fight = replace(
            battle.fight, found_out=(*battle.fight.found_out, defender.being.kind)
        )
    if in_weak_spot or blow.special in traits.slain_by:
        defender.being = harm.die(battle.referee, defender.being)
    elif not _called_shot(battle, blow, defender, called):
        _damage(battle, blow, defender, cell)
    if defender.active and (cell.knockdown or called == "leg"):
        _knock_down(battle, blow, defender)
    if defender.active and not blow.armed:
        holds.take(battle, blow.attacker, defender, cell.degree, called, blow.skill == "wrestling")
    if defender.active and cell.degree == "C" and blow.attacker.being.traits.chilling:
        _chill(battle, defender)
    holds.settle(battle)


def _pass_through(battle: Battle, defender: Fighter) -> None:
    being = defender.being
    battle.referee.note(being.traits.says.get("unharmed") or f"{being.subject} is not harmed.")
    if isinstance(being, Creature) and being.kind not in battle.fight.harmless:
        battle.fight = replace(battle.fight, harmless=(*battle.fight.harmless, being.kind))


def _damage(battle: Battle, blow: Blow, defender: Fighter, cell: Cell) -> None:
    if blow.armed:
        worst = blow.attacker.being.traits.worst_wound
        _wound(battle, blow, defender, min(harm.WOUND_OF[cell.degree], worst, key=WOUNDS.index))
    else:
        defender.being = harm.unarmed_blow(battle.referee, defender.being, cell.degree)


def _wound(battle: Battle, blow: Blow, defender: Fighter, kind: Wound) -> None:
    defender.being = harm.wound(battle.referee, defender.being, kind, special=blow.special)


def _called_shot(battle: Battle, blow: Blow, defender: Fighter, called: str) -> bool:
    """True if its effect takes the place of the usual damage."""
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
        return False
    return True


def _knock_down(battle: Battle, blow: Blow, defender: Fighter) -> None:
    attacker, being = blow.attacker, defender.being
    stood_at = defender.square
    knock_back(battle, defender, attacker.square)
    battle.tell(defender, "is knocked down.")
    if blow.skill == "wrestling":
        attacker.stance = replace(attacker.stance, prone=True)
        holds.follow(attacker, defender, stood_at)
    if blow.skill == "boxing":
        attempt = being.attempt("stamina", "fights off a knockout", hostile=defender.hostile)
        if not general(battle.referee, attempt, "stays conscious", "knocked out"):
            defender.being = harm.knock_out(battle.referee, being)
    if blow.armed and defender.active and defender.weapon(defender.stance.in_hand):
        attempt = being.attempt("dexterity", "keeps a grip", hostile=defender.hostile)
        if not general(battle.referee, attempt):
            drop_weapon(battle, defender)


def drop_weapon(battle: Battle, fighter: Fighter) -> None:
    if weapon := fighter.weapon(fighter.stance.in_hand):
        lying = {**fighter.stance.lying, weapon.id: fighter.square}
        fighter.stance = replace(fighter.stance, in_hand="", lying=lying)
        battle.tell(fighter, f"drops the {weapon.name}.")


def _chill(battle: Battle, defender: Fighter) -> None:
    """It costs the victim's next turn: this round's if that is still to come."""
    defender.chilled = battle.first == defender.side
    defender.stopped = True
    harm.tell_of(battle.referee, defender.being, "is chilled to the bone, and can only gasp.")
