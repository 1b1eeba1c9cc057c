"""Everything that a fighter could mean to do this round."""

from collections.abc import Collection, Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight import lore_plans
from gravelight.systems.chill.fight.plan import Menu, Plan
from gravelight.systems.chill.rules import recovery
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.body import WOUNDS
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight import deeds, routing, volleys
from gravelight.systems.chill.rules.fight.artistry import master_of
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.melee import UNARMED_SKILLS
from gravelight.systems.chill.rules.fight.state import FLEE, REST, Order
from gravelight.systems.chill.rules.weapons import (
    BURST_BULLETS,
    SpecialAmmunition,
    Weapon,
    loaded,
    spare,
    special_left,
)

_KEEP_HOLD = Order("keep hold")


def knows_weak_spot(battle: Battle, lore: Collection[str], foe: Fighter) -> bool:
    being = foe.being
    if being.traits.weak_spot is None or not isinstance(being, Creature):
        return False
    return being.kind in lore or being.kind in battle.fight.found_out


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
        *_weak_spots(battle, fighter, lore, up + down),
        *_attacks(fighter, up),
        *(() if is_time_for_rites else rites),
        *(() if only_main else _other_attacks(battle, fighter, up)),
        *(() if only_main else _called_shots(fighter, up, down)),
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
        and (plan.menu == "main" or not only_main)
    ]


def _goals(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    done = {feat.goal for feat in battle.fight.feats}
    for goal in battle.goals.values():
        if fighter.id in goal.open_to and goal.id not in done:
            yield Plan(f"goal-{goal.id}", goal.text, Order("goal", goal.id, "close"))


def _weak_spots(
    battle: Battle, fighter: Fighter, lore: Collection[str], foes: Sequence[Fighter]
) -> Iterator[Plan]:
    known = [foe for foe in foes if knows_weak_spot(battle, lore, foe)]
    if not known:
        return
    gun = next((each for each in volleys.ready_missiles(fighter) if each.fires_a_bullet), None)
    for part in dict.fromkeys(foe.being.traits.weak_spot or "" for foe in known) if gun else ():
        targets = tuple(foe for foe in known if foe.being.traits.weak_spot == part)
        order = Order("shoot", missile=gun.id if gun else "", called=part)
        yield Plan(f"shoot-{part}", f"Shoot {{}} in the {part}", order, targets=targets)


def styles(fighter: Fighter) -> list[tuple[str, str, Order]]:
    """Each way to fight hand to hand, with its id and its name, the likeliest first."""
    being = fighter.being
    if being.traits.attack is not None:
        weapon = next((each.id for each in fighter.weapons if each.melee), "")
        called = being.traits.called_shot or ""
        return [("strike", being.traits.attack_name, Order("strike", weapon=weapon, called=called))]
    skills = [skill for id in UNARMED_SKILLS if (skill := being.skill(id))]
    arms = [weapon for weapon in fighter.weapons if weapon.melee]
    return [
        *((each.id, each.name, Order("strike", style=each.id)) for each in skills),
        *((each.id, each.name, Order("strike", weapon=each.id)) for each in arms),
        ("punch", "fists", Order("strike", style="punch")),
    ]


def _attacks(fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
    known = styles(fighter)
    for id, name, order in known:
        menu: Menu = "attack" if id == "punch" and len(known) > 1 else "main"
        yield Plan(id, f"Strike {{}} with {name}", order, menu, foes)
    for weapon in () if fighter.being.traits.mindless else volleys.ready_missiles(fighter):
        thrown = weapon.missile is not None and weapon.missile.kind == "thrown"
        id, label = ("throw", "Throw at {}") if thrown else ("shoot", "Shoot {}")
        menu = "attack" if thrown and weapon.melee else "main"
        order = Order("shoot", missile=weapon.id)
        yield Plan(f"{id}-{weapon.id}", f"{label} ({weapon.name})", order, menu, foes)


def _other_attacks(battle: Battle, fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
    for weapon in volleys.ready_missiles(fighter):
        yield from _shots(battle, fighter, weapon, foes)
    if len(guns := volleys.handguns(fighter)) > 1:
        order = Order("shoot", missile=guns[0].id, fire="both guns")
        yield Plan("both-guns", "Fire both guns at {}", order, "attack", foes)


def _shots(
    battle: Battle, fighter: Fighter, weapon: Weapon, foes: tuple[Fighter, ...]
) -> Iterator[Plan]:
    missile, shoot = weapon.missile, Order("shoot", missile=weapon.id)
    assert missile

    def plan(id: str, label: str, order: Order) -> Plan:
        return Plan(f"{id}-{weapon.id}", f"{label} ({weapon.name})", order, "attack", foes)

    if missile.skill == "martial-arts":
        opener = Order("strike", style=missile.skill, missile=weapon.id)
        yield plan("open", "Throw once at {}, then strike", opener)
    if missile.kind == "firearm" and volleys.rate_of_fire(fighter, weapon) > 1:
        yield plan("aim", "Take one aimed shot at {}", replace(shoot, fire="aimed"))
    if missile.burst and loaded(fighter.being, weapon) >= BURST_BULLETS:
        yield plan("burst", "Fire a burst at {}", replace(shoot, fire="burst"))
    yield plan("hold-back", "Save a shot until {} has moved", replace(shoot, fire="hold back"))
    if missile.kind == "bow":
        return
    yield plan("retreat", "Attack {} and fall back", replace(shoot, move="fall back"))
    if routing.cover_for(battle, fighter):
        yield plan("cover", "Attack {} and take cover", replace(shoot, move="cover"))
    if routing.exits(battle, fighter):
        yield plan("run", "Attack {} and run for it", replace(shoot, move="flee"))
    flat = "from the floor" if fighter.stance.prone else "and dive flat"
    yield plan("dive", f"Attack {{}} {flat}", replace(shoot, move="dive"))


def _called_shots(
    fighter: Fighter, up: tuple[Fighter, ...], down: tuple[Fighter, ...]
) -> Iterator[Plan]:
    """The same aims against every foe, so that the list gives no weak spot away."""
    being = fighter.being
    armed = tuple(foe for foe in up if foe.stance.in_hand)

    def plan(called: str, label: str, order: Order, targets: tuple[Fighter, ...] = up) -> Plan:
        return Plan(
            f"{order.act}-for-{called}", label, replace(order, called=called), "called", targets
        )

    missiles = sorted(volleys.ready_missiles(fighter), key=lambda weapon: not weapon.fires_a_bullet)
    for weapon in missiles[:1]:
        shoot = Order("shoot", missile=weapon.id)
        for part in ("heart", "head", "leg"):
            yield plan(part, f"Aim for the {part} of {{}} ({weapon.name})", shoot, up + down)
        yield plan("disarm", f"Disarm {{}} ({weapon.name})", shoot, armed)
    if being.traits.attack is not None:
        return
    best = styles(fighter)[0][2]
    grapple = Order("strike", style="wrestling" if being.skill("wrestling") else "brawl")
    yield plan("disarm", "Disarm {} by hand", best, armed)
    for blade in [w for w in fighter.weapons if w.melee and "blade" in w.made_of][:1]:
        yield plan("arm", f"Hack an arm off {{}} ({blade.name})", Order("strike", weapon=blade.id))
    yield plan("hold", "Get {} in a hold", grapple)
    breathing = tuple(foe for foe in up if foe.being.traits.nature != "unknown")
    yield plan("strangle", "Strangle {}", grapple, breathing)
    coshes = [w.id for w in fighter.weapons if w.melee and w.melee.skill == "blackjack"]
    if coshes and being.skill("blackjack"):
        yield plan("knockout", "Knock {} out", Order("strike", weapon=coshes[0]))
    elif being.skill("boxing"):
        yield plan("knockout", "Knock {} out", Order("strike", style="boxing"))
    if being.skill("martial-arts") or best.weapon:
        for wound in reversed(WOUNDS[1:]):
            yield plan(wound, f"Deal {{}} a {wound} wound", best)
    finish = replace(best, called="critical") if best.style == "martial-arts" else best
    yield Plan("finish", "Finish {} off", finish, "other", down)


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
            yield Plan(f"pick-up-{thing.key}", f"Pick up the {thing.name}", order)
    for weapon in fighter.weapons:
        if weapon.missile and weapon.missile.reload:
            inside, special = loaded(being, weapon), fighter.stance.special.get(weapon.id)
            has_room = inside < weapon.missile.magazine
            reload = Order("reload", weapon=weapon.id)
            if (has_room or special) and spare(being, weapon) != 0:
                label = f"Reload the {weapon.name}"
                yield Plan(f"reload-{weapon.id}", label, reload, "other" if inside else "main")
            for each in _special_ammunition(fighter) if weapon.missile.kind == "firearm" else ():
                if has_room or special != each.id:
                    label = f"Load the {weapon.name} with {each.kind}"
                    yield Plan(
                        f"load-{each.kind}-{weapon.id}", label, replace(reload, target=each.id)
                    )


def _special_ammunition(fighter: Fighter) -> list[SpecialAmmunition]:
    """One box of each kind that has anything left in it."""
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
        and not battle.stage("quiet")
    ):
        yield Plan("distract", "Distract {}", Order("distract"), "other", foes)
    if foes and deeds.on_bare_floor(battle, fighter):
        if deeds.furniture_to_hand(battle, fighter):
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


def struggle(fighter: Fighter) -> Order:
    """All that someone in a hold can do."""
    assert fighter.stance.held
    return replace(styles(fighter)[0][2], target=fighter.stance.held.by, called="")
