"""An attack, from the roll to all that follows a hit."""

from gravelight.core.beats import FLOORED
from gravelight.core.frozen import replace
from gravelight.systems.unisystem.rules import hazards, injury
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.damage import Blow
from gravelight.systems.unisystem.rules.fight import attacks, beats, defences
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.unisystem.rules.gear import Score, Weapon
from gravelight.systems.unisystem.rules.rolls import SUCCESS, Attempt, Result, number, roll

ALIGHT, FLAMES = 3, 3  # the Success Levels that set a target on fire, and the Turns that it burns
SHOCK, SEDATIVE = -5, 5  # a taser's penalty, and a dart's Strength as a poison
_ENDS = {"behead": "is beheaded", "neck": "has a broken neck", "heart": "is destroyed"}


def opposed(attempt: Attempt, resistance: Attempt | None) -> Attempt:
    """Set a hero's roll against a foe's fixed total."""
    if resistance is None:
        return attempt
    return attempt.against_foe(resistance, resistance.basis.split()[0])


def contest(battle: Battle, attempt: Attempt, resistance: Attempt | None, face: int = 0) -> Result:
    """Settle an attack and return the attacker's result. Whichever of the two is a hero rolls."""
    if resistance is None or not attempt.fixed or attempt.score < SUCCESS:
        return roll(
            battle.referee, attempt if attempt.fixed else opposed(attempt, resistance), face=face
        )
    total = f" = {number(attempt.score)}" if attempt.modifiers else ""
    battle.note(f"{attempt.what} · {attempt.written()}{total}")
    battle.mark("working")
    answer = resistance.against_foe(attempt, "", defending=True)
    stopped = roll(battle.referee, answer, lambda result: answer.words[not result.levels]).levels
    return Result(0, attempt.score, 0 if stopped else attempt.levels(0))


def attack(battle: Battle, fighter: Fighter, order: Order, spent: int) -> None:
    """Play an attack. Repeats reuse its roll until one is stopped; automatic fire rolls anew.

    A hero's repeats may go to another foe: see `_next_order`.
    """
    move, target = order.move, battle[order.target]
    assert move
    lift = _leap(battle, fighter) if move.leaps else 0
    if move.leaps and not lift:
        return
    first, face = attacks.attempt(battle, fighter, order, spent), 0
    _use_up(battle, fighter, order)
    for index in range(attacks.times(fighter, order, spent)):
        if index and (onward := _next_order(battle, fighter, order)):
            fighter.why += () if target.active else ("target_down",)
            order, target = onward, battle[onward.target]
            first = attacks.attempt(battle, fighter, order, spent)
            fighter.shift(target=target.id, at=(fighter if move.is_missile else target).stance.at)
        if not target.active:
            break
        attempt, landed = attacks.follow_up(first, order, index), False
        for victim in attacks.victims(battle, fighter, move, target):
            attempt = replace(attempt, what=attacks.describe(fighter, order, victim))
            result = _exchange(battle, fighter, order, victim, attempt, face, lift)
            face, landed = result.face, landed or result.levels > 0
            if result.levels:
                _land(battle, fighter, order, victim, result.levels, lift)
            if move.bullets and victim.active:
                _react(battle, victim)
        if not landed:
            _miss(battle, fighter, order)
        if not (fighter.active and (landed or move.bullets)):
            break
        face = 0 if move.bullets else face


def _next_order(battle: Battle, fighter: Fighter, order: Order) -> Order | None:
    """Turn a hero's attack on the second foe whom they named; or, if theirs is down, the nearest.

    Unless named, an innocent is struck only by a blow that was meant for another of its kind.
    """
    target, move = battle[order.target], order.move
    assert move
    if not fighter.is_hero:
        return None
    others = sorted((e for e in battle.enemies(fighter) if e is not target), key=fighter.gap)
    named = [each for each in others if each.id == fighter.style.second]
    fair = (e for e in others if not e.foe.innocent or e.foe.kind == target.foe.kind)
    for other in named if target.active else (*named, *fair):
        onward = attacks.turned_on(order, other)
        is_in_reach = fighter.gap(other) <= attacks.reach(fighter, move, order.weapon)
        if is_in_reach and attacks.is_possible(battle, fighter, onward):
            return onward
    return None


def _leap(battle: Battle, fighter: Fighter) -> int:
    levels = roll(battle.referee, leaping(fighter)).levels
    battle.mark("working" if levels else "aside", fighter.name, "mistimes")
    if not levels:
        topple(battle, fighter)
    return levels


def leaping(fighter: Fighter) -> Attempt:
    return hazards.acrobatics(fighter.being, "leaps").plus(("hurt", fighter.body.penalty))


def _use_up(battle: Battle, fighter: Fighter, order: Order) -> None:
    move, weapon, stance = order.move, order.weapon, fighter.stance
    assert move
    if move.effect != "edge":
        fighter.shift(aim=0, feint=0)
    if weapon and move.uses == "thrown":
        fighter.shift(lost=(*stance.lost, weapon.id), in_hand="")
    elif weapon and move.uses == "prop":
        battle.fight = replace(battle.fight, thrown=(*battle.fight.thrown, weapon.id))
    elif weapon and weapon.reloads and move.effect != "edge":
        fighter.shift(unloaded=(*stance.unloaded, weapon.id))


def _exchange(
    battle: Battle,
    fighter: Fighter,
    order: Order,
    target: Fighter,
    attempt: Attempt,
    face: int,
    lift: int,
) -> Result:
    move, weapon = order.move, order.weapon
    assert move
    defence = defences.defence(target, fighter, order)
    is_a_defence = move.resisted in ("defence", "parry")
    if is_undefended := defence is None and is_a_defence:
        attempt = replace(attempt, words=("hit, with no defence", attempt.words[1]))
    result = contest(battle, attempt, defence, face)
    if not result.levels:
        how = defence.stops_as if defence and result.total >= SUCCESS else "miss"
        beats.mark_attack(battle, fighter, order, target, how)
    elif blow := _blow(fighter, order, result.levels + lift):
        fighter.why += ("undefended",) if is_undefended and target.is_hero else ()
        beats.mark_hit(battle, fighter, order, target, blow)
    else:  # a hold or the like, which has a note of its own
        battle.mark("working")
    if defence and result.total >= SUCCESS:
        target.defences += is_a_defence
        if target.style.feat == "defence":
            target.style = replace(target.style, feat="")
        if weapon and move.uses == "thrown" and not result.levels:
            _keep_if_caught(battle, target, weapon, defence)
    return result


def _blow(fighter: Fighter, order: Order, levels: int) -> Blow | None:
    return attacks.blow(fighter, order, levels, attacks.feat_on(fighter, "damage")[1])


def _keep_if_caught(battle: Battle, catcher: Fighter, weapon: Weapon, defence: Attempt) -> None:
    if defence.words[0] == defences.CAUGHT:
        kept = replace(weapon, id=f"caught-{len(catcher.stance.caught) + 1}")
        catcher.shift(caught=(*catcher.stance.caught, kept), in_hand=kept.id)
        battle.note(f"{catcher.subject} now has the {weapon.name}.", "good")


def _miss(battle: Battle, fighter: Fighter, order: Order) -> None:
    move = order.move
    assert move
    if move.leaps:
        topple(battle, fighter)
    elif move.effect == "butt" and (own := attacks.blow(fighter, order, 0)):
        injury.hurt(battle, fighter, own.base, "a head butt that missed", how="butts_nothing")


def _land(
    battle: Battle, fighter: Fighter, order: Order, target: Fighter, levels: int, lift: int
) -> None:
    move = order.move
    assert move
    if blow := _blow(fighter, order, levels + lift):
        if fighter.style.feat == "damage":
            fighter.style = replace(fighter.style, feat="")
        if not blow.points(target):
            blow.land(battle, target)
            battle.mark("working")  # the attack's own words have said so
        elif strike(battle, target, blow, way_of_dying(order)) and target.active:
            _after_effects(battle, order, target, levels)
    if target.active:
        _manoeuvre(battle, fighter, order, target, levels)
    battle.loosen_holds()


def way_of_dying(order: Order) -> str:
    """Return the words for a death by this attack that no doctor could undo, or ""."""
    manner = order.aim or order.move
    return _ENDS.get(manner.effect, "") if manner else ""


def strike(battle: Battle, target: Fighter, blow: Blow, end: str = "") -> int:
    points = blow.land(battle, target, end)
    if blow.knocks_down(target) and target.active:
        topple(battle, target)
    return points


def topple(battle: Battle, fighter: Fighter) -> None:
    if not fighter.stance.down:
        fighter.shift(down=True)
        fighter.jolted = True
        battle.note(
            f"{fighter.subject} is knocked down.", "bad" if fighter.is_hero else "good", "knockdown"
        )
        battle.mark("aside", fighter.name, FLOORED)


def _withstands(
    battle: Battle, fighter: Fighter, what: str, attribute: str, score: Score, penalty: int
) -> bool:
    attempt = fighter.being.attempt(f"{fighter.name} {what}", attribute, attribute, score=score)
    levels = roll(battle.referee, attempt.plus(("the blow", penalty))).levels
    battle.mark("working")
    return levels > 0


def _stun(battle: Battle, fighter: Fighter, how: str) -> None:
    fighter.shift(stunned=True)
    battle.aside(f"{fighter.subject} {how}, and loses an action.")


def _react(battle: Battle, fighter: Fighter) -> None:
    """Roll a fighter's reaction to automatic fire."""
    what = "faces the gunfire"
    if not (fighter.stance.stunned or _withstands(battle, fighter, what, "willpower", "brains", 0)):
        _stun(battle, fighter, "hugs the dirt")


def _after_effects(battle: Battle, order: Order, target: Fighter, levels: int) -> None:
    """Apply what follows a blow that has done harm: stuns, knockouts, poison and fire."""
    weapon, aimed = order.weapon, order.aim.effect if order.aim else ""
    effect, reels = weapon.effect if weapon else "", "tries to shake it off"
    if aimed == "stun":
        if not _withstands(battle, target, reels, "willpower", "brains", -2 * levels):
            _stun(battle, target, "doubles over")
        else:
            battle.mark("aside", target.name, "not_stunned")
    elif aimed == "knockout" or effect == "shock":
        penalty = SHOCK if effect == "shock" else -levels
        if not _withstands(battle, target, reels, "constitution", "muscle", penalty):
            injury.black_out(battle, target, why="shocked" if effect == "shock" else "knocked_out")
        elif effect == "shock":
            _stun(battle, target, "twitches")
        else:
            battle.mark("aside", target.name, "not_out")
    elif effect == "sleep" and not hazards.resists(battle, target, "drug", SEDATIVE):
        injury.black_out(battle, target, "falls asleep", why="drugged")
    if weapon and weapon.poison and not hazards.resists(battle, target, "poison", weapon.poison):
        injury.hurt(battle, target, 2 * weapon.poison, "poison")
    if weapon and weapon.kind == "fire" and levels >= ALIGHT and target.active:
        if not target.stance.burning:
            battle.note(f"{target.subject} is on fire.", "bad" if target.is_hero else "good")
        target.shift(burning=FLAMES)


def _manoeuvre(
    battle: Battle, fighter: Fighter, order: Order, target: Fighter, levels: int
) -> None:
    move = order.move
    assert move
    match move.effect:
        case "topple":
            topple(battle, target)
        case "throw":
            battle.let_go(fighter)
            topple(battle, target)
        case "arm" | "body":
            hold = "arms" if target.stance.hold else move.effect
            target.shift(held_by=fighter.id, hold=hold)
            target.jolted = True
            grip = {"arm": "by one arm", "body": "round the body", "arms": "by both arms"}[hold]
            battle.note(f"{fighter.subject} has {target.name} {grip}.", topic="hold")
            battle.mark(
                "attack",
                fighter.name,
                "seizes",
                whom=target.name,
                what=grip,
                why=fighter.take_why(),
            )
        case "choke" if target.stance.airless is None:
            if not (isinstance(target.being, Foe) and target.being.undead):
                target.shift(airless=0)
                battle.note(f"{target.subject} cannot breathe.")
        case "disarm" if weapon := target.in_hand:
            target.shift(lost=(*target.stance.lost, weapon.id), in_hand="")
            battle.note(f"{target.subject} loses the {weapon.name}.")
            battle.mark("state", fighter.name, "disarms", whom=target.name, what=weapon.name)
        case "edge":
            fighter.shift(**{"aim" if move.uses == "shot" else "feint": levels})
            battle.note(f"{fighter.subject} has +{levels} for the next attack.")
            battle.mark("aside", fighter.name, "readies", whom=target.name, ids=(move.id,))
