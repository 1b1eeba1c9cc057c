"""What guards, a watch, locked doors, a trap and a charge do as a fight begins."""

from collections.abc import Sequence

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.run import Run
from gravelight.systems.chill import bestiary, goods, guards
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.fight.spec import FightSpec
from gravelight.systems.chill.goods import preparations, prepare
from gravelight.systems.chill.rules import hazards, keys
from gravelight.systems.chill.rules.action_table import read
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.casework import explosives
from gravelight.systems.chill.rules.checks import Attempt, Reason, general
from gravelight.systems.chill.rules.fight import blows, creature_effects
from gravelight.systems.chill.rules.fight.arena import PARTY_START
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Side, Stance
from gravelight.systems.chill.rules.preparations import Defence, Trace
from gravelight.systems.chill.world import world

WATCH, LOCKS, TRAP, CHARGE = "watch", "lock-up", "trap", "charge"
RADIUS, COVER = 10, 50  # feet: the blast that is meant, and how far off the party shelters
_FIRE = OptionPrompt(
    "The charge is ready, and they are on top of it.",
    (Option("fire", "Fire the charge"), Option("hold", "Leave it")),
    lambda: "fire",
)


def laid_here(run: Run, kind: str) -> Defence | None:
    found = (each for each in preparations(run).defences if each.kind == kind)
    lasting = (each for each in found if each.until is None or run.state.clock < each.until)
    return next((each for each in lasting if each.place == guards.place(run)), None)


def lay(run: Run, defence: Defence) -> None:
    """Record it, in place of any of its kind that is there."""
    key = defence.kind, defence.place
    others = (each for each in preparations(run).defences if (each.kind, each.place) != key)
    prepare(run, defences=(*others, defence))
    guards.follow_the_party(run)


def _use(run: Run, defence: Defence) -> None:
    if defence.uses is not None:
        others = (each for each in preparations(run).defences if each != defence)
        left = [replace(defence, uses=defence.uses - 1)] if defence.uses > 1 else []
        prepare(run, defences=(*others, *left))


def stand_to(run: Run, spec: FightSpec) -> tuple[Side, ...]:
    """Call in the guards and give any warning. Return the sides that still check for surprise."""
    if not (preparations(run).defences or preparations(run).guards):
        return spec.surprise
    posted = guards.near(run)
    guards.fetch(run, posted)
    if "party" not in spec.surprise:
        return spec.surprise
    watchers = [each.who for each in posted]
    if watch := laid_here(run, WATCH):
        _use(run, watch)
        watchers.append(watch.who)
    if _locks_hold(run, spec) or any(_gives_warning(run, id) for id in dict.fromkeys(watchers)):
        return tuple(side for side in spec.surprise if side != "party")
    return spec.surprise


def _locks_hold(run: Run, spec: FightSpec) -> bool:
    if not (locks := laid_here(run, LOCKS)):
        return False
    _use(run, locks)
    foes = (bestiary.creature(run.adventure, id).traits for id in spec.foes_present(run.holds))
    if any(each.incorporeal or each.slips for each in foes):
        return False
    run.note("The locks have bought a moment's warning. No one is caught unready.", "good")
    return True


def _gives_warning(run: Run, id: str) -> bool:
    watcher = next((each for each in world(run).party if each.id == id and each.present), None)
    if watcher is None:
        return False
    sees = general(run, watcher.attempt("perception", "keeps watch"))
    run.mark("working")
    if sees:
        run.note(f"{watcher.subject} gives the alarm in time. No one is caught unready.", "good")
    else:
        run.note(f"{watcher.subject}, on watch, is looking the wrong way.", "bad")
    return sees


def spring(run: Run, battle: Battle, foes: Sequence[Fighter]) -> None:
    """Set off a trap on the first foe that walks in, and a charge on them all."""
    if not preparations(run).defences:
        return
    comers = [each for each in foes if each.active]
    walkers = [f for f in comers if not (f.being.traits.flies or f.being.traits.incorporeal)]
    if walkers and (trap := laid_here(run, TRAP)):
        _use(run, trap)
        _strike(battle, walkers[0], "The trap")
    charge = laid_here(run, CHARGE)
    if charge and any(each.active for each in comers) and run.ask(lambda: _FIRE) == "fire":
        _use(run, charge)
        _blast(battle, charge, comers)


def _blast(battle: Battle, charge: Defence, foes: Sequence[Fighter]) -> None:
    referee, reach = battle.referee, explosives.OVERCHARGED
    if charge.result != keys.FAILURE:
        reach = RADIUS + (methods_of("use")["explosives"].results[charge.result].amount or 0)
    elif explosives.misfires(referee):
        referee.note("The fuse hisses, and goes out.", "bad")
        return
    referee.note(f"The blast reaches {reach} feet. The party has sheltered {COVER} feet off.")
    for foe in (each for each in foes if each.in_room and each.being.alive):
        _strike(battle, foe, "The blast")
    for friend in battle.on("party") if reach >= COVER else ():
        if friend.in_room:
            friend.being = hazards.catastrophe(referee, friend.being, "The blast")


def _strike(battle: Battle, foe: Fighter, name: str) -> None:
    """Strike as a catastrophe does, but as a blow, so that what blows cannot harm is spared."""
    referee, danger = battle.referee, hazards.USUAL_DANGER
    blow = Attempt(foe.id, f"{name} strikes {foe.name}", "Danger", danger)
    roll, column = blow.roll(referee), referee.die(10, f"{foe.being.subject} defends")
    if cell := read(danger, roll, column):
        reason = Reason(f"defence die {column}", f"defence-die:{column}")
        referee.tell(blow.report_cell(roll, column, keys.ARMED, reason))
        referee.mark("attack", name, "hazard", whom=foe.name)
        # It comes from the party's side of the room, even if they have all run already.
        stance = Stance("party", battle.arena.squares(PARTY_START)[0])
        source = replace(battle.envoys[0], stance=stance)
        blows.land(battle, blows.Blow(source, armed=True, bodily=False), foe, cell)
        creature_effects.after_falling(battle, foe)


def clear_up(run: Run, battle: Battle) -> None:
    """Drop the goods that were used up, and record the trace of any creature of the Unknown."""
    for envoy in battle.envoys:
        goods.take(run, envoy.id, *envoy.stance.spilt)
    seen = (
        each.being for each in battle.on("foes") if not (each.stance.masked or each.stance.away)
    )
    unknown = [e for e in seen if isinstance(e, Creature) and e.traits.nature == "unknown"]
    if worst := max(unknown, key=lambda each: each.traits.evil_way, default=None):
        trace = Trace(worst.entry, run.state.clock)
        prepare(run, traces={**preparations(run).traces, guards.place(run): trace})
