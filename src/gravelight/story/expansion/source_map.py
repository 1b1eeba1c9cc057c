"""Leads from a key of the expanded adventure back to the file and key that the author wrote."""

from typing import Any

from gravelight.core.errors import Fault
from gravelight.story.sources.definitions import Definitions
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Location, Source


class SourceMap:
    """The tables of all the files as one tree, `data`, which an expansion may rewrite."""

    def __init__(self, main: Source, definitions: Definitions) -> None:
        self.main = main
        self.definitions = definitions
        self.data: dict[str, Any] = {
            section: {id: file.data[section][id] for id, file in files.items()}
            for section, files in definitions.items()
        }
        self.decks: dict[str, list[str]] = {}  # the nodes of each
        # By section and id, for the nodes and routines that have parameters:
        self.arguments: dict[tuple[str, str], dict[str, Any]] = {}
        self.originals: dict[tuple[str, str], str] = {}  # the id that a copy was made from
        self._origins: dict[KeyPath, KeyPath] = {}

    def record(self, made: KeyPath, origin: KeyPath) -> None:
        """Note that what is now at `made`, and all within it, came from `origin`."""
        self._origins[made] = origin

    def as_written(self, path: KeyPath) -> KeyPath:
        """Undo each rewrite that led to `path`."""
        undone = set()
        while True:
            prefixes = (path[:length] for length in range(len(path), 0, -1))
            made = next((p for p in prefixes if p in self._origins and p not in undone), None)
            if made is None:
                return path
            undone.add(made)
            path = self._origins[made] + path[len(made) :]

    def origin(self, path: KeyPath) -> tuple[Source, KeyPath]:
        """Return the file and the key. What is in no section is the main file's."""
        match path := self.as_written(path):
            case (str(section), str(id), *_) if id in self.definitions.get(section, ()):
                return self.definitions[section][id], path
        return self.main, path

    def locate(self, path: KeyPath, *, at_key: bool = False, near: str | range = "") -> Location:
        file, path = self.origin(path)
        return file.locate(path, at_key=at_key, near=near)

    def fault(
        self,
        path: KeyPath,
        message: str,
        *,
        code: str,
        at_key: bool = False,
        near: str | range = "",
    ) -> Fault:
        file, path = self.origin(path)
        return file.fault(path, message, code=code, at_key=at_key, near=near)
