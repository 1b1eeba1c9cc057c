"""An adventure as far as it could be read, faults and all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gravelight.core.errors import Fault, FileRefused
from gravelight.story.adventure import Adventure
from gravelight.story.schema import TABLES, Header
from gravelight.story.source import Source
from gravelight.story.vocabulary import Context, Value


@dataclass(frozen=True, eq=False, repr=False)
class Draft:
    path: Path
    files: Sequence[Source]  # the main one first
    header: Header | None
    context: Context
    variables: Mapping[str, Value]
    declared: Mapping[str, Mapping[str, Source]]  # by section and id
    tables: Mapping[str, Mapping[str, Any]]  # likewise; None for one that is faulty
    faults: Sequence[Fault]

    def adventure(self) -> Adventure:
        if self.faults or self.header is None:
            raise FileRefused(self.faults)
        tables, declared = self.tables, self.declared
        return Adventure(
            path=self.path,
            header=self.header,
            context=self.context,
            variables=self.variables,
            system_tables={section: tables[section] for section in self.context.vocabulary.tables},
            sources={(s, id): file for s in declared for id, file in declared[s].items()},
            **{section: tables[section] for section in TABLES},
        )
