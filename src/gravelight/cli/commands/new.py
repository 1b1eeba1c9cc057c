"""`gravelight new`."""

from pathlib import Path

import click

from gravelight.cli.options import examples, system_option
from gravelight.core.safe_text import printable

_NEXT = {
    "play {}": "play it",
    "play {} --watch": "see each change as you save it",
    "check {} --deep": "look for faults",
    "test {}": "replay its flow",
    "graph {}": "see where each choice leads",
}


@click.command(epilog=examples("new my-story"))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@system_option
def new(folder: Path, system: str) -> None:
    """Start an adventure in DIR: a small one that plays, with a test and editor set-up."""
    from gravelight.authoring.starter import create
    from gravelight.storage.folders import as_typed

    for path in create(folder, system):
        click.echo(printable(f"Wrote {path}"))
    commands = {each.format(as_typed(folder)): why for each, why in _NEXT.items()}
    width = max(map(len, commands))
    click.echo("\nOpen adventure.toml in an editor, and try:")
    for command, why in commands.items():
        click.echo(f"  gravelight {command:{width}}  # {why}")
