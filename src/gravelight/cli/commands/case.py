"""`gravelight case`."""

from dataclasses import replace
from pathlib import Path
from secrets import randbelow

import click

from gravelight.cli.options import examples
from gravelight.cli.progress import progress_line
from gravelight.core.safe_text import printable


@click.command(
    epilog=examples(
        "case -o tonight",
        "case -o tonight --creature ghost --party teri-yih",
        "case -o season --seed 7 --count 8",
        "case -o trial --parts my-parts --setting my-town",
    )
)
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write it in.",
)
@click.option("--seed", type=int, help="The same seed and options give the same case.")
@click.option(
    "--party", metavar="A,B", help="Ids, or character files. Default: four envoys of its era."
)
@click.option("--creature", default="", metavar="ID", help="What it is, such as ghoul or ghost.")
@click.option("--era", type=click.Choice(["victorian", "modern"]), help="1888 onward, or 1984.")
@click.option("--setting", default="", metavar="ID", help="Where it happens.")
@click.option("--plot", default="", metavar="ID", help="What happens.")
@click.option(
    "--count",
    type=click.IntRange(1, 100),
    metavar="N",
    help="Write a series, in DIR/1 to DIR/N, as one roster would meet it.",
)
@click.option(
    "--parts",
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Also use your own settings and plots, in this folder or file.",
)
def case(
    folder: Path,
    seed: int | None,
    party: str | None,
    creature: str,
    era: str | None,
    setting: str,
    plot: str,
    count: int | None,
    parts: Path | None,
) -> None:
    """Write a new CHILL mystery in DIR, as an ordinary adventure."""
    from gravelight.cases.pairing import choose_pairing
    from gravelight.cases.part_files import part_files
    from gravelight.cases.party import blank_case, usual_party
    from gravelight.cases.request import CaseError, Request
    from gravelight.cases.shelf import bundled
    from gravelight.cases.writing import FILE_NAME, write_series
    from gravelight.cli.parties import made_at_random, party_from_option
    from gravelight.engine.party import gather
    from gravelight.storage.characters import refuse_to_replace
    from gravelight.storage.disk import write_atomically
    from gravelight.storage.folders import as_typed

    folders = [folder / str(number) for number in range(1, count + 1)] if count else [folder]
    for each in folders:
        refuse_to_replace(each / FILE_NAME)
    if parts and not part_files(parts):
        raise CaseError(f"{parts} has no file named NAME.setting.toml or NAME.plot.toml")
    seed = randbelow(10**6) if seed is None else seed
    request = Request(seed, (), era or "", creature, setting, plot)
    shelf = bundled().with_files(part_files(parts) if parts else ())
    party = party or ",".join(usual_party(choose_pairing(request, shelf).setting.keys.era))
    asked = made_at_random(blank_case(), party_from_option(blank_case(), party), seed)
    request = replace(request, party=tuple(gather(blank_case(), asked)))
    with progress_line() as progress:  # all are checked before any is written
        cases = list(write_series(request, len(folders), shelf, progress))
    for each, written in zip(folders, cases, strict=True):
        write_atomically(each / FILE_NAME, written.text.encode())
        click.echo(printable(f"Wrote {written.title} in {each}"))
    click.echo(f"\nSeed {seed}. The file gives the mystery away, so play it first:")
    click.echo(f"  gravelight play {as_typed(folders[0])}")
