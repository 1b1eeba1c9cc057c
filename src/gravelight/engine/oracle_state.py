"""What the oracle of a free game remembers."""

from gravelight.core.oracle.state import OracleState

__all__ = ["OracleState"]
