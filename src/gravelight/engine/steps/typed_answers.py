"""How a typed answer is compared with those that an author lists."""

import re
import unicodedata

from gravelight.core.matching import unaccented

_DASHES = "\\-\u2010-\u2014\N{MINUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}"
_NEGATIVE = re.compile(rf"(?:^[{_DASHES}] |(?<![\w{_DASHES}])[{_DASHES}])(?=[$£€]?[.,]?\d)")
_SIGN = "\N{MINUS SIGN}"


def gist(answer: str) -> str:
    """Return it without case, accents, punctuation, spaces or a leading article.

    A number keeps its minus sign, but a dash between two numbers is only punctuation.
    """
    words = answer.casefold().split()
    if len(words) > 1 and unicodedata.normalize("NFKC", words[0]) in ("a", "an", "the"):
        del words[0]
    kept = _SIGN.join(map(unaccented, _NEGATIVE.split(" ".join(words))))
    return kept or "".join(words).replace("\ufe0f", "")  # a sign by itself is an answer too


def in_plain_letters(gist: str) -> str:
    """Return it as any keyboard can type it: "ł" is "l", and "æ" is "ae". Other scripts stay."""
    if gist.isascii():
        return gist
    from anyascii import anyascii

    return "".join(
        anyascii(each).lower() if "LATIN" in unicodedata.name(each, "") else each for each in gist
    )
