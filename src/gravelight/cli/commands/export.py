"""`gravelight export`."""

import sys
from pathlib import Path

import click

from gravelight.cli.options import adventure_argument, examples, force_option, refuse_unless_forced


@click.command(epilog=examples("export my-story -o my-story.twee"))
@adventure_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The file to write. Default: standard output.",
)
@force_option
def export(adventure: str, output: Path | None, force: bool) -> None:
    """Write ADVENTURE as Twee 3, to see it in Twine's map."""
    from gravelight.authoring.twee.exporting import as_twee, left_out
    from gravelight.core.grammar import listed
    from gravelight.storage.disk import write_atomically
    from gravelight.storage.library import load_adventure

    story = load_adventure(adventure)
    if output is None:
        click.echo(as_twee(story), nl=False)
    else:
        refuse_unless_forced(output, force)  # it may be the story that was imported
        write_atomically(output, as_twee(story).encode())
        click.echo(f"Wrote {output}")
    # A script that reads both streams as one must still get nothing but Twee.
    if (parts := left_out(story)) and (output or sys.stderr.isatty()):
        click.echo(f"Twee holds scenes and links only. Left out: {listed(parts)}.", err=True)
