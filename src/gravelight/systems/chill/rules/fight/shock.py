"""The moment of meeting: fear, then surprise."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import fear
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.fight import movement
from gravelight.systems.chill.rules.fight.battle import Battle, Fighter
from gravelight.systems.chill.rules.fight.routing import exits
from gravelight.systems.chill.rules.fight.state import FLEE, Side


@dataclass(frozen=True)
class Meeting:
    fear: int | bool = True  # a column; or whether to check on the creatures' own
    cowering: Collection[str] = ()  # who cannot run
    surprised: tuple[Side, ...] = ("party",)  # which sides check for surprise


def meet(battle: Battle, newcomers: Sequence[Fighter], meeting: Meeting) -> None:
    """One event's fear and surprise count as one check. Each kind is feared once a fight."""
    earlier = [f.being for f in battle.on("foes") if f not in newcomers]
    old_kinds = {being.kind for being in earlier if isinstance(being, Creature)}
    creatures = [f.being for f in newcomers if isinstance(f.being, Creature)]
    seen = [creature for creature in creatures if creature.kind not in old_kinds]
    witnesses = [fighter for fighter in battle.on("party") if fighter.active]
    checking = []
    for fighter in witnesses:
        column = _fear_column(fighter, seen, len(witnesses), meeting)
        fighter.being = fear.having_met(fighter.being, seen)
        if not (fighter.stance.panicked or fighter.stance.dazed in ("surprised", "cowering")):
            checking.append(fighter)
            if column:
                _fear(battle, fighter, *column, cowers=fighter.id in meeting.cowering)
        elif column or "party" in meeting.surprised:
            _freeze(battle, fighter)
    for fighter in (*checking, *newcomers):
        shaken = fighter.stance.panicked or fighter.stance.dazed
        if fighter.side in meeting.surprised and not shaken:
            surprised = fear.is_surprised(battle.referee, fighter.being, hostile=fighter.hostile)
            fighter.stance = replace(fighter.stance, dazed="surprised" if surprised else None)


def _fear_column(
    fighter: Fighter, seen: Sequence[Creature], party_size: int, meeting: Meeting
) -> tuple[int, str] | None:
    if meeting.fear is False or fighter.being.traits.nature != "human":
        return None
    if meeting.fear is True:
        return fear.fear_column(fighter.being, seen, party_size)
    return meeting.fear, ""


def _fear(battle: Battle, fighter: Fighter, column: int, reason: str, *, cowers: bool) -> None:
    fighter.being, flees = fear.fear_check(battle.referee, fighter.being, column, reason)
    if flees and (cowers or fighter.stance.held or not exits(battle, fighter)):
        fighter.stance = replace(fighter.stance, dazed="cowering")
        battle.tell(fighter, "cannot run, and cowers.")
    elif flees:
        fighter.stance = replace(fighter.stance, panicked=True)
        if not any(map(fighter.beside, battle.enemies(fighter))):  # else it is running from melee
            movement.declare(battle, fighter, FLEE)
            movement.move(battle, fighter)
            fighter.stance = replace(fighter.stance, bolted=True)


def _freeze(battle: Battle, fighter: Fighter) -> None:
    battle.tell(fighter, "can take no second shock, and freezes in terror.")
    fighter.stance = replace(fighter.stance, panicked=False, dazed="frozen")
    fighter.being = fear.shake(battle.referee, fighter.being, D10)
