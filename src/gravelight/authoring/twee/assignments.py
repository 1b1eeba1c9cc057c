"""Writes a change to a variable, or words that depend on one, in the shortest way."""

from gravelight.authoring.twee import prose
from gravelight.authoring.twee.expressions import (
    LONGEST,
    Translation,
    Translator,
    converted,
    either,
    literal,
    truth,
)
from gravelight.authoring.twee.parts import If, Part, Words, terms_in
from gravelight.authoring.twee.scenes import Step
from gravelight.authoring.twee.terms import Term, Unsupported


def assignment_step(name: str, term: Term, translator: Translator) -> Step:
    variables = translator.variables
    kind = variables.type_of(name)
    if kind is str:
        pieces = translator.pieces(term)
        pieces = [converted(pieces[0], str)] if len(pieces) == 1 else pieces
        return {"set": {variables.name_of(name): prose.stored(pieces)}}
    verb, code = "set", converted(translator.code(term), kind)
    if term.op in ("+", "-") and term.operands[0] == Term("variable", value=name):
        amount = translator.number(term.operands[1])
        if term.op == "+":
            verb, code = "add", amount
        elif isinstance(amount.value, int):
            verb, code = "add", literal(-amount.value)
    return {verb: {variables.name_of(name): code.text if code.value is None else code.value}}


def inline_text(part: If, translator: Translator) -> tuple[Translation, set[str]] | None:
    """Write words that vary within a line as one expression. Also return what it reads."""
    try:
        code = _wording([part], translator)
    except Unsupported:
        return None
    reads = {name for term in terms_in([part]) for name in term.variables}
    return (code, reads) if len(code.text) <= LONGEST else None


def _wording(parts: list[Part], translator: Translator) -> Translation:
    match parts:
        case [If(_, test, then, otherwise)]:
            condition = truth(translator.code(test))
            return either(condition, _wording(then, translator), _wording(otherwise, translator))
    words = [each.text for each in parts if isinstance(each, Words)]
    text = "".join(words)
    if len(words) < len(parts) or not text.isprintable() or "*" in text:
        raise Unsupported("it is more than plain words")
    return literal(text)
