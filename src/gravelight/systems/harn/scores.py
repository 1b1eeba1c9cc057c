"""The attempt that a named skill or attribute comes to."""

from collections.abc import Sequence

from gravelight.systems.harn.catalog import SKILLS
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.mastery import Attempt


def attempt_at(being: Being, id: str, doing: str = "", times: int = 5) -> Attempt:
    """Return an attempt at a skill, or at an attribute multiplied by `times`."""
    if id in SKILLS:
        return being.using(id, doing, physical=SKILLS[id].physical)
    physical = id in ("strength", "stamina", "dexterity", "agility")
    return being.trying(id, times, doing, physical=physical)


def best_attempt(being: Being, ids: Sequence[str], doing: str = "", times: int = 5) -> Attempt:
    return max((attempt_at(being, id, doing, times) for id in ids), key=lambda each: each.total)


def knows_any(being: Being, ids: Sequence[str]) -> bool:
    return any(id not in SKILLS or being.skills.get(id) for id in ids)
