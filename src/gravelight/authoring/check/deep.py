"""Runs the deep search for `check`, and puts what it finds in the terms of a report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gravelight.authoring.check.report import DeepResult, Finding, located
from gravelight.authoring.explore.budget import Budget
from gravelight.core.errors import Fault
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure

_HINTS = {
    "point-of-no-return": "If this is meant, mark the choice or node with 'no_return = true'.",
    "lost-for-time": "This is usual in a story with a deadline.",
    "not-decided": "It turns on what the search does not follow. If that is a skill, try --party.",
}


@dataclass(frozen=True)
class DeepOptions:
    budget: Budget | None = None
    party: Callable[[Adventure], Sequence[Member]] | None = None
    progress: Callable[[float], None] | None = None


def search(adventure: Adventure, options: DeepOptions) -> tuple[DeepResult, dict[Fault, list[str]]]:
    """Return the result, and each fault with its route."""
    from gravelight.authoring.explore.search import explore  # a plain check does not wait for it

    def note(owner: str, message: str, code: str, route: list[str] | None) -> Finding:
        return located(adventure.fault(owner, message, code), "note", _HINTS[code], route)

    party = options.party(adventure) if options.party else ()
    found = explore(adventure, options.budget, party=party, progress=options.progress)
    notes = (note(e.owner, e.message, e.code, e.route) for e in found.notes)
    doubts = (
        note(e.owner, f"it is not decided {e.question}", "not-decided", e.route or None)
        for e in found.doubts
    )
    result = DeepResult(
        found.proved,
        found.states,
        found.out_of_budget,
        found.tracking,
        found.verdict,
        found.assumptions,
        sorted(notes, key=lambda each: (each.file, each.line)),
        list(doubts),
    )
    return result, {adventure.fault(e.owner, e.message, e.code): e.route for e in found.findings}
