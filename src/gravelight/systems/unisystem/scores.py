"""What an author can ask to have rolled."""

from collections.abc import Sequence
from typing import Annotated, Any

from gravelight.core.grammar import listed
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import one_of, quoted, reading
from gravelight.story.vocabulary import Context, LooseNames
from gravelight.systems.unisystem.catalog import NAMES, SKILLS, TASKS
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES, Hero, title
from gravelight.systems.unisystem.rules.rolls import DIFFICULTIES, Attempt

Sum = tuple[str, ...]  # the attributes and skills that are added
_ROLLABLE = LooseNames(
    "attribute or skill",
    [*ATTRIBUTES, *SKILLS, *TASKS],
    {**NAMES["attributes"].aliases, **NAMES["skills"].aliases},
)


def sums_for(written: str) -> list[Sum]:
    """List the sums that a skill, a task or "attribute + skill" can be rolled with."""
    first, *rest = (_ROLLABLE.resolve(each.strip()) for each in written.split("+"))
    if not rest:
        if first in TASKS:
            return [found for each in TASKS[first] for found in sums_for(each)]
        return [(SKILLS[first]["with"] if first in SKILLS else first, first)]
    if len(rest) > 1 or first not in ATTRIBUTES or rest[0] in TASKS:
        message = f"write '{written}' as an attribute and one more: \"strength + sports\""
        raise Invalid("bad-value", message)
    return [(first, rest[0])]


def _read(raw: Any, context: Context) -> tuple[Sum, ...]:
    if raw == []:
        raise Invalid("bad-value", "this cannot be empty; name an attribute or a skill")
    written = raw if isinstance(raw, list) else [raw]
    return tuple(dict.fromkeys(found for each in written for found in sums_for(quoted(each))))


Checkable = Annotated[tuple[Sum, ...], reading(_read)]
Difficulty = Annotated[str, one_of(*DIFFICULTIES)]


def name_of(sums: Sequence[Sum]) -> str:
    return listed(list(dict.fromkeys(title(each[-1]) for each in sums)), "or")


def best_sum(hero: Hero, sums: Sequence[Sum]) -> Sum:
    return max(sums, key=lambda each: hero.attempt("", *each).score)


def difficulty_of(attempt: Attempt, difficulty: str | None) -> Attempt:
    return attempt.plus((difficulty, DIFFICULTIES[difficulty])) if difficulty else attempt
