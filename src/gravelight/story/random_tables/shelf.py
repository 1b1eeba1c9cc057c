"""Gathers the tables of some files. A fault costs only its table, and those that roll on it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.matching import rationed_suggestions, suggestion
from gravelight.core.oracle.rolling import stand_in_for
from gravelight.core.oracle.state import LISTS
from gravelight.core.oracle.tables import Table, key_of, names_in
from gravelight.core.safe_text import printable
from gravelight.story.random_tables.building import build
from gravelight.story.random_tables.drafts import Draft, dice_in, refusal, without_dice
from gravelight.story.random_tables.from_csv import read_csv
from gravelight.story.random_tables.from_toml import read_toml
from gravelight.story.sources.providers import DISK
from gravelight.story.sources.source import read_text

LARGEST_FILE = 2**20  # they are read during play, which must not stall
MOST_FILES = 200
MOST_TEXT = 300_000  # characters in all the tables, which every save holds
DEEPEST_NESTING = 20  # tables within tables


def _read_markdown(text: str, blank: Draft) -> list[Draft]:
    from gravelight.story.random_tables.from_markdown import read_markdown  # slow to import

    return read_markdown(text, blank)


READERS: dict[str, Callable[[str, Draft], list[Draft]]] = {
    ".toml": read_toml,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".md": _read_markdown,
    ".markdown": _read_markdown,
}


@dataclass
class Shelf:
    """Tables that can be rolled on, and what is wrong with the rest. Keys are `key_of` names."""

    tables: dict[str, Table] = field(default_factory=dict)
    faults: list[tuple[str, Fault]] = field(default_factory=list)  # of a table, or a whole file

    def spoil(self, name: str, error: FileRefused) -> None:
        self.faults += [(key_of(name), fault) for fault in error.faults]


def drafts_in(text: str, file: str) -> list[Draft]:
    """Read a file's text in the way that its ending calls for. Raises FileRefused."""
    path = Path(file)
    title = path.stem.replace("_", " ")
    blank = Draft(file, 1, without_dice(title), [], dice_in(title))
    if not (drafts := READERS[path.suffix.lower()](text, blank)):
        raise refusal(file, 1, "there is no table or list in this file")
    return drafts


def read_files(paths: Iterable[Path], folder: Path, given: Mapping[str, Table]) -> Shelf:
    """Read files in a folder, whose tables may roll on, or take the place of, those `given`."""
    shelf = Shelf()
    drafts: list[Draft] = []
    for count, path in enumerate(paths, 1):
        file = printable(path.relative_to(folder).as_posix())  # a save or a flow may be shared
        try:
            drafts += drafts_in(_text_of(path, count), file)
        except FileRefused as error:
            faults = (replace(fault, file=file) for fault in error.faults)
            shelf.spoil(without_dice(path.stem), FileRefused(faults))
    return shelve(drafts, given, shelf)


def _text_of(path: Path, count: int) -> str:
    if count > MOST_FILES:
        raise refusal(str(path), 1, f"only the first {MOST_FILES} files are read", "too-large")
    if path.suffix.lower() not in READERS:
        raise refusal(
            str(path), 1, "tables are read from .toml, .csv and .md files; save it as one"
        )
    with suppress(OSError):  # which reading will report
        if DISK.size(path) > LARGEST_FILE:
            raise refusal(str(path), 1, "a file of tables can be at most 1 MB", "too-large")
    return read_text(path, composed=True)


def shelve(drafts: Iterable[Draft], given: Mapping[str, Table], shelf: Shelf) -> Shelf:
    """Check the drafts, each alone and then together, and put the sound ones on the shelf."""
    kept: dict[str, Draft] = {}
    room = MOST_TEXT
    for draft in drafts:
        try:
            if (first := kept.setdefault(key_of(draft.name), draft)) is not draft:
                message = f"there is already a table '{draft.name}', at {first.file}:{first.line}"
                raise refusal(draft.file, draft.line, message, "duplicate-id")
            table = build(draft)
            if (size := sum(len(row.text) for row in table.rows)) > room:
                message = f"'{table.name}' takes your tables past {MOST_TEXT:,} characters in all"
                raise refusal(draft.file, draft.line, message, "too-large")
            shelf.tables[key_of(draft.name)], room = table, room - size
        except FileRefused as error:
            shelf.spoil(draft.name, error)
    links = _Links(shelf, given, kept)
    with rationed_suggestions():
        for key in list(shelf.tables):
            links.check(key)
    return shelf


class _Links:
    """Takes off the shelf each table that leads to a missing one, or round in a circle."""

    def __init__(self, shelf: Shelf, given: Mapping[str, Table], drafts: Mapping[str, Draft]):
        self._shelf, self._given, self._drafts = shelf, given, drafts
        self._depths: dict[str, int] = {}  # of the tables that are known to be sound

    def check(self, key: str) -> None:
        draft = self._drafts[key]
        for row in draft.rows:
            for name in names_in(row.text):
                if key_of(name) != key and (cause := self._trouble(name, [key])):
                    return self._refuse(draft, row.line, cause)
        if all(key in map(key_of, names_in(row.text)) for row in draft.rows):
            self._refuse(draft, draft.line, "every row rolls on the table again, without end")
        return None

    def _refuse(self, draft: Draft, line: int, cause: str) -> None:
        error = refusal(draft.file, line, f"in '{draft.name}', {cause}", "broken-link")
        self._shelf.spoil(draft.name, error)
        del self._shelf.tables[key_of(draft.name)]

    def _table(self, key: str) -> Table | None:
        return self._shelf.tables.get(key) or self._given.get(key)

    def _trouble(self, name: str, trail: list[str]) -> str:
        """Say what is wrong with rolling on `name` from the last table of `trail`, if anything."""
        key = key_of(stand_in_for(key_of(name)) if key_of(name) in LISTS else name)
        if not (table := self._table(key)):
            if fault := dict(self._shelf.faults).get(key):
                return f"the table '{name}' has a fault, at {fault.file}:{fault.line}"
            names = (each.name for each in (*self._shelf.tables.values(), *self._given.values()))
            return f"there is no table '{name}'{suggestion(name, [*names, *LISTS])}"
        if key in trail:
            circle = (self._table(each) for each in (*trail[trail.index(key) :], key))
            return "the tables go round in a circle: " + " → ".join(e.name for e in circle if e)
        if len(trail) + self._depths.get(key, 1) > DEEPEST_NESTING:
            return f"the tables nest more than {DEEPEST_NESTING} deep"
        return "" if key in self._depths else self._trouble_within(table, [*trail, key])

    def _trouble_within(self, table: Table, trail: list[str]) -> str:
        key = trail[-1]
        inner = [e for row in table.rows for e in names_in(row.text) if key_of(e) != key]
        for name in inner:
            if cause := self._trouble(name, trail):
                return cause
        self._depths[key] = 1 + max((self._depths.get(key_of(e), 1) for e in inner), default=0)
        return ""
