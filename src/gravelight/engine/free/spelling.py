"""Splits text into words without their accents, which a player may have no keys for."""

from gravelight.core import matching
from gravelight.engine.attempts import wording


def words_of(text: str) -> list[str]:
    return [matching.unaccented(each) for each in matching.words_of(text)]


def stems(text: str) -> frozenset[str]:
    return wording.stems(text if text.isascii() else " ".join(words_of(text)))
