"""`make wheel`: builds the wheel, installs it in a clean environment, and tries it there.

With an argument, such as git+file:///path/to/gravelight, it installs that instead.
"""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet")
SHOW_THE_LIBRARY = """
import asyncio
from gravelight.storage.folders import saves_folder
from gravelight.play.saves import Saves
from gravelight.tui.app import GravelightApp
from gravelight.tui.capture import screen_at_rest

async def show():
    async with GravelightApp(Saves(saves_folder())).run_test() as pilot:
        print(await screen_at_rest(pilot))

asyncio.run(show())
"""


def install(folder, source):
    """Returns the folder of its programs."""
    if source is None:
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        [source] = folder.glob("*.whl")
    venv.create(folder / "env", symlinks=True)
    python, pins = folder / "env/bin/python", ROOT / "constraints.txt"
    subprocess.run([*PIP, "--python", python, "install", "-c", pins, source], check=True)
    return python.parent


def check(programs, home):
    ours = ("GRAVELIGHT_", "PYTHON", "XDG_")
    variables = {key: value for key, value in os.environ.items() if not key.startswith(ours)}

    def run(program, *arguments, typed=""):
        command, env = [programs / program, *arguments], {**variables, "HOME": str(home)}
        done = subprocess.run(
            command, input=typed, capture_output=True, text=True, cwd=home, env=env, timeout=120
        )
        assert (done.returncode, done.stderr) == (0, ""), (arguments, done.stdout, done.stderr)
        return done.stdout

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["version"] in run("gravelight", "--version")

    adventures = [path.parent.name for path in ROOT.glob("adventures/*/adventure.toml")]
    for id in adventures:
        run("gravelight", "play", id, "--plain", "--seed", "1", typed="1\n")
    data = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    saves = list(home.parent.rglob("*.save.toml"))
    assert [path.parent for path in saves] == [home / data / "gravelight/saves"] * len(adventures)
    assert "Saved to" in run("gravelight", "play", "--load", "autosave", "--plain", typed="/save\n")
    assert "Continue" in run("python", "-c", SHOW_THE_LIBRARY)

    for system in project["entry-points"]["gravelight.systems"]:
        run("gravelight", "new", system, "--system", system)
        assert "1 passed" in run("gravelight", "test", system)
    return len(adventures)


def publish(programs, home):
    """Publish with an empty cache and no Node. The page must be the same as the checkout's."""
    variables = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    (path := home / "bin").mkdir()
    (path / "pip").symlink_to(Path(sys.executable).with_name("pip"))
    variables |= {"PATH": str(path), "GRAVELIGHT_CACHE": str(home / "cache")}
    if shutil.which("npm"):  # Deno does not read the settings that npm has for a whole machine
        registry = subprocess.check_output(["npm", "config", "get", "registry"], text=True)
        variables["NPM_CONFIG_REGISTRY"] = registry.strip()

    def page(python, **more):
        command = [python, "-m", "gravelight", "publish", "-o", "page.html"]
        done = subprocess.run(
            command, cwd=home, env=variables | more, capture_output=True, text=True
        )
        assert (done.returncode, "not compiled" in done.stderr) == (0, False), done.stderr
        return (home / "page.html").read_bytes()

    assert page(programs / "python") == page(sys.executable, PYTHONPATH=str(ROOT / "src"))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        (home := Path(name).resolve() / "home").mkdir()
        programs = install(home.parent, next(iter(sys.argv[1:]), None))
        played = check(programs, home)
        publish(programs, home)
    print(f"Installed, played {played} adventures, saved in the user's data folder, and published.")
