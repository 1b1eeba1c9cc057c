"""When a choice's own steps lock it. This mirrors engine/choices.py."""

from collections.abc import Sequence

from gravelight.authoring.explore import people
from gravelight.authoring.explore.emitter import Emitter
from gravelight.authoring.explore.items import ItemSteps
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.terms import (
    CANNOT_TELL,
    TRUE,
    Either,
    Term,
    both,
    facts_in,
    held_by,
    is_clear,
)
from gravelight.engine.steps.party import Give
from gravelight.engine.steps.shop import Trade
from gravelight.story.validation.steps import Step


def is_unlocked(compiler: Emitter, owner: str, steps: Sequence[Step]) -> Term:
    """Return the condition that no deal, and no missing companion or skill, locks the choice."""
    unlocked: Term = TRUE
    for step in reversed(steps):
        here = _from_here(compiler, owner, step, unlocked)
        if step.when and step.when.rolls:
            unlocked = TRUE
        elif here is not unlocked:
            applies = compiler.overview.terms.of(step.when)
            if step.once:
                applies = both(is_clear(compiler.once(owner, str(id(step)))), applies)
            unlocked = here if applies == TRUE else Either(applies, here, unlocked)
    return unlocked


def _from_here(compiler: Emitter, owner: str, step: Step, later: Term) -> Term:
    """Return that condition if this step applies, given the one for the steps after it."""
    if isinstance(step, Trade):
        return ItemSteps(compiler, owner).is_unlocked(step)
    if isinstance(step, Give) and facts_in(later) & {Fact("has", id) for id in step.give}:
        return CANNOT_TELL
    if step.only_tells:
        return later
    holders = compiler.overview.skills.who_can_try(step, on_a_choice=True)
    return held_by(holders) if holders else people.is_unlocked(step, compiler.overview)
