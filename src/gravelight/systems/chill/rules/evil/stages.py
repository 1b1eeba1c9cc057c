"""The Distortions that build, a successful check at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from gravelight.core.dice import D10, Formula
from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.chill.rules import hazards
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.evil.casting import Working
from gravelight.systems.chill.rules.fight.battle import opposing
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.rules.spells import FREEZING

_THREE_DICE = Formula(3, 10)
_FIRST_SWARM = 100
SWARM = "swarm"
QUAKE_FELLS = 3  # the stage


def is_at_its_height(work: Working) -> bool:
    spell, discipline = work.under_way, work.discipline
    return bool(spell and spell.stage >= len(discipline.stages) and not discipline.endless)


def can_build(work: Working) -> bool:
    spell = work.under_way if work.discipline.stages else None
    return bool(spell and work.battle.now >= spell.next and not is_at_its_height(work))


def break_off(work: Working) -> None:
    """Hold the spell at its present stage after a failure, so that it cannot be built on."""
    if spell := work.under_way:
        work.battle.unseen = work.battle.unseen.with_spell(replace(spell, next=spell.until))


def keep_up(work: Working) -> None:
    if spell := work.under_way:
        until = spell.until + work.way.units * work.discipline.seconds
        work.battle.unseen = work.battle.unseen.with_spell(replace(spell, until=until))


def _is_noticed(work: Working, victim: Fighter) -> bool:
    attempt = victim.being.attempt("perception", "looks about")
    return general(work.referee, replace(attempt, secret=True))


def _advance(
    work: Working, hold: int = 0, item: str = "", *, told: bool = False, **changes: Any
) -> int:
    """Add a stage, and return it. Once its user stops, it lasts 3d10 times `hold` seconds."""
    before, lines, now = work.under_way, work.discipline.stages, work.battle.now
    stage: int = changes.pop("stage", before.stage_at(now) + 1 if before else 1)
    stage = stage if work.discipline.endless else min(stage, len(lines))
    if not (work.way.words or told):
        noticed = [_is_noticed(work, each) for each in work.victims] if work.is_secret else [True]
        if any(noticed):
            work.show(lines[min(stage, len(lines)) - 1], item)
    holds, done = _holds(work, hold), now + work.discipline.seconds
    aim = {"target": work.way.target, "item": work.way.item}
    work.cast(stage=stage, until=done + holds, next=done, holds=holds, **aim, **changes)
    return stage


def _holds(work: Working, unit: int) -> int:
    """Return how long it outlasts its user's effort. It is rolled once, at the first stage."""
    if not unit:
        return ROUND  # so that the next check comes before this stage has lapsed
    if work.under_way and work.under_way.holds:
        return work.under_way.holds
    return unit * work.roll(_THREE_DICE, "Minutes" if unit == MINUTE else "Rounds")


def _temperature(work: Working) -> None:
    battle, sign = work.battle, 1 if work.way.warmer else -1
    so_far = work.under_way.stage_at(battle.now) * work.under_way.amount if work.under_way else 0
    degrees = work.referee.roll(D10, "Degrees warmer" if work.way.warmer else "Degrees colder")
    change = so_far + sign * degrees
    told = bool(so_far) and work.way.unseen
    heading = 1 if change > 0 else -1
    _advance(work, MINUTE, told=told, stage=abs(change), amount=heading, fades=MINUTE)
    if not work.way.unseen:  # outside a fight the stages take no time, and are read off as one
        read_the_thermometer(work)


def read_the_thermometer(work: Working) -> None:
    if work.way.id == "change-temperature":
        work.referee.note(f"It is {work.battle.unseen.temperature(work.battle.now)} °F.")


def _weather(work: Working) -> None:
    freezing = work.battle.unseen.temperature(work.battle.now) <= FREEZING
    _advance(work, MINUTE, "snow" if freezing else "rain", fades=work.discipline.seconds)


def _wind(work: Working) -> None:
    if _advance(work) == len(work.discipline.stages):
        for victim in work.victims:
            victim.being = hazards.catastrophe(work.referee, victim.being, "The gale")


def _quake(work: Working) -> None:
    if _advance(work, ROUND) == len(work.discipline.stages) and not work.battle.outdoors:
        for victim in work.victims:
            attempt = victim.being.attempt("agility", "dives clear", Modifier("the quake", -20))
            if not general(work.referee, attempt):
                victim.being = hazards.catastrophe(work.referee, victim.being, "The roof")


def _fog(work: Working) -> None:
    _advance(work, MINUTE)


def _swarm(work: Working) -> None:
    gathered, of = work.under_way.amount if work.under_way else 0, work.user.being.traits.swarm_of
    count = 2 * gathered or _FIRST_SWARM
    vermin = counted(count, work.battle.backdrop.conjure(of).name.lower() if of else "beetle")
    _advance(work, item=vermin, amount=count)


def let_loose(work: Working) -> None:
    """Release any swarm that has gathered. It follows the party, in the room or out of it."""
    battle, swarm = work.battle, work.battle.unseen.gathering(SWARM)
    if swarm is None or work.way.id != SWARM:
        return
    others = battle.on(opposing(work.user.side))
    victims = [each for each in others if each.being.conscious and not each.being.under("warded")]
    until = battle.now + MINUTE * work.roll(D10, "Minutes")
    battle.unseen = battle.unseen.with_spell(replace(swarm, amount=0, until=until, next=until))
    if victims:
        work.referee.note("They pour over you, into collars and sleeves and hair.", "bad")
    for victim in victims:
        work.lay(victim, "swarmed", until)
    work.frighten(victims)


def _white_heat(work: Working) -> None:
    stage, holder, article = _advance(work), work.target, work.article
    if article is None or stage < 3 + bool(holder.holding(["gloves"])):
        return
    if stage == len(work.discipline.stages):
        holder.use_up(article)
        return
    if article.key not in holder.stance.lying:
        work.battle.tell(holder, f"drops the {article.name}.")
        holder.let_go(article, holder.square)
    cool_at = work.after(ROUND * work.roll(Formula(2 ** (stage - 3), 10), "Rounds"))
    holder.stance = replace(holder.stance, hot={**holder.stance.hot, article.key: cool_at})


STAGED: Mapping[str, Callable[[Working], None]] = {
    "change-temperature": _temperature,
    "change-the-weather": _weather,
    "raise-wind": _wind,
    "shake-the-earth": _quake,
    SWARM: _swarm,
    "wave-of-fog": _fog,
    "white-heat": _white_heat,
}
