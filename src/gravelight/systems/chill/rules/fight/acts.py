"""All that can be done in a round besides attacking and moving."""

from gravelight.core.beats import ALSO, Beat
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats, harm, lasting_evil, poison, recovery
from gravelight.systems.chill.rules.beings import ranks_in
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.fear import is_surprised
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight import movement
from gravelight.systems.chill.rules.fight.arena import SQUARE_FEET, feet
from gravelight.systems.chill.rules.fight.battle import Battle, Goal
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import GoalReached
from gravelight.systems.chill.rules.weapons import (
    Weapon,
    loaded,
    reloaded,
    special_left,
    unloaded,
    with_article,
    with_loaded,
    with_spare,
)

SENSE_FEET = 30


def work_at_goal(battle: Battle, fighter: Fighter) -> None:
    fight, goal = battle.fight, battle.goals[fighter.plan.target]
    if any(feat.goal == goal.id for feat in fight.feats) or not is_at(battle, fighter, goal):
        return
    work = fight.work.get(goal.id, 0) + 1
    battle.fight = replace(fight, work={**fight.work, goal.id: work})
    if work < goal.rounds:
        battle.tell(fighter, f"works on: {goal.text} ({work} of {goal.rounds} rounds).")
        mark_goal(battle, fighter, "tries", goal.id, goal.text, f"{work} of {goal.rounds}")
    elif (attempt := goal.attempt(fighter.being)) is None or beats.unremarked(
        battle.referee, attempt
    ):
        achieve(battle, fighter, goal)
    else:
        mark_goal(battle, fighter, "fails", goal.id, goal.text)


def mark_goal(
    battle: Battle, fighter: Fighter, how: str, id: str, text: str, progress: str = ""
) -> None:
    """Mark a try at a goal or a rite. Its text is an order, which the words put after "to"."""
    if how != "succeeds" and id in battle.tried:
        beat = Beat("trial", fighter.name, how + ALSO, what=id, progress=progress)
    else:
        what = text[:1].lower() + text[1:].rstrip(".!")
        beat = Beat("goal", fighter.name, how, what=what, ids=(id,), progress=progress)
    battle.referee.mark_as(beat)
    battle.tried.add(id)


def is_at(battle: Battle, fighter: Fighter, goal: Goal) -> bool:
    places = battle.arena.thing(goal.thing) or [fighter.square]
    return any(feet(fighter.square, place) <= SQUARE_FEET for place in places)


def achieve(battle: Battle, fighter: Fighter, goal: Goal) -> None:
    fight = battle.fight
    battle.referee.note(f"{fighter.being.subject} succeeds: {goal.text}.", "good")
    mark_goal(battle, fighter, "succeeds", goal.id, goal.text)
    setting = (*fight.setting, goal.brings) if goal.brings else fight.setting
    battle.fight = replace(
        fight, feats=(*fight.feats, GoalReached(goal.id, fighter.id)), setting=setting
    )


def attacks_left(battle: Battle, fighter: Fighter, usual: int) -> int:
    """Count this round's attacks, after Time Stop.

    It cuts several attacks to one every round or two, and one to one every two or three.
    """
    slowed = fighter.being.under("slowed")
    if slowed is None or not usual:
        return usual
    period, rounds = slowed.count - (usual > 1), (battle.now - (slowed.mark or 0)) // harm.ROUND
    return int((rounds + 1) % period == 0)


def acts_despite_slowing(battle: Battle, fighter: Fighter) -> bool:
    if attacks_left(battle, fighter, 1):
        return True
    battle.tell(fighter, "is wading through time like honey.", "aside")
    return False


def dose(battle: Battle, helper: Fighter) -> None:
    patient = battle.target_of(helper)
    if patient and helper.beside(patient) and poison.poisoning(patient.being):
        patient.being = poison.give_antidote(battle.referee, patient.being, helper.being)


def tend(battle: Battle, helper: Fighter) -> None:
    """Bind a patient's wounds, which takes two rounds at their side; or wake them, in one."""
    patient = battle.target_of(helper)
    if patient is None or not helper.beside(patient):
        helper.stopped = True
    elif helper.plan.act == "wake":
        if recovery.can_be_woken(patient.being):
            patient.being = recovery.wake(battle.referee, patient.being)
    elif helper.rounds_on_order % recovery.TREATMENT_ROUNDS:
        whom = "" if patient is helper else patient.name
        battle.tell(helper, "starts to bind the wounds.", "aside", "starts_binding", whom)
    elif patient.being.body.bleeding:
        patient.being = recovery.treat(battle.referee, patient.being, helper.being)
        if patient is not helper:
            check_for_sacrifice(battle, helper)


def check_for_sacrifice(battle: Battle, fighter: Fighter) -> None:
    """Destroy the fighter's haunter, if they are saving a friend while under attack."""
    hold = fighter.being.has("influenced")
    killers = [each for each in battle if battle.goes_for(each, fighter) and each.hostile]
    if hold and hold.haunting and killers:
        battle.fight = replace(battle.fight, exorcised=(*battle.fight.exorcised, hold.by))
        fighter.being = lasting_evil.expel_haunter(battle.referee, fighter.being)


def drag(battle: Battle, fighter: Fighter) -> None:
    """Walk toward the way out, with a helpless friend in tow."""
    friend = battle.target_of(fighter)
    if not (friend and friend.helpless and fighter.fleeing and fighter.beside(friend)):
        movement.move(battle, fighter)
        return
    battle.tell(fighter, f"drags {friend.name}.")
    movement.move(battle, fighter)
    check_for_sacrifice(battle, fighter)
    friend.stance = replace(friend.stance, square=fighter.stance.square, gone=not fighter.in_room)


def reload(battle: Battle, fighter: Fighter) -> None:
    """Spend a round reloading. If the order has a target, that is special ammunition to load."""
    weapon = fighter.weapon(fighter.plan.weapon)
    if weapon is None or weapon.missile is None:
        return
    rounds = weapon.missile.reload_rounds(ranks_in(fighter.being, weapon.missile.skill))
    if fighter.rounds_on_order % rounds:
        battle.tell(
            fighter, f"is reloading ({fighter.rounds_on_order} of {rounds} rounds).", "aside"
        )
        return
    if fighter.stance.special.get(weapon.id, "") != fighter.plan.target:
        unload(fighter, weapon)
    at_a_time = weapon.missile.reloads_at_a_time
    special = next((each for each in fighter.kit.special if each.id == fighter.plan.target), None)
    if special is None:
        fighter.being = reloaded(fighter.being, weapon, at_a_time)
    else:
        inside, left = loaded(fighter.being, weapon), special_left(fighter.being, special)
        shots = min(weapon.missile.magazine - inside, left, at_a_time or left)
        fighter.being = with_spare(fighter.being, special.id, left - shots)
        fighter.being = with_loaded(fighter.being, weapon, inside + shots)
        in_weapons = {**fighter.stance.special, weapon.id: special.id}
        fighter.stance = replace(fighter.stance, special=in_weapons)
    load = f"{loaded(fighter.being, weapon)}{f' {special.kind}' if special else ''}"
    battle.tell(fighter, f"reloads {with_article(weapon.name)}: {load} loaded.", "aside")


def unload(fighter: Fighter, weapon: Weapon) -> None:
    """Empty the weapon, and put its shots back among those that they came from."""
    in_weapons = dict(fighter.stance.special)
    id = in_weapons.pop(weapon.id, None)
    fighter.stance = replace(fighter.stance, special=in_weapons)
    special = next((each for each in fighter.kit.special if each.id == id), None)
    if special is None:
        fighter.being = unloaded(fighter.being, weapon)
    else:
        left = special_left(fighter.being, special) + loaded(fighter.being, weapon)
        fighter.being = with_loaded(with_spare(fighter.being, special.id, left), weapon, 0)


def pick_up(battle: Battle, fighter: Fighter) -> None:
    lying, key = dict(fighter.stance.lying), fighter.plan.weapon
    thing = next((each for each in fighter.kit.articles if each.key == key), None)
    if thing is None or fighter.stance.hot.get(key, 0) > battle.now:
        return
    if feet(fighter.square, lying.pop(key)) <= SQUARE_FEET:
        fighter.stance = replace(fighter.stance, lying=lying, in_hand=thing.weapon)
        battle.tell(fighter, f"picks up {with_article(thing.name)}.", "aside")


def put_down(battle: Battle, fighter: Fighter) -> None:
    fighter.stance = replace(fighter.stance, burdened=False)
    battle.tell(fighter, "spends the round putting down a load.", "aside")


def furniture_to_hand(battle: Battle, fighter: Fighter) -> marks.Square | None:
    near = battle.arena.around(fighter.square)
    return next((each for each in near if battle.arena.at(each) == marks.FURNITURE), None)


def on_bare_floor(battle: Battle, fighter: Fighter) -> bool:
    bare = (marks.FLOOR, marks.PARTY_START, marks.FOES_START, marks.OPEN_DOOR)
    return battle.arena.at(fighter.square) in bare


def obstruct_square(battle: Battle, fighter: Fighter) -> None:
    """Topple furniture, or spill something, on the square that the fighter is leaving."""
    spill = next((each for each in fighter.kit.spills if each.id == fighter.plan.target), None)
    furniture = furniture_to_hand(battle, fighter)
    if not on_bare_floor(battle, fighter):
        return
    if spill:
        battle.alter(fighter.square, marks.OIL if spill.kind == "oil" else marks.GLASS)
        fighter.stance = replace(fighter.stance, spilt=(*fighter.stance.spilt, spill.id))
        battle.tell(fighter, f"strews the floor with: {spill.name}.")
    elif furniture:
        battle.alter(furniture, marks.FLOOR)
        battle.alter(fighter.square, marks.OBSTACLE)
        battle.tell(fighter, "topples the furniture into the way.")


def distract(battle: Battle, fighter: Fighter) -> None:
    target, abilities = battle.target_of(fighter), fighter.being.abilities
    if target is None or not target.active:
        return
    fighter.being = replace(fighter.being, abilities=replace(abilities, luck=abilities.luck - 1))
    battle.tell(fighter, f"spends 1 Luck to distract {target.name}.")
    if is_surprised(battle.referee, target.being, hostile=target.hostile):
        target.stance = replace(target.stance, dazed="surprised")


def sense(battle: Battle, fighter: Fighter) -> None:
    """Sense for unseen foes. It fails if the envoy has been attacked earlier in the round."""
    being = fighter.being
    if fighter.attacked:
        battle.tell(fighter, "cannot concentrate.", "aside")
        return
    what, score = f"{being.subject} senses for the Unknown", being.sensing
    attempt = Attempt(being.id, what, "Sense Unknown", score.base, score.modifiers, secret=True)
    passed = beats.unremarked(battle.referee, attempt)
    near = [each for each in battle.enemies(fighter) if fighter.feet_to(each) <= SENSE_FEET]
    found = [each for each in near if passed and each.being.traits.nature == "unknown"]
    for enemy in found:
        enemy.stance = replace(enemy.stance, sensed=True)
    battle.tell(fighter, "points: there!" if found else "senses nothing.")


def come_back(battle: Battle, fighter: Fighter) -> None:
    fouled = marks.OIL + marks.GLASS + marks.OBSTACLE  # what a starting square may have become
    doors = next(filter(None, map(battle.arena.squares, (marks.EXIT, marks.PARTY_START, fouled))))
    fighter.stance = replace(fighter.stance, square=movement.free_square(battle, doors))
    battle.tell(fighter, "comes back in.")
    beats.trial(battle.referee, fighter.being, "returns")
