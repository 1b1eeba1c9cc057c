"""`gravelight test`."""

from collections import Counter
from pathlib import Path
from textwrap import indent

import click

from gravelight.cli.options import examples
from gravelight.core.errors import GravelightError
from gravelight.core.safe_text import printable

_COLOURS = {"-": "red", "+": "green", "?": "yellow", "@": "cyan"}


@click.command(epilog=examples("test my-story", "test my-story --update"))
@click.argument("paths", nargs=-1, metavar="PATH...", type=click.Path(path_type=Path))
@click.option("--update", is_flag=True, help="Accept the transcripts as they are now.")
def test(paths: tuple[Path, ...], update: bool) -> None:
    """Play each flow under PATH, and compare it with the transcript kept beside it."""
    from gravelight.play.flows.runner import find_flows

    verdicts: Counter[str] = Counter()
    for flow in find_flows(paths or [Path()]):
        verdict, why = _try(flow, update)
        verdicts[verdict] += 1
        mark = click.style(f"{verdict:7}", fg="red" if why else "green")
        click.echo(f"{mark} {printable(str(flow))}")
        for line in why.splitlines():
            click.secho(indent(line, "    "), fg=_COLOURS.get(line[:1]))
    updated = f", {verdicts['updated']} updated" if update else ""
    click.echo(f"{verdicts['passed']} passed, {verdicts['failed']} failed{updated}")
    click.get_current_context().exit(1 if verdicts["failed"] else 0)


def _try(flow: Path, update: bool) -> tuple[str, str]:
    from gravelight.play.flows import transcripts
    from gravelight.play.flows.runner import run_flow

    try:
        played = run_flow(flow)
        if played.faults:
            return "failed", transcripts.with_faults(played)
        difference = transcripts.difference(played, "run again with --update")
        if difference and update:
            transcripts.keep(flow, played.transcript)
            return "updated", ""
    except GravelightError as error:
        return "failed", str(error)
    return ("failed" if difference else "passed"), difference
