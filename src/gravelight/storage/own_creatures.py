"""Reads the player's own creatures, for a free game to take copies of."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.matching import suggestion
from gravelight.engine.improvised import context_with
from gravelight.engine.registry import system_named
from gravelight.storage.library import free_adventure
from gravelight.story.sources.providers import DISK
from gravelight.story.sources.source import Source
from gravelight.story.validation.tables import read_table

SECTION = "creatures"
_KEYS = ("format", "system", SECTION)


def read_own_creatures(folder: Path, system: str) -> dict[str, dict[str, Any]]:
    """Read the system's creatures from `creatures` in the player's folder. Raises FileRefused."""
    home = folder / SECTION
    names = (name for name in DISK.names_in(home) if name.lower().endswith(".toml"))
    paths = [home / name for name in names if not name.startswith(".")]
    return _read(system, tuple((path, _stamp(path)) for path in paths)) if paths else {}


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=1)  # the folder is looked at for every line, and seldom changes
def _read(system: str, files: tuple[tuple[Path, object], ...]) -> dict[str, dict[str, Any]]:
    homes: dict[str, Source] = {}
    for source in (Source.read(path, authored=True) for path, _ in files):
        for id in _ids_in(source, system):
            if first := homes.get(id):
                message = f"the creature '{id}' is in {first.name} too"
                raise _refusal(source, (SECTION, id), message, "duplicate-id")
            homes[id] = source
    tables = {id: source.data[SECTION][id] for id, source in homes.items()}
    context = context_with(free_adventure(system), {SECTION: tables})
    faults: list[Fault] = []
    for id, source in homes.items():
        try:
            read_table(context.vocabulary.tables[SECTION], source, context, SECTION, id)
        except FileRefused as refused:
            faults += refused.faults
    if faults:
        raise FileRefused(faults)
    return {SECTION: tables}


def _ids_in(source: Source, system: str) -> list[str]:
    """List a file's creatures, or none if it is for another system."""
    if not isinstance(name := source.data.get("system"), str):
        message = f'a file of creatures names its rules at the top: system = "{system}"'
        raise _refusal(source, ("system",), message, "missing-key")
    try:
        if system_named(name) != system:
            return []
    except ValueError as error:
        raise _refusal(source, ("system",), str(error), "unknown-name") from None
    for key in source.data.keys() - _KEYS:
        message = f"a file of creatures has no key '{key}'{suggestion(key, _KEYS)}"
        raise _refusal(source, (key,), message, "unknown-key")
    if not isinstance(tables := source.data.get(SECTION, {}), dict):
        message = "each creature goes under a header of its own, such as [creatures.hound]"
        raise _refusal(source, (SECTION,), message, "wrong-type")
    return list(tables)


def _refusal(source: Source, path: tuple[str, ...], message: str, code: str) -> FileRefused:
    return FileRefused([source.fault(path, message, at_key=True, code=code)])
