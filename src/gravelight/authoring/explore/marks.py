"""The marks on an edge: what happens, or is assumed, between one place and the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gravelight.engine.steps.base import WayToLose

# Kinds of fact that no step of the story sets.
SUPPOSED = ("party", "skill", "decided")  # a built-in whose value is supposed, and not worked out
OF_THE_CLOCK = ("clock", "hour")  # a built-in of the clock; whether it is a trigger's hour


class Fact(NamedTuple):
    """One fact of the story. The `id` of a `once` mark is its node's, for `forget`."""

    kind: str  # those above, or var, has, knows, visits, drawn, once, flag, due, recalls, ...
    id: str
    detail: str = ""

    @property
    def is_of_time(self) -> bool:
        return self.kind in (*OF_THE_CLOCK, "due")


SURVIVORS = Fact("party", "party.size")


@dataclass(frozen=True)
class Blind:
    """The edge depends on what is not tracked. Tracking `facts`, if any, may settle it."""

    facts: frozenset[Fact] = frozenset()


@dataclass(frozen=True)
class Doubt:
    """The edge may be possible, but no finding can rest on it."""


@dataclass(frozen=True)
class Supposing:
    """The edge supposes something of the party or, with less trust, of what the rules decided."""

    text: str
    truth: bool
    is_trusted: bool


@dataclass(frozen=True)
class Roll:
    words: str


@dataclass(frozen=True)
class Failure:
    """A piece of bad luck."""

    owner: str
    title: str


@dataclass(frozen=True)
class Decision:
    """A choice, an answer, or an outcome that is no bad luck."""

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
class Slip:
    """Time passes that no step of the story takes. It may be a way out if sleep is offered."""

    words: str
    is_offered: bool = False


_Party = Supposing | Harm | PartyChange | NeedsHarm
Mark = str | Blind | Doubt | Roll | Failure | Decision | Arrival | Slip | _Party
Marks = tuple[Mark, ...]
BLIND, DOUBT, PARTY_CHANGE = Blind(), Doubt(), PartyChange()


def route_in_words(marks: Iterable[Mark]) -> list[str]:
    """Describe a route, as an author reads it."""
    route: list[str] = []
    last_said: dict[str, bool] = {}
    for mark in marks:
        if isinstance(mark, Supposing):
            supposed = f"supposing {mark.text} is {str(mark.truth).lower()}"
            if last_said.get(mark.text) != mark.truth:
                route.append(supposed)
            last_said[mark.text] = mark.truth
        elif isinstance(mark, Roll):
            route.append(mark.words)
        elif isinstance(mark, Slip):
            route += [mark.words] if mark.words not in route[-1:] else []
        elif isinstance(mark, str) and mark:
            route.append(mark)
    return route
