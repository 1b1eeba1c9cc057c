"""Saves with a name: which file each has, and how one is replaced or renamed."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.safe_text import printable, slug
from gravelight.play.autosaves import Autosaves
from gravelight.play.playthrough import Playthrough
from gravelight.storage.case import new_id
from gravelight.storage.disk import remove
from gravelight.storage.save_file import SUFFIX, SaveFile
from gravelight.storage.save_index import SaveEntry
from gravelight.story.sources.paths import is_file

ONE_SAVE = "one save, which is written after every answer"


class NamedSaves:
    def __init__(self, autosaves: Autosaves) -> None:
        self.folder, self._autosaves = autosaves.folder, autosaves

    def path_for(self, adventure: str, name: str) -> Path:
        """Return the file for this name, which holds no save of any other name."""
        name = _tidy(name)
        if not slug(name):
            raise GravelightError("a save's name needs a letter or a digit in it")
        mark = sha256(f"{adventure}\n{name}".encode()).hexdigest()[:8]
        short, marked = self._path(adventure, name), self._path(adventure, name, f"--{mark}")
        return marked if is_file(marked) or _holds_another(short, adventure, name) else short

    def _path(self, adventure: str, name: str, mark: str = "") -> Path:
        return self.folder / f"{slug(adventure)}--{slug(name)}{mark}{SUFFIX}"

    def existing(self, playthrough: Playthrough, name: str) -> Path | None:
        """Return the save that `save` would replace."""
        playthrough.case.refuse_if_ironman(ONE_SAVE)
        path = self.path_for(playthrough.game.adventure.header.id, name)
        return path if _read_before_replacing(path) else None

    def save(self, playthrough: Playthrough, name: str) -> Path:
        """Save the game, in place of any save of this adventure that has the name."""
        path = self.existing(playthrough, name)
        path = path or self.path_for(playthrough.game.adventure.header.id, name)
        self._autosaves.recent.put_first(path)
        self._write(playthrough, path, _tidy(name))
        return path

    def save_unasked(self, playthrough: Playthrough, name: str, kept_by: str) -> None:
        """Save the game in a new file, however many saves have the name."""
        path = self._path(playthrough.game.adventure.header.id, name, f"--{new_id()}")
        self._write(playthrough, path, name, kept_by)

    def _write(self, playthrough: Playthrough, path: Path, name: str, kept_by: str = "") -> None:
        self._autosaves.make_ours(playthrough)
        playthrough.save(path, self._autosaves.log(playthrough.id), name, kept_by)

    def back_up(self, path: Path) -> str:
        """Copy a save that is about to be replaced. Return the copy's name."""
        save = SaveFile.read(path)
        label = replace(save.label, name=f"{save.label.name} (backup)", kept_by="backup")
        copy = self._path(label.adventure, label.name, f"--{new_id()}")
        replace(save, path=copy, label=label).write()
        return label.name

    def rename(self, path: Path, name: str) -> None:
        """Rename a save. An autosave stays as it is, and a copy of it takes the name."""
        save = SaveFile.read(path)
        save.case.refuse_if_ironman(ONE_SAVE)
        renamed = self.path_for(save.label.adventure, name)
        if renamed != path and is_file(renamed):
            raise GravelightError(f"there is a save called “{_tidy(name)}” already")
        label = replace(save.label, name=_tidy(name), kept_by="")
        replace(save, path=renamed, label=label).write()
        if renamed != path and save.label.name:
            self._autosaves.recent.rename(path, renamed)
            remove(path)


def replacement_warning(path: Path) -> str:
    return f"There is a save of that name ({SaveEntry.read(path).summary})."


def _tidy(name: str) -> str:
    return " ".join(normalize("NFC", printable(name)).split())


def _holds_another(path: Path, adventure: str, name: str) -> bool:
    try:
        label = SaveFile.read(path).label if is_file(path) else None
    except FileRefused:
        return False  # it may be this very save, so the player is told that it is damaged
    return label is not None and (label.adventure, _tidy(label.name)) != (adventure, name)


def _read_before_replacing(path: Path) -> SaveFile | None:
    """Raise if it cannot be read as a save: it may be someone's only copy of something."""
    try:
        return SaveFile.read(path) if is_file(path) and path.stat().st_size else None
    except GravelightError as error:
        advice = "So nothing was saved over it; choose another name."
        raise GravelightError(f"{error}\n{advice}") from None


def save_as(playthrough: Playthrough, path: Path) -> None:
    """Save to a file of the caller's choosing, with its log beside it."""
    playthrough.case.refuse_if_ironman(ONE_SAVE)
    save_a_copy(playthrough, path)


def save_a_copy(playthrough: Playthrough, path: Path) -> None:
    _read_before_replacing(path)
    stem = path.name.removesuffix(SUFFIX)
    playthrough.copy().save(path, path.parent / f"{stem}.log.jsonl", stem)
