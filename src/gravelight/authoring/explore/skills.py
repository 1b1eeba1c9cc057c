"""What one named party can do, as the rule system itself judges before play begins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gravelight.core.dice import Dice
from gravelight.engine.people.cast import companions_of
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.starting import first_state
from gravelight.engine.steps.check_base import CheckBase
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure
from gravelight.story.validation.steps import Step

# Of names. A built-in that asks whether anyone has one of these is taken not to change in play.
_KINDS = ("skills", "disciplines", "qualities", "expertises", "aces")


class Holders(NamedTuple):
    party: bool
    companions: tuple[str, ...]


class Skills:
    """Without a party it knows nothing, and answers None."""

    def __init__(self, adventure: Adventure, party: Sequence[Member]) -> None:
        self._builtins = adventure.context.vocabulary.builtins
        self._party = _at_the_start(adventure, party) if party else None
        people = find_system(adventure.header.system).ready_made(adventure) if party else {}
        self._companions = {
            id: _at_the_start(adventure, [people[id]]) for id in companions_of(adventure) if party
        }

    def is_a_skill(self, builtin: str) -> bool:
        found = self._builtins[builtin]
        return found.takes in _KINDS and found.returns is bool and "." not in builtin

    def who_has(self, builtin: str, name: str) -> Holders | None:
        return self._holders(lambda run: bool(self._builtins[builtin].evaluate(run, name)))

    def who_can_try(self, step: Step, *, on_a_choice: bool = False) -> Holders | None:
        """Only a plain check is judged: other rolls can turn on what is found in play."""
        if (
            not isinstance(step, CheckBase)
            or step.keyword != "check"
            or step.who in self._companions
        ):
            return None

        def anyone_can(run: Run) -> bool:
            trials = (run.what_if(actor=each.id, lead=each.id) for each in run.members)
            return any(step.willing(trial, on_a_choice=on_a_choice) for trial in trials)

        return self._holders(anyone_can)

    def _holders(self, test: Callable[[Run], bool]) -> Holders | None:
        if self._party is None:
            return None
        companions = tuple(id for id, run in self._companions.items() if test(run))
        return Holders(test(self._party), companions)


def _at_the_start(adventure: Adventure, party: Sequence[Member]) -> Run:
    state = first_state(adventure, party, Dice(0))
    return Run(adventure, find_system(adventure.header.system), state)
