"""`gravelight create`."""

from pathlib import Path

import click

from gravelight.cli.options import (
    SEED,
    examples,
    open_saves,
    plain_option,
    saves_option,
    system_option,
)


@click.command(epilog=examples("create", "create --random --seed 7 -o ada.character.toml"))
@click.option("--random", "at_random", is_flag=True, help="Leave everything to chance.")
@click.option("--seed", type=SEED, metavar="N", help="Fix the dice.")
@click.option("--real-dice", is_flag=True, help="Roll your own dice, and type them in.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a character file, and leave the roster alone.",
)
@plain_option
@system_option
@saves_option
def create(
    at_random: bool,
    seed: int | None,
    real_dice: bool,
    output: Path | None,
    plain: bool,
    system: str,
    saves: Path | None,
) -> None:
    """Make a character, for your roster."""
    from gravelight.cli.wizards import ask_until_done
    from gravelight.engine.party import creation
    from gravelight.engine.registry import find_system
    from gravelight.engine.wizard import dice_apart
    from gravelight.play.drafts import Draft
    from gravelight.storage.characters import Character, refuse_to_replace

    folder = open_saves(saves)
    if output:
        refuse_to_replace(output)
    taken = () if output else folder.roster.read().living
    dice = dice_apart(seed, typed=real_dice)
    wizard = creation(find_system(system), dice, taken, at_random=at_random)
    draft = Draft.of_new_characters(folder.folder, system, wizard, taken)
    if not ask_until_done(draft, folder, plain):
        return
    character = Character(system, wizard.result)
    if output:
        character.write(output)
    else:
        character = folder.roster.enlist(character)
    draft.discard()
    click.echo(character.text)
    click.echo(f"To play: gravelight play ADVENTURE --party {output or character.member.id}")
