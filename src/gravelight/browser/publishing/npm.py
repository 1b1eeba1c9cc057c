"""Fetching the files of npm packages: with the user's own npm, or else with Deno."""

import shutil
import tarfile
from collections.abc import Mapping
from pathlib import Path

from gravelight.browser.publishing.deno import run_deno
from gravelight.browser.publishing.pins import Pin, Progress
from gravelight.browser.publishing.programs import run, work_folder

_ADVICE = "Check the network, and the registry and proxy in your npm settings."
# With no network, npm's own pauses between tries would add up to over a minute.
_SHORT_PAUSES = ("--fetch-retry-mintimeout=500", "--fetch-retry-maxtimeout=2000")


def package(name: str, files: Mapping[str, Pin], progress: Progress) -> dict[str, bytes]:
    """Return a package's pinned files, by their paths within it."""
    cached = {path: content for path, pin in files.items() if (content := pin.cached())}
    if len(cached) == len(files):
        return cached
    [version] = {pin.version for pin in files.values()}
    progress(f"Fetching {name} {version}…")
    with work_folder() as folder:
        if npm := shutil.which("npm"):
            fetched = _with_npm(npm, name, version, folder)
        else:
            fetched = _with_deno(name, version, folder, progress)
    return {path: pin.keep(fetched.get(path, b"")) for path, pin in files.items()}


def _with_npm(npm: str, name: str, version: str, folder: Path) -> dict[str, bytes]:
    command = [npm, "pack", "--ignore-scripts", "--loglevel=error", *_SHORT_PAUSES]
    run([*command, f"{name}@{version}"], folder, f"npm cannot fetch {name}", _ADVICE)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        files = ((each.name, archive.extractfile(each)) for each in archive)
        return {path.partition("/")[2]: file.read() for path, file in files if file}


def _with_deno(name: str, version: str, folder: Path, progress: Progress) -> dict[str, bytes]:
    arguments = ["cache", "--quiet", "--no-config", "--no-lock", "--node-modules-dir=auto"]
    failure = f"Deno cannot fetch {name}"
    run_deno([*arguments, f"npm:{name}@{version}"], folder, progress, failure, _ADVICE)
    root = (folder / "node_modules" / name).resolve()
    files = filter(Path.is_file, root.rglob("*"))
    return {each.relative_to(root).as_posix(): each.read_bytes() for each in files}
