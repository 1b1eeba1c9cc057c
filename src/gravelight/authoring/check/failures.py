"""Finds a failure that leads astray: to where success goes, or to an ending for everyone."""

from collections.abc import Iterator, Sequence

from gravelight.authoring.check.loops import is_certain, targets
from gravelight.authoring.check.survey import lists_of_steps
from gravelight.core.errors import Fault
from gravelight.core.matching import loose
from gravelight.engine.steps.base import WithOutcomes
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.steps import Step, walk


def failures_that_fall_through(loaded: LoadResult) -> Iterator[Fault]:
    for path, steps in lists_of_steps(loaded):
        for step, node in _falling_through(steps, None):
            message = f"if this {step.keyword} fails, play still goes on to '{node}', as on success"
            yield loaded.fault(_place_of(step, path, steps), "failure-falls-through", message)


def endings_for_anyone(loaded: LoadResult) -> Iterator[Fault]:
    """Find an ending that one member's outcome brings on, where the whole party's was meant."""
    sizes = (loaded.header and loaded.header.party_size) or loaded.context.vocabulary.party_size
    for path, steps, step in _with_outcomes(loaded) if sizes[1] > 1 else ():
        for anyone, everyone in step.for_everyone.items():
            onward = _destination(step.branches().get(loose(anyone), ()), None)
            node = loaded.tables["nodes"].get(onward or "")
            if node and node.ending and not step.first_listed(everyone):
                message = (
                    f"on.{anyone} ends the story even if it is true of only one of the party; "
                    f"for all of them, write on.{everyone}"
                )
                yield loaded.fault(_place_of(step, path, steps), "ending-for-anyone", message)


def _with_outcomes(loaded: LoadResult) -> Iterator[tuple[KeyPath, Sequence[Step], WithOutcomes]]:
    entries = {path[:2] for path, _ in loaded.written_strings if "on" in path}  # most have none
    for path, steps in lists_of_steps(loaded):
        for step in walk(steps) if path[:2] in entries else ():
            if step.branches() and isinstance(step, WithOutcomes):
                yield path, steps, step


def _place_of(step: Step, path: KeyPath, steps: Sequence[Step]) -> KeyPath:
    index = next(at for at, top in enumerate(steps) if any(e is step for e in walk([top])))
    return (*path, "do", index, steps[index].keyword)


def _falling_through(steps: Sequence[Step], afterwards: str | None) -> Iterator[tuple[Step, str]]:
    for index, step in enumerate(steps):
        # Most steps are jumps, and isinstance is slow against a pydantic class.
        if step.only_tells or step.keyword == "goto":
            continue
        if not (step.branches() or isinstance(step, WithOutcomes)):
            continue
        onward = _destination(steps[index + 1 :], afterwards)
        if onward and _changes_nothing(step, onward):
            yield step, onward
        for branch in step.branches().values():
            yield from _falling_through(branch, onward)


def _destination(steps: Sequence[Step], afterwards: str | None) -> str | None:
    """Return the node that these steps are sure to go to, if they only tell on the way."""
    for step in steps:
        if not step.only_tells:
            return next(iter(targets([step], "goes to")), None) if is_certain(step) else None
    return afterwards


def _changes_nothing(step: Step, onward: str) -> bool:
    """Whether failure falls through to `onward`, and success earns nothing more than that."""
    if (
        not isinstance(step, WithOutcomes)
        or "failure" not in step.outcomes
        or step.is_its_own_reward
    ):
        return False
    successes = dict(step.branches())
    if not all(each.only_tells for each in successes.pop("failure", ())):
        return False
    return all(
        _destination(branch, onward) == onward and not _rewards(branch)
        for branch in successes.values()
    )


def _rewards(branch: Sequence[Step]) -> bool:
    return any(effect.verb != "goes to" for step in branch for effect in step.effects())
