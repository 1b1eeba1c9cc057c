"""The money that shops deal in: the adventure's own, or else its rule system's."""

from dataclasses import dataclass
from typing import Protocol

from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.story.validation.expressions import within_bounds
from gravelight.story.validation.money import Money


class Purse(Protocol):
    """The party's money, in the unit that prices are written in."""

    def held(self, run: Run) -> int: ...
    def add(self, run: Run, amount: int) -> None:
        """Add to it, or with an amount below 0 pay from it."""

    def in_words(self, amount: int) -> str: ...


@dataclass(frozen=True)
class VariablePurse:
    money: Money

    def held(self, run: Run) -> int:
        return int(run.state.variables[self.money.variable])

    def add(self, run: Run, amount: int) -> None:
        total = within_bounds(self.held(run) + amount)
        run.update(variables={**run.state.variables, self.money.variable: total})

    def in_words(self, amount: int) -> str:
        return self.money.in_words(amount)


def purse_of(adventure: Adventure) -> Purse:
    """Return the purse of an adventure with a shop, which the loader has checked for one."""
    money = adventure.header.money
    purse: Purse = VariablePurse(money) if money else adventure.context.vocabulary.purse
    return purse
