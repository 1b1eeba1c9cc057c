"""Spells, invocations and prayers in a fight."""

from gravelight.systems.harn import wonders
from gravelight.systems.harn.fight import odds, plans
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules import religion
from gravelight.systems.harn.rules.fight import mishaps, morale
from gravelight.systems.harn.rules.fight.state import Order
from gravelight.systems.harn.rules.injury import Blow
from gravelight.systems.harn.rules.mastery import succeeds


def perform(combat: Combat, id: str, order: Order) -> None:
    if order.act == "pray":
        combat.put(religion.pray_for_luck(combat.run, combat[id].being, order.points))
    elif order.act == "call":
        _call(combat, id, order)
    else:
        _work(combat, id, order)


def _call(combat: Combat, id: str, order: Order) -> None:
    run, worth = combat.run, plans.worth(combat, order)
    caller, answered = wonders.petition(run, combat[id].being, order.points, worth)
    combat.put(caller)
    if answered and order.target:
        combat.put(wonders.make_whole(run, combat[order.target].being))
    elif answered:
        run.note("Terror falls on the enemy.", "good")
        for enemy in combat.enemies(id):
            combat.change(enemy.id, mood="fleeing")


def _work(combat: Combat, id: str, order: Order) -> None:
    run, working, attempt = combat.run, combat.working(order), odds.at_work(combat, id, order)
    being, result = wonders.work(run, combat[id].being, working, attempt, order.points)
    combat.put(being)
    if not succeeds(result):
        return
    target = combat[order.target]
    if working.strikes and target.being.alive and not target.gone:
        run.note(f"{working.name} finds {target.name}.")
        mishaps.land(combat, target.id, Blow(working.strikes, working.aspect), combat[id].at)
    friend = combat[id] if working.strikes else target
    if friend.being.alive:
        combat.put(wonders.bestow(run, working, friend.being))
    combat.setting = combat.surroundings()
    for enemy in combat.enemies(id) if working.daunts else ():
        morale.check(combat, enemy.id, daunted=True)
