"""What the search hands back."""

from dataclasses import dataclass
from typing import Literal

Code = Literal["unreachable-ending", "dead-end", "no-way-to-an-ending", "one-failure-locks-victory"]


@dataclass(frozen=True)
class DeepFault:
    code: Code
    owner: str  # a key of `Adventure.owners`
    message: str
    route: list[str]


@dataclass(frozen=True)
class Exploration:
    proved: bool  # there is nothing to find but `findings`
    states: int
    findings: list[DeepFault]
    out_of_budget: bool = False  # if not, an unproved answer hangs on something it cannot follow
    tracking: tuple[str, ...] = ()  # the facts that used the budget up, the costliest first
