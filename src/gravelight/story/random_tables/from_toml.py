"""Reads the tables of a TOML file: each is a list of rows, or has `dice` and `rows` or ranges."""

from typing import Any

from gravelight.core.errors import FileRefused
from gravelight.core.matching import suggestion
from gravelight.story.random_tables.drafts import Draft, DraftRow, is_a_range
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Source

_KEYS = ("dice", "rows")


def read_toml(text: str, blank: Draft) -> list[Draft]:
    """Raises FileRefused."""
    source = Source.parse(text, blank.file)
    if any(key in _KEYS or is_a_range(key) for key in source.data):  # the file is one table
        return [_draft(source, (), source.data, blank)]
    return [
        _draft(source, (name,), table, blank._replace(name=name, line=_line(source, (name,))))
        for name, table in source.data.items()
    ]


def _line(source: Source, path: KeyPath) -> int:
    return source.locate(path, at_key=True).line


def _draft(source: Source, path: KeyPath, table: Any, blank: Draft) -> Draft:
    if not isinstance(table, dict):
        return blank._replace(rows=_rows(source, path, table))
    rows: list[DraftRow] = []
    for key, value in table.items():
        if key == "rows":
            rows += _rows(source, (*path, key), value)
        elif key[:1].isdigit() or is_a_range(key):
            rows.append(_row(source, (*path, key), value)._replace(range=key.strip()))
        elif key != "dice":
            message = f"'{key}' is not a range, such as 1-3, or a key{suggestion(key, _KEYS)}"
            raise FileRefused(
                [source.fault((*path, key), message, at_key=True, code="unknown-key")]
            )
    return blank._replace(rows=rows, dice=str(table.get("dice", "")))


def _rows(source: Source, path: KeyPath, rows: Any) -> list[DraftRow]:
    if not isinstance(rows, list):
        message = f'\'{path[-1]}\' must be a list of rows, such as ["Rain", "Fog"]'
        raise FileRefused([source.fault(path, message, code="wrong-type")])
    return [_row(source, (*path, at), each) for at, each in enumerate(rows)]


def _row(source: Source, path: KeyPath, value: Any) -> DraftRow:
    if type(value) not in (str, int):
        raise FileRefused([source.fault(path, "a row is text, in quotes", code="wrong-type")])
    return DraftRow(_line(source, path), str(value))
