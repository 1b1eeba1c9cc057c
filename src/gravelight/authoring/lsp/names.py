"""An adventure's names: those in its text now, and those of its last good load."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.pieces import Piece
from gravelight.authoring.lsp.projects import Project
from gravelight.engine.people.memory import MEMORIES
from gravelight.engine.registry import vocabulary_of
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.schema import sections

# A parameter is handed from node to node by its name, so all of one name are one symbol.
PARAMETERS = "params"
_CANDIDATES = "candidates/"


class Symbol(NamedTuple):
    section: str
    id: str


class Occurrence(NamedTuple):
    document: Document
    piece: Piece
    span: range


def candidates_of(question: object) -> str:
    """Name the section of a question's candidates. Each question has its own."""
    return f"{_CANDIDATES}{question}"


class AdventureNames:
    """It reads the files once, so make one for each request."""

    def __init__(self, project: Project) -> None:
        self.project, self.loaded = project, project.loaded
        self.system = project.system()
        self.vocabulary = vocabulary_of(self.system)
        self.sections = sections(self.vocabulary)
        self.documents = project.documents()

    def section_defined_by(self, piece: Piece) -> str | None:
        match piece.path, piece.is_key:
            case (str(section), str()), True if section in self.sections:
                return section
            case ("nodes" | "routines", _, "params", str()), True:
                return PARAMETERS
            case ("nodes", _, "deck") | ("nodes", _, "deck", int()), False:
                return "decks"
            case ("questions", question, "candidates", str()), True:
                return candidates_of(question)
        return None

    @cached_property
    def definitions(self) -> dict[Symbol, list[Occurrence]]:
        """Each place that defines a name. A table's id is in every header that adds to it."""
        found = defaultdict(list)
        for document in self.documents:
            for piece in document.pieces:
                if section := self.section_defined_by(piece):
                    span = piece.span(0, len(piece.text))
                    found[Symbol(section, piece.text)].append(Occurrence(document, piece, span))
        return dict(found)

    def own_ids(self, section: str) -> list[str]:
        ids = [id for kind, id in self.definitions if kind == section and id]
        if self.loaded and section == MEMORIES:  # which are defined nowhere
            ids += [id for kind, id in self.loaded.names.references if kind == section]
        elif self.loaded and not self.project.is_readable:
            ids += self.loaded.source_map.definitions.get(section, ())
        return list(dict.fromkeys(ids))

    def ids(self, section: str) -> list[str]:
        """List the author's ids, and then the rule system's."""
        given = self.vocabulary.names.get(section)
        return list(dict.fromkeys([*self.own_ids(section), *(given.ids if given else ())]))

    def find(self, section: str, written: str) -> str | None:
        own, given = self.own_ids(section), self.vocabulary.names.get(section)
        return written if written in own else given.plus(own).find(written) if given else None

    def noun(self, section: str) -> str:
        if given := self.vocabulary.names.get(section):
            return given.kind
        if section.startswith(_CANDIDATES):
            return "candidate"
        return {"vars": "variable", PARAMETERS: "parameter"}.get(section, section.removesuffix("s"))

    def parameters_of(self, entry: KeyPath) -> list[str]:
        """List the parameters of a node or a routine, with any that are handed on to it."""
        own = [name for each in self.documents for name in each.keys_of((*entry, "params"))]
        handed = [name for each, name, _ in self.arguments if each == entry]
        return list(dict.fromkeys([*own, *handed]))

    @cached_property
    def arguments(self) -> list[tuple[KeyPath, str, object]]:
        """Each node or routine, with a parameter and a value that it has there."""
        return list(self._arguments())

    def _arguments(self) -> Iterator[tuple[KeyPath, str, object]]:
        if self.loaded:
            source_map = self.loaded.source_map
            for (section, id), values in source_map.arguments.items():
                entry = section, source_map.original_of(section, id)
                yield from ((entry, name, value) for name, value in values.items())
