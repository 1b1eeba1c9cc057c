"""A few plain words."""

from textual.content import Content
from textual.widgets import Static


class Caption(Static):
    words = ""

    def show(self, words: str) -> None:
        """Any update has Textual lay the screen out again, so the same words cause none."""
        if words != self.words:
            self.words = words
            self.update(Content(words))
