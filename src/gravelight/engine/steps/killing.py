"""What every system's `kill` step shares."""

from collections.abc import Sequence
from typing import ClassVar

from gravelight.engine.steps.base import FALL, LOST, Branch, Possible, WayToLose, Who, WithOutcomes


class Killing(WithOutcomes):
    outcomes = (LOST,)
    is_final: ClassVar[bool] = True  # whether the dead stay dead

    kill: Who

    def possibilities(self) -> Sequence[Possible]:
        if self.kill == "each" and self.is_final:
            return [Possible("everyone dies", Branch(LOST), falls=True, fatal=True)]
        return [Possible(""), FALL]

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)
