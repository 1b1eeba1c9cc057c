"""What the library lists: the bundled adventures, and those in the player's own folders."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import expanduser
from pathlib import Path

from gravelight.core.errors import GravelightError
from gravelight.core.safe_text import printable
from gravelight.engine.registry import find_system
from gravelight.storage import library
from gravelight.storage.endings import Found
from gravelight.story.sources.includes import open_adventure
from gravelight.story.sources.paths import is_a_main_file, is_file, main_file, may_be_of_a_story
from gravelight.story.sources.providers import DISK
from gravelight.story.sources.source import Source, read_text
from gravelight.story.sources.zips import is_a_zip, may_hold_an_adventure

_FIRST_TABLE = re.compile(r"^\[", re.MULTILINE)
_ADVENTURES_OWN_KEY = re.compile(r"^[ \t]*(start|title)[ \t]*=", re.MULTILINE)
_MOST_FAULTS = 5


@dataclass(frozen=True)
class LibraryEntry:
    """Until it has been examined, only its title and summary are known."""

    path: Path
    title: str
    summary: str = ""
    is_examined: bool = False
    fault: str = ""
    id: str = ""
    system: str = ""
    content_notes: tuple[str, ...] = ()
    particulars: str = ""
    endings: tuple[str, ...] = ()  # the ids of their nodes

    def examined(self) -> "LibraryEntry":
        """Return the entry filled in from the whole adventure, which takes a while to read."""
        if self.is_examined:
            return self
        try:
            adventure = library.load_again(self.path)
        except GravelightError as error:
            return replace(self, is_examined=True, fault=str(error))
        header, (fewest, most) = adventure.header, adventure.party_size
        party = f"Party of {fewest}" + (f" to {most}" if most > fewest else "")
        credits = (party, header.author, f"Version {header.version}" if header.version else "")
        return LibraryEntry(
            self.path,
            header.title,
            header.summary,
            is_examined=True,
            id=header.id,
            system=find_system(header.system).title,
            content_notes=tuple(header.content_notes),
            particulars=" · ".join(filter(None, credits)),
            endings=tuple(id for id, node in adventure.nodes.items() if node.ending),
        )

    def about(self, found: Found) -> list[str]:
        """Return the summary, which may be empty, and then the facts; or what is wrong."""
        if self.fault:
            faults = self.fault.splitlines()
            if more := len(faults[_MOST_FAULTS:]):
                faults[_MOST_FAULTS:] = [f"And {more} more, which 'gravelight check' lists."]
            return ["This cannot be opened.", *faults]
        names = [name for id, name in found.get(self.id, {}).items() if id in self.endings]
        tally = f"Endings found: {len(names)} of {len(self.endings)}"
        endings = " · ".join((tally, *names)) if self.endings else ""
        notes = f"Content: {', '.join(self.content_notes)}" if self.content_notes else ""
        return [self.summary, *filter(None, (notes, endings, self.particulars))]


def examined_entries(folders: Iterable[str]) -> Iterator[LibraryEntry]:
    return (entry.examined() for entry in quick_entries(folders))


def quick_entries(folders: Iterable[str]) -> list[LibraryEntry]:
    """List the adventures, parsing only the top of each main file."""
    entries = {path.resolve(): _quick_entry(path) for path in library.bundled().values()}
    for folder in map(_expanded, folders):
        try:
            for path in _adventures_in(folder):
                entries.setdefault(path.resolve(), _quick_entry(path))
        except (OSError, ValueError) as error:
            fault = _unreadable(folder, error)
            entries[folder] = LibraryEntry(
                folder, printable(folder.name), is_examined=True, fault=fault
            )
    return list(entries.values())


def find_by_id(id: str, folders: Iterable[str]) -> Path | None:
    """Return the first adventure in these folders that has the id."""
    for folder in map(_expanded, folders):
        with suppress(OSError, ValueError):
            for path in _adventures_in(folder):
                if _header_of(path).get("id") == id:
                    return path
    return None


def own_folder(typed: str) -> str:
    """Check a typed folder, and return it in full. One dragged into a terminal has quotes."""
    folder = _expanded(typed.strip().strip("'\""))
    try:
        _adventures_in(folder)
    except (OSError, ValueError) as error:
        raise GravelightError(_unreadable(folder, error)) from None
    return str(folder.resolve())


def _expanded(folder: str) -> Path:
    return Path(expanduser(folder))  # noqa: PTH111 (Path's can raise)


def _unreadable(folder: Path, error: Exception) -> str:
    why = getattr(error, "strerror", None) or error
    return printable(f"cannot read the folder {folder}: {why}")


def _adventures_in(folder: Path) -> list[Path]:
    """Return the folder's own adventure, or else those in it, as folders, zips or single files."""
    paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    if main_file(folder) in paths:
        return [main_file(folder)]
    return [each for each in map(main_file, paths) if _is_an_adventure(each)]


def _is_an_adventure(path: Path) -> bool:
    if is_a_main_file(path):
        return is_file(path)
    if is_a_zip(path):
        return may_be_of_a_story(path) and may_hold_an_adventure(path)
    is_toml = path.suffix.lower() == ".toml" and may_be_of_a_story(path)
    return is_toml and bool(_ADVENTURES_OWN_KEY.search(_top_of(path)))


def _top_of(path: Path) -> str:
    with suppress(GravelightError):
        text = read_text(*open_adventure(path, DISK), composed=True)
        return _FIRST_TABLE.split(text, maxsplit=1)[0]
    return ""


def _header_of(path: Path) -> dict[str, object]:
    with suppress(GravelightError):  # examining it will say what is wrong, if anything is
        return Source.parse(_top_of(path), path.name, authored=True).data
    return {}


def _quick_entry(path: Path) -> LibraryEntry:
    name, top = printable(path.parent.name if is_a_main_file(path) else path.stem), _header_of(path)
    title, summary = (" ".join(str(top.get(key, "")).split()) for key in ("title", "summary"))
    return LibraryEntry(path, title or name, summary)
