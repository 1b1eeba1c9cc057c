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
_ENDING = re.compile(r"(?:ing|ed|ies|es|s)$")
_SOUNDS = (
    ("ight", "ite"),
    ("ph", "f"),
    ("c(?=[eiy])", "s"),
    ("ck|que$|c(?!h)", "k"),
    ("[aou]r$", "er"),
    (r"([a-z])\1", r"\1"),
)
_VOWELS = set("aeiouy")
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
    """Return the name that was probably meant, or None if no name is close enough to say."""
    if len(wrong) > _LONGEST_GUESSED or not _may_suggest():
        return None
    known = {loose(alias): name for alias, name in aliases.items()}
    known |= {loose(name): name for name in names}
    typed = loose(wrong)
    if (left := _left_to_compare.get()) is not None:
        _left_to_compare.set(left - len(known) * (len(typed) + 1))
    slips = _slips_allowed(typed)
    alike = [form for form in known if _is_a_slip_for(typed, form, slips)]
    for fewer in range(slips):
        if closer := [form for form in alike if _within(typed, form, fewer)]:
            alike = closer
            break
    alike = alike or [form for form in known if _as_it_sounds(form) == _as_it_sounds(typed)]
    alike = alike or [form for form in known if _is_a_form_of(typed, form)]
    alike = alike or [form for form, name in known.items() if _shares_its_words(wrong, name)]
    best = get_close_matches(typed, alike, n=1, cutoff=0)
    return known[best[0]] if best else None


def _slips_allowed(typed: str) -> int:
    return 1 if len(typed) < 5 else 2 if len(typed) < 10 else 3


def _is_a_slip_for(typed: str, name: str, slips: int) -> bool:
    """Whether a slip of the hand or of spelling could turn the name into what was typed."""
    if abs(len(typed) - len(name)) > slips:
        return False
    if typed[:1] != name[:1]:  # a rare slip, so "hall" is not taken for "fall"
        return len(name) > 3 and typed[1:] != name[1:] and _within(typed, name, 1)
    if len(typed) < 8 and set(typed) - _VOWELS != set(name) - _VOWELS:
        slips = 1  # two in a short word make another word, unless it still sounds the same
    return _within(typed, name, slips)


def _within(one: str, other: str, edits: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped can make them the same."""
    while one and one[0] == other[:1]:
        one, other = one[1:], other[1:]
    if not (one and other) or abs(len(one) - len(other)) > edits or not edits:
        return len(one) + len(other) <= edits
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, edits - 1) for rest in rests)


@lru_cache(maxsize=4096)
def _as_it_sounds(word: str) -> str:
    """Respell English roughly by ear, so that "lite" is "light" and "seller" is "cellar"."""
    for spelling, sound in _SOUNDS:
        word = re.sub(spelling, sound, word)
    return word


def _is_a_form_of(typed: str, name: str) -> bool:
    """Whether it is the start of the name, or the name with an English ending."""
    if len(typed) > 2 and name.startswith(typed):
        return True
    stem = _ENDING.sub("", typed)
    return len(stem) > 2 and stem != typed and name in (stem, f"{stem}e", f"{stem}y")


def _shares_its_words(wrong: str, name: str) -> bool:
    """Whether one has all the words of the other, as with "hall" and "great-hall"."""
    if wrong.isalnum() and name.isalnum():
        return False
    typed, words = words_of(wrong), words_of(name)
    if len(typed) > len(words):
        return len("".join(words)) > 2 and set(words) <= set(typed)
    return len("".join(typed)) > 2 and all(
        any(word == each or (len(word) > 4 and _is_a_slip_for(word, each, 1)) for each in words)
        for word in typed
    )


def suggestion(wrong: str, names: Iterable[str], aliases: Mapping[str, str] = {}) -> str:
    """Return the end of a message: the nearest right name, or all of them if they are few."""
    names = list(dict.fromkeys(names if _may_suggest() else ()))
    if near := nearest(wrong, names, aliases):
        return f"; did you mean '{near}'?"
    if 0 < len(names) <= _FEW_ENOUGH_TO_LIST:
        return "; use " + listed([f"'{name}'" for name in names], "or")
    return ""
