"""Compiling the page's Python beforehand, which would otherwise be most of each start.

Bytecode belongs to one version of Python, so Pyodide itself makes it, under Deno.
"""

import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from gravelight.browser.publishing.deno import run_deno
from gravelight.browser.publishing.pins import Progress, cache_folder
from gravelight.browser.publishing.programs import work_folder
from gravelight.storage.disk import write_atomically

Files = Mapping[str, bytes]

_SCRIPTS = tuple(map(Path(__file__).with_name, ("compile.mjs", "compiler.py")))
_MOST_KEPT = 6000  # modules in the cache: some three pages' worth


def compiled(
    files: Files, form_of: Callable[[str], str], pyodide: Files, progress: Progress
) -> dict[str, bytes]:
    """Return the files, with each module in its form: see compiler.py. Raises GravelightError."""
    forms = {path: form_of(path) for path in files if path.endswith(".py")}
    orders = {path: f"{form} {path}".encode() for path, form in forms.items()}
    keys = {path: sha256(b"\0".join([orders[path], files[path]])).hexdigest() for path in forms}
    maker = sha256(b"".join([pyodide["pyodide-lock.json"], *map(Path.read_bytes, _SCRIPTS)]))
    cache = cache_folder() / f"bytecode-{maker.hexdigest()[:12]}.zip"
    known = _unzipped(cache)
    if new := {key: (orders[p], files[p]) for p, key in keys.items() if key not in known}:
        known |= _compile(new, pyodide, progress)
        wanted = set(keys.values())
        kept = sorted(known, key=wanted.__contains__)[-_MOST_KEPT:]
        write_atomically(cache, zipped({key: known[key] for key in kept}))
    others = {path: content for path, content in files.items() if path not in keys}
    return others | {p if forms[p] == "bare" else f"{p}c": known[key] for p, key in keys.items()}


def zipped(files: Files) -> bytes:
    """Return a zip with no compression and no dates."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return buffer.getvalue()


def _unzipped(path: Path) -> dict[str, bytes]:
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    return {}


def _compile(
    modules: Mapping[str, tuple[bytes, bytes]], pyodide: Files, progress: Progress
) -> dict[str, bytes]:
    progress("Compiling…")
    with work_folder() as folder:
        for name, content in pyodide.items():
            (folder / name).write_bytes(content)
        with ZipFile(folder / "sources.zip", "w") as sources:
            for key, (order, source) in modules.items():
                (entry := ZipInfo(key)).comment = order
                sources.writestr(entry, source)
        for script in _SCRIPTS:
            shutil.copy(script, folder)
        limits = [
            "--no-config",
            "--no-remote",
            "--no-prompt",
            "--allow-read=.",
            "--allow-write=.",
        ]
        run_deno(["run", *limits, "compile.mjs"], folder, progress, "Deno cannot compile")
        return _unzipped(folder / "compiled.zip")
