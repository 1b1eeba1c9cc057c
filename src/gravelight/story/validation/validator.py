"""Checks and compiles each table of an expanded adventure, and collects every fault."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.matching import suggestion
from gravelight.story.codes import Invalid
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.other_kinds import Deferred
from gravelight.story.sources.definitions import FaultList
from gravelight.story.sources.limits import NESTS_TOO_DEEPLY
from gravelight.story.sources.source import Source
from gravelight.story.validation.arguments import keys_under, misdeclared, undeclared
from gravelight.story.validation.lists import names_ever_added, read_names
from gravelight.story.validation.schema import TABLES, Header
from gravelight.story.validation.tables import T, is_needlessly_quoted, read_table
from gravelight.story.validation.variables import (
    MOST_LABELLED,
    Variable,
    check_variable_name,
    first_value,
)
from gravelight.story.vocabulary import Context, Names, Value, Vocabulary


class Validator:
    """Reads each table against the names that the files define. A faulty one comes out as None."""

    def __init__(self, source_map: SourceMap, vocabulary: Vocabulary, faults: FaultList) -> None:
        self.source_map, self.faults = source_map, faults
        data = source_map.data
        self.variables = {name: self._variable(name, value) for name, value in data["vars"].items()}
        self._quoted = {
            name for name, value in self.variables.items() if is_needlessly_quoted(value)
        }
        self._declared = {name: raw for name, raw in data["vars"].items() if isinstance(raw, dict)}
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
            list_names=self._list_names(),
        )
        facts = Deferred(lambda: keys_under("remember", self.context))
        for section, each in names.items():
            each.record_uses(section, self.context.recorder)
            each.neighbours = {**data, "decks": source_map.decks, "remembered": facts}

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
        """Read every entry, by section and id: of the variables, those written as tables."""
        own = self.context.vocabulary.tables
        return {"vars": self._declarations()} | {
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
            causes = (each for each in refused.faults if not self._follows_from_params(each))
            self.faults.add(*map(self._traced_to_quotes, causes))
        except RecursionError:
            file, written = self.source_map.origin(path)
            self.faults.add(file.too_large(written, NESTS_TOO_DEEPLY))
        finally:
            self.context.recorder.entry = None
        return None

    def _variable(self, name: str, raw: Any) -> Value:
        fault, path = self.source_map.fault, ("vars", name)
        try:
            check_variable_name(name)
        except Invalid as error:
            self.faults.add(fault(path, str(error), at_key=True, code=error.code))
        try:
            return first_value(raw)
        except Invalid as error:
            if not isinstance(raw, dict):  # a table's faults are found when it is read
                self.faults.add(fault(path, str(error), code="bad-variable"))
            return () if isinstance(raw, list) else 0

    def _list_names(self) -> dict[str, Collection[str]]:
        lists = {name: value for name, value in self.variables.items() if isinstance(value, tuple)}
        stated: dict[str, Collection[str]] = {}
        for name, raw in self._declared.items():
            if "of" in raw and lists.pop(name, None) is not None:
                with suppress(Invalid):
                    stated[name] = dict.fromkeys(read_names(raw["of"]))
        return stated | names_ever_added(self.source_map, lists)

    def _declarations(self) -> dict[str, Variable | None]:
        labelled = [name for name, raw in self._declared.items() if "label" in raw]
        if len(labelled) > MOST_LABELLED:
            path = ("vars", labelled[MOST_LABELLED], "label")
            message = f"at most {MOST_LABELLED} variables can have a label"
            self.faults.add(self.source_map.fault(path, message, at_key=True, code="too-large"))
        return {
            name: self._read(Variable, self.source_map, "vars", name) for name in self._declared
        }

    @cached_property
    def _misdeclared(self) -> set[str]:
        data = self.source_map.data
        tables = [*data["nodes"].values(), *data["routines"].values()]
        return {*undeclared(data), *(name for table in tables for name in misdeclared(table))}

    def _follows_from_params(self, fault: Fault) -> bool:
        """Whether it is only the use of a parameter whose `params` has a fault of its own."""
        if fault.code not in ("unknown-variable", "unknown-name", "broken-link"):
            return False
        unknown = re.search(r"'\{?(.*?)\}?'", fault.message)
        return unknown is not None and unknown[1] in self._misdeclared

    def _traced_to_quotes(self, fault: Fault) -> Fault:
        """Add the likely cause: `knocks = "0"` is text, which is a fault only where it is used."""
        if self._quoted and fault.code in ("type-mismatch", "wrong-type", "unknown-variable"):
            for name in filter(self._quoted.__contains__, re.findall(r"\w+", fault.excerpt)):
                first = self.source_map.locate(("vars", name))
                hint = f"; '{name}' is text because of the quotes at {first.file}:{first.line}"
                return replace(fault, message=fault.message + hint)
        return fault
