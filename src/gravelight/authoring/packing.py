"""Packs an adventure's own files into one zip."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gravelight.core.errors import GravelightError
from gravelight.core.safe_text import printable, slug
from gravelight.engine.registry import vocabulary_of
from gravelight.story.adventure import Adventure
from gravelight.story.loader import load
from gravelight.story.sources.includes import open_adventure
from gravelight.story.sources.limits import LARGEST_FILE
from gravelight.story.sources.paths import MAIN_FILE, IncludeSearch, is_inside
from gravelight.story.sources.providers import DISK
from gravelight.story.sources.source import read_bytes, refusing_unreadable
from gravelight.story.sources.zips import Zip

_NOTICE = re.compile(r"(readme|licen[cs]e|copying|credits)(\.md|\.txt)?", re.IGNORECASE)
_ORDINARY_FILE = 0o100644 << 16
_UNIX = 3


def files_to_pack(adventure: Adventure) -> dict[str, bytes]:
    """Return the story's files, and the notices in its folder, by their names in the zip."""
    main, provider = open_adventure(adventure.path, DISK)
    folder = main.parent
    search = IncludeSearch(folder, provider)
    paths = [path for pattern in adventure.header.include for path in search.files(pattern)]
    if main.name.lower() == MAIN_FILE:  # a single file's folder is not the story's own
        notices = (folder / name for name in provider.names_in(folder) if _NOTICE.fullmatch(name))
        paths += (each for each in notices if provider.is_file(each))
    # A file that links give two names is read once.
    distinct = {provider.real(each): each for each in paths if is_inside(each, folder, provider)}
    distinct.pop(provider.real(main), None)
    names = {main: MAIN_FILE} | {
        each: each.relative_to(folder).as_posix() for each in sorted(distinct.values())
    }
    files = {}
    for path, name in names.items():
        if name in files or "\\" in name or printable(name) != name:
            raise GravelightError(printable(f"{path} cannot have this name in a zip; rename it"))
        with refusing_unreadable(path):
            files[name] = read_bytes(path, provider)
    return files


def as_zip(adventure: Adventure, files: dict[str, bytes], path: Path) -> bytes:
    """Return the zip that is to be written at `path`. Raises GravelightError if it would not open.

    It holds no dates, so the same files always make the same zip.
    """
    folder, packed = folder_name(adventure), BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(f"{folder}/{name}")
            entry.create_system, entry.external_attr = _UNIX, _ORDINARY_FILE
            archive.writestr(entry, content, ZIP_DEFLATED)
    if len(raw := packed.getvalue()) > LARGEST_FILE:
        raise GravelightError(f"the zip would be larger than {LARGEST_FILE // 2**20} MB")
    with refusing_unreadable(path):
        provider = Zip(path, raw)
    load(path / folder / MAIN_FILE, vocabulary_of, provider)
    return raw


def folder_name(adventure: Adventure) -> str:
    return slug(adventure.header.id)
