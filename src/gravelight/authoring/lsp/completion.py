"""Offers what can be typed at the cursor: keys, ids, fixed words and built-ins."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Kind

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.hover import builtins_of, label_of
from gravelight.authoring.lsp.keys import Keys
from gravelight.authoring.lsp.names import PARAMETERS, AdventureNames, Symbol
from gravelight.authoring.lsp.pieces import Piece
from gravelight.authoring.lsp.slots import Slot, ids_for, slot_at
from gravelight.engine.registry import installed_systems

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


class Offer(NamedTuple):
    label: str
    kind: Kind
    inserted: str
    detail: str = ""
    about: str = ""


def completions(
    names: AdventureNames, document: Document, offset: int
) -> tuple[list[Offer], range]:
    """Return the offers, the likeliest first, and the span that one would replace."""
    nowhere = range(offset, offset)
    is_blank = document.piece_at(offset) is None
    if is_blank:  # see what a letter typed here would be
        document = Document(document.path, f"{document.text[:offset]}_{document.text[offset:]}")
    piece = document.piece_at(offset)
    if piece is None or (index := piece.index_at(offset)) is None:
        return [], nowhere
    slot = slot_at(names, document, piece, index)
    offers = [*_ids(names, document, piece, slot)]
    if slot.in_expression:
        offers += _builtins(names)
    elif slot.is_whole:
        offers += (_keys if piece.is_key else _words)(names, document, piece)
    first_of_each = {offer.label: offer for offer in reversed(offers)}
    offers = [first_of_each[label] for label in dict.fromkeys(each.label for each in offers)]
    # A text that is not closed yet runs to the end of the line, over any brackets there.
    is_open = slot.is_whole and piece.is_quoted and slot.span.stop == piece.end
    return offers, nowhere if is_blank else range(slot.span.start, offset) if is_open else slot.span


def as_written_in(piece: Piece, word: object) -> str:
    """Return the word as it must be typed to replace the piece's text: in quotes, if need be."""
    is_plain = piece.is_quoted or (piece.is_key and _BARE_KEY.fullmatch(str(word)))
    return str(word) if is_plain else json.dumps(word, ensure_ascii=False)


def _ids(names: AdventureNames, document: Document, piece: Piece, slot: Slot) -> Iterator[Offer]:
    if piece.is_key and names.section_defined_by(piece) and not piece.in_header:
        return  # a new name is wanted
    for section in slot.sections:
        kind = Kind.Variable if section in ("vars", PARAMETERS) else Kind.Reference
        for id in ids_for(names, document, piece, section):
            defined = names.definitions.get(Symbol(section, id), [])
            if [each.piece for each in defined] != [piece]:  # not the very word being typed
                about = label_of(defined[0]) if defined else ""
                yield Offer(id, kind, as_written_in(piece, id), names.noun(section), about)


def _builtins(names: AdventureNames) -> Iterator[Offer]:
    meanings = builtins_of(names.system)
    for name in [*meanings, *names.vocabulary.builtins]:
        yield Offer(name, Kind.Function, name, "built-in", meanings.get(name, ""))
    for word in ("and", "or", "not", "in", "if", "else", "true", "false"):
        yield Offer(word, Kind.Keyword, word)


def _keys(names: AdventureNames, document: Document, piece: Piece) -> Iterator[Offer]:
    keys, table = Keys(names.system, document), piece.path[:-1]
    only_sections = not table and (piece.in_header or document.path != names.project.main)
    for key in names.sections if only_sections else keys.of(table):
        is_set = ((*table, key), False) in document.by_path
        if key == piece.text or not is_set:
            yield Offer(
                key, Kind.Property, as_written_in(piece, key), "", keys.about((*table, key))
            )


def _words(names: AdventureNames, document: Document, piece: Piece) -> Iterator[Offer]:
    words = Keys(names.system, document).words(piece.path)
    for word in installed_systems() if piece.path == ("system",) else words:
        if isinstance(word, str):
            yield Offer(word, Kind.EnumMember, as_written_in(piece, word))
        elif not piece.is_quoted:
            yield Offer(json.dumps(word), Kind.Value, json.dumps(word))
