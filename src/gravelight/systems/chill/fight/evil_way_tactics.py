"""How a creature spends its Willpower: on what would help it now, and never its last 20."""

from collections.abc import Iterable

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight.evil_way_options import helpful_uses
from gravelight.systems.chill.fight.odds import try_out
from gravelight.systems.chill.rules.beings import COLD_FEET
from gravelight.systems.chill.rules.disciplines import Mood, Way
from gravelight.systems.chill.rules.evil import using
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, IDLE, REST, Order
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.rules.traits import Rite

VANISH = Order("vanish")
_WORTH_A_BLOW = 5  # a discipline worth less is used only with an attack to spare
_NEARLY_DESTROYED = 0.25  # of its Stamina


def with_disciplines(battle: Battle, fighter: Fighter, attack: Order, prey: Fighter) -> Order:
    """Return its `attack` with any disciplines that are better than a blow, or those alone."""
    traits = fighter.being.traits
    if battle.fight.round <= traits.teases and not fighter.stance.provoked:
        return Order("tease", prey.id, ways=_ways(_teasing_use(battle, fighter)))
    last_resorts = helpful_uses(battle, fighter, ["last resort"]) if _is_desperate(fighter) else ()
    if chosen := _best(last_resorts, 1, keep=0):
        return Order("move", prey.id, ways=_ways(chosen))
    lands = traits.strikes and _lands(battle, fighter, attack, prey)
    moods: list[Mood] = ["attack", "approach"] if traits.strikes and not lands else ["attack"]
    if any(rite.spoken for each in battle.envoys for rite in _rites_begun(battle, each)):
        moods.append("against words")
    if lands:
        chosen = _in_place_of_blows(battle, fighter, attack, prey, moods)
    else:
        chosen = _best(helpful_uses(battle, fighter, moods), traits.attacks)
    spent = sum(use.discipline.takes != "no time" for use in chosen)
    if traits.strikes and (spent < traits.attacks or not lands):
        return replace(attack, ways=_ways(chosen))
    if chosen:
        return Order("move", prey.id, ways=_ways(chosen))
    if _best(helpful_uses(battle, fighter, moods, at_any_range=True), 1):
        return Order("move", prey.id, "close")
    return depart(battle, fighter, sated=True) or REST


def _teasing_use(battle: Battle, fighter: Fighter) -> list[Use]:
    tricks = [use for use in helpful_uses(battle, fighter, ["tease"]) if _best([use], 1)]
    return tricks and [tricks[battle.now // MINUTE % len(tricks)]]  # another on another night


def _is_desperate(fighter: Fighter) -> bool:
    body = fighter.being.body
    return body.stamina <= body.full * _NEARLY_DESTROYED


def _lands(battle: Battle, fighter: Fighter, attack: Order, prey: Fighter) -> bool:
    if attack.act != "strike":
        return attack.act in ("keep hold", "shoot")
    preview, stand_in = try_out(battle, fighter, attack)
    return preview.goes_for(stand_in, prey)


def _in_place_of_blows(
    battle: Battle, fighter: Fighter, attack: Order, prey: Fighter, moods: list[Mood]
) -> list[Use]:
    """Pick disciplines but keep one blow. With one attack it alternates, unless it is building."""
    spare, last = fighter.being.traits.attacks - 1, fighter.stance.last
    least = 0 if spare and attack.called == "strangle" else _WORTH_A_BLOW
    may_begin = spare or not (last and last.ways)
    found = helpful_uses(battle, fighter, moods, striking=prey if spare else None)
    worthwhile = (w for w in found if w.under_way or (may_begin and w.discipline.worth >= least))
    return _best(worthwhile, spare or 1)


def _rites_begun(battle: Battle, envoy: Fighter) -> list[Rite]:
    last = envoy.stance.last
    foe = battle.fighters.get(last.target) if last and last.act == "rite" else None
    return [r for r in foe.being.traits.rites if last and r.id == last.deed] if foe else []


def depart(battle: Battle, fighter: Fighter, *, sated: bool = False) -> Order | None:
    """Return its best way to leave, with a parting discipline if any; None if it is cornered."""
    being = fighter.being
    fighter.sated |= sated
    if being.traits.incorporeal and not being.under("enormous"):
        return replace(VANISH, ways=_ways(_parting_use(battle, fighter, [])))
    has_a_door = bool(routing.exits(battle, fighter))
    moods: list[Mood] = ["escape"]
    if not fighter.sated and (_is_desperate(fighter) or not has_a_door):
        moods.append("last resort")
    means = _best(helpful_uses(battle, fighter, moods), 1, keep=0)
    ways = _ways([*_parting_use(battle, fighter, means), *means])
    if has_a_door:
        return replace(FLEE, ways=ways)
    return replace(IDLE, ways=ways) if ways else None


def _parting_use(battle: Battle, fighter: Fighter, means: list[Use]) -> list[Use]:
    if fighter.stance.turned:
        return []
    spare = min(1, fighter.being.traits.attacks - len(means))
    return _best(helpful_uses(battle, fighter, ["parting"]), spare, keep=sum(map(_price, means)))


def _best(found: Iterable[Use], most: int, keep: int = COLD_FEET) -> list[Use]:
    """Pick the `most` best uses that it can pay for together, and still `keep` some Willpower."""
    chosen, spent = list[Use](), 0
    for use in sorted(found, key=lambda use: (not use.under_way, -use.discipline.worth)):
        left = use.user.being.willpower - spent - _price(use)
        if len(chosen) < most and left >= (0 if use.discipline.sates else keep):
            if use.discipline.takes != "the round":
                chosen.append(use)
                spent += _price(use)
            elif not chosen:
                return [use]
    return sorted(chosen, key=lambda use: use.discipline.area == "self")  # it may be gone after


def _price(use: Use) -> int:
    return using.full_price(use.user.being, use.discipline, use.way)


def _ways(chosen: Iterable[Use]) -> tuple[Way, ...]:
    return tuple(use.way for use in chosen)
