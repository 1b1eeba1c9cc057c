"""What the oracle keeps from one line to the next: tension, the player's lists, and clocks."""

from dataclasses import field

from gravelight.core.frozen import frozen
from gravelight.core.oracle.scenes import FIRST_TENSION, TENSIONS

LISTS = {"thread": "Threads", "person": "People", "place": "Places"}  # titles, by kind of entry


@frozen
class Entry:
    kind: str  # a key of LISTS
    name: str
    is_closed: bool = False


@frozen
class Clock:
    name: str
    segments: int
    filled: int = 0

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments


@frozen
class OracleState:
    """Saves hold these fields by name: add them with defaults, and rename none."""

    tension: int = FIRST_TENSION
    scenes: int = 0
    entries: tuple[Entry, ...] = ()
    clocks: tuple[Clock, ...] = ()
    dealt: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the rows used, by deck
    noticed: tuple[str, ...] = ()  # the ids of the game's people who have been put on the list

    def __post_init__(self) -> None:
        if self.tension not in TENSIONS:
            raise ValueError(f"tension runs from {min(TENSIONS)} to {max(TENSIONS)}")

    def names(self, kind: str, *, closed: bool = False) -> list[str]:
        return [e.name for e in self.entries if e.kind == kind and e.is_closed == closed]
