"""Saves grouped by the game that they are of, and the one that Continue offers."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from gravelight.core.matching import unaccented
from gravelight.storage.save_index import SaveEntry

SUPERSEDED = "Those are lines of play that you left, by loading a save or by undoing."


@dataclass(frozen=True)
class SavedGame:
    """The saves of one game, with those of its forks and retries. The latest is first."""

    saves: Sequence[SaveEntry]

    @property
    def latest(self) -> SaveEntry:
        return self.saves[0]

    @property
    def superseded(self) -> list[SaveEntry]:
        """The autosaves but the latest, the furthest and the ended; and the older short undos."""
        autosaves = [each for each in self.saves if not each.name]
        furthest = max(autosaves, key=lambda each: each.turn, default=None)
        left_behind = [each for each in autosaves[1:] if each is not furthest and not each.over]
        return left_behind + [each for each in self.saves if each.kept_by == "undo"][1:]

    @property
    def current(self) -> list[SaveEntry]:
        superseded = {each.file for each in self.superseded}
        return [each for each in self.saves if each.file not in superseded]


def by_game(entries: Iterable[SaveEntry]) -> list[SavedGame]:
    """Group the saves that can be read. The games are in the order of their latest saves."""
    cases: dict[str, list[SaveEntry]] = {}
    for entry in entries:
        if not entry.fault:
            cases.setdefault(entry.case, []).append(entry)
    return [SavedGame(saves) for saves in cases.values()]


def matching(entries: Sequence[SaveEntry], words: str) -> Sequence[SaveEntry]:
    """Return the saves that have all the words in their name, adventure, scene or party."""
    wanted = [unaccented(word) for word in words.split()]

    def fits(entry: SaveEntry) -> bool:
        text = unaccented(f"{entry.heading} {entry.title} {entry.scene} {entry.party}")
        return all(word in text for word in wanted)

    return list(filter(fits, entries)) if wanted else entries


def to_continue(entries: Iterable[SaveEntry], banked: Collection[str]) -> SaveEntry | None:
    """Return the latest game under way, unless one has ended since and awaits banking.

    A case that is banked is offered only if the player has gone back into it since.
    """
    seen: set[str] = set()
    for entry in entries:
        if entry.fault or entry.kept_by:
            continue
        if entry.case in banked:
            fits = not entry.name and not entry.over and entry.case not in seen
        else:
            fits = not entry.over or not seen
        if fits:
            return entry
        seen.add(entry.case)
    return None
