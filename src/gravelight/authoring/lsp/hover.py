"""Explains a name, a key or a built-in."""

import os
import re
from functools import cache

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.keys import Keys
from gravelight.authoring.lsp.names import AdventureNames, Occurrence
from gravelight.authoring.lsp.occurrences import definitions, symbol_at
from gravelight.authoring.lsp.slots import slot_at
from gravelight.authoring.schema.glossary import Glossary
from gravelight.engine.registry import find_system

_MOST_LINES = 12  # of a definition
_LONGEST_LABEL = 60
_NEXT_HEADER = re.compile(r"\n\s*\[\[?[a-z_]+[.\]]")


@cache
def builtins_of(system: str) -> dict[str, str]:
    """Return what each built-in means."""
    return Glossary(find_system(system)).builtins


def hover(names: AdventureNames, document: Document, offset: int) -> tuple[str, range] | None:
    """Return Markdown, and the span that it is about."""
    if found := symbol_at(names, document, offset):
        symbol, use = found
        parts = [f"{names.noun(symbol.section)} `{symbol.id}`"]
        for each in definitions(names, symbol, use)[:1]:
            file = os.path.relpath(each.document.path, names.project.main.parent)
            parts[0] += f", at `{file}:{each.document.line_of(each.span.start)}`"
            parts.append(_fenced(_excerpt(each)))
        return "\n\n".join(parts), use.span
    piece = document.piece_at(offset)
    if piece is None or (index := piece.index_at(offset)) is None:
        return None
    slot = slot_at(names, document, piece, index)
    if slot.in_expression:
        about = builtins_of(names.system).get(slot.word)
    else:
        about = Keys(names.system, document).about(piece.path) if piece.is_key else None
    return (about, slot.span) if about else None


def label_of(definition: Occurrence) -> str:
    """Return a few words by which to know an entry: its title, its text or its first value."""
    document, path = definition.document, definition.piece.path
    words = (document.value(*path, key) for key in ("title", "name", "label", "text"))
    return shortened(next(filter(None, words), document.value(*path)))


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…"


def _excerpt(definition: Occurrence) -> str:
    """Return the definition's line; for a header, its table."""
    text = definition.document.text
    below = text[text.rfind("\n", 0, definition.span.start) + 1 :]
    if not definition.piece.in_header:
        return below.partition("\n")[0].strip()
    lines = _NEXT_HEADER.split(below, maxsplit=1)[0].strip().split("\n")
    return "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "…"])


def _fenced(toml: str) -> str:
    fence = "`" * max([3, *(len(each) + 1 for each in re.findall("`+", toml))])
    return f"{fence}toml\n{toml}\n{fence}"
