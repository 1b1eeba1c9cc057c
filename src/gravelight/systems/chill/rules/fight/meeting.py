"""The moment of meeting: fear, then surprise."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats, curses, fear
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.fight import movement
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.routing import exits
from gravelight.systems.chill.rules.fight.state import FLEE, Side


@dataclass(frozen=True)
class Meeting:
    fear: int | bool = True  # a column; or whether to check on the creatures' own
    cowering: Collection[str] = ()  # who cannot run
    surprised: tuple[Side, ...] = ("party",)  # which sides check for surprise
    nearest: str = ""  # the envoy whom the foes have come for


def meet(battle: Battle, newcomers: Sequence[Fighter], meeting: Meeting) -> None:
    """Check fear and surprise at new foes, as one event. Each kind is feared once a fight."""
    for newcomer in newcomers:
        if newcomer.stance.true_name and not newcomer.stance.masked:
            _see_through(battle, newcomer)
    earlier = [f.being for f in battle.on("foes") if f not in newcomers and not f.stance.masked]
    old_kinds = {being.kind for being in earlier if isinstance(being, Creature)}
    creatures = [
        f.being for f in newcomers if isinstance(f.being, Creature) and not f.stance.masked
    ]
    for creature in creatures:
        battle.unseen = battle.unseen.meeting(creature, battle.now)
    seen = [creature for creature in creatures if creature.kind not in old_kinds]
    witnesses = [fighter for fighter in battle.on("party") if fighter.active]
    checking, seer = [], _foretell(battle, newcomers, witnesses, meeting)
    for fighter in witnesses:
        visible = [each for each in seen if fighter is seer or not each.traits.omen]
        column = _fear_column(fighter, visible, len(witnesses), meeting)
        fighter.being = fear.having_met(fighter.being, visible)
        if not (fighter.stance.panicked or fighter.stance.dazed in ("surprised", "cowering")):
            checking.append(fighter)
            if column:
                _fear(battle, fighter, *column, cowers=fighter.id in meeting.cowering)
        elif column or "party" in meeting.surprised:
            _freeze(battle, fighter)
    for fighter in (*checking, *newcomers):
        shaken = fighter.stance.panicked or fighter.stance.dazed or not fighter.active
        if fighter.side in meeting.surprised and not shaken and not _hounds(fighter, witnesses):
            surprised = fear.is_surprised(battle.referee, fighter.being, hostile=fighter.hostile)
            fighter.stance = replace(fighter.stance, dazed="surprised" if surprised else None)


def _see_through(battle: Battle, fighter: Fighter) -> None:
    """Reveal a disguised foe's true name, unless it still wears a shape that it is mortal in."""
    being, name = fighter.being, fighter.stance.true_name
    if being.traits.mortal_shapes and being.has("changed"):
        fighter.stance = replace(fighter.stance, masked=True)
        return
    battle.referee.note(f"Now you know {fighter.name} for {name}.", "bad")
    fighter.being = replace(being, short_name=name)
    fighter.stance = replace(fighter.stance, true_name="")


def _hounds(fighter: Fighter, others: Sequence[Fighter]) -> bool:
    marks = (each.being.under("hounded") for each in others)
    return any(mark and mark.by == curses.entry_of(fighter.being) for mark in marks)


def _foretell(
    battle: Battle, newcomers: Sequence[Fighter], witnesses: Sequence[Fighter], meeting: Meeting
) -> Fighter | None:
    """Pick, doom and return the one envoy who can see an omen among the newcomers."""
    omen = next((each for each in newcomers if each.being.traits.omen), None)
    envoys = [each for each in witnesses if each in battle.envoys] if omen else []
    if omen is None or not envoys:
        return None
    envoys = [each for each in envoys if each.id == meeting.nearest] or envoys
    seer = envoys[battle.referee.draw_lots(len(envoys), "Whom it has come for")]
    battle.referee.mark("working")
    seer.being = curses.foretell(battle.referee, seer.being, omen.being, battle.now)
    omen.sated = True
    return seer


def _fear_column(
    fighter: Fighter, seen: Sequence[Creature], party_size: int, meeting: Meeting
) -> tuple[int, str] | None:
    if meeting.fear is False or fighter.being.traits.nature != "human":
        return None
    if meeting.fear is True:
        return fear.fear_column(fighter.being, seen, party_size)
    return meeting.fear, ""


def _fear(battle: Battle, fighter: Fighter, column: int, reason: str, *, cowers: bool) -> None:
    stuck = cowers or bool(fighter.stance.held) or not exits(battle, fighter)
    being = fighter.being
    fighter.being, flees = fear.fear_check(battle.referee, being, column, reason, trapped=stuck)
    if flees and stuck:
        fighter.stance = replace(fighter.stance, dazed="cowering")
        battle.tell(fighter, "cannot run, and cowers.", "working")
    elif flees:
        fighter.stance = replace(fighter.stance, panicked=True)
        if not any(map(fighter.beside, battle.enemies(fighter))):  # else it is running from melee
            movement.declare(battle, fighter, FLEE)
            movement.move(battle, fighter)
            fighter.stance = replace(fighter.stance, bolted=True)


def _freeze(battle: Battle, fighter: Fighter) -> None:
    battle.tell(fighter, "can take no second shock, and freezes in terror.")
    beats.trial(battle.referee, fighter.being, "freezes", "fear")
    fighter.stance = replace(fighter.stance, panicked=False, dazed="frozen")
    fighter.being = fear.roll_willpower_loss(battle.referee, fighter.being, D10)
