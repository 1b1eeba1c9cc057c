"""Everything that a fighter could mean to do this round."""

from collections.abc import Collection, Iterator

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight import attack_plans, lore_plans
from gravelight.systems.chill.fight.plan import Plan
from gravelight.systems.chill.rules import recovery
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight import acts, routing
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, REST, Order
from gravelight.systems.chill.rules.round.powers import master_of
from gravelight.systems.chill.rules.weapons import (
    SpecialAmmunition,
    loaded,
    spare,
    special_left,
    with_article,
)

_KEEP_HOLD = Order("keep hold")


def plans(
    battle: Battle, fighter: Fighter, lore: Collection[str] = (), *, only_main: bool = False
) -> list[Plan]:
    if not fighter.in_room:
        return [
            Plan("return", "Go back in", Order("return")),
            Plan("stay-away", "Stay out of it", Order("stay away")),
        ]
    up = tuple(battle.enemies(fighter))
    hold = fighter.being.under("influenced")
    if hold and hold.degree != "S":
        up = tuple(foe for foe in up if foe is not master_of(battle, fighter))
    down = tuple(f for f in battle if f.side != fighter.side and f.helpless)
    victim = battle.held_by(fighter)
    rites = list(lore_plans.against_creatures(battle, fighter))
    is_time_for_rites = bool(rites) and (not up or any(foe.at_mercy for foe in up + down))
    found = [
        *([Plan("keep-hold", "Keep hold of {}", _KEEP_HOLD, targets=(victim,))] if victim else ()),
        *_goals(battle, fighter),
        *(rites if is_time_for_rites else ()),
        *attack_plans.weak_spots(battle, fighter, lore, up + down),
        *attack_plans.attacks(fighter, up),
        *(() if is_time_for_rites else rites),
        *(() if only_main else attack_plans.other_attacks(battle, fighter, up)),
        *(() if only_main else attack_plans.called_shots(fighter, up, down)),
        *_aid(battle, fighter),
        *lore_plans.remedies(battle, fighter),
        *(() if only_main else lore_plans.of_the_art(battle, fighter)),
        *_gear(battle, fighter),
        *_sensing(fighter, up),
        *(() if only_main else _tricks(battle, fighter, up)),
        Plan("rest", "Wait, and rest", REST, "other" if up else "main"),
        *(() if only_main else _moves(battle, fighter, up)),
        *([Plan("flee", "Run for it", FLEE)] if routing.exits(battle, fighter) else ()),
    ]
    return [
        plan
        for plan in found
        if (plan.targets or "{}" not in plan.label or plan.order.target)
        and (plan.section == "main" or not only_main)
    ]


def to_repeat(battle: Battle, fighter: Fighter) -> Order | None:
    """Return last round's order. A blow that took a hold goes on as the keeping of it."""
    last, victim = fighter.stance.last, battle.held_by(fighter)
    if last and victim and last.act == "strike":
        return replace(_KEEP_HOLD, target=victim.id)
    return last


def _goals(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    for goal in battle.goals_left():
        if fighter.id in goal.open_to:
            yield Plan(f"goal-{goal.id}", goal.text, Order("goal", goal.id, "close"))


def _aid(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    in_need = [f for f in battle.on(fighter.side) if f.being.body.bleeding or f.helpless]
    if not in_need:
        return
    friends = sorted((f for f in in_need if f.in_room), key=fighter.feet_to)
    bleeding = tuple(friend for friend in friends if friend.being.body.bleeding)
    senseless = tuple(friend for friend in friends if recovery.can_be_woken(friend.being))
    yield Plan("treat", "Bind the wounds of {}", Order("treat", move="close"), targets=bleeding)
    yield Plan("wake", "Wake {}", Order("wake", move="close"), targets=senseless)
    if routing.exits(battle, fighter):
        helpless = tuple(friend for friend in friends if friend.helpless)
        yield Plan("drag", "Drag {} out", Order("drag"), "move", helpless)


def _gear(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    being = fighter.being
    for thing in fighter.kit.articles if fighter.stance.lying else ():
        if thing.key in fighter.stance.lying and fighter.stance.hot.get(thing.key, 0) <= battle.now:
            order = Order("pick up", move="close", weapon=thing.key)
            yield Plan(f"pick-up-{thing.key}", f"Pick up {with_article(thing.name)}", order)
    for weapon in fighter.weapons:
        if weapon.missile and weapon.missile.reload:
            inside, special = loaded(being, weapon), fighter.stance.special.get(weapon.id)
            has_room = inside < weapon.missile.magazine
            reload = Order("reload", weapon=weapon.id)
            if (has_room or special) and spare(being, weapon) != 0:
                label = f"Reload {with_article(weapon.name)}"
                yield Plan(f"reload-{weapon.id}", label, reload, "other" if inside else "main")
            for each in _special_ammunition(fighter) if weapon.missile.kind == "firearm" else ():
                if has_room or special != each.id:
                    label = f"Load {with_article(weapon.name)} with {each.kind}"
                    yield Plan(
                        f"load-{each.kind}-{weapon.id}", label, replace(reload, target=each.id)
                    )


def _special_ammunition(fighter: Fighter) -> list[SpecialAmmunition]:
    """List one box of each kind that has anything left in it."""
    left = (each for each in fighter.kit.special if special_left(fighter.being, each))
    return list({each.kind: each for each in left}.values())


def _sensing(fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
    unseen = (foe.being.traits.visibility == "invisible" and not foe.stance.sensed for foe in foes)
    if isinstance(fighter.being, Envoy) and any(unseen):
        yield Plan("sense", "Sense for the Unknown", Order("sense"))


def _tricks(battle: Battle, fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
    if (
        isinstance(fighter.being, Envoy)
        and fighter.being.abilities.luck > 0
        and battle.allows(fighter, "speech")
    ):
        yield Plan("distract", "Distract {}", Order("distract"), "other", foes)
    if foes and acts.on_bare_floor(battle, fighter):
        if acts.furniture_to_hand(battle, fighter):
            order = Order("obstruct", move="fall back")
            yield Plan("obstruct", "Topple furniture and fall back", order, "move")
        for spill in fighter.kit.spills:
            if spill.id not in fighter.stance.spilt:
                order = Order("spill", spill.id, "fall back")
                yield Plan(
                    f"spill-{spill.id}", f"Spill it and fall back: {spill.name}", order, "move"
                )


def _moves(battle: Battle, fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
    if foes:
        yield Plan(
            "fall-back", "Fall back, watching behind", Order("move", move="fall back"), "move"
        )
        flat = "Stay flat" if fighter.stance.prone else "Dive flat"
        yield Plan("dive", flat, Order("move", move="dive"), "move")
    far = tuple(foe for foe in foes if fighter.feet_to(foe) > routing.SPEED["run"])
    yield Plan("sprint", "Sprint at {}", Order("move", move="sprint"), "move", far)
    if routing.cover_for(battle, fighter):
        yield Plan("cover", "Take cover", Order("move", move="cover"), "move")
    if battle.arena.squares(marks.OPEN_DOOR + marks.SHUT_DOOR):
        yield Plan("doorway", "Block the nearest doorway", Order("move", move="doorway"), "move")
    if routing.exits(battle, fighter):
        yield Plan("crawl", "Crawl for the way out", Order("move", move="crawl"), "move")
