"""`gravelight export`."""

from pathlib import Path

import click

from gravelight.core.errors import GravelightError


@click.command()
@click.argument("adventure")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The file to write. Default: standard output.",
)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(adventure: str, output: Path | None, force: bool) -> None:
    """Write ADVENTURE as Twee 3, to see it in Twine's map."""
    from os.path import lexists

    from gravelight.authoring.twee.exporting import as_twee
    from gravelight.storage.disk import write_atomically
    from gravelight.storage.library import load_adventure

    twee = as_twee(load_adventure(adventure))
    if output is None:
        click.echo(twee, nl=False)
        return
    # It may be the very story that the adventure was imported from.
    if lexists(output) and not force:
        raise GravelightError(f"{output} already exists; add --force to replace it")
    write_atomically(output, twee.encode())
    click.echo(f"Wrote {output}")
