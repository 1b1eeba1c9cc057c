"""This chapter's part of the game state."""

from gravelight.core.frozen import frozen


@frozen
class Society:
    """Saves hold it field by field."""
