"""Running the programs that fetch and compile the runtime."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gravelight.browser.publishing.pins import cache_folder
from gravelight.core.errors import GravelightError

_LONGEST_RUN = 1800  # seconds
_LINES_OF_COMPLAINT = 6


@contextmanager
def work_folder() -> Iterator[Path]:
    """Yield an empty folder. It is in the cache, as /tmp may not let a program run from it."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache_folder()) as name:
            yield Path(name).resolve()
    except OSError as error:
        why = f"cannot use the cache at {cache_folder()}: {error.strerror}"
        raise GravelightError(f"{why}\nGRAVELIGHT_CACHE can name another folder.") from None


def run(
    command: Sequence[str | Path],
    folder: Path | None,
    failure: str,
    advice: str = "",
    **variables: str,
) -> None:
    """Run a program in a folder. If it fails, raise GravelightError with its last words."""
    try:
        subprocess.run(
            command,
            cwd=folder,
            env=variables | dict(os.environ) | {"NO_COLOR": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_LONGEST_RUN,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        told = error.stderr if isinstance(error, subprocess.CalledProcessError) else str(error)
        told = re.sub(r"//[^/\s]*@", "//", told)  # an address may hold a password
        lines = [f"  {each}" for each in told.splitlines() if each.strip()][-_LINES_OF_COMPLAINT:]
        raise GravelightError("\n".join([f"{failure}:", *lines, advice]).strip()) from None
