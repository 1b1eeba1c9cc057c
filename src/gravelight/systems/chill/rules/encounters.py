"""A creature's state when it is met: as it was left, as the dice make it, or in its lair."""

from collections.abc import Collection, Sequence

from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import sky
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Abilities
from gravelight.systems.chill.rules.action_table import COLUMN_WIDTH, column_for
from gravelight.systems.chill.rules.afflicting import afflict, prolong, relieve, with_condition
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.recovery import WILLPOWER_AN_HOUR

LAIR = "lair"
_RUNS_OUT = ("flying", "invisible", "manifest", "enormous", "changed", "banished", "dormant")
_LINES_WHILE_BODILESS: Collection[str] = ("flees", "unharmed")


@frozen
class LastSeen:
    """A creature as it was last seen."""

    at: int
    abilities: Abilities
    stamina: int
    willpower: int
    conditions: tuple[Condition, ...] = ()


def last_seen(creature: Creature, now: int) -> LastSeen:
    traits = creature.shape.traits
    mends_at_once = traits.rises or traits.regenerates or traits.vanishes == "when slain"
    stamina = creature.body.full if mends_at_once else creature.body.stamina
    beaten = stamina * 100 <= creature.body.full * traits.gives_up_at
    if traits.vanishes == "when felled" and beaten and not creature.has("dormant"):
        creature = afflict(creature, "dormant", until=now + sky.DAY)
    conditions = tuple(filter(_outlasts_a_scene, creature.conditions))
    return LastSeen(now, creature.shape.abilities, stamina, creature.willpower, conditions)


def _outlasts_a_scene(condition: Condition) -> bool:
    """Whether to remember the condition. The shape that it was met in has no end, so is not."""
    return condition.kind == "pinned" or (condition.kind in _RUNS_OUT and bool(condition.until))


def recalled(creature: Creature, seen: LastSeen, now: int) -> Creature:
    """Return it as it is now: Willpower comes back as a sleeper's, and Stamina over a day."""
    creature, away = _with_abilities(creature, seen.abilities), now - seen.at
    full = creature.body.full
    stamina = max(1, min(full, seen.stamina + full * away // sky.DAY))
    willpower = min(creature.willpower, seen.willpower + WILLPOWER_AN_HOUR * (away // sky.HOUR))
    creature = replace(creature, body=Body(full, stamina), willpower=willpower)
    for each in seen.conditions:
        if each.until is None or each.until > now:
            creature = with_condition(creature, each)
    return creature


def rolled(referee: Referee, creature: Creature, exact: Collection[str]) -> Creature:
    """Roll each ability that is not `exact`: 2d10 over the lowest score of its column."""
    scores = {}
    for name in ABBREVIATIONS:
        if (average := creature.abilities.score(name)) and name not in exact:
            dice = Formula(2, 10, plus=(column_for(average) - 1) * COLUMN_WIDTH + 1)
            scores[name] = referee.roll(dice, f"{creature.subject}'s {name}", secret=True)
    return _with_abilities(creature, replace(creature.abilities, **scores))


def _with_abilities(creature: Creature, abilities: Abilities) -> Creature:
    if abilities == creature.abilities:
        return creature
    traits, stamina = creature.traits, abilities.stamina or 1
    if traits.attack and abilities.strength and abilities.agility:
        traits = replace(traits, attack=abilities.unskilled_melee, defence=None)
    body, willpower = Body(stamina, stamina), abilities.willpower
    return replace(creature, abilities=abilities, traits=traits, body=body, willpower=willpower)


def as_found(
    creature: Creature, party: Sequence[Envoy], setting: Collection[str], now: int
) -> Creature:
    traits, at_home = creature.traits, LAIR in setting
    if traits.passes_on == "wasting":
        return _with_drained_body(creature, party, at_home=at_home)
    if not at_home:
        return relieve(creature, "dormant") if creature.conditions else creature
    if traits.sleeps_by_day and not sky.is_night(now):
        creature = prolong(creature, "dormant", sky.next_dusk(now))
    return relieve(creature, "changed") if creature.has("dormant") else creature


def _with_drained_body(creature: Creature, party: Sequence[Envoy], *, at_home: bool) -> Creature:
    """Give it the body that it has drained: in its grave, or anywhere once the victim is dead."""
    solid = replace(creature.traits, incorporeal=False, visibility="visible", passes_on=None)
    solid = replace(solid, armed=False, worst_wound="critical", attack_name="Hands")
    says = {when: line for when, line in solid.says.items() if when not in _LINES_WHILE_BODILESS}
    solid = replace(solid, teases=0, says=says)
    for envoy in party:
        if (risen := envoy.has("risen")) and risen.by == creature.entry:
            own = creature.abilities
            abilities = replace(envoy.abilities, luck=0, agility=own.agility)
            abilities = replace(abilities, perception=own.perception, willpower=own.willpower)
            met_before = abilities == own
            body = creature.body if met_before else Body(abilities.stamina, abilities.stamina)
            traits = replace(solid, attack=None, move=None)
            return replace(creature, abilities=abilities, body=body, traits=traits)
    victims = (each.has("wasting") for each in party)
    drained = sum(each.count for each in victims if each and each.by == creature.entry)
    if not (at_home and drained):
        return creature
    return replace(creature, body=Body(drained, drained), traits=solid)
