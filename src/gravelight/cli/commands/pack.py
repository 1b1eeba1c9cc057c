"""`gravelight pack`."""

from pathlib import Path

import click

from gravelight.cli.options import adventure_argument, examples, force_option, refuse_unless_forced


@click.command(epilog=examples("pack my-story", "pack my-story -o for-ann.zip --force"))
@adventure_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The zip to write. Default: the adventure's id, with .zip.",
)
@force_option
def pack(adventure: str, output: Path | None, force: bool) -> None:
    """Write ADVENTURE as one zip, for anyone with Gravelight to play."""
    from gravelight.authoring.packing import as_zip, files_to_pack, folder_name
    from gravelight.core.grammar import counted
    from gravelight.core.safe_text import printable
    from gravelight.storage.disk import write_atomically
    from gravelight.storage.folders import as_typed
    from gravelight.storage.library import load_adventure
    from gravelight.story.sources.zips import is_a_zip

    if output and not is_a_zip(output):
        raise click.BadParameter("a packed adventure's name must end in .zip", param_hint="-o")
    story = load_adventure(adventure)
    output = output or Path(f"{folder_name(story)}.zip")
    refuse_unless_forced(output, force)
    files = files_to_pack(story)
    write_atomically(output, as_zip(story, files, output))
    click.echo(printable(f"Wrote {output}: {counted(len(files), 'file')}."))
    click.echo(f"To play it: gravelight play {as_typed(output)}")
