"""`gravelight flow`."""

from pathlib import Path

import click

from gravelight.cli import completing
from gravelight.cli.options import examples, open_saves, saves_option


@click.command(epilog=examples("flow autosave -o bug.flow.toml"))
@click.argument("save", shell_complete=completing.saves)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="NAME.flow.toml",
    help="The flow to write. Its transcript goes beside it.",
)
@saves_option
def flow(save: str, output: Path, saves: Path | None) -> None:
    """Write the game in SAVE (a file, or a save's name) as a flow."""
    from gravelight.play.flows.writer import write_game
    from gravelight.play.playthrough import Playthrough

    write_game(Playthrough.load(open_saves(saves).find(save)), output)
    click.echo(f"Wrote {output}")
