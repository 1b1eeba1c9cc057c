"""Where adventures and saves are kept."""

import os
import shlex
from pathlib import Path

from platformdirs import user_data_path

from gravelight.core.safe_text import printable

_PACKAGE = Path(__file__).resolve().parent.parent


def _checkout() -> Path | None:
    root = _PACKAGE.parent.parent
    return root if _PACKAGE.parent.name == "src" and (root / "pyproject.toml").is_file() else None


def adventures_folder() -> Path:
    return (_checkout() or _PACKAGE) / "adventures"


def saves_folder(chosen: Path | None = None) -> Path:
    if named := chosen or os.environ.get("GRAVELIGHT_SAVES"):
        written, expanded = Path(named), Path(os.path.expanduser(named))  # noqa: PTH111 (Path's can raise)
        # A folder that really is called "~" may hold someone's games.
        return written if os.path.lexists(written) and not os.path.lexists(expanded) else expanded
    return (_checkout() or user_data_path("gravelight", appauthor=False)) / "saves"


def as_typed(path: Path) -> str:
    """Quote a path for a command that the user is to copy."""
    name = printable(str(path))
    name = f"./{name}" if name.startswith("-") else name
    return f'"{name}"' if os.name == "nt" else shlex.quote(name)
