"""`gravelight freeplay`."""

from pathlib import Path

import click

from gravelight.cli.commands.play import play
from gravelight.cli.options import SEED, examples, plain_option, saves_option, system_option


@click.command(
    epilog=examples(
        "freeplay",
        "freeplay --sealed",
        "freeplay --system harn --party aldith,jorel",
        "freeplay --party create --real-dice --plain",
    )
)
@system_option
@click.option("--party", metavar="A,B", help="Ids, character files, or 'create'.")
@click.option("--seed", type=SEED, metavar="N", help="Fix the dice.")
@click.option("--real-dice", is_flag=True, help="Roll your own dice, and type them in.")
@click.option("--sealed", is_flag=True, help="Narrate a new case, whose truth the program keeps.")
@plain_option
@saves_option
@click.pass_context
def freeplay(
    context: click.Context,
    system: str,
    party: str | None,
    seed: int | None,
    real_dice: bool,
    sealed: bool,
    plain: bool,
    saves: Path | None,
) -> None:
    """Play with no script: you write the story, and the rules keep the books.

    To go on with a game, choose Continue in the library, or use 'play --load'.
    """
    from gravelight.engine.improvised import free_id
    from gravelight.engine.registry import system_named
    from gravelight.storage.library import free_adventure

    free_adventure(system)  # which refuses a system that has none
    options = {"party": party, "seed": seed, "real_dice": real_dice, "plain": plain, "saves": saves}
    context.invoke(play, adventure=free_id(system_named(system)), sealed=sealed, **options)
