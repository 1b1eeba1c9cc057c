"""Everything that a hero could mean to do this Turn, sorted into menus."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.systems.unisystem.catalog import AIMS, MANOEUVRES
from gravelight.systems.unisystem.fight import odds
from gravelight.systems.unisystem.rules import hazards, medicine
from gravelight.systems.unisystem.rules.fight import actions, attacks, blows, spells, turn
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Goal, Order
from gravelight.systems.unisystem.rules.gear import Manoeuvre, Spell, Weapon, lifting_capacity
from gravelight.systems.unisystem.rules.rolls import Attempt

MenuSection = Literal[
    "main", "attack", "aimed", "wrestle", "spell", "drama", "more", "target", "orders"
]
_EFFECTS = {
    "topple": "knocks down",
    "throw": "knocks down",
    "arm": "−2 with it; twice, −4",
    "body": "−1, and opens other holds",
    "choke": "−2, and no air",
    "butt": "a miss hurts",
    "edge": "adds to the next attack",
    "suppress": "all who stand there",
    "stun": "may stun",
    "knockout": "may knock out",
    "shock": "stuns or knocks out",
    "sleep": "may put to sleep",
}
_AMOUNTS = {"harm": "damage", "heal": "Life Points", "ward": "armour", "bind": "Turns lost"}


class Plan(NamedTuple):
    id: str
    label: str
    section: MenuSection
    order: Order
    explain: Callable[[], str] = str
    summarise: Callable[[], str] = str
    break_down: Callable[[], str] = str


def _arms_for(battle: Battle, fighter: Fighter, move: Manoeuvre) -> list[Weapon | None]:
    strength, weapons = fighter.being.strength, fighter.weapons
    match move.uses:
        case "melee":
            return [each for each in weapons if not each.ranges]
        case "thrown":
            return [each for each in weapons if each.thrown and strength >= each.thrown_strength]
        case "shot":
            return [
                each for each in weapons if each.ranges and (each.automatic or not move.bullets)
            ]
        case "prop":
            light = (
                each
                for each, pounds in battle.setting.props
                if pounds <= lifting_capacity(strength)
            )
            return [each for each in light if each.id not in battle.fight.thrown]
    return [None]


def _why_not(battle: Battle, fighter: Fighter, order: Order) -> str:
    """Say why the attack cannot be made this Turn; or "" if it can."""
    target = battle[order.target]
    assert order.move
    if fighter.gap(target) > attacks.reach(fighter, order.move, order.weapon):
        return "out of reach"
    if attacks.actions_before(fighter, order) >= fighter.actions:
        return "getting up comes first" if fighter.stance.down else "it must be drawn first"
    return attacks.obstacle(battle, fighter, order)


def plain_attacks(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Order]:
    """Yield every unaimed attack that could be made on the target this Turn."""
    for move in MANOEUVRES.values():
        for weapon in _arms_for(battle, fighter, move):
            either = (
                weapon and weapon.hands == "either" and move.uses == "melee" and not move.effect
            )
            for both_hands in (True, False) if either else (False,):
                order = Order("attack", target.id, move, weapon, both_hands=both_hands)
                if not _why_not(battle, fighter, order):
                    yield order


def aimed_attacks(plain: list[Order], target: Fighter) -> Iterator[Order]:
    """Yield, for each aim, each weapon's first way of making it. Bare hands count as one."""
    for aim in AIMS.values():
        ways = [each for each in reversed(plain) if attacks.can_aim(aim, each, target)]
        by_weapon = {each.weapon.id if each.weapon else "": each for each in ways}
        yield from (replace(each, aim=aim) for each in reversed(by_weapon.values()))


def attack_plans(battle: Battle, fighter: Fighter, target: Fighter) -> list[Plan]:
    plain = list(plain_attacks(battle, fighter, target))
    orders = (*plain, *aimed_attacks(plain, target))
    return [_attack_plan(battle, fighter, each) for each in orders]


def _attack_plan(battle: Battle, fighter: Fighter, order: Order) -> Plan:
    move, weapon, aim = order.move, order.weapon, order.aim
    assert move
    id = ":".join(each.id for each in (aim or move, weapon) if each)
    grip = order.both_hands and not aim
    way = weapon.name if weapon else move.name.lower() if aim else ""
    way += ", both hands" if grip else ""
    label = ": ".join(filter(None, ((aim or move).name, way)))
    wrestles = move.resisted != "defence" and move.uses != "shot"
    section: MenuSection = (
        "aimed" if aim else "wrestle" if wrestles or move.effect == "topple" else "attack"
    )
    effect = (aim and aim.effect) or move.effect or (weapon.effect if weapon else "")
    notes = [_EFFECTS.get(effect, ""), "drawn first" if attacks.must_draw(fighter, weapon) else ""]

    def explain() -> str:
        return " · ".join(filter(None, (odds.forecast(battle, fighter, order), *notes)))

    def summarise() -> str:
        return " · ".join(filter(None, (odds.summary(battle, fighter, order), notes[0])))

    return Plan(f"{id}:both" if grip else id, label, section, order, explain, summarise)


def ruled_out(
    battle: Battle, fighter: Fighter, target: Fighter
) -> Iterator[tuple[MenuSection, Option]]:
    """Yield, as locked options, the orders that a player would look for and not find."""
    for weapon in fighter.weapons:
        move = MANOEUVRES["shoot" if weapon.ranges else "strike"]
        if why := _why_not(battle, fighter, Order("attack", target.id, move, weapon)):
            yield "attack", Option(f"{move.id}:{weapon.id}", f"{move.name}: {weapon.name}", why)
    if fighter.stance.down or not can_flee(battle, fighter):
        why = "cornered" if battle.setting.cornered else "down" if fighter.can_move else "held"
        yield "more", Option("flee", "Run for it", f"{fighter.name} is {why}")


def _odds(attempt: Attempt | None, levels: int = 1) -> str:
    return percent(attempt.odds(levels)) if attempt else "sure"


def open_goals(battle: Battle) -> list[Goal]:
    done = {each.goal for each in battle.fight.deeds}
    twisted = any(each.twist and each.id in done for each in battle.setting.goals)
    return [e for e in battle.setting.goals if e.id not in done and not (e.twist and twisted)]


def _goal_terms(battle: Battle, fighter: Fighter, goal: Goal) -> str:
    attempt = actions.goal_attempt(fighter, goal)
    left = goal.levels - battle.fight.progress.get(goal.id, 0)
    if attempt is None:
        return counted(left, "action")
    if left == 1:
        return _odds(attempt)
    return f"{_odds(attempt)} to gain · {_odds(attempt, left)} for all {left} levels"


def _goal_summary(battle: Battle, fighter: Fighter, goal: Goal) -> str:
    attempt = actions.goal_attempt(fighter, goal)
    if goal.levels == 1:
        return f"{_odds(attempt)} to succeed" if attempt else ""
    so_far = f"{battle.fight.progress.get(goal.id, 0)} of {goal.levels} done"
    return f"{_odds(attempt)} to make headway · {so_far}" if attempt else so_far


def _goal_breakdown(battle: Battle, fighter: Fighter, goal: Goal) -> str:
    attempt = actions.goal_attempt(fighter, goal)
    left = goal.levels - battle.fight.progress.get(goal.id, 0)
    if attempt is None or goal.levels == 1:
        return ""
    return f"{_odds(attempt, left)} to finish it this Turn; everyone's headway adds up"


def _spell_summary(battle: Battle, fighter: Fighter, order: Order) -> str:
    assert order.spell
    chance = _odds(spells.attempt(fighter, order.spell), order.spell.power)
    danger = " · may hit a friend" if odds.endangers_a_friend(battle, fighter, order) else ""
    strain = " · strained by casting" if fighter.hero.castings else ""
    return f"a spell: {chance} to cast cleanly{strain}{danger}"


def _spell_terms(fighter: Fighter, spell: Spell, target: Fighter) -> str:
    chance = _odds(spells.attempt(fighter, spell), spell.power)
    amount = spells.damage(fighter, spell, target) if spell.effect == "harm" else spell.amount
    return f"{chance} with no side effect · {amount} {_AMOUNTS[spell.effect]}"


def spell_plans(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Plan]:
    """Yield the spells that can be cast in a fight, for which only a sorcerer is quick enough."""
    if not fighter.being.bonus("spells") or fighter.bonds.arms:
        return
    friends = [each for each in battle.heroes if not (each.body.dead or each.stance.gone)]
    for spell in fighter.kit.spells:
        subjects = {
            "story": [],
            "bind": [target] if spells.can_be_bound(target) else [],
            "heal": [each for each in friends if each.body.damage],
            "ward": [each for each in friends if each.active and each.stance.ward < spell.amount],
        }
        for subject in subjects.get(spell.effect, [target]):
            id = f"cast:{spell.id}:{subject.id}" if subject.is_hero else f"cast:{spell.id}"
            order = Order("cast", subject.id, spell=spell)
            terms = partial(_spell_terms, fighter, spell, subject)
            summary = partial(_spell_summary, battle, fighter, order)
            yield Plan(id, f"{spell.name}, on {subject.name}", "spell", order, terms, summary)


def can_flee(battle: Battle, fighter: Fighter) -> bool:
    return not battle.setting.cornered and fighter.can_move


def other_plans(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Plan]:
    stance, feat = fighter.stance, attacks.feat_on(fighter, "roll")
    if stance.down:
        springs = partial(_odds, actions.rising_attempt(fighter, Order("stand")), actions.SPRING)
        yield Plan(
            "stand", "Get up", "main", Order("stand"), lambda: f"{springs()} to do it at once"
        )
        return
    for goal in (each for each in open_goals(battle) if not each.twist):
        terms = partial(_goal_terms, battle, fighter, goal)
        summary = partial(_goal_summary, battle, fighter, goal)
        working = partial(_goal_breakdown, battle, fighter, goal)
        yield Plan(
            f"goal:{goal.id}", goal.text, "main", Order("goal", goal=goal), terms, summary, working
        )
    if stance.hold:
        heave = blows.opposed(*actions.wrestling(battle, fighter))
        yield Plan("break-free", "Break free", "main", Order("break free"), partial(_odds, heave))
    if fighter.hero.bonds:
        chance = partial(_odds, hazards.escape_attempt(fighter.hero).plus(feat))
        yield Plan("untie", "Slip the ropes", "main", Order("untie"), chance)
    if stance.burning:
        yield Plan(
            "douse", "Beat out the flames", "main", Order("douse"), lambda: "3 damage a Turn"
        )
    if fighter.can_move and fighter.gap(target) > fighter.being.speed // 2:
        yards = counted(fighter.gap(target), "yard")
        yield Plan("close", "Close in", "main", Order("close", target.id), lambda: f"{yards} away")
    yield from _with_weapons(fighter)
    for patient in (e for e in battle.heroes if e.body.dying or (e.body.out and not e.body.tended)):
        chance = partial(_odds, medicine.first_aid_roll(fighter, patient).plus(feat))
        section: MenuSection = "main" if patient.body.dying else "more"
        yield Plan(
            f"aid:{patient.id}",
            f"First aid: {patient.name}",
            section,
            Order("aid", patient.id),
            chance,
        )
    yield Plan("defend", "Full Defense", "more", Order("defend"), lambda: "+3, twice; no attack")
    if can_flee(battle, fighter):
        yield _flight(turn.running(battle, fighter))


def _flight(attempt: Attempt | None) -> Plan:
    def explain() -> str:
        return f"{_odds(attempt)}, if still up · −2 to defend"

    def summarise() -> str:
        return f"{_odds(attempt)} to get away as the Turn ends, unless knocked down"

    return Plan(
        "flee",
        "Run for it",
        "more",
        Order("flee"),
        explain,
        summarise,
        lambda: "−2 to defend meanwhile",
    )


def _with_weapons(fighter: Fighter) -> Iterator[Plan]:
    for weapon in fighter.weapons if not fighter.bonds.arms else ():
        if weapon.id in fighter.stance.unloaded:
            order = Order("reload", weapon=weapon)
            yield Plan(
                f"reload:{weapon.id}", f"Reload: {weapon.name}", "main", order, lambda: "a Turn"
            )
        elif attacks.must_draw(fighter, weapon):
            section: MenuSection = "more" if fighter.in_hand or fighter.actions > 1 else "main"
            order = Order("draw", weapon=weapon)
            yield Plan(
                f"draw:{weapon.id}", f"Draw: {weapon.name}", section, order, lambda: "a Turn"
            )
