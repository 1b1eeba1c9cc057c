"""Renames an id in every file, having first tried the change on a copy."""

import re
from collections import Counter
from pathlib import Path
from unicodedata import normalize

from gravelight.authoring.check.report import Finding
from gravelight.authoring.lsp.buffers import Buffers
from gravelight.authoring.lsp.completion import as_written_in
from gravelight.authoring.lsp.names import PARAMETERS, AdventureNames, Occurrence, Symbol
from gravelight.authoring.lsp.occurrences import as_a_word, occurrences
from gravelight.authoring.lsp.projects import Project
from gravelight.core.errors import GravelightError
from gravelight.engine.steps.base import WHO
from gravelight.story.codes import Invalid
from gravelight.story.sources.strings import values_in
from gravelight.story.validation.variables import check_variable_name

Edit = tuple[Occurrence, str]


class CannotRename(GravelightError):
    pass


def require_renamable(names: AdventureNames, symbol: Symbol) -> None:
    """Raise CannotRename unless the name is the author's, and every file can be read."""
    if not names.project.is_readable:
        raise CannotRename(f"mend this first: {_described(names.project.findings[0])}")
    given = names.vocabulary.names.get(symbol.section)
    if symbol not in names.definitions or (given and symbol.id in given.ids):
        noun = names.noun(symbol.section)
        raise CannotRename(f"the {noun} '{symbol.id}' is not this adventure's own to rename")


def rename(names: AdventureNames, symbol: Symbol, new: str) -> list[Edit]:
    """Return the edits. Raises CannotRename."""
    require_renamable(names, symbol)
    if (new := normalize("NFC", new)) == symbol.id:
        return []
    _require_well_formed(symbol.section, new)
    _require_free(names, symbol, new)
    edits = [(each, as_written_in(each.piece, new)) for each in occurrences(names, symbol)]
    after = _edited(names.project, edits)
    known = Counter(map(_place, names.project.findings))
    for finding in after.findings:
        known[_place(finding)] -= 1
        if known[_place(finding)] < 0:
            raise CannotRename(f"that would cause a fault: {_described(finding)}")
    _require_no_hidden_use(after, symbol.id)
    if len(occurrences(AdventureNames(after), Symbol(symbol.section, new))) != len(edits):
        raise CannotRename(f"'{new}' would be confused with another name")
    return edits


def _require_well_formed(section: str, new: str) -> None:
    if not re.fullmatch(r"\w[\w-]*", new):
        raise CannotRename(f"'{new}' cannot be a name here; use letters, digits, - and _")
    if section in ("vars", PARAMETERS):
        try:
            check_variable_name(new)
        except Invalid as error:
            raise CannotRename(str(error)) from None


def _require_free(names: AdventureNames, symbol: Symbol, new: str) -> None:
    # A parameter can stand for an id of any kind, and would hide one of its own name.
    rivals = [*names.sections, "decks"] if symbol.section == PARAMETERS else [symbol.section]
    for section in (*rivals, PARAMETERS):
        if (id := names.find(section, new)) and Symbol(section, id) != symbol:
            raise CannotRename(f"the name is taken, by the {names.noun(section)} '{id}'")
    reserved = {"characters": WHO, **dict.fromkeys(("vars", PARAMETERS), names.vocabulary.builtins)}
    if new in reserved.get(symbol.section, ()):
        raise CannotRename(f"the name is taken: '{new}' is built in")


def _edited(project: Project, edits: list[Edit]) -> Project:
    texts: dict[Path, str] = {}
    for (document, _, span), new in reversed(edits):
        text = texts.get(document.path, document.text)
        texts[document.path] = text[: span.start] + new + text[span.stop :]
    after = Project(project.main, Buffers(project.buffers.texts | texts))
    after.check()
    return after


def _require_no_hidden_use(after: Project, old: str) -> None:
    """Refuse if a faulty table still has the old word, since its fault may hide what that is."""
    if (loaded := after.loaded) is None:
        return
    word = as_a_word(old)
    for section, tables in loaded.tables.items():
        for id in (id for id, table in tables.items() if table is None):
            for path, value in values_in(loaded.source_map.data[section][id]):
                if old in path or (isinstance(value, str) and word.search(value)):
                    message = f"mend the fault in '{id}' first, since it may hide a use of '{old}'"
                    raise CannotRename(message)


def _place(finding: Finding) -> tuple[str, int, str]:
    return finding.file, finding.line, finding.code


def _described(finding: Finding) -> str:
    return f"{Path(finding.file).name}:{finding.line}: {finding.message}"
