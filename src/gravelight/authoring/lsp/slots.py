"""Says what kind of name can stand at a place in a file, from the text around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.names import PARAMETERS, AdventureNames, Symbol, candidates_of
from gravelight.authoring.lsp.pieces import Piece
from gravelight.authoring.lsp.probing import Shape, Takes, takes
from gravelight.story.sources.positions import KeyPath
from gravelight.story.text_tags import tags_in

_IN_BRACES = re.compile(r"\{\{|\{\s*(\w+)\s*\}")
_THEORY_IS = re.compile(r"""\btheory\(\s*['"]([\w-]+)['"]\s*\)\s*[=!]=\s*$""")
_TERM = re.compile(
    r"""(?:(?P<function>[\w.]++)\s*\(\s*)?(?P<quote>['"])(?P<quoted>.*?)(?:(?P=quote)|$)"""
    r"|(?P<name>[\w.]+)(?P<call>\s*\()?",
    re.DOTALL,
)


class Slot(NamedTuple):
    """The word at a place, which may be empty, and the sections that it may be an id of."""

    word: str
    span: range
    sections: tuple[str, ...] = ()
    in_expression: bool = False  # where a built-in can stand
    is_whole: bool = False  # it is all of a key or a value


def slot_at(names: AdventureNames, document: Document, piece: Piece, index: int) -> Slot:
    """Return the slot at that index of the piece's text."""
    text, parameters = piece.text, names.parameters_of(piece.path[:2])
    for found in _IN_BRACES.finditer(text) if parameters else ():
        if found[1] in parameters and found.start(1) <= index <= found.end(1):
            return Slot(found[1], piece.span(*found.span(1)), (PARAMETERS, "vars"), True)
    taken = what_it_takes(names, document, piece)
    if taken.is_expression and piece.is_quoted:
        return _in_expression(names, piece, range(len(text)), index)
    if taken.is_prose and (part := _braces_around(text, index)) is not None:
        return _in_expression(names, piece, part, index)
    sections = taken.sections
    can_be_handed_on = not piece.is_key and not names.section_defined_by(piece)
    if parameters and can_be_handed_on and (sections or _is_an_argument(piece)):
        sections = (PARAMETERS, *sections)
    return Slot(text, piece.span(0, len(text)), sections, is_whole=True)


def ids_for(names: AdventureNames, document: Document, piece: Piece, section: str) -> list[str]:
    """List the ids of the section that this piece can name."""
    if section != PARAMETERS:
        return names.ids(section)
    is_passed = piece.is_key and _is_an_argument(piece)
    return names.parameters_of(receiver(document, piece) if is_passed else piece.path[:2])


def symbol_in(names: AdventureNames, document: Document, piece: Piece, slot: Slot) -> Symbol | None:
    for section in slot.sections:
        id = names.find(section, slot.word)
        if id and (section != PARAMETERS or id in ids_for(names, document, piece, section)):
            return Symbol(section, id)
    return None


def receiver(document: Document, piece: Piece) -> KeyPath:
    """Return the node or routine that an entry of `with` is for; otherwise, the piece's own."""
    if piece.path[-2:-1] != ("with",):
        return piece.path[:2]
    routine = document.value(*piece.path[:-2], "call")
    return (
        ("routines", routine) if routine else ("nodes", document.value(*piece.path[:-2], "visit"))
    )


def what_it_takes(
    names: AdventureNames, document: Document, piece: Piece, seen: tuple[Piece, ...] = ()
) -> Takes:
    path = piece.path
    if section := names.section_defined_by(piece):
        if section == "words" and not _is_a_goal(names, piece.text):  # named after what it tells of
            told_of = (each for each in names.sections if each in names.vocabulary.names)
            return Takes(("items", *told_of, section))
        return Takes((section,))
    if question := _question_answered(document, piece):
        return Takes((candidates_of(question),))
    if _is_an_argument(piece):
        if piece.is_key:
            return Takes((PARAMETERS,))
        sections = _sections_given(names, document, piece, seen) if piece not in seen else ()
        return Takes(tuple(dict.fromkeys(sections)), is_prose=True)
    path = path[:-1] if piece.is_key else path
    tables = (document.keys_of(path[:depth]) for depth in range(len(path)))
    steps = tuple(tuple(key for key in keys if key in names.vocabulary.steps) for keys in tables)
    last_key = next((key for key in reversed(path) if isinstance(key, str)), "")
    variable = names.loaded.context.variables.get(last_key) if names.loaded else None
    # Neither the entry's id nor a place in a list matters, and without them most shapes recur.
    general = [0 if isinstance(key, int) else key for key in path]
    if len(path) > 1 and path[0] in names.sections:
        general[1] = "entry"
    return takes(Shape(names.system, tuple(general), piece.is_key, steps, variable))


def _question_answered(document: Document, piece: Piece) -> object:
    """Return the question whose candidate this value names, if it names one."""
    match piece.path, piece.is_key:
        case ("questions", question, "answer"), False if "{" not in piece.text:
            return question
        case ("inferences", _, "rules_out", question, *_), False:
            return question
        case (*step, "candidate"), False:
            return document.value(*step, "conclude")
    return None


def _is_a_goal(names: AdventureNames, id: str) -> bool:
    return any(e.path[-2:] == ("goals", id) for file in names.documents for e in file.pieces)


def _is_an_argument(piece: Piece) -> bool:
    return len(piece.path) > 3 and piece.path[-2] in ("with", "params")


def _sections_given(
    names: AdventureNames, document: Document, argument: Piece, seen: tuple[Piece, ...]
) -> Iterator[str]:
    """Yield the sections that a parameter's value is an id of, by how the parameter is used."""
    name = str(argument.path[-1])
    entries = {entry for entry, *given in names.arguments if given == [name, argument.text]}
    entries.add(receiver(document, argument))
    in_a_call = re.compile(rf"""([\w.]+)\(\s*(?:['"]\{{\s*)?{re.escape(name)}\s*[)}}]""")
    for file in names.documents:
        for piece in (e for e in file.pieces if e.path[:2] in entries and name in e.text):
            for function in in_a_call.findall(piece.text):
                yield from _section_taken_by(names, function)
            if piece.text == f"{{{name}}}" or (piece.text == name and not piece.is_key):
                taken = what_it_takes(names, file, piece, (*seen, argument))
                yield from taken.sections
                yield from ["vars"] if taken.is_expression and piece.text != name else []


def _section_taken_by(names: AdventureNames, function: str | None) -> tuple[str, ...]:
    builtin = names.vocabulary.builtins.get(function or "")
    return (builtin.takes,) if builtin and builtin.takes else ()


def _braces_around(text: str, index: int) -> range | None:
    """Find the expression in braces that the index is in. Its closing brace may be missing."""
    for tag in reversed([each for each in tags_in(text) if each.start < index][-1:]):
        if tag.kind == "unclosed":
            return range(tag.end, len(text))
        if tag.expression.start and tag.expression.start <= index < tag.end:
            return tag.expression
    return None


def _in_expression(names: AdventureNames, piece: Piece, part: range, index: int) -> Slot:
    for found in _TERM.finditer(piece.text, part.start, part.stop):
        if found["quote"] and found.start("quoted") <= index <= found.end("quoted"):
            start, end = found.span("quoted")
            if end == found.end():  # not closed yet, so what follows is no part of the name
                end = index
            sections = _section_taken_by(names, found["function"])
            if compared := _THEORY_IS.search(piece.text, part.start, found.start()):
                sections = sections or (candidates_of(compared[1]),)
            return Slot(piece.text[start:end], piece.span(start, end), sections)
        group = "name" if found["name"] else "function"
        if found.start(group) <= index <= found.end(group):
            is_called = group == "function" or found["call"]
            sections = () if is_called else (PARAMETERS, "vars")
            return Slot(found[group], piece.span(*found.span(group)), sections, True)
    return Slot("", piece.span(index, index), (PARAMETERS, "vars"), True)
