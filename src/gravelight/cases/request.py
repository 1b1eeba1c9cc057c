"""What is asked of a new case, and what is kept of an old one."""

from dataclasses import dataclass
from datetime import date

from gravelight.core.errors import GravelightError
from gravelight.engine.member import Member


class CaseError(GravelightError):
    """No case can be written as asked."""


@dataclass(frozen=True)
class PastCase:
    """A case that a roster has had, as far as the choice of the next one needs it."""

    setting: str
    opening: str
    plot: str
    creature: str
    era: str
    begins: date


@dataclass(frozen=True)
class Request:
    """Whatever is left empty is chosen by the seed."""

    seed: int
    party: tuple[Member, ...]
    era: str = ""
    creature: str = ""
    setting: str = ""
    plot: str = ""
    past: tuple[PastCase, ...] = ()  # the earliest first
