"""The Distortions that build, a successful check at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from gravelight.core.dice import D10, Formula
from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import hazards
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.evil.spells import FREEZING, Spell
from gravelight.systems.chill.rules.evil.working import USUAL_FEAR, Working
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE

_THREE_DICE = Formula(3, 10)
_FIRST_SWARM = 100
QUAKE_FELLS = 3  # the stage


def is_at_its_height(work: Working) -> bool:
    spell, discipline = work.under_way, work.discipline
    return bool(spell and spell.stage >= len(discipline.stages) and not discipline.endless)


def can_build(work: Working) -> bool:
    spell = work.under_way
    return spell is None or (work.battle.now >= spell.next and not is_at_its_height(work))


def break_off(work: Working) -> None:
    """After a failure it stays as it is, and cannot be built on."""
    if spell := work.under_way:
        work.battle.unseen = work.battle.unseen.with_spell(replace(spell, next=spell.until))


def _advance(work: Working, hold: int = 0, item: str = "", **changes: Any) -> int:
    """`hold` is what one of 3d10 counts for, in seconds, once the user stops."""
    before, lines, now = work.under_way, work.discipline.stages, work.battle.now
    stage: int = changes.pop("stage", before.stage_at(now) + 1 if before else 1)
    stage = stage if work.discipline.endless else min(stage, len(lines))
    if not work.way.words:
        work.show(lines[min(stage, len(lines)) - 1], item)
    # The extra round lets the next check come before this stage has lapsed.
    until = work.until + (hold * work.roll(_THREE_DICE, "The tail") if hold else ROUND)
    aim = {"target": work.way.target, "item": work.way.item}
    work.cast(stage=stage, until=until, next=now + work.discipline.seconds, **aim, **changes)
    return stage


def _temperature(work: Working) -> None:
    battle, sign = work.battle, 1 if work.way.warmer else -1
    so_far = work.under_way.stage_at(battle.now) * work.under_way.amount if work.under_way else 0
    change = so_far + sign * work.referee.roll(
        D10, "Degrees warmer" if sign > 0 else "Degrees colder"
    )
    _advance(work, MINUTE, stage=abs(change), amount=1 if change > 0 else -1, fades=MINUTE)
    work.referee.note(f"It is {battle.unseen.temperature(battle.now)} °F.")


def _weather(work: Working) -> None:
    freezing = work.battle.unseen.temperature(work.battle.now) <= FREEZING
    _advance(work, MINUTE, "snow" if freezing else "rain", fades=work.discipline.seconds)


def _wind(work: Working) -> None:
    if _advance(work) == len(work.discipline.stages):
        for victim in work.victims:
            victim.being = hazards.catastrophe(work.referee, victim.being, "The gale")


def _quake(work: Working) -> None:
    stage, indoors = _advance(work, ROUND), "outdoors" not in work.battle.fight.setting
    for victim in work.victims:
        if stage == 1:
            attempt = victim.being.attempt("perception", "feels the floor")
            general(work.referee, attempt, "it is trembling", "nothing")
        elif stage == len(work.discipline.stages) and indoors:
            attempt = victim.being.attempt("agility", "dives clear", Modifier("the quake", -20))
            if not general(work.referee, attempt):
                victim.being = hazards.catastrophe(work.referee, victim.being, "The roof")


def _fog(work: Working) -> None:
    _advance(work, MINUTE)


def _swarm(work: Working) -> None:
    count = 2 * work.under_way.amount if work.under_way else 0
    count, of = count or _FIRST_SWARM, work.user.being.traits.swarm_of
    name = work.battle.backdrop.conjure(of).name.lower() if of else "cockroache"
    _advance(work, item=f"{count:,} {name}s", amount=count)


def let_loose(work: Working, swarm: Spell) -> None:
    """The swarm has gathered."""
    battle, of = work.battle, work.user.being.traits.swarm_of
    work.referee.note("They pour over you, into collars and sleeves and hair.", "bad")
    until = battle.now + MINUTE * work.roll(D10, "Minutes")
    battle.unseen = battle.unseen.with_spell(replace(swarm, amount=0, until=until, next=until))
    for victim in work.victims:
        work.lay(victim, "swarmed", until)
    work.frighten(max(USUAL_FEAR, battle.backdrop.conjure(of).fear if of else 0))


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
    "swarm": _swarm,
    "wave-of-fog": _fog,
    "white-heat": _white_heat,
}
