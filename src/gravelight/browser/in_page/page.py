"""What start.js does for the app. Lists and tables cross as JSON."""

from typing import Protocol


class Page(Protocol):
    def write(self, text: str) -> None:
        """Draw on the terminal, once the saves folder's changes are stored."""

    def ready(self) -> None:
        """Take the cover away."""

    def closed(self, last_words: str) -> None:
        """Put the cover back."""

    def ask_if_stored(self) -> None:
        """Store the saves folder, and then tell `PageApp.take_stored` whether that was done."""

    def download(self, name: str, content: bytes) -> None: ...

    def choose_file(self) -> None:
        """Open the browser's chooser. Any file that is chosen goes to `PageApp.take_file`."""

    def copy(self, text: str) -> None: ...

    def set_typing(self, is_typing: bool) -> None:
        """Say whether a line is being typed, for which a touch screen raises its keyboard."""

    def set_colours(self, inks: str) -> None: ...

    def read_out(self, told: str, asked: str) -> None:
        """Give a screen reader more paragraphs of the story, and the lines of the prompt."""
