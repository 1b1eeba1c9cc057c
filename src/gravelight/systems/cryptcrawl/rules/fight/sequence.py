"""A round: Warm Up, Initiative, Go Time with its Reactions, and Cool Down (section 11)."""

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import harm, rolls
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import Segment
from gravelight.systems.cryptcrawl.rules.contests import game_master
from gravelight.systems.cryptcrawl.rules.fight import telling
from gravelight.systems.cryptcrawl.rules.fight.actions import perform
from gravelight.systems.cryptcrawl.rules.fight.allowed import allowed_orders
from gravelight.systems.cryptcrawl.rules.fight.attacks import attack
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Decider, Fighter, Moment
from gravelight.systems.cryptcrawl.rules.fight.costs import stun_on_a_two
from gravelight.systems.cryptcrawl.rules.fight.rollers import in_play, roller


def play_round(battle: Battle, decide: Decider) -> None:
    for fighter in battle:
        fighter.shift(actions=fighter.being.total.actions if fighter.active else 0, initiative=0)
    turn_order = battle.party
    if battle.contested:
        _act(battle, decide, battle.foes, "warm-up")
        _act(battle, decide, battle.party, "warm-up")
        turn_order = _initiative(battle)
    for fighter in turn_order:
        if goes_on(battle):
            _act(battle, decide, [fighter], "go-time")
    _cool_down(battle, decide)
    battle.fight = replace(battle.fight, round=battle.fight.round + 1)


def goes_on(battle: Battle) -> bool:
    """Whether another round is due. With the foes beaten, it is while a life might be saved."""
    if battle.contested:
        return True
    helpers = [each.being for each in battle.party if each.active]
    dying = [each.being for each in battle.party if each.being.state == "dying"]
    return any(harm.can_help(helper, patient) for helper in helpers for patient in dying)


def _act(battle: Battle, decide: Decider, fighters: list[Fighter], segment: Segment) -> None:
    while orders := [order for each in fighters for order in allowed_orders(battle, each, segment)]:
        order = decide(battle, Moment(segment, orders))
        if order is None:
            return
        if order.kind in ("strike", "shoot"):
            attack(battle, decide, order)
        else:
            perform(battle, order)
        if segment == "go-time" and not goes_on(battle):
            return


def _initiative(battle: Battle) -> list[Fighter]:
    """Roll the order of Go Time. The game master rolls once for all the monsters, and wins ties."""
    throws = []
    for fighter in (each for each in battle.party if each.active):
        own = roller(fighter, _quickness(fighter), in_play(fighter, "initiative"))
        throws.append(([fighter], rolls.initiative(battle.referee, own)))
    throws.append((battle.foes, rolls.initiative(battle.referee, game_master())))
    for fighters, throw in throws:
        for fighter in fighters:
            bonus = roller(fighter, _quickness(fighter), in_play(fighter, "initiative")).bonus
            fighter.shift(initiative=throw.total + bonus)
            stun_on_a_two(battle, fighter, throw, shared=fighter.hostile)
    turn_order = sorted(battle, key=lambda each: (-each.stance.initiative, not each.hostile))
    turns = ", ".join(f"{each.name} {each.stance.initiative}" for each in turn_order if each.active)
    battle.referee.note(f"Go Time: {turns}.")
    battle.referee.mark("working")
    return turn_order


def _quickness(fighter: Fighter) -> tuple[str, int]:
    return "Initiative", fighter.being.total.initiative


def _cool_down(battle: Battle, decide: Decider) -> None:
    referee, round = battle.referee, battle.fight.round
    for fighter in battle:
        _act(battle, decide, [fighter], "cool-down")
    for fighter in battle:
        stance = fighter.stance
        if fighter.active and not fighter.dazed and stance.actions and harm.mendable(fighter.being):
            # A house rule: each unspent Action heals 1.
            before, fighter.being = fighter.being, harm.mended(fighter.being, stance.actions)
            gain = fighter.being.toughness - before.toughness
            referee.note(f"Cool Down: {fighter.name} takes a breath, and heals {gain}.")
            referee.mark("gain", fighter.name, what=harm.TOUGHNESS, amount=gain)
        fighter.shift(actions=0, armour=0)
        if stance.lasting and stance.lasts_until <= round:
            fighter.shift(lasting=None)
            if fighter.active and battle.contested:
                referee.note(f"Cool Down: {fighter.name}'s {stance.lasting.ace.name} ends.")
                telling.tell(battle, "aside", fighter, "lapses", what=stance.lasting.ace.name)
        if isinstance(fighter.being, Warrior) and fighter.being.state == "dying":
            if stance.dies_after <= round:
                fighter.being = harm.die(referee, fighter.being)
            elif goes_on(battle):
                referee.note(f"Cool Down: {fighter.name} has one more round to live.", "bad")
                telling.tell(battle, "fall", fighter, "sinking")
