"""The disk, with the editor's open files laid over it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from gravelight.authoring.lsp.documents import Document
from gravelight.core.errors import FileRefused
from gravelight.story.sources.providers import Disk
from gravelight.story.sources.source import read_text

_document = lru_cache(maxsize=256)(Document)  # a file is scanned again only when it has changed


class Buffers(Disk):
    """A provider. An open file need not be on the disk yet, nor need its folder."""

    def __init__(self, texts: Mapping[Path, str] = {}) -> None:
        self.texts = dict(texts)  # by real path

    def document(self, path: Path) -> Document:
        """Return the file's text. One that cannot be read is empty."""
        path = self.real(path)
        try:
            return _document(path, self.texts[path] if path in self.texts else read_text(path))
        except FileRefused:
            return Document(path, "")

    def _open_below(self, folder: Path) -> set[str]:
        above = self.real(folder).parts
        below = (
            each.parts[len(above) :] for each in self.texts if each.parts[: len(above)] == above
        )
        return {parts[0] for parts in below if parts}

    def names_in(self, folder: Path) -> list[str]:
        return sorted({*super().names_in(folder), *self._open_below(folder)})

    def exists(self, path: Path) -> bool:
        return super().exists(path) or self.is_file(path) or self.is_folder(path)

    def is_file(self, path: Path) -> bool:
        return super().is_file(path) or self.real(path) in self.texts

    def is_folder(self, path: Path, follow_link: bool = True) -> bool:
        if super().exists(path):
            return super().is_folder(path, follow_link)
        return bool(self._open_below(path))

    def size(self, path: Path) -> int:
        return len(self.read(path)) if self.real(path) in self.texts else super().size(path)

    def read(self, path: Path) -> bytes:
        text = self.texts.get(self.real(path))
        return super().read(path) if text is None else text.encode(errors="replace")
