"""A roster's cases: those on offer next, and keeping the one that is taken."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from secrets import randbelow
from zlib import crc32

from gravelight.cases.pairing import Pairing, pairings_on_offer
from gravelight.cases.part_files import part_files
from gravelight.cases.request import CaseError, Request
from gravelight.cases.shelf import bundled
from gravelight.cases.ties import threads
from gravelight.cases.writing import writing
from gravelight.core.errors import GravelightError
from gravelight.engine.member import Member
from gravelight.storage.case_files import path_of
from gravelight.storage.disk import write_atomically
from gravelight.storage.library import load_again
from gravelight.storage.roster import Roster
from gravelight.story.adventure import Adventure

OWN_PARTS = "case-parts"
_OUT_OF_DATE = "another case has been taken since this letter came; go back, and ask for a new one"


class Letter:
    """S.A.V.E.'s offer of the next cases to a party."""

    def __init__(self, saves: Path, party: Sequence[Member], seed: int | None = None) -> None:
        """Raises GravelightError for a faulty roster, setting or plot."""
        self.saves, self.roster = saves, Roster(saves)
        files = self.roster.read().cases
        if seed is None:  # after the first, the same cases stay on offer until one is taken
            seed = crc32(files[-1].id.encode()) if files else randbelow(10**6)
        self.request = Request(seed, tuple(party), past=tuple(files))
        shelf = bundled().with_files(part_files(saves / OWN_PARTS))
        self.offers = pairings_on_offer(self.request, shelf)

    @property
    def text(self) -> str:
        words, had = threads()["letter"], len(self.request.past)
        return str(words["later"][(had - 1) % len(words["later"])] if had else words["first"])

    def accept(self, offer: Pairing) -> Generator[str, None, Adventure]:
        """Write the case and keep it, yielding the name of each stage before it is begun."""
        case = yield from writing(self.request, offer)
        yield "Opening the file"
        path = path_of(self.saves, case.id)
        is_new = not path.exists()
        try:
            write_atomically(path, case.text.encode())
            adventure = load_again(path)
            with self.roster.changing() as contents:
                if [e.id for e in contents.cases] != [e.id for e in self.request.past]:
                    raise CaseError(_OUT_OF_DATE)
                contents.cases.append(case.record)
        except GravelightError:
            if is_new:
                _discard(path)
            raise
        return adventure


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        path.parent.rmdir()
