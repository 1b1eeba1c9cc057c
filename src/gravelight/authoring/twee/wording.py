"""Writes words that vary, within one line of our text."""

import re

from gravelight.authoring.twee import prose
from gravelight.authoring.twee.expressions import Translator, truth
from gravelight.authoring.twee.parts import If, Part, Print, Words
from gravelight.authoring.twee.terms import Term, Unsupported
from gravelight.story.validation.text_parser import DEEPEST_TAG, MOST_WORDINGS


def printed(term: Term, translator: Translator) -> str:
    match term:
        case Term("call", (_, _, *_) as wordings, "either") if len(wordings) <= MOST_WORDINGS:
            if all(_is_a_wording(each) for each in wordings):
                return f"{{shuffle: {' | '.join(str(each.value) for each in wordings)}}}"
    return prose.template(translator.pieces(term))


def _is_a_wording(term: Term) -> bool:
    is_text = term.op == "value" and isinstance(term.value, str)
    return is_text and bool(re.fullmatch(r"(?! )[^{}|*\n]+(?<! )", str(term.value)))


def conditional(part: If, translator: Translator, depth: int = 2) -> str:
    """Write a condition as {if}. Raises Unsupported if it governs more than words in one line."""
    test = truth(translator.code(part.test))
    if test.rolls or depth > DEEPEST_TAG:
        raise Unsupported("it is more than plain words")
    then, otherwise = (_branch(each, translator, depth) for each in (part.then, part.otherwise))
    return f"{{if {test.text}}}{then}{'{else}' if otherwise else ''}{otherwise}{{end if}}"


def _branch(parts: list[Part], translator: Translator, depth: int) -> str:
    words = ""
    for part in parts:
        if isinstance(part, Words) and "\n" not in part.text:
            words += prose.escaped(part.text)
        elif (
            isinstance(part, Print) and part.term.variables <= translator.variables.assigned.keys()
        ):
            words += printed(part.term, translator)
        elif isinstance(part, If):
            words += conditional(part, translator, depth + 1)
        else:
            raise Unsupported("it is more than plain words")
    return prose.within_a_tag(words)
