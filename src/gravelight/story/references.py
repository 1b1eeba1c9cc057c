"""Records each use of a name while tables are validated.

A validator is not told its path. It knows the table and the key that it is reading, and the text
in its hand, so those are kept; `name_index` works out the span when one is asked for.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Mention(NamedTuple):
    """A name within a text, which is a value or a key."""

    section: str
    id: str  # as it was written, if there is no such thing
    text: str
    part: range | None = None  # of an expression or of prose; None if the text is only the name
    is_key: bool = False


class Reference(NamedTuple):
    mention: Mention
    entry: tuple[str, ...]  # a section and an id; nothing for the top keys of the main file
    table: dict[str, Any]  # the innermost that holds it
    key: str


class Recorder:
    """Keeps the references, and where validation has got to. Outside an entry it keeps nothing."""

    def __init__(self) -> None:
        self.references: list[Reference] = []
        self.entry: tuple[str, ...] | None = None
        self.table: dict[str, Any] = {}
        self.keys: Mapping[str, str] = {}  # by the name of the model's field: "if" for if_
        self.field = ""

    def add(self, mention: Mention) -> None:
        if self.entry is not None:
            key = self.keys.get(self.field, "")
            self.references.append(Reference(mention, self.entry, self.table, key))
