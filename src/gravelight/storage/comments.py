"""Rewriting a file that the player may have edited, so that their comments survive."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from gravelight.storage.disk import write_atomically
from gravelight.story.sources.source import read_text

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.DOTALL
)
_HEADER, _LINES_OF_COMMENT = r"(^[ \t]*\[\[.*\n)", r"((?:^[ \t]*#.*\n)+?)"
_MOVED = "# The lines above belong above their header.\n"
_ABOVE_A_HEADER = re.compile(_LINES_OF_COMMENT + _HEADER, re.MULTILINE)
_BELOW_A_HEADER = re.compile(_HEADER + _LINES_OF_COMMENT + re.escape(_MOVED), re.MULTILINE)


def rewrite(path: Path, data: Mapping[str, Any]) -> None:
    """Write the data as TOML. A comment stays where it was, or goes to the end if that is gone."""
    old, new = read_text(path) if path.exists() else "", tomli_w.dumps(data)
    if comments := _comments(old):
        new = _edited(old + "\n", new) or new
        new += "".join(f"{each}\n" for each in (comments - _comments(new)).elements())
    write_atomically(path, new.encode())


def _edited(old: str, new: str) -> str | None:
    """Return the old text with the new one's values; None for a layout that tomlkit cannot edit."""
    import tomlkit  # slow to import and to run, and few files have comments

    with suppress(ValueError, tomlkit.exceptions.TOMLKitError):
        # tomlkit gives a comment above a header to the table before, so it goes below for now.
        document = tomlkit.parse(_ABOVE_A_HEADER.sub(rf"\2\1{_MOVED}", old))
        _update(document, tomlkit.parse(new))
        text = _BELOW_A_HEADER.sub(r"\2\1", document.as_string()).replace(_MOVED, "")
        return text.rstrip("\n") + "\n" if tomli.loads(text) == tomli.loads(new) else None
    return None


def _comments(text: str) -> Counter[str]:
    return Counter(each.rstrip() for each in _STRING_OR_COMMENT.findall(text) if each)


def _update(table: Any, wanted: Any) -> None:
    """Change only what differs, since tomlkit keeps the comments of all else."""
    for key in [key for key in table if key not in wanted]:
        del table[key]
    for key, value in wanted.items():
        old = table.get(key)
        if old == value:
            continue
        if isinstance(old, dict) and isinstance(value, dict) and type(old) is type(value):
            _update(old, value)
        elif _are_tables(old) and _are_tables(value) and type(old) is type(value):
            _update_each(old, value)
        else:
            table[key] = value


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(e, dict) for e in value)


def _update_each(tables: Any, wanted: Any) -> None:
    """Match them by id, so that a comment on one character does not pass to the next."""
    ids = [each.get("id") for each in wanted]
    for index in reversed(range(len(tables))):
        if tables[index].get("id") not in (*ids, None):
            del tables[index]
    while len(tables) > len(wanted):
        del tables[len(tables) - 1]
    for index, each in enumerate(wanted):
        if index < len(tables):
            _update(tables[index], each)
        else:
            tables.append(each)
