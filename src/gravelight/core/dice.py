"""The dice: a generator small enough to save, and formulas such as 2d10×2."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gravelight.core.errors import DiceError
from gravelight.core.frozen import frozen, replace

MOST_DICE = 100  # in one roll, each of which is shown
MOST_SIDES = 1000  # the largest die that any table calls for
LARGEST_SEED = 2**63 - 1  # the largest whole number that TOML promises to hold

_MASK = 2**64 - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_FORMULA = re.compile(r"(\d{0,9})d(\d{1,9})(?:([x×*/÷])(\d{1,4}))?([+-]\d{1,6})?")


def _scramble(number: int) -> int:
    """SplitMix64's mixing step. Python's `random` may change between versions; this cannot."""
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _MASK
    return number ^ number >> 31


@lru_cache(maxsize=16)
def _start(stream: int) -> int:
    return _scramble(stream & _MASK)


def _draw(stream: int, position: int, sides: int) -> int:
    return _scramble(_start(stream) + (position + 1) * _GOLDEN_RATIO & _MASK) * sides >> 64


@frozen
class Dice:
    """Forced rolls come first; then the player's own dice if `typed`, or else the seed's."""

    seed: int = 0
    rolled: int = 0
    flavoured: int = 0
    forced: tuple[int, ...] = ()
    typed: bool = False

    def roll(self, sides: int, purpose: str) -> tuple[int, "Dice"]:
        if not self.forced:
            after = Dice(self.seed, self.rolled + 1, self.flavoured, (), self.typed)
            return _draw(self.seed, self.rolled, sides) + 1, after
        face = self.forced[0]
        if not 1 <= face <= sides:
            raise DiceError(f"the forced roll {face} does not fit a d{sides} ({purpose})")
        return face, replace(self, forced=self.forced[1:])

    def flavour(self, count: int) -> tuple[int, "Dice"]:
        """Pick an index below `count`, from a stream of its own, so that wording moves no roll."""
        index = _draw(~self.seed, self.flavoured, count)
        return index, replace(self, flavoured=self.flavoured + 1)


@frozen
class Formula:
    """Add up the dice, multiply or divide (rounding up), then add `plus`."""

    count: int
    sides: int
    times: int = 1
    divisor: int = 1
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Formula":
        match = _FORMULA.fullmatch(text.replace(" ", "").lower())
        if not match:
            raise ValueError(f"'{text}' is not a dice roll; write it like '2d10' or '1d10x2+3'")
        count, sides, factor = int(match[1] or 1), int(match[2]), int(match[4] or 1)
        if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES and factor):
            raise ValueError(
                f"'{text}' is out of range: roll 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} "
                "sides, and do not multiply or divide by 0"
            )
        times, divisor = (1, factor) if match[3] in ("/", "÷") else (factor, 1)
        return cls(count, sides, times, divisor, int(match[5] or 0))

    def total(self, faces: Sequence[int]) -> int:
        return -(-sum(faces) * self.times // self.divisor) + self.plus

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (
            (f"×{self.times}" if self.times != 1 else "")
            + (f"÷{self.divisor}" if self.divisor != 1 else "")
            + (f"{self.plus:+}" if self.plus else "")
        )


D10 = Formula(1, 10)
D100 = Formula(1, 100)
