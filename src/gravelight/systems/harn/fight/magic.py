"""Spells, invocations and prayers in a fight."""

from gravelight.systems.harn import supernatural
from gravelight.systems.harn.fight import odds, plans
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules import religion
from gravelight.systems.harn.rules.fight import blows, morale
from gravelight.systems.harn.rules.fight.state import Order
from gravelight.systems.harn.rules.injury import Blow
from gravelight.systems.harn.rules.mastery import succeeds


def perform(combat: Combat, id: str, order: Order) -> None:
    if order.act == "pray":
        combat.put(religion.pray_for_luck(combat.run, combat[id].being, order.points))
    elif order.act == "call":
        _call(combat, id, order)
    else:
        _use_power(combat, id, order)


def _call(combat: Combat, id: str, order: Order) -> None:
    run, worth = combat.run, plans.worth(combat, order)
    caller, answered = supernatural.petition(run, combat[id].being, order.points, worth)
    combat.put(caller)
    if answered and order.target:
        combat.put(supernatural.make_whole(run, combat[order.target].being))
    elif answered:
        run.note("Terror falls on the enemy.", "good")
        for enemy in combat.enemies(id):
            combat.change(enemy.id, mood="fleeing")


def _use_power(combat: Combat, id: str, order: Order) -> None:
    run, power, attempt = combat.run, combat.power(order), odds.using_a_power(combat, id, order)
    on = combat[order.target].name if power.strikes else ""
    being, result = supernatural.use(run, combat[id].being, power, attempt, order.points, on=on)
    combat.put(being)
    if not succeeds(result):
        return
    target = combat[order.target]
    if power.strikes and target.being.alive and not target.gone:
        run.note(f"{power.name} finds {target.name}.")
        run.mark("working")
        blows.land(combat, target.id, Blow(power.strikes, power.aspect), combat[id].at)
    friend = combat[id] if power.strikes else target
    if friend.being.alive:
        combat.put(supernatural.apply_benefits(run, power, friend.being))
    combat.setting = combat.surroundings()
    for enemy in combat.enemies(id) if power.daunts else ():
        morale.check(combat, enemy.id, daunted=True)
