"""What several commands share."""

from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gravelight.cli import completing
from gravelight.core.dice import LARGEST_SEED
from gravelight.core.errors import GravelightError

if TYPE_CHECKING:
    from gravelight.play.saves import Saves

SEED = click.IntRange(-LARGEST_SEED, LARGEST_SEED)
OPENED = "gravelight.saves"  # where the context keeps the saves that a command has opened

adventure_argument = click.argument("adventure", shell_complete=completing.adventures)
saves_option = click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where saves are kept. Default: $GRAVELIGHT_SAVES, or the usual folder.",
)
force_option = click.option("--force", is_flag=True, help="Replace FILE if it exists.")
plain_option = click.option(
    "--plain", is_flag=True, help="Go line by line on standard input and output."
)


def open_saves(chosen: Path | None) -> "Saves":
    """Open the saves folder. `--saves` may come before the command's name or after it."""
    from gravelight.play.saves import Saves
    from gravelight.storage.folders import saves_folder

    context = click.get_current_context()
    saves = context.meta[OPENED] = Saves(saves_folder(chosen or context.find_root().obj))
    return saves


def refuse_unless_forced(output: Path, force: bool) -> None:
    """Raise GravelightError if the file exists, and `--force` was not given."""
    if lexists(output) and not force:
        raise GravelightError(f"{output} already exists; add --force to replace it")


def examples(*commands: str) -> str:
    """Return the foot of a command's help. Click does not rewrap what follows a backspace."""
    return "\n".join(["\b", "Examples:", *(f"  gravelight {each}".rstrip() for each in commands)])


def _installed(context: click.Context, parameter: click.Parameter, name: str) -> str:
    from gravelight.engine.registry import find_system

    try:
        find_system(name)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return name


system_option = click.option(
    "--system",
    default="chill",
    show_default=True,
    callback=_installed,
    shell_complete=completing.systems,
    help="The rule system.",
)
