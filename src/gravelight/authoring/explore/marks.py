"""The marks on an edge: what happens, or is assumed, between one state and the next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gravelight.engine.steps.base import WayToLose
from gravelight.story.clock import Span


class Fact(NamedTuple):
    """One fact of the story. The `id` of a `once` mark is its node's, for `forget`."""

    kind: str  # var, has, knows, visits, drawn, once, flag, recalls, joined or health
    id: str
    detail: str = ""


@dataclass(frozen=True)
class Blind:
    """The edge depends on an untracked fact. Tracking `fact`, if there is one, would settle it."""

    fact: Fact | None = None


@dataclass(frozen=True)
class Doubt:
    """The edge may be possible, but no finding can rest on it."""


@dataclass(frozen=True)
class Assumption:
    """The edge assumes something about the party or the clock."""

    subject: str
    test: Callable[[Any, Any], bool]
    value: Any
    truth: bool
    text: str

    def fits(self, value: Any) -> bool:
        return self.test(value, self.value) == self.truth


@dataclass(frozen=True)
class Failure:
    owner: str
    title: str


@dataclass(frozen=True)
class Arrival:
    node: str


@dataclass(frozen=True)
class Harm:
    """From here on the party may be changed, and open to these ways to lose."""

    ways_to_lose: frozenset[WayToLose]


@dataclass(frozen=True)
class PartyChange:
    """The actor, or something about the party, may have changed."""


@dataclass(frozen=True)
class NeedsHarm:
    """The edge is open only to a party that has been harmed, so it is never a way out."""

    way_to_lose: WayToLose


@dataclass(frozen=True)
class Wait:
    span: Span


@dataclass(frozen=True)
class Due:
    """A timed trigger's hour comes. It is `spent` if it will not come again."""

    trigger: str
    spent: bool


@dataclass(frozen=True)
class NoneDue:
    """No timed trigger is left to fire."""


_Party = Assumption | Harm | PartyChange | NeedsHarm
Mark = str | Blind | Doubt | Failure | Arrival | _Party | Wait | Due | NoneDue
Marks = tuple[Mark, ...]
DOUBT, PARTY_CHANGE = Doubt(), PartyChange()


def route_in_words(marks: Iterable[Mark]) -> list[str]:
    """Describe a route, as an author reads it."""
    route: list[str] = []
    for mark in marks:
        if isinstance(mark, Assumption):
            supposed = f"supposing {mark.text} is {str(mark.truth).lower()}"
            route += [supposed] if supposed not in route[-1:] else []
        elif isinstance(mark, str) and mark:
            route.append(mark)
    return route
