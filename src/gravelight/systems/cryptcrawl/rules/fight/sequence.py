"""A round: Warm Up, Initiative, Go Time with its Reactions, and Cool Down (section 11)."""

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import harm, telling
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import Segment
from gravelight.systems.cryptcrawl.rules.contests import game_master
from gravelight.systems.cryptcrawl.rules.fight.attacks import attack
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Fighter, Mind, Moment
from gravelight.systems.cryptcrawl.rules.fight.deeds import perform
from gravelight.systems.cryptcrawl.rules.fight.openings import open_to
from gravelight.systems.cryptcrawl.rules.fight.paying import mind_the_two
from gravelight.systems.cryptcrawl.rules.fight.rollers import in_play, roller


def play_round(battle: Battle, mind: Mind) -> None:
    for fighter in battle:
        fighter.shift(actions=fighter.being.total.actions if fighter.active else 0, initiative=0)
    order = battle.party
    if battle.contested:
        _act(battle, mind, battle.foes, "warm-up")
        _act(battle, mind, battle.party, "warm-up")
        order = _initiative(battle)
    for fighter in order:
        if goes_on(battle):
            _act(battle, mind, [fighter], "go-time")
    _cool_down(battle, mind)
    battle.fight = replace(battle.fight, round=battle.fight.round + 1)


def goes_on(battle: Battle) -> bool:
    """Whether another round is due. With the foes beaten, it is while a life might be saved."""
    if battle.contested:
        return True
    helpers = [each.being for each in battle.party if each.active]
    dying = [each.being for each in battle.party if each.being.state == "dying"]
    return any(harm.can_help(helper, patient) for helper in helpers for patient in dying)


def _act(battle: Battle, mind: Mind, fighters: list[Fighter], segment: Segment) -> None:
    while deeds := [deed for each in fighters for deed in open_to(battle, each, segment)]:
        deed = mind(battle, Moment(segment, deeds))
        if deed is None:
            return
        if deed.kind in ("strike", "shoot"):
            attack(battle, mind, deed)
        else:
            perform(battle, deed)
        if segment == "go-time" and not goes_on(battle):
            return


def _initiative(battle: Battle) -> list[Fighter]:
    """Roll the order of Go Time. The game master rolls once for all the monsters, and wins ties."""
    rolls = []
    for fighter in (each for each in battle.party if each.active):
        own = roller(fighter, _quickness(fighter), in_play(fighter, "initiative"))
        rolls.append(([fighter], telling.initiative(battle.referee, own)))
    rolls.append((battle.foes, telling.initiative(battle.referee, game_master())))
    for fighters, throw in rolls:
        for fighter in fighters:
            bonus = roller(fighter, _quickness(fighter), in_play(fighter, "initiative")).bonus
            fighter.shift(initiative=throw.total + bonus)
            mind_the_two(battle, fighter, throw)
    order = sorted(battle, key=lambda each: (-each.stance.initiative, not each.hostile))
    turns = ", ".join(f"{each.name} {each.stance.initiative}" for each in order if each.active)
    battle.referee.note(f"Go Time: {turns}.")
    return order


def _quickness(fighter: Fighter) -> tuple[str, int]:
    return "Initiative", fighter.being.total.initiative


def _cool_down(battle: Battle, mind: Mind) -> None:
    referee, round = battle.referee, battle.fight.round
    for fighter in battle:
        _act(battle, mind, [fighter], "cool-down")
    for fighter in battle:
        stance = fighter.stance
        if fighter.active and not fighter.dazed and stance.actions and harm.mendable(fighter.being):
            # A house rule: each unspent Action heals 1.
            before, fighter.being = fighter.being, harm.mended(fighter.being, stance.actions)
            gain = fighter.being.toughness - before.toughness
            referee.note(f"Cool Down: {fighter.name} takes a breath, and heals {gain}.")
        fighter.shift(actions=0, armour=0)
        if stance.lasting and stance.lasts_until <= round:
            fighter.shift(lasting=None)
            if fighter.active and battle.contested:
                referee.note(f"Cool Down: {fighter.name}'s {stance.lasting.ace.name} ends.")
        if isinstance(fighter.being, Warrior) and fighter.being.state == "dying":
            if stance.dies_after <= round:
                fighter.being = harm.die(referee, fighter.being)
            elif goes_on(battle):
                referee.note(f"Cool Down: {fighter.name} has one more round to live.", "bad")
