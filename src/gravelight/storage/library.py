"""Finding adventures: the bundled ones by id, any other by its path."""

from collections import deque
from hashlib import file_digest
from pathlib import Path

from gravelight.core.errors import GravelightError
from gravelight.core.matching import loose, suggestion
from gravelight.core.safe_text import printable
from gravelight.engine.registry import find_system, free_adventures, free_file, vocabulary_of
from gravelight.storage.folders import adventures_folder
from gravelight.story.adventure import Adventure
from gravelight.story.loader import load
from gravelight.story.sources.paths import (
    MAIN_FILE,
    IncludeSearch,
    is_file,
    is_folder,
    main_file,
    named,
)
from gravelight.story.sources.zips import is_a_zip

TEACHING_ADVENTURE = "warwick-house"
NEW_CASE = (
    "S.A.V.E. has work for you: a fresh CHILL mystery, an evening long. "
    "If you do not know the rules yet, Terror in Warwick House teaches them."
)
SEALED_CASE = "CHILL, with a sealed case"
FREE_PLAY = "You write the story, an oracle surprises you, and the rules keep the books."


def bundled() -> dict[str, Path]:
    """Return the bundled adventures' main files, by id, which is also each folder's name."""
    paths = sorted(adventures_folder().glob(f"*/{MAIN_FILE}"), key=_place_in_the_library)
    return {path.parent.name: path for path in paths}


def built_in(id: str) -> Path | None:
    """Return the main file of a bundled adventure, or of a system's free game."""
    system = free_adventures().get(id)
    return free_file(system) if system else bundled().get(id)


def _place_in_the_library(path: Path) -> tuple[bool, str, Path]:
    """Return a sort key: the one that teaches comes first, and the rest go by rule system."""
    with path.open(encoding="utf-8") as lines:
        system = next((line for line in lines if line.startswith("system")), "")
    return path.parent.name != TEACHING_ADVENTURE, system, path


def locate(adventure: str | Path, beside: Path = Path()) -> Path:
    path = named(beside, str(adventure))
    if is_file(main_file(path)):
        return path
    if found := {loose(id): main for id, main in bundled().items()}.get(_as_an_id(adventure)):
        return found
    if found := built_in(str(adventure)):
        return found
    name = printable(str(adventure))
    if is_folder(path):
        raise GravelightError(f"the folder '{name}' holds no {MAIN_FILE}")
    raise GravelightError(f"there is no adventure '{name}'{suggestion(name, bundled())}")


def _as_an_id(adventure: str | Path) -> str:
    """Return the name as an id; empty for a path, which must not open a bundled adventure."""
    return "" if set(str(adventure)) & set("/\\.") else loose(str(adventure))


def load_adventure(adventure: str | Path) -> Adventure:
    """Load an adventure from a file, a folder, a zip or a bundled id.

    Raises `GravelightError`, which lists every fault with its file and line.

    >>> load_adventure("warwick-house").header.title
    'Terror in Warwick House'
    """
    return load(locate(adventure), vocabulary_of)


def free_adventure(system: str) -> Adventure:
    """Load the adventure in which a rule system is played with no script."""
    if path := free_file(system):
        return load_again(path)
    raise GravelightError(f"{find_system(system).title} has no free play")


_MOST_KEPT = 8  # enough for the bundled ones
_last_loaded: deque[tuple[Adventure, object]] = deque(maxlen=_MOST_KEPT)


def load_again(path: Path) -> Adventure:
    """Load an adventure, or reuse one loaded lately if its files have not changed."""
    main = main_file(path)
    for adventure, files in _last_loaded:
        if adventure.path == main and files == _files_of(adventure):
            return adventure
    adventure = load_adventure(main)
    _last_loaded.appendleft((adventure, _files_of(adventure)))
    return adventure


def _files_of(adventure: Adventure) -> object:
    search = IncludeSearch(adventure.path.parent)
    patterns = () if is_a_zip(adventure.path) else adventure.header.include
    try:
        included = (path for each in patterns for path in search.files(each))
        return {path: _digest(path) for path in (adventure.path, *included)}
    except (OSError, ValueError):
        return object()  # like no other


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha1").digest()


def is_bundled(adventure: Adventure) -> bool:
    path = built_in(adventure.header.id)
    return path is not None and path.resolve() == adventure.path.resolve()
