"""Deno, which runs JavaScript for an author who has no Node. It comes as a wheel."""

from pathlib import Path

from gravelight.browser.publishing.pins import DENO, Progress
from gravelight.browser.publishing.programs import run
from gravelight.browser.publishing.wheels import wheels


def run_deno(
    arguments: list[str], folder: Path, progress: Progress, failure: str, advice: str = ""
) -> None:
    """Run Deno in a work folder, as `run` does any program."""
    [wheel] = wheels([DENO], progress)
    name = next(each for each in wheel.namelist() if ".data/scripts/" in each)
    (program := Path(wheel.extract(name, folder))).chmod(0o700)
    settings = {
        "DENO_DIR": str(folder / "deno"),
        "DENO_NO_UPDATE_CHECK": "1",
        "DENO_TLS_CA_STORE": "system,mozilla",
    }
    run([program, *arguments], folder, failure, advice, **settings)
