"""Reads from a fight's deeds who fell, on which side, and by what blows."""

from collections.abc import Sequence

from gravelight.core.retelling.deeds import Deed
from gravelight.core.retelling.sentences import doers


def is_a_blow(deed: Deed) -> bool:
    """Whether it is an attack, or anything else that does harm worth telling with it."""
    is_harmful = any(map(deed.dealer_of, deed.harms))
    return deed.kind == "attack" or (is_harmful and (deed.is_heavy or deed.kind == "power"))


def buys(price: Deed, blow: Deed) -> bool:
    """Whether something is spent on the attack that follows it, as an Ace is."""
    is_paid = price.kind == "aside" and price.is_paid_for
    return is_paid and blow.kind == "attack" and doers([price]) == doers([blow])


def blows_on_each(felled: set[str], deeds: Sequence[Deed]) -> list[list[Deed]]:
    return [
        [e for e in deeds if _is_aimed_at(e, who) and any(map(e.dealer_of, e.harms))]
        for who in sorted(felled)
    ]


def _is_aimed_at(deed: Deed, who: str) -> bool:
    return bool(deed.beat and deed.beat.whom == who and is_a_blow(deed))


def fall_from(deed: Deed, later: Sequence[Deed]) -> Deed | None:
    """If it is a blow, return its target's fall, unless they give or take another blow first."""
    if not (deed.beat and deed.harms and is_a_blow(deed)):
        return None
    onward = (e for e in later if e.kind == "fall" or is_a_blow(e))
    after = next(
        (e for e in onward if e.beat and deed.beat.whom in (e.beat.who, e.beat.whom)), None
    )
    return after if after and after.kind == "fall" else None


def end_of(who: str, deeds: Sequence[Deed]) -> Deed:
    """Return where the telling of someone's last fall begins: the blow, and what paid for it."""
    at = max(n for n, each in enumerate(deeds) if each.kind == "fall" and doers([each]) == [who])
    blows = (n for n in range(at) if _is_aimed_at(deeds[n], who))
    last = max(blows, default=None)
    if last is not None and fall_from(deeds[last], deeds[last + 1 :]):
        at = last - 1 if last and buys(deeds[last - 1], deeds[last]) else last
    return deeds[at]


def foes_in(deeds: Sequence[Deed]) -> set[str]:
    attacks = [each.beat for each in deeds if each.beat and each.kind == "attack"]
    party = {each.whom if each.is_a_foes else each.who for each in attacks}
    foes = {each.who for each in attacks if each.is_a_foes}  # who may hit each other by mistake
    return foes | ({each.whom for each in attacks} - party)


def felled_in(deeds: Sequence[Deed]) -> set[str]:
    """Name those whose lesser wounds are told with their fall: all who were not hurt after it."""
    felled: set[str] = set()
    for deed in deeds:
        felled -= {each.who for each in deed.harms if deed.dealer_of(each)}
        felled |= set(doers([deed]) if deed.kind == "fall" else ())
    return felled


def fallen_in(deeds: Sequence[Deed]) -> set[str]:
    """Name those whose state no longer matters: the dead, and felled foes."""
    dead = doers([e for e in deeds if e.beat and e.kind == "fall" and e.beat.how == "dies"])
    return felled_in(deeds) & {*dead, *foes_in(deeds)}
