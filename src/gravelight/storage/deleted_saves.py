"""Deleting saves, and bringing them back. They wait in a folder of their own."""

from collections.abc import Collection
from pathlib import Path

from gravelight.core.errors import GravelightError
from gravelight.storage.case import new_id
from gravelight.storage.claims import Claims
from gravelight.storage.disk import move
from gravelight.storage.save_file import SUFFIX
from gravelight.storage.save_index import SaveEntry, SaveIndex
from gravelight.story.sources.paths import is_file

_MARK = "~"  # in a file's name, before what sets it apart from a deleted one of the same name


class DeletedSaves:
    def __init__(self, index: SaveIndex, claims: Claims) -> None:
        self.folder = index.folder / "deleted"
        self._saves, self._claims, self._deleted = index, claims, SaveIndex(self.folder)

    def entries(self) -> list[SaveEntry]:
        return self._deleted.entries([])

    def delete(self, unwanted: Collection[SaveEntry]) -> None:
        """Move the saves away, with any log that no other save needs."""
        home = self._saves.folder
        if any(not each.name and self._claims.is_taken(each.game) for each in unwanted):
            raise GravelightError("That is the autosave of a game in play. Leave the game first.")
        for each in unwanted:
            move(home / each.file, _free(self.folder, each.file, _MARK))
        needed = {each.log for each in self._saves.entries([])}
        for each in unwanted:
            if each.log not in needed and not self._claims.is_taken(each.game):
                _move_log(each, home, self.folder)

    def restore(self, save: SaveEntry) -> None:
        """Move it back. If its file's name has been taken meanwhile, it gets another."""
        home = self._saves.folder
        _move_log(save, self.folder, home)
        file = save.file.removesuffix(SUFFIX).partition(_MARK)[0] + SUFFIX
        move(self.folder / save.file, _free(home, file, "--"))


def _free(folder: Path, file: str, mark: str) -> Path:
    marked = f"{file.removesuffix(SUFFIX)}{mark}{new_id()}{SUFFIX}"
    return folder / (marked if is_file(folder / file) else file)


def _move_log(save: SaveEntry, source: Path, target: Path) -> None:
    log = save.log
    if log.endswith(".log.jsonl") and is_file(source / log) and not is_file(target / log):
        move(source / log, target / log)
