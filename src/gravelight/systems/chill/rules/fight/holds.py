"""Holds and strangling."""

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats, harm
from gravelight.systems.chill.rules.action_table import Degree
from gravelight.systems.chill.rules.fight.arena import Square
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Grip, Hold

STRUGGLE: dict[Grip, int] = {"plain": 0, "partial": -20, "full": -40}
_WRESTLERS_GRIP: dict[Degree, Grip] = {"H": "partial", "C": "full"}


def take(
    battle: Battle, holder: Fighter, victim: Fighter, degree: Degree, called: str, wrestling: bool
) -> None:
    """Take hold of the victim, if the blow that has just landed was one to do so."""
    grip = _WRESTLERS_GRIP.get(degree) if wrestling else None
    if grip is None and called in ("hold", "strangle"):
        grip = "plain"
    if grip is None or victim.stance.held or holder.stance.held:
        return
    strangling = called == "strangle" and victim.being.traits.nature != "unknown"
    hold = Hold(holder.id, grip, strangling)
    victim.stance = replace(victim.stance, held=hold)
    holder.stopped = True  # its hands are full
    if not holder.beside(victim):
        follow(holder, victim, victim.square)
    battle.tell(holder, f"has {victim.name} {'by the throat' if strangling else 'in a hold'}.")


def follow(holder: Fighter, victim: Fighter, stood_at: Square) -> None:
    """Take the holder to the floor beside someone who has been knocked back."""
    if not holder.beside(victim):
        holder.stance = replace(holder.stance, square=stood_at, prone=True)


def squeeze(battle: Battle, holder: Fighter) -> None:
    """Hurt the victim of a hold from an earlier round. Keeping a hold needs no roll."""
    victim = battle.held_by(holder)
    if victim is None or victim.stance.held is None:
        return
    victim.attacked = True
    battle.tell(holder, f"keeps hold of {victim.name}.", "attack", "squeezes", victim.name)
    if victim.stance.held.grip == "plain":
        points = harm.roll_stamina_loss(battle.referee, victim.being, D10)
        victim.being = harm.lose_stamina(battle.referee, victim.being, points)
    else:
        victim.being = harm.unarmed_blow(battle.referee, victim.being, "H")
    settle(battle)


def choke(battle: Battle, victim: Fighter) -> None:
    """Roll the end-of-round check to stay conscious, for someone being strangled."""
    if victim.stance.held and victim.stance.held.strangling:
        attempt = victim.being.attempt("stamina", "fights for breath", hostile=victim.hostile)
        if not beats.avoids(
            battle.referee, victim.being, attempt, "chokes", "holds on", "blacks out"
        ):
            victim.being = harm.knock_out(battle.referee, victim.being)


def release(battle: Battle, holder: Fighter) -> None:
    if victim := battle.held_by(holder):
        victim.stance = replace(victim.stance, held=None)
        battle.tell(victim, "is free of the hold.", "aside")


def settle(battle: Battle) -> None:
    """Make the senseless prone, and end any hold whose holder or victim is down or away."""
    for fighter in battle:
        hold = fighter.stance.held
        holder = battle.fighters[hold.by] if hold else None
        if holder and not (fighter.active and holder.active and holder.beside(fighter)):
            fighter.stance = replace(fighter.stance, held=None)
        if not fighter.being.standing and not fighter.stance.prone:
            fighter.stance = replace(fighter.stance, prone=True)
