"""The Distortions that do all their work at once."""

from collections.abc import Callable, Mapping

from gravelight.core.dice import D10, D100, Formula
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.evil.use import USUAL_FEAR, Use
from gravelight.systems.chill.rules.fear import is_surprised
from gravelight.systems.chill.rules.fight.arena import between, feet
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE

_MOST_CORPSES = ((135, 26), (105, 10), (0, 1))  # by Evil Way score; a fight has letters for 26
_STRAY_BOLT = 3  # per cent


def _show(use: Use) -> None:
    """Show it and record its `Spell`, for the story and the other rules to find."""
    use.show()
    already = use.battle.unseen.spell(use.way.id, use.battle.now)
    if already is None or already.until <= use.until:
        use.record_spell()


def _on_itself(kind: str) -> Callable[[Use], None]:
    def take(use: Use) -> None:
        use.show()
        use.inflict(use.user, kind, use.until)

    return take


def _animate(use: Use) -> None:
    score = use.user.being.traits.evil_way
    count = min(use.way.count, next(most for least, most in _MOST_CORPSES if score >= least))
    use.show()
    use.record_spell(amount=count, next=use.battle.now + ROUND * use.roll(D10, "Rounds"))
    fight = use.battle.fight
    use.battle.fight = replace(fight, corpses=max(0, fight.corpses - count))


def _blind(use: Use) -> None:
    use.show()
    use.target.being = afflict(use.target.being, "blind", by=use.by)


def _blur(use: Use) -> None:
    use.show()
    for victim in use.victims:
        use.inflict(victim, "blurred", use.until)


def _change_self(use: Use) -> None:
    being = use.user.being
    assert isinstance(being, Creature)
    own = (each for each in being.shapes if each.id == use.way.shape)
    shape = next(own, None) or use.battle.context.creature(use.way.shape).shape
    use.show(item=shape.name.lower())
    use.inflict(use.user, "changed", use.until, shape=shape)


def _enormity(use: Use) -> None:
    use.show()
    use.inflict(use.target, "enormous", use.after(MINUTE * use.roll(Formula(3, 10), "Minutes")))
    use.frighten(use.battle.enemies(use.user))


def _gnarl(use: Use) -> None:
    use.show()
    if use.article:
        use.target.use_up(use.article)


def _lightning(use: Use) -> None:
    victim = use.target
    use.show()
    roll = use.referee.roll(D100, f"The bolt hits {victim.name} on {_STRAY_BOLT} or less")
    use.referee.mark("working")
    if roll <= _STRAY_BOLT:
        victim.being = harm.wound(use.referee, victim.being, "heavy")
    elif victim.active and is_surprised(use.referee, victim.being):
        use.inflict(victim, "petrified", use.after(ROUND))


def _telekinesis(use: Use) -> None:
    use.show()
    if use.article:
        arena, start = use.battle.arena, use.target.square
        line = sorted(between(start, use.user.square), key=lambda at: feet(start, at))
        floor = [each for each in line[: use.way.units] if each in arena.ground]
        use.target.let_go(use.article, floor[-1] if floor else start)


def _teleport(use: Use) -> None:
    user = use.user
    use.show()
    if user.fleeing or not user.plan.target:
        user.stance = replace(user.stance, square=None, gone=True)
    else:
        user.being = afflict(user.being, "between", helper=user.plan.target)
        user.stance = replace(user.stance, square=None)


def _illusion(use: Use) -> None:
    _show(use)
    likeness = use.battle.context.creature(use.way.shape).fear if use.way.shape else 0
    use.frighten(use.victims, likeness or USUAL_FEAR)


DISTORTIONS: Mapping[str, Callable[[Use], None]] = {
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
