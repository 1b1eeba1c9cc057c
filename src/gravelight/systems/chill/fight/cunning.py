"""How a creature spends its Willpower: on what would help it now, and never its last 20."""

from collections.abc import Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules.beings import COLD_FEET, Creature
from gravelight.systems.chill.rules.evil import stages, using
from gravelight.systems.chill.rules.evil.discipline import Discipline, Mood, Way
from gravelight.systems.chill.rules.evil.spells import FREEZING
from gravelight.systems.chill.rules.evil.working import Working
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, IDLE, REST, Order
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.rules.traits import Rite
from gravelight.systems.chill.rules.weapons import Article

VANISH = Order("vanish")
_WORTH_A_BLOW = 5  # a discipline worth less is used only with an attack to spare
_WORDLESS_TAUNT = "Leave"


def scheme(battle: Battle, fighter: Fighter, attack: Order, prey: Fighter) -> Order:
    """Its plain `attack`, with such of its disciplines as are better than a blow."""
    traits = fighter.being.traits
    if battle.fight.round <= traits.teases and not fighter.stance.provoked:
        ways = _choose(battle, fighter, ["tease"], 1, rotate=True)
        return Order("tease", prey.id, ways=ways)
    moods: list[Mood] = ["attack"]
    if any(rite.spoken for each in battle.envoys for rite in _begun(battle, each)):
        moods.append("against words")
    lands = traits.strikes and attack.act in ("strike", "keep hold", "shoot")
    lands = lands and (fighter.feet_to(prey) <= routing.allowance(fighter, "run", 0) + 5)
    blows = 1 if lands else 0
    if lands and traits.attacks == 1:  # it takes turns, so that no one is locked down for good
        just_used = fighter.stance.last and fighter.stance.last.ways
        ways = () if just_used else _choose(battle, fighter, moods, 1, _WORTH_A_BLOW)
    else:
        least = 0 if attack.called == "strangle" or not lands else _WORTH_A_BLOW
        ways = _choose(battle, fighter, moods, traits.attacks - blows, least)
    if traits.strikes and (len(ways) < traits.attacks or not lands):
        return replace(attack, ways=ways)
    if ways:
        return Order("move", prey.id, ways=ways)
    if any(_useful(battle, fighter, moods, from_afar=True)):
        return Order("move", prey.id, "close")
    return depart(battle, fighter, sated=True) or REST


def _begun(battle: Battle, envoy: Fighter) -> list[Rite]:
    last = envoy.stance.last
    foe = battle.fighters.get(last.target) if last and last.act == "rite" else None
    return [r for r in foe.being.traits.rites if last and r.id == last.deed] if foe else []


def depart(battle: Battle, fighter: Fighter, *, sated: bool = False) -> Order | None:
    """Away by the best means that it has, leaving a mark if it can. None if it is cornered."""
    being = fighter.being
    fighter.sated |= sated
    if being.traits.incorporeal and not being.under("enormous"):
        return VANISH
    has_a_door = bool(routing.exits(battle, fighter))
    if not being.traits.disciplines:
        return FLEE if has_a_door else None
    moods: list[Mood] = ["escape"] if has_a_door or sated else ["escape", "last resort"]
    if being.body.stamina * 10 <= being.body.full and not sated:
        moods.append("last resort")
    ways = _choose(battle, fighter, moods, 1, fleeing=True)
    if len(ways) < being.traits.attacks and not fighter.stance.turned:
        ways = (*_choose(battle, fighter, ["parting"], 1, fleeing=True), *ways)
    if has_a_door:
        return replace(FLEE, ways=ways)
    return replace(IDLE, ways=ways) if ways else None


def _choose(
    battle: Battle,
    fighter: Fighter,
    moods: Sequence[Mood],
    most: int,
    least: int = 0,
    *,
    fleeing: bool = False,
    rotate: bool = False,
) -> tuple[Way, ...]:
    """The best few that it can pay for together."""
    found = [
        work
        for work in _useful(battle, fighter, moods, fleeing=fleeing)
        if work.discipline.worth >= least or work.under_way
    ]
    found.sort(key=lambda work: (not work.under_way, -work.discipline.worth))
    if rotate and found:
        found = [found[battle.now // MINUTE % len(found)]]  # a different trick on another night
    purse, chosen = fighter.being.willpower, list[Way]()
    for work in found:
        reserve = 0 if fleeing or work.discipline.sates else COLD_FEET
        if len(chosen) < most and purse - using.price(work) >= reserve:
            purse -= using.price(work)
            chosen.append(work.way)
    return tuple(chosen)


def _useful(
    battle: Battle,
    fighter: Fighter,
    moods: Sequence[Mood],
    *,
    fleeing: bool = False,
    from_afar: bool = False,
) -> Iterator[Working]:
    being = fighter.being
    for discipline in map(battle.backdrop.disciplines.__getitem__, being.traits.disciplines):
        if being.traits.evil_way >= discipline.least and set(moods).intersection(discipline.moods):
            for way in _aims(battle, fighter, discipline, fleeing=fleeing):
                work = Working(battle, fighter, replace(way, sure=from_afar))
                affordable = discipline.cost * way.units + COLD_FEET * (not discipline.sates)
                if using.is_possible(work) and _would_help(work):
                    if not from_afar or affordable <= being.willpower:
                        yield work
                    break


def _aims(battle: Battle, user: Fighter, discipline: Discipline, *, fleeing: bool) -> list[Way]:
    """Each way to use it, the likeliest first."""
    being, enemies = user.being, battle.enemies(user)
    way = Way(discipline.id, units=discipline.usual, count=battle.fight.corpses)
    if discipline.id in using.MESSAGES:
        way = replace(way, words=being.traits.says.get("taunt", _WORDLESS_TAUNT))
    if discipline.id == "change-self":
        shapes = being.shapes if isinstance(being, Creature) else ()
        if fleeing:
            better = [s for s in shapes if s.traits.incorporeal or s.traits.flies]
        else:
            own = (being.traits.attack or being.abilities.unskilled_melee) * being.traits.attacks
            better = [s for s in shapes if (s.traits.attack or 0) * s.traits.attacks > own]
        return [replace(way, shape=shape.id) for shape in better]
    if discipline.area == "item":
        held = [(each, thing) for each in enemies for thing in each.kit.articles]
        fit = [
            (f, t)
            for f, t in held
            if discipline.works_on in ("", *t.counts_as) and _menace(user, t)
        ]
        fit.sort(key=lambda pair: -_menace(user, pair[1]) - (pair[1].key == pair[0].stance.in_hand))
        return [replace(way, target=holder.id, item=thing.id) for holder, thing in fit]
    if discipline.area == "one":
        enemies.sort(key=lambda each: _appeal(user, discipline, each))
        return [replace(way, target=each.id) for each in enemies]
    return [way]


def _menace(user: Fighter, thing: Article) -> int:
    traits = user.being.traits
    banes = {*traits.turned_by, *traits.wounded_by, *(k for r in traits.rites for k in r.needs)}
    if banes.intersection(thing.counts_as):
        return 6 if "stake" in thing.counts_as else 4
    return 2 * bool(thing.weapon and not traits.incorporeal)


def _appeal(user: Fighter, discipline: Discipline, enemy: Fighter) -> tuple[int, int]:
    """The lowest is the best."""
    being = enemy.being
    if discipline.aims_at == "keenest":
        return -being.abilities.perception, 0
    menace = max((_menace(user, thing) for thing in enemy.articles), default=0)
    return -menace * (discipline.aims_at == "strongest"), being.willpower


def _would_help(work: Working) -> bool:
    battle, discipline, user = work.battle, work.discipline, work.user
    subjects = work.victims if discipline.area in ("one", "all") else [user]
    if discipline.inflicts and any(f.being.has(k) for f in subjects for k in discipline.inflicts):
        return False
    if discipline.stages:
        cold_enough = battle.unseen.temperature(battle.now) <= FREEZING
        has_no_more_to_gain = work.under_way and (discipline.id == "swarm" or cold_enough)
        dropped = work.article and work.article not in work.target.articles and not work.under_way
        rival = battle.unseen.spell(discipline.id, battle.now) and not work.under_way
        return stages.can_build(work) and not (has_no_more_to_gain or dropped or rival)
    if discipline.area == "air" and battle.stage(discipline.id):
        return False
    match discipline.id:
        case "animation-of-the-dead":
            return battle.fight.corpses > 0
        case "haywire":
            return any(each.holding([discipline.works_on]) for each in battle.enemies(user))
        case "influence":
            hold = work.target.being.has("influenced")
            return work.target.being.traits.nature != "unknown" and not (
                hold and hold.degree == "C"
            )
        case "telekinesis":
            return work.article in work.target.articles
        case "teleport" if work.way.units and not user.stance.turned:
            near = any(
                user.feet_to(f) <= routing.allowance(user, "run", 0) for f in battle.enemies(user)
            )
            return not near or user.being.body.stamina * 2 < user.being.body.full or user.sated
        case "manifestation" | "invisibility":
            return (user.being.traits.visibility == "invisible") == (
                discipline.id == "manifestation"
            )
    return True
