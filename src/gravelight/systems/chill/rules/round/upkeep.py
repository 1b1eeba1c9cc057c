"""What the Unknown does to a round before anyone acts in it, and between one round and the next."""

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats, faculties
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.disciplines import Way
from gravelight.systems.chill.rules.evil import stages
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight import wards
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.meeting import Meeting, meet
from gravelight.systems.chill.rules.fight.movement import free_square
from gravelight.systems.chill.rules.fight.state import IDLE, REST, Stance
from gravelight.systems.chill.rules.spells import Spell

ANIMATION = "animation-of-the-dead"


def before_the_round(battle: Battle) -> None:
    flutterers = [each for each in battle if each.being.traits.flutters and each.active]
    quaking = battle.stage("shake-the-earth")
    for fighter in battle if flutterers or quaking else ():
        if fighter.plan not in (REST, IDLE) and not fighter.being.under("warded"):
            if quaking:
                _keep_footing(battle, fighter)
            _duck(battle, fighter, [each for each in flutterers if each.side != fighter.side])
    for fighter in battle:
        if fighter.doing("ward"):
            wards.hold_up(battle, fighter)


def _keep_footing(battle: Battle, fighter: Fighter) -> None:
    if fighter.can_act and faculties.must_keep_footing(fighter.being, battle.scene):
        attempt = fighter.being.attempt("agility", "rides the quake", hostile=fighter.hostile)
        if not beats.avoids(
            battle.referee, fighter.being, attempt, "trips", "keeps upright", "falls"
        ):
            fighter.stance, fighter.stopped = replace(fighter.stance, prone=True), True


def _duck(battle: Battle, fighter: Fighter, flutterers: list[Fighter]) -> None:
    if flutterers and fighter.can_act and fighter.being.traits.nature == "human":
        battle.notice(flutterers[0], "flutters")
        attempt = fighter.being.attempt("agility", "ignores the wings", hostile=fighter.hostile)
        fighter.stopped = not beats.avoids(
            battle.referee, fighter.being, attempt, "ducks", "keeps on", "ducks"
        )


def between_rounds(battle: Battle) -> None:
    """Bring in swarms, raised dead and called foes. `battle.now` is the next round's start."""
    swarm, dead = map(battle.unseen.gathering, (stages.SWARM, ANIMATION))
    if swarm and swarm.next <= battle.now:
        loose_the_swarm(battle)
    if dead and dead.next <= battle.now < dead.until:
        _raise_the_dead(battle, dead)
    for fighter in battle.on("foes"):
        stance = fighter.stance
        if stance.servant_of and fighter.in_room and not battle.stage(ANIMATION):
            battle.tell(fighter, "stops, turns, and trudges back to its grave.")
            fighter.stance = replace(stance, square=None, gone=True, sated=True)
        elif stance.away and stance.due is not None and stance.due <= battle.fight.round:
            fighter.stance = replace(stance, away=False, square=_way_in(battle))
            battle.tell(fighter, "has come.")
            meet(battle, [fighter], Meeting(surprised=()))
        elif stance.masked and fighter.touched and fighter.in_room:
            _unmask(battle, fighter)


def _unmask(battle: Battle, fighter: Fighter) -> None:
    fighter.stance = replace(fighter.stance, masked=False)
    shell = battle.unseen.spell("purified-shell", battle.now)
    if shell and shell.by == entry_of(fighter.being):
        battle.unseen = battle.unseen.without(shell.id)
        battle.tell(fighter, "splits like a bad fruit, and you see what is inside.")
    meet(battle, [fighter], Meeting(surprised=()))


def _way_in(battle: Battle) -> marks.Square:
    doors = battle.arena.squares(marks.FOES_DOOR) or battle.arena.squares(marks.FOES_START)
    return free_square(battle, doors or list(battle.arena.ground))


def loose_the_swarm(battle: Battle) -> None:
    """Release a gathering swarm, once it has had its minute or the fight is over."""
    swarm = battle.unseen.gathering(stages.SWARM)
    users = (each for each in battle.on("foes") if swarm and entry_of(each.being) == swarm.by)
    if user := next(users, None):
        stages.release_swarm(Use(battle, user, Way(stages.SWARM)))


def _raise_the_dead(battle: Battle, spell: Spell) -> None:
    battle.unseen = battle.unseen.with_spell(replace(spell, amount=0))
    corpse = battle.context.creature(battle.context.disciplines[ANIMATION].summons)
    risen = [
        battle.add(battle.numbered(corpse), Stance("foes", _way_in(battle), servant_of=spell.by))
        for _ in range(spell.amount)
    ]
    battle.referee.note("The ground gives up its dead.", "bad")
    meet(battle, risen, Meeting(surprised=()))
