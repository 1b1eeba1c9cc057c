"""Fetching wheels, with the user's own pip and so with its settings."""

import shutil
import sys
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from gravelight.browser.publishing.pins import PLATFORM, PYTHON, Pin, Progress
from gravelight.browser.publishing.programs import run, work_folder
from gravelight.core.errors import GravelightError
from gravelight.core.grammar import counted

FOR_THE_PAGE = ("--platform", PLATFORM, "--python-version", PYTHON)
_ADVICE = "Check the network, and the index and proxy in your pip settings."


def wheels(
    wanted: Collection[Pin], progress: Progress, options: Sequence[str] = ()
) -> list[ZipFile]:
    """Return a wheel for each pin, in order. `options` are for `pip download`."""
    found = {pin.name: pin.cached() for pin in wanted}
    if missing := [pin for pin in wanted if not found[pin.name]]:
        progress(f"Fetching {counted(len(missing), 'wheel') if missing[1:] else missing[0]}…")
        fetched = _download(missing, options)
        for pin in missing:
            found[pin.name] = pin.keep(next(filter(pin.matches, fetched), b""))
    return [ZipFile(BytesIO(content or b"")) for content in found.values()]


def _download(missing: Sequence[Pin], options: Sequence[str]) -> list[bytes]:
    with work_folder() as folder:
        command = [*_pip(), "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
        command += ["--only-binary", ":all:", "--dest", str(folder), *options]
        command += [f"{pin.name}=={pin.version}" for pin in missing]
        run(command, None, "pip cannot fetch the runtime", _ADVICE)
        return [path.read_bytes() for path in folder.iterdir()]


def _pip() -> list[str]:
    """Find a pip. An environment made by pipx or uv has none of its own."""
    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip"]  # -P: not from the current folder
    if (spec := find_spec("ensurepip")) and spec.origin:
        for wheel in Path(spec.origin).parent.glob("_bundled/pip-*.whl"):
            return [sys.executable, str(wheel / "pip")]
    if program := shutil.which("pip3") or shutil.which("pip"):
        return [program]
    raise GravelightError("publishing fetches its runtime with pip, and there is no pip here")
