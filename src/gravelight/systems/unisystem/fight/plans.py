"""Everything that a hero could mean to do this Turn, sorted into menus."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from gravelight.core.names import counted
from gravelight.core.odds import percent
from gravelight.systems.unisystem.fight import odds
from gravelight.systems.unisystem.rules import hazards, medicine
from gravelight.systems.unisystem.rules.fight import attacks, blows, deeds, spells, turn
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Goal, Order
from gravelight.systems.unisystem.rules.gear import Spell
from gravelight.systems.unisystem.rules.rolls import Attempt

Section = Literal["main", "attack", "aimed", "wrestle", "spell", "drama", "more", "target"]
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
    section: Section
    order: Order
    explain: Callable[[], str] = str


def attack_plans(battle: Battle, fighter: Fighter, target: Fighter) -> list[Plan]:
    plain = list(odds.plain_attacks(battle, fighter, target))
    orders = (*plain, *odds.aimed_attacks(plain, target))
    return [_attack_plan(battle, fighter, each) for each in orders]


def _attack_plan(battle: Battle, fighter: Fighter, order: Order) -> Plan:
    move, weapon, aim = order.move, order.weapon, order.aim
    assert move
    id = ":".join(each.id for each in (aim or move, weapon) if each)
    grip = order.both_hands and not aim
    way = f"{weapon.name}{', both hands' * grip}" if weapon else move.name.lower() * bool(aim)
    label = ": ".join(filter(None, ((aim or move).name, way)))
    wrestles = move.resisted != "defence" and move.uses != "shot"
    section: Section = (
        "aimed" if aim else "wrestle" if wrestles or move.effect == "topple" else "attack"
    )
    effect = (aim and aim.effect) or move.effect or (weapon.effect if weapon else "")
    notes = [_EFFECTS.get(effect, ""), "drawn first" * attacks.must_draw(fighter, weapon)]

    def explain() -> str:
        return " · ".join(filter(None, (odds.forecast(battle, fighter, order), *notes)))

    return Plan(id + ":both" * grip, label, section, order, explain)


def _odds(attempt: Attempt | None, levels: int = 1) -> str:
    return percent(attempt.odds(levels)) if attempt else "sure"


def open_goals(battle: Battle) -> list[Goal]:
    done = {each.goal for each in battle.fight.deeds}
    twisted = any(each.twist and each.id in done for each in battle.setting.goals)
    return [e for e in battle.setting.goals if e.id not in done and not (e.twist and twisted)]


def _goal_terms(battle: Battle, fighter: Fighter, goal: Goal) -> str:
    attempt, left = (
        deeds.striving(fighter, goal),
        goal.levels - battle.fight.progress.get(goal.id, 0),
    )
    if attempt is None:
        return counted(left, "action")
    if left == 1:
        return _odds(attempt)
    return f"{_odds(attempt)} to gain · {_odds(attempt, left)} for all {left} levels"


def _spell_terms(fighter: Fighter, spell: Spell, target: Fighter) -> str:
    chance = _odds(spells.attempt(fighter, spell), spell.power)
    amount = spells.damage(fighter, spell, target) if spell.effect == "harm" else spell.amount
    return f"{chance} with no side effect · {amount} {_AMOUNTS[spell.effect]}"


def spell_plans(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Plan]:
    """Only a sorcerer is quick enough."""
    if not fighter.being.bonus("spells") or fighter.bonds.arms:
        return
    friends = [each for each in battle.heroes if not (each.body.dead or each.stance.gone)]
    for spell in fighter.kit.spells:
        marks = {
            "story": [],
            "bind": [target] * spells.can_be_bound(target),
            "heal": [each for each in friends if each.body.damage],
            "ward": [each for each in friends if each.active and each.stance.ward < spell.amount],
        }
        for mark in marks.get(spell.effect, [target]):
            id = f"cast:{spell.id}" + f":{mark.id}" * mark.is_hero
            order = Order("cast", mark.id, spell=spell)
            terms = partial(_spell_terms, fighter, spell, mark)
            yield Plan(id, f"{spell.name}, on {mark.name}", "spell", order, terms)


def can_flee(battle: Battle, fighter: Fighter) -> bool:
    return not battle.setting.cornered and fighter.can_move


def other_plans(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Plan]:
    stance, feat = fighter.stance, attacks.feat_on(fighter, "roll")
    if stance.down:
        springs = partial(_odds, deeds.springing(fighter, Order("stand")), deeds.SPRING)
        yield Plan(
            "stand", "Get up", "main", Order("stand"), lambda: f"{springs()} to do it at once"
        )
        return
    for goal in (each for each in open_goals(battle) if not each.twist):
        terms = partial(_goal_terms, battle, fighter, goal)
        yield Plan(f"goal:{goal.id}", goal.text, "main", Order("goal", goal=goal), terms)
    if stance.hold:
        heave = blows.opposed(*deeds.wrestling(battle, fighter))
        yield Plan("break-free", "Break free", "main", Order("break free"), partial(_odds, heave))
    if fighter.hero.bonds:
        chance = partial(_odds, hazards.wriggling(fighter.hero).plus(feat))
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
        section: Section = "main" if patient.body.dying else "more"
        yield Plan(
            f"aid:{patient.id}",
            f"First aid: {patient.name}",
            section,
            Order("aid", patient.id),
            chance,
        )
    yield Plan("defend", "Full Defense", "more", Order("defend"), lambda: "+3, twice; no attack")
    if can_flee(battle, fighter):
        chance = partial(_odds, turn.running(battle, fighter))
        yield Plan(
            "flee",
            "Run for it",
            "more",
            Order("flee"),
            lambda: f"{chance()}, if still up · −2 to defend",
        )


def _with_weapons(fighter: Fighter) -> Iterator[Plan]:
    for weapon in fighter.weapons if not fighter.bonds.arms else ():
        if weapon.id in fighter.stance.unloaded:
            order = Order("reload", weapon=weapon)
            yield Plan(
                f"reload:{weapon.id}", f"Reload: {weapon.name}", "main", order, lambda: "a Turn"
            )
        elif attacks.must_draw(fighter, weapon):
            section: Section = "more" if fighter.in_hand or fighter.actions > 1 else "main"
            order = Order("draw", weapon=weapon)
            yield Plan(
                f"draw:{weapon.id}", f"Draw: {weapon.name}", section, order, lambda: "a Turn"
            )
