"""The Distortions that do all their work at once."""

from collections.abc import Callable, Mapping

from gravelight.core.dice import D10, D100, Formula
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.evil.casting import USUAL_FEAR, Working
from gravelight.systems.chill.rules.fear import is_surprised
from gravelight.systems.chill.rules.fight.arena import between, feet
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE

_MOST_CORPSES = ((135, 26), (105, 10), (0, 1))  # by Evil Way score; a fight has letters for 26
_STRAY_BOLT = 3  # per cent


def _show(work: Working) -> None:
    """Show it and record its `Spell`, for the story and the other rules to find."""
    work.show()
    already = work.battle.unseen.spell(work.way.id, work.battle.now)
    if already is None or already.until <= work.until:
        work.cast()


def _on_itself(kind: str) -> Callable[[Working], None]:
    def take(work: Working) -> None:
        work.show()
        work.lay(work.user, kind, work.until)

    return take


def _animate(work: Working) -> None:
    score = work.user.being.traits.evil_way
    count = min(work.way.count, next(most for least, most in _MOST_CORPSES if score >= least))
    work.show()
    work.cast(amount=count, next=work.battle.now + ROUND * work.roll(D10, "Rounds"))
    fight = work.battle.fight
    work.battle.fight = replace(fight, corpses=max(0, fight.corpses - count))


def _blind(work: Working) -> None:
    work.show()
    work.target.being = afflict(work.target.being, "blind", by=work.by)


def _blur(work: Working) -> None:
    work.show()
    for victim in work.victims:
        work.lay(victim, "blurred", work.until)


def _change_self(work: Working) -> None:
    being = work.user.being
    assert isinstance(being, Creature)
    own = (each for each in being.shapes if each.id == work.way.shape)
    shape = next(own, None) or work.battle.backdrop.conjure(work.way.shape).shape
    work.show(item=shape.name.lower())
    work.lay(work.user, "changed", work.until, shape=shape)


def _enormity(work: Working) -> None:
    work.show()
    work.lay(work.target, "enormous", work.after(MINUTE * work.roll(Formula(3, 10), "Minutes")))
    work.frighten(work.battle.enemies(work.user))


def _gnarl(work: Working) -> None:
    work.show()
    if work.article:
        work.target.use_up(work.article)


def _lightning(work: Working) -> None:
    victim = work.target
    work.show()
    roll = work.referee.roll(D100, f"The bolt hits {victim.name} on {_STRAY_BOLT} or less")
    if roll <= _STRAY_BOLT:
        victim.being = harm.wound(work.referee, victim.being, "heavy")
    elif victim.active and is_surprised(work.referee, victim.being):
        work.lay(victim, "petrified", work.after(ROUND))


def _telekinesis(work: Working) -> None:
    work.show()
    if work.article:
        arena, start = work.battle.arena, work.target.square
        line = sorted(between(start, work.user.square), key=lambda at: feet(start, at))
        floor = [each for each in line[: work.way.units] if each in arena.ground]
        work.target.let_go(work.article, floor[-1] if floor else start)


def _teleport(work: Working) -> None:
    user = work.user
    work.show()
    if user.fleeing or not user.plan.target:
        user.stance = replace(user.stance, square=None, gone=True)
    else:
        user.being = afflict(user.being, "between", helper=user.plan.target)
        user.stance = replace(user.stance, square=None)


def _illusion(work: Working) -> None:
    _show(work)
    likeness = work.battle.backdrop.conjure(work.way.shape).fear if work.way.shape else 0
    work.frighten(work.victims, likeness or USUAL_FEAR)


DISTORTIONS: Mapping[str, Callable[[Working], None]] = {
    "animation-of-the-dead": _animate,
    "appear-dead-self": _on_itself("shamming"),
    "blind": _blind,
    "blur-vision": _blur,
    "change-self": _change_self,
    "create-a-feast": _show,
    "darken": _show,
    "enormity": _enormity,
    "flight": _on_itself("flying"),
    "ghostly-lights": _show,
    "gnarl": _gnarl,
    "haywire": _show,
    "invisibility": _on_itself("invisible"),
    "lightning-call": _lightning,
    "manifestation": _on_itself("manifest"),
    "purified-shell": _show,
    "putrified-shell": _show,
    "quiet": _show,
    "second-light": _show,
    "telekinesis": _telekinesis,
    "teleport": _teleport,
    "total-illusion": _illusion,
}
