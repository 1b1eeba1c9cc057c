"""Comparing names loosely, and suggesting the one that was meant."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from functools import lru_cache

from gravelight.core.grammar import listed

_SEPARATORS = re.compile(r"[\W_]+")
# Those of Latin, Greek and Cyrillic; the points of Hebrew and Arabic; and the styles of an emoji.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]")
_FEW_ENOUGH_TO_LIST = 8
_LONGEST_GUESSED = 100  # characters; anything longer is no slip of the pen
_MOST_COMPARED = 1_000_000  # letters with names: a few hundred slips in a long adventure
_left_to_compare: ContextVar[int | None] = ContextVar("left_to_compare", default=None)


def words_of(text: str) -> list[str]:
    """Split text into lower-case words, without punctuation."""
    if text.isascii():
        return _SEPARATORS.sub(" ", text.lower()).split()
    text = _ACCENTS.sub("", unicodedata.normalize("NFC", text.casefold()))
    # In Hindi or Thai a vowel is a mark, which `\w` would leave out.
    kept = (c if c.isalnum() or unicodedata.category(c).startswith("M") else " " for c in text)
    return "".join(kept).split()


@lru_cache(maxsize=1024)
def loose(name: str) -> str:
    """Return the form in which names are compared: without case, spaces or punctuation."""
    return "".join(words_of(name))


def unaccented(name: str) -> str:
    """Return the loose form without accents or full-width letters: "Hârn" is "harn"."""
    return loose(_ACCENTS.sub("", unicodedata.normalize("NFKD", name)))


@contextmanager
def rationed_suggestions() -> Iterator[None]:
    """Limit the work spent on suggestions: thousands of wrong names could take hours."""
    token = _left_to_compare.set(_MOST_COMPARED)
    try:
        yield
    finally:
        _left_to_compare.reset(token)


def _may_suggest() -> bool:
    left = _left_to_compare.get()
    return left is None or left > 0


def nearest(wrong: str, names: Iterable[str], aliases: Mapping[str, str] = {}) -> str | None:
    if len(wrong) > _LONGEST_GUESSED or not _may_suggest():
        return None
    known = {loose(alias): name for alias, name in aliases.items()}
    known |= {loose(name): name for name in names}
    typed = loose(wrong)
    if (left := _left_to_compare.get()) is not None:
        _left_to_compare.set(left - len(known) * (len(typed) + 1))
    begun = [form for form in known if len(typed) > 2 and form.startswith(typed)]
    near = get_close_matches(typed, known, n=1) or begun
    return known[near[0]] if near else None


def suggestion(wrong: str, names: Iterable[str], aliases: Mapping[str, str] = {}) -> str:
    """Return the end of a message: the nearest right name, or all of them if they are few."""
    names = list(dict.fromkeys(names if _may_suggest() else ()))
    if near := nearest(wrong, names, aliases):
        return f"; did you mean '{near}'?"
    if 0 < len(names) <= _FEW_ENOUGH_TO_LIST:
        return "; use " + listed([f"'{name}'" for name in names], "or")
    return ""
