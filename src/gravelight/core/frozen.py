"""`dataclasses.replace`, five times as fast: a fight makes hundreds of such copies a round."""

import dataclasses
from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks each field's name and type
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(value, /, **changes):
        fields = value.__dict__ | changes
        if len(fields) != len(value.__dataclass_fields__):  # a cached property, or a wrong name
            return dataclasses.replace(value, **changes)
        twin = _new(type(value))
        _set(twin, "__dict__", fields)
        return twin
