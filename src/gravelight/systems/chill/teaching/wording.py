"""The words in data/teaching.toml, read when they are first wanted."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import tomli

from gravelight.core.views import Lesson
from gravelight.systems.chill.catalog import data_text


@cache
def _words() -> Mapping[str, Any]:
    return tomli.loads(data_text("teaching.toml"))


def gloss(table: str, name: str) -> str:
    """From the first pattern in that table which fits the whole name; empty if none does."""
    for pattern, words in _words()[table].items():
        if found := re.fullmatch(pattern, name):
            return found.expand(words)
    return ""


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(
        Lesson(id, each["title"], each["brief"], tuple(each["more"]))
        for id, each in _words()["lessons"].items()
    )
