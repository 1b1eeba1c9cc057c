"""Reads the values and items that an author types, on the command line or in the panel.

What cannot be read is returned as text, for `read_start` to refuse.
"""

import re
from collections.abc import Iterable

from gravelight.core.safe_text import printable
from gravelight.engine.starting_point import LEAD
from gravelight.story.adventure import Adventure
from gravelight.story.vocabulary import Value

_NUMBER = re.compile(r"-?\d{1,15}")
_GIFT = re.compile(r"(?:(?P<who>[^:]+):)?(?P<item>.*?)(?:[= ](?P<amount>[^= ]*\d))?", re.DOTALL)


def typed_value(text: str, kind: type) -> Value:
    word = text.strip().lower()
    if kind is bool and word in ("true", "false"):
        return word == "true"
    if kind is int and _NUMBER.fullmatch(word):
        return int(word)
    if kind is tuple:  # names with commas between them, bare or as a file has them
        names = (each.strip(" \"'") for each in printable(text).strip().strip("[]").split(","))
        return tuple(dict.fromkeys(" ".join(name.split()) for name in names if name))
    return printable(text)


def typed_items(adventure: Adventure, gifts: Iterable[str]) -> dict[str, dict[str, Value]]:
    """Read gifts such as "axe", "candle=3" and "ada:axe", as counts by carrier and item."""
    items: dict[str, dict[str, Value]] = {}
    for typed in map(str.strip, gifts):
        found = None if typed in adventure.items else _GIFT.fullmatch(typed)
        who, item, amount = found.groups("") if found else ("", typed, "")
        held = items.setdefault(who.strip() or LEAD, {})
        held[item.strip()] = typed_value(amount or "1", int)
    return items
