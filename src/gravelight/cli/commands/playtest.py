"""`gravelight playtest`."""

import json
import os
import sys
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

import click

from gravelight.cli.options import SEED, adventure_argument, examples
from gravelight.cli.start_options import start_from, start_options


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@click.command(
    epilog=examples(
        "playtest my-story --runs 200",
        "playtest my-story --each --policy careful --html report.html",
        "playtest my-story --at crypt --give axe",
        "playtest my-story --write-flows my-story/flows",
    )
)
@adventure_argument
@click.option(
    "--runs",
    type=click.IntRange(1),
    default=1000,
    metavar="N",
    help="Games for each party. Default: 1,000.",
)
@click.option(
    "--seed", type=SEED, default=0, metavar="N", help="The same seed gives the same report."
)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: one a core.")
@click.option(
    "--party",
    multiple=True,
    metavar="A,B",
    help="Ids, character files, or 'create'. Repeat it to compare parties.",
)
@click.option("--each", is_flag=True, help="Also send each ready-made character alone.")
@click.option(
    "--policy",
    type=click.Choice(["random", "careful", "sleuth"]),
    default="random",
    show_default=True,
)
@click.option(
    "--answer",
    "known",
    multiple=True,
    metavar="TEXT",
    help="A typed answer that the bots give wherever it fits. Repeat it for more.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the report as a page.",
)
@click.option(
    "--write-flows",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write flows to every ending and node, and for every finding.",
)
@start_options
def playtest(
    adventure: str,
    runs: int,
    seed: int,
    jobs: int | None,
    party: tuple[str, ...],
    each: bool,
    policy: str,
    known: tuple[str, ...],
    as_json: bool,
    html: Path | None,
    write_flows: Path | None,
    **start_flags: Any,
) -> None:
    """Have bots play ADVENTURE, and report how they fared."""
    from gravelight.authoring.playtest import terminal
    from gravelight.authoring.playtest.knowing import require_asked
    from gravelight.authoring.playtest.playtest import Playtest, parties_for
    from gravelight.authoring.playtest.runner import Plan
    from gravelight.cli.parties import made_at_random, party_from_option
    from gravelight.engine.start_table import read_start
    from gravelight.storage.disk import write_atomically
    from gravelight.storage.library import load_adventure

    story = load_adventure(adventure)
    named = [made_at_random(story, party_from_option(story, listed), seed) for listed in party]
    start = start_from(story, start_flags)
    point = read_start(story, start) if start else None
    require_asked(story, known)
    plan = Plan(parties_for(story, named, each), runs, seed, policy, point, known)
    games, quiet = runs * len(plan.parties), not sys.stderr.isatty()
    with click.progressbar(length=games, label="Playing", file=sys.stderr, hidden=quiet) as bar:
        played = Playtest.run(story, plan, jobs or _cores(), bar.update)
    report = played.report()
    if as_json:
        fields = asdict(report)
        click.echo(json.dumps({**fields.pop("overall"), **fields}))
    else:
        click.echo(terminal.render(report))
    if html:
        from gravelight.authoring.playtest import page

        write_atomically(html, page.render(report).encode())
    if write_flows:
        from gravelight.authoring.playtest import suite

        covering = suite.Suite(story, plan, played.tally)
        written = suite.write_flows(
            chain(covering.flows(), suite.finding_flows(played.findings)), write_flows
        )
        click.echo(f"Flows written to {write_flows}: {len(written)}", err=True)
        if missed := covering.missed:
            click.echo(
                f"No flow visits: {', '.join(missed)}. Try --each, or more --runs.", err=True
            )
    click.get_current_context().exit(1 if report.overall.stuck else 0)
