"""What the engine needs to know of a character, whatever the rule system."""

from typing import Protocol

_GLYPHS = "1234567890+="  # companions can take a party past nine, and a tile is one character


def party_glyph(index: int) -> str:
    """Return the tile on a fight's map for the member at that index of the party."""
    return _GLYPHS[index]


class Member(Protocol):
    """One of the party."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def short_name(self) -> str: ...
    @property
    def alive(self) -> bool: ...
    @property
    def standing(self) -> bool:
        """Alive and awake, though perhaps elsewhere."""

    @property
    def present(self) -> bool:
        """Standing, here, and their own master."""

    @property
    def able(self) -> bool:
        """Present, and fit to act."""
