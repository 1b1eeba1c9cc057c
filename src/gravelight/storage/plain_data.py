"""Frozen dataclasses to and from what TOML and JSON can hold."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from gravelight.engine.state import State
from gravelight.engine.system import System

T = TypeVar("T")
# With these separators JSON is TOML's inline form, and its encoder is far quicker than tomli-w.
_encode = json.JSONEncoder(ensure_ascii=False, separators=(", ", " = ")).encode
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object, kind: Any) -> Any:
    """TOML has no null, so a field that can be None must default to it."""
    return _adapter(kind).dump_python(value, mode="json", exclude_none=True)


def restore(data: object, kind: type[T]) -> T:
    return cast(T, _adapter(cast(Any, kind)).validate_python(data))


def dump_state(state: State, system: System) -> dict[str, Any]:
    world = dump(state.world, system.world_type)
    return {**dump(replace(state, world=None), State), "world": world}


def restore_state(data: dict[str, Any], system: System) -> State:
    return replace(restore(data, State), world=restore(data["world"], system.world_type))


def as_toml(data: Mapping[str, Any]) -> str:
    """For what is written after every answer. A list of tables has a line for each."""
    return "".join(_lines(data, ())).replace("\x7f", "\\u007f")  # JSON leaves DEL unescaped


def _lines(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    named = {key if _BARE_KEY.fullmatch(key) else _encode(key): table[key] for key in table}
    inner = {name: value for name, value in named.items() if isinstance(value, dict) and value}
    for name, value in named.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from (f"{name} = [\n", *(f"    {_encode(each)},\n" for each in value), "]\n")
        elif name not in inner:
            yield f"{name} = {_encode(value)}\n"
    for name, value in inner.items():
        yield f"\n[{'.'.join((*path, name))}]\n"
        yield from _lines(value, (*path, name))
