"""Answers the words and syntax of ink, Twine and ChoiceScript with our way of saying the same."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from gravelight.core.matching import loose

# *goto, <<goto and (goto:, whose word can be looked up as a key is.
_COMMAND = re.compile(r"(?:\*|<</?)([\w-]+)|\(([\w-]+):")


class Translation(NamedTuple):
    advice: str
    ours: str = ""  # the key that was meant


@cache
def _table() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def translations() -> dict[str, Translation]:
    """Return the answer to each of their keys, by its loose form."""
    return {
        loose(word): Translation(entry["advice"], entry.get("ours", ""))
        for entry in _table()["keys"]
        for word in entry["theirs"]
    }


def translate_key(key: str) -> Translation | None:
    return translations().get(loose(key))


@cache
def _patterns(*, in_text: bool) -> list[tuple[re.Pattern[str], str]]:
    entries = (each for each in _table()["syntax"] if each.get("in_text") or not in_text)
    return [(re.compile(each["pattern"], re.MULTILINE), each["advice"]) for each in entries]


def translate_line(line: str) -> str:
    """Explain a line that is not TOML, or return nothing if it is no language that is known."""
    line = line.strip()
    for pattern, advice in _patterns(in_text=False):
        if pattern.match(line):
            return advice
    if command := _COMMAND.match(line):
        known = translate_key(command[1] or command[2])
        return known.advice if known else "each line here is a [header] or key = value"
    return ""


def found_in_text(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each piece of a text that looks like their syntax, with what to write instead."""
    for pattern, advice in _patterns(in_text=True):
        yield from ((found, advice) for found in pattern.finditer(text))
