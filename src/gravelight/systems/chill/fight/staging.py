"""Setting a fight up from what the author wrote, and clearing it away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import whom
from gravelight.systems.chill import art_use, bestiary, fitness, readiness, spawning, surroundings
from gravelight.systems.chill.fight import defences
from gravelight.systems.chill.fight.spec import LONGEST_GOAL, FightSpec, GoalSpec, Group, Wave
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Being, Creature, Envoy
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.disciplines import Way
from gravelight.systems.chill.rules.evil import using
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight import acts, holds, outcome
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight.arena import Arena, Square, feet, plain_room, toward
from gravelight.systems.chill.rules.fight.battle import Battle, Goal
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.meeting import Meeting, meet
from gravelight.systems.chill.rules.fight.movement import free_square
from gravelight.systems.chill.rules.fight.state import Fight, Order, Side, Stance
from gravelight.systems.chill.rules.round import upkeep
from gravelight.systems.chill.scores import best_rating, hindrances
from gravelight.systems.chill.tables import FateName
from gravelight.systems.chill.world import change, cowering, learn_weak_spots, overcome, world


def battle_of(run: Run, spec: FightSpec | None = None) -> Battle:
    """Make a working copy of the fight under way. Without `spec` it is only to look at."""
    fight = world(run).fight
    assert fight
    battle = spawning.make_battle(run, fight)
    if spec:
        battle.goals = {id: _goal(run, id, goal) for id, goal in spec.goals.items()}
        battle.visions = {each.id: each for each in art_use.open_visions(run)}
        battle.aboard = spec.aboard
    return battle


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
        change(run, fight=fight, party=party, unseen=battle.unseen)


def _goal(run: Run, id: str, spec: GoalSpec) -> Goal:
    text, trial = spec.text.line(run), run.what_if()

    def attempt(being: Being) -> Attempt | None:
        rating = best_rating(being, spec.check or ())
        what = f"{being.subject}: {text}"
        if rating is None:
            return None
        modifiers = hindrances(being, rating, fitness.scene(run))
        return Attempt(being.id, what, rating.name, rating.score, modifiers)

    def is_open_to(envoy: Envoy) -> bool:
        trial.update(actor=envoy.id)
        return bool(not spec.check or best_rating(envoy, spec.check)) and trial.holds(spec.when)

    open_to = tuple(envoy.id for envoy in world(run).party if is_open_to(envoy))
    heavy = "strength" in (spec.check or ())
    rounds = spec.rounds if isinstance(spec.rounds, int) else spec.rounds.evaluate(run)
    rounds = min(max(1, rounds), LONGEST_GOAL)
    return Goal(id, text, spec.at, rounds, spec.ends, open_to, attempt, heavy, spec.brings)


def begin(run: Run, spec: FightSpec) -> None:
    surprised = defences.stand_to(run, spec)
    present = [envoy for envoy in world(run).party if envoy.standing and not envoy.fled]
    quarry = whom(run, spec.target, present, "Who is nearest?") if spec.target else ()
    first = quarry[0].id if len(quarry) == 1 else ""
    trapped = cowering(run, spec.cower)
    in_sight = {envoy.id for envoy in present}
    dead = [each.id for each in world(run).away if not each.alive]
    helping = [id for id in spec.allies_present(run.holds) if id not in dead]
    drawn = _arena(run, spec)
    fight = Fight(drawn, setting=tuple(spec.setting), corpses=spec.corpses)
    change(run, fight=surroundings.apply_to_fight(run, fight))
    with fighting(run, spec) as battle:
        for envoy in sorted(battle.envoys, key=lambda envoy: envoy.id != first):
            envoy.stance = Stance("party", gone=not envoy.being.standing)
            if envoy.id in in_sight:
                _place(battle, drawn, envoy, marks.PARTY_START)
                envoy.stance = replace(
                    envoy.stance,
                    burdened=envoy.kit.cumbersome,
                    in_hand=readiness.in_hand(run, cast(Envoy, envoy.being)),
                )
        allies = [bestiary.ally(run.adventure, id) for id in helping if id not in battle.fighters]
        for ally in _enter(battle, allies, "party", helping):
            _place(battle, drawn, ally, marks.PARTY_START)
        foes = _bring_in(run, battle, spec, spec, marks.FOES_START)
        if run.script.is_free and not spec.away:  # where no author has brought them on
            run.note("")  # for the story view alone
            run.mark("aside", how="meets", what=listed([foe.name for foe in foes]))
        for foe in foes if first else ():
            foe.stance = replace(foe.stance, last=Order("strike", first))
        if not spec.away:
            fear = False if all(foe.stance.masked for foe in foes) else spec.fear
            meet(battle, foes, Meeting(fear, trapped, surprised, first))
            defences.spring(run, battle, foes)


def send_wave(run: Run, spec: FightSpec, wave: Wave) -> None:
    run.tell(*(wave.text.paragraphs(run) if wave.text else ()))
    trapped = cowering(run, wave.cower)
    with fighting(run, spec) as battle:
        door = marks.FOES_DOOR if battle.arena.squares(marks.FOES_DOOR) else marks.FOES_START
        foes = _bring_in(run, battle, spec, wave, door)
        for foe in foes:
            battle.tell(foe, "arrives.")
            beats.trial(run, foe.being, "arrives")
        battle.fight = replace(battle.fight, waves=battle.fight.waves + 1)
        meet(battle, foes, Meeting(wave.fear, trapped, wave.surprise))


def _arena(run: Run, spec: FightSpec) -> Arena:
    if spec.arena is None:
        things = dict.fromkeys(goal.at for goal in spec.goals.values() if goal.at)
        return plain_room(spec.distance, tuple(things))
    arena: Arena = run.adventure.system_tables["arenas"][spec.arena].arena
    return arena


def _bring_in(run: Run, battle: Battle, spec: FightSpec, group: Group, mark: str) -> list[Fighter]:
    groups = (spec, *(wave for wave in spec.later if run.holds(wave.when)))
    everyone = [id for each in groups for id in each.foes_present(run.holds)]
    setting = battle.fight.setting
    creatures = [
        spawning.spawn(run, id, setting, alone=everyone.count(id) == 1)
        for id in group.foes_present(run.holds)
    ]
    foes = _enter(battle, creatures, "foes", everyone)
    drawn = _arena(run, spec)  # by now, something may have been spilt on a starting square
    for foe in foes:
        if spec.away and group is spec:
            foe.stance = replace(foe.stance, away=True)
        else:
            _place(battle, drawn, foe, mark)
            _disguise(battle, foe, spec.shape if group is spec else None)
        if group.fear is not True and (foe.stance.away or foe.stance.masked):
            assert isinstance(foe.being, Creature)
            foe.being = replace(foe.being, fear=int(group.fear))  # for when it is seen at last
    return foes


def _disguise(battle: Battle, foe: Fighter, shape: str | None) -> None:
    """Give a foe the shape or the disguise in which it is met."""
    being, shell = foe.being, battle.unseen.spell("purified-shell", battle.now)
    assert isinstance(being, Creature)
    if worn := next((each for each in being.shapes if each.id == shape), None):
        foe.being = afflict(being, "changed", shape=worn)
        _mask(foe, battle.context.creature(worn.id).short_name)
    elif shell and shell.by == being.entry:
        _mask(foe, "the stranger")
    if being.traits.visibility == "invisible" and "manifestation" in being.traits.disciplines:
        using.resolve(Use(battle, foe, Way("manifestation")))


def _mask(foe: Fighter, guise: str) -> None:
    if number := foe.id.removeprefix(entry_of(foe.being)).removeprefix("-"):
        guise = f"{guise.removeprefix('the ')} {number}"
    foe.stance = replace(foe.stance, masked=True, true_name=foe.name)
    foe.being = replace(foe.being, short_name=guise)


def _enter(
    battle: Battle, creatures: Sequence[Creature], side: Side, everyone: Sequence[str]
) -> list[Fighter]:
    """Add creatures to the battle. Several of one kind are numbered: 'ghoul 1', 'ghoul 2'."""
    entered, numbers = [], Counter(everyone)
    for creature in creatures:
        if numbers[creature.id] > 1 or creature.id in battle.fighters:
            creature = battle.numbered(creature)
        entered.append(battle.add(creature, Stance(side)))
    return entered


def _place(battle: Battle, drawn: Arena, fighter: Fighter, mark: str) -> None:
    """Put a fighter on the free starting square nearest the other side, facing it."""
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


def call_off(battle: Battle) -> None:
    """Make foes who came only to tease want to leave."""
    for foe in battle.on("foes"):
        foe.sated |= foe.active


def finish_unopposed(battle: Battle, goal: str) -> None:
    """Achieve a goal with no roll, as no foe is left. Whoever was working on it has the credit."""

    def claim(envoy: Fighter) -> tuple[bool, ...]:
        last = envoy.stance.last
        return envoy.being.standing, envoy.active, bool(last and last.target == goal)

    acts.achieve(battle, max(battle.envoys, key=claim), battle.goals[goal])


def end(run: Run, spec: FightSpec, *, result: str = "", fate: FateName | None = None) -> None:
    with fighting(run, spec) as battle:
        if result in ("fled", "lost") and not spec.spares:
            outcome.abandon_the_fallen(battle, by_friends=result == "fled")
        outcome.leave_to_perish(battle)
        outcome.gather_and_reload(battle)
        if result:
            upkeep.loose_the_swarm(battle)
    for foe in battle.on("foes"):
        assert isinstance(foe.being, Creature)
        spawning.remember(run, foe.being)
        if its_fate := outcome.fate_of(foe, fate):
            overcome(run, [foe.being], destroyed=its_fate == "destroyed")
    for id in dict.fromkeys(battle.fight.exorcised):
        spawning.destroy_haunter(run, id)
    dead = (each.being for each in battle.on("party") if not each.being.alive)
    if allies := [each.entry or each.id for each in dead if isinstance(each, Creature)]:
        change(run, destroyed=(*world(run).destroyed, *allies))
    spawning.discard_what_is_spent(run, battle)
    defences.clear_up(run, battle)
    learn_weak_spots(run, battle.fight.found_out)
    change(run, fight=None, left_lying=battle.frozen()[0].lying_down)
