"""Finds the name under the cursor, and every place where a name is written."""

import re
from collections.abc import Iterator
from pathlib import Path

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.names import PARAMETERS, AdventureNames, Occurrence, Symbol
from gravelight.authoring.lsp.slots import receiver, slot_at, symbol_in


def symbol_at(
    names: AdventureNames, document: Document, offset: int
) -> tuple[Symbol, Occurrence] | None:
    piece = document.piece_at(offset)
    if piece is None or (index := piece.index_at(offset)) is None:
        return None
    slot = slot_at(names, document, piece, index)
    if symbol := symbol_in(names, document, piece, slot):
        return symbol, Occurrence(document, piece, slot.span)
    for symbol in (each for each in names.definitions if each.id in piece.text):
        for use in _recorded(names, symbol):
            if use.piece == piece and use.span.start <= offset <= use.span.stop:
                return symbol, use
    return None


def definitions(names: AdventureNames, symbol: Symbol, use: Occurrence) -> list[Occurrence]:
    """Return the first place that defines the name. A deck has one in each of its nodes."""
    found = names.definitions.get(symbol, [])
    if symbol.section == PARAMETERS:
        entry = receiver(use.document, use.piece) if use.piece.is_key else use.piece.path[:2]
        return [each for each in found if each.piece.path[:2] == entry] or found
    return found if symbol.section == "decks" else found[:1]


def occurrences(names: AdventureNames, symbol: Symbol) -> list[Occurrence]:
    """List the name's definitions and uses, in the order of the files."""
    found = {*_spelt_out(names, symbol), *_recorded(names, symbol)}
    return sorted(found, key=lambda each: (each.document.path, each.span.start))


def as_a_word(id: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(id)}(?!\w)")


def _spelt_out(names: AdventureNames, symbol: Symbol) -> Iterator[Occurrence]:
    """Look at each place that has the id's very letters. This works through any fault."""
    word = as_a_word(symbol.id)
    for document in names.documents:
        for piece in document.pieces:
            for found in word.finditer(piece.text):
                slot = slot_at(names, document, piece, found.start())
                if symbol_in(names, document, piece, slot) == symbol:
                    yield Occurrence(document, piece, slot.span)


def _recorded(names: AdventureNames, symbol: Symbol) -> Iterator[Occurrence]:
    """Yield the uses that the loader met: these may be spelt otherwise, or be part of a value."""
    loaded = names.loaded
    if not loaded or not names.project.is_readable:
        return
    for reference in loaded.names.references.get(symbol, ()):
        for made, is_key, part in loaded.names.places(reference):
            source, path = loaded.source_map.origin(made)
            document = names.project.buffers.document(Path(source.name))
            piece = document.by_path.get((path, is_key))
            # An expansion may have changed the text, or made it up.
            if piece and reference.mention.text in piece.text and part.stop <= len(piece.text):
                written = piece.text[part.start : part.stop]
                if names.find(symbol.section, written) == symbol.id:
                    yield Occurrence(document, piece, piece.span(part.start, part.stop))
