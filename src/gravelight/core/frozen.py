"""Immutable data that is quick to declare, make and copy: a fight makes hundreds a round."""

import dataclasses
from collections.abc import Callable, Iterable
from dataclasses import MISSING, FrozenInstanceError
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, dataclass_transform

__all__ = ["frozen", "replace"]

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(cls: type[T]) -> type[T]:
    """Declare a dataclass with slots that raises `FrozenInstanceError` on assignment.

    `dataclass(frozen=True, slots=True)` does the same, but is slower to import and to build.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` parses a signature to make one of
    kind = dataclasses.dataclass(slots=True, init=False, repr=False, eq=False)(cls)
    for name, method in _methods_of(kind).items():
        if name not in vars(kind):
            setattr(kind, name, method)
    return kind


def _methods_of(kind: Any) -> dict[str, Callable[..., object]]:
    """Make the methods that `dataclass` would, compiling only one of them."""
    fields = dataclasses.fields(kind)
    values = attrgetter(*[each.name for each in fields if each.compare] or ["__class__"])

    def equals(self: object, other: object) -> object:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def written(self: object) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    return {
        "__init__": _initialiser(kind),
        "__setattr__": _refuse,
        "__delattr__": _refuse,
        "__setstate__": _unpickle,
        "__eq__": equals,
        "__hash__": lambda self: hash(values(self)),
        "__repr__": written,
    }


def _refuse(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change '{name}' of a {type(self).__name__}")


def _unpickle(self: object, state: tuple[None, dict[str, object]]) -> None:
    for name, value in state[1].items():
        _set(self, name, value)


def _function(kind: Any, parameters: str, lines: Iterable[str]) -> Callable[..., Any]:
    """Compile a function, since a loop over the fields is slower. `set_NAME` fills that slot."""
    fields = {each.name: each for each in dataclasses.fields(kind)}
    scope = {f"set_{name}": getattr(kind, name).__set__ for name in fields}
    scope |= {"_fields": fields, "MISSING": MISSING}
    exec("\n    ".join([f"def function({parameters}):", *lines, "return None"]), scope)
    function: Callable[..., Any] = scope["function"]
    function.__qualname__ = kind.__qualname__  # for the error at a wrong argument
    return function


def _initialiser(kind: Any) -> Callable[..., None]:
    positional: list[str] = []
    by_name: list[str] = []
    lines = []
    for each in dataclasses.fields(kind):
        name, has_a_factory = each.name, each.default_factory is not MISSING
        is_optional = has_a_factory or each.default is not MISSING
        parameter = f"{name}=_fields['{name}'].default" if is_optional else name
        (by_name if each.kw_only else positional).append(parameter)
        if has_a_factory:
            lines.append(f"if {name} is MISSING: {name} = _fields['{name}'].default_factory()")
        lines.append(f"set_{name}(self, {name})")
    if hasattr(kind, "__post_init__"):
        lines.append("self.__post_init__()")
    parameters = ["self", *positional, *(["*", *by_name] if by_name else [])]
    return _function(kind, ", ".join(parameters), lines)


@cache
def _copier(kind: Any) -> Callable[[Any, Any], None] | None:
    """Return a function that fills one instance from another, if the class has slots."""
    if "__slots__" not in vars(kind):
        return None
    lines = (f"set_{each.name}(twin, value.{each.name})" for each in dataclasses.fields(kind))
    return _function(kind, "twin, value", lines)


if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks each field's name and type
else:

    def replace(value, /, **changes):
        """Return a changed copy, as `dataclasses.replace` does, in a fraction of the time."""
        twin = _new(type(value))
        if copy := _copier(type(value)):
            copy(twin, value)
            for name in changes:
                _set(twin, name, changes[name])
            return twin
        fields = value.__dict__ | changes
        if len(fields) != len(value.__dataclass_fields__):  # a cached property, or a wrong name
            return dataclasses.replace(value, **changes)
        _set(twin, "__dict__", fields)
        return twin
