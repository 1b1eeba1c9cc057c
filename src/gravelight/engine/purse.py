"""The money that shops deal in: the adventure's own, or else its rule system's."""

from dataclasses import dataclass
from typing import Protocol, cast

from gravelight.engine.run import Run
from gravelight.engine.variables import change
from gravelight.story.adventure import Adventure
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
        return cast(int, run.state.variables[self.money.variable])

    def add(self, run: Run, amount: int) -> None:
        change(run, self.money.variable, self.held(run) + amount)

    def in_words(self, amount: int) -> str:
        return self.money.in_words(amount)


def purse_of(adventure: Adventure) -> Purse:
    """Return the purse of an adventure with a shop, which the loader has checked for one."""
    money = adventure.header.money
    purse: Purse = VariablePurse(money) if money else adventure.context.vocabulary.purse
    return purse
