"""`gravelight import`."""

from pathlib import Path

import click

from gravelight.cli.options import examples, system_option


@click.command(
    "import",
    epilog=examples(
        "import story.twee -o my-story", "import archive.html --story Cellar -o my-story"
    ),
)
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE...",
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder to write adventure.toml in. Nothing in it is overwritten.",
)
@click.option("--story", metavar="TITLE", help="Which story to take from a Twine archive.")
@click.option(
    "--format",
    type=click.Choice(["sugarcube", "harlowe", "chapbook", "snowman"], case_sensitive=False),
    metavar="NAME",
    help="The story format: sugarcube, harlowe, chapbook or snowman. "
    "Default: the one that the story names, or else a guess.",
)
@system_option
def import_(
    files: tuple[Path, ...], output: Path, story: str | None, format: str | None, system: str
) -> None:
    """Turn a Twine story (Twee files, or Twine 2's HTML) into an adventure."""
    from gravelight.authoring.twee.importing import import_story
    from gravelight.authoring.twee.layout import MARK
    from gravelight.authoring.twee.reach import reach_of
    from gravelight.core.grammar import counted
    from gravelight.core.safe_text import printable
    from gravelight.story.sources.paths import MAIN_FILE

    imported = import_story(files, output, system, story, format)
    notes = imported.all_notes
    for note in notes:
        click.echo(printable(str(note)))
    click.echo(imported.format)
    nodes = counted(len(imported.scenes), "node")
    variables = counted(len(imported.variables), "variable")
    click.echo(f"Wrote {output / MAIN_FILE}: {nodes}, {variables}.")
    if notes:
        click.echo(f"{counted(len(notes), 'thing')} to look at: search the file for {MARK}.")
    else:
        click.echo("Nothing was left over.")
    for line in reach_of(imported.scenes).lines():
        click.echo(printable(line))
