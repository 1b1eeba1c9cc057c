"""Writing a roster's next case with no questions asked."""

from collections.abc import Sequence
from pathlib import Path

from gravelight.cases.campaign import Letter
from gravelight.cases.party import blank_case
from gravelight.cases.request import CaseError
from gravelight.cases.writing import completed
from gravelight.cli.progress import progress_line
from gravelight.engine.member import Member
from gravelight.engine.party import gather
from gravelight.story.adventure import Adventure


def next_case(
    saves: Path, system: str, party: Sequence[str | Member], seed: int | None
) -> Adventure:
    """Take the first case on offer, and keep it with the saves."""
    if system != (own := blank_case().header.system):
        raise CaseError(f"cases are written only for --system {own}")
    letter = Letter(saves, gather(blank_case(), party), seed)
    with progress_line() as progress:
        return completed(letter.accept(letter.offers[0]), progress)
