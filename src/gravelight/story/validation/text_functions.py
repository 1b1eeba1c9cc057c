"""The functions that an expression has for wording: capitals and plurals."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gravelight.core.grammar import capitalised


class TextFunction(NamedTuple):
    apply: Callable[..., str]
    signatures: tuple[tuple[type, ...], ...]  # the types of its arguments, for each count of them
    example: str


def plural(number: int, one: str, more: str | None = None) -> str:
    """Write "1 match" or "2 matches". Without `more`, the plural is the regular English one."""
    if more is None:
        more = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh)$", r"\1e", one)) + "s"
    return f"{number:,} {one if abs(number) == 1 else more}"


def singular(word: str) -> str:
    """Undo a regular English plural. Any other word stays as it is."""
    return re.sub(r"(?<=[^su])s$", "", re.sub(r"(?<=\w[^aeiou])ies$", "y", word))


TEXT_FUNCTIONS = {
    "capitalise": TextFunction(capitalised, ((str,),), "capitalise(name)"),
    "lower": TextFunction(str.lower, ((str,),), "lower(name)"),
    "upper": TextFunction(str.upper, ((str,),), "upper(name)"),
    "plural": TextFunction(
        plural,
        ((int, str), (int, str, str)),
        "plural(fee, 'shilling') or plural(fee, 'penny', 'pence')",
    ),
}
