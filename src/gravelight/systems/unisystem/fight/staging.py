"""Setting a fight up from the story, and putting it away again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import whom
from gravelight.systems.unisystem import panic
from gravelight.systems.unisystem.characters import kit_of
from gravelight.systems.unisystem.creatures import creature, foe
from gravelight.systems.unisystem.fight.menu import take_intentions
from gravelight.systems.unisystem.fight.spec import FightSpec, GoalSpec
from gravelight.systems.unisystem.fight.standing_orders import ready_weapon
from gravelight.systems.unisystem.rules import medicine
from gravelight.systems.unisystem.rules.beings import Foe, Hero
from gravelight.systems.unisystem.rules.fear import Fright
from gravelight.systems.unisystem.rules.fight import turn
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Goal, Setting
from gravelight.systems.unisystem.rules.fight.state import Fight, Stance
from gravelight.systems.unisystem.rules.gear import Weapon, tossed
from gravelight.systems.unisystem.rules.rolls import Attempt
from gravelight.systems.unisystem.scores import best_sum, difficulty_of
from gravelight.systems.unisystem.world import change, give_orders, meet, orders_of, world


def battle_of(run: Run, setting: Setting | None = None) -> Battle:
    now = world(run)
    assert now.fight
    heroes = [Fighter(each, kit_of(each, run), now.fight.stances[each.id]) for each in now.party]
    for fighter in heroes if now.standing_orders else ():
        fighter.standing_orders = orders_of(run, fighter.id)
    return Battle(run, heroes, now.fight, setting or Setting(), run.state.clock)


@contextmanager
def _fighting(run: Run, spec: FightSpec) -> Iterator[Battle]:
    battle = battle_of(run, _setting(run, spec))
    try:
        yield battle
    finally:  # also at a question, so that the player sees how things stand
        fight, party = battle.as_it_stands(), tuple([each.hero for each in battle.heroes])
        twisted = world(run).twisted or any(spec.goals[each.goal].twist for each in fight.deeds)
        change(run, party=party, fight=fight, twisted=twisted)
        run.update(clock=battle.now)
        for fighter in battle.heroes:
            give_orders(run, fighter.id, fighter.standing_orders)


def _setting(run: Run, spec: FightSpec) -> Setting:
    goals = ((id, each) for id, each in spec.goals.items() if run.holds(each.when))
    return Setting(
        cornered=spec.cornered,
        provoked=spec.provoked is not None and run.holds(spec.provoked),
        first=spec.initiative,
        goals=tuple(_goal(run, id, e) for id, e in goals if not (e.twist and world(run).twisted)),
        props=tuple(
            (Weapon(f"prop-{at + 1}", each.name, tossed(each.pounds)), each.pounds)
            for at, each in enumerate(spec.props)
        ),
    )


def _goal(run: Run, id: str, spec: GoalSpec) -> Goal:
    text = spec.text.line(run)

    def attempt(hero: Hero) -> Attempt:
        made = hero.attempt(f"{hero.short_name}: {text}", *best_sum(hero, spec.check or ()))
        return difficulty_of(made, spec.difficulty)

    rolled = attempt if spec.check else None
    return Goal(id, text, rolled, spec.levels, spec.twist, spec.ends, spec.damage)


def _foes(run: Run, spec: FightSpec) -> Iterator[Foe]:
    seen: Counter[str] = Counter()
    for kind in spec.foes:
        seen[kind] += 1
        made = foe(run.adventure, kind, seen[kind] if spec.foes.count(kind) > 1 else 0)
        names = creature(run.adventure, kind).known_as.get(run.state.node or "", ())
        yield replace(made, known_as=names[seen[kind] - 1]) if seen[kind] <= len(names) else made


def begin(run: Run, spec: FightSpec, *, is_expected: bool) -> None:
    foes, party = tuple(_foes(run, spec)), world(run).party
    awake = [hero for hero in party if hero.standing]
    quarry = whom(run, spec.target, awake, "Whom do they go for?") if spec.target else ()
    target = quarry[0].id if len(quarry) == 1 else ""
    is_sudden = spec.surprise == "party" and not is_expected
    panics, unready = panic.lingering(run), "" if is_sudden else None
    stances = {}
    for hero in party:
        weapon = ready_weapon(run, hero)
        stance = Stance(in_hand=weapon.id if weapon else unready)
        stances[hero.id] = stance.arriving_in(panics.get(hero.id))
    for each in foes:
        arms = [attack.weapon.id for attack in each.attacks if attack.weapon]
        stances[each.id] = Stance(spec.distance, target, in_hand=next(iter(arms), ""))
    change(run, fight=Fight(foes, stances, is_expected=is_expected), scare=None)
    meet(run, spec.foes)
    run.note(f"A fight, with {listed([each.short_name for each in foes])}.")
    if any(each.known_as for each in foes):
        run.mark("aside", how="meets", what=listed([e.known_as or e.short_name for e in foes]))
    dreadful = [each for each in foes if each.fear is not None]
    if spec.fear and (dreadful or spec.splatter):
        worst = min(dreadful, key=lambda each: each.fear or 0, default=None)
        kind, modifier = (worst.kind, worst.fear or 0) if worst else ("", 0)
        with _fighting(run, spec) as battle:
            turn.take_fright(battle, Fright(kind, modifier, spec.splatter, is_sudden))


def play_a_turn(run: Run, spec: FightSpec) -> str | None:
    """Play a Turn; or, if the fight is over, return its outcome."""
    with _fighting(run, spec) as battle:
        if result := turn.outcome(battle):
            return result
        run.tell(Heading(f"Turn {battle.fight.turn}"))
        if spec.surprise and battle.fight.turn == 1 and not battle.fight.is_expected:
            turn.catch_unawares(battle, spec.surprise)
        turn.play(battle, take_intentions)
    return None


def end(run: Run, spec: FightSpec, result: str) -> None:
    """Clear the fight away. With no `result`, play has left the node and nothing can be asked."""
    with _fighting(run, spec) as battle:
        battle.auto = battle.auto or not result
        for fighter in battle.heroes:
            if result == turn.LOST and spec.spares:
                fighter.change_body(dying=False)
            elif result != turn.LOST and fighter.body.life > 0:
                medicine.wake(battle, fighter)
        medicine.see_to_the_dying(battle)
    now = world(run)
    beaten = [each for each in battle.as_it_stands().foes if not each.standing]
    defeated = dict.fromkeys((*now.defeated, *(each.kind for each in beaten)))
    killed = dict.fromkeys((*now.killed, *(each.kind for each in beaten if each.body.dead)))
    change(run, fight=None, defeated=tuple(defeated), killed=tuple(killed))
