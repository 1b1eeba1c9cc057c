"""Classes listed by name, so that a command imports only the ones that it uses."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import TypeVar

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """A mapping whose values may be given as "module:Name", and are imported when looked up.

    It merges its `parts`, the later over the earlier, and imports nothing to do so.
    """

    def __init__(self, *parts: Mapping[str, T | str]) -> None:
        self._entries: dict[str, T | str] = {}
        for part in parts:
            self._entries.update(part._entries if isinstance(part, Registry) else part)

    def __getitem__(self, key: str) -> T:
        entry = self._entries[key]
        if not isinstance(entry, str):
            return entry
        found: T = resolve_name(entry)
        self._entries[key] = found
        return found

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
