"""From files to an Adventure, or to every fault in them."""

import keyword
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.names import rationed_suggestions, suggestion
from gravelight.deferring import Deferred
from gravelight.story.adventure import Adventure
from gravelight.story.codes import Code, Invalid
from gravelight.story.draft import Draft
from gravelight.story.expressions import LARGEST_NUMBER, TYPE_NAMES
from gravelight.story.includes import read_included, refuse_a_link_out
from gravelight.story.limits import MOST_ENTRIES, MOST_FAULTS, MOST_NODES, NESTS_TOO_DEEPLY
from gravelight.story.paths import MAIN_FILE as MAIN_FILE
from gravelight.story.paths import main_file
from gravelight.story.schema import TABLES, Header, sections
from gravelight.story.source import Source
from gravelight.story.tables import Table, is_needlessly_quoted, read_table
from gravelight.story.vocabulary import Context, Names, Vocabulary

FORMAT = 1

T = TypeVar("T", bound=Table)
Declared = dict[str, dict[str, Source]]  # section, then id, to the file that defines it


def load(path: Path, vocabulary_of: Callable[[str], Vocabulary]) -> Adventure:
    """`vocabulary_of` raises Invalid for a system that it does not know."""
    return read_draft(path, vocabulary_of).adventure()


def read_draft(path: Path, vocabulary_of: Callable[[str], Vocabulary]) -> Draft:
    """Raises FileRefused only if some file cannot be read at all."""
    path = main_file(path)
    refuse_a_link_out(path)
    main = Source.read(path, authored=True)
    main.require_format("adventure", FORMAT)
    if isinstance(main.data.get("version"), float):  # 1.10 is not 1.1
        main.data["version"] = main.as_written(("version",))
    try:
        system = main.data.get("system")
        if not isinstance(system, str):
            message = "an adventure needs a rule system's name as 'system', in quotes"
            raise Invalid("missing-key" if system is None else "wrong-type", message)
        vocabulary = vocabulary_of(system)
    except Invalid as error:
        raise FileRefused([main.fault(("system",), str(error), code=error.code)]) from None
    with rationed_suggestions():
        return _Loader(path, main, vocabulary).load()


class _Loader:
    def __init__(self, path: Path, main: Source, vocabulary: Vocabulary) -> None:
        self.path = path
        self.main = main
        self.vocabulary = vocabulary
        self.faults: list[Fault] = []

    def load(self) -> Draft:
        sources = [self.main, *read_included(self.path, self.main)]
        declared = self.declarations(sources)
        variables = {name: self.variable(name, file) for name, file in declared["vars"].items()}
        context = self.context(declared, variables)
        header = self.read(Header, self.main, context)
        models = Deferred(TABLES, self.vocabulary.tables)
        tables: dict[str, Any] = {
            section: {
                id: self.read(models[section], source, context, section, id)
                for id, source in declared[section].items()
            }
            for section in models
        }
        quoted = {n: declared["vars"][n] for n, v in variables.items() if is_needlessly_quoted(v)}
        faults = [_traced_to_quotes(fault, quoted) for fault in self.faults]
        return Draft(self.path, sources, header, context, variables, declared, tables, faults)

    def read(self, model: type[T], source: Source, context: Context, *path: str) -> T | None:
        try:
            return read_table(model, source, context, *path)
        except FileRefused as refused:
            self.note(*refused.faults)
        except RecursionError:
            self.note(source.excess(path, NESTS_TOO_DEEPLY))
        return None

    def note(self, *faults: Fault) -> None:
        self.faults += faults
        if len(self.faults) >= MOST_FAULTS:
            message = f"reading stopped after {MOST_FAULTS:,} faults; there may be more"
            raise FileRefused([*self.faults[:MOST_FAULTS], self.main.excess((), message)])

    def declarations(self, sources: list[Source]) -> Declared:
        declared: Declared = {section: {} for section in sections(Context(self.vocabulary, {}))}
        for source in sources:
            for section, entries in source.data.items():
                if section not in declared:
                    if source is not self.main:
                        self.complain(source, (section,), *_misplaced(section, list(declared)))
                elif not isinstance(entries, dict):
                    example = "[vars]" if section == "vars" else f"[{section}.ID]"
                    message = f"write '{section}' as a table: {example}"
                    self.complain(source, (section,), message, "wrong-type")
                else:
                    most = MOST_NODES if section == "nodes" else MOST_ENTRIES
                    for id in entries:
                        first = declared[section].setdefault(id, source)
                        if len(declared[section]) > most:
                            message = f"an adventure can have at most {most:,} {section}"
                            raise FileRefused([source.excess((section, id), message)])
                        if first is not source:
                            place = first.fault((section, id), "")
                            message = f"'{id}' is defined twice: also at {place.file}:{place.line}"
                            self.complain(source, (section, id), message, "duplicate-id")
        return declared

    def variable(self, name: str, source: Source) -> Any:
        value = source.data["vars"][name]
        reserved = keyword.iskeyword(name) or name in ("true", "false")
        if reserved or not name.isidentifier() or not unicodedata.is_normalized("NFKC", name):
            why = "is a word that expressions use" if reserved else "cannot name a variable"
            message = f"'{name}' {why}; choose one like 'beam_cut'"
            self.complain(source, ("vars", name), message, "bad-variable")
        if type(value) not in TYPE_NAMES or (type(value) is int and abs(value) > LARGEST_NUMBER):
            message = "a variable holds text, true or false, or a whole number of up to 15 digits"
            self.note(source.fault(("vars", name), message, code="bad-variable"))
            return 0
        return value

    def context(self, declared: Declared, variables: dict[str, Any]) -> Context:
        names: dict[str, Names] = {s: Names(s.removesuffix("s"), declared[s]) for s in declared}
        names["nodes"].code = names["routines"].code = "broken-link"
        for section, own in self.vocabulary.names.items():
            names[section] = own.plus(declared.get(section, ()))
        types = {name: type(value) for name, value in variables.items()}
        written = {s: {id: f.data[s][id] for id, f in declared[s].items()} for s in declared}
        return Context(self.vocabulary, names, types, written)

    def complain(self, source: Source, path: tuple[str, ...], message: str, code: Code) -> None:
        self.note(source.fault(path, message, at_key=True, code=code))


def _traced_to_quotes(fault: Fault, quoted: dict[str, Source]) -> Fault:
    """`knocks = "0"` makes a variable of text, which is a fault only where it is used."""
    if quoted and fault.code in ("type-mismatch", "wrong-type", "unknown-variable"):
        for name in filter(quoted.__contains__, re.findall(r"\w+", fault.excerpt)):
            first = quoted[name].fault(("vars", name), "")
            hint = f"; '{name}' is text because of the quotes at {first.file}:{first.line}"
            return replace(fault, message=fault.message + hint)
    return fault


def _misplaced(key: str, allowed: list[str]) -> tuple[str, Code]:
    if key in Header.key_names():
        return f"'{key}' belongs in the adventure's main file", "misplaced-key"
    return f"an included file has no key '{key}'{suggestion(key, allowed)}", "unknown-key"
