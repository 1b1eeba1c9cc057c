"""Writes a case, and checks it before anyone sees it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import TypeVar

from gravelight.authoring.check.checker import check_adventure
from gravelight.authoring.check.report import Finding
from gravelight.cases import blame
from gravelight.cases.dealing import Deal, deal
from gravelight.cases.drafting import Draft
from gravelight.cases.pairing import Pairing, choose_pairing
from gravelight.cases.request import CaseError, Request
from gravelight.cases.shelf import Shelf, bundled, lore
from gravelight.cases.threads import Threads
from gravelight.core.errors import FileRefused
from gravelight.core.safe_text import slug
from gravelight.storage.case_files import Acquaintance, CaseFile
from gravelight.story.sources.providers import Memory
from gravelight.story.writer import as_toml

FILE_NAME = "adventure.toml"
_DEALS = 3  # a fault that outlasts these is in the setting or the plot
_REDEALS = 15
_WARNING = "This file gives away the whole mystery. Play it before you read on."

Progress = Callable[[str], None]
T = TypeVar("T")


@dataclass(frozen=True)
class Case:
    id: str
    text: str  # of its adventure.toml
    draft: Draft
    wordings: Sequence[str] = ()  # of the scenes that recur

    @property
    def pairing(self) -> Pairing:
        return self.draft.pairing

    @property
    def title(self) -> str:
        return self.pairing.opening.title

    @property
    def record(self) -> CaseFile:
        def person(id: str) -> Acquaintance:
            keys = self.draft.setting.people[id].model_dump(include={*Acquaintance.model_fields})
            return Acquaintance(id=id, **keys)

        contact, prey = person(self.draft.setting.contact), person(self.draft.truth.prey)
        dealt = {"id": self.id, "contact": contact, "prey": prey, "wordings": [*self.wordings]}
        return self.pairing.record.model_copy(update=dealt)


def write_case(
    request: Request, shelf: Shelf | None = None, progress: Progress = lambda _: None
) -> Case:
    """Raises CaseError if the request cannot be met, and FileRefused for a faulty part."""
    progress("Choosing a case")
    return completed(writing(request, choose_pairing(request, shelf or bundled())), progress)


def writing(request: Request, pairing: Pairing) -> Generator[str, None, Case]:
    """Write and check a case, yielding the name of each stage before it is begun."""
    for attempt in range(_DEALS):
        yield "Laying the clues"
        case = draft_case(request, pairing, attempt)
        yield "Checking that it can be solved"
        if not (found := findings_in(case)):
            return case
    raise FileRefused(blame.traced(each, case.draft, case.text) for each in found)


def completed(stages: Generator[str, None, T], progress: Progress) -> T:
    """Go through every stage, and return the result."""
    while True:
        try:
            progress(next(stages))
        except StopIteration as done:
            result: T = done.value
            return result


def write_series(
    request: Request, count: int, shelf: Shelf | None = None, progress: Progress = lambda _: None
) -> Iterator[Case]:
    """Write cases one after another, as one roster would meet them."""
    for _ in range(count):
        yield (case := write_case(request, shelf, progress))
        request = replace(request, past=(*request.past, case.record))


def draft_case(request: Request, pairing: Pairing, attempt: int = 0) -> Case:
    """Write a case without checking it."""
    random = Random(f"deal {request.seed} {len(request.past)} {attempt}")
    draft = Draft(*_dealt(request, pairing, random), random)
    if faults := list(blame.faulty_slots(draft)):
        raise FileRefused(faults)
    data = draft.write(request.party)
    (threads := Threads(draft, request)).weave()
    # Saves are kept by an adventure's id, so no two different cases may share one.
    digest = sha256(repr(data).encode()).hexdigest()[:8]
    data["id"] = id = f"{slug(pairing.opening.title) or 'case'}-{digest}"
    return Case(id, as_toml(data, {(): _WARNING}), draft, threads.used)


def _dealt(request: Request, pairing: Pairing, random: Random) -> tuple[Pairing, Deal]:
    """Deal so that a creature that has followed the party is a candidate, and no rested one is.

    If no fair deal allows that, the rested are called on; and at last the follower is left out.
    """
    revisited = any(each.setting == pairing.setting.id for each in request.past)
    old, with_all = pairing.followed_by, replace(pairing, creatures=list(lore().creatures))
    for each in [pairing] * _REDEALS + [with_all] * _REDEALS:
        with suppress(CaseError):
            dealt = deal(each, random, revisited=revisited)
            if not old or old.creature in dealt.truth.creatures:
                return each, dealt
    return replace(with_all, followed_by=None), deal(with_all, random, revisited=revisited)


def findings_in(case: Case) -> list[Finding]:
    """Check as `check --strict --require-proof` does. A web page cannot run the deep search."""
    files = Memory({FILE_NAME: case.text})
    report = check_adventure(Path(FILE_NAME), deep=bool(find_spec("oxidd")), provider=files)
    return [*report.faults, *(report.deep.doubts if report.deep else ())]
