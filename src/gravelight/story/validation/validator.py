"""Checks and compiles each table of an expanded adventure, and collects every fault."""

import keyword
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.matching import suggestion
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.definitions import FaultList
from gravelight.story.sources.limits import NESTS_TOO_DEEPLY
from gravelight.story.sources.source import Source
from gravelight.story.validation.expressions import LARGEST_NUMBER, TYPE_NAMES
from gravelight.story.validation.schema import TABLES, Header
from gravelight.story.validation.tables import T, is_needlessly_quoted, read_table
from gravelight.story.vocabulary import Context, Names, Vocabulary


class Validator:
    """Reads each table against the names that the files define. A faulty one comes out as None."""

    def __init__(self, source_map: SourceMap, vocabulary: Vocabulary, faults: FaultList) -> None:
        self.source_map, self.faults = source_map, faults
        data = source_map.data
        self.variables = {name: self._variable(name, value) for name, value in data["vars"].items()}
        self._quoted = {name for name, value in data["vars"].items() if is_needlessly_quoted(value)}
        names = {section: Names(section.removesuffix("s"), data[section]) for section in data}
        names["nodes"].code = names["routines"].code = "broken-link"
        names |= {kind: own.plus(data.get(kind, ())) for kind, own in vocabulary.names.items()}
        names["decks"] = Names("deck", source_map.decks)
        types = {name: type(value) for name, value in self.variables.items()}
        self.context = Context(
            vocabulary,
            names,
            types,
            data,
            arguments=source_map.arguments,
            decks=source_map.decks,
            copies_meant=source_map.copies_meant,
        )
        for section, each in names.items():
            each.record_uses(section, self.context.recorder)

    def header(self, files: Sequence[Source]) -> Header | None:
        """Read the keys at the top of the main file, and report any at the top of another."""
        sections = self.source_map.data
        for file in files[1:]:
            for key in (key for key in file.data if key not in sections):
                code, message = "misplaced-key", f"'{key}' belongs in the adventure's main file"
                if key not in Header.key_names():
                    hint = suggestion(key, sections)
                    code, message = "unknown-key", f"an included file has no key '{key}'{hint}"
                self.faults.add(file.fault((key,), message, at_key=True, code=code))
        return self._read(Header, files[0])

    def tables(self) -> dict[str, dict[str, Any]]:
        """Read every entry but the variables, by section and id."""
        own = self.context.vocabulary.tables
        return {
            section: {
                id: self._read(own.get(section) or TABLES[section], self.source_map, section, id)
                for id in entries
            }
            for section, entries in self.source_map.data.items()
            if section != "vars"
        }

    def _read(self, model: type[T], source: Source | SourceMap, *path: str) -> T | None:
        self.context.recorder.entry = path
        try:
            return read_table(model, source, self.context, *path)
        except FileRefused as refused:
            self.faults.add(*map(self._traced_to_quotes, refused.faults))
        except RecursionError:
            file, written = self.source_map.origin(path)
            self.faults.add(file.too_large(written, NESTS_TOO_DEEPLY))
        finally:
            self.context.recorder.entry = None
        return None

    def _variable(self, name: str, value: Any) -> Any:
        fault, path = self.source_map.fault, ("vars", name)
        reserved = keyword.iskeyword(name) or name in ("true", "false")
        if reserved or not name.isidentifier() or not unicodedata.is_normalized("NFKC", name):
            why = "is a word that expressions use" if reserved else "cannot name a variable"
            message = f"'{name}' {why}; choose one like 'beam_cut'"
            self.faults.add(fault(path, message, at_key=True, code="bad-variable"))
        if type(value) not in TYPE_NAMES or (type(value) is int and abs(value) > LARGEST_NUMBER):
            message = "a variable holds text, true or false, or a whole number of up to 15 digits"
            self.faults.add(fault(path, message, code="bad-variable"))
            return 0
        return value

    def _traced_to_quotes(self, fault: Fault) -> Fault:
        """Add the likely cause: `knocks = "0"` is text, which is a fault only where it is used."""
        if self._quoted and fault.code in ("type-mismatch", "wrong-type", "unknown-variable"):
            for name in filter(self._quoted.__contains__, re.findall(r"\w+", fault.excerpt)):
                first = self.source_map.locate(("vars", name))
                hint = f"; '{name}' is text because of the quotes at {first.file}:{first.line}"
                return replace(fault, message=fault.message + hint)
        return fault
