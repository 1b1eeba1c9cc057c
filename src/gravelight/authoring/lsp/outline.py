"""Lists a file's entries, and each node's choices."""

from collections.abc import Callable

from lsprotocol.types import DocumentSymbol, Range, SymbolKind

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.hover import label_of, shortened
from gravelight.authoring.lsp.names import AdventureNames, Occurrence
from gravelight.authoring.lsp.pieces import Piece
from gravelight.story.sources.positions import KeyPath

_KINDS = {
    "nodes": SymbolKind.Class,
    "vars": SymbolKind.Variable,
    "routines": SymbolKind.Function,
    "triggers": SymbolKind.Event,
}


def outline(
    names: AdventureNames, document: Document, range_of: Callable[[range], Range]
) -> list[DocumentSymbol]:
    entries: dict[KeyPath, list[Piece]] = {}
    for piece in document.pieces:
        if len(piece.path) > 1 and piece.path[0] in names.sections:
            entries.setdefault(piece.path[:2], []).append(piece)
    symbols = []
    for (section, id), pieces in entries.items():
        first = pieces[0]
        span = range(first.start, first.end)
        label = label_of(Occurrence(document, first, span))
        start = document.text.rfind("\n", 0, first.start) + 1 if first.in_header else first.start
        symbols.append(
            DocumentSymbol(
                name=str(id).strip() or '""',  # an editor refuses a blank name
                detail=names.noun(str(section)) + (f": {label}" if label else ""),
                kind=_KINDS.get(str(section), SymbolKind.Object),
                range=range_of(range(start, pieces[-1].end)),
                selection_range=range_of(span),
                children=[_choice(each, range_of) for each in pieces if _is_a_label(each)],
            )
        )
    return symbols


def _is_a_label(piece: Piece) -> bool:
    return not piece.is_key and piece.path[2::2] == ("choices", "text") and bool(piece.text.strip())


def _choice(label: Piece, range_of: Callable[[range], Range]) -> DocumentSymbol:
    place = range_of(range(label.start, label.end))
    name = shortened(label.text)
    return DocumentSymbol(name, SymbolKind.EnumMember, range=place, selection_range=place)
