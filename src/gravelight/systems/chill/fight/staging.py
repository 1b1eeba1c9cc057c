"""Setting a fight up from what the author wrote, and clearing it away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import whom
from gravelight.systems.chill import casting
from gravelight.systems.chill.fight.spec import FightSpec, GoalSpec, Group, Wave
from gravelight.systems.chill.rules.beings import Being, Creature, Envoy
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight import holds, outcome
from gravelight.systems.chill.rules.fight.arena import Arena, Square, feet, plain_room, toward
from gravelight.systems.chill.rules.fight.battle import Battle, Fighter, Goal
from gravelight.systems.chill.rules.fight.movement import free_square
from gravelight.systems.chill.rules.fight.shock import Meeting, meet
from gravelight.systems.chill.rules.fight.state import Fight, Order, Side, Stance
from gravelight.systems.chill.steps.check import best_talent
from gravelight.systems.chill.steps.fear import cowering
from gravelight.systems.chill.steps.hunt import Fate
from gravelight.systems.chill.world import change, learn, overcome, world


def battle_of(run: Run, spec: FightSpec | None = None) -> Battle:
    """A working copy of the fight under way. Without `spec` it is only to look at."""
    now = world(run)
    assert now.fight
    goals = [_goal(run, id, goal) for id, goal in spec.goals.items()] if spec else []
    aboard = spec.aboard if spec else {}
    return Battle(run, now.fight, now.party, partial(casting.kit_of, run), goals, aboard)


@contextmanager
def fighting(run: Run, spec: FightSpec) -> Iterator[Battle]:
    battle = battle_of(run, spec)
    for envoy in battle.envoys:  # a goal's steps may have scared or felled someone
        if isinstance(envoy.being, Envoy) and envoy.being.fled:
            envoy.being = replace(envoy.being, fled=False)
            envoy.stance = replace(envoy.stance, square=None)
    holds.settle(battle)
    try:
        yield battle
    finally:  # also when a question stops the round, so that the player sees how things stand
        fight, party = battle.frozen()
        change(run, fight=fight, party=party)


def _goal(run: Run, id: str, spec: GoalSpec) -> Goal:
    text, trial = spec.text.line(run), run.what_if()

    def attempt(being: Being) -> Attempt | None:
        talent = best_talent(being, spec.check or ())
        what = f"{being.subject}: {text}"
        return Attempt(being.id, what, talent.name, talent.score) if talent else None

    def is_open_to(envoy: Envoy) -> bool:
        trial.update(actor=envoy.id)
        return bool(not spec.check or best_talent(envoy, spec.check)) and trial.holds(spec.when)

    open_to = tuple(envoy.id for envoy in world(run).party if is_open_to(envoy))
    return Goal(id, text, spec.at, spec.rounds, spec.ends, open_to, attempt)


def begin(run: Run, spec: FightSpec) -> None:
    present = [envoy for envoy in world(run).party if envoy.present]
    quarry = whom(run, spec.target, present, "Who is nearest?") if spec.target else ()
    first = quarry[0].id if len(quarry) == 1 else ""
    trapped = cowering(run, spec.cower)
    in_sight = {envoy.id for envoy in present}
    drawn = _arena(run, spec)
    change(run, fight=Fight(drawn))
    with fighting(run, spec) as battle:
        for envoy in sorted(battle.envoys, key=lambda envoy: envoy.id != first):
            envoy.stance = Stance("party", gone=not envoy.being.standing)
            if envoy.id in in_sight:
                _place(battle, drawn, envoy, marks.PARTY_START)
                envoy.stance = replace(envoy.stance, burdened=envoy.kit.cumbersome)
        allies = [
            casting.ally(run.adventure, id) for id in spec.allies if id not in battle.fighters
        ]
        for ally in _enter(battle, allies, "party", spec.allies):
            _place(battle, drawn, ally, marks.PARTY_START)
        foes = _bring_in(run, battle, spec, spec, marks.FOES_START)
        for foe in foes if first else ():
            foe.stance = replace(foe.stance, last=Order("strike", first))
        meet(battle, foes, Meeting(spec.fear, trapped, spec.surprise))


def send_wave(run: Run, spec: FightSpec, wave: Wave) -> None:
    run.tell(*(wave.text.paragraphs(run) if wave.text else ()))
    trapped = cowering(run, wave.cower)
    with fighting(run, spec) as battle:
        door = marks.FOES_DOOR if battle.arena.squares(marks.FOES_DOOR) else marks.FOES_START
        foes = _bring_in(run, battle, spec, wave, door)
        for foe in foes:
            battle.tell(foe, "arrives.")
        battle.fight = replace(battle.fight, waves=battle.fight.waves + 1)
        meet(battle, foes, Meeting(wave.fear, trapped, wave.surprise))


def _arena(run: Run, spec: FightSpec) -> Arena:
    if spec.arena is None:
        things = dict.fromkeys(goal.at for goal in spec.goals.values() if goal.at)
        return plain_room(spec.distance, tuple(things))
    arena: Arena = run.adventure.system_tables["arenas"][spec.arena].arena
    return arena


def _bring_in(run: Run, battle: Battle, spec: FightSpec, group: Group, mark: str) -> list[Fighter]:
    everyone = [id for each in (spec, *spec.later) for id in each.foes]
    creatures = [casting.creature(run.adventure, id) for id in group.foes]
    foes = _enter(battle, creatures, "foes", everyone)
    drawn = _arena(run, spec)  # by now, something may have been spilt on a starting square
    for foe in foes:
        _place(battle, drawn, foe, mark)
    return foes


def _enter(
    battle: Battle, creatures: Sequence[Creature], side: Side, everyone: Sequence[str]
) -> list[Fighter]:
    """Several of one creature are numbered: 'ghoul 1', 'ghoul 2'."""
    entered, numbers = [], Counter(everyone)
    for creature in creatures:
        if numbers[creature.id] > 1 or creature.id in battle.fighters:
            number = 1
            while f"{creature.id}-{number}" in battle.fighters:
                number += 1
            short_name = f"{creature.short_name.removeprefix('the ')} {number}"
            creature = replace(creature, id=f"{creature.id}-{number}", short_name=short_name)
        entered.append(battle.add(creature, Stance(side)))
    return entered


def _place(battle: Battle, drawn: Arena, fighter: Fighter, mark: str) -> None:
    """On the free starting square nearest the other side, and facing it."""
    others = drawn.squares(marks.PARTY_START if fighter.hostile else marks.FOES_START)
    heart = others[len(others) // 2]
    square = free_square(battle, _nearest_first(drawn, mark, heart))
    armed = fighter.kit.weapons[0].id if fighter.hostile and fighter.kit.weapons else ""
    facing = toward(square, heart)
    fighter.stance = replace(fighter.stance, square=square, facing=facing, in_hand=armed)


@lru_cache(maxsize=256)
def _nearest_first(arena: Arena, mark: str, heart: Square) -> tuple[Square, ...]:
    def nearness(square: Square) -> tuple[int, int]:
        return feet(square, heart), sum(map(abs, toward(square, heart)))

    return tuple(sorted(arena.squares(mark), key=nearness))


def end(run: Run, spec: FightSpec, *, fled: bool = False, fate: Fate | None = None) -> None:
    with fighting(run, spec) as battle:
        if fled and not spec.spares:
            outcome.abandon_the_fallen(battle)
        outcome.gather_and_reload(battle)
    for foe in battle.on("foes"):
        assert isinstance(foe.being, Creature)
        if not foe.being.standing and not foe.will_rise:
            overcome(run, [foe.being], destroyed=True)
        elif foe.stance.gone or fate:
            overcome(run, [foe.being], destroyed=fate == "destroyed" and not foe.stance.gone)
    carried = {
        id: tuple(item for item in items if item not in battle.fighters[id].stance.spilt)
        for id, items in run.state.carried.items()
    }
    run.update(carried=carried)
    learn(run, battle.fight.found_out)
    change(run, fight=None)
