"""A roll of 2d6, with its Streak or its Terrible Two (sections 8 to 10)."""

from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee

SIDES = 6
STREAK = 10  # or more
TERRIBLE_TWO = 2


@frozen
class Throw:
    pairs: tuple[tuple[int, int], ...]

    @property
    def total(self) -> int:
        return sum(map(sum, self.pairs))

    @property
    def streak(self) -> bool:
        return len(self.pairs) > 1

    @property
    def terrible(self) -> bool:
        """Whether it is a Terrible Two. A two that ends a Streak is not."""
        return self.total == TERRIBLE_TWO

    def __str__(self) -> str:
        dice = "".join(map(written, self.pairs))
        if self.streak:
            return f"{dice} Streak"
        return f"{dice} Terrible Two" if self.terrible else dice


def written(pair: tuple[int, int]) -> str:
    return f"({pair[0]}+{pair[1]})"


def runs_on(pair: tuple[int, int]) -> bool:
    return sum(pair) >= STREAK


def throw(referee: Referee, purpose: str) -> Throw:
    def pair(purpose: str) -> tuple[int, int]:
        first = referee.die(SIDES, f"{purpose}, first die")
        return first, referee.die(SIDES, f"{purpose}, second die")

    pairs = [pair(purpose)]
    while runs_on(pairs[-1]):
        pairs.append(pair(f"{purpose}, Streak"))
    return Throw(tuple(pairs))
