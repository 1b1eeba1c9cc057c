"""A rule system's `data` folder."""

from collections.abc import Mapping
from functools import cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from gravelight.core.views import Lesson
from gravelight.story.sources.source import Source
from gravelight.story.validation.tables import T, read_table
from gravelight.story.vocabulary import Context, Names, Vocabulary


class Starter(NamedTuple):
    """The text of the files that an author's first adventure is copied from."""

    adventure: str
    flow: str


class SystemData:
    """Reads the files of a package's `data` folder, each when it is first wanted."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._sources: dict[str, Source] = {}

    def text(self, file: str) -> str:
        return (files(self._package) / "data" / file).read_text("utf-8")

    def __getitem__(self, file: str) -> dict[str, Any]:
        return self._source(file).data

    def read(self, model: type[T], names: Mapping[str, Names], file: str, *path: str) -> T:
        """Read a table of the kind that an adventure can have, and check it in the same way."""
        return read_table(model, self._source(file), Context(Vocabulary(), names), *path)

    def read_all(
        self, model: type[T], names: Mapping[str, Names], file: str, section: str
    ) -> dict[str, T]:
        """Read every table of a section, by id."""
        return {id: self.read(model, names, file, section, id) for id in self[file][section]}

    def _source(self, file: str) -> Source:
        if file not in self._sources:
            self._sources[file] = Source.parse(self.text(file), file)
        return self._sources[file]

    def starter(self) -> Starter:
        return Starter(self.text("starter/adventure.toml"), self.text("starter/flow.toml"))

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(
            Lesson(id, each["title"], each["brief"], tuple(each["more"]))
            for id, each in self["teaching.toml"]["lessons"].items()
        )

    def gloss(self, table: str, topic: str | None) -> str:
        """Look a topic up in a table of teaching.toml, and put its values in place of each {}."""
        id, _, values = (topic or "").partition(":")
        words = self._glosses.get((table, id), "")
        for value in values.split(":", words.count("{}") - 1):
            words = words.replace("{}", value, 1)
        return words

    def cued_by(self, topic: str | None) -> list[str]:
        """List the ids of the lessons that a topic brings up."""
        return self.gloss("cues", topic).split()

    @cached_property
    def _glosses(self) -> dict[tuple[str, str], str]:
        """By table and topic. One key may name several topics, with | between them."""
        return {
            (name, id): words
            for name, table in self["teaching.toml"].items()
            for key, words in table.items()
            for id in key.split("|")
        }


def aliases(entries: Mapping[str, Any]) -> dict[str, str]:
    """Map each entry's `name` and `aliases` to its id."""
    return {
        alias: id
        for id, entry in entries.items()
        for alias in (entry["name"], *entry.get("aliases", ()))
    }
