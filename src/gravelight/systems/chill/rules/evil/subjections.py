"""What each Subjection does, by the result."""

from collections.abc import Callable, Mapping

from gravelight.core.dice import D10, D100, Formula
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import harm, hazards, lasting_evil
from gravelight.systems.chill.rules.action_table import DEGREES, Cell
from gravelight.systems.chill.rules.afflicting import afflict, relieve, scar
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.evil import rolls
from gravelight.systems.chill.rules.evil.casting import Working
from gravelight.systems.chill.rules.fear import lose_willpower, shake
from gravelight.systems.chill.rules.fight.blows import Blow, land
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE, YEAR

_TWO_DICE, _THREE_DICE = Formula(2, 10), Formula(3, 10)
_THROWN_FEET = 20
Results = Mapping[Fighter, Cell]  # empty, if the roll failed


def _on_each(effect: Callable[[Working, Fighter, Cell], None]) -> Callable[[Working], Results]:
    def subject(work: Working) -> Results:
        if results := rolls.subjects(work, work.victims):
            work.show()
        for victim, cell in results.items():
            effect(work, victim, cell)
        return results

    return subject


def _appear_dead(work: Working, victim: Fighter, cell: Cell) -> None:
    dice = {"M": Formula(1, 10, divisor=2), "C": _TWO_DICE}.get(cell.degree, D10)
    kind = {"S": "dozing", "L": "asleep"}.get(cell.degree, "deathlike")
    work.lay(victim, kind, work.after(HOUR * work.roll(dice, "Hours")))


def _chill(work: Working) -> Results:
    """Play all the rounds of Chill that were paid for, and then banish its user."""
    battle, user, worst = work.battle, work.user, dict[Fighter, Cell]()
    battle.release(user, destroyed=True)
    for _ in range(work.way.units):
        victims = dict.fromkeys((*work.victims, *(each for each in worst if each.being.alive)))
        results = rolls.subjects(work, victims)
        if results and not worst:
            work.show()
        for victim, cell in results.items():
            degree = max(cell.degree, worst.get(victim, cell).degree, key=DEGREES.index)
            worst[victim] = replace(cell, degree=degree)
            _freeze(work, victim, worst[victim])
    user.being = afflict(user.being, "banished", until=battle.now + work.roll(D10, "Years") * YEAR)
    user.stance = replace(user.stance, square=None, gone=True)
    battle.tell(user, "is snatched backward out of the world.")
    return worst


def _freeze(work: Working, victim: Fighter, cell: Cell) -> None:
    referee, degree = work.referee, cell.degree
    being = scar(harm.wound(referee, victim.being, harm.WOUND_OF[degree]))
    if being.alive:
        being = shake(referee, being, {"S": D10, "L": D10, "C": _THREE_DICE}.get(degree, _TWO_DICE))
    if being.alive and cell.knockdown:
        work.battle.tell(victim, "is lifted, shaken and thrown down.")
        being = hazards.fall(referee, being, _THROWN_FEET)
        victim.stance = replace(victim.stance, prone=True)
    if degree == "C" and being.standing:
        out_for = MINUTE * work.roll(D100, "Minutes")
        being = replace(being, body=replace(being.body, state="unconscious", out_for=out_for))
    victim.being = being
    if degree in ("M", "H"):
        work.rout(victim, work.after(ROUND))
    elif degree != "C":
        work.lay(victim, "petrified", work.after(ROUND))


def _evil_eye(work: Working, victim: Fighter, cell: Cell) -> None:
    victim.being = afflict(victim.being, "evil-eye", by=work.by, due=work.battle.now + HOUR)


def _halt(work: Working, victim: Fighter, cell: Cell) -> None:
    rounds = {"S": 1, "L": 2, "M": 3}.get(cell.degree)
    rounds = rounds or work.roll(D10 if cell.degree == "H" else _TWO_DICE, "Rounds")
    work.lay(victim, "halted", work.after(rounds * ROUND))


def _hound(work: Working, victim: Fighter, cell: Cell) -> None:
    now, lasts = work.battle.now, {"S": 30 * DAY, "L": 60 * DAY, "M": YEAR, "H": 2 * YEAR}
    until = now + lasts[cell.degree] if cell.degree in lasts else None
    due = now + lasting_evil.HOUND_TRAVELS
    victim.being = afflict(
        victim.being, "hounded", by=work.by, degree=cell.degree, until=until, due=due
    )


def _influence(work: Working) -> Results:
    results, victim = _on_each(_bend)(work), work.target
    hold = victim.being.has("influenced")
    if not results and hold and hold.by == work.by:
        victim.being = relieve(victim.being, "influenced")
        work.referee.note(f"{victim.being.subject} is free of it.", "good")
    return results


def _bend(work: Working, victim: Fighter, cell: Cell) -> None:
    traits = work.user.being.traits
    haunting = traits.evil_way if traits.haunts else 0
    victim.being = lasting_evil.deepen(
        victim.being, work.by, cell.degree, work.battle.now, haunting
    )
    victim.stopped = True  # whatever it had meant to do, it has a suggestion to attend to
    work.user.sated |= traits.haunts


def _sleep(work: Working, victim: Fighter, cell: Cell) -> None:
    lasts = {"S": ROUND, "L": HOUR, "M": HOUR, "H": 2 * HOUR, "C": 8 * HOUR}[cell.degree]
    if cell.degree == "S":  # this round's initiative has been rolled already
        work.lay(victim, "drowsy", work.battle.now + 2 * ROUND)
    else:
        work.lay(victim, "drowsy" if cell.degree == "L" else "asleep", work.after(lasts))
    victim.being = lose_willpower(work.referee, victim.being, 5 if cell.degree == "S" else 10)


def _steal_memory(work: Working, victim: Fighter, cell: Cell) -> None:
    battle, minutes = work.battle, {"S": 1, "L": 10, "M": 60, "H": 240, "C": 480}[cell.degree]
    since, noticed = battle.now - minutes * MINUTE, battle.unseen.noticed
    being = afflict(victim.being, "amnesia", by=work.by, count=minutes, mark=battle.now)
    if isinstance(being, Envoy):
        met = (kind for kind in being.met if noticed.get(f"{kind} met", since - 1) < since)
        being = replace(being, met=tuple(met))
    victim.being, victim.stopped = being, True
    gaps = [each.being.has("amnesia") for each in battle.envoys if each.being.alive]

    def forgotten(at: int) -> bool:
        return all(gap and 0 <= (gap.mark or 0) - at <= gap.count * MINUTE for gap in gaps)

    kept = {fact: at for fact, at in noticed.items() if not forgotten(at)}
    stolen = (*battle.unseen.stolen, *(fact for fact in noticed if fact not in kept))
    battle.unseen = replace(battle.unseen, noticed=kept, stolen=stolen)


def _steal_life_force(work: Working, victim: Fighter, cell: Cell) -> None:
    now = work.battle.now
    if cell.degree == "S":
        victim.being = lasting_evil.spoil_three_nights(work.referee, victim.being, now)
    else:
        due = now + HOUR * work.roll(_TWO_DICE, "Hours")
        victim.being = afflict(victim.being, "keened", by=work.by, degree=cell.degree, due=due)


def _terrorize(work: Working, victim: Fighter, cell: Cell) -> None:
    if cell.degree in ("S", "L"):
        work.lay(victim, "rooted" if cell.degree == "S" else "petrified", work.after(ROUND))
        victim.being = lose_willpower(work.referee, victim.being, 2)
        return
    now = work.battle.now
    work.lay(victim, "terror", now + work.way.units * ROUND, due=now + ROUND)
    if cell.degree == "M":
        work.rout(victim, work.until)
    else:
        work.lay(victim, "petrified" if cell.degree == "H" else "fainted", work.until)


def _time_stop(work: Working) -> Results:
    results = _on_each(_slow)(work)
    for other in work.battle.on(work.user.side) if results else ():
        if other is not work.user and not other.being.under("warded"):
            work.lay(other, "timeless", work.until)
    return results


def _slow(work: Working, victim: Fighter, cell: Cell) -> None:
    if isinstance(victim.being, Creature) or cell.degree in ("H", "C"):
        work.lay(victim, "timeless", work.until, degree=cell.degree)
    elif cell.degree != "S":
        began = work.after(0)
        work.lay(victim, "slowed", work.until, count=2 if cell.degree == "L" else 3, mark=began)


def _wound(work: Working, victim: Fighter, cell: Cell) -> None:
    victim.being = scar(victim.being)
    land(work.battle, Blow(work.user, armed=True, bodily=False), victim, cell)


SUBJECTIONS: Mapping[str, Callable[[Working], Results]] = {
    "appear-dead-other": _on_each(_appear_dead),
    "chill": _chill,
    "evil-eye": _on_each(_evil_eye),
    "halt": _on_each(_halt),
    "hound": _on_each(_hound),
    "influence": _influence,
    "sleep": _on_each(_sleep),
    "steal-life-force": _on_each(_steal_life_force),
    "steal-memory": _on_each(_steal_memory),
    "terrorize": _on_each(_terrorize),
    "time-stop": _time_stop,
    "wound": _on_each(_wound),
}
