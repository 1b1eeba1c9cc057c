"""`make windows`: installs Gravelight in Windows's own Python, under Wine, and tests it there.

It needs wine, micromamba and x86_64-w64-mingw32-gcc. Any arguments go to pytest, in place of the
usual tests. All that it makes is kept in the user's cache folder, for the next run.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parent.parent
HOME = user_cache_path("gravelight") / "wine"
CHECKOUT = HOME / "prefix/drive_c/my games/gravelight"  # with a space, as many a user's has
VERSION = "3.11"  # the oldest that Gravelight takes; the pip of later ones stops Wine 8
VENV_PYTHON = r".venv\Scripts\python.exe"
TESTS = ["adventures", "tests/storage", "tests/story/test_providers.py", "tests/cli/test_pack.py"]
# pip goes by this system's markers when it downloads, and the build backend asks for `editables`.
ALSO_NEEDED = ["colorama", "editables", "tzdata"]
# pydantic-core asks Windows for random bytes by a name that Wine 8 lacks.
RANDOM_BYTES = """
unsigned char SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) {
    return SystemFunction036(buffer, size);
}
"""


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wine(*command, typed=""):
    ours = ("GRAVELIGHT_", "PIP_", "PYTHON")
    env = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    env |= {"WINEPREFIX": str(HOME / "prefix"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    # Wine's handles for a terminal or a file are not ones that Python can use; pipes are.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    folder = CHECKOUT if CHECKOUT.is_dir() else HOME
    with subprocess.Popen(["wine", *command], env=env, cwd=folder, **pipes) as process:
        process.stdin.write(typed.encode())
        process.stdin.close()
        while printed := process.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    if process.returncode:
        sys.exit(process.returncode)


def make_windows():
    """Return its Python."""
    python, shim = HOME / "python", HOME / "python/bcryptprimitives.dll"
    if not shim.exists():
        HOME.mkdir(parents=True, exist_ok=True)
        wine("wineboot", "--init")
        wine("winecfg", "-v", "win10")
        create = ("micromamba", "create", "--quiet", "--yes", "--platform", "win-64")
        run(*create, "--prefix", python, "--channel", "conda-forge", f"python={VERSION}")
        compiler = ("x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-")
        run(*compiler, "-o", shim, "-ladvapi32", input=RANDOM_BYTES, text=True)
    return python / "python.exe"


def check_out():
    """Copy the project as Git for Windows checks it out: with Windows's line ends."""
    for old in CHECKOUT.glob("*"):
        if old.is_dir() and old.name != ".venv":
            shutil.rmtree(old)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            content = (ROOT / name).read_bytes()
            is_converted = b"\0" not in content and b"\r" not in content
            (CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
            (CHECKOUT / name).write_bytes(
                content.replace(b"\n", b"\r\n" if is_converted else b"\n")
            )


def install(python):
    """Follow the README, with wheels that this system's pip has fetched."""
    stamp, wheels = CHECKOUT / ".venv/installed.txt", HOME / "wheels"
    settings = (ROOT / "pyproject.toml").read_text()
    wanted = settings + (ROOT / "constraints.txt").read_text()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    project = tomllib.loads(settings)
    names = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    names += [*project["project"]["optional-dependencies"]["dev"], *ALSO_NEEDED]
    windows = ("--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:")
    download = (sys.executable, "-m", "pip", "--disable-pip-version-check", "download", "-qq")
    run(*download, *windows, "-d", wheels, "-c", ROOT / "constraints.txt", *names)
    wine(python, "-m", "venv", ".venv")
    offline = ("-q", "--no-index", "--find-links", f"Z:{wheels}")
    wine(VENV_PYTHON, "-m", "pip", "install", *offline, "-c", "constraints.txt", "-e", ".[dev]")
    stamp.write_text(wanted)


if __name__ == "__main__":
    needed = ("wine", "micromamba", "x86_64-w64-mingw32-gcc")
    if missing := [each for each in needed if not shutil.which(each)]:
        sys.exit(f"Install these first: {', '.join(missing)}")
    python = make_windows()
    check_out()
    install(python)
    wine(VENV_PYTHON, "-m", "gravelight", "play", "warwick-house", "--plain", typed="1\n")
    wine(VENV_PYTHON, "-m", "pytest", "-q", "-rs", *(sys.argv[1:] or TESTS))
