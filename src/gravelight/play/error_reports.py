"""What comes of an error in Gravelight itself: the game is kept, and a report is written."""

import platform
import sys
from contextlib import suppress
from importlib.metadata import version
from itertools import count
from pathlib import Path
from traceback import format_exception, format_exception_only

from gravelight.core.error_context import blamed
from gravelight.core.errors import GravelightError
from gravelight.core.safe_text import printable
from gravelight.play.flows.reproducing import write_the_way_to
from gravelight.play.flows.runner import SUFFIX
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.disk import WriteError, spare_folder, write_atomically

_LONGEST_CAUSE = 200
_HOW_TO_SEE_IT = """\
To see it again: gravelight run {flow}
If it came while drawing, add --save here.save.toml, and then play --load that.
"""


def report(error: BaseException, saves: Saves, stage: object = None, *, leaving: bool) -> str:
    """Save the game and write a report. Return what to tell the player."""
    stage = blamed(error) or stage
    lines = [_cause(error)]
    if isinstance(stage, Playthrough) and stage.autosaves:
        lines.append(_keep(stage, saves, leaving))
    try:
        try:
            files = _write(error, stage, saves.folder)
        except (OSError, WriteError):
            files = _write(error, stage, spare_folder())
    except (OSError, WriteError) as refusal:
        return "\n".join([*lines, f"No report of it could be written: {refusal}"])
    return "\n".join([*lines, "To report it, please send:", *(f"  {each}" for each in files)])


def _cause(error: BaseException) -> str:
    if isinstance(error, GravelightError):
        return str(error)
    cause = " ".join(printable(format_exception_only(error)[0]).split())[:_LONGEST_CAUSE]
    return f"Gravelight has met an internal error ({cause})."


def _keep(playthrough: Playthrough, saves: Saves, leaving: bool) -> str:
    try:
        saves.autosave(playthrough)
    except Exception:  # perhaps the very same error
        kept = "Your game is kept as it was last saved."
    else:
        undone = "" if playthrough.broken_by is None else ", as it was before that answer"
        kept = f"Your game is saved{undone}."
    latest = saves.autosaves.latest
    return f"{kept} {saves.autosaves.how_to_go_on(latest)}" if leaving and latest else kept


def _write(error: BaseException, stage: object, folder: Path) -> list[Path]:
    stems = (f"error-{number}" for number in count(1))
    stem = next(each for each in stems if not any(folder.glob(f"{each}.*")))
    account, flow = folder / f"{stem}.txt", folder / f"{stem}{SUFFIX}"
    with suppress(Exception):  # the traceback is worth having without it
        write_the_way_to(stage, flow)
    parts = [
        f"Gravelight {version('gravelight')}, Python {platform.python_version()}, {sys.platform}",
        f"Arguments: {' '.join(sys.argv[1:])}",
        _HOW_TO_SEE_IT.format(flow=flow.name) if flow.exists() else "",
        "".join(format_exception(error)),
    ]
    write_atomically(account, "\n".join(parts).encode(errors="backslashreplace"))
    return [account, *sorted(set(folder.glob(f"{stem}.*")) - {account})]
