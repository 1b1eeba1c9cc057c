"""Adds a rule system's attempts to its vocabulary, so that authors can answer them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gravelight.story.expansion.answers import SECTION
from gravelight.story.validation.attempts import AttemptKind, AttemptNames, AtWill
from gravelight.story.vocabulary import Vocabulary

__all__ = ["AttemptKind", "with_attempts"]


def with_attempts(
    own: Vocabulary, kinds: Mapping[str, AttemptKind], people: Sequence[str] = ("characters",)
) -> Vocabulary:
    """Add the attempts, by id. `people` are the kinds of name that `present` takes.

    The system's `routines` must hold each attempt's steps under "try:ID".
    """
    return replace(
        own,
        names={**own.names, "attempts": AttemptNames(kinds, people)},
        tables={**own.tables, SECTION: AtWill},
    )
