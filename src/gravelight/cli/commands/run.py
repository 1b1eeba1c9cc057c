"""`gravelight run`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gravelight.cli.options import examples, saves_option
from gravelight.core.errors import GravelightError

if TYPE_CHECKING:
    from gravelight.play.flows.result import FlowRun


@click.command(
    epilog=examples("run win.flow.toml", "run win.flow.toml --json --save here.save.toml")
)
@click.argument("flow", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Save the game where the flow stops.",
)
@saves_option
def run(flow: Path, as_json: bool, save: Path | None, saves: Path | None) -> None:
    """Play FLOW and print its transcript. Nothing is autosaved."""
    from gravelight.play.flows.runner import run_flow
    from gravelight.play.named_saves import save_as

    played = run_flow(flow)
    click.echo(json.dumps(_summary(played)) + "\n" if as_json else played.transcript, nl=False)
    if played.faults:
        raise GravelightError("\n".join(played.faults))
    if save:
        save_as(played.playthrough, save)


def _summary(played: "FlowRun") -> dict[str, Any]:
    from gravelight.play.flows.party_data import as_data
    from gravelight.play.playthrough import Playthrough
    from gravelight.storage.plain_data import public_fields

    game = played.stage.game if isinstance(played.stage, Playthrough) else None
    prompt = played.prompt
    return {
        "node": game.node if game else None,
        "ending": game.ending if game else None,
        "vars": game.vars if game else {},
        "prompt": prompt.text if prompt else None,
        "options": [option.label for option in prompt.options] if prompt else [],
        "party": [{"id": each.id, **as_data(each)} for each in (game.statuses() if game else ())],
        "events": [public_fields(event) for event in played.events],
        "faults": played.faults,
    }
