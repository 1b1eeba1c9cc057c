"""The part of the app that gives files to the player, and takes saves from them.

A terminal's player is told a path, and types one. A browser's player gets a download.
"""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from gravelight.core.errors import GravelightError
from gravelight.tui.app_errors import GuardedApp

if TYPE_CHECKING:
    from gravelight.storage.save_index import SaveEntry


class FilesApp(GuardedApp):
    def resume(self, save: "SaveEntry | None") -> None:
        raise NotImplementedError

    def say_saved(self, message: str, timeout: float | None = None) -> None:
        """Tell the player of a save that has just been written."""
        self.notify(message, markup=False, timeout=timeout)

    def hand_over(self, path: Path, title: str) -> None:
        """Give the player a file that has just been written for them."""
        if self.is_web:
            self.download(path.name, path.read_bytes())
        told = f"Sent to your browser's downloads as {path.name}" if self.is_web else str(path)
        self.notify(told, title=title, markup=False, timeout=15)

    def download(self, name: str, content: bytes) -> None:
        self.deliver_binary(
            BytesIO(content), save_directory=".", save_filename=name, mime_type="text/plain"
        )

    def hand_over_save(self, save: "SaveEntry") -> str:
        """Give the player a save with its log inside. Return what to tell them."""
        from gravelight.play.carried_saves import to_carry, write_to_carry

        if not self.is_web:
            return write_to_carry(self.saves.read(save), self.saves.folder)
        name, content = to_carry(self.saves.read(save))
        self.download(name, content)
        return f"Sent to your browser's downloads as {name}"

    def ask_for_a_file(self, heading: str, question: str, take: Callable[[Path], None]) -> None:
        """Have the player choose a file, and pass it to `take`."""
        raise NotImplementedError

    def ask_for_a_save(self) -> None:
        self.ask_for_a_file("Bring in a save", "The path of its file, then Enter:", self.bring_in)

    def bring_in(self, path: Path) -> None:
        """Copy a save from anywhere into the saves folder, and load it."""
        from gravelight.play.carried_saves import bring_in
        from gravelight.storage.save_file import SaveFile
        from gravelight.storage.save_index import SaveEntry

        try:
            copy = bring_in(SaveFile.read(path), self.saves.folder)
        except GravelightError as error:
            self.report("Cannot bring this in", error)
        else:
            self.resume(SaveEntry.read(copy.path))
