"""Giving someone a condition, and taking it away."""

from collections.abc import Callable
from typing import Any

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules.beings import B, Being
from gravelight.systems.chill.rules.conditions import KINDS, Condition

_TRAIT_CHANGES: dict[str, dict[str, Any]] = {
    "flying": {"flies": True},
    "manifest": {"visibility": "visible"},
    "invisible": {"visibility": "invisible"},
}
_SHAPE_CHANGES = ("changed", "wolf-form")


def afflict(being: B, kind: str, **details: Any) -> B:
    """Give the being a condition, in place of any other of that kind."""
    return with_condition(being, Condition(kind, **details))


def with_condition(being: B, condition: Condition, **changes: Any) -> B:
    others = tuple(each for each in being.conditions if each.kind != condition.kind)
    return _with_traits_applied(replace(being, conditions=(*others, replace(condition, **changes))))


def prolong(being: B, kind: str, until: int, **details: Any) -> B:
    """Give the being a condition until then, or for longer if they already had it for longer."""
    had = being.has(kind)
    return afflict(being, kind, until=max(until, had.until or 0) if had else until, **details)


def relieve(being: B, *kinds: str) -> B:
    return relieve_of(being, lambda each: each.kind in kinds)


def relieve_of(being: B, ends: Callable[[Condition], object]) -> B:
    for each in filter(ends, being.conditions):
        kept = tuple(other for other in being.conditions if other is not each)
        being = replace(being, conditions=kept)
        if each.kind == "wasting":  # what it took can heal now
            body = being.body
            lost = body.lost_to_wounds + each.count
            body = replace(body, full=body.full + each.count, lost_to_wounds=lost)
            being = replace(being, body=body)
    return _with_traits_applied(being)


def release_from(being: B, creature: str, *, destroyed: bool) -> B:
    """End the conditions that depend on that creature. The dead keep what they died of."""
    ending = ("fall", "destruction") if destroyed and being.alive else ("fall",)
    return relieve_of(
        being, lambda each: each.by == creature and KINDS[each.kind].ends_on in ending
    )


def labels(being: Being) -> list[str]:
    """List the labels of the conditions that the envoys can know of."""
    return list(dict.fromkeys(filter(None, (KINDS[each.kind].label for each in being.conditions))))


def scar(being: B) -> B:
    had = being.has("scarred")
    return afflict(being, "scarred", count=had.count + 1 if had else 1)


def _with_traits_applied(being: B) -> B:
    """Return the being with the traits and bodily scores that its conditions give it."""
    changes = [each for each in being.conditions if each.kind in (*_TRAIT_CHANGES, *_SHAPE_CHANGES)]
    if not (changes or being.own_shape):
        return being
    own = worn = being.shape
    for each in changes:
        if each.shape:
            mortal = own.traits.mortal_shapes or each.kind == "wolf-form"
            worn = own.wearing(each.shape, mortal=mortal)
    traits = worn.traits
    for each in changes:
        traits = replace(traits, **_TRAIT_CHANGES.get(each.kind, {}))
    limbs = {name: worn.abilities.score(name) for name in ("strength", "dexterity", "agility")}
    abilities = replace(being.abilities, **limbs)
    return replace(being, abilities=abilities, traits=traits, own_shape=own if changes else None)
