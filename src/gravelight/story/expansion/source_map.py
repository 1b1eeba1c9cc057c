"""Leads from a key of the expanded adventure back to the file and key that the author wrote."""

from typing import Any

from gravelight.core.errors import Fault, FileRefused
from gravelight.story.sources.definitions import Definitions
from gravelight.story.sources.limits import MOST_COPIES, MOST_MADE
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Location, Source

Entry = tuple[str, str]  # a section and an id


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
        self.arguments: dict[Entry, dict[str, Any]] = {}  # the values of its parameters
        self.originals: dict[Entry, str] = {}  # the id that a copy was made from
        self.copies: dict[Entry, list[str]] = {}  # the ids made from an original
        self._origins: list[dict[KeyPath, KeyPath]] = []  # for each rewrite
        self._made = 0

    def begin_rewrite(self) -> None:
        self._origins.append({})

    def record(self, made: KeyPath, origin: KeyPath) -> None:
        """Note that this rewrite made what is at `made`, and all within it, from `origin`."""
        self._origins[-1][made] = origin

    def add_copy(self, original: Entry, id: str, size: int) -> None:
        """Note that `id` is a copy of an entry. Raises FileRefused if there are too many."""
        if len(self.originals) >= MOST_COPIES:
            message = (
                f"'{original[1]}' is given too many different values: an adventure can have at "
                f"most {MOST_COPIES:,} copies of its nodes and routines, one for each 'with'"
            )
            raise FileRefused([self.fault(original, message, at_key=True, code="too-large")])
        self.count_made(size, original)
        self.originals[original[0], id] = original[1]
        self.copies.setdefault(original, []).append(id)
        self.record((original[0], id), original)

    def count_made(self, size: int, cause: KeyPath) -> None:
        """Count values that a rewrite has made. Raises FileRefused if there are too many."""
        self._made += size
        if self._made > MOST_MADE:
            message = f"'with' and 'offer' have made over {MOST_MADE:,} keys and values by here"
            raise FileRefused([self.fault(cause, message, at_key=True, code="too-large")])

    def original_of(self, section: str, id: str) -> str:
        """Return the id as the author wrote it, whether or not this is a copy."""
        return self.originals.get((section, id), id)

    def copies_meant(self, node: str, speaker: Any) -> list[str]:
        """List the node and its copies, less any whose parameters differ from that entry's."""
        own = self.arguments.get(speaker, {})

        def agrees(id: str) -> bool:
            theirs = self.arguments.get(("nodes", id), {})
            return all(own[name] == theirs[name] for name in own.keys() & theirs.keys())

        return list(filter(agrees, [node, *self.copies.get(("nodes", node), ())])) or [node]

    def as_written(self, path: KeyPath) -> KeyPath:
        """Undo each rewrite that led to `path`."""
        for origins in reversed(self._origins):
            path = _undone(path, origins)
        return path

    def before_this_rewrite(self, path: KeyPath) -> KeyPath:
        return _undone(path, self._origins[-1])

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


def _undone(path: KeyPath, origins: dict[KeyPath, KeyPath]) -> KeyPath:
    prefixes = (path[:length] for length in range(len(path), 0, -1))
    made = next((each for each in prefixes if each in origins), None)
    return path if made is None else origins[made] + path[len(made) :]
