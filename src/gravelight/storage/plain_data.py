"""Frozen dataclasses to and from what TOML and JSON can hold."""

import json
import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from gravelight.core.events import Check, Event
from gravelight.engine.state import State
from gravelight.engine.system import System

T = TypeVar("T")
# With these separators JSON is TOML's inline form, and its encoder is far quicker than tomli-w.
_encode = json.JSONEncoder(ensure_ascii=False, separators=(", ", " = ")).encode
_WITH_CHECKS = (tuple[Event, ...], Check | None)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
# Each autosave dumps the last story prompt again, and most answers leave the world as it was.
_recent_worlds: deque[tuple[object, Any]] = deque(maxlen=3)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object, kind: Any) -> Any:
    """Return it as plain data. TOML has no null, so a field that can be None defaults to it."""
    data = _adapter(kind).dump_python(value, mode="json", exclude_none=True)
    return _change_checks(data, kind, _with_column)


def restore(data: object, kind: type[T]) -> T:
    data = _change_checks(data, kind, _with_reading)
    return cast(T, _adapter(cast(Any, kind)).validate_python(data))


def public_fields(event: Event) -> dict[str, Any]:
    """Return an event as `run --json` prints it: without what only tutors and the page use."""

    def shown(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, value in pairs:
            if name == "reading" and isinstance(event, Check):
                found |= {"column": event.column, "column_reason": event.column_reason}
            elif name not in ("topic", "dice_at", "beat", "role", "round"):
                found[name] = value
        return found

    return asdict(event, dict_factory=shown)


def _change_checks(data: Any, kind: Any, change: Callable[[dict[str, Any]], object]) -> Any:
    """Apply `change` to each check in the data of a `kind`. Damage is left for validation."""
    if kind == tuple[Event, ...] and isinstance(data, list):
        return [_change_checks(each, Check | None, change) for each in data]
    if kind == Check | None and isinstance(data, dict):
        return change(data) if data.get("type") == "check" else data
    if is_dataclass(kind) and isinstance(data, dict):
        held = (each for each in fields(kind) if each.name in data and each.type in _WITH_CHECKS)
        return data | {e.name: _change_checks(data[e.name], e.type, change) for e in held}
    return data


def _with_column(check: dict[str, Any]) -> dict[str, Any]:
    """Add `column` and `column_reason`, which is how logs and saves hold a `reading`."""
    if reading := check.get("reading"):
        return check | {"column": reading["index"], "column_reason": reading["reason"]}
    return check | {"column_reason": ""}


def _with_reading(check: dict[str, Any]) -> dict[str, Any]:
    """Add the `reading`, which older logs and saves lack."""
    if check.get("column") is None:
        return check
    reading = {"axis": "column", "index": check["column"], "reason": check.get("column_reason", "")}
    return {"reading": reading} | check


def dump_state(state: State, system: System) -> dict[str, Any]:
    """Return the state as plain data, which may be shared and must not be changed."""
    world = next((data for each, data in _recent_worlds if each is state.world), None)
    if world is None:
        world = dump(state.world, system.world_type)
    _recent_worlds.appendleft((state.world, world))
    return {**dump(replace(state, world=None), State), "world": world}


def restore_state(data: dict[str, Any], system: System) -> State:
    return replace(restore(data, State), world=restore(data["world"], system.world_type))


def as_toml(data: Mapping[str, Any]) -> str:
    """Write TOML quickly, for autosaves: whatever lies deep goes inline, in one call."""
    lines: list[str] = []
    _add_lines(lines, data, ())
    return "".join(lines).replace("\x7f", "\\u007f")  # JSON leaves DEL unescaped


def _add_lines(lines: list[str], table: Mapping[str, Any], path: tuple[str, ...]) -> None:
    inner = {}
    for key, value in table.items():
        name = key if _BARE_KEY.fullmatch(key) else _encode(key)
        if isinstance(value, dict) and value and _has_a_header(*path, name):
            inner[name] = value
        else:
            lines.append(f"{name} = {_encode(value)}\n")
    for name, value in inner.items():
        lines.append(f"\n[{'.'.join((*path, name))}]\n")
        _add_lines(lines, value, (*path, name))


def _has_a_header(*path: str) -> bool:
    return len(path) < 3 or path[1:] == ("state", "variables")
