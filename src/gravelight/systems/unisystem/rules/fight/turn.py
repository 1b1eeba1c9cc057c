"""The order of a Turn: nerve, intentions, initiative, actions, and what lingers."""

from collections.abc import Callable

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.systems.unisystem.rules import fear, hazards, injury
from gravelight.systems.unisystem.rules.beings import AVERAGE_DIE
from gravelight.systems.unisystem.rules.fight import actions, attacks, spells
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Side
from gravelight.systems.unisystem.rules.rolls import SIDES, Attempt, roll
from gravelight.systems.unisystem.rules.scene import TURNS_A_MINUTE

WON, FLED, LOST = "won", "fled", "lost"
LONGEST = 100  # Turns, after which neither side is going to win


def take_fright(battle: Battle, fright: fear.Fright) -> None:
    heroes = [each for each in battle.heroes if each.active]
    for id, panic in fear.frighten(battle, heroes, fright).items():
        battle[id].stance = battle[id].stance.in_a_panic(panic)


def catch_unawares(battle: Battle, side: Side) -> None:
    """Surprise a side: it cannot defend this Turn, or only at −2 if it senses the attack."""
    for fighter in battle.heroes if side == "party" else battle.foes:
        warned = fighter.being.bonus("awareness") > 0
        if fighter.is_hero and fighter.active and not warned:
            attempt = fighter.being.attempt(f"{fighter.name} senses it", "perception", "notice")
            warned = battle.test(fighter, attempt, "an ambush", "senses", "unwary") > 0
        fighter.unaware = "partly" if warned else "wholly"


def play(battle: Battle, take_intentions: Callable[[Battle], None]) -> None:
    take_intentions(battle)
    for fighter in [] if is_over(battle) else _initiative(battle):
        if fighter.active and not is_over(battle):
            actions.act(battle, fighter)
    if not is_over(battle):
        _apply_lasting_effects(battle)
        _get_away(battle)
    if not is_over(battle):
        _rally(battle)
    battle.new_turn()
    battle.fight = replace(battle.fight, turn=battle.fight.turn + 1, asking="")


def outcome(battle: Battle) -> str | None:
    if not any(each.active for each in battle.heroes):
        return FLED if any(each.stance.gone for each in battle.heroes) else LOST
    if not any(each.active for each in battle.foes):
        return WON
    if battle.fight.turn > LONGEST:
        return LOST if battle.setting.cornered else FLED
    return None


def is_over(battle: Battle) -> bool:
    enders = [each.id for each in battle.setting.goals if each.ends]
    return any(each.goal in enders for each in battle.fight.deeds) or bool(outcome(battle))


def _initiative(battle: Battle) -> list[Fighter]:
    """Order the fighters, the startled and surprised last. Ties go to Dexterity, then a hero."""
    first = battle.setting.first
    foes_first = any(each.stance.came_frightened for each in battle.heroes)

    def place(fighter: Fighter) -> tuple[bool, bool, int, int, bool]:
        being = fighter.being
        late = bool(fighter.unaware) or fighter.stance.panic == fear.STARTLED
        total = being.dexterity + being.bonus("initiative")
        if first:
            total = fighter.is_hero == (first == "party")
        elif not fighter.is_hero:
            total += AVERAGE_DIE
        elif not late:
            total = battle.referee.roll(
                Formula(1, SIDES, plus=total), f"{fighter.name}'s initiative", topic="initiative"
            )
            battle.mark("working")
        return not late, foes_first and not fighter.is_hero, total, being.dexterity, fighter.is_hero

    return sorted((each for each in battle.fighters if each.active), key=place, reverse=True)


def _apply_lasting_effects(battle: Battle) -> None:
    spells.apply_delayed(battle)
    for fighter in battle.fighters:
        stance = fighter.stance
        if fighter.body.dead or stance.gone:
            continue
        if fighter.rising:
            fighter.shift(down=False)
        if stance.burning:
            fighter.shift(burning=stance.burning - 1)
            hazards.burn(battle, fighter)
        if stance.airless is not None:
            fighter.shift(airless=stance.airless + 1)
            hazards.go_without_air(battle, fighter, stance.airless + 1)
        if fighter.body.dying:
            fighter.shift(bled=stance.bled + 1)
            if stance.bled and not stance.bled % TURNS_A_MINUTE:
                injury.roll_to_survive(battle, fighter)
    battle.loosen_holds()


def running(battle: Battle, fighter: Fighter) -> Attempt | None:
    """Return the roll that it takes to get clear, or None if nothing faster is chasing."""
    chasers = (e for e in battle.enemies(fighter) if e.can_move and not e.stance.down)
    if not any(each.being.speed > fighter.being.speed + fighter.gap(each) for each in chasers):
        return None
    skill = fighter.being.best_of(("acrobatics", "sports"))
    attempt = fighter.being.attempt(f"{fighter.subject} runs for it", "dexterity", skill)
    return attempt.plus(("hurt", fighter.body.penalty), attacks.feat_on(fighter, "roll"))


def _get_away(battle: Battle) -> None:
    for fighter in battle.fighters:
        free = fighter.active and fighter.can_move and not (fighter.stance.down or fighter.jolted)
        if fighter.order.act == "flee" and free:
            attempt = running(battle, fighter) if fighter.is_hero else None
            is_clear = attempt is None or roll(battle.referee, attempt).levels > 0
            if attempt:
                battle.mark("working" if is_clear else "aside", fighter.name, "outrun")
            if is_clear:
                fighter.shift(gone=True, burning=0)
                battle.note(f"{fighter.subject} gets away.")
                how = "escapes" if fighter.is_hero else "flees"
                battle.mark("fall", fighter.name, how, ids=fighter.word_ids, why=fighter.retreat)
    battle.loosen_holds()


def _rally(battle: Battle) -> None:
    """End or retest each panic. The milder two last a Turn; each new test is a point easier."""
    for fighter in (e for e in battle.heroes if e.stance.panic or e.stance.came_frightened):
        result, dread = fear.HELD, min(0, fighter.stance.dread + 1)
        if fighter.active and fighter.stance.panic in (fear.RUN_AWAY, fear.TOTAL_TERROR):
            attempt = fear.nerve(fighter.hero).plus(("dread", dread))
            result = fear.take_test(battle, fighter, attempt, is_a_retest=True)
        fighter.shift(
            panic="" if result == fear.HELD else result, dread=dread, came_frightened=False
        )
