"""Frozen dataclasses to and from what TOML and JSON can hold."""

from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from gravelight.engine.state import State
from gravelight.engine.system import System

T = TypeVar("T")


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
