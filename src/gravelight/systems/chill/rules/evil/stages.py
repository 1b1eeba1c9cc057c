"""The Distortions that build, a successful check at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from gravelight.core.dice import D10, Formula
from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.chill.rules import beats, hazards
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight.battle import opposing
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.rules.spells import FREEZING
from gravelight.systems.chill.rules.weapons import with_article

_THREE_DICE = Formula(3, 10)
_FIRST_SWARM = 100
SWARM = "swarm"


def is_at_last_stage(use: Use) -> bool:
    spell, discipline = use.under_way, use.discipline
    return bool(spell and spell.stage >= len(discipline.stages) and not discipline.endless)


def can_build(use: Use) -> bool:
    spell = use.under_way if use.discipline.stages else None
    return bool(spell and use.battle.now >= spell.next and not is_at_last_stage(use))


def break_off(use: Use) -> None:
    """Hold the spell at its present stage after a failure, so that it cannot be built on."""
    if spell := use.under_way:
        use.battle.unseen = use.battle.unseen.with_spell(replace(spell, next=spell.until))


def keep_up(use: Use) -> None:
    if spell := use.under_way:
        until = spell.until + use.way.units * use.discipline.seconds
        use.battle.unseen = use.battle.unseen.with_spell(replace(spell, until=until))


def _is_noticed(use: Use, victim: Fighter) -> bool:
    attempt = victim.being.attempt("perception", "looks about")
    return beats.unremarked(use.referee, replace(attempt, secret=True))


def _advance(use: Use, hold: int = 0, item: str = "", *, told: bool = False, **changes: Any) -> int:
    """Add a stage, and return it. Once its user stops, it lasts 3d10 times `hold` seconds."""
    before, lines, now = use.under_way, use.discipline.stages, use.battle.now
    stage: int = changes.pop("stage", before.stage_at(now) + 1 if before else 1)
    stage = stage if use.discipline.endless else min(stage, len(lines))
    if not (use.way.words or told):
        noticed = [_is_noticed(use, each) for each in use.victims] if use.is_secret else [True]
        if any(noticed):
            use.show(lines[min(stage, len(lines)) - 1], item)
    holds, done = _holds(use, hold), now + use.discipline.seconds
    aim = {"target": use.way.target, "item": use.way.item}
    use.record_spell(stage=stage, until=done + holds, next=done, holds=holds, **aim, **changes)
    return stage


def _holds(use: Use, unit: int) -> int:
    """Return how long it outlasts its user's effort. It is rolled once, at the first stage."""
    if not unit:
        return ROUND  # so that the next check comes before this stage has lapsed
    if use.under_way and use.under_way.holds:
        return use.under_way.holds
    return unit * use.roll(_THREE_DICE, "Minutes" if unit == MINUTE else "Rounds")


def _temperature(use: Use) -> None:
    battle, sign = use.battle, 1 if use.way.warmer else -1
    so_far = use.under_way.stage_at(battle.now) * use.under_way.amount if use.under_way else 0
    degrees = use.referee.roll(D10, "Degrees warmer" if use.way.warmer else "Degrees colder")
    use.referee.mark("working")
    change = so_far + sign * degrees
    told = bool(so_far) and use.way.unseen
    heading = 1 if change > 0 else -1
    _advance(use, MINUTE, told=told, stage=abs(change), amount=heading, fades=MINUTE)
    if not use.way.unseen:  # outside a fight the stages take no time, and are read off as one
        tell_temperature(use)


def tell_temperature(use: Use) -> None:
    if use.way.id == "change-temperature":
        use.referee.note(f"It is {use.battle.unseen.temperature(use.battle.now)} °F.")
        use.mark_as_seen()


def _weather(use: Use) -> None:
    freezing = use.battle.unseen.temperature(use.battle.now) <= FREEZING
    _advance(use, MINUTE, "snow" if freezing else "rain", fades=use.discipline.seconds)


def _wind(use: Use) -> None:
    if _advance(use) == len(use.discipline.stages):
        for victim in use.victims:
            victim.being = hazards.catastrophe(use.referee, victim.being, "The gale")


def _quake(use: Use) -> None:
    if _advance(use, ROUND) == len(use.discipline.stages) and not use.battle.outdoors:
        for victim in use.victims:
            attempt = victim.being.attempt("agility", "dives clear", Modifier("the quake", -20))
            if not general(use.referee, attempt):
                victim.being = hazards.catastrophe(use.referee, victim.being, "The roof")


def _fog(use: Use) -> None:
    _advance(use, MINUTE)


def _swarm(use: Use) -> None:
    gathered, of = use.under_way.amount if use.under_way else 0, use.user.being.traits.swarm_of
    count = 2 * gathered or _FIRST_SWARM
    vermin = counted(count, use.battle.context.creature(of).name.lower() if of else "beetle")
    _advance(use, item=vermin, amount=count)


def release_swarm(use: Use) -> None:
    """Release any swarm that has gathered. It follows the party, in the room or out of it."""
    battle, swarm = use.battle, use.battle.unseen.gathering(SWARM)
    if swarm is None or use.way.id != SWARM:
        return
    others = battle.on(opposing(use.user.side))
    victims = [each for each in others if each.being.conscious and not each.being.under("warded")]
    until = battle.now + MINUTE * use.roll(D10, "Minutes")
    battle.unseen = battle.unseen.with_spell(replace(swarm, amount=0, until=until, next=until))
    if victims:
        use.referee.note("They pour over you, into collars and sleeves and hair.", "bad")
        use.mark_as_seen()
    for victim in victims:
        use.inflict(victim, "swarmed", until)
    use.frighten(victims)


def _white_heat(use: Use) -> None:
    stage, holder, article = _advance(use), use.target, use.article
    if article is None or stage < 3 + bool(holder.holding(["gloves"])):
        return
    if stage == len(use.discipline.stages):
        holder.use_up(article)
        return
    if article.key not in holder.stance.lying:
        use.battle.tell(holder, f"drops {with_article(article.name)}.")
        holder.let_go(article, holder.square)
    cool_at = use.after(ROUND * use.roll(Formula(2 ** (stage - 3), 10), "Rounds"))
    holder.stance = replace(holder.stance, hot={**holder.stance.hot, article.key: cool_at})


STAGED: Mapping[str, Callable[[Use], None]] = {
    "change-temperature": _temperature,
    "change-the-weather": _weather,
    "raise-wind": _wind,
    "shake-the-earth": _quake,
    SWARM: _swarm,
    "wave-of-fog": _fog,
    "white-heat": _white_heat,
}
