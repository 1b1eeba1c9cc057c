"""Immutable data that is quick to make, read and copy: a fight makes hundreds of copies a round."""

import dataclasses
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["frozen", "replace"]

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that mypy keeps frozen. Python's own guard makes one far slower to build."""
    # `dataclass` would compile each method anew, and parse a signature to make a docstring of.
    cls.__doc__ = cls.__doc__ or cls.__name__
    kind = dataclasses.dataclass(slots=True, repr=False, eq=False)(cls)
    for name, method in _methods_of(kind).items():
        if name not in vars(kind):
            setattr(kind, name, method)
    return kind


def _methods_of(kind: Any) -> dict[str, Callable[..., object]]:
    """As `dataclass` writes them. Saves hold hashes of some values' `repr`."""
    fields = dataclasses.fields(kind)
    values = attrgetter(*[each.name for each in fields if each.compare] or ["__class__"])

    def equals(self: object, other: object) -> object:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def written(self: object) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    return {"__eq__": equals, "__hash__": lambda self: hash(values(self)), "__repr__": written}


@cache
def _copier(kind: Any) -> Callable[[Any], Any] | None:
    """For a dataclass with slots, unless it is guarded. Written out, as a loop is slower."""
    if "__slots__" not in vars(kind) or kind.__dataclass_params__.frozen:
        return None
    lines = "".join(f"twin.{each.name} = value.{each.name}; " for each in dataclasses.fields(kind))
    scope = {"new": _new, "kind": kind}
    exec(f"def copy(value): twin = new(kind); {lines}return twin", scope)
    copy: Callable[[Any], Any] = scope["copy"]
    return copy


if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks each field's name and type
else:

    def replace(value, /, **changes):
        """`dataclasses.replace`, five times as fast."""
        if copy := _copier(type(value)):
            twin = copy(value)
            for name in changes:
                setattr(twin, name, changes[name])
            return twin
        fields = value.__dict__ | changes
        if len(fields) != len(value.__dataclass_fields__):  # a cached property, or a wrong name
            return dataclasses.replace(value, **changes)
        twin = _new(type(value))
        _set(twin, "__dict__", fields)
        return twin
