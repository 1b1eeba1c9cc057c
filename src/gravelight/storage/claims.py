"""Which games this copy of Gravelight is playing, so that no other copy writes to them."""

from pathlib import Path
from typing import TYPE_CHECKING

from gravelight.core.safe_text import slug
from gravelight.storage.host import IN_A_PAGE

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Claims:
    """Each is a lock on an empty file, and dies with its process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / ".locks"
        self._held: dict[str, BaseFileLock | None] = {}

    def take(self, game: str) -> bool:
        """Return False if another copy has it. A folder that allows no locks must not stop play."""
        if IN_A_PAGE:
            self._held[game] = None
        elif game not in self._held:
            from filelock import FileLock, Timeout

            lock = FileLock(self._folder / f"{slug(game)}.lock", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                return False
            except (OSError, ValueError):
                return True
            self._held[game] = lock
        return True

    def is_taken(self, game: str) -> bool:
        """Return whether any copy is playing it, this one too."""
        if game in self._held or not self.take(game):
            return True
        self._release(game)
        return False

    def release(self, but: str = "") -> None:
        for game in self._held.keys() - {but}:
            self._release(game)

    def _release(self, game: str) -> None:
        if lock := self._held.pop(game, None):
            lock.release()
