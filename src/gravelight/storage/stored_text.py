"""Text from a save or a log, which may be a stranger's, or older than how accents are now read."""

import json
import re
from typing import Any
from unicodedata import is_normalized, normalize

from gravelight.core.safe_text import UNSAFE, printable

_ESCAPED_CONTROL = re.compile(r"\\[bfru]")


def from_json(raw: bytes) -> Any:
    """Parse a line of JSON, with its text made safe. Return None if it is damaged."""
    try:
        text = raw.decode()
        is_clean = is_normalized("NFC", text) and not UNSAFE.search(text)
        data = json.loads(text)
        return data if is_clean and not _ESCAPED_CONTROL.search(text) else cleaned(data)
    except (ValueError, RecursionError):
        return None


def cleaned(value: Any) -> Any:
    match value:
        case str():
            return normalize("NFC", printable(value))
        case list():
            return list(map(cleaned, value))
        case dict():
            return {cleaned(key): cleaned(each) for key, each in value.items()}
    return value
