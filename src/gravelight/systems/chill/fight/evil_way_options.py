"""The uses of a creature's disciplines that would do it some good just now."""

from collections.abc import Callable, Collection, Iterator, Mapping

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.conditions import DEEDS
from gravelight.systems.chill.rules.disciplines import Discipline, Mood, Way
from gravelight.systems.chill.rules.evil import stages, using
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.round.powers import master_of
from gravelight.systems.chill.rules.spells import FREEZING
from gravelight.systems.chill.rules.weapons import Article

_USUAL_TAUNT = "Leave"
_DEVOTED = ("M", "H", "C")  # the degrees of Influence that win someone over


def helpful_uses(
    battle: Battle,
    user: Fighter,
    moods: Collection[Mood],
    *,
    striking: Fighter | None = None,
    at_any_range: bool = False,
) -> Iterator[Use]:
    """Yield the best use of each discipline that suits those moods, whatever it costs."""
    traits = user.being.traits
    for discipline in map(battle.context.disciplines.__getitem__, traits.disciplines):
        if traits.evil_way >= discipline.least and any(mood in moods for mood in discipline.moods):
            for way in _aims(battle, user, discipline, fleeing="escape" in moods):
                use = Use(battle, user, replace(way, sure=at_any_range))
                spoilt = discipline.wins_over and use.target is striking
                if not spoilt and using.is_possible(use) and _would_help(use):
                    yield use
                    break


def is_won_over_by(battle: Battle, fighter: Fighter, master: Fighter) -> bool:
    hold = fighter.being.under("influenced")
    return hold is not None and hold.degree in _DEVOTED and master_of(battle, fighter) is master


def _aims(battle: Battle, user: Fighter, discipline: Discipline, *, fleeing: bool) -> list[Way]:
    """List each way to use a discipline, the likeliest first."""
    enemies = battle.enemies(user)
    way = Way(discipline.id, units=discipline.usual, count=battle.fight.corpses)
    if discipline.message:
        way = replace(way, words=user.being.traits.says.get("taunt", _USUAL_TAUNT))
    if "changed" in discipline.inflicts:
        return [replace(way, shape=id) for id in _better_shapes(user, fleeing=fleeing)]
    if discipline.area == "item":
        fit = [
            (holder, thing)
            for holder in enemies
            for thing in holder.kit.articles
            if discipline.works_on in ("", *thing.counts_as) and _threat(user, thing)
        ]
        fit.sort(key=lambda pair: -_threat(user, pair[1]) - (pair[1].key == pair[0].stance.in_hand))
        return [replace(way, target=holder.id, item=thing.id) for holder, thing in fit]
    if discipline.area == "one":
        enemies.sort(key=lambda each: _target_rank(battle, user, discipline, each))
        return [replace(way, target=each.id) for each in enemies]
    return [way]


def _better_shapes(user: Fighter, *, fleeing: bool) -> list[str]:
    being = user.being
    shapes = being.shapes if isinstance(being, Creature) else ()
    if fleeing:
        return [each.id for each in shapes if each.traits.incorporeal or each.traits.flies]
    own = (being.traits.attack or being.abilities.unskilled_melee) * being.traits.attacks
    return [each.id for each in shapes if (each.traits.attack or 0) * each.traits.attacks > own]


def _threat(user: Fighter, thing: Article) -> int:
    traits = user.being.traits
    banes = {*traits.turned_by, *traits.wounded_by, *(k for r in traits.rites for k in r.needs)}
    if banes.intersection(thing.counts_as):
        return 6 if "stake" in thing.counts_as else 4
    return 2 if thing.weapon and not traits.incorporeal else 0


def _target_rank(
    battle: Battle, user: Fighter, discipline: Discipline, enemy: Fighter
) -> tuple[int, ...]:
    """Rank an enemy as a discipline's target. The lowest is the best."""
    being = enemy.being
    if discipline.aims_at == "keenest":
        return (-being.abilities.perception,)
    menace = max((_threat(user, thing) for thing in enemy.articles), default=0)
    won_over = discipline.wins_over and is_won_over_by(battle, enemy, user)
    return won_over, -menace if discipline.aims_at == "strongest" else 0, being.willpower


def _would_help(use: Use) -> bool:
    battle, discipline = use.battle, use.discipline
    subjects = use.victims if discipline.area in ("one", "all") else [use.user]
    if any(each.being.has(kind) for each in subjects for kind in discipline.inflicts):
        return False
    if battle.stage(discipline.id) and not stages.can_build(use):
        return False
    return discipline.id not in _ONLY_IF or _ONLY_IF[discipline.id](use)


def _is_invisible(use: Use) -> bool:
    return use.user.being.traits.visibility == "invisible"


def _is_in_hand(use: Use) -> bool:
    return use.article in use.target.articles


def _can_be_influenced(use: Use) -> bool:
    hold = use.target.being.has("influenced")
    return use.target.being.traits.nature != "unknown" and not (hold and hold.degree == "C")


# What a discipline needs if it is to be worth its cost, besides not being at work already.
_ONLY_IF: Mapping[str, Callable[[Use], bool]] = {
    "animation-of-the-dead": lambda use: use.battle.fight.corpses > 0,
    "change-temperature": lambda use: use.battle.unseen.temperature(use.battle.now) > FREEZING,
    "contact-the-living": lambda use: not use.user.being.has("manifest"),
    "darken": lambda use: "sunlight" not in use.battle.fight.setting,
    "flight": lambda use: not (use.user.being.traits.flies or use.user.being.traits.incorporeal),
    "haywire": lambda use: any(each.holding([use.discipline.works_on]) for each in use.victims),
    "influence": _can_be_influenced,
    "invisibility": lambda use: not _is_invisible(use),
    "lightning-call": lambda use: use.battle.outdoors,
    "manifestation": _is_invisible,
    "sleep": lambda use: not any(map(use.user.beside, use.victims)),
    "swarm": lambda use: use.under_way is None,
    "telekinesis": _is_in_hand,
    "time-stop": lambda use: any(each.being.stopped < DEEDS for each in use.victims),
    "white-heat": lambda use: _is_in_hand(use) or use.under_way is not None,
}
