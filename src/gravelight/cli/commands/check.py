"""`gravelight check`."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gravelight.cli.options import adventure_argument, examples
from gravelight.cli.progress import progress_line

if TYPE_CHECKING:
    from gravelight.engine.system import Member
    from gravelight.story.adventure import Adventure


def _members(listed: str, adventure: "Adventure") -> list["Member"]:
    from gravelight.cli.parties import made_at_random, party_from_option
    from gravelight.engine.party import gather

    return gather(adventure, made_at_random(adventure, party_from_option(adventure, listed), 0))


@click.command(
    epilog=examples(
        "check my-story",
        "check my-story --deep --strict",
        "check my-story --require-proof --budget 2m",
        "check my-story --saves old-saves",
        "check my-town.setting.toml",
    )
)
@adventure_argument
@click.option("--deep", is_flag=True, help="Also search the story's states for traps.")
@click.option(
    "--require-proof", is_flag=True, help="Search, and fail unless the verdict is proved."
)
@click.option("--party", metavar="A,B", help="Search with this party's skills: ids, or files.")
@click.option("--budget", metavar="TIME,MEMORY", help="Search within this. Default: 30s,1GB.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")
@click.option(
    "--saves",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also say whether each save in DIR still opens.",
)
def check(
    adventure: str,
    deep: bool,
    require_proof: bool,
    party: str | None,
    budget: str | None,
    strict: bool,
    as_json: bool,
    saves: Path | None,
) -> None:
    """Report every fault in ADVENTURE.

    It may also be a setting, a plot or a folder of them, to be tried in every pairing.
    """
    from gravelight.authoring.check import terminal
    from gravelight.authoring.check.checker import check_adventure
    from gravelight.authoring.check.deep import DeepOptions
    from gravelight.authoring.explore.budget import Budget
    from gravelight.cases.part_files import part_files
    from gravelight.storage.library import locate

    try:
        limits = Budget() if budget is None else Budget.parse(budget)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--budget") from None
    searches = deep or require_proof or party is not None or budget is not None
    with progress_line() as show:

        def progress(seconds: float) -> None:
            show(f"Deep search: {seconds:.0f} s of at most {limits.seconds:g} s")

        if parts := part_files(Path(adventure)):
            from gravelight.cases.trial import check_parts  # slow to import

            report = check_parts(parts, show)
        else:
            options = DeepOptions(limits, partial(_members, party) if party else None, progress)
            report = check_adventure(locate(adventure), deep=searches and options, saves=saves)
    if as_json:
        totals = {"errors": report.count("error"), "warnings": report.count("warning")}
        click.echo(json.dumps({**totals, **asdict(report)}))
    else:
        click.echo(terminal.render(report))
    click.get_current_context().exit(
        0 if report.passes(strict=strict, require_proof=require_proof) else 1
    )
