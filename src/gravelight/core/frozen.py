"""Frozen dataclasses that are quick to make, read and copy: a fight makes hundreds a round."""

import dataclasses
from dataclasses import MISSING
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["frozen", "replace"]

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(cls: type[T]) -> type[T]:
    """`dataclass(frozen=True)`, whose `__init__` sets all fields at once and not one by one.
    It is for plain records: no `__post_init__`, and no fields that are keyword-only."""
    made: Any = dataclasses.dataclass(frozen=True, init=False)(cls)
    scope: dict[str, Any] = {"_set": _set, "_MISSING": MISSING}
    parameters, entries = [], []
    for each in dataclasses.fields(made):
        name = parameter = value = each.name
        if each.default is not MISSING:
            scope[f"_{name}"], parameter = each.default, f"{name}=_{name}"
            if name in vars(cls):
                delattr(cls, name)  # Python is slower to read a field that its class also has
        elif each.default_factory is not MISSING:
            scope[f"_{name}"], parameter = each.default_factory, f"{name}=_MISSING"
            value = f"_{name}() if {name} is _MISSING else {name}"
        parameters.append(parameter)
        entries.append(f"{name!r}: {value}")
    body = f"_set(self, '__dict__', {{{', '.join(entries)}}})"
    exec(f"def __init__(self, {', '.join(parameters)}): {body}", scope)
    made.__init__ = scope["__init__"]
    return cls


if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks each field's name and type
else:

    def replace(value, /, **changes):
        fields = value.__dict__ | changes
        if len(fields) != len(value.__dataclass_fields__):  # a cached property, or a wrong name
            return dataclasses.replace(value, **changes)
        twin = _new(type(value))
        _set(twin, "__dict__", fields)
        return twin
