"""Finding adventures: the bundled ones by id, any other by its path."""

from pathlib import Path

from gravelight.core.errors import GravelightError
from gravelight.core.names import printable, suggestion
from gravelight.engine.registry import vocabulary_of
from gravelight.storage.folders import adventures_folder
from gravelight.story.adventure import Adventure
from gravelight.story.loader import MAIN_FILE, load

TEACHING_ADVENTURE = "warwick-house"


def bundled() -> dict[str, Path]:
    """A bundled adventure's folder is named after its id. The one that teaches comes first."""
    paths = adventures_folder().glob(f"*/{MAIN_FILE}")
    in_order = sorted(paths, key=lambda path: (path.parent.name != TEACHING_ADVENTURE, path))
    return {path.parent.name: path for path in in_order}


def locate(adventure: str | Path, beside: Path = Path()) -> Path:
    path = beside / str(adventure).replace("\\", "/")
    try:
        if path.is_file() or (path / MAIN_FILE).is_file():
            return path
        is_a_folder = path.is_dir()
    except (OSError, ValueError):
        is_a_folder = False
    if found := bundled().get(str(adventure)):
        return found
    name = printable(str(adventure))
    if is_a_folder:
        raise GravelightError(f"the folder '{name}' holds no {MAIN_FILE}")
    raise GravelightError(f"there is no adventure '{name}'{suggestion(name, bundled())}")


def load_adventure(adventure: str | Path) -> Adventure:
    """From a file, a folder or a bundled id."""
    return load(locate(adventure), vocabulary_of)


_last_loaded: list[tuple[Adventure, object]] = []


def load_again(path: Path) -> Adventure:
    """A suite of flows shares one adventure, which is read anew only if its files have changed."""
    main = path / MAIN_FILE if path.is_dir() else path
    for adventure, files in _last_loaded:
        if adventure.path == main and files == _files_of(adventure):
            return adventure
    adventure = load_adventure(main)
    _last_loaded[:] = [(adventure, _files_of(adventure))]
    return adventure


def _files_of(adventure: Adventure) -> object:
    patterns = (each.replace("\\", "/") for each in adventure.header.include)
    included = (path for each in patterns for path in adventure.path.parent.glob(each))
    return {path: path.read_bytes() for path in (adventure.path, *included) if path.is_file()}


def is_bundled(adventure: Adventure) -> bool:
    path = bundled().get(adventure.header.id)
    return path is not None and path.resolve() == adventure.path.resolve()
