"""An adventure as far as it could be read, faults and all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any, cast

from gravelight.core.errors import Fault, FileRefused
from gravelight.story.adventure import Adventure
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Source
from gravelight.story.sources.strings import strings_in
from gravelight.story.validation.name_index import NameIndex
from gravelight.story.validation.schema import TABLES, Header
from gravelight.story.vocabulary import Context, Value


@dataclass(frozen=True, eq=False, repr=False)
class LoadResult:
    path: Path
    files: Sequence[Source]  # the main one first
    source_map: SourceMap
    header: Header | None
    context: Context
    variables: Mapping[str, Value]
    tables: Mapping[str, Mapping[str, Any]]  # by section and id; None for one that is faulty
    faults: Sequence[Fault]

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(self.source_map, self.context.recorder.references)

    @cached_property
    def written_strings(self) -> list[tuple[KeyPath, str]]:
        """Every text in the tables as written. Several checks read them, so they are kept."""
        return strings_in(self.context.written)

    def written_at(self, path: KeyPath) -> Any:
        """Return what was written at a path below a section, with its shorthand expanded."""
        return reduce(getitem, path, cast(Any, self.context.written))

    def fault(self, path: KeyPath, code: str, message: str, near: str | range = "") -> Fault:
        """Make a fault at a path below a section. That of a whole entry is shown at its id."""
        return self.source_map.fault(path, message, at_key=len(path) == 2, near=near, code=code)

    def adventure(self) -> Adventure:
        """Return the adventure, or raise FileRefused if there is any fault."""
        if self.faults or self.header is None:
            raise FileRefused(self.faults)
        tables = self.tables
        return Adventure(
            path=self.path,
            header=self.header,
            context=self.context,
            variables=self.variables,
            declarations=tables["vars"],
            system_tables={section: tables[section] for section in self.context.vocabulary.tables},
            source_map=self.source_map,
            **{section: tables[section] for section in TABLES},
        )
