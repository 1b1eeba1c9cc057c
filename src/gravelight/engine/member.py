"""What the engine needs to know of a character, whatever the rule system."""

from typing import Protocol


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
