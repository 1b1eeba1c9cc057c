"""The Evil Way outside a fight: everyone is within its reach, and no one sees whose work it is."""

from typing import cast

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill import spawning
from gravelight.systems.chill.catalog import EVIL_WAY
from gravelight.systems.chill.rules.abilities import Abilities
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.disciplines import Way
from gravelight.systems.chill.rules.evil import using
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight.arena import FLOOR, Arena
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.state import Fight, Stance
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.traits import Traits
from gravelight.systems.chill.rules.weapons import Article
from gravelight.systems.chill.world import Snare, change, world

_HERE = (0, 0)
_HIGHEST_SCORE = 135
_UNNAMED_USER = Creature(
    id="(something)",  # no author's id has brackets
    entry="(something)",
    kind="",
    name="Something",
    short_name="something",
    abilities=Abilities(willpower=_HIGHEST_SCORE),
    body=Body(1, 1),
    willpower=_HIGHEST_SCORE,
    traits=Traits(nature="unknown", evil_way=_HIGHEST_SCORE),
)


def _user(run: Run, snare: Snare) -> Creature | None:
    """Return the creature that uses the discipline, or None if it is destroyed or banished."""
    if not snare.by:
        return _UNNAMED_USER
    user = spawning.spawn(run, snare.by)
    is_gone = snare.by in world(run).destroyed or user.has("banished")
    return None if is_gone and not snare.way.sure else user


def set_snare(run: Run, name: str, snare: Snare) -> None:
    user, way = _user(run, snare), snare.way
    if user is None:
        return
    if not (way.sure or way.paid):
        left = user.willpower - using.full_price(user, EVIL_WAY[way.id], way)
        if left < 0:
            return
        spawning.remember(run, replace(user, willpower=left))
    change(run, snares={**world(run).snares, name: replace(snare, way=replace(way, paid=True))})


def use_discipline(run: Run, snare: Snare, victim: str) -> str:
    battle = spawning.make_battle(
        run, Fight(Arena((FLOOR,)), setting=("outdoors",) if snare.outdoors else ())
    )
    for envoy in battle.envoys:
        if not cast(Envoy, envoy.being).fled:
            envoy.stance = Stance("party", _HERE)
    user, way = _user(run, snare), _aimed(battle, snare.way, victim)
    if user is None or way is None:
        return FAILURE
    disguised = replace(user, id=_UNNAMED_USER.id, short_name=_UNNAMED_USER.short_name)
    use = Use(battle, battle.add(disguised, Stance("foes", _HERE)), way)
    result = using.build(use) if use.discipline.stages else using.resolve(use)
    change(run, party=battle.frozen()[1], unseen=battle.unseen)
    spawning.discard_what_is_spent(run, battle)
    if snare.by:
        spawning.remember(run, replace(cast(Creature, use.user.being), id=user.id))
    return result


def _aimed(battle: Battle, way: Way, victim: str) -> Way | None:
    """Give the use its target. Return None if it needs an item, and has no item or words."""
    discipline = EVIL_WAY[way.id]
    if discipline.area != "item":
        return replace(way, target=victim)
    for holder in sorted(battle.envoys, key=lambda each: each.id != victim):
        for thing in sorted(holder.kit.articles, key=lambda each: "stake" not in each.counts_as):
            if holder.in_room and _is_the_target(thing, way):
                return replace(way, target=holder.id, item=thing.id)
    return way if way.words and not way.item else None


def _is_the_target(thing: Article, way: Way) -> bool:
    """Whether the use is aimed at that thing. With words and no item, it is aimed at none."""
    if way.item or way.words:
        return thing.id == way.item
    return EVIL_WAY[way.id].works_on in ("", *thing.counts_as)
