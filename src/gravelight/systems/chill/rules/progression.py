"""Conditions running their course as the clock moves on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, curses, disease, harm, keys, lasting_evil, poison
from gravelight.systems.chill.rules.abilities import UNSKILLED_MELEE
from gravelight.systems.chill.rules.action_table import column_for
from gravelight.systems.chill.rules.afflicting import afflict, relieve, relieve_of, with_condition
from gravelight.systems.chill.rules.beings import B, Being, Envoy
from gravelight.systems.chill.rules.checks import Attempt, specific
from gravelight.systems.chill.rules.conditions import AILMENTS, DEEDS, KINDS, Condition, in_force


def _burn(referee: Referee, being: B, fire: Condition, now: int) -> B:
    being = with_condition(being, fire, due=now + harm.ROUND)
    return harm.wound(referee, being, "medium", made_of=["fire"])


_WHEN_DUE: Mapping[str, Callable[[Referee, Any, Condition, int], Any]] = {
    "burning": _burn,
    "poisoned": poison.take_hold,
    "dying": poison.prove_fatal,
    "incubating": disease.break_out,
    "diseased": disease.run_a_day,
    "lycanthropy": curses.moonrise,
    "changing": curses.become_a_beast,
    "wolf-form": curses.check_self_control,
    "touched": curses.begin_to_waste,
    "wasting": curses.waste,
    "rising": curses.rise,
    "doomed": curses.fulfil_omen,
    "terror": lasting_evil.terror,
    "evil-eye": lasting_evil.evil_eye_drains,
    "hounded": lasting_evil.hound_arrives,
    "influenced": lasting_evil.haunt,
    "keened": lasting_evil.fall_into_a_trance,
    "entranced": lasting_evil.revive,
}
_OUTLAST_DEATH = ("rising", "risen")


def _moment(condition: Condition) -> int | None:
    moments = [each for each in (condition.due, condition.until) if each is not None]
    return min(moments, default=None)


def next_change(beings: Iterable[Being]) -> int | None:
    moments = (_moment(each) for being in beings for each in being.conditions)
    return min((each for each in moments if each is not None), default=None)


def next_release(being: Being) -> int | None:
    """Return when the first condition that controls or stops them will end or change."""
    holding = (
        each.until if each.until is not None else each.due
        for kind, each in in_force(being.conditions).items()
        if KINDS[kind].wild or KINDS[kind].stops >= DEEDS
    )
    return min((each for each in holding if each is not None), default=None)


def advance(referee: Referee, being: B, now: int, *, in_bed: bool = False) -> B:
    """Apply everything that falls due up to `now`, in order."""
    while being.conditions:
        being = settle_death(referee, being)
        moment = next_change([being])
        if moment is None or moment > now:
            break
        first = next(each for each in being.conditions if _moment(each) == moment)
        if first.due == moment:
            being = _WHEN_DUE[first.kind](referee, being, first, moment)
        else:
            being = relieve(being, first.kind)
            if _end_is_news(first, in_bed=in_bed):
                referee.note(f"{being.subject} is no longer {KINDS[first.kind].label}.")
                beats.trial(referee, being, "recovers", KINDS[first.kind].label)
    return being


def _end_is_news(condition: Condition, *, in_bed: bool) -> bool:
    kind = condition.kind
    slept_off = in_bed and kind in (*AILMENTS["asleep"], "drowsy")
    unremarked = condition.fleeting or slept_off or kind in ("terror", "warded")
    return bool(KINDS[kind].label) and not unremarked


def settle_death(referee: Referee, being: B) -> B:
    """End a dead being's conditions. One who dies haunted rises as the haunter's kind."""
    if being.alive:
        return being
    if (hold := being.has("influenced")) and hold.haunting:
        referee.note(f"Something slips out of {being.short_name}, hissing.", "bad")
        being = afflict(being, "risen", by=hold.by)
    return relieve_of(being, lambda each: each.kind not in _OUTLAST_DEATH)


def attack_companions(referee: Referee, party: Sequence[Envoy], now: int) -> tuple[Envoy, ...]:
    """Give anyone raging outside a fight one round of attacks on a companion."""
    envoys = list(party)
    for index, envoy in enumerate(party):
        if rage := envoy.has("raging"):
            envoys[index] = relieve(envoys[index], "raging")
            near = [at for at, each in enumerate(envoys) if each.standing and at != index]
            if envoy.conscious and near:
                at = near[referee.draw_lots(len(near), f"Whom {envoy.short_name} turns on")]
                referee.mark("working")
                envoys[at] = _attack(referee, envoy, envoys[at], now, rage.mark or 0)
            elif envoy.conscious:
                harm.tell_of(referee, envoy, "goes out into the dark, looking for someone.")
    return tuple(envoys)


def _attack(referee: Referee, attacker: Envoy, victim: Envoy, now: int, moon: int) -> Envoy:
    traits, what = attacker.traits, f"{attacker.subject} attacks {victim.short_name}"
    name = traits.attack_name if traits.attack else "Unskilled Melee"
    score = attacker.score(UNSKILLED_MELEE, traits.attack)
    swing = Attempt(attacker.id, what, name, score.base, score.modifiers, hostile=True)
    for left in reversed(range(traits.attacks)):
        column = column_for(victim.unskilled_melee.now)
        cell = specific(referee, swing, column, keys.ARMED if traits.attack else keys.UNARMED)
        beats.mark(referee, "attack", attacker, "hit" if cell else "miss", whom=victim.short_name)
        if cell and traits.attack:
            victim = harm.wound(referee, victim, harm.WOUND_OF[cell.degree])
            victim = victim if left else curses.bite(referee, victim, attacker, now, moon)
        elif cell:
            victim = harm.unarmed_blow(referee, victim, cell.degree)
        if not victim.standing:
            break
    return replace(victim, in_bed=0, slept=0)
