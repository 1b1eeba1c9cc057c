"""What each key, outcome and built-in means: the engine's words and one rule system's."""

from importlib.resources import files
from typing import Any, NamedTuple

import tomli

from gravelight.engine.system import System


class Entry(NamedTuple):
    about: str = ""
    schema: dict[str, Any] | None = None


class Glossary:
    def __init__(self, system: System) -> None:
        self._tables: dict[str, dict[str, Any]] = {}
        folder = files("gravelight.authoring.schema") / "glossaries"
        common = (file.read_text("utf-8") for file in sorted(folder.iterdir(), key=str))
        for text in (*common, *system.glossaries()):
            for name, entries in tomli.loads(text).items():
                self._tables.setdefault(name, {}).update(entries)
        self.outcomes: dict[str, str] = self._tables["outcomes"]
        self.builtins: dict[str, str] = self._tables["builtins"]

    def entry(self, model: type, key: str) -> Entry:
        """Return the key's entry, which is empty if the key is not described."""
        for each in model.__mro__:
            if found := self._tables.get(each.__name__, {}).get(key):
                return Entry(found) if isinstance(found, str) else Entry(**found)
        return Entry()
