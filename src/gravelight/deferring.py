"""Imports that wait until they are used, so that a command loads only the rules that it needs."""

import builtins
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar

T = TypeVar("T")


@contextmanager
def on_first_use() -> Iterator[None]:
    """Puts off the `from ... import ...` lines in its block, at the top of a module.

    Each name stands in for its object until it is called, indexed or has an attribute read. So it
    cannot yet be a base class, part of an annotation, iterated over or passed to `isinstance`.
    """
    importer, usual = sys._getframe(2).f_globals, builtins.__import__

    def put_off(
        module: str, scope: Any = None, local: Any = None, names: Sequence[str] = (), level: int = 0
    ) -> Any:
        if scope is not importer or not names:
            return usual(module, scope, local, names, level)
        return SimpleNamespace(**{name: _StandIn(module, name, importer) for name in names})

    builtins.__import__ = put_off  # type: ignore[assignment]
    try:
        yield
    finally:
        builtins.__import__ = usual


class _StandIn:
    __slots__ = ("__found", "__importer", "__module", "__name")

    def __init__(self, module: str, name: str, importer: dict[str, Any]) -> None:
        self.__module, self.__name, self.__importer = module, name, importer
        self.__found: Any = None

    def _fetch(self) -> Any:
        if self.__found is None:
            self.__found = getattr(__import__(self.__module, fromlist=[self.__name]), self.__name)
            # From now on the importer has the thing itself, and pays nothing more.
            names = [name for name, value in self.__importer.items() if value is self]
            self.__importer.update(dict.fromkeys(names, self.__found))
        return self.__found

    def __getattr__(self, name: str) -> Any:
        return getattr(self._fetch(), name)

    def __getitem__(self, key: object) -> Any:
        return self._fetch()[key]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._fetch()(*arguments, **keywords)


class Deferred(Mapping[str, T]):
    """Mappings merged, the later over the earlier. A value is imported when it is looked up."""

    def __init__(self, *parts: Mapping[str, T]) -> None:
        self._entries: dict[str, Any] = {}
        for part in parts:
            self._entries |= part._entries if isinstance(part, Deferred) else part

    def __getitem__(self, key: str) -> T:
        entry = self._entries[key]
        found: T = entry._fetch() if type(entry) is _StandIn else entry
        return found

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
