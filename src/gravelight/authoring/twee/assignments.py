"""Writes a change to a variable as steps, in the shortest way."""

from gravelight.authoring.twee import prose
from gravelight.authoring.twee.expressions import Translator, converted, literal
from gravelight.authoring.twee.scenes import Step
from gravelight.authoring.twee.terms import Term, Unsupported, variable
from gravelight.core.prompts import LONGEST_ANSWER


def assignment_step(name: str, term: Term, translator: Translator) -> Step:
    variables = translator.variables
    variables.check_is_plain(name)
    kind = variables.type_of(name)
    if kind is tuple:
        return _list_step(name, term, translator)
    if kind is str:
        pieces = translator.pieces(term)
        pieces = [converted(pieces[0], str)] if len(pieces) == 1 else pieces
        return {"set": {variables.name_of(name): prose.stored(pieces)}}
    verb, code = "set", converted(translator.code(term), kind)
    if term.op in ("+", "-") and term.operands[0] == variable(name):
        amount = translator.number(term.operands[1])
        if term.op == "+":
            verb, code = "add", amount
        elif isinstance(amount.value, int):
            verb, code = "add", literal(-amount.value)
    return {verb: {variables.name_of(name): code.text if code.value is None else code.value}}


def _list_step(name: str, term: Term, translator: Translator) -> Step:
    match term:
        case Term("list", entries):
            verb = "set"
        case Term("value", _, value) if not value:
            verb, entries = "set", ()
        case Term("+" | "-", (old, Term("list", entries))) if old == variable(name):
            verb = "add" if term.op == "+" else "remove"
        case _:
            raise Unsupported("a list here can only be written out, added to or taken from")
    codes = [translator.entry(name, each) for each in entries]
    names = [prose.template([each]) for each in codes]
    if verb != "remove" and any(code.value is None for code in codes):
        translator.variables.list_names[name] = None
    return {verb: {translator.variables.name_of(name): names}}


def question_steps(name: str, question: str, default: Term, translator: Translator) -> list[Step]:
    """Ask for a typed answer. Our default is the first value of the variable that keeps it."""
    variables = translator.variables
    if variables.type_of(name) is not str:
        raise Unsupported("a typed answer is text, and this variable is not")
    variables.check_is_plain(name)
    into = variables.name_of(name)
    usual = str(default.value or "")[:LONGEST_ANSWER] if default.op == "value" else ""
    if variables.first_values[into] == usual:
        return [{"ask": question, "into": into}]
    typed = variables.declare(f"{into}_typed", usual)
    return [{"ask": question, "into": typed}, {"set": {into: f"{{{typed}}}"}}]
