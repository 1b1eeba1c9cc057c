"""What an envoy can do in a fight that is aimed at the Unknown: rites, wards, and the Art."""

from collections.abc import Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight.plan import Plan
from gravelight.systems.chill.rules import art, poison
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight import acts, rites
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order
from gravelight.systems.chill.rules.round.powers import subject_of
from gravelight.systems.chill.rules.traits import Rite
from gravelight.systems.chill.rules.weapons import with_article


def against_creatures(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    foes = [each for each in battle if each.side != fighter.side]
    targets: dict[Rite, list[Fighter]] = {}
    for foe in foes:
        for rite in rites.open_to(battle, fighter, foe) if foe.being.traits.rites else ():
            targets.setdefault(rite, []).append(foe)
    for rite, those in targets.items():
        order = Order("rite", move=None if rite.afar else "close", deed=rite.id)
        yield Plan(f"rite-{rite.id}", rite.text, order, targets=tuple(those))
    seen = (foe for foe in foes if foe.active and not foe.stance.masked)
    if banes := [kind for foe in seen for kind in foe.being.traits.turned_by]:
        for each in fighter.holding(banes):
            yield Plan(
                f"hold-up-{each.id}",
                f"Hold up {with_article(each.name)}",
                Order("ward", deed=each.id),
            )


def remedies(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    afflicted = [each for each in battle.on(fighter.side) if each.being.conditions and each.in_room]
    if not afflicted:
        return
    if fighter.being.skill("medicine") or fighter.holding(["antidote"]):
        poisoned = tuple(each for each in afflicted if poison.poisoning(each.being))
        yield Plan("antidote", "Give {} an antidote", Order("dose", move="close"), targets=poisoned)
    if art.may_strain_to_see(fighter.being, battle.now):
        yield Plan("strain", "Strain to see", Order("strain"))
    wild = [f for f in afflicted if f.active and f is not fighter and _has_turned(battle, f)]
    grapple = Order("strike", style="wrestling" if fighter.being.skill("wrestling") else "brawl")
    yield Plan("restrain", "Restrain {}", replace(grapple, called="hold"), targets=tuple(wild))


def _has_turned(battle: Battle, friend: Fighter) -> bool:
    last = friend.stance.last
    victim = battle.fighters.get(last.target) if last and last.act in ("strike", "shoot") else None
    return victim is not None and victim.side == friend.side


def of_the_art(battle: Battle, fighter: Fighter) -> Iterator[Plan]:
    user = fighter.being
    if not isinstance(user, Envoy) or user.has("wolf-form"):
        return
    party = [each.being for each in battle.envoys]

    def allowed(order: Order) -> bool:
        return art.may_try(user, party, order.deed, subject_of(battle, order), battle.now)

    for skill in user.art:
        order = Order("art", deed=skill.id)
        if skill.id in _AT_SOMEONE:
            able = (
                f
                for f in _subjects(battle, fighter, skill.id)
                if allowed(replace(order, target=f.id))
            )
            yield Plan(
                skill.id, f"{skill.name}: {_AT_SOMEONE[skill.id]}", order, "art", tuple(able)
            )
        elif skill.id != art.DREAM and allowed(order):
            yield Plan(skill.id, skill.name, order, "art")
        for id, label in _occasions(battle, fighter, skill.id):
            if allowed(replace(order, subject=id)):
                yield Plan(
                    f"{skill.id}-{id}", f"{skill.name}: {label}", replace(order, subject=id), "art"
                )


_AT_SOMEONE = {
    art.STAMINA: "{}",
    art.WILLPOWER: "{}",
    art.EMPATHY: "read {}",
    art.SENDING: "call {} back",
    art.FEAT: "tear {} loose",
}


def _subjects(battle: Battle, fighter: Fighter, id: str) -> Sequence[Fighter]:
    if id == art.EMPATHY:
        return battle.enemies(fighter)
    if id == art.FEAT:
        return [f for f in battle.enemies(fighter) if battle.held_by(f) and fighter.beside(f)]
    if id == art.SENDING:
        return [
            f
            for f in battle.envoys
            if f.stance.gone and f.being.conscious and not f.being.cold_feet
        ]
    return [f for f in battle.on(fighter.side) if f.in_room and art.would_restore(f.being, id)]


def _occasions(battle: Battle, fighter: Fighter, id: str) -> Iterator[tuple[str, str]]:
    """Yield the id and label of each vision, or goal needing Strength, that this Art can serve."""
    for vision in battle.visions.values():
        if vision.art == id and id != art.DREAM:
            yield vision.id, vision.label
    for goal in battle.goals_left() if id == art.FEAT else ():
        if goal.heavy and fighter.id in goal.open_to and acts.is_at(battle, fighter, goal):
            yield goal.id, goal.text
