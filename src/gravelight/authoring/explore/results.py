"""What the search hands back."""

from dataclasses import dataclass
from typing import Literal

Code = Literal["unreachable-ending", "dead-end", "no-way-to-an-ending", "one-failure-locks-victory"]
NoteCode = Literal["point-of-no-return", "lost-for-time"]
Verdict = Literal["proved", "faults found", "not decided"]


@dataclass(frozen=True)
class DeepFault:
    code: Code | NoteCode
    owner: str  # a key of `Adventure.owners`
    message: str
    route: list[str]


@dataclass(frozen=True)
class Doubt:
    """Something that the search could neither show nor rule out."""

    owner: str
    question: str
    route: list[str]  # the likeliest, if it has one


@dataclass(frozen=True)
class Exploration:
    proved: bool  # there is nothing to find but `findings`
    states: int
    findings: list[DeepFault]
    out_of_budget: bool = False  # if not, an unproved answer hangs on its `doubts`
    tracking: tuple[str, ...] = ()  # the facts that used the budget up, the costliest first
    notes: tuple[DeepFault, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    assumptions: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return "faults found" if self.findings else "proved" if self.proved else "not decided"
