"""What the party knows of the lie of the land. It holds nothing that they have not seen."""

from dataclasses import dataclass
from typing import Literal

Cell = tuple[int, int]  # east and south
Slope = Literal["up", "down", "across"]


@dataclass(frozen=True)
class Stair:
    """A way that has been taken to another floor."""

    slope: Slope
    place: str
    floor: str


@dataclass(frozen=True)
class Room:
    name: str
    cell: Cell
    here: bool = False
    stairs: tuple[Stair, ...] = ()
    untaken: tuple[str, ...] = ()  # the labels of choices
    is_oriented: bool = False  # its author has placed it, so that north on the map is north


@dataclass(frozen=True)
class Storey:
    name: str  # empty if the adventure does not name it
    rooms: tuple[Room, ...]  # in the order that they were found
    links: tuple[tuple[Room, Room], ...] = ()  # likewise, and the older room first

    def neighbours(self, room: Room) -> list[Room]:
        return [b if a == room else a for a, b in self.links if room in (a, b)]

    @property
    def here(self) -> Room | None:
        return next((room for room in self.rooms if room.here), None)


@dataclass(frozen=True)
class Atlas:
    storeys: tuple[Storey, ...] = ()  # the lowest first

    @property
    def present(self) -> int:
        """The index of the storey that the party is on."""
        return next((index for index, each in enumerate(self.storeys) if each.here), 0)
