"""A character half made, or time between cases half spent, saved after each answer."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gravelight.core.dice import Dice
from gravelight.core.errors import FileRefused, GravelightError
from gravelight.engine.careers import WizardContext
from gravelight.engine.party import NEW, between_cases
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.engine.wizard import Wizard
from gravelight.storage.case import new_id
from gravelight.storage.characters import Character
from gravelight.storage.claims import Claims
from gravelight.storage.disk import WriteError, remove, write_atomically
from gravelight.storage.plain_data import as_toml, dump, restore
from gravelight.storage.roster import ChangedMeanwhile, Roster
from gravelight.story.sources.source import Source

FORMAT = 1
SUFFIX = ".draft.toml"
_NEW, _RESTING = "character", "between-cases"  # how the files' names begin


@dataclass(frozen=True)
class _Record:
    """All that it takes to ask the same questions again."""

    system: str
    dice: Dice
    answers: tuple[str, ...] = ()
    party: tuple[dict[str, Any], ...] = ()  # who is between cases
    wanted: int = 0  # how many are being made
    taken: tuple[str, ...] = ()  # ids that they may not have


class Draft:
    def __init__(self, path: Path, record: _Record, wizard: Wizard[Any]) -> None:
        self.path, self.wizard, self._record = path, wizard, record
        self._claims = Claims(path.parent)

    @classmethod
    def of_new_characters(
        cls,
        folder: Path,
        system: str,
        wizard: Wizard[Any],
        taken: Collection[str],
        wanted: int = 1,
    ) -> "Draft":
        record = _Record(system, wizard.dice, wanted=wanted, taken=tuple(taken))
        return cls(folder / f"{_NEW}-{new_id()}{SUFFIX}", record, wizard)

    @classmethod
    def between_cases(cls, folder: Path, party: Sequence[Character], dice: Dice) -> "Draft":
        record = _Record(party[0].system, dice, party=tuple(each.table for each in party))
        wizard = between_cases(party[0].rules, [each.member for each in party], dice)
        return cls(folder / f"{_RESTING}-{new_id()}{SUFFIX}", record, wizard)

    @classmethod
    def read(cls, path: Path) -> "Draft":
        """Take it up again, at the last of its answers that still fits."""
        source = Source.read(path)
        source.require_format("draft", FORMAT)
        try:
            record = restore(source.data, _Record)
            draft = cls(path, record, _begin(record, path))
        except (ValidationError, ValueError):
            message = "this draft is damaged; delete the file to be rid of it"
            raise FileRefused([source.fault((), message, code="damaged-file")]) from None
        if not draft._claims.take(path.name):
            raise GravelightError("This is open in another window; leave it there first.")
        with suppress(GravelightError):
            for answer in record.answers:
                draft.wizard.answer(answer)
        return draft

    def keep(self) -> None:
        """Write it as it stands. A character with nothing decided is not worth keeping."""
        record = replace(self._record, answers=self.wizard.answers)
        if record.answers or record.party:
            self._claims.take(self.path.name)
            text = as_toml({"format": FORMAT, **dump(record, _Record)})
            write_atomically(self.path, text.encode())
        else:
            self.discard()

    def discard(self) -> None:
        with suppress(WriteError):
            remove(self.path)
        self.release()

    def release(self) -> None:
        """Let another window take it up."""
        self._claims.release()

    def finish(self, roster: Roster) -> list[Character]:
        """Put what came of it on the roster. Return those who are new there."""
        record, result, new = self._record, self.wizard.result, []
        if record.party:
            try:
                roster.update(_party(record, self.path), result)
            except ChangedMeanwhile:
                self.discard()  # it can never be finished
                raise
        else:
            made = result if isinstance(result, list) else [result]
            new = [roster.enlist(Character(record.system, each)) for each in made]
        self.discard()
        return new


def drafts_in(folder: Path) -> dict[Path, str]:
    """Return each draft's file, and what to call it."""
    titles = {_NEW: NEW, _RESTING: "Between cases"}
    return {
        path: title
        for kind, title in titles.items()
        for path in sorted(folder.glob(f"{kind}-*{SUFFIX}"))
    }


def _party(record: _Record, path: Path) -> list[Character]:
    return [Character.of(table, record.system, str(path)) for table in record.party]


def _begin(record: _Record, path: Path) -> Wizard[Any]:
    system = find_system(record.system)
    if party := _party(record, path):
        return between_cases(system, [each.member for each in party], record.dice)

    def create(context: WizardContext) -> list[Member]:
        made: list[Member] = []
        for _ in range(record.wanted):
            taken = {*record.taken, *(each.id for each in made)}
            made.append(system.careers.create(context, taken, at_random=False))
        return made

    return Wizard(NEW, create, record.dice)
