"""One fighter's action, when their place in the Turn comes."""

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.unisystem.rules import drama, hazards, injury, medicine
from gravelight.systems.unisystem.rules.fear import RUN_AWAY, STARTLED
from gravelight.systems.unisystem.rules.fight import attacks, blows, defences, spells
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Goal, Order
from gravelight.systems.unisystem.rules.fight.state import GoalReached
from gravelight.systems.unisystem.rules.rolls import Attempt, roll

SPRING = 2  # Success Levels to get up in one action
GRAPPLE = 2


def act(battle: Battle, fighter: Fighter) -> None:
    order, stance = fighter.order, fighter.stance
    fighter.why = ("late",) if stance.panic == STARTLED or stance.came_frightened else ()
    if order.spell and fighter.jolted:
        spells.cast(battle, fighter, order.spell, fighter)
    elif stance.snared or stance.stunned:
        fighter.shift(snared=max(0, stance.snared - 1), stunned=False)
        battle.aside(f"{fighter.subject} can do nothing this Turn.")
    elif stance.down:
        if _spring_up(battle, fighter) and order.act == "attack":
            _attack(battle, fighter, order, spent=1)
    elif stance.panic == RUN_AWAY:
        _bolt(battle, fighter)
    else:
        _carry_out(battle, fighter, order)
    battle.loosen_holds()


def _carry_out(battle: Battle, fighter: Fighter, order: Order) -> None:
    weapon, feat = order.weapon, attacks.feat_on(fighter, "roll")
    match order.act:
        case "attack":
            _attack(battle, fighter, order, spent=0)
        case "cast" if order.spell:
            if target := _current_target(
                battle, fighter, order, hostile=spells.is_hostile(order.spell)
            ):
                spells.cast(battle, fighter, order.spell, target)
        case "goal" if order.goal:
            _work_at_goal(battle, fighter, order.goal)
        case "close" if target := _current_target(battle, fighter, order):
            _close(battle, fighter, target)
        case "break free" if fighter.stance.hold:
            _break_free(battle, fighter)
        case "untie":
            if hazards.slip_the_ropes(
                battle, fighter, hazards.escape_attempt(fighter.hero).plus(feat)
            ):
                fighter.change(bonds=None)
        case "draw" if weapon:
            fighter.shift(in_hand=weapon.id)
            battle.aside(f"{fighter.subject} draws the {weapon.name}.")
        case "reload" if weapon:
            fighter.shift(unloaded=tuple(e for e in fighter.stance.unloaded if e != weapon.id))
            battle.aside(f"{fighter.subject} reloads the {weapon.name}.")
        case "douse":
            fighter.shift(burning=0)
            battle.aside(f"{fighter.subject} beats out the flames.", "good")
        case "aid" if medicine.wants_first_aid(battle[order.target].body):
            medicine.first_aid(battle, fighter, battle[order.target], feat)


def rising_attempt(fighter: Fighter, order: Order) -> Attempt:
    """Return the roll to get up. A Heroic Feat goes on it only if that is all they mean to do."""
    attempt = hazards.acrobatics(fighter.being, "tries to spring up")
    feat = [attacks.feat_on(fighter, "roll")] if order.act == "stand" else []
    return attempt.plus(*attacks.hindrances(fighter, with_arms=False), *feat)


def _spring_up(battle: Battle, fighter: Fighter) -> bool:
    """Try to get up at once, and return whether they did. Otherwise it takes the whole Turn."""
    attempt = rising_attempt(fighter, fighter.order)
    if fighter.is_hero:
        words = ("it takes the Turn", "up at once")
        levels = roll(battle.referee, attempt, lambda result: words[result.levels >= SPRING]).levels
    else:
        levels = attempt.levels(0)
        battle.note(f"{fighter.subject} {'springs up' if levels >= SPRING else 'starts to rise'}.")
    if levels >= SPRING:
        can_attack = fighter.order.act == "attack" and fighter.actions > 1
        battle.mark("aside", fighter.name, "springs_up" if can_attack else "only_rises")
    else:
        battle.mark("aside", fighter.name, "rises")
    fighter.shift(down=levels < SPRING)
    fighter.rising = levels < SPRING
    return levels >= SPRING


def _current_target(
    battle: Battle, fighter: Fighter, order: Order, hostile: bool = True
) -> Fighter | None:
    """Return the target, or the nearest enemy if that one is out. A foe does not chase far."""
    target = battle[order.target]
    has_run = not fighter.is_hero and target.stance.panic == RUN_AWAY
    if (target.active and not has_run) or not hostile:
        return target
    if fighter.is_hero:  # whose target the player chose
        fighter.why += ("target_gone" if target.stance.gone else "target_down",)
    return min(battle.enemies(fighter), key=fighter.gap, default=None)


def _attack(battle: Battle, fighter: Fighter, order: Order, spent: int) -> None:
    target, move, weapon = _current_target(battle, fighter, order), order.move, order.weapon
    assert move
    if target is None or spent >= fighter.actions:
        return
    order = attacks.turned_on(order, target)
    prop_is_gone = weapon and weapon.id in battle.fight.thrown
    if why := "it has been thrown" if prop_is_gone else attacks.obstacle(battle, fighter, order):
        battle.note(f"{fighter.subject} has lost the chance.")
        battle.mark("aside", fighter.name, "thwarted", what=why)
        return
    if fighter.gap(target) > attacks.reach(fighter, move, weapon):
        _close(battle, fighter, target)
        return
    if battle.captive(fighter) is not target:
        battle.let_go(fighter)
    if weapon and attacks.must_draw(fighter, weapon):
        spent += 1
        battle.aside(f"{fighter.subject} draws the {weapon.name}.")
    if weapon and move.uses != "prop":
        fighter.shift(in_hand=weapon.id)
    if not move.is_missile:
        fighter.shift(at=target.stance.at)
    if spent < fighter.actions:
        blows.attack(battle, fighter, order, spent)


def _close(battle: Battle, fighter: Fighter, target: Fighter) -> None:
    if not fighter.can_move:
        battle.aside(f"{fighter.subject} cannot get at {target.name}.")
        return
    battle.let_go(fighter)
    yards = min(fighter.being.speed, fighter.gap(target))
    fighter.shift(
        at=fighter.stance.at + (yards if target.stance.at > fighter.stance.at else -yards)
    )
    left = f", with {counted(fighter.gap(target), 'yard')} to go" if fighter.gap(target) else ""
    battle.note(f"{fighter.subject} closes on {target.name}{left}.")
    battle.mark("aside", fighter.name, "closes", whom=target.name, ids=fighter.word_ids)


def _bolt(battle: Battle, fighter: Fighter) -> None:
    if battle.setting.cornered or not fighter.can_move:
        battle.aside(f"{fighter.subject} cowers.", "bad")
    else:
        battle.let_go(fighter)
        fighter.shift(at=fighter.stance.at - fighter.being.speed)
        battle.aside(f"{fighter.subject} runs {fighter.being.speed} yards in a panic.", "bad")


def wrestling(battle: Battle, captive: Fighter) -> tuple[Attempt, Attempt]:
    """Return the captive's Strength roll, and the holder's Grapple that opposes it."""
    holder = battle[captive.stance.held_by]
    grip = holder.being.attempt(
        f"{holder.subject} holds on", "dexterity", "kung-fu", score="combat"
    )
    grip = grip.plus(("grapple", GRAPPLE), ("hurt", holder.body.penalty))
    heave = defences.struggle(captive, "tries to break free").plus(attacks.feat_on(captive, "roll"))
    return replace(heave, words=("", "still held")), replace(grip, words=("held", "failure"))


def _break_free(battle: Battle, fighter: Fighter) -> None:
    holder = battle[fighter.stance.held_by]
    is_free = blows.contest(battle, *wrestling(battle, fighter)).levels > 0
    battle.mark("aside", fighter.name, "breaks_free" if is_free else "struggles", whom=holder.name)
    if is_free:
        battle.let_go(holder)
        battle.note(f"{fighter.subject} is free.")
        battle.mark("working")


def goal_attempt(fighter: Fighter, goal: Goal) -> Attempt | None:
    if goal.attempt is None:
        return None
    changes = attacks.hindrances(fighter, with_arms=True)
    return goal.attempt(fighter.hero).plus(*changes, attacks.feat_on(fighter, "roll"))


def _work_at_goal(battle: Battle, fighter: Fighter, goal: Goal) -> None:
    if any(each.goal == goal.id for each in battle.fight.deeds):
        return
    attempt = goal_attempt(fighter, goal)
    if attempt is None:
        battle.note(f"{fighter.subject}: {goal.text}")
    gained = roll(battle.referee, attempt).levels if attempt else 1
    so_far = battle.fight.progress.get(goal.id, 0) + gained
    how = "succeeds" if so_far >= goal.levels else "tries" if gained else "fails"
    progress = f"{so_far} of {goal.levels}" if 0 < so_far < goal.levels else ""
    ids, why = (goal.id,), fighter.take_why()
    battle.mark("goal", fighter.name, how, what=goal.text, ids=ids, why=why, progress=progress)
    battle.fight = replace(battle.fight, progress={**battle.fight.progress, goal.id: so_far})
    if so_far >= goal.levels:
        reach_goal(battle, fighter, goal)
    elif gained:
        battle.note(f"That makes {so_far} of the {goal.levels} that it takes.")
        battle.mark("working")


def reach_goal(battle: Battle, fighter: Fighter, goal: Goal) -> None:
    if goal.twist:
        drama.spend(battle, fighter, drama.TWIST)
        ids, name = (goal.id, "plot-twist"), fighter.name
        battle.mark("goal", name, "succeeds", what=goal.text, amount=1, ids=ids, price=drama.POINTS)
    battle.fight = replace(
        battle.fight, deeds=(*battle.fight.deeds, GoalReached(goal.id, fighter.id))
    )
    for foe in battle.enemies(fighter):
        injury.hurt(battle, foe, goal.damage)
