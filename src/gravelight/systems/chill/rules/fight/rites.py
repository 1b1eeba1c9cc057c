"""The stake, the salt, the scroll: ways to deal with a creature that are not blows."""

from collections.abc import Iterator

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import harm, keys, sky
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.checks import specific
from gravelight.systems.chill.rules.fight import creature_effects, holds, melee, wards
from gravelight.systems.chill.rules.fight.acts import mark_goal
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.traits import Rite

_LEAVES = {"pins": "pinned", "ignites": "burning"}


def equipped_for(battle: Battle, fighter: Fighter, foe: Fighter) -> Iterator[Rite]:
    """Yield the rites for which the place is right and the things are to hand.

    To have gathered the things is to know the rite; one that needs none has to be learnt.
    """
    friends = [each for each in battle.on(fighter.side) if each.in_room]
    for rite in foe.being.traits.rites if foe.being.alive and not foe.stance.masked else ():
        if rite.where and rite.where not in battle.fight.setting:
            continue
        if rite.at_sunrise and not sky.is_sunrise(_begun_at(battle, fighter, rite)):
            continue
        pooled = all(any(friend.holding([kind]) for friend in friends) for kind in rite.needs)
        if (pooled and fighter.holding(rite.needs)) if rite.needs else battle.knows(foe, rite.fact):
            yield rite


def _begun_at(battle: Battle, fighter: Fighter, rite: Rite) -> int:
    last = fighter.stance.last
    under_way = last is not None and last.act == "rite" and last.deed == rite.id
    return battle.now - fighter.stance.repeats * harm.ROUND if under_way else battle.now


def _is_ready(rite: Rite, foe: Fighter) -> bool:
    being = foe.being
    if not rite.afar and (being.traits.incorporeal or not foe.in_room):
        return False
    if rite.does in _LEAVES and being.has(_LEAVES[rite.does]):
        return False
    if rite.on == "held":
        return foe.at_mercy or foe.stance.held is not None
    return rite.on == "any" or being.has("pinned") is not None


def open_to(battle: Battle, fighter: Fighter, foe: Fighter) -> list[Rite]:
    ready = (rite for rite in equipped_for(battle, fighter, foe) if _is_ready(rite, foe))
    return [rite for rite in ready if not rite.spoken or battle.allows(fighter, "speech")]


def could_finish(battle: Battle) -> bool:
    """Whether a foe that is beaten, or elsewhere, could yet be dealt with for good."""
    return any(
        rite.does in ("destroys", "pins")
        for foe in battle.on("foes")
        if foe.being.traits.rites
        for envoy in battle.envoys
        if envoy.active
        for rite in open_to(battle, envoy, foe)
    )


def declared(battle: Battle, fighter: Fighter) -> Rite:
    foe = battle.fighters[fighter.plan.target]
    return next(rite for rite in foe.being.traits.rites if rite.id == fighter.plan.deed)


def keeps_hold(battle: Battle, fighter: Fighter) -> bool:
    """Whether the order is a rite on a held foe, for which the holder need not let go."""
    return fighter.plan.act == "rite" and declared(battle, fighter).on == "held"


def perform(battle: Battle, fighter: Fighter) -> None:
    foe, rite = battle.fighters[fighter.plan.target], declared(battle, fighter)
    in_reach = rite.afar or (fighter.beside(foe) and not wards.is_kept_off(battle, fighter, foe))
    text, is_open = rite.text.replace("{}", foe.name), rite in open_to(battle, fighter, foe)
    if not (in_reach and is_open) or _is_spoilt(fighter, rite):
        if foe.being.alive and not is_open:
            battle.tell(fighter, f"has lost the chance: {text}.")
        fighter.stopped = True
        return
    if rite.summons and foe.stance.away and foe.stance.due is None:
        rounds = battle.referee.roll(rite.summons, "Rounds until it comes", secret=True)
        foe.stance = replace(foe.stance, due=battle.fight.round + rounds)
    if fighter.rounds_on_order < rite.rounds:
        battle.tell(
            fighter, f"works on: {text} ({fighter.rounds_on_order} of {rite.rounds} rounds)."
        )
        mark_goal(battle, fighter, "tries", f"rite-{rite.id}", text)
        return
    lands = _lands(battle, fighter, foe, rite, text)
    if rite.uses_up and (lands or rite.blow == "hit"):  # what is thrown is spent, hit or miss
        fighter.use_up(fighter.holding(rite.needs)[0])
    if lands:
        battle.referee.note(f"{fighter.being.subject} succeeds: {text}.", "good")
        mark_goal(battle, fighter, "succeeds", f"rite-{rite.id}", text)
        battle.notice(foe, rite.fact)
        _take_effect(battle, foe, rite)


def _is_spoilt(fighter: Fighter, rite: Rite) -> bool:
    return rite.spoken and fighter.disrupted


def check_for_disruption(battle: Battle, fighter: Fighter) -> None:
    rite = declared(battle, fighter)
    if _is_spoilt(fighter, rite) and battle.fighters[fighter.plan.target].being.alive:
        battle.tell(fighter, "has lost the place, and must begin again.")
        fighter.stopped = True


def _lands(battle: Battle, fighter: Fighter, foe: Fighter, rite: Rite, text: str) -> bool:
    if rite.blow == "none" or foe.at_mercy or not foe.in_room:
        return True
    swing, (column, reason) = melee.attempt(battle, fighter, foe), melee.defence(fighter, foe)
    swing = replace(swing, what=f"{fighter.being.subject}: {text}")
    cell = specific(battle.referee, swing, column, keys.CHECK, reason)
    if cell is not None and (rite.blow == "hit" or cell.degree == "C"):
        battle.referee.mark("working")
        return True
    mark_goal(battle, fighter, "fails", f"rite-{rite.id}", text)
    return False


def _take_effect(battle: Battle, foe: Fighter, rite: Rite) -> None:
    referee, being = battle.referee, foe.being
    if rite.does == "destroys":
        foe.being = harm.die(referee, being)
    elif rite.does == "pins":
        foe.being = afflict(being, "pinned")
        battle.release(foe, destroyed=False)
        battle.tell(foe, "is pinned, and only the eyes move.")
    elif rite.does == "scalds":
        foe.being = harm.wound(referee, being, "medium", made_of=rite.needs)
    else:
        rounds = referee.roll(D10, f"Rounds that {foe.name} burns", secret=True)
        until = battle.now + rounds * harm.ROUND
        foe.being = afflict(being, "burning", due=battle.now + harm.ROUND, until=until)
    creature_effects.after_falling(battle, foe)
    holds.settle(battle)
