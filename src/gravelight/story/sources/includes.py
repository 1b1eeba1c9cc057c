"""Opens an adventure's files: the main one, and those that it includes."""

from pathlib import Path

from gravelight.core.errors import Fault, FileRefused
from gravelight.story.sources.encodings import NotText
from gravelight.story.sources.limits import (
    LARGEST_FILE,
    MOST_FAULTS,
    MOST_FILES,
    MOST_MARKS,
    TOO_MANY_MARKS,
    marks_in,
)
from gravelight.story.sources.paths import (
    IncludeSearch,
    is_a_main_file,
    is_inside,
    main_file,
)
from gravelight.story.sources.providers import Provider
from gravelight.story.sources.source import Source, read_bytes, refusing_unreadable
from gravelight.story.sources.zips import Zip, is_a_zip


def open_adventure(path: Path, provider: Provider) -> tuple[Path, Provider]:
    """Return the main file and its provider. In a zip, it is the one nearest the top."""
    if not is_a_zip(path):
        _refuse_a_link_out(path, provider)
        return path, provider
    with refusing_unreadable(path):
        archive = Zip(path, read_bytes(path, provider))
        return main_file(archive.adventure_folder(), archive), archive


def _refuse_a_link_out(path: Path, provider: Provider) -> None:
    """Refuse an adventure.toml that leads out. A link by another name is the player's own."""
    with refusing_unreadable(path):
        if is_a_main_file(path) and not is_inside(path, path.parent, provider):
            raise NotText("this is a link to a file outside the adventure's folder")


def read_included(path: Path, main: Source, provider: Provider) -> list[Source]:
    """Read all or none: with a file missing, every name in it would be reported too."""
    paths, faults = _find(path, main, provider)
    if len(paths) > MOST_FILES:
        raise FileRefused([main.too_large(("include",), f"this names over {MOST_FILES:,} files")])
    size = len(main.text) + sum(map(provider.size, paths))
    if size > LARGEST_FILE:
        message = f"these files come to more than {LARGEST_FILE // 2**20} MB"
        raise FileRefused([main.too_large(("include",), message)])
    sources, may_be_too_many = [], bool(paths) and size > MOST_MARKS
    marks = marks_in(main.text) if may_be_too_many else 0
    for each in paths:
        try:
            sources.append(Source.read(each, provider, authored=True))
            marks += marks_in(sources[-1].text) if may_be_too_many else 0
        except FileRefused as refused:
            faults += refused.faults
        if marks > MOST_MARKS:
            faults.append(main.too_large(("include",), TOO_MANY_MARKS))
        if marks > MOST_MARKS or len(faults) > MOST_FAULTS:
            break
    if faults:
        raise FileRefused(faults)
    return sources


def _find(path: Path, main: Source, provider: Provider) -> tuple[list[Path], list[Fault]]:
    written = main.data.get("include", [])
    search, found, faults = IncludeSearch(path.parent, provider), dict[Path, Path](), []
    for index, pattern in enumerate(written if type(written) is list else [written]):
        try:
            found |= {provider.real(each): each for each in search.files(pattern)}
        except ValueError as error:
            at = ("include", index)
            faults.append(main.fault(at, f"{error}{main.slash_hint(at)}", code="bad-include"))
    found.pop(provider.real(path), None)
    return sorted(found.values(), key=Path.as_posix), faults
