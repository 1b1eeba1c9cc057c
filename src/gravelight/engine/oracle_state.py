"""What the oracle of a free game remembers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OracleState:
    """Saves hold these fields by name: add them with defaults, and rename none."""
