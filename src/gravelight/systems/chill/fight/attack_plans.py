"""The attacks that a fighter could mean to make this round."""

from collections.abc import Collection, Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight.plan import MenuSection, Plan
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.body import WOUNDS
from gravelight.systems.chill.rules.fight import routing, volleys
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.melee import UNARMED_SKILLS
from gravelight.systems.chill.rules.fight.state import Order
from gravelight.systems.chill.rules.weapons import BURST_BULLETS, Weapon, loaded


def knows_weak_spot(battle: Battle, lore: Collection[str], foe: Fighter) -> bool:
    being = foe.being
    if being.traits.weak_spot is None or not isinstance(being, Creature):
        return False
    return being.kind in lore or being.kind in battle.fight.found_out


def weak_spots(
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
    """List each way to fight hand to hand, with its id and its name, the likeliest first."""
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


def attacks(fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
    known = styles(fighter)
    for id, name, order in known:
        section: MenuSection = "attack" if id == "punch" and len(known) > 1 else "main"
        yield Plan(id, f"Strike {{}} with {name}", order, section, foes)
    for weapon in () if fighter.being.traits.mindless else volleys.ready_missiles(fighter):
        thrown = weapon.missile is not None and weapon.missile.kind == "thrown"
        id, label = ("throw", "Throw at {}") if thrown else ("shoot", "Shoot {}")
        section = "attack" if thrown and weapon.melee else "main"
        order = Order("shoot", missile=weapon.id)
        yield Plan(f"{id}-{weapon.id}", f"{label} ({weapon.name})", order, section, foes)


def other_attacks(battle: Battle, fighter: Fighter, foes: tuple[Fighter, ...]) -> Iterator[Plan]:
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


def called_shots(
    fighter: Fighter, up: tuple[Fighter, ...], down: tuple[Fighter, ...]
) -> Iterator[Plan]:
    """Yield the called shots. They are the same for every foe, to give no weak spot away."""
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


def struggle(fighter: Fighter) -> Order:
    """Return the only order that someone in a hold can have: a blow at the holder."""
    assert fighter.stance.held
    return replace(styles(fighter)[0][2], target=fighter.stance.held.by, called="")
