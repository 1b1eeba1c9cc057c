"""What is asked of a new case."""

from dataclasses import dataclass

from gravelight.core.errors import GravelightError
from gravelight.engine.member import Member
from gravelight.storage.case_files import CaseFile


class CaseError(GravelightError):
    """No case can be written as asked."""


@dataclass(frozen=True)
class Request:
    """Whatever is left empty is chosen by the seed."""

    seed: int
    party: tuple[Member, ...]
    era: str = ""
    creature: str = ""
    setting: str = ""
    plot: str = ""
    past: tuple[CaseFile, ...] = ()  # the earliest first
