"""Where a game begins, and with what, when an author tests from the middle of a story."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from gravelight.story.vocabulary import Value

LEAD = "lead"  # the carrier of the items that are given to no one by name


@dataclass(frozen=True)
class StartingPoint:
    """A flow's `[start]`, once checked. Saves hold these fields by name."""

    node: str
    vars: Mapping[str, Value] = field(default_factory=dict)
    items: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by carrier, then item
    handouts: tuple[str, ...] = ()
    visited: tuple[str, ...] = ()
    time: str = ""
    companions: tuple[str, ...] = ()
    recalls: tuple[str, ...] = ()

    @property
    def table(self) -> dict[str, Any]:
        """The keys that an author would write for it."""
        table = asdict(self)
        if self.items.keys() == {LEAD}:
            table["items"] = table["items"][LEAD]
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in table.items()
            if value
        }
