"""The time and memory that one search may use."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from time import monotonic, process_time

_BYTES_A_NODE = 64  # of a diagram: the node, its entry in a hash table, and that table's slack
_BYTES_A_PLACE = 8000  # with its edges and the handles of its sets
_SECONDS_BETWEEN_REPORTS = 0.25
_SECONDS_BETWEEN_READINGS = 0.005  # of processor time, which is slow to read
_AMOUNT = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(s|m|h|mb|gb|)")
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}
_MEGABYTES = {"mb": 1, "gb": 1024}
_FEWEST_MEGABYTES, _MOST_MEGABYTES = 16, 64 * 1024


@dataclass(frozen=True)
class Budget:
    seconds: float = 30  # of processor time, so that a busy machine gives the same verdict
    megabytes: int = 1024
    steps: int | None = None  # of the search; unlike time, the same on every machine

    @classmethod
    def parse(cls, text: str) -> "Budget":
        """Read a time, an amount of memory, or both: "90s", "4GB", "5m,2GB"."""
        budget = cls()
        for part in text.lower().split(","):
            if not (found := _AMOUNT.fullmatch(part.strip())) or not float(found[1]):
                raise ValueError("write a time, an amount of memory, or both, as in 90s or 5m,2GB")
            if found[2] in _SECONDS:
                budget = replace(budget, seconds=float(found[1]) * _SECONDS[found[2]])
            else:
                budget = replace(budget, megabytes=int(float(found[1]) * _MEGABYTES[found[2]]))
        if not _FEWEST_MEGABYTES <= budget.megabytes <= _MOST_MEGABYTES:
            raise ValueError("the memory must be from 16MB to 64GB")
        return budget

    @property
    def nodes(self) -> int:
        return self.megabytes * 2**20 * 2 // 3 // _BYTES_A_NODE

    @property
    def places(self) -> int:
        return self.megabytes * 2**20 // 4 // _BYTES_A_PLACE


class OutOfBudget(Exception):
    pass


class Meter:
    """Stops a search that has run out of budget, and reports the seconds used until then."""

    def __init__(self, budget: Budget, progress: Callable[[float], None] | None = None) -> None:
        self.budget = budget
        self._progress = progress
        self._began = process_time()
        self._reported = self._next_reading = 0.0
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self.budget.steps is not None and self._steps > self.budget.steps:
            raise OutOfBudget
        self.check()

    def check(self, places: int = 0) -> None:
        if places and places > self.budget.places:
            raise OutOfBudget
        if (now := monotonic()) < self._next_reading:
            return
        self._next_reading = now + _SECONDS_BETWEEN_READINGS
        used = process_time() - self._began
        if used > self.budget.seconds:
            raise OutOfBudget
        if self._progress and used > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = used
            self._progress(used)
