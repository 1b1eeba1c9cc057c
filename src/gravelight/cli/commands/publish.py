"""`gravelight publish`."""

from functools import partial
from os.path import lexists
from pathlib import Path

import click

from gravelight.cli import completing
from gravelight.cli.options import examples
from gravelight.core.errors import GravelightError

_MARK = b'<meta name="generator" content="Gravelight">'


@click.command(
    epilog=examples(
        "publish my-story", "publish part-one part-two -o saga.html", "publish -o gravelight.html"
    )
)
@click.argument(
    "adventures", metavar="[ADVENTURE]...", nargs=-1, shell_complete=completing.adventures
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The file to write. Default: the first adventure's id, and .html.",
)
@click.option(
    "--storage",
    metavar="NAME",
    help="Pages with the same NAME share their saves. Default: the first adventure's id.",
)
@click.option("--force", is_flag=True, help="Replace FILE even if it is not a published page.")
def publish(
    adventures: tuple[str, ...], output: Path | None, storage: str | None, force: bool
) -> None:
    """Write one HTML file that plays ADVENTURE in a browser.

    With no ADVENTURE, the file is the whole game. The first use fetches the runtime.
    """
    from gravelight.browser.publishing.page import make_page
    from gravelight.browser.publishing.stories import Story
    from gravelight.core.safe_text import slug
    from gravelight.storage.disk import write_atomically
    from gravelight.storage.library import bundled, locate

    paths = [*map(locate, adventures)]
    for path in paths:
        _check(path)
    stories = [Story.read(path) for path in paths or bundled().values()]
    id = stories[0].header.id if adventures else "gravelight"
    output = output or Path(f"{slug(id) or 'story'}.html")
    if lexists(output) and not (force or _is_a_page(output)):
        why = "already exists, and is not a published page"
        raise GravelightError(f"{output} {why}; add --force to replace it")
    progress = partial(click.echo, err=True)
    page = make_page(stories, progress, is_whole_game=not adventures, storage=storage or id)
    write_atomically(output, page)
    click.echo(f"Wrote {output} ({len(page) / 1e6:.1f} MB). Open it in a browser to play.")


def _check(path: Path) -> None:
    """Print what `check` finds, and stop if any of it is an error."""
    from gravelight.authoring.check import terminal
    from gravelight.authoring.check.checker import check_adventure

    report = check_adventure(path)
    if report.faults:
        click.echo(terminal.render(report), err=True)
    if not report.passes(strict=False):
        raise GravelightError("Nothing was published. Mend the errors first.")


def _is_a_page(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _MARK in file.read(500)
    except OSError:
        return False
