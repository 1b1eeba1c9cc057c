"""The save format."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from unicodedata import is_normalized

from pydantic import ValidationError

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.events import Check, Event
from gravelight.core.safe_text import printable
from gravelight.engine.edits import Fingerprints
from gravelight.storage import library
from gravelight.storage.case import Case
from gravelight.storage.disk import write_atomically
from gravelight.storage.folders import as_typed
from gravelight.storage.library_entries import find_by_id
from gravelight.storage.plain_data import as_toml, dump, restore
from gravelight.storage.settings import SettingsFile
from gravelight.storage.stored_text import cleaned
from gravelight.story.adventure import Adventure
from gravelight.story.sources.paths import is_file
from gravelight.story.sources.source import Source

FORMAT = 1
SUFFIX = ".save.toml"


class SaveRefused(GravelightError):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path}: cannot load this save: {why}")
        self.why = printable(why)


@dataclass(frozen=True)
class Label:
    """What a list of saves shows, and how the adventure is found again. It may be edited."""

    name: str  # empty for an autosave
    saved_at: str
    adventure: str
    title: str
    scene: str
    party: tuple[str, ...]
    over: bool
    paths: tuple[str, ...] = ()  # none for a bundled adventure
    kept_by: str = ""  # "undo", "going back" or "backup", for a named save that was not asked for


@dataclass(frozen=True)
class PlayerNote:
    """A note of the player's own."""

    text: str
    where: str = ""  # the scene and the clock, when it was written


@dataclass(frozen=True)
class Marks:
    """What the player has put in the casebook. A candidate's id is such as "who/orme"."""

    crossed_out: tuple[str, ...] = ()
    pins: dict[str, tuple[str, ...]] = field(default_factory=dict)  # clues, by candidate
    notes: dict[str, str] = field(default_factory=dict)  # by candidate, or by "clue:ID"
    announced: tuple[str, ...] | None = None  # the questions told of, once the casebook has been


@dataclass(frozen=True)
class Progress:
    id: str
    turn: int
    log: str
    log_size: int
    answers: tuple[str, ...]
    state: dict[str, Any]
    fingerprints: Fingerprints = field(default_factory=Fingerprints)
    checkpoint: dict[str, Any] | None = None  # the last story prompt, unless `state` is at it
    page: tuple[Event, ...] = ()
    page_new_from: int = 0
    last_check: Check | None = None
    case: Case | None = None
    hinted: dict[str, int] = field(default_factory=dict)
    notes: tuple[PlayerNote, ...] = ()
    marks: Marks | None = None


@dataclass(frozen=True)
class SaveFile:
    path: Path
    label: Label
    progress: Progress

    @classmethod
    def read(cls, path: Path) -> "SaveFile":
        try:
            source = Source.read(path)
        except FileRefused as refused:
            raise _damaged(refused) if path.is_file() else refused from None
        if "format" in source.data:
            source.require_format("save", FORMAT)
        data = source.data
        if "game" not in data or data.get("checksum") != _checksum(data["game"]):
            message = "this save is damaged, or is not a save: it does not match its checksum"
            raise FileRefused([source.fault(("checksum",), message, code="damaged-file")])
        game = data["game"] if is_normalized("NFC", source.text) else cleaned(data["game"])
        if isinstance(label := data.get("label"), dict) and "saved_at" in label:
            label["saved_at"] = str(label["saved_at"])  # it may have been typed without quotes
        try:
            return cls(path, restore(label, Label), restore(game, Progress))
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "label"
            message = f"this save is damaged: '{where}' is missing or wrong"
            raise FileRefused([source.fault(("label",), message, code="damaged-file")]) from None

    @property
    def case(self) -> Case:
        return self.progress.case or Case(self.progress.id)

    def write(self) -> None:
        states = {"state": self.progress.state, "checkpoint": self.progress.checkpoint}
        game = dump(replace(self.progress, state={}, checkpoint=None), Progress)
        game |= {key: state for key, state in states.items() if state}  # plain data already
        data = {"format": FORMAT, "checksum": _checksum(game), "label": dump(self.label, Label)}
        write_atomically(self.path, as_toml({**data, "game": game}).encode())

    def find_adventure(self, given: Adventure | None = None) -> Adventure:
        """Load its adventure: from where it was, or else by its id from the library."""
        adventure = given or library.load_adventure(self._adventure_path())
        if adventure.header.id != (wanted := self.label.adventure):
            if given or not (moved := self._in_the_library()):
                why = f"it is for '{wanted}', and {adventure.path} is another adventure"
                raise self.refusal(why)
            return library.load_adventure(moved)
        return adventure

    def _adventure_path(self) -> Path:
        label = self.label
        places = [self.path.parent / each for each in label.paths]
        if found := next(filter(is_file, places), None) or self._in_the_library():
            return found
        last_seen = f" (it was at {label.paths[-1]})" if label.paths else ""
        raise self.refusal(
            f"its adventure, {label.title}, cannot be found{last_seen}.\n"
            "If it has moved, add its folder to the library (f there, or /folders), or name it:\n"
            f"  gravelight play ADVENTURE --load {as_typed(self.path)}"
        )

    def _in_the_library(self) -> Path | None:
        bundled, folders = library.built_in(self.label.adventure), tuple[str, ...]()
        if self.label.paths or not bundled:
            with suppress(GravelightError):
                folders = SettingsFile(self.path.parent).read().folders
        return find_by_id(self.label.adventure, folders) or bundled

    def refusal(self, why: str) -> SaveRefused:
        return SaveRefused(self.path, why)


@lru_cache(maxsize=8)
def paths_to(adventure: Adventure, save: Path) -> tuple[str, ...]:
    """Return the adventure's path from the save, for when both are moved; then in full."""
    if library.is_bundled(adventure):
        return ()
    whole = adventure.path.resolve()
    with suppress(ValueError):  # Windows has no way from one drive to another
        return Path(os.path.relpath(whole, save.resolve().parent)).as_posix(), whole.as_posix()
    return (whole.as_posix(),)


def _checksum(game: object) -> str:
    """Return the game's checksum. A file cut short can still be good TOML."""
    text = json.dumps(game, sort_keys=True, default=str, check_circular=False)
    return sha256(text.encode()).hexdigest()[:16]


def _damaged(refused: FileRefused) -> FileRefused:
    return FileRefused(
        replace(fault, message=f"this save is damaged: {fault.message}") for fault in refused.faults
    )
