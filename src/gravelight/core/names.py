"""Matching, suggesting and listing names."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

_SEPARATORS = re.compile(r"[\W_]+")
# Control codes and direction overrides let text take over a terminal; a lone surrogate
# cannot be saved. Tabs and line ends stay.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FEW_ENOUGH_TO_LIST = 8


def printable(text: str) -> str:
    return UNSAFE.sub("", text)


def loose(name: str) -> str:
    """The form in which names are compared: without case, spaces or punctuation."""
    return _SEPARATORS.sub("", name.casefold())


def suggestion(wrong: str, names: Iterable[str]) -> str:
    """The end of an error message: the nearest right name, or all of them if they are few."""
    by_form = {loose(name): name for name in names}
    if near := get_close_matches(loose(wrong), by_form, n=1):
        return f"; did you mean '{by_form[near[0]]}'?"
    if 0 < len(by_form) <= _FEW_ENOUGH_TO_LIST:
        return "; use " + listed([f"'{name}'" for name in by_form.values()], "or")
    return ""


def listed(words: Sequence[str], joiner: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
