"""What each Subjection does, by the result."""

from collections.abc import Callable, Mapping

from gravelight.core.dice import D10, D100, Formula
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import harm, hazards, lasting_evil
from gravelight.systems.chill.rules.action_table import DEGREES, Cell
from gravelight.systems.chill.rules.afflicting import afflict, relieve, scar
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.evil import rolls
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fear import lose_willpower, roll_willpower_loss
from gravelight.systems.chill.rules.fight.blows import Blow, land
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE, YEAR

_TWO_DICE, _THREE_DICE = Formula(2, 10), Formula(3, 10)
_THROWN_FEET = 20
Results = Mapping[Fighter, Cell]  # empty, if the roll failed


def _on_each(effect: Callable[[Use, Fighter, Cell], None]) -> Callable[[Use], Results]:
    def subject(use: Use) -> Results:
        if results := rolls.roll_subjection(use, use.victims):
            use.show()
        for victim, cell in results.items():
            effect(use, victim, cell)
            if points := rolls.willpower_taken(use.way.id, cell.degree):
                victim.being = lose_willpower(use.referee, victim.being, points)
        return results

    return subject


def _appear_dead(use: Use, victim: Fighter, cell: Cell) -> None:
    dice = {"M": Formula(1, 10, divisor=2), "C": _TWO_DICE}.get(cell.degree, D10)
    kind = {"S": "dozing", "L": "asleep"}.get(cell.degree, "deathlike")
    use.inflict(victim, kind, use.after(HOUR * use.roll(dice, "Hours")))


def _chill(use: Use) -> Results:
    """Play all the rounds of Chill that were paid for, and then banish its user."""
    battle, user, worst = use.battle, use.user, dict[Fighter, Cell]()
    battle.release(user, destroyed=True)
    for _ in range(use.way.units):
        victims = dict.fromkeys((*use.victims, *(each for each in worst if each.being.alive)))
        results = rolls.roll_subjection(use, victims)
        if results and not worst:
            use.show()
        for victim, cell in results.items():
            degree = max(cell.degree, worst.get(victim, cell).degree, key=DEGREES.index)
            worst[victim] = replace(cell, degree=degree)
            _freeze(use, victim, worst[victim])
    user.being = afflict(user.being, "banished", until=battle.now + use.roll(D10, "Years") * YEAR)
    user.stance = replace(user.stance, square=None, gone=True)
    battle.tell(user, "is snatched backward out of the world.")
    return worst


def _freeze(use: Use, victim: Fighter, cell: Cell) -> None:
    referee, degree = use.referee, cell.degree
    being = scar(harm.wound(referee, victim.being, harm.WOUND_OF[degree]))
    if being.alive:
        being = roll_willpower_loss(
            referee, being, {"S": D10, "L": D10, "C": _THREE_DICE}.get(degree, _TWO_DICE)
        )
    if being.alive and cell.knockdown:
        use.battle.tell(victim, "is lifted, shaken and thrown down.")
        being = hazards.fall(referee, being, _THROWN_FEET)
        victim.stance = replace(victim.stance, prone=True)
    if degree == "C" and being.standing:
        out_for = MINUTE * use.roll(D100, "Minutes")
        being = replace(being, body=replace(being.body, state="unconscious", out_for=out_for))
    victim.being = being
    if degree in ("M", "H"):
        use.rout(victim, use.after(ROUND))
    elif degree != "C":
        use.inflict(victim, "petrified", use.after(ROUND))


def _evil_eye(use: Use, victim: Fighter, cell: Cell) -> None:
    victim.being = afflict(victim.being, "evil-eye", by=use.by, due=use.battle.now + HOUR)


def _halt(use: Use, victim: Fighter, cell: Cell) -> None:
    rounds = {"S": 1, "L": 2, "M": 3}.get(cell.degree)
    rounds = rounds or use.roll(D10 if cell.degree == "H" else _TWO_DICE, "Rounds")
    use.inflict(victim, "halted", use.after(rounds * ROUND))


def _hound(use: Use, victim: Fighter, cell: Cell) -> None:
    now, lasts = use.battle.now, {"S": 30 * DAY, "L": 60 * DAY, "M": YEAR, "H": 2 * YEAR}
    until = now + lasts[cell.degree] if cell.degree in lasts else None
    due = now + lasting_evil.HOUND_TRAVELS
    victim.being = afflict(
        victim.being, "hounded", by=use.by, degree=cell.degree, until=until, due=due
    )


def _influence(use: Use) -> Results:
    results, victim = _on_each(_apply_influence)(use), use.target
    hold = victim.being.has("influenced")
    if not results and hold and hold.by == use.by:
        victim.being = relieve(victim.being, "influenced")
        use.referee.note(f"{victim.being.subject} is free of it.", "good")
        use.referee.mark("state", victim.name, "freed")
    return results


def _apply_influence(use: Use, victim: Fighter, cell: Cell) -> None:
    traits = use.user.being.traits
    haunting = traits.evil_way if traits.haunts else 0
    victim.being = lasting_evil.influence(
        victim.being, use.by, cell.degree, use.battle.now, haunting
    )
    victim.stopped = True  # whatever it had meant to do, it has a suggestion to attend to
    use.user.sated |= traits.haunts


def _sleep(use: Use, victim: Fighter, cell: Cell) -> None:
    lasts = {"S": ROUND, "L": HOUR, "M": HOUR, "H": 2 * HOUR, "C": 8 * HOUR}[cell.degree]
    if cell.degree == "S":  # this round's initiative has been rolled already
        use.inflict(victim, "drowsy", use.battle.now + 2 * ROUND)
    else:
        use.inflict(victim, "drowsy" if cell.degree == "L" else "asleep", use.after(lasts))


def _steal_memory(use: Use, victim: Fighter, cell: Cell) -> None:
    battle, minutes = use.battle, {"S": 1, "L": 10, "M": 60, "H": 240, "C": 480}[cell.degree]
    since, noticed = battle.now - minutes * MINUTE, battle.unseen.noticed
    being = afflict(victim.being, "amnesia", by=use.by, count=minutes, mark=battle.now)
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


def _steal_life_force(use: Use, victim: Fighter, cell: Cell) -> None:
    now = use.battle.now
    if cell.degree == "S":
        victim.being = lasting_evil.spoil_three_nights(use.referee, victim.being, now)
    else:
        due = now + HOUR * use.roll(_TWO_DICE, "Hours")
        victim.being = afflict(victim.being, "keened", by=use.by, degree=cell.degree, due=due)


def _terrorize(use: Use, victim: Fighter, cell: Cell) -> None:
    if cell.degree in ("S", "L"):
        use.inflict(victim, "rooted" if cell.degree == "S" else "petrified", use.after(ROUND))
        return
    now = use.battle.now
    use.inflict(victim, "terror", now + use.way.units * ROUND, due=now + ROUND)
    if cell.degree == "M":
        use.rout(victim, use.until)
    else:
        use.inflict(victim, "petrified" if cell.degree == "H" else "fainted", use.until)


def _time_stop(use: Use) -> Results:
    results = _on_each(_slow)(use)
    for other in use.battle.on(use.user.side) if results else ():
        if other is not use.user and not other.being.under("warded"):
            use.inflict(other, "timeless", use.until)
    return results


def _slow(use: Use, victim: Fighter, cell: Cell) -> None:
    if isinstance(victim.being, Creature) or cell.degree in ("H", "C"):
        use.inflict(victim, "timeless", use.until, degree=cell.degree)
    elif cell.degree != "S":
        began = use.after(0)
        use.inflict(victim, "slowed", use.until, count=2 if cell.degree == "L" else 3, mark=began)


def _wound(use: Use, victim: Fighter, cell: Cell) -> None:
    victim.being = scar(victim.being)
    land(use.battle, Blow(use.user, armed=True, bodily=False), victim, cell)


SUBJECTIONS: Mapping[str, Callable[[Use], Results]] = {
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
