"""Finds a variable or an expression that is written where text goes, and so is taken as words."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator

from gravelight.core.errors import Fault
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.expressions import LONGEST_EXPRESSION
from gravelight.story.validation.syntax_trees import flattened
from gravelight.story.validation.text_functions import TEXT_FUNCTIONS

_IN_QUOTES = re.compile(r"""(['"])([\w -]*)\1""")  # with no punctuation, so it is not speech
_A_CALL = re.compile(rf"(?:{'|'.join(TEXT_FUNCTIONS)})\((\w[\w.]*)(?:,.*)?\)")
_TEXT_STEPS = frozenset(("set", "add", "remove", "with", "say"))


def names_taken_as_words(loaded: LoadResult) -> Iterator[Fault]:
    context = loaded.context
    values = {name for name, kind in context.variables.items() if kind in (str, tuple)}
    values |= {name for name, each in context.vocabulary.builtins.items() if each.returns is str}
    strings = loaded.written_strings
    for path, text in strings:
        if (found := _IN_QUOTES.fullmatch(text)) and _holds_a_value(path, loaded):
            message = (
                f'the inner quotes are kept as part of the text; write "{found[2]}", '
                "or use ‘curly’ ones if they are meant"
            )
            yield loaded.fault(path, "needless-quotes", message)
        if not (_takes_text(path, loaded) and loaded.tables[str(path[0])].get(str(path[1]))):
            continue
        parameters = context.arguments.get(path[:2], {})
        if text in values or (text in parameters and path[-2] == "set"):
            # An id, or a word that some condition compares with, is meant as it stands.
            is_an_id = any(text in ids for key, ids in context.written.items() if key != "vars")
            is_compared = any(f"'{text}'" in each for _, each in strings)
            meant = "" if is_an_id or is_compared else f"{{{text}}}"
        else:
            meant = _in_braces(text, {*context.variables, *values, *parameters})
        if meant:
            message = f'"{text}" is taken as plain words here; for its value, write "{meant}"'
            yield loaded.fault(path, "name-as-words", message)


def _holds_a_value(path: KeyPath, loaded: LoadResult) -> bool:
    if path[0] == "vars":
        return path[2:3] not in (("label",), ("when",))
    return path[-2] == "params" or (path[-1] != "say" and _takes_text(path, loaded))


def _takes_text(path: KeyPath, loaded: LoadResult) -> bool:
    if _TEXT_STEPS.isdisjoint(path):  # as most are, so they are ruled out first
        return False
    match [key for key in path[2:] if isinstance(key, str)]:
        case [*_, "set" | "add" | "remove", name]:
            return loaded.context.variables.get(name) in (str, tuple)
        case [*_, "with", _] | [*_, "say"]:
            return True
    return False


def _in_braces(text: str, values: Collection[str]) -> str:
    """Rewrite "'Mr ' + name" as "Mr {name}". Return nothing if the text is no such expression."""
    if (call := _A_CALL.fullmatch(text)) and call[1] in values:
        return f"{{{text}}}"
    if "{" in text or len(text) > LONGEST_EXPRESSION or not re.search("[+&]| else ", text):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip(), mode="eval").body
        if isinstance(tree, ast.IfExp):
            is_quoted = isinstance(tree.body, ast.Constant) or isinstance(tree.orelse, ast.Constant)
            return f"{{{text.strip()}}}" if is_quoted else ""
        first, rest = flattened(tree, {ast.Add, ast.BitAnd})
        pieces = [
            each.value if isinstance(each, ast.Constant) else [ast.unparse(each)]
            for each in (first, *(operand for _, operand in rest))
        ]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""
    names = [each[0] for each in pieces if isinstance(each, list)]
    if not (rest and names and all(name in values for name in names)):
        return ""
    return "".join(f"{{{each[0]}}}" if isinstance(each, list) else str(each) for each in pieces)
